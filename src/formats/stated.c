#include "formats/stated.h"

#include "formats/gltf/reader.h"
#include "formats/uri.h"

#include <string.h>

#define GLOSSINESS "extensions/KHR_materials_pbrSpecularGlossiness"

bool rgs_stated_factor(const RgsMaterial *material, const char *name)
{
    const json_t *source = material->object.source;
    return json_object_get(json_object_get(source, "pbrMetallicRoughness"), name) ||
           json_object_get(rgs_json_at(source, GLOSSINESS), name);
}

bool rgs_stated_knows_metalness(const RgsDocument *document)
{
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    const json_t *root = origin ? origin->root : NULL, *materials = json_object_get(root, "materials");
    for (size_t i = 0; i < json_array_size(materials); i++) {
        if (rgs_json_at(json_array_get(materials, i), "pbrMetallicRoughness/metallicFactor"))
            return true;
    }
    const char *generator = json_string_value(rgs_json_at(root, "asset/generator"));
    return generator && strstr(generator, "Blender");
}

RgsGlossiness rgs_stated_glossiness(const RgsMaterial *material)
{
    const json_t *source = material->object.source, *json = rgs_json_at(source, GLOSSINESS);
    if (!json || json_object_get(source, "pbrMetallicRoughness") ||
        !rgs_gltf_means_material(source, material))
        return (RgsGlossiness){0};
    RgsGlossiness values = {true, .specular = {1, 1, 1}, .glossiness = 1};
    RgsGltfReader reader = {0};
    rgs_gltf_get_floats(&reader, json, "specularFactor", values.specular, 3);
    rgs_gltf_get_floats(&reader, json, "glossinessFactor", &values.glossiness, 1);
    // The map is read as any other is.
    g_autoptr(json_t) stand_in =
        json_pack("{s:O*}", "emissiveTexture", json_object_get(json, "specularGlossinessTexture"));
    RgsMaterial holder = rgs_material_default;
    rgs_gltf_read_material(&reader, stand_in, &holder);
    values.map = holder.maps[RGS_MAP_EMISSIVE];
    values.is_malformed = reader.error != NULL;
    g_clear_error(&reader.error);
    return values;
}

GArray *rgs_stated_variants(const RgsMesh *mesh, uint32_t primitive)
{
    const json_t *json = json_array_get(json_object_get(mesh->object.source, "primitives"), primitive);
    const json_t *mappings = rgs_json_at(json, "extensions/KHR_materials_variants/mappings");
    GArray *materials = rgs_ids_new();
    for (size_t i = 0; i < json_array_size(mappings); i++) {
        const RgsId id =
            rgs_gltf_id(RGS_KIND_MATERIAL, json_object_get(json_array_get(mappings, i), "material"));
        g_array_append_val(materials, id);
    }
    return materials;
}

const char *rgs_stated_uri(const RgsImage *image)
{
    const char *uri = json_string_value(json_object_get(image->object.source, "uri"));
    return rgs_uri_kind(uri) == RGS_URI_DATA ? NULL : uri;
}
