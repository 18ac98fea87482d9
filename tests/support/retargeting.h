// For tests of retargeting: rigs to carry clips between, and measures of the result. All that these give is
// freed when the test ends.
#pragma once

#include "demo/demo.h"
#include "rig/pose.h"
#include "rig/retarget.h"
#include "rig/tags.h"
#include "support/edits.h"

typedef struct TestActor {
    RgsDocument *document;
    RgsDemo demo;
} TestActor;

TestActor test_actor(RgsDemoDefinition definition);

// The first character's first limb of that kind and side, or NULL.
const RgsLimb *test_find_limb(const RgsTags *tags, RgsTag kind, RgsSide side);

// In centimetres under a turned parent, and resting in a pose.
RgsDemoDefinition test_awkward_definition(void);

// Takes the meshes and skins away, and makes a frame of the clip the rest pose, as a file of motion has it.
void test_strip_to_motion(RgsDocument *document, RgsId clip, float time);

// Multiplies the joint's offset from its parent, and binds the skins anew.
void test_stretch(RgsDocument *document, RgsId joint, float factor);

// The same with a factor for each of the world's axes.
void test_stretch_along(RgsDocument *document, RgsId joint, vec3s factors);

RgsDocument *test_open_model(const char *path);

RgsMapping *test_mapping(const RgsDocument *source, const RgsDocument *target);

// The new clip, named "Carried".
RgsId test_carry_with(const RgsMapping *mapping, const RgsDocument *source, RgsId clip, RgsDocument *target);
RgsId test_carry(const RgsDocument *source, RgsId clip, RgsDocument *target);

// A character as a clip plays it.
typedef struct TestPlay {
    const RgsDocument *document;
    RgsId clip;
} TestPlay;

// The farthest apart, in metres, that the two clips put a joint of the demo or a point 10 cm along its axes.
float test_demo_gap(const TestActor *actor, RgsId first, RgsId second);

// The largest angles, in degrees, between bones that answer to each other. Both must face the same way.
typedef struct TestLimbErrors {
    float arms;
    float legs;
    float jolt;    // The largest acceleration of a leg bone's error, over the largest of the source's bones.
    float stretch; // The largest change in a bone's length on the target, as a share.
} TestLimbErrors;

TestLimbErrors test_limb_errors(TestPlay source, TestPlay target);

// Of the balls of the feet while the source's stand, in lengths of each one's own leg.
typedef struct TestFooting {
    float skate;  // Their mean speed along the floor, a second.
    float wobble; // The standard deviation of their height.
    float height; // Their mean height over that at rest.
} TestFooting;

void test_footing(TestPlay source, TestPlay target, TestFooting *of_source, TestFooting *of_target);
