// The Controls menu's actions, for the table in actions.c.
#pragma once

#include "editor/editor.h"
#include "tools/limbs.h"

void rgs_action_add_controls(RgsEditor *editor);
void rgs_action_remove_controls(RgsEditor *editor);
void rgs_action_switch_to_ik(RgsEditor *editor);
void rgs_action_switch_to_fk(RgsEditor *editor);
void rgs_action_pin_limbs(RgsEditor *editor);
void rgs_action_clip_to_ik(RgsEditor *editor);
void rgs_action_clip_to_fk(RgsEditor *editor);
