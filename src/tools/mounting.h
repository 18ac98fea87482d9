// Where a piece goes whose type has a `mount`: in a doorway, flat on a wall, or under the ceiling.
#pragma once

#include "document/type.h"
#include "tools/building_site.h"

typedef struct RgsMounting {
    vec3s spot;
    vec3s angles;       // Degrees.
    bool is_on_wall;    // Which gave it those angles.
    bool needs_doorway; // The wall has none there yet.
} RgsMounting;

// `loose` is where a piece without a mount would go for the site's aim. It is given back if there is nothing
// to mount this one on. `bounds` are the piece's own.
RgsMounting rgs_mounting_find(RgsSite site, RgsMount mount, RgsBounds bounds, RgsMounting loose);
