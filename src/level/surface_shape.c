// The rectangle of a surface, and its doorways.
#include "level/surfaces.h"

#include <string.h>

const char *const rgs_surface_kind_names[] = {"floor", "wall", "ceiling", NULL};

float rgs_surface_round(float length)
{
    return (float)(round((double)length * 1e4) / 1e4) + 0.0F;
}

RgsExtent rgs_extent_between(vec3s first, vec3s second)
{
    return (RgsExtent){glms_vec3_minv(first, second), glms_vec3_maxv(first, second)};
}

bool rgs_extent_transform(RgsExtent *extent, mat4s matrix)
{
    for (int axis = 0; axis < 3; axis++) {
        const vec3s column = glms_vec3_abs(glms_vec3(matrix.col[axis]));
        if (!(glms_vec3_hadd(column) < 1.0005F * glms_vec3_max(column)))
            return false;
    }
    *extent =
        rgs_extent_between(glms_mat4_mulv3(matrix, extent->low, 1), glms_mat4_mulv3(matrix, extent->high, 1));
    return true;
}

float rgs_extent_overlap(RgsExtent first, RgsExtent second, int axis)
{
    return fminf(first.high.raw[axis], second.high.raw[axis]) -
           fmaxf(first.low.raw[axis], second.low.raw[axis]);
}

bool rgs_surface_extent(const RgsSurface *surface, mat4s from_world, RgsExtent *extent)
{
    *extent = (RgsExtent){.high = surface->size};
    return !surface->is_erased && rgs_extent_transform(extent, glms_mat4_mul(from_world, surface->world));
}

bool rgs_surface_open(RgsSurface *wall, RgsDoorway doorway)
{
    doorway =
        (RgsDoorway){rgs_surface_round(fmaxf(doorway.start, 0)),
                     rgs_surface_round(fminf(doorway.end, wall->size.x)), rgs_surface_round(doorway.height)};
    if (!(doorway.end - doorway.start > RGS_SURFACE_TOLERANCE && doorway.height > RGS_SURFACE_TOLERANCE))
        return true;
    uint32_t first = 0;
    while (first < wall->doorway_count && wall->doorways[first].end < doorway.start - RGS_SURFACE_TOLERANCE)
        first++;
    uint32_t after = first;
    for (; after < wall->doorway_count && wall->doorways[after].start < doorway.end + RGS_SURFACE_TOLERANCE;
         after++) {
        const RgsDoorway *met = &wall->doorways[after];
        doorway = (RgsDoorway){fminf(doorway.start, met->start), fmaxf(doorway.end, met->end),
                               fmaxf(doorway.height, met->height)};
    }
    if (after == first && wall->doorway_count == RGS_MOST_DOORWAYS)
        return false;
    memmove(wall->doorways + first + 1, wall->doorways + after,
            (wall->doorway_count - after) * sizeof doorway);
    wall->doorways[first] = doorway;
    wall->doorway_count = wall->doorway_count + 1 - (after - first);
    wall->is_changed = true;
    return true;
}

int rgs_surface_doorway_at(const RgsSurface *wall, float place)
{
    for (uint32_t i = 0; i < wall->doorway_count; i++) {
        if (place >= wall->doorways[i].start && place <= wall->doorways[i].end)
            return (int)i;
    }
    return -1;
}

void rgs_surface_reshape(RgsSurface *surface, RgsExtent extent)
{
    const RgsSurface before = *surface;
    surface->world = glms_translate(surface->world, extent.low);
    for (int axis = 0; axis < 3; axis++)
        surface->size.raw[axis] = rgs_surface_round(extent.high.raw[axis] - extent.low.raw[axis]);
    surface->size.raw[rgs_surface_normal_axis(surface->kind)] = 0;
    surface->is_changed = true;
    surface->doorway_count = 0;
    for (uint32_t i = 0; i < before.doorway_count; i++) {
        const RgsDoorway *doorway = &before.doorways[i];
        rgs_surface_open(surface, (RgsDoorway){doorway->start - extent.low.x, doorway->end - extent.low.x,
                                               doorway->height - extent.low.y});
    }
}
