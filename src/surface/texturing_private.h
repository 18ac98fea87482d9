// What follows from a slot's change, beside its map: factors, notes and warnings.
#pragma once

#include "surface/picture.h"
#include "surface/texturing.h"

typedef struct RgsTexturing {
    RgsDocument *document;
    RgsId material;
    const RgsSlotChange *changes;
    GPtrArray *notes;
    GPtrArray *warnings;
    GHashTable *pictures; // By path, for the map in hand.
} RgsTexturing;

static inline const RgsMaterial *rgs_texturing_material(const RgsTexturing *job)
{
    return rgs_material_get(job->document, job->material);
}

void rgs_texturing_set_factors(const RgsTexturing *job, RgsSlot slot);

// Whether the new normal map is DirectX's.
bool rgs_texturing_points_down(const RgsTexturing *job, const RgsPicture *picture);

// What else an image asks for, or may have been meant to say. `plane` is the one that is read.
void rgs_texturing_heed(const RgsTexturing *job, RgsSlot slot, const RgsPicture *picture,
                        RgsPixelPlane plane);
