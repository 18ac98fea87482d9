// Pushing and pulling. It works in the pushed surface's space, on the surfaces that reach the way of its
// side.
#include "level/surface_layout.h"

#include "document/error.h"

const char *const rgs_surface_side_names[] = {"face", "left", "right", "back", "front", "top", NULL};

typedef struct Neighbour {
    uint32_t index;
    RgsSurfaceKind kind;
    RgsExtent extent;
    bool is_taken; // Its bound in the plane goes along.
} Neighbour;

typedef struct Push {
    GArray *layout;
    mat4s world;
    int axis;
    float plane;
    float shift;
    GArray *neighbours; // The pushed one first.
    RgsExtent seam;     // The part of the plane that moves.
} Push;

vec3s rgs_surface_side_direction(RgsSurfaceKind kind, RgsSurfaceSide side)
{
    static const vec3s directions[] = {{{0, 0, 1}},  {{-1, 0, 0}}, {{1, 0, 0}},
                                       {{0, 0, -1}}, {{0, 0, 1}},  {{0, 1, 0}}};
    return directions[side == RGS_SURFACE_FACE && kind != RGS_SURFACE_WALL ? RGS_SURFACE_TOP : side];
}

static bool is_near(float first, float second)
{
    return fabsf(first - second) < RGS_SURFACE_TOLERANCE;
}

static Neighbour *neighbour_at(const Push *push, uint32_t index)
{
    return &g_array_index(push->neighbours, Neighbour, index);
}

static void add_neighbour(Push *push, uint32_t index, mat4s from_world)
{
    Neighbour neighbour = {index, rgs_layout_at(push->layout, index)->kind, .is_taken = false};
    if (rgs_surface_extent(rgs_layout_at(push->layout, index), from_world, &neighbour.extent) &&
        neighbour.extent.low.raw[push->axis] < push->plane + fmaxf(push->shift, 0) + RGS_SURFACE_TOLERANCE &&
        neighbour.extent.high.raw[push->axis] > push->plane + fminf(push->shift, 0) - RGS_SURFACE_TOLERANCE)
        g_array_append_val(push->neighbours, neighbour);
}

static bool has_bound(const RgsExtent *extent, int axis, float place)
{
    return is_near(extent->low.raw[axis], place) || is_near(extent->high.raw[axis], place);
}

static bool is_flat(const Neighbour *neighbour, int axis)
{
    return is_near(neighbour->extent.low.raw[axis], neighbour->extent.high.raw[axis]);
}

static bool is_on_storey(const Push *push, const Neighbour *neighbour)
{
    RgsExtent extent = neighbour->extent;
    extent.high.y += neighbour->kind == RGS_SURFACE_FLOOR ? RGS_SURFACE_SMALLEST : 0;
    extent.low.y -= neighbour->kind == RGS_SURFACE_CEILING ? RGS_SURFACE_SMALLEST : 0;
    return rgs_extent_overlap(extent, push->seam, 1) > RGS_SURFACE_TOLERANCE;
}

// A wall that meets the seam at a right angle.
static bool is_side_wall(const Push *push, const Neighbour *neighbour)
{
    const int along = 2 - push->axis;
    return neighbour->kind == RGS_SURFACE_WALL && is_flat(neighbour, along) &&
           is_on_storey(push, neighbour) &&
           rgs_extent_overlap(neighbour->extent, push->seam, along) > -RGS_SURFACE_TOLERANCE &&
           rgs_extent_overlap(neighbour->extent, push->seam, push->axis) > -RGS_SURFACE_TOLERANCE;
}

// A wall that goes on from the seam is the same side of a room, unless a side wall stands between them.
static bool continues_seam(const Push *push, const Neighbour *wall)
{
    const int along = 2 - push->axis;
    if (wall->kind != RGS_SURFACE_WALL || !is_flat(wall, push->axis) ||
        rgs_extent_overlap(wall->extent, push->seam, along) < -RGS_SURFACE_TOLERANCE)
        return false;
    for (uint32_t i = 0; i < push->neighbours->len; i++) {
        const Neighbour *each = neighbour_at(push, i);
        if (is_side_wall(push, each) && has_bound(&wall->extent, along, each->extent.low.raw[along]))
            return false;
    }
    return true;
}

