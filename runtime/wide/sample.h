#pragma once

#include "runtime/grid.h"
#include "runtime/wide/joints.h"

// One vector of a strip's tracks. Their components lie `stride` apart in all three lists. Idle lanes work on
// whatever follows, and are never placed.
typedef struct Tracks {
    const float *range;
    const uint16_t *from;
    const uint16_t *to;
    size_t stride;
} Tracks;

// Each gives the placement after those that it used.
#if RGS_LANES > 4
enum {
    PLACED_LANES = RGS_LANES
};

LANES_INLINE const RgsPlacement *place(const Lanes *values, size_t width, const RgsPlacement *next,
                                       float *pose)
{
    for (bool is_last = false; !is_last; next++) {
        const LaneRoute route = lanes_route(next->route);
        float *first = pose + rgs_placement_place(*next);
        is_last = next->place & RGS_LAST_PLACEMENT;
        UNROLLED
        for (size_t i = 0; i < width; i++)
            lanes_store(first + i * RGS_ROW_LENGTH,
                        lanes_send(route, values[i], lanes_load(first + i * RGS_ROW_LENGTH)));
    }
    return next;
}
#else
// Four lanes are quicker to store one by one than to shuffle.
enum {
    PLACED_LANES = 1
};

LANES_INLINE const RgsPlacement *place(const Lanes *values, size_t width, const RgsPlacement *next,
                                       float *pose)
{
    UNROLLED
    for (int lane = 0; lane < RGS_LANES; lane++) {
        const RgsPlacement placement = *next++;
        UNROLLED
        for (size_t i = 0; i < width; i++)
            pose[rgs_placement_place(placement) + i * RGS_ROW_LENGTH] = values[i][lane];
        if (placement.place & RGS_LAST_PLACEMENT)
            break;
    }
    return next;
}
#endif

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
    Lanes middle[4];
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        middle[i] = lanes_madd(value[i], lanes_all(2), step[i]);
    const Lanes apart = lanes_dot(step, step) / (lanes_dot(middle, middle) + 1);
    return lanes_madd(apart * apart, lanes_madd(apart, lanes_all(pace.cube), lanes_all(pace.square)),
                      lanes_madd(apart, lanes_all(pace.linear), lanes_all(share)));
}

// `pace` is NULL unless the strip is fast.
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
    normalize(value);
}

LANES_INLINE const RgsPlacement *place_rotations(Tracks all, float share, const RgsPace *pace,
                                                 const RgsPlacement *next, float *pose)
{
    for (size_t at = 0; at < all.stride; at += RGS_LANES) {
        Lanes value[4];
        sample_rotations((Tracks){all.range + at, all.from + at, all.to + at, all.stride}, share, pace,
                         value);
        next = place(value, 4, next, pose);
    }
    return next;
}

LANES_INLINE void sample_strip(const RgsStrip *strip, RgsMoment moment, float *pose)
{
    const size_t rotations = strip->rotation_count, vectors = strip->vector_count;
    const uint16_t *from = strip->keys + moment.frame * rgs_strip_frame_keys(strip);
    const uint16_t *to = from + rgs_strip_frame_keys(strip);
    const float *ranges = strip->ranges;
    const RgsPlacement *next = strip->placements;
    if (strip->is_fast) {
        const RgsPace pace = rgs_pace_at(moment.share);
        next = place_rotations((Tracks){ranges, from, to, rotations}, moment.share, &pace, next, pose);
    } else {
        next = place_rotations((Tracks){ranges, from, to, rotations}, moment.share, NULL, next, pose);
    }
    for (size_t at = 4 * rotations; at < 4 * rotations + vectors; at += RGS_LANES) {
        Lanes value[3];
        sample_vectors((Tracks){ranges + at, from + at, to + at, vectors}, moment.share, value);
        next = place(value, 3, next, pose);
    }
    rgs_strip_sample_lines(strip, moment, pose);
}

LANES_INLINE void copy_still_rows(const RgsAnimation *animation, float *pose)
{
    const float *rows = animation->rig->rows;
    const uint32_t *picks = animation->rows;
    const size_t count = animation->rig->pose_rows;
    _Pragma("GCC unroll 4") for (size_t row = 0; row < count; row++)
    {
        const float *from = rows + (size_t)picks[row] * RGS_ROW_LENGTH;
        UNROLLED
        for (size_t lane = 0; lane < RGS_ROW_LENGTH; lane += RGS_LANES)
            lanes_store(pose + row * RGS_ROW_LENGTH + lane, lanes_load(from + lane));
    }
}

// Finding a frame is a long chain of small steps. Started first, those of several strips overlap each other
// and the copying.
static LANES_TARGET void sample(const RgsAnimation *animation, float time, float *pose)
{
    enum {
        EARLY = 4
    };
    const RgsStrip *strips = animation->strips;
    const size_t count = animation->file->strip_count;
    RgsMoment moments[EARLY];
    for (size_t i = 0; i < count && i < EARLY; i++)
        moments[i] = rgs_grid_find(&strips[i].grid, time);
    copy_still_rows(animation, pose);
    for (size_t i = 0; i < count; i++)
        sample_strip(&strips[i], i < EARLY ? moments[i] : rgs_grid_find(&strips[i].grid, time), pose);
}
