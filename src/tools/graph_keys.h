// The graph editor's edits of single keys: its two fields, and inserting. Each is one undo step at most.
#pragma once

#include "tools/graph.h"

typedef enum RgsKeyField {
    RGS_FIELD_FRAME,
    RGS_FIELD_VALUE,
} RgsKeyField;

// Of the selected keys.
typedef struct RgsKeySummary {
    uint32_t count;
    float fields[2];    // By RgsKeyField; NAN where they differ.
    RgsTangent tangent; // RGS_TANGENT_COUNT if they differ, or there are none.
} RgsKeySummary;

RgsKeySummary rgs_graph_summary(RgsGraph *graph);

// Takes an expression (expression.h). A frame moves the selected keys together, so that the first is there,
// and `*=` stretches them from the first. A value goes to each. An error changes nothing.
bool rgs_graph_type(RgsGraph *graph, RgsKeyField field, const char *text, GError **error);

// The curves (RgsShownCurve) that a command of the graph works on: those with a selected key, else all that
// are shown. None is locked. They hold until the document changes.
GArray *rgs_graph_targets(RgsGraph *graph);

// Adds a key that leaves the curve's shape as it is, and selects it; tangents beside it are fixed where they
// would otherwise change. The first keys the targets at the playhead. The second keys the curve under the
// pointer at the nearest frame, and is false if there is none.
void rgs_graph_insert(RgsGraph *graph);
bool rgs_graph_insert_at(RgsGraph *graph, RgsPixel point);
