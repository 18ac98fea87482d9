// The left button in the graph editor. A click selects a key or a whole curve. A drag moves the selected
// keys, turns a tangent's handle or, from an empty place, selects with a box. It is a gesture (gesture.h):
// once that is cancelled, the calls here do nothing.
#pragma once

#include "tools/graph.h"
#include "tools/navigation.h"

typedef struct RgsGraphDrag RgsGraphDrag;

// The modifiers say how to select. The graph must outlast it.
RgsGraphDrag *rgs_graph_drag_begin(RgsGraph *graph, RgsPixel point, RgsModifiers modifiers);

// Shift keeps keys to the direction that the pointer has gone furthest. Ctrl allows times between frames, and
// breaks a tangent. Keys stop short of neighbours that stay, so that dragging a baked key upwards cannot
// swallow the next one.
void rgs_graph_drag_move(RgsGraphDrag *drag, RgsPixel point, RgsModifiers modifiers);

// Whether the pointer has stayed where it was pressed.
bool rgs_graph_drag_is_click(const RgsGraphDrag *drag);

// False unless a box is being drawn.
bool rgs_graph_drag_box(const RgsGraphDrag *drag, RgsPixel corners[2]);

// Both free it: the first ends it as one undo step at most, and the second leaves the document as it was.
void rgs_graph_drag_finish(RgsGraphDrag *drag);
void rgs_graph_drag_cancel(RgsGraphDrag *drag);
