// What a rig and its animations tell of themselves.
#include "runtime/kernels.h"

#include <string.h>

static bool is_named(const RgsRig *rig, uint32_t offset, const char *name)
{
    return name && strcmp(rig->text + offset, name) == 0;
}

uint32_t rgs_rig_lanes(const RgsRig *rig)
{
    return rig->kernels->lanes;
}

bool rgs_rig_can_mirror(const RgsRig *rig)
{
    return rig->header.can_mirror;
}

uint32_t rgs_rig_joint_count(const RgsRig *rig)
{
    return rig->header.joint_count;
}

RgsJointInfo rgs_rig_joint(const RgsRig *rig, uint32_t joint)
{
    if (joint >= rig->header.joint_count)
        return (RgsJointInfo){NULL, RGS_NO_INDEX, RGS_NO_INDEX, RGS_NO_INDEX};
    const RgsFileJoint *file = &rig->joints[joint];
    return (RgsJointInfo){rig->text + file->name, rig->parents[joint], file->node, file->partner};
}

uint32_t rgs_rig_find_joint(const RgsRig *rig, const char *name)
{
    for (uint32_t joint = 0; joint < rig->header.joint_count; joint++) {
        if (is_named(rig, rig->joints[joint].name, name))
            return joint;
    }
    return RGS_NO_INDEX;
}

uint32_t rgs_rig_motion_joint(const RgsRig *rig)
{
    return rig->header.motion_joint;
}

uint32_t rgs_rig_value_count(const RgsRig *rig)
{
    return rig->header.value_count;
}

RgsValueInfo rgs_rig_value(const RgsRig *rig, uint32_t value)
{
    if (value >= rig->header.value_count)
        return (RgsValueInfo){.joint = RGS_NO_INDEX};
    const RgsFileValue *file = &rig->values[value];
    return (RgsValueInfo){rig->text + file->name, file->joint, (RgsValueKind)file->kind};
}

uint32_t rgs_rig_find_value(const RgsRig *rig, uint32_t joint, const char *name)
{
    for (uint32_t i = 0; i < rig->header.value_count; i++) {
        const RgsFileValue *value = &rig->values[i];
        if ((joint == RGS_ALL_JOINTS || joint == value->joint) && is_named(rig, value->name, name))
            return i;
    }
    return RGS_NO_INDEX;
}

uint32_t rgs_rig_skin_count(const RgsRig *rig)
{
    return rig->header.skin_count;
}

RgsSkinInfo rgs_rig_skin(const RgsRig *rig, uint32_t skin)
{
    if (skin >= rig->header.skin_count)
        return (RgsSkinInfo){0};
    const RgsRigSkin *found = &rig->skins[skin];
    return (RgsSkinInfo){rig->text + found->file->name, found->file->joint_count, found->joints};
}

uint32_t rgs_rig_animation_count(const RgsRig *rig)
{
    return rig->header.animation_count;
}

const RgsAnimation *rgs_rig_animation(const RgsRig *rig, uint32_t index)
{
    return index < rig->header.animation_count ? &rig->animations[index] : NULL;
}

const RgsAnimation *rgs_rig_find_animation(const RgsRig *rig, const char *name)
{
    for (uint32_t i = 0; i < rig->header.animation_count; i++) {
        if (is_named(rig, rig->animations[i].file->name, name))
            return &rig->animations[i];
    }
    return NULL;
}

RgsAnimationInfo rgs_animation_info(const RgsAnimation *animation)
{
    if (!animation)
        return (RgsAnimationInfo){0};
    const RgsFileAnimation *file = animation->file;
    return (RgsAnimationInfo){animation->rig->text + file->name, file->duration, file->start,
                              file->event_count, animation->bytes};
}

RgsEvent rgs_animation_event(const RgsAnimation *animation, uint32_t index)
{
    if (!animation || index >= animation->file->event_count)
        return (RgsEvent){0};
    const RgsFileEvent *event = &animation->events[index];
    const char *text = animation->rig->text;
    return (RgsEvent){text + event->name, text + event->mirrored_name, event->time};
}
