// A loaded character hangs from a node of its own, its holder, which places it in the scene. Its nodes and
// clips have its name and a colon before theirs: `hero:Hips`, `hero:Walk`.
#pragma once

#include "document/node.h"

// The holder of the character with that name, or RGS_NONE.
RgsId rgs_namespace_find(const RgsDocument *document, const char *character);

// The holder whose namespace `name` is in, or RGS_NONE. `name` may be NULL.
RgsId rgs_namespace_of_name(const RgsDocument *document, const char *name);

// The holder that `node` is, or hangs from; or RGS_NONE.
RgsId rgs_namespace_of_node(const RgsDocument *document, RgsId node);

// `name` moved from the namespace `old`, if it is in that, to `new`. Either may be NULL for none, and a NULL
// name stays NULL.
char *rgs_namespace_move(const char *name, const char *old, const char *new);
