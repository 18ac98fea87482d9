#include "commands/draw_limits.h"

#include "document/accessor.h"
#include "document/error.h"
#include "document/mesh.h"

#define MOST_ITEMS 2e6
#define MOST_CORNERS 3e9
#define MOST_POSED 2e7

// Doubles, since the products may pass any integer.
typedef struct Load {
    double items;
    double corners;
    double vertices;
} Load;

static uint32_t count_of(const RgsDocument *document, RgsId id)
{
    const RgsAccessor *accessor = rgs_accessor_get(document, id);
    return accessor && !accessor->undecoded ? accessor->count : 0;
}

static Load load_of(const RgsDocument *document, const RgsMesh *mesh)
{
    Load load = {.items = mesh->primitives->len};
    for (uint32_t i = 0; i < mesh->primitives->len; i++) {
        const RgsPrimitive *primitive = &g_array_index(mesh->primitives, RgsPrimitive, i);
        const uint32_t vertices = count_of(document, rgs_primitive_attribute(primitive, "POSITION", 0));
        load.corners += primitive->indices ? count_of(document, primitive->indices) : vertices;
        load.vertices += vertices;
    }
    return load;
}

// Nodes that share a mesh, a skin and their weights are deformed once, but that is not told apart here.
static double posed_values(const RgsDocument *document, const RgsPose *pose, const RgsNode *node, Load mesh)
{
    const uint32_t slot = rgs_id_slot(node->object.id);
    const RgsSkin *skin = rgs_skin_get(document, node->skin);
    bool is_morphed = false;
    for (uint32_t i = pose->weight_starts[slot]; i < pose->weight_starts[slot + 1] && !is_morphed; i++)
        is_morphed = pose->weights[i] != 0;
    // A joint's matrix is as large as a few vertices, and each primitive keeps a copy.
    const double shape = node->weights->len / 4.0 + (skin ? 4.0 * skin->joints->len : 0);
    return (skin || is_morphed ? mesh.vertices : 0) + shape * mesh.items;
}

static bool check(double count, double most, const char *what, GError **error)
{
    return count <= most ||
           rgs_fail(error, RGS_ERROR_LIMIT, "its %.0f million %s are past the limit of %.0f million",
                    ceil(count / 1e6), what, most / 1e6);
}

bool rgs_draw_check_limits(const RgsDocument *document, const RgsPose *pose, const GArray *nodes,
                           GError **error)
{
    g_autofree Load *meshes = g_new0(Load, rgs_document_slots(document, RGS_KIND_MESH) + 1);
    Load all = {0};
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(nodes, i));
        if (!node->mesh || !pose->shown[rgs_id_slot(node->object.id)])
            continue;
        Load *mesh = &meshes[rgs_id_slot(node->mesh)];
        if (mesh->items == 0 && rgs_mesh_get(document, node->mesh))
            *mesh = load_of(document, rgs_mesh_get(document, node->mesh));
        all.items += mesh->items * MAX(node->instances->len, 1);
        all.corners += mesh->corners * MAX(node->instances->len, 1);
        all.vertices += posed_values(document, pose, node, *mesh);
    }
    return check(all.items, MOST_ITEMS, "copies of primitives", error) &&
           check(all.corners / 3, MOST_CORNERS / 3, "triangles", error) &&
           check(all.vertices, MOST_POSED, "skinned or morphed vertices", error);
}
