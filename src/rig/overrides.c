#include "rig/overrides.h"

#include "document/keying.h"

float rgs_channel_overridden(const RgsDocument *document, RgsId clip, float time, const GArray *values,
                             RgsChannel channel)
{
    const RgsChannelValue *given = values ? rgs_channel_values_find(values, channel) : NULL;
    return given ? given->value : rgs_channel_value(document, clip, time, channel);
}

static versors rotation_with(const RgsDocument *document, RgsId clip, float time, const GArray *values,
                             RgsId node)
{
    vec3s angles;
    for (uint32_t axis = 0; axis < 3; axis++)
        angles.raw[axis] = rgs_channel_overridden(document, clip, time, values,
                                                  (RgsChannel){node, RGS_PROPERTY_ROTATION, axis});
    return rgs_rotation_from_euler(angles, rgs_node_get(document, node)->order);
}

void rgs_pose_apply_values(RgsPose *pose, const RgsDocument *document, RgsId clip, float time,
                           const GArray *values)
{
    for (uint32_t i = 0; i < values->len; i++) {
        const RgsChannelValue entry = g_array_index(values, RgsChannelValue, i);
        const uint32_t slot = rgs_id_slot(entry.channel.object);
        if (entry.channel.property == RGS_PROPERTY_TRANSLATION)
            pose->local[slot].translation.raw[entry.channel.component] = entry.value;
        else if (entry.channel.property == RGS_PROPERTY_ROTATION)
            pose->local[slot].rotation = rotation_with(document, clip, time, values, entry.channel.object);
        else if (entry.channel.property == RGS_PROPERTY_SCALE)
            pose->local[slot].scale.raw[entry.channel.component] = entry.value;
        else if (entry.channel.property == RGS_PROPERTY_VISIBILITY)
            pose->visible[slot] = entry.value != 0;
        else if (entry.channel.property == RGS_PROPERTY_WEIGHTS)
            pose->weights[pose->weight_starts[slot] + entry.channel.component] = entry.value;
        else
            rgs_pose_set_custom(pose, entry.channel.object, entry.channel.property, entry.value);
    }
}
