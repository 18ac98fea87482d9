#include "render/bounds.h"

bool rgs_bounds_is_empty(RgsBounds bounds)
{
    return bounds.low.x > bounds.high.x;
}

void rgs_bounds_add_point(RgsBounds *bounds, vec3s point)
{
    if (!isfinite(point.x + point.y + point.z))
        return;
    bounds->low = glms_vec3_minv(bounds->low, point);
    bounds->high = glms_vec3_maxv(bounds->high, point);
}

RgsBounds rgs_bounds_of_points(const vec3s *points, size_t count)
{
    RgsBounds bounds = RGS_BOUNDS_EMPTY;
    for (size_t i = 0; i < count; i++)
        rgs_bounds_add_point(&bounds, points[i]);
    return bounds;
}

RgsBounds rgs_bounds_union(RgsBounds first, RgsBounds second)
{
    return (RgsBounds){glms_vec3_minv(first.low, second.low), glms_vec3_maxv(first.high, second.high)};
}

vec3s rgs_bounds_corner(RgsBounds bounds, int index)
{
    return (vec3s){{index & 1 ? bounds.high.x : bounds.low.x, index & 2 ? bounds.high.y : bounds.low.y,
                    index & 4 ? bounds.high.z : bounds.low.z}};
}

RgsBounds rgs_bounds_transform(RgsBounds bounds, mat4s matrix)
{
    RgsBounds result = RGS_BOUNDS_EMPTY;
    for (int i = 0; i < 8 && !rgs_bounds_is_empty(bounds); i++)
        rgs_bounds_add_point(&result, glms_mat4_mulv3(matrix, rgs_bounds_corner(bounds, i), 1));
    return result;
}

vec3s rgs_bounds_center(RgsBounds bounds)
{
    return rgs_bounds_is_empty(bounds) ? glms_vec3_zero() : glms_vec3_center(bounds.low, bounds.high);
}

float rgs_bounds_diagonal(RgsBounds bounds)
{
    return rgs_bounds_is_empty(bounds) ? 0 : glms_vec3_distance(bounds.low, bounds.high);
}
