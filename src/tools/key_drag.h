// Moving, scaling and deleting keys of the open clip, and setting their tangents. `set` is mostly that of
// rgs_keys_selected. Keys that move stay selected; keys never go before 0 s, but stop there.
#pragma once

#include "document/curve_edit.h"
#include "tools/key_selection.h"

// One undo step. False if the set is empty or the edit fails.
bool rgs_keys_edit(RgsSession *session, const GArray *set, RgsKeyEdit edit);

// The same as a gesture (gesture.h): once that is cancelled, the calls here do nothing.
typedef struct RgsKeyDrag RgsKeyDrag;

// NULL if the set is empty.
RgsKeyDrag *rgs_key_drag_begin(RgsSession *session, const GArray *set);

// The edit counts from where the keys were at the start. rgs_frames_whole rounds a move to frames.
void rgs_key_drag_update(RgsKeyDrag *drag, RgsKeyEdit edit);

// With an edit for the channels of each RgsUnit. They may differ only in `move.by`.
void rgs_key_drag_update_by_unit(RgsKeyDrag *drag, const RgsKeyEdit edits[RGS_UNIT_COUNT]);

// Both free it: the first ends it as one undo step, if it changed anything, and the second leaves no trace.
void rgs_key_drag_finish(RgsKeyDrag *drag);
void rgs_key_drag_cancel(RgsKeyDrag *drag);
