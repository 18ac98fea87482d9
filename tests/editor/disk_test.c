// Files that come and change from outside: written by another program, dropped, or opened before.
#include "ui.h"

#include "support/files.h"

#include <glib/gstdio.h>

#define MINE "set --node head --channel rx --value 20"
#define THEIRS "add --name Prop"

// The file at `path` with a line run on it, saved as `name`.
static const char *edited(const char *path, const char *line, const char *name)
{
    RgsDocument *document = test_open(path);
    test_run(document, "%s", line);
    return test_save(document, name);
}

static const char *open_and_change_behind_it(void)
{
    const char *path = test_demo_file("hero.glb");
    ui_open(path);
    ui_run_line(MINE);
    edited(path, THEIRS, "hero.glb");
    g_assert_cmpstr(ui_text("disk-text"), ==, "hero.glb was changed by another program.");
    return path;
}

static void test_reload_and_redo(void)
{
    const char *path = open_and_change_behind_it();
    const char *both = edited(path, MINE, "both.glb");
    ui_picture("disk-bar", "changed-on-disk");
    ui_click("Reload and Redo My Edits");
    ui_press("ctrl+s");
    assert_same_bytes(path, both);
    ui_wait_until(ui_is_asleep());
    g_assert_null(ui_peek("disk-bar"));
}

static void test_save_asks_before_overwriting(void)
{
    const char *path = open_and_change_behind_it();
    const char *fresh = test_demo_file("fresh.glb");
    ui_press("ctrl+s");
    ui_picture("question", "overwrite");
    ui_click("Cancel");
    assert_same_bytes(path, edited(fresh, THEIRS, "theirs.glb"));
    ui_press("ctrl+s");
    ui_click("Overwrite");
    assert_same_bytes(path, edited(fresh, MINE, "mine.glb"));
    g_assert_null(ui_peek("disk-bar"));
}

static void test_reload_asks_before_discarding(void)
{
    const char *path = open_and_change_behind_it();
    ui_click("Reload");
    ui_click("Discard");
    g_assert_null(ui_peek("disk-bar"));
    ui_press("ctrl+s");
    assert_same_bytes(path, edited(test_demo_file("fresh.glb"), THEIRS, "theirs.glb"));
}

static void test_removed_file_is_not_lost(void)
{
    const char *path = test_demo_file("hero.glb");
    const RgsEditor *editor = ui_open(path);
    g_assert_cmpint(g_remove(path), ==, 0);
    g_assert_nonnull(strstr(ui_text("disk-text"), "no longer on disk"));
    ui_click("Keep Mine");
    g_assert_null(ui_peek("disk-bar"));
    ui_press("ctrl+q");
    ui_click("Save");
    g_assert_null(editor->window);
    assert_same_bytes(path, test_demo_file("fresh.glb"));
}

static void test_recent_files(void)
{
    const char *first = test_demo_file("<my>_first.glb");
    const char *second = test_demo_file("second.glb");
    ui_open(first);
    ui_open(second);
    const RgsEditor *editor = ui_open(NULL);
    ui_picture("start-page", "recent-files");
    ui_click("second.glb");
    g_assert_cmpstr(editor->session->path, ==, second);

    ui_run_line(MINE);
    ui_choose("File", "Open Recent");
    g_autofree char *folder = g_path_get_dirname(first);
    g_autofree char *item = g_strdup_printf("<my>_first.glb  (%s)", folder);
    ui_picture(item, "recent-menu");
    ui_click(item);
    ui_click("Save");
    g_assert_cmpstr(editor->session->path, ==, first);
    assert_same_bytes(second, edited(first, MINE, "expected.glb"));
}

static void test_drop(void)
{
    const char *path = test_demo_file("my héro.glb");
    const char *expected = edited(path, MINE, "expected.glb");
    const RgsEditor *editor = ui_open(NULL);
    ui_drop(path, NULL);
    g_assert_cmpstr(editor->session->path, ==, path);
    ui_drop(test_write("fix.rigstep", MINE, -1), NULL);
    ui_press("ctrl+s");
    assert_same_bytes(path, expected);
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/disk/reload-and-redo", test_reload_and_redo);
    g_test_add_func("/disk/save-asks-before-overwriting", test_save_asks_before_overwriting);
    g_test_add_func("/disk/reload-asks-before-discarding", test_reload_asks_before_discarding);
    g_test_add_func("/disk/removed-file-is-not-lost", test_removed_file_is_not_lost);
    g_test_add_func("/disk/recent-files", test_recent_files);
    g_test_add_func("/disk/drop", test_drop);
    return ui_run();
}
