// What the clip panel does to the open clip. Each is one undo step, or none if no clip is open.
#pragma once

#include "tools/session.h"

// These two open the clip that they make. A new one has the open one's frame rate.
void rgs_clips_new(RgsSession *session);
void rgs_clips_duplicate(RgsSession *session);

// A name that is refused is the caller's to show.
bool rgs_clips_rename(RgsSession *session, const char *name, GError **error);

// Cuts off what lies outside the timeline's range, and moves the rest to frame 0.
void rgs_clips_trim(RgsSession *session);

// Opens a neighbour afterwards.
void rgs_clips_delete(RgsSession *session);

// The clips (RgsId) whose names hold every word of `text`, in any case.
GArray *rgs_clips_search(const RgsDocument *document, const char *text);
