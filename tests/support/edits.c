#include "support/edits.h"

#include "commands/files.h"
#include "document/names.h"
#include "formats/json.h"

RgsId test_find(const RgsDocument *document, RgsKind kind, const char *name)
{
    g_autoptr(GError) error = NULL;
    const RgsId id = rgs_names_find(document, kind, name, &error);
    g_assert_no_error(error);
    return id;
}

const char *test_get(RgsDocument *document, const char *options)
{
    return test_json_at(test_run(document, "get %s", options)->json, "value");
}

void test_refuse(RgsDocument *document, const char *line, const char *part)
{
    const uint64_t revision = rgs_document_revision(document);
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try(document, line, &error));
    assert_error_holds(error, part);
    g_assert_cmpuint(rgs_document_revision(document), ==, revision);
    g_assert_false(rgs_document_in_transaction(document));
}

const char *test_demo_with_unknown_extension(const char *name)
{
    json_t *json = test_read_json(test_demo_file(name));
    json_array_append_new(rgs_json_own_array(json, "extensionsUsed"), json_string("ACME_sockets"));
    rgs_json_put(json, "extensions/ACME_sockets/node", json_integer(20));
    g_autoptr(GString) text = g_string_new(NULL);
    rgs_json_write(text, json, 0);
    return test_write(name, text->str, -1);
}

const char *test_warnings_of_saving(const RgsDocument *document)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_assert_true(rgs_file_save(document, test_scratch("saved.glb"), warnings, NULL));
    g_ptr_array_add(warnings, NULL);
    char *text = g_strjoinv("\n", (char **)warnings->pdata);
    g_test_queue_free(text);
    return text;
}
