// The built-in levels, which recipes make, and sharing a level.
#pragma once

#include "document/document.h"

typedef struct RgsBuiltInLevel {
    const char *name; // For `new --level`. NULL ends the list.
    const char *title;
    const char *summary;
    const char *recipe;
} RgsBuiltInLevel;

extern const RgsBuiltInLevel rgs_built_in_levels[];

// In a transaction: runs its recipe.
bool rgs_built_in_level_build(const RgsBuiltInLevel *level, RgsDocument *document, GError **error);

// A new document with no history and no file. NULL on an error.
RgsDocument *rgs_built_in_level_open(const RgsBuiltInLevel *level, GError **error);

// Writes one .glb with all that the level uses and a thumbnail, as `share` does. Where nothing can be drawn,
// `warnings` (char *, may be NULL) says that the thumbnail is left out.
bool rgs_level_share(const RgsDocument *document, const char *path, GPtrArray *warnings, GError **error);
