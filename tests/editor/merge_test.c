// Motion capture that is opened, or dropped on a character.
#include "ui.h"

#include "editor/file_actions.h"
#include "editor/merge_parts.h"
#include "support/mocap.h"
#include "tools/jobs.h"
#include "tools/work.h"

#include <glib/gstdio.h>
#include <string.h>

static const char *walk_file(const char *name)
{
    return test_walk_bvh(name, (TestTake){.has_t_pose = true});
}

static void pause_at(float share)
{
    ui_click_at(ui_point("merge-time", share, 0.5F), 1, NULL);
    ui_move(ui_point("merge-summary", 0.5F, 0.5F));
}

static void test_drop_correct_and_merge(void)
{
    const char *path = test_demo_file("hero.glb");
    const char *first = walk_file("stroll.bvh"), *second = walk_file("<pâs> & côté.bvh");
    RgsDocument *expected = test_open(path);
    test_run(expected, "merge '%s' '%s' --drop-t-pose --pair Neck=head", first, second);
    const RgsEditor *editor = ui_open(path);
    ui_drop(first, second, NULL);
    g_assert_nonnull(strstr(ui_text("merge-summary"), "retargeted"));
    g_assert_nonnull(strstr(ui_text("merge-unmatched"), "shoulder_L"));
    GtkRange *time = GTK_RANGE(ui_find("merge-time"));
    const double start = gtk_range_get_value(time);
    ui_wait_until(gtk_range_get_value(time) != start);
    pause_at(0.25F);
    cairo_surface_t *striding = ui_picture("merge-view", "merge");
    g_assert_cmpfloat(ui_light_share(striding), >, 0.005);
    pause_at(0.75F);
    g_assert_cmpfloat(ui_difference(striding, ui_picture("merge-view", "merge-later")), >, 0.005);

    ui_click("Neck");
    ui_click("merge-target");
    ui_type("hea");
    ui_press("Return");
    ui_wait_until(strstr(ui_text("merge-unmatched"), "neck"));
    ui_choose("merge-clips", "<pâs> & côté.bvh");
    g_assert_nonnull(strstr(ui_text("merge-unmatched"), "neck"));
    ui_click("LeftElbow");
    ui_picture("merge-view", "merge-corrected");
    g_assert_cmpuint(rgs_document_steps_done(editor->session->document), ==, 0);
    ui_click("Merge 2 Clips");
    ui_wait_until(rgs_document_steps_done(editor->session->document) == 1);
    g_assert_cmpstr(rgs_document_get(editor->session->document, editor->session->clip)->name, ==, "stroll");
    ui_picture("viewport", "merged");
    ui_press("ctrl+s");
    assert_same_bytes(path, test_save(expected, "expected.glb"));
}

static void test_switches_read_the_file_again(void)
{
    const char *path = test_demo_file("hero.glb");
    const char *walk = test_walk_bvh("z.bvh", (TestTake){.has_t_pose = true, .is_z_up = true});
    RgsDocument *expected = test_open(path);
    test_run(expected, "merge '%s' --up z", walk);
    const RgsEditor *editor = ui_open(path);
    ui_drop(walk, NULL);
    g_assert_nonnull(strstr(ui_text("merge-message"), "Z up"));
    ui_click("Z is up");
    ui_wait_until(!editor->session->busy);
    g_assert_cmpstr(ui_text("merge-message"), ==, "");
    ui_click("Drop T-pose");
    ui_click("Merge 1 Clip");
    ui_wait_until(rgs_document_steps_done(editor->session->document) == 1);
    g_assert_nonnull(strstr(ui_text("notice-text"), "T-pose"));
    ui_press("ctrl+s");
    assert_same_bytes(path, test_save(expected, "expected.glb"));
}

static void test_bad_files_cancel_and_open_instead(void)
{
    const RgsEditor *editor = ui_open(test_demo_file("hero.glb"));
    const char *walk = walk_file("stroll.bvh");
    ui_drop(test_write("cut.bvh", "HIERARCHY", -1), walk, test_write("junk.fbx", "junk", -1), NULL);
    g_assert_true(g_regex_match_simple("cut.bvh:1.*junk.fbx", ui_text("notice-text"), G_REGEX_DOTALL, 0));
    ui_picture("notice", "merge-bad");
    ui_drop(walk, NULL);
    ui_click("Cancel");
    ui_wait_until(ui_is_asleep());
    g_assert_cmpuint(rgs_document_step_count(editor->session->document), ==, 0);
    ui_drop(walk, NULL);
    ui_click("Open Instead");
    g_assert_cmpstr(editor->session->path, ==, walk);
    g_assert_nonnull(strstr(ui_text("notice-text"), "scaled by 0.01"));
    g_assert_nonnull(strstr(ui_text("notice-text"), "T-pose"));
    ui_picture("viewport", "bvh-open");
}

static void wait_for_cancel(void *data)
{
    RgsProgress *progress = data;
    while (!g_atomic_int_get(&progress->is_cancelled))
        g_usleep(G_TIME_SPAN_MILLISECOND);
}

static gboolean click_cancel(G_GNUC_UNUSED void *data)
{
    ui_find("Reading… 3 of 8");
    ui_picture("busy", "merge-busy");
    ui_click("Cancel");
    return G_SOURCE_REMOVE;
}

