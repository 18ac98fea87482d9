// Doorways that go through every wall at one place.
#include "level/surface_layout.h"

#include "document/error.h"

#include <string.h>

// From the middle of one wall to that of another which counts as standing against it.
static const float reach = 1.5F * RGS_WALL_THICKNESS;

int rgs_layout_wall_at(const GArray *layout, vec3s point)
{
    int nearest = -1;
    float least = reach;
    for (uint32_t i = 0; i < layout->len; i++) {
        const RgsSurface *wall = rgs_layout_at(layout, i);
        if (wall->kind != RGS_SURFACE_WALL || wall->is_erased)
            continue;
        const vec3s own = glms_mat4_mulv3(glms_mat4_inv(wall->world), point, 1);
        const float distance = hypotf(own.z, own.x - glm_clamp(own.x, 0, wall->size.x));
        if (distance < least && own.y > -RGS_SURFACE_TOLERANCE &&
            own.y < wall->size.y - RGS_SURFACE_TOLERANCE) {
            least = distance;
            nearest = (int)i;
        }
    }
    return nearest;
}

// Turns a doorway of a wall that is placed by `world` into the same in `wall`. False if it misses that.
static bool carry(RgsDoorway *doorway, mat4s world, const RgsSurface *wall)
{
    RgsExtent extent = {{{doorway->start, 0, 0}}, {{doorway->end, doorway->height, 0}}};
    if (wall->kind != RGS_SURFACE_WALL || wall->is_erased ||
        !rgs_extent_transform(&extent, glms_mat4_mul(glms_mat4_inv(wall->world), world)))
        return false;
    *doorway = (RgsDoorway){extent.low.x, extent.high.x, extent.high.y};
    const RgsExtent own = {.high = wall->size};
    return fabsf(extent.low.z) < reach && extent.low.y < RGS_SURFACE_TOLERANCE &&
           rgs_extent_overlap(extent, own, 0) > RGS_SURFACE_TOLERANCE &&
           rgs_extent_overlap(extent, own, 1) > RGS_SURFACE_TOLERANCE;
}

bool rgs_layout_cut_doorway(GArray *layout, uint32_t index, RgsDoorway doorway, GError **error)
{
    const mat4s world = rgs_layout_at(layout, index)->world;
    for (uint32_t i = 0; i < layout->len; i++) {
        RgsDoorway own = doorway;
        if (carry(&own, world, rgs_layout_at(layout, i)) && !rgs_surface_open(rgs_layout_at(layout, i), own))
            return rgs_fail(error, RGS_ERROR_UNSUITABLE, "a wall can have %d doorways at most",
                            RGS_MOST_DOORWAYS);
    }
    return true;
}

// Fills in those that meet `hole`, and adds them to `filled` (RgsSurface: copies with that one doorway).
static void fill_around(GArray *layout, const RgsSurface *hole, GArray *filled)
{
    for (uint32_t i = 0; i < layout->len; i++) {
        RgsSurface *wall = rgs_layout_at(layout, i);
        // A little wider, to reach the other half of one that lies across a joint.
        RgsDoorway own = {hole->doorways[0].start - 3 * RGS_SURFACE_TOLERANCE,
                          hole->doorways[0].end + 3 * RGS_SURFACE_TOLERANCE, hole->doorways[0].height};
        if (wall->doorway_count == 0 || !carry(&own, hole->world, wall))
            continue;
        for (uint32_t k = wall->doorway_count; k-- > 0;) {
            if (wall->doorways[k].start > own.end || wall->doorways[k].end < own.start)
                continue;
            const RgsSurface found = {wall->world, .doorways = {wall->doorways[k]}};
            g_array_append_val(filled, found);
            memmove(wall->doorways + k, wall->doorways + k + 1, (--wall->doorway_count - k) * sizeof own);
            wall->is_changed = true;
        }
    }
}

bool rgs_layout_fill_doorway(GArray *layout, uint32_t index, float place)
{
    const RgsSurface *wall = rgs_layout_at(layout, index);
    const int number = rgs_surface_doorway_at(wall, place);
    if (number < 0)
        return false;
    g_autoptr(GArray) holes = g_array_new(FALSE, FALSE, sizeof(RgsSurface));
    RgsSurface hole = {wall->world, .doorways = {wall->doorways[number]}};
    g_array_append_val(holes, hole);
    for (uint32_t i = 0; i < holes->len; i++) {
        hole = *rgs_layout_at(holes, i);
        fill_around(layout, &hole, holes);
    }
    return true;
}
