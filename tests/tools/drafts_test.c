// Drafts, reloading, recipes and settings: what keeps work from being lost.
#include "support/files.h"
#include "support/support.h"

#include "commands/levels.h"
#include "level/level.h"
#include "tools/drafts.h"
#include "tools/history.h"
#include "tools/jobs.h"
#include "tools/level_jobs.h"
#include "tools/settings.h"
#include "tools/stamp.h"

#include <glib/gstdio.h>

#define NUDGE "set --node head --channel tx --by 0.25"

static RgsSession *open_session(const char *path)
{
    RgsSession *session = rgs_session_new((RgsReadOptions){0});
    g_test_queue_destroy((GDestroyNotify)rgs_session_unref, session);
    g_assert_true(!path || rgs_job_open(session, path));
    return session;
}

static void run(RgsSession *session, const char *line)
{
    g_autoptr(GError) error = NULL;
    rgs_job_run_line(session, line, &error);
    g_assert_no_error(error);
}

static const char *save(RgsSession *session, const char *name)
{
    return test_save(session->document, name);
}

static void wait_for(const RgsDrafts *drafts)
{
    while (!rgs_drafts_are_written(drafts))
        g_main_context_iteration(NULL, TRUE);
}

// A copy of the files has no lock on it, like those that a crash leaves.
static const char *abandon(const RgsDrafts *drafts)
{
    wait_for(drafts);
    g_auto(GStrv) names = g_strsplit(test_listing(test_scratch("live")), " ", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *from = g_strconcat("live/", *name, NULL);
        g_autofree char *to = g_strconcat("left/", *name, NULL);
        GBytes *bytes = test_read(test_scratch(from));
        test_write(to, g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "",
                   (gssize)g_bytes_get_size(bytes));
    }
    return test_scratch("left");
}

static RgsSession *restore(const char *folder)
{
    RgsSession *session = open_session(NULL);
    RgsDrafts *drafts = rgs_drafts_new(session, folder);
    RgsDraft *draft = rgs_draft_find(folder);
    g_assert_nonnull(draft);
    g_assert_true(rgs_drafts_restore(drafts, draft));
    g_assert_true(rgs_session_is_modified(session));
    rgs_drafts_free(drafts);
    g_assert_cmpstr(test_listing(folder), ==, "");
    return session;
}

static void test_draft_outlives_its_source(void)
{
    const char *path = test_demo_file("model/hero.gltf");
    RgsSession *session = open_session(path);
    RgsDrafts *drafts = rgs_drafts_new(session, test_scratch("live"));
    run(session, NUDGE);
    g_assert_true(rgs_job_save(session, path));
    run(session, "mirror --clip Wave --name \"it's\"");
    run(session, "clip delete --clip Walk");
    rgs_job_undo(session);
    const char *expected = save(session, "expected.glb");
    const char *left = abandon(drafts);
    g_assert_null(rgs_draft_find(test_scratch("live")));
    rgs_drafts_free(drafts);
    g_assert_cmpint(g_rename(test_scratch("model"), test_scratch("elsewhere")), ==, 0);

    RgsSession *restored = restore(left);
    g_assert_cmpstr(restored->path, ==, path);
    g_assert_cmpstr(rgs_job_undo_label(restored), ==, "Mirror Clip");
    assert_same_bytes(save(restored, "restored.glb"), expected);
}

static void test_draft_of_the_demo(void)
{
    RgsSession *session = open_session(NULL);
    RgsDrafts *drafts = rgs_drafts_new(session, test_scratch("live"));
    g_assert_true(rgs_job_open_demo(session));
    run(session, NUDGE);
    assert_same_bytes(save(restore(abandon(drafts)), "restored.glb"), save(session, "expected.glb"));
    rgs_drafts_free(drafts);
}

static void start_scene(RgsSession *session)
{
    rgs_session_replace(session, rgs_document_new(), NULL);
}

static void start_level(RgsSession *session)
{
    rgs_session_replace_level(session, rgs_level_new(), NULL);
}

static void start_built_in(RgsSession *session)
{
    rgs_level_job_open_built_in(session, &rgs_built_in_levels[0]);
}

typedef struct Start {
    void (*open)(RgsSession *session);
} Start;

// A save does not give the document a source, and a restored draft must outlive a second crash.
static void test_draft_with_no_source(const void *data)
{
    RgsSession *session = open_session(NULL);
    RgsDrafts *drafts = rgs_drafts_new(session, test_scratch("live"));
    ((const Start *)data)->open(session);
    run(session, "add --name First");
    g_assert_true(rgs_job_save(session, test_scratch("saved.glb")));
    run(session, "add --name Second");
    const char *left = abandon(drafts);
    rgs_drafts_free(drafts);

    RgsSession *second = open_session(NULL);
    drafts = rgs_drafts_new(second, left);
    g_assert_true(rgs_drafts_restore(drafts, rgs_draft_find(left)));
    wait_for(drafts);
    g_assert_cmpint(g_rmdir(test_scratch("live")), ==, 0);
    g_assert_cmpint(g_rename(left, test_scratch("live")), ==, 0);
    assert_same_bytes(save(restore(abandon(drafts)), "restored.glb"), save(session, "expected.glb"));
    rgs_drafts_free(drafts);
}

