// The actions on keys and clips.
#pragma once

#include "editor/editor.h"

bool rgs_action_has_clip(const RgsSession *session);
bool rgs_action_has_keys(const RgsSession *session);
bool rgs_action_can_paste_keys(const RgsSession *session);

// These take the selected keys that the dope sheet shows, or else those that the graph editor does.
void rgs_action_copy_keys(RgsEditor *editor);
void rgs_action_delete_keys(RgsEditor *editor);
void rgs_action_smooth_keys(RgsEditor *editor);
void rgs_action_straighten_keys(RgsEditor *editor);
void rgs_action_hold_keys(RgsEditor *editor);

void rgs_action_paste_keys(RgsEditor *editor);
void rgs_action_select_all_keys(RgsEditor *editor);
void rgs_action_previous_key(RgsEditor *editor);
void rgs_action_next_key(RgsEditor *editor);
