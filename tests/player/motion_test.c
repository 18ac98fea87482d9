// The one motion of a step. `walk` goes 1 m along +Z in 1 s.
#include "player/playing.h"

#define FRAME (1 / 60.0F)

static void test_seam(Scene *scene)
{
    play(scene, "walk", .time = 0.9F);
    check_near(advance(scene, 0.2F, 1), 0.2, 1e-5);
}

static void test_long_steps(Scene *scene)
{
    const RgsPlayback walk = play(scene, "walk", .layer = 0);
    check_near(advance(scene, -2.5F, 1), -2.5, 1e-5);
    check_near(advance(scene, 1e6F, 1), 1e6, 0.5);
    check_near(rgs_player_playback(scene->player, walk).time, 0.5, 1e-6);
    play(scene, "run", .weight = 3);
    check_near(advance(scene, 1e6F, 1), 1e6 * (0.25 + 0.75 * 1.25), 20);
    check(isfinite(advance(scene, 3e38F, 1)));
}

static void test_once(Scene *scene)
{
    const RgsPlayback walk = play(scene, "walk", .ending = RGS_END_HOLD);
    const double steps[] = {0.3, 0.3, 0.3, 0.1, 0};
    for (int i = 0; i < 5; i++) {
        check_near(advance(scene, 0.3F, 1), steps[i], 1e-5);
        check(rgs_player_playback(scene->player, walk).has_ended == (i >= 3));
    }
    check_ok(rgs_player_set_speed(scene->player, walk, -2));
    check(!rgs_player_playback(scene->player, walk).has_ended);
    check_near(advance(scene, 0.3F, 5), -1, 1e-5);
}

static void test_an_hour(Scene *scene)
{
    play(scene, "walk", .layer = 0);
    check_near(advance(scene, FRAME, 216000), 3600, 0.01);
}

static void test_seek_and_pause(Scene *scene)
{
    const RgsPlayback walk = play(scene, "walk", .time = 0.8F);
    check_ok(rgs_player_seek(scene->player, walk, 0.1F));
    check_near(advance(scene, 0, 1), 0, 0);
    check_near(advance(scene, 0.1F, 1), 0.1, 1e-5);
    check_ok(rgs_player_seek(scene->player, walk, -2.25F));
    check_ok(rgs_player_set_speed(scene->player, walk, 0));
    check_near(advance(scene, 5, 1), 0, 0);
    check_near(rgs_player_playback(scene->player, walk).time, 0.75, 0);
}

static void test_opposed_walks(Scene *scene)
{
    play(scene, "walk", .weight = 0.51F);
    play(scene, "back", .weight = 0.49F);
    check_near(advance(scene, FRAME, 60), 0.02, 1e-4);
}

static void test_swaying_idle(Scene *scene)
{
    play(scene, "walk", .weight = 0.5F);
    play(scene, "sway", .weight = 0.5F);
    for (int frame = 1; frame <= 120; frame++) {
        advance(scene, FRAME, 1);
        check_place(scene, 0, 0, 0.5 * frame / 60, 1e-4);
    }
}

static void test_layers(Scene *scene)
{
    play(scene, "walk", .layer = 0);
    play(scene, "back", .layer = 2, .weight = 4);
    check_near(advance(scene, FRAME, 60), -1, 1e-4);
    check_ok(rgs_player_limit_layer(scene->player, 2, joint(scene, "spine")));
    check_near(advance(scene, FRAME, 60), 1, 1e-4);

    RgsMask *mask = rgs_mask_new(scene->rig);
    check_ok(rgs_mask_set_branch(mask, RGS_ALL_JOINTS, 0.5F));
    check_ok(rgs_player_mask_layer(scene->player, 2, mask));
    rgs_mask_free(mask);
    check_ok(rgs_player_set_layer(scene->player, 2, RGS_LAYER_BLEND, 0.5F));
    check_near(advance(scene, FRAME, 60), 0.75 - 0.25, 1e-4);
    check_ok(rgs_player_set_layer(scene->player, 2, RGS_LAYER_ADD, 0.25F));
    check_near(advance(scene, FRAME, 60), 1 - 4 * 0.5 * 0.25, 1e-4);
}

