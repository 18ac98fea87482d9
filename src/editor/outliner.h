// The hierarchy, with a filter above it: laid out by outliner.c, and worked by outliner_input.c.
#pragma once

#include "editor/inline_entry.h"
#include "editor/outliner_rows.h"

typedef struct RgsOutliner {
    RgsSession *session;
    RgsOutline *outline;
    GtkWidget *area;
    GtkWidget *overlay; // Holds the area.
    GtkWidget *filter;
    GtkWidget *scrollbar;
    GtkAdjustment *scroll;
    RgsInlineEntry *entry;
    uint32_t dragged[2]; // The rows where a drag began, and where it is.
    bool drag_selects;
    bool must_reveal;
    bool is_due; // An update waits for the next frame.
} RgsOutliner;

RgsOutlinerView rgs_outliner_view(const RgsOutliner *outliner);

// After the outline changed.
void rgs_outliner_refresh(RgsOutliner *outliner);

void rgs_outliner_add_input(RgsOutliner *outliner, RgsEditor *editor);
