#pragma once

#include "runtime/squad.h"
#include "runtime/wide/queue.h"

// One vector of a strip's tracks. Their components lie `stride` apart in all three lists. Idle lanes work on
// whatever follows, and are never placed.
typedef struct Tracks {
    const float *range;
    const uint16_t *from;
    const uint16_t *to;
    size_t stride;
} Tracks;

LANES_INLINE void sample_vectors(Tracks tracks, float share, Lanes value[3])
{
    const Lanes step = lanes_load(tracks.range + 3 * tracks.stride);
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        const Lanes from = lanes_keys(tracks.from + i * tracks.stride);
        const Lanes key =
            lanes_madd(lanes_keys(tracks.to + i * tracks.stride) - from, lanes_all(share), from);
        value[i] = lanes_madd(key, step, lanes_load(tracks.range + i * tracks.stride));
    }
}

LANES_INLINE Lanes keep_pace(const Lanes value[4], const Lanes step[4], float share, RgsPace pace)
{
    const Lanes apart = lanes_dot(step, step) / lanes_square(value, 1);
    const Lanes series = lanes_madd(lanes_madd(apart, lanes_all(pace.cube), lanes_all(pace.square)), apart,
                                    lanes_all(RGS_PACE_LINEAR));
    return lanes_madd(apart * pace.bend, series, lanes_all(share));
}

// `pace` is NULL unless the strip is fast. The result is not of unit length yet.
LANES_INLINE void sample_rotations(Tracks tracks, float share, const RgsPace *pace, Lanes value[4])
{
    Lanes step[4];
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        const Lanes from = lanes_keys(tracks.from + i * tracks.stride);
        value[i] = lanes_load(tracks.range + i * tracks.stride) + from;
        step[i] = lanes_keys(tracks.to + i * tracks.stride) - from;
    }
    const Lanes shares = pace ? keep_pace(value, step, share, *pace) : lanes_all(share);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        value[i] = lanes_madd(step[i], shares, value[i]);
}

LANES_INLINE void advance(Tracks *tracks, size_t count)
{
    tracks->range += count;
    tracks->from += count;
    tracks->to += count;
    OPAQUE(tracks->range);
    OPAQUE(tracks->from);
    OPAQUE(tracks->to);
}

LANES_INLINE void queue_rotations(Tracks tracks, float share, const RgsPace *pace, Queue *queue, float *pose)
{
    for (const float *end = tracks.range + tracks.stride; tracks.range < end; advance(&tracks, RGS_LANES)) {
        Lanes value[4];
        sample_rotations(tracks, share, pace, value);
        enqueue(queue, value, pose);
    }
}

LANES_INLINE void queue_vectors(Tracks tracks, float share, Queue *queue, float *pose)
{
    for (const float *end = tracks.range + tracks.stride; tracks.range < end; advance(&tracks, RGS_LANES)) {
        Lanes value[3];
        sample_vectors(tracks, share, value);
        enqueue(queue, value, pose);
    }
}

LANES_INLINE void sample_strip(const RgsStrip *strip, RgsMoment moment, Queue *rotations, Queue *vectors,
                               float *pose)
{
    const uint16_t *from = strip->keys + moment.frame * rgs_strip_frame_keys(strip);
    Tracks tracks = {strip->ranges, from, from + rgs_strip_frame_keys(strip), strip->rotation_count};
    if (strip->is_fast) {
        const RgsPace pace = rgs_pace_at(moment.share);
        queue_rotations(tracks, moment.share, &pace, rotations, pose);
    } else {
        queue_rotations(tracks, moment.share, NULL, rotations, pose);
    }
    advance(&tracks, 4 * tracks.stride);
    tracks.stride = strip->vector_count;
    queue_vectors(tracks, moment.share, vectors, pose);
    if (pose && __builtin_expect(strip->line_count > 0, 0))
        rgs_strip_sample_lines(strip, moment, pose);
}

LANES_INLINE void copy_rows(const float *rows, const uint32_t *picks, size_t count, size_t length, float *to)
{
    UNROLLED
    for (size_t row = 0; row < count; row++) {
        const float *from = rows + (size_t)picks[row] * RGS_ROW_LENGTH;
        UNROLLED
        for (size_t lane = 0; lane < length; lane += RGS_LANES)
            lanes_store(to + row * RGS_ROW_LENGTH + lane, lanes_load(from + lane));
    }
}

// No kernel reads a vector past the last joint, so half of the last block can often be left as it is.
LANES_INLINE void copy_still_rows(const RgsAnimation *animation, float *pose)
{
    const RgsRig *rig = animation->rig;
    const float *rows = rig->rows;
    const uint32_t *picks = animation->rows, *end = picks + rig->pose_rows;
    for (int32_t left = (int32_t)rig->header.joint_count; left > 0; left -= RGS_ROW_LENGTH) {
        if (left > RGS_ROW_LENGTH / 2)
            copy_rows(rows, picks, RGS_BLOCK_ROWS, RGS_ROW_LENGTH, pose);
        else
            copy_rows(rows, picks, RGS_BLOCK_ROWS, RGS_ROW_LENGTH / 2, pose);
        picks += RGS_BLOCK_ROWS;
        pose += (size_t)RGS_BLOCK_ROWS * RGS_ROW_LENGTH;
    }
    for (; picks < end; picks++, pose += RGS_ROW_LENGTH)
        copy_rows(rows, picks, 1, RGS_ROW_LENGTH, pose);
}

// Finding a frame is a long chain of small steps. Started first, those of several strips overlap each other
// and the copying.
LANES_INLINE void find_early_moments(const RgsAnimation *animation, float time,
                                     RgsMoment moments[RGS_EARLY_STRIPS])
{
    for (size_t i = 0; i < animation->file->strip_count && i < RGS_EARLY_STRIPS; i++)
        moments[i] = rgs_grid_find(&animation->strips[i].grid, time);
}

// `pose` may be NULL if the animation fits the queue.
LANES_INLINE void sample_strips(const RgsAnimation *animation, float time,
                                const RgsMoment moments[RGS_EARLY_STRIPS], Queue *rotations, Queue *vectors,
                                float *pose)
{
    const RgsStrip *strips = animation->strips;
    for (size_t i = 0, count = animation->file->strip_count; i < count; i++)
        sample_strip(&strips[i], i < RGS_EARLY_STRIPS ? moments[i] : rgs_grid_find(&strips[i].grid, time),
                     rotations, vectors, pose);
}

LANES_APART void sample_placing(const RgsAnimation *animation, float time, float *pose)
{
    RgsMoment moments[RGS_EARLY_STRIPS] = {0};
    find_early_moments(animation, time, moments);
    copy_still_rows(animation, pose);
    _Alignas(Lanes) RgsQueueRow rows[RGS_ROTATION_WIDTH + RGS_VECTOR_WIDTH];
    Queue rotations = {rows, RGS_ROTATION_WIDTH, 0, animation->placements[RGS_ROTATION_TRACKS]};
    Queue vectors = {rows + RGS_ROTATION_WIDTH, RGS_VECTOR_WIDTH, 0,
                     animation->placements[RGS_VECTOR_TRACKS]};
    sample_strips(animation, time, moments, &rotations, &vectors, pose);
    empty_queue(&vectors, pose);
    empty_queue(&rotations, pose);
}
