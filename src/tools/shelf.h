// The library as a panel shows it: what is in view, which item is chosen, and thumbnails, which are read only
// when they are asked for.
#pragma once

#include "formats/image.h"
#include "formats/library.h"

typedef struct RgsLook {
    RgsPixels thumbnail; // Without `rgba` if there is none.
    char *damage;        // Why the item cannot be read, or NULL.
    guint64 stamp;
} RgsLook;

// Read the members freely.
typedef struct RgsShelf {
    char *root;
    RgsListing *listing; // NULL if it cannot be listed, or was not yet;
    char *failure;       // this says why.
    char *folder;        // "" for all.
    char *search;
    GPtrArray *shown; // const RgsEntry *
    char *chosen;     // An entry's file, or NULL.
    GHashTable *looks;
} RgsShelf;

// It reads nothing yet.
RgsShelf *rgs_shelf_new(const char *root);
void rgs_shelf_free(RgsShelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsShelf, rgs_shelf_free)

void rgs_shelf_set_root(RgsShelf *shelf, const char *root);

// Lists the root again. A folder that is gone gives way to the top.
void rgs_shelf_refresh(RgsShelf *shelf);

// Either may be NULL, to keep it.
void rgs_shelf_filter(RgsShelf *shelf, const char *folder, const char *search);

// By an entry's file or name; NULL for none.
void rgs_shelf_choose(RgsShelf *shelf, const char *item);

// The position among those shown, or -1; and the entry there, or NULL.
int rgs_shelf_chosen_index(const RgsShelf *shelf);
const RgsEntry *rgs_shelf_chosen(const RgsShelf *shelf);

// The last part of the entry's name.
const char *rgs_shelf_title(const RgsEntry *entry);

RgsItem *rgs_shelf_read(const RgsShelf *shelf, const RgsEntry *entry, GError **error);

// It holds until the next call.
const RgsLook *rgs_shelf_look(RgsShelf *shelf, const RgsEntry *entry);
