// The names by which library items know a character's nodes, whatever its namespace or prefix.
#pragma once

#include "rig/tags.h"

typedef struct RgsRigNames {
    GArray *nodes;      // RgsId: the character's, parents first; then those of no character.
    uint32_t own_count; // How many are the character's.
    GPtrArray *names;   // char *, for each node: with no namespace, and "#2" after the second of one name.
    char *prefix;       // What most of its joints' names start with, or "".
} RgsRigNames;

// For RGS_NO_CHARACTER, the nodes of no character are its own.
RgsRigNames *rgs_rig_names_new(const RgsDocument *document, const RgsTags *tags, uint32_t character);
void rgs_rig_names_free(RgsRigNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsRigNames, rgs_rig_names_free)

// For each of `wanted` (char *), which come from a rig with `prefix`, its position among `names` or -1. Free
// with g_free. Equal names pair first; then those that differ only in prefix, letter case and separators.
int *rgs_rig_names_match(const RgsRigNames *names, const GPtrArray *wanted, const char *prefix);

// Finds the nodes of names that people typed, by the same rules. `names` must outlive it.
typedef struct RgsNameLookup RgsNameLookup;

RgsNameLookup *rgs_name_lookup_new(const RgsRigNames *names);
void rgs_name_lookup_free(RgsNameLookup *lookup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsNameLookup, rgs_name_lookup_free)

// RGS_NONE if there is none.
RgsId rgs_name_lookup_find(const RgsNameLookup *lookup, const char *name);
