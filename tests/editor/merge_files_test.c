// Merging and importing through the file dialogs.
#include "ui.h"

#include "support/mocap.h"

#include <string.h>

static void test_mapping_is_loaded_and_saved(void)
{
    const char *path = test_demo_file("hero.glb");
    const char *walk = test_walk_bvh("stroll.bvh", (TestTake){0});
    const RgsEditor *editor = ui_open(path);
    ui_choose("File", "Merge Clips…");
    ui_choose_file(walk);
    ui_click("merge-play");
    const GtkWindow *dialog = ui_front_window();
    ui_click("merge-load");
    ui_wait_until(GTK_IS_FILE_CHOOSER(ui_front_window()));
    g_assert_true(gtk_window_get_transient_for(ui_front_window()) == dialog);
    ui_choose_file(test_write("bad.map", "rigstep mapping 1\nNekc = head\n", -1));
    g_assert_nonnull(strstr(ui_text("merge-message"), "did you mean 'Neck'?"));
    ui_picture("merge-view", "merge-bad-map");
    ui_click("merge-load");
    ui_choose_file(test_write("mine.map", "rigstep mapping 1\nLeftElbow =\n", -1));
    g_assert_nonnull(strstr(ui_text("merge-unmatched"), "forearm_L"));
    ui_click("merge-save");
    ui_choose_file(test_scratch("saved.map"));
    RgsDocument *expected = test_open(path);
    test_run(expected, "merge '%s' --map '%s'", walk, test_scratch("saved.map"));
    ui_click("Merge 1 Clip");
    ui_wait_until(rgs_document_steps_done(editor->session->document) == 1);
    g_assert_nonnull(strstr(rgs_document_step(editor->session->document, 0)->recipe, "LeftElbow="));
    ui_press("ctrl+s");
    assert_same_bytes(path, test_save(expected, "expected.glb"));
}

static void test_an_imported_file_is_saved_as_glb(void)
{
    const char *walk = test_walk_bvh("stroll.bvh", (TestTake){0});
    GBytes *before = test_read(walk);
    const RgsEditor *editor = ui_open(NULL);
    ui_click("open");
    ui_choose_file(walk);
    // A draft is made from it.
    g_autoptr(GBytes) source = rgs_gltf_pack_source(editor->session->document);
    g_assert_cmpuint(g_bytes_get_size(source), >, 0);
    ui_press("ctrl+s");
    ui_wait_until(GTK_IS_FILE_CHOOSER(ui_front_window()));
    g_autofree char *offered = gtk_file_chooser_get_current_name(GTK_FILE_CHOOSER(ui_front_window()));
    g_assert_cmpstr(offered, ==, "stroll.glb");
    ui_choose_file(test_scratch("stroll.glb"));
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "stroll.glb - Rigstep");
    assert_near(test_place(test_open(test_scratch("stroll.glb")), "stroll", 1, "Hips").z, 1, 1e-5);
    g_assert_true(g_bytes_equal(test_read(walk), before));
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/merge-files/mapping", test_mapping_is_loaded_and_saved);
    g_test_add_func("/merge-files/save", test_an_imported_file_is_saved_as_glb);
    return ui_run();
}
