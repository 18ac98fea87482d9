// A curve: the keys of one channel as an animator sets them, in a GArray of RgsKey that is sorted by time.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum RgsTangent {
    RGS_TANGENT_AUTO, // Smooth, and never past its neighbours.
    RGS_TANGENT_FLAT,
    RGS_TANGENT_LINEAR,
    RGS_TANGENT_STEP,   // Holds until the next key.
    RGS_TANGENT_FIXED,  // One slope, set by hand.
    RGS_TANGENT_BROKEN, // Two slopes, set by hand.
    RGS_TANGENT_COUNT,
} RgsTangent;

// "auto" and so on, ended by NULL.
extern const char *const rgs_tangent_names[RGS_TANGENT_COUNT + 1];

// Keys nearer than this many seconds are the same key, so that a typed time finds a float's.
#define RGS_SAME_TIME 1e-4F

typedef struct RgsKey {
    float time;
    float value;
    float in_slope; // Units a second. Derived, unless the tangent is fixed or broken.
    float out_slope;
    RgsTangent tangent;
} RgsKey;

static inline RgsKey *rgs_curve_key(const GArray *curve, uint32_t index)
{
    return &g_array_index(curve, RgsKey, index);
}

// A copy of `curve`, or an empty one for NULL.
GArray *rgs_curve_copy(const GArray *curve);

// How many keys are at or before that time.
uint32_t rgs_curve_keys_up_to(const GArray *curve, float time);

// The index of the key at that time, or -1. `curve` may be NULL.
int rgs_curve_find(const GArray *curve, float time);

// Inserts the key, or replaces the one at its time, which keeps its exact time.
void rgs_curve_put(GArray *curve, RgsKey key);

// After any change to keys: sorts them, lets the later in the array win where two have the same time, and
// derives the slopes.
void rgs_curve_mend(GArray *curve);

// The curve has at least one key. The first and last keys hold outside their range.
float rgs_curve_evaluate(const GArray *curve, float time);

// The curve between two neighbouring keys.
float rgs_curve_between(const RgsKey *from, const RgsKey *to, float time);
