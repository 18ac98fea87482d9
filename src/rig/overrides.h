// The stage of evaluation after the clip: values that were changed but not keyed.
#pragma once

#include "document/channel.h"
#include "rig/pose.h"

// Writes local values. Each of `values` (RgsChannelValue) names a channel that exists, and they are sorted as
// rgs_channel_values_put keeps them. The other angles of a rotation are those of `clip` at `time`.
void rgs_pose_apply_values(RgsPose *pose, const RgsDocument *document, RgsId clip, float time,
                           const GArray *values);

// The channel's value among `values`, which may be NULL; or else in `clip` at `time`.
float rgs_channel_overridden(const RgsDocument *document, RgsId clip, float time, const GArray *values,
                             RgsChannel channel);
