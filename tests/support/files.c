#include "support/files.h"

#include "commands/files.h"
#include "commands/recipe.h"
#include "demo/demo.h"
#include "formats/disk.h"
#include "formats/glb.h"
#include "formats/json.h"
#include "formats/uri.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <string.h>

static const char *until_end(char *text)
{
    g_test_queue_free(text);
    return text;
}

const char *test_write(const char *name, const void *data, gssize size)
{
    const char *path = test_scratch(name);
    g_remove(path);
    g_assert_true(g_file_set_contents(path, data, size, NULL));
    return path;
}

const char *test_write_json(const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return test_write(name, g_strdelimit(text, "'", '"'), -1);
}

const char *test_data_uri(const void *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    return until_end(rgs_uri_encode_data(bytes));
}

GBytes *test_read(const char *path)
{
    g_autoptr(GError) error = NULL;
    GBytes *bytes = rgs_disk_read(path, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)g_bytes_unref, bytes);
    return bytes;
}

static void drop_json(void *json)
{
    json_decref(json);
}

json_t *test_read_json(const char *path)
{
    GBytes *file = test_read(path);
    RgsGlb parts = {0};
    GBytes *text = rgs_glb_is(file) && rgs_glb_split(file, &parts, NULL) ? parts.json : file;
    json_t *json = rgs_json_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), NULL);
    rgs_glb_clear(&parts);
    g_assert_nonnull(json);
    g_test_queue_destroy(drop_json, json);
    return json;
}

RgsDocument *test_open(const char *path)
{
    g_autoptr(GError) error = NULL;
    RgsDocument *document = rgs_file_open(path, (RgsReadOptions){0}, NULL, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, document);
    return document;
}

const char *test_save(const RgsDocument *document, const char *name)
{
    g_autoptr(GError) error = NULL;
    const char *path = test_scratch(name);
    rgs_file_save(document, path, NULL, &error);
    g_assert_no_error(error);
    return path;
}

RgsReport *test_try(RgsDocument *document, const char *line, GError **error)
{
    g_autoptr(RgsCall) call = rgs_recipe_parse_line(line, error);
    if (!call)
        return NULL;
    RgsReport *report = rgs_report_new();
    g_test_queue_destroy((GDestroyNotify)rgs_report_free, report);
    return rgs_call_run(call, document, report, error) ? report : NULL;
}

RgsReport *test_run(RgsDocument *document, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GError) error = NULL;
    RgsReport *report = test_try(document, line, &error);
    g_assert_no_error(error);
    return report;
}

const char *test_demo_file(const char *name)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    RgsDemoDefinition definition = rgs_demo_default();
    definition.detail = RGS_DEMO_COARSE;
    rgs_document_begin(document);
    rgs_demo_build(document, &definition);
    rgs_document_commit(document, "Demo", NULL);
    return test_save(document, name);
}

const char *test_json_at(const json_t *json, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    for (char **step = steps; *step; step++)
        json = json_is_array(json) ? json_array_get(json, g_ascii_strtoull(*step, NULL, 10))
                                   : json_object_get(json, *step);
    if (!json)
        return "missing";
    GString *text = g_string_new(NULL);
    rgs_json_write(text, json, 0);
    return until_end(g_strdelimit(g_string_free(text, FALSE), "\"", '\''));
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *test_listing(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, by_name);
    return until_end(g_strjoinv(" ", (char **)names->pdata));
}

void assert_valid(const char *path, ...)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "node",
                            g_test_get_filename(G_TEST_DIST, "tests", "support", "validate.mjs", NULL), NULL);
    va_list paths;
    va_start(paths, path);
    for (; path; path = va_arg(paths, const char *))
        g_strv_builder_add(builder, path);
    va_end(paths);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autofree char *errors = NULL;
    int status = -1;
    g_assert_true(
        g_spawn_sync(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &errors, NULL, &status, NULL));
    g_assert_cmpstr(errors, ==, "");
    g_assert_cmpint(status, ==, 0);
}
