#include "support/levels.h"

#include "commands/recipe.h"
#include "document/node.h"
#include "formats/json.h"
#include "level/issues.h"
#include "support/textures.h"

RgsDocument *test_level(const char *recipe)
{
    RgsDocument *document = rgs_document_new();
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, document);
    test_run(document, "new");
    g_autoptr(RgsReport) report = rgs_report_new();
    g_autoptr(GError) error = NULL;
    rgs_recipe_run(document, "level", recipe, report, &error);
    g_assert_no_error(error);
    return document;
}

const char *test_placable(const RgsDocument *document, const char *name, const char *path)
{
    return test_json_at(rgs_node_get(document, test_find(document, RGS_KIND_NODE, name))->placable, path);
}

size_t test_array_size(const char *file, const char *array)
{
    return json_array_size(rgs_json_at(test_read_json(file), array));
}

const char *test_piece(const char *name, float shift)
{
    RgsDocument *document = test_open(test_crate_file("source.gltf", ""));
    test_run(document, "delete --node Lid --node Bare");
    test_run(document, "material texture --material Wood --slot base-color --image %s",
             test_image("wood.png", 4, 0x806040ff));
    test_run(document, "set --node Crate --channel tx --value %g", (double)shift);
    return test_save(document, name);
}

const char *test_issues(const RgsDocument *document)
{
    g_autoptr(RgsFindings) findings = rgs_findings_new();
    rgs_level_find_issues(document, findings);
    GString *rules = g_string_new(NULL);
    for (uint32_t i = 0; i < findings->list->len; i++)
        g_string_append_printf(rules, "%s ", ((const RgsFinding *)findings->list->pdata[i])->rule);
    char *text = g_string_free(rules, FALSE);
    g_test_queue_free(text);
    return text;
}
