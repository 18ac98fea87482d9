// The parts of the window, one to a file. Each has a widget name, for the style sheet and for tests.
#pragma once

#include "editor/editor.h"

// Lays out the panels in the editor's window.
void rgs_window_fill(RgsEditor *editor);

GtkWidget *rgs_built_in_bar_new(RgsEditor *editor);
GtkWidget *rgs_channel_box_new(RgsEditor *editor);
GtkWidget *rgs_character_panel_new(RgsEditor *editor);
GtkWidget *rgs_clip_panel_new(RgsEditor *editor);
GtkWidget *rgs_disk_bar_new(RgsEditor *editor);
GtkWidget *rgs_graph_panel_new(RgsEditor *editor);
// With `ruler` under it.
GtkWidget *rgs_event_lane_new(RgsEditor *editor, GtkWidget *ruler);
GtkWidget *rgs_history_panel_new(RgsEditor *editor);
GtkWidget *rgs_dope_sheet_new(RgsEditor *editor);
GtkWidget *rgs_issue_list_new(RgsEditor *editor);
GtkWidget *rgs_level_tool_bar_new(RgsEditor *editor);
GtkWidget *rgs_level_view_bar_new(RgsEditor *editor);
GtkWidget *rgs_library_panel_new(RgsEditor *editor);
GtkWidget *rgs_material_panel_new(RgsEditor *editor);
GtkWidget *rgs_limb_panel_new(RgsEditor *editor);
GtkWidget *rgs_menu_bar_new(RgsEditor *editor);
GtkWidget *rgs_notice_new(RgsEditor *editor);
GtkWidget *rgs_outliner_new(RgsEditor *editor);
GtkWidget *rgs_preview_panel_new(RgsEditor *editor);
GtkWidget *rgs_piece_bar_new(void);
GtkWidget *rgs_picker_new(RgsEditor *editor);
GtkWidget *rgs_property_panel_new(RgsEditor *editor);
GtkWidget *rgs_query_field_new(RgsEditor *editor);
GtkWidget *rgs_ruler_new(RgsEditor *editor);
GtkWidget *rgs_start_page_new(RgsEditor *editor);
GtkWidget *rgs_tag_panel_new(RgsEditor *editor);
GtkWidget *rgs_transport_new(RgsEditor *editor);
GtkWidget *rgs_view_bar_new(void);
GtkWidget *rgs_viewport_new(RgsEditor *editor);

// Asks for the command's arguments in a dialog, and runs it.
void rgs_command_form_show(RgsEditor *editor, const RgsCommand *command);

void rgs_palette_show(RgsEditor *editor);

// Opens a model, merges clips or runs a recipe that is dropped on `widget`.
void rgs_drop_accept(RgsEditor *editor, GtkWidget *widget);
