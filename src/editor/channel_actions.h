// The Channels menu, which is also the channel box's own.
#pragma once

#include "editor/editor.h"

void rgs_action_key_selected(RgsEditor *editor);
void rgs_action_key_all(RgsEditor *editor);
void rgs_action_copy_values(RgsEditor *editor);
void rgs_action_paste_values(RgsEditor *editor);
void rgs_action_reset_values(RgsEditor *editor);
