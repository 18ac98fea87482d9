// The building tools' actions and controls, for the tables in level_actions.c and level_bars.c.
#pragma once

#include "editor/view_actions.h"

// The index is an RgsBuildTool.
extern const RgsActionChoice rgs_build_choice;

void rgs_action_storey_up(RgsEditor *editor);
void rgs_action_storey_down(RgsEditor *editor);

// The name of the storey, between buttons that step to the next.
GtkWidget *rgs_storey_control_new(RgsEditor *editor);

// Shows what Paint gives, and opens the palette.
GtkWidget *rgs_paint_button_new(RgsEditor *editor);
