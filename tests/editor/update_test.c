// Help > Update, against a repository on the disk.
#include "ui.h"

#include "formats/programs.h"
#include "install/installed.h"
#include "support/files.h"

#include <string.h>

// It goes on once the test makes the file `go`, and leaves `stopped` if it is told to stop first.
#define WAITS                                                                                                \
    "trap 'touch ../../../stopped; exit 1' TERM; echo '[1/4] Compiling'; "                                   \
    "until [ -e ../../../go ] || [ ! -e ../../../origin ]; do sleep 0.1; done; "

static RgsEditor *open_installed(void)
{
    test_install();
    rgs_programs_locate(test_scratch("prefix é $x/bin/rigstep"));
    return ui_open(test_demo_file("hero.glb"));
}

static const char *log_text(void)
{
    char *text = NULL;
    g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(ui_find("update-log"))), "text", &text, NULL);
    g_test_queue_free(text);
    return text;
}

// The dialog changes its size when the program replies, and its buttons move.
static void answer(const char *button)
{
    ui_find(button);
    ui_settle();
    ui_click(button);
}

static void start_building(void)
{
    ui_choose("Help", "Update…");
    answer("update-accept");
    GtkProgressBar *bar = GTK_PROGRESS_BAR(ui_find("update-progress"));
    ui_wait_until(gtk_progress_bar_get_fraction(bar) == 0.25);
}

static void test_update(void)
{
    const RgsEditor *editor = open_installed();
    g_assert_false(test_try_sh("test -e " TEST_CLONE "/.git/FETCH_HEAD").code == 0);
    ui_choose("Help", "Update…");
    ui_find("Rigstep is up to date");
    answer("Close");

    test_publish("Mend the <b>knées</b>", "true");
    test_publish("Add a tail", WAITS TEST_BUILDS);
    ui_choose("Help", "Update…");
    g_assert_cmpstr(log_text(), ==, "• Add a tail\n• Mend the <b>knées</b>");
    ui_picture("question", "update-news");
    answer("Close");
    start_building();
    ui_picture("question", "update-building");
    g_assert_false(gtk_window_get_modal(ui_front_window()) || editor->session->busy);
    test_write("go", "", 0);
    ui_find("Rigstep is updated");
    g_assert_cmpstr(test_installed_release(), ==, "second\n");
}

static void test_failures(void)
{
    open_installed();
    test_publish("Forget a semicolon", TEST_DOES_NOT_BUILD);
    ui_choose("Help", "Update…");
    answer("update-accept");
    ui_find("The new version does not build, so the old one stays.");
    g_assert_true(g_str_has_suffix(log_text(), "main.c:1: error: no semicolon"));
    ui_picture("question", "update-failed");
    answer("Close");

    test_sh("echo '# mine' >> " TEST_CLONE "/make.sh");
    ui_choose("Help", "Update…");
    ui_find("A newer version cannot be installed yet");
    g_assert_nonnull(strstr(ui_text("update-detail"), "local changes"));
    g_assert_null(ui_peek("update-accept"));
    answer("Close");

    test_sh("rm " TEST_PREFIX "/share/rigstep/install.json");
    ui_click("Level");
    ui_choose("Help", "Update…");
    ui_find("This Rigstep was installed from a package; update it with your package manager.");
}

static void test_closing_stops_the_build(void)
{
    const RgsEditor *editor = open_installed();
    test_publish("Take long", WAITS TEST_BUILDS);
    start_building();
    answer("Cancel");
    const char *stopped = test_scratch("stopped");
    ui_wait_until(g_file_test(stopped, G_FILE_TEST_EXISTS));
    g_assert_cmpstr(test_installed_release(), ==, "first\n");

    test_sh("rm stopped");
    start_building();
    gtk_window_destroy(editor->window);
    ui_wait_until(g_file_test(stopped, G_FILE_TEST_EXISTS));
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/update/installs", test_update);
    g_test_add_func("/update/failures", test_failures);
    g_test_add_func("/update/closing-stops-the-build", test_closing_stops_the_build);
    return ui_run();
}
