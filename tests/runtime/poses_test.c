// Sampling, blending, adding, masks and crowds, against values that are known.
#include "runtime/check.h"

#include <string.h>

#define QUARTER_TURN 1.5707963F

enum {
    JOINTS = 29
};

static RgsRig *rig;
static const RgsAnimation *walk, *odd;
static RgsLocalPose *a, *b, *c, *result;
static uint32_t head, hand;

static float value_of(const RgsLocalPose *pose, const char *joint, const char *name)
{
    const uint32_t value = rgs_rig_find_value(rig, rgs_rig_find_joint(rig, joint), name);
    check(value != RGS_NO_INDEX);
    return rgs_local_pose_values(pose)[value];
}

static RgsJointTransform made(float x, float yaw, float scale)
{
    return (RgsJointTransform){{x, 0, 0}, {0, sinf(yaw / 2), 0, cosf(yaw / 2)}, {scale, scale, scale}};
}

static void fill(RgsLocalPose *pose, RgsJointTransform transform)
{
    rgs_local_pose_reset(pose);
    for (uint32_t joint = 0; joint < JOINTS; joint++)
        check_ok(rgs_local_pose_set(pose, joint, &transform));
}

static void test_version_1_plays_the_same(void)
{
    check_ok(rgs_animation_sample(odd, 0.1F, 0, a));
    check_near(fabsf(check_joint(a, rgs_rig_find_joint(rig, "forearm_L")).rotation[0]),
               sin(QUARTER_TURN * 20 / 90), 2e-5);
    check_near(check_joint(a, head).scale[0], 1.05, 1e-5);
    check_near(check_joint(a, rgs_rig_find_joint(rig, "thumb_R")).translation[0], 5, 1e-5);
    check_near(value_of(a, "hand_L", "grip"), 0.1, 1e-6);
    check(value_of(a, "Face", "brow_L") == 0.7F);
    check_ok(rgs_animation_sample(odd, nextafterf(0.5F, 0), 0, a));
    check(value_of(a, "head", "mood") == 0 && value_of(a, "hand_L", "visibility") == 1);
    check_ok(rgs_animation_sample(odd, 0.5F, 0, a));
    check(value_of(a, "head", "mood") == 2 && value_of(a, "hand_L", "visibility") == 0);
}

static void test_the_ends_hold(void)
{
    for (int end = 0; end < 2; end++) {
        check_ok(rgs_animation_sample(walk, end ? rgs_animation_info(walk).duration : 0, RGS_MOTION_ALL, a));
        check_ok(rgs_animation_sample(walk, end ? 3e38F : -3e38F, RGS_MOTION_ALL, b));
        check_poses(rig, a, b, 1e-6);
    }
}

static void test_mirroring_exchanges_values_and_undoes_itself(void)
{
    check_ok(rgs_animation_sample(odd, 0.75F, RGS_MIRRORED, a));
    check(value_of(a, "Face", "brow_R") == 0.7F && value_of(a, "Face", "brow_L") == 0);
    check(value_of(a, "hand_R", "visibility") == 0 && value_of(a, "hand_L", "visibility") == 1);
    check(value_of(a, "hand_R", "grip") == 0.75F && value_of(a, "head", "mood") == 2);
    check_ok(rgs_local_pose_mirror(a));
    check_ok(rgs_animation_sample(odd, 0.75F, 0, b));
    check_poses(rig, a, b, 1e-5);
}

