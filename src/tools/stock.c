#include "tools/stock.h"

#include "tools/level_jobs.h"
#include "tools/search.h"

static const char group[] = "level";
static const char key[] = "stock";

// As URIs, since a key file holds UTF-8 and a path may be any bytes.
GStrv rgs_stock_paths(GKeyFile *settings)
{
    g_auto(GStrv) uris = g_key_file_get_string_list(settings, group, key, NULL, NULL);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (char **uri = uris; uri && *uri; uri++) {
        g_autofree char *path = g_filename_from_uri(*uri, NULL, NULL);
        if (path)
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

static void list_path(RgsSession *session, GKeyFile *settings, const char *path, bool is_listed)
{
    g_auto(GStrv) paths = rgs_stock_paths(settings);
    g_autoptr(GPtrArray) uris = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (char **other = paths; *other; other++) {
        if (!g_str_equal(*other, path))
            g_ptr_array_add(uris, g_filename_to_uri(*other, NULL, NULL));
    }
    if (is_listed)
        g_ptr_array_add(uris, g_filename_to_uri(path, NULL, NULL));
    g_key_file_set_string_list(settings, group, key, (const char *const *)uris->pdata, uris->len);
    rgs_session_announce(session, RGS_CHANGED_STOCK);
}

static bool defines_unknown_type(const GPtrArray *catalog, const RgsDocument *document)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < catalog->len; i++)
        g_hash_table_add(names, ((const RgsOffer *)catalog->pdata[i])->name);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (node && node->placable && !node->type &&
            g_hash_table_contains(names, rgs_placable_type_name(node)))
            return true;
    }
    return false;
}

void rgs_stock_add(RgsSession *session, GKeyFile *settings, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_filename_display_basename(absolute);
    g_autoptr(GPtrArray) catalog = rgs_catalog_new();
    g_autoptr(GError) error = NULL;
    rgs_catalog_add_path(catalog, absolute, &error);
    g_autofree char *text = catalog->len > 0 ? g_strdup_printf("Added %u from %s.", catalog->len, name)
                                             : g_strdup_printf("%s holds no models and no types.", name);
    if (catalog->len == 0) {
        rgs_session_tell(session, RGS_NOTICE_ERROR, error ? error->message : text);
        return;
    }
    rgs_session_tell(session, RGS_NOTICE_PASSING, text);
    list_path(session, settings, absolute, true);
    if (defines_unknown_type(catalog, session->document))
        rgs_level_job_update_types(session, absolute, false);
}

void rgs_stock_forget(RgsSession *session, GKeyFile *settings, const char *path)
{
    list_path(session, settings, path, false);
}

static void read_path(GPtrArray *catalog, const char *path, GPtrArray *warnings)
{
    g_autoptr(GError) error = NULL;
    if (!rgs_catalog_add_path(catalog, path, &error))
        g_ptr_array_add(warnings, g_strdup(error->message));
}

GPtrArray *rgs_stock_read(GKeyFile *settings, GPtrArray *warnings)
{
    GPtrArray *catalog = rgs_catalog_new();
    rgs_catalog_add_built_in(catalog);
    g_autoptr(GPtrArray) folders = rgs_catalog_folders();
    for (uint32_t i = 0; i < folders->len; i++) {
        if (g_file_test(folders->pdata[i], G_FILE_TEST_EXISTS))
            read_path(catalog, folders->pdata[i], warnings);
    }
    g_auto(GStrv) paths = rgs_stock_paths(settings);
    for (char **path = paths; *path; path++)
        read_path(catalog, *path, warnings);
    return catalog;
}

bool rgs_stock_matches(const RgsOffer *offer, const char *category, const char *search)
{
    g_autofree char *about = g_strjoin(" ", offer->category, offer->type ? offer->type->name : NULL, NULL);
    return (!category || g_str_equal(category, offer->category)) &&
           (!search[0] || rgs_search_score(search, offer->title, about) > 0);
}