// The walls in the plane and the floors and ceilings that end there, as far as they hang together.
static void take_seam(Push *push)
{
    const int along = 2 - push->axis;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < push->neighbours->len; i++) {
            Neighbour *each = neighbour_at(push, i);
            if (each->is_taken || !has_bound(&each->extent, push->axis, push->plane) ||
                !is_on_storey(push, each) ||
                (rgs_extent_overlap(each->extent, push->seam, along) < RGS_SURFACE_TOLERANCE &&
                 !continues_seam(push, each)))
                continue;
            each->is_taken = has_grown = true;
            push->seam = (RgsExtent){glms_vec3_minv(push->seam.low, each->extent.low),
                                     glms_vec3_maxv(push->seam.high, each->extent.high)};
            push->seam.low.raw[push->axis] = push->seam.high.raw[push->axis] = push->plane;
        }
    }
}

static bool would_shrink(const Push *push, const Neighbour *neighbour)
{
    return is_near(neighbour->extent.high.raw[push->axis], push->plane) == (push->shift < 0);
}

// Whether a room that stays has the wall as one of its own.
static bool is_needed(const Push *push, const Neighbour *wall)
{
    const int along = 2 - push->axis;
    for (uint32_t i = 0; i < push->neighbours->len; i++) {
        const Neighbour *each = neighbour_at(push, i);
        const bool runs_beside =
            rgs_extent_overlap(each->extent, wall->extent, push->axis) > RGS_SURFACE_TOLERANCE;
        if (!each->is_taken && !is_flat(each, along) && is_on_storey(push, each) &&
            has_bound(&each->extent, along, wall->extent.low.raw[along]) &&
            (each->kind == RGS_SURFACE_WALL ? has_bound(&each->extent, push->axis, push->plane)
                                            : runs_beside))
            return true;
    }
    return false;
}

static void take_side_walls(Push *push)
{
    for (uint32_t i = 0; i < push->neighbours->len; i++) {
        Neighbour *each = neighbour_at(push, i);
        if (is_side_wall(push, each) && has_bound(&each->extent, push->axis, push->plane))
            each->is_taken = !would_shrink(push, each) || !is_needed(push, each);
    }
}

// Whether the ceiling rests on some of the length of the wall.
static bool carries(const Neighbour *wall, const Neighbour *ceiling)
{
    const float x = rgs_extent_overlap(wall->extent, ceiling->extent, 0);
    const float z = rgs_extent_overlap(wall->extent, ceiling->extent, 2);
    return wall->kind == RGS_SURFACE_WALL && ceiling->kind == RGS_SURFACE_CEILING &&
           is_near(wall->extent.high.y, ceiling->extent.low.y) && fminf(x, z) > -RGS_SURFACE_TOLERANCE &&
           fmaxf(x, z) > RGS_SURFACE_TOLERANCE;
}

// The ceilings on the pushed wall, and the walls under those. One that carries another too is not lowered.
static void take_roof(Push *push)
{
    for (uint32_t i = 1; i < push->neighbours->len; i++)
        neighbour_at(push, i)->is_taken = carries(neighbour_at(push, 0), neighbour_at(push, i));
    for (int is_staying = 0; is_staying <= (push->shift < 0); is_staying++) {
        for (uint32_t k = 0; k < push->neighbours->len; k++) {
            const Neighbour *ceiling = neighbour_at(push, k);
            const bool counts = ceiling->kind == RGS_SURFACE_CEILING && ceiling->is_taken != is_staying;
            for (uint32_t i = 1; counts && i < push->neighbours->len; i++) {
                if (carries(neighbour_at(push, i), ceiling))
                    neighbour_at(push, i)->is_taken = !is_staying;
            }
        }
    }
}

static void reshape_to(const Push *push, RgsSurface *surface, RgsExtent extent)
{
    rgs_extent_transform(&extent, glms_mat4_mul(glms_mat4_inv(surface->world), push->world));
    rgs_surface_reshape(surface, extent);
}

