// Putting floats in order.
#pragma once

#include <glib.h>

// For sorting floats.
int rgs_floats_compare(const void *a, const void *b);

// Sorts `floats`, of which there is at least one, and gives the one that `share` (under 1) of them lie below.
float rgs_floats_quantile(GArray *floats, float share);
