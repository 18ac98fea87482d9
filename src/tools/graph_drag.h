// The left button in the graph editor. A click selects a key or a whole curve. A drag moves the selected
// keys, turns a tangent's handle or, from an empty place, selects with a box. It is a gesture (gesture.h):
// once that is cancelled, the calls here do nothing.
#pragma once

#include "tools/graph.h"

typedef struct RgsGraphDrag RgsGraphDrag;

// At the press they say how to select. During a move of keys, Shift keeps to the direction that the pointer
// has gone furthest, and Ctrl allows times between frames. Ctrl breaks a tangent.
typedef struct RgsModifiers {
    bool shift;
    bool control;
} RgsModifiers;

// The graph must outlast it.
RgsGraphDrag *rgs_graph_drag_begin(RgsGraph *graph, RgsPixel point, RgsModifiers modifiers);

// Keys stop short of neighbours that stay, so that dragging a baked key upwards cannot swallow the next one.
void rgs_graph_drag_move(RgsGraphDrag *drag, RgsPixel point, RgsModifiers modifiers);

// False unless a box is being drawn.
bool rgs_graph_drag_box(const RgsGraphDrag *drag, RgsPixel corners[2]);

// Both free it: the first ends it as one undo step at most, and the second leaves the document as it was.
void rgs_graph_drag_finish(RgsGraphDrag *drag);
void rgs_graph_drag_cancel(RgsGraphDrag *drag);
