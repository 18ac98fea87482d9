// Changes to whole curves that keep the motion.
#pragma once

#include "document/curve.h"
#include "document/transform.h"

// A new curve through some of the keys, always the first and last, that at no time strays further than
// `tolerance` from `curve`. `largest_error` gets how far it does. Keys are smooth except at corners and
// steps. If none can go, it is a plain copy. The time taken is linear in the keys.
GArray *rgs_curve_reduce(const GArray *curve, float tolerance, float *largest_error);

// Gives each key the angles nearest to those before it that mean the same rotation. The curves are changed in
// place and need mending. With a NULL among them, the others only lose whole turns. Returns how many keys
// changed.
uint32_t rgs_curves_filter_euler(GArray *const curves[3], RgsRotationOrder order);

// What to put into a curve so that it has a key at `time`, where it has none, and keeps its shape: that key,
// and each neighbour whose slopes would otherwise change, with those slopes fixed.
GArray *rgs_curve_split(const GArray *curve, float time);

// The slope at `time` of the cubic between two neighbouring keys.
float rgs_slope_between(const RgsKey *from, const RgsKey *to, float time);
