// The selected nodes as a drag found them, and the channel values that move, turn or scale them from there.
// Each call gives a new array of RgsChannelValue, in which a channel that need not change has its exact
// value.
#pragma once

#include "tools/gizmo.h"

typedef struct RgsGrip RgsGrip;

// The selection has a gizmo for that tool.
RgsGrip *rgs_grip_new(const RgsSession *session, RgsTool tool);
// For moving a placable's point, given by its first channel.
RgsGrip *rgs_grip_of_point(const RgsSession *session, RgsChannel point);
void rgs_grip_free(RgsGrip *grip);

// Every node goes by `offset` in the world, once, even if its parent goes too.
GArray *rgs_grip_move(const RgsGrip *grip, vec3s offset);

// The places to which a turn about `pivot` carries the nodes. The grip is that of the Move tool.
GArray *rgs_grip_swing(const RgsGrip *grip, vec3s pivot, vec3s world_axis, float degrees);

// Every node turns where it stands, about a direction in the world or about its own axis. The angles wind on
// from what they were, with no flips.
GArray *rgs_grip_turn(const RgsGrip *grip, vec3s world_axis, float degrees);
GArray *rgs_grip_turn_locally(const RgsGrip *grip, int axis, float degrees);

// -1 if the lead is seen in a mirror, so that its own turns go the other way round in the world; else 1.
float rgs_grip_handedness(const RgsGrip *grip);

GArray *rgs_grip_scale(const RgsGrip *grip, vec3s factors);
