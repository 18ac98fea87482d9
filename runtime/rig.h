// What the public handles hold. Internal to the runtime.
#pragma once

#include "rigstep/runtime.h"
#include "runtime/algebra.h"
#include "runtime/format.h"
#include "runtime/placement.h"

#include <math.h>

typedef struct RgsKernels RgsKernels;

typedef struct RgsGrid {
    RgsFileGrid file;
    const float *times; // NULL if the frames are evenly spaced.
} RgsGrid;

// Tracks that share their key times.
typedef struct RgsStrip {
    RgsGrid grid;
    uint32_t rotation_count;
    uint32_t vector_count;
    uint32_t line_count;
    uint32_t pack_count : 31;
    uint32_t is_fast : 1;
    const RgsFilePack *packs;
    const float *ranges;
    const uint16_t *keys;
    const uint32_t *line_targets;
    const float *line_keys;
} RgsStrip;

static inline size_t rgs_strip_frame_keys(const RgsStrip *strip)
{
    return 4 * (size_t)strip->rotation_count + 3 * (size_t)strip->vector_count;
}

// Local-to-model takes a batch of joints at a time. Its first few, the leaders, are mostly a spine, where
// each product waits for the last; they are done while the local matrices are still being made. Of the others
// the shallowest go first: products that do not wait for each other then stand together, and the processor
// overlaps them.
enum {
    RGS_BATCH_JOINTS = 128,
    RGS_JOINTS_PER_LEADER = 8,
};

// The local matrices of a batch. Each vector of joints has four vectors for each of the three rows; joint i's
// four floats lie in number i % 4 of those, from lane i - i % 4.
enum {
    RGS_LOCAL_FLOATS = 12
};

typedef struct RgsLocalRows {
    _Alignas(sizeof(RgsFloatRow)) float floats[RGS_LOCAL_FLOATS * RGS_BATCH_JOINTS];
} RgsLocalRows;

typedef struct RgsModelStep {
    uint32_t joint;  // In bytes from the first matrix,
    uint32_t parent; // as this is, unless it is RGS_NO_INDEX.
    uint32_t local;  // Where its local matrix starts among the RgsLocalRows.
} RgsModelStep;

// Root motion is taken out in the space of the anchors' parent, so that what is left of them is small, and
// blends well.
typedef struct RgsAnchorSpace {
    RgsInverse inverse;
    RgsVector home;
    RgsVector axis; // Of the turn, reversed if the space reflects. Zero if it is flat.
} RgsAnchorSpace;

struct RgsAnimation {
    const RgsRig *rig;
    const RgsFileAnimation *file;
    const uint32_t *rows; // For each row of a pose, the row of the rig that it starts as.
    const RgsFileEvent *events;
    const uint32_t *anchors; // The joints from which root motion is taken out. They are siblings.
    RgsGrid path;
    const RgsFileWaypoint *waypoints;
    RgsAnchorSpace *spaces; // Plain and mirrored, or NULL if the space may move.
    RgsStrip *strips;
    uint32_t *placements[RGS_TRACK_KINDS];
    bool fits_queue; // All its tracks are packed ones, and can wait in the queue at once.
    size_t bytes;
};

typedef struct RgsRigSkin {
    const RgsFileSkin *file;
    const uint32_t *joints;
    const RgsAffine *inverse_binds;
} RgsRigSkin;

struct RgsRig {
    RgsAllocator allocator;
    const RgsKernels *kernels;
    RgsFileHeader header;
    uint32_t joint_rows; // Of a pose.
    uint32_t pose_rows;
    void *bytes;       // The file's, into which the pointers below lead.
    const float *rows; // The rest pose, and then what animations hold still.
    const float *rules;
    const char *text;
    const uint32_t *parents;
    const RgsFileJoint *joints;
    const RgsFileValue *values;
    RgsModelStep *steps;
    // For mirroring: each joint's partner, in whole rows, and for each vector of joints in turn the first
    // joints of the vectors that hold its partners. RGS_LAST_PLACEMENT marks the last of those.
    int32_t *partners;
    uint32_t *partner_vectors;
    RgsRigSkin *skins;
    RgsAnimation *animations;
};

// If the rig can mirror, as many spare rows follow the pose's own.
struct RgsLocalPose {
    const RgsRig *rig;
    _Alignas(sizeof(RgsFloatRow)) float floats[];
};

// The joints' weights fill whole rows, and the values' follow.
struct RgsMask {
    const RgsRig *rig;
    _Alignas(sizeof(RgsFloatRow)) float weights[];
};

// Zeros on a 64-byte boundary, or NULL.
void *rgs_allocate(const RgsAllocator *allocator, size_t count, size_t size);
// Takes NULL too.
void rgs_release(const RgsAllocator *allocator, void *memory);

// Where the values start among a pose's floats, and among a mask's weights.
static inline size_t rgs_first_value(const RgsRig *rig)
{
    return (size_t)rig->joint_rows * RGS_ROW_LENGTH;
}

static inline size_t rgs_first_value_weight(const RgsRig *rig)
{
    return rgs_first_value(rig) / RGS_BLOCK_ROWS;
}

static inline RgsStatus rgs_check_weight(float weight, float most)
{
    if (weight >= 0 && weight <= most)
        return RGS_OK;
    return isfinite(weight) ? RGS_OUT_OF_RANGE : RGS_NOT_FINITE;
}

static inline RgsStatus rgs_check_playing(const RgsAnimation *animation, float time, uint32_t flags)
{
    if (!animation || flags > (RGS_MOTION_ALL | RGS_MIRRORED))
        return RGS_OUT_OF_RANGE;
    if ((flags & RGS_MIRRORED) && !animation->rig->header.can_mirror)
        return RGS_NOT_SYMMETRIC;
    return isfinite(time) ? RGS_OK : RGS_NOT_FINITE;
}

static inline bool rgs_all_finite(const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i]))
            return false;
    }
    return true;
}
