// Bad arguments, a full player, a failing allocator, and calls in any order.
#include "player/playing.h"

static void check_refusals(Scene *scene, RgsPlayback walk, float bad, RgsStatus status)
{
    RgsPlayer *player = scene->player;
    const RgsAnimation *run = clip(scene, "run");
    check(rgs_player_play(player, run, play_options(.weight = bad, .is_exclusive = true), NULL) == status);
    check(rgs_player_play(player, run, play_options(.speed = bad), NULL) == status);
    check(rgs_player_play(player, run, play_options(.fade_out = bad), NULL) == status);
    check(rgs_player_cross_fade(player, 0, run, bad, NULL) == status);
    check(rgs_player_fade(player, walk, bad, 0) == status);
    check(rgs_player_fade(player, walk, 0, bad) == status);
    check(rgs_player_stop(player, walk, bad) == status);
    check(rgs_player_stop_layer(player, 0, bad) == status);
    check(rgs_player_set_speed(player, walk, bad) == status);
    check(rgs_player_set_layer(player, 0, RGS_LAYER_ADD, bad) == status);
    if (status != RGS_NOT_FINITE)
        return;
    check(rgs_player_play(player, run, play_options(.time = bad), NULL) == status);
    check(rgs_player_seek(player, walk, bad) == status);
    check(rgs_player_update(player, bad, &scene->step) == status);
}

