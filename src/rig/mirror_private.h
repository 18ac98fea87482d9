// The parts of mirroring a clip.
#pragma once

#include "document/channel.h"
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

// The partner's custom channel with the opposite name, if there is one; else the channel itself.
RgsChannel rgs_look_mirror_custom(const RgsDocument *document, const RgsLookMirror *look, RgsChannel source);

// One for each slot.
RgsLookMirror *rgs_look_mirrors_new(const RgsDocument *document, const RgsSymmetry *symmetry);

typedef struct RgsNodeMirror {
    RgsJointMirror joint;
    float translation_noise;                      // In its parent's units.
    const RgsTrack *tracks[RGS_PROPERTY_FOREIGN]; // Of the clip that is being mirrored.
    bool notes[RGS_MIRROR_NOTE_COUNT];
} RgsNodeMirror;

struct RgsMirror {
    const RgsDocument *document;
    const RgsSymmetry *symmetry;
    RgsNodeMirror *nodes;
    RgsLookMirror *looks;
    // A posed rest changes when it is mirrored, so even what a clip does not key may need a track. These are
    // arrays of such tracks, of one key: see rgs_mirror_group_of.
    GPtrArray *rest_tracks;
};

static inline bool rgs_property_is_transform(RgsProperty property)
{
    return property <= RGS_PROPERTY_SCALE;
}

static inline RgsNodeMirror *rgs_mirror_state(const RgsMirror *mirror, RgsId node)
{
    return &mirror->nodes[rgs_id_slot(node)];
}

// The node that exchanges this property with `node`, or RGS_NONE if the property is left as it is.
RgsId rgs_mirror_counterpart(const RgsMirror *mirror, RgsId node, RgsProperty property);

bool rgs_mirror_is_coupled(const RgsMirror *mirror, RgsId node, RgsProperty property);

// Each rig, and no rig, has a group for looks and then one for transforms: a clip of one character must not
// key another, nor a facial clip the body.
uint32_t rgs_mirror_group_of(const RgsMirror *mirror, RgsId node, RgsProperty property);

// The transform of `node`, from that of its counterpart.
RgsTransform rgs_mirror_transform(const RgsMirror *mirror, RgsId node, const RgsTransform *from);

// Whether only rounding tells the track's values from `other`.
bool rgs_mirror_has_values(const RgsMirror *mirror, const RgsTrack *track, GBytes *other);

// The track that `node` gets from its counterpart's.
RgsTrack rgs_mirror_track(const RgsMirror *mirror, const RgsTrack *source, RgsId node);

// One key with the rest value.
RgsTrack rgs_mirror_rest_track(const RgsMirror *mirror, RgsId id, RgsProperty property, float time);

GArray *rgs_mirror_tracks(const RgsMirror *mirror, const RgsClip *clip);
