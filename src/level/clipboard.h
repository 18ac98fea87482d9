// Copying part of a level as text, which holds its pieces and types, and pasting it into any level. The
// editor pastes with the command `paste --text TEXT`.
#pragma once

#include "document/document.h"

// `roots` (RgsId) and all under them, where they stand in the world. NULL on an error.
char *rgs_level_copy(const RgsDocument *document, const GArray *roots, GError **error);

// Whether the text starts as such a copy does.
bool rgs_level_is_copy(const char *text);

// In a transaction. Gives the new roots (RgsId), or NULL on an error. The copies get new ids, keep their
// links to each other, and take the level's own definitions of their types.
GArray *rgs_level_paste(RgsDocument *document, const char *text, GPtrArray *warnings, GError **error);
