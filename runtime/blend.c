// Blending and adding: the checks, and the values. The kernels do the joints.
#include "runtime/kernels.h"
#include "runtime/pose.h"

static RgsStatus check_input(const RgsRig *rig, const RgsWeightedPose *input)
{
    if (!input->pose)
        return RGS_OUT_OF_RANGE;
    if (input->pose->rig != rig || (input->mask && input->mask->rig != rig))
        return RGS_OTHER_RIG;
    return rgs_check_weight(input->weight, RGS_LARGEST_WEIGHT);
}

static float weight_of_value(const RgsWeightedPose *input, uint32_t value)
{
    const RgsMask *mask = input->mask;
    return mask ? input->weight * mask->weights[rgs_first_value_weight(mask->rig) + value] : input->weight;
}

static bool mixes(const RgsRig *rig, uint32_t value)
{
    return rig->values[value].kind <= RGS_KIND_NUMBER;
}

static float blend_value(const RgsRig *rig, uint32_t index, float base, const RgsWeightedPose *inputs,
                         uint32_t count)
{
    float sum = 0, total = 0, strongest = base, most = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float weight = weight_of_value(&inputs[i], index);
        const float value = inputs[i].pose->floats[rgs_first_value(rig) + index];
        sum += weight * value;
        total += weight;
        strongest = weight >= most ? value : strongest;
        most = weight >= most ? weight : most;
    }
    if (!mixes(rig, index))
        return most >= 1 - total ? strongest : base;
    return total < 1 ? sum + (1 - total) * base : sum / total;
}

void rgs_blend_unchecked(RgsLocalPose *result, const float *base, const RgsWeightedPose *inputs,
                         uint32_t count)
{
    const RgsRig *rig = result->rig;
    rig->kernels->blend(result, base, inputs, count);
    const size_t first = rgs_first_value(rig);
    for (uint32_t i = 0; i < rig->header.value_count; i++)
        result->floats[first + i] = blend_value(rig, i, base[first + i], inputs, count);
}

RgsStatus rgs_local_pose_blend(RgsLocalPose *result, const RgsLocalPose *base, const RgsWeightedPose *inputs,
                               uint32_t count)
{
    RgsStatus status = base && base->rig != result->rig ? RGS_OTHER_RIG : RGS_OK;
    for (uint32_t i = 0; i < count && status == RGS_OK; i++)
        status = check_input(result->rig, &inputs[i]);
    if (status == RGS_OK)
        rgs_blend_unchecked(result, base ? base->floats : result->rig->rows, inputs, count);
    return status;
}

RgsStatus rgs_local_pose_add(RgsLocalPose *pose, const RgsWeightedPose *input, const RgsLocalPose *reference)
{
    const RgsRig *rig = pose->rig;
    const RgsStatus status = reference && reference->rig != rig ? RGS_OTHER_RIG : check_input(rig, input);
    if (status != RGS_OK)
        return status;
    const float *from = reference ? reference->floats : rig->rows;
    rig->kernels->add(pose, input, from);
    for (uint32_t i = 0; i < rig->header.value_count; i++) {
        const size_t at = rgs_first_value(rig) + i;
        const float weight = weight_of_value(input, i);
        const float to = input->pose->floats[at];
        if (mixes(rig, i))
            pose->floats[at] += weight * (to - from[at]);
        else if (weight >= 0.5F && to != from[at])
            pose->floats[at] = to;
    }
    return RGS_OK;
}