static bool move_bound(const Push *push, const Neighbour *neighbour, GError **error)
{
    RgsExtent extent = neighbour->extent;
    float *low = &extent.low.raw[push->axis], *high = &extent.high.raw[push->axis];
    *low += is_near(*low, push->plane) ? push->shift : 0;
    *high += is_near(*high, push->plane) ? push->shift : 0;
    const float length = rgs_surface_round(*high - *low);
    if (!is_flat(neighbour, push->axis) && (length < RGS_SURFACE_SMALLEST || length > RGS_SURFACE_LARGEST))
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "that leaves a %s with a side of %g m, and each must be %g to %g m",
                        rgs_surface_kind_names[neighbour->kind], (double)fmaxf(length, 0),
                        (double)RGS_SURFACE_SMALLEST, (double)RGS_SURFACE_LARGEST);
    reshape_to(push, rgs_layout_at(push->layout, neighbour->index), extent);
    return true;
}

// A side wall that stayed may end before the seam's new place.
static void close_gaps(const Push *push)
{
    for (uint32_t i = 0; i < push->neighbours->len; i++) {
        const Neighbour *each = neighbour_at(push, i);
        if (each->is_taken || !is_side_wall(push, each))
            continue;
        RgsExtent swept = each->extent;
        swept.low.raw[push->axis] = push->plane + fminf(push->shift, 0);
        swept.high.raw[push->axis] = push->plane + fmaxf(push->shift, 0);
        RgsSurface filler = *rgs_layout_at(push->layout, each->index);
        filler.doorway_count = 0;
        reshape_to(push, &filler, swept);
        rgs_layout_append(push->layout, filler);
    }
}

static bool run(Push *push, RgsSurfaceSide side, GError **error)
{
    const RgsSurfaceKind kind = neighbour_at(push, 0)->kind;
    const bool has_seam = push->axis != 1 && (kind != RGS_SURFACE_WALL || side == RGS_SURFACE_FACE);
    neighbour_at(push, 0)->is_taken = true;
    push->seam = neighbour_at(push, 0)->extent;
    push->seam.low.raw[push->axis] = push->seam.high.raw[push->axis] = push->plane;
    push->seam.high.y += kind == RGS_SURFACE_FLOOR ? RGS_STOREY_HEIGHT : 0;
    push->seam.low.y -= kind == RGS_SURFACE_CEILING ? RGS_STOREY_HEIGHT : 0;
    if (has_seam) {
        take_seam(push);
        take_side_walls(push);
    } else if (push->axis == 1) {
        take_roof(push);
    }
    for (uint32_t i = 0; i < push->neighbours->len; i++) {
        if (neighbour_at(push, i)->is_taken && !move_bound(push, neighbour_at(push, i), error))
            return false;
    }
    if (has_seam)
        close_gaps(push);
    for (uint32_t i = 0; i < push->neighbours->len; i++) {
        if (neighbour_at(push, i)->is_taken)
            rgs_layout_settle(push->layout, neighbour_at(push, i)->index);
    }
    return true;
}

bool rgs_layout_push(GArray *layout, uint32_t index, RgsSurfaceSide side, float distance, GError **error)
{
    const RgsSurface *surface = rgs_layout_at(layout, index);
    const vec3s way = rgs_surface_side_direction(surface->kind, side);
    const int axis = way.x != 0 ? 0 : 1 + (way.z != 0);
    if (side != RGS_SURFACE_FACE && axis == rgs_surface_normal_axis(surface->kind))
        return rgs_fail(error, RGS_ERROR_USAGE, "a %s has no %s; its sides are face, left, right, %s",
                        rgs_surface_kind_names[surface->kind], rgs_surface_side_names[side],
                        surface->kind == RGS_SURFACE_WALL ? "and top" : "back and front");
    g_autoptr(GArray) neighbours = g_array_new(FALSE, FALSE, sizeof(Neighbour));
    Push push = {layout,
                 surface->world,
                 axis,
                 way.raw[axis] > 0 ? surface->size.raw[axis] : 0,
                 way.raw[axis] * distance,
                 .neighbours = neighbours};
    const mat4s from_world = glms_mat4_inv(surface->world);
    add_neighbour(&push, index, from_world);
    if (neighbours->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "the %s is scaled to nothing, so it cannot be pushed",
                        rgs_surface_kind_names[surface->kind]);
    for (uint32_t i = 0; i < layout->len; i++) {
        if (i != index)
            add_neighbour(&push, i, from_world);
    }
    return is_near(distance, 0) || run(&push, side, error);
}
