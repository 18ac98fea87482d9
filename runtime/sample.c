#include "runtime/kernels.h"
#include "runtime/pose.h"

#include <string.h>

static float *spare_rows(RgsLocalPose *pose)
{
    return pose->floats + (size_t)pose->rig->pose_rows * RGS_ROW_LENGTH;
}

static void mirror_spare_rows(RgsLocalPose *pose)
{
    const RgsRig *rig = pose->rig;
    const float *spare = spare_rows(pose);
    const size_t first = rgs_first_value(rig);
    for (uint32_t i = 0; i < rig->header.value_count; i++)
        pose->floats[first + i] = spare[first + rig->values[i].partner];
    rig->kernels->reflect(spare, pose);
}

RgsStatus rgs_local_pose_mirror(RgsLocalPose *pose)
{
    if (!pose->rig->header.can_mirror)
        return RGS_NOT_SYMMETRIC;
    memcpy(spare_rows(pose), pose->floats, pose->rig->pose_rows * sizeof(RgsFloatRow));
    mirror_spare_rows(pose);
    return RGS_OK;
}

void rgs_sample_unchecked(const RgsAnimation *animation, float time, uint32_t flags, RgsLocalPose *pose)
{
    pose->rig->kernels->sample(animation, time, flags & RGS_MIRRORED ? spare_rows(pose) : pose->floats);
    if (flags & RGS_MIRRORED)
        mirror_spare_rows(pose);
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
