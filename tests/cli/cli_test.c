// The program itself, as a script calls it.
#include "formats/json.h"
#include "support/mocap.h"
#include "support/program.h"

#include <string.h>

typedef struct Outcome {
    bool is_done;
    char *out;
    char *errors;
} Outcome;

// Runs in the scratch folder. Any exit code but 0 and 2 fails the test.
static Outcome rigstep(const char *line)
{
    const TestOutcome outcome = test_program(line);
    g_assert_true(outcome.code == 0 || outcome.code == 2);
    return (Outcome){outcome.code == 0, outcome.out, outcome.errors};
}

static const json_t *json_of(const char *line)
{
    return test_read_json(test_write("report.json", rigstep(line).out, -1));
}

static void test_the_main_job(void)
{
    g_assert_true(rigstep("new --demo -o hero.glb").is_done);
    const json_t *mirrored = json_of("mirror hero.glb --clip Limp --name 'Limp \"2\"' -o hero.glb --json");
    g_assert_cmpstr(test_json_at(mirrored, "unpaired"), ==, "[]");
    const json_t *rooted = json_of("root-motion --json hero.glb --output=ready.gltf");
    g_assert_cmpstr(test_json_at(rooted, "output"), ==, "'ready.gltf'");
    g_assert_cmpstr(test_json_at(rooted, "clips/4/name"), ==, "'Limp \\'2\\''");
    assert_valid(test_scratch("hero.glb"), test_scratch("ready.gltf"), NULL);
}

static void test_from_mocap_to_one_character(void)
{
    test_demo_file("hero.glb");
    test_walk_bvh("mocap/stroll.bvh", (TestTake){.has_t_pose = true});
    test_walk_bvh("mocap/pâs de côté.BVH", (TestTake){0});
    const Outcome merged = rigstep("merge hero.glb mocap/stroll.bvh 'mocap/pâs de côté.BVH' -o hero.glb");
    g_assert_nonnull(strstr(merged.out, "scaled by 0.01 to human size"));
    g_assert_nonnull(strstr(merged.errors, "mocap/stroll.bvh: its first frame is a T-pose"));
    const json_t *rooted = json_of("root-motion hero.glb --clip 'pâs de côté' -o hero.glb --json");
    assert_near(json_number_value(rgs_json_at(json_array_get(rgs_json_at(rooted, "clips"), 0), "distance")),
                1, 0.1);
    assert_valid(test_scratch("hero.glb"), NULL);

    test_write("bad.bvh", "HIERARCHY", -1);
    const Outcome failed = rigstep("merge lost.glb bad.bvh mocap/stroll.bvh lost.bvh -o out.glb");
    g_assert_false(failed.is_done);
    g_assert_true(g_regex_match_simple("lost.glb.*bad.bvh:1.*lost.bvh", failed.errors, G_REGEX_DOTALL, 0));
}

static void test_convert_scales_bvh_once(void)
{
    test_walk_bvh("walk.bvh", (TestTake){.has_t_pose = true, .is_z_up = true});
    const json_t *report = json_of("convert walk.bvh --scale 0.5 --up z --drop-t-pose -o half.bvh --json");
    g_assert_cmpstr(test_json_at(report, "scale"), ==, "0.5");
    g_assert_cmpstr(test_json_at(report, "t_pose"), ==, "'dropped'");
    g_assert_nonnull(strstr(g_bytes_get_data(test_read(test_scratch("half.bvh")), NULL),
                            "Frames: 31\nFrame Time: 0.033333333\n0.0000 47.0000 0.0000 "));
    g_assert_cmpstr(test_json_at(json_of("convert half.bvh -o half.glb --json"), "scale"), ==, "0.02");
}

static void test_an_input_changes_only_if_named(void)
{
    GBytes *before = test_read(test_demo_file("hero.glb"));
    g_assert_nonnull(strstr(rigstep("root-motion hero.glb").out, "Nothing was written"));
    g_assert_true(g_bytes_equal(test_read(test_scratch("hero.glb")), before));
}

static void test_mistakes_are_explained_and_write_nothing(void)
{
    static const char *const cases[][2] = {
        {"mirorr hero.glb -o kept.glb", "did you mean 'mirror'?"},
        {"mirror hero.glb --clip Wlak -o kept.glb",
         "hero.glb: there is no clip 'Wlak'; did you mean 'Walk'?"},
        {"mirror hero.glb --clpi Walk -o kept.glb", "did you mean --clip?"},
        {"mirror hero.glb --jsno", "did you mean --json?"},
        {"mirror hero.glb --plane w -o kept.glb", "x, y, z"},
        {"mirror hero.glb --name --json -o kept.glb", "--name needs a value"},
        {"convert hero.glb --scale 1,5 -o kept.glb", "a number such as 0.5, not '1,5'"},
        {"convert hero.glb --scale nan -o kept.glb", "a number"},
        {"convert hero.glb --scale -1 -o kept.glb", "must be from"},
        {"convert hero.glb -o kept.fbx", ".glb or .gltf"},
        {"convert hero.glb -o missing/kept.glb", "missing/kept.glb: cannot be written"},
        {"convert hero.glb hero.glb -o kept.glb", "-o must name a folder"},
        {"convert hero.glb a/hero.glb -o out/", "would both be written"},
        {"convert gone.glb -o kept.glb --json", "gone.glb: cannot be read"},
        {"convert gone.glb -o new/deep/", "gone.glb: cannot be read"},
        {"convert hero.glb -o kept.glb/", "kept.glb/: the folder cannot be made"},
        {"convert hero.glb -o .", "use -o ./"},
        {"convert hero.glb -o", "-o needs"},
        {"info", "needs a file"},
        {"new", "needs -o"},
    };
    test_demo_file("hero.glb");
    const char *kept = test_write("kept.glb", "earlier work", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Outcome outcome = rigstep(cases[i][0]);
        g_assert_false(outcome.is_done);
        g_assert_cmpstr(strstr(outcome.errors, cases[i][1]) ? cases[i][1] : outcome.errors, ==, cases[i][1]);
        g_assert_cmpstr(outcome.out, ==, "");
    }
    g_assert_cmpstr(g_bytes_get_data(test_read(kept), NULL), ==, "earlier work");
    g_assert_cmpstr(test_listing(test_scratch(".")), ==, "hero.glb kept.glb");
}

