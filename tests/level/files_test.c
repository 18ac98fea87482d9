// What a level's file holds, sharing it, its issues and its name.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): for setrlimit.

#include "commands/files.h"
#include "commands/levels.h"
#include "document/placable.h"
#include "formats/json.h"
#include "level/naming.h"
#include "support/levels.h"
#include "support/textures.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#define PLAYABLE "place --type player_start\nplace --type exit --at 9,0,0\n"

static void test_the_unknown_is_shown_and_kept(void)
{
    RgsDocument *level = test_open(test_write_json(
        "odd.gltf",
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,1]}],'nodes':["
        "{'name':'T','extras':{'placable':{'type':'turret','id':1,'ammo':5}}},"
        "{'name':'M','extras':{'placable':{'type':'magnet','id':2,'polarity':'sideways','hum':[1],'range':'far'}}}]}"));
    g_assert_cmpstr(
        test_issues(level), ==,
        "level-unknown-type level-unknown-choice level-unknown-property level-bad-value level-no-start level-no-exit ");
    g_assert_cmpstr(test_get(level, "--node M --channel polarity"), ==, "'sideways (unknown)'");
    assert_same_bytes(test_save(level, "same.gltf"), test_scratch("odd.gltf"));
    test_run(level, "set --node T --node M --channel tx --value 1");
    test_run(level, "set --node M --channel strength --value 2");
    RgsDocument *again = test_open(test_save(level, "edited.glb"));
    g_assert_cmpstr(test_placable(again, "T", "ammo"), ==, "5");
    g_assert_cmpstr(test_placable(again, "M", "polarity"), ==, "'sideways'");
    g_assert_cmpstr(test_placable(again, "M", "hum"), ==, "[1]");
    test_run(again, "type update --drop-unknown --types %s",
             test_write_json("t.json",
                             "{'version':1,'types':{'turret':{'properties':{'ammo':{'type':'number'}}}}}"));
    test_run(again, "set --node M --channel polarity --channel range --value negative --value 4");
    g_assert_cmpstr(test_issues(again), ==, "level-no-start level-no-exit ");
    g_assert_cmpstr(test_get(again, "--node T --channel ammo"), ==, "5");
}

static void test_a_newer_version_is_refused(void)
{
    json_t *root = test_read_json(test_save(test_level(PLAYABLE), "level.gltf"));
    g_assert_cmpstr(test_json_at(root, "extras/rigstep/version"), ==, "1");
    rgs_json_put(root, "extras/rigstep/version", json_integer(2));
    g_autoptr(GString) text = g_string_new(NULL);
    rgs_json_write(text, root, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(rgs_file_open(test_write("newer.gltf", text->str, -1), (RgsReadOptions){0}, NULL, &error));
    assert_error_holds(error, "update Rigstep");
}

// A limit on the size of files cuts a write short as a full disk does.
static void test_a_full_disk_loses_nothing(void)
{
    const char *path = test_save(test_level(PLAYABLE), "full/level.glb");
    GBytes *before = test_read(path);
    RgsDocument *level = test_open(path);
    test_run(level, "place --type magnet --name M");
    struct rlimit usual;
    g_assert_true(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, usual.rlim_max}), ==, 0);
    g_autoptr(GError) error = NULL;
    const bool is_saved = rgs_file_save(level, path, NULL, &error);
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &usual), ==, 0);
    g_assert_false(is_saved);
    assert_error_holds(error, "level.glb");
    g_assert_true(g_bytes_equal(test_read(path), before));
    g_assert_cmpstr(test_listing(test_folder_of(path)), ==, "level.glb");
    g_assert_cmpstr(test_placable(test_open(test_save(level, "full/level.glb")), "M", "id"), ==, "3");
}

static void test_a_move_is_one_line(void)
{
    const char *path = test_save(
        test_level(PLAYABLE "place --type light --name L --at 0,2,0\nplace --type conveyor"), "level.gltf");
    g_auto(GStrv) before = g_strsplit(g_bytes_get_data(test_read(path), NULL), "\n", -1);
    RgsDocument *level = test_open(path);
    test_run(level, "set --node L --channel tx --value 3");
    g_auto(GStrv) after =
        g_strsplit(g_bytes_get_data(test_read(test_save(level, "level.gltf")), NULL), "\n", -1);
    g_assert_cmpuint(g_strv_length(after), ==, g_strv_length(before));
    uint32_t changed = 0;
    for (size_t i = 0; after[i]; i++)
        changed += !g_str_equal(after[i], before[i]);
    g_assert_cmpuint(changed, ==, 1);
}

