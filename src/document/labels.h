// What users say of a node: corrections to its tags, its mirror partner, and the selection sets it is in. All
// of it stands on the node and names no other, so it survives deleting, renaming and renumbering.
#pragma once

#include "document/node.h"

enum {
    RGS_MOST_LABELS = 100 // Tags, and sets, on one node.
};

// A list is an interned string with a line feed between its entries, or NULL if it is empty.
bool rgs_list_has(const char *list, const char *entry);
const char *rgs_list_with(const char *list, const char *entry);
const char *rgs_list_without(const char *list, const char *entry);
// Free with g_strfreev.
char **rgs_list_split(const char *list);

// The `pair` of a node that mirrors onto itself.
#define RGS_PAIR_SELF "self"

// The stored partner of each slot, or RGS_NONE. Free with g_free.
RgsId *rgs_partners_stored(const RgsDocument *document);

// Makes the two partners, and frees those that they had. They may be one node. With RGS_NONE as `partner`,
// the node's is inferred again.
void rgs_partners_store(RgsDocument *document, RgsId node, RgsId partner);

// The names of all selection sets, interned and sorted.
GPtrArray *rgs_sets_list(const RgsDocument *document);

// Parents first. A set with no nodes does not exist.
GArray *rgs_set_nodes(const RgsDocument *document, const char *name);

// Makes the set hold exactly `nodes` (RgsId); NULL deletes it.
void rgs_set_store(RgsDocument *document, const char *name, const GArray *nodes);
