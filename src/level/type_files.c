#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for the nanoseconds of a file's time.

#include "level/type_files.h"

#include "document/error.h"
#include "formats/disk.h"
#include "formats/file_time.h"
#include "formats/types.h"
#include "level/model.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    DEEPEST = 6,
    MOST_ENTRIES = 100000
};

typedef GPtrArray *(*Reader)(const char *path, GError **error);

static GPtrArray *read_once(const char *path, Reader read, GError **error)
{
    static GMutex mutex;
    static GHashTable *known;
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return read(path, error);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *key = g_strdup_printf("%d %jd.%ld %jd %ju %s", read == rgs_types_read,
                                           (intmax_t)status.st_ctime, rgs_nanoseconds_of(status, c),
                                           (intmax_t)status.st_size, (uintmax_t)status.st_ino, whole);
    g_mutex_lock(&mutex);
    known = known ? known : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *types = g_hash_table_lookup(known, key);
    g_mutex_unlock(&mutex);
    if (types)
        return g_ptr_array_ref(types);
    types = read(path, error);
    g_mutex_lock(&mutex);
    if (types && !g_hash_table_contains(known, key))
        g_hash_table_insert(known, g_steal_pointer(&key), g_ptr_array_ref(types));
    g_mutex_unlock(&mutex);
    return types;
}

GPtrArray *rgs_type_file_read(const char *path, GError **error)
{
    return read_once(path, rgs_types_read, error);
}

char *rgs_kit_name(const char *piece)
{
    g_autofree char *path = g_canonicalize_filename(piece, NULL);
    for (;;) {
        char *slash = strrchr(path, G_DIR_SEPARATOR);
        if (!slash || slash == path)
            return g_strdup("kit");
        *slash = '\0';
        g_autofree char *name = g_filename_display_basename(path);
        if (!g_regex_match_simple("^(assets|models|meshes|(gltf|glb|fbx|obj)( format)?)$", name,
                                  G_REGEX_CASELESS, 0))
            return g_steal_pointer(&name);
    }
}

static GPtrArray *read_piece(const char *path, GError **error)
{
    g_autofree char *hash = rgs_model_hash(path, error);
    if (!hash)
        return NULL;
    g_autofree char *file = g_filename_display_basename(path);
    g_autofree char *stem = rgs_disk_stem(file);
    g_autofree char *kit = rgs_kit_name(path);
    g_autofree char *name = g_strconcat(kit, "/", stem, NULL);
    g_autoptr(json_t) definition = json_pack("{s:s,s:s,s:{s:s,s:s},s:s}", "title", stem, "category", kit,
                                             "look", "model", file, "content", hash, "collision", "mesh");
    const RgsType *type = rgs_type_define(name, definition, error);
    GPtrArray *types = type ? g_ptr_array_new() : NULL;
    if (type)
        g_ptr_array_add(types, (void *)type);
    return types;
}

const RgsType *rgs_type_file_read_piece(const char *path, GError **error)
{
    g_autoptr(GPtrArray) types = read_once(path, read_piece, error);
    return types ? types->pdata[0] : NULL;
}

static bool is_type_file(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_str_has_suffix(lower, ".types.json") || g_str_equal(lower, "types.json");
}

bool rgs_is_piece_file(const char *path)
{
    return rgs_disk_has_extension(path, ".glb") || rgs_disk_has_extension(path, ".gltf");
}

static bool list_folder(const char *folder, int depth, uint32_t *entries, GPtrArray *paths, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, depth == 0 ? error : NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (++*entries > MOST_ENTRIES)
            return rgs_fail(error, RGS_ERROR_LIMIT,
                            "the folder holds more than the limit of %d files for a kit", MOST_ENTRIES);
        if (name[0] == '.')
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        if (is_folder && depth < DEEPEST && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
            !list_folder(path, depth + 1, entries, paths, error))
            return false;
        if (!is_folder && (is_type_file(name) || rgs_is_piece_file(name)))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return listing || depth > 0;
}

static int by_path(const void *a, const void *b)
{
    const char *const *paths[] = {a, b};
    const int order = g_ascii_strcasecmp(*paths[0], *paths[1]);
    return order ? order : strcmp(*paths[0], *paths[1]);
}

GPtrArray *rgs_type_files_list(const char *path, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    uint32_t entries = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(paths, g_strdup(path));
    else if (!list_folder(path, 0, &entries, paths, error))
        return NULL;
    g_ptr_array_sort(paths, by_path);
    return g_steal_pointer(&paths);
}
