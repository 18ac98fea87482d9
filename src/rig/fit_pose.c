#include "rig/fit.h"

#include "document/keying.h"
#include "rig/overrides.h"

// Smaller differences are rounding.
#define SAME_DEGREES 2e-3F

typedef struct Blend {
    const RgsDocument *document;
    RgsId clip;
    float time;
    const GArray *unkeyed;
    float share;
    GArray *values;
} Blend;

static float shown_value(const Blend *blend, RgsChannel channel)
{
    return rgs_channel_overridden(blend->document, blend->clip, blend->time, blend->unkeyed, channel);
}

// Angles stay as they were stored, 540° too, unless they must go on from those of keys.
static void add_rotation(const Blend *blend, const RgsFitted *angles)
{
    const RgsId node = angles->channel.object;
    const RgsRotationOrder order = rgs_node_get(blend->document, node)->order;
    vec3s shown;
    vec3s stored;
    for (uint32_t axis = 0; axis < 3; axis++) {
        shown.raw[axis] = shown_value(blend, angles[axis].channel);
        stored.raw[axis] = angles[axis].value;
    }
    const versors from = rgs_rotation_from_euler(shown, order);
    const versors to = rgs_rotation_from_euler(stored, order);
    const bool is_animated = blend->clip && rgs_clip_find_track(rgs_clip_get(blend->document, blend->clip),
                                                                node, RGS_PROPERTY_ROTATION);
    vec3s result = rgs_rotation_to_euler(rgs_rotation_slerp(from, to, blend->share), order, shown);
    if (blend->share == 1 && (!is_animated || glms_vec3_distance(result, stored) < 1))
        result = stored;
    else if (blend->share == 0 || rgs_rotation_angle(from, to) < SAME_DEGREES)
        result = shown;
    for (uint32_t axis = 0; axis < 3; axis++)
        rgs_channel_values_put(blend->values, (RgsChannelValue){angles[axis].channel, result.raw[axis]});
}

static void add_value(const Blend *blend, const RgsFitted *fitted)
{
    const RgsValueRange range = rgs_channel_describe(blend->document, fitted->channel).range;
    const float shown = shown_value(blend, fitted->channel);
    const float share = range.type == RGS_VALUE_NUMBER ? blend->share : roundf(blend->share);
    const float value =
        rgs_value_fit(&range, share == 1 ? fitted->value : glm_lerp(shown, fitted->value, share));
    // Many engines know no keys of visibility, so none are made that say nothing.
    if (fitted->channel.property != RGS_PROPERTY_VISIBILITY || value != shown ||
        rgs_channel_curve(blend->document, blend->clip, fitted->channel))
        rgs_channel_values_put(blend->values, (RgsChannelValue){fitted->channel, value});
}

GArray *rgs_fit_blend_pose(const RgsFit *fit, const RgsDocument *document, RgsId clip, float time,
                           const GArray *unkeyed, float share)
{
    const Blend blend = {document, clip, time, unkeyed, share, rgs_channel_values_new()};
    for (uint32_t i = 0; i < fit->channels->len;) {
        const bool is_rotation = rgs_fit_has_rotation(fit, i);
        (is_rotation ? add_rotation : add_value)(&blend, rgs_fit_at(fit, i));
        i += is_rotation ? 3 : 1;
    }
    return blend.values;
}
