// What users save onto: links, files that are not theirs to change, and odd names.
// NOLINTNEXTLINE(bugprone-reserved-identifier): asks for symlink and setresuid.
#define _GNU_SOURCE

#include "formats/disk.h"
#include "support/card.h"
#include "support/program.h"
#include "support/textures.h"
#include "tools/settings.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

enum {
    NOBODY = 65534
};

static const char *link_to(const char *target, const char *name)
{
    g_assert_cmpint(symlink(target, test_scratch(name)), ==, 0);
    return test_scratch(name);
}

static const char *text_of(const char *name)
{
    return g_bytes_get_data(test_read(test_scratch(name)), NULL);
}

static GStatBuf status_of(const char *path)
{
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    return status;
}

// "" if it is written.
static const char *write_new(const char *path)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static("new", 3);
    g_autoptr(GError) error = NULL;
    char *message = g_strdup(rgs_disk_write(path, bytes, &error) ? "" : error->message + strlen(path));
    g_test_queue_free(message);
    return message;
}

static void test_a_link_to_nothing_yet_is_followed(void)
{
    test_scratch("builds/.");
    link_to("builds/third.glb", "next.glb");
    g_assert_cmpstr(write_new(link_to("next.glb", "latest.glb")), ==, "");
    g_assert_cmpstr(text_of("builds/third.glb"), ==, "new");
    g_assert_true(g_file_test(test_scratch("latest.glb"), G_FILE_TEST_IS_SYMLINK));
    assert_text_holds(write_new(link_to("loop.glb", "loop.glb")), "symbolic links");
    g_assert_cmpstr(write_new(link_to("gone/a.glb", "lost.glb")), ==,
                    ": cannot be written: its folder does not exist");
}

static void test_a_linked_model_opens_from_both_ends(void)
{
    RgsDocument *document = test_open(test_demo_file("assets/hero.gltf"));
    link_to("../assets/hero.gltf", "game/hero.gltf");
    for (int round = 0; round < 2; round++) {
        test_run(document, "key --clip Wave --node head --channel tx --time 0 --value %d", round + 5);
        test_save(document, "game/hero.gltf");
    }
    g_assert_true(g_file_test(test_scratch("game/hero.gltf"), G_FILE_TEST_IS_SYMLINK));
    g_assert_cmpstr(test_listing(test_scratch("game")), ==, test_listing(test_scratch("assets")));
    g_assert_true(
        g_regex_match_simple("^hero-\\w+\\.bin hero\\.gltf$", test_listing(test_scratch("game")), 0, 0));
    g_assert_cmpstr(
        test_get(test_open(test_scratch("assets/hero.gltf")), "--clip Wave --node head --channel tx"), ==,
        "6");
    g_assert_cmpstr(
        test_get(test_open(test_scratch("game/hero.gltf")), "--clip Wave --node head --channel tx"), ==, "6");
}

static void test_reports_and_settings_are_written_as_models_are(void)
{
    test_crate_file("crate.gltf", "");
    g_chmod(test_write("site/report.html", "old", -1), 0640);
    link_to("site/report.html", "report.html");
    g_assert_cmpint(test_program("check crate.gltf --html report.html").code, <, 2);
    assert_text_holds(text_of("site/report.html"), "crate.gltf");
    g_assert_cmpuint(status_of(test_scratch("site/report.html")).st_mode & 0777, ==, 0640);
    g_chmod(test_write("check.xml", "old", -1), 0444);
    assert_text_holds(test_program("check crate.gltf --junit check.xml").errors,
                      "check.xml: cannot be written: it is read-only");
    g_assert_cmpstr(text_of("check.xml"), ==, "old");

    link_to(test_write("dotfiles/editor.ini", "", -1), "config/rigstep/editor.ini");
    g_autoptr(GKeyFile) settings = g_key_file_new();
    g_assert_true(rgs_settings_save((RgsFolders){.config = test_scratch("config")}, settings, NULL));
    g_assert_cmpstr(text_of("dotfiles/editor.ini"), ==, "[rigstep]\nversion=1\n");
}

static void test_an_item_is_stored_without_its_thumbnail(void)
{
    test_crate_file("crate.gltf", "");
    test_scratch("library/Shut.rgspose.png/in the way");
    const TestOutcome outcome =
        test_program("pose save crate.gltf --item Shut --node Lid --library library --json");
    g_assert_cmpint(outcome.code, ==, 0);
    assert_text_holds(outcome.errors, "it has no thumbnail");
    assert_text_holds(outcome.out, "\"thumbnail\": false");
    assert_text_holds(text_of("library/Shut.rgspose"), "Lid");
}

static void test_the_longest_name_and_no_file(void)
{
    g_autofree char *name = g_strnfill(255, 'n');
    g_assert_cmpstr(write_new(test_scratch(name)), ==, "");
    g_assert_cmpstr(test_listing(test_scratch(".")), ==, name);
    g_assert_cmpstr(write_new(test_scratch("folder.glb/.")), ==, ": cannot be written: it is a folder");
}

// Root may write anything, so it becomes another user for the while.
static const char *write_as_user(const char *path)
{
    const bool is_root = geteuid() == 0;
    g_chmod(test_scratch("."), 0755);
    g_assert_true(!is_root || setresuid(NOBODY, NOBODY, 0) == 0);
    const char *message = write_new(path);
    g_assert_true(!is_root || setresuid(0, 0, 0) == 0);
    return message;
}

static void test_what_the_user_may_not_change_stays(void)
{
    const char *theirs = test_write("team/theirs.glb", "old", -1),
               *mine = test_write("locked/mine.glb", "old", -1);
    g_chmod(test_scratch("team"), 0777);
    // Others may write it, but not this user.
    g_chmod(theirs, geteuid() == 0 ? 0644 : 0466);
    g_assert_cmpstr(write_as_user(theirs), ==, ": cannot be written: it is read-only");
    g_chmod(mine, 0666);
    g_chmod(test_scratch("locked"), 0555);
    g_assert_cmpstr(write_as_user(mine), ==, ": cannot be written: its folder is read-only");
    g_chmod(test_scratch("locked"), 0700);
    g_assert_cmpstr(text_of("team/theirs.glb"), ==, "old");
    g_assert_cmpstr(text_of("locked/mine.glb"), ==, "old");
}

// As when a container that runs as root works on a user's files.
static void test_owner_and_group_stay(void)
{
    const char *path = test_write("hero.glb", "old", -1);
    if (chown(path, NOBODY, NOBODY) != 0) {
        g_test_skip("only root can give a file away");
        return;
    }
    g_assert_cmpstr(write_new(path), ==, "");
    g_assert_cmpuint(status_of(path).st_uid, ==, NOBODY);
    g_assert_cmpuint(status_of(path).st_gid, ==, NOBODY);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/targets/a-link-to-nothing-yet-is-followed", test_a_link_to_nothing_yet_is_followed);
    g_test_add_func("/targets/a-linked-model-opens-from-both-ends", test_a_linked_model_opens_from_both_ends);
    g_test_add_func("/targets/reports-and-settings-are-written-as-models-are",
                    test_reports_and_settings_are_written_as_models_are);
    g_test_add_func("/targets/an-item-is-stored-without-its-thumbnail",
                    test_an_item_is_stored_without_its_thumbnail);
    g_test_add_func("/targets/the-longest-name-and-no-file", test_the_longest_name_and_no_file);
    g_test_add_func("/targets/what-the-user-may-not-change-stays", test_what_the_user_may_not_change_stays);
    g_test_add_func("/targets/owner-and-group-stay", test_owner_and_group_stay);
    return g_test_run();
}
