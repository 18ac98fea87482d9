#include "commands/command.h"

#include "document/material.h"
#include "formats/disk.h"
#include "formats/image.h"
#include "formats/image_files.h"
#include "surface/packing.h"

// A painting tool may be half way through writing it, so only what decodes is taken.
static GBytes *read_changed(const char *path, GBytes *present, GError **error)
{
    g_autoptr(GBytes) bytes = rgs_disk_read(path, error);
    if (!bytes || (present && g_bytes_equal(bytes, present)))
        return NULL;
    RgsPixels pixels;
    if (!rgs_image_decode(bytes, &pixels, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    g_free(pixels.rgba);
    return g_steal_pointer(&bytes);
}

// NULL unless it has changed. `changed` gets the paths of the files that have.
static GBytes *read_again(const RgsDocument *document, const RgsImage *image, GPtrArray *changed,
                          GError **error)
{
    char *path = rgs_image_file(document, image->object.id);
    if (!path)
        return rgs_packing_renew(image->bytes, changed, error);
    g_ptr_array_add(changed, path);
    return read_changed(path, image->bytes, error);
}

static bool run(RgsDocument *document, G_GNUC_UNUSED const RgsCall *call, RgsReport *report,
                G_GNUC_UNUSED GError **error)
{
    json_t *names = json_array();
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_IMAGE); slot++) {
        const RgsImage *image = rgs_image_at(document, slot);
        g_autoptr(GPtrArray) changed = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GError) fault = NULL;
        GBytes *bytes = image ? read_again(document, image, changed, &fault) : NULL;
        if (fault)
            rgs_report_warn(report, "%s; the texture stays as it was", fault->message);
        if (!bytes)
            continue;
        RgsImage *edited = rgs_image_edit(document, image->object.id);
        g_bytes_unref(edited->bytes);
        edited->bytes = bytes;
        for (uint32_t i = 0; i < changed->len; i++) {
            g_autofree char *name = g_filename_display_basename(changed->pdata[i]);
            // A file may be part of several images.
            if (!g_hash_table_add(told, g_strdup(changed->pdata[i])))
                continue;
            rgs_report_say(report, "Reloaded %s.", name);
            json_array_append_new(names, json_string(name));
        }
    }
    json_object_set_new(report->json, "images", names);
    return true;
}

const RgsCommand rgs_command_material_reload = {
    .name = "material reload",
    .title = "Reload Textures",
    .summary = "Read again the image files that have changed since the model was opened",
    .details =
        "The editor runs it when such a file is written. The JSON has `images`: the names of those files.",
    .examples = (const char *const[]){"rigstep material reload crate.gltf -o crate.gltf", NULL},
    .arguments = (const RgsArgument[]){{0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run,
};
