// Sampled tracks on their way to the pose. Sampling a vector is a long chain of steps; with the normalising
// and the placing put off, the processor overlaps more of those chains.
#pragma once

#include "runtime/wide/joints.h"

typedef struct Queue {
    RgsQueueRow *rows;
    size_t width; // How many rows.
    size_t count;
    const uint32_t *next; // Placement.
} Queue;

LANES_INLINE void store_slot(const Queue *queue, size_t slot, const Lanes *values)
{
    UNROLLED
    for (size_t row = 0; row < queue->width; row++)
        lanes_store(queue->rows[row] + slot, values[row]);
}

LANES_INLINE void place(const uint32_t *placement, RgsQueueRow *rows, size_t width, float *pose)
{
    const float *from = rows[0] + rgs_placement_slot(*placement);
    float *to = pose + rgs_placement_place(*placement);
    OPAQUE(from);
    OPAQUE(to);
#if RGS_LANES > 4
    const LaneRoute route = lanes_route(placement + 1);
#endif
    UNROLLED
    for (size_t row = 0; row < width; row++, from += RGS_QUEUE_SLOTS, to += RGS_ROW_LENGTH) {
#if RGS_LANES > 4
        lanes_store(to, lanes_send(route, lanes_load(from), lanes_load(to)));
#else
        *to = *from; // Four lanes are quicker to move one by one than to shuffle.
#endif
    }
}

LANES_INLINE void normalize_queue(const Queue *queue)
{
    for (size_t slot = 0; slot < queue->count; slot += RGS_LANES) {
        Lanes rotation[RGS_ROTATION_WIDTH];
        UNROLLED
        for (size_t row = 0; row < RGS_ROTATION_WIDTH; row++)
            rotation[row] = lanes_load(queue->rows[row] + slot);
        normalize(rotation);
        store_slot(queue, slot, rotation);
    }
}

LANES_INLINE void empty_queue(Queue *queue, float *pose)
{
    if (queue->width == RGS_ROTATION_WIDTH)
        normalize_queue(queue);
    for (bool is_last = queue->count == 0; !is_last; queue->next += rgs_placement_words(RGS_LANES)) {
        is_last = *queue->next & RGS_LAST_PLACEMENT;
        place(queue->next, queue->rows, queue->width, pose);
    }
    queue->count = 0;
}

LANES_INLINE void enqueue(Queue *queue, const Lanes *values, float *pose)
{
    store_slot(queue, queue->count, values);
    queue->count += RGS_LANES;
    if (pose && __builtin_expect(queue->count == RGS_QUEUE_SLOTS, 0))
        empty_queue(queue, pose);
}
