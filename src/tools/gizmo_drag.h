// Dragging a gizmo's handle. It is a gesture (gesture.h): once that is cancelled, the calls here do nothing.
// Every move is solved from where the drag began, with the gizmo and the camera as they were then.
#pragma once

#include "tools/gizmo.h"

typedef struct RgsGizmoDrag RgsGizmoDrag;

// Gives NULL, and starts nothing, if the selection's gizmo does not offer that handle.
RgsGizmoDrag *rgs_gizmo_drag_begin(RgsSession *session, RgsTool tool, const RgsLens *lens, RgsHandle handle,
                                   vec2s pixel);

// The same for a gizmo that was placed while nothing played and no gesture went on.
RgsGizmoDrag *rgs_gizmo_drag_take(RgsSession *session, const RgsGizmo *gizmo, RgsHandle handle, vec2s pixel);

// Snapping goes by the gizmo's step or the grid that shows, by 15° and by tenths.
void rgs_gizmo_drag_move(RgsGizmoDrag *drag, vec2s pixel, bool snaps);

// The way that it has come: a line, or a slice of the ring.
void rgs_gizmo_drag_draw(const RgsGizmoDrag *drag, RgsDrawList *list);

// Such as "Rotate X  45.0°".
char *rgs_gizmo_drag_describe(const RgsGizmoDrag *drag);

// Both free it: the first ends it as one undo step, and the second leaves no trace.
void rgs_gizmo_drag_finish(RgsGizmoDrag *drag);
void rgs_gizmo_drag_cancel(RgsGizmoDrag *drag);
