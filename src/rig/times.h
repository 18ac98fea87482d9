// Lists of moments, and how far a track's values lie apart.
#pragma once

#include "document/track.h"

// For sorting floats.
int rgs_floats_compare(const void *a, const void *b);

// Sorts `floats`, of which there is at least one, and gives the one that `share` (under 1) of them lie below.
float rgs_floats_quantile(GArray *floats, float share);

// Sorts `times` (float) and drops those that repeat.
void rgs_times_settle(GArray *times);

// In degrees for a rotation, else the largest difference of a component.
float rgs_track_difference(const RgsTrack *track, const float *a, const float *b);
