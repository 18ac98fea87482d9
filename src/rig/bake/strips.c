// Writes each group of tracks frame by frame, with the joints of one block side by side.
#include "rig/bake/baker.h"

#include <string.h>

// Past this angle between keys, in degrees, a straight line is more than 0.0005° off the spherical path.
#define FAST_STEP 7.0F
// Finer steps than this would be lost in a float.
#define FINEST_ROTATION_STEP 0x1p-23

typedef struct Strip {
    const RgsTrackGroup *group;
    uint32_t frames;
    uint32_t frame_keys;
    GArray *packs; // RgsFilePack
    uint16_t *keys;
    GPtrArray *lines; // const RgsMovingTrack *
} Strip;

static int compare_places(const void *a, const void *b)
{
    const RgsMovingTrack *first = *(RgsMovingTrack *const *)a, *second = *(RgsMovingTrack *const *)b;
    return (first->place > second->place) - (first->place < second->place);
}

// Rotations keep to one sign, so that the runtime need not look for the short way.
static float *sample_frames(const Strip *strip, const RgsTrack *track, bool *is_fast)
{
    float *values = g_new(float, (size_t)strip->frames * track->width);
    for (uint32_t frame = 0; frame < strip->frames; frame++) {
        float *value = values + (size_t)frame * track->width;
        rgs_track_sample(track, g_array_index(strip->group->times, float, frame), value);
        if (track->property != RGS_PROPERTY_ROTATION || frame == 0)
            continue;
        const versors aligned = rgs_rotation_align(rgs_rotation_at(value), rgs_rotation_at(value - 4));
        memcpy(value, aligned.raw, sizeof aligned.raw);
        *is_fast |= rgs_track_difference(track, value, value - 4) > FAST_STEP;
    }
    return values;
}

// A vector is its least value plus a key times a step. A rotation needs no step, since it is normalised: its
// least value is stored in steps. The components of `keys` and `range` lie `pack->count` apart.
static void quantise(const Strip *strip, const RgsTrack *track, RgsFilePack *pack, uint16_t *keys,
                     float *range)
{
    const size_t width = track->width, stride = pack->count;
    bool is_fast = false;
    g_autofree float *values = sample_frames(strip, track, &is_fast);
    float least[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (size_t i = 0; i < strip->frames * width; i++)
        least[i % width] = fminf(least[i % width], values[i]);
    double step = width == 4 ? FINEST_ROTATION_STEP : FLT_MIN;
    for (size_t i = 0; i < strip->frames * width; i++)
        step = fmax(step, ((double)values[i] - least[i % width]) / UINT16_MAX);
    range[3 * stride] = (float)step;
    for (size_t i = 0; i < width; i++)
        range[i * stride] = width == 4 ? (float)(least[i] / step) : least[i];
    for (size_t i = 0; i < strip->frames * width; i++) {
        keys[i / width * strip->frame_keys + i % width * stride] =
            (uint16_t)lround(((double)values[i] - least[i % width]) / step);
    }
    if (is_fast)
        pack->kind = RGS_PACK_FAST_ROTATIONS;
}

// Leaves only the tracks of the packs in `tracks`, in the packs' order.
static void list_packs(Strip *strip, GPtrArray *tracks)
{
    g_ptr_array_sort(tracks, compare_places);
    uint32_t packed = 0;
    for (uint32_t i = 0; i < tracks->len; i++) {
        RgsMovingTrack *track = tracks->pdata[i];
        if (track->keys.width == 1) {
            g_ptr_array_add(strip->lines, track);
            continue;
        }
        const RgsFilePack fresh = {track->place / RGS_ROW_LENGTH,
                                   .kind = track->keys.width == 4 ? RGS_PACK_ROTATIONS : RGS_PACK_VECTORS};
        if (packed == 0 || g_array_index(strip->packs, RgsFilePack, strip->packs->len - 1).row != fresh.row)
            g_array_append_val(strip->packs, fresh);
        RgsFilePack *pack = &g_array_index(strip->packs, RgsFilePack, strip->packs->len - 1);
        pack->joints |= (uint16_t)(1U << track->place % RGS_ROW_LENGTH);
        pack->count++;
        strip->frame_keys += track->keys.width;
        tracks->pdata[packed++] = track;
    }
    g_ptr_array_set_size(tracks, (int)packed);
}

static void fill_packs(const Strip *strip, GArray *ranges)
{
    void *const *track = strip->group->tracks->pdata;
    uint16_t *keys = strip->keys;
    for (uint32_t i = 0; i < strip->packs->len; i++) {
        RgsFilePack *pack = &g_array_index(strip->packs, RgsFilePack, i);
        const uint32_t first = ranges->len;
        g_array_set_size(ranges, first + (uint32_t)pack->count * RGS_RANGE_FLOATS);
        for (uint32_t lane = 0; lane < pack->count; lane++, track++) {
            quantise(strip, &((const RgsMovingTrack *)*track)->keys, pack, keys + lane,
                     &g_array_index(ranges, float, first + lane));
        }
        keys += (size_t)pack->count * rgs_pack_width(pack);
    }
}

static void write_lines(const Strip *strip, GByteArray *out)
{
    const RgsMovingTrack *const *lines = (const RgsMovingTrack *const *)strip->lines->pdata;
    for (uint32_t i = 0; i < strip->lines->len; i++)
        rgs_bytes_put(out, &lines[i]->place, sizeof lines[i]->place);
    for (uint32_t frame = 0; frame < strip->frames; frame++) {
        for (uint32_t i = 0; i < strip->lines->len; i++) {
            float value = 0;
            rgs_track_sample(&lines[i]->keys, g_array_index(strip->group->times, float, frame), &value);
            rgs_bytes_put(out, &value, sizeof value);
        }
    }
}

static void write_strip(const RgsTrackGroup *group, float start, GArray *ranges, GByteArray *out)
{
    g_autoptr(GArray) packs = g_array_new(FALSE, FALSE, sizeof(RgsFilePack));
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    Strip strip = {group, group->times->len, .packs = packs, .lines = lines};
    list_packs(&strip, group->tracks);
    const size_t key_count = (size_t)strip.frames * strip.frame_keys;
    g_autofree uint16_t *keys = strip.keys = g_new(uint16_t, key_count + 1);
    fill_packs(&strip, ranges);

    const RgsFileStrip file = {packs->len, lines->len};
    rgs_bytes_put(out, &file, sizeof file);
    rgs_bake_grid((const float *)group->times->data, strip.frames, start, out);
    rgs_bytes_put_array(out, packs);
    rgs_bytes_put(out, keys, key_count * sizeof *keys);
    rgs_bytes_align(out);
    write_lines(&strip, out);
}

void rgs_bake_strips(const GArray *tracks, RgsFileAnimation *file, GByteArray *out)
{
    g_autoptr(GPtrArray) groups = rgs_tracks_group(tracks);
    g_autoptr(GArray) ranges = rgs_floats_new();
    g_autoptr(GByteArray) strips = g_byte_array_new();
    for (uint32_t i = 0; i < groups->len; i++)
        write_strip(groups->pdata[i], file->start, ranges, strips);
    file->strip_count = groups->len;
    file->range_count = ranges->len;
    // The idle lanes of the last vector read on into these.
    for (int i = 0; i < RGS_ROW_LENGTH; i++)
        g_array_append_vals(ranges, (const float[]){1}, 1);
    rgs_bytes_put_array(out, ranges);
    rgs_bytes_put(out, strips->data, strips->len);
}
