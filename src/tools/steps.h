// Calls of commands, and running them on the session as one undo step.
#pragma once

#include "commands/call.h"
#include "tools/session.h"

// An array that owns its RgsCall.
GPtrArray *rgs_calls_new(void);

// Adds a call of the command with that name, for rgs_call_put and the like to fill in.
RgsCall *rgs_calls_add(GPtrArray *calls, const char *command);

// The same, with the open clip as its --clip.
RgsCall *rgs_calls_add_on_clip(GPtrArray *calls, const RgsSession *session, const char *command);

// A --node for each of `nodes` (RgsId), which may be NULL.
void rgs_call_put_nodes(RgsCall *call, const RgsDocument *document, const GArray *nodes);

// Runs the calls as one undo step with that label, or none if they change nothing. A failure undoes them all
// and becomes the notice. A clip that they make is opened, and nodes that they make are selected.
bool rgs_steps_run(RgsSession *session, const char *label, GPtrArray *calls);

// The same, but once the calls have run, `more` may add others that name their results (RgsId).
typedef void (*RgsMoreCalls)(const RgsDocument *document, const GArray *results, GPtrArray *calls,
                             const void *data);
bool rgs_steps_run_then(RgsSession *session, const char *label, GPtrArray *calls, RgsMoreCalls more,
                        const void *data);
