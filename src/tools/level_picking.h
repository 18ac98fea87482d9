// What a click or a box selects in a level.
#pragma once

#include "tools/stage.h"

// The placable that the node is part of; else the node.
RgsId rgs_level_piece_of(const RgsDocument *document, RgsId node);

// The same for what is under the pointer, or RGS_NONE. A pointer in the gap of something that a link can
// start or end at, as between the poles of a magnet or in an open door, is on that.
RgsId rgs_level_linkable_at(const RgsSession *session, const RgsDrawList *list, const RgsLens *lens,
                            vec2s pixel);

// The outermost group around the piece, unless the lead is in that group. With `goes_in`, the lead itself is
// entered too, so that each further click goes one deeper.
RgsId rgs_level_selectable(const RgsSession *session, RgsId piece, bool goes_in);

// The selectable nodes (RgsId) in a box. Every box touches a floor, so a surface counts only if it is all
// inside.
GArray *rgs_level_pick_within(const RgsSession *session, const RgsDrawList *list, const RgsLens *lens,
                              vec2s from, vec2s to);
