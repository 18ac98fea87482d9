// Typed angles, custom channels, locks, tags and placeholders.
#include "formats/gltf/own_data.h"

#include "document/channel.h"
#include "document/labels.h"
#include "formats/gltf/own_controls.h"

#include <string.h>

// Interned, with a line feed between the names.
static const char *read_names(RgsGltfReader *reader, const json_t *list, const char *what)
{
    g_autoptr(GString) names = g_string_new(NULL);
    bool is_sound = json_array_size(list) > 0;
    for (size_t i = 0; i < json_array_size(list) && is_sound; i++) {
        const char *name = json_string_value(json_array_get(list, i));
        is_sound = name && name[0] && !strchr(name, '\n');
        g_string_append_printf(names, "%s%s", i ? "\n" : "", is_sound ? name : "");
    }
    if (!is_sound)
        rgs_gltf_fault(reader, "%s must be a list of names", what);
    return g_intern_string(names->str);
}

static const char *read_labels(RgsGltfReader *reader, const json_t *list, const char *what)
{
    if (json_array_size(list) > RGS_MOST_LABELS)
        rgs_gltf_fault(reader, "%s are more than the limit of %d", what, RGS_MOST_LABELS);
    return !list || (json_is_array(list) && json_array_size(list) == 0) ? NULL
                                                                        : read_names(reader, list, what);
}

static void write_labels(json_t *json, const char *key, const char *list)
{
    g_auto(GStrv) entries = rgs_list_split(list);
    for (size_t i = 0; entries[i]; i++)
        json_array_append_new(rgs_json_own_array(json, key), json_string(entries[i]));
}

static void read_custom(RgsGltfReader *reader, const char *name, const json_t *json, RgsNode *node)
{
    RgsCustom custom = {rgs_property_custom(name), .range = RGS_ANY_NUMBER};
    custom.range.type =
        (RgsValueType)rgs_gltf_get_choice(reader, json, "type", rgs_value_type_names, RGS_GLTF_REQUIRED);
    rgs_gltf_get_floats(reader, json, "min", &custom.range.minimum, 1);
    rgs_gltf_get_floats(reader, json, "max", &custom.range.maximum, 1);
    rgs_gltf_get_floats(reader, json, "default", &custom.range.fallback, 1);
    rgs_gltf_get_floats(reader, json, "value", &custom.value, 1);
    if (custom.range.type == RGS_VALUE_CHOICE)
        custom.range.choices =
            read_names(reader, json_object_get(json, "choices"), "the \"choices\" of a custom channel");
    g_array_append_val(node->customs, custom);
}

// A name that no longer means a channel, since another tool changed the mesh, is passed over.
static void read_flags(RgsGltfReader *reader, const json_t *names, RgsId node, bool is_lock)
{
    for (size_t i = 0; i < json_array_size(names) && !reader->error; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        RgsChannel channel;
        if (!name || !rgs_channel_find(reader->document, node, name, &channel, NULL))
            continue;
        const RgsChannelInfo info = rgs_channel_describe(reader->document, channel);
        rgs_channel_set_flags(reader->document, channel, info.is_locked || is_lock,
                              info.is_hidden || !is_lock);
    }
}

void rgs_gltf_read_node_data(RgsGltfReader *reader, const json_t *json, RgsNode *node)
{
    const json_t *ours = rgs_json_at(json, "extras/rigstep");
    if (!ours)
        return;
    rgs_gltf_read_control(reader, ours, node);
    node->order =
        (RgsRotationOrder)rgs_gltf_get_choice(reader, ours, "order", rgs_rotation_order_names, RGS_ORDER_XYZ);
    // If another tool has turned the node since, its rotation wins over our angles.
    node->has_euler =
        rgs_gltf_get_floats(reader, ours, "euler", node->euler.raw, 3) &&
        rgs_rotation_angle(rgs_rotation_from_euler(node->euler, node->order), node->rest.rotation) < 1e-3F;
    json_t *customs = json_object_get(ours, "channels");
    if (json_object_size(customs) > RGS_MOST_CUSTOMS)
        rgs_gltf_fault(reader, "it has more custom channels than the limit of %d", RGS_MOST_CUSTOMS);
    for (void *at = json_object_iter(customs); at && !reader->error; at = json_object_iter_next(customs, at))
        read_custom(reader, json_object_iter_key(at), json_object_iter_value(at), node);
    read_flags(reader, json_object_get(ours, "locked"), node->object.id, true);
    read_flags(reader, json_object_get(ours, "hidden"), node->object.id, false);
    rgs_gltf_read_loaded(reader, ours, &node->loaded);
    node->tags = read_labels(reader, json_object_get(ours, "tags"), "its \"tags\"");
    node->sets = read_labels(reader, json_object_get(ours, "sets"), "its \"sets\"");
    node->pair = g_intern_string(rgs_gltf_get_text(reader, ours, "pair"));
}

