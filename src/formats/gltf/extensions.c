#include "formats/gltf/extensions.h"

#include "formats/gltf.h"
#include "formats/gltf/origin.h"
#include "formats/json.h"
#include "formats/warnings.h"

typedef struct Known {
    const char *name;
    const char *undecoded;
} Known;

// Whatever indices these hold are in the table of references, or point into arrays of their own.
static const Known known[] = {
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
    {"KHR_materials_pbrSpecularGlossiness", NULL},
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

static const Known *find_known(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_str_equal(known[i].name, name))
            return &known[i];
    }
    return NULL;
}

bool rgs_gltf_knows_extension(const char *name)
{
    return find_known(name) != NULL;
}

static void warn_of(const json_t *root, const char *name, GPtrArray *warnings)
{
    const Known *extension = find_known(name);
    if (extension && extension->undecoded)
        rgs_warn(warnings, "%s is not decoded: %s are kept, but not shown", name, extension->undecoded);
    if (!extension)
        rgs_warn(
            warnings, "the extension %s is unknown: it is kept as it is, and nothing is renumbered%s", name,
            rgs_gltf_requires(root, name) ? "; the file requires it, so what is shown may be wrong" : "");
}

// What a later glTF 2 adds must be passed over, and may hold indices as an extension may.
static bool is_later_version(const json_t *root, GPtrArray *warnings)
{
    const char *version = json_string_value(rgs_json_at(root, "asset/version"));
    const bool is_later = version && g_ascii_strtod(version, NULL) > 2;
    if (is_later)
        rgs_warn(warnings, "it is glTF %s: what that adds to 2.0 is kept as it is, and nothing is renumbered",
                 version);
    return is_later;
}

static void collect_listed(const json_t *list, json_t *names)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        json_object_set_new(names, json_string_value(json_array_get(list, i)), json_true());
}

bool rgs_gltf_survey_extensions(const json_t *root, GPtrArray *warnings)
{
    g_autoptr(json_t) names = json_object();
    collect_listed(json_object_get(root, "extensionsUsed"), names);
    collect_listed(json_object_get(root, "extensionsRequired"), names);
    collect((json_t *)root, names);
    bool any_unknown = is_later_version(root, warnings);
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at)) {
        warn_of(root, json_object_iter_key(at), warnings);
        any_unknown |= !find_known(json_object_iter_key(at));
    }
    return any_unknown;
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
        if (!find_known(json_object_iter_key(at)))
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

void rgs_gltf_require_extension(json_t *root, const char *name)
{
    rgs_gltf_declare_extension(root, name);
    if (!rgs_gltf_requires(root, name))
        json_array_append_new(rgs_json_own_array(root, "extensionsRequired"), json_string(name));
}

void rgs_gltf_drop_lost_requirements(json_t *root, const json_t *earlier)
{
    const json_t *required = json_object_get(root, "extensionsRequired");
    if (json_array_size(required) == 0)
        return;
    g_autoptr(json_t) before = rgs_gltf_extensions_within(earlier);
    g_autoptr(json_t) now = rgs_gltf_extensions_within(root);
    g_autoptr(json_t) kept = json_array();
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (!json_object_get(before, name) || json_object_get(now, name) || !find_known(name))
            json_array_append(kept, json_array_get(required, i));
    }
    rgs_json_put(root, "extensionsRequired", json_array_size(kept) > 0 ? json_incref(kept) : NULL);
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
