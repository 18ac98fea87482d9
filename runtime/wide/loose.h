// Loose poses: each vector of joints is put together in registers, from still rows and sampled tracks.
#pragma once

#include "runtime/wide/sample.h"

LANES_INLINE void sample_loosely(RgsLoosePose *pose)
{
    Queue rotations = {.rows = pose->queue, RGS_ROTATION_WIDTH};
    Queue vectors = {.rows = pose->queue + RGS_ROTATION_WIDTH, RGS_VECTOR_WIDTH};
    sample_strips(pose->animation, pose->time, pose->moments, &rotations, &vectors, NULL);
    pose->rotation_slots = (uint32_t)rotations.count;
}

LANES_INLINE void normalize_loosely(RgsLoosePose *pose)
{
    normalize_queue(&(Queue){.rows = pose->queue, RGS_ROTATION_WIDTH, pose->rotation_slots});
}

// How far one loose pose has been put together.
typedef struct Gathering {
    const RgsLoosePose *pose;
    const uint32_t *next[RGS_TRACK_KINDS];
} Gathering;

LANES_INLINE Gathering start_gathering(const RgsLoosePose *pose)
{
    return (Gathering){pose, {pose->placements[RGS_ROTATION_TRACKS], pose->placements[RGS_VECTOR_TRACKS]}};
}

LANES_INLINE size_t width_from(size_t first_row)
{
    return first_row == RGS_ROTATION_ROW ? RGS_ROTATION_WIDTH : RGS_VECTOR_WIDTH;
}

LANES_INLINE void gather(Gathering *gathering, size_t block, size_t lane, size_t first_row, Lanes *values)
{
    const bool is_rotation = first_row == RGS_ROTATION_ROW;
    const size_t width = width_from(first_row), row = block + first_row;
    const RgsLoosePose *pose = gathering->pose;
    const float *rows = pose->rows + lane;
    const uint32_t *picks = pose->picks + row;
    OPAQUE(rows);
    OPAQUE(picks);
    UNROLLED
    for (size_t i = 0; i < width; i++)
        values[i] = lanes_load(rows + (size_t)picks[i] * RGS_ROW_LENGTH);
    const RgsQueueRow *queue = pose->queue + (is_rotation ? 0 : RGS_ROTATION_WIDTH);
    const uint32_t **next = &gathering->next[is_rotation ? RGS_ROTATION_TRACKS : RGS_VECTOR_TRACKS];
    for (; rgs_placement_place(**next) == row * RGS_ROW_LENGTH + lane;
         *next += rgs_placement_words(RGS_LANES)) {
        const LaneRoute route = lanes_route(*next + 1);
        const float *from = queue[0] + rgs_placement_slot(**next);
        OPAQUE(from);
        UNROLLED
        for (size_t i = 0; i < width; i++)
            values[i] = lanes_send(route, lanes_load(from + i * RGS_QUEUE_SLOTS), values[i]);
    }
}

#if RGS_LANES == 16
LANES_INLINE void gather_into(Gathering *gathering, size_t block, size_t row, float *pose)
{
    Lanes values[RGS_ROTATION_WIDTH];
    gather(gathering, block, 0, row, values);
    store_rows(values, width_from(row), pose + (block + row) * RGS_ROW_LENGTH);
}

// It writes each row of the pose once, where placing reads and writes some of them several times. That pays
// only when a vector holds a whole row.
LANES_APART void sample_gathering(const RgsAnimation *animation, float time, float *pose)
{
    RgsLoosePose loose;
    rgs_loose_pose_start(&loose, animation, time);
    find_early_moments(animation, time, loose.moments);
    sample_loosely(&loose);
    normalize_loosely(&loose);
    Gathering gathering = start_gathering(&loose);
    const size_t joint_rows = animation->rig->joint_rows, pose_rows = animation->rig->pose_rows;
    for (size_t block = 0; block < joint_rows; block += RGS_BLOCK_ROWS) {
        gather_into(&gathering, block, RGS_TRANSLATION_ROW, pose);
        gather_into(&gathering, block, RGS_SCALE_ROW, pose);
        gather_into(&gathering, block, RGS_ROTATION_ROW, pose);
    }
    for (size_t row = joint_rows; row < pose_rows; row++)
        copy_rows(loose.rows, loose.picks + row, 1, RGS_ROW_LENGTH, pose + row * RGS_ROW_LENGTH);
}
#endif
