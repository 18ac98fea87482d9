// What most tests need: scratch files, the shared assets, seeded numbers and comparisons.
#pragma once

#include "document/transform.h"

#include <glib.h>

// A path in the running test's scratch folder, whose own folder exists. All go when the test ends.
const char *test_scratch(const char *name);

// A path under ../shared/assets. NULL, with the test marked as skipped, if the assets are not there.
const char *test_asset(const char *name);

// The same numbers in every run. Freed when the test ends.
GRand *test_random(guint32 seed);
float test_random_between(GRand *random, float low, float high);
versors test_random_rotation(GRand *random);

#define assert_near(got, want, tolerance)                                                                    \
    g_assert_cmpfloat(fabs((double)(got) - (double)(want)), <=, tolerance)
#define assert_vec3_near(got, want, tolerance) g_assert_cmpfloat(glms_vec3_distance(got, want), <=, tolerance)

// The error is set, and its message holds `part`.
#define assert_error_holds(error, part) g_assert_cmpstr(test_error_part(error, part), ==, part)
const char *test_error_part(const GError *error, const char *part);
