// The parts of mirroring a clip.
#pragma once

#include "rig/mirror.h"
#include "runtime/mirror.h"

// How a node gets its transform from its source's.
typedef struct RgsJointMirror {
    RgsMirrorRule rule;
    bool is_coupled;    // The rule does not hold: translation, rotation and scale must be taken together.
    float misalignment; // How far its axes are from lying along its source's, from 0 to 0.5.
} RgsJointMirror;

RgsJointMirror rgs_joint_mirror_make(const RgsNodeSymmetry *symmetry, const RgsNode *node,
                                     const RgsNode *source);

// For a coupled joint: appends its rotation and scale tracks. `rotation` and `scale` are its source's.
void rgs_joint_mirror_resample(const RgsNodeSymmetry *symmetry, const RgsNode *node, const RgsTrack *rotation,
                               const RgsTrack *scale, GArray *tracks);

// For a coupled joint: its transform, from its source's.
RgsTransform rgs_joint_mirror_whole(const RgsNodeSymmetry *symmetry, const RgsNode *node,
                                    const RgsTransform *from);

// The curves that `node` gets from those of `source`, by its rule or, for weights, its `targets`. NULL if a
// channel would be a mix of several.
const RgsCurveSet *rgs_mirror_curves(const RgsDocument *document, const RgsTrack *source, RgsId node,
                                     const RgsMirrorRule *rule, const uint32_t *targets);

// How a node gets its visibility and morph weights.
typedef struct RgsLookMirror {
    RgsId partner;     // For visibility. It may be the node itself.
    RgsId morphed;     // For weights: the partner if their morph targets correspond, else the node itself.
    uint32_t *targets; // For each of its morph targets, the one of `morphed` that it takes. Free with g_free.
    uint32_t rig;      // As in RgsNodeSymmetry, but a skinned mesh has that of its joints.
    bool is_sided;     // Mirroring can change something.
} RgsLookMirror;

// A copy of a custom channel's track, for the partner's channel with the opposite name if there is one.
RgsTrack rgs_look_mirror_custom(const RgsDocument *document, const RgsLookMirror *look,
                                const RgsTrack *source);

// One for each slot.
RgsLookMirror *rgs_look_mirrors_new(const RgsDocument *document, const RgsSymmetry *symmetry);
