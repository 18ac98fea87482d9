// Nodes, their hierarchy and scenes.
#include "formats/gltf/reader.h"

#include "document/mesh.h"
#include "document/node.h"
#include "formats/gltf/own_data.h"
#include "formats/gltf/own_placables.h"
#include "formats/gltf/vocabulary.h"

#include <string.h>

enum {
    WEIGHT_COST = 128 // Bytes: each morph weight of each node is a channel, and a value of a baked rig.
};

static void read_transform(RgsGltfReader *reader, const json_t *json, RgsNode *node)
{
    float columns[16];
    if (rgs_gltf_get_floats(reader, json, "matrix", columns, G_N_ELEMENTS(columns))) {
        mat4s matrix;
        memcpy(&matrix, columns, sizeof columns);
        node->rest = rgs_transform_from_matrix(matrix, glms_vec3_one());
    }
    rgs_gltf_get_floats(reader, json, "translation", node->rest.translation.raw, 3);
    rgs_gltf_get_floats(reader, json, "rotation", node->rest.rotation.raw, 4);
    rgs_gltf_get_floats(reader, json, "scale", node->rest.scale.raw, 3);
}

// Exporters get the length of these lists wrong, and viewers take what there is.
static void read_weights(RgsGltfReader *reader, const json_t *json, RgsNode *node)
{
    const RgsMesh *mesh = rgs_mesh_get(reader->document, node->mesh);
    if (!mesh || !rgs_gltf_charge(reader, (uint64_t)mesh->target_names->len * WEIGHT_COST))
        return;
    const json_t *weights =
        json_object_get(json_object_get(json, "weights") ? json : mesh->object.source, "weights");
    for (uint32_t i = 0; i < mesh->target_names->len; i++) {
        const float weight = (float)CLAMP(json_number_value(json_array_get(weights, i)), -FLT_MAX, FLT_MAX);
        g_array_append_val(node->weights, weight);
    }
}

static void read_instances(RgsGltfReader *reader, const json_t *attributes, RgsNode *node)
{
    static const char *const semantics[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const float *values[3] = {0};
    uint32_t count = 0;
    for (int i = 0; i < 3; i++) {
        const RgsId id = rgs_gltf_id(RGS_KIND_ACCESSOR, json_object_get(attributes, semantics[i]));
        const RgsAccessor *accessor = rgs_accessor_get(reader->document, id);
        if (!accessor || accessor->undecoded)
            continue;
        if (accessor->width != (i == 1 ? 4 : 3) || accessor->count == 0 ||
            (count && accessor->count != count))
            rgs_gltf_fault(reader, "the %s of its instances has the wrong type or count", semantics[i]);
        count = accessor->count;
        rgs_gltf_claim(reader, accessor);
        GBytes *floats = rgs_gltf_get_finite(reader, id, "instance");
        values[i] = floats ? g_bytes_get_data(floats, NULL) : NULL;
    }
    if (!rgs_gltf_charge(reader, count * sizeof(mat4s)))
        return;
    for (size_t i = 0; i < count; i++) {
        RgsTransform instance = RGS_TRANSFORM_IDENTITY;
        if (values[0])
            memcpy(instance.translation.raw, values[0] + 3 * i, sizeof instance.translation.raw);
        if (values[1])
            memcpy(instance.rotation.raw, values[1] + 4 * i, sizeof instance.rotation.raw);
        if (values[2])
            memcpy(instance.scale.raw, values[2] + 3 * i, sizeof instance.scale.raw);
        const mat4s matrix = rgs_transform_to_matrix(&instance);
        g_array_append_val(node->instances, matrix);
    }
}

static void read_node(RgsGltfReader *reader, const json_t *json, G_GNUC_UNUSED size_t index)
{
    RgsNode *node = rgs_gltf_add_object(reader, RGS_KIND_NODE, json);
    node->mesh = rgs_gltf_id(RGS_KIND_MESH, json_object_get(json, "mesh"));
    node->skin = rgs_gltf_id(RGS_KIND_SKIN, json_object_get(json, "skin"));
    node->visible = rgs_gltf_get_bool(reader, json, RGS_GLTF_VISIBLE_PATH, true);
    read_transform(reader, json, node);
    read_weights(reader, json, node);
    rgs_gltf_read_placable(reader, json, node);
    rgs_gltf_read_node_data(reader, json, node);
    read_instances(reader, rgs_json_at(json, "extensions/EXT_mesh_gpu_instancing/attributes"), node);
    if (rgs_gltf_is_placeholder(json) && json_object_size(json) == 1)
        rgs_document_delete(reader->document, node->object.id);
}

static void link_children(RgsGltfReader *reader, const json_t *json, size_t index)
{
    const json_t *children = json_object_get(json, "children");
    if (!children)
        return;
    RgsNode *node = rgs_node_edit(reader->document, rgs_id_make(RGS_KIND_NODE, (uint32_t)index));
    for (size_t i = 0; i < json_array_size(children); i++) {
        const RgsId id = rgs_gltf_id(RGS_KIND_NODE, json_array_get(children, i));
        const RgsNode *child = rgs_node_get(reader->document, id);
        if (!child || child->parent == node->object.id)
            continue;
        if (child->parent) {
            rgs_gltf_fault(reader, "its child, node %u, is also a child of node %u: a cycle, or two parents",
                           rgs_id_slot(id), rgs_id_slot(child->parent));
            return;
        }
        rgs_node_edit(reader->document, id)->parent = node->object.id;
        g_array_append_val(node->children, id);
    }
}

// With one parent each, the nodes that no root reaches are those in or under a cycle.
static void check_cycles(RgsGltfReader *reader)
{
    const uint32_t count = rgs_document_slots(reader->document, RGS_KIND_NODE);
    g_autoptr(GArray) order = rgs_nodes_in_order(reader->document);

    g_autofree bool *reached = g_new0(bool, count);
    for (uint32_t i = 0; i < order->len; i++)
        reached[rgs_id_slot(rgs_ids_at(order, i))] = true;
    uint32_t slot = 0;
    while (slot < count && (reached[slot] || !rgs_node_at(reader->document, slot)))
        slot++;
    if (slot == count)
        return;
    for (; !reached[slot]; slot = rgs_id_slot(rgs_node_at(reader->document, slot)->parent))
        reached[slot] = true;
    reader->place = (RgsGltfPlace){"nodes", slot};
    rgs_gltf_fault(reader, "it is its own ancestor: the hierarchy has a cycle");
}

static void read_scene(RgsGltfReader *reader, const json_t *json, G_GNUC_UNUSED size_t index)
{
    RgsScene *scene = rgs_gltf_add_object(reader, RGS_KIND_SCENE, json);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    const json_t *roots = json_object_get(json, "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        const RgsId id = rgs_gltf_id(RGS_KIND_NODE, json_array_get(roots, i));
        const RgsNode *node = rgs_node_get(reader->document, id);
        if (node && node->parent)
            rgs_gltf_remark(reader, "node %u is listed as a root but has a parent; it is shown under that",
                            rgs_id_slot(id));
        else if (node && g_hash_table_add(listed, GUINT_TO_POINTER(id)))
            g_array_append_val(scene->roots, id);
    }
}

void rgs_gltf_read_nodes(RgsGltfReader *reader)
{
    reader->types = rgs_gltf_read_types(reader);
    rgs_gltf_read_each(reader, "nodes", read_node);
    g_clear_pointer(&reader->types, g_hash_table_unref);
    rgs_gltf_read_each(reader, "nodes", link_children);
    if (!reader->error)
        check_cycles(reader);
    rgs_gltf_read_each(reader, "scenes", read_scene);
}
