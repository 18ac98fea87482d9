// Shots, and how they and their clips follow each other.
#include "commands/recipe.h"
#include "document/shot.h"
#include "support/scene.h"

static RgsDocument *new_shot(void)
{
    RgsDocument *document = test_two_characters(test_demo_file("demo.glb"));
    test_run(document, "shot new --play hero:Walk");
    test_run(document, "shot set --clip Shot --character guard --play Wave --start 0.5");
    return document;
}

static void assert_plays(const RgsDocument *document, const char *clip, float start, const char *node)
{
    for (int frame = 0; frame < 40; frame++) {
        const float time = (float)frame / 13;
        assert_vec3_near(test_place(document, "Shot", time, node),
                         test_place(document, clip, time - start, node), 1e-4);
    }
}

static void test_plays_all(void)
{
    const char *path = test_save(new_shot(), "shot.glb");
    assert_valid(path, NULL);
    RgsDocument *document = test_open(path);
    assert_plays(document, "hero:Walk", 0, "hero:foot_L");
    assert_plays(document, "guard:Wave", 0.5F, "guard:hand_R");
    g_assert_cmpstr(test_json_at(test_run(document, "character list")->json, "shots/0/parts/1"), ==,
                    "{'character':'guard','clip':'guard:Wave','start':0.5}");
    test_run(document, "shot set --clip Shot --play guard:Limp");
    assert_plays(document, "guard:Limp", 0.5F, "guard:hand_R");
    test_run(document, "shot set --clip Shot --play guard:Wave");
    g_assert_cmpuint(g_bytes_get_size(test_read(test_save(document, "again.glb"))), <=,
                     g_bytes_get_size(test_read(path)) + 64);
    test_run(document, "shot set --clip Shot --character guard --clear");
    assert_vec3_near(test_place(document, "Shot", 1, "guard:hand_R"),
                     test_place(document, NULL, 0, "guard:hand_R"), 0);
}

static void test_keys_go_both_ways(void)
{
    RgsDocument *document = test_open(test_save(new_shot(), "shot.glb"));
    test_run(document, "key --clip Shot --time 1.5 --node guard:thigh_L --channel rx --value -40");
    g_assert_cmpstr(test_get(document, "--clip guard:Wave --time 1 --node guard:thigh_L --channel rx"), ==,
                    "-40");
    test_run(document, "key --clip guard:Wave --time 0.25 --node guard:thigh_L --channel rx --value 10");
    g_assert_cmpstr(test_get(document, "--clip Shot --time 0.75 --node guard:thigh_L --channel rx"), ==,
                    "10");
    test_run(document, "key --clip Shot --time 1 --node guard --channel tz --value 3");
    g_assert_cmpstr(test_get(document, "--clip guard:Wave --time 1 --node guard --channel tz"), ==, "0");
    test_run(document, "shot set --clip Shot --character guard --start 1");
    g_assert_cmpstr(test_get(document, "--clip Shot --time 2 --node guard:thigh_L --channel rx"), ==, "-40");
    g_assert_cmpstr(test_get(document, "--clip Shot --time 1 --node guard --channel tz"), ==, "3");
    rgs_document_go_to_step(document, 0);
    assert_same_bytes(test_scratch("shot.glb"), test_save(document, "undone.glb"));
}

static void test_key_before_start(void)
{
    RgsDocument *document = new_shot();
    const vec3s hand = test_place(document, "Shot", 1.2F, "guard:hand_R");
    test_run(document, "key --clip Shot --time 0.25 --node guard:thigh_L --channel rx --value -40");
    assert_vec3_near(test_place(document, "Shot", 1.2F, "guard:hand_R"), hand, 1e-4);
    assert_plays(document, "guard:Wave", 0.25F, "guard:hand_R");
    g_assert_cmpstr(test_get(document, "--clip guard:Wave --time 0 --node guard:thigh_L --channel rx"), ==,
                    "-40");
    assert_valid(test_save(document, "shot.glb"), NULL);
}

