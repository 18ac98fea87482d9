// Boxes along the axes.
#pragma once

#include <cglm/struct.h>
#include <stdbool.h>

typedef struct RgsBounds {
    vec3s low;
    vec3s high;
} RgsBounds;

#define RGS_BOUNDS_EMPTY ((RgsBounds){{{FLT_MAX, FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}})

bool rgs_bounds_is_empty(RgsBounds bounds);

// A point that is not finite is left out.
void rgs_bounds_add_point(RgsBounds *bounds, vec3s point);

RgsBounds rgs_bounds_of_points(const vec3s *points, size_t count);
RgsBounds rgs_bounds_union(RgsBounds first, RgsBounds second);

// The box around the transformed box.
RgsBounds rgs_bounds_transform(RgsBounds bounds, mat4s matrix);

// `index` is 0 to 7.
vec3s rgs_bounds_corner(RgsBounds bounds, int index);

// Both are zero for an empty box.
vec3s rgs_bounds_center(RgsBounds bounds);
float rgs_bounds_diagonal(RgsBounds bounds);
