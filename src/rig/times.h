// Lists of moments, and how far a track's values lie apart.
#pragma once

#include "document/track.h"

// Frames a second, for a clip that states no rate.
#define RGS_USUAL_FRAME_RATE 30.0F

// Sorts `times` (float) and drops those that repeat.
void rgs_times_settle(GArray *times);

// In degrees for a rotation, else the largest difference of a component.
float rgs_track_difference(const RgsTrack *track, const float *a, const float *b);
