// Channels as the user sees and changes them. With no clip open a change goes to the rest value; with one
// open, to a key at the playhead if auto-key is on, and else to the unkeyed pose. Locked channels are passed
// over. `values` are arrays of RgsChannelValue, and `channels` of RgsChannel.
#pragma once

#include "document/channel.h"
#include "tools/gesture.h"

// In rising order of what shows.
typedef enum RgsChannelState {
    RGS_CHANNEL_PLAIN,
    RGS_CHANNEL_ANIMATED,
    RGS_CHANNEL_KEYED_HERE,
    RGS_CHANNEL_UNKEYED, // Changed, but not keyed.
    RGS_CHANNEL_LOCKED,
} RgsChannelState;

float rgs_values_get(const RgsSession *session, RgsChannel channel);
RgsChannelState rgs_values_state(const RgsSession *session, RgsChannel channel);

// One move of a drag, and its end. The values are whole, not offsets: work them out from those read when the
// gesture began. One that is as it was then changes nothing, so a drag back to its start leaves no step.
void rgs_values_preview(RgsSession *session, RgsGesture gesture, const GArray *values);
void rgs_values_finish(RgsSession *session, RgsGesture gesture, const char *label, const GArray *values);

// The same in one go, for what is typed or pasted.
void rgs_values_set(RgsSession *session, const char *label, const GArray *values);

// The same for a whole pose: where it goes to keys, a value that stays as it is gets one too, so that it
// holds against the poses around it.
void rgs_values_pose(RgsSession *session, const char *label, const GArray *values);

// Keys the channels at the playhead, with the values that show. With no clip open it makes one, and opens it.
void rgs_values_key(RgsSession *session, const char *label, const GArray *channels);

// Keys all that is changed but unkeyed, on any node.
void rgs_values_key_unkeyed(RgsSession *session);
