// Writes each group of tracks frame by frame, with the tracks side by side.
#include "rig/bake/baker.h"

#include <string.h>

// Past this angle between keys, in degrees, a straight line is more than 0.0005° off the spherical path.
#define FAST_STEP 7.0F
// Finer steps than this would be lost in a float.
#define FINEST_ROTATION_STEP 0x1p-23

typedef struct Strip {
    const RgsTrackGroup *group;
    uint32_t frames;
    RgsFileStrip file;
    // The group's tracks are sorted: rotations, vectors, lines.
    uint32_t rotation_count;
    uint32_t vector_count;
    uint32_t frame_keys;
} Strip;

static int compare_tracks(const void *a, const void *b)
{
    const RgsMovingTrack *first = *(RgsMovingTrack *const *)a, *second = *(RgsMovingTrack *const *)b;
    if (first->keys.width != second->keys.width)
        return first->keys.width > second->keys.width ? -1 : 1;
    return (first->place > second->place) - (first->place < second->place);
}

static const RgsMovingTrack *track_at(const Strip *strip, uint32_t index)
{
    return strip->group->tracks->pdata[index];
}

// Rotations keep to one sign, so that the runtime need not look for the short way.
static float *sample_frames(Strip *strip, const RgsTrack *track)
{
    float *values = g_new(float, (size_t)strip->frames * track->width);
    for (uint32_t frame = 0; frame < strip->frames; frame++) {
        float *value = values + (size_t)frame * track->width;
        rgs_track_sample(track, g_array_index(strip->group->times, float, frame), value);
        if (track->property != RGS_PROPERTY_ROTATION || frame == 0)
            continue;
        const versors aligned = rgs_rotation_align(rgs_rotation_at(value), rgs_rotation_at(value - 4));
        memcpy(value, aligned.raw, sizeof aligned.raw);
        strip->file.is_fast |= rgs_track_difference(track, value, value - 4) > FAST_STEP;
    }
    return values;
}

// A vector is its least value plus a key times a step. A rotation needs no step, since it is normalised: its
// least value is stored in steps. The components of `keys` and `range` lie `stride` apart.
static void quantise(Strip *strip, const RgsTrack *track, size_t stride, uint16_t *keys, float *range)
{
    const size_t width = track->property == RGS_PROPERTY_ROTATION ? 4 : 3;
    g_autofree float *values = sample_frames(strip, track);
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
}

static GArray *list_packs(Strip *strip)
{
    GArray *packs = g_array_new(FALSE, FALSE, sizeof(RgsFilePack));
    for (uint32_t i = 0; i < strip->group->tracks->len; i++) {
        const RgsMovingTrack *track = track_at(strip, i);
        if (track->keys.width == 1) {
            strip->file.line_count++;
            continue;
        }
        const RgsFilePack fresh = {track->place / RGS_ROW_LENGTH, 0};
        if (i == 0 || g_array_index(packs, RgsFilePack, packs->len - 1).row != fresh.row)
            g_array_append_val(packs, fresh);
        g_array_index(packs, RgsFilePack, packs->len - 1).joints |= 1U << track->place % RGS_ROW_LENGTH;
        ++*(track->keys.width == 4 ? &strip->rotation_count : &strip->vector_count);
        strip->frame_keys += track->keys.width;
    }
    strip->file.pack_count = packs->len;
    return packs;
}

static uint16_t *pack_keys(Strip *strip, GArray *ranges)
{
    const uint32_t rotations = strip->rotation_count, count = rotations + strip->vector_count,
                   first = ranges->len;
    uint16_t *keys = g_new(uint16_t, (size_t)strip->frames * strip->frame_keys + 1);
    g_array_set_size(ranges, first + count * RGS_RANGE_FLOATS);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t at = i < rotations ? i : 3 * rotations + i;
        quantise(strip, &track_at(strip, i)->keys, i < rotations ? rotations : strip->vector_count, keys + at,
                 &g_array_index(ranges, float, first + at));
    }
    return keys;
}

static void write_lines(const Strip *strip, GByteArray *out)
{
    const uint32_t first = strip->rotation_count + strip->vector_count, end = strip->group->tracks->len;
    for (uint32_t i = first; i < end; i++)
        rgs_bytes_put(out, &track_at(strip, i)->place, sizeof(uint32_t));
    for (uint32_t frame = 0; frame < strip->frames; frame++) {
        for (uint32_t i = first; i < end; i++) {
            float value = 0;
            rgs_track_sample(&track_at(strip, i)->keys, g_array_index(strip->group->times, float, frame),
                             &value);
            rgs_bytes_put(out, &value, sizeof value);
        }
    }
}

static void write_strip(const RgsTrackGroup *group, float start, GArray *ranges, GByteArray *out)
{
    g_ptr_array_sort(group->tracks, compare_tracks);
    Strip strip = {group, .frames = group->times->len};
    g_autoptr(GArray) packs = list_packs(&strip);
    g_autofree uint16_t *keys = pack_keys(&strip, ranges);
    rgs_bytes_put(out, &strip.file, sizeof strip.file);
    rgs_bake_grid((const float *)group->times->data, strip.frames, start, out);
    rgs_bytes_put_array(out, packs);
    rgs_bytes_put(out, keys, (size_t)strip.frames * strip.frame_keys * sizeof *keys);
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
