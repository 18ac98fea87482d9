// Brings materials into a profile's range, by changing what the check names as the cause.
#pragma once

#include "document/document.h"
#include "surface/profile.h"

// Each has bit n for RgsRule n.
typedef struct RgsFixResult {
    RgsId material;
    uint32_t fixed;
    uint32_t left;      // Asked for, and still above the allowance.
    GPtrArray *changes; // char *: "roughness factor 1 to 0.95".
} RgsFixResult;

// In a transaction. Fixes the findings of `rules` (bits) on `materials` (RgsId), and any that this brings
// about. Gives an RgsFixResult for each material that had one. `warnings` gets sentences (char *).
GArray *rgs_fix_materials(RgsDocument *document, const GArray *materials, const RgsProfile *profile,
                          uint32_t rules, GPtrArray *warnings);
