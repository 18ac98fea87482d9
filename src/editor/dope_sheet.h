// Between the dope sheet's files.
#pragma once

#include "editor/editor.h"
#include "tools/sheet_drag.h"

typedef struct RgsDopeSheet {
    RgsSheet *sheet;
    GtkWidget *body;
    GtkWidget *area;
    GtkWidget *scrollbar;
    GtkAdjustment *scroll;
    RgsSheetDrag *drag; // While the left button is down.
    vec2s pointer;
} RgsDopeSheet;

void rgs_dope_sheet_draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data);
void rgs_dope_sheet_add_pointer(RgsDopeSheet *panel);

// After the sheet was scrolled, folded or zoomed.
void rgs_dope_sheet_refresh(RgsDopeSheet *panel);
