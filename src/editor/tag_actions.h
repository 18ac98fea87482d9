// The actions of the Select and Pose menus.
#pragma once

#include "editor/editor.h"

// The key under which the window holds the query field.
#define RGS_QUERY_FIELD "query-field"

// Brings the query field to the front, and gives it the keyboard.
void rgs_action_select_by_query(RgsEditor *editor);
void rgs_action_select_partners(RgsEditor *editor);
void rgs_action_pair_nodes(RgsEditor *editor);
void rgs_action_reset_tags(RgsEditor *editor);

void rgs_action_flip_pose(RgsEditor *editor);
void rgs_action_pose_to_right(RgsEditor *editor);
void rgs_action_pose_to_left(RgsEditor *editor);
void rgs_action_flip_selection(RgsEditor *editor);
void rgs_action_selection_to_right(RgsEditor *editor);
void rgs_action_selection_to_left(RgsEditor *editor);
