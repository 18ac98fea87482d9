#include "surface/texture_folder.h"

#include "document/error.h"

#include <string.h>

typedef struct File {
    char *path;
    char *name;
    bool is_readable;
    RgsTextureName meaning;
} File;

struct RgsTextureFolder {
    GArray *files; // File, by name.
    GPtrArray *sets;
};

static const File *file_at(const RgsTextureFolder *folder, uint32_t index)
{
    return &g_array_index(folder->files, File, index);
}

static void clear_file(void *data)
{
    File *file = data;
    g_free(file->path);
    g_free(file->name);
    rgs_texture_name_clear(&file->meaning);
}

static bool matches(const char *pattern, const char *name)
{
    g_autofree char *folded_pattern = g_ascii_strdown(pattern ? pattern : "*", -1);
    g_autofree char *folded_name = g_ascii_strdown(name, -1);
    return g_pattern_match_simple(folded_pattern, folded_name);
}

// Hidden files include the `._` ones that macOS leaves beside each image on a shared drive.
static void add_file(RgsTextureFolder *folder, const char *path, const char *name, const char *pattern)
{
    if (name[0] == '.' || !rgs_is_image_name(name) || !g_utf8_validate(name, -1, NULL) ||
        !matches(pattern, name))
        return;
    const File file = {g_build_filename(path, name, NULL), g_strdup(name), rgs_is_readable_image_name(name),
                       rgs_texture_name_read(name)};
    g_array_append_val(folder->files, file);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const File *)a)->name, ((const File *)b)->name);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Gives a file that would have served in another format, or NULL.
static const File *gather_sets(RgsTextureFolder *folder)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const File *unreadable = NULL;
    for (uint32_t i = 0; i < folder->files->len; i++) {
        const File *file = file_at(folder, i);
        if (!file->meaning.set || file->meaning.unused)
            continue;
        if (!file->is_readable)
            unreadable = file;
        else if (g_hash_table_add(seen, file->meaning.set))
            g_ptr_array_add(folder->sets, file->meaning.set);
    }
    g_ptr_array_sort(folder->sets, by_text);
    return unreadable;
}

RgsTextureFolder *rgs_texture_folder_new(const char *path, const char *pattern, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    if (!listing) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_FILE, "%s: it is no folder that can be read", path);
        return NULL;
    }
    g_autoptr(RgsTextureFolder) folder = g_new(RgsTextureFolder, 1);
    *folder = (RgsTextureFolder){g_array_new(FALSE, FALSE, sizeof(File)), g_ptr_array_new()};
    g_array_set_clear_func(folder->files, clear_file);
    for (const char *name; (name = g_dir_read_name(listing));)
        add_file(folder, path, name, pattern);
    g_array_sort(folder->files, by_name);
    const File *unreadable = gather_sets(folder);
    if (folder->sets->len > 0)
        return g_steal_pointer(&folder);
    if (unreadable)
        g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE,
                    "%s: only PNG, JPEG and WebP are read; export it so", unreadable->path);
    else
        g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE,
                    "%s: no image there%s has a known suffix, such as _BaseColor, _Normal or _Roughness",
                    path, pattern ? " that matches" : "");
    return NULL;
}

void rgs_texture_folder_free(RgsTextureFolder *folder)
{
    g_array_unref(folder->files);
    g_ptr_array_unref(folder->sets);
    g_free(folder);
}

const GPtrArray *rgs_texture_folder_sets(const RgsTextureFolder *folder)
{
    return folder->sets;
}

static const char *without_prefix(const char *words)
{
    static const char *const prefixes[] = {"t_", "tex_", "m_", "mi_", "mat_"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (g_str_has_prefix(words, prefixes[i]))
            return words + strlen(prefixes[i]);
    }
    return words;
}

const char *rgs_texture_folder_find_set(const RgsTextureFolder *folder, const char *name)
{
    g_autofree char *words = rgs_texture_words(name);
    g_autofree char *ending = g_strconcat("_", without_prefix(words), NULL);
    const char *found[2] = {NULL};
    uint32_t counts[2] = {0};
    for (uint32_t i = 0; i < folder->sets->len; i++) {
        const char *set = folder->sets->pdata[i];
        if (g_str_equal(set, words))
            return set;
        const bool is_same = g_str_equal(without_prefix(set), without_prefix(words));
        if (is_same || g_str_has_suffix(set, ending)) {
            found[is_same] = set;
            counts[is_same]++;
        }
    }
    const bool has_same = counts[true] > 0;
    return counts[has_same] == 1 ? found[has_same] : NULL;
}

static bool gives(const File *file, const char *set, RgsSlot slot)
{
    return g_strcmp0(file->meaning.set, set) == 0 && file->meaning.readings[slot].is_given;
}

static bool choose(const RgsTextureFolder *folder, const char *set, RgsSlot slot, const File **best,
                   GError **error)
{
    const File *rival = NULL;
    for (uint32_t i = 0; i < folder->files->len; i++) {
        const File *file = file_at(folder, i);
        if (!file->is_readable || !gives(file, set, slot) ||
            (*best && file->meaning.rank > (*best)->meaning.rank))
            continue;
        rival = *best && file->meaning.rank == (*best)->meaning.rank ? *best : NULL;
        *best = file;
    }
    return !rival || rgs_fail(error, RGS_ERROR_UNSUITABLE,
                              "both %s and %s could be the %s map; move one away, or choose with --match",
                              rival->name, (*best)->name, rgs_slot_names[slot]);
}

static void explain(const File *file, const File *const *chosen, GPtrArray *notes, GPtrArray *warnings)
{
    const File *rival = NULL;
    bool is_missed = false;
    for (int slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        if (chosen[slot] == file)
            return;
        rival = file->meaning.readings[slot].is_given ? chosen[slot] : rival;
        is_missed |= file->meaning.readings[slot].is_given && !chosen[slot];
    }
    const bool is_unclear = file->meaning.unused && strstr(file->meaning.unused, " may mean ");
    if (is_missed)
        g_ptr_array_add(warnings,
                        g_strdup_printf("%s is not used: only PNG, JPEG and WebP are read", file->name));
    else if (rival)
        g_ptr_array_add(notes, g_strdup_printf("%s is not needed beside %s", file->name, rival->name));
    else if (is_unclear)
        g_ptr_array_add(warnings,
                        g_strdup_printf("%s is not used: %s; put it in its slot with 'material texture'",
                                        file->name, file->meaning.unused));
    else
        g_ptr_array_add(notes, g_strdup_printf("%s is not used: %s", file->name,
                                               file->meaning.unused ? file->meaning.unused
                                                                    : "its name has no known suffix"));
}

bool rgs_texture_folder_plan(const RgsTextureFolder *folder, const char *set,
                             RgsSlotChange changes[RGS_SLOT_COUNT], GPtrArray *notes, GPtrArray *warnings,
                             GError **error)
{
    const File *chosen[RGS_SLOT_COUNT] = {NULL};
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        if (!choose(folder, set, slot, &chosen[slot], error))
            return false;
        changes[slot] = chosen[slot] ? rgs_slot_change_for(slot, chosen[slot]->path) : (RgsSlotChange){0};
    }
    for (uint32_t i = 0; i < folder->files->len; i++) {
        const File *file = file_at(folder, i);
        g_autofree char *words = file->meaning.set ? NULL : rgs_texture_words(file->name);
        if (words ? g_str_has_prefix(words, set) : g_str_equal(file->meaning.set, set))
            explain(file, chosen, notes, warnings);
    }
    return true;
}
