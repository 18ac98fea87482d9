// What can be placed: built-in types, a game's own, pieces of kits, and what the level holds already.
#pragma once

#include "document/placable.h"

typedef struct RgsOffer {
    char *title;
    char *category;
    const RgsType *type; // NULL for a piece of a kit, which is not read until it is wanted.
    // For `place`: --asset if there is no type; else --types, or NULL for a built-in or the level's own.
    char *path;
    char *name; // Its type's.
} RgsOffer;

// An empty array of RgsOffer *.
GPtrArray *rgs_catalog_new(void);

// Those with a look, which leaves out surfaces.
void rgs_catalog_add_built_in(GPtrArray *catalog);

// A file of definitions; or a folder, whose models are a kit and whose `*.types.json` are such files, with
// its folders too. After an error the catalog still gains all that was sound.
bool rgs_catalog_add_path(GPtrArray *catalog, const char *path, GError **error);

// The types and pieces in the level that the catalog lacks, as after opening a shared level. Call it last.
void rgs_catalog_add_level(GPtrArray *catalog, const RgsDocument *document);

// The folders (char *) whose types need no --types: those of $RIGSTEP_TYPES, then the user's `rigstep/types`.
GPtrArray *rgs_catalog_folders(void);

// A type, and where its model is if the level lacks it.
typedef struct RgsSource {
    const RgsType *type;
    const char *model; // Interned. A path, or NULL.
} RgsSource;

// The path, interned, of the model of a type that `file` defines; NULL if it has none.
const char *rgs_source_model(const RgsType *type, const char *file);

// The type of that name: the level's own, else that of `path` (a file or folder; may be NULL), of
// rgs_catalog_folders, or a built-in one. Without `document` the level's own is passed over.
bool rgs_source_of_type(const RgsDocument *document, const char *name, const char *path, RgsSource *source,
                        GError **error);

// The type of a kit's piece, named FOLDER/STEM. A file is read again only once it has changed.
bool rgs_source_of_piece(const RgsDocument *document, const char *path, RgsSource *source, GError **error);

bool rgs_source_of_offer(const RgsOffer *offer, RgsSource *source, GError **error);
