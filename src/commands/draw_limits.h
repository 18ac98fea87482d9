// Shared meshes and instances let a small file multiply what is drawn, so that is counted first.
#pragma once

#include "rig/pose.h"

// Whether the meshes of `nodes` (RgsId) that the pose shows are few enough to draw. If not, the error says
// which limit they are past.
bool rgs_draw_check_limits(const RgsDocument *document, const RgsPose *pose, const GArray *nodes,
                           GError **error);
