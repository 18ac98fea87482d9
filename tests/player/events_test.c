// Events and sync groups. `walk` has foot_l at 0 s, foot_r at 0.5 s and `end` at 1 s; `run` lasts 0.8 s.
#include "player/playing.h"

static void test_once_each(Scene *scene)
{
    static const int counts[] = {1, 2, 9, 18, 135, 1000};
    for (int i = 0; i < 6; i++) {
        start_again(scene, NULL);
        play(scene, "walk", .layer = 0);
        advance(scene, 2.25F / (float)counts[i], counts[i]);
        check_fired(scene, "foot_l foot_r end foot_l foot_r end foot_l ");
        advance(scene, -2 / (float)counts[i], counts[i]);
        check_fired(scene, "foot_l end foot_r foot_l end foot_r ");
    }
}

static void test_on_the_spot(Scene *scene)
{
    const RgsPlayback walk = play(scene, "walk", .time = 0.25F);
    advance(scene, 0.25F, 1);
    check_fired(scene, "foot_r ");
    advance(scene, 0, 1);
    advance(scene, -0.25F, 1);
    check_fired(scene, "");
    check_ok(rgs_player_seek(scene->player, walk, 0.75F));
    advance(scene, 0.1F, 1);
    check_fired(scene, "");
    check_ok(rgs_player_seek(scene->player, walk, 0.5F));
    advance(scene, 0.1F, 2);
    check_fired(scene, "foot_r ");
}

static void test_endings(Scene *scene)
{
    for (RgsEnding ending = RGS_END_HOLD; ending <= RGS_END_STOP; ending++) {
        for (int fades = 0; fades < 2; fades++) {
            start_again(scene, NULL);
            const float fade = 0.7F * (float)fades;
            play(scene, "walk", .ending = ending, .fade_in = fade, .fade_out = fade);
            advance(scene, 0.07F, 40);
            check_fired(scene, "foot_l foot_r end ");
            play(scene, "walk", .ending = ending, .speed = -3, .fade_out = fade);
            advance(scene, 0.07F, 40);
            check_fired(scene, "end foot_r foot_l ");
        }
    }
}

static void test_single_pose(Scene *scene)
{
    for (RgsEnding ending = RGS_END_LOOP; ending <= RGS_END_STOP; ending++) {
        const RgsPlayback pose = play(scene, "pose", .ending = ending);
        advance(scene, 0.1F, 5);
        check_fired(scene, "struck ");
        check(!rgs_player_playback(scene->player, pose).animation == (ending == RGS_END_STOP));
    }
}

static void test_mirrored(Scene *scene)
{
    play(scene, "walk", .flags = RGS_MIRRORED, .ending = RGS_END_HOLD);
    advance(scene, 2, 1);
    check_fired(scene, "foot_r foot_l end ");
}

static void test_order_and_weight(Scene *scene)
{
    const RgsPlayback walk = play(scene, "walk", .time = 0.1F, .weight = 0.25F);
    const RgsPlayback run = play(scene, "run", .time = 0.1F, .layer = 1);
    play(scene, "walk", .weight = 0);
    check_ok(rgs_player_set_layer(scene->player, 1, RGS_LAYER_BLEND, 0.5F));
    advance(scene, 0.75F, 1);
    check_fired(scene, "foot_r foot_r foot_l ");
    const RgsFiredEvent *events = scene->step.events;
    check(events[0].playback == run && events[1].playback == walk);
    check(events[1].animation == clip(scene, "walk"));
    check(events[0].weight == 0.5F && events[1].weight == 0.25F);
    check_near(events[0].delay, 0.3, 1e-6);
    check_near(events[1].delay, 0.4, 1e-6);
    check_near(events[2].delay, 0.7, 1e-6);
}

static void test_too_many(Scene *scene)
{
    start_again(scene, &(RgsPlayerOptions){.most_events = 3});
    play(scene, "walk", .time = 0.25F, .flags = 0);
    play(scene, "walk", .time = 0.75F, .flags = 0);
    advance(scene, 1e6F, 1);
    check_fired(scene, "foot_r end foot_l ");
    check_near(scene->step.missed_event_count, 6e6 - 3, 0);
    advance(scene, 0.1F, 1);
    check(scene->step.event_count == 0 && scene->step.missed_event_count == 0);
}

static void test_sync(Scene *scene)
{
    const RgsPlayback walk = play(scene, "walk", .weight = 0.5F, .sync_group = 1, .time = 0.25F);
    const RgsPlayback run = play(scene, "run", .weight = 0.5F, .sync_group = 1);
    check_near(advance(scene, 1 / 30.0F, 27 * 100), 100, 1e-3);
    check_near(rgs_player_playback(scene->player, walk).time, 0.25, 1e-4);
    check_near(rgs_player_playback(scene->player, run).time, 0.2, 1e-4);
    advance(scene, 0.3F, 1);
    check(scene->step.event_count == 2);
    check_near(scene->step.events[0].delay, scene->step.events[1].delay, 1e-6);

    check_ok(rgs_player_seek(scene->player, run, 0.6F));
    check_near(rgs_player_playback(scene->player, walk).time, 0.75, 1e-6);
}

static void test_pace_of_a_group(Scene *scene)
{
    const RgsPlayback walk = play(scene, "walk", .sync_group = 1, .speed = 2);
    const RgsPlayback arms = play(scene, "run", .sync_group = 1, .layer = 1);
    check_ok(rgs_player_limit_layer(scene->player, 1, joint(scene, "spine")));
    check_near(advance(scene, 0.125F, 1), 0.25, 1e-5);
    check_near(rgs_player_playback(scene->player, arms).time, 0.2, 1e-6);
    check_ok(rgs_player_fade(scene->player, walk, 0, 0));
    advance(scene, 0.2F, 1);
    check_near(rgs_player_playback(scene->player, walk).time, 0.5, 1e-6);
}

const Case cases[] = {
    {"once-each", test_once_each},
    {"on-the-spot", test_on_the_spot},
    {"endings", test_endings},
    {"single-pose", test_single_pose},
    {"mirrored", test_mirrored},
    {"order-and-weight", test_order_and_weight},
    {"too-many", test_too_many},
    {"sync", test_sync},
    {"pace-of-a-group", test_pace_of_a_group},
    {0},
};
