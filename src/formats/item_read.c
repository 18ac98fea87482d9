#include "formats/item.h"

#include "document/curve_text.h"
#include "document/error.h"
#include "formats/disk.h"
#include "formats/item_skeleton.h"
#include "formats/json.h"

#include <glib/gstdio.h>
#include <string.h>

// Sums and products of values must stay finite.
#define LARGEST_VALUE 1e15

static bool is_within(const json_t *json, double least, double most)
{
    return json_is_number(json) && json_number_value(json) >= least && json_number_value(json) <= most;
}

static bool check_keys(const RgsItem *item, const GArray *keys, GError **error)
{
    if (keys->len == 0)
        return rgs_fail(error, RGS_ERROR_INVALID, "there is neither a number nor a key");
    for (uint32_t i = 0; i < keys->len; i++) {
        const RgsKey *key = rgs_curve_key(keys, i);
        if (key->time < 0 || key->time > item->length + RGS_SAME_TIME)
            return rgs_fail(error, RGS_ERROR_INVALID, "the key at %g s lies outside the length of %g s",
                            (double)key->time, (double)item->length);
        if (!(fabsf(key->value) + fabsf(key->in_slope) + fabsf(key->out_slope) <= LARGEST_VALUE))
            return rgs_fail(error, RGS_ERROR_LIMIT, "the key at %g s is beyond 1e15", (double)key->time);
    }
    return true;
}

static bool read_channel(const RgsItem *item, RgsItemNode *node, const char *name, const json_t *json,
                         GError **error)
{
    if (is_within(json, -LARGEST_VALUE, LARGEST_VALUE) || json_is_boolean(json)) {
        rgs_item_add_channel(node, name, json_is_true(json) ? 1 : (float)json_number_value(json), NULL);
        return true;
    }
    if (item->kind != RGS_ITEM_CLIP || !json_is_string(json))
        return rgs_fail(error, RGS_ERROR_INVALID, "it must be a number within 1e15, with no quotes%s",
                        item->kind == RGS_ITEM_CLIP ? ", or keys" : "");
    g_autoptr(GArray) keys = rgs_keys_parse(json_string_value(json), error);
    if (!keys || !check_keys(item, keys, error))
        return false;
    rgs_item_add_channel(node, name, rgs_curve_key(keys, 0)->value, g_array_ref(keys));
    return true;
}

static bool read_node(RgsItem *item, const char *name, json_t *json, const json_t *order_name, GError **error)
{
    RgsRotationOrder order = RGS_ORDER_XYZ;
    while (order_name && order < RGS_ORDER_COUNT && !rgs_json_is(order_name, rgs_rotation_order_names[order]))
        order++;
    if (order == RGS_ORDER_COUNT)
        return rgs_fail(error, RGS_ERROR_INVALID, "'%s' has an unknown rotation order", name);
    if (!json_is_object(json) || json_object_size(json) > RGS_MOST_ITEM_CHANNELS)
        return rgs_fail(error, RGS_ERROR_INVALID, "'%s' must be an object of at most %d channels", name,
                        RGS_MOST_ITEM_CHANNELS);
    RgsItemNode *node = rgs_item_add_node(item, name, order);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        if (!read_channel(item, node, json_object_iter_key(at), json_object_iter_value(at), error)) {
            g_prefix_error(error, "%s.%s: ", name, json_object_iter_key(at));
            return false;
        }
    }
    return true;
}

static bool read_nodes(RgsItem *item, const json_t *json, const char *member, GError **error)
{
    json_t *nodes = json_object_get(json, member);
    const json_t *orders = json_object_get(json, "orders");
    if (json_object_size(nodes) == 0 || json_object_size(nodes) > RGS_MOST_ITEM_NODES)
        return rgs_fail(error, RGS_ERROR_INVALID, "\"%s\" must be an object of 1 to %d nodes", member,
                        RGS_MOST_ITEM_NODES);
    if (orders && !json_is_object(orders))
        return rgs_fail(error, RGS_ERROR_INVALID, "\"orders\" must be an object");
    for (void *at = json_object_iter(nodes); at; at = json_object_iter_next(nodes, at)) {
        const char *name = json_object_iter_key(at);
        if (!read_node(item, name, json_object_iter_value(at), json_object_get(orders, name), error))
            return false;
    }
    return true;
}

static bool read_driven(RgsItem *item, const json_t *json, GError **error)
{
    if (!json_object_get(json, "driven"))
        return true;
    item->driven = rgs_item_new(item->kind, item->prefix);
    item->driven->length = item->length;
    return read_nodes(item->driven, json, "driven", error);
}

