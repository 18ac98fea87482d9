// Reading and changing the keys of one channel in a clip. A track that came as glTF's keys stays as it is
// until one of its channels is changed; until then its curves are worked out on demand, and kept.
#pragma once

#include "document/channel.h"
#include "document/clip.h"
#include "document/curve_set.h"

// A track's own curves, or else those that its keys give. The document owns them.
const RgsCurveSet *rgs_track_curves(const RgsDocument *document, const RgsTrack *track);

// How many of the clip's keys have yet to be turned into curves, and doing that ahead of need. Both take
// RGS_NONE.
size_t rgs_keying_backlog(const RgsDocument *document, RgsId clip);
void rgs_keying_prepare(const RgsDocument *document, RgsId clip);

// Takes over the curves that were worked out in a fork, which must then only be freed.
void rgs_keying_take_prepared(const RgsDocument *document, const RgsDocument *fork);

// NULL if the channel has no keys, or `clip` is RGS_NONE. It holds until the clip is next changed.
const GArray *rgs_channel_curve(const RgsDocument *document, RgsId clip, RgsChannel channel);

// The value in `clip` at `time`; the rest value where there are no keys.
float rgs_channel_value(const RgsDocument *document, RgsId clip, float time, RgsChannel channel);

// Replaces the channel's keys, and takes `curve` over. It is mended, and its values are brought within the
// channel's range. The track is made if it is missing, and goes with its last key. NULL removes all keys.
void rgs_channel_put_curve(RgsDocument *document, RgsId clip, RgsChannel channel, GArray *curve);

// With a NULL `tangent`, a key that is there keeps its own, and a new one is automatic.
void rgs_channel_set_key(RgsDocument *document, RgsId clip, RgsChannel channel, float time, float value,
                         const RgsTangent *tangent);

// Bakes the curves that changed, or whose unkeyed channels have a new rest value. Each commit does this, so
// outside a transaction every track's keys are true to its curves.
void rgs_keying_settle(RgsDocument *document);