static void test_follows_clips(void)
{
    RgsDocument *document = test_open(test_save(new_shot(), "shot.glb"));
    test_run(document, "clip rename --clip guard:Wave --name Hello");
    test_run(document, "character rename --character hero --name knight");
    document = test_open(test_save(document, "renamed.glb"));
    test_run(document, "root-motion --clip Shot --character knight --in-place");
    assert_plays(document, "knight:Walk", 0, "knight:foot_L");
    const vec3s hand = test_place(document, "Hello", 0.7F, "guard:hand_R");
    const RgsReport *mirrored = test_run(document, "mirror --clip Shot --name Other");
    g_assert_null(rgs_clip_get(document, rgs_ids_at(mirrored->results, 0))->shot);
    assert_vec3_near(test_place(document, "Shot", 1.2F, "guard:hand_R"), hand, 1e-4);
    test_refuse(document, "clip trim --clip Shot --end 1", "duplicate it");
    test_refuse(document, "shot new --play Shot", "cannot play another");
    test_refuse(document, "shot new --play guard:Walk --play Hello", "only one clip");
    test_refuse(document, "shot set --clip Hello --start 1", "is no shot");
    test_run(document, "clip delete --clip Hello");
    test_run(document, "character remove --character knight");
    const RgsClip *shot = rgs_clip_get(document, test_find(document, RGS_KIND_CLIP, "Shot"));
    g_assert_cmpuint(shot->tracks->len + rgs_shot_part_count(shot->shot), ==, 0);
    assert_valid(test_save(document, "empty.glb"), NULL);
}

static void test_recipe(void)
{
    RgsDocument *document = new_shot();
    test_run(document, "key --clip Shot --time 0.1 --node guard:head --channel ry --value 20");
    test_run(document, "key --clip Shot --time 0.9 --node guard:head --node hero:head");
    test_run(document, "character reload --character hero");
    g_autofree char *recipe = rgs_recipe_from_history(document, 0);
    g_autoptr(RgsDocument) replayed = rgs_document_new();
    g_autoptr(RgsReport) report = rgs_report_new();
    g_assert_true(rgs_recipe_replay(replayed, "recipe", recipe, report, NULL));
    assert_same_bytes(test_save(document, "first.glb"), test_save(replayed, "second.glb"));
}

static void test_steps_stay_on_their_frames(void)
{
    RgsDocument *document = new_shot();
    test_run(document, "shot set --clip Shot --character guard --start 0.2");
    for (int frame = 0; frame < 60; frame++) {
        const double own = frame / 30.0, in_shot = (frame + 6) / 30.0;
        test_run(document,
                 "key --clip Shot --time %.17g --node guard:head --channel tx --value %d --tangent step",
                 in_shot, frame);
        test_run(
            document,
            "key --clip guard:Wave --time %.17g --node guard:neck --channel tx --value %d --tangent step",
            own, frame);
        g_autofree char *from_shot =
            g_strdup_printf("--clip guard:Wave --time %.17g --node guard:head --channel tx", own);
        g_autofree char *from_clip =
            g_strdup_printf("--clip Shot --time %.17g --node guard:neck --channel tx", in_shot);
        assert_near(g_ascii_strtod(test_get(document, from_shot), NULL), frame, 0);
        assert_near(g_ascii_strtod(test_get(document, from_clip), NULL), frame, 0);
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/shots/plays-all", test_plays_all);
    g_test_add_func("/shots/keys-go-both-ways", test_keys_go_both_ways);
    g_test_add_func("/shots/key-before-start", test_key_before_start);
    g_test_add_func("/shots/follows-clips", test_follows_clips);
    g_test_add_func("/shots/steps-stay-on-their-frames", test_steps_stay_on_their_frames);
    g_test_add_func("/shots/recipe", test_recipe);
    return g_test_run();
}
