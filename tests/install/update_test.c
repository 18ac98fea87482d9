// `rigstep update`, with git and scripts/install.py, against a repository on the disk.
#include "install/installed.h"

#include "support/files.h"
#include "support/support.h"

#include <string.h>

#define UPDATE TEST_PREFIX "/bin/rigstep update"
#define IN_CLONE "cd " TEST_CLONE "; "

#define assert_holds(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)

static const char *state(void)
{
    return test_sh("find " TEST_PREFIX " -type f -exec ls -i {} +; " IN_CLONE "git rev-parse HEAD; git diff");
}

// Gives its standard error.
static const char *assert_refused(const char *cause)
{
    const char *before = state();
    const TestOutcome outcome = test_try_sh(UPDATE);
    g_assert_cmpint(outcome.code, ==, 2);
    assert_holds(outcome.errors, cause);
    g_assert_cmpstr(state(), ==, before);
    g_assert_cmpstr(test_installed_release(), ==, "first\n");
    return outcome.errors;
}

static void test_good_commits(void)
{
    test_install();
    g_assert_cmpstr(test_sh(UPDATE), ==, "Rigstep is up to date.\n");
    test_publish("Mend the <knées>", "true");
    test_publish("Add a tail", TEST_BUILDS);
    const char *before = state();
    g_assert_true(
        g_regex_match_simple("^New since.*\n  \\w+ Add a tail\n  \\w+ Mend the <knées>\nRun 'rigstep update'",
                             test_sh(UPDATE " --check"), 0, 0));
    g_assert_cmpstr(state(), ==, before);

    const json_t *report = test_read_json(test_write("report.json", test_sh(UPDATE " --json"), -1));
    g_assert_cmpstr(test_json_at(report, "updated"), ==, "true");
    g_assert_cmpstr(test_json_at(report, "changes/1/subject"), ==, "'Mend the <knées>'");
    g_assert_cmpstr(test_installed_release(), ==, "second\n");
    g_assert_cmpstr(test_sh("ls -A " TEST_PREFIX "/share/rigstep"), ==, "install.json\nrelease\n");
    g_assert_cmpstr(test_sh(IN_CLONE "git rev-parse HEAD"), ==, test_sh("git -C origin rev-parse HEAD"));
    g_assert_cmpstr(test_sh("ln -s " TEST_PREFIX "/bin/rigstep linked; PATH=$PWD:$PATH linked update"), ==,
                    "Rigstep is up to date.\n");
}

static void test_bad_commits(void)
{
    test_install();
    test_publish("Forget a semicolon", TEST_DOES_NOT_BUILD);
    assert_holds(assert_refused("does not build, so the old one stays"), "main.c:1: error: no semicolon");
    test_publish("Fail at the start", TEST_BUILDS "; printf '#!/bin/sh\\nexit 1' > bin/rigstep");
    assert_refused("builds, but does not run");
    test_publish("Lose the importer", TEST_BUILDS "; rm bin/rigstep-import");
    assert_refused("builds, but does not run");
    test_publish("Add a file where a folder is", TEST_BUILDS "; touch share/rigstep/taken");
    test_sh("mkdir " TEST_PREFIX "/share/rigstep/taken");
    assert_refused("cannot be copied into place");

    // The clone is then ahead of what is installed, as after an update that was interrupted.
    test_publish("Mend it all", TEST_BUILDS);
    test_sh(IN_CLONE "git pull --quiet --ff-only");
    assert_holds(test_sh(UPDATE), "Forget a semicolon\nRigstep is updated");
    g_assert_cmpstr(test_installed_release(), ==, "second\n");
}

static void test_the_users_work_is_kept(void)
{
    test_install();
    test_write("origin/notes", "theirs", -1);
    test_publish("Add notes", TEST_BUILDS);
    test_sh(IN_CLONE "echo '# mine' >> make.sh");
    assert_holds(assert_refused("has local changes"), "make.sh");
    assert_holds(test_sh(UPDATE " --check"), "Add notes\nIt cannot be installed yet");
    test_sh(IN_CLONE "git commit --quiet --all --message Mine");
    assert_refused("has commits that the repository lacks");
    test_sh(IN_CLONE "git reset --quiet --hard HEAD~; echo mine > notes");
    assert_holds(assert_refused("cannot be brought forward"), "notes");
    g_assert_cmpstr(test_sh(IN_CLONE "cat notes"), ==, "mine\n");
    test_sh(IN_CLONE "git switch --quiet --detach");
    assert_refused("is on no branch");
}

static void test_nothing_to_update_from(void)
{
    assert_holds(test_program("update").errors, "runs from its build folder");
    test_install();
    test_sh("mv origin elsewhere");
    assert_refused("the repository cannot be reached");
    test_sh("mv " TEST_CLONE " moved");
    assert_holds(test_try_sh(UPDATE).errors, "my clôné, is gone");
    test_sh("cd moved; rm -rf .git; ./dev install --prefix ../" TEST_PREFIX);
    assert_holds(test_try_sh(UPDATE).errors, "is no git clone");
    test_sh("echo '{' > " TEST_PREFIX "/share/rigstep/install.json");
    assert_holds(test_try_sh(UPDATE).errors, "install.json is damaged");
    test_sh("rm " TEST_PREFIX "/share/rigstep/install.json");
    assert_holds(test_try_sh(UPDATE).errors, "update it with your package manager");
}

static void test_no_recipe_can_update(void)
{
    test_demo_file("hero.glb");
    test_write("edits.rigstep", "update\n", -1);
    assert_holds(test_program("run hero.glb edits.rigstep").errors, "there is no command 'update'");
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/update/good-commits", test_good_commits);
    g_test_add_func("/update/bad-commits", test_bad_commits);
    g_test_add_func("/update/the-users-work-is-kept", test_the_users_work_is_kept);
    g_test_add_func("/update/nothing-to-update-from", test_nothing_to_update_from);
    g_test_add_func("/update/no-recipe-can-update", test_no_recipe_can_update);
    return g_test_run();
}
