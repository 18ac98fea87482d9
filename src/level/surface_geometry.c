#include "level/surface_mesh.h"

// Apart from each other and from the walls' tops and bottoms, so that no two faces share a plane.
static const float floor_thickness = 0.08F, ceiling_bottom = -0.2F, ceiling_top = -0.12F;

static const float half = RGS_WALL_THICKNESS / 2;

// A flat, convex face, whose corners run against the clock. Pictures stand upright on it.
static void add_face(RgsSurfacePart *part, const vec3s *corners, uint32_t count)
{
    const vec3s normal =
        glms_vec3_crossn(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[1]));
    const vec3s up = fabsf(normal.y) > 0.5F ? (vec3s){{0, 0, -1}} : (vec3s){{0, 1, 0}};
    const vec3s right = glms_vec3_cross(up, normal);
    const uint32_t first = part->positions->len;
    for (uint32_t i = 0; i < count; i++) {
        const vec2s coordinates = {{glms_vec3_dot(corners[i], right), -glms_vec3_dot(corners[i], up)}};
        const uint32_t triangle[] = {first, first + i - 1, first + i};
        g_array_append_val(part->positions, corners[i]);
        g_array_append_val(part->normals, normal);
        g_array_append_val(part->coordinates, coordinates);
        g_array_append_vals(part->indices, triangle, i >= 2 ? 3 : 0);
    }
}

// Points of a plan are (x, z), and run against the clock as seen from above.
static void add_upright(RgsSurfacePart *part, vec2s from, vec2s to, float bottom, float top)
{
    const vec3s corners[] = {
        {{from.x, bottom, from.y}}, {{to.x, bottom, to.y}}, {{to.x, top, to.y}}, {{from.x, top, from.y}}};
    if (top - bottom > RGS_SURFACE_TOLERANCE / 2)
        add_face(part, corners, 4);
}

static void add_lids(RgsSurfacePart *part, const vec2s plan[4], float bottom, float top)
{
    vec3s upper[4], lower[4];
    for (int i = 0; i < 4; i++) {
        upper[i] = (vec3s){{plan[i].x, top, plan[i].y}};
        lower[3 - i] = (vec3s){{plan[i].x, bottom, plan[i].y}};
    }
    add_face(part, upper, 4);
    add_face(part, lower, 4);
}

static void add_slab(RgsSurfacePart *part, vec3s size, float bottom, float top)
{
    const vec2s plan[] = {{{0, size.z}}, {{size.x, size.z}}, {{size.x, 0}}, {{0, 0}}};
    add_lids(part, plan, bottom, top);
    for (int i = 0; i < 4; i++)
        add_upright(part, plan[i], plan[(i + 1) % 4], bottom, top);
}

// A wall's end is bevelled beyond its length. That fills a corner with any other wall, and is buried in one
// that it meets or continues, so only trim ever lies in one plane with another wall's face, and that is trim.
static void add_end(RgsSurfacePart *trim, float place, float way, float bottom, float top)
{
    const float tip = place + way * 0.9F * half;
    const vec2s plan[] = {{{place, way * half}},
                          {{tip, way * 0.1F * half}},
                          {{tip, -way * 0.1F * half}},
                          {{place, -way * half}}};
    add_lids(trim, plan, bottom, top);
    for (int i = 0; i < 3; i++)
        add_upright(trim, plan[i], plan[i + 1], bottom, top);
}

static void add_stretch(RgsSurfaceGeometry *geometry, const RgsSurface *wall, float start, float end,
                        float bottom)
{
    const float top = fmaxf(wall->size.y, RGS_SURFACE_TOLERANCE) - RGS_WALL_SINK;
    if (end - start < RGS_SURFACE_TOLERANCE / 2 || top - bottom < RGS_SURFACE_TOLERANCE / 2)
        return;
    RgsSurfacePart *trim = &geometry->parts[RGS_SURFACE_PART_TRIM];
    const vec2s plan[] = {{{start, half}}, {{end, half}}, {{end, -half}}, {{start, -half}}};
    add_upright(&geometry->parts[RGS_SURFACE_PART_FRONT], plan[0], plan[1], bottom, top);
    add_upright(&geometry->parts[RGS_SURFACE_PART_BACK], plan[2], plan[3], bottom, top);
    add_lids(trim, plan, bottom, top);
    if (start < RGS_SURFACE_TOLERANCE / 2)
        add_end(trim, start, -1, bottom, top);
    if (end > wall->size.x - RGS_SURFACE_TOLERANCE / 2)
        add_end(trim, end, 1, bottom, top);
}

static void add_wall(RgsSurfaceGeometry *geometry, const RgsSurface *wall)
{
    RgsSurfacePart *trim = &geometry->parts[RGS_SURFACE_PART_TRIM];
    float start = 0;
    for (uint32_t i = 0; i < wall->doorway_count; i++) {
        const RgsDoorway *doorway = &wall->doorways[i];
        const float height = fminf(doorway->height, wall->size.y - RGS_WALL_SINK);
        add_stretch(geometry, wall, start, doorway->start, -RGS_WALL_SINK);
        add_stretch(geometry, wall, doorway->start, doorway->end, height);
        if (doorway->start > RGS_SURFACE_TOLERANCE / 2)
            add_upright(trim, (vec2s){{doorway->start, half}}, (vec2s){{doorway->start, -half}},
                        -RGS_WALL_SINK, height);
        if (doorway->end < wall->size.x - RGS_SURFACE_TOLERANCE / 2)
            add_upright(trim, (vec2s){{doorway->end, -half}}, (vec2s){{doorway->end, half}}, -RGS_WALL_SINK,
                        height);
        start = doorway->end;
    }
    add_stretch(geometry, wall, start, wall->size.x, -RGS_WALL_SINK);
}

RgsSurfaceGeometry *rgs_surface_geometry_new(const RgsSurface *surface)
{
    RgsSurfaceGeometry *geometry = g_new(RgsSurfaceGeometry, 1);
    for (int role = 0; role < RGS_SURFACE_PART_COUNT; role++)
        geometry->parts[role] = (RgsSurfacePart){
            g_array_new(FALSE, FALSE, sizeof(vec3s)), g_array_new(FALSE, FALSE, sizeof(vec3s)),
            g_array_new(FALSE, FALSE, sizeof(vec2s)), g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    if (surface->kind == RGS_SURFACE_WALL)
        add_wall(geometry, surface);
    else if (surface->kind == RGS_SURFACE_FLOOR)
        add_slab(geometry->parts, surface->size, -floor_thickness, 0);
    else
        add_slab(geometry->parts, surface->size, ceiling_bottom, ceiling_top);
    return geometry;
}

void rgs_surface_geometry_free(RgsSurfaceGeometry *geometry)
{
    for (int role = 0; role < RGS_SURFACE_PART_COUNT; role++) {
        g_array_unref(geometry->parts[role].positions);
        g_array_unref(geometry->parts[role].normals);
        g_array_unref(geometry->parts[role].coordinates);
        g_array_unref(geometry->parts[role].indices);
    }
    g_free(geometry);
}
