#include "formats/gltf/own_placables.h"

#include "document/placable.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/references.h"
#include "formats/types.h"
#include "formats/warnings.h"

#define TYPES "extras/rigstep/types"
#define LIGHT "extensions/KHR_lights_punctual/light"
#define LIGHTS "extensions/KHR_lights_punctual/lights"

GHashTable *rgs_gltf_read_types(RgsGltfReader *reader)
{
    GHashTable *types = g_hash_table_new(g_str_hash, g_str_equal);
    json_t *members = rgs_json_at(reader->origin->root, TYPES);
    for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at)) {
        g_autoptr(GError) error = NULL;
        const RgsType *type = rgs_type_define(json_object_iter_key(at), json_object_iter_value(at), &error);
        g_hash_table_insert(types, (char *)json_object_iter_key(at), (void *)type);
        if (!type)
            rgs_warn(reader->warnings, "a definition is kept but not used: %s", error->message);
    }
    return types;
}

// A file that another tool wrote may name built-in types without defining them.
void rgs_gltf_read_placable(const RgsGltfReader *reader, const json_t *json, RgsNode *node)
{
    json_t *data = rgs_json_at(json, "extras/placable");
    const char *name = json_string_value(json_object_get(data, "type"));
    if (!name)
        return;
    void *defined = NULL;
    node->placable = json_incref(data);
    node->type = g_hash_table_lookup_extended(reader->types, name, NULL, &defined)
                     ? defined
                     : rgs_types_find(rgs_types_built_in(), name);
}

static json_t *light_of(const RgsNode *node)
{
    const RgsLook *look = node && node->type ? &node->type->look : NULL;
    if (!look || !look->brightness)
        return NULL;
    const vec4s color = rgs_placable_color(node, &look->light);
    return json_pack("{s:s,s:o,s:o}", "type", "point", "color", rgs_json_floats(color.raw, 3), "intensity",
                     rgs_json_float(fmaxf(rgs_placable_number(node, look->brightness), 0)));
}

void rgs_gltf_write_placable(json_t *json, const RgsNode *node, const RgsNode *old)
{
    if (!node->placable)
        return;
    rgs_json_put(json, "extras/placable", json_incref(node->placable));
    g_autoptr(json_t) light = light_of(node);
    g_autoptr(json_t) earlier = light_of(old);
    if ((light || earlier) && !json_equal(light, earlier))
        rgs_json_put(json, LIGHT, g_steal_pointer(&light));
}

// Those of unknown types stay for as long as a node names them.
static void write_types(RgsGltfWriter *writer)
{
    const json_t *earlier = rgs_json_at(writer->origin->root, TYPES);
    g_autoptr(json_t) types = json_object();
    for (uint32_t slot = 0; slot < rgs_document_slots(writer->document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(writer->document, slot);
        const char *name = node ? rgs_placable_type_name(node) : NULL;
        if (name && node->type)
            json_object_set(types, name, node->type->definition);
        else if (name && !json_object_get(types, name) && json_object_get(earlier, name))
            json_object_set(types, name, json_object_get(earlier, name));
    }
    const bool has_any = json_object_size(types) > 0;
    if (has_any ? !json_equal(types, earlier) : earlier != NULL)
        rgs_gltf_put_own(writer, writer->root, "types", has_any ? json_incref(types) : NULL);
}

typedef struct Lights {
    const json_t *earlier;
    json_t *list;
    json_t *places; // The text of each light in `list`, to its index there.
} Lights;

static json_t *file_light(const json_t *light, void *data)
{
    const Lights *lights = data;
    if (json_is_number(light))
        light = json_array_get(lights->earlier, (size_t)CLAMP(json_number_value(light), 0, G_MAXINT32));
    if (!json_is_object(light))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    rgs_json_write(text, light, 0);
    if (!json_object_get(lights->places, text->str)) {
        rgs_json_set_count(lights->places, text->str, json_array_size(lights->list));
        json_array_append(lights->list, (json_t *)light);
    }
    return json_incref(json_object_get(lights->places, text->str));
}

static json_t *file_new_light(const json_t *light, void *data)
{
    return json_is_object(light) ? file_light(light, data) : NULL;
}

static bool has_light_edits(const RgsGltfWriter *writer)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(writer->document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(writer->document, slot);
        const RgsNode *old = rgs_gltf_origin_object(writer->origin, rgs_id_make(RGS_KIND_NODE, slot));
        g_autoptr(json_t) light = node == old ? NULL : light_of(node);
        g_autoptr(json_t) earlier = node == old ? NULL : light_of(old);
        if ((light || earlier) && !json_equal(light, earlier))
            return true;
    }
    return false;
}

// The list is made anew from what nodes use, unless something else may count on its order.
static void write_lights(RgsGltfWriter *writer)
{
    g_autoptr(json_t) earlier = json_incref(rgs_json_at(writer->root, LIGHTS));
    const bool is_fixed =
        (writer->origin->has_unknown_extension || writer->origin->has_pointers) && json_is_array(earlier);
    g_autoptr(json_t) list = is_fixed ? json_copy(earlier) : json_array();
    g_autoptr(json_t) places = json_object();
    rgs_gltf_replace_at(writer->root, "nodes/#/" LIGHT, is_fixed ? file_new_light : file_light,
                        &(Lights){earlier, list, places});
    rgs_json_put(writer->root, LIGHTS, json_array_size(list) > 0 ? json_incref(list) : NULL);
    if (json_array_size(list) > 0)
        rgs_gltf_declare_extension(writer->root, "KHR_lights_punctual");
}

void rgs_gltf_write_level(RgsGltfWriter *writer)
{
    write_types(writer);
    if (has_light_edits(writer))
        write_lights(writer);
}
