#include "formats/bvh/take.h"

#include <string.h>

const char *const rgs_bvh_channel_names[] = {"Xposition", "Yposition", "Zposition", "Xrotation", "Yrotation",
                                             "Zrotation", "Xscale",    "Yscale",    "Zscale"};

int rgs_bvh_layout_find(const RgsBvhLayout *layout, int channel)
{
    const uint8_t *found = memchr(layout->channels, channel, layout->count);
    return found ? (int)(found - layout->channels) : -1;
}

bool rgs_bvh_layout_add(RgsBvhLayout *layout, const char *name, size_t length)
{
    for (int channel = 0; channel < RGS_BVH_CHANNEL_KINDS; channel++) {
        const char *known = rgs_bvh_channel_names[channel];
        if (strlen(known) == length && g_ascii_strncasecmp(known, name, length) == 0 &&
            rgs_bvh_layout_find(layout, channel) < 0) {
            layout->channels[layout->count++] = (uint8_t)channel;
            return true;
        }
    }
    return false;
}

bool rgs_bvh_layout_has(const RgsBvhLayout *layout, int group)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        if (layout->channels[i] / 3 == group / 3)
            return true;
    }
    return false;
}

// BVH lists the outermost rotation first, and an order's name the innermost.
RgsRotationOrder rgs_bvh_layout_order(const RgsBvhLayout *layout)
{
    char name[4] = {0};
    size_t count = 0;
    for (uint32_t i = layout->count; i-- > 0;) {
        if (layout->channels[i] / 3 == RGS_BVH_ROTATION / 3)
            name[count++] = (char)('x' + layout->channels[i] % 3);
    }
    RgsRotationOrder order = RGS_ORDER_XYZ;
    while (strncmp(rgs_rotation_order_names[order], name, count) != 0)
        order++;
    return order;
}

char *rgs_bvh_layout_text(const RgsBvhLayout *layout)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < layout->count; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", rgs_bvh_channel_names[layout->channels[i]]);
    return g_string_free(text, FALSE);
}

static void clear_joint(void *joint)
{
    g_free(((RgsBvhJoint *)joint)->name);
}

RgsBvhTake *rgs_bvh_take_new(void)
{
    RgsBvhTake *take = g_new0(RgsBvhTake, 1);
    take->joints = g_array_new(FALSE, FALSE, sizeof(RgsBvhJoint));
    g_array_set_clear_func(take->joints, clear_joint);
    take->values = g_array_sized_new(FALSE, FALSE, sizeof(float), 1);
    return take;
}

void rgs_bvh_take_free(RgsBvhTake *take)
{
    if (!take)
        return;
    g_array_unref(take->joints);
    g_array_unref(take->values);
    g_free(take);
}

vec3s rgs_bvh_group(const RgsBvhTake *take, const RgsBvhJoint *joint, int group, uint32_t frame)
{
    vec3s vector = group == RGS_BVH_POSITION ? joint->offset : glms_vec3_fill(group == RGS_BVH_SCALE ? 1 : 0);
    for (uint32_t i = 0; frame != RGS_BVH_REST && i < joint->layout.count; i++) {
        if (joint->layout.channels[i] / 3 == group / 3)
            vector.raw[joint->layout.channels[i] % 3] = rgs_bvh_values(take, joint, frame)[i];
    }
    return vector;
}

RgsTransform rgs_bvh_local(const RgsBvhTake *take, const RgsBvhJoint *joint, uint32_t frame)
{
    return (RgsTransform){rgs_bvh_group(take, joint, RGS_BVH_POSITION, frame),
                          rgs_rotation_from_euler(rgs_bvh_group(take, joint, RGS_BVH_ROTATION, frame),
                                                  rgs_bvh_layout_order(&joint->layout)),
                          rgs_bvh_group(take, joint, RGS_BVH_SCALE, frame)};
}

void rgs_bvh_pose(const RgsBvhTake *take, uint32_t frame, mat4s *world)
{
    for (uint32_t i = 0; i < take->joints->len; i++) {
        const RgsBvhJoint *joint = rgs_bvh_joint(take, i);
        const RgsTransform local = rgs_bvh_local(take, joint, frame);
        world[i] = rgs_transform_to_matrix(&local);
        if (joint->parent != RGS_BVH_NO_JOINT)
            world[i] = glms_mat4_mul(world[joint->parent], world[i]);
    }
}
