// Fades, layers and the pose that they give.
#include "player/playing.h"

static double weight_of(const Scene *scene, RgsPlayback playback)
{
    return rgs_player_playback(scene->player, playback).weight;
}

static bool is_playing(const Scene *scene, RgsPlayback playback)
{
    return rgs_player_playback(scene->player, playback).animation != NULL;
}

static double value_of(Scene *scene, const char *name)
{
    const uint32_t index = rgs_rig_find_value(scene->rig, RGS_ALL_JOINTS, name);
    check(index != RGS_NO_INDEX);
    check_ok(rgs_player_pose(scene->player, scene->pose));
    return rgs_local_pose_values(scene->pose)[index];
}

static void test_fade_and_stop(Scene *scene)
{
    const RgsPlayback wave = play(scene, "Wave", .fade_in = 1, .speed = 0);
    check_near(pose_error(scene), 0, 0);
    advance(scene, 0.25F, 1);
    check_near(weight_of(scene, wave), 0.25, 1e-6);
    check_ok(rgs_player_stop(scene->player, wave, 1));
    check(rgs_player_playback(scene->player, wave).is_stopping);
    check_ok(rgs_player_fade(scene->player, wave, 0.75F, 0.5F));
    advance(scene, -0.25F, 1);
    check_near(weight_of(scene, wave), 0.5, 1e-6);
    advance(scene, 9, 1);
    check_near(weight_of(scene, wave), 0.75, 0);
    for (int frame = 0; frame < 4; frame++) {
        check_ok(rgs_player_stop(scene->player, wave, 1));
        advance(scene, 0.25F, 1);
    }
    check(rgs_player_playback(scene->player, wave).has_ended && !is_playing(scene, wave));
    check(rgs_player_fade(scene->player, wave, 1, 0) == RGS_NOT_PLAYING);
    check_near(pose_error(scene), 0, 0);
}

static void test_fade_at_the_end(Scene *scene)
{
    const RgsPlayback walk = play(scene, "walk", .ending = RGS_END_STOP, .speed = 0.5F, .fade_out = 1);
    advance(scene, 0.9F, 1);
    check_near(weight_of(scene, walk), 1, 0);
    advance(scene, 0.85F, 1);
    check_near(weight_of(scene, walk), 0.25, 1e-6);
    advance(scene, 0.26F, 1);
    check(!is_playing(scene, walk));
}

// However often its mind is changed, the rest pose never shows through.
static void test_interrupted_fades(Scene *scene)
{
    start_again(scene, &(RgsPlayerOptions){.most_playbacks = 4});
    const RgsPlayback other = play(scene, "Wave", .layer = 1, .weight = 0);
    play(scene, "walk", .layer = 0);
    RgsPlayback last = 0;
    for (int i = 0; i < 50; i++) {
        check_ok(
            rgs_player_cross_fade(scene->player, 0, clip(scene, "walk"), 0.1F * (float)(1 + i % 4), &last));
        check_near(advance(scene, 0.02F, 1), 0.02, 1e-6);
    }
    advance(scene, 1, 1);
    check(weight_of(scene, last) == 1 && !is_playing(scene, last - 1) && is_playing(scene, other));
    check_ok(rgs_player_stop_layer(scene->player, 0, 0));
    check(!is_playing(scene, last) && is_playing(scene, other));
}

static void test_blend(Scene *scene)
{
    play(scene, "Walk", .weight = 3);
    play(scene, "Limp", .flags = RGS_MOTION_GROUND | RGS_MIRRORED);
    advance(scene, 0.25F, 1);
    check_ok(rgs_animation_sample(clip(scene, "Walk"), 0.25F, RGS_MOTION_GROUND, scene->pose));
    check_ok(
        rgs_animation_sample(clip(scene, "Limp"), 0.25F, RGS_MOTION_GROUND | RGS_MIRRORED, scene->expected));
    const RgsWeightedPose inputs[] = {{scene->pose, 0.75F, NULL}, {scene->expected, 0.25F, NULL}};
    check_ok(rgs_local_pose_blend(scene->expected, NULL, inputs, 2));
    check_near(pose_error(scene), 0, 1e-5);
}

static void test_start_joint(Scene *scene)
{
    play(scene, "Walk", .time = 0.25F);
    play(scene, "Wave", .time = 1, .layer = 3);
    check_ok(rgs_player_limit_layer(scene->player, 3, joint(scene, "shoulder_R")));
    check_ok(rgs_animation_sample(clip(scene, "Walk"), 0.25F, RGS_MOTION_GROUND, scene->expected));
    check(pose_error(scene) > 0.2);
    check_ok(rgs_animation_sample(clip(scene, "Wave"), 1, RGS_MOTION_GROUND, scene->pose));
    for (uint32_t index = joint(scene, "shoulder_R"); index <= joint(scene, "thumb_R"); index++) {
        RgsJointTransform transform;
        check_ok(rgs_local_pose_get(scene->pose, index, &transform));
        check_ok(rgs_local_pose_set(scene->expected, index, &transform));
    }
    check_near(pose_error(scene), 0, 1e-5);
    check_ok(rgs_player_limit_layer(scene->player, 3, RGS_ALL_JOINTS));
    check_ok(rgs_animation_sample(clip(scene, "Wave"), 1, RGS_MOTION_GROUND, scene->expected));
    check_near(pose_error(scene), 0, 0);
}

static void test_adding(Scene *scene)
{
    check_ok(rgs_player_set_layer(scene->player, 1, RGS_LAYER_ADD, 1));
    const RgsPlayback base = play(scene, "Limp", .speed = 0);
    const RgsPlayback added = play(scene, "Limp", .layer = 1);
    check_ok(rgs_animation_sample(clip(scene, "Limp"), 0, RGS_MOTION_GROUND, scene->expected));
    check_near(pose_error(scene), 0, 1e-5);
    advance(scene, 0.4F, 1);
    check_ok(rgs_animation_sample(clip(scene, "Limp"), 0.4F, RGS_MOTION_GROUND, scene->expected));
    check_near(pose_error(scene), 0, 1e-5);

    check_ok(rgs_player_set_layer(scene->player, 1, RGS_LAYER_ADD_FROM_REST, 1));
    check(pose_error(scene) > 0.05);
    check_ok(rgs_player_stop(scene->player, base, 0));
    check_near(pose_error(scene), 0, 1e-5);
    check(is_playing(scene, added));
}

static void test_values(Scene *scene)
{
    const RgsPlayback wave = play(scene, "Wave", .time = 1.5F);
    const double raised = value_of(scene, "brow_R");
    check(raised > 0.5 && value_of(scene, "brow_L") < raised);
    check_ok(rgs_player_set_flags(scene->player, wave, RGS_MIRRORED));
    check_near(value_of(scene, "brow_L"), raised, 0);
    play(scene, "walk", .time = 0.5F);
    check_near(value_of(scene, "brow_L"), raised / 2, 1e-6);
    check_near(value_of(scene, "blink"), 0.25, 1e-4);
}

const Case cases[] = {
    {"fade-and-stop", test_fade_and_stop},
    {"fade-at-the-end", test_fade_at_the_end},
    {"interrupted-fades", test_interrupted_fades},
    {"blend", test_blend},
    {"start-joint", test_start_joint},
    {"adding", test_adding},
    {"values", test_values},
    {0},
};
