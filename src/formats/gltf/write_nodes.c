// Nodes, scenes and skins.
#include "formats/gltf/writer.h"

#include "formats/gltf/extensions.h"
#include "formats/gltf/own_controls.h"
#include "formats/gltf/own_placables.h"
#include "formats/gltf/vocabulary.h"

#include <string.h>

static bool same_floats(const float *a, const float *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i])
            return false;
    }
    return true;
}

static bool same_elements(const GArray *a, const GArray *b)
{
    const size_t size = (size_t)a->len * g_array_get_element_size((GArray *)a);
    return a->len == b->len && (size == 0 || memcmp(a->data, b->data, size) == 0);
}

// A component that kept its value keeps its digits, which may be more than a float has.
static void put_floats(json_t *json, const char *key, const float *values, const float *defaults,
                       size_t count)
{
    const json_t *old = json_object_get(json, key);
    if (!old && defaults && same_floats(values, defaults, count))
        return;
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *number = json_array_get(old, i);
        const bool stays = json_is_number(number) && (float)json_number_value(number) == values[i];
        json_array_append_new(array, stays ? json_incref(number) : rgs_json_float(values[i]));
    }
    json_object_set_new(json, key, array);
}

static void put_transform(json_t *json, const RgsTransform *rest)
{
    const RgsTransform identity = RGS_TRANSFORM_IDENTITY;
    json_object_del(json, "matrix");
    put_floats(json, "translation", rest->translation.raw, identity.translation.raw, 3);
    put_floats(json, "rotation", rest->rotation.raw, identity.rotation.raw, 4);
    put_floats(json, "scale", rest->scale.raw, identity.scale.raw, 3);
}

static void put_visibility(RgsGltfWriter *writer, json_t *json, bool visible)
{
    rgs_json_put(json, RGS_GLTF_VISIBLE_PATH, json_boolean(visible));
    rgs_gltf_declare_extension(writer->root, "KHR_node_visibility");
}

static bool same_transform(const RgsTransform *a, const RgsTransform *b)
{
    return same_floats(a->translation.raw, b->translation.raw, 3) &&
           same_floats(a->rotation.raw, b->rotation.raw, 4) && same_floats(a->scale.raw, b->scale.raw, 3);
}

void rgs_gltf_write_node(RgsGltfWriter *writer, json_t *json, const void *object, const void *before)
{
    const RgsNode *node = object;
    const RgsNode *old = before;
    if (!old || !same_elements(node->children, old->children))
        rgs_gltf_put_ids(json, "children", node->children);
    if (!old || node->is_driven || rgs_gltf_is_driven(json) || !same_transform(&node->rest, &old->rest))
        put_transform(json, node->is_driven ? &node->driven : &node->rest);
    if (!old || node->mesh != old->mesh)
        rgs_gltf_put_id(json, "mesh", node->mesh);
    if (!old || node->skin != old->skin)
        rgs_gltf_put_id(json, "skin", node->skin);
    const float *weights = (const float *)node->weights->data;
    if (weights && node->weights->len > 0 && (!old || !same_elements(node->weights, old->weights)))
        put_floats(json, "weights", weights, NULL, node->weights->len);
    if (node->visible == json_is_false(rgs_json_at(json, RGS_GLTF_VISIBLE_PATH)))
        put_visibility(writer, json, node->visible);
    rgs_gltf_write_placable(json, node, old);
    rgs_gltf_write_node_data(writer, json, node);
}

void rgs_gltf_make_keyable(RgsGltfWriter *writer, RgsId node, RgsProperty property)
{
    const bool is_visibility = property == RGS_PROPERTY_VISIBILITY;
    const RgsNode *keyed = rgs_node_get(writer->document, node);
    if (!keyed)
        return;
    const json_t *json = json_array_get(json_object_get(writer->root, "nodes"), rgs_id_slot(node));
    if (is_visibility && !rgs_json_at(json, RGS_GLTF_VISIBLE_PATH))
        put_visibility(writer, rgs_gltf_own_element(writer, node), keyed->visible);
    else if (property <= RGS_PROPERTY_WEIGHTS && !is_visibility && json_object_get(json, "matrix"))
        put_transform(rgs_gltf_own_element(writer, node), &keyed->rest);
}

void rgs_gltf_write_scene(RgsGltfWriter *writer, json_t *json, const void *object, const void *before)
{
    const RgsScene *scene = object;
    const RgsScene *old = before;
    if (!old || writer->has_lost_nodes || !same_elements(scene->roots, old->roots))
        rgs_gltf_put_ids(json, "nodes", scene->roots);
}

void rgs_gltf_write_skin(RgsGltfWriter *writer, json_t *json, const void *object,
                         G_GNUC_UNUSED const void *before)
{
    const RgsSkin *skin = object;
    rgs_gltf_put_ids(json, "joints", skin->joints);
    rgs_gltf_put_id(json, "skeleton", skin->skeleton);
    json_t *matrices = NULL;
    if (skin->inverse_binds)
        matrices = json_integer(
            (json_int_t)rgs_gltf_accessor_for(writer, skin->inverse_binds, 16, RGS_GLTF_USE_FLOATS));
    rgs_json_put(json, "inverseBindMatrices", matrices);
}
