// The real program, killed with unsaved work and started again.
#include "ui.h"

#include "support/files.h"

#define NOD "key --clip Nod --time 0.5 --node head --channel rx --value 25"
#define MIRROR "mirror --clip Wave"

static bool succeeds(const char *const *command)
{
    g_autoptr(GSubprocess) program = g_subprocess_newv(
        command, G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL);
    return g_subprocess_wait_check(program, NULL, NULL);
}

#define xdotool(...) succeeds((const char *const[]){"xdotool", __VA_ARGS__, NULL})

// Its windows are another process's, so they go by their titles.
static void focus(const char *pattern)
{
    ui_wait_until(xdotool("search", "--onlyvisible", "--name", pattern, "windowfocus", "--sync"));
}

// `path` may be NULL.
static GSubprocess *start_editor(const char *path)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_setenv(launcher, "XDG_CONFIG_HOME", test_scratch("config"), TRUE);
    g_subprocess_launcher_setenv(launcher, "XDG_STATE_HOME", test_scratch("state"), TRUE);
    // Only the tests know what fontconfig and the graphics driver keep.
    g_subprocess_launcher_setenv(launcher, "ASAN_OPTIONS", "detect_leaks=0", TRUE);
    GSubprocess *program = g_subprocess_launcher_spawn(
        launcher, NULL, g_test_get_filename(G_TEST_BUILT, "rigstep-editor", NULL), path, NULL);
    g_assert_nonnull(program);
    return program;
}

static bool draft_holds(const char *line)
{
    const char *folder = test_scratch("state/rigstep/drafts");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = NULL;
        if (g_str_has_suffix(name, ".json") && g_file_get_contents(path, &text, NULL, NULL) &&
            strstr(text, line))
            return true;
    }
    return false;
}

static void run_in_palette(const char *line)
{
    focus("^hero.glb.? - Rigstep$");
    g_assert_true(xdotool("key", "ctrl+p"));
    focus("^Command Palette$");
    g_assert_true(xdotool("type", "--", line) && xdotool("key", "Return"));
    ui_wait_until(draft_holds(line));
}

static void test_killed_and_restored(void)
{
    const char *path = test_demo_file("hero.glb");
    RgsDocument *expected = test_open(path);
    test_run(expected, NOD);
    test_run(expected, MIRROR);

    g_autoptr(GSubprocess) first = start_editor(path);
    run_in_palette(NOD);
    run_in_palette(MIRROR);
    g_subprocess_force_exit(first);
    g_assert_true(g_subprocess_wait(first, NULL, NULL) && g_subprocess_get_if_signaled(first));
    assert_same_bytes(path, test_demo_file("untouched.glb"));

    g_autoptr(GSubprocess) second = start_editor(NULL);
    focus("^Unsaved Work$");
    g_assert_true(xdotool("key", "Return"));
    focus("^hero.glb[*] - Rigstep$");
    g_assert_true(xdotool("key", "ctrl+s"));
    focus("^hero.glb - Rigstep$");
    g_assert_true(xdotool("key", "ctrl+q"));
    g_assert_true(g_subprocess_wait_check(second, NULL, NULL));
    assert_same_bytes(path, test_save(expected, "expected.glb"));
    g_assert_cmpstr(test_listing(test_scratch("state/rigstep/drafts")), ==, "");
}

static void test_put_off_and_discarded(void)
{
    const char *folder = test_scratch("state/rigstep/drafts");
    test_write("state/rigstep/drafts/a.source", "", 0);
    test_write_json("state/rigstep/drafts/a.json",
                    "{'version':1,'time':1700000000,'steps':[{'label':'Key','recipe':'" NOD "'}]}");
    const RgsEditor *editor = ui_open(NULL);
    ui_choose("File", "Restore Unsaved Work…");
    ui_picture("question", "draft");
    ui_click("Cancel");
    g_assert_true(draft_holds(NOD));
    ui_choose("File", "Restore Unsaved Work…");
    ui_click("Discard");
    g_assert_cmpstr(test_listing(folder), ==, "");
    g_assert_false(editor->session->is_open);
    ui_choose("File", "Restore Unsaved Work…");
    g_assert_cmpstr(ui_text("notice-text"), ==, "No unsaved work was left behind.");
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/crash/killed-and-restored", test_killed_and_restored);
    g_test_add_func("/crash/put-off-and-discarded", test_put_off_and_discarded);
    return ui_run();
}
