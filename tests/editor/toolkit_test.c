// What the desktop and GTK do of their own accord: layouts of the keyboard, locales, redraws and the focus.
#include "editor/toolkit.h"
#include "support/edits.h"
#include "support/keys.h"
#include "tools/key_selection.h"
#include "ui_channels.h"
#include "ui_level.h"

static void set_layouts(const char *layouts)
{
    g_autofree char *line = g_strconcat("setxkbmap -layout ", layouts, NULL);
    int status = 0;
    g_assert_true(g_spawn_command_line_sync(line, NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    ui_settle();
}

static void restore_layout(G_GNUC_UNUSED void *data)
{
    set_layouts("us");
}

// The letters ф, ы, с and у are on the keys of A, S, C and E.
static void add_russian_layout(void)
{
    set_layouts("us,ru");
    g_test_queue_destroy(restore_layout, NULL);
}

static void test_panel_keys_in_another_script(void)
{
    add_russian_layout();
    const RgsSession *session = ui_open(test_keyed_file("keys.glb"))->session;
    ui_move(ui_point("sheet", 0.5F, 0.9F));
    ui_press("ctrl+Cyrillic_ef");
    g_assert_cmpuint(rgs_keys_marked(session)->len, >, 0);
    ui_press("ctrl+Cyrillic_es");
    g_assert_nonnull(session->copied_keys);
}

static void test_saving_typed_text_in_another_script(void)
{
    add_russian_layout();
    const RgsSession *session = ui_open_pair();
    ui_click("value-translate.x");
    ui_type("7");
    ui_press("ctrl+Cyrillic_yeru");
    ui_wait_until(!rgs_session_is_modified(session));
    g_assert_cmpstr(test_get(test_open(session->path), "--node A --channel tx"), ==, "7");
}

static void test_flying_in_another_script(void)
{
    add_russian_layout();
    const RgsEditor *editor = ui_new_level();
    ui_click("fly");
    const float height = rgs_stage_camera(editor->stage).target.y;
    ui_move(ui_point("viewport", 0.5F, 0.5F));
    ui_hold(3);
    ui_press("Cyrillic_u");
    ui_release(3);
    g_assert_cmpfloat(rgs_stage_camera(editor->stage).target.y, >, height);
    ui_wait_until(ui_is_asleep());
}

static void test_right_to_left_locale(void)
{
    // As GTK does when it starts in Arabic or Hebrew.
    gtk_widget_set_default_direction(GTK_TEXT_DIR_RTL);
    g_assert_true(rgs_toolkit_start());
    ui_open_pair();
    ui_click("title-translate.x");
    g_assert_true(ui_channel_is("title-translate.x", "highlighted"));
}

static void test_viewport_outlasts_a_redraw(void)
{
    ui_open(ui_demo_file("hero.glb"));
    ui_picture("viewport", "redraw-before");
    ui_press("2");
    cairo_surface_t *side = ui_picture("viewport", "redraw-side");
    for (int i = 0; i < 3; i++) {
        // As a change of theme or font does.
        gtk_widget_queue_draw(ui_find("viewport"));
        g_assert_cmpfloat(ui_difference(side, ui_picture("viewport", "redraw-again")), ==, 0);
    }
}

static void assert_arrow_steps(const RgsSession *session)
{
    const int frame = rgs_session_frame(session);
    ui_press("Right");
    g_assert_cmpint(rgs_session_frame(session), ==, frame + 1);
}

static void test_a_hidden_panel_gives_up_the_keyboard(void)
{
    const RgsSession *session = ui_open(ui_demo_file("hero.glb"))->session;
    ui_click("sheet");
    ui_press("ctrl+l");
    assert_arrow_steps(session);
    ui_click("library-grid");
    ui_press("ctrl+l");
    assert_arrow_steps(session);
}

static void test_the_menu_of_tags_gives_up_the_keyboard(void)
{
    const RgsSession *session = ui_open(ui_demo_file("hero.glb"))->session;
    ui_select("head", false);
    ui_click("Tags");
    ui_choose("known-tags", "isHelper");
    ui_press("space");
    g_assert_true(session->is_playing);
}

static void assert_arrow_flies(const RgsEditor *editor)
{
    const vec3s before = rgs_stage_camera(editor->stage).target;
    ui_press("Up");
    ui_wait_until(ui_is_asleep());
    g_assert_cmpfloat(glms_vec3_distance(rgs_stage_camera(editor->stage).target, before), >, 0);
}

static void test_arrows_fly_after_a_menu(void)
{
    const RgsEditor *editor = ui_new_level();
    ui_choose("View", "Frame All");
    assert_arrow_flies(editor);
    ui_choose("grid-menu", "2 m");
    assert_arrow_flies(editor);
    ui_click("picker-search");
    ui_press("Escape");
    ui_click("picker-add");
    ui_press("Escape");
    assert_arrow_flies(editor);
}

static void test_the_keyboard_works_the_menu_bar(void)
{
    const RgsSession *session = ui_open(ui_demo_file("hero.glb"))->session;
    ui_press("F10");
    ui_press("Right");
    ui_press("e");
    g_assert_cmpuint(rgs_document_step_count(session->document), ==, 1);
    assert_arrow_steps(session);
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/toolkit/panel-keys-in-another-script", test_panel_keys_in_another_script);
    g_test_add_func("/toolkit/saving-typed-text-in-another-script", test_saving_typed_text_in_another_script);
    g_test_add_func("/toolkit/flying-in-another-script", test_flying_in_another_script);
    g_test_add_func("/toolkit/right-to-left-locale", test_right_to_left_locale);
    g_test_add_func("/toolkit/viewport-outlasts-a-redraw", test_viewport_outlasts_a_redraw);
    g_test_add_func("/toolkit/a-hidden-panel-gives-up-the-keyboard",
                    test_a_hidden_panel_gives_up_the_keyboard);
    g_test_add_func("/toolkit/the-menu-of-tags-gives-up-the-keyboard",
                    test_the_menu_of_tags_gives_up_the_keyboard);
    g_test_add_func("/toolkit/arrows-fly-after-a-menu", test_arrows_fly_after_a_menu);
    g_test_add_func("/toolkit/the-keyboard-works-the-menu-bar", test_the_keyboard_works_the_menu_bar);
    return ui_run();
}
