// The window around the panels: palette, history, layout, menus and long work.
#include "ui.h"

#include "editor/menus.h"
#include "support/files.h"
#include "tools/jobs.h"
#include "tools/work.h"

static void test_palette(void)
{
    const char *path = test_demo_file("hero.glb");
    RgsDocument *expected = test_open(path);
    test_run(expected, "key --clip Walk --time 0 --node head --channel rx --channel rz --value 20");
    const RgsEditor *editor = ui_open(path);
    ui_select("head", false);
    ui_press("ctrl+p");
    ui_type("ke");
    ui_picture("palette", "palette");
    ui_type("y");
    ui_press("Return");
    ui_fill("field-channel", "rx, rz");
    ui_fill("field-value", "20");
    ui_fill("field-by", "1");
    ui_click("Apply");
    ui_picture("form", "key-form");
    g_assert_nonnull(strstr(ui_text("form-problem"), "“Value”"));
    g_assert_null(strstr(ui_text("form-problem"), "--"));
    ui_fill("field-by", " ");
    ui_click("Apply");

    ui_press("ctrl+p");
    ui_type("mirror --clip Wlak");
    ui_press("Return");
    g_assert_nonnull(strstr(ui_text("palette-remark"), "did you mean 'Walk'"));
    ui_picture("palette", "palette-mistake");
    ui_fill("palette-search", "frame play");
    ui_press("Down");
    ui_press("Up");
    ui_press("Down");
    ui_press("Return");
    g_assert_cmpint(rgs_session_frame(editor->session), ==, 1);

    ui_choose("Edit", "Command Palette…");
    ui_type("save");
    ui_click("Save");
    assert_same_bytes(path, test_save(expected, "expected.glb"));
}

static void test_history_goes_back_and_forth(void)
{
    const char *path = test_demo_file("hero.glb");
    RgsDocument *expected = test_open(path);
    test_run(expected, "add --name '<b>A &'");
    const RgsEditor *editor = ui_open(path);
    ui_run_line("add --name '<b>A &'");
    ui_run_line("mirror --clip Wave");
    ui_click("As Opened");
    g_assert_false(rgs_session_is_modified(editor->session));
    ui_click("add --name '<b>A &'");
    ui_picture("history", "history");
    ui_press("ctrl+s");
    assert_same_bytes(path, test_save(expected, "expected.glb"));

    ui_run_line("add --name B");
    g_assert_null(ui_peek("mirror --clip Wave"));
    for (int i = 0; i < 300; i++)
        g_assert_true(rgs_job_run_line(editor->session, "set --node B --channel tx --by 1", NULL));
    ui_run_line("add --name Last");
    ui_picture("history", "long-history");
    const graphene_rect_t list = ui_bounds("history");
    const graphene_rect_t last = ui_bounds("add --name Last");
    g_assert_cmpfloat(last.origin.y, >, list.origin.y);
    g_assert_cmpfloat(last.origin.y + last.size.height, <=, ui_bounds("history-buttons").origin.y);
}

static void test_layout_is_remembered(void)
{
    const char *path = test_demo_file("hero.glb");
    const RgsEditor *editor = ui_open(path);
    const graphene_size_t first = ui_bounds("tabs").size;
    const graphene_point_t side = ui_point("tabs", 0, 0.5F);
    ui_drag((graphene_point_t){side.x - 1, side.y}, (graphene_point_t){side.x - 61, side.y}, 1, NULL);
    const graphene_point_t top = ui_point("tabs", 0.5F, 0);
    ui_drag((graphene_point_t){top.x, top.y - 1}, (graphene_point_t){top.x, top.y - 41}, 1, NULL);
    const graphene_size_t chosen = ui_bounds("tabs").size;
    // GTK 4.8 starts a drag from the edge of the margin around a divider, a few pixels off.
    assert_near(chosen.width, first.width + 60, 8);
    assert_near(chosen.height, first.height + 40, 8);
    ui_choose("Window", "Graph Editor");
    ui_click("IK");
    gtk_window_set_default_size(editor->window, 1280, 720);
    ui_wait_until(gtk_widget_get_height(GTK_WIDGET(editor->window)) == 720);
    ui_press("ctrl+q");

    editor = ui_open(path);
    ui_picture("editor", "remembered");
    g_assert_nonnull(ui_peek("limb-panel"));
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(editor->window)), ==, 1280);
    g_assert_false(editor->session->toggles[RGS_TOGGLE_GRAPH]);
    g_assert_cmpfloat(ui_bounds("tabs").size.width, ==, chosen.width);
    g_assert_cmpfloat(ui_bounds("tabs").size.height, ==, chosen.height);
    ui_choose("Window", "Reset Layout");
    ui_picture("editor", "small-screen");
    g_assert_true(editor->session->toggles[RGS_TOGGLE_GRAPH]);
    g_assert_cmpfloat(ui_bounds("tabs").size.width, ==, first.width);
    g_assert_cmpfloat(ui_bounds("tabs").size.height, <, first.height);
    g_assert_false(pango_layout_is_ellipsized(gtk_label_get_layout(GTK_LABEL(ui_find("Graph Editor")))));
    const graphene_rect_t view = ui_bounds("view"), last_button = ui_bounds("node-menu");
    g_assert_true(graphene_rect_contains_rect(&view, &last_button));
}

