// Points spread evenly over the area that wears a coat, and what its textures hold at each.
#pragma once

#include "formats/image.h"
#include "surface/coat.h"
#include "surface/rules.h"

typedef struct RgsSample {
    RgsSurfacePoint texture; // What the maps alone would give.
    float tint[3];           // The vertex colour.
    bool has_tint;
    RgsSurfacePoint point; // With all multiplied.
    float alpha;
    bool is_cut_out;
    uint32_t part;
    float stretch;                      // Of the density's texture: the share of its area on a square metre.
    uint32_t texels[RGS_SLOT_COUNT][2]; // Column and row, for the slots that are read.
} RgsSample;

typedef struct RgsSampling {
    const RgsDocument *document;
    const RgsCoat *coat;
    const RgsPixels *pixels[RGS_SLOT_COUNT]; // NULL for a slot that is not to be read.
    uint32_t count;
    const RgsSlot *spread_over; // If given, points are even on this texture, and not on the surface.
    void (*visit)(const RgsSample *sample, void *data);
    void *data;
} RgsSampling;

// Visits about `count` points, the same in every run: none if there is no area, and one for each part if the
// coat is the same all over. A point has the nearest texel, as it was painted.
void rgs_sampling_run(const RgsSampling *sampling);

// From a mesh's coordinates to the texture's: KHR_texture_transform scales, then turns, then moves.
mat3s rgs_texture_transform(const RgsTextureUse *use);

// Whether it has neither a texture nor vertex colours, so that no vertex need be read.
bool rgs_coat_is_plain(const RgsDocument *document, const RgsCoat *coat);
