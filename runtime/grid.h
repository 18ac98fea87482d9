// Finding the two frames around a time. Inline, since every strip of every sample starts with it.
#pragma once

#include "runtime/rig.h"

#include <string.h>

typedef struct RgsMoment {
    uint32_t frame; // The next one exists too.
    float share;    // From 0 to 1.
} RgsMoment;

static inline float rgs_clamp(float value, float low, float high)
{
    value = value > low ? value : low;
    return value < high ? value : high;
}

// Key times are never negative, so their bits sort as they do, and integers compare in half the time.
static inline int32_t rgs_time_order(const float *time)
{
    int32_t bits = 0;
    memcpy(&bits, time, sizeof bits);
    return bits;
}

static inline RgsMoment rgs_grid_find(const RgsGrid *grid, float time)
{
    const int32_t spans = (int32_t)grid->file.frame_count - 1;
    if (!grid->times) {
        const float place = rgs_clamp((time - grid->file.first) * grid->file.rate, 0, (float)spans);
        const int32_t frame = (int32_t)place < spans ? (int32_t)place : spans - 1;
        return (RgsMoment){(uint32_t)frame, place - (float)frame};
    }
    // The halving does not branch on the time, so a random one costs no more than the next one.
    const float *at = grid->times;
    const int32_t order = rgs_time_order(&time);
    for (size_t left = (size_t)spans; left > 1; left -= left / 2) {
        const float *middle = at + left / 2;
        at = rgs_time_order(middle) <= order ? middle : at;
    }
    const float share = time >= at[1] ? 1 : time <= at[0] ? 0 : (time - at[0]) / (at[1] - at[0]);
    return (RgsMoment){(uint32_t)(at - grid->times), share};
}

// For two rotation keys a and b of one length, with D = |b − a|² / |a|², the straight line between them meets
// the spherical path at share + bend · D · (linear + square · D + cube · D²). These are the first terms of
// the series of tan(s · A) / (2 tan A), with s = 2 · share − 1 and sin² A = D / 4.
#define RGS_PACE_LINEAR (1.0F / 24)

typedef struct RgsPace {
    float bend;
    float square;
    float cube;
} RgsPace;

static inline RgsPace rgs_pace_at(float share)
{
    const float s = 2 * share - 1, ss = s * s;
    return (RgsPace){s * (ss - 1), (ss + 1) * (1.0F / 240),
                     (ss * (17.0F / 40320) + 31.0F / 40320) * ss + 24.0F / 40320};
}

// Tracks of plain floats, for what 16 bits cannot hold.
static inline void rgs_strip_sample_lines(const RgsStrip *strip, RgsMoment moment, float *pose)
{
    const float *from = strip->line_keys + (size_t)moment.frame * strip->line_count;
    const float *to = from + strip->line_count;
    for (uint32_t i = 0; i < strip->line_count; i++)
        pose[strip->line_targets[i]] = from[i] + moment.share * (to[i] - from[i]);
}
