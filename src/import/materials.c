#include "import/materials.h"

#include "import/side_files.h"
#include "surface/picture.h"

#include <assimp/material.h>
#include <assimp/mesh.h>
#include <math.h>
#include <string.h>

typedef struct Conversion {
    RgsImport *import;
    const struct aiMaterial *source;
    RgsMaterial *material;
} Conversion;

typedef struct Texture {
    GBytes *bytes; // NULL if there is none.
    char *name;
    RgsTextureUse use;
} Texture;

static float read_number(const struct aiMaterial *source, const char *key, uint32_t type, uint32_t index,
                         float fallback)
{
    float value = 0;
    uint32_t room = 1; // Without it, Assimp writes as many as the property has.
    return aiGetMaterialFloatArray(source, key, type, index, &value, &room) == aiReturn_SUCCESS &&
                   isfinite(value)
               ? value
               : fallback;
}

static void read_color(const struct aiMaterial *source, const char *key, uint32_t type, uint32_t index,
                       float *color)
{
    struct aiColor4D value;
    if (aiGetMaterialColor(source, key, type, index, &value) != aiReturn_SUCCESS)
        return;
    const float parts[] = {value.r, value.g, value.b};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        color[i] = fminf(fmaxf(parts[i], 0), 1);
}

static void read_factors(const Conversion *job)
{
    RgsMaterial *material = job->material;
    read_color(job->source, AI_MATKEY_COLOR_DIFFUSE, material->base_color);
    read_color(job->source, AI_MATKEY_BASE_COLOR, material->base_color);
    read_color(job->source, AI_MATKEY_COLOR_EMISSIVE, material->emissive);
    // Exporters disagree on which end is clear, and nobody means a material to be invisible.
    const float opacity = read_number(job->source, AI_MATKEY_OPACITY, 1);
    material->base_color[3] = opacity > 0 ? fminf(opacity, 1) : 1;
    material->alpha_mode = material->base_color[3] < 1 ? RGS_ALPHA_BLEND : RGS_ALPHA_OPAQUE;
    const float most_shiny = job->import->format == RGS_MODEL_OBJ ? 1000 : 100;
    const float roughness =
        1 - sqrtf(fmaxf(read_number(job->source, AI_MATKEY_SHININESS, 0), 0) / most_shiny);
    material->roughness = glm_clamp_zo(read_number(job->source, AI_MATKEY_ROUGHNESS_FACTOR, roughness));
    // Blender puts its PBR values into the slots of the old shading.
    const float metallic =
        job->import->is_from_blender ? read_number(job->source, AI_MATKEY_REFLECTIVITY, 0) : 0;
    material->metallic = glm_clamp_zo(read_number(job->source, AI_MATKEY_METALLIC_FACTOR, metallic));
    material->double_sided = read_number(job->source, AI_MATKEY_TWOSIDED, 0) != 0;
}

// Of the first type, or else of the other.
static Texture find_texture(const Conversion *job, enum aiTextureType type, enum aiTextureType other)
{
    struct aiString path;
    type = aiGetMaterialTextureCount(job->source, type) > 0 ? type : other;
    if (aiGetMaterialString(job->source, AI_MATKEY_TEXTURE(type, 0), &path) != aiReturn_SUCCESS ||
        path.length == 0)
        return (Texture){0};
    float moved[5] = {0, 0, 1, 1, 0};
    uint32_t count = G_N_ELEMENTS(moved);
    aiGetMaterialFloatArray(job->source, AI_MATKEY_UVTRANSFORM(type, 0), moved, &count);
    const char *owner = job->material->object.name ? job->material->object.name : path.data;
    if (moved[4] != 0)
        rgs_import_flag(job->import, RGS_FEATURE_TURNED_TEXTURE, owner);
    if (aiGetMaterialTextureCount(job->source, type) > 1)
        rgs_import_flag(job->import, RGS_FEATURE_TEXTURE_LAYERS, owner);
    const float set = read_number(job->source, AI_MATKEY_UVWSRC(type, 0), 0);
    // glTF counts v from the top.
    const RgsTextureUse use = {.coordinate_set =
                                   set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (uint32_t)set : 0,
                               .offset = {moved[0], 1 - moved[1] - moved[3]},
                               .scale = {moved[2], moved[3]}};
    return (Texture){rgs_side_file_image(job->import, path.data), rgs_side_file_base(path.data), use};
}

static bool put_map(const Conversion *job, RgsMap map, Texture texture)
{
    if (!texture.bytes)
        return false;
    rgs_map_put(job->import->document, job->material->object.id, map, texture.bytes, texture.name);
    texture.use.texture = job->material->maps[map].texture;
    job->material->maps[map] = texture.use;
    return true;
}