static void test_the_base_fills_what_the_weights_leave(void)
{
    fill(a, made(1, 0, 1));
    fill(b, made(3, QUARTER_TURN, 2));
    fill(c, made(7, 0, 1));
    check_ok(rgs_local_pose_blend(result, a, &(RgsWeightedPose){b, 0.5F, NULL}, 1));
    check_transforms(check_joint(result, head), made(2, QUARTER_TURN / 2, 1.5F), 1e-6);
    check_ok(rgs_local_pose_blend(result, c, (RgsWeightedPose[]){{a, 4, NULL}, {b, 4, NULL}}, 2));
    check_transforms(check_joint(result, head), made(2, QUARTER_TURN / 2, 1.5F), 1e-6);
    check_ok(rgs_local_pose_blend(c, c, (RgsWeightedPose[]){{a, 0.25F, NULL}, {b, 0.25F, NULL}}, 2));
    check_near(check_joint(c, head).translation[0], 4.5, 1e-6);
    check_ok(rgs_local_pose_blend(result, NULL, &(RgsWeightedPose){b, 0, NULL}, 1));
    rgs_local_pose_reset(a);
    check_poses(rig, result, a, 1e-6);
}

static void test_a_blend_goes_the_short_way(void)
{
    fill(a, made(0, 2 * QUARTER_TURN - 0.2F, 1));
    fill(b, made(0, -2 * QUARTER_TURN + 0.2F, 1));
    check_ok(rgs_local_pose_blend(result, a, &(RgsWeightedPose){b, 0.5F, NULL}, 1));
    check_transforms(check_joint(result, head), made(0, 2 * QUARTER_TURN, 1), 1e-6);
}

static void test_a_mask_limits_joints_and_their_values(void)
{
    RgsMask *mask = rgs_mask_new(rig);
    check_ok(rgs_mask_set_branch(mask, rgs_rig_find_joint(rig, "shoulder_L"), 1));
    check_ok(rgs_mask_set_joint(mask, hand, 0.5F));
    check_ok(rgs_mask_set_value(mask, rgs_rig_find_value(rig, RGS_ALL_JOINTS, "brow_L"), 1));
    fill(a, made(1, 0, 1));
    fill(b, made(3, 0, 1));
    check_ok(rgs_local_pose_blend(result, a, &(RgsWeightedPose){b, 1, mask}, 1));
    static const char *const names[] = {"chest", "shoulder_L", "hand_L", "thumb_L", "shoulder_R", "thigh_L"};
    static const float wanted[] = {1, 3, 2, 3, 1, 1};
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++)
        check_near(check_joint(result, rgs_rig_find_joint(rig, names[i])).translation[0], wanted[i], 1e-6);
    check_ok(rgs_animation_sample(odd, 1, 0, b));
    check_ok(rgs_local_pose_blend(result, NULL, &(RgsWeightedPose){b, 1, mask}, 1));
    check(value_of(result, "hand_L", "grip") == 0.5F && value_of(result, "head", "mood") == 0);
    check(value_of(result, "Face", "brow_L") == 0.7F);
    check(rgs_mask_set_branch(mask, rgs_rig_find_joint(rig, "misspelt"), 1) == RGS_OUT_OF_RANGE);
    check_ok(rgs_mask_set_branch(mask, RGS_ALL_JOINTS, 0.25F));
    check(rgs_mask_joint(mask, JOINTS - 1) == 0.25F && rgs_mask_joint(NULL, head) == 1);
    rgs_mask_free(mask);
}

static void test_choices_do_not_mix(void)
{
    check_ok(rgs_animation_sample(odd, 1, 0, b));
    for (int percent = 10; percent < 100; percent += 15) {
        check_ok(rgs_local_pose_blend(result, NULL, &(RgsWeightedPose){b, (float)percent / 100, NULL}, 1));
        check(value_of(result, "head", "mood") == (percent > 50 ? 2 : 0));
        check_near(value_of(result, "hand_L", "grip"), percent / 100.0, 1e-6);
    }
}

static void test_adding_applies_the_difference(void)
{
    check_scramble(rig, a);
    check_scramble(rig, b);
    check_ok(rgs_local_pose_copy(result, a));
    check_ok(rgs_local_pose_add(result, &(RgsWeightedPose){b, 1, NULL}, a));
    check_poses(rig, result, b, 2e-6);
    fill(a, made(1, 0.3F, 2));
    fill(b, made(3, 0.3F + QUARTER_TURN, 4));
    fill(result, made(10, 1, 3));
    check_ok(rgs_local_pose_add(result, &(RgsWeightedPose){b, 0.5F, NULL}, a));
    check_transforms(check_joint(result, hand), made(11, 1 + QUARTER_TURN / 2, 4.5F), 1e-6);
}

