// Pictures as RGBA8. Values are taken as stored: glTF ignores gamma and colour profiles. Thread-safe.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    RGS_IMAGE_LARGEST_SIDE = 16384,
    RGS_IMAGE_MOST_PIXELS = 8192 * 8192,
};

typedef struct RgsPixels {
    uint32_t width;
    uint32_t height;
    uint8_t *rgba; // Top row first, with straight alpha. Free with g_free.
} RgsPixels;

// Transparent black; false, with nothing allocated, past the limits above.
bool rgs_pixels_allocate(RgsPixels *pixels, uint32_t width, uint32_t height, GError **error);

// PNG, JPEG or WebP. An error's message gives the cause, for the caller to put the image's name before.
bool rgs_image_decode(GBytes *bytes, RgsPixels *pixels, GError **error);

// How many decoding would give, going by the header; 0 if it would refuse that.
uint64_t rgs_image_count_pixels(GBytes *bytes);

GBytes *rgs_image_encode_png(const RgsPixels *pixels, GError **error);
