// The kernels in plain C, one joint at a time.
#include "runtime/grid.h"
#include "runtime/kernels.h"
#include "runtime/pose.h"

#include <string.h>

// One track of a strip. Its components lie `stride` apart in all three lists.
typedef struct Track {
    const float *range;
    const uint16_t *from;
    const uint16_t *to;
    size_t stride;
} Track;

static void sample_vector(Track track, float share, float value[3])
{
    for (size_t i = 0; i < 3; i++) {
        const float from = track.from[i * track.stride], to = track.to[i * track.stride];
        value[i] =
            track.range[i * track.stride] + track.range[3 * track.stride] * (from + share * (to - from));
    }
}

static void sample_rotation(Track track, float share, bool is_fast, float value[4])
{
    float step[4];
    for (size_t i = 0; i < 4; i++) {
        const float from = track.from[i * track.stride];
        value[i] = track.range[i * track.stride] + from;
        step[i] = (float)track.to[i * track.stride] - from;
    }
    if (is_fast) {
        const RgsPace pace = rgs_pace_at(share);
        const float apart = rgs_quaternion_dot(step, step) / (rgs_quaternion_dot(value, value) + 1);
        share += pace.bend * apart * (RGS_PACE_LINEAR + apart * (pace.square + apart * pace.cube));
    }
    for (size_t i = 0; i < 4; i++)
        value[i] += share * step[i];
    rgs_quaternion_normalize(value);
}

static void sample_strip(const RgsStrip *strip, RgsMoment moment, const uint32_t *next[RGS_TRACK_KINDS],
                         float *pose)
{
    const size_t rotations = strip->rotation_count, vectors = strip->vector_count;
    const uint16_t *from = strip->keys + moment.frame * rgs_strip_frame_keys(strip);
    const uint16_t *to = from + rgs_strip_frame_keys(strip);
    float value[4];
    for (size_t i = 0; i < rotations; i++) {
        sample_rotation((Track){strip->ranges + i, from + i, to + i, rotations}, moment.share, strip->is_fast,
                        value);
        rgs_scatter(value, 4, pose + rgs_placement_place(*next[RGS_ROTATION_TRACKS]++));
    }
    for (size_t i = 0, at = 4 * rotations; i < vectors; i++, at++) {
        sample_vector((Track){strip->ranges + at, from + at, to + at, vectors}, moment.share, value);
        rgs_scatter(value, 3, pose + rgs_placement_place(*next[RGS_VECTOR_TRACKS]++));
    }
    rgs_strip_sample_lines(strip, moment, pose);
}

static void sample(const RgsAnimation *animation, float time, float *pose)
{
    const RgsRig *rig = animation->rig;
    for (size_t row = 0; row < rig->pose_rows; row++)
        memcpy(pose + row * RGS_ROW_LENGTH, rig->rows + (size_t)animation->rows[row] * RGS_ROW_LENGTH,
               sizeof(RgsFloatRow));
    const uint32_t *next[] = {animation->placements[RGS_ROTATION_TRACKS],
                              animation->placements[RGS_VECTOR_TRACKS]};
    for (uint32_t i = 0; i < animation->file->strip_count; i++)
        sample_strip(&animation->strips[i], rgs_grid_find(&animation->strips[i].grid, time), next, pose);
}

static void reflect(const float *floats, RgsLocalPose *pose)
{
    for (uint32_t joint = 0; joint < pose->rig->header.joint_count; joint++) {
        float numbers[RGS_RULE_ROWS];
        rgs_gather(pose->rig->rules + rgs_place_in_blocks(joint, RGS_RULE_ROWS), RGS_RULE_ROWS, numbers);
        RgsMirrorRule rule;
        memcpy(&rule, numbers, sizeof rule);
        const RgsJointTransform from = rgs_joint_read(floats, pose->rig->joints[joint].partner);
        RgsJointTransform to;
        rgs_mirror_translation(&rule, from.translation, to.translation);
        rgs_mirror_rotation(&rule, from.rotation, to.rotation);
        rgs_mirror_scale(&rule, from.scale, to.scale);
        rgs_joint_write(pose->floats, joint, &to);
    }
}

