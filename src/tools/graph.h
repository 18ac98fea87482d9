// What the graph editor shows: a list of channels, their curves as pixels, and its axes. Each unit has a
// value axis of its own, so that degrees and metres both fill the height. Nothing here changes the document.
//
// Pixels count from the top left of the curves' area. Changes are announced as RGS_CHANGED_GRAPH.
#pragma once

#include "tools/key_selection.h"
#include "tools/plot.h"
#include "tools/time_axis.h"
#include "tools/value_axis.h"

enum {
    RGS_GRAPH_GUTTER = 44, // The width of each value axis.
    RGS_EVERY_UNIT = -1
};

// What changes the picture, but for the playhead.
#define RGS_CHANGED_GRAPH_PICTURE (RGS_CHANGED_SHOWN | RGS_CHANGED_KEYS | RGS_CHANGED_GRAPH)

typedef struct RgsGraphRow {
    RgsChannel channel;
    bool is_heading; // It names the node of the rows that follow.
    bool is_chosen;  // While any row is, the others' curves are not shown.
} RgsGraphRow;

typedef struct RgsGraphCurve {
    RgsShownCurve shown; // It holds a reference to the keys.
    RgsUnit unit;
    RgsPlotScale scale;
    RgsPlot plot;
} RgsGraphCurve;

// Read the members freely after rgs_graph_prepare.
typedef struct RgsGraph {
    RgsSession *session;
    GArray *rows;   // RgsGraphRow
    GArray *curves; // RgsGraphCurve
    RgsTimeAxis time;
    RgsValueAxis values[RGS_UNIT_COUNT];
    RgsUnit
        units[RGS_UNIT_COUNT]; // Those in use. The first has its axis on the left, the others on the right.
    uint32_t unit_count;
    double width; // With the gutters.
    double height;

    GArray *spare_plots; // RgsPlot, of curves that were shown. Fresh memory costs as much as the plotting.
    GArray *chosen;      // RgsChannelValue, as a sorted set.
    GArray *framed;      // RgsChannel: those shown when the axes were last fitted.
    RgsId framed_clip;
    bool is_navigated; // The user placed the view, so edits leave it alone.
    bool is_stale;
} RgsGraph;

RgsGraph *rgs_graph_new(RgsSession *session);
void rgs_graph_free(RgsGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsGraph, rgs_graph_free)

static inline const RgsGraphCurve *rgs_graph_curve(const RgsGraph *graph, uint32_t index)
{
    return &g_array_index(graph->curves, RgsGraphCurve, index);
}

static inline const RgsGraphRow *rgs_graph_row(const RgsGraph *graph, uint32_t index)
{
    return &g_array_index(graph->rows, RgsGraphRow, index);
}

// It announces nothing.
void rgs_graph_resize(RgsGraph *graph, double width, double height);

// Brings the members up to date, and works out again only the curves that changed. Other curves are fitted
// into view when they appear; so are edited ones that left it, unless the user placed it.
void rgs_graph_prepare(RgsGraph *graph);

// Chooses the rows from `first` to `last`, in either order; a heading stands for its node's rows. Rows that
// do not exist are passed over, so replacing with those shows all curves again. Keys of curves that go out of
// sight are deselected.
void rgs_graph_choose(RgsGraph *graph, uint32_t first, uint32_t last, RgsSelectMode mode);

// The keys of the shown curves.
void rgs_graph_select_all(RgsGraph *graph);

// A new set: the selected keys of the shown curves.
GArray *rgs_graph_selected_keys(RgsGraph *graph);

// Fits the selected keys into view, or all curves if there are none or `all` is set.
void rgs_graph_frame(RgsGraph *graph, bool all);

// `unit` is an RgsUnit, whose axis alone then changes, or RGS_EVERY_UNIT.
void rgs_graph_pan(RgsGraph *graph, double across, double down, int unit);
void rgs_graph_zoom(RgsGraph *graph, RgsPixel about, double time_factor, double value_factor, int unit);

// The unit whose gutter is at `x`, or RGS_EVERY_UNIT.
int rgs_graph_gutter_at(const RgsGraph *graph, double x);

// For this file's two halves: gives the time axis its width, and fits the axes if that is due.
void rgs_graph_settle_view(RgsGraph *graph);
void rgs_graph_touch(RgsGraph *graph);
