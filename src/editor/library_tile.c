// One item in the library's grid.
#include "editor/library_parts.h"

enum {
    MARGIN = 5,
    PICTURE = RGS_TILE_WIDTH - 2 * MARGIN,
    BAR = 17
};

static const GdkRGBA accent = {0.24F, 0.455F, 0.74F, 1};
static const GdkRGBA empty = {0.19F, 0.195F, 0.21F, 1};
static const GdkRGBA shade = {0.07F, 0.075F, 0.085F, 0.75F};
static const GdkRGBA alarm_color = {0.69F, 0.18F, 0.21F, 1};
static const GdkRGBA clip_color = {0.54F, 0.39F, 0.08F, 1};

static void fill(cairo_t *cairo, const GdkRGBA *color, GdkRectangle area)
{
    gdk_cairo_set_source_rgba(cairo, color);
    gdk_cairo_rectangle(cairo, &area);
    cairo_fill(cairo);
}

static void write_text(const RgsLibraryPanel *panel, cairo_t *cairo, const char *text, GdkRectangle area)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(panel->grid, text);
    pango_layout_set_width(layout, area.width * PANGO_SCALE);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    int height = 0;
    pango_layout_get_pixel_size(layout, NULL, &height);
    cairo_set_source_rgb(cairo, 0.92, 0.92, 0.94);
    cairo_move_to(cairo, area.x, area.y + floor((area.height - height) / 2.0));
    pango_cairo_show_layout(cairo, layout);
}

static void draw_thumbnail(cairo_t *cairo, const RgsPixels *pixels)
{
    const int width = (int)pixels->width;
    const int height = (int)pixels->height;
    g_autoptr(GdkPixbuf) picture = gdk_pixbuf_new_from_data(pixels->rgba, GDK_COLORSPACE_RGB, TRUE, 8, width,
                                                            height, width * 4, NULL, NULL);
    const double scale = (double)PICTURE / MAX(width, height);
    cairo_save(cairo);
    cairo_translate(cairo, RGS_TILE_WIDTH / 2.0, RGS_TILE_WIDTH / 2.0);
    cairo_scale(cairo, scale, scale);
    gdk_cairo_set_source_pixbuf(cairo, picture, -width / 2.0, -height / 2.0);
    cairo_paint(cairo);
    cairo_restore(cairo);
}

void rgs_library_tile_draw(const RgsLibraryPanel *panel, cairo_t *cairo, const RgsEntry *entry,
                           bool is_chosen)
{
    const RgsLook *look = rgs_shelf_look(panel->shelf, entry);
    const GdkRectangle picture = {MARGIN, MARGIN, PICTURE, PICTURE};
    const GdkRectangle bar = {MARGIN, MARGIN + PICTURE - BAR, PICTURE, BAR};
    if (is_chosen)
        fill(cairo, &accent, (GdkRectangle){2, 2, RGS_TILE_WIDTH - 4, RGS_TILE_HEIGHT - 2});
    fill(cairo, &empty, picture);
    if (look->thumbnail.rgba)
        draw_thumbnail(cairo, &look->thumbnail);
    else if (!look->damage)
        write_text(panel, cairo, "No picture", picture);
    if (entry->kind == RGS_ITEM_CLIP) {
        const GdkRectangle badge = {MARGIN, MARGIN, 32, BAR};
        fill(cairo, &clip_color, badge);
        write_text(panel, cairo, "Clip", badge);
    }
    if (look->damage) {
        fill(cairo, &shade, picture);
        fill(cairo, &alarm_color, bar);
        write_text(panel, cairo, "Damaged", bar);
    } else if (is_chosen && panel->applying) {
        g_autofree char *text = g_strdup_printf("%d%%", panel->percent);
        fill(cairo, &shade, bar);
        fill(cairo, &accent, (GdkRectangle){bar.x, bar.y, bar.width * panel->percent / 100, bar.height});
        write_text(panel, cairo, text, bar);
    }
    write_text(panel, cairo, rgs_shelf_title(entry),
               (GdkRectangle){MARGIN, MARGIN + PICTURE, PICTURE, RGS_TILE_HEIGHT - PICTURE - MARGIN});
}
