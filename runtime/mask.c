#include "runtime/rig.h"

RgsMask *rgs_mask_new(const RgsRig *rig)
{
    const size_t count = rgs_first_value_weight(rig) + rig->header.value_count;
    RgsMask *mask = rgs_allocate(&rig->allocator, 1, sizeof *mask + count * sizeof(float));
    if (mask)
        mask->rig = rig;
    return mask;
}

void rgs_mask_free(RgsMask *mask)
{
    if (mask)
        rgs_release(&mask->rig->allocator, mask);
}

static RgsStatus set_joints(RgsMask *mask, uint32_t first, uint32_t end, float weight)
{
    const RgsRig *rig = mask->rig;
    const RgsStatus status = rgs_check_weight(weight, 1);
    if (status != RGS_OK)
        return status;
    for (uint32_t joint = first; joint < end; joint++)
        mask->weights[joint] = weight;
    for (uint32_t i = 0; i < rig->header.value_count; i++) {
        if (rig->values[i].joint >= first && rig->values[i].joint < end)
            mask->weights[rgs_first_value_weight(rig) + i] = weight;
    }
    return RGS_OK;
}

RgsStatus rgs_mask_set_joint(RgsMask *mask, uint32_t joint, float weight)
{
    return joint < mask->rig->header.joint_count ? set_joints(mask, joint, joint + 1, weight)
                                                 : RGS_OUT_OF_RANGE;
}

RgsStatus rgs_mask_set_branch(RgsMask *mask, uint32_t joint, float weight)
{
    const RgsRig *rig = mask->rig;
    if (joint == RGS_ALL_JOINTS)
        return set_joints(mask, 0, rig->header.joint_count, weight);
    if (joint >= rig->header.joint_count)
        return RGS_OUT_OF_RANGE;
    uint32_t end = joint + 1;
    while (end < rig->header.joint_count && rig->parents[end] != RGS_NO_INDEX && rig->parents[end] >= joint)
        end++;
    return set_joints(mask, joint, end, weight);
}

RgsStatus rgs_mask_set_value(RgsMask *mask, uint32_t value, float weight)
{
    const RgsStatus status =
        value < mask->rig->header.value_count ? rgs_check_weight(weight, 1) : RGS_OUT_OF_RANGE;
    if (status == RGS_OK)
        mask->weights[rgs_first_value_weight(mask->rig) + value] = weight;
    return status;
}

float rgs_mask_joint(const RgsMask *mask, uint32_t joint)
{
    if (!mask)
        return 1;
    return joint < mask->rig->header.joint_count ? mask->weights[joint] : 0;
}
