// The Channels menu, which is also the channel box's own.
#pragma once

#include "editor/editor.h"

void rgs_action_key_selected(RgsEditor *editor);
void rgs_action_key_all(RgsEditor *editor);
void rgs_action_copy_values(RgsEditor *editor);
void rgs_action_paste_values(RgsEditor *editor);
void rgs_action_reset_values(RgsEditor *editor);
void rgs_action_delete_channel_keys(RgsEditor *editor);
void rgs_action_lock_channels(RgsEditor *editor);
void rgs_action_unlock_channels(RgsEditor *editor);
void rgs_action_hide_channels(RgsEditor *editor);
void rgs_action_show_channels(RgsEditor *editor);
void rgs_action_add_channel(RgsEditor *editor);
void rgs_action_remove_channels(RgsEditor *editor);
