// Giving a body a root joint that can move without anything else moving.
#pragma once

#include "rig/body.h"

// Whether some vertex is weighted to it. It reads the meshes.
bool rgs_joint_has_vertices(const RgsDocument *document, RgsId joint);

// Why moving the body's root would show, as a clause ("vertices are weighted to it"); NULL if it would not.
const char *rgs_root_obstacle(const RgsDocument *document, const RgsBody *body);

// The siblings (RgsId) of `top` that share a skin with it, such as IK controls or loose feet.
GArray *rgs_root_companions(const RgsDocument *document, RgsId top);

// Adds a root above `body->top` and the joints beside it, as the last joint of every skin under it, and
// updates `body`. Its transform is the identity, so every clip plays as before. Needs an open transaction.
void rgs_root_add(RgsDocument *document, RgsBody *body);
