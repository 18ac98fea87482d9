// Every width against the plain C twin, on the fixture and on any .rgs files that are named as arguments.
#include "runtime/check.h"
#include "runtime/grid.h"
#include "runtime/kernels.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TOLERANCE 2e-6

extern const RgsKernels emulated_kernels_8, emulated_kernels_16;

enum {
    INPUTS = 3,
    MEMBERS = 90,
    ROUNDS = 40
};

// Sampling and local-to-model need a rig that was loaded for their kernels. For the rest, one rig has its
// kernels exchanged.
static RgsRig *rig, *wide_rig;
static const RgsKernels *tested;
static RgsLocalPose *results[2], *inputs[INPUTS];
static RgsMask *mask;

static RgsLocalPose *start_side(int side)
{
    rig->kernels = side == 0 ? tested : &rgs_kernels_1;
    return results[side];
}

// A key is an offset plus a multiple of a step. Where those are large and cancel, as on a root that travels
// in centimetres, a fused multiply-add differs from a plain one by the last bit of the large terms.
static float key_rounding(const RgsAnimation *animation, RgsLocalPose *pose)
{
    float largest = 0;
    for (int end = 0; end < 2; end++) {
        check_ok(rgs_animation_sample(animation, end ? rgs_animation_info(animation).duration : 0, 0, pose));
        for (uint32_t joint = 0; joint < rgs_rig_joint_count(rig); joint++) {
            for (int axis = 0; axis < 3; axis++)
                largest = fmaxf(largest, fabsf(check_joint(pose, joint).translation[axis]));
        }
    }
    return largest * FLT_EPSILON;
}

static void compare_sampling(void)
{
    RgsLocalPose *wide = rgs_local_pose_new(wide_rig), *plain = start_side(1);
    for (uint32_t i = 0; i < rgs_rig_animation_count(rig); i++) {
        const float rounding = key_rounding(rgs_rig_animation(rig, i), plain);
        for (int round = 0; round < ROUNDS; round++) {
            const float time =
                check_random(-0.1F, 1.1F) * rgs_animation_info(rgs_rig_animation(rig, i)).duration;
            const uint32_t flags = round % 2 && rgs_rig_can_mirror(rig) ? RGS_MIRRORED : 0;
            check_ok(rgs_animation_sample(rgs_rig_animation(wide_rig, i), time, flags, wide));
            check_ok(rgs_animation_sample(rgs_rig_animation(rig, i), time, flags, plain));
            // Mirroring sums translations that may be much larger than the result.
            check_poses(rig, wide, plain, flags ? 20 * TOLERANCE : 4 * TOLERANCE + rounding);
        }
    }
    rgs_local_pose_free(wide);
}

static void scramble_inputs(RgsWeightedPose weighted[INPUTS], int round)
{
    for (uint32_t joint = 0; joint < rgs_rig_joint_count(rig); joint++)
        check_ok(rgs_mask_set_joint(mask, joint, rgs_clamp(check_random(-0.5F, 1.5F), 0, 1)));
    for (int i = 0; i < INPUTS; i++) {
        check_scramble(rig, inputs[i]);
        weighted[i] =
            (RgsWeightedPose){inputs[i], fmaxf(0, check_random(-0.2F, 1.2F)), round % 5 == i ? mask : NULL};
    }
}

static void compare_blending(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        RgsWeightedPose weighted[INPUTS];
        scramble_inputs(weighted, round);
        for (int side = 0; side < 2; side++)
            check_ok(rgs_local_pose_blend(start_side(side), round % 3 ? inputs[2] : NULL, weighted,
                                          (uint32_t)round % 4));
        check_poses(rig, results[0], results[1], TOLERANCE);

        RgsJointTransform flat = check_joint(inputs[1], 0);
        flat.scale[1] = 0;
        check_ok(rgs_local_pose_set(inputs[1], 0, &flat));
        for (int side = 0; side < 2; side++)
            check_ok(rgs_local_pose_add(start_side(side), &weighted[0], inputs[1]));
        check_poses(rig, results[0], results[1], 4 * TOLERANCE);
    }
}

static void compare_matrices(void)
{
    const uint32_t count = rgs_rig_joint_count(rig), skin_count = rgs_rig_skin(rig, 0).joint_count;
    RgsMatrix *models[2], *skinning[2];
    check_scramble(rig, inputs[0]);
    const RgsJointTransform object = check_joint(inputs[0], 0);
    const RgsMatrix place = rgs_joint_transform_to_matrix(&object);
    RgsLocalPose *wide = rgs_local_pose_new(wide_rig);
    memcpy(wide->floats, inputs[0]->floats, rig->pose_rows * sizeof(RgsFloatRow));
    for (int side = 0; side < 2; side++) {
        start_side(side);
        models[side] = malloc(count * sizeof(RgsMatrix));
        skinning[side] = malloc(skin_count * sizeof(RgsMatrix));
        rgs_local_pose_to_model(side == 0 ? wide : inputs[0], &place, models[side]);
        check_ok(rgs_rig_skin_matrices(rig, 0, models[0], skinning[side]));
    }
    rgs_local_pose_free(wide);
    check_matrices(models[0], models[1], count, TOLERANCE);
    check_matrices(skinning[0], skinning[1], skin_count, TOLERANCE);
    for (int side = 0; side < 2; side++) {
        free(models[side]);
        free(skinning[side]);
    }
}

