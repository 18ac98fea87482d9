#include "formats/gltf/references.h"

#include "document/error.h"
#include "formats/gltf/extensions.h"

#include <math.h>
#include <string.h>

// In a path, # stands for each element of an array and * for each member of an object but `extras`.
static const struct {
    const char *array;
    const char *path;
} references[] = {
    {"scenes", "scene"},
    {"nodes", "scenes/#/nodes/#"},
    {"nodes", "nodes/#/children/#"},
    {"nodes", "skins/#/joints/#"},
    {"nodes", "skins/#/skeleton"},
    {"nodes", "animations/#/channels/#/target/node"},
    {"skins", "nodes/#/skin"},
    {"meshes", "nodes/#/mesh"},
    {"cameras", "nodes/#/camera"},
    {"materials", "meshes/#/primitives/#/material"},
    {"materials", "meshes/#/primitives/#/extensions/KHR_materials_variants/mappings/#/material"},
    {"textures", "materials/#/*/index"},
    {"textures", "materials/#/pbrMetallicRoughness/*/index"},
    {"textures", "materials/#/extensions/KHR_*/*/index"},
    {"samplers", "textures/#/sampler"},
    {"images", "textures/#/source"},
    {"images", "textures/#/extensions/EXT_texture_avif/source"},
    {"images", "textures/#/extensions/EXT_texture_webp/source"},
    {"images", "textures/#/extensions/KHR_texture_basisu/source"},
    {"images", "textures/#/extensions/MSFT_texture_dds/source"},
    {"accessors", "nodes/#/extensions/EXT_mesh_gpu_instancing/attributes/*"},
    {"accessors", "skins/#/inverseBindMatrices"},
    {"accessors", "meshes/#/primitives/#/attributes/*"},
    {"accessors", "meshes/#/primitives/#/indices"},
    {"accessors", "meshes/#/primitives/#/targets/#/*"},
    {"accessors", "animations/#/samplers/#/input"},
    {"accessors", "animations/#/samplers/#/output"},
    {"bufferViews", "accessors/#/bufferView"},
    {"bufferViews", "accessors/#/sparse/indices/bufferView"},
    {"bufferViews", "accessors/#/sparse/values/bufferView"},
    {"bufferViews", "images/#/bufferView"},
    {"bufferViews", "meshes/#/primitives/#/extensions/KHR_draco_mesh_compression/bufferView"},
    {"buffers", "bufferViews/#/buffer"},
    {"buffers", "bufferViews/#/extensions/EXT_meshopt_compression/buffer"},
    {"buffers", "bufferViews/#/extensions/KHR_meshopt_compression/buffer"},
};

typedef struct Walk Walk;
struct Walk {
    // Gives a new value for the one at the path's end, or NULL to leave it.
    json_t *(*visit)(Walk *walk, const json_t *value);
    const char *array;
    size_t count;
    bool *used;
    const size_t *map;
    RgsGltfVisitor visitor;
    void *data;
    GString *fault; // Once set, it ends the walk, which prepends its place on the way out.
};

static json_t *walk_path(Walk *walk, const json_t *value, const char *path);

static json_t *walk_elements(Walk *walk, const json_t *array, const char *rest)
{
    json_t *copy = NULL;
    for (size_t i = 0; i < json_array_size(array) && !walk->fault; i++) {
        json_t *changed = walk_path(walk, json_array_get(array, i), rest);
        if (changed) {
            copy = copy ? copy : json_copy((json_t *)array);
            json_array_set_new(copy, i, changed);
        }
        if (walk->fault) {
            g_autofree char *place = g_strdup_printf("[%zu]", i);
            g_string_prepend(walk->fault, place);
        }
    }
    return copy;
}

static void walk_member(Walk *walk, const json_t *object, void *member, const char *rest, json_t **copy)
{
    json_t *changed = walk_path(walk, json_object_iter_value(member), rest);
    if (changed) {
        *copy = *copy ? *copy : json_copy((json_t *)object);
        json_object_set_new(*copy, json_object_iter_key(member), changed);
    }
    if (walk->fault)
        g_string_prepend_c(g_string_prepend(walk->fault, json_object_iter_key(member)), '.');
}

static json_t *walk_members(Walk *walk, json_t *object, const char *step, size_t length, const char *rest)
{
    json_t *copy = NULL;
    const bool is_open = step[length - 1] == '*';
    for (void *at = json_object_iter(object); at && !walk->fault; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        if (is_open ? strncmp(key, step, length - 1) == 0 && !g_str_equal(key, "extras")
                    : json_object_iter_key_len(at) == length && memcmp(key, step, length) == 0)
            walk_member(walk, object, at, rest, &copy);
    }
    return copy;
}

