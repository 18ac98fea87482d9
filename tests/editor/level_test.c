// Building a level in the real window.
#include "ui_level.h"

#include "support/files.h"
#include "tools/building.h"
#include "tools/selection.h"

static void drag_end_of_belt(const RgsEditor *editor, vec3s to)
{
    const RgsGizmo end = rgs_stage_point_gizmo(editor->stage, 0);
    g_assert_cmpint(end.tool, ==, RGS_TOOL_MOVE);
    cairo_surface_t *before = ui_picture("viewport", "level-belt");
    ui_move(ui_in_viewport(end.center));
    ui_hold(1);
    ui_move(ui_in_world(to.x, 0, to.z - 1));
    ui_move(ui_in_world(to.x, 0, to.z));
    g_assert_cmpfloat(ui_difference(before, ui_picture("viewport", "level-belt-dragged")), >, 0.005);
    ui_release(1);
}

static void assert_puzzle(void)
{
    g_assert_cmpstr(ui_property("field", "type"), ==, "'force_field'");
    g_autofree char *targets = g_strdup_printf("[%s]", ui_property("field", "id"));
    g_assert_cmpstr(ui_property("switch", "targets"), ==, targets);
    g_assert_cmpstr(ui_property("field", "polarity"), ==, "'positive'");
    g_assert_cmpstr(ui_property("belt", "end"), ==, "[0,0,7]");
    assert_vec3_near(ui_position("switch"), ((vec3s){{2, 0, 2}}), 0);
    assert_vec3_near(ui_position("field"), ((vec3s){{2, 0, -3}}), 0);
    assert_vec3_near(ui_position("belt"), ((vec3s){{-3, 0, -3}}), 0);
}

static void place_named(const char *title, float x, float z, const char *name)
{
    ui_place(title, x, z);
    ui_click("node-name");
    ui_type(name);
    ui_press("Return");
}

static void test_a_puzzle_is_built_saved_and_reopened(void)
{
    RgsEditor *editor = ui_new_level();
    g_assert_null(ui_peek("transport"));
    g_assert_null(ui_peek("Playback"));
    ui_wait_for_tile("Light");
    ui_picture("editor", "level-new");
    ui_click("room-tool");
    ui_drag(ui_in_world(-5, 0, -5), ui_in_world(5, 0, 5), 1, NULL);
    place_named("Button", 2.2F, 1.9F, "switch");
    ui_find("level-no-target");
    place_named("Force field", 2, -3, "field");
    place_named("Conveyor", -3, -3, "belt");
    ui_click("link-tool");
    ui_click_at(ui_in_world(2, 0.2F, 2), 1, NULL);
    ui_click_at(ui_in_world(2, 1.2F, -3), 1, NULL);
    ui_wait_until(!ui_peek("level-no-target"));
    cairo_surface_t *linked = ui_picture("viewport", "level-linked");
    ui_click("press-links");
    g_assert_cmpstr(ui_property("field", "polarity"), ==, "'negative'");
    g_assert_cmpfloat(ui_difference(linked, ui_picture("viewport", "level-pressed")), >, 0.005);
    ui_click("select-tool");
    ui_click_at(ui_in_world(-3, 0.26F, -1), 1, NULL);
    drag_end_of_belt(editor, (vec3s){{-3, 0, 4}});
    assert_puzzle();
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "Untitled* - Rigstep");
    const char *path = ui_save_level("First try");
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "First try - Rigstep");
    assert_valid(path, NULL);

    editor = ui_open(path);
    ui_find("level-tools");
    assert_puzzle();
    assert_same_bytes(path, test_save(editor->session->document, "again.glb"));
    ui_click("animate-workspace");
    ui_find("transport");
    g_assert_null(ui_peek("picker"));
}

static void test_rows_copies_and_groups(void)
{
    const RgsEditor *editor = ui_new_level();
    const RgsSession *session = editor->session;
    ui_fill("picker-search", "doo");
    g_assert_null(ui_peek("offer-Crate"));
    ui_click("offer-Door");
    cairo_surface_t *empty = ui_picture("viewport", "level-empty");
    ui_move(ui_in_world(-4, 0, -2));
    g_assert_cmpfloat(ui_difference(empty, ui_picture("viewport", "level-ghost")), >, 0.003);
    ui_press("t");
    ui_click_at(ui_in_world(-4, 0, -2), 3, NULL);
    ui_click("turn-left");
    ui_drag(ui_in_world(-4, 0, -2), ui_in_world(-3.7F, 0, 2), 1, NULL);
    g_assert_nonnull(strstr(rgs_document_step(session->document, 0)->recipe, "--rotate 0,270,0"));
    assert_vec3_near(ui_position("door_3"), ((vec3s){{-4, 0, 2}}), 0);
    g_assert_cmpuint(session->selection->len, ==, 3);
    ui_press("Escape");

    ui_click("group-pieces");
    ui_click("duplicate-pieces");
    const RgsId copy = rgs_selection_lead(session);
    const vec3s start = rgs_pose_position(session->pose, copy);
    ui_drag(ui_in_world(-3, 0.3F, 2), ui_in_world(2, 0.3F, 2), 1, NULL);
    assert_near(rgs_pose_position(session->pose, copy).x, start.x + 5, 0);
    ui_click_at(ui_in_world(5, 0, 5), 1, NULL);
    ui_click_at(ui_in_world(2, 0.5F, 2), 1, NULL);
    g_assert_cmpuint(rgs_selection_lead(session), ==, copy);
    ui_picture("editor", "level-group");
    ui_press("ctrl+c");
    ui_press("Delete");
    g_assert_null(rgs_node_get(session->document, copy));

    ui_press("ctrl+n");
    ui_click("Discard");
    ui_choose("Edit", "Paste");
    ui_wait_until(session->selection->len == 1);
    ui_click("ungroup-pieces");
    g_assert_cmpuint(session->selection->len, ==, 3);
    assert_vec3_near(rgs_pose_position(session->pose, rgs_selection_lead(session)), ((vec3s){{2, 0, 2}}),
                     1e-5);
}

