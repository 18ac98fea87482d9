// The session's open clip and its time. Only session.c needs this: others use the calls in session.h.
#pragma once

#include "tools/session.h"

// RGS_NONE if the document has none.
RgsId rgs_session_first_clip(const RgsSession *session);

// Brings all that depends on the open clip up to date, and announces it with `changes`.
void rgs_session_settle_clip(RgsSession *session, double time, RgsChange changes);