// Gives a changed copy of `value`, or NULL if nothing under it changed.
static json_t *walk_path(Walk *walk, const json_t *value, const char *path)
{
    if (!path)
        return walk->visit(walk, value);
    const size_t length = strcspn(path, "/");
    const char *rest = path[length] ? path + length + 1 : NULL;
    if (path[0] != '#')
        return walk_members(walk, (json_t *)value, path, length, rest);
    if (!json_is_array(value) && !json_is_null(value))
        walk->fault = g_string_new(": must be an array");
    return walk_elements(walk, value, rest);
}

static void walk_root(Walk *walk, json_t *root, const char *path)
{
    g_autoptr(json_t) changed = walk_path(walk, root, path);
    if (changed)
        json_object_update(root, changed);
}

static json_t *check_index(Walk *walk, const json_t *value)
{
    const double index = json_is_number(value) ? json_number_value(value) : 0.5;
    if (json_is_null(value) || (index == floor(index) && index >= 0 && index < (double)walk->count))
        return NULL;
    walk->fault = g_string_new(NULL);
    if (index != floor(index))
        g_string_printf(walk->fault, ": must be a whole number, an index into \"%s\"", walk->array);
    else
        g_string_printf(walk->fault, ": index %.0f is out of range; \"%s\" has %zu", index, walk->array,
                        walk->count);
    return NULL;
}

bool rgs_gltf_check_references(const json_t *root, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++) {
        Walk walk = {check_index, references[i].array,
                     .count = json_array_size(json_object_get(root, references[i].array))};
        walk_path(&walk, root, references[i].path);
        g_autoptr(GString) fault = walk.fault;
        if (fault)
            return rgs_fail(error, RGS_ERROR_INVALID, "%s", fault->str + strlen("."));
    }
    return true;
}

const char *rgs_gltf_split_pointer(const char *pointer, const char *array, size_t *index)
{
    const size_t length = strlen(array);
    if (!pointer || pointer[0] != '/' || strncmp(pointer + 1, array, length) != 0 ||
        pointer[length + 1] != '/' || !g_ascii_isdigit(pointer[length + 2]))
        return NULL;
    char *rest = NULL;
    *index = g_ascii_strtoull(pointer + length + 2, &rest, 10);
    return rest;
}

static json_t *follow_index(Walk *walk, const json_t *value)
{
    size_t index = json_is_number(value) ? (size_t)json_number_value(value) : SIZE_MAX;
    const char *rest = rgs_gltf_split_pointer(json_string_value(value), walk->array, &index);
    if (index >= walk->count)
        return NULL;
    if (walk->used)
        walk->used[index] = true;
    if (!walk->map || walk->map[index] == index)
        return NULL;
    return rest ? json_sprintf("/%s/%zu%s", walk->array, walk->map[index], rest)
                : json_integer((json_int_t)walk->map[index]);
}

static json_t *follow_pointer(Walk *walk, const json_t *value)
{
    return json_is_string(value) ? follow_index(walk, value) : NULL;
}

static void walk_references(Walk *walk, json_t *root)
{
    walk->visit = follow_index;
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++) {
        if (g_str_equal(references[i].array, walk->array))
            walk_root(walk, root, references[i].path);
    }
    if (!rgs_gltf_declares(root, "KHR_animation_pointer"))
        return;
    walk->visit = follow_pointer;
    walk_root(walk, root, "animations/#/channels/#/" RGS_GLTF_POINTER_PATH);
}

bool *rgs_gltf_find_used(const json_t *root, const char *array, size_t count)
{
    Walk walk = {.array = array, .count = count, .used = g_new0(bool, count + 1)};
    walk_references(&walk, (json_t *)root);
    return walk.used;
}

void rgs_gltf_renumber(json_t *root, const char *array, const size_t *map, size_t count)
{
    Walk walk = {.array = array, .count = count, .map = map};
    walk_references(&walk, root);
}

static json_t *call_visitor(Walk *walk, const json_t *value)
{
    return walk->visitor(value, walk->data);
}

void rgs_gltf_replace_at(json_t *object, const char *path, RgsGltfVisitor visitor, void *data)
{
    Walk walk = {call_visitor, .visitor = visitor, .data = data};
    walk_root(&walk, object, path);
    if (walk.fault)
        g_string_free(walk.fault, TRUE);
}

void rgs_gltf_replace_references(json_t *element, const char *owners, const char *array,
                                 RgsGltfVisitor visitor, void *data)
{
    g_autofree char *start = g_strconcat(owners, "/#/", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++) {
        if (g_str_equal(references[i].array, array) && g_str_has_prefix(references[i].path, start))
            rgs_gltf_replace_at(element, references[i].path + strlen(start), visitor, data);
    }
}
