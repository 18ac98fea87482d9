// Working on a pose's floats, with arguments that are already checked. Internal to the runtime.
#pragma once

#include "runtime/algebra.h"
#include "runtime/rig.h"

static inline void rgs_gather(const float *first, uint32_t rows, float *values)
{
    for (size_t row = 0; row < rows; row++)
        values[row] = first[row * RGS_ROW_LENGTH];
}

static inline void rgs_scatter(const float *values, uint32_t rows, float *first)
{
    for (size_t row = 0; row < rows; row++)
        first[row * RGS_ROW_LENGTH] = values[row];
}

static inline size_t rgs_place_of(uint32_t joint, size_t row)
{
    return rgs_place_in_blocks(joint, RGS_BLOCK_ROWS) + row * RGS_ROW_LENGTH;
}

static inline size_t rgs_joint_at(size_t place)
{
    return place / RGS_ROW_LENGTH / RGS_BLOCK_ROWS * RGS_ROW_LENGTH + place % RGS_ROW_LENGTH;
}

static inline RgsJointTransform rgs_joint_read(const float *pose, uint32_t joint)
{
    RgsJointTransform transform;
    rgs_gather(pose + rgs_place_of(joint, RGS_TRANSLATION_ROW), 3, transform.translation);
    rgs_gather(pose + rgs_place_of(joint, RGS_ROTATION_ROW), 4, transform.rotation);
    rgs_gather(pose + rgs_place_of(joint, RGS_SCALE_ROW), 3, transform.scale);
    return transform;
}

static inline void rgs_joint_write(float *pose, uint32_t joint, const RgsJointTransform *transform)
{
    rgs_scatter(transform->translation, 3, pose + rgs_place_of(joint, RGS_TRANSLATION_ROW));
    rgs_scatter(transform->rotation, 4, pose + rgs_place_of(joint, RGS_ROTATION_ROW));
    rgs_scatter(transform->scale, 3, pose + rgs_place_of(joint, RGS_SCALE_ROW));
}

// The identity for RGS_NO_INDEX.
RgsMatrix rgs_joint_model(const RgsLocalPose *pose, uint32_t joint);

// The animation has anchors.
RgsAnchorSpace rgs_anchor_space(const RgsAnimation *animation, const RgsLocalPose *pose);

// Takes the flagged parts of the animation's travel out of a pose that was sampled at that time.
void rgs_motion_remove(const RgsAnimation *animation, float time, uint32_t flags, RgsLocalPose *pose);

void rgs_sample_unchecked(const RgsAnimation *animation, float time, uint32_t flags, RgsLocalPose *pose);

// `base` is a pose's floats.
void rgs_blend_unchecked(RgsLocalPose *result, const float *base, const RgsWeightedPose *inputs,
                         uint32_t count);
