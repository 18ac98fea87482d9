// The actions that only pass a request on to the session: its history, its selection and its playhead.
#pragma once

#include "editor/editor.h"

bool rgs_action_is_open(const RgsSession *session);
bool rgs_action_has_file(const RgsSession *session);
bool rgs_action_has_room_for_keys(const RgsSession *session);
bool rgs_action_has_steps(const RgsSession *session);
bool rgs_action_can_undo(const RgsSession *session);
bool rgs_action_can_redo(const RgsSession *session);

void rgs_action_undo(RgsEditor *editor);
void rgs_action_redo(RgsEditor *editor);
void rgs_action_select_hierarchy(RgsEditor *editor);
void rgs_action_walk_parent(RgsEditor *editor);
void rgs_action_walk_child(RgsEditor *editor);
void rgs_action_walk_previous(RgsEditor *editor);
void rgs_action_walk_next(RgsEditor *editor);
void rgs_action_frame(RgsEditor *editor);
void rgs_action_play(RgsEditor *editor);
void rgs_action_previous_frame(RgsEditor *editor);
void rgs_action_next_frame(RgsEditor *editor);
void rgs_action_first_frame(RgsEditor *editor);
void rgs_action_last_frame(RgsEditor *editor);
void rgs_action_previous_clip(RgsEditor *editor);
void rgs_action_next_clip(RgsEditor *editor);
