// The unkeyed pose: values changed in an open clip with auto-key off. It is no part of the document, so it is
// never saved, and it is dropped when the time or the clip changes. Until then its changes can be undone.
#pragma once

#include "tools/session.h"

// Takes `values` (RgsChannelValue) over. It announces nothing.
void rgs_unkeyed_replace(RgsSession *session, GArray *values);

// The same, as a step that can be undone.
void rgs_unkeyed_commit(RgsSession *session, GArray *values);

// Forgets the pose and its steps.
void rgs_unkeyed_drop(RgsSession *session);

// After the document changed: forgets the channels that are gone, or that now have that value anyway.
void rgs_unkeyed_tidy(RgsSession *session);

// Whether the next undo (-1) or redo (1) is one of the pose, not of the document.
bool rgs_unkeyed_can_step(const RgsSession *session, int direction);
bool rgs_unkeyed_step(RgsSession *session, int direction);
