// What a level's surfaces are, as text to compare.
#pragma once

#include "level/surface_layout.h"

#include <string.h>

// Those of a kind, sorted, with "; " between them: the lowest and the highest corner in the world, the
// material, that of the back if it is another, and the doorways. "0,0,0 4,3,0 Brick/Plaster [1 3]". Freed
// when the test ends.
const char *test_surfaces(const RgsDocument *document, RgsSurfaceKind kind);

#define assert_floors(document, want) g_assert_cmpstr(test_surfaces(document, RGS_SURFACE_FLOOR), ==, want)
#define assert_walls(document, want) g_assert_cmpstr(test_surfaces(document, RGS_SURFACE_WALL), ==, want)
#define assert_ceilings(document, want)                                                                      \
    g_assert_cmpstr(test_surfaces(document, RGS_SURFACE_CEILING), ==, want)
#define assert_has_wall(document, want)                                                                      \
    g_assert_cmpstr(strstr(test_surfaces(document, RGS_SURFACE_WALL), want)                                  \
                        ? (want)                                                                             \
                        : test_surfaces(document, RGS_SURFACE_WALL),                                         \
                    ==, want)
