// The parts of mirroring a pose.
#pragma once

#include "rig/mirror_pose.h"
#include "rig/mirror_private.h"
#include "rig/pose.h"

struct RgsPoseMirror {
    const RgsDocument *document;
    const RgsTags *tags;
    RgsPoseMirrorOptions options; // Of its `nodes`, only whether there are any counts.
    RgsMirror *tracks;
    RgsPose *rest;
    bool *is_chosen; // By slot.
    bool *is_held;   // By slot: a root, or what else carries a character. Its transform stays.
    GArray *factors; // RgsChannelValue, sorted: -1 for a channel that is negated, and 0 for one that is kept.
};

// The channel whose value it takes, and that takes its value. Its object is RGS_NONE if there is none.
RgsChannel rgs_pose_mirror_source(const RgsPoseMirror *mirror, RgsChannel channel);

// What the channel's mirrored value is multiplied by; 0 if the channel is to stay as it is.
float rgs_pose_mirror_factor(const RgsPoseMirror *mirror, RgsChannel channel);

// Whether something on that side is given the other side's values.
bool rgs_pose_mirror_fills(const RgsPoseMirror *mirror, RgsSide side);

// Travel may be on the hips, with the root left behind or missing. Once they have left the plane in which
// they rest, the character is mirrored in the upright plane through them, which is turned as they are.

// The hips whose place matters to `node`: they or a sibling. RGS_NONE for a node that hangs from the body.
RgsId rgs_anchor_of(const RgsPoseMirror *mirror, RgsId node);
bool rgs_anchor_has_left(const RgsPoseMirror *mirror, RgsId hips, const RgsTransform *local);

// Carries the mirrored transform of `node` to where its hips are, at `local`.
RgsTransform rgs_anchor_carry(const RgsPoseMirror *mirror, RgsId node, const RgsTransform *mirrored,
                              const RgsTransform *local);

// Does that to `tracks`, the mirror image of `clip`, if the hips leave at some time in `range`.
void rgs_anchor_tracks(const RgsPoseMirror *mirror, const RgsClip *clip, RgsTimeRange range, GArray *tracks);
