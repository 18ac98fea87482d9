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

// From a small window that offers it as a file manager does.
static void drop_file(const char *path)
{
    const graphene_point_t target = ui_point("editor", 0.5F, 0.3F);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autofree char *uri = g_file_get_uri(file);
    g_autofree char *list = g_strconcat(uri, "\r\n", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new(list, strlen(list));
    g_autoptr(GdkContentProvider) content = gdk_content_provider_new_for_bytes("text/uri-list", bytes);
    GtkWidget *icon = gtk_label_new("A file to drag");
    gtk_widget_add_controller(icon, g_object_new(GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
    GtkWindow *manager = g_object_new(GTK_TYPE_WINDOW, "child", icon, NULL);
    gtk_window_present(manager);
    graphene_point_t point = ui_point("A file to drag", 0.1F, 0.5F);
    ui_move(point);
    ui_hold(1);
    // GTK starts no drag in the first tenth of a second.
    g_usleep(G_USEC_PER_SEC / 5);
    for (int step = 0; step < 4; step++, point.x += 15)
        ui_move(point);
    ui_move((graphene_point_t){target.x - 20, target.y});
    ui_move(target);
    ui_release(1);
    ui_wait_until(ui_is_asleep());
    gtk_window_destroy(manager);
    ui_settle();
}

static void test_drop(void)
{
    const char *path = test_demo_file("my héro.glb");
    const char *expected = edited(path, MINE, "expected.glb");
    const RgsEditor *editor = ui_open(NULL);
    drop_file(path);
    g_assert_cmpstr(editor->session->path, ==, path);
    drop_file(test_write("fix.rigstep", MINE, -1));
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
