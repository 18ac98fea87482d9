// What the search for issues keeps of each node, so that after an edit it looks only at those that changed.
#pragma once

#include "document/placable.h"
#include "level/issues.h"

// Equal for copies that lie in one another.
typedef struct RgsIssueSpot {
    const RgsType *type; // NULL if the node has none.
    RgsId mesh;
    float matrix[12]; // In millimetres.
    uint32_t hash;
} RgsIssueSpot;

typedef struct RgsIssueEntry {
    const RgsNode *node; // Held, so that the same pointer means the same content. NULL for an empty slot.
    RgsIssueSpot spot;
    uint32_t id;
    bool is_placable;
    bool is_sound; // Its properties gave no issue, and cannot while it stays as it is.
} RgsIssueEntry;

struct RgsIssueMemory {
    GArray *entries;  // RgsIssueEntry, by slot.
    GArray *overlaps; // RgsOverlap, of surfaces. NULL once one has changed.
};

void rgs_issue_memory_update(RgsIssueMemory *memory, const RgsDocument *document);

// For each slot, the first slot whose node lies in the same spot: mostly itself. Free with g_free.
uint32_t *rgs_issue_memory_find_twins(const RgsIssueMemory *memory);
