// The picture of a finding that needs no GPU: the texture, marked where the surface breaks a rule.
#include "surface/tally.h"

#include <string.h>

enum {
    LARGEST_SIDE = 256,
    POINTS = 1 << 19,
    UNUSED = 0,
    PASSED = 1, // A cell that breaks rule n is PASSED + 1 + n.
};

typedef struct Mask {
    const RgsProfile *profile;
    RgsOverlay overlay;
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
    const uint32_t broken = rgs_profile_judge(mask->profile, &sample->point);
    // The last point decides, so that the marks cover as much as the rule's share.
    uint8_t value = PASSED;
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        if (broken >> rule & 1 && rgs_rules[rule].overlay == mask->overlay)
            value = (uint8_t)(PASSED + 1 + rule);
    }
    mask->cells[texel[1] * mask->height / mask->texture->height * mask->width +
                texel[0] * mask->width / mask->texture->width] = value;
}

// Where the texture is dense, points miss some cells. One between two that were hit takes after them.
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
    if (cell > PASSED)
        memcpy(pixel, rgs_rules[cell - PASSED - 1].color, 3);
    pixel[3] = UINT8_MAX;
}

// The overlay's own texture, or else one that makes the difference, as a metal map does to a flat colour.
static RgsSlot choose_slot(const RgsSampling *sampling, RgsOverlay overlay)
{
    if (overlay == RGS_OVERLAY_ALBEDO)
        return sampling->pixels[RGS_SLOT_BASE_COLOR] ? RGS_SLOT_BASE_COLOR : RGS_SLOT_METALLIC;
    return overlay == RGS_OVERLAY_ROUGHNESS ? RGS_SLOT_ROUGHNESS : RGS_SLOT_METALLIC;
}

GBytes *rgs_mask_draw(RgsSampling sampling, const RgsProfile *profile, RgsOverlay overlay)
{
    const RgsSlot slot = choose_slot(&sampling, overlay);
    const RgsPixels *texture = sampling.pixels[slot];
    if (!texture)
        return NULL;
    const uint32_t longest = MAX(LARGEST_SIDE, MAX(texture->width, texture->height));
    const uint32_t width = MAX(1, texture->width * LARGEST_SIDE / longest),
                   height = MAX(1, texture->height * LARGEST_SIDE / longest);
    g_autofree uint8_t *cells = g_malloc0_n(width, height);
    Mask mask = {profile, overlay, slot, texture, width, height, cells};
    sampling.count = MIN(POINTS, width * height * 64);
    sampling.visit = mark;
    sampling.data = &mask;
    rgs_sampling_run(&sampling);
    g_autofree uint8_t *rgba = g_malloc_n((size_t)width * height, 4);
    for (uint32_t i = 0; i < width * height; i++)
        paint(&mask, sampling.coat->layers[slot].plane, i % width, i / width, rgba + (size_t)i * 4);
    return rgs_image_encode_png(&(RgsPixels){width, height, rgba}, NULL);
}