static void test_the_rest_pose_skins_to_nothing(void)
{
    RgsMatrix models[JOINTS], skinning[JOINTS], one;
    rgs_local_pose_reset(a);
    const RgsJointTransform object = made(4, 1, 2);
    const RgsMatrix place = rgs_joint_transform_to_matrix(&object);
    rgs_local_pose_to_model(a, &place, models);
    check_ok(rgs_rig_skin_matrices(rig, 0, models, skinning));
    for (uint32_t i = 0; i < rgs_rig_skin(rig, 0).joint_count; i++)
        check_matrices(&skinning[i], &place, 1, 2e-6);
    check_scramble(rig, a);
    rgs_local_pose_to_model(a, NULL, models);
    check_ok(rgs_local_pose_joint_to_model(a, hand, &one));
    check_matrices(&one, &models[hand], 1, 2e-6);
}

static void check_member(const RgsCrowdMember *member)
{
    RgsLocalPose *poses[RGS_MOST_CROWD_CLIPS] = {a, b, c, result};
    RgsWeightedPose inputs[RGS_MOST_CROWD_CLIPS];
    for (int i = 0; i < RGS_MOST_CROWD_CLIPS; i++) {
        const RgsCrowdClip *clip = &member->clips[i];
        check_ok(rgs_animation_sample(clip->animation, clip->time, clip->flags, poses[i]));
        inputs[i] = (RgsWeightedPose){poses[i], clip->weight, NULL};
    }
    check_ok(rgs_local_pose_blend(result, NULL, inputs, RGS_MOST_CROWD_CLIPS));
    RgsMatrix models[JOINTS];
    rgs_local_pose_to_model(result, member->place, models);
    check_matrices(member->models, models, JOINTS, 1e-5);
    if (member->values)
        check_floats(member->values, rgs_local_pose_values(result), rgs_rig_value_count(rig), 1e-6);
}

static void test_a_crowd_equals_the_single_calls(void)
{
    enum {
        MEMBERS = 101
    };
    static RgsMatrix models[MEMBERS][JOINTS];
    static float values[MEMBERS][16];
    const RgsJointTransform object = made(4, 1, 2);
    const RgsMatrix place = rgs_joint_transform_to_matrix(&object);
    RgsCrowdMember members[MEMBERS];
    for (int i = 0; i < MEMBERS; i++) {
        members[i] = (RgsCrowdMember){.place = i % 2 ? &place : NULL, models[i], i % 3 ? values[i] : NULL};
        for (int clip = 0; clip < RGS_MOST_CROWD_CLIPS; clip++) {
            members[i].clips[clip] =
                (RgsCrowdClip){rgs_rig_animation(rig, (uint32_t)check_random(0, 3)), check_random(0, 1),
                               fmaxf(0, check_random(-1.5F, 1.5F)), (uint32_t)check_random(0, 32)};
        }
    }
    RgsCrowd *crowd = rgs_crowd_new(rig);
    check_ok(rgs_crowd_evaluate(crowd, members, MEMBERS));
    for (int i = 0; i < MEMBERS; i++)
        check_member(&members[i]);
    models[0][0].columns[0][0] = 77;
    members[MEMBERS - 1].clips[0] = (RgsCrowdClip){walk, NAN, 1, 0};
    check(rgs_crowd_evaluate(crowd, members, MEMBERS) == RGS_NOT_FINITE && models[0][0].columns[0][0] == 77);
    members[MEMBERS - 1].clips[0] = (RgsCrowdClip){walk, 0, NAN, 0};
    check(rgs_crowd_evaluate(crowd, members, MEMBERS) == RGS_NOT_FINITE);
    check_ok(rgs_crowd_evaluate(crowd, NULL, 0));
    rgs_crowd_free(crowd);
}

