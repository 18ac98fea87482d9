// Mirroring the pose as it shows, unkeyed values included.
#pragma once

#include "rig/mirror_pose.h"
#include "tools/session.h"

// That of the selection, or else of the lead's character; with nothing selected, of all. The result goes
// where any change of values goes: see values.h. If nothing changes, the notice says why.
void rgs_mirroring_apply(RgsSession *session, RgsMirrorDirection direction, bool only_selection);
