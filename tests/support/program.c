#include "support/program.h"

#include "support/support.h"

TestOutcome test_program(const char *line)
{
    g_autofree char *program = g_shell_quote(g_test_get_filename(G_TEST_BUILT, "rigstep", NULL));
    g_autofree char *command = g_strconcat(program, " ", line, NULL);
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    TestOutcome outcome = {0};
    int status = 0;
    g_assert_true(g_spawn_sync(test_scratch("."), words, NULL, 0, NULL, NULL, &outcome.out, &outcome.errors,
                               &status, NULL));
    g_test_queue_free(outcome.out);
    g_test_queue_free(outcome.errors);
    g_autoptr(GError) error = NULL;
    g_spawn_check_wait_status(status, &error);
    g_assert_true(!error || error->domain == G_SPAWN_EXIT_ERROR);
    // The sanitizers exit with 1, as a check with findings does.
    g_assert_cmpstr(g_strrstr(outcome.errors, "Sanitizer") || g_strrstr(outcome.errors, "runtime error")
                        ? outcome.errors
                        : "",
                    ==, "");
    outcome.code = error ? error->code : 0;
    return outcome;
}
