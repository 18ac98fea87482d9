// The calibration panel's parts, and its actions.
#pragma once

#include "editor/view_actions.h"
#include "tools/calibrator.h"

// The index is an RgsOverlay.
extern const RgsActionChoice rgs_overlay_choice;

// Takes up the profile that was last chosen.
void rgs_calibration_recall(RgsEditor *editor);

// A box that shows the calibration panel while that is on, and otherwise `other`.
GtkWidget *rgs_calibration_panel_or(RgsEditor *editor, GtkWidget *other);

GtkWidget *rgs_calibration_legend_new(RgsEditor *editor);
GtkWidget *rgs_findings_list_new(RgsEditor *editor);

// Reloads the open model's image files when they are written, for as long as `widget` lasts.
void rgs_textures_watch(RgsEditor *editor, GtkWidget *widget);
