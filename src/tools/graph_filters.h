// The graph editor's edits of whole curves: those of rgs_graph_targets. With no node selected, the Euler
// filter and the reduction take the whole clip. Each is one undo step at most, and says what it did.
#pragma once

#include "tools/graph.h"

// "Rotate X of hand_l", "9 curves" or "the whole clip".
char *rgs_graph_targets_text(RgsGraph *graph);

// All three angles of each node that has a rotation among the targets.
void rgs_graph_filter_euler(RgsGraph *graph);

// Both take what was typed (expression.h). An error changes nothing. An offset needs curves of one unit.
bool rgs_graph_reduce(RgsGraph *graph, const char *degrees, GError **error);
bool rgs_graph_offset(RgsGraph *graph, const char *offset, GError **error);
