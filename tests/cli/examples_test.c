// The programs in examples/, run as their first lines say.
#include "commands/call.h"
#include "support/files.h"
#include "support/support.h"

static const char *bake_demo(const char *edit)
{
    RgsDocument *document = test_open(test_demo_file("hero.glb"));
    test_run(document, "%s", edit);
    g_autoptr(RgsCall) bake = rgs_call_new(rgs_command_find("bake", NULL));
    g_autoptr(RgsReport) report = rgs_report_new();
    bake->output = g_strdup(test_scratch("hero.rgs"));
    g_assert_true(rgs_call_run(bake, document, report, NULL));
    return test_scratch("hero.rgs");
}

// What it prints: on standard output if it succeeds, and else on standard error.
static const char *run_example(const char *name, const char *path, bool succeeds)
{
    const char *words[] = {g_test_get_filename(G_TEST_BUILT, "examples", name, NULL), path, NULL};
    char *out = NULL, *errors = NULL;
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, (char **)words, NULL, 0, NULL, NULL, &out, &errors, &status, NULL));
    g_test_queue_free(out);
    g_test_queue_free(errors);
    g_assert_cmpstr(succeeds ? errors : out, ==, "");
    g_assert_true(g_spawn_check_wait_status(status, NULL) == succeeds);
    return succeeds ? out : errors;
}

static void test_walk(void)
{
    const char *text =
        run_example("walk", bake_demo("event add --clip Walk --name foot_r --time 0.54"), true);
    g_test_message("%s", text);
    g_assert_true(g_regex_match_simple(
        "^Frame 32: foot_r\nFrame 96: foot_r\nThe hero went 3\\.[5-7]\\d m\\.\n$", text, 0, 0));
}

// Walk takes 1.3 m in 32 frames.
static void test_crowd(void)
{
    const char *text = run_example("crowd", bake_demo("clip delete --clip Wave"), true);
    g_test_message("%s", text);
    g_assert_true(g_regex_match_simple(
        "^(Squad \\d: the fittest went 2\\.4[34] m, and the lamest 1\\.[0-2]\\d m\\.\n){4}$", text, 0, 0));
}

static void test_wrong_files(void)
{
    const char *path = bake_demo("clip delete --clip Limp");
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "crowd" : "walk";
        g_assert_nonnull(strstr(run_example(name, NULL, false), "Name an .rgs file"));
        g_assert_nonnull(strstr(run_example(name, test_scratch("hero.glb"), false), "not an .rgs file"));
        g_assert_nonnull(strstr(run_example(name, path, false), "outside its limits"));
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/examples/walk", test_walk);
    g_test_add_func("/examples/crowd", test_crowd);
    g_test_add_func("/examples/wrong-files", test_wrong_files);
    return g_test_run();
}
