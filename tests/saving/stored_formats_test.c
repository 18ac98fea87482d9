// Each stored file that is no model still gives all that it holds, and a newer version of any is refused.
#include "stored.h"
#include "tree.h"

#include "rig/tag_rules.h"
#include "support/card.h"
#include "support/mocap.h"
#include "support/program.h"
#include "support/textures.h"
#include "surface/profile.h"
#include "tools/drafts.h"
#include "tools/jobs.h"
#include "tools/settings.h"

#include <string.h>

#define DRAFT "state/rigstep/drafts/left"
#define NOD "'0,0 0.25,20,flat 0.5,8,broken,-50,-60 0.75,0,fixed,-10 1,5,linear 1.25,9,step 1.5,0'"

// The stored character, with none of the keys that the items hold.
static RgsDocument *open_unanimated(void)
{
    RgsDocument *document = test_stored_open(test_stored("hero.glb"));
    test_run(document, "clip delete --clip Nod");
    return document;
}

static void test_a_pose(void)
{
    RgsDocument *document = open_unanimated();
    test_run(document, "set --node head --channel rotate.y --channel blink --channel hat/on --value 0");
    test_run(document, "pose apply --item Hands/Look --library '%s'", test_stored("library"));
    assert_facts(document, (const TestFact[]){{"get --node head --channel rotate.x", "value", "20"},
                                              {"get --node head --channel rotate.y", "value", "400"},
                                              {"get --node head --channel blink", "value", "0.25"},
                                              {"get --node head --channel mood", "value", "'calm'"},
                                              {"get --node head --channel hat/on", "value", "true"},
                                              {0}});
}

static void test_a_clip(void)
{
    RgsDocument *document = open_unanimated();
    test_run(document, "clip apply --item Nod --library '%s'", test_stored("library"));
    g_assert_cmpstr(test_curve(document, "Nod", "head", "rotate.x"), ==, NOD);
    g_assert_cmpstr(test_json_at(test_read_json(test_scratch("probes/Probe.rgsclip")), "frameRate"), ==,
                    "24");
    assert_facts(
        document,
        (const TestFact[]){{"get --clip Nod --time 1 --node head --channel mood", "value", "'angry'"},
                           {"get --clip Nod --time 0.5 --node Face --channel brow_L", "value", "0.25"},
                           {"event list --clip Nod", "events/0", "{'clip':'Nod','name':'nod_l','time':0.25}"},
                           {0}});
}

// Only its skeleton can tell which node of another rig is the head.
static void test_a_clip_with_its_skeleton(void)
{
    RgsDocument *document = open_unanimated();
    test_run(document, "clip apply --item Look --library '%s'", test_stored("library"));
    g_assert_cmpstr(test_curve(document, "Look", "head", "rotate.x"), ==, NOD);
    RgsDocument *other = test_open(test_walk_bvh("other.bvh", (TestTake){0}));
    const RgsReport *report =
        test_run(other, "clip apply --item Look --library '%s'", test_stored("library"));
    g_assert_true(g_regex_match_simple(
        "^head += .*Head$", json_string_value(json_object_get(report->json, "map")), G_REGEX_MULTILINE, 0));
}

static void test_a_mapping(void)
{
    const RgsReport *report =
        test_run(test_stored_open(test_stored("figure.glb")), "merge --file '%s' --map '%s'",
                 test_stored("hero.glb"), test_stored("crossed.map"));
    const char *mapping = test_json_at(report->json, "sources/0/mapping");
    assert_text_holds(mapping, "{'source':'hand_L','target':'hand_R'}");
    assert_text_holds(mapping, "{'source':'hand_R','target':'hand_L'}");
    assert_text_holds(mapping, "'unmatched_source':['neck'],'unmatched_target':['neck']");
}

static void test_a_baseline(void)
{
    test_stored_copy("level.glb", "level.glb");
    const char *path = test_stored_copy("known.json", "known.json");
    const TestOutcome outcome = test_program("check level.glb --baseline known.json --json");
    assert_text_holds(outcome.out, "\"accepted\": 3");
    assert_text_holds(outcome.out, "\"outdated\": 0");
    g_assert_cmpint(test_program("check level.glb --baseline known.json --update-baseline").code, ==, 0);
    assert_text_holds(test_json_at(test_read_json(path), "accepted"),
                      "'rule':'roughness-low','share':1,'note':'It is a mirror'");
}

