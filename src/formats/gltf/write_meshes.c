// Meshes.
#include "formats/gltf/writer.h"

#include "document/mesh.h"
#include "formats/stated.h"
#include "formats/warnings.h"

enum {
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963
};

static void put_vertex_data(RgsGltfWriter *writer, json_t *json, const char *key, RgsId accessor,
                            size_t target)
{
    rgs_gltf_put_id(json, key, accessor);
    if (!accessor || rgs_gltf_origin_object(writer->origin, accessor))
        return;
    const RgsAccessor *data = rgs_accessor_get(writer->document, accessor);
    if (!data->data.bytes || data->is_unpacked)
        return;
    const size_t view = rgs_json_count(rgs_gltf_own_element(writer, accessor), "bufferView");
    rgs_json_set_count(json_array_get(json_object_get(writer->root, "bufferViews"), view), "target", target);
}

static json_t *write_primitive(RgsGltfWriter *writer, const RgsPrimitive *primitive, uint32_t target_count)
{
    json_t *json = json_object();
    json_t *attributes = rgs_json_own_object(json, "attributes");
    for (uint32_t i = 0; i < target_count; i++)
        json_array_append_new(rgs_json_own_array(json, "targets"), json_object());
    for (uint32_t i = 0; i < primitive->attributes->len; i++) {
        const RgsAttribute *attribute = &g_array_index(primitive->attributes, RgsAttribute, i);
        json_t *owner = attribute->target
                            ? json_array_get(json_object_get(json, "targets"), attribute->target - 1)
                            : attributes;
        put_vertex_data(writer, owner, attribute->semantic, attribute->accessor, ARRAY_BUFFER);
    }
    put_vertex_data(writer, json, "indices", primitive->indices, ELEMENT_ARRAY_BUFFER);
    rgs_gltf_put_id(json, "material", primitive->material);
    if (primitive->mode != RGS_MODE_TRIANGLES)
        rgs_json_set_count(json, "mode", primitive->mode);
    return json;
}

// A loader takes an attribute that Draco lists from the compressed data, whatever its accessor holds.
static void release_from_draco(json_t *primitive, const char *semantic)
{
    g_autofree char *path = g_strconcat("extensions/KHR_draco_mesh_compression/attributes/", semantic, NULL);
    rgs_json_put(primitive, path, NULL);
}

// Of a mesh that came from a file, only materials and accessors are ever replaced.
static void write_new_attributes(RgsGltfWriter *writer, json_t *json, const RgsMesh *mesh)
{
    for (uint32_t i = 0; i < mesh->primitives->len; i++) {
        const RgsPrimitive *primitive = &g_array_index(mesh->primitives, RgsPrimitive, i);
        json_t *own = rgs_json_own_element(rgs_json_own_array(json, "primitives"), i);
        for (uint32_t k = 0; k < primitive->attributes->len; k++) {
            const RgsAttribute *attribute = &g_array_index(primitive->attributes, RgsAttribute, k);
            if (rgs_gltf_origin_object(writer->origin, attribute->accessor))
                continue;
            json_t *owner = attribute->target ? rgs_json_own_element(rgs_json_own_array(own, "targets"),
                                                                     attribute->target - 1)
                                              : rgs_json_own_object(own, "attributes");
            put_vertex_data(writer, owner, attribute->semantic, attribute->accessor, ARRAY_BUFFER);
            // A copied accessor has a source, and holds what Draco does.
            if (!attribute->target && !rgs_document_get(writer->document, attribute->accessor)->source)
                release_from_draco(own, attribute->semantic);
        }
        if (primitive->indices && !rgs_gltf_origin_object(writer->origin, primitive->indices))
            put_vertex_data(writer, own, "indices", primitive->indices, ELEMENT_ARRAY_BUFFER);
    }
}

static void write_new_materials(json_t *json, const RgsMesh *mesh)
{
    for (uint32_t i = 0; i < mesh->primitives->len; i++)
        rgs_gltf_put_id(rgs_json_own_element(rgs_json_own_array(json, "primitives"), i), "material",
                        g_array_index(mesh->primitives, RgsPrimitive, i).material);
}

void rgs_gltf_write_mesh(RgsGltfWriter *writer, json_t *json, const void *object,
                         G_GNUC_UNUSED const void *before)
{
    const RgsMesh *mesh = object;
    if (mesh->object.source) {
        write_new_attributes(writer, json, mesh);
        write_new_materials(json, mesh);
        return;
    }
    json_t *primitives = json_array();
    for (uint32_t i = 0; i < mesh->primitives->len; i++) {
        const RgsPrimitive *primitive = &g_array_index(mesh->primitives, RgsPrimitive, i);
        json_array_append_new(primitives, write_primitive(writer, primitive, mesh->target_names->len));
    }
    json_object_set_new(json, "primitives", primitives);
    json_t *names = mesh->target_names->len > 0 ? json_array() : NULL;
    for (uint32_t i = 0; i < mesh->target_names->len; i++)
        json_array_append_new(names,
                              json_string(mesh->target_names->pdata[i] ? mesh->target_names->pdata[i] : ""));
    rgs_json_put(json, "extras/targetNames", names);
}

// A normal map lets a viewer work the tangents out; these maps alone do not.
static bool needs_tangents(const RgsMaterial *material)
{
    const json_t *extensions = json_object_get(material->object.source, "extensions");
    return !material->maps[RGS_MAP_NORMAL].texture &&
           (json_object_get(extensions, "KHR_materials_anisotropy") ||
            rgs_json_at(extensions, "KHR_materials_clearcoat/clearcoatNormalTexture"));
}

static bool is_edited(const RgsGltfWriter *writer, const RgsObject *object)
{
    return rgs_gltf_origin_object(writer->origin, object->id) != (const void *)object;
}

static void warn_of_primitive(const RgsGltfWriter *writer, const RgsMesh *mesh, uint32_t index,
                              GHashTable *told)
{
    const RgsPrimitive *primitive = &g_array_index(mesh->primitives, RgsPrimitive, index);
    if (rgs_primitive_attribute(primitive, "NORMAL", 0) && rgs_primitive_attribute(primitive, "TANGENT", 0))
        return;
    g_autoptr(GArray) materials = rgs_stated_materials(mesh, index);
    for (uint32_t i = 0; i < materials->len; i++) {
        const RgsMaterial *material = rgs_material_get(writer->document, rgs_ids_at(materials, i));
        if (material && (is_edited(writer, &mesh->object) || is_edited(writer, &material->object)) &&
            needs_tangents(material) && g_hash_table_add(told, (void *)material))
            rgs_warn(writer->warnings,
                     "material %u has anisotropy or a clearcoat normal map, for which glTF requires a normal "
                     "map or tangents, and mesh %u has neither",
                     rgs_id_slot(material->object.id), rgs_id_slot(mesh->object.id));
    }
}

void rgs_gltf_warn_of_tangents(const RgsGltfWriter *writer)
{
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (uint32_t slot = 0; slot < rgs_document_slots(writer->document, RGS_KIND_MESH); slot++) {
        const RgsMesh *mesh = rgs_mesh_at(writer->document, slot);
        for (uint32_t i = 0; mesh && i < mesh->primitives->len; i++)
            warn_of_primitive(writer, mesh, i, told);
    }
}
