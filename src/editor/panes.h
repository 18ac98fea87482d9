// Where the panels go: panes that the user resizes, shows and hides.
#pragma once

#include "editor/editor.h"

typedef struct RgsPanels {
    GtkWidget *outliner;
    GtkWidget *clips;
    GtkWidget *view;
    GtkWidget *channel_box;
    GtkWidget *history;
    GtkWidget *dope_sheet;
    GtkWidget *graph;
} RgsPanels;

GtkWidget *rgs_panes_new(RgsEditor *editor, const RgsPanels *panels);
