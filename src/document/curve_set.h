// The curves behind a track, one for each channel of its property. A rotation has three, in degrees.
#pragma once

#include "document/curve.h"
#include "document/track.h"
#include "document/transform.h"

typedef struct RgsComponentCurve {
    GArray *keys;   // NULL if this channel has none;
    float constant; // then it has this value, which follows the rest value.
} RgsComponentCurve;

// Counted, and never changed once a track holds it.
struct RgsCurveSet {
    bool is_rotation;
    RgsRotationOrder order;
    uint32_t count;
    RgsComponentCurve curves[];
};

// With no keys.
RgsCurveSet *rgs_curve_set_new(RgsProperty property, uint32_t count, RgsRotationOrder order);
// Shares the key arrays, so replace one rather than change it.
RgsCurveSet *rgs_curve_set_copy(const RgsCurveSet *set);
const RgsCurveSet *rgs_curve_set_ref(const RgsCurveSet *set);
// Takes NULL too.
void rgs_curve_set_unref(const RgsCurveSet *set);

float rgs_curve_set_component(const RgsCurveSet *set, uint32_t component, float time);

// Writes what a track would: `count` floats, or a quaternion.
void rgs_curve_set_sample(const RgsCurveSet *set, float time, float *value);

// Curves that play as a track's own keys do. They pass through every key; a rotation has no flips, and gets
// more keys only where its angles would otherwise stray by 0.02° from the spherical path.
RgsCurveSet *rgs_curve_set_from_keys(const RgsTrack *track, RgsRotationOrder order);

// Gives a track with curves the linear or stepped keys that play the same, to `tolerance` in the property's
// units (degrees for a rotation). With an infinite one it only marks the curves' range, at once.
void rgs_track_bake(RgsTrack *track, float tolerance);
