#include "formats/gltf/vocabulary.h"

#include "formats/gltf/references.h"
#include "formats/json.h"

#include <string.h>

#define CUSTOM_START "extras/rigstep/channels/"
#define CUSTOM_END "/value"

const char *const rgs_gltf_element_types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4", NULL};
const uint32_t rgs_gltf_element_shapes[][2] = {{1, 1}, {2, 1}, {3, 1}, {4, 1}, {4, 2}, {9, 3}, {16, 4}};
const char *const rgs_gltf_interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
const char *const rgs_gltf_alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
static const char *const property_paths[] = {"translation", "rotation", "scale", RGS_GLTF_VISIBLE_PATH,
                                             "weights"};

#define FIELD(name) offsetof(RgsMaterial, name), G_SIZEOF_MEMBER(RgsMaterial, name) / sizeof(float)

const RgsGltfFactor rgs_gltf_factors[] = {
    {"pbrMetallicRoughness/baseColorFactor", FIELD(base_color)},
    {"pbrMetallicRoughness/metallicFactor", FIELD(metallic)},
    {"pbrMetallicRoughness/roughnessFactor", FIELD(roughness)},
    {"normalTexture/scale", FIELD(normal_scale)},
    {"occlusionTexture/strength", FIELD(occlusion_strength)},
    {"emissiveFactor", FIELD(emissive)},
    {"alphaCutoff", FIELD(alpha_cutoff)},
    {"extensions/KHR_materials_emissive_strength/emissiveStrength", FIELD(emissive_strength)},
    {"extensions/KHR_materials_ior/ior", FIELD(ior)},
    {"extensions/KHR_materials_specular/specularFactor", FIELD(specular)},
    {"extensions/KHR_materials_specular/specularColorFactor", FIELD(specular_color)},
    {"extensions/KHR_materials_clearcoat/clearcoatFactor", FIELD(clearcoat)},
    {"extensions/KHR_materials_clearcoat/clearcoatRoughnessFactor", FIELD(clearcoat_roughness)},
    {"extensions/KHR_materials_sheen/sheenColorFactor", FIELD(sheen_color)},
    {"extensions/KHR_materials_sheen/sheenRoughnessFactor", FIELD(sheen_roughness)},
    {"extensions/KHR_materials_transmission/transmissionFactor", FIELD(transmission)},
    {0},
};

const char *const rgs_gltf_map_paths[] = {
    [RGS_MAP_BASE_COLOR] = "pbrMetallicRoughness/baseColorTexture",
    [RGS_MAP_METALLIC_ROUGHNESS] = "pbrMetallicRoughness/metallicRoughnessTexture",
    [RGS_MAP_NORMAL] = "normalTexture",
    [RGS_MAP_OCCLUSION] = "occlusionTexture",
    [RGS_MAP_EMISSIVE] = "emissiveTexture",
    [RGS_MAP_CLEARCOAT] = "extensions/KHR_materials_clearcoat/clearcoatTexture",
    [RGS_MAP_TRANSMISSION] = "extensions/KHR_materials_transmission/transmissionTexture",
};

char *rgs_gltf_property_path(RgsProperty property)
{
    if (property < RGS_PROPERTY_FOREIGN)
        return g_strdup(property_paths[property]);
    g_autoptr(GString) name = g_string_new(rgs_property_name(property));
    g_string_replace(name, "~", "~0", 0);
    g_string_replace(name, "/", "~1", 0);
    return g_strconcat(CUSTOM_START, name->str, CUSTOM_END, NULL);
}

static RgsProperty custom_at(const char *path)
{
    if (!path || !g_str_has_prefix(path, CUSTOM_START) ||
        !g_str_has_suffix(path + strlen(CUSTOM_START), CUSTOM_END))
        return RGS_PROPERTY_FOREIGN;
    g_autoptr(GString) name = g_string_new(path + strlen(CUSTOM_START));
    g_string_truncate(name, name->len - strlen(CUSTOM_END));
    g_string_replace(name, "~1", "/", 0);
    g_string_replace(name, "~0", "~", 0);
    return rgs_property_custom(name->str);
}

RgsProperty rgs_gltf_channel_target(const json_t *channel, RgsId *node)
{
    const json_t *target = json_object_get(channel, "target");
    const char *path = json_string_value(json_object_get(target, "path"));
    size_t index =
        json_is_number(json_object_get(target, "node")) ? rgs_json_count(target, "node") : SIZE_MAX;
    if (g_strcmp0(path, "pointer") == 0) {
        path = rgs_gltf_split_pointer(json_string_value(rgs_json_at(channel, RGS_GLTF_POINTER_PATH)), "nodes",
                                      &index);
        path = path && path[0] == '/' ? path + 1 : NULL;
    }
    *node = index < 1U << RGS_SLOT_BITS ? rgs_id_make(RGS_KIND_NODE, (uint32_t)index) : RGS_NONE;
    for (RgsProperty property = 0; *node && property < RGS_PROPERTY_FOREIGN; property++) {
        if (g_strcmp0(path, property_paths[property]) == 0)
            return property;
    }
    return custom_at(path);
}
