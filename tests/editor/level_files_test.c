// A level's files in the real window: types, kits, names, built-in levels and sharing.
#include "ui_level.h"

#include "commands/levels.h"
#include "editor/file_actions.h"
#include "support/files.h"

#include <glib/gstdio.h>

static const char turret[] =
    "{'version': 1, 'types': {'turret': {'category': '<b>Guns', 'transforms': ['translate', 'rotate.y'],"
    " 'properties': {'armed': {'type': 'bool'}, 'rate': {'type': 'number', 'default': 2, 'min': 0, 'max': 10},"
    "  'ammo': {'type': 'choice', 'choices': ['paint', 'bubbles', 'confetti', 'strong language']},"
    "  'glow': {'type': 'color', 'default': '#ff0000'}, 'taunt': {'type': 'text'},"
    "  'aim': {'type': 'point', 'default': [0, 1, 3]}, 'friends': {'type': 'links'}},"
    " 'look': {'shapes': [{'shape': 'cone', 'size': [1, 1, 1], 'at': [0, 0.5, 0], 'color': {'by': 'glow'}}]},"
    " 'collision': 'box'}}}";

static void type_in(const char *field, const char *text)
{
    ui_click(field);
    ui_type(text);
    ui_press("Return");
}

static void set_every_kind(void)
{
    ui_click("property-armed-on");
    ui_click("property-rate-more");
    g_assert_cmpstr(ui_property("turret_1", "rate"), ==, "2.5");
    ui_drag(
        ui_point("property-rate", 0.2F, 0.5F),
        (graphene_point_t){ui_point("property-rate", 0.2F, 0).x + 20, ui_point("property-rate", 0, 0.5F).y},
        1, NULL);
    g_assert_cmpstr(ui_property("turret_1", "rate"), ==, "4.5");
    type_in("property-rate", "11");
    g_assert_nonnull(strstr(ui_text("notice-text"), "10"));
    ui_press("Escape");
    ui_choose("property-ammo", "confetti");
    type_in("property-taunt", "<i>Come & get it");
    type_in("property-aim.x", "-2");
    ui_click("property-glow");
    ui_wait_until(GTK_IS_COLOR_CHOOSER(ui_front_window()));
    g_object_set(ui_front_window(), "rgba", &(GdkRGBA){0, 1, 0, 1}, NULL);
    ui_click("Select");
}

