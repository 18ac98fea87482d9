#include "runtime/pose.h"

#include "runtime/kernels.h"

#include <string.h>

RgsLocalPose *rgs_local_pose_new(const RgsRig *rig)
{
    const size_t rows = (size_t)rig->pose_rows * (rig->header.can_mirror ? 2 : 1);
    RgsLocalPose *pose = rgs_allocate(&rig->allocator, 1, sizeof *pose + rows * sizeof(RgsFloatRow));
    if (pose) {
        pose->rig = rig;
        rgs_local_pose_reset(pose);
    }
    return pose;
}

void rgs_local_pose_free(RgsLocalPose *pose)
{
    if (pose)
        rgs_release(&pose->rig->allocator, pose);
}

void rgs_local_pose_reset(RgsLocalPose *pose)
{
    memcpy(pose->floats, pose->rig->rows, pose->rig->pose_rows * sizeof(RgsFloatRow));
}

RgsStatus rgs_local_pose_copy(RgsLocalPose *to, const RgsLocalPose *from)
{
    if (to->rig != from->rig)
        return RGS_OTHER_RIG;
    memmove(to->floats, from->floats, to->rig->pose_rows * sizeof(RgsFloatRow));
    return RGS_OK;
}

RgsStatus rgs_local_pose_get(const RgsLocalPose *pose, uint32_t joint, RgsJointTransform *transform)
{
    if (joint >= pose->rig->header.joint_count)
        return RGS_OUT_OF_RANGE;
    *transform = rgs_joint_read(pose->floats, joint);
    return RGS_OK;
}

RgsStatus rgs_local_pose_set(RgsLocalPose *pose, uint32_t joint, const RgsJointTransform *transform)
{
    if (!rgs_all_finite(transform->translation, 3) || !rgs_all_finite(transform->rotation, 4) ||
        !rgs_all_finite(transform->scale, 3))
        return RGS_NOT_FINITE;
    const float size = rgs_quaternion_dot(transform->rotation, transform->rotation);
    if (joint >= pose->rig->header.joint_count || size < 1e-20F || isinf(size))
        return RGS_OUT_OF_RANGE;
    RgsJointTransform unit = *transform;
    rgs_quaternion_normalize(unit.rotation);
    rgs_joint_write(pose->floats, joint, &unit);
    return RGS_OK;
}

const float *rgs_local_pose_values(const RgsLocalPose *pose)
{
    return pose->floats + rgs_first_value(pose->rig);
}

RgsStatus rgs_local_pose_set_value(RgsLocalPose *pose, uint32_t index, float value)
{
    if (!isfinite(value))
        return RGS_NOT_FINITE;
    if (index >= pose->rig->header.value_count)
        return RGS_OUT_OF_RANGE;
    pose->floats[rgs_first_value(pose->rig) + index] = value;
    return RGS_OK;
}

void rgs_local_pose_to_model(const RgsLocalPose *pose, const RgsMatrix *place, RgsMatrix *models)
{
    pose->rig->kernels->to_model(pose, place ? place : &rgs_identity, models);
}

RgsMatrix rgs_joint_model(const RgsLocalPose *pose, uint32_t joint)
{
    RgsMatrix model = rgs_identity;
    for (uint32_t above = joint; above != RGS_NO_INDEX; above = pose->rig->parents[above]) {
        const RgsJointTransform transform = rgs_joint_read(pose->floats, above);
        const RgsMatrix local = rgs_joint_transform_to_matrix(&transform);
        model = above == joint ? local : rgs_matrix_multiply(&local, &model);
    }
    return model;
}

RgsStatus rgs_local_pose_joint_to_model(const RgsLocalPose *pose, uint32_t joint, RgsMatrix *model)
{
    if (joint >= pose->rig->header.joint_count)
        return RGS_OUT_OF_RANGE;
    *model = rgs_joint_model(pose, joint);
    return RGS_OK;
}

RgsStatus rgs_rig_skin_matrices(const RgsRig *rig, uint32_t skin, const RgsMatrix *models,
                                RgsMatrix *matrices)
{
    if (skin >= rig->header.skin_count)
        return RGS_OUT_OF_RANGE;
    rig->kernels->skin(&rig->skins[skin], models, matrices);
    return RGS_OK;
}
