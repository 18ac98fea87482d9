// Where the nodes of a level stand, at rest.
#pragma once

#include "document/mesh.h"
#include "document/node.h"

// The identity for RGS_NONE.
mat4s rgs_world_of(const RgsDocument *document, RgsId node);

// The same for every node, by slot. Free with g_free.
mat4s *rgs_worlds_new(const RgsDocument *document);

// Those of `nodes` (RgsId) that are under no other of them, in their order.
GArray *rgs_topmost_nodes(const RgsDocument *document, const GArray *nodes);

// Gives nodes (RgsId) another parent, or none, and keeps them where they are. Shear is lost.
void rgs_world_reparent(RgsDocument *document, const GArray *nodes, RgsId parent);

// The lowest and the highest corner of the mesh once it is turned. An empty one leaves the first above the
// second.
void rgs_world_measure_mesh(const RgsDocument *document, const RgsMesh *mesh, mat3s turn, vec3s box[2]);

// How far the meshes of the nodes (RgsId), and of all under them, spread along the world's X.
float rgs_world_width(const RgsDocument *document, const GArray *nodes);
