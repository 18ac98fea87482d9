#include "tools/opening.h"

#include "commands/importing.h"

// A draft keeps the glTF that its document was read from, and only a BVH document has none.
static RgsDocument *through_gltf(const RgsDocument *document, const char *path, RgsReadOptions options,
                                 GError **error)
{
    g_autoptr(GBytes) file = rgs_gltf_encode(document, path, error);
    if (!file)
        return NULL;
    g_autoptr(GBytes) ended = g_string_free_to_bytes(
        g_string_new_len(g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file)));
    return rgs_gltf_decode(ended, path, options, NULL, error);
}

RgsDocument *rgs_opening_read(const char *path, RgsOpenOptions options, RgsBvhOptions bvh, RgsReport *report,
                              GError **error)
{
    options.drops_t_pose = bvh.drops_t_pose;
    options.up = bvh.is_z_up ? RGS_UP_Z : RGS_UP_UNSTATED;
    RgsOpened opened;
    g_autoptr(RgsDocument) document = rgs_model_open(path, options, &opened, report->warnings, error);
    if (!document)
        return NULL;
    g_autoptr(GPtrArray) told = g_ptr_array_new_with_free_func(g_free);
    rgs_import_describe(path, options, opened, told, report->warnings, report->json);
    for (uint32_t i = 0; i < told->len; i++)
        rgs_report_say(report, "%s.", (const char *)told->pdata[i]);
    if (rgs_model_format(path) != RGS_MODEL_BVH)
        return g_steal_pointer(&document);
    rgs_bvh_note_options(document, bvh);
    return through_gltf(document, path, options.reading, error);
}
