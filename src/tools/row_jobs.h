// What the channel box's menu does. Each job is one undo step on every selected object, and works on the
// highlighted rows, or else on all. A failure becomes the notice.
#pragma once

#include "tools/session.h"

bool rgs_rows_exist(const RgsSession *session);
bool rgs_rows_are_highlighted(const RgsSession *session);

// Without `only_highlighted` it keys all rows.
void rgs_rows_key(RgsSession *session, bool only_highlighted);

// Keys the rows of rgs_rows_to_edit.
void rgs_rows_key_at(RgsSession *session, const char *row);

// In a clip, to the rest values; in the rest pose, to the channels' defaults.
void rgs_rows_reset(RgsSession *session);
