#include "formats/item.h"

#include "document/curve_text.h"
#include "formats/item_skeleton.h"
#include "formats/json.h"

const char *const rgs_item_kind_names[] = {"pose", "clip"};

static void clear_channel(void *data)
{
    RgsItemChannel *channel = data;
    g_free(channel->name);
    g_clear_pointer(&channel->keys, g_array_unref);
}

static void clear_node(void *data)
{
    const RgsItemNode *node = data;
    g_free(node->name);
    g_array_unref(node->channels);
}

static void clear_joint(void *joint)
{
    g_free(((RgsItemJoint *)joint)->name);
}

RgsItem *rgs_item_new(RgsItemKind kind, const char *prefix)
{
    RgsItem *item = g_new(RgsItem, 1);
    *item =
        (RgsItem){kind, .prefix = g_strdup(prefix), .nodes = g_array_new(FALSE, FALSE, sizeof(RgsItemNode)),
                  .events = g_array_new(FALSE, FALSE, sizeof(RgsClipEvent)),
                  .joints = g_array_new(FALSE, FALSE, sizeof(RgsItemJoint))};
    g_array_set_clear_func(item->joints, clear_joint);
    g_array_set_clear_func(item->nodes, clear_node);
    return item;
}

void rgs_item_free(RgsItem *item)
{
    while (item) {
        g_autofree RgsItem *whole = item;
        g_free(whole->prefix);
        g_array_unref(whole->nodes);
        g_array_unref(whole->events);
        g_array_unref(whole->joints);
        item = whole->driven;
    }
}

RgsItemNode *rgs_item_add_node(RgsItem *item, const char *name, RgsRotationOrder order)
{
    const RgsItemNode node = {g_strdup(name), order, g_array_new(FALSE, FALSE, sizeof(RgsItemChannel))};
    g_array_set_clear_func(node.channels, clear_channel);
    g_array_append_val(item->nodes, node);
    return &g_array_index(item->nodes, RgsItemNode, item->nodes->len - 1);
}

void rgs_item_add_channel(RgsItemNode *node, const char *name, float value, GArray *keys)
{
    const RgsItemChannel channel = {g_strdup(name), value, keys};
    g_array_append_val(node->channels, channel);
}

static json_t *channels_json(const RgsItemNode *node)
{
    json_t *json = json_object();
    for (uint32_t i = 0; i < node->channels->len; i++) {
        const RgsItemChannel *channel = rgs_item_channel(node, i);
        g_autofree char *keys = channel->keys ? rgs_keys_text(channel->keys) : NULL;
        json_object_set_new(json, channel->name, keys ? json_string(keys) : rgs_json_float(channel->value));
    }
    return json;
}

static void put_clip_members(json_t *json, const RgsItem *item)
{
    json_object_set_new(json, "length", rgs_json_float(item->length));
    if (item->frame_rate > 0)
        json_object_set_new(json, "frameRate", rgs_json_float(item->frame_rate));
    for (uint32_t i = 0; i < item->events->len; i++) {
        const RgsClipEvent event = g_array_index(item->events, RgsClipEvent, i);
        json_array_append_new(rgs_json_own_array(json, "events"),
                              json_pack("{s:o,s:s}", "time", rgs_json_float(event.time), "name", event.name));
    }
}

static void put_nodes(json_t *json, const char *member, const RgsItem *item)
{
    json_t *nodes = rgs_json_own_object(json, member);
    for (uint32_t i = 0; i < item->nodes->len; i++) {
        const RgsItemNode *node = rgs_item_node(item, i);
        json_object_set_new(nodes, node->name, channels_json(node));
        if (node->order != RGS_ORDER_XYZ)
            json_object_set_new(rgs_json_own_object(json, "orders"), node->name,
                                json_string(rgs_rotation_order_names[node->order]));
    }
}

char *rgs_item_text(const RgsItem *item, bool is_one_line)
{
    g_autoptr(json_t) json =
        json_pack("{s:s,s:i}", "rigstep", rgs_item_kind_names[item->kind], "version", RGS_ITEM_VERSION);
    if (item->is_partial)
        json_object_set_new(json, "partial", json_true());
    if (item->prefix[0])
        json_object_set_new(json, "prefix", json_string(item->prefix));
    if (item->kind == RGS_ITEM_CLIP)
        put_clip_members(json, item);
    put_nodes(json, "nodes", item);
    if (item->driven)
        put_nodes(json, "driven", item->driven);
    rgs_item_put_skeleton(json, item);
    GString *text = g_string_new(NULL);
    rgs_json_write(text, json, is_one_line ? 0 : 1);
    return g_string_free(g_string_append(text, is_one_line ? "" : "\n"), FALSE);
}
