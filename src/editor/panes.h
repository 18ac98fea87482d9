// Where the panels go: panes that the user resizes, shows and hides. The editor's settings hold the layout.
#pragma once

#include "editor/editor.h"

typedef struct RgsPanels {
    GtkWidget *outliner;
    GtkWidget *clips;
    GtkWidget *view;
    GtkWidget *channel_box;
    GtkWidget *tabs;
    GtkWidget *dope_sheet;
    GtkWidget *graph;
    GtkWidget *library;
    // The Level workspace has these and the view.
    GtkWidget *picker;
    GtkWidget *properties;
    GtkWidget *level_tabs;
} RgsPanels;

GtkWidget *rgs_panes_new(RgsEditor *editor, const RgsPanels *panels);

// Shows `widget` in only one of the workspaces, and returns it.
GtkWidget *rgs_workspace_only(RgsEditor *editor, bool is_level, GtkWidget *widget);

// Shows every pane at its first size.
void rgs_panes_reset(RgsEditor *editor);

// Panels that share one pane. Only the one in front is mapped; which that is, is remembered by its title.
GtkWidget *rgs_tabs_new(RgsEditor *editor);
void rgs_tabs_add(GtkWidget *tabs, const char *title, GtkWidget *panel);