static void test_flags(Scene *scene)
{
    const RgsPlayback climb = play(scene, "climb", .layer = 0);
    for (uint32_t flags = 0; flags <= RGS_MOTION_ALL; flags++) {
        check_ok(rgs_player_set_flags(scene->player, climb, flags));
        advance(scene, 2, 1);
        for (uint32_t axis = 0; axis < 3; axis++)
            check_near(scene->step.motion.translation[axis], flags & 1U << axis ? 2 * (axis + 1) : 0, 1e-4);
    }
}

static void test_arc(Scene *scene)
{
    static const int counts[] = {1, 3, 14, 288};
    for (int i = 0; i < 8; i++) {
        const int count = counts[i / 2], side = i % 2 ? -1 : 1;
        start_again(scene, NULL);
        play(scene, "arc", .flags = RGS_MOTION_GROUND | (i % 2 ? RGS_MIRRORED : 0));
        advance(scene, 2 / (float)count, count);
        check_place(scene, 2 * side, 0, 0, 2e-4);
        check_near(scene->turn, 180 * side, 0.01);
        advance(scene, -7 / (float)count, count);
        check_place(scene, side, 0, -1, 5e-4);
    }
}

// Half of an arc is the same circle at half the pace. Half of it with half a walk is a wider one.
static void test_blended_arc(Scene *scene)
{
    const double radius = (1 + acos(0)) / acos(0);
    for (int count = 1; count <= 256; count *= 4) {
        start_again(scene, NULL);
        play(scene, "arc", .weight = 0.5F);
        advance(scene, 2 / (float)count, count);
        check_place(scene, 1, 0, 1, 3e-4);
        start_again(scene, NULL);
        play(scene, "arc", .weight = 0.5F);
        play(scene, "walk", .weight = 0.5F);
        advance(scene, 4 / (float)count, count);
        check_place(scene, 2 * radius, 0, 0, 5e-4);
    }
}

// The blend's circle takes 8 s at speed 1, so each of these ends half way round it.
static void test_long_blended_arc(Scene *scene)
{
    static const float steps[][2] = {{12, 1}, {100, 1}, {3604, 1}, {-3604, 1}, {40004, 1}, {0.125F, 96}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        start_again(scene, NULL);
        play(scene, "arc", .weight = 0.5F, .speed = steps[i][1]);
        play(scene, "walk", .weight = 0.5F, .speed = steps[i][1]);
        advance(scene, steps[i][0], 1);
        check_place(scene, 2 * (1 + acos(0)) / acos(0), 0, 0, 0.02);
    }
}

// Clips of an uneven pace, through a fade and the end of one that plays once.
static void test_long_blend_goes_where_short_steps_go(Scene *scene)
{
    RgsJointTransform ends[2];
    for (int i = 0; i < 2; i++) {
        start_again(scene, NULL);
        play(scene, "Turn", .weight = 0.6F, .sync_group = 1);
        play(scene, "Limp", .weight = 0.4F, .sync_group = 1, .fade_in = 3);
        play(scene, "arc", .layer = 1, .weight = 0.25F, .ending = RGS_END_HOLD);
        advance(scene, i == 0 ? 600 : 1 / 32.0F, i == 0 ? 1 : 600 * 32);
        ends[i] = scene->object;
    }
    check_transforms(ends[0], ends[1], 0.005);
}

static void test_fades_at_any_step(Scene *scene)
{
    for (int count = 1; count <= 343; count *= 7) {
        start_again(scene, NULL);
        play(scene, "walk", .layer = 0);
        play(scene, "back", .fade_in = 0.5F, .is_exclusive = true);
        check_near(advance(scene, 2 / (float)count, count), 0 - 1.5, 1e-4);
        play(scene, "walk", .layer = 1, .ending = RGS_END_STOP, .fade_out = 0.4F);
        check_near(advance(scene, 2 / (float)count, count), 0.6 + 0 - 1, 1e-4);
    }
}

