// Adding, copying and deleting the selected nodes. Each is one undo step, and selects what it makes.
#pragma once

#include "tools/session.h"

// An empty node under the lead, or at the scene's origin if nothing is selected.
void rgs_job_add_node(RgsSession *session);

// These do nothing if nothing is selected.
void rgs_job_duplicate_nodes(RgsSession *session);
void rgs_job_delete_nodes(RgsSession *session);
