// Text typed into a row of the channel box.
//
// A number goes to the lead, and the others follow (rgs_cell_follow). `=5` sets all alike, and `+=5` and its
// kin work on each value. A switch or a choice takes its name, and is set alike on all.
#pragma once

#include "tools/gesture.h"

// Typing is a gesture, begun when the field opens: if the selection, the time or the document has changed
// since, this does nothing. Else it sets the rows of rgs_rows_to_edit as one undo step. After an error
// nothing has changed, and the gesture goes on.
bool rgs_typing_finish(RgsSession *session, RgsGesture gesture, const char *row, const char *text,
                       GError **error);