static void test_lights_are_real_and_do_not_pile_up(void)
{
    const char *path =
        test_save(test_level("place --type light --name A\nplace --type light --name B"), "lit.glb");
    for (int i = 0; i < 3; i++) {
        RgsDocument *level = test_open(path);
        test_run(level, "set --node A --channel brightness --channel color.g --value %d --value 0.%d", 50 + i,
                 i);
        test_save(level, "lit.glb");
    }
    g_assert_cmpuint(test_array_size(path, "extensions/KHR_lights_punctual/lights"), ==, 2);
    g_assert_cmpuint(test_array_size(path, "meshes"), ==, 2);
    g_assert_cmpstr(test_json_at(test_read_json(path), "extensions/KHR_lights_punctual/lights/0"), ==,
                    "{'type':'point','color':[1,0.2,0.3916],'intensity':52}");
    g_assert_cmpstr(test_json_at(test_read_json(path), "nodes/0/extensions/KHR_lights_punctual/light"), ==,
                    "0");
    RgsDocument *level = test_open(path);
    test_run(level, "delete --node A --node B");
    g_assert_cmpstr(test_json_at(test_read_json(test_save(level, "dark.glb")), "extensions"), ==, "missing");
    assert_valid(path, test_scratch("dark.glb"), NULL);
}

static void test_a_shared_level_needs_nothing(void)
{
    const char *piece = test_piece("kit/tile.gltf", 0);
    const char *types = test_write_json(
        "kit/types.json",
        "{'version':1,'types':{'sign':{'properties':{'lit':{'type':'bool'},'words':{'type':'text'}},"
        "'look':{'model':'tile.gltf','tint':{'color':{'by':'lit','off':'#404040','on':'#e0e040'}},'shapes':[{'shape':'box'}]}}}}");
    RgsDocument *level = test_level(PLAYABLE);
    test_run(level, "place --asset %s", piece);
    test_run(level, "place --type sign --types %s --name S --set 'words=Mind the \"gap\" é'", types);
    g_autoptr(GError) error = NULL;
    rgs_level_share(test_open(test_save(level, "work/level.gltf")), test_scratch("far/My level.glb"), NULL,
                    &error);
    g_assert_no_error(error);
    g_assert_true(g_remove(piece) == 0 && g_remove(types) == 0);
    g_assert_cmpstr(test_listing(test_scratch("far")), ==, "My level.glb");
    const json_t *root = test_read_json(test_scratch("far/My level.glb"));
    g_assert_true(
        g_str_has_prefix(test_json_at(root, "extras/rigstep/thumbnail"), "'data:image/png;base64,iVBOR"));
    RgsDocument *shared = test_open(test_scratch("far/My level.glb"));
    g_assert_cmpstr(
        json_string_value(json_object_get(test_run(shared, "get --node S --channel words")->json, "value")),
        ==, "Mind the \"gap\" é");
    test_run(shared, "set --node S --channel lit --value on");
    test_run(shared, "place --type sign --at 1,0,0");
    test_run(shared, "place --type kit/tile --at 2,0,0");
    const char *edited = test_save(shared, "edited.glb");
    g_assert_cmpuint(test_array_size(edited, "images"), ==, 1);
    g_assert_cmpuint(test_array_size(edited, "meshes"), ==, 5);
    g_assert_cmpuint(test_array_size(edited, "meshes"), ==,
                     test_array_size(test_scratch("far/My level.glb"), "meshes") + 1);
    assert_valid(test_scratch("far/My level.glb"), edited, NULL);
    g_assert_false(rgs_level_share(shared, test_scratch("far/what?.glb"), NULL, NULL));
}

static void test_sharing_takes_in_the_side_files_of_a_glb(void)
{
    const char *road = test_asset("kit/city/road-straight.glb");
    if (!road)
        return;
    g_assert_true(rgs_level_share(test_open(road), test_scratch("out/road.glb"), NULL, NULL));
    g_assert_cmpstr(test_listing(test_scratch("out")), ==, "road.glb");
    assert_valid(test_scratch("out/road.glb"), NULL);
}

