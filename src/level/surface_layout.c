// Adding and erasing.
#include "level/surface_layout.h"

#include "document/error.h"

static const float farthest = 10000; // Beyond it, floats are coarser than a millimetre.

int rgs_layout_find(const GArray *layout, RgsId node)
{
    for (uint32_t i = 0; i < layout->len; i++) {
        if (rgs_layout_at(layout, i)->node == node)
            return (int)i;
    }
    return -1;
}

// Cuts `extent`, which is in the surface's space, down to what it covers of it. False if that is nothing.
static bool clip_to(const RgsSurface *surface, RgsExtent *extent)
{
    const RgsExtent own = {.high = surface->size};
    for (int axis = 0; axis < 3; axis++) {
        const bool is_flat = axis == rgs_surface_normal_axis(surface->kind);
        if (!(rgs_extent_overlap(own, *extent, axis) >
              (is_flat ? -RGS_SURFACE_TOLERANCE : RGS_SURFACE_TOLERANCE)))
            return false;
    }
    *extent = (RgsExtent){glms_vec3_maxv(own.low, extent->low), glms_vec3_minv(own.high, extent->high)};
    extent->low.raw[rgs_surface_normal_axis(surface->kind)] = 0;
    return true;
}

// What `cover` covers of `surface`, in the space of that.
static bool find_covered(const RgsSurface *surface, const RgsSurface *cover, RgsExtent *extent)
{
    // Most are far apart, which is seen without an inverse.
    const float reach = glms_vec3_norm(glms_mat4_mulv3(surface->world, surface->size, 0)) +
                        glms_vec3_norm(glms_mat4_mulv3(cover->world, cover->size, 0));
    return !surface->is_erased && surface->kind == cover->kind &&
           glms_vec4_distance(surface->world.col[3], cover->world.col[3]) < reach &&
           rgs_surface_extent(cover, glms_mat4_inv(surface->world), extent) && clip_to(surface, extent);
}

bool rgs_surfaces_overlap(const RgsSurface *first, const RgsSurface *second)
{
    RgsExtent covered;
    return find_covered(first, second, &covered);
}

// The first piece that is left keeps the node, and the others are appended.
static void subtract(GArray *layout, uint32_t index, RgsExtent hole)
{
    const RgsSurface whole = *rgs_layout_at(layout, index);
    rgs_layout_at(layout, index)->is_erased = rgs_layout_at(layout, index)->is_changed = true;
    RgsExtent rest = {.high = whole.size};
    for (int side = 0; side < 6; side++) {
        const int axis = side / 2;
        RgsExtent part = rest;
        if (side % 2)
            part.low.raw[axis] = rest.high.raw[axis] = hole.high.raw[axis];
        else
            part.high.raw[axis] = rest.low.raw[axis] = hole.low.raw[axis];
        if (part.high.raw[axis] - part.low.raw[axis] < RGS_SURFACE_TOLERANCE)
            continue;
        RgsSurface piece = whole;
        rgs_surface_reshape(&piece, part);
        if (rgs_layout_at(layout, index)->is_erased) {
            *rgs_layout_at(layout, index) = piece;
        } else {
            piece.node = RGS_NONE;
            g_array_append_val(layout, piece);
        }
    }
}

static void take_out(GArray *layout, uint32_t index, const RgsSurface *cover)
{
    RgsExtent hole;
    if (find_covered(rgs_layout_at(layout, index), cover, &hole))
        subtract(layout, index, hole);
}

void rgs_layout_settle(GArray *layout, uint32_t index)
{
    const RgsSurface settled = *rgs_layout_at(layout, index);
    const uint32_t count = layout->len;
    RgsExtent covered;
    for (uint32_t i = 0; i < count; i++) {
        if (i == index || !find_covered(&settled, rgs_layout_at(layout, i), &covered))
            continue;
        if (settled.kind != RGS_SURFACE_WALL) {
            take_out(layout, i, &settled);
            continue;
        }
        const RgsSurface other = *rgs_layout_at(layout, i);
        for (uint32_t piece = layout->len; piece-- > count;)
            take_out(layout, piece, &other);
        take_out(layout, index, &other);
    }
}

void rgs_layout_append(GArray *layout, RgsSurface surface)
{
    surface.node = RGS_NONE;
    surface.is_changed = true;
    g_array_append_val(layout, surface);
    rgs_layout_settle(layout, layout->len - 1);
}

