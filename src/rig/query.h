// Asking for nodes by what they are: `isFace isLeft !isBrow`, `isHand, isFoot`, `hero: isArm`, `set=Cape`.
#pragma once

#include "rig/tags.h"

// The nodes (RgsId) that match, parents first; there may be none. With a `character` other than
// RGS_NO_CHARACTER, only its nodes. NULL, with an error that suggests the nearest name, for an unknown tag,
// set or character.
GArray *rgs_query_run(const RgsDocument *document, const RgsTags *tags, const char *query, uint32_t character,
                      GError **error);

// The same for a rule that serves many files: what this one does not know matches nothing.
GArray *rgs_query_run_rule(const RgsDocument *document, const RgsTags *tags, const char *query,
                           GError **error);

// Every tag that a query may use, interned: the known ones, then those of the document and the user's hints.
GPtrArray *rgs_query_vocabulary(const RgsTags *tags);

// That there is such a tag, or selection set. The error suggests the nearest.
bool rgs_query_check_tag(const RgsTags *tags, const char *name, GError **error);
bool rgs_query_check_set(const RgsDocument *document, const char *name, GError **error);
