// Which meshes wear which materials.
#pragma once

#include "document/document.h"

// The nodes (RgsId) with meshes that `nodes` stand for: each itself, or if it has no mesh, those under it.
GArray *rgs_nodes_with_meshes(const RgsDocument *document, const GArray *nodes);

// The materials (RgsId) of their meshes, each once.
GArray *rgs_materials_of(const RgsDocument *document, const GArray *nodes);

// Gives the parts of their meshes the material: all parts, or those that wear `replaced`. A mesh that other
// nodes show too is copied, sharing its vertices, so that those stay as they are. Returns the count of parts.
uint32_t rgs_material_assign(RgsDocument *document, RgsId material, const GArray *nodes, RgsId replaced);

// False if a mesh that wears it, if only in a variant, lacks texture coordinates that it reads, which glTF
// forbids.
bool rgs_material_check_coordinates(const RgsDocument *document, RgsId material, GError **error);
