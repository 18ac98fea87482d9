// Images, textures and materials.
#include "formats/gltf/writer.h"

#include "formats/disk.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/reader.h"
#include "formats/gltf/vocabulary.h"
#include "formats/image_files.h"
#include "formats/media_type.h"
#include "formats/uri.h"
#include "formats/warnings.h"

#include <string.h>

#define TRANSFORM "extensions/KHR_texture_transform"
#define GLOSSINESS "extensions/KHR_materials_pbrSpecularGlossiness"

// A .gltf has its images beside it, unless it holds even its buffer as text.
static bool has_side_images(const RgsGltfWriter *writer)
{
    const json_t *buffer = json_array_get(json_object_get(writer->origin->root, "buffers"), 0);
    return !writer->is_glb && rgs_uri_kind(json_string_value(json_object_get(buffer, "uri"))) != RGS_URI_DATA;
}

// Another program has written the image's own file, and the document has followed it.
static bool was_reloaded(const RgsGltfWriter *writer, const RgsImage *image)
{
    const bool keeps_files = !writer->is_glb || writer->origin->glb.json;
    g_autofree char *path = keeps_files ? rgs_image_file(writer->document, image->object.id) : NULL;
    g_autoptr(GBytes) present = path ? rgs_disk_read(path, NULL) : NULL;
    return present && g_bytes_equal(present, image->bytes);
}

void rgs_gltf_write_image(RgsGltfWriter *writer, json_t *json, const void *object, const void *before)
{
    const RgsImage *image = object, *old = before;
    if (!image->bytes || (old && old->bytes == image->bytes))
        return;
    if (old && was_reloaded(writer, image)) {
        if (json_object_get(json, "mimeType"))
            rgs_json_put(json, "mimeType", json_string(rgs_media_type(image->bytes)));
        rgs_gltf_put_id(json, RGS_GLTF_UNPLACED_IMAGE, image->object.id);
        return;
    }
    json_object_del(json, "uri");
    json_object_del(json, "bufferView");
    rgs_json_put(json, "mimeType", json_string(rgs_media_type(image->bytes)));
    size_t size = 0;
    const void *data = g_bytes_get_data(image->bytes, &size);
    if (has_side_images(writer))
        rgs_gltf_put_id(json, RGS_GLTF_UNPLACED_IMAGE, image->object.id);
    else
        rgs_json_set_count(json, "bufferView", rgs_gltf_add_view(writer, data, size));
}

static void put_member(RgsGltfWriter *writer, json_t *json, const char *path, json_t *value)
{
    rgs_json_put(json, path, value);
    g_auto(GStrv) steps = g_strsplit(path, "/", 3);
    if (value && g_str_equal(steps[0], "extensions"))
        rgs_gltf_declare_extension(writer->root, steps[1]);
}

// The index of an equal sampler, or of a new one; NULL if the defaults serve.
static json_t *sampler_for(RgsGltfWriter *writer, const RgsTexture *texture)
{
    static const char *const keys[] = {"magFilter", "minFilter", "wrapS", "wrapT"};
    const uint32_t values[] = {texture->magnification, texture->minification, texture->wrap[0],
                               texture->wrap[1]};
    g_autoptr(json_t) sampler = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (values[i] != 0 && values[i] != RGS_GLTF_WRAP_REPEAT)
            rgs_json_set_count(sampler, keys[i], values[i]);
    }
    if (json_object_size(sampler) == 0)
        return NULL;
    json_t *samplers = rgs_json_own_array(writer->root, "samplers");
    size_t index = 0;
    while (index < json_array_size(samplers) && !json_equal(json_array_get(samplers, index), sampler))
        index++;
    if (index == json_array_size(samplers))
        json_array_append(samplers, sampler);
    return json_integer((json_int_t)index);
}

// A texture of the file is never edited: another one takes its place.
void rgs_gltf_write_texture(RgsGltfWriter *writer, json_t *json, const void *object, const void *before)
{
    static const char *const formats[][2] = {{"image/webp", "EXT_texture_webp"},
                                             {"image/ktx2", "KHR_texture_basisu"},
                                             {"image/avif", "EXT_texture_avif"},
                                             {"image/vnd-ms.dds", "MSFT_texture_dds"}};
    const RgsTexture *texture = object;
    if (before || (texture->object.source && rgs_gltf_texture_image(json, NULL) == texture->image))
        return;
    const RgsImage *image = rgs_image_get(writer->document, texture->image);
    rgs_json_put(json, "sampler", sampler_for(writer, texture));
    RgsId plain = texture->image;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        const bool is_needed = image && g_strcmp0(rgs_media_type(image->bytes), formats[i][0]) == 0;
        g_autofree char *path = g_strconcat("extensions/", formats[i][1], "/source", NULL);
        put_member(writer, json, path, is_needed ? json_integer(rgs_id_slot(texture->image)) : NULL);
        if (is_needed)
            rgs_gltf_require_extension(writer->root, formats[i][1]);
        plain = is_needed ? RGS_NONE : plain;
    }
    rgs_gltf_put_id(json, "source", plain);
}