static void test_draft_goes_with_the_changes(void)
{
    RgsSession *session = open_session(test_demo_file("hero.glb"));
    RgsDrafts *drafts = rgs_drafts_new(session, test_scratch("live"));
    run(session, NUDGE);
    wait_for(drafts);
    g_assert_cmpstr(test_listing(test_scratch("live")), !=, "");
    g_assert_true(rgs_job_save(session, session->path));
    wait_for(drafts);
    g_assert_cmpstr(test_listing(test_scratch("live")), ==, "");
    rgs_drafts_free(drafts);
}

static void test_draft_troubles_are_told(void)
{
    RgsSession *session = open_session(test_demo_file("hero.glb"));
    RgsDrafts *drafts = rgs_drafts_new(session, test_write("a file", "", 0));
    run(session, NUDGE);
    wait_for(drafts);
    g_assert_nonnull(strstr(session->notice, "Could not keep a draft"));

    test_write("left/cut.source", "glTF", -1);
    test_write_json("left/cut.json", "{'version':1,'steps':[]}");
    test_write("left/newer.source", "", 0);
    test_write_json("left/newer.json", "{'version':2,'time':9}");
    g_assert_false(rgs_drafts_restore(drafts, rgs_draft_find(test_scratch("left"))));
    g_assert_nonnull(strstr(session->notice, "cut.json"));
    g_assert_cmpuint(rgs_document_steps_done(session->document), ==, 1);
    g_assert_true(g_file_test(test_scratch("left/cut.source"), G_FILE_TEST_EXISTS));

    test_write("damaged/a.source", "", 0);
    test_write_json("damaged/a.json", "{'version':1,'steps':[],}");
    g_assert_false(rgs_drafts_restore(drafts, rgs_draft_find(test_scratch("damaged"))));
    g_assert_true(strstr(session->notice, "a.json") && strstr(session->notice, "JSON"));
    rgs_drafts_free(drafts);
}

static void test_reload_redoes_only_unsaved_steps(void)
{
    const char *path = test_demo_file("hero.glb");
    RgsSession *session = open_session(path);
    run(session, NUDGE);
    g_assert_true(rgs_job_save(session, path));
    run(session, "clip rename --clip Wave --name Hello");
    g_assert_cmpint(rgs_stamp_check(session), ==, RGS_FILE_SAME);

    RgsSession *other = open_session(path);
    run(other, "add --name Prop");
    g_assert_true(rgs_job_save(other, path));
    g_assert_cmpint(rgs_stamp_check(session), ==, RGS_FILE_CHANGED);
    g_assert_true(rgs_job_reload(session, rgs_history_saved_steps(session)));
    g_assert_cmpint(rgs_stamp_check(session), ==, RGS_FILE_SAME);
    other = open_session(path);
    run(other, "clip rename --clip Wave --name Hello");
    assert_same_bytes(save(session, "ours.glb"), save(other, "theirs.glb"));

    // The new file has no clip for the step, so the open document stays.
    g_assert_true(rgs_job_save(other, path));
    const RgsDocument *document = session->document;
    g_assert_false(rgs_job_reload(session, 0));
    g_assert_true(session->document == document);
    g_assert_nonnull(strstr(session->notice, "Wave"));
    g_assert_cmpint(g_remove(path), ==, 0);
    g_assert_cmpint(rgs_stamp_check(session), ==, RGS_FILE_GONE);
}

// The file holds one nudge. Only the step since may be done again on it.
static void assert_nudged_once_after_reload(RgsSession *session)
{
    RgsSession *expected = open_session(session->path);
    run(expected, "add --name Prop");
    g_assert_true(rgs_job_reload(session, rgs_history_saved_steps(session)));
    assert_same_bytes(save(session, "ours.glb"), save(expected, "expected.glb"));
    g_assert_cmpuint(rgs_history_saved_steps(session), ==, 0);
}

