#include "surface/placement.h"

#include "surface/triangles.h"

#include <math.h>
#include <string.h>

enum {
    TERMS = 6,
    MOST_SHAPES = 32,
    FINEST_STEPS = 4096,
    AFFORDABLE_AREAS = 1 << 20, // Shapes times triangles, for one mesh.
};

// A matrix takes a triangle whose edges have the cross product n to the area `size` · √(nᵀ G n) / 2. G is
// symmetric, has a trace of 1, and is kept as xx, yy, zz, xy, xz, yz.
typedef struct Shape {
    double terms[TERMS];
    double size;
} Shape;

static const Shape unscaled = {{1 / 3.0, 1 / 3.0, 1 / 3.0}, 1.7320508075688772};

static double dot(vec3s a, vec3s b)
{
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

static void add_instance(RgsPlacement *placement, mat4s world)
{
    const vec3s x = glms_vec3(world.col[0]), y = glms_vec3(world.col[1]), z = glms_vec3(world.col[2]);
    const vec3s a = glms_vec3_cross(y, z), b = glms_vec3_cross(z, x), c = glms_vec3_cross(x, y);
    Shape shape = {.terms = {dot(a, a), dot(b, b), dot(c, c), dot(a, b), dot(a, c), dot(b, c)}};
    const double trace = shape.terms[0] + shape.terms[1] + shape.terms[2];
    placement->copies++;
    if (!isnormal(trace))
        return;
    for (int i = 0; i < TERMS; i++)
        shape.terms[i] /= trace;
    shape.size = sqrt(trace);
    g_array_append_val(placement->shapes, shape);
}

static bool is_alike(const Shape *a, const Shape *b, int steps)
{
    for (int i = 0; i < TERMS; i++) {
        if (fabs(a->terms[i] - b->terms[i]) * steps > 1)
            return false;
    }
    return true;
}

// False, with nothing changed, if there are too many kinds at that fineness.
static bool merge_alike(GArray *shapes, int steps)
{
    Shape merged[MOST_SHAPES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < shapes->len; i++) {
        const Shape *shape = &g_array_index(shapes, Shape, i);
        uint32_t kind = 0;
        while (kind < count && !is_alike(&merged[kind], shape, steps))
            kind++;
        if (kind == MOST_SHAPES)
            return false;
        if (kind == count)
            merged[count++] = (Shape){0};
        merged[kind].size += shape->size;
        for (int k = 0; k < TERMS; k++)
            merged[kind].terms[k] +=
                (shape->terms[k] - merged[kind].terms[k]) * shape->size / merged[kind].size;
    }
    g_array_append_vals(g_array_set_size(shapes, 0), merged, count);
    return true;
}

static void finish(RgsPlacement *placement, uint64_t triangles)
{
    // Scaled to nothing at rest, it is there to be grown by a clip.
    if (placement->shapes->len == 0)
        g_array_append_val(placement->shapes, unscaled);
    double sum = 0, squares = 0;
    for (uint32_t i = 0; i < placement->shapes->len; i++) {
        const double size = g_array_index(placement->shapes, Shape, i).size;
        sum += size;
        squares += size * size;
    }
    placement->typical = squares / sum / sum;
    const bool may_stay = placement->shapes->len * triangles <= AFFORDABLE_AREAS;
    for (int steps = FINEST_STEPS; !merge_alike(placement->shapes, steps) && !may_stay;)
        steps /= 2;
}

// A pose bends a skin but hardly changes its area, so the first joint stands for all.
static mat4s mesh_matrix(const RgsDocument *document, const RgsNode *node, const mat4s *worlds)
{
    const RgsSkin *skin = rgs_skin_get(document, node->skin);
    if (!skin || skin->joints->len == 0)
        return worlds[rgs_id_slot(node->object.id)];
    return glms_mat4_mul(worlds[rgs_id_slot(rgs_ids_at(skin->joints, 0))], rgs_skin_inverse_bind(skin, 0));
}

// False if no node has a mesh.
static bool place_nodes(const RgsDocument *document, GArray *placements)
{
    bool has_any = false;
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    g_autofree mat4s *worlds = g_new0(mat4s, rgs_document_slots(document, RGS_KIND_NODE));
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        const mat4s local = rgs_transform_to_matrix(&node->rest);
        worlds[rgs_id_slot(node->object.id)] =
            node->parent ? glms_mat4_mul(worlds[rgs_id_slot(node->parent)], local) : local;
    }
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        if (!rgs_mesh_get(document, node->mesh))
            continue;
        RgsPlacement *placement = &g_array_index(placements, RgsPlacement, rgs_id_slot(node->mesh));
        g_array_append_val(placement->nodes, node->object.id);
        has_any = true;
        const mat4s world = mesh_matrix(document, node, worlds);
        if (node->instances->len == 0)
            add_instance(placement, world);
        for (uint32_t k = 0; k < node->instances->len; k++)
            add_instance(placement, glms_mat4_mul(world, g_array_index(node->instances, mat4s, k)));
    }
    return has_any;
}

static void clear_placement(void *data)
{
    g_array_unref(((RgsPlacement *)data)->nodes);
    g_array_unref(((RgsPlacement *)data)->shapes);
}

GArray *rgs_placements_new(const RgsDocument *document)
{
    GArray *placements = g_array_new(FALSE, FALSE, sizeof(RgsPlacement));
    g_array_set_clear_func(placements, clear_placement);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_MESH); slot++) {
        const RgsPlacement placement = {rgs_ids_new(), .shapes = g_array_new(FALSE, FALSE, sizeof(Shape))};
        g_array_append_val(placements, placement);
    }
    const bool has_nodes = place_nodes(document, placements);
    for (uint32_t slot = 0; slot < placements->len; slot++) {
        const RgsMesh *mesh = rgs_mesh_at(document, slot);
        RgsPlacement *placement = &g_array_index(placements, RgsPlacement, slot);
        placement->copies += mesh && !has_nodes;
        if (placement->copies > 0)
            finish(placement, rgs_mesh_triangle_count(document, mesh));
    }
    return placements;
}

double rgs_placement_area(const RgsPlacement *placement, vec3s a, vec3s b, vec3s c)
{
    const vec3s normal = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
    const double x = normal.x, y = normal.y, z = normal.z;
    double area = 0;
    for (uint32_t i = 0; i < placement->shapes->len; i++) {
        const Shape *shape = &g_array_index(placement->shapes, Shape, i);
        const double *g = shape->terms;
        const double square =
            g[0] * x * x + g[1] * y * y + g[2] * z * z + 2 * (g[3] * x * y + g[4] * x * z + g[5] * y * z);
        area += square > 0 ? shape->size * sqrt(square) : 0;
    }
    return isfinite(area) ? area / 2 : 0;
}
