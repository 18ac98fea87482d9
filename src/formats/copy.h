// Copying nodes and clips from one document into another, with all that they use and all that their file said
// of them. A mesh, material, image or list of keys that the other document holds already is shared.
#pragma once

#include "document/document.h"

typedef struct RgsCopy RgsCopy;

// `to` needs an open transaction, and `from` must not change meanwhile. `warnings` (char *, may be NULL)
// gains a sentence for each thing that cannot go along.
RgsCopy *rgs_copy_new(RgsDocument *to, const RgsDocument *from, GPtrArray *warnings);
void rgs_copy_free(RgsCopy *copy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsCopy, rgs_copy_free)

// Copies `roots` (RgsId) and all under them, to below `parent` or, for RGS_NONE, into the shown scene. The
// joints of their skins must be among them. A material that a clip animates is not shared. After an error,
// roll back.
bool rgs_copy_nodes(RgsCopy *copy, const GArray *roots, RgsId parent, GError **error);

// A plain clip with the tracks whose targets have been copied.
RgsId rgs_copy_clip(RgsCopy *copy, RgsId clip, const char *name);

// The copy of a mesh, material, texture, image or accessor, made on first use. RGS_NONE gives RGS_NONE.
RgsId rgs_copy_look(RgsCopy *copy, RgsId id);

// A hash of all the content of such an object in `to`, which must not change afterwards. The copy owns it.
const char *rgs_copy_fingerprint(RgsCopy *copy, RgsId id);

// What an object became, or RGS_NONE.
RgsId rgs_copy_of(const RgsCopy *copy, RgsId id);
