#include "tools/opening.h"

#include "commands/importing.h"

#include <glib/gstdio.h>

// A draft keeps the glTF that its document was read from, and only a BVH document has none.
static RgsDocument *through_gltf(const RgsDocument *document, RgsReadOptions options, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("rigstep-XXXXXX", error);
    if (!folder)
        return NULL;
    g_autofree char *path = g_build_filename(folder, "motion.glb", NULL);
    RgsDocument *result =
        rgs_gltf_write(document, path, NULL, error) ? rgs_gltf_read(path, options, NULL, error) : NULL;
    g_remove(path);
    g_rmdir(folder);
    return result;
}

RgsDocument *rgs_opening_read(const char *path, RgsOpenOptions options, RgsReport *report, GError **error)
{
    RgsOpened opened;
    g_autoptr(RgsDocument) document = rgs_model_open(path, options, &opened, report->warnings, error);
    if (!document || rgs_model_format(path) != RGS_MODEL_BVH)
        return g_steal_pointer(&document);
    g_autoptr(GPtrArray) told = g_ptr_array_new_with_free_func(g_free);
    rgs_import_describe(path, options, opened, told, report->warnings, report->json);
    for (uint32_t i = 0; i < told->len; i++)
        rgs_report_say(report, "%s.", (const char *)told->pdata[i]);
    return through_gltf(document, options.reading, error);
}
