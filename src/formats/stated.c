#include "formats/stated.h"

#include "formats/gltf/reader.h"
#include "formats/uri.h"

bool rgs_stated_factor(const RgsMaterial *material, const char *name)
{
    return json_object_get(json_object_get(material->object.source, "pbrMetallicRoughness"), name) != NULL;
}

bool rgs_stated_glossiness(const RgsMaterial *material)
{
    const json_t *source = material->object.source;
    return rgs_json_at(source, "extensions/KHR_materials_pbrSpecularGlossiness") &&
           !json_object_get(source, "pbrMetallicRoughness");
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
