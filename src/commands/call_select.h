// `--select QUERY`, which every command with a `--node` takes without declaring it.
#pragma once

#include "commands/call.h"
#include "rig/tags.h"

// Its declaration, if `argument` is such a `--node`; else NULL.
const RgsArgument *rgs_select_beside(const RgsArgument *argument);

// That of `--character`; else, unless nodes are given, the one whose clip `--clip` is; else RGS_NO_CHARACTER.
bool rgs_call_character(const RgsCall *call, const RgsDocument *document, const RgsTags *tags,
                        uint32_t *character, GError **error);

// The nodes (RgsId) that `--select` gives to `--node`. They keep to the call's character, unless the query
// names a character or a set. None, or several where it takes one, is an error.
GArray *rgs_select_nodes(const RgsCall *call, const RgsDocument *document, const RgsArgument *node,
                         const char *query, GError **error);
