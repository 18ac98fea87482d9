// The demo character: a skinned mannequin, 1.8 m tall and exactly symmetric, with four clips. It can be
// rigged in the many ways that exporters have; in world space it looks and moves the same in all of them.
#pragma once

#include "demo/joints.h"
#include "document/document.h"

#include <cglm/struct.h>

// Each starts at 0 s with 30 linear keys a second, and ends in the pose in which it began. Travel is on the
// hips.
typedef enum RgsDemoClip {
    RGS_DEMO_WALK, // One stride straight ahead at an even speed. Its second half mirrors its first.
    RGS_DEMO_LIMP, // One stride that hurries over a hurt right leg.
    RGS_DEMO_TURN, // Three strides along an arc, turning 90° to the left.
    RGS_DEMO_WAVE, // On the spot, with the right hand and the right brow raised.
    RGS_DEMO_CLIP_COUNT,
} RgsDemoClip;

typedef enum RgsDemoDetail {
    RGS_DEMO_FINE,
    RGS_DEMO_COARSE, // The same parts with few triangles.
} RgsDemoDetail;

// With a `unit` other than 1 or an `armature_rotation`, the joints stand under an armature node, which also
// carries `facing` and `position`. Bind space is that node's space, or world space if there is none.
typedef struct RgsDemoDefinition {
    uint32_t axes_seed; // Other than 0, it gives every joint random axes of its own.
    float unit;         // The armature's scale: 0.01 puts the joints in centimetres.
    versors armature_rotation;
    float facing;       // Degrees about +Y. At 0 it faces +Z, with its left on +X.
    vec3s position;     // Metres.
    bool nameless;      // The joints have no names.
    bool has_root;      // A joint on the ground above the hips, which no clip moves.
    bool posed_rest;    // The nodes rest in a lopsided pose, not in the bind pose.
    bool negative_side; // The right arm and leg hang from a scale of (−1, 1, 1).
    bool two_skins;     // The face has a skin of its own, with the joints from the hips to the head.
    RgsDemoDetail detail;
} RgsDemoDefinition;

// What was built. Whatever the definition leaves out is RGS_NONE.
typedef struct RgsDemo {
    RgsId joints[RGS_DEMO_JOINT_COUNT];
    RgsId root;
    RgsId armature;
    RgsId body; // The node with the body's mesh.
    RgsId face; // The node with the morph targets: brow_L, then brow_R.
    RgsId skins[2];
    RgsId clips[RGS_DEMO_CLIP_COUNT];
} RgsDemo;

RgsDemoDefinition rgs_demo_default(void);

// Adds the character to the shown scene, inside the caller's transaction.
RgsDemo rgs_demo_build(RgsDocument *document, const RgsDemoDefinition *definition);