static void test_an_issue_selects_its_piece(void)
{
    const RgsEditor *editor = ui_new_level();
    ui_place("Button", 0, 0);
    ui_place("Magnet", 3, 0);
    ui_resize(1280, 720);
    ui_wait_for_tile("Light");
    ui_picture("editor", "level-small");
    const graphene_rect_t window = ui_bounds("editor"), view = ui_bounds("view");
    const graphene_rect_t share = ui_bounds("share"), last = ui_bounds("storey");
    g_assert_true(graphene_rect_contains_rect(&window, &share));
    g_assert_true(graphene_rect_contains_rect(&view, &last));
    ui_place("Player start", -3, 0);
    ui_place("Exit", -3, 3);
    // The list is renewed when the window is idle, and its rows then move.
    ui_wait_until(ui_is_asleep());
    ui_click("level-no-target");
    g_assert_cmpstr(rgs_document_get(editor->session->document, rgs_selection_lead(editor->session))->name,
                    ==, "button_1");
    ui_click("add-link");
    ui_click_at(ui_in_world(3, 0.2F, 0), 1, NULL);
    ui_find("No issues: ready to share.");
    ui_click("remove-link");
    ui_find("level-no-target");
}

static void test_cameras(void)
{
    const RgsEditor *editor = ui_new_level();
    const RgsCamera start = rgs_stage_camera(editor->stage);
    ui_drag(ui_point("viewport", 0.5F, 0.5F), ui_point("viewport", 0.6F, 0.5F), 2, NULL);
    const RgsCamera orbited = rgs_stage_camera(editor->stage);
    assert_vec3_near(orbited.target, start.target, 0);
    g_assert_cmpfloat(orbited.yaw, <, start.yaw - 10);
    ui_drag(ui_point("viewport", 0.5F, 0.5F), ui_point("viewport", 0.6F, 0.5F), 3, NULL);
    const RgsCamera panned = rgs_stage_camera(editor->stage);
    g_assert_cmpfloat(panned.yaw, ==, orbited.yaw);
    g_assert_cmpfloat(glms_vec3_distance(panned.target, orbited.target), >, 1);
    ui_click("fly");
    ui_drag(ui_point("viewport", 0.5F, 0.5F), ui_point("viewport", 0.6F, 0.5F), 3, NULL);
    const RgsCamera looked = rgs_stage_camera(editor->stage);
    assert_vec3_near(rgs_camera_eye(&looked), rgs_camera_eye(&panned), 1e-3);
    g_assert_cmpfloat(looked.yaw, <, orbited.yaw - 5);
    ui_hold(3);
    ui_press("e");
    ui_release(3);
    g_assert_cmpfloat(rgs_stage_camera(editor->stage).target.y, >, looked.target.y);
    g_assert_cmpint(rgs_stage_tool(editor->stage), ==, RGS_TOOL_MOVE);
    ui_wait_until(ui_is_asleep());
    ui_press("e");
    g_assert_cmpint(rgs_stage_tool(editor->stage), ==, RGS_TOOL_ROTATE);
    ui_press("3");
    g_assert_cmpint(rgs_navigation_viewpoint(rgs_stage_camera(editor->stage)), ==, RGS_VIEWPOINT_TOP);
    ui_press("shift+r");
    g_assert_cmpint(rgs_building_tool(editor->stage), ==, RGS_BUILD_ROOM);
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/level/a-puzzle-is-built-saved-and-reopened", test_a_puzzle_is_built_saved_and_reopened);
    g_test_add_func("/level/rows-copies-and-groups", test_rows_copies_and_groups);
    g_test_add_func("/level/an-issue-selects-its-piece", test_an_issue_selects_its_piece);
    g_test_add_func("/level/cameras", test_cameras);
    return ui_run();
}
