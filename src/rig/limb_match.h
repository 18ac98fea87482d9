// Matching a limb's IK to its FK and back, and pinning it. What keys needs an open transaction.
#pragma once

#include "document/channel.h"
#include "rig/drive.h"

typedef enum RgsLimbMode {
    RGS_LIMB_FK,
    RGS_LIMB_IK,
} RgsLimbMode;

// Fails if a channel that matching sets is locked or gone.
bool rgs_limb_check(const RgsDocument *document, const RgsPose *pose, const RgsIkLimb *limb, RgsLimbMode mode,
                    GError **error);

// Puts into `values` (RgsChannelValue) what switches the limb to `mode` and leaves it where `pose` has it.
// Angles go on from those of `clip` at `time`.
void rgs_limb_match(const RgsDocument *document, const RgsPose *pose, const RgsIkLimb *limb, RgsLimbMode mode,
                    RgsId clip, float time, GArray *values);

// The same as keys, on every frame of `span`. From one moment the mode goes on; after a stretch it goes back.
// `pose` is the document's, and serves as scratch.
void rgs_limb_match_keys(RgsDocument *document, RgsPose *pose, const RgsIkLimb *limb, RgsLimbMode mode,
                         RgsId clip, RgsTimeRange span);

// Holds the limb's end and pole where they are in the world at the start of `span`. If the clip goes on after
// it, the limb lets go over `fade` seconds.
void rgs_limb_pin(RgsDocument *document, RgsPose *pose, const RgsIkLimb *limb, RgsId clip, RgsTimeRange span,
                  float fade);

// How far the limb's end stays from its handle at most, on the frames of `span`, in metres.
float rgs_limb_shortfall(const RgsDocument *document, RgsPose *pose, const RgsIkLimb *limb, RgsId clip,
                         RgsTimeRange span);

// For an edit that rewrites the keys of the hips and of what is above them. Starting moves what their
// controls do in that clip into those keys; finishing keys the IK controls so that they stay with the hips,
// and frees it.
typedef struct RgsEscort RgsEscort;

RgsEscort *rgs_escort_start(RgsDocument *document, RgsId clip, RgsId hips);
void rgs_escort_finish(RgsEscort *escort);
