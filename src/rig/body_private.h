// The search for a body's hips and root.
#pragma once

#include "rig/body.h"
#include "rig/pose.h"
#include "rig/stir.h"

// A node moves if it shifts by this share of the skeleton's size, or turns by so many degrees.
#define RGS_SHIFT_SHARE 0.005F
#define RGS_LEAST_TURN 1.0F

typedef struct RgsNodeFacts {
    bool is_bone; // A skin's joint; with no skin, a node that is keyed or hangs from one.
    bool
        is_last; // The last of a skin's joints. Exporters list parents first, so up here it is an added root.
    bool is_keyed;
    bool is_live;   // It or a descendant is keyed.
    uint32_t bones; // Among it and its descendants.
} RgsNodeFacts;

typedef struct RgsBodySearch {
    const RgsDocument *document;
    RgsPose *rest;
    RgsNodeFacts *nodes; // By slot.
    bool has_skin;
    GArray *trunk;  // RgsId, from the top down.
    RgsStir *stirs; // One for each node of the trunk.
    float size;
    float floor; // The height of the lowest bone.
} RgsBodySearch;

static inline RgsNodeFacts *rgs_search_facts(const RgsBodySearch *search, RgsId node)
{
    return &search->nodes[rgs_id_slot(node)];
}

// Whether the node's name holds `word`, which is in lower case.
bool rgs_search_is_named(const RgsBodySearch *search, RgsId node, const char *word);

// Measures the trunk that was found, and tells its nodes apart. `given_hips` may be RGS_NONE.
RgsBody rgs_search_read_trunk(RgsBodySearch *search, RgsId given_hips);