static void test_a_profile(void)
{
    RgsProfile profile;
    g_assert_true(rgs_profile_load(&profile, test_stored("studio.json"), NULL));
    g_assert_cmpstr(profile.about, ==, "Every key of a profile.");
    const RgsRuleLimits *rules = profile.rules;
    const RgsAssetLimits *assets = &profile.assets;
    const double values[][2] = {
        {profile.allowance, 0.125},
        {profile.metal_from, 0.375},
        {rules[RGS_RULE_ALBEDO_DARK].level, 25},
        {rules[RGS_RULE_ALBEDO_BRIGHT].above, 0.75},
        {rules[RGS_RULE_METAL_DARK].level, 186},
        {rules[RGS_RULE_SATURATION].above, 0.625},
        {rules[RGS_RULE_SATURATION].measure, RGS_MEASURE_SATURATION_LINEAR},
        {rules[RGS_RULE_ROUGHNESS_LOW].below, 0.0625},
        {rules[RGS_RULE_ROUGHNESS_HIGH].is_on, false},
        {rules[RGS_RULE_METALLIC_GREY].above, 0.25},
        {rules[RGS_RULE_METALLIC_GREY].below, 0.5},
        {assets->warnings_fail, true},
        {assets->is_on[RGS_ASSET_DEGENERATE_TRIANGLES], false},
        {assets->least_density, 10},
        {assets->most_density, 20},
        {assets->mesh_vertices, 30},
        {assets->mesh_triangles, 40},
        {assets->file_triangles, 50},
        {assets->largest_side, 64},
        {assets->megabytes, 70},
        {assets->needs_power_of_two, false},
        {assets->allows_png, true},
        {assets->allows_jpeg, false},
        {assets->allows_webp, false},
        {assets->allows_jpeg_normals, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        assert_near(values[i][0], values[i][1], 1e-3);
}

static void test_tag_rules(void)
{
    assert_facts(
        test_stored_open(test_stored("figure.glb")),
        (const TestFact[]){{"select --query isStalk", "nodes", "['neck','upper_arm_L','upper_arm_R']"}, {0}});
    g_autoptr(RgsTagRules) rules = rgs_tag_rules_new();
    g_autoptr(GString) told = g_string_new(NULL);
    for (uint32_t i = 0; i < rules->corrections->len; i++) {
        const RgsMirrorCorrection *rule = &g_array_index(rules->corrections, RgsMirrorCorrection, i);
        g_string_append_printf(told, "%s: %s %s; ", rule->query, rule->is_kept ? "keep" : "negate",
                               rule->channel);
    }
    assert_text_holds(told->str, "isFoot isIK: negate bank;");
    assert_text_holds(told->str, "isFoot isIK: keep pinned;");
}

static void test_a_shader(void)
{
    test_crate_file("crate.gltf", "");
    test_stored_copy("members.glsl", "members.glsl");
    g_assert_cmpint(
        test_program("render crate.gltf --view front --width 33 --height 33 --shader members.glsl -o a.png")
            .code,
        ==, 0);
    g_assert_cmpint(
        test_program("render crate.gltf --view front --width 33 --height 33 --shading unlit -o b.png").code,
        ==, 0);
    g_assert_cmphex(test_middle_pixel(test_read(test_scratch("a.png"))), ==,
                    test_middle_pixel(test_read(test_scratch("b.png"))));
}

static void test_settings(void)
{
    const RgsFolders folders = {test_stored("config"), test_stored("state")};
    g_autoptr(GKeyFile) settings = rgs_settings_load(folders);
    g_assert_cmpint(rgs_settings_size(settings, "window", "width", 0), ==, 1300);
    g_assert_true(g_key_file_has_group(settings, "toggles"));
    g_auto(GStrv) recent = rgs_recent_files(folders);
    g_assert_cmpstrv(recent, ((const char *const[]){"/tmp/models/figure.glb", NULL}));
}

static void test_a_draft(void)
{
    test_stored_copy(DRAFT ".source", "drafts/left.source");
    test_stored_copy(DRAFT ".json", "drafts/left.json");
    RgsSession *session = rgs_session_new((RgsReadOptions){0});
    RgsDrafts *drafts = rgs_drafts_new(session, test_scratch("drafts"));
    g_assert_true(rgs_drafts_restore(drafts, rgs_draft_find(test_scratch("drafts"))));
    g_assert_cmpstr(session->path, ==, "/tmp/models/figure.glb");
    g_assert_cmpstr(test_get(session->document, "--clip Nod --time 0.5 --node head --channel rx"), ==, "25");
    g_assert_cmpstr(test_get(session->document, "--node socket --channel ty"), ==, "0.2");
    rgs_job_undo(session);
    rgs_job_undo(session);
    assert_same_bytes(test_save(session->document, "undone.glb"), test_stored("figure.glb"));
    rgs_drafts_free(drafts);
    rgs_session_unref(session);
}

// The stored file in the folder `work`, with one piece of it replaced. A GLB must keep its length.
static void copy_as_newer(const char *name, const char *old, const char *newer)
{
    GBytes *bytes = test_read(test_stored(name));
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    size_t at = 0;
    while (at < text->len && !g_str_has_prefix(text->str + at, old))
        at++;
    g_assert_cmpuint(at, <, text->len);
    g_string_insert(g_string_erase(text, (gssize)at, (gssize)strlen(old)), (gssize)at, newer);
    g_autofree char *to = g_strconcat("work/", name, NULL);
    test_write(to, text->str, (gssize)text->len);
}

// A newer version would have members that this one does not know, and must not be taken for a misspelt one.
#define VERSION "\"version\": 1", "\"later\": {}, \"version\": 2"

static void test_newer_versions_are_refused(void)
{
    static const char *const cases[][4] = {
        {"hero.glb", "\"version\":1", "\"version\":2", "add work/hero.glb -o work/hero.glb"},
        {"level.glb", "\"version\":1", "\"version\":2", "share work/level.glb -o work/level.glb"},
        {"everything.rigstep", "rigstep recipe 1", "Rigstep Recipe 2\nlater",
         "run work/figure.glb work/everything.rigstep -o work/figure.glb"},
        {"library/Nod.rgsclip", VERSION,
         "clip apply work/figure.glb --item Nod --library work/library -o work/figure.glb"},
        {"library/Hands/Look.rgspose", VERSION,
         "library update work/figure.glb --item Hands/Look --library work/library"},
        {"crossed.map", "mapping 1", "mapping 2\nlater",
         "merge work/figure.glb tail.glb --map work/crossed.map -o work/figure.glb"},
        {"known.json", VERSION, "check work/figure.glb --baseline work/known.json --update-baseline"},
        {"studio.json", VERSION,
         "material fix work/figure.glb --profile work/studio.json -o work/figure.glb"},
        {"game.types.json", VERSION,
         "place work/figure.glb --type beacon --types work/game.types.json -o work/figure.glb"},
        {"copy.txt", "level-1", "level-2", "paste work/figure.glb --file work/copy.txt -o work/figure.glb"},
        {"members.glsl", "rigstep 1", "rigstep 2",
         "render work/figure.glb --shader work/members.glsl -o work/a.png"},
        {"config/rigstep/tags.json", VERSION, "delete work/figure.glb --select isStalk -o work/figure.glb"},
    };
    test_stored_copy("figure.glb", "work/figure.glb");
    test_stored_copy("tail.glb", "tail.glb");
    g_setenv("XDG_CONFIG_HOME", test_scratch("work/config"), TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        copy_as_newer(cases[i][0], cases[i][1], cases[i][2]);
        TestTree *before = test_tree_take();
        const TestOutcome outcome = test_program(cases[i][3]);
        if (outcome.code != 2 || !g_regex_match_simple("(newer|later|update) Rigstep", outcome.errors, 0, 0))
            g_test_fail_printf("%s: exit code %d: %s", cases[i][0], outcome.code, outcome.errors);
        g_assert_cmpstr(test_tree_beyond(test_tree_take(), before, before), ==, "");
    }
}

static void test_newer_settings_and_drafts_are_left_alone(void)
{
    copy_as_newer("config/rigstep/editor.ini", "version=1", "version=2");
    copy_as_newer("state/rigstep/recent.ini", "version=1", "version=2");
    copy_as_newer(DRAFT ".json", VERSION);
    test_stored_copy(DRAFT ".source", "work/" DRAFT ".source");
    TestTree *before = test_tree_take();
    const RgsFolders folders = {test_scratch("work/config"), test_scratch("work/state")};
    g_autoptr(GKeyFile) settings = rgs_settings_load(folders);
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_settings_save(folders, settings, &error));
    assert_error_holds(error, "a newer Rigstep");
    g_assert_false(rgs_recent_files_add(folders, "/models/hero.glb", NULL));
    g_assert_null(rgs_draft_find(test_scratch("work/state/rigstep/drafts")));
    TestTree *after = test_tree_take();
    g_assert_cmpstr(test_tree_beyond(before, after, after), ==, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    // GLib reads it once, so it holds for this process whatever is set for others later.
    g_autofree char *config = g_test_build_filename(G_TEST_DIST, "tests", "stored", "config", NULL);
    g_setenv("XDG_CONFIG_HOME", config, TRUE);
    g_assert_cmpstr(g_get_user_config_dir(), ==, config);
    g_test_add_func("/stored/a-pose", test_a_pose);
    g_test_add_func("/stored/a-clip", test_a_clip);
    g_test_add_func("/stored/a-clip-with-its-skeleton", test_a_clip_with_its_skeleton);
    g_test_add_func("/stored/a-mapping", test_a_mapping);
    g_test_add_func("/stored/a-baseline", test_a_baseline);
    g_test_add_func("/stored/a-profile", test_a_profile);
    g_test_add_func("/stored/tag-rules", test_tag_rules);
    g_test_add_func("/stored/a-shader", test_a_shader);
    g_test_add_func("/stored/settings", test_settings);
    g_test_add_func("/stored/a-draft", test_a_draft);
    g_test_add_func("/stored/newer-versions-are-refused", test_newer_versions_are_refused);
    g_test_add_func("/stored/newer-settings-and-drafts-are-left-alone",
                    test_newer_settings_and_drafts_are_left_alone);
    return g_test_run();
}
