#include "formats/gltf/extensions.h"

#include "formats/gltf.h"
#include "formats/gltf/origin.h"
#include "formats/json.h"

// Whatever indices these hold are in the table of references, or point into arrays of their own.
static const struct {
    const char *name;
    const char *undecoded;
} known[] = {
    {"EXT_mesh_gpu_instancing", NULL},
    {"EXT_meshopt_compression", NULL},
    {"EXT_texture_avif", "its AVIF textures"},
    {"EXT_texture_webp", NULL},
    {"KHR_animation_pointer", NULL},
    {"KHR_draco_mesh_compression", NULL},
    {"KHR_lights_punctual", NULL},
    {"KHR_materials_anisotropy", NULL},
    {"KHR_materials_clearcoat", NULL},
    {"KHR_materials_diffuse_transmission", NULL},
    {"KHR_materials_dispersion", NULL},
    {"KHR_materials_emissive_strength", NULL},
    {"KHR_materials_ior", NULL},
    {"KHR_materials_iridescence", NULL},
    {"KHR_materials_pbrSpecularGlossiness", "its specular and glossiness values"},
    {"KHR_materials_sheen", NULL},
    {"KHR_materials_specular", NULL},
    {"KHR_materials_transmission", NULL},
    {"KHR_materials_unlit", NULL},
    {"KHR_materials_variants", NULL},
    {"KHR_materials_volume", NULL},
    {"KHR_mesh_quantization", NULL},
    {"KHR_meshopt_compression", NULL},
    {"KHR_node_visibility", NULL},
    {"KHR_texture_basisu", "its KTX2 textures"},
    {"KHR_texture_transform", NULL},
    {"KHR_xmp_json_ld", NULL},
    {"MSFT_texture_dds", "its DDS textures"},
};

// A sloppy file uses extensions that it does not declare. `names` is an object that serves as an ordered set.
static void collect(json_t *value, json_t *names)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        collect(json_array_get(value, i), names);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_t *member = json_object_iter_value(at);
        if (!json_is_object(member) && !json_is_array(member))
            continue;
        if (g_str_equal(json_object_iter_key(at), "extensions"))
            json_object_update(names, member);
        if (!g_str_equal(json_object_iter_key(at), "extras"))
            collect(member, names);
    }
}

static bool is_known(const char *name, GPtrArray *warnings)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (!g_str_equal(known[i].name, name))
            continue;
        if (known[i].undecoded)
            rgs_gltf_warn(warnings, "%s is not decoded: %s are kept, but not shown", name,
                          known[i].undecoded);
        return true;
    }
    rgs_gltf_warn(warnings, "the extension %s is unknown: it is kept as it is, and nothing is renumbered",
                  name);
    return false;
}

bool rgs_gltf_survey_extensions(const json_t *root, GPtrArray *warnings)
{
    g_autoptr(json_t) names = json_object();
    const json_t *declared = json_object_get(root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(declared); i++)
        json_object_set_new(names, json_string_value(json_array_get(declared, i)), json_true());
    collect((json_t *)root, names);
    bool any_unknown = false;
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at))
        any_unknown |= !is_known(json_object_iter_key(at), warnings);
    return any_unknown;
}

bool rgs_gltf_knows_extension(const char *name)
{
    return is_known(name, NULL);
}

json_t *rgs_gltf_extensions_within(const json_t *json)
{
    json_t *names = json_object();
    collect((json_t *)json, names);
    return names;
}

void rgs_gltf_drop_unknown_extensions(json_t *json)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        rgs_gltf_drop_unknown_extensions(json_array_get(json, i));
    json_t *extensions = json_object_get(json, "extensions");
    for (void *at = json_object_iter(extensions), *next; at; at = next) {
        next = json_object_iter_next(extensions, at);
        if (!is_known(json_object_iter_key(at), NULL))
            json_object_del(extensions, json_object_iter_key(at));
    }
    if (extensions && json_object_size(extensions) == 0)
        json_object_del(json, "extensions");
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        if (!g_str_equal(json_object_iter_key(at), "extras"))
            rgs_gltf_drop_unknown_extensions(json_object_iter_value(at));
    }
}

static bool lists(const json_t *declared, const char *name)
{
    for (size_t i = 0; i < json_array_size(declared); i++) {
        if (rgs_json_is(json_array_get(declared, i), name))
            return true;
    }
    return false;
}

bool rgs_gltf_declares(const json_t *root, const char *name)
{
    return lists(json_object_get(root, "extensionsUsed"), name);
}

bool rgs_gltf_requires(const json_t *root, const char *name)
{
    return lists(json_object_get(root, "extensionsRequired"), name);
}

void rgs_gltf_declare_extension(json_t *root, const char *name)
{
    if (!rgs_gltf_declares(root, name))
        json_array_append_new(rgs_json_own_array(root, "extensionsUsed"), json_string(name));
}

const char *rgs_gltf_meshopt_name(const json_t *object)
{
    const json_t *extensions = json_object_get(object, "extensions");
    if (json_object_get(extensions, "EXT_meshopt_compression"))
        return "EXT_meshopt_compression";
    return json_object_get(extensions, "KHR_meshopt_compression") ? "KHR_meshopt_compression" : NULL;
}

GPtrArray *rgs_gltf_extensions(const RgsDocument *document)
{
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    const json_t *declared = origin ? json_object_get(origin->root, "extensionsUsed") : NULL;
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(declared); i++) {
        if (json_is_string(json_array_get(declared, i)))
            g_ptr_array_add(names, (char *)json_string_value(json_array_get(declared, i)));
    }
    return names;
}
