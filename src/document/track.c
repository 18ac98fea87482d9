#include "document/track.h"

#include "document/curve_set.h"

#include <string.h>

RgsProperty rgs_property_custom(const char *name)
{
    return (RgsProperty)(RGS_PROPERTY_CUSTOM + g_quark_from_string(name));
}

const char *rgs_property_name(RgsProperty custom)
{
    return g_quark_to_string(custom - RGS_PROPERTY_CUSTOM);
}

RgsTrack rgs_track_copy(const RgsTrack *track)
{
    if (track->curves)
        rgs_curve_set_ref(track->curves);
    g_bytes_ref(track->times);
    g_bytes_ref(track->values);
    json_incref(track->source_channel);
    json_incref(track->source_sampler);
    return *track;
}

void rgs_track_clear(RgsTrack *track)
{
    g_bytes_unref(track->times);
    g_bytes_unref(track->values);
    json_decref(track->source_channel);
    json_decref(track->source_sampler);
    rgs_curve_set_unref(track->curves);
    *track = (RgsTrack){0};
}

void rgs_track_replace_values(RgsTrack *track, GBytes *values)
{
    g_bytes_unref(track->values);
    track->values = values;
    rgs_curve_set_unref(g_steal_pointer(&track->curves));
}

RgsTrack rgs_track_make(RgsId object, RgsProperty property, RgsInterpolation interpolation,
                        uint32_t key_count, uint32_t width, const float *times, const float *values)
{
    g_assert(key_count > 0);
    RgsTrack track = {object, property, interpolation, key_count, width, .times = NULL};
    track.times = g_bytes_new(times, key_count * sizeof(float));
    track.values = g_bytes_new(values, sizeof(float) * key_count * width * rgs_track_values_per_key(&track));
    return track;
}

uint32_t rgs_track_values_per_key(const RgsTrack *track)
{
    return track->interpolation == RGS_INTERPOLATION_CUBIC ? 3 : 1;
}

const float *rgs_track_times(const RgsTrack *track)
{
    return g_bytes_get_data(track->times, NULL);
}

const float *rgs_track_key_value(const RgsTrack *track, uint32_t key)
{
    const size_t index = track->interpolation == RGS_INTERPOLATION_CUBIC ? (size_t)key * 3 + 1 : key;
    return (const float *)g_bytes_get_data(track->values, NULL) + index * track->width;
}

uint32_t rgs_track_keys_up_to(const RgsTrack *track, float time)
{
    const float *times = rgs_track_times(track);
    uint32_t low = 0, count = track->key_count;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        if (times[middle] <= time)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static void interpolate(const RgsTrack *track, uint32_t key, float time, float *value)
{
    const float *times = rgs_track_times(track);
    const float duration = times[key + 1] - times[key];
    const float s = (time - times[key]) / duration;
    const float *from = rgs_track_key_value(track, key);
    const float *to = rgs_track_key_value(track, key + 1);
    if (track->interpolation == RGS_INTERPOLATION_CUBIC) {
        const float *leaving = from + track->width;
        const float *arriving = to - track->width;
        for (uint32_t i = 0; i < track->width; i++) {
            value[i] = from[i] + s * s * (3 - 2 * s) * (to[i] - from[i]) +
                       duration * s * (1 - s) * ((1 - s) * leaving[i] - s * arriving[i]);
        }
    } else if (track->property == RGS_PROPERTY_ROTATION) {
        const versors rotation = rgs_rotation_slerp(rgs_rotation_at(from), rgs_rotation_at(to), s);
        memcpy(value, rotation.raw, sizeof rotation.raw);
    } else {
        for (uint32_t i = 0; i < track->width; i++)
            value[i] = from[i] + s * (to[i] - from[i]);
    }
}

void rgs_track_sample(const RgsTrack *track, float time, float *value)
{
    if (track->curves) {
        rgs_curve_set_sample(track->curves, time, value);
        return;
    }
    const uint32_t passed = rgs_track_keys_up_to(track, time);
    if (passed == 0 || passed == track->key_count || track->interpolation == RGS_INTERPOLATION_STEP)
        memcpy(value, rgs_track_key_value(track, passed ? passed - 1 : 0), track->width * sizeof(float));
    else
        interpolate(track, passed - 1, time, value);
    if (track->property == RGS_PROPERTY_ROTATION) {
        const versors unit = rgs_rotation_normalize(rgs_rotation_at(value));
        memcpy(value, unit.raw, sizeof unit.raw);
    }
}
