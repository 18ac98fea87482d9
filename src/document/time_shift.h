// Moving a key in time without rounding it off its frame.
#pragma once

#include <float.h>
#include <math.h>

// The frames of 24, 25, 30, 48, 50, 60, 100 and 120 a second all fall on these.
#define RGS_TICKS_A_SECOND 1200.0

// In floats 0.6 - 0.2 is more than 0.4, and a step there would come a frame late.
static inline float rgs_time_shift(float time, float shift)
{
    const double sum = (double)time + (double)shift;
    const double tick = round(sum * RGS_TICKS_A_SECOND) / RGS_TICKS_A_SECOND;
    const float rounding = FLT_EPSILON * (fabsf(time) + fabsf(shift));
    return (float)(shift != 0 && fabs(tick - sum) <= (double)rounding ? tick : sum);
}
