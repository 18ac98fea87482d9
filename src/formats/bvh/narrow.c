// Which channels each joint of a written file gets.
#include "formats/bvh/sampler.h"

#include <string.h>

#define SAME_SHARE 2e-5F // Of the skeleton's size.

// Whether the channels that the layout lacks all stay at rest.
static bool is_enough(const RgsBvhTake *take, const RgsBvhJoint *joint, const RgsBvhLayout *layout,
                      float size)
{
    for (int channel = 0; channel < RGS_BVH_SAMPLED_CHANNELS; channel++) {
        const bool is_length = channel < RGS_BVH_ROTATION;
        const float rest = is_length ? joint->offset.raw[channel] : 0;
        for (uint32_t frame = 0; rgs_bvh_layout_find(layout, channel) < 0 && frame < take->frames; frame++) {
            if (fabsf(rgs_bvh_values(take, joint, frame)[channel] - rest) >
                (is_length ? SAME_SHARE * size : RGS_BVH_SAME_DEGREES))
                return false;
        }
    }
    return true;
}

// Scale is in the positions by now.
static RgsBvhLayout marked_layout(const char *mark)
{
    RgsBvhLayout layout = {0};
    g_auto(GStrv) names = g_strsplit(mark, " ", RGS_BVH_CHANNEL_KINDS);
    for (char **name = names; *name; name++) {
        if (!g_str_has_suffix(*name, "scale"))
            rgs_bvh_layout_add(&layout, *name, strlen(*name));
    }
    return layout;
}

static RgsBvhLayout usual_layout(RgsRotationOrder order, bool moves)
{
    RgsBvhLayout layout = {moves ? 3 : 0, {0, 1, 2}};
    for (int step = 3; step-- > 0;)
        layout.channels[layout.count++] =
            (uint8_t)(RGS_BVH_ROTATION + rgs_rotation_order_names[order][step] - 'x');
    return layout;
}

static RgsBvhLayout choose_layout(const RgsBvhSampler *sampler, uint32_t index, float size)
{
    const RgsBvhSampled *joint = &sampler->joints[index];
    const RgsBvhJoint *sampled = rgs_bvh_joint(sampler->take, index);
    const RgsRotationOrder order = joint->node ? joint->node->order : RGS_ORDER_XYZ;
    const RgsBvhLayout marked = marked_layout(joint->mark ? joint->mark : "");
    if (joint->mark && rgs_bvh_layout_order(&marked) == order &&
        is_enough(sampler->take, sampled, &marked, size))
        return marked;
    const RgsBvhLayout turning = usual_layout(order, false);
    return usual_layout(order, sampled->parent == RGS_BVH_NO_JOINT ||
                                   !is_enough(sampler->take, sampled, &turning, size));
}

static float size_of(const RgsBvhSampler *sampler)
{
    float size = 0;
    for (uint32_t i = 0; i < sampler->take->joints->len; i++)
        size = fmaxf(size, glms_vec3_distance(sampler->joints[i].world.translation,
                                              sampler->joints[0].world.translation));
    return size;
}

RgsBvhTake *rgs_bvh_narrow(const RgsBvhSampler *sampler)
{
    const RgsBvhTake *wide = sampler->take;
    const uint32_t count = wide->joints->len;
    RgsBvhTake *take = rgs_bvh_take_new();
    g_autofree uint32_t *places = g_new(uint32_t, count);
    const float size = size_of(sampler);
    for (uint32_t i = 0; i < count; i++) {
        RgsBvhJoint joint = *rgs_bvh_joint(wide, i);
        const char *mark = sampler->joints[i].mark;
        const bool is_root = joint.parent == RGS_BVH_NO_JOINT;
        const bool is_leaf = i + 1 == count || rgs_bvh_joint(wide, i + 1)->parent != i;
        joint.layout = choose_layout(sampler, i, size);
        const bool is_end =
            is_leaf && !is_root && joint.layout.count == 0 && g_strcmp0(mark, RGS_BVH_END_SITE) == 0;
        joint.name = is_end ? NULL : g_strdup(joint.name);
        joint.parent = is_root ? RGS_BVH_NO_JOINT : places[joint.parent];
        joint.column = take->width;
        take->width += joint.layout.count;
        places[i] = take->joints->len;
        g_array_append_val(take->joints, joint);
        const RgsBvhJoint end = {.parent = places[i], .offset = glms_vec3_scale(joint.offset, 0.5F)};
        if (is_leaf && !mark)
            g_array_append_val(take->joints, end);
    }
    take->frame_time = wide->frame_time;
    for (take->frames = 0; take->frames < wide->frames; take->frames++) {
        for (uint32_t i = 0; i < count; i++) {
            const RgsBvhLayout *layout = &rgs_bvh_joint(take, places[i])->layout;
            const float *values = rgs_bvh_values(wide, rgs_bvh_joint(wide, i), take->frames);
            for (uint32_t channel = 0; channel < layout->count; channel++)
                g_array_append_val(take->values, values[layout->channels[channel]]);
        }
    }
    return take;
}
