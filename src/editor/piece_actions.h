// What the Level workspace does to pieces, for the table in level_actions.c.
#pragma once

#include "editor/view_actions.h"

void rgs_action_cut_pieces(RgsEditor *editor);
void rgs_action_copy_pieces(RgsEditor *editor);
void rgs_action_paste_pieces(RgsEditor *editor);
void rgs_action_duplicate_pieces(RgsEditor *editor);
void rgs_action_select_all_pieces(RgsEditor *editor);
void rgs_action_group_pieces(RgsEditor *editor);
void rgs_action_ungroup_pieces(RgsEditor *editor);

// The ghost, or else the selection.
void rgs_action_turn_left(RgsEditor *editor);
void rgs_action_turn_right(RgsEditor *editor);

void rgs_action_add_kit(RgsEditor *editor);
void rgs_action_add_types(RgsEditor *editor);

typedef enum RgsWiringTool {
    RGS_WIRING_LINK,
    RGS_WIRING_TEST,
} RgsWiringTool;

extern const RgsActionChoice rgs_wiring_choice;
