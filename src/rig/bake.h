// Bakes a document into the runtime's .rgs format. The document is only read.
#pragma once

#include "rig/pose.h"
#include "rig/travel.h"
#include "rigstep/runtime.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsRig, rgs_rig_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsLocalPose, rgs_local_pose_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsMask, rgs_mask_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsPlayer, rgs_player_free)

typedef struct RgsBakeOptions {
    RgsTurnAxis turn; // What RGS_MOTION_TURN turns about.
    RgsId hips;       // In place of those that are found, or RGS_NONE.
    bool is_precise;  // Leave out only keys that make next to no difference.
} RgsBakeOptions;

#define RGS_BAKE_DEFAULTS ((RgsBakeOptions){.turn = RGS_TURN_Y})

// The file's bytes, which depend on nothing but the arguments. Its animations are `clips` (RgsId) in their
// order, or every clip if that is NULL. A joint's `node` is its node's slot, and no joint is added: travel
// on the hips is taken out as the clip is sampled. `warnings` (char *) may be NULL.
GBytes *rgs_bake(const RgsDocument *document, const GArray *clips, RgsBakeOptions options,
                 GPtrArray *warnings, GError **error);

// The same, loaded for playing.
RgsRig *rgs_bake_rig(const RgsDocument *document, const GArray *clips, RgsBakeOptions options,
                     GError **error);

// The point that the runtime holds a character over as it takes the travel out.
vec3s rgs_bake_home(const RgsBody *body, const RgsPose *rest);

// How far the runtime strays from the editor, in metres: the most at any joint, or at a twentieth of the
// body's `size` from it along one of its axes, at keys and between them.
float rgs_bake_error(const RgsDocument *document, const RgsClip *clip, const RgsRig *rig,
                     const RgsAnimation *animation, float size);
