// The picture of a finding that needs no GPU: the texture, marked where the surface breaks a rule.
#include "surface/tally.h"

#include <string.h>

enum {
    LARGEST_SIDE = 256,
    POINTS_IN_A_CELL = 4,
};

enum {
    UNUSED,
    PASSED,
    BROKEN
};

typedef struct Mask {
    const RgsProfile *profile;
    RgsRule rule;
    RgsSlot slot;
    const RgsPixels *texture;
    uint32_t width;
    uint32_t height;
    uint8_t *cells;
} Mask;

static void mark(const RgsSample *sample, void *data)
{
    const Mask *mask = data;
    if (sample->is_cut_out)
        return;
    const uint32_t *texel = sample->texels[mask->slot];
    const bool is_broken = rgs_profile_judge(mask->profile, &sample->point) >> mask->rule & 1;
    mask->cells[texel[1] * mask->height / mask->texture->height * mask->width +
                texel[0] * mask->width / mask->texture->width] = is_broken ? BROKEN : PASSED;
}

// Points miss some cells. One between two that were hit takes after them.
static uint8_t cell_at(const Mask *mask, uint32_t x, uint32_t y)
{
    const uint8_t *cell = mask->cells + (size_t)y * mask->width + x;
    if (*cell == UNUSED && x > 0 && x + 1 < mask->width && cell[-1] && cell[1])
        return cell[-1];
    if (*cell == UNUSED && y > 0 && y + 1 < mask->height && *(cell - mask->width) && cell[mask->width])
        return cell[mask->width];
    return *cell;
}

static void paint(const Mask *mask, RgsPixelPlane plane, uint32_t x, uint32_t y, uint8_t *pixel)
{
    const RgsPixels *texture = mask->texture;
    const size_t row = (size_t)y * texture->height / mask->height,
                 column = (size_t)x * texture->width / mask->width;
    const uint8_t *texel = texture->rgba + (row * texture->width + column) * 4;
    const int grey = plane == RGS_PLANE_COLOR ? (texel[0] * 2 + texel[1] * 7 + texel[2]) / 10 : texel[plane];
    const uint8_t cell = cell_at(mask, x, y);
    // Grey, so that the texture's own red is not taken for a mark.
    memset(pixel, cell == UNUSED ? 16 + grey / 8 : 72 + grey * 5 / 8, 3);
    if (cell == BROKEN)
        memcpy(pixel, rgs_rules[mask->rule].color, 3);
    pixel[3] = UINT8_MAX;
}

GBytes *rgs_mask_draw(RgsSampling sampling, const RgsProfile *profile, RgsRule rule, RgsSlot cause)
{
    // On a flat colour it is the metal map that decides where the rule applies.
    const bool is_flat = !sampling.pixels[cause] && rgs_rules[rule].scope != RGS_SCOPE_ALL;
    const RgsSlot slot = is_flat ? RGS_SLOT_METALLIC : cause;
    const RgsPixels *texture = sampling.pixels[slot];
    if (!texture)
        return NULL;
    const uint32_t longest = MAX(LARGEST_SIDE, MAX(texture->width, texture->height));
    const uint32_t width = MAX(1, texture->width * LARGEST_SIDE / longest),
                   height = MAX(1, texture->height * LARGEST_SIDE / longest);
    g_autofree uint8_t *cells = g_malloc0_n(width, height);
    Mask mask = {profile, rule, slot, texture, width, height, cells};

    sampling.visit = mark;
    sampling.data = &mask;
    // First by the surface, for UVs that only point into a palette; then by the texture, to fill its islands.
    sampling.count = LARGEST_SIDE * LARGEST_SIDE;
    rgs_sampling_run(&sampling);
    sampling.count = width * height * POINTS_IN_A_CELL;
    sampling.spread_over = &slot;
    rgs_sampling_run(&sampling);
    g_autofree uint8_t *rgba = g_malloc_n((size_t)width * height, 4);
    for (uint32_t i = 0; i < width * height; i++)
        paint(&mask, sampling.coat->layers[slot].plane, i % width, i / width, rgba + (size_t)i * 4);
    return rgs_image_encode_png(&(RgsPixels){width, height, rgba}, NULL);
}
