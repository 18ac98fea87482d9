// Commands from the menu, undo, and what then is saved.
#include "ui.h"

#include "document/names.h"
#include "tools/jobs.h"

static const char *last_recipe(const RgsEditor *editor)
{
    const RgsDocument *document = editor->session->document;
    return rgs_document_step(document, rgs_document_steps_done(document) - 1)->recipe;
}

static void run_line(RgsSession *session, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find(words[0], NULL));
    for (char **word = words + 1; *word; word++)
        g_assert_cmpint(rgs_call_take_option(call, (const char *const[]){*word, NULL}, NULL), ==, 1);
    g_assert_true(rgs_job_run(session, call, NULL));
}

static void assert_same_files(const char *first, const char *second)
{
    g_autoptr(GMappedFile) a = g_mapped_file_new(first, FALSE, NULL);
    g_autoptr(GMappedFile) b = g_mapped_file_new(second, FALSE, NULL);
    g_autoptr(GBytes) first_bytes = g_mapped_file_get_bytes(a);
    g_autoptr(GBytes) second_bytes = g_mapped_file_get_bytes(b);
    g_assert_true(g_bytes_equal(first_bytes, second_bytes));
}

static void test_mirror_undo_redo(void)
{
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    const RgsSession *session = editor->session;
    ui_click("Wave");
    const RgsId wave = session->clip;
    ui_drag(ui_point("ruler", 0.2F, 0.5F), ui_point("ruler", 0.5F, 0.5F), 1, NULL);
    cairo_surface_t *right_hand = ui_picture("viewport", "right-hand");

    ui_choose("Clip", "Mirror Clip…");
    ui_fill("field-name", "<b>Left_wave &");
    ui_picture("form", "mirror-form");
    ui_click("Apply");
    g_assert_cmpstr(last_recipe(editor), ==, "mirror --clip Wave --name '<b>Left_wave &'");
    const RgsId mirrored = rgs_names_first(session->document, RGS_KIND_CLIP, "<b>Left_wave &");
    g_assert_cmpuint(session->clip, ==, mirrored);
    g_assert_nonnull(ui_peek("<b>Left_wave &"));
    g_assert_nonnull(strstr(ui_text("notice-text"), "<b>Left_wave &"));
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "hero.glb* - Rigstep");
    ui_picture("notice", "mirror-report");
    ui_click("dismiss");
    ui_drag(ui_point("ruler", 0.2F, 0.5F), ui_point("ruler", 0.5F, 0.5F), 1, NULL);
    g_assert_cmpfloat(ui_difference(right_hand, ui_picture("viewport", "left-hand")), >, 0.005);

    ui_choose("Edit", "Undo Mirror Clip");
    g_assert_cmpuint(session->clip, ==, wave);
    g_assert_null(ui_peek("<b>Left_wave &"));
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "hero.glb - Rigstep");
    g_assert_cmpfloat(ui_difference(right_hand, ui_picture("viewport", "undone")), <, 0.0002);
    ui_press("ctrl+shift+z");
    g_assert_cmpuint(session->clip, ==, mirrored);
}

static void test_saves_what_the_command_line_would(void)
{
    const char *path = ui_demo_file("hero.glb");
    g_autoptr(RgsSession) expected = rgs_session_new((RgsReadOptions){0});
    g_assert_true(rgs_job_open(expected, path));
    run_line(expected, "mirror --clip=Limp");
    run_line(expected, "root-motion --smooth=0.5");
    g_assert_true(rgs_job_save(expected, test_scratch("expected.glb")));

    const RgsEditor *editor = ui_open(path);
    ui_choose("Clip", "Mirror Clip…");
    ui_choose("field-clip", "Limp");
    ui_click("Apply");
    ui_choose("Clip", "Root Motion…");
    ui_click("field-clip");
    ui_picture("form", "clip-choice");
    ui_click("All clips");
    ui_fill("field-smooth", "0,5");
    ui_picture("form", "root-motion-form");
    ui_press("Return");
    ui_wait_until(ui_front_window() == editor->window);
    g_assert_cmpstr(last_recipe(editor), ==, "root-motion --smooth 0.5");
    ui_picture("notice", "root-motion-report");
    ui_press("ctrl+s");
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "hero.glb - Rigstep");
    assert_same_files(path, test_scratch("expected.glb"));
}

static void test_mistake_keeps_the_form(void)
{
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    ui_choose("Clip", "Root Motion…");
    ui_fill("field-smooth", "big gap");
    ui_press("Return");
    g_assert_nonnull(strstr(ui_text("form-problem"), "not 'big gap'"));
    ui_picture("form", "form-problem");
    ui_press("Escape");
    g_assert_true(ui_front_window() == editor->window);
    g_assert_false(rgs_session_is_modified(editor->session));
    // What was typed held the keys for bones, the grid and playing.
    g_assert_true(editor->session->toggles[RGS_TOGGLE_BONES] && !editor->session->is_playing);
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/commands/mirror-undo-redo", test_mirror_undo_redo);
    g_test_add_func("/commands/saves-what-the-command-line-would", test_saves_what_the_command_line_would);
    g_test_add_func("/commands/mistake-keeps-the-form", test_mistake_keeps_the_form);
    return ui_run();
}
