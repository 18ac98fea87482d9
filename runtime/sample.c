#include "runtime/kernels.h"
#include "runtime/pose.h"

static void exchange(float *a, float *b)
{
    const float held = *a;
    *a = *b;
    *b = held;
}

static void mirror(RgsLocalPose *pose)
{
    const RgsRig *rig = pose->rig;
    for (uint32_t joint = 0; joint < rig->header.joint_count; joint++) {
        const uint32_t partner = rig->joints[joint].partner;
        for (uint32_t row = 0; partner > joint && row < RGS_BLOCK_ROWS; row++)
            exchange(pose->floats + rgs_place_of(joint, row), pose->floats + rgs_place_of(partner, row));
    }
    float *values = pose->floats + rgs_first_value(rig);
    for (uint32_t i = 0; i < rig->header.value_count; i++) {
        if (rig->values[i].partner > i)
            exchange(values + i, values + rig->values[i].partner);
    }
    rig->kernels->reflect(pose);
}

RgsStatus rgs_local_pose_mirror(RgsLocalPose *pose)
{
    if (!pose->rig->header.can_mirror)
        return RGS_NOT_SYMMETRIC;
    mirror(pose);
    return RGS_OK;
}

void rgs_sample_unchecked(const RgsAnimation *animation, float time, uint32_t flags, RgsLocalPose *pose)
{
    pose->rig->kernels->sample(animation, time, pose->floats);
    if (flags & RGS_MIRRORED)
        mirror(pose);
    if (flags & RGS_MOTION_ALL)
        rgs_motion_remove(animation, time, flags, pose);
}

RgsStatus rgs_animation_sample(const RgsAnimation *animation, float time, uint32_t flags, RgsLocalPose *pose)
{
    const RgsStatus status = rgs_check_playing(animation, time, flags);
    if (status != RGS_OK)
        return status;
    if (animation->rig != pose->rig)
        return RGS_OTHER_RIG;
    rgs_sample_unchecked(animation, time, flags, pose);
    return RGS_OK;
}
