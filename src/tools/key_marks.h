// Keys as the ruler and the dope sheet show them: each counts for the frame that it is nearest to.
#pragma once

#include "tools/key_selection.h"
#include "tools/time_axis.h"

typedef enum RgsMarkState {
    RGS_MARK_LOCKED,
    RGS_MARK_PLAIN,
    RGS_MARK_PARTLY_SELECTED,
    RGS_MARK_SELECTED,
    RGS_MARK_STATE_COUNT,
} RgsMarkState;

// The keys that fall on one pixel.
typedef struct RgsKeyMark {
    int position;
    int frame; // Of one of them.
    RgsMarkState state;
} RgsKeyMark;

static inline const RgsKeyMark *rgs_marks_at(const GArray *marks, uint32_t index)
{
    return &g_array_index(marks, RgsKeyMark, index);
}

// The marks (RgsKeyMark) of `count` curves on the axis, from left to right: at most one for each pixel.
GArray *rgs_key_marks_new(const RgsSession *session, const RgsShownCurve *curves, uint32_t count,
                          const RgsTimeAxis *axis);

// The frame that a key counts for, and the times that count for the frames from `first` to `last`.
int rgs_key_frame(const RgsFrames *frames, double time);
RgsTimeRange rgs_key_stretch(const RgsFrames *frames, int first, int last);

// Goes to the next (1) or previous (-1) frame on which the timeline shows a key, wrapping round the range.
void rgs_keys_step(RgsSession *session, int direction);
