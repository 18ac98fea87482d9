// The runtime only draws straight lines between keys. Steps, cubics and curves become such lines here.
#include "rig/bake/baker.h"

#include "document/curve_set.h"

enum {
    MOST_HALVINGS = 12
};

typedef struct Flattening {
    const RgsTrack *track;
    float tolerance;
    GArray *times;
    GArray *values;
    float *scratch; // Room for three values.
} Flattening;

static void add_seed(const Flattening *work, float time, bool may_jump, GArray *seeds)
{
    g_array_append_val(seeds, time);
    if (!may_jump)
        return;
    const float before = nextafterf(time, -INFINITY);
    float *left = work->scratch, *right = left + work->track->width;
    rgs_track_sample(work->track, before, left);
    rgs_track_sample(work->track, time, right);
    if (rgs_track_difference(work->track, left, right) > work->tolerance)
        g_array_append_val(seeds, before);
}

static GArray *list_seeds(const Flattening *work, float start)
{
    const RgsTrack *track = work->track;
    const float *times = rgs_track_times(track);
    GArray *seeds = rgs_floats_new();
    for (uint32_t key = 0; key < track->key_count; key++) {
        const bool may_jump =
            key > 0 && times[key] > start &&
            (track->interpolation == RGS_INTERPOLATION_STEP || times[key] == times[key - 1]);
        add_seed(work, times[key], may_jump, seeds);
    }
    for (uint32_t i = 0; track->curves && i < track->curves->count; i++) {
        const GArray *keys = track->curves->curves[i].keys;
        for (uint32_t key = 0; keys && key < keys->len; key++)
            add_seed(work, g_array_index(keys, RgsKey, key).time, key > 0, seeds);
    }
    rgs_times_settle(seeds);
    return seeds;
}

void rgs_track_mix(const RgsTrack *track, const float *from, const float *to, float share, float *value)
{
    const bool is_rotation = track->property == RGS_PROPERTY_ROTATION;
    const versors turned = is_rotation ? rgs_rotation_slerp(rgs_rotation_at(from), rgs_rotation_at(to), share)
                                       : glms_quat_identity();
    for (uint32_t i = 0; i < track->width; i++)
        value[i] = is_rotation ? turned.raw[i] : glm_lerp(from[i], to[i], share);
}

static float magnitude_of(const RgsTrack *track, const float *value)
{
    float most = 0;
    for (uint32_t i = 0; i < track->width; i++)
        most = fmaxf(most, fabsf(value[i]));
    return most;
}

// From the last key that was made. Tried at the thirds: a curve that bends both ways crosses the middle.
static bool line_fits(const Flattening *work, float end)
{
    const RgsTrack *track = work->track;
    const float start = g_array_index(work->times, float, work->times->len - 1);
    const float *from = &g_array_index(work->values, float, work->values->len - track->width);
    float *to = work->scratch, *wanted = to + track->width, *got = wanted + track->width;
    rgs_track_sample(track, end, to);
    if (track->property == RGS_PROPERTY_ROTATION && rgs_track_difference(track, from, to) > RGS_WIDEST_STEP)
        return false;
    for (int third = 1; third <= 2 && (track->curves || track->interpolation == RGS_INTERPOLATION_CUBIC);
         third++) {
        const float time = glm_lerp(start, end, (float)third / 3);
        rgs_track_sample(track, time, wanted);
        rgs_track_mix(track, from, to, (time - start) / (end - start), got);
        // Floats are only so fine at the value's size, and more keys would not get closer.
        const float rounding = 8 * FLT_EPSILON * magnitude_of(track, wanted);
        if (rgs_track_difference(track, wanted, got) > fmaxf(work->tolerance, rounding))
            return false;
    }
    return true;
}

static void add_key(const Flattening *work, float time)
{
    g_array_append_val(work->times, time);
    rgs_track_sample(work->track, time, work->scratch);
    g_array_append_vals(work->values, work->scratch, work->track->width);
}

static void flatten_up_to(const Flattening *work, float end, int halvings)
{
    const float start = g_array_index(work->times, float, work->times->len - 1);
    const float middle = glm_lerp(start, end, 0.5F);
    if (halvings < MOST_HALVINGS && start < middle && middle < end && !line_fits(work, end)) {
        flatten_up_to(work, middle, halvings + 1);
        flatten_up_to(work, end, halvings + 1);
    } else {
        add_key(work, end);
    }
}

RgsTrack rgs_track_flatten(const RgsTrack *track, float start, float tolerance)
{
    g_autoptr(GArray) times = rgs_floats_new();
    g_autoptr(GArray) values = rgs_floats_new();
    g_autofree float *scratch = g_new(float, 3 * (size_t)track->width);
    const Flattening work = {track, tolerance, times, values, scratch};
    g_autoptr(GArray) seeds = list_seeds(&work, start);
    add_key(&work, g_array_index(seeds, float, 0));
    for (uint32_t i = 1; i < seeds->len; i++)
        flatten_up_to(&work, g_array_index(seeds, float, i), 0);
    return rgs_track_make(track->object, track->property, RGS_INTERPOLATION_LINEAR, times->len, track->width,
                          (const float *)times->data, (const float *)values->data);
}
