#pragma once

#include "runtime/grid.h"
#include "runtime/wide/joints.h"

// One vector of a pack's tracks. Their components lie `stride` apart in all three lists. Idle lanes work on
// whatever follows, and are never placed.
typedef struct Tracks {
    const float *range;
    const uint16_t *from;
    const uint16_t *to;
    size_t stride;
} Tracks;

LANES_INLINE void sample_vectors(Tracks tracks, float share, uint32_t bits, float *first)
{
    const Lanes step = lanes_load(tracks.range + 3 * tracks.stride);
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        const Lanes from = lanes_keys(tracks.from + i * tracks.stride);
        const Lanes key =
            lanes_madd(lanes_keys(tracks.to + i * tracks.stride) - from, lanes_all(share), from);
        lanes_place(first + i * RGS_ROW_LENGTH,
                    lanes_madd(key, step, lanes_load(tracks.range + i * tracks.stride)), bits);
    }
}

LANES_INLINE Lanes keep_pace(const Lanes value[4], const Lanes step[4], float share)
{
    Lanes middle[4];
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        middle[i] = lanes_madd(value[i], lanes_all(2), step[i]);
    const RgsPace pace = rgs_pace_at(share);
    const Lanes apart = lanes_dot(step, step) / (lanes_dot(middle, middle) + 1);
    return lanes_madd(apart, lanes_madd(apart, lanes_all(pace.square), lanes_all(pace.linear)),
                      lanes_all(share));
}

LANES_INLINE void sample_rotations(Tracks tracks, float share, bool is_fast, uint32_t bits, float *first)
{
    Lanes value[4], step[4];
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        const Lanes from = lanes_keys(tracks.from + i * tracks.stride);
        value[i] = lanes_load(tracks.range + i * tracks.stride) + from;
        step[i] = lanes_keys(tracks.to + i * tracks.stride) - from;
    }
    const Lanes shares = is_fast ? keep_pace(value, step, share) : lanes_all(share);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        value[i] = lanes_madd(step[i], shares, value[i]);
    normalize(value);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        lanes_place(first + i * RGS_ROW_LENGTH, value[i], bits);
}

LANES_INLINE void sample_pack(RgsFilePack pack, Tracks tracks, float share, float *pose)
{
    float *first = pose + (size_t)pack.row * RGS_ROW_LENGTH;
    for (uint32_t joints = pack.joints; joints; joints >>= RGS_LANES, first += RGS_LANES) {
        const uint32_t bits = joints & ((1U << RGS_LANES) - 1);
        if (!bits)
            continue;
        if (pack.kind == RGS_PACK_VECTORS)
            sample_vectors(tracks, share, bits, first);
        else
            sample_rotations(tracks, share, pack.kind == RGS_PACK_FAST_ROTATIONS, bits, first);
        const uint32_t count = lanes_count(bits);
        tracks = (Tracks){tracks.range + count, tracks.from + count, tracks.to + count, tracks.stride};
    }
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

static LANES_TARGET void sample(const RgsAnimation *animation, float time, float *pose)
{
    copy_still_rows(animation, pose);
    const RgsStrip *end = animation->strips + animation->file->strip_count;
    for (const RgsStrip *strip = animation->strips; strip < end; strip++) {
        const RgsMoment moment = rgs_grid_find(&strip->grid, time);
        const size_t frame_keys = strip->frame_keys;
        const uint16_t *keys = strip->keys + moment.frame * frame_keys;
        const float *ranges = strip->ranges;
        const RgsFilePack *last = strip->packs + strip->pack_count;
        for (const RgsFilePack *next = strip->packs; next < last; next++) {
            const RgsFilePack pack = *next;
            sample_pack(pack, (Tracks){ranges, keys, keys + frame_keys, pack.count}, moment.share, pose);
            keys += (size_t)pack.count * rgs_pack_width(&pack);
            ranges += (size_t)pack.count * RGS_RANGE_FLOATS;
        }
        rgs_strip_sample_lines(strip, moment, pose);
    }
}
