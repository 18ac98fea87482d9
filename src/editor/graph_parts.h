// The pieces of the graph editor's panel.
#pragma once

#include "editor/editor.h"
#include "tools/graph.h"

// The menu in the table of actions that the panel also offers.
#define RGS_GRAPH_MENU "Curves"

enum {
    RGS_GRAPH_RULER = 20 // Pixels above the curves. The left gutter lies beside them.
};

GtkWidget *rgs_graph_bar_new(RgsEditor *editor);
GtkWidget *rgs_graph_canvas_new(RgsEditor *editor);
GtkWidget *rgs_graph_list_new(RgsEditor *editor);

typedef struct RgsPainter {
    cairo_t *cairo;
    PangoLayout *layout;
    const RgsGraph *graph; // Prepared.
} RgsPainter;

// The origin is the top left of the curves' area.
void rgs_paint_axes(const RgsPainter *painter);
void rgs_paint_curves(const RgsPainter *painter);
void rgs_paint_playhead(const RgsPainter *painter);

// Sets the colour of the channel's axis, and the dashes that tell which value axis it is read from.
void rgs_paint_style(const RgsPainter *painter, RgsChannel channel, double opacity);
void rgs_paint_dashes(const RgsPainter *painter, RgsUnit unit);

// Centred on `y`. `align` is 0 for text that starts at `x`, and 1 for text that ends there.
void rgs_paint_text(const RgsPainter *painter, const char *text, double x, double y, double align);
