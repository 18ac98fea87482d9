#include "tools/shelf.h"

#include "formats/disk.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    MOST_LOOKS = 600,
    LARGEST_THUMBNAIL = 1 << 20, // Bytes.
    WIDEST_THUMBNAIL = 512
};

static void free_look(void *data)
{
    RgsLook *look = data;
    g_free(look->thumbnail.rgba);
    g_free(look->damage);
    g_free(look);
}

static void replace_text(char **text, const char *fresh)
{
    char *copy = g_strdup(fresh);
    g_free(*text);
    *text = copy;
}

RgsShelf *rgs_shelf_new(const char *root)
{
    RgsShelf *shelf = g_new(RgsShelf, 1);
    *shelf = (RgsShelf){g_canonicalize_filename(root, NULL), .folder = g_strdup(""), .search = g_strdup(""),
                        .shown = g_ptr_array_new(),
                        .looks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_look)};
    return shelf;
}

void rgs_shelf_free(RgsShelf *shelf)
{
    if (!shelf)
        return;
    g_free(shelf->root);
    rgs_listing_free(shelf->listing);
    g_free(shelf->failure);
    g_free(shelf->folder);
    g_free(shelf->search);
    g_ptr_array_unref(shelf->shown);
    g_free(shelf->chosen);
    g_hash_table_unref(shelf->looks);
    g_free(shelf);
}

void rgs_shelf_set_root(RgsShelf *shelf, const char *root)
{
    g_autofree char *absolute = g_canonicalize_filename(root, NULL);
    if (g_str_equal(absolute, shelf->root))
        return;
    replace_text(&shelf->root, absolute);
    g_hash_table_remove_all(shelf->looks);
    g_clear_pointer(&shelf->listing, rgs_listing_free);
    rgs_shelf_filter(shelf, "", NULL);
}

void rgs_shelf_refresh(RgsShelf *shelf)
{
    g_autoptr(GError) error = NULL;
    rgs_listing_free(shelf->listing);
    shelf->listing = rgs_library_list(shelf->root, &error);
    replace_text(&shelf->failure, error ? error->message : NULL);
    const bool stays = rgs_library_is_trashed(shelf->folder) ||
                       (shelf->listing && g_ptr_array_find_with_equal_func(shelf->listing->folders,
                                                                           shelf->folder, g_str_equal, NULL));
    rgs_shelf_filter(shelf, stays ? NULL : "", NULL);
}

void rgs_shelf_filter(RgsShelf *shelf, const char *folder, const char *search)
{
    replace_text(&shelf->folder, folder ? folder : shelf->folder);
    replace_text(&shelf->search, search ? search : shelf->search);
    g_ptr_array_unref(shelf->shown);
    shelf->shown =
        shelf->listing ? rgs_listing_filter(shelf->listing, shelf->folder, shelf->search) : g_ptr_array_new();
}

void rgs_shelf_choose(RgsShelf *shelf, const char *item)
{
    replace_text(&shelf->chosen, item);
}

int rgs_shelf_chosen_index(const RgsShelf *shelf)
{
    for (uint32_t i = 0; shelf->chosen && i < shelf->shown->len; i++) {
        const RgsEntry *entry = shelf->shown->pdata[i];
        if (g_str_equal(entry->file, shelf->chosen) || g_str_equal(entry->name, shelf->chosen))
            return (int)i;
    }
    return -1;
}

const RgsEntry *rgs_shelf_chosen(const RgsShelf *shelf)
{
    const int index = rgs_shelf_chosen_index(shelf);
    return index >= 0 ? shelf->shown->pdata[index] : NULL;
}

const char *rgs_shelf_title(const RgsEntry *entry)
{
    const char *slash = strrchr(entry->name, '/');
    return slash ? slash + 1 : entry->name;
}

RgsItem *rgs_shelf_read(const RgsShelf *shelf, const RgsEntry *entry, GError **error)
{
    g_autofree char *path = g_build_filename(shelf->root, entry->file, NULL);
    return rgs_item_read(path, error);
}

// An item does without a thumbnail that is damaged or too large.
static void read_thumbnail(const RgsShelf *shelf, const RgsEntry *entry, RgsPixels *thumbnail)
{
    g_autofree char *path = g_strconcat(shelf->root, "/", entry->file, RGS_THUMBNAIL_SUFFIX, NULL);
    GStatBuf status;
    g_autoptr(GBytes) bytes =
        g_stat(path, &status) == 0 && status.st_size <= LARGEST_THUMBNAIL ? rgs_disk_read(path, NULL) : NULL;
    g_autoptr(GError) error = NULL;
    RgsPixels pixels = {0};
    if (!bytes || !rgs_image_decode(bytes, &pixels, &error))
        return;
    if (MAX(pixels.width, pixels.height) <= WIDEST_THUMBNAIL)
        *thumbnail = pixels;
    else
        g_free(pixels.rgba);
}

const RgsLook *rgs_shelf_look(RgsShelf *shelf, const RgsEntry *entry)
{
    RgsLook *look = g_hash_table_lookup(shelf->looks, entry->file);
    if (look && look->stamp == entry->stamp)
        return look;
    if (g_hash_table_size(shelf->looks) >= MOST_LOOKS)
        g_hash_table_remove_all(shelf->looks);
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsItem) item = rgs_shelf_read(shelf, entry, &error);
    look = g_new(RgsLook, 1);
    *look = (RgsLook){.damage = item ? NULL : g_strdup(error->message), .stamp = entry->stamp};
    read_thumbnail(shelf, entry, &look->thumbnail);
    g_hash_table_insert(shelf->looks, g_strdup(entry->file), look);
    return look;
}