static void test_acrobatics(Scene *scene)
{
    static const char *const names[] = {"somersault", "cartwheel", "pirouette"};
    for (int i = 0; i < 3; i++) {
        start_again(scene, NULL);
        play(scene, names[i], .layer = 0);
        advance(scene, FRAME, 60);
        check_near(scene->turn, i == 2 ? 360 : 0, 0.1);
        check_place(scene, 0, 0, 0, 1e-3);
    }
}

static void test_one_key(Scene *scene)
{
    check_ok(rgs_animation_sample(clip(scene, "pose"), 0, RGS_MOTION_ALL, scene->expected));
    play(scene, "pose", .flags = RGS_MOTION_ALL);
    advance(scene, FRAME, 10);
    advance(scene, -1e30F, 1);
    check_place(scene, 0, 0, 0, 0);
    check_near(pose_error(scene), 0, 0);
}

static void test_late_first_key(Scene *scene)
{
    play(scene, "late", .layer = 0);
    for (int frame = 0; frame < 150; frame++)
        check_near(advance(scene, FRAME, 1), FRAME, 1e-5);
}

static void test_scaled_object(Scene *scene)
{
    scene->object = (RgsJointTransform){{5, 0, 3}, {0, sqrtf(0.5F), 0, sqrtf(0.5F)}, {2, 2, 2}};
    play(scene, "arc", .layer = 0);
    advance(scene, 1, 1);
    check_place(scene, 7, 0, 1, 1e-4);
    const RgsMatrix matrix = rgs_motion_to_matrix(&scene->step.motion);
    check_near(matrix.columns[2][0], 1, 1e-5);
    check_near(matrix.columns[3][0], 1, 1e-4);
    check_near(matrix.columns[3][2], 1, 1e-4);
}

// What leaves the pose reaches the object: together they are the clip.
static void test_nothing_slides(Scene *scene)
{
    static const char *const names[] = {"Limp", "Turn"};
    for (uint32_t flags = 0; flags < 2 * RGS_MIRRORED; flags++) {
        const char *name = names[flags / 2 % 2];
        start_again(scene, NULL);
        const RgsPlayback playback = play(scene, name, .flags = flags);
        RgsMatrix played[64], plain[64];
        check(rgs_rig_joint_count(scene->rig) <= 64);
        double first[3] = {0};
        for (int step = 0; step < 9; step++) {
            const float time = rgs_player_playback(scene->player, playback).time;
            const RgsMatrix place = rgs_joint_transform_to_matrix(&scene->object);
            check_ok(rgs_player_pose(scene->player, scene->pose));
            check_ok(rgs_animation_sample(clip(scene, name), time, flags & RGS_MIRRORED, scene->expected));
            rgs_local_pose_to_model(scene->pose, &place, played);
            rgs_local_pose_to_model(scene->expected, NULL, plain);
            const uint32_t foot = joint(scene, "foot_L");
            for (int axis = 0; axis < 3; axis++) {
                const double gap = played[foot].columns[3][axis] - plain[foot].columns[3][axis];
                first[axis] = step == 0 ? gap : first[axis];
                check_near(gap, first[axis], 1e-4);
            }
            advance(scene, 0.1F, 1);
        }
    }
}

const Case cases[] = {
    {"seam", test_seam},
    {"long-steps", test_long_steps},
    {"once", test_once},
    {"an-hour", test_an_hour},
    {"seek-and-pause", test_seek_and_pause},
    {"opposed-walks", test_opposed_walks},
    {"swaying-idle", test_swaying_idle},
    {"layers", test_layers},
    {"flags", test_flags},
    {"arc", test_arc},
    {"blended-arc", test_blended_arc},
    {"long-blended-arc", test_long_blended_arc},
    {"long-blend-goes-where-short-steps-go", test_long_blend_goes_where_short_steps_go},
    {"fades-at-any-step", test_fades_at_any_step},
    {"acrobatics", test_acrobatics},
    {"one-key", test_one_key},
    {"late-first-key", test_late_first_key},
    {"scaled-object", test_scaled_object},
    {"nothing-slides", test_nothing_slides},
    {0},
};