// A map that was cleared and filled again no longer lies as its JSON says.
static void write_placing(RgsGltfWriter *writer, json_t *map, const RgsTextureUse *use)
{
    const RgsTextureUse stated = rgs_gltf_read_texture_use(&(RgsGltfReader){0}, map);
    if (use->coordinate_set != stated.coordinate_set) {
        rgs_json_set_count(map, "texCoord", use->coordinate_set);
        if (rgs_json_at(map, TRANSFORM "/texCoord"))
            rgs_json_put(map, TRANSFORM "/texCoord", json_integer(use->coordinate_set));
    }
    if (use->offset[0] == stated.offset[0] && use->offset[1] == stated.offset[1] &&
        use->rotation == stated.rotation && use->scale[0] == stated.scale[0] &&
        use->scale[1] == stated.scale[1])
        return;
    put_member(writer, map, TRANSFORM "/offset", rgs_json_floats(use->offset, 2));
    put_member(writer, map, TRANSFORM "/rotation", rgs_json_float(use->rotation));
    put_member(writer, map, TRANSFORM "/scale", rgs_json_floats(use->scale, 2));
}

// The object that held it stays, even if empty: a clip may animate a factor that it has by default.
static void remove_map(json_t *json, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, "/", 0);
    char **step = steps;
    for (; step[1]; step++)
        json = rgs_json_own_object(json, *step);
    json_object_del(json, *step);
}

// What else the JSON says of the map stays.
static void write_map(RgsGltfWriter *writer, json_t *json, const char *path, const RgsTextureUse *use)
{
    const json_t *present = rgs_json_at(json, path);
    if (!use->texture) {
        if (present)
            remove_map(json, path);
        return;
    }
    json_t *map = json_is_object(present) ? json_copy((json_t *)present) : json_object();
    rgs_gltf_put_id(map, "index", use->texture);
    write_placing(writer, map, use);
    put_member(writer, json, path, map);
}

// Whether the JSON means those values, by stating them or by leaving the default.
static bool says(const json_t *json, const RgsGltfFactor *factor, const float *values)
{
    const json_t *member = rgs_json_at(json, factor->path);
    const float *defaults = G_STRUCT_MEMBER_P(&rgs_material_default, factor->offset);
    for (size_t i = 0; i < factor->width; i++) {
        const json_t *number = factor->width == 1 ? member : json_array_get(member, i);
        if (values[i] != (json_is_number(number) ? (float)json_number_value(number) : defaults[i]))
            return false;
    }
    return true;
}

static void write_switches(RgsGltfWriter *writer, json_t *json, const RgsMaterial *material)
{
    const char *mode = rgs_gltf_alpha_modes[material->alpha_mode];
    // glTF allows no cutoff without a mode.
    if (json_object_get(json, "alphaMode") || json_object_get(json, "alphaCutoff") ||
        material->alpha_mode != RGS_ALPHA_OPAQUE)
        json_object_set_new(json, "alphaMode", json_string(mode));
    if (material->double_sided != json_is_true(json_object_get(json, "doubleSided")))
        json_object_set_new(json, "doubleSided", json_boolean(material->double_sided));
    if (material->unlit != (rgs_json_at(json, "extensions/KHR_materials_unlit") != NULL))
        put_member(writer, json, "extensions/KHR_materials_unlit", material->unlit ? json_object() : NULL);
}

// Both stay, so that switching `unlit` off again loses nothing.
static void warn_of_exclusions(RgsGltfWriter *writer, const json_t *json, const RgsMaterial *material)
{
    static const struct {
        const char *name;
        bool goes_with_glossiness;
    } lit[] = {
        {"KHR_materials_anisotropy", false},
        {"KHR_materials_clearcoat", false},
        {"KHR_materials_diffuse_transmission", false},
        {"KHR_materials_dispersion", false},
        {"KHR_materials_emissive_strength", true},
        {"KHR_materials_ior", false},
        {"KHR_materials_iridescence", false},
        {"KHR_materials_pbrSpecularGlossiness", true},
        {"KHR_materials_sheen", false},
        {"KHR_materials_specular", false},
        {"KHR_materials_transmission", false},
        {"KHR_materials_volume", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lit); i++) {
        const bool is_excluded =
            material->unlit || (!lit[i].goes_with_glossiness && rgs_json_at(json, GLOSSINESS));
        if (!is_excluded || !json_object_get(json_object_get(json, "extensions"), lit[i].name))
            continue;
        rgs_warn(writer->warnings,
                 "material %u is %s and has %s; glTF allows only one of them, so engines may show either",
                 rgs_id_slot(material->object.id), material->unlit ? "unlit" : "specular-glossiness",
                 lit[i].name);
        return;
    }
}

// Even empty, the new workflow's object must be there, or the file would be read by the old one again.
static void add_second_workflow(RgsGltfWriter *writer, json_t *json, const RgsMaterial *material)
{
    rgs_json_own_object(json, "pbrMetallicRoughness");
    rgs_warn(writer->warnings,
             "material %u keeps its specular-glossiness values, which some engines show in place of "
             "its metallic-roughness ones",
             rgs_id_slot(material->object.id));
}

// It is compared with its own JSON, which serves for a copy too.
void rgs_gltf_write_material(RgsGltfWriter *writer, json_t *json, const void *object,
                             G_GNUC_UNUSED const void *before)
{
    const RgsMaterial *material = object;
    if (rgs_gltf_means_material(json, material))
        return;
    if (rgs_json_at(json, GLOSSINESS))
        add_second_workflow(writer, json, material);
    for (int map = 0; map < RGS_MAP_COUNT; map++)
        write_map(writer, json, rgs_gltf_map_paths[map], &material->maps[map]);
    for (const RgsGltfFactor *factor = rgs_gltf_factors; factor->path; factor++) {
        const float *values = G_STRUCT_MEMBER_P(material, factor->offset);
        if (!says(json, factor, values))
            put_member(writer, json, factor->path,
                       factor->width == 1 ? rgs_json_float(values[0])
                                          : rgs_json_floats(values, factor->width));
    }
    write_switches(writer, json, material);
    warn_of_exclusions(writer, json, material);
}
