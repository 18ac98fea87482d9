// A library: a folder of items and their thumbnails. An item or folder is named by its path below the `root`,
// with slashes, as in "Hands/Fist"; an item's extension may be left out. No name leads outside the root.
#pragma once

#include "formats/item.h"

// The folder, in the root, that takes what is deleted or replaced.
#define RGS_TRASH ".trash"

// A thumbnail's name is that of its item's file, and this.
#define RGS_THUMBNAIL_SUFFIX ".png"

enum {
    RGS_DEEPEST_LIBRARY = 16,    // Folders within each other.
    RGS_LONGEST_ITEM_NAME = 200, // Bytes between two slashes.
    RGS_MOST_LIBRARY_ENTRIES = 100000,
};

// ".rgspose" and ".rgsclip".
extern const char *const rgs_item_extensions[];

// $RIGSTEP_LIBRARY, else rigstep/library in the user's data folder.
char *rgs_library_default_root(void);

typedef struct RgsEntry {
    char *file;  // Below the root, with its extension.
    char *name;  // The same without.
    char *order; // What entries are sorted by.
    RgsItemKind kind;
    guint64 stamp; // Changes when the file or its thumbnail does.
} RgsEntry;

typedef struct RgsListing {
    GArray *entries;    // RgsEntry, by name; those in the trash too.
    GPtrArray *folders; // char *: each before its own; none of the trash.
} RgsListing;

// Opens no item. Links, and names that start with a dot, are passed over. A root that does not exist is
// empty.
RgsListing *rgs_library_list(const char *root, GError **error);
void rgs_listing_free(RgsListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsListing, rgs_listing_free)

static inline const RgsEntry *rgs_listing_at(const RgsListing *listing, uint32_t index)
{
    return &g_array_index(listing->entries, RgsEntry, index);
}

// The entries (const RgsEntry *) in or under `folder` whose names, or kinds, hold every word of `search`,
// whatever the case or accents. The folder "" means all but the trash.
GPtrArray *rgs_listing_filter(const RgsListing *listing, const char *folder, const char *search);

// The kind that a file's extension gives, or -1.
int rgs_library_kind_of(const char *file);

bool rgs_library_is_trashed(const char *name);

// The path of `name`, which need not exist. NULL, with an error, if it would lie outside the root.
char *rgs_library_path(const char *root, const char *name, GError **error);

// The same for something new, whose name must also suit every system that a team may use.
char *rgs_library_new_path(const char *root, const char *name, GError **error);

// The path of an item that exists, or with `or_folder` of a folder too. The error suggests the nearest name.
char *rgs_library_find(const char *root, const char *name, bool or_folder, GError **error);

// Writes the item. What it replaces, if it `replaces`, goes to the trash. Gives the path, or NULL on an
// error.
char *rgs_library_store(const char *root, const char *name, const RgsItem *item, bool replaces,
                        GError **error);

// Writes the PNG that goes with the item at `path`.
bool rgs_library_store_thumbnail(const char *path, GBytes *thumbnail, GError **error);

bool rgs_library_make_folder(const char *root, const char *name, GError **error);

// These take an item, with its thumbnail, or a folder. They never replace anything, and give the new name.
char *rgs_library_move(const char *root, const char *name, const char *new_name, GError **error);
char *rgs_library_delete(const char *root, const char *name, GError **error);
