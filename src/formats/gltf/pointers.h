// Animation through KHR_animation_pointer that is kept but not played, and must still be valid after edits.
// For the calls that change it, the document is in a transaction.
#pragma once

#include "document/document.h"
#include "document/track.h"

typedef struct RgsGltfAnimated {
    RgsId material;     // RGS_NONE if the track animates none.
    const char *member; // Its path in the material, such as "normalTexture/scale".
} RgsGltfAnimated;

RgsGltfAnimated rgs_gltf_animated_material(const RgsTrack *track);

// Removes the tracks that animate a member of a map that an edit took out, such as its transform: a pointer
// must lead to something.
void rgs_gltf_drop_dangling_pointers(RgsDocument *document);

// A clip may animate all of a node's morph weights or single ones, but not both. Where an edited clip has
// both, each single one becomes that weight's curve, or gives way with a warning if it has one.
void rgs_gltf_fold_weight_pointers(RgsDocument *document, GPtrArray *warnings);
