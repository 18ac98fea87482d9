#include "rig/rekey.h"

#include "document/curve_filter.h"
#include "document/floats.h"
#include "document/keying.h"
#include "rig/times.h"

// Less is rounding: in metres, and in degrees.
#define LENGTH_NOISE 1e-6F
#define ANGLE_NOISE 2e-4F

enum {
    MOST_FILLED = 100000, // Frames. A longer stretch is filled more thinly.
};

RgsRekey rgs_rekey_start(RgsDocument *document, RgsId clip)
{
    return (RgsRekey){document, clip, rgs_channels_new(),
                      g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
}

void rgs_rekey_clear(RgsRekey *rekey)
{
    g_array_unref(rekey->channels);
    g_ptr_array_unref(rekey->curves);
}

static GArray *find_curve(const RgsRekey *rekey, RgsChannel channel)
{
    for (uint32_t i = 0; i < rekey->channels->len; i++) {
        if (rgs_channel_equal(rgs_channels_at(rekey->channels, i), channel))
            return rekey->curves->pdata[i];
    }
    return NULL;
}

static vec3s wound_angles(const RgsRekey *rekey, const RgsChannelValue *entries)
{
    vec3s angles, last;
    for (int axis = 0; axis < 3; axis++) {
        const GArray *curve = find_curve(rekey, entries[axis].channel);
        angles.raw[axis] = entries[axis].value;
        last.raw[axis] = curve ? rgs_curve_key(curve, curve->len - 1)->value : angles.raw[axis];
    }
    const RgsRotationOrder order = rgs_node_get(rekey->document, entries->channel.object)->order;
    return glms_vec3_distance(angles, last) < 45
               ? angles
               : rgs_rotation_to_euler(rgs_rotation_from_euler(angles, order), order, last);
}

void rgs_rekey_add(RgsRekey *rekey, float time, const GArray *values)
{
    vec3s angles = glms_vec3_zero();
    for (uint32_t i = 0; i < values->len; i++) {
        const RgsChannelValue *entry = &g_array_index(values, RgsChannelValue, i);
        const bool is_angle = entry->channel.property == RGS_PROPERTY_ROTATION;
        if (is_angle && entry->channel.component == 0)
            angles = wound_angles(rekey, entry);
        GArray *curve = find_curve(rekey, entry->channel);
        if (!curve) {
            curve = rgs_curve_copy(NULL);
            g_array_append_val(rekey->channels, entry->channel);
            g_ptr_array_add(rekey->curves, curve);
        }
        const RgsKey key = {time, is_angle ? angles.raw[entry->channel.component] : entry->value,
                            .tangent = RGS_TANGENT_LINEAR};
        g_array_append_val(curve, key);
    }
}

// Of a run of equal values only the ends are kept.
static void append_changes(GArray *curve, const GArray *keys, RgsProperty property)
{
    const float noise = property == RGS_PROPERTY_ROTATION ? ANGLE_NOISE : LENGTH_NOISE;
    for (uint32_t i = 0; i < keys->len; i++) {
        const RgsKey *key = rgs_curve_key(keys, i);
        const float held = i > 0 ? rgs_curve_key(curve, curve->len - 1)->value : 0;
        if (i == 0 || i + 1 == keys->len || fabsf(key->value - held) > noise ||
            fabsf(key[1].value - held) > noise)
            g_array_append_vals(curve, key, 1);
    }
}

static void hold(GArray *curve, float time, float rest)
{
    if (curve->len == 0)
        rgs_curve_put(curve, (RgsKey){time, rest, .tangent = RGS_TANGENT_LINEAR});
    g_autoptr(GArray) keys = rgs_curve_find(curve, time) < 0 ? rgs_curve_split(curve, time) : NULL;
    for (uint32_t i = 0; keys && i < keys->len; i++)
        rgs_curve_put(curve, *rgs_curve_key(keys, i));
    rgs_curve_mend(curve);
}

// A derived slope goes by the neighbours, which are about to change.
static void fix_slopes(GArray *curve, uint32_t index)
{
    RgsKey *key = rgs_curve_key(curve, index);
    if (key->tangent == RGS_TANGENT_AUTO && curve->len > 1)
        key->tangent = RGS_TANGENT_FIXED;
}

void rgs_rekey_write(const RgsRekey *rekey, RgsChannel channel, float before, float after, bool jumps)
{
    const GArray *keys = find_curve(rekey, channel);
    const float start = rgs_curve_key(keys, 0)->time, end = rgs_curve_key(keys, keys->len - 1)->time;
    const bool is_blend = channel.property >= RGS_PROPERTY_CUSTOM;
    g_autoptr(GArray) old = rgs_curve_copy(rgs_channel_curve(rekey->document, rekey->clip, channel));
    if (before > 0)
        hold(old, start - before, rgs_channel_rest(rekey->document, channel));
    if (after > 0)
        hold(old, end + after, rgs_channel_rest(rekey->document, channel));
    const uint32_t earlier =
        rgs_curve_keys_up_to(old, before > 0 ? start - before + RGS_SAME_TIME : start - RGS_SAME_TIME);
    const uint32_t later =
        rgs_curve_keys_up_to(old, after > 0 ? end + after - RGS_SAME_TIME : end + RGS_SAME_TIME);
    if (before > 0 && earlier > 0)
        fix_slopes(old, earlier - 1);
    if (after > 0 && later < old->len)
        fix_slopes(old, later);
    GArray *curve = g_array_append_vals(rgs_curve_copy(NULL), old->data, earlier);
    if (is_blend && earlier > 0)
        rgs_curve_key(curve, earlier - 1)->tangent = RGS_TANGENT_STEP;
    append_changes(curve, keys, channel.property);
    if (is_blend && jumps)
        rgs_curve_key(curve, curve->len - 1)->tangent = RGS_TANGENT_STEP;
    else if (keys->len == 1 && !is_blend)
        rgs_curve_key(curve, earlier)->tangent = RGS_TANGENT_AUTO;
    if (later < old->len)
        g_array_append_vals(curve, rgs_curve_key(old, later), old->len - later);
    rgs_channel_put_curve(rekey->document, rekey->clip, channel, curve);
}

static void put_vector(GArray *values, RgsId node, RgsProperty property, vec3s vector, float noise)
{
    for (uint32_t axis = 0; axis < 3 && glms_vec3_isvalid(vector); axis++)
        rgs_channel_values_put(values,
                               (RgsChannelValue){{node, property, axis},
                                                 fabsf(vector.raw[axis]) > noise ? vector.raw[axis] : 0});
}

void rgs_values_put_translation(GArray *values, RgsId node, vec3s translation)
{
    put_vector(values, node, RGS_PROPERTY_TRANSLATION, translation, LENGTH_NOISE);
}

void rgs_values_put_rotation(GArray *values, const RgsDocument *document, RgsId clip, float time, RgsId node,
                             versors rotation)
{
    vec3s near;
    for (uint32_t axis = 0; axis < 3; axis++)
        near.raw[axis] =
            rgs_channel_value(document, clip, time, (RgsChannel){node, RGS_PROPERTY_ROTATION, axis});
    put_vector(values, node, RGS_PROPERTY_ROTATION,
               rgs_rotation_to_euler(rotation, rgs_node_get(document, node)->order, near), ANGLE_NOISE);
}

float rgs_clip_frame_length(const RgsClip *clip)
{
    return 1 / (clip->frame_rate > 0 ? clip->frame_rate : RGS_USUAL_FRAME_RATE);
}

GArray *rgs_times_fill(GArray *times, RgsTimeRange span, float step)
{
    step = fmaxf(step, (span.end - span.start) / MOST_FILLED);
    g_array_append_val(times, span.end);
    g_array_sort(times, rgs_floats_compare);
    GArray *filled = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(float)), &span.start, 1);
    for (uint32_t i = 0; i < times->len; i++) {
        const float last = g_array_index(filled, float, filled->len - 1),
                    next = g_array_index(times, float, i);
        if (next < last + 2 * RGS_SAME_TIME || (next != span.end && next > span.end - 2 * RGS_SAME_TIME))
            continue;
        const int parts = MAX((int)roundf((next - last) / step), 1);
        for (int part = 1; part < parts; part++)
            g_array_append_vals(filled, &(float){glm_lerp(last, next, (float)part / (float)parts)}, 1);
        g_array_append_val(filled, next);
    }
    return filled;
}
