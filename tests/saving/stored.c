#include "stored.h"

#include "commands/files.h"

const char *test_stored(const char *name)
{
    return g_test_get_filename(G_TEST_DIST, "tests", "stored", name, NULL);
}

const char *test_stored_copy(const char *name, const char *to)
{
    GBytes *bytes = test_read(test_stored(name));
    return test_write(to, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

RgsDocument *test_stored_open(const char *path)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    RgsDocument *document = rgs_file_open(path, (RgsReadOptions){0}, warnings, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(warnings->len > 0 ? warnings->pdata[0] : "", ==, "");
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, document);
    return document;
}

void assert_facts(RgsDocument *document, const TestFact *facts)
{
    for (const TestFact *fact = facts; fact->command; fact++) {
        const char *told = test_json_at(test_run(document, "%s", fact->command)->json, fact->path);
        if (!g_str_equal(told, fact->want))
            g_test_fail_printf("%s: %s is %s, not %s", fact->command, fact->path, told, fact->want);
    }
}

const char *test_curve(RgsDocument *document, const char *clip, const char *node, const char *channel)
{
    test_run(document, "clip save --item Probe --clip %s --node %s --library %s --force --no-thumbnail", clip,
             node, test_scratch("probes"));
    const json_t *nodes = json_object_get(test_read_json(test_scratch("probes/Probe.rgsclip")), "nodes");
    return test_json_at(json_object_get(nodes, node), channel);
}
