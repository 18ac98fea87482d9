// What is under the pointer in the graph editor. The graph must be prepared.
#pragma once

#include "tools/graph.h"

// With more selected keys than this, handles would hide the curves, and none are shown.
#define RGS_MOST_KEYS_WITH_HANDLES 64

// In falling order of precedence.
typedef enum RgsGraphPart {
    RGS_PART_KEY,
    RGS_PART_IN_HANDLE,
    RGS_PART_OUT_HANDLE,
    RGS_PART_CURVE,
    RGS_PART_NOTHING,
} RgsGraphPart;

typedef struct RgsGraphSpot {
    RgsGraphPart part;
    uint32_t curve; // Indices, good until the graph is prepared again.
    uint32_t key;
    RgsPixel pixel;
} RgsGraphSpot;

RgsPixel rgs_graph_key_pixel(const RgsGraphCurve *curve, uint32_t key);

// The tangent handles (RgsGraphSpot) of the selected keys. A side that shapes no curve has none, nor has a
// key whose handles would lie on a selected neighbour.
GArray *rgs_graph_handles(const RgsGraph *graph);

// The nearest key or handle within reach, else the nearest curve. Of keys that coincide, a selected one wins.
// Locked curves are passed over.
RgsGraphSpot rgs_graph_pick(const RgsGraph *graph, RgsPixel point);

// The keys (RgsKeyPlace) in the box between two corners.
GArray *rgs_graph_keys_in(const RgsGraph *graph, RgsPixel corner, RgsPixel opposite);