static gboolean press_escape(G_GNUC_UNUSED void *data)
{
    ui_press("Escape");
    return G_SOURCE_REMOVE;
}

static void test_progress_and_cancel(void)
{
    const RgsEditor *editor = ui_open(test_demo_file("hero.glb"));
    const GSourceFunc ways[] = {click_cancel, press_escape};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        RgsProgress progress = {.done = 3, .total = 8};
        g_idle_add(ways[i], NULL);
        rgs_work_run_cancellable(editor->session, "Reading…", wait_for_cancel, &progress, &progress);
        g_assert_true(editor->session->was_cancelled);
        g_assert_null(ui_peek("busy"));
        ui_wait_until(ui_is_asleep());
    }
}

static gboolean cancel_once_started(G_GNUC_UNUSED void *data)
{
    if (!g_file_test(test_scratch("started"), G_FILE_TEST_EXISTS))
        return G_SOURCE_CONTINUE;
    ui_find("Cancel");
    ui_picture("busy", "import-busy");
    ui_click("Cancel");
    return G_SOURCE_REMOVE;
}

// A script stands in for an importer that takes long. The shell's `kill -0` tells whether it still runs.
static void test_cancel_stops_the_importer(void)
{
    RgsEditor *editor = ui_open(test_demo_file("hero.glb"));
    g_autofree char *importer = g_strdup(g_getenv("RIGSTEP_IMPORT"));
    const char *script = test_write(
        "slow", "#!/bin/sh\ncd \"${0%/*}\"\necho \"kill -0 $$\" >soon\nmv soon started\nexec sleep 100\n",
        -1);
    g_chmod(script, 0700);
    g_setenv("RIGSTEP_IMPORT", script, TRUE);
    const char *const paths[] = {test_write("slow.fbx", "", 0), NULL};
    for (int merges = 0; merges < 2; merges++) {
        g_timeout_add(20, cancel_once_started, NULL);
        if (merges)
            rgs_merge_dialog_show(editor, paths);
        else
            rgs_action_open_file(editor, paths[0]);
        g_test_message("%s", editor->session->notice);
        g_assert_nonnull(strstr(editor->session->notice, "cancelled"));
        g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "hero.glb - Rigstep");
        int status = 0;
        g_assert_true(g_spawn_sync(NULL, (char **)(const char *[]){"/bin/sh", test_scratch("started"), NULL},
                                   NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL, &status, NULL));
        g_assert_cmpint(status, !=, 0);
        g_remove(test_scratch("started"));
    }
    g_setenv("RIGSTEP_IMPORT", importer, TRUE);
}

static void test_an_open_bvh_is_read_in_another_way(void)
{
    const RgsEditor *editor =
        ui_open(test_walk_bvh("z.bvh", (TestTake){.has_t_pose = true, .is_z_up = true}));
    ui_picture("bvh-bar", "bvh-lying");
    ui_run_line("clip rename --clip z --name stroll");
    ui_click("Z is up");
    ui_click("Drop T-pose");
    ui_wait_until(rgs_bvh_noted_options(editor->session->document).drops_t_pose);
    ui_picture("bvh-bar", "bvh-upright");
    g_assert_true(rgs_job_reload(editor->session, 0));
    assert_vec3_near(test_place(editor->session->document, "stroll", 1, "Hips"), ((vec3s){{0, 0.94F, 1}}),
                     1e-4);
    assert_near(rgs_clip_range(rgs_clip_at(editor->session->document, 0)).end, 1, 1e-4);
    g_assert_true(rgs_job_save(editor->session, test_scratch("z.glb")));
    ui_settle();
    g_assert_null(ui_peek("bvh-bar"));
}

static void test_fbx_clips_on_an_fbx_character(void)
{
    const char *path = test_asset("fbx/pab_arnaud.fbx");
    if (!path)
        return;
    const RgsEditor *editor = ui_open(NULL);
    ui_drop(path, NULL);
    ui_drop(test_asset("fbx/pab_walk.fbx"), test_asset("mocap/cmu_05_20_dance.bvh"), NULL);
    g_assert_nonnull(strstr(ui_text("merge-summary"), "bind by name"));
    pause_at(0.3F);
    ui_picture("merge-view", "merge-fbx");
    ui_choose("merge-clips", "cmu_05_20_dance.bvh");
    ui_wait_until(strstr(ui_text("merge-summary"), "retargeted"));
    pause_at(0.4F);
    ui_picture("merge-view", "merge-cmu");
    ui_click("Merge 2 Clips");
    ui_wait_until(rgs_document_steps_done(editor->session->document) == 1);
    assert_near(test_place(editor->session->document, "pab_walk", 9, "Hips").z -
                    test_place(editor->session->document, "pab_walk", -9, "Hips").z,
                1.425, 0.03);
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/merge/drop", test_drop_correct_and_merge);
    g_test_add_func("/merge/switches", test_switches_read_the_file_again);
    g_test_add_func("/merge/bad-files", test_bad_files_cancel_and_open_instead);
    g_test_add_func("/merge/cancel", test_progress_and_cancel);
    g_test_add_func("/merge/cancel-importer", test_cancel_stops_the_importer);
    g_test_add_func("/merge/bvh-bar", test_an_open_bvh_is_read_in_another_way);
    g_test_add_func("/merge/fbx", test_fbx_clips_on_an_fbx_character);
    return ui_run();
}
