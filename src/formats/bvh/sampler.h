// The two steps from a document to a take: sampling all channels, and keeping those that are needed.
#pragma once

#include "document/clip.h"
#include "document/node.h"
#include "formats/bvh/take.h"

#define RGS_BVH_SAME_DEGREES 2e-3F

enum {
    RGS_BVH_SAMPLED_CHANNELS = 6
};

typedef struct RgsBvhSampled {
    const RgsNode *node; // NULL for a root that only holds others together.
    const char *mark;    // NULL unless it was read from BVH.
    const RgsCurveSet *curves;
    versors to_zero; // Turns its axes at rest into the world's.
    RgsTransform world;
} RgsBvhSampled;

typedef struct RgsBvhSampler {
    const RgsDocument *document;
    const RgsClip *clip;
    RgsBvhTake *take; // While it is sampled, each joint has a position and three angles.
    RgsBvhSampled *joints;
    GArray *order;
    RgsTransform *local; // By slot.
    mat4s *world;
} RgsBvhSampler;

// Keeps only the channels that are needed, and gives each leaf the end site that readers expect.
RgsBvhTake *rgs_bvh_narrow(const RgsBvhSampler *sampler);