void rgs_layout_erase(GArray *layout, uint32_t index, RgsExtent extent)
{
    RgsSurface cover = *rgs_layout_at(layout, index);
    extent.low.raw[rgs_surface_normal_axis(cover.kind)] = 0;
    rgs_surface_reshape(&cover, extent);
    for (uint32_t i = layout->len; i-- > 0;)
        take_out(layout, i, &cover);
}

static RgsSurface plan(RgsSurfaceKind kind, const RgsBuilding *building)
{
    const vec3s from = building->from, to = {{building->to.x, from.y, building->to.z}};
    const RgsExtent extent = rgs_extent_between(from, to);
    RgsSurface surface = {glms_translate_make(extent.low), glms_vec3_sub(extent.high, extent.low),
                          .kind = kind, .materials = {building->materials[kind], building->materials[kind]}};
    if (kind == RGS_SURFACE_WALL) {
        const vec3s along = glms_vec3_normalize(glms_vec3_sub(to, from));
        surface.world = glms_translate_make(from);
        surface.world.col[0] = glms_vec4(along, 0);
        surface.world.col[2] = (vec4s){{-along.z, 0, along.x, 0}};
        surface.size = (vec3s){{glms_vec3_distance(from, to), building->height, 0}};
    }
    rgs_surface_reshape(&surface, (RgsExtent){.high = surface.size});
    return surface;
}

bool rgs_layout_add(GArray *layout, RgsSurfaceKind kind, const RgsBuilding *building, GError **error)
{
    const RgsSurface surface = plan(kind, building);
    const float first = surface.size.x, second = surface.size.y + surface.size.z;
    if (glms_vec3_max(glms_vec3_abs(building->from)) > farthest)
        return rgs_fail(error, RGS_ERROR_USAGE, "surfaces must be within %g m of the origin",
                        (double)farthest);
    if (!(fminf(first, second) >= RGS_SURFACE_SMALLEST && fmaxf(first, second) <= RGS_SURFACE_LARGEST))
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "the %s would be %g by %g m, and each side must be %g to %g m",
                        rgs_surface_kind_names[kind], (double)first, (double)second,
                        (double)RGS_SURFACE_SMALLEST, (double)RGS_SURFACE_LARGEST);
    rgs_layout_append(layout, surface);
    return true;
}

// Gives the side of each wall that lies along `model` the material of its front. A wall that goes on beyond
// it is parted there, since the rest may be another room's.
static void paint_shared(GArray *layout, const RgsSurface *model)
{
    for (uint32_t i = layout->len; i-- > 0;) {
        RgsSurface shared = *rgs_layout_at(layout, i);
        const bool is_back = glms_vec4_dot(shared.world.col[2], model->world.col[2]) < 0;
        RgsExtent extent;
        if (shared.materials[is_back] == model->materials[0] || !find_covered(&shared, model, &extent))
            continue;
        extent.low.y = 0;
        extent.high.y = shared.size.y;
        subtract(layout, i, extent);
        rgs_surface_reshape(&shared, extent);
        shared.materials[is_back] = model->materials[0];
        if (rgs_layout_at(layout, i)->is_erased) {
            *rgs_layout_at(layout, i) = shared;
        } else {
            shared.node = RGS_NONE;
            g_array_append_val(layout, shared);
        }
    }
}

bool rgs_layout_add_room(GArray *layout, const RgsBuilding *building, GError **error)
{
    if (!rgs_layout_add(layout, RGS_SURFACE_FLOOR, building, error))
        return false;
    const RgsExtent room = rgs_extent_between(building->from, building->to);
    const float y = building->from.y;
    // In this order every wall has its front to the room.
    const vec3s corners[] = {{{room.low.x, y, room.low.z}},
                             {{room.high.x, y, room.low.z}},
                             {{room.high.x, y, room.high.z}},
                             {{room.low.x, y, room.high.z}}};
    RgsBuilding part = *building;
    for (int i = 0; i < 4; i++) {
        part.from = corners[i];
        part.to = corners[(i + 1) % 4];
        const RgsSurface model = plan(RGS_SURFACE_WALL, &part);
        paint_shared(layout, &model);
        if (!rgs_layout_add(layout, RGS_SURFACE_WALL, &part, error))
            return false;
    }
    part = *building;
    part.from.y += building->height;
    return building->is_open || rgs_layout_add(layout, RGS_SURFACE_CEILING, &part, error);
}
