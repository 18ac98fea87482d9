#include "import/tga.h"

enum {
    HEADER_SIZE = 18,
    TRUE_COLOR = 2,
    GREY = 3,
    IN_RUNS = 8,
    ALPHA_BITS = 0x0F,
    RIGHT_FIRST = 0x10,
    TOP_FIRST = 0x20,
    REPEATS = 0x80,
};

static void put_pixel(const RgsPixels *pixels, size_t index, uint8_t layout, const uint8_t *from,
                      size_t depth)
{
    const size_t x = index % pixels->width, y = index / pixels->width;
    uint8_t *to = pixels->rgba + 4 * ((layout & TOP_FIRST ? y : pixels->height - 1 - y) * pixels->width +
                                      (layout & RIGHT_FIRST ? pixels->width - 1 - x : x));
    for (size_t i = 0; i < 3; i++)
        to[i] = from[depth == 1 ? 0 : 2 - i];
    to[3] = depth == 4 && (layout & ALPHA_BITS) ? from[3] : 255;
}

bool rgs_tga_decode(GBytes *bytes, RgsPixels *pixels)
{
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    if (size < HEADER_SIZE || data[1] != 0)
        return false;
    const int type = data[2] & ~IN_RUNS;
    const uint32_t width = data[12] | (uint32_t)data[13] << 8, height = data[14] | (uint32_t)data[15] << 8;
    const bool is_known =
        type == GREY ? data[16] == 8 : type == TRUE_COLOR && (data[16] == 24 || data[16] == 32);
    if (!is_known || width == 0 || height == 0 || !rgs_pixels_allocate(pixels, width, height, NULL))
        return false;
    const size_t depth = data[16] / 8U, total = (size_t)width * height;
    size_t at = HEADER_SIZE + (size_t)data[0], done = 0;
    while (done < total && at < size) {
        const bool repeats = (data[2] & IN_RUNS) && (data[at] & REPEATS);
        const size_t count = data[2] & IN_RUNS ? data[at++] % REPEATS + 1U : total;
        const size_t length = depth * (repeats ? 1 : count);
        if (length > size - at || count > total - done)
            return false;
        for (size_t i = 0; i < count; i++)
            put_pixel(pixels, done++, data[17], data + at + (repeats ? 0 : i * depth), depth);
        at += length;
    }
    return done == total;
}
