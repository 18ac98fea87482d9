// Opening, saving, and never losing work.
#include "ui.h"

#include "commands/files.h"
#include "demo/demo.h"
#include "support/files.h"

#include <glib/gstdio.h>

static uint32_t clips_in_file(const char *path)
{
    g_autoptr(RgsDocument) document = rgs_file_open(path, (RgsReadOptions){0}, NULL, NULL);
    g_assert_nonnull(document);
    return rgs_document_slots(document, RGS_KIND_CLIP);
}

static void mirror_open_clip(void)
{
    ui_choose("Clip", "Mirror Clip…");
    ui_click("Apply");
}

static const char *cut_file(void)
{
    const char *path = ui_demo_file("<cut> & bad.glb");
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    g_assert_true(g_file_set_contents(path, bytes, (gssize)size / 2, NULL));
    return path;
}

static void test_demo_and_save_as(void)
{
    const RgsEditor *editor = ui_open(NULL);
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "Rigstep");
    ui_picture("start-page", "start-page");
    ui_click("open-demo");
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "Untitled - Rigstep");
    g_assert_cmpfloat(ui_light_share(ui_picture("viewport", "demo")), >, 0.01);
    ui_press("ctrl+s");
    ui_choose_file(test_scratch("mine.gltf"));
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "mine.gltf - Rigstep");
    g_assert_cmpuint(clips_in_file(test_scratch("mine.gltf")), ==, RGS_DEMO_CLIP_COUNT);
}

static void test_bad_file_at_start(void)
{
    const char *good = ui_demo_file("good.glb");
    const RgsEditor *editor = ui_open(cut_file());
    g_assert_nonnull(strstr(ui_text("notice-text"), "<cut> & bad.glb"));
    ui_picture("notice", "bad-file");
    ui_click("open");
    ui_choose_file(good);
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "good.glb - Rigstep");
    g_assert_null(ui_peek("notice"));
}

static void test_bad_file_keeps_the_document(void)
{
    const char *bad = cut_file();
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    mirror_open_clip();
    ui_choose("File", "Open…");
    ui_picture("question", "question");
    ui_click("Discard");
    ui_choose_file(bad);
    g_assert_nonnull(strstr(ui_text("notice-text"), "Could not open"));
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "hero.glb* - Rigstep");
    g_assert_cmpuint(rgs_document_slots(editor->session->document, RGS_KIND_CLIP), ==,
                     RGS_DEMO_CLIP_COUNT + 1);
}

static void test_quit_waits_for_a_good_save(void)
{
    const char *path = ui_demo_file("folder/hero.glb");
    const char *folder = test_scratch("folder");
    const RgsEditor *editor = ui_open(path);
    mirror_open_clip();
    gtk_window_close(editor->window);
    ui_click("Cancel");
    g_assert_true(ui_front_window() == editor->window);

    // A file in the folder's place stops even the superuser.
    g_assert_cmpint(g_rename(folder, test_scratch("moved")), ==, 0);
    g_assert_true(g_file_set_contents(folder, "", 0, NULL));
    ui_press("ctrl+q");
    ui_click("Save");
    g_assert_nonnull(strstr(ui_text("notice-text"), "Could not save"));
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "hero.glb* - Rigstep");

    g_assert_cmpint(g_remove(folder), ==, 0);
    g_assert_cmpint(g_rename(test_scratch("moved"), folder), ==, 0);
    ui_press("ctrl+q");
    ui_click("Save");
    g_assert_null(editor->window);
    g_assert_cmpuint(clips_in_file(path), ==, RGS_DEMO_CLIP_COUNT + 1);
}

static void test_recipe_gives_the_same_bytes(void)
{
    const char *path = test_demo_file("hero.glb");
    const char *fresh = test_demo_file("fresh.glb");
    const char *recipe = test_scratch("my_fixes.rigstep");
    const RgsEditor *editor = ui_open(path);
    ui_select("head", false);
    ui_press("Right");
    ui_drag(ui_point("value-rotate.x", 0.3F, 0.5F), ui_point("value-rotate.x", 0.8F, 0.5F), 1, NULL);
    ui_press("s");
    ui_run_line("clip delete --clip Limp");
    ui_press("ctrl+z");
    mirror_open_clip();
    g_assert_cmpuint(rgs_document_steps_done(editor->session->document), ==, 3);
    ui_press("ctrl+s");
    ui_click("save-recipe");
    ui_choose_file(recipe);

    g_autoptr(GSubprocess) program = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, g_test_get_filename(G_TEST_BUILT, "rigstep", NULL), "run",
        fresh, recipe, "-o", test_scratch("replayed.glb"), NULL);
    g_assert_true(g_subprocess_wait_check(program, NULL, NULL));
    assert_same_bytes(test_scratch("replayed.glb"), path);

    ui_open(fresh);
    ui_click("run-recipe");
    ui_choose_file(recipe);
    ui_picture("history", "replayed");
    ui_press("ctrl+s");
    assert_same_bytes(fresh, path);
    ui_choose("Edit", "Undo Run my_fixes.rigstep");
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/files/demo-and-save-as", test_demo_and_save_as);
    g_test_add_func("/files/bad-file-at-start", test_bad_file_at_start);
    g_test_add_func("/files/bad-file-keeps-the-document", test_bad_file_keeps_the_document);
    g_test_add_func("/files/quit-waits-for-a-good-save", test_quit_waits_for_a_good_save);
    g_test_add_func("/files/recipe-gives-the-same-bytes", test_recipe_gives_the_same_bytes);
    return ui_run();
}
