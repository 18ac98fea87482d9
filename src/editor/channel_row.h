// One row of the channel box on the screen. For `rotate.x` its parts have the widget names `title-rotate.x`,
// `value-rotate.x` and `key-rotate.x`.
#pragma once

#include "tools/rows.h"

#include <gtk/gtk.h>

typedef struct RgsRowView {
    GtkWidget *box;
    GtkWidget *title;
    GtkWidget *field; // Holds the next two.
    GtkWidget *value; // An inscription: unlike a label, it needs no new layout of the window at every frame.
    GtkWidget *mark;
    GtkWidget *key;
    RgsRow shown;
} RgsRowView;

RgsRowView rgs_row_view_new(void);

// Touches only what differs from what is shown.
void rgs_row_view_show(RgsRowView *view, const RgsRow *row, bool starts_group);

// The tooltip for a part of the row.
char *rgs_row_view_explain(const RgsRowView *view, const GtkWidget *part);