static int count_items(GMenuModel *bar, int index)
{
    g_autoptr(GMenuModel) menu = g_menu_model_get_item_link(bar, index, "submenu");
    int count = 0;
    for (int i = 0; i < g_menu_model_get_n_items(menu); i++) {
        g_autoptr(GMenuModel) section = g_menu_model_get_item_link(menu, i, "section");
        count += section ? g_menu_model_get_n_items(section) : 1;
    }
    return count;
}

static void test_menus_stay_short(void)
{
    g_autoptr(GMenu) recent = g_menu_new();
    g_autoptr(GMenu) real = rgs_menus_new(rgs_actions, rgs_commands, G_MENU_MODEL(recent));
    for (int i = 0; i < g_menu_model_get_n_items(G_MENU_MODEL(real)); i++)
        g_assert_cmpint(count_items(G_MENU_MODEL(real), i), <=, RGS_LONGEST_MENU);

    const RgsCommand kinds[] = {{"pose save", "Save Pose", .menu = "Rig"},
                                {"ik add", "Add IK", .menu = "Rig"}};
    const RgsCommand *commands[RGS_LONGEST_MENU + 2] = {0};
    for (int i = 0; i <= RGS_LONGEST_MENU; i++)
        commands[i] = &kinds[i % 2];
    g_autoptr(GMenu) grown = rgs_menus_new((const RgsAction[]){{0}}, commands, NULL);
    g_assert_cmpint(count_items(G_MENU_MODEL(grown), 0), ==, 2);
}

static void assert_unique_shortcuts(const RgsAction *actions)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const RgsAction *action = actions; action->name; action++) {
        char *keys = rgs_action_keys(action);
        g_assert_true(!keys == !action->shortcut);
        if (keys && !g_hash_table_add(taken, keys))
            g_test_fail_printf("%s has the shortcut of another action", action->name);
    }
}

static void test_shortcuts_are_unique(void)
{
    assert_unique_shortcuts(rgs_actions_of(false));
    assert_unique_shortcuts(rgs_actions_of(true));
    ui_open(NULL);
    g_autofree char *tooltip = NULL;
    g_object_get(ui_find("open"), "tooltip-text", &tooltip, NULL);
    g_assert_cmpstr(tooltip, ==, "Open… (Ctrl+O)");
}

static void test_workspace_keys(void)
{
    const RgsSession *session = ui_open(ui_demo_file("hero.glb"))->session;
    ui_select("head", false);
    ui_press("F6");
    g_assert_true(session->toggles[RGS_TOGGLE_LEVEL]);
    ui_press("F5");
    g_assert_false(session->toggles[RGS_TOGGLE_LEVEL]);
}

static void wait_for_go(void *queue)
{
    g_async_queue_pop(queue);
}

// It runs only if the main loop does, and the work ends only once it has.
static gboolean poke_busy_window(void *queue)
{
    GtkWindow *window = ui_front_window();
    ui_find("Working hard…");
    ui_picture("busy", "busy");
    ui_click("Wave");
    ui_press("ctrl+q");
    gtk_window_close(window);
    g_assert_true(ui_front_window() == window);
    g_async_queue_push(queue, queue);
    return G_SOURCE_REMOVE;
}

static void test_long_work_leaves_the_window_alive(void)
{
    const RgsEditor *editor = ui_open(test_demo_file("hero.glb"));
    const RgsId clip = editor->session->clip;
    g_autoptr(GAsyncQueue) queue = g_async_queue_new();
    g_idle_add(poke_busy_window, queue);
    rgs_work_run(editor->session, "Working hard…", wait_for_go, queue);
    g_assert_cmpuint(editor->session->clip, ==, clip);
    g_assert_null(ui_peek("busy"));
    ui_wait_until(ui_is_asleep());
    ui_click("Wave");
    g_assert_cmpuint(editor->session->clip, !=, clip);
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/window/palette", test_palette);
    g_test_add_func("/window/history-goes-back-and-forth", test_history_goes_back_and_forth);
    g_test_add_func("/window/layout-is-remembered", test_layout_is_remembered);
    g_test_add_func("/window/menus-stay-short", test_menus_stay_short);
    g_test_add_func("/window/workspace-keys", test_workspace_keys);
    g_test_add_func("/window/shortcuts-are-unique", test_shortcuts_are_unique);
    g_test_add_func("/window/long-work-leaves-the-window-alive", test_long_work_leaves_the_window_alive);
    return ui_run();
}
