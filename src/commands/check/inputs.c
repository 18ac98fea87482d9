#include "commands/check/inputs.h"

#include "commands/check/worn.h"
#include "document/error.h"
#include "formats/disk.h"
#include "formats/open.h"

#include <string.h>

typedef struct Search {
    RgsCheckInputs *inputs;
    const GPtrArray *excluded;
    GHashTable *seen;  // Resolved paths of models and folders.
    GHashTable *named; // Resolved paths of the images that were named, to the paths as given.
} Search;

static void clear_input(void *data)
{
    g_free(((RgsCheckInput *)data)->path);
    g_free(((RgsCheckInput *)data)->problem);
}

static void add_problem(GArray *list, const char *path, const char *problem)
{
    const RgsCheckInput input = {g_strdup(path), NULL, true, g_strdup(problem)};
    g_array_append_val(list, input);
}

static bool is_new(const Search *search, const char *path)
{
    return g_hash_table_add(search->seen, rgs_disk_resolve(path));
}

static bool is_excluded(const Search *search, const char *path)
{
    g_autofree char *shown = g_strdelimit(g_filename_display_name(path), G_DIR_SEPARATOR_S, '/');
    for (uint32_t i = 0; i < search->excluded->len; i++) {
        const char *pattern = search->excluded->pdata[i];
        g_autofree char *ending = g_strconcat("*/", pattern, NULL);
        if (g_str_has_suffix(ending, "/"))
            ending[strlen(ending) - 1] = '\0';
        if (g_pattern_match_simple(ending + 2, shown) || g_pattern_match_simple(ending, shown))
            return true;
    }
    return false;
}

static bool is_model_name(const char *path)
{
    const RgsModelFormat format = rgs_model_format(path);
    if (format == RGS_MODEL_GLTF)
        return rgs_disk_has_extension(path, ".glb") || rgs_disk_has_extension(path, ".gltf");
    return format != RGS_MODEL_BVH;
}

static void add_model(const Search *search, const char *path)
{
    if (is_new(search, path))
        add_problem(search->inputs->models, path, NULL);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Sorted paths; NULL if it cannot be read.
static GPtrArray *list_folder(const Search *search, const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path =
            g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL);
        if (name[0] != '.' && !is_excluded(search, path))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    g_ptr_array_sort(paths, by_text);
    return paths;
}

// Also takes its images off the list of those that were named and are in no set yet.
static bool has_named_image(const Search *search, const RgsTextureSet *set)
{
    bool has_any = false;
    for (int slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        g_autofree char *real = set->paths[slot] ? rgs_disk_resolve(set->paths[slot]) : NULL;
        if (real && g_hash_table_contains(search->named, real)) {
            g_hash_table_insert(search->named, g_steal_pointer(&real), NULL);
            has_any = true;
        }
    }
    return has_any;
}

static void add_sets(const Search *search, const GPtrArray *paths, bool takes_all)
{
    g_autoptr(GPtrArray) images = g_ptr_array_new();
    for (uint32_t i = 0; i < paths->len; i++) {
        if (rgs_is_image_name(paths->pdata[i]))
            g_ptr_array_add(images, paths->pdata[i]);
    }
    GPtrArray *sets = rgs_texture_sets_gather(images);
    g_ptr_array_add(search->inputs->held, sets);
    for (uint32_t i = 0; i < sets->len; i++) {
        const RgsTextureSet *set = sets->pdata[i];
        const bool is_named = has_named_image(search, set);
        if (is_named || takes_all)
            g_array_append_vals(search->inputs->sets,
                                &(RgsCheckInput){g_strdup(set->path), set, is_named, NULL}, 1);
    }
}

static void add_folder(const Search *search, const char *folder)
{
    if (!is_new(search, folder))
        return;
    g_autoptr(GPtrArray) paths = list_folder(search, folder);
    if (!paths) {
        add_problem(search->inputs->models, folder, "the folder cannot be read");
        return;
    }
    add_sets(search, paths, true);
    for (uint32_t i = 0; i < paths->len; i++) {
        if (g_file_test(paths->pdata[i], G_FILE_TEST_IS_DIR))
            add_folder(search, paths->pdata[i]);
        else if (is_model_name(paths->pdata[i]))
            add_model(search, paths->pdata[i]);
    }
}

// A map that no slot takes, such as a height map, is passed over, since `*.png` names those too.
static void add_image(const Search *search, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) beside = is_new(search, folder) ? list_folder(search, folder) : NULL;
    if (beside)
        add_sets(search, beside, false);
    g_autofree char *real = rgs_disk_resolve(path);
    g_autofree char *name = g_filename_display_basename(path);
    g_auto(RgsTextureName) meaning = rgs_texture_name_read(name);
    if (!g_hash_table_lookup(search->named, real) || meaning.unused)
        return;
    add_problem(search->inputs->sets, path,
                meaning.set ? "another file of its set is used for what it holds"
                            : "its name has no known suffix, such as _BaseColor, _Normal or _Roughness");
}

bool rgs_check_inputs_find(RgsCheckInputs *inputs, const GPtrArray *paths, const GPtrArray *excluded,
                           GError **error)
{
    *inputs = (RgsCheckInputs){g_array_new(FALSE, FALSE, sizeof(RgsCheckInput)),
                               g_array_new(FALSE, FALSE, sizeof(RgsCheckInput)),
                               g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
    g_array_set_clear_func(inputs->models, clear_input);
    g_array_set_clear_func(inputs->sets, clear_input);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Search search = {inputs, excluded, seen, named};
    g_autoptr(GPtrArray) images = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (uint32_t i = 0; i < paths->len; i++) {
        char *path = paths->pdata[i];
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return rgs_fail(error, RGS_ERROR_FILE, "%s: there is no such file or folder", path);
        if (is_excluded(&search, path))
            continue;
        g_ptr_array_add(rgs_is_image_name(path) ? images : others, path);
        if (rgs_is_image_name(path))
            g_hash_table_insert(named, rgs_disk_resolve(path), path);
    }
    for (uint32_t i = 0; i < others->len; i++)
        (g_file_test(others->pdata[i], G_FILE_TEST_IS_DIR) ? add_folder : add_model)(&search,
                                                                                     others->pdata[i]);
    for (uint32_t i = 0; i < images->len; i++)
        add_image(&search, images->pdata[i]);
    return inputs->models->len + inputs->sets->len > 0 ||
           rgs_fail(
               error, RGS_ERROR_UNSUITABLE,
               "%s: there is nothing to check: no model, and no texture with a suffix such as _BaseColor",
               (char *)paths->pdata[0]);
}

void rgs_check_inputs_clear(RgsCheckInputs *inputs)
{
    g_clear_pointer(&inputs->models, g_array_unref);
    g_clear_pointer(&inputs->sets, g_array_unref);
    g_clear_pointer(&inputs->held, g_ptr_array_unref);
}

void rgs_check_inputs_drop_worn(RgsCheckInputs *inputs, GHashTable *worn)
{
    for (uint32_t i = inputs->sets->len; i-- > 0;) {
        const RgsCheckInput *input = &g_array_index(inputs->sets, RgsCheckInput, i);
        if (!input->is_named && rgs_worn_has_set(worn, input->set))
            g_array_remove_index(inputs->sets, i);
    }
}