static void test_issues_come_and_go(void)
{
    RgsDocument *level = test_level("add");
    g_assert_cmpstr(test_issues(level), ==, "");
    test_run(level, "place --type button --name B");
    g_assert_cmpstr(test_issues(level), ==, "level-no-target level-no-start level-no-exit ");
    level =
        test_level(PLAYABLE "place --type crate --name C --at 1,0,0\nduplicate --node C\ngroup --node C_2\n"
                            "place --type conveyor\nplace --type conveyor --rotate 0,90,0");
    g_assert_cmpstr(test_issues(level), ==, "level-overlap ");
    test_run(level, "set --node Group --channel tz --by 1");
    g_assert_cmpstr(test_issues(level), ==, "");
}

static void test_ids_that_another_tool_copied(void)
{
    RgsDocument *level = test_open(test_write_json(
        "twins.gltf",
        "{'asset':{'version':'2.0'},'nodes':[{'name':'A','extras':{'placable':{'type':'door','id':1}}},"
        "{'name':'Twin','translation':[1,0,0],'extras':{'placable':{'type':'door','id':1}}},"
        "{'name':'B','extras':{'placable':{'type':'button','id':2,'targets':[1,9]}}}]}"));
    g_assert_cmpstr(test_issues(level), ==, "level-id level-broken-link level-no-start level-no-exit ");
    test_refuse(level, "link --from B --to Twin", "no id of its own");
    test_run(level, "delete --node Twin");
    g_assert_cmpstr(test_placable(level, "B", "targets"), ==, "[1,9]");
    rgs_document_undo(level);
    test_run(level, "type update");
    test_run(level, "unlink --from B --to Twin");
    g_assert_cmpstr(test_placable(level, "Twin", "id"), ==, "3");
    g_assert_cmpstr(test_placable(level, "B", "targets"), ==, "[1]");
}

static void test_the_built_in_levels(void)
{
    uint32_t count = 0;
    for (const RgsBuiltInLevel *level = rgs_built_in_levels; level->name; level++, count++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(RgsDocument) opened = rgs_built_in_level_open(level, &error);
        g_assert_no_error(error);
        g_assert_cmpstr(test_issues(opened), ==, "");
        g_assert_cmpuint(rgs_placable_count(opened), >, 12);
        g_assert_cmpuint(rgs_document_step_count(opened), ==, 0);
        g_autoptr(RgsDocument) made = rgs_document_new();
        test_run(made, "new --level %s", level->name);
        assert_same_bytes(test_save(opened, "opened.glb"), test_save(made, "made.glb"));
        assert_valid(test_scratch("made.glb"), NULL);
    }
    g_assert_cmpuint(count, ==, 3);
}

static void test_names(void)
{
    static const char *const good[] = {"Magnet Maze 2", "v1.2", "Überfahrt", "console", "COM10", "迷路"};
    static const char *const bad[][2] = {
        {"", "needs a name"},
        {"  ", "needs a name"},
        {"a:b", "“:”"},
        {"a/b", "“/”"},
        {"end.", "end with"},
        {"end ", "end with"},
        {".hidden", "start with"},
        {"con", "“con”"},
        {"LPT1.old", "“LPT1”"},
        {"a\tb", "tab"},
        {"\xff", "UTF-8"},
        {"12345678901234567890123456789012345678901234567890123456789012345", "65 characters"}};
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++)
        g_assert_true(rgs_level_check_name(good[i], NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(rgs_level_check_name(bad[i][0], &error));
        assert_error_holds(error, bad[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/files/the-unknown-is-shown-and-kept", test_the_unknown_is_shown_and_kept);
    g_test_add_func("/files/a-newer-version-is-refused", test_a_newer_version_is_refused);
    g_test_add_func("/files/a-full-disk-loses-nothing", test_a_full_disk_loses_nothing);
    g_test_add_func("/files/a-move-is-one-line", test_a_move_is_one_line);
    g_test_add_func("/files/lights-are-real-and-do-not-pile-up", test_lights_are_real_and_do_not_pile_up);
    g_test_add_func("/files/a-shared-level-needs-nothing", test_a_shared_level_needs_nothing);
    g_test_add_func("/files/sharing-takes-in-the-side-files-of-a-glb",
                    test_sharing_takes_in_the_side_files_of_a_glb);
    g_test_add_func("/files/issues-come-and-go", test_issues_come_and_go);
    g_test_add_func("/files/ids-that-another-tool-copied", test_ids_that_another_tool_copied);
    g_test_add_func("/files/the-built-in-levels", test_the_built_in_levels);
    g_test_add_func("/files/names", test_names);
    return g_test_run();
}
