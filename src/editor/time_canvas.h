// What the ruler and the dope sheet both draw along a time axis.
#pragma once

#include "tools/key_marks.h"

#include <gtk/gtk.h>

typedef struct RgsTimeCanvas {
    cairo_t *cairo;
    PangoLayout *layout;
    const RgsSession *session;
    const RgsTimeAxis *axis;
    double left;  // Where the axis starts.
    double width; // Of the whole widget.
} RgsTimeCanvas;

typedef enum RgsAnchor {
    RGS_ANCHOR_LEFT,
    RGS_ANCHOR_MIDDLE,
} RgsAnchor;

// A whole pixel, not far outside the widget.
double rgs_canvas_place(const RgsTimeCanvas *canvas, double time);

void rgs_canvas_fill(const RgsTimeCanvas *canvas, const GdkRGBA *color, double x, double y, double width,
                     double height);

// `y` is the middle of the line. With a `backing` it is a tag, which is kept within the widget.
void rgs_canvas_write(const RgsTimeCanvas *canvas, const char *text, double x, double y, RgsAnchor anchor,
                      const GdkRGBA *color, const GdkRGBA *backing);

// Frame numbers along the top, and lines from `top` to `bottom` under them; shorter ones between those.
void rgs_canvas_draw_frames(const RgsTimeCanvas *canvas, const GdkRGBA *color, double top, double minor_top,
                            double bottom);

// Keys (RgsKeyMark) as bars, which are narrower where they crowd.
void rgs_canvas_draw_marks(const RgsTimeCanvas *canvas, const GArray *marks, const GdkRGBA *plain, int width,
                           double top, double height);

void rgs_canvas_draw_playhead(const RgsTimeCanvas *canvas, double bottom);

// Pixels at each end of the ruler, for the numbers of the first and last frames.
enum {
    RGS_RULER_MARGIN = 18
};

// For a widget as wide as the ruler.
RgsTimeAxis rgs_ruler_axis(const RgsSession *session, GtkWidget *area);

extern const GdkRGBA rgs_selected_key_color;

// The graph editor has these too.
extern const GdkRGBA rgs_margin_color;
extern const GdkRGBA rgs_number_color;
extern const GdkRGBA rgs_playhead_color;
