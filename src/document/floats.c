#include "document/floats.h"

#include <stdint.h>

int rgs_floats_compare(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

float rgs_floats_quantile(GArray *floats, float share)
{
    g_array_sort(floats, rgs_floats_compare);
    return g_array_index(floats, float, (uint32_t)(share * (float)floats->len));
}
