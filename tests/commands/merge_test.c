#include "commands/merging.h"
#include "commands/recipe.h"
#include "document/clip.h"
#include "support/mocap.h"

#include <string.h>

static RgsDocument *open_hero(void)
{
    return test_open(test_demo_file("hero.glb"));
}

static const char *walk_file(const char *name)
{
    return test_walk_bvh(name, (TestTake){0});
}

static const char *line_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

static const char *line_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_test_queue_free(line);
    return line;
}

#define assert_holds(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)

static void test_mocap_is_retargeted_and_reported(void)
{
    RgsDocument *hero = open_hero();
    const RgsReport *report = test_run(hero, "merge '%s' --drop-t-pose",
                                       test_walk_bvh("stroll.bvh", (TestTake){.has_t_pose = true}));
    g_assert_cmpstr(test_json_at(report->json, "clips"), ==, "['stroll']");
    g_assert_cmpstr(test_json_at(report->json, "sources/0/t_pose"), ==, "'dropped'");
    g_assert_cmpstr(test_json_at(report->json, "sources/0/mapping/method"), ==, "'retarget'");
    g_assert_cmpstr(test_json_at(report->json, "sources/0/mapping/pairs/0"), ==,
                    "{'source':'Hips','target':'hips'}");
    assert_holds(test_json_at(report->json, "sources/0/mapping/unmatched_target"), "'shoulder_L'");
    assert_holds(report->text->str, "LeftElbow=forearm_L");
    assert_holds(report->text->str, "Unmatched in the character");
    assert_near(rgs_clip_range(rgs_clip_get(hero, test_find(hero, RGS_KIND_CLIP, "stroll"))).end, 1, 1e-5);
    assert_near(test_place(hero, "stroll", 1, "hips").z - test_place(hero, "stroll", 0, "hips").z, 1, 0.1);
    g_assert_cmpuint(rgs_document_steps_done(hero), ==, 1);
    assert_valid(test_save(hero, "merged.glb"), NULL);
}

static void test_names_and_clashes(void)
{
    RgsDocument *hero = open_hero();
    const RgsReport *report = test_run(hero, "merge '%s' '%s' --file '%s'", walk_file("a/Walk.bvh"),
                                       walk_file("b/Walk.bvh"), test_scratch("hero.glb"));
    assert_holds(test_json_at(report->json, "clips"), "['Walk_2','Walk_3',");
    assert_holds(test_json_at(report->json, "sources/2/clips"), "'Limp_2'");
    g_assert_cmpstr(test_json_at(report->json, "sources/2/mapping/method"), ==, "'bind'");
    assert_holds((const char *)report->warnings->pdata[0], "--replace");
    assert_vec3_near(test_place(hero, "Limp_2", 0.4F, "foot_L"), test_place(hero, "Limp", 0.4F, "foot_L"),
                     1e-5);

    hero = open_hero();
    report =
        test_run(hero, "merge '%s' '%s' --replace", test_scratch("a/Walk.bvh"), test_scratch("b/Walk.bvh"));
    g_assert_cmpstr(test_json_at(report->json, "clips"), ==, "['Walk','Walk_2']");
    assert_vec3_near(test_place(hero, "Walk", 0.4F, "foot_L"), test_place(hero, "Walk_2", 0.4F, "foot_L"), 0);
}

static void test_every_bad_file_is_named(void)
{
    RgsDocument *hero = open_hero();
    const char *stick = "HIERARCHY ROOT Stick { CHANNELS 1 Xposition } MOTION Frames: 1 Frame Time: 1\n0";
    const char *line =
        line_of("merge '%s' '%s' '%s' '%s'", test_write("cut.bvh", "HIERARCHY\nROOT a {", -1),
                walk_file("good.bvh"), test_scratch("lost.glb"), test_write("stick.bvh", stick, -1));
    test_refuse(hero, line, "3 files cannot be used");
    test_refuse(hero, line, "cut.bvh:2: the file ends");
    test_refuse(hero, line, "lost.glb: ");
    test_refuse(hero, line, "stick.bvh: ");
}

static void test_a_file_without_clips_is_passed_over(void)
{
    RgsDocument *hero = open_hero();
    const char *still = test_write("still.bvh", "HIERARCHY ROOT a { } MOTION Frames: 0 Frame Time: 1", -1);
    test_refuse(hero, line_of("merge '%s'", still), "still.bvh has no clip");
    const RgsReport *report = test_run(hero, "merge '%s' '%s'", still, walk_file("stroll.bvh"));
    assert_holds((const char *)report->warnings->pdata[0], "still.bvh: it has no clip");
}

