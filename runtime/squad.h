// A crowd's way from clips to matrices, for the wide kernels. It writes no pose in between, and takes a few
// members through each stage together: a stage is a long chain of steps, but no member waits for another.
#pragma once

#include "runtime/grid.h"

enum {
    RGS_SQUAD_SIZE = 4,
    RGS_EARLY_STRIPS = 4, // How many of a clip's strips find their frames before any is sampled.
};

// A pose that is not put together yet: rows that stand still, and sampled tracks to lay over them.
typedef struct RgsLoosePose {
    _Alignas(sizeof(RgsFloatRow)) RgsQueueRow queue[RGS_ROTATION_WIDTH + RGS_VECTOR_WIDTH];
    const float *rows;
    const uint32_t *picks; // For each row of the pose, which of `rows` it is.
    const uint32_t *placements[RGS_TRACK_KINDS];
    const RgsAnimation *animation; // To be sampled; it fits the queue.
    float time;
    uint32_t rotation_slots;
    RgsMoment moments[RGS_EARLY_STRIPS];
} RgsLoosePose;

static inline void rgs_loose_pose_start(RgsLoosePose *pose, const RgsAnimation *animation, float time)
{
    pose->animation = animation;
    pose->time = time;
    pose->rows = animation->rig->rows;
    pose->picks = animation->rows;
    memcpy(pose->placements, animation->placements, sizeof pose->placements);
}

typedef struct RgsSquadMember {
    RgsLoosePose poses[2];
    RgsMatrix place;
    RgsMatrix *models;
    float share; // Of the second pose. If it is 0, there need be none.
} RgsSquadMember;

typedef struct RgsSquad {
    RgsSquadMember members[RGS_SQUAD_SIZE];
    size_t count;
    RgsLoosePose *unsampled[2 * RGS_SQUAD_SIZE];
    size_t unsampled_count;
    RgsLocalRows *locals; // For each batch of joints, those of each member.
} RgsSquad;