// Mostly what a squad takes without a pose: one or two clips that make a whole.
static RgsCrowdMember random_member(void)
{
    RgsCrowdMember member = {0};
    const int count = (int)check_random(0, 8) % (RGS_MOST_CROWD_CLIPS + 1);
    const float share = check_random(0, 1);
    for (int i = 0; i < count; i++) {
        const uint32_t clip = (uint32_t)check_random(0, (float)rgs_rig_animation_count(rig));
        const float weight = count == 1 ? fminf(1, 3 * share) : i == 0 ? share : 1 - share;
        const uint32_t flags = check_random(0, 1) < 0.2F ? RGS_MOTION_ALL : 0;
        member.clips[RGS_MOST_CROWD_CLIPS - 1 - i] =
            (RgsCrowdClip){rgs_rig_animation(rig, clip), check_random(-0.1F, 1.1F), weight, flags};
    }
    return member;
}

// Every seventh member rides on the one before it.
static RgsMatrix *evaluate_crowd(const RgsRig *side, const RgsCrowdMember plans[MEMBERS])
{
    const size_t joints = rgs_rig_joint_count(side);
    RgsMatrix *models = calloc(MEMBERS * joints, sizeof *models);
    RgsCrowdMember members[MEMBERS];
    for (size_t i = 0; i < MEMBERS; i++) {
        members[i] = plans[i];
        members[i].models = models + i * joints;
        members[i].place = i % 7 == 6 ? members[i].models - 1 : NULL;
        for (RgsCrowdClip *clip = members[i].clips; clip < members[i].clips + RGS_MOST_CROWD_CLIPS; clip++)
            clip->animation = clip->animation ? side->animations + (clip->animation - rig->animations) : NULL;
    }
    RgsCrowd *crowd = rgs_crowd_new(side);
    check_ok(rgs_crowd_evaluate(crowd, members, MEMBERS));
    rgs_crowd_free(crowd);
    return models;
}

static void compare_crowds(void)
{
    RgsCrowdMember plans[MEMBERS];
    for (size_t i = 0; i < MEMBERS; i++)
        plans[i] = random_member();
    start_side(1);
    RgsMatrix *wide = evaluate_crowd(wide_rig, plans), *plain = evaluate_crowd(rig, plans);
    check_matrices(wide, plain, (size_t)MEMBERS * rgs_rig_joint_count(rig), 25 * TOLERANCE);
    free(wide);
    free(plain);
}

static void compare_all(void)
{
    mask = rgs_mask_new(rig);
    RgsLocalPose **poses[] = {&results[0], &results[1], &inputs[0], &inputs[1], &inputs[2]};
    for (size_t i = 0; i < 2 + INPUTS; i++)
        *poses[i] = rgs_local_pose_new(rig);
    compare_sampling();
    compare_blending();
    compare_matrices();
    compare_crowds();
    for (size_t i = 0; i < 2 + INPUTS; i++)
        rgs_local_pose_free(*poses[i]);
    rgs_mask_free(mask);
}

static void compare_with(const RgsKernels *kernels, const char *how, CheckFile file, const char *path)
{
    char name[300];
    (void)snprintf(name, sizeof name, "%u lanes, %s, on %s", (unsigned)kernels->lanes, how, path);
    wide_rig = rgs_rig_load_for(kernels, file.bytes, file.size, (RgsAllocator){0}, NULL);
    tested = kernels;
    check_run_named(name, compare_all);
    rgs_rig_free(wide_rig);
}

static void compare_widths(CheckFile file, const char *name)
{
    rig = rgs_rig_load(file.bytes, file.size, &(RgsLoadOptions){.most_lanes = 1}, NULL);
    check(rig && rgs_rig_lanes(rig) == 1);
    for (uint32_t lanes = 4; lanes <= 16; lanes *= 2) {
        if (rgs_kernels_choose(lanes)->lanes == lanes)
            compare_with(rgs_kernels_choose(lanes), "native", file, name);
    }
    compare_with(&emulated_kernels_8, "emulated", file, name);
    compare_with(&emulated_kernels_16, "emulated", file, name);
    rgs_rig_free(rig);
    free(file.bytes);
}

static void test_the_widest_is_the_default(void)
{
    check(rgs_kernels_choose(0) == rgs_kernels_choose(16) && rgs_kernels_choose(0)->lanes >= 4);
    check(rgs_kernels_choose(3)->lanes == 1 && rgs_kernels_choose(7)->lanes == 4);
}

int main(int argc, char **argv)
{
    check_run(test_the_widest_is_the_default);
    compare_widths(check_fixture(), "the fixture");
    for (int i = 1; i < argc; i++)
        compare_widths(check_read(argv[i]), argv[i]);
    return check_finish();
}