static void test_a_mapping_is_corrected_saved_and_reused(void)
{
    const char *walk = walk_file("stroll.bvh");
    const char *map = test_scratch("max.map");
    RgsDocument *by_pair = open_hero();
    const RgsReport *report =
        test_run(by_pair, "merge '%s' '%s' --pair LeftElbow= --pair ' Neck = head' --save-map '%s'", walk,
                 test_scratch("hero.glb"), map);
    assert_holds(test_json_at(report->json, "sources/0/mapping/unmatched_source"), "'Head','LeftElbow'");
    g_assert_true(rgs_merging_write_files((RgsReport *)report, NULL));
    assert_holds((const char *)g_bytes_get_data(test_read(test_scratch("max-2.map")), NULL), "= forearm_L");
    RgsDocument *by_file = open_hero();
    test_run(by_file, "merge '%s' '%s' --map '%s'", walk, test_scratch("hero.glb"), map);
    assert_same_bytes(test_save(by_file, "file.glb"), test_save(by_pair, "pair.glb"));

    test_refuse(by_file, line_of("merge '%s' --pair Nekc=head", walk), "did you mean 'Neck'?");
    test_refuse(by_file, line_of("merge '%s' --pair Neck=haed", walk), "did you mean 'head'?");
    test_refuse(by_file, line_of("merge '%s' --pair Neck", walk), "two joints");
    test_refuse(
        by_file,
        line_of("merge '%s' --map '%s'", walk, test_write("other.map", "rigstep mapping 1\nTail = head", -1)),
        "other.map: line 2");
    test_refuse(by_file, line_of("merge '%s' --save-map '%s'", walk, walk), "a mapping is text");
    test_refuse(by_file, line_of("merge '%s' --save-map '%s'", walk, test_write("notes.txt", "mine", -1)),
                "it is no mapping");
}

// Captures of one database differ in the joints at their tips.
static void test_a_mapping_serves_a_skeleton_that_lacks_an_unmatched_joint(void)
{
    const char *map = test_write(
        "max.map", "rigstep mapping 1\nHips = hips\nChest = chest\nHead = head\nNeck =\nThumb =\n", -1);
    const RgsReport *report = test_run(open_hero(), "merge '%s' --map '%s'", walk_file("stroll.bvh"), map);
    g_assert_cmpstr(test_json_at(report->json, "sources/0/mapping/unmatched_source"), ==, "['Neck']");
}

static void test_one_of_two_characters(void)
{
    RgsDocument *scene = test_two_characters(test_demo_file("hero.glb"));
    const char *walk = walk_file("stroll.bvh");
    test_refuse(scene, line_of("merge '%s'", walk), "'hero', 'guard'");
    test_run(scene, "merge '%s' --character guard", walk);
    assert_near(test_place(scene, "guard:stroll", 1, "guard:hips").z, 1, 0.1);
    assert_near(test_place(scene, "guard:stroll", 1, "guard:hips").x, 2, 0.01);
    assert_near(test_place(scene, "guard:stroll", 1, "hero:hips").z, 0, 0.01);
}

static void test_a_recipe_as_people_save_it(void)
{
    const char *walk = walk_file("pâs de côté.bvh");
    RgsDocument *clean = open_hero();
    test_run(clean, "merge '%s'", walk);
    const char *texts[] = {line_of("\xEF\xBB\xBF# Données\r\n\r\n\t merge   \"%s\" \t\r\n", walk),
                           line_of("%s", rgs_document_step(clean, 0)->recipe)};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        RgsDocument *replayed = open_hero();
        g_autoptr(RgsReport) report = rgs_report_new();
        g_assert_true(rgs_recipe_run(replayed, "r", texts[i], report, NULL));
        assert_same_bytes(test_save(replayed, "replayed.glb"), test_save(clean, "clean.glb"));
    }
}

static void cancel_after_one(const RgsProgress *progress)
{
    g_assert_cmpint(progress->total, ==, 2);
    g_atomic_int_set((int *)&progress->is_cancelled, progress->done > 0);
}

static void test_cancelling_changes_nothing(void)
{
    RgsDocument *hero = open_hero();
    g_autoptr(RgsCall) call =
        rgs_recipe_parse_line(line_of("merge '%s' '%s'", walk_file("a.bvh"), walk_file("b.bvh")), NULL);
    call->progress = &(RgsProgress){.changed = cancel_after_one};
    g_autoptr(RgsReport) report = rgs_report_new();
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_call_run(call, hero, report, &error));
    assert_error_holds(error, "cancelled");
    g_assert_cmpuint(rgs_document_step_count(hero), ==, 0);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/merge/retargets", test_mocap_is_retargeted_and_reported);
    g_test_add_func("/merge/names", test_names_and_clashes);
    g_test_add_func("/merge/bad-files", test_every_bad_file_is_named);
    g_test_add_func("/merge/no-clips", test_a_file_without_clips_is_passed_over);
    g_test_add_func("/merge/mapping", test_a_mapping_is_corrected_saved_and_reused);
    g_test_add_func("/merge/like-skeleton", test_a_mapping_serves_a_skeleton_that_lacks_an_unmatched_joint);
    g_test_add_func("/merge/characters", test_one_of_two_characters);
    g_test_add_func("/merge/recipe", test_a_recipe_as_people_save_it);
    g_test_add_func("/merge/cancel", test_cancelling_changes_nothing);
    return g_test_run();
}