static void test_bad_arguments_change_nothing(void)
{
    RgsRig *other = check_fixture_rig();
    RgsLocalPose *foreign = rgs_local_pose_new(other);
    RgsMask *mask = rgs_mask_new(other);
    check_scramble(rig, a);
    check_ok(rgs_local_pose_copy(b, a));
    static const float broken[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < 3; i++) {
        const RgsJointTransform transform = made(broken[i], 0, 1);
        check(rgs_animation_sample(walk, broken[i], 0, a) == RGS_NOT_FINITE);
        check(rgs_local_pose_blend(a, NULL, &(RgsWeightedPose){c, broken[i], NULL}, 1) == RGS_NOT_FINITE);
        check(rgs_local_pose_add(a, &(RgsWeightedPose){c, broken[i], NULL}, NULL) == RGS_NOT_FINITE);
        check(rgs_local_pose_set(a, 0, &transform) == RGS_NOT_FINITE);
        check(rgs_local_pose_set_value(a, 0, broken[i]) == RGS_NOT_FINITE);
        check(rgs_mask_set_branch(mask, 0, broken[i]) == RGS_NOT_FINITE);
    }
    check(rgs_animation_sample(NULL, 0, 0, a) == RGS_OUT_OF_RANGE);
    check(rgs_animation_sample(walk, 0, 32, a) == RGS_OUT_OF_RANGE);
    check(rgs_local_pose_blend(a, NULL, &(RgsWeightedPose){c, -1, NULL}, 1) == RGS_OUT_OF_RANGE);
    check(rgs_local_pose_set(a, 0, &(RgsJointTransform){0}) == RGS_OUT_OF_RANGE);
    check(rgs_mask_set_joint(mask, JOINTS, 1) == RGS_OUT_OF_RANGE);
    check(rgs_rig_skin_matrices(rig, 1, NULL, NULL) == RGS_OUT_OF_RANGE);
    check(rgs_animation_sample(rgs_rig_animation(other, 0), 0, 0, a) == RGS_OTHER_RIG);
    check(rgs_local_pose_blend(a, foreign, NULL, 0) == RGS_OTHER_RIG);
    check(rgs_local_pose_add(a, &(RgsWeightedPose){c, 1, mask}, NULL) == RGS_OTHER_RIG);
    check(rgs_local_pose_copy(a, foreign) == RGS_OTHER_RIG);
    check_poses(rig, a, b, 0);
    check(strstr(rgs_status_text(RGS_NOT_FINITE), "NaN") && rgs_status_text((RgsStatus)1000));
    rgs_mask_free(mask);
    rgs_local_pose_free(foreign);
    rgs_rig_free(other);
}

int main(void)
{
    rig = check_fixture_rig();
    walk = rgs_rig_find_animation(rig, "Walk");
    odd = rgs_rig_find_animation(rig, "Odd");
    head = rgs_rig_find_joint(rig, "head");
    hand = rgs_rig_find_joint(rig, "hand_L");
    RgsLocalPose **poses[] = {&a, &b, &c, &result};
    for (size_t i = 0; i < 4; i++)
        *poses[i] = rgs_local_pose_new(rig);
    check_run(test_version_1_plays_the_same);
    check_run(test_the_ends_hold);
    check_run(test_mirroring_exchanges_values_and_undoes_itself);
    check_run(test_the_base_fills_what_the_weights_leave);
    check_run(test_a_blend_goes_the_short_way);
    check_run(test_a_mask_limits_joints_and_their_values);
    check_run(test_choices_do_not_mix);
    check_run(test_adding_applies_the_difference);
    check_run(test_the_rest_pose_skins_to_nothing);
    check_run(test_a_crowd_equals_the_single_calls);
    check_run(test_bad_arguments_change_nothing);
    for (size_t i = 0; i < 4; i++)
        rgs_local_pose_free(*poses[i]);
    rgs_rig_free(rig);
    return check_finish();
}