static void test_a_type_comes_from_a_data_file(void)
{
    const char *types = test_write_json("game/guns.types.json", "%s", turret);
    RgsEditor *editor = ui_new_level();
    ui_choose("picker-add", "Add a File of Types…");
    ui_choose_file(types);
    g_assert_null(ui_peek("offer-Crate"));
    ui_wait_for_tile("Turret");
    ui_place("Turret", 1, 1);
    ui_click("rotate-tool");
    const RgsGizmo gizmo = rgs_stage_gizmo(editor->stage);
    for (RgsHandle handle = RGS_HANDLE_X; handle <= RGS_HANDLE_BALL; handle++)
        g_assert_cmpint(rgs_gizmo_shows(&gizmo, handle), ==, handle == RGS_HANDLE_Y);
    g_assert_null(ui_peek("property-scale.x"));
    set_every_kind();
    ui_picture("editor", "level-own-type");
    ui_click("share");
    ui_fill("level-name", "Guns");
    ui_click("level-accept");
    ui_wait_until(ui_peek("notice-text") && strstr(ui_text("notice-text"), "Guns.glb"));
    g_assert_null(editor->session->path);
    ui_choose("picker-add", "Forget guns.types.json");
    g_assert_cmpint(g_remove(types), ==, 0);

    ui_open(test_scratch("levels/Guns.glb"));
    const char *const expected[][2] = {{"armed", "true"},
                                       {"rate", "4.5"},
                                       {"ammo", "'confetti'"},
                                       {"glow", "[0,1,0]"},
                                       {"taunt", "'<i>Come & get it'"},
                                       {"aim", "[-2,1,3]"}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpstr(ui_property("turret_1", expected[i][0]), ==, expected[i][1]);
    ui_place("Turret", 2, 2);
    g_assert_cmpstr(ui_property("turret_2", "ammo"), ==, "'paint'");
}

static void test_a_folder_is_a_kit(void)
{
    const char *kits = test_asset("kit");
    if (!kits)
        return;
    RgsEditor *editor = ui_new_level();
    rgs_action_take_file(editor, kits);
    ui_click("category-dungeon");
    ui_wait_for_tile("wall_doorway");
    ui_click("offer-floor_tile_large");
    ui_drag(ui_in_world(-4, 0, 0), ui_in_world(4, 0, 0), 1, NULL);
    ui_click("offer-wall");
    ui_drag(ui_in_world(-4, 0, -2.3F), ui_in_world(4, 0, -2.3F), 1, NULL);
    ui_place("pillar", 4, 1);
    ui_picture("editor", "level-kit");
    assert_vec3_near(ui_position("wall_6"), ((vec3s){{4, 0, -2}}), 0);
    g_assert_cmpfloat(ui_position("pillar_7").y, >, 0);
    g_assert_cmpstr(test_json_at(test_read_json(ui_save_level("Hall")), "meshes/3"), ==, "missing");
}

static void assert_refused(const char *name, const char *reason)
{
    ui_fill("level-name", name);
    g_assert_nonnull(strstr(ui_text("level-remark"), reason));
    g_assert_false(gtk_widget_get_sensitive(ui_find("level-accept")));
}

static void test_a_built_in_level_is_saved_under_a_name(void)
{
    const RgsEditor *editor = ui_open(NULL);
    ui_picture("editor", "level-start-page");
    for (const RgsBuiltInLevel *level = rgs_built_in_levels; level->name; level++) {
        if (level > rgs_built_in_levels)
            ui_choose("File", "Built-in Levels");
        ui_click(level->title);
        ui_wait_until(editor->session->built_in == level->title);
        ui_find("No issues: ready to share.");
        ui_picture("editor", level->name);
    }
    g_assert_true(g_str_has_suffix(gtk_window_get_title(editor->window), " (read-only) - Rigstep"));
    ui_click("save-as");
    assert_refused(" ", "needs a name");
    assert_refused("aux", "device");
    assert_refused("Why?", "“?”");
    ui_picture("form", "level-name");
    g_autofree char *endless = g_strnfill(65, 'a');
    assert_refused(endless, "too long");
    ui_fill("level-folder", test_scratch("nowhere"));
    assert_refused("Mine", "no such folder");
    const char *path = test_write("levels/Mine.gltf", "", 0);
    g_autofree char *folder = g_path_get_dirname(path);
    ui_click("level-browse");
    ui_choose_file(folder);
    ui_click("level-as-text");
    g_assert_nonnull(strstr(ui_text("level-remark"), "will be replaced"));
    ui_click("Replace");
    ui_wait_until(editor->session->path);
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "Mine - Rigstep");
    g_assert_null(ui_peek("built-in-bar"));
    assert_valid(path, NULL);
}

static void test_what_is_unknown_is_shown(void)
{
    ui_open(test_write_json(
        "odd.gltf",
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1]}], 'nodes': ["
        "{'name': 'a', 'extras': {'placable': {'type': 'laser', 'id': 1, 'power': 3}}},"
        "{'name': 'b', 'translation': [3, 0, 0], 'extras': {'placable': {'type': 'crate', 'id': 2, 'polarity': 'sideways'}}}]}"));
    ui_click_at(ui_in_world(0, 0, 0), 1, NULL);
    ui_find("Unknown type “laser”");
    ui_click_at(ui_in_world(3, 0, 0), 1, NULL);
    ui_find("Unknown value of “polarity”: \"sideways\"");
    ui_picture("editor", "level-unknown");

    const char *types = test_write_json("lasers.types.json", "{'version': 1, 'types': {'laser': {}}}");
    ui_click("remedy");
    ui_choose_file(types);
    ui_wait_until(!ui_peek("level-unknown-type") && ui_is_asleep());
    g_assert_cmpstr(ui_property("a", "power"), ==, "3");
    ui_find("level-unknown-property");
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/level-files/a-type-comes-from-a-data-file", test_a_type_comes_from_a_data_file);
    g_test_add_func("/level-files/a-folder-is-a-kit", test_a_folder_is_a_kit);
    g_test_add_func("/level-files/a-built-in-level-is-saved-under-a-name",
                    test_a_built_in_level_is_saved_under_a_name);
    g_test_add_func("/level-files/what-is-unknown-is-shown", test_what_is_unknown_is_shown);
    return ui_run();
}
