#include "commands/check/worn.h"

#include "formats/disk.h"
#include "formats/image_files.h"
#include "formats/open.h"

// A named file's key is its resolved path. These two are for images inside a model.
static char *key_of_bytes(GBytes *bytes)
{
    return g_strdup_printf("bytes %zu %x", g_bytes_get_size(bytes), g_bytes_hash(bytes));
}

static char *key_of_name(const char *folder, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_strconcat("name ", folder, "\n", folded, NULL);
}

void rgs_worn_list(const RgsDocument *document, const char *path, GPtrArray *keys)
{
    g_autofree char *folder = rgs_disk_folder(path);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_IMAGE); slot++) {
        const RgsImage *image = rgs_image_at(document, slot);
        if (!image || !image->bytes)
            continue;
        g_autofree char *file = rgs_image_file(document, image->object.id);
        g_ptr_array_add(keys, file ? rgs_disk_resolve(file) : key_of_bytes(image->bytes));
        // An import turns a TGA into a PNG and joins opacity to colour, but keeps the file's name.
        if (image->object.name && rgs_model_format(path) != RGS_MODEL_GLTF)
            g_ptr_array_add(keys, key_of_name(folder, image->object.name));
    }
}

static bool has_key(GHashTable *worn, char *taken_key)
{
    g_autofree char *key = taken_key;
    return g_hash_table_contains(worn, key);
}

// By its name, only if it lies beside the model or in a folder there.
static bool is_held(GHashTable *worn, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *folder = rgs_disk_folder(path);
    g_autofree char *parent = g_path_get_dirname(folder);
    if (has_key(worn, key_of_name(folder, name)) || has_key(worn, key_of_name(parent, name)))
        return true;
    g_autoptr(GBytes) bytes = rgs_is_readable_image_name(path) ? rgs_disk_read(path, NULL) : NULL;
    return bytes && has_key(worn, key_of_bytes(bytes));
}

bool rgs_worn_has_set(GHashTable *worn, const RgsTextureSet *set)
{
    if (g_hash_table_size(worn) == 0)
        return false;
    const char *color = set->paths[RGS_SLOT_BASE_COLOR];
    bool has_all = true;
    for (RgsSlot slot = 0; has_all && slot < RGS_SLOT_COUNT; slot++) {
        const char *path = set->paths[slot];
        has_all = !path || has_key(worn, rgs_disk_resolve(path)) || (!color && is_held(worn, path));
    }
    return has_all || (color && is_held(worn, color));
}
