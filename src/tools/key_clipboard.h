// Copied keys. They go by the names of nodes and channels, so they outlast the clip and the document.
#pragma once

#include "tools/key_selection.h"

// False, and the clipboard stays, if the set is empty.
bool rgs_keys_copy(RgsSession *session, const GArray *set);

// Pastes with the first key at the playhead, as one undo step, and selects the new keys. Keys of one node go
// to every selected node. Those of several go to as many other selected nodes, in the order of selection, or
// else back to the nodes of the same names. The notice says why if there is nowhere to paste.
bool rgs_keys_paste(RgsSession *session);
