// Tracks are sampled side by side, whichever joints they belong to, and wait in a queue. Placements take them
// from there to the pose. The loader makes them for the kernels in use, as a list of words.
//
// The first word of a placement has the place among the pose's floats, and above that the slot in the queue.
// Up to four lanes, that is all, and it moves one track. With more it fills any joints of one vector of the
// pose from one vector of the queue, and a route follows:
//
//   8 lanes   A byte for each joint: its lane, or RGS_KEEP_JOINT.
//   16 lanes  A bit for each joint that is set, and above those the first lane.
//
// Past four lanes, if all tracks fit in the queue, the placements are in the order of their joints, so that a
// vector of joints can take all of its own at once. RGS_NO_PLACEMENT follows the last.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    RGS_PLACE_BITS = 24,
    RGS_QUEUE_SLOTS = 128,
    RGS_KEEP_JOINT = 0x80,
};

#define RGS_LAST_PLACEMENT 0x80000000U // In the first word: the queue is now empty.
#define RGS_NO_PLACEMENT 0xFFFFFFFFU

// Each has its own queue and its own placements.
typedef enum RgsTrackKind {
    RGS_ROTATION_TRACKS,
    RGS_VECTOR_TRACKS,
    RGS_TRACK_KINDS
} RgsTrackKind;

enum {
    RGS_ROTATION_WIDTH = 4,
    RGS_VECTOR_WIDTH = 3,
};

typedef float RgsQueueRow[RGS_QUEUE_SLOTS];

static inline size_t rgs_placement_words(uint32_t lanes)
{
    return lanes == 16 ? 2 : lanes == 8 ? 3 : 1;
}

static inline size_t rgs_placement_place(uint32_t word)
{
    return word & ((1U << RGS_PLACE_BITS) - 1);
}

static inline size_t rgs_placement_slot(uint32_t word)
{
    return (word & ~RGS_LAST_PLACEMENT) >> RGS_PLACE_BITS;
}
