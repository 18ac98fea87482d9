// What the channel box's menu does. Each job is one undo step on every selected object, and works on the
// highlighted rows, or else on all. A failure becomes the notice.
#pragma once

#include "tools/session.h"

bool rgs_rows_exist(const RgsSession *session);
bool rgs_rows_are_highlighted(const RgsSession *session);

// Without `only_highlighted` it keys all rows.
void rgs_rows_key(RgsSession *session, bool only_highlighted);

// Keys the rows of rgs_rows_to_edit; or, if that row is keyed at the playhead, deletes their keys there.
void rgs_rows_toggle_key(RgsSession *session, const char *row);

// All their keys in the open clip.
bool rgs_rows_have_keys(const RgsSession *session);
void rgs_rows_delete_keys(RgsSession *session);

// In a clip, to the rest values; in the rest pose, to the channels' defaults.
void rgs_rows_reset(RgsSession *session);

bool rgs_rows_can_lock(const RgsSession *session);
bool rgs_rows_can_unlock(const RgsSession *session);
void rgs_rows_lock(RgsSession *session, bool locks);

void rgs_rows_hide(RgsSession *session);

// The hidden channels (RgsChannelInfo) of the selected objects, each name once.
GArray *rgs_rows_hidden(const RgsSession *session);
bool rgs_rows_can_show(const RgsSession *session);

// Shows the hidden channels of that name again; NULL means all.
void rgs_rows_show(RgsSession *session, const char *name);

// Only custom channels that are highlighted and not locked.
bool rgs_rows_can_remove(const RgsSession *session);
void rgs_rows_remove(RgsSession *session);
