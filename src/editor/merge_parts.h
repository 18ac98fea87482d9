// Merging in the window: the action, and the parts of its dialog.
#pragma once

#include "editor/editor.h"
#include "tools/review.h"

void rgs_action_merge(RgsEditor *editor);

// Reads the files and shows their clips on the open character, to be merged. A lone file without clips is
// opened instead.
void rgs_merge_dialog_show(RgsEditor *editor, const char *const *paths);

// Lets the user say how an open BVH file is to be read.
GtkWidget *rgs_bvh_bar_new(RgsEditor *editor);

// The check buttons of RgsBvhOptions. `toggled` is called with `data`.
typedef struct RgsBvhSwitches {
    GtkCheckButton *drops;
    GtkCheckButton *z_up;
} RgsBvhSwitches;

RgsBvhSwitches rgs_bvh_switches_new(RgsBvhOptions choices, GCallback toggled, void *data);
void rgs_bvh_switches_show(RgsBvhSwitches switches, RgsBvhOptions choices);
// False if they still show `present`.
bool rgs_bvh_switches_differ(RgsBvhSwitches switches, RgsBvhOptions present, RgsBvhOptions *wanted);

// The two figures, playing. The review must outlast both widgets.
GtkWidget *rgs_merge_view_new(RgsEditor *editor, RgsReview *review);

// A row for each joint of the source, and the field that corrects the chosen one.
GtkWidget *rgs_merge_mapping_new(RgsEditor *editor, RgsReview *review);
