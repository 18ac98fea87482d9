// A gesture is a drag, or anything else that is shown while it goes on and becomes one undo step.
//
// While it goes on, its tool changes the document directly, which is quick. At its end those changes are
// taken back and done again by commands, so that the history's recipe gives exactly what the editor has.
//
// Whatever changes the selection, the time, the clip or the document cancels it. Its tool need not know:
// calls with an ended gesture do nothing, so nothing can land on the wrong node.
#pragma once

#include "tools/steps.h"

// 0 is never active.
typedef uint32_t RgsGesture;

// Cancels any other, and stops playback.
RgsGesture rgs_gesture_begin(RgsSession *session);
bool rgs_gesture_is_active(const RgsSession *session, RgsGesture gesture);

// Each move starts with this, which puts back what the gesture began with; false if it has ended. Change the
// document, then show it.
bool rgs_gesture_restart(RgsSession *session, RgsGesture gesture);
void rgs_gesture_show(RgsSession *session);

// Ends it by running `calls`. See rgs_steps_run.
void rgs_gesture_finish(RgsSession *session, RgsGesture gesture, const char *label, GPtrArray *calls);

// Ends the one that is going on, with no trace. False if there was none.
bool rgs_gesture_cancel(RgsSession *session);

// The same, but only if that is `gesture`.
void rgs_gesture_abandon(RgsSession *session, RgsGesture gesture);

// Cancels any and stops playback, so that values are read and keyed on a frame, with nothing half done.
void rgs_gesture_come_to_rest(RgsSession *session);
