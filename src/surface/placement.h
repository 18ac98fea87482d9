// Where a mesh stands in the world, boiled down to what its triangles' areas need.
#pragma once

#include "document/node.h"

typedef struct RgsPlacement {
    GArray *nodes;   // RgsId
    GArray *shapes;  // One for all instances that differ only in place, turn and size.
    uint64_t copies; // How often it is drawn.
    double typical;  // The share of the whole area that a typical instance has.
} RgsPlacement;

// By the slot of a mesh, at rest. A mesh that no node shows has no copies, unless the file has only such.
GArray *rgs_placements_new(const RgsDocument *document);

// The area, summed over all instances, of the triangle with these corners in the mesh's space; 0 if it is not
// finite.
double rgs_placement_area(const RgsPlacement *placement, vec3s a, vec3s b, vec3s c);
