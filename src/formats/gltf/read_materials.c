// Images, textures and materials.
#include "formats/gltf/reader.h"

#include "formats/gltf/vocabulary.h"
#include "formats/media_type.h"

#include <string.h>

static void read_image(RgsGltfReader *reader, const json_t *json, G_GNUC_UNUSED size_t index)
{
    RgsImage *image = rgs_gltf_add_object(reader, RGS_KIND_IMAGE, json);
    const RgsGltfView *view = rgs_gltf_get_view(reader, json);
    const char *uri = rgs_gltf_get_text(reader, json, "uri");
    if (view && view->span.bytes)
        image->bytes = g_bytes_new_from_bytes(view->span.bytes, view->span.offset, view->length);
    else if (uri)
        image->bytes = rgs_gltf_load_uri(reader, uri, true);
    else if (!view)
        rgs_gltf_remark(reader, "it has neither a URI nor a buffer view, so it is not shown");
}

// The extensions that bring other formats have warnings of their own.
static void check_plain_image(RgsGltfReader *reader, RgsId id)
{
    const RgsImage *image = rgs_image_get(reader->document, id);
    const char *type = image ? rgs_media_type(image->bytes) : NULL;
    if (type && !g_strv_contains((const char *const[]){"image/png", "image/jpeg", "image/webp", NULL}, type))
        rgs_gltf_remark(reader, "%s is not decoded: its image is kept, but not shown", type);
}

RgsId rgs_gltf_texture_image(const json_t *json, bool *is_plain)
{
    static const char *const sources[] = {
        "extensions/EXT_texture_webp/source", "source", "extensions/KHR_texture_basisu/source",
        "extensions/EXT_texture_avif/source", "extensions/MSFT_texture_dds/source"};
    RgsId image = RGS_NONE;
    size_t tried = 0;
    while (tried < G_N_ELEMENTS(sources) && !image)
        image = rgs_gltf_id(RGS_KIND_IMAGE, rgs_json_at(json, sources[tried++]));
    if (is_plain)
        *is_plain = tried <= 2;
    return image;
}

static void read_texture(RgsGltfReader *reader, const json_t *json, G_GNUC_UNUSED size_t index)
{
    RgsTexture *texture = rgs_gltf_add_object(reader, RGS_KIND_TEXTURE, json);
    bool is_plain = false;
    texture->image = rgs_gltf_texture_image(json, &is_plain);
    if (is_plain)
        check_plain_image(reader, texture->image);
    const json_t *sampler = NULL;
    if (json_is_number(json_object_get(json, "sampler")))
        sampler = json_array_get(json_object_get(reader->origin->root, "samplers"),
                                 rgs_json_count(json, "sampler"));
    texture->magnification = (uint32_t)rgs_gltf_get_count(reader, sampler, "magFilter", 0);
    texture->minification = (uint32_t)rgs_gltf_get_count(reader, sampler, "minFilter", 0);
    texture->wrap[0] = (uint32_t)rgs_gltf_get_count(reader, sampler, "wrapS", RGS_GLTF_WRAP_REPEAT);
    texture->wrap[1] = (uint32_t)rgs_gltf_get_count(reader, sampler, "wrapT", RGS_GLTF_WRAP_REPEAT);
}

RgsTextureUse rgs_gltf_read_texture_use(RgsGltfReader *reader, const json_t *json)
{
    RgsTextureUse use = {.texture = rgs_gltf_id(RGS_KIND_TEXTURE, json_object_get(json, "index")),
                         .scale = {1, 1}};
    const json_t *transform = rgs_json_at(json, "extensions/KHR_texture_transform");
    const size_t plain_set = rgs_gltf_get_count(reader, json, "texCoord", 0);
    use.coordinate_set = (uint32_t)rgs_gltf_get_count(reader, transform, "texCoord", plain_set);
    rgs_gltf_get_floats(reader, transform, "offset", use.offset, 2);
    rgs_gltf_get_floats(reader, transform, "rotation", &use.rotation, 1);
    rgs_gltf_get_floats(reader, transform, "scale", use.scale, 2);
    return use;
}

// Older marketplace models have only this workflow. Its diffuse colour on a non-metal comes near.
static void approximate_glossiness(RgsGltfReader *reader, const json_t *json, RgsMaterial *material)
{
    float glossiness = 1;
    rgs_gltf_get_floats(reader, json, "diffuseFactor", material->base_color, 4);
    rgs_gltf_get_floats(reader, json, "glossinessFactor", &glossiness, 1);
    material->maps[RGS_MAP_BASE_COLOR] =
        rgs_gltf_read_texture_use(reader, json_object_get(json, "diffuseTexture"));
    material->metallic = 0;
    material->roughness =
        json_object_get(json, "specularGlossinessTexture") ? 1 - glossiness / 2 : 1 - glossiness;
}

void rgs_gltf_read_material(RgsGltfReader *reader, const json_t *json, RgsMaterial *material)
{
    for (const RgsGltfFactor *factor = rgs_gltf_factors; factor->path; factor++)
        rgs_gltf_get_floats(reader, json, factor->path, G_STRUCT_MEMBER_P(material, factor->offset),
                            factor->width);
    for (int map = 0; map < RGS_MAP_COUNT; map++)
        material->maps[map] = rgs_gltf_read_texture_use(reader, rgs_json_at(json, rgs_gltf_map_paths[map]));
    material->alpha_mode =
        (RgsAlphaMode)rgs_gltf_get_choice(reader, json, "alphaMode", rgs_gltf_alpha_modes, RGS_ALPHA_OPAQUE);
    material->double_sided = rgs_gltf_get_bool(reader, json, "doubleSided", false);
    material->unlit = rgs_json_at(json, "extensions/KHR_materials_unlit") != NULL;
    const json_t *glossiness = rgs_json_at(json, "extensions/KHR_materials_pbrSpecularGlossiness");
    if (glossiness && !json_object_get(json, "pbrMetallicRoughness"))
        approximate_glossiness(reader, glossiness, material);
}

bool rgs_gltf_means_material(const json_t *json, const RgsMaterial *material)
{
    RgsMaterial stated = rgs_material_default;
    rgs_gltf_read_material(&(RgsGltfReader){0}, json, &stated);
    stated.is_kept = material->is_kept;
    return memcmp(G_STRUCT_MEMBER_P(&stated, sizeof(RgsObject)),
                  G_STRUCT_MEMBER_P(material, sizeof(RgsObject)), sizeof stated - sizeof(RgsObject)) == 0;
}

static void read_material(RgsGltfReader *reader, const json_t *json, G_GNUC_UNUSED size_t index)
{
    rgs_gltf_read_material(reader, json, rgs_gltf_add_object(reader, RGS_KIND_MATERIAL, json));
}

void rgs_gltf_read_materials(RgsGltfReader *reader)
{
    rgs_gltf_read_each(reader, "images", read_image);
    rgs_gltf_weigh_images(reader);
    rgs_gltf_read_each(reader, "textures", read_texture);
    rgs_gltf_read_each(reader, "materials", read_material);
}
