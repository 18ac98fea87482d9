#include "rig/times.h"

#include "document/floats.h"
#include "document/transform.h"

void rgs_times_settle(GArray *times)
{
    g_array_sort(times, rgs_floats_compare);
    uint32_t count = MIN(times->len, 1);
    for (uint32_t i = 1; i < times->len; i++) {
        if (g_array_index(times, float, i) > g_array_index(times, float, count - 1))
            g_array_index(times, float, count++) = g_array_index(times, float, i);
    }
    g_array_set_size(times, count);
}

float rgs_track_difference(const RgsTrack *track, const float *a, const float *b)
{
    if (track->property == RGS_PROPERTY_ROTATION)
        return rgs_rotation_angle(rgs_rotation_at(a), rgs_rotation_at(b));
    float most = 0;
    for (uint32_t i = 0; i < track->width; i++)
        most = fmaxf(most, fabsf(a[i] - b[i]));
    return most;
}
