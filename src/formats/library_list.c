#include "formats/library.h"

#include "document/error.h"
#include "formats/disk.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct Scan {
    const char *root;
    RgsListing *listing;
    uint32_t files_seen;
} Scan;

static void clear_entry(void *data)
{
    const RgsEntry *entry = data;
    g_free(entry->file);
    g_free(entry->name);
    g_free(entry->order);
}

void rgs_listing_free(RgsListing *listing)
{
    if (!listing)
        return;
    g_array_unref(listing->entries);
    g_ptr_array_unref(listing->folders);
    g_free(listing);
}

// Times have whole seconds here, but a file that is replaced has another inode.
static guint64 stamp_of(const GStatBuf *status)
{
    return (((guint64)status->st_ctime * 1000003 + (guint64)status->st_mtime) * 1000003 +
            (guint64)status->st_size) *
               1000003 +
           status->st_ino;
}

// "Pose 2" comes before "Pose 10", and a folder's own folders right after it.
static char *order_of(const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    GString *order = g_string_new(NULL);
    for (const char *at = folded; *at;) {
        const size_t digits = strspn(at, "0123456789");
        if (digits > 0)
            g_string_append_len(g_string_append_c(order, (char)('0' + MIN(digits, 9))), at, (gssize)digits);
        else
            g_string_append_c(order, *at == '/' ? '\1' : *at);
        at += MAX(digits, 1);
    }
    return g_string_free(g_string_append(g_string_append(order, "\1\1"), name), FALSE);
}

static void add_entry(const Scan *scan, const char *file, const char *path, const GStatBuf *status)
{
    g_autofree char *picture = g_strconcat(path, RGS_THUMBNAIL_SUFFIX, NULL);
    GStatBuf other;
    RgsEntry entry = {g_strdup(file), g_strndup(file, (size_t)(strrchr(file, '.') - file)),
                      .kind = (RgsItemKind)rgs_library_kind_of(file),
                      .stamp = stamp_of(status) * 31 + (g_stat(picture, &other) == 0 ? stamp_of(&other) : 0)};
    entry.order = order_of(entry.name);
    g_array_append_val(scan->listing->entries, entry);
}

static bool is_listed(const char *name, uint32_t depth)
{
    if (name[0] == '.')
        return depth == 0 && g_str_equal(name, RGS_TRASH);
    return !g_str_has_suffix(name, RGS_THUMBNAIL_SUFFIX) && g_utf8_validate(name, -1, NULL);
}

// One folder that cannot be read does not keep the others from showing.
static bool scan_folder(Scan *scan, const char *folder, uint32_t depth, GError **error)
{
    g_autofree char *folder_path = g_build_filename(scan->root, folder, NULL);
    g_autoptr(GDir) directory = g_dir_open(folder_path, 0, depth == 0 ? error : NULL);
    for (const char *name; directory && (name = g_dir_read_name(directory));) {
        if (!is_listed(name, depth))
            continue;
        if (++scan->files_seen > RGS_MOST_LIBRARY_ENTRIES)
            return rgs_fail(error, RGS_ERROR_LIMIT, "%s: a library may hold at most %d files and folders",
                            scan->root, RGS_MOST_LIBRARY_ENTRIES);
        g_autofree char *file = g_strconcat(folder, depth ? "/" : "", name, NULL);
        g_autofree char *path = g_build_filename(folder_path, name, NULL);
        GStatBuf status;
        if (g_lstat(path, &status) != 0)
            continue;
        if (S_ISREG(status.st_mode) && rgs_library_kind_of(name) >= 0)
            add_entry(scan, file, path, &status);
        const bool is_trashed = rgs_library_is_trashed(file);
        if (!S_ISDIR(status.st_mode) || depth >= (uint32_t)RGS_DEEPEST_LIBRARY + is_trashed)
            continue;
        if (!is_trashed)
            g_ptr_array_add(scan->listing->folders, g_strdup(file));
        if (!scan_folder(scan, file, depth + 1, error))
            return false;
    }
    return directory || depth > 0;
}

static int compare_entries(const void *a, const void *b)
{
    const RgsEntry *entries[] = {a, b};
    const int order = strcmp(entries[0]->order, entries[1]->order);
    return order ? order : strcmp(entries[0]->file, entries[1]->file);
}

static int compare_folders(const void *a, const void *b)
{
    g_autofree char *first = order_of(*(const char *const *)a);
    g_autofree char *second = order_of(*(const char *const *)b);
    return strcmp(first, second);
}

RgsListing *rgs_library_list(const char *root, GError **error)
{
    g_autoptr(RgsListing) listing = g_new(RgsListing, 1);
    *listing =
        (RgsListing){g_array_new(FALSE, FALSE, sizeof(RgsEntry)), g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(listing->entries, clear_entry);
    Scan scan = {root, listing, 0};
    if (g_file_test(root, G_FILE_TEST_EXISTS) && !scan_folder(&scan, "", 0, error))
        return NULL;
    g_array_sort(listing->entries, compare_entries);
    g_ptr_array_sort(listing->folders, compare_folders);
    return g_steal_pointer(&listing);
}

static char *fold(const char *text)
{
    if (g_str_is_ascii(text))
        return g_ascii_strdown(text, -1);
    g_autofree char *lower = g_utf8_casefold(text, -1);
    g_autofree char *apart = g_utf8_normalize(lower, -1, G_NORMALIZE_ALL);
    GString *plain = g_string_new(NULL);
    for (const char *at = apart; *at; at = g_utf8_next_char(at)) {
        if (!g_unichar_ismark(g_utf8_get_char(at)))
            g_string_append_unichar(plain, g_utf8_get_char(at));
    }
    return g_string_free(plain, FALSE);
}

static bool holds_words(const RgsEntry *entry, char **words)
{
    g_autofree char *name = *words ? fold(entry->name) : NULL;
    while (*words && (strstr(name, *words) || g_str_equal(*words, rgs_item_kind_names[entry->kind])))
        words++;
    return !*words;
}

GPtrArray *rgs_listing_filter(const RgsListing *listing, const char *folder, const char *search)
{
    g_autofree char *folded = fold(search);
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    GPtrArray *found = g_ptr_array_new();
    for (uint32_t i = 0; i < listing->entries->len; i++) {
        const RgsEntry *entry = rgs_listing_at(listing, i);
        const bool is_inside =
            folder[0] ? rgs_disk_below(entry->name, folder) != NULL : !rgs_library_is_trashed(entry->name);
        if (is_inside && holds_words(entry, words))
            g_ptr_array_add(found, (void *)entry);
    }
    return found;
}
