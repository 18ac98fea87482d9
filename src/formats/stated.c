#include "formats/stated.h"

#include "document/clip.h"
#include "formats/gltf/pointers.h"
#include "formats/gltf/reader.h"
#include "formats/gltf/vocabulary.h"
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
    values.map = rgs_gltf_read_texture_use(&reader, json_object_get(json, "specularGlossinessTexture"));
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

GArray *rgs_stated_materials(const RgsMesh *mesh, uint32_t primitive)
{
    return g_array_prepend_val(rgs_stated_variants(mesh, primitive),
                               g_array_index(mesh->primitives, RgsPrimitive, primitive).material);
}

static uint32_t plain_set(const json_t *map)
{
    return (uint32_t)rgs_json_count(map, "texCoord");
}

static uint32_t transformed_set(const json_t *map)
{
    const json_t *transform = rgs_json_at(map, "extensions/KHR_texture_transform");
    return plain_set(json_object_get(transform, "texCoord") ? transform : map);
}

static bool has_slot(const char *extension, const char *member)
{
    g_autofree char *path = g_strjoin("/", "extensions", extension, member, NULL);
    for (int map = 0; map < RGS_MAP_COUNT; map++) {
        if (g_str_equal(path, rgs_gltf_map_paths[map]))
            return true;
    }
    return false;
}

static void add_sets_without_slots(GArray *sets, const char *name, json_t *extension)
{
    for (void *at = json_object_iter(extension); at; at = json_object_iter_next(extension, at)) {
        const json_t *map = json_object_iter_value(at);
        const char *member = json_object_iter_key(at);
        if (g_str_has_suffix(member, "Texture") && json_object_get(map, "index") && !has_slot(name, member))
            g_array_append_vals(sets, (const uint32_t[]){transformed_set(map), plain_set(map)}, 2);
    }
}

GArray *rgs_stated_coordinate_sets(const RgsMaterial *material)
{
    GArray *sets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (int map = 0; map < RGS_MAP_COUNT; map++) {
        const RgsTextureUse *use = &material->maps[map];
        const json_t *stated = rgs_json_at(material->object.source, rgs_gltf_map_paths[map]);
        const uint32_t fallback =
            transformed_set(stated) == use->coordinate_set ? plain_set(stated) : use->coordinate_set;
        if (use->texture)
            g_array_append_vals(sets, (const uint32_t[]){use->coordinate_set, fallback}, 2);
    }
    json_t *extensions = json_object_get(material->object.source, "extensions");
    for (void *at = json_object_iter(extensions); at; at = json_object_iter_next(extensions, at)) {
        if (g_str_has_prefix(json_object_iter_key(at), "KHR_materials_"))
            add_sets_without_slots(sets, json_object_iter_key(at), json_object_iter_value(at));
    }
    return sets;
}

static bool lowers_alpha(const RgsTrack *track)
{
    const float *values = g_bytes_get_data(track->values, NULL);
    const bool has_tangents = track->interpolation == RGS_INTERPOLATION_CUBIC;
    for (size_t key = 0; track->width == 4 && key < track->key_count; key++) {
        if (values[4 * (has_tangents ? 3 * key + 1 : key) + 3] < 1)
            return true;
    }
    return false;
}

bool rgs_stated_fades(const RgsDocument *document, RgsId material)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
            const RgsGltfAnimated animated = rgs_gltf_animated_material(rgs_clip_track(clip, i));
            if (animated.material && animated.material == material &&
                g_str_equal(animated.member, "pbrMetallicRoughness/baseColorFactor") &&
                lowers_alpha(rgs_clip_track(clip, i)))
                return true;
        }
    }
    return false;
}

const char *rgs_stated_uri(const RgsImage *image)
{
    const char *uri = json_string_value(json_object_get(image->object.source, "uri"));
    return rgs_uri_kind(uri) == RGS_URI_DATA ? NULL : uri;
}