static json_t *write_custom(const RgsCustom *custom)
{
    const RgsValueRange *range = &custom->range;
    json_t *json = json_pack("{s:s}", "type", rgs_value_type_names[range->type]);
    if (range->minimum > -FLT_MAX)
        json_object_set_new(json, "min", rgs_json_float(range->minimum));
    if (range->maximum < FLT_MAX)
        json_object_set_new(json, "max", rgs_json_float(range->maximum));
    g_auto(GStrv) choices = rgs_value_choices(range);
    for (size_t i = 0; range->type == RGS_VALUE_CHOICE && choices[i]; i++)
        json_array_append_new(rgs_json_own_array(json, "choices"), json_string(choices[i]));
    json_object_set_new(json, "default", rgs_json_float(range->fallback));
    json_object_set_new(json, "value", rgs_json_float(custom->value));
    return json;
}

static json_t *describe_node(const RgsDocument *document, const RgsNode *node)
{
    json_t *json = json_object();
    if (node->has_euler)
        json_object_set_new(json, "euler", rgs_json_floats(node->euler.raw, 3));
    if (node->order != RGS_ORDER_XYZ)
        json_object_set_new(json, "order", json_string(rgs_rotation_order_names[node->order]));
    for (uint32_t i = 0; i < node->customs->len; i++) {
        const RgsCustom *custom = &g_array_index(node->customs, RgsCustom, i);
        json_object_set_new(rgs_json_own_object(json, "channels"), rgs_property_name(custom->property),
                            write_custom(custom));
    }
    g_autoptr(GArray) channels = rgs_channels_of(document, node->flags->len > 0 ? node->object.id : RGS_NONE);
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannelInfo info = rgs_channel_describe(document, rgs_channels_at(channels, i));
        if (info.is_locked && !info.is_fixed)
            json_array_append_new(rgs_json_own_array(json, "locked"), json_string(info.name));
        if (info.is_hidden && !info.is_fixed)
            json_array_append_new(rgs_json_own_array(json, "hidden"), json_string(info.name));
    }
    write_labels(json, "tags", node->tags);
    write_labels(json, "sets", node->sets);
    if (node->pair)
        json_object_set_new(json, "pair", json_string(node->pair));
    return json;
}

void rgs_gltf_write_node_data(RgsGltfWriter *writer, json_t *json, const RgsNode *node)
{
    static const char *const keys[] = {"euler",  "order", "channels", "locked",
                                       "hidden", "tags",  "sets",     "pair"};
    rgs_gltf_write_loaded(writer, json, &node->loaded);
    g_autoptr(json_t) data = describe_node(writer->document, node);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        rgs_gltf_put_own(writer, json, keys[i], json_incref(json_object_get(data, keys[i])));
    rgs_gltf_write_control(writer, json, node);
    // The BVH reader's mark comes with the node's source, and calls for a version like the rest.
    rgs_gltf_put_own(writer, json, "bvh", json_incref(rgs_json_at(json, "extras/rigstep/bvh")));
}

// The least that glTF allows of each kind. A channel without a node is valid, and ignored.
json_t *rgs_gltf_placeholder(RgsGltfWriter *writer, RgsKind kind, const json_t *source)
{
    json_t *json = json_object();
    if (kind == RGS_KIND_SKIN)
        json_object_set_new(json, "joints",
                            json_pack("[O]", json_array_get(json_object_get(source, "joints"), 0)));
    if (kind == RGS_KIND_CLIP) {
        const json_t *channel = json_array_get(json_object_get(source, "channels"), 0);
        json_t *sampler =
            json_array_get(json_object_get(source, "samplers"), rgs_json_count(channel, "sampler"));
        const json_t *path = rgs_json_at(channel, "target/path");
        json_object_set_new(json, "channels",
                            json_pack("[{s:i,s:{s:O}}]", "sampler", 0, "target", "path", path));
        json_object_set_new(json, "samplers", json_pack("[O]", sampler));
    }
    rgs_gltf_put_own(writer, json, "deleted", json_true());
    return json;
}

bool rgs_gltf_is_placeholder(const json_t *json)
{
    return json_is_true(rgs_json_at(json, "extras/rigstep/deleted"));
}
