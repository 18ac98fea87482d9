// What becomes of an importer that is missing, crashes or hangs. Scripts stand in for it.
#include "commands/files.h"
#include "import/importing.h"
#include "support/program.h"

#include <glib/gstdio.h>
#include <string.h>

static void restore_importer(void *path)
{
    g_setenv("RIGSTEP_IMPORT", path, TRUE);
    g_unsetenv("RIGSTEP_IMPORT_SECONDS");
    g_free(path);
}

// With no `script`, the importer is missing.
static void replace_importer(const char *script)
{
    g_test_queue_destroy(restore_importer, g_strdup(g_getenv("RIGSTEP_IMPORT")));
    g_autofree char *text = g_strconcat("#!/bin/sh\n", script, NULL);
    if (script)
        g_chmod(test_write("fake", text, -1), 0700);
    g_setenv("RIGSTEP_IMPORT", test_scratch(script ? "fake" : "absent"), TRUE);
}

static const char *triangle(void)
{
    return test_write("a.obj", "v 0 0 0\nv 1 0 0\nv 1 2 0\nf 1 2 3\n", -1);
}

static void test_failures_are_named(void)
{
    static const char *const cases[][2] = {
        {NULL, "absent, which is missing"},
        {"kill -SEGV $$", "crashed"},
        {"exit 1", "crashed"},
        {"exit 2", "another release"},
        {"exit 127", "cannot start"},
        {"echo hello", "makes no sense"},
        {"exec sleep 100", "limit of 1 s"},
        {"exec sleep 100 >&-", "limit of 1 s"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        replace_importer(cases[i][0]);
        if (strstr(cases[i][1], "limit"))
            g_setenv("RIGSTEP_IMPORT_SECONDS", "1", TRUE);
        assert_refused(triangle(), cases[i][1]);
        const TestOutcome outcome = test_program("convert a.obj -o a.glb");
        g_assert_cmpint(outcome.code, ==, 2);
        assert_holds(outcome.errors, "a.obj: ");
        assert_holds(outcome.errors, cases[i][1]);
        g_assert_false(g_file_test(test_scratch("a.glb"), G_FILE_TEST_EXISTS));
    }
}

static void *cancel_soon(void *flag)
{
    g_usleep(50000);
    g_atomic_int_set((int *)flag, 1);
    return NULL;
}

static void test_cancel(void)
{
    replace_importer("exec sleep 100");
    int flag = 0;
    GThread *thread = g_thread_new("cancel", cancel_soon, &flag);
    g_autoptr(GError) error = NULL;
    g_assert_null(rgs_model_open(triangle(), (RgsOpenOptions){.cancel = &flag}, NULL, NULL, &error));
    assert_error_holds(error, "cancelled");
    g_thread_join(thread);
}

static void *open_model(void *path)
{
    return rgs_model_open(path, (RgsOpenOptions){0}, NULL, NULL, NULL);
}

static void test_many_at_once(void)
{
    GThread *threads[6];
    const char *path = triangle();
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("open", open_model, (void *)path);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_autoptr(RgsDocument) document = g_thread_join(threads[i]);
        g_assert_cmpuint(test_vertices(document, NULL, 0)->len, ==, 3);
    }
}

static void test_source_is_never_overwritten(void)
{
    const char *const names[] = {"a.fbx", "a.DAE", "b.obj"};
    const RgsDocument *document = test_import(triangle());
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *path = test_write(names[i], "source", -1);
        g_assert_false(rgs_file_save(document, path, NULL, NULL));
        g_assert_cmpstr(g_bytes_get_data(test_read(path), NULL), ==, "source");
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/helper/failures", test_failures_are_named);
    g_test_add_func("/helper/cancel", test_cancel);
    g_test_add_func("/helper/many-at-once", test_many_at_once);
    g_test_add_func("/helper/never-overwritten", test_source_is_never_overwritten);
    return g_test_run();
}
