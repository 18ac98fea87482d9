// Mirrors the values of one moment.
#include "rig/mirror_pose_private.h"

#include "document/keying.h"
#include "rig/overrides.h"

// Smaller differences are rounding: in degrees, and in any other unit but a translation's.
#define ANGLE_NOISE 2e-3F
#define VALUE_NOISE 2e-5F

typedef struct Moment {
    const RgsPoseMirror *mirror;
    const GArray *given;   // Sources' values, or NULL.
    const GArray *unkeyed; // What shows in place of the clip's values, or NULL.
    RgsId clip;
    float time;
    GArray *result;
} Moment;

static float shown_value(const Moment *moment, RgsChannel channel)
{
    return rgs_channel_overridden(moment->mirror->document, moment->clip, moment->time, moment->unkeyed,
                                  channel);
}

static float source_value(const Moment *moment, RgsChannel channel)
{
    const RgsChannelValue *found = moment->given ? rgs_channel_values_find(moment->given, channel) : NULL;
    return found ? found->value : shown_value(moment, channel);
}

static vec3s read_vector(const Moment *moment, float (*read)(const Moment *, RgsChannel), RgsId node,
                         RgsProperty property)
{
    vec3s vector;
    for (uint32_t axis = 0; axis < 3; axis++)
        vector.raw[axis] = read(moment, (RgsChannel){node, property, axis});
    return vector;
}

static RgsTransform source_transform(const Moment *moment, RgsId node)
{
    return (RgsTransform){
        read_vector(moment, source_value, node, RGS_PROPERTY_TRANSLATION),
        rgs_rotation_from_euler(read_vector(moment, source_value, node, RGS_PROPERTY_ROTATION),
                                rgs_node_get(moment->mirror->document, node)->order),
        read_vector(moment, source_value, node, RGS_PROPERTY_SCALE)};
}

// Where partners' axes line up, the source's own angles serve with other signs, and 540° stays 540°. But keys
// must go on from the angles that the clip has.
static vec3s angles_for(const Moment *moment, RgsId node, versors rotation, vec3s typed, vec3s shown)
{
    const RgsRotationOrder order = rgs_node_get(moment->mirror->document, node)->order;
    const vec3s near = rgs_rotation_to_euler(rotation, order, shown);
    const bool is_animated =
        moment->clip && rgs_clip_find_track(rgs_clip_get(moment->mirror->document, moment->clip), node,
                                            RGS_PROPERTY_ROTATION);
    for (uint32_t signs = 0; signs < 8; signs++) {
        vec3s angles = typed;
        for (uint32_t axis = 0; axis < 3; axis++)
            angles.raw[axis] = signs >> axis & 1 ? 0 - typed.raw[axis] : typed.raw[axis];
        if (rgs_rotation_angle(rgs_rotation_from_euler(angles, order), rotation) < ANGLE_NOISE &&
            (!is_animated || glms_vec3_distance(angles, near) < 1))
            return angles;
    }
    return rgs_rotation_angle(rgs_rotation_from_euler(shown, order), rotation) < ANGLE_NOISE ? shown : near;
}

// A value that only rounding tells from what shows, or from the rest value, is that value.
static void put(const Moment *moment, RgsChannel channel, float value, float noise)
{
    const float factor = rgs_pose_mirror_factor(moment->mirror, channel);
    if (factor == 0)
        return;
    const float shown = shown_value(moment, channel);
    const float rest = rgs_channel_rest(moment->mirror->document, channel);
    value = value * factor + 0.0F;
    value = fabsf(value - shown) <= noise ? shown : fabsf(value - rest) <= noise ? rest : value;
    if (moment->given || value != shown)
        rgs_channel_values_put(moment->result, (RgsChannelValue){channel, value});
}

static bool is_given(const Moment *moment, RgsId node, RgsProperty property)
{
    bool found = !moment->given;
    for (uint32_t axis = 0; axis < 3 && !found; axis++)
        found = rgs_channel_values_find(moment->given, (RgsChannel){node, property, axis}) != NULL;
    return found;
}

static void mirror_transform(const Moment *moment, RgsId node, RgsId source)
{
    const RgsPoseMirror *mirror = moment->mirror;
    const RgsTransform from = source_transform(moment, source);
    RgsTransform to = rgs_mirror_transform(mirror->tracks, node, &from);
    const RgsId hips = rgs_anchor_of(mirror, node);
    const RgsTransform anchor = hips ? source_transform(moment, hips) : from;
    if (hips && rgs_anchor_has_left(mirror, hips, &anchor))
        to = rgs_anchor_carry(mirror, node, &to, &anchor);
    const vec3s vectors[] = {to.translation,
                             angles_for(moment, node, to.rotation,
                                        read_vector(moment, source_value, source, RGS_PROPERTY_ROTATION),
                                        read_vector(moment, shown_value, node, RGS_PROPERTY_ROTATION)),
                             to.scale};
    const float noises[] = {mirror->tracks->nodes[rgs_id_slot(node)].translation_noise, 0, VALUE_NOISE};
    for (RgsProperty property = 0; property <= RGS_PROPERTY_SCALE; property++) {
        for (uint32_t axis = 0; axis < 3 && is_given(moment, source, property); axis++)
            put(moment, (RgsChannel){node, property, axis}, vectors[property].raw[axis], noises[property]);
    }
}

// Gives the values of the channels of `source` to those that take them.
static void mirror_node(const Moment *moment, RgsId source)
{
    const RgsPoseMirror *mirror = moment->mirror;
    const RgsId node = rgs_mirror_counterpart(mirror->tracks, source, RGS_PROPERTY_ROTATION);
    if (node && (mirror->is_chosen[rgs_id_slot(node)] || mirror->is_chosen[rgs_id_slot(source)]))
        mirror_transform(moment, node, source);
    g_autoptr(GArray) channels = rgs_channels_of(mirror->document, source);
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        if (channel.property > RGS_PROPERTY_SCALE && channel.property != RGS_PROPERTY_FOREIGN &&
            (!moment->given || rgs_channel_values_find(moment->given, channel)))
            put(moment, rgs_pose_mirror_source(mirror, channel), source_value(moment, channel), 0);
    }
}

GArray *rgs_pose_mirror_values(const RgsPoseMirror *mirror, const GArray *values, RgsId clip, float time)
{
    const Moment moment = {mirror, values, NULL, clip, time, rgs_channel_values_new()};
    RgsId done = RGS_NONE;
    for (uint32_t i = 0; i < values->len; i++) {
        const RgsId node = g_array_index(values, RgsChannelValue, i).channel.object;
        if (node != done && rgs_node_get(mirror->document, node))
            mirror_node(&moment, node);
        done = node;
    }
    return moment.result;
}

GArray *rgs_pose_mirror_changes(const RgsPoseMirror *mirror, const GArray *unkeyed, RgsId clip, float time)
{
    const Moment moment = {mirror, NULL, unkeyed, clip, time, rgs_channel_values_new()};
    for (uint32_t i = 0; i < mirror->tags->order->len; i++)
        mirror_node(&moment, rgs_ids_at(mirror->tags->order, i));
    return moment.result;
}
