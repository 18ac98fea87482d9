#include "commands/channel_targets.h"

#include "commands/material_target.h"
#include "document/error.h"
#include "document/names.h"
#include "document/placable.h"

char *rgs_channel_label(const RgsDocument *document, RgsChannel channel)
{
    g_autofree char *owner = rgs_names_label(document, channel.object);
    return g_strconcat(owner, ".", rgs_channel_describe(document, channel).name, NULL);
}

json_t *rgs_channel_json(const RgsDocument *document, RgsChannel channel, float value)
{
    const RgsValueRange range = rgs_channel_describe(document, channel).range;
    if (range.type == RGS_VALUE_NUMBER || range.type == RGS_VALUE_BOOL)
        return range.type == RGS_VALUE_BOOL ? json_boolean(value != 0) : rgs_report_number(value);
    g_autofree char *text = rgs_value_text(&range, value);
    return json_string(text);
}

static bool append_named(const RgsDocument *document, RgsId node, const char *name, bool to_change,
                         GArray *channels, GError **error)
{
    RgsChannel channel;
    if (!rgs_channel_find(document, node, name, &channel, error))
        return false;
    if (to_change && rgs_channel_describe(document, channel).is_locked) {
        g_autofree char *label = rgs_channel_label(document, channel);
        if (rgs_channel_describe(document, channel).is_fixed)
            return rgs_fail(error, RGS_ERROR_UNSUITABLE, "%s cannot change: the type '%s' does not allow it",
                            label, rgs_placable_type_name(rgs_node_get(document, node)));
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "%s is locked; 'channel unlock' frees it", label);
    }
    g_array_append_val(channels, channel);
    return true;
}

static bool take_material(const RgsCall *call, const RgsDocument *document, GArray *owners, GError **error)
{
    if (owners->len > 0)
        return rgs_fail(error, RGS_ERROR_USAGE, "give --node or --material, not both");
    const RgsId material = rgs_call_material(call, document, error);
    g_array_append_val(owners, material);
    return material != RGS_NONE;
}

GArray *rgs_call_channels(const RgsCall *call, const RgsDocument *document, bool to_change, GError **error)
{
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    if (rgs_call_has(call, "material") && !take_material(call, document, nodes, error))
        return NULL;
    g_autoptr(GPtrArray) names = rgs_call_texts(call, "channel");
    g_autoptr(GArray) channels = rgs_channels_new();
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (names->len == 0)
            (to_change ? rgs_channels_append_keyable : rgs_channels_append_settable)(channels, document,
                                                                                     rgs_ids_at(nodes, i));
        for (uint32_t k = 0; k < names->len; k++) {
            if (!append_named(document, rgs_ids_at(nodes, i), names->pdata[k], to_change, channels, error))
                return NULL;
        }
    }
    return g_steal_pointer(&channels);
}

void rgs_channels_report(const RgsDocument *document, const GArray *channels, const char *verb,
                         RgsReport *report)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        json_array_append_new(list, json_pack("{s:o,s:s}", "node", rgs_report_name(document, channel.object),
                                              "channel", rgs_channel_describe(document, channel).name));
    }
    json_object_set_new(report->json, "channels", list);
    g_autofree char *what = channels->len == 1 ? rgs_channel_label(document, rgs_channels_at(channels, 0))
                                               : g_strdup_printf("%u channels", channels->len);
    rgs_report_say(report, "%s %s.", verb, what);
}