static void accumulate(RgsJointTransform *sum, const float *pose, uint32_t joint, float weight)
{
    const RgsJointTransform more = rgs_joint_read(pose, joint);
    const float turned = rgs_quaternion_dot(sum->rotation, more.rotation) < 0 ? -weight : weight;
    for (int i = 0; i < 4; i++)
        sum->rotation[i] += turned * more.rotation[i];
    for (int i = 0; i < 3; i++) {
        sum->translation[i] += weight * more.translation[i];
        sum->scale[i] += weight * more.scale[i];
    }
}

static float weight_of(const RgsWeightedPose *input, uint32_t joint)
{
    return input->mask ? input->weight * input->mask->weights[joint] : input->weight;
}

static void blend(RgsLocalPose *result, const float *base, const RgsWeightedPose *inputs, uint32_t count)
{
    for (uint32_t joint = 0; joint < result->rig->header.joint_count; joint++) {
        float total = 0;
        for (uint32_t i = 0; i < count; i++)
            total += weight_of(&inputs[i], joint);
        RgsJointTransform sum = {0};
        if (total < 1)
            accumulate(&sum, base, joint, 1 - total);
        for (uint32_t i = 0; i < count; i++)
            accumulate(&sum, inputs[i].pose->floats, joint,
                       weight_of(&inputs[i], joint) / (total < 1 ? 1 : total));
        rgs_quaternion_normalize(sum.rotation);
        rgs_joint_write(result->floats, joint, &sum);
    }
}

static void add_rotation(float rotation[4], const float from[4], const float to[4], float weight)
{
    float change[4] = {-from[0], -from[1], -from[2], from[3]};
    rgs_quaternion_multiply(change, to, change);
    const float share = change[3] < 0 ? -weight : weight;
    for (int i = 0; i < 4; i++)
        change[i] *= share;
    change[3] += 1 - weight;
    rgs_quaternion_multiply(rotation, change, rotation);
    rgs_quaternion_normalize(rotation);
}

static void add(RgsLocalPose *pose, const RgsWeightedPose *input, const float *reference)
{
    for (uint32_t joint = 0; joint < pose->rig->header.joint_count; joint++) {
        const float weight = weight_of(input, joint);
        const RgsJointTransform from = rgs_joint_read(reference, joint);
        const RgsJointTransform to = rgs_joint_read(input->pose->floats, joint);
        RgsJointTransform sum = rgs_joint_read(pose->floats, joint);
        for (int i = 0; i < 3; i++) {
            sum.translation[i] += weight * (to.translation[i] - from.translation[i]);
            if (fabsf(from.scale[i]) > RGS_FLAT_SCALE)
                sum.scale[i] *= 1 + weight * (to.scale[i] / from.scale[i] - 1);
        }
        add_rotation(sum.rotation, from.rotation, to.rotation, weight);
        rgs_joint_write(pose->floats, joint, &sum);
    }
}

static void to_model(const RgsLocalPose *pose, const RgsMatrix *place, RgsMatrix *models)
{
    for (uint32_t joint = 0; joint < pose->rig->header.joint_count; joint++) {
        const uint32_t parent = pose->rig->parents[joint];
        const RgsJointTransform transform = rgs_joint_read(pose->floats, joint);
        const RgsMatrix local = rgs_joint_transform_to_matrix(&transform);
        models[joint] = rgs_matrix_multiply(parent == RGS_NO_INDEX ? place : &models[parent], &local);
    }
}

static void skin_matrices(const RgsRigSkin *skin, const RgsMatrix *models, RgsMatrix *matrices)
{
    for (uint32_t i = 0; i < skin->file->joint_count; i++) {
        RgsMatrix inverse_bind = rgs_identity;
        for (int cell = 0; cell < 12; cell++)
            inverse_bind.columns[cell % 4][cell / 4] = skin->inverse_binds[i].rows[cell / 4][cell % 4];
        matrices[i] = rgs_matrix_multiply(&models[skin->joints[i]], &inverse_bind);
    }
}

const RgsKernels rgs_kernels_1 = {1, sample, reflect, blend, add, to_model, skin_matrices, NULL};
