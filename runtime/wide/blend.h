// Blending, adding and reflecting.
#pragma once

#include "runtime/kernels.h"
#include "runtime/wide/joints.h"

#define RULE_ROW(member) (offsetof(RgsMirrorRule, member) / sizeof(float))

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

// `columns` are nine rows, and `first` three, which become `offset` plus their product.
LANES_INLINE void transform_rows(const float *columns, const Lanes offset[3], float *first)
{
    Lanes matrix[9], from[3], to[3];
    load_rows(columns, 9, matrix);
    load_rows(first, 3, from);
    UNROLLED
    for (size_t i = 0; i < 3; i++)
        to[i] = lanes_madd(matrix[i], from[0],
                           lanes_madd(matrix[3 + i], from[1], lanes_madd(matrix[6 + i], from[2], offset[i])));
    store_rows(to, 3, first);
}

static LANES_TARGET void reflect(RgsLocalPose *pose)
{
    const RgsRig *rig = pose->rig;
    for (uint32_t joint = 0; joint < rig->header.joint_count; joint += RGS_LANES) {
        const float *rule = rig->rules + rgs_place_in_blocks(joint, RGS_RULE_ROWS);
        Lanes offset[3], before[4], after[4], rotation[4];
        load_rows(rule + RULE_ROW(offset) * RGS_ROW_LENGTH, 3, offset);
        transform_rows(rule + RULE_ROW(translation) * RGS_ROW_LENGTH, offset,
                       pose->floats + rgs_place_of(joint, RGS_TRANSLATION_ROW));
        transform_rows(rule + RULE_ROW(scale) * RGS_ROW_LENGTH, (const Lanes[3]){{0}},
                       pose->floats + rgs_place_of(joint, RGS_SCALE_ROW));
        load_rows(rule + RULE_ROW(rotation_before) * RGS_ROW_LENGTH, 4, before);
        load_rows(rule + RULE_ROW(rotation_after) * RGS_ROW_LENGTH, 4, after);
        load_rows(pose->floats + rgs_place_of(joint, RGS_ROTATION_ROW), 4, rotation);
        multiply(before, rotation, rotation);
        multiply(rotation, after, rotation);
        store_rows(rotation, 4, pose->floats + rgs_place_of(joint, RGS_ROTATION_ROW));
    }
}
