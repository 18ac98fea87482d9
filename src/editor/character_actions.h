// The Character menu. All but the first two act on the character in hand.
#pragma once

#include "editor/editor.h"

void rgs_action_load_character(RgsEditor *editor);
void rgs_action_new_shot(RgsEditor *editor);
void rgs_action_reload_character(RgsEditor *editor);
void rgs_action_reload_character_from(RgsEditor *editor);
void rgs_action_remove_character(RgsEditor *editor);
void rgs_action_export_character(RgsEditor *editor);

// The name of the character in hand; NULL, with a notice, if there is none.
char *rgs_action_character(RgsEditor *editor);
