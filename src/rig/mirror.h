// Mirrors clips, by the symmetry of their rigs.
#pragma once

#include "document/clip.h"
#include "rig/symmetry.h"

typedef struct RgsMirror RgsMirror;

// Prepares once for any number of clips. The document and the symmetry must outlive it.
RgsMirror *rgs_mirror_new(const RgsDocument *document, const RgsSymmetry *symmetry);
void rgs_mirror_free(RgsMirror *mirror);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsMirror, rgs_mirror_free)

// Whether the clip moves a symmetric rig. A clip that moves no node needs only something with two sides.
bool rgs_mirror_applies(const RgsMirror *mirror, const RgsClip *clip);

// Turns a clip that is being edited into its mirror image.
void rgs_mirror_clip(RgsMirror *mirror, RgsClip *clip);

// Whether `other` holds exactly the keys that mirroring `clip` gives.
bool rgs_mirror_gives(RgsMirror *mirror, const RgsClip *clip, const RgsClip *other);

// What fell short of an exact mirror image.
typedef enum RgsMirrorNote {
    RGS_MIRROR_RESAMPLED,    // Uneven scale in the bind pose ties rotation and scale together.
    RGS_MIRROR_APPROXIMATED, // Its partner's uneven scale lies along axes that it does not have.
    RGS_MIRROR_KEPT,         // It has no partner, so its keys are the source's.
    RGS_MIRROR_BAKED,        // Its channels mix those of its partner, whose curves became ordinary keys.
    RGS_MIRROR_NOTE_COUNT,
} RgsMirrorNote;

// The nodes that a note held for, in any clip so far. Free with g_array_unref.
GArray *rgs_mirror_noted(const RgsMirror *mirror, RgsMirrorNote note);
