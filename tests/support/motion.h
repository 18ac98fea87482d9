// Running root-motion, and checking what it must never change.
#pragma once

#include "commands/call.h"
#include "rig/body.h"

// Runs `root-motion` with options such as "--axes xy". NULL on an error.
RgsReport *test_root_motion(RgsDocument *document, const char *options, GError **error);

// A number from a report's entry for one clip.
double test_clip_number(const RgsReport *report, size_t clip, const char *key);

// In every clip, at `moments` times that mostly fall between keys, each node of `before` but `except` is
// where it is in `after`, to 0.05% of the body's size. With the inverse binds checked too, no vertex moves.
void test_assert_same_look(const RgsDocument *before, const RgsDocument *after, RgsId except, int moments);

// A rigid motion of the world, at a share of the clip from 0 to 1.
typedef struct TestStep {
    vec3s offset;
    vec3s angles; // Degrees, about the moved node.
} TestStep;

typedef struct TestMotion {
    TestStep (*step)(float share);
    uint32_t keys;
    RgsInterpolation interpolation;
    float start; // It lasts a second from there.
} TestMotion;

// A cubic gets flat tangents.
void test_key_motion(RgsDocument *document, RgsClip *clip, RgsId node, TestMotion motion);
