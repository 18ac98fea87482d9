#include "tools/picking.h"

#include "commands/draw_rig.h"
#include "render/deform.h"

#include <string.h>

enum {
    PLANES = 5,
    MOST_CORNERS = 16, // A cut adds one corner, or more where rounding dents the shape.
};

// glTF's modes.
enum {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
};

// A point, a line or a polygon, in the lens's coordinates.
typedef struct Shape {
    uint32_t count;
    vec4s corners[MOST_CORNERS];
} Shape;

typedef struct Search {
    const RgsLens *lens;
    vec2s low;
    vec2s high;
    GArray *all; // RgsId. NULL to look for the nearest that faces the eye.
    RgsId nearest;
    float depth;
    bool wants_surface;
    vec3s triangle[3]; // The nearest, in the world, if a surface is wanted.
} Search;

// Negative outside one side of the box, or before the near plane.
static float inside_by(const Search *search, int plane, vec4s point)
{
    if (plane == 0)
        return point.w - RGS_LENS_NEAR;
    const int axis = plane % 2;
    return plane < 3 ? point.raw[axis] - search->low.raw[axis] * point.w
                     : search->high.raw[axis] * point.w - point.raw[axis];
}

static void cut(const Search *search, int plane, Shape *shape)
{
    vec4s kept[MOST_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->count && count + 2 <= MOST_CORNERS; i++) {
        const vec4s from = shape->corners[i], to = shape->corners[(i + 1) % shape->count];
        const float first = inside_by(search, plane, from), second = inside_by(search, plane, to);
        if (first >= 0)
            kept[count++] = from;
        if ((first >= 0) != (second >= 0))
            kept[count++] = glms_vec4_lerp(from, to, first / (first - second));
    }
    memcpy(shape->corners, kept, count * sizeof *kept);
    shape->count = count;
}

static bool touches(Search *search, Shape *shape, RgsId owner)
{
    for (int plane = 0; plane < PLANES && shape->count > 0; plane++)
        cut(search, plane, shape);
    for (uint32_t i = 0; i < shape->count; i++) {
        if (shape->corners[i].z < search->depth) {
            search->depth = shape->corners[i].z;
            search->nearest = owner;
        }
    }
    if (shape->count > 0 && search->all)
        g_array_append_val(search->all, owner);
    return shape->count > 0;
}

static void try_points(Search *search, const vec3s *points, uint32_t count, RgsId owner)
{
    Shape shape;
    shape.count = count;
    for (uint32_t i = 0; i < count; i++)
        shape.corners[i] = glms_mat4_mulv(search->lens->to_pixels, glms_vec4(points[i], 1));
    touches(search, &shape, owner);
}

static void search_lines(Search *search, const RgsDrawList *list, float least_width)
{
    for (uint32_t i = 0; i < list->lines->len; i++) {
        const RgsDrawLine *line = &g_array_index(list->lines, RgsDrawLine, i);
        if (line->owner && line->depth == RGS_DRAW_THROUGH && line->width >= least_width)
            try_points(search, line->ends, 2, line->owner);
    }
}

static void search_controls(Search *search, const RgsDrawList *list)
{
    search_lines(search, list, RGS_CONTROL_LINE_WIDTH);
}

static void search_overlay(Search *search, const RgsDrawList *list)
{
    for (uint32_t i = 0; i < list->triangles->len; i++) {
        const RgsDrawTriangle *triangle = &g_array_index(list->triangles, RgsDrawTriangle, i);
        if (triangle->owner && triangle->depth == RGS_DRAW_THROUGH)
            try_points(search, triangle->corners, 3, triangle->owner);
    }
    search_lines(search, list, 0);
}

// Where among `count` indices the corners of shape number `shape` are. Gives how many, or 0 past the last.
static uint32_t corners_of(uint32_t mode, uint32_t count, uint32_t shape, uint32_t places[3])
{
    const uint32_t corners = mode >= TRIANGLES ? 3 : 1 + (mode != POINTS);
    const uint32_t first = mode == LINES || mode == TRIANGLES ? shape * corners : shape;
    const uint32_t flips = mode == TRIANGLE_STRIP ? shape % 2 : 0;
    places[0] = mode == TRIANGLE_FAN ? 0 : first;
    places[1] = mode == LINE_LOOP && first + 1 == count ? 0 : first + 1 + flips;
    places[2] = first + 2 - flips;
    return first + corners <= count + (mode == LINE_LOOP) ? corners : 0;
}

// Pixels count downward, so a face that runs against the clock has a negative area.
static bool is_culled(const RgsDrawItem *item, const Shape *shape, bool is_mirrored)
{
    if (shape->count < 3 || item->material->double_sided)
        return false;
    double area = 0;
    for (int i = 0; i < 3; i++) {
        const vec4s *from = &shape->corners[(i + 1) % 3], *to = &shape->corners[(i + 2) % 3];
        area += shape->corners[i].w * ((double)from->x * to->y - (double)from->y * to->x);
    }
    return (area > 0) != is_mirrored;
}

