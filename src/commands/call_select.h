// `--select QUERY`, which every command with a `--node` takes without declaring it.
#pragma once

#include "commands/call.h"

// Its declaration, if `argument` is such a `--node`; else NULL.
const RgsArgument *rgs_select_beside(const RgsArgument *argument);

// The nodes (RgsId) that a query gives to `--node`. None, or several where it takes one, is an error.
GArray *rgs_select_nodes(const RgsDocument *document, const RgsArgument *node, const char *query,
                         GError **error);