static void test_bad_files_leave_the_output_alone(void)
{
    static const char *const cases[][2] = {
        {"'nodes':[{", "bad.gltf: line 1, column "},
        {"'nodes':[{'mesh':3}]", "bad.gltf: nodes[0].mesh: index 3 is out of range"},
        {"'buffers':[{'byteLength':4,'uri':'nan.bin'}],'bufferViews':[{'buffer':0,'byteOffset':2,'byteLength':4}]",
         "bad.gltf: bufferViews[0]: 4 bytes at offset 2 run past"},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "bad.gltf: nodes[0]: it is its own ancestor"},
        {"'buffers':[{'byteLength':4,'uri':'nan.bin'}],'bufferViews':[{'buffer':0,'byteLength':4}],"
         "'accessors':[{'bufferView':0,'componentType':5126,'count':1,'type':'SCALAR'}],"
         "'animations':[{'samplers':[{'input':0,'output':0}],'channels':[{'sampler':0}]}]",
         "bad.gltf: animations[0].channels[0]: the time of key 0 (accessor 0) is NaN"},
        {"'buffers':[{'byteLength':4,'uri':'gone.bin'}]", "gone.bin: cannot be read"},
    };
    test_write("nan.bin", &(float){NAN}, sizeof(float));
    const char *kept = test_write("kept.glb", "earlier work", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_write_json("bad.gltf", "{'asset':{'version':'2.0'},%s}", cases[i][0]);
        const Outcome outcome = rigstep("root-motion bad.gltf -o kept.glb");
        g_assert_false(outcome.is_done);
        g_assert_cmpstr(strstr(outcome.errors, cases[i][1]) ? cases[i][1] : outcome.errors, ==, cases[i][1]);
    }
    g_assert_cmpstr(g_bytes_get_data(test_read(kept), NULL), ==, "earlier work");
}

static void test_a_batch_names_every_bad_file(void)
{
    test_demo_file("-good.glb");
    test_write("first.glb", "glTF", -1);
    test_write("last.glb", "", -1);
    const Outcome outcome = rigstep("convert -o out/ -- first.glb -good.glb last.glb");
    g_assert_false(outcome.is_done);
    g_assert_true(strstr(outcome.errors, "first.glb") && strstr(outcome.errors, "last.glb"));
    g_assert_cmpstr(test_listing(test_scratch("out")), ==, "-good.glb");
    g_assert_cmpstr(test_json_at(json_of("convert ./-good.glb -o out/ --json"), "files/0/output"), ==,
                    "'out/-good.glb'");
}

static void test_names_cannot_drive_the_terminal(void)
{
    test_write_json("odd.gltf", "{'asset':{'version':'2.0'},'extensionsUsed':['\\u001b[2J']}");
    const Outcome outcome = rigstep("info odd.gltf");
    g_assert_true(outcome.is_done && strstr(outcome.errors, "[2J"));
    g_assert_true(!strchr(outcome.out, '\033') && !strchr(outcome.errors, '\033'));
}

static void test_help_comes_from_the_table(void)
{
    const char *overview = rigstep("--help").out;
    for (const RgsCommand *const *command = rgs_commands; *command; command++) {
        g_autofree char *line = g_strconcat((*command)->name, " --help", NULL);
        g_assert_nonnull(strstr(overview, (*command)->name));
        g_assert_nonnull(strstr(rigstep(line).out, (*command)->examples[0]));
    }
}

// After a change to the table: build/rigstep help --markdown > docs/commands.md
static void test_the_reference_page_is_current(void)
{
    GBytes *page = test_read(g_test_get_filename(G_TEST_DIST, "docs", "commands.md", NULL));
    g_assert_true(g_str_equal(g_bytes_get_data(page, NULL), rigstep("help --markdown").out));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/the-main-job", test_the_main_job);
    g_test_add_func("/cli/an-input-changes-only-if-named", test_an_input_changes_only_if_named);
    g_test_add_func("/cli/mistakes-are-explained-and-write-nothing",
                    test_mistakes_are_explained_and_write_nothing);
    g_test_add_func("/cli/bad-files-leave-the-output-alone", test_bad_files_leave_the_output_alone);
    g_test_add_func("/cli/a-batch-names-every-bad-file", test_a_batch_names_every_bad_file);
    g_test_add_func("/cli/names-cannot-drive-the-terminal", test_names_cannot_drive_the_terminal);
    g_test_add_func("/cli/help-comes-from-the-table", test_help_comes_from_the_table);
    g_test_add_func("/cli/the-reference-page-is-current", test_the_reference_page_is_current);
    g_test_add_func("/cli/mocap", test_from_mocap_to_one_character);
    g_test_add_func("/cli/convert-bvh", test_convert_scales_bvh_once);
    return g_test_run();
}
