// Putting placables into a level. Each is one node with one mesh, which it shares with all that look the
// same.
#pragma once

#include "level/catalog.h"

// In a transaction. Without a name it gets one like `button_7`. RGS_NONE on an error: roll back.
RgsId rgs_level_place(RgsDocument *document, RgsSource source, const char *name, RgsId parent,
                      GPtrArray *warnings, GError **error);

// A document that holds just one, at the origin: for a ghost or a thumbnail. `level` may be NULL, and lends
// the look of a type that only it has. NULL on an error.
RgsDocument *rgs_level_sample(const RgsOffer *offer, const RgsDocument *level, GError **error);

// Gives all placables of that name the source's definition and model, and counts them.
bool rgs_level_redefine(RgsDocument *document, const char *name, RgsSource source, uint32_t *count,
                        GPtrArray *warnings, GError **error);
