#include "install/installed.h"

#include "support/files.h"
#include "support/support.h"

TestOutcome test_try_sh(const char *script)
{
    TestOutcome outcome = {0};
    int status = 0;
    g_assert_true(g_spawn_sync(test_scratch("."), (char **)(const char *[]){"sh", "-ec", script, NULL}, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, &outcome.out, &outcome.errors, &status,
                               NULL));
    g_test_queue_free(outcome.out);
    g_test_queue_free(outcome.errors);
    g_autoptr(GError) error = NULL;
    outcome.code = g_spawn_check_wait_status(status, &error) ? 0 : error->code;
    g_assert_cmpstr(g_strrstr(outcome.errors, "Sanitizer") ? outcome.errors : "", ==, "");
    return outcome;
}

const char *test_sh(const char *script)
{
    const TestOutcome outcome = test_try_sh(script);
    if (outcome.code != 0)
        g_error("%s\nexited with %d:\n%s", script, outcome.code, outcome.errors);
    return outcome.out;
}

void test_publish(const char *subject, const char *build)
{
    test_write("origin/make.sh", build, -1);
    test_write("subject", subject, -1);
    test_sh("cd origin; git add --all; git commit --quiet --file ../subject");
}

// Whatever the user's own settings for git are.
__attribute__((constructor)) static void set_up_git(void)
{
    static const char *const settings[][2] = {
        {"GIT_CONFIG_GLOBAL", "/dev/null"}, {"GIT_CONFIG_NOSYSTEM", "1"},
        {"GIT_AUTHOR_NAME", "Test"},        {"GIT_AUTHOR_EMAIL", "test@example.org"},
        {"GIT_COMMITTER_NAME", "Test"},     {"GIT_COMMITTER_EMAIL", "test@example.org"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
    g_unsetenv("GIT_DIR");
    g_unsetenv("GIT_INDEX_FILE");
    g_unsetenv("GIT_WORK_TREE");
}

void test_install(void)
{
    test_sh("cp -R \"$G_TEST_SRCDIR/tests/install/stand_in\" origin; git init --quiet origin");
    test_publish("Start", "echo first > share/rigstep/release; touch share/rigstep/old");
    test_sh("git clone --quiet \"file://$PWD/origin\" " TEST_CLONE "; cd " TEST_CLONE
            "; ./dev install --prefix ../" TEST_PREFIX "; rm -r build");
}

const char *test_installed_release(void)
{
    return test_sh(TEST_PREFIX "/bin/rigstep --version > /dev/null; cat " TEST_PREFIX
                               "/share/rigstep/release");
}
