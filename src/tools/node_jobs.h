// Adding, copying and deleting the selected nodes. Each is one undo step, and selects what it makes.
#pragma once

#include "tools/gesture.h"

// An empty node under the lead, or at the scene's origin if nothing is selected.
void rgs_job_add_node(RgsSession *session);

// An array (rgs_calls_new) with one call of the command, whose --node is the selection; empty if there is
// none.
GPtrArray *rgs_calls_on_selection(const RgsSession *session, const char *command);

// These do nothing if nothing is selected.
void rgs_job_duplicate_nodes(RgsSession *session);
void rgs_job_delete_nodes(RgsSession *session);

// Adds all that is under the selected nodes. The lead stays.
void rgs_job_select_hierarchy(RgsSession *session);

// Renames the lead. Typing the name is a gesture: once that has ended, this does nothing. After an error
// nothing has changed, and the gesture goes on.
bool rgs_job_rename_node(RgsSession *session, RgsGesture gesture, const char *text, GError **error);

typedef enum RgsWalk {
    RGS_WALK_PARENT,
    RGS_WALK_CHILD,    // The first.
    RGS_WALK_PREVIOUS, // Among siblings, wrapping round.
    RGS_WALK_NEXT,
} RgsWalk;

// Selects that neighbour of each selected node instead. A node that has none stays selected.
void rgs_job_walk(RgsSession *session, RgsWalk walk);
