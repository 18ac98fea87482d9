// The graph editor's entries in the table of actions.
#pragma once

#include "editor/editor.h"

bool rgs_graph_has_curves(const RgsSession *session);
bool rgs_graph_has_keys(const RgsSession *session);

void rgs_action_insert_keys(RgsEditor *editor);
void rgs_action_delete_curve_keys(RgsEditor *editor);
void rgs_action_curve_auto(RgsEditor *editor);
void rgs_action_curve_flat(RgsEditor *editor);
void rgs_action_curve_linear(RgsEditor *editor);
void rgs_action_curve_step(RgsEditor *editor);
void rgs_action_curve_broken(RgsEditor *editor);
void rgs_action_curve_unify(RgsEditor *editor);
void rgs_action_euler_filter(RgsEditor *editor);
void rgs_action_reduce_keys(RgsEditor *editor);
void rgs_action_offset_curves(RgsEditor *editor);
void rgs_action_frame_curves(RgsEditor *editor);
