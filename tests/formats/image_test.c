#include "support/support.h"

#include "formats/image.h"

// In Base64. The first three are all of the colour (200, 128, 40); the PNG has 16 bits and a gamma of 1.
static const char deep_png[] =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABEAIAAADA54+dAAAABGdBTUEAAYagMeiWXwAAAA9JREFUeJxjOHGioUFDAwAMlwLh"
    "uTwoogAAAABJRU5ErkJggg==";
static const char jpeg[] =
    "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAIBAQEBAQIBAQECAgICAgQDAgICAgUEBAMEBgUGBgYFBgYGBwkIBgcJBwYGCAsI"
    "CQoKCgoKBggLDAsKDAkKCgr/2wBDAQICAgICAgUDAwUKBwYHCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoK"
    "CgoKCgoKCgoKCgoKCgr/wAARCAAIAAgDAREAAhEBAxEB/8QAFAABAAAAAAAAAAAAAAAAAAAABv/EABQQAQAAAAAAAAAAAAAA"
    "AAAAAAD/xAAUAQEAAAAAAAAAAAAAAAAAAAAI/8QAFBEBAAAAAAAAAAAAAAAAAAAAAP/aAAwDAQACEQMRAD8AWA+Vj//Z";
static const char webp[] = "UklGRh4AAABXRUJQVlA4TBEAAAAvB8ABAAdQwCIXpf+BiOh/AAA=";
static const char huge_png[] =
    "iVBORw0KGgoAAAANSUhEUgAAPoAAAD6ACAIAAADOHEiJAAAACUlEQVR4nGMAAAABAAFe/335AAAAAElFTkSuQmCC";

static GBytes *from_base64(const char *text)
{
    size_t size = 0;
    void *data = g_base64_decode(text, &size);
    return g_bytes_new_take(data, size);
}

static void test_values_as_stored(const void *text)
{
    g_autoptr(GBytes) bytes = from_base64(text);
    RgsPixels pixels;
    g_assert_true(rgs_image_decode(bytes, &pixels, NULL));
    const int wanted[] = {200, 128, 40, 255};
    for (int i = 0; i < 4; i++)
        assert_near(pixels.rgba[i], wanted[i], text == jpeg ? 2 : 0);
    g_free(pixels.rgba);
}

// Cut at every byte, and with every byte changed: either pixels or an error, never both.
static void test_damage(const void *text)
{
    g_autoptr(GBytes) whole = from_base64(text);
    const size_t size = g_bytes_get_size(whole);
    for (size_t i = 0; i < 2 * size; i++) {
        uint8_t *data = g_memdup2(g_bytes_get_data(whole, NULL), size);
        data[i % size] ^= 0x11;
        g_autoptr(GBytes) bytes = g_bytes_new_take(data, MIN(i, size));
        g_autoptr(GError) error = NULL;
        RgsPixels pixels;
        const bool is_read = rgs_image_decode(bytes, &pixels, &error);
        g_assert_true(is_read == !error && is_read == (pixels.rgba != NULL));
        g_assert_false(is_read && i < size / 2);
        g_free(pixels.rgba);
    }
}

static void test_limit(void)
{
    g_autoptr(GBytes) bytes = from_base64(huge_png);
    g_autoptr(GError) error = NULL;
    RgsPixels pixels;
    g_assert_false(rgs_image_decode(bytes, &pixels, &error));
    assert_error_holds(error, "16000 by 16000 pixels is past the limit");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/image/values/png", deep_png, test_values_as_stored);
    g_test_add_data_func("/image/values/jpeg", jpeg, test_values_as_stored);
    g_test_add_data_func("/image/values/webp", webp, test_values_as_stored);
    g_test_add_data_func("/image/damage/png", deep_png, test_damage);
    g_test_add_data_func("/image/damage/jpeg", jpeg, test_damage);
    g_test_add_data_func("/image/damage/webp", webp, test_damage);
    g_test_add_func("/image/limit", test_limit);
    return g_test_run();
}
