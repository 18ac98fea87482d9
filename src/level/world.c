#include "level/world.h"

#include "document/accessor.h"

mat4s rgs_world_of(const RgsDocument *document, RgsId node)
{
    mat4s world = glms_mat4_identity();
    for (const RgsNode *at = rgs_node_get(document, node); at; at = rgs_node_get(document, at->parent))
        world = glms_mat4_mul(rgs_transform_to_matrix(&at->rest), world);
    return world;
}

mat4s *rgs_worlds_new(const RgsDocument *document)
{
    mat4s *worlds = g_new(mat4s, rgs_document_slots(document, RGS_KIND_NODE) + 1);
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        const mat4s local = rgs_transform_to_matrix(&node->rest);
        worlds[rgs_id_slot(node->object.id)] =
            node->parent ? glms_mat4_mul(worlds[rgs_id_slot(node->parent)], local) : local;
    }
    return worlds;
}

static GHashTable *set_of(const GArray *nodes)
{
    GHashTable *set = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < nodes->len; i++)
        g_hash_table_add(set, GUINT_TO_POINTER(rgs_ids_at(nodes, i)));
    return set;
}

GArray *rgs_topmost_nodes(const RgsDocument *document, const GArray *nodes)
{
    g_autoptr(GHashTable) given = set_of(nodes);
    GArray *topmost = rgs_ids_new();
    for (uint32_t i = 0; i < nodes->len; i++) {
        RgsId above = rgs_node_get(document, rgs_ids_at(nodes, i))->parent;
        while (above && !g_hash_table_contains(given, GUINT_TO_POINTER(above)))
            above = rgs_node_get(document, above)->parent;
        if (!above)
            g_array_append_val(topmost, g_array_index(nodes, RgsId, i));
    }
    return topmost;
}

// A mere shift leaves the rotation and the scale with their digits.
static void carry(RgsNode *node, mat4s change)
{
    RgsTransform rest = node->rest;
    bool is_shift = true;
    for (int i = 0; i < 9; i++)
        is_shift &= fabsf(change.raw[i / 3][i % 3] - (float)(i % 4 == 0)) < 1e-6F;
    if (is_shift)
        rest.translation = glms_vec3_add(rest.translation, glms_vec3(change.col[3]));
    else
        rest = rgs_transform_from_matrix(glms_mat4_mul(change, rgs_transform_to_matrix(&rest)), rest.scale);
    rgs_node_set_rest(node, &rest);
}

void rgs_world_reparent(RgsDocument *document, const GArray *nodes, RgsId parent)
{
    const mat4s from_world = glms_mat4_inv(rgs_world_of(document, parent));
    for (uint32_t i = 0; i < nodes->len; i++) {
        RgsNode *node = rgs_node_edit(document, rgs_ids_at(nodes, i));
        carry(node, glms_mat4_mul(from_world, rgs_world_of(document, node->parent)));
    }
    rgs_nodes_set_parent(document, nodes, parent);
}

void rgs_world_measure_mesh(const RgsDocument *document, const RgsMesh *mesh, mat3s turn, vec3s box[2])
{
    glms_aabb_invalidate(box);
    for (uint32_t i = 0; i < mesh->primitives->len; i++) {
        const RgsAccessor *positions = rgs_accessor_get(
            document,
            rgs_primitive_attribute(&g_array_index(mesh->primitives, RgsPrimitive, i), "POSITION", 0));
        g_autoptr(GBytes) bytes = positions ? rgs_accessor_floats(positions) : NULL;
        const vec3s *points = bytes ? g_bytes_get_data(bytes, NULL) : NULL;
        for (uint32_t k = 0; points && k < positions->count; k++) {
            const vec3s point = glms_mat3_mulv(turn, points[k]);
            box[0] = glms_vec3_minv(box[0], point);
            box[1] = glms_vec3_maxv(box[1], point);
        }
    }
}

// `boxes` keeps each mesh's, since many pieces share one.
static void widen(const RgsDocument *document, const RgsNode *node, GHashTable *boxes, float span[2])
{
    const RgsMesh *mesh = rgs_mesh_get(document, node->mesh);
    if (!mesh)
        return;
    vec3s *own = g_hash_table_lookup(boxes, mesh), box[2];
    if (!own) {
        g_hash_table_insert(boxes, (void *)mesh, own = g_new(vec3s, 2));
        rgs_world_measure_mesh(document, mesh, glms_mat3_identity(), own);
    }
    if (own[0].x > own[1].x)
        return;
    glms_aabb_transform(own, rgs_world_of(document, node->object.id), box);
    span[0] = fminf(span[0], box[0].x);
    span[1] = fmaxf(span[1], box[1].x);
}

float rgs_world_width(const RgsDocument *document, const GArray *nodes)
{
    g_autoptr(GHashTable) boxes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    float span[2] = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < nodes->len; i++) {
        g_autoptr(GArray) tree = rgs_nodes_under(document, rgs_ids_at(nodes, i));
        for (uint32_t k = 0; k < tree->len; k++)
            widen(document, rgs_node_get(document, rgs_ids_at(tree, k)), boxes, span);
    }
    return isfinite(span[1] - span[0]) ? span[1] - span[0] : 0;
}
