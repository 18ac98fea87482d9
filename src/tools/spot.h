// Where a piece goes when the pointer is aimed at the level.
#pragma once

#include "tools/implement.h"

typedef struct RgsFitting {
    RgsBounds bounds; // Of the piece as it is turned, around its origin.
    float height;     // Of the grid.
    float step;       // 0 for no snapping.
} RgsFitting;

// The place of its origin: on top of what `level` shows under the pointer, against its side, or under it; or
// else on the grid. `level` may be NULL. False if the pointer is aimed at the sky.
bool rgs_spot_find(const RgsDrawList *level, const RgsAim *aim, const RgsFitting *fitting, vec3s *spot);

enum {
    RGS_LONGEST_ROW = 200
};

typedef struct RgsRowOfSpots {
    vec3s first;
    vec3s stride;
    uint32_t count;
} RgsRowOfSpots;

// From one piece of that size to the next beside it, in whole steps.
float rgs_spot_stride(float size, float step);

// Pieces side by side along X or Z, from `first` towards `towards`.
RgsRowOfSpots rgs_spots_in_row(vec3s first, vec3s towards, const RgsFitting *fitting);

// To a tenth of a millimetre, which keeps a saved level readable.
vec3s rgs_row_spot(const RgsRowOfSpots *row, uint32_t index);