static void test_saved_steps_are_never_redone(void)
{
    const char *path = test_demo_file("hero.glb");
    RgsSession *session = open_session(path);
    RgsDrafts *drafts = rgs_drafts_new(session, test_scratch("live"));
    run(session, NUDGE);
    run(session, "add --name Undone");
    g_assert_true(rgs_job_save(session, path));
    rgs_job_undo(session);
    run(session, "add --name Prop");
    g_assert_cmpuint(rgs_history_saved_steps(session), ==, 1);
    assert_nudged_once_after_reload(restore(abandon(drafts)));
    rgs_drafts_free(drafts);

    RgsSession *other = open_session(path);
    run(other, "add --name Theirs");
    g_assert_true(rgs_job_save(other, path));
    rgs_stamp_overrule(session);
    assert_nudged_once_after_reload(session);
}

static void test_recipe_is_one_step_or_none(void)
{
    const char *path = test_demo_file("hero.glb");
    RgsSession *session = open_session(path);
    g_assert_false(
        rgs_job_run_recipe(session, test_write("bad.rigstep", NUDGE "\ndelete --node tail\n", -1)));
    g_assert_nonnull(strstr(session->notice, "bad.rigstep:2"));
    g_assert_false(rgs_session_is_modified(session));

    const char *text = "add --name A\nadd --name B\nundo\n" NUDGE "\nclip delete --clip Walk\n";
    g_assert_true(rgs_job_run_recipe(session, test_write("good.rigstep", text, -1)));
    g_assert_cmpuint(rgs_document_step_count(session->document), ==, 1);
    const RgsStep *step = rgs_document_step(session->document, 0);
    g_assert_cmpstr(step->recipe, ==, "add --name A\n" NUDGE "\nclip delete --clip Walk");
    g_autofree char *excerpt = rgs_history_excerpt(step, 2, 16);
    g_assert_cmpstr(excerpt, ==, "add --name A\nset…\n… and 1 more");

    // A later edit must copy the recipe's objects, or its undo would change them.
    const char *after = save(session, "after.glb");
    run(session, NUDGE);
    rgs_history_go_to(session, 1);
    assert_same_bytes(save(session, "again.glb"), after);
    rgs_history_go_to(session, 0);
    assert_same_bytes(save(session, "undone.glb"), path);
}

static void test_recent_files(void)
{
    const RgsFolders folders = {test_scratch("config"), test_scratch("state")};
    const char *odd = test_scratch("a;b %20\n\xff.glb");
    for (int i = 0; i < 12; i++) {
        g_autofree char *name = g_strdup_printf("%d.glb", i);
        g_assert_true(rgs_recent_files_add(folders, test_scratch(name), NULL));
        g_assert_true(rgs_recent_files_add(folders, odd, NULL));
    }
    g_auto(GStrv) paths = rgs_recent_files(folders);
    g_assert_cmpuint(g_strv_length(paths), ==, 10);
    g_assert_cmpstr(paths[0], ==, odd);
    g_assert_cmpstr(paths[9], ==, test_scratch("3.glb"));
}

static int width_in(const char *text)
{
    test_write("config/rigstep/editor.ini", text, -1);
    g_autoptr(GKeyFile) settings = rgs_settings_load((RgsFolders){.config = test_scratch("config")});
    return rgs_settings_size(settings, "window", "width", 7);
}

static void test_odd_settings(void)
{
    g_assert_cmpint(width_in("[rigstep]\r\nversion=1\r\n[window]\r\nwidth = 900\r\n"), ==, 900);
    g_assert_cmpint(width_in("\xef\xbb\xbf[rigstep]\nversion=1\n[window]\nwidth=900"), ==, 900);
    g_assert_cmpint(width_in("[rigstep]\nversion=1\n[window]\nwidth=-4"), ==, 7);
    g_assert_cmpint(width_in("[rigstep]\nversion=2\n[window]\nwidth=900"), ==, 7);
    g_assert_cmpint(width_in("no key file"), ==, 7);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/drafts/outlives-its-source", test_draft_outlives_its_source);
    g_test_add_func("/drafts/of-the-demo", test_draft_of_the_demo);
    g_test_add_data_func("/drafts/of-a-new-scene", &(Start){start_scene}, test_draft_with_no_source);
    g_test_add_data_func("/drafts/of-a-new-level", &(Start){start_level}, test_draft_with_no_source);
    g_test_add_data_func("/drafts/of-a-built-in-level", &(Start){start_built_in}, test_draft_with_no_source);
    g_test_add_func("/drafts/goes-with-the-changes", test_draft_goes_with_the_changes);
    g_test_add_func("/drafts/troubles-are-told", test_draft_troubles_are_told);
    g_test_add_func("/history/reload-redoes-only-unsaved-steps", test_reload_redoes_only_unsaved_steps);
    g_test_add_func("/history/recipe-is-one-step-or-none", test_recipe_is_one_step_or_none);
    g_test_add_func("/settings/recent-files", test_recent_files);
    g_test_add_func("/settings/odd", test_odd_settings);
    g_test_add_func("/drafts/saved-steps-are-never-redone", test_saved_steps_are_never_redone);
    return g_test_run();
}
