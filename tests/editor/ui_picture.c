// Screenshots, read back from the X server.
#include "ui_private.h"

#include <X11/Xutil.h>

static cairo_surface_t *grab(int left, int top, int width, int height)
{
    XImage *image = XGetImage(ui_display(), DefaultRootWindow(ui_display()), left, top, (unsigned)width,
                              (unsigned)height, AllPlanes, ZPixmap);
    g_assert_true(image && image->bytes_per_line == width * 4);
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    memcpy(cairo_image_surface_get_data(picture), image->data, (size_t)width * (size_t)height * 4);
    cairo_surface_mark_dirty(picture);
    XDestroyImage(image);
    g_test_queue_destroy((GDestroyNotify)cairo_surface_destroy, picture);
    return picture;
}

static void save_screen(const char *folder, const char *name)
{
    g_autofree char *path = g_strdup_printf("%s/%s.png", folder, name);
    cairo_surface_t *screen = grab(0, 0, DisplayWidth(ui_display(), 0), DisplayHeight(ui_display(), 0));
    g_assert_cmpint(cairo_surface_write_to_png(screen, path), ==, CAIRO_STATUS_SUCCESS);
}

cairo_surface_t *ui_picture(const char *target, const char *name)
{
    ui_wait_until(ui_editor()->session->is_playing || ui_editor()->session->busy || ui_is_asleep());
    ui_settle();
    if (g_getenv("RIGSTEP_SCREENSHOTS"))
        save_screen(g_getenv("RIGSTEP_SCREENSHOTS"), name);
    const graphene_rect_t bounds = ui_bounds(target);
    return grab((int)bounds.origin.x, (int)bounds.origin.y, (int)bounds.size.width, (int)bounds.size.height);
}

static int pixel_count(cairo_surface_t *picture)
{
    return cairo_image_surface_get_width(picture) * cairo_image_surface_get_height(picture);
}

static int channel_of(cairo_surface_t *picture, int pixel, int channel)
{
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(picture);
    return (int)(pixels[pixel] >> (8 * channel) & 0xFF);
}

double ui_difference(cairo_surface_t *first, cairo_surface_t *second)
{
    const int pixels = pixel_count(first);
    g_assert_cmpint(pixels, ==, pixel_count(second));
    int differing = 0;
    for (int pixel = 0; pixel < pixels; pixel++) {
        int distance = 0;
        for (int channel = 0; channel < 3; channel++)
            distance += abs(channel_of(first, pixel, channel) - channel_of(second, pixel, channel));
        differing += distance > 24;
    }
    return (double)differing / pixels;
}

double ui_light_share(cairo_surface_t *picture)
{
    const int pixels = pixel_count(picture);
    int light = 0;
    for (int pixel = 0; pixel < pixels; pixel++)
        light += channel_of(picture, pixel, 1) > 160;
    return (double)light / pixels;
}
