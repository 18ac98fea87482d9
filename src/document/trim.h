// Cutting a clip down to a stretch of time. What is left plays as it did.
#pragma once

#include "document/clip.h"
#include "document/curve.h"

// Keeps `range`, with a new key at an end where keys are cut off, and then moves all keys `shift` seconds
// earlier. A track that this leaves as it is keeps its bytes.
void rgs_clip_trim(RgsDocument *document, RgsId clip, RgsTimeRange range, float shift);

// The time of a key within RGS_SAME_TIME of `time`, or else `time`: 0.3333 means the key at a third.
float rgs_clip_snap_to_key(const RgsClip *clip, float time);

// The same for one curve, as a new one.
GArray *rgs_curve_trim(const GArray *curve, RgsTimeRange range, float shift);

// The key at that time, or one that lies on the curve there.
RgsKey rgs_curve_key_at(const GArray *curve, float time);
