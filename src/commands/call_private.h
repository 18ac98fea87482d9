// The values of a call, for call.c, which keeps them, and call_run.c, which resolves them.
#pragma once

#include "commands/call.h"

typedef struct RgsCallValue {
    const RgsArgument *argument;
    char *text;
    RgsId id;
    bool is_matched; // A node that `--select` gave. It has no text, and lasts until the call next runs.
} RgsCallValue;

static inline const RgsCallValue *rgs_call_value_at(const RgsCall *call, uint32_t index)
{
    return &g_array_index(call->values, RgsCallValue, index);
}

// The first of that argument, or NULL.
const RgsCallValue *rgs_call_find_value(const RgsCall *call, const char *name);
