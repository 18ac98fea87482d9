#include "commands/draw_cache.h"

#include "document/error.h"
#include "document/material.h"
#include "formats/model_image.h"
#include "formats/stated.h"
#include "surface/sampling.h"

G_STATIC_ASSERT((int)RGS_MAP_COUNT == (int)RGS_DRAW_MAP_COUNT);

// glTF's numbers.
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_LINEAR = 9987,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

static const RgsDecoded *decode_image(const RgsDrawJob *job, const RgsImage *image)
{
    RgsDecoded *decoded = rgs_draw_cache_get(job, image->object.id);
    if (decoded->values || decoded->has_failed)
        return decoded;
    g_autoptr(GError) error = NULL;
    RgsPixels pixels;
    if (image->bytes && rgs_model_image_decode(job->document, image, &pixels, &error)) {
        decoded->values = g_bytes_new_take(pixels.rgba, (size_t)pixels.width * pixels.height * 4);
        decoded->width = pixels.width;
        decoded->height = pixels.height;
    } else {
        // Opening the file has named what is missing or in another format. Only damage is news.
        const bool is_news = error && error->code != RGS_ERROR_UNSUITABLE;
        rgs_draw_cache_fail(job, image->object.id, is_news ? error->message : NULL);
    }
    return decoded;
}

static uint32_t known_minification(uint32_t filter)
{
    const bool is_known = filter == NEAREST || filter == LINEAR ||
                          (filter >= NEAREST_MIPMAP_NEAREST && filter <= LINEAR_MIPMAP_LINEAR);
    return is_known ? filter : LINEAR_MIPMAP_LINEAR;
}

static uint32_t known_wrap(uint32_t wrap)
{
    return wrap == CLAMP_TO_EDGE || wrap == MIRRORED_REPEAT ? wrap : REPEAT;
}

static RgsDrawMap make_map(const RgsDrawJob *job, const RgsTextureUse *use)
{
    const RgsTexture *texture = rgs_texture_get(job->document, use->texture);
    const RgsImage *image = texture ? rgs_image_get(job->document, texture->image) : NULL;
    if (texture && !image)
        rgs_draw_cache_fail(job, use->texture, "it has no image in a format that Rigstep decodes");
    const RgsDecoded *decoded = image ? decode_image(job, image) : NULL;
    if (!decoded || !decoded->values)
        return (RgsDrawMap){0};
    return (RgsDrawMap){
        .pixels = g_bytes_ref(decoded->values),
        .width = decoded->width,
        .height = decoded->height,
        .magnification = texture->magnification == NEAREST ? NEAREST : LINEAR,
        .minification = known_minification(texture->minification),
        .wrap = {known_wrap(texture->wrap[0]), known_wrap(texture->wrap[1])},
        .coordinate_set = use->coordinate_set,
        .transform = rgs_texture_transform(use),
    };
}

static vec3s color_of(const float color[3])
{
    return (vec3s){{color[0], color[1], color[2]}};
}

RgsDrawMaterial *rgs_draw_material(const RgsDrawJob *job, RgsId id)
{
    const RgsMaterial *found = rgs_material_get(job->document, id);
    const RgsMaterial *source = found ? found : &rgs_material_default;
    const RgsGlossiness gloss = rgs_stated_glossiness(source);
    RgsDrawMaterial *material = rgs_draw_material_new();
    *material = (RgsDrawMaterial){
        .base_color = glms_vec4(color_of(source->base_color), source->base_color[3]),
        .metallic = source->metallic,
        .roughness = source->roughness,
        .normal_scale = source->normal_scale,
        .occlusion_strength = source->occlusion_strength,
        .emissive = glms_vec3_scale(color_of(source->emissive), source->emissive_strength),
        .alpha_cutoff = source->alpha_cutoff,
        .ior = source->ior,
        .specular = source->specular,
        .specular_color = color_of(source->specular_color),
        .clearcoat = source->clearcoat,
        .clearcoat_roughness = source->clearcoat_roughness,
        .sheen_color = color_of(source->sheen_color),
        .sheen_roughness = source->sheen_roughness,
        .transmission = source->transmission,
        .specular_and_gloss = glms_vec4(color_of(gloss.specular), gloss.glossiness),
        .is_glossy = gloss.is_used && !source->unlit,
        .lacks_map = gloss.is_malformed,
        .masked = source->alpha_mode == RGS_ALPHA_MASK,
        .blended = source->alpha_mode == RGS_ALPHA_BLEND,
        .double_sided = source->double_sided,
        .unlit = source->unlit,
        .owner = id,
    };
    for (RgsMap role = 0; role < RGS_MAP_COUNT; role++) {
        const RgsTextureUse *use =
            gloss.is_used && role == RGS_MAP_METALLIC_ROUGHNESS ? &gloss.map : &source->maps[role];
        material->maps[role] = make_map(job, use);
        material->lacks_map |=
            role <= RGS_MAP_METALLIC_ROUGHNESS && use->texture && !material->maps[role].pixels;
    }
    // Without its map, a part that was to glow in places would glow all over.
    if (source->maps[RGS_MAP_EMISSIVE].texture && !material->maps[RGS_MAP_EMISSIVE].pixels)
        material->emissive = glms_vec3_zero();
    return material;
}