static void search_item(Search *search, const RgsDrawItem *item)
{
    const RgsDrawMesh *mesh = item->mesh;
    const vec3s *positions = g_bytes_get_data(mesh->positions, NULL);
    const uint32_t *indices = mesh->indices ? g_bytes_get_data(mesh->indices, NULL) : NULL;
    const uint32_t count =
        mesh->indices ? (uint32_t)(g_bytes_get_size(mesh->indices) / sizeof *indices) : mesh->vertex_count;
    const mat4s to_pixels = glms_mat4_mul(search->lens->to_pixels, item->world);
    const bool is_mirrored = rgs_is_mirroring(item->world);
    Shape shape;
    uint32_t places[3];
    for (uint32_t number = 0; (shape.count = corners_of(mesh->mode, count, number, places)); number++) {
        for (uint32_t i = 0; i < shape.count; i++)
            shape.corners[i] =
                glms_mat4_mulv(to_pixels, glms_vec4(positions[indices ? indices[places[i]] : places[i]], 1));
        if (!search->all && is_culled(item, &shape, is_mirrored))
            continue;
        const float depth = search->depth;
        if (touches(search, &shape, item->owner) && search->all)
            return;
        for (uint32_t i = 0; i < 3 && search->wants_surface && search->depth < depth; i++)
            search->triangle[i] =
                glms_mat4_mulv3(item->world, positions[indices ? indices[places[i]] : places[i]], 1);
    }
}

// The planes of inside_by, in the world.
static void find_planes(const Search *search, vec4s planes[PLANES])
{
    for (int plane = 0; plane < PLANES; plane++) {
        const float at_origin = inside_by(search, plane, glms_vec4_zero());
        for (int column = 0; column < 4; column++)
            planes[plane].raw[column] =
                inside_by(search, plane, search->lens->to_pixels.col[column]) - (column < 3 ? at_origin : 0);
    }
}

// By the item's bounds, which spares most of a large scene. The near plane rejects least, so it comes last.
static bool may_touch(const vec4s planes[PLANES], const RgsDrawItem *item)
{
    const RgsBounds *bounds = &item->mesh->bounds;
    for (int plane = PLANES; plane-- > 0;) {
        float most = glms_vec4_dot(planes[plane], item->world.col[3]);
        for (int axis = 0; axis < 3; axis++) {
            const float slope = glms_vec4_dot(planes[plane], item->world.col[axis]);
            most += slope * (slope > 0 ? bounds->high.raw[axis] : bounds->low.raw[axis]);
        }
        if (!(most >= 0))
            return false;
    }
    return true;
}

static void search_meshes(Search *search, const RgsDrawList *list)
{
    vec4s planes[PLANES];
    find_planes(search, planes);
    for (uint32_t i = 0; i < list->items->len; i++) {
        const RgsDrawItem *item = &g_array_index(list->items, RgsDrawItem, i);
        const bool counts =
            !search->wants_surface || (item->mesh->mode >= TRIANGLES && !item->material->blended);
        if (counts && may_touch(planes, item))
            search_item(search, item);
    }
}

RgsId rgs_pick_at(const RgsDrawList *list, const RgsLens *lens, vec2s pixel)
{
    static const struct {
        void (*search)(Search *search, const RgsDrawList *list);
        float reach;
    } tries[] = {{search_controls, 1.5F}, {search_controls, 4}, {search_overlay, 0.5F},
                 {search_overlay, 2.5F},  {search_overlay, 5},  {search_meshes, 0.5F},
                 {search_meshes, 4}};
    Search search = {.lens = lens, .depth = INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(tries) && !search.nearest; i++) {
        search.low = glms_vec2_subs(pixel, tries[i].reach);
        search.high = glms_vec2_adds(pixel, tries[i].reach);
        tries[i].search(&search, list);
    }
    return search.nearest;
}

bool rgs_pick_surface(const RgsDrawList *list, const RgsLens *lens, vec2s pixel, RgsSurfaceHit *hit)
{
    Search search = {lens, glms_vec2_subs(pixel, 0.1F), glms_vec2_adds(pixel, 0.1F), .depth = INFINITY,
                     .wants_surface = true};
    search_meshes(&search, list);
    const vec3s *corners = search.triangle;
    const RgsRay ray = rgs_lens_ray(lens, pixel);
    const vec3s normal = glms_vec3_normalize(
        glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0])));
    const float slant = glms_vec3_dot(ray.direction, normal);
    if (fabsf(slant) < 1e-4F)
        return false;
    hit->normal = slant < 0 ? normal : glms_vec3_negate(normal);
    hit->point = glms_vec3_muladds(
        ray.direction, glms_vec3_dot(glms_vec3_sub(corners[0], ray.origin), normal) / slant, ray.origin);
    return true;
}

GArray *rgs_pick_within(const RgsDrawList *list, const RgsLens *lens, vec2s from, vec2s to)
{
    g_autoptr(GArray) hits = rgs_ids_new();
    Search search = {lens, glms_vec2_minv(from, to), glms_vec2_maxv(from, to), .all = hits};
    search_controls(&search, list);
    if (hits->len == 0)
        search_overlay(&search, list);
    if (hits->len == 0)
        search_meshes(&search, list);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int_hash, g_int_equal);
    GArray *nodes = rgs_ids_new();
    for (uint32_t i = 0; i < hits->len; i++) {
        if (g_hash_table_add(seen, &g_array_index(hits, RgsId, i)))
            g_array_append_val(nodes, g_array_index(hits, RgsId, i));
    }
    return nodes;
}
