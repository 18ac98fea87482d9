#include "support/program.h"

#include "support/support.h"

static TestOutcome run(char **words, char **environment)
{
    TestOutcome outcome = {0};
    int status = 0;
    g_assert_true(g_spawn_sync(test_scratch("."), words, environment, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &outcome.out, &outcome.errors, &status, NULL));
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

TestOutcome test_program(const char *line)
{
    g_autofree char *program = g_shell_quote(g_test_get_filename(G_TEST_BUILT, "rigstep", NULL));
    g_autofree char *command = g_strconcat(program, " ", line, NULL);
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    return run(words, NULL);
}

TestOutcome test_shell(const char *line)
{
    g_autofree char *programs = g_canonicalize_filename(g_test_get_dir(G_TEST_BUILT), NULL);
    g_autofree char *path = g_strjoin(G_SEARCHPATH_SEPARATOR_S, programs, g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
    environment = g_environ_setenv(environment, "HOME", test_scratch("home"), TRUE);
    // Mesa then compiles its shaders once for all tests.
    environment = g_environ_setenv(environment, "MESA_SHADER_CACHE_DIR", programs, FALSE);
    static const char *const unset[] = {"DISPLAY",       "WAYLAND_DISPLAY", "XDG_CONFIG_HOME",
                                        "XDG_DATA_HOME", "XDG_STATE_HOME",  "RIGSTEP_LIBRARY",
                                        "RIGSTEP_TYPES"};
    for (size_t i = 0; i < G_N_ELEMENTS(unset); i++)
        environment = g_environ_unsetenv(environment, unset[i]);
    return run((char **)(const char *[]){"sh", "-c", line, NULL}, environment);
}
