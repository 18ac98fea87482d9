// Blending and adding.
#pragma once

#include "runtime/kernels.h"
#include "runtime/wide/joints.h"

LANES_INLINE Lanes weights_of(const RgsWeightedPose *input, uint32_t joint)
{
    return input->mask ? input->weight * lanes_load(input->mask->weights + joint) : lanes_all(input->weight);
}

LANES_INLINE bool is_rotation_row(size_t row)
{
    return row >= RGS_ROTATION_ROW && row < RGS_SCALE_ROW;
}

LANES_INLINE void start_sum(Lanes sum[RGS_BLOCK_ROWS], const float *first, Lanes weights)
{
    UNROLLED
    for (size_t row = 0; row < RGS_BLOCK_ROWS; row++)
        sum[row] = weights * lanes_load(first + row * RGS_ROW_LENGTH);
}

LANES_INLINE void accumulate(Lanes sum[RGS_BLOCK_ROWS], const float *first, Lanes weights)
{
    Lanes more[RGS_BLOCK_ROWS];
    load_rows(first, RGS_BLOCK_ROWS, more);
    const Lanes turned = lanes_flip(weights, lanes_dot(sum + RGS_ROTATION_ROW, more + RGS_ROTATION_ROW));
    UNROLLED
    for (size_t row = 0; row < RGS_BLOCK_ROWS; row++)
        sum[row] = lanes_madd(more[row], is_rotation_row(row) ? turned : weights, sum[row]);
}

LANES_INLINE void finish_sum(Lanes sum[RGS_BLOCK_ROWS], float *first)
{
    normalize(sum + RGS_ROTATION_ROW);
    store_rows(sum, RGS_BLOCK_ROWS, first);
}

LANES_INLINE void blend_masked(RgsLocalPose *result, const float *base, const RgsWeightedPose *inputs,
                               uint32_t count)
{
    const uint32_t joint_count = result->rig->header.joint_count;
    for (uint32_t joint = 0; joint < joint_count; joint += RGS_LANES) {
        const size_t place = rgs_place_of(joint, 0);
        Lanes total = {0};
        for (uint32_t i = 0; i < count; i++)
            total += weights_of(&inputs[i], joint);
        const Lanes whole = lanes_choose(total < 1, lanes_all(1), total), factor = 1 / whole;
        Lanes sum[RGS_BLOCK_ROWS];
        start_sum(sum, base + place, whole - total);
        for (uint32_t i = 0; i < count; i++)
            accumulate(sum, inputs[i].pose->floats + place, weights_of(&inputs[i], joint) * factor);
        finish_sum(sum, result->floats + place);
    }
}

// With no masks, all joints have the same weights, and the base is often not read at all.
LANES_INLINE void blend_evenly(RgsLocalPose *result, const float *base, const RgsWeightedPose *inputs,
                               uint32_t count, float total)
{
    const bool needs_base = total < 1;
    const float factor = needs_base ? 1 : 1 / total;
    const float *lowest = needs_base ? base : inputs[0].pose->floats;
    const Lanes lowest_weight = lanes_all(needs_base ? 1 - total : inputs[0].weight * factor);
    const uint32_t joint_count = result->rig->header.joint_count;
    for (uint32_t joint = 0; joint < joint_count; joint += RGS_LANES) {
        const size_t place = rgs_place_of(joint, 0);
        Lanes sum[RGS_BLOCK_ROWS];
        start_sum(sum, lowest + place, lowest_weight);
        for (uint32_t i = !needs_base; i < count; i++)
            accumulate(sum, inputs[i].pose->floats + place, lanes_all(inputs[i].weight * factor));
        finish_sum(sum, result->floats + place);
    }
}

// The usual case, with all that does not depend on the joint out of the loop.
LANES_INLINE void blend_two(RgsLocalPose *result, const float *first, const float *second, float first_weight,
                            float second_weight)
{
    const uint32_t joint_count = result->rig->header.joint_count;
    for (uint32_t joint = 0; joint < joint_count; joint += RGS_LANES) {
        const size_t place = rgs_place_of(joint, 0);
        Lanes sum[RGS_BLOCK_ROWS];
        start_sum(sum, first + place, lanes_all(first_weight));
        accumulate(sum, second + place, lanes_all(second_weight));
        finish_sum(sum, result->floats + place);
    }
}

static LANES_TARGET void blend(RgsLocalPose *result, const float *base, const RgsWeightedPose *inputs,
                               uint32_t count)
{
    float total = 0;
    bool is_masked = false;
    for (uint32_t i = 0; i < count; i++) {
        total += inputs[i].weight;
        is_masked |= inputs[i].mask != NULL;
    }
    if (is_masked)
        blend_masked(result, base, inputs, count);
    else if (count == 2 && total >= 1)
        blend_two(result, inputs[0].pose->floats, inputs[1].pose->floats, inputs[0].weight / total,
                  inputs[1].weight / total);
    else
        blend_evenly(result, base, inputs, count, total);
}

LANES_INLINE void add_rotations(Lanes rotation[4], const Lanes from[4], const Lanes to[4], Lanes weights)
{
    Lanes change[4] = {-from[0], -from[1], -from[2], from[3]};
    multiply(change, to, change);
    const Lanes shares = lanes_flip(weights, change[3]);
    UNROLLED
    for (int i = 0; i < 4; i++)
        change[i] *= shares;
    change[3] += 1 - weights;
    multiply(rotation, change, rotation);
}

static LANES_TARGET void add(RgsLocalPose *pose, const RgsWeightedPose *input, const float *reference)
{
    const uint32_t joint_count = pose->rig->header.joint_count;
    for (uint32_t joint = 0; joint < joint_count; joint += RGS_LANES) {
        const size_t place = rgs_place_of(joint, 0);
        const Lanes weights = weights_of(input, joint), one = lanes_all(1);
        Lanes sum[RGS_BLOCK_ROWS], from[RGS_BLOCK_ROWS], to[RGS_BLOCK_ROWS];
        load_rows(pose->floats + place, RGS_BLOCK_ROWS, sum);
        load_rows(reference + place, RGS_BLOCK_ROWS, from);
        load_rows(input->pose->floats + place, RGS_BLOCK_ROWS, to);
        UNROLLED
        for (size_t i = 0; i < 3; i++) {
            sum[i] = lanes_madd(to[i] - from[i], weights, sum[i]);
            const size_t row = RGS_SCALE_ROW + i;
            const LaneBits has_ratio = lanes_flip(from[row], from[row]) > RGS_FLAT_SCALE;
            const Lanes ratio =
                lanes_choose(has_ratio, to[row], one) / lanes_choose(has_ratio, from[row], one);
            sum[row] *= lanes_madd(ratio - 1, weights, one);
        }
        add_rotations(sum + RGS_ROTATION_ROW, from + RGS_ROTATION_ROW, to + RGS_ROTATION_ROW, weights);
        finish_sum(sum, pose->floats + place);
    }
}
