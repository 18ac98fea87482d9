#include "rig/retarget/motion.h"

#include "rig/times.h"

#include <string.h>

// Joints that turn along different arcs in the two skeletons stay together only between near keys.
#define WIDEST_GAP (1.0F / 30)
#define MOST_FILLED 10000.0F // And one more for each key, so that a few keys hours apart stay a small job.
#define STILL_SHARE 1e-6F

bool rgs_track_is_still(const RgsTrack *track)
{
    const float *first = rgs_track_key_value(track, 0);
    const float *values = g_bytes_get_data(track->values, NULL);
    const uint32_t parts = rgs_track_values_per_key(track);
    float size = 0;
    for (uint32_t k = 0; k < track->width; k++)
        size = fmaxf(size, fabsf(first[k]));
    for (size_t i = 0; i < (size_t)track->key_count * parts; i++) {
        const bool is_tangent = parts > 1 && i % parts != 1;
        for (uint32_t k = 0; k < track->width; k++) {
            if (fabsf(values[i * track->width + k] - (is_tangent ? 0 : first[k])) > STILL_SHARE * size)
                return false;
        }
    }
    return true;
}

// A step gets the last moment before it too, so that it stays a step.
static void add_times(GArray *times, const RgsTrack *track)
{
    const float *own = rgs_track_times(track);
    g_array_append_vals(times, own, track->key_count);
    for (uint32_t key = 1; key < track->key_count; key++) {
        const bool jumps = track->interpolation == RGS_INTERPOLATION_STEP || own[key] == own[key - 1];
        if (jumps && own[key] > own[0] &&
            rgs_track_difference(track, rgs_track_key_value(track, key - 1),
                                 rgs_track_key_value(track, key)) > 0)
            g_array_append_vals(times, &(float){nextafterf(own[key], -INFINITY)}, 1);
    }
}

static GArray *filled(const GArray *times)
{
    const float *own = (const float *)times->data;
    const float step = fmaxf(WIDEST_GAP, (own[times->len - 1] - own[0]) / (MOST_FILLED + (float)times->len));
    GArray *all = g_array_append_vals(g_array_sized_new(FALSE, FALSE, sizeof(float), times->len), own, 1);
    for (uint32_t i = 1; i < times->len; i++) {
        const int parts = (int)roundf((own[i] - own[i - 1]) / step);
        for (int part = 1; part < parts; part++) {
            const float time = glm_lerp(own[i - 1], own[i], (float)part / (float)parts);
            if (time > g_array_index(all, float, all->len - 1) && time < own[i])
                g_array_append_val(all, time);
        }
        g_array_append_val(all, own[i]);
    }
    return all;
}

RgsSourceMotion *rgs_source_motion_new(const RgsSkeleton *skeleton, const RgsClip *clip)
{
    RgsSourceMotion *motion = g_new(RgsSourceMotion, 1);
    *motion = (RgsSourceMotion){skeleton, clip, g_malloc0_n(skeleton->count, sizeof *motion->tracks),
                                .local = g_new(RgsTransform, skeleton->count)};
    for (uint32_t i = 0; i < skeleton->count; i++)
        motion->local[i] = skeleton->nodes[i].rest;
    const RgsTimeRange range = rgs_clip_range(clip);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    g_array_append_vals(times, (float[]){range.start, range.end}, 2);
    const RgsTrack *last = NULL;
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        const uint32_t node = rgs_skeleton_index(skeleton, track->object);
        if (!node || track->property > RGS_PROPERTY_SCALE)
            continue;
        motion->tracks[node][track->property] = track;
        const bool is_known = last && track->interpolation != RGS_INTERPOLATION_STEP &&
                              g_bytes_equal(last->times, track->times);
        if (!is_known && !rgs_track_is_still(track)) {
            add_times(times, track);
            last = track;
        }
    }
    rgs_times_settle(times);
    motion->times = last ? filled(times) : g_array_ref(times);
    return motion;
}

void rgs_source_motion_free(RgsSourceMotion *motion)
{
    if (!motion)
        return;
    g_free((void *)motion->tracks);
    g_array_unref(motion->times);
    g_free(motion->local);
    g_free(motion);
}

// Most clips key every frame, and then there is nothing to search or to blend.
static void sample(const RgsTrack *track, const GArray *times, uint32_t frame, float *value)
{
    if (!track)
        return;
    const float time = g_array_index(times, float, frame);
    if (track->key_count == times->len && rgs_track_times(track)[frame] == time)
        memcpy(value, rgs_track_key_value(track, frame), track->width * sizeof(float));
    else
        rgs_track_sample(track, time, value);
}

void rgs_source_motion_pose(const RgsSourceMotion *motion, uint32_t frame, RgsTransform *world)
{
    for (uint32_t i = 1; i < motion->skeleton->count; i++) {
        RgsTransform *local = &motion->local[i];
        sample(motion->tracks[i][RGS_PROPERTY_TRANSLATION], motion->times, frame, local->translation.raw);
        sample(motion->tracks[i][RGS_PROPERTY_ROTATION], motion->times, frame, local->rotation.raw);
        sample(motion->tracks[i][RGS_PROPERTY_SCALE], motion->times, frame, local->scale.raw);
        if (motion->tracks[i][RGS_PROPERTY_ROTATION])
            local->rotation = rgs_rotation_normalize(local->rotation);
    }
    rgs_skeleton_place(motion->skeleton, motion->local, world);
}

void rgs_tracks_add_still(GArray *tracks, RgsId node, RgsProperty property, RgsTimeRange range,
                          uint32_t width, const float *value)
{
    float values[8];
    memcpy(values, value, width * sizeof(float));
    memcpy(values + width, value, width * sizeof(float));
    const RgsTrack track =
        rgs_track_make(node, property, RGS_INTERPOLATION_LINEAR, range.end > range.start ? 2 : 1, width,
                       (float[]){range.start, range.end}, values);
    g_array_append_val(tracks, track);
}

void rgs_tracks_add_frames(GArray *tracks, RgsId node, RgsProperty property, GBytes *times, float *values)
{
    const uint32_t width = property == RGS_PROPERTY_ROTATION ? 4 : 3;
    const uint32_t count = (uint32_t)(g_bytes_get_size(times) / sizeof(float));
    for (size_t i = 0; i < count && property == RGS_PROPERTY_ROTATION; i++) {
        const versors unit = rgs_rotation_normalize(rgs_rotation_at(values + i * 4));
        const versors near = i ? rgs_rotation_align(unit, rgs_rotation_at(values + (i - 1) * 4)) : unit;
        memcpy(values + i * 4, near.raw, sizeof near.raw);
    }
    RgsTrack track = {node,
                      property,
                      RGS_INTERPOLATION_LINEAR,
                      count,
                      width,
                      g_bytes_ref(times),
                      .values = g_bytes_new_take(values, sizeof(float) * count * width)};
    if (!rgs_track_is_still(&track)) {
        g_array_append_val(tracks, track);
        return;
    }
    const RgsTimeRange range = {rgs_track_times(&track)[0], rgs_track_times(&track)[count - 1]};
    rgs_tracks_add_still(tracks, node, property, range, width, values);
    rgs_track_clear(&track);
}
