// Changing channels of the selection by dragging sideways: in a field of the channel box, or with the middle
// button in the viewport. It is a gesture (gesture.h): once that is cancelled, the calls here do nothing.
#pragma once

#include "tools/session.h"

typedef struct RgsScrub RgsScrub;

typedef enum RgsScrubPace {
    RGS_SCRUB_NORMAL,
    RGS_SCRUB_COARSE, // Ten times as fast.
    RGS_SCRUB_FINE,   // A tenth.
} RgsScrubPace;

// Shift is coarse, and Ctrl fine.
RgsScrubPace rgs_scrub_pace_for(bool shift, bool control);

// Scrubs the row called `row`, with the other highlighted ones if it is highlighted; NULL means the
// highlighted rows. Numbers are dragged apart from switches and choices. Gives NULL, and starts nothing, if
// there is no such row that is not locked.
RgsScrub *rgs_scrub_begin(RgsSession *session, const char *row);

// `pixels` is how far right of its start the pointer is. A new pace counts from the last move on.
void rgs_scrub_move(RgsScrub *scrub, double pixels, RgsScrubPace pace);

// Both free it: the first ends it as one undo step, and the second leaves no trace.
void rgs_scrub_finish(RgsScrub *scrub);
void rgs_scrub_cancel(RgsScrub *scrub);
