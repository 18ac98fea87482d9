#include "document/trim.h"

#include "document/curve_filter.h"
#include "document/keying.h"
#include "document/time_shift.h"

#include <string.h>

typedef struct Cut {
    RgsTimeRange range;
    float shift;
} Cut;

RgsKey rgs_curve_key_at(const GArray *curve, float time)
{
    const int found = rgs_curve_find(curve, time);
    const uint32_t next = rgs_curve_keys_up_to(curve, time);
    RgsKey key = *rgs_curve_key(curve, found >= 0 ? (uint32_t)found : MAX(next, 1) - 1);
    if (found < 0 && next > 0 && next < curve->len && key.tangent != RGS_TANGENT_STEP) {
        key.in_slope = key.out_slope = rgs_slope_between(&key, rgs_curve_key(curve, next), time);
        key.value = rgs_curve_evaluate(curve, time);
        key.tangent = key.tangent == RGS_TANGENT_LINEAR ? RGS_TANGENT_LINEAR : RGS_TANGENT_FIXED;
    }
    key.time = time;
    return key;
}

static bool differs(float a, float b)
{
    return fabsf(a - b) > 1e-3F * fmaxf(fabsf(a), fabsf(b)) + 1e-5F;
}

// A key that lost a neighbour would derive other slopes, so it keeps the ones it had.
static void hold_slopes(GArray *curve)
{
    g_autoptr(GArray) derived = rgs_curve_copy(curve);
    rgs_curve_mend(derived);
    for (uint32_t i = 0; i < curve->len && derived->len == curve->len; i++) {
        RgsKey *key = rgs_curve_key(curve, i);
        if ((i > 0 && differs(key->in_slope, rgs_curve_key(derived, i)->in_slope)) ||
            (i + 1 < curve->len && differs(key->out_slope, rgs_curve_key(derived, i)->out_slope)))
            key->tangent = key->in_slope == key->out_slope ? RGS_TANGENT_FIXED : RGS_TANGENT_BROKEN;
    }
    rgs_curve_mend(curve);
}

static GArray *cut_curve(const GArray *curve, Cut cut)
{
    GArray *kept = rgs_curve_copy(NULL);
    const float start = cut.range.start + RGS_SAME_TIME;
    const float end = cut.range.end - RGS_SAME_TIME;
    if (rgs_curve_key(curve, 0)->time <= start)
        g_array_append_vals(kept, (RgsKey[]){rgs_curve_key_at(curve, cut.range.start)}, 1);
    for (uint32_t i = 0; i < curve->len; i++) {
        if (rgs_curve_key(curve, i)->time > start && rgs_curve_key(curve, i)->time < end)
            g_array_append_vals(kept, rgs_curve_key(curve, i), 1);
    }
    if (rgs_curve_key(curve, curve->len - 1)->time >= end)
        g_array_append_vals(kept, (RgsKey[]){rgs_curve_key_at(curve, cut.range.end)}, 1);
    for (uint32_t i = 0; i < kept->len; i++)
        rgs_curve_key(kept, i)->time = rgs_time_shift(rgs_curve_key(kept, i)->time, -cut.shift);
    hold_slopes(kept);
    return kept;
}

GArray *rgs_curve_trim(const GArray *curve, RgsTimeRange range, float shift)
{
    return cut_curve(curve, (Cut){range, shift});
}

static RgsCurveSet *cut_curves(const RgsCurveSet *curves, Cut cut)
{
    RgsCurveSet *set = rgs_curve_set_copy(curves);
    for (uint32_t i = 0; i < set->count; i++) {
        g_autoptr(GArray) whole = set->curves[i].keys;
        set->curves[i].keys = whole ? cut_curve(whole, cut) : NULL;
    }
    return set;
}

// Between two keys a rotation goes along the sphere, not component by component.
static void mend_rotation(const RgsTrack *track, float time, float *value)
{
    versors exact;
    rgs_track_sample(track, time, exact.raw);
    memcpy(value, rgs_rotation_align(exact, rgs_rotation_at(value)).raw, sizeof exact.raw);
}

