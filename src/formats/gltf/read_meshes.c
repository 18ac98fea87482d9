#include "formats/gltf/reader.h"

#include "document/mesh.h"

static bool has_right_width(const char *semantic, bool is_target, uint32_t width)
{
    if (g_str_equal(semantic, "POSITION") || g_str_equal(semantic, "NORMAL"))
        return width == 3;
    if (g_str_equal(semantic, "TANGENT"))
        return width == 4 || (is_target && width == 3);
    if (g_str_has_prefix(semantic, "TEXCOORD_"))
        return width == 2;
    if (g_str_has_prefix(semantic, "COLOR_"))
        return width == 3 || width == 4;
    return width == 4 || !(g_str_has_prefix(semantic, "JOINTS_") || g_str_has_prefix(semantic, "WEIGHTS_"));
}

static const RgsAccessor *first_accessor(const RgsGltfReader *reader, const RgsPrimitive *primitive)
{
    if (primitive->attributes->len == 0)
        return NULL;
    return rgs_accessor_get(reader->document, g_array_index(primitive->attributes, RgsAttribute, 0).accessor);
}

static void read_attributes(RgsGltfReader *reader, json_t *json, uint32_t target, RgsPrimitive *primitive)
{
    if (!json_is_object(json))
        rgs_gltf_fault(reader, "%s must be an object", target ? "each morph target" : "\"attributes\"");
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *semantic = json_object_iter_key(at);
        const RgsAccessor *accessor =
            rgs_accessor_get(reader->document, rgs_gltf_id(RGS_KIND_ACCESSOR, json_object_iter_value(at)));
        if (!accessor)
            continue;
        rgs_primitive_add_attribute(primitive, semantic, target, accessor->object.id);
        if (!has_right_width(semantic, target > 0, accessor->width))
            rgs_gltf_fault(reader, "%s cannot have %u components", semantic, accessor->width);
        if (accessor->count != first_accessor(reader, primitive)->count) {
            rgs_gltf_fault(reader, "%s has %u elements, but the first attribute has %u", semantic,
                           accessor->count, first_accessor(reader, primitive)->count);
        }
    }
}

static void mark_undecoded(RgsGltfReader *reader, RgsId accessor)
{
    if (accessor && !rgs_accessor_get(reader->document, accessor)->data.bytes)
        rgs_accessor_edit(reader->document, accessor)->undecoded = true;
}

static void check_indices(RgsGltfReader *reader, const RgsPrimitive *primitive)
{
    const RgsAccessor *indices = rgs_accessor_get(reader->document, primitive->indices);
    const RgsAccessor *vertices = first_accessor(reader, primitive);
    if (!indices || !vertices || indices->undecoded)
        return;
    if (indices->width != 1 || indices->type == RGS_FLOAT)
        rgs_gltf_fault(reader, "its indices must be single integers");
    uint64_t *limit = &reader->decoded[rgs_id_slot(primitive->indices)].index_limit;
    if (*limit == 0 && rgs_gltf_charge(reader, (uint64_t)indices->count * sizeof(uint32_t))) {
        g_autoptr(GBytes) bytes = rgs_accessor_integers(indices);
        const uint32_t *values = g_bytes_get_data(bytes, NULL);
        for (uint32_t i = 0; i < indices->count; i++)
            *limit = MAX(*limit, (uint64_t)values[i] + 1);
    }
    if (*limit > vertices->count)
        rgs_gltf_fault(reader, "vertex index %u is out of range; there are %u vertices",
                       (uint32_t)(*limit - 1), vertices->count);
}

// One attribute with data vouches for the count of the others, such as sparse morph targets.
static void claim_counts(RgsGltfReader *reader, const RgsPrimitive *primitive)
{
    const RgsAccessor *vertices = NULL;
    for (uint32_t i = 0; i < primitive->attributes->len && !(vertices && vertices->data.bytes); i++)
        vertices = rgs_accessor_get(reader->document,
                                    g_array_index(primitive->attributes, RgsAttribute, i).accessor);
    const RgsAccessor *first = first_accessor(reader, primitive);
    rgs_gltf_claim(reader, first && first->undecoded ? NULL : vertices);
    rgs_gltf_claim(reader, rgs_accessor_get(reader->document, primitive->indices));
}

static void read_primitive(RgsGltfReader *reader, const json_t *json, RgsMesh *mesh)
{
    RgsPrimitive *primitive = rgs_mesh_add_primitive(mesh);
    const size_t mode = rgs_gltf_get_count(reader, json, "mode", RGS_MODE_TRIANGLES);
    if (mode > RGS_MODE_TRIANGLE_FAN)
        rgs_gltf_fault(reader, "\"mode\" %zu is not one of glTF's", mode);
    primitive->mode = (RgsPrimitiveMode)MIN(mode, RGS_MODE_TRIANGLE_FAN);
    primitive->indices = rgs_gltf_id(RGS_KIND_ACCESSOR, json_object_get(json, "indices"));
    primitive->material = rgs_gltf_id(RGS_KIND_MATERIAL, json_object_get(json, "material"));
    read_attributes(reader, json_object_get(json, "attributes"), 0, primitive);
    if (rgs_json_at(json, "extensions/KHR_draco_mesh_compression")) {
        mark_undecoded(reader, primitive->indices);
        for (uint32_t i = 0; i < primitive->attributes->len; i++)
            mark_undecoded(reader, g_array_index(primitive->attributes, RgsAttribute, i).accessor);
    }
    const json_t *targets = json_object_get(json, "targets");
    for (uint32_t i = 0; i < json_array_size(targets); i++)
        read_attributes(reader, json_array_get(targets, i), i + 1, primitive);
    // glTF has no place for their names; by custom they are in the extras of the mesh, or of a primitive.
    const json_t *names = rgs_json_at(mesh->object.source, "extras/targetNames");
    names = names ? names : rgs_json_at(json, "extras/targetNames");
    for (size_t i = mesh->target_names->len; i < json_array_size(targets); i++)
        g_ptr_array_add(mesh->target_names, g_strdup(json_string_value(json_array_get(names, i))));
    claim_counts(reader, primitive);
    check_indices(reader, primitive);
}

static void read_mesh(RgsGltfReader *reader, const json_t *json, G_GNUC_UNUSED size_t index)
{
    RgsMesh *mesh = rgs_gltf_add_object(reader, RGS_KIND_MESH, json);
    const json_t *primitives = json_object_get(json, "primitives");
    for (size_t i = 0; i < json_array_size(primitives) && !reader->error; i++) {
        reader->part = (RgsGltfPlace){"primitives", i};
        read_primitive(reader, json_array_get(primitives, i), mesh);
    }
}

void rgs_gltf_read_meshes(RgsGltfReader *reader)
{
    rgs_gltf_read_each(reader, "meshes", read_mesh);
}
