// Takes as clips, whichever reader sampled them.
#include "import/import.h"

#include "document/clip.h"
#include "formats/disk.h"

#include <math.h>
#include <string.h>

// Exporters that bake leave this much noise on what stands still.
#define NOISE 1e-5F
// A take that holds one pose must differ from the rest pose by this much: a share of the bone, and degrees.
#define LEAST_SHIFT 0.01F
#define LEAST_TURN 0.5F

static bool are_near(const float *a, const float *b, uint32_t width)
{
    for (uint32_t i = 0; i < width; i++) {
        if (!(fabsf(a[i] - b[i]) <= NOISE * fmaxf(1, fabsf(a[i]) / 10)))
            return false;
    }
    return true;
}

static void make_continuous(float *rotations, uint32_t count)
{
    versors last = glms_quat_identity();
    for (size_t i = 0; i < count; i++) {
        last = rgs_rotation_align(rgs_rotation_normalize(rgs_rotation_at(rotations + 4 * i)), last);
        memcpy(rotations + 4 * i, last.raw, sizeof last.raw);
    }
}

void rgs_import_add_track(GArray *tracks, RgsId node, RgsProperty property, uint32_t width, uint32_t count,
                          const float *times, float *values)
{
    if (count == 0)
        return;
    if (property == RGS_PROPERTY_ROTATION)
        make_continuous(values, count);
    size_t still = 1;
    while (still < count && are_near(values, values + still * width, width))
        still++;
    const bool is_reduced = still == count && count > 2;
    const float ends[] = {times[0], times[count - 1]};
    if (is_reduced)
        memcpy(values + width, values, width * sizeof *values);
    const RgsInterpolation interpolation =
        property == RGS_PROPERTY_VISIBILITY ? RGS_INTERPOLATION_STEP : RGS_INTERPOLATION_LINEAR;
    const RgsTrack track = rgs_track_make(node, property, interpolation, is_reduced ? 2 : count, width,
                                          is_reduced ? ends : times, values);
    g_array_append_val(tracks, track);
}

static RgsTrack cut_track(const RgsTrack *track, RgsTimeRange range)
{
    const float *keyed = rgs_track_times(track);
    g_autofree float *times = g_new(float, (size_t)track->key_count + 2);
    g_autofree float *values = g_new(float, ((size_t)track->key_count + 2) * track->width);
    uint32_t count = 0;
    for (uint32_t key = 0; key < track->key_count + 2; key++) {
        const float time = key == 0                 ? range.start
                           : key > track->key_count ? range.end
                                                    : glm_clamp(keyed[key - 1], range.start, range.end);
        times[count] = time - range.start;
        rgs_track_sample(track, time, values + (size_t)count * track->width);
        count += count == 0 || times[count] > times[count - 1];
    }
    return rgs_track_make(track->object, track->property, track->interpolation, count, track->width, times,
                          values);
}

void rgs_import_cut_tracks(GArray *tracks, const RgsTimeRange *part)
{
    RgsTimeRange range = rgs_clip_range(&(RgsClip){.tracks = tracks});
    // A range that misses the keys is just a scene's default.
    if (part && part->start < part->end && part->start <= range.end && part->end >= range.start)
        range = (RgsTimeRange){fmaxf(part->start, range.start), fminf(part->end, range.end)};
    for (uint32_t i = 0; i < tracks->len; i++)
        g_array_index(tracks, RgsTrack, i) = cut_track(&g_array_index(tracks, RgsTrack, i), range);
}

static bool is_rest(const RgsNode *node, const RgsTrack *track, const float *value)
{
    switch (track->property) {
    case RGS_PROPERTY_TRANSLATION:
        return are_near(value, node->rest.translation.raw, 3);
    case RGS_PROPERTY_ROTATION:
        return are_near(value, rgs_rotation_align(node->rest.rotation, rgs_rotation_at(value)).raw, 4);
    case RGS_PROPERTY_SCALE:
        return are_near(value, node->rest.scale.raw, 3);
    case RGS_PROPERTY_VISIBILITY:
        return (*value != 0) == node->visible;
    default:
        return are_near(value, (const float *)node->weights->data, track->width);
    }
}

// Mixamo gives every character such a take of its T-pose.
static bool holds_rest(const RgsNode *node, const RgsTrack *track)
{
    const float *value = rgs_track_key_value(track, 0);
    if (track->key_count > 2 ||
        !are_near(value, rgs_track_key_value(track, track->key_count - 1), track->width))
        return false;
    if (track->property == RGS_PROPERTY_ROTATION)
        return rgs_rotation_angle(node->rest.rotation, rgs_rotation_at(value)) < LEAST_TURN;
    return track->property == RGS_PROPERTY_TRANSLATION &&
           glm_vec3_distance((float *)value, (float *)node->rest.translation.raw) <
               LEAST_SHIFT * glms_vec3_norm(node->rest.translation);
}

static bool moves_anything(const RgsImport *import, const GArray *tracks)
{
    for (uint32_t i = 0; i < tracks->len; i++) {
        const RgsTrack *track = &g_array_index(tracks, RgsTrack, i);
        const RgsNode *node = rgs_node_get(import->document, track->object);
        if (!node || holds_rest(node, track))
            continue;
        for (uint32_t key = 0; key < track->key_count; key++) {
            if (!is_rest(node, track, rgs_track_key_value(track, key)))
                return true;
        }
    }
    return false;
}

void rgs_import_add_clip(RgsImport *import, const char *name, const GArray *tracks)
{
    if (!moves_anything(import, tracks))
        return;
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *stem = rgs_disk_stem(import->path);
    g_autofree char *fallback = g_filename_display_name(stem);
    g_array_append_vals(rgs_clip_add(import->document, valid[0] ? valid : fallback)->tracks, tracks->data,
                        tracks->len);
}