static bool read_clip_members(RgsItem *item, const json_t *json, GError **error)
{
    const json_t *length = json_object_get(json, "length");
    const json_t *rate = json_object_get(json, "frameRate");
    const json_t *events = json_object_get(json, "events");
    if (!is_within(length, 0, RGS_LONGEST_ITEM))
        return rgs_fail(error, RGS_ERROR_INVALID, "\"length\" must be from 0 to %d seconds",
                        RGS_LONGEST_ITEM);
    if (rate && !is_within(rate, 1, RGS_HIGHEST_FRAME_RATE))
        return rgs_fail(error, RGS_ERROR_INVALID, "\"frameRate\" must be from 1 to %d",
                        RGS_HIGHEST_FRAME_RATE);
    if (events && !json_is_array(events))
        return rgs_fail(error, RGS_ERROR_INVALID, "\"events\" must be an array");
    item->length = (float)json_number_value(length);
    item->frame_rate = (float)json_number_value(rate);
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *time = json_object_get(json_array_get(events, i), "time");
        const char *name = json_string_value(json_object_get(json_array_get(events, i), "name"));
        if (!is_within(time, 0, item->length + RGS_SAME_TIME) || !name || !name[0])
            return rgs_fail(error, RGS_ERROR_INVALID, "event %zu needs a name, and a time within the length",
                            i + 1);
        const RgsClipEvent event = {(float)json_number_value(time), g_intern_string(name)};
        g_array_append_val(item->events, event);
    }
    return true;
}

static bool check_heading(const json_t *json, GError **error)
{
    const json_t *kind = json_object_get(json, "rigstep");
    const json_t *version = json_object_get(json, "version");
    const json_t *prefix = json_object_get(json, "prefix");
    const json_t *partial = json_object_get(json, "partial");
    if (kind && json_number_value(version) > RGS_ITEM_VERSION)
        return rgs_fail(error, RGS_ERROR_INVALID,
                        "it is of version %g and needs a newer Rigstep; this one reads %d",
                        json_number_value(version), RGS_ITEM_VERSION);
    if ((!rgs_json_is(kind, "pose") && !rgs_json_is(kind, "clip")) ||
        json_number_value(version) != RGS_ITEM_VERSION)
        return rgs_fail(
            error, RGS_ERROR_INVALID,
            "this is no library item: it needs \"rigstep\": \"pose\" or \"clip\", and \"version\": 1");
    return ((!prefix || json_is_string(prefix)) && (!partial || json_is_boolean(partial))) ||
           rgs_fail(error, RGS_ERROR_INVALID, "\"prefix\" must be a string, and \"partial\" true or false");
}

static bool check_size(guint64 size, GError **error)
{
    return size <= RGS_LARGEST_ITEM ||
           rgs_fail(error, RGS_ERROR_LIMIT, "an item may have at most %d MiB", RGS_LARGEST_ITEM >> 20);
}

RgsItem *rgs_item_parse(const char *text, size_t length, GError **error)
{
    g_autoptr(json_t) json = check_size(length, error) ? rgs_json_parse(text, length, error) : NULL;
    if (!json && length <= RGS_LARGEST_ITEM && g_strstr_len(text, (gssize)length, "<<<<<<< "))
        g_prefix_error(error, "it holds an unresolved merge conflict: ");
    if (!json || !check_heading(json, error))
        return NULL;
    const char *prefix = json_string_value(json_object_get(json, "prefix"));
    const bool is_clip = rgs_json_is(json_object_get(json, "rigstep"), "clip");
    g_autoptr(RgsItem) item = rgs_item_new(is_clip ? RGS_ITEM_CLIP : RGS_ITEM_POSE, prefix ? prefix : "");
    item->is_partial = json_is_true(json_object_get(json, "partial"));
    const bool is_sound = (!is_clip || read_clip_members(item, json, error)) &&
                          read_nodes(item, json, "nodes", error) && read_driven(item, json, error) &&
                          rgs_item_read_skeleton(item, json, error);
    return is_sound ? g_steal_pointer(&item) : NULL;
}

RgsItem *rgs_item_read(const char *path, GError **error)
{
    GStatBuf status;
    RgsItem *item = NULL;
    if (g_stat(path, &status) != 0 || check_size((guint64)status.st_size, error)) {
        g_autoptr(GBytes) bytes = rgs_disk_read(path, error);
        if (!bytes)
            return NULL;
        const size_t size = g_bytes_get_size(bytes);
        item = rgs_item_parse(size ? g_bytes_get_data(bytes, NULL) : "", size, error);
    }
    if (!item) {
        g_autofree char *shown = g_filename_display_name(path);
        g_prefix_error(error, "%s: ", shown);
    }
    return item;
}
