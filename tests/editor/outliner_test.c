// The outliner, worked with the mouse and the keyboard.
#include "ui_channels.h"

#include "document/names.h"
#include "editor/input.h"
#include "support/files.h"
#include "tools/selection.h"

static RgsSession *open_tree(void)
{
    return ui_open(test_write_json("tree.gltf",
                                   "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,3]}],'nodes':["
                                   "{'name':'Car','children':[1,2]},{'name':'Wheel_L'},{'name':'Wheel_R'},"
                                   "{'name':'Road'}]}"))
        ->session;
}

static void choose(int row, const char *item)
{
    ui_click_at(ui_outliner_row(row), 3, NULL);
    ui_click(item);
}

static void test_selecting_folding_and_filtering(void)
{
    RgsSession *session = open_tree();
    ui_drag(ui_outliner_row(3), ui_outliner_row(1), 1, NULL);
    g_assert_cmpstr(ui_text("channel-name"), ==, "Wheel_L");
    g_assert_cmpstr(ui_text("channel-others"), ==, "and 2 more");
    ui_click_at((graphene_point_t){10, ui_outliner_row(0).y}, 1, NULL);
    ui_click_at(ui_outliner_row(1), 1, NULL);
    g_assert_cmpstr(ui_text("channel-name"), ==, "Road");
    // What is selected elsewhere comes into sight.
    const RgsId wheel = rgs_names_first(session->document, RGS_KIND_NODE, "Wheel_L");
    rgs_selection_change(session, &wheel, 1, RGS_SELECT_REPLACE);
    ui_press("Down");
    g_assert_cmpstr(ui_text("channel-name"), ==, "Wheel_R");
    ui_fill("outliner-filter", "wheel");
    ui_press("Return");
    g_assert_cmpuint(session->selection->len, ==, 2);
    g_assert_false(rgs_session_is_modified(session));
}

static void test_walking(void)
{
    static const char *const walk[][2] = {
        {"Down", "Wheel_L"}, {"Down", "Wheel_L"}, {"shift+Right", "Wheel_R"}, {"shift+Left", "Wheel_L"},
        {"Up", "Car"},       {"Up", "Car"},       {"shift+Left", "Road"},     {"shift+Right", "Car"}};
    const RgsSession *session = open_tree();
    ui_click_at(ui_point("viewport", 0.05F, 0.2F), 1, NULL);
    ui_choose("Select", "Parent");
    g_assert_cmpuint(session->selection->len, ==, 0);
    ui_click_at(ui_outliner_row(0), 1, NULL);
    ui_click_at(ui_point("viewport", 0.05F, 0.2F), 1, "shift");
    for (size_t i = 0; i < G_N_ELEMENTS(walk); i++) {
        ui_press(walk[i][0]);
        g_assert_cmpstr(ui_text("channel-name"), ==, walk[i][1]);
    }
}

static void test_renaming(void)
{
    const RgsSession *session = open_tree();
    ui_double_click(ui_outliner_row(1));
    ui_type("Road");
    ui_press("Return");
    g_assert_nonnull(strstr(ui_text("notice-text"), "Road"));
    ui_picture("outliner", "outliner-refused");
    ui_type(" <b>sign");
    ui_press("Return");
    g_assert_null(ui_peek("notice-text"));
    g_assert_cmpstr(ui_text("channel-name"), ==, "Road <b>sign");
    ui_press("F2");
    ui_type("never");
    ui_press("Escape");
    choose(3, "Rename");
    ui_type("Lane");
    ui_click_at(ui_outliner_row(0), 1, NULL);
    g_assert_cmpstr(
        ui_saved(session, "nodes"), ==,
        "[{'name':'Car','children':[1,2]},{'name':'Road <b>sign'},{'name':'Wheel_R'},{'name':'Lane'}]");
}

static void test_menu(void)
{
    const RgsSession *session = open_tree();
    choose(0, "Select Hierarchy");
    g_assert_cmpuint(session->selection->len, ==, 3);
    choose(3, "Duplicate Nodes");
    choose(4, "Add Empty Node");
    choose(0, "Delete Nodes");
    g_assert_cmpstr(ui_saved(session, "nodes"), ==,
                    "[{'name':'Road'},{'name':'Road_2','children':[2]},{'name':'Node'}]");
}

static void test_thousands_of_nodes(void)
{
    g_autoptr(GString) nodes = g_string_new("{'name':'n0'}");
    for (int i = 1; i < 5000; i++)
        g_string_append_printf(nodes, i % 100 ? ",{'name':'n%d','children':[%d]}" : ",{'name':'n%d'}", i,
                               i - 1);
    RgsSession *session =
        ui_open(test_write_json("many.gltf", "{'asset':{'version':'2.0'},'nodes':[%s]}", nodes->str))
            ->session;
    const RgsId deep = rgs_names_first(session->document, RGS_KIND_NODE, "n4900");
    rgs_selection_change(session, &deep, 1, RGS_SELECT_REPLACE);
    ui_picture("outliner", "outliner-deep");
    ui_click_at(ui_point("outliner-rows", 0.9F, 0.4F), 1, NULL);
    g_assert_true(g_str_has_prefix(ui_text("channel-name"), "n490"));
    ui_press("ctrl+a");
    g_assert_cmpstr(ui_text("channel-others"), ==, "and 4999 more");
    ui_click("value-scale.x");
    ui_type("2");
    ui_press("Return");
    g_assert_cmpstr(ui_saved(session, "nodes/17/scale"), ==, "[2,1,1]");
}

static void test_a_real_rig(void)
{
    const char *path = test_asset("characters/mesh2motion_human.glb");
    if (!path)
        return;
    const RgsSession *session = ui_open(path)->session;
    ui_wheel("outliner-rows", 3);
    ui_click_at(ui_outliner_row(3), 1, NULL);
    ui_click_at(ui_outliner_row(6), 1, "shift");
    g_assert_cmpuint(session->selection->len, ==, 4);
    g_assert_cmpfloat(ui_light_share(ui_picture("outliner-rows", "outliner-rig")), >, 0.01);
}

// X has no events that count pixels, so this cannot go through the window.
static void test_touchpad_counts_pixels(void)
{
    g_assert_cmpfloat(rgs_input_scroll_pixels(GDK_SCROLL_UNIT_SURFACE, 60), ==, 1);
    g_assert_cmpfloat(rgs_input_scroll_pixels(GDK_SCROLL_UNIT_WHEEL, 60), ==, 60);
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/outliner/selecting-folding-and-filtering", test_selecting_folding_and_filtering);
    g_test_add_func("/outliner/walking", test_walking);
    g_test_add_func("/outliner/renaming", test_renaming);
    g_test_add_func("/outliner/menu", test_menu);
    g_test_add_func("/outliner/thousands-of-nodes", test_thousands_of_nodes);
    g_test_add_func("/outliner/a-real-rig", test_a_real_rig);
    g_test_add_func("/outliner/touchpad-counts-pixels", test_touchpad_counts_pixels);
    return ui_run();
}
