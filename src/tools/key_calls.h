// An edit of a set of keys, as few and short commands.
#pragma once

#include "document/curve_edit.h"
#include "tools/key_selection.h"

// Calls for rgs_steps_run. No channel is in two, so no key is changed twice.
GPtrArray *rgs_key_calls_new(const RgsSession *session, const GArray *set, const RgsKeyEdit *edit);
