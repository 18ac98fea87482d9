// The job from a folder of takes to a character, as the program does it.
#include "formats/json.h"
#include "support/mocap.h"
#include "support/program.h"

#include <string.h>

#define assert_holds(text, part) g_assert_nonnull(strstr(text, part))

static const json_t *json_of(const char *line)
{
    const TestOutcome outcome = test_program(line);
    g_assert_cmpint(outcome.code, ==, 0);
    return test_read_json(test_write("report.json", outcome.out, -1));
}

static double number_in(const json_t *report, const char *name)
{
    return json_number_value(json_object_get(json_array_get(json_object_get(report, "clips"), 0), name));
}

static bool exists(const char *name)
{
    return g_file_test(test_scratch(name), G_FILE_TEST_EXISTS);
}

// As in CMU's files, the T-pose has a place and a heading of its own.
static void test_a_kept_t_pose_is_no_travel(void)
{
    test_demo_file("hero.glb");
    const char *path = test_walk_bvh("stroll.bvh", (TestTake){.has_t_pose = true});
    g_autoptr(GString) text = g_string_new(g_bytes_get_data(test_read(path), NULL));
    g_assert_cmpuint(g_string_replace(text, "\n0.0000 94.0000 0.0000 0.0000 0.0000 ", "\n300 94 0 0 90 ", 1),
                     ==, 1);
    test_write("stroll.bvh", text->str, -1);
    json_of("merge hero.glb stroll.bvh -o kept.glb --json");
    json_of("merge hero.glb stroll.bvh --drop-t-pose -o dropped.glb --json");
    const json_t *kept = json_of("root-motion kept.glb --clip stroll -o kept.glb --json");
    const json_t *dropped = json_of("root-motion dropped.glb --clip stroll --json");
    assert_near(number_in(kept, "distance"), number_in(dropped, "distance"), 1e-3);
    assert_near(number_in(kept, "distance"), 1, 0.1);
    assert_near(number_in(kept, "turn"), 0, 0.1);
    assert_valid(test_scratch("kept.glb"), NULL);
}

// One joint at 120 frames a second, which goes on slowly after these first angles.
static const json_t *converted(const char *angles)
{
    g_autoptr(GString) text = g_string_new(
        "HIERARCHY\nROOT A\n{\nOFFSET 0 0 0\nCHANNELS 1 Zrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 30\nFrame Time: 0.008333\n");
    g_auto(GStrv) first = g_strsplit(angles, " ", -1);
    const int count = (int)g_strv_length(first);
    for (int frame = 0; frame < 30; frame++)
        g_string_append_printf(text, "%d\n",
                               (int)g_ascii_strtoll(first[MIN(frame, count - 1)], NULL, 10) +
                                   MAX(frame + 1 - count, 0));
    test_write("a.bvh", text->str, -1);
    return json_of("convert a.bvh --drop-t-pose -o b.bvh --json");
}

static void test_a_t_pose_that_fades_is_dropped_whole(void)
{
    g_assert_cmpstr(test_json_at(converted("0 20 40 60 74 80"), "t_pose"), ==, "'dropped'");
    assert_holds((const char *)g_bytes_get_data(test_read(test_scratch("b.bvh")), NULL), "Frames: 25\n");
    // A blow that lands does not start at rest, and a swing goes on.
    g_assert_cmpstr(test_json_at(converted("90 70 50 30 16 10"), "t_pose"), ==, "'none'");
    g_assert_cmpstr(test_json_at(converted("0 10 20 30 40 50 60 70 80 90 100 110 120"), "t_pose"), ==,
                    "'none'");
}

static void test_a_mapping_is_written_last(void)
{
    test_demo_file("hero.glb");
    test_walk_bvh("stroll.bvh", (TestTake){0});
    test_write("taken.glb/file", "", 0);
    g_assert_cmpint(test_program("merge hero.glb stroll.bvh --save-map a.map -o taken.glb").code, ==, 2);
    test_write("bad.rigstep", "merge stroll.bvh --save-map a.map\nmirror --clip Missing\n", -1);
    assert_holds(test_program("run hero.glb bad.rigstep -o out.glb").errors, "Missing");
    g_assert_cmpint(test_program("merge hero.glb stroll.bvh --save-map no/a.map -o out.glb").code, ==, 2);
    g_assert_false(exists("a.map") || exists("out.glb"));

    test_write("good.rigstep", "merge stroll.bvh --save-map a.map\n", -1);
    assert_holds(test_program("run hero.glb good.rigstep -o out.glb").out,
                 "Wrote the mapping of stroll.bvh to a.map");
    g_assert_cmpint(test_program("merge hero.glb stroll.bvh --map a.map --save-map b.map").code, ==, 0);
    assert_same_bytes(test_scratch("a.map"), test_scratch("b.map"));
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/mocap/kept-t-pose", test_a_kept_t_pose_is_no_travel);
    g_test_add_func("/mocap/fading-t-pose", test_a_t_pose_that_fades_is_dropped_whole);
    g_test_add_func("/mocap/mapping-last", test_a_mapping_is_written_last);
    return g_test_run();
}
