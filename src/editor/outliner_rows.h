// Draws the outliner's rows. Only those in sight cost anything, however many nodes there are.
#pragma once

#include "tools/outline.h"

#include <gtk/gtk.h>

enum {
    RGS_OUTLINER_ROW_HEIGHT = 20 // Pixels.
};

// What is in sight of the rows.
typedef struct RgsOutlinerView {
    const RgsSession *session;
    const GArray *rows; // RgsOutlineRow
    GtkWidget *area;
    double scroll; // Pixels above the area's top.
} RgsOutlinerView;

void rgs_outliner_draw(const RgsOutlinerView *view, cairo_t *cairo);

// It may be past the last row.
uint32_t rgs_outliner_row_at(const RgsOutlinerView *view, double y);

// Where the name of a row in sight is.
GdkRectangle rgs_outliner_name_place(const RgsOutlinerView *view, uint32_t index);

// Whether the point is on the arrow that folds a row.
bool rgs_outliner_is_on_arrow(const RgsOutlinerView *view, double x, double y);
