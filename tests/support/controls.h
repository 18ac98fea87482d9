// For tests of controls: the rigs that they run on, and how far two poses lie apart.
#pragma once

#include "rig/controls.h"
#include "support/edits.h"

#define TEST_MILLIMETRE 1e-3

typedef struct TestRig {
    RgsDocument *plain; // Without controls. Its ids hold for `document` too.
    RgsDocument *document;
    RgsId clip; // One in which it walks, if it has any.
    RgsTimeRange range;
    RgsId hips_control;
    float size;
    bool is_valid; // The robot comes with weights that the validator refuses.
} TestRig;

// Adds the test for each generated rig and each shared character, as `path`/NAME.
void test_add_for_rigs(const char *path, void (*test)(const TestRig *rig));

// The time at that share of the clip.
float test_rig_time(const TestRig *rig, float share);

// The largest distance between the poses at any of the rig's joints, or 5 cm from one along its axes, in
// metres.
float test_pose_gap(const TestRig *rig, const RgsPose *first, const RgsPose *second);

// The same over moments of the clip from one share to another, of which most fall between keys.
float test_clip_gap(const TestRig *rig, const RgsDocument *first, const RgsDocument *second, float from,
                    float to);

// Keys the hips down and turning, the legs in IK, and an arm fading from IK to FK.
void test_rig_animate(const TestRig *rig);

#define test_run_in_clip(rig, format, ...)                                                                   \
    test_run((rig)->document, format " --clip @%u", __VA_ARGS__, rgs_id_slot((rig)->clip))
