// Where the nodes of a level stand, at rest.
#pragma once

#include "document/node.h"

// The identity for RGS_NONE.
mat4s rgs_world_of(const RgsDocument *document, RgsId node);

// The same for every node, by slot. Free with g_free.
mat4s *rgs_worlds_new(const RgsDocument *document);

// Those of `nodes` (RgsId) that are under no other of them, in their order.
GArray *rgs_topmost_nodes(const RgsDocument *document, const GArray *nodes);

// Gives nodes (RgsId) another parent, or none, and keeps them where they are. Shear is lost.
void rgs_world_reparent(RgsDocument *document, const GArray *nodes, RgsId parent);
