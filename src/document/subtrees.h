// Deleting and copying nodes, with all that is under them and all that refers to them.
#pragma once

#include "document/node.h"

// All `roots` (RgsId) in turn, each followed by its descendants.
GArray *rgs_nodes_under_all(const RgsDocument *document, const GArray *roots);

typedef struct RgsDeletion {
    uint32_t nodes;
    uint64_t reweighted; // Vertices that followed a deleted joint, and now follow one above it.
} RgsDeletion;

// Their keys and the links to them go too, and a skin that loses its last joint or its last mesh. After an
// error, roll back.
bool rgs_subtrees_delete(RgsDocument *document, const GArray *roots, RgsDeletion *deletion, GError **error);

// Each copy comes after its original's siblings, shares its mesh and has its name. A skin is copied if all
// its joints are. Placables get new ids, and their links to each other follow. Gives an array with the copy
// of each node slot, or RGS_NONE; free it with g_free.
RgsId *rgs_subtrees_duplicate(RgsDocument *document, const GArray *roots, bool with_keys);
