// Items that share a mesh and a material, gathered so that one call draws them all. For the renderer's own
// files.
#pragma once

#include "render/camera.h"
#include "render/uploads.h"

typedef struct RgsBatch {
    const RgsDrawItem *item; // It stands for all but their places and tints.
    bool is_mirrored;        // Mirrored items wind the other way, so they are a batch of their own.
    uint32_t first;          // In the buffer of instances.
    uint32_t count;
} RgsBatch;

typedef enum RgsBatchOrder {
    RGS_BATCH_NEAREST_FIRST,
    // For blending. A few items are each a batch, in exact order; many are in order only within a batch.
    RGS_BATCH_FARTHEST_FIRST,
} RgsBatchOrder;

typedef struct RgsBatches {
    GArray *all; // RgsBatch, in order.
    GLuint buffer;
} RgsBatches;

// `items` holds const RgsDrawItem *. A vertex shader gets the rows of each item's matrix, less the camera's
// eye, at locations 12 to 14, and its tint at 15.
RgsBatches *rgs_batches_new(const GPtrArray *items, const RgsCamera *camera, RgsBatchOrder order);
void rgs_batches_free(RgsBatches *batches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsBatches, rgs_batches_free)

// Draws with the attributes that are bound.
void rgs_batches_draw(const RgsBatches *batches, const RgsBatch *batch, RgsUploads *uploads);