static RgsPicture *decode(const Conversion *job, Texture texture)
{
    g_autoptr(GError) error = NULL;
    RgsPicture *picture = texture.bytes ? rgs_picture_new(texture.bytes, texture.name, &error) : NULL;
    if (error)
        rgs_import_warn(job->import, "a texture cannot be read: %s", error->message);
    return picture;
}

static Texture with_opacity(const Conversion *job, Texture color, Texture opacity)
{
    g_autoptr(RgsPicture) mask = decode(job, opacity);
    if (!mask)
        return color;
    const RgsPixelPlane plane =
        opacity.bytes == color.bytes || rgs_picture_has_alpha(mask) ? RGS_PLANE_ALPHA : RGS_PLANE_RED;
    job->material->base_color[3] = 1;
    job->material->alpha_mode = RGS_ALPHA_OPAQUE;
    if (rgs_picture_share(mask, plane, 250, 255) == 1)
        return color;
    job->material->alpha_mode =
        rgs_picture_share(mask, plane, 16, 239) < 0.05 ? RGS_ALPHA_MASK : RGS_ALPHA_BLEND;
    if (opacity.bytes == color.bytes)
        return color;
    g_autoptr(RgsPicture) paint = decode(job, color);
    Texture both = paint ? color : opacity;
    both.bytes = rgs_picture_compose((RgsPlaneSource[]){{paint, RGS_PLANE_RED, false},
                                                        {paint, RGS_PLANE_GREEN, false},
                                                        {paint, RGS_PLANE_BLUE, false},
                                                        {mask, plane, false}},
                                     NULL);
    return both;
}

static void read_metal_and_roughness(const Conversion *job)
{
    const Texture metal = find_texture(job, aiTextureType_METALNESS, aiTextureType_METALNESS);
    const Texture rough = find_texture(job, aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_SHININESS);
    const bool is_gloss = aiGetMaterialTextureCount(job->source, aiTextureType_DIFFUSE_ROUGHNESS) == 0 &&
                          !job->import->is_from_blender;
    g_autoptr(RgsPicture) metal_picture = decode(job, metal);
    g_autoptr(RgsPicture) rough_picture = decode(job, rough);
    if (!metal_picture && !rough_picture)
        return;
    Texture packed = rough_picture ? rough : metal;
    packed.bytes =
        rgs_picture_compose((RgsPlaneSource[]){{0},
                                               {rough_picture, RGS_PLANE_GREEN, is_gloss && rough_picture},
                                               {metal_picture, RGS_PLANE_BLUE, false},
                                               {0}},
                            NULL);
    job->material->metallic = metal_picture ? 1 : job->material->metallic;
    job->material->roughness = rough_picture ? 1 : job->material->roughness;
    put_map(job, RGS_MAP_METALLIC_ROUGHNESS, packed);
}

// The slot for bumps holds a normal map as often as it holds heights.
static void read_normals(const Conversion *job)
{
    if (put_map(job, RGS_MAP_NORMAL, find_texture(job, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA)))
        return;
    const Texture bump = find_texture(job, aiTextureType_HEIGHT, aiTextureType_HEIGHT);
    g_autoptr(RgsPicture) picture = decode(job, bump);
    if (picture && rgs_picture_share(picture, RGS_PLANE_BLUE, 192, 255) > 0.5 &&
        rgs_picture_share(picture, RGS_PLANE_RED, 64, 191) > 0.5)
        put_map(job, RGS_MAP_NORMAL, bump);
    else if (picture)
        rgs_import_warn(job->import,
                        "the bump map '%s' is left out, since glTF has none; bake it to a normal map",
                        bump.name);
}

RgsId rgs_import_material(RgsImport *import, const struct aiMaterial *source)
{
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    g_autofree char *valid = g_utf8_make_valid(name.data, -1);
    const Conversion job = {import, source, rgs_material_add(import->document, valid[0] ? valid : NULL)};
    read_factors(&job);
    // In these formats a texture takes the place of its colour; in glTF it is multiplied by it.
    const Texture color = find_texture(&job, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE);
    if (color.bytes)
        glm_vec3_one(job.material->base_color);
    put_map(&job, RGS_MAP_BASE_COLOR,
            with_opacity(&job, color, find_texture(&job, aiTextureType_OPACITY, aiTextureType_OPACITY)));
    if (put_map(&job, RGS_MAP_EMISSIVE,
                find_texture(&job, aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE)))
        glm_vec3_one(job.material->emissive);
    put_map(&job, RGS_MAP_OCCLUSION,
            find_texture(&job, aiTextureType_AMBIENT_OCCLUSION, aiTextureType_AMBIENT_OCCLUSION));
    read_metal_and_roughness(&job);
    read_normals(&job);
    return job.material->object.id;
}