static void test_bad_arguments(Scene *scene)
{
    RgsPlayer *player = scene->player;
    const RgsAnimation *run = clip(scene, "run");
    const RgsPlayback walk = play(scene, "walk", .time = 0.25F);
    check_ok(rgs_player_pose(player, scene->expected));
    check_refusals(scene, walk, NAN, RGS_NOT_FINITE);
    check_refusals(scene, walk, -INFINITY, RGS_NOT_FINITE);
    check_refusals(scene, walk, -2e6F, RGS_OUT_OF_RANGE);
    const RgsStatus statuses[] = {
        rgs_player_play(player, NULL, NULL, NULL),
        rgs_player_play(player, run, play_options(.layer = 4), NULL),
        rgs_player_play(player, run, play_options(.ending = (RgsEnding)3), NULL),
        rgs_player_play(player, run, play_options(.ending = RGS_END_HOLD, .sync_group = 1), NULL),
        rgs_player_set_flags(player, walk, 32),
        rgs_player_set_layer(player, 0, (RgsLayerMode)3, 1),
        rgs_player_limit_layer(player, 0, rgs_rig_joint_count(scene->rig)),
        rgs_player_limit_layer(player, 0, rgs_rig_find_joint(scene->rig, "misspelt")),
        rgs_player_mask_layer(player, 4, NULL),
        rgs_player_stop_layer(player, 4, 0),
        rgs_player_pose(player, NULL),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        check_near(statuses[i], RGS_OUT_OF_RANGE, 0);
    check(rgs_player_stop(player, 0, 0) == RGS_NOT_PLAYING);
    check_near(pose_error(scene), 0, 0);
    check_near(advance(scene, 0.5F, 1), 0.5, 1e-5);
}

static void test_full(Scene *scene)
{
    start_again(scene, &(RgsPlayerOptions){.most_playbacks = 2});
    const RgsPlayback walk = play(scene, "walk", .layer = 0);
    play(scene, "walk", .layer = 0);
    const RgsAnimation *run = clip(scene, "run");
    check(rgs_player_play(scene->player, run, NULL, NULL) == RGS_PLAYER_FULL);
    check(rgs_player_cross_fade(scene->player, 1, run, 0, NULL) == RGS_PLAYER_FULL);
    check_near(advance(scene, 1, 1), 1, 1e-5);
    check_ok(rgs_player_stop(scene->player, walk, 5));
    check_ok(rgs_player_play(scene->player, run, NULL, NULL));
    check(rgs_player_seek(scene->player, walk, 0) == RGS_NOT_PLAYING);
}

static void test_asking_in_every_frame(Scene *scene)
{
    const RgsPlayback walk = play(scene, "walk", .layer = 0), run = play(scene, "run", .weight = 0);
    check(rgs_player_playback_at(scene->player, 0) == walk);
    for (int frame = 0; frame < 4; frame++) {
        check_ok(rgs_player_stop(scene->player, walk, 0.5F));
        check_ok(rgs_player_fade(scene->player, run, 1, 0.5F));
        advance(scene, 0.125F, 1);
    }
    check_near(rgs_player_playback(scene->player, run).weight, 1, 0);
    check(rgs_player_playback_at(scene->player, 0) == run && rgs_player_playback_at(scene->player, 1) == 0);
}

static void test_largest_numbers(Scene *scene)
{
    check_ok(rgs_player_set_layer(scene->player, 1, RGS_LAYER_ADD, 1));
    play(scene, "walk", .speed = 1e-40F);
    for (uint32_t layer = 0; layer < 2; layer++) {
        play(scene, "arc", .layer = layer, .weight = RGS_LARGEST_WEIGHT, .speed = RGS_LARGEST_SPEED);
        advance(scene, 3e38F, 2);
        advance(scene, -1e-40F, 1);
        check(isfinite(distance_from(scene, 0, 0, 0)) && isfinite(scene->object.rotation[3]));
    }
}

static void test_failing_allocator(Scene *scene)
{
    const size_t held = scene->allocations - scene->releases;
    RgsPlayer *player = NULL;
    size_t failures = 0;
    for (; !player; failures++) {
        check(scene->allocations - scene->releases == held);
        scene->failing_allocation = scene->allocations + failures + 1;
        player = rgs_player_new(scene->rig, NULL);
    }
    rgs_player_free(player);
    check(failures > 10);
}

static uint32_t pick(uint32_t *seed, uint32_t count)
{
    return (uint32_t)(next_random(seed) * (float)count);
}

// Zero half of the time, since that is where the edges are.
static float amount(uint32_t *seed, float most)
{
    return pick(seed, 2) ? next_random(seed) * most : 0;
}

static void call_at_random(Scene *scene, uint32_t *seed, RgsPlayback *last)
{
    RgsPlayer *player = scene->player;
    const RgsPlayback some = *last - pick(seed, 4);
    const uint32_t kind = pick(seed, 9), layer = pick(seed, 4), index = pick(seed, 32);
    const float number = amount(seed, 2), fade = amount(seed, 0.5F),
                speed = amount(seed, 6) - (float)pick(seed, 3);
    const RgsPlayOptions options = {layer,
                                    index,
                                    2 - number,
                                    speed,
                                    number,
                                    fade,
                                    number / 2,
                                    (RgsEnding)(kind % 3),
                                    kind == 0 ? index % 2 : 0,
                                    pick(seed, 3) == 0};
    if (kind < 3)
        rgs_player_play(player, rgs_rig_animation(scene->rig, pick(seed, 15)), &options, last);
    else if (kind == 3)
        rgs_player_stop(player, some, fade);
    else if (kind == 4)
        rgs_player_fade(player, some, number, fade);
    else if (kind == 5)
        rgs_player_set_speed(player, some, speed);
    else if (kind == 6)
        rgs_player_seek(player, some, speed);
    else if (kind == 7)
        rgs_player_set_layer(player, layer, (RgsLayerMode)(index % 3), number / 2);
    else
        rgs_player_limit_layer(player, layer, index % 2 ? index : RGS_ALL_JOINTS);
}

// Two players get the same calls; one takes each step whole, and the other in four.
static void test_any_order(Scene *scene)
{
    Scene twin = *scene;
    twin.player = NULL;
    start_again(&twin, NULL);
    const size_t allocations = scene->allocations;
    uint32_t seed = 1;
    RgsPlayback last[2] = {0};
    for (int round = 0; round < 1500; round++) {
        uint32_t same = seed;
        call_at_random(scene, &seed, &last[0]);
        call_at_random(&twin, &same, &last[1]);
        const float seconds = amount(&seed, 0.2F) * (pick(&seed, 8) ? 1.0F : -1.0F);
        advance(scene, seconds, 1);
        advance(&twin, seconds / 4, 4);
        check(isfinite(distance_from(scene, 0, 0, 0)) && isfinite(scene->turn));
        const RgsPlaybackInfo whole = rgs_player_playback(scene->player, last[0]);
        const RgsPlaybackInfo parts = rgs_player_playback(twin.player, last[1]);
        check(whole.animation == parts.animation);
        check_near(whole.weight, parts.weight, 1e-4);
        check_ok(rgs_player_pose(twin.player, scene->expected));
        check(isfinite(pose_error(scene)));
    }
    check(scene->allocations == allocations);
    rgs_player_free(twin.player);
}

const Case cases[] = {
    {"bad-arguments", test_bad_arguments},
    {"full", test_full},
    {"asking-in-every-frame", test_asking_in_every_frame},
    {"largest-numbers", test_largest_numbers},
    {"failing-allocator", test_failing_allocator},
    {"any-order", test_any_order},
    {0},
};
