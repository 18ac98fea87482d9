// Finds surfaces by their place on the plan, without walking all of them.
#pragma once

#include "level/surfaces.h"

typedef struct RgsFloors RgsFloors;

// Of a layout's floors. One that is turned askew counts as the box around it.
RgsFloors *rgs_floors_new(const GArray *layout);
void rgs_floors_free(RgsFloors *floors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsFloors, rgs_floors_free)

// Whether one lies under the point, no further down than `depth`.
bool rgs_floors_lie_under(const RgsFloors *floors, vec3s point, float depth);

typedef struct RgsOverlap {
    RgsId node;
    RgsId earlier;
} RgsOverlap;

// One (RgsOverlap) for each of the layout's surfaces that lies in an earlier one, wholly or in part.
GArray *rgs_layout_find_overlaps(const GArray *layout);