static void store_component(const RgsTrack *track, const GArray *curve, float *values)
{
    for (uint32_t i = 0; i < curve->len;
         i++, values += (size_t)rgs_track_values_per_key(track) * track->width) {
        const RgsKey *key = rgs_curve_key(curve, i);
        if (track->interpolation != RGS_INTERPOLATION_CUBIC) {
            values[0] = key->value;
            continue;
        }
        values[0] = key->in_slope;
        values[track->width] = key->value;
        values[(size_t)2 * track->width] = key->out_slope;
    }
}

// Each component is cut as a curve of its own, and all come out with the same times.
static RgsTrack cut_keys(const RgsTrack *track, Cut cut)
{
    RgsTrack plain = *track;
    plain.property = RGS_PROPERTY_FOREIGN;
    const RgsCurveSet *whole = rgs_curve_set_from_keys(&plain, RGS_ORDER_XYZ);
    g_autoptr(GArray) first = cut_curve(whole->curves[0].keys, cut);
    g_autofree float *times = g_new(float, first->len);
    g_autofree float *values =
        g_new0(float, (size_t)first->len *rgs_track_values_per_key(track) * track->width);
    for (uint32_t component = 0; component < track->width; component++) {
        g_autoptr(GArray) curve = cut_curve(whole->curves[component].keys, cut);
        store_component(track, curve, values + component);
    }
    for (uint32_t i = 0; i < first->len; i++) {
        times[i] = rgs_curve_key(first, i)->time;
        const float time = times[i] + cut.shift;
        if (track->property == RGS_PROPERTY_ROTATION && rgs_curve_find(whole->curves[0].keys, time) < 0)
            mend_rotation(track, time, values + (size_t)4 * i);
    }
    rgs_curve_set_unref(whole);
    return rgs_track_make(track->object, track->property, track->interpolation, first->len, track->width,
                          times, values);
}

static RgsTrack cut_track(const RgsDocument *document, const RgsTrack *track, Cut cut)
{
    // A cubic through quaternions leaves the sphere, where glTF allows no key.
    const bool is_cubic_rotation =
        track->property == RGS_PROPERTY_ROTATION && track->interpolation == RGS_INTERPOLATION_CUBIC;
    if (!track->curves && !is_cubic_rotation)
        return cut_keys(track, cut);
    RgsTrack result = {track->object, track->property, .width = track->width,
                       .curves = cut_curves(rgs_track_curves(document, track), cut)};
    rgs_track_bake(&result, INFINITY);
    return result;
}

static void cut_events(RgsDocument *document, RgsId clip, Cut cut)
{
    for (uint32_t i = rgs_clip_get(document, clip)->events->len; i-- > 0;) {
        const float time = rgs_clip_event(rgs_clip_get(document, clip), i).time;
        if (time < cut.range.start - RGS_SAME_TIME || time > cut.range.end + RGS_SAME_TIME)
            g_array_remove_index(rgs_clip_edit(document, clip)->events, i);
        else if (cut.shift != 0)
            g_array_index(rgs_clip_edit(document, clip)->events, RgsClipEvent, i).time =
                fmaxf(rgs_time_shift(time, -cut.shift), 0);
    }
}

void rgs_clip_trim(RgsDocument *document, RgsId clip, RgsTimeRange range, float shift)
{
    cut_events(document, clip, (Cut){range, shift});
    for (uint32_t i = 0; i < rgs_clip_get(document, clip)->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(rgs_clip_get(document, clip), i);
        const float *times = rgs_track_times(track);
        if (track->width == 0 ||
            (shift == 0 && times[0] >= range.start && times[track->key_count - 1] <= range.end))
            continue;
        RgsTrack result = cut_track(document, track, (Cut){range, shift});
        RgsTrack *place = &g_array_index(rgs_clip_edit(document, clip)->tracks, RgsTrack, i);
        result.source_channel = g_steal_pointer(&place->source_channel);
        result.source_sampler = g_steal_pointer(&place->source_sampler);
        rgs_track_clear(place);
        *place = result;
    }
}

float rgs_clip_snap_to_key(const RgsClip *clip, float time)
{
    float nearest = time;
    float distance = RGS_SAME_TIME;
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const float *times = rgs_track_times(rgs_clip_track(clip, i));
        for (uint32_t key = 0; key < rgs_clip_track(clip, i)->key_count; key++) {
            nearest = fabsf(times[key] - time) < distance ? times[key] : nearest;
            distance = fminf(distance, fabsf(times[key] - time));
        }
    }
    return nearest;
}
