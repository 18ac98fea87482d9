#include "runtime/algebra.h"
#include "runtime/check.h"

static RgsRig *rig;
static RgsLocalPose *pose, *before;
static RgsReach arm;

static RgsVector place_of(uint32_t joint)
{
    RgsMatrix model;
    check_ok(rgs_local_pose_joint_to_model(pose, joint, &model));
    return rgs_vector_at(model.columns[3]);
}

static float distance(RgsVector a, RgsVector b)
{
    return rgs_vector_length(rgs_vector_subtract(a, b));
}

static RgsVector random_direction(void)
{
    float parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = check_random(-1, 1);
    return rgs_vector_normalize(rgs_vector_at(parts));
}

// Random joint axes, under a chest that is scaled by 0.01 and, in every other round, reflected.
static void scramble(int round)
{
    check_scramble(rig, pose);
    for (uint32_t joint = 0; joint < rgs_rig_joint_count(rig); joint++) {
        RgsJointTransform transform = check_joint(pose, joint);
        const bool is_chest = joint == rgs_rig_find_joint(rig, "chest");
        const bool is_above = joint <= rgs_rig_find_joint(rig, "chest");
        for (int axis = 0; axis < 3; axis++) {
            transform.scale[axis] = is_chest ? (axis == 0 && round % 2 ? -0.01F : 0.01F) : 1;
            transform.translation[axis] *= is_above ? 1 : 100;
        }
        check_ok(rgs_local_pose_set(pose, joint, &transform));
    }
}

static void test_it_comes_as_near_as_the_bones_allow(void)
{
    for (int round = 0; round < 300; round++) {
        scramble(round);
        RgsReach reach = arm;
        // A twist joint may lie between.
        reach.end = round % 3 ? arm.end : rgs_rig_find_joint(rig, "fingers_L");
        const RgsVector start = place_of(reach.start), direction = random_direction();
        const float upper = distance(start, place_of(reach.middle));
        const float lower = distance(place_of(reach.middle), place_of(reach.end));
        const float far = check_random(0.01F, 1.3F) * (upper + lower);
        const float reachable = fminf(fmaxf(far, fabsf(upper - lower)), upper + lower);
        const RgsVector side = rgs_vector_normalize(rgs_vector_cross(direction, random_direction()));
        rgs_vector_store(rgs_vector_add(start, rgs_vector_scale(direction, far)), reach.target);
        rgs_vector_store(rgs_vector_add(start, side), reach.pole);
        reach.has_pole = round % 5 > 0;
        float gap = -1;
        check_ok(rgs_local_pose_reach(pose, &reach, &gap));
        check_near(
            distance(place_of(reach.end), rgs_vector_add(start, rgs_vector_scale(direction, reachable))), 0,
            2e-5);
        check_near(gap, fabsf(far - reachable), 2e-5);
        const RgsVector elbow = rgs_vector_subtract(place_of(reach.middle), start);
        check(!reach.has_pole || rgs_vector_dot(elbow, side) > -1e-4F);
        check(!reach.has_pole || fabsf(rgs_vector_dot(elbow, rgs_vector_cross(side, direction))) < 1e-4F);
    }
}

static void test_a_straight_limb_bends_to_the_pole(void)
{
    for (int side = -1; side <= 1; side += 2) {
        for (uint32_t joint = 0; joint < rgs_rig_joint_count(rig); joint++)
            check_ok(rgs_local_pose_set(
                pose, joint, &(RgsJointTransform){{joint >= arm.middle, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}));
        RgsReach reach = {arm.start, arm.middle, arm.end, {1.2F, 0, 0}, {0, 0, 5 * (float)side}, true, 1};
        check_ok(rgs_local_pose_reach(pose, &reach, NULL));
        check_near(distance(place_of(arm.middle), (RgsVector){0.6F, 0, 0.8F * (float)side}), 0, 1e-5);
        // Straight behind, and then at the shoulder itself.
        for (int far = -1; far <= 0; far++) {
            float gap = -1;
            reach.target[0] = (float)far;
            check_ok(rgs_local_pose_reach(pose, &reach, &gap));
            check_near(gap, 0, 1e-5);
        }
    }
}

static void test_a_limb_that_is_there_stays(void)
{
    scramble(0);
    check_ok(rgs_local_pose_copy(before, pose));
    RgsReach reach = arm;
    rgs_vector_store(place_of(arm.end), reach.target);
    check_ok(rgs_local_pose_reach(pose, &reach, NULL));
    check_poses(rig, pose, before, 1e-4);
}

static void test_the_weight_fades_it_in(void)
{
    float last = INFINITY;
    for (int quarter = 0; quarter <= 4; quarter++) {
        check_ok(rgs_animation_sample(rgs_rig_animation(rig, 0), 0, 0, pose));
        RgsReach reach = arm;
        reach.weight = (float)quarter / 4;
        rgs_vector_store(rgs_vector_add(place_of(arm.start), (RgsVector){0, 0, 0.4F}), reach.target);
        const float untouched = distance(place_of(arm.end), rgs_vector_at(reach.target));
        float gap = -1;
        check_ok(rgs_local_pose_reach(pose, &reach, &gap));
        check(gap < last && (quarter > 0 || gap == untouched));
        last = gap;
    }
    check_near(last, 0, 1e-5);
}

static void test_bad_chains_and_numbers_are_refused(void)
{
    RgsReach reaches[] = {arm, arm, arm, arm, arm};
    reaches[0].end = rgs_rig_find_joint(rig, "hand_R");
    reaches[1].middle = RGS_NO_INDEX;
    reaches[2].start = RGS_NO_INDEX;
    reaches[3].target[1] = NAN;
    reaches[4].weight = NAN;
    for (int i = 0; i < 5; i++)
        check(rgs_local_pose_reach(pose, &reaches[i], NULL) == (i < 3 ? RGS_OUT_OF_RANGE : RGS_NOT_FINITE));
}

int main(void)
{
    rig = check_fixture_rig();
    pose = rgs_local_pose_new(rig);
    before = rgs_local_pose_new(rig);
    arm = (RgsReach){rgs_rig_find_joint(rig, "upper_arm_L"), rgs_rig_find_joint(rig, "forearm_L"),
                     rgs_rig_find_joint(rig, "hand_L"), .weight = 1};
    check_run(test_it_comes_as_near_as_the_bones_allow);
    check_run(test_a_straight_limb_bends_to_the_pole);
    check_run(test_a_limb_that_is_there_stays);
    check_run(test_the_weight_fades_it_in);
    check_run(test_bad_chains_and_numbers_are_refused);
    rgs_local_pose_free(before);
    rgs_local_pose_free(pose);
    rgs_rig_free(rig);
    return check_finish();
}
