#include "formats/gltf/reader.h"

#include "document/mesh.h"
#include "formats/gltf/own_data.h"

static void read_skin(RgsGltfReader *reader, const json_t *json, G_GNUC_UNUSED size_t index)
{
    RgsSkin *skin = rgs_gltf_add_object(reader, RGS_KIND_SKIN, json);
    if (rgs_gltf_is_placeholder(json)) {
        rgs_document_delete(reader->document, skin->object.id);
        return;
    }
    skin->skeleton = rgs_gltf_id(RGS_KIND_NODE, json_object_get(json, "skeleton"));
    skin->skeleton = rgs_node_get(reader->document, skin->skeleton) ? skin->skeleton : RGS_NONE;
    const json_t *joints = json_object_get(json, "joints");
    for (size_t i = 0; i < json_array_size(joints); i++) {
        const RgsId joint = rgs_gltf_id(RGS_KIND_NODE, json_array_get(joints, i));
        if (!rgs_node_get(reader->document, joint))
            rgs_gltf_fault(reader, "joint %zu is no node", i);
        g_array_append_val(skin->joints, joint);
    }
    if (skin->joints->len == 0)
        rgs_gltf_fault(reader, "it has no joints");
    const RgsId id = rgs_gltf_id(RGS_KIND_ACCESSOR, json_object_get(json, "inverseBindMatrices"));
    const RgsAccessor *matrices = rgs_accessor_get(reader->document, id);
    if (!matrices)
        return;
    if (matrices->undecoded)
        rgs_gltf_fault(reader, "its inverse bind matrices are compressed in a way that cannot be decoded");
    if (matrices->width != 16 || matrices->count < skin->joints->len)
        rgs_gltf_fault(reader, "it needs a 4×4 inverse bind matrix for each of its %u joints",
                       skin->joints->len);
    GBytes *floats = rgs_gltf_get_finite(reader, id, "inverse bind matrix");
    skin->inverse_binds = floats ? g_bytes_ref(floats) : NULL;
}

// Exporters leave any number where the weight is zero, so only the others count.
static uint64_t joints_needed_by(RgsGltfReader *reader, const RgsAccessor *joints, const RgsAccessor *weights)
{
    uint64_t *limit = &reader->decoded[rgs_id_slot(joints->object.id)].index_limit;
    const size_t count = (size_t)joints->count * joints->width;
    if (*limit > 0 || !rgs_gltf_charge(reader, count * sizeof(float)))
        return *limit;
    g_autoptr(GBytes) joint_bytes = rgs_accessor_integers(joints);
    g_autoptr(GBytes) weight_bytes = rgs_accessor_floats(weights);
    const uint32_t *numbers = g_bytes_get_data(joint_bytes, NULL);
    const float *shares = g_bytes_get_data(weight_bytes, NULL);
    *limit = 1;
    for (size_t i = 0; i < count; i++)
        *limit = shares[i] > 0 ? MAX(*limit, (uint64_t)numbers[i] + 1) : *limit;
    return *limit;
}

static void check_primitive(RgsGltfReader *reader, const RgsPrimitive *primitive, const RgsSkin *skin)
{
    for (uint32_t set = 0; rgs_gltf_charge(reader, primitive->attributes->len); set++) {
        g_autofree char *joints_name = g_strdup_printf("JOINTS_%u", set);
        g_autofree char *weights_name = g_strdup_printf("WEIGHTS_%u", set);
        const RgsAccessor *joints =
            rgs_accessor_get(reader->document, rgs_primitive_attribute(primitive, joints_name, 0));
        const RgsAccessor *weights =
            rgs_accessor_get(reader->document, rgs_primitive_attribute(primitive, weights_name, 0));
        if (!joints || !weights)
            return;
        const uint64_t needed = joints_needed_by(reader, joints, weights);
        if (needed > skin->joints->len) {
            rgs_gltf_fault(reader, "joint index %u of its mesh is out of range; its skin has %u joints",
                           (uint32_t)(needed - 1), skin->joints->len);
        }
    }
}

static void check_skinned_node(RgsGltfReader *reader, G_GNUC_UNUSED const json_t *json, size_t index)
{
    const RgsNode *node = rgs_node_at(reader->document, (uint32_t)index);
    const RgsMesh *mesh = node ? rgs_mesh_get(reader->document, node->mesh) : NULL;
    const RgsSkin *skin = node ? rgs_skin_get(reader->document, node->skin) : NULL;
    if (node && node->skin && !skin)
        rgs_gltf_fault(reader, "its skin is marked as deleted");
    for (uint32_t i = 0; mesh && skin && i < mesh->primitives->len; i++)
        check_primitive(reader, &g_array_index(mesh->primitives, RgsPrimitive, i), skin);
}

void rgs_gltf_read_skins(RgsGltfReader *reader)
{
    rgs_gltf_read_each(reader, "skins", read_skin);
    rgs_gltf_read_each(reader, "nodes", check_skinned_node);
}
