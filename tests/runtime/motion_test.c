// What must hold of root motion for any clip and any flags.
#include "runtime/algebra.h"
#include "runtime/check.h"

enum {
    JOINTS = 29,
    ALL_FLAGS = RGS_MOTION_ALL | RGS_MIRRORED
};

static const RgsJointTransform origin = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
static RgsRig *rig;
static const RgsAnimation *walk, *turn;
static RgsLocalPose *pose;

static RgsMotion motion_of(const RgsAnimation *animation, float from, float to, int64_t loops, uint32_t flags)
{
    RgsMotion motion;
    check_ok(rgs_animation_motion(animation, from, to, loops, flags, &motion));
    return motion;
}

static RgsMatrix hips_at(const RgsAnimation *animation, float time, uint32_t flags, const RgsMatrix *place)
{
    RgsMatrix models[JOINTS];
    check_ok(rgs_animation_sample(animation, time, flags, pose));
    rgs_local_pose_to_model(pose, place, models);
    return models[rgs_rig_find_joint(rig, "hips")];
}

static void test_a_loop_of_walk_is_one_stride(void)
{
    const float duration = rgs_animation_info(walk).duration;
    const float stride =
        hips_at(walk, duration, 0, NULL).columns[3][2] - hips_at(walk, 0, 0, NULL).columns[3][2];
    check(stride > 1);
    static const int64_t counts[] = {1, -1, 7, 1000000, INT64_MIN};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        const RgsMotion motion = motion_of(walk, 0, 0, counts[i], RGS_MOTION_GROUND);
        check_near(motion.translation[2] / (double)counts[i], stride, 1e-5);
        check_near(motion.translation[0] / (double)counts[i], 0, 1e-5);
        check(motion.translation[1] == 0 && motion.turn[1] == 0);
    }
}

// The object starts wherever the first frame's travel puts it, which the first poses give away.
static void test_the_object_and_the_pose_add_up_to_the_clip(void)
{
    for (uint32_t flags = 0; flags <= ALL_FLAGS; flags++) {
        const RgsMatrix whole = hips_at(turn, 0, flags & RGS_MIRRORED, NULL),
                        left = hips_at(turn, 0, flags, NULL);
        RgsJointTransform object = origin;
        for (int axis = 0; axis < 3; axis++)
            object.translation[axis] = whole.columns[3][axis] - left.columns[3][axis];
        const float time = check_random(0.05F, 0.2F);
        const RgsMotion motion = motion_of(turn, 0, time, 0, flags);
        rgs_motion_apply(&motion, &object);
        const RgsMatrix place = rgs_joint_transform_to_matrix(&object);
        const RgsMatrix got = hips_at(turn, time, flags, &place),
                        want = hips_at(turn, time, flags & RGS_MIRRORED, NULL);
        check_matrices(&got, &want, 1, 2e-6);
        for (uint32_t axis = 0; axis < 3; axis++)
            check((motion.translation[axis] != 0) == ((flags & 1U << axis) != 0));
        check((motion.turn[1] != 0) == ((flags & RGS_MOTION_TURN) != 0));
    }
}

static void test_many_steps_equal_one(void)
{
    const float duration = rgs_animation_info(turn).duration;
    for (uint32_t flags = 0; flags <= ALL_FLAGS; flags++) {
        RgsJointTransform stepped = origin;
        RgsMatrix product = rgs_identity;
        float time = 0.05F, angle = 0;
        int64_t loops = 0;
        for (int step = 0; step < 20; step++) {
            const float next = check_random(0, duration);
            const int64_t passed = (int64_t)check_random(-4, 9);
            const RgsMotion motion = motion_of(turn, time, next, passed, flags);
            const RgsMatrix matrix = rgs_motion_to_matrix(&motion);
            product = rgs_matrix_multiply(&product, &matrix);
            rgs_motion_apply(&motion, &stepped);
            angle += motion.turn[1];
            time = next;
            loops += passed;
        }
        const RgsMotion whole = motion_of(turn, 0.05F, time, loops, flags);
        const RgsMatrix want = rgs_motion_to_matrix(&whole), got = rgs_joint_transform_to_matrix(&stepped);
        check_matrices(&got, &want, 1, 2e-5);
        check_matrices(&product, &want, 1, 2e-5);
        check_near(angle, whole.turn[1], 1e-5);
    }
}

static void test_mirrored_travel_is_the_reflection(void)
{
    const RgsMotion plain = motion_of(turn, 0.03F, 0.1F, 5, RGS_MOTION_ALL),
                    mirrored = motion_of(turn, 0.03F, 0.1F, 5, ALL_FLAGS);
    check_floats(mirrored.translation,
                 (float[]){-plain.translation[0], plain.translation[1], plain.translation[2]}, 3, 1e-6);
    check(fabsf(plain.turn[1]) > 0.1F && mirrored.turn[1] == -plain.turn[1]);
}

static void test_the_object_steps_as_far_as_its_scale(void)
{
    const RgsMotion motion = {{1, 0, 2}, {0, 0.5F, 0}};
    const RgsMatrix step = rgs_motion_to_matrix(&motion);
    check_near(step.columns[2][0], sin(0.5), 1e-6);
    for (int reflected = 0; reflected < 2; reflected++) {
        RgsJointTransform object = {{5, 1, 3}, {0.5F, 0.5F, 0.5F, 0.5F}, {reflected ? -3 : 3, 3, 3}};
        const RgsMatrix before = rgs_joint_transform_to_matrix(&object),
                        want = rgs_matrix_multiply(&before, &step);
        rgs_motion_apply(&motion, &object);
        const RgsMatrix got = rgs_joint_transform_to_matrix(&object);
        check_matrices(&got, &want, 1, 1e-6);
    }
}

static void test_no_travel_and_no_number(void)
{
    RgsMotion motion = motion_of(rgs_rig_find_animation(rig, "Odd"), 0, 0.5F, 3, ALL_FLAGS);
    check(motion.translation[0] == 0 && motion.translation[2] == 0 && motion.turn[1] == 0);
    check(rgs_animation_motion(walk, NAN, 0, 0, RGS_MOTION_ALL, &motion) == RGS_NOT_FINITE);
    check(rgs_animation_motion(walk, 0, INFINITY, 0, RGS_MOTION_ALL, &motion) == RGS_NOT_FINITE);
}

int main(void)
{
    rig = check_fixture_rig();
    walk = rgs_rig_find_animation(rig, "Walk");
    turn = rgs_rig_find_animation(rig, "Turn");
    pose = rgs_local_pose_new(rig);
    check_run(test_a_loop_of_walk_is_one_stride);
    check_run(test_the_object_and_the_pose_add_up_to_the_clip);
    check_run(test_many_steps_equal_one);
    check_run(test_mirrored_travel_is_the_reflection);
    check_run(test_the_object_steps_as_far_as_its_scale);
    check_run(test_no_travel_and_no_number);
    rgs_local_pose_free(pose);
    rgs_rig_free(rig);
    return check_finish();
}
