#include "level/catalog.h"

#include "formats/disk.h"
#include "formats/types.h"
#include "level/type_files.h"

static void free_offer(void *data)
{
    RgsOffer *offer = data;
    g_free(offer->name);
    g_free(offer->title);
    g_free(offer->category);
    g_free(offer->path);
    g_free(offer);
}

GPtrArray *rgs_catalog_new(void)
{
    return g_ptr_array_new_with_free_func(free_offer);
}

static RgsOffer *offer_named(const GPtrArray *catalog, const char *name)
{
    for (uint32_t i = 0; i < catalog->len; i++) {
        if (g_str_equal(((const RgsOffer *)catalog->pdata[i])->name, name))
            return catalog->pdata[i];
    }
    return NULL;
}

// A game's type takes the place of a built-in one with its name, as it does for `place`.
static void add_types(GPtrArray *catalog, const GPtrArray *types, const char *path)
{
    for (uint32_t i = 0; i < types->len; i++) {
        const RgsType *type = types->pdata[i];
        RgsOffer *earlier = offer_named(catalog, type->name);
        if ((!path && !rgs_type_has_look(type)) || (earlier && (!path || earlier->path)))
            continue;
        if (earlier)
            g_ptr_array_remove(catalog, earlier);
        const RgsOffer offer = {g_strdup(type->title), g_strdup(type->category), type, g_strdup(path),
                                g_strdup(type->name)};
        g_ptr_array_add(catalog, g_memdup2(&offer, sizeof offer));
    }
}

void rgs_catalog_add_built_in(GPtrArray *catalog)
{
    add_types(catalog, rgs_types_built_in(), NULL);
}

void rgs_catalog_add_level(GPtrArray *catalog, const RgsDocument *document)
{
    g_autoptr(GPtrArray) types = rgs_placable_types_in_use(document);
    add_types(catalog, types, NULL);
}

static void add_piece(GPtrArray *catalog, const char *path)
{
    g_autofree char *file = g_filename_display_basename(path);
    RgsOffer offer = {rgs_disk_stem(file), rgs_kit_name(path), .path = g_strdup(path)};
    offer.name = g_strconcat(offer.category, "/", offer.title, NULL);
    g_ptr_array_add(catalog, g_memdup2(&offer, sizeof offer));
}

// The model of a type is no piece of its own.
static GHashTable *paths_taken(const GPtrArray *catalog)
{
    GHashTable *taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < catalog->len; i++) {
        const RgsOffer *offer = catalog->pdata[i];
        const char *path =
            offer->type && offer->path ? rgs_source_model(offer->type, offer->path) : offer->path;
        if (path)
            g_hash_table_add(taken, (char *)path);
    }
    return taken;
}

bool rgs_catalog_add_path(GPtrArray *catalog, const char *path, GError **error)
{
    g_autofree char *whole = rgs_disk_resolve(path);
    g_autoptr(GPtrArray) files = rgs_type_files_list(whole, error);
    if (!files)
        return false;
    bool is_sound = true;
    for (uint32_t i = 0; i < files->len; i++) {
        if (rgs_is_piece_file(files->pdata[i]))
            continue;
        g_autoptr(GPtrArray) types = rgs_type_file_read(files->pdata[i], is_sound ? error : NULL);
        is_sound &= types != NULL;
        if (types)
            add_types(catalog, types, files->pdata[i]);
    }
    g_autoptr(GHashTable) taken = paths_taken(catalog);
    for (uint32_t i = 0; i < files->len; i++) {
        if (rgs_is_piece_file(files->pdata[i]) && !g_hash_table_contains(taken, files->pdata[i]))
            add_piece(catalog, files->pdata[i]);
    }
    return is_sound;
}
