#include "tools/spot.h"

#include "tools/picking.h"

// The least upward share of the normal of a face that things stand on: 45°.
static const float least_level = 0.7F;
// A model that reaches further than this below its origin is lifted out of the floor. A tile is not.
static const float deepest_footing = 0.2F;
static const float least_stride = 0.1F;

static vec3s on_grid(vec3s point, float step)
{
    return (vec3s){{rgs_snap(point.x, step), point.y, rgs_snap(point.z, step)}};
}

static vec3s against_side(const RgsSurfaceHit *hit, const RgsFitting *fitting)
{
    vec3s spot = on_grid(hit->point, fitting->step);
    if (fitting->step > 0)
        spot.y = fitting->height + floorf((spot.y - fitting->height) / fitting->step) * fitting->step;
    const vec3s out = glms_vec3_normalize((vec3s){{hit->normal.x, 0, hit->normal.z}});
    float reach = -FLT_MAX;
    for (int corner = 0; corner < 8; corner++)
        reach = fmaxf(reach, -glms_vec3_dot(rgs_bounds_corner(fitting->bounds, corner), out));
    return glms_vec3_muladds(out, reach - glms_vec3_dot(glms_vec3_sub(spot, hit->point), out), spot);
}

static vec3s standing_at(vec3s point, const RgsFitting *fitting)
{
    point.y -= fitting->bounds.low.y < -deepest_footing ? fitting->bounds.low.y : 0;
    return on_grid(point, fitting->step);
}

bool rgs_spot_find(const RgsDrawList *level, const RgsAim *aim, const RgsFitting *fitting, vec3s *spot)
{
    RgsSurfaceHit hit;
    vec3s ground;
    const bool has_ground = rgs_aim_at_height(aim, fitting->height, &ground);
    // What lies well below the grid belongs to another storey.
    const bool has_hit = level && rgs_pick_surface(level, &aim->lens, aim->pixel, &hit) &&
                         (!has_ground || hit.point.y > fitting->height - deepest_footing / 4);
    if (!has_hit && !has_ground)
        return false;
    if (!has_hit || hit.normal.y > least_level) {
        *spot = standing_at(has_hit ? hit.point : ground, fitting);
    } else if (hit.normal.y < -least_level) {
        *spot = on_grid(hit.point, fitting->step);
        spot->y -= fitting->bounds.high.y;
    } else {
        *spot = against_side(&hit, fitting);
    }
    return true;
}

float rgs_spot_stride(float size, float step)
{
    // A piece that is a little over a whole number of steps, by a moulding say, still tiles by that number.
    static const float overhang = 0.2F;
    return step > 0 ? fmaxf(ceilf(size / step - overhang), 1) * step : fmaxf(size, least_stride);
}

RgsRowOfSpots rgs_spots_in_row(vec3s first, vec3s towards, const RgsFitting *fitting)
{
    const vec3s way = glms_vec3_sub(towards, first);
    const int axis = fabsf(way.x) >= fabsf(way.z) ? 0 : 2;
    const float stride =
        rgs_spot_stride(fitting->bounds.high.raw[axis] - fitting->bounds.low.raw[axis], fitting->step);
    RgsRowOfSpots row = {.first = first};
    row.stride.raw[axis] = copysignf(stride, way.raw[axis]);
    row.count = (uint32_t)fminf(1 + floorf(fabsf(way.raw[axis]) / stride + 0.25F), RGS_LONGEST_ROW);
    return row;
}

vec3s rgs_row_spot(const RgsRowOfSpots *row, uint32_t index)
{
    vec3s spot = glms_vec3_muladds(row->stride, (float)index, row->first);
    for (int axis = 0; axis < 3; axis++)
        spot.raw[axis] = (float)(round((double)spot.raw[axis] * 1e4) / 1e4) + 0.0F;
    return spot;
}
