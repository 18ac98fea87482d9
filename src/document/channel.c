#include "document/channel.h"

#include "document/error.h"
#include "document/material_channels.h"
#include "document/mesh.h"
#include "document/names.h"
#include "document/placable_channels.h"

static const struct {
    const char *name;
    const char *short_name;
    const char *title;
} built_in[] = {
    {"translate.x", "tx", "Translate X"}, {"translate.y", "ty", "Translate Y"},
    {"translate.z", "tz", "Translate Z"}, {"rotate.x", "rx", "Rotate X"},
    {"rotate.y", "ry", "Rotate Y"},       {"rotate.z", "rz", "Rotate Z"},
    {"scale.x", "sx", "Scale X"},         {"scale.y", "sy", "Scale Y"},
    {"scale.z", "sz", "Scale Z"},         {"visibility", "visibility", "Visibility"},
};

static bool is_factor(RgsChannel channel)
{
    return rgs_id_kind(channel.object) == RGS_KIND_MATERIAL;
}

static RgsChannel built_in_channel(RgsId object, uint32_t index)
{
    return (RgsChannel){object, (RgsProperty)(index / 3), index % 3};
}

static int find_built_in(const char *name)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(built_in); i++) {
        if (g_str_equal(built_in[i].name, name) || g_str_equal(built_in[i].short_name, name))
            return i;
    }
    return -1;
}

GArray *rgs_channels_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(RgsChannel));
}

GArray *rgs_channels_of(const RgsDocument *document, RgsId object)
{
    GArray *channels = rgs_channels_new();
    const RgsNode *node = rgs_node_get(document, object);
    for (uint32_t i = 0; node && i < G_N_ELEMENTS(built_in); i++)
        g_array_append_vals(channels, (RgsChannel[]){built_in_channel(object, i)}, 1);
    for (uint32_t i = 0; node && i < node->weights->len; i++)
        g_array_append_vals(channels, &(RgsChannel){object, RGS_PROPERTY_WEIGHTS, i}, 1);
    for (uint32_t i = 0; node && node->type && i < node->type->channel_count; i++)
        g_array_append_vals(channels, &(RgsChannel){object, RGS_PROPERTY_PLACABLE, i}, 1);
    for (uint32_t i = 0; node && i < node->customs->len; i++)
        g_array_append_vals(channels,
                            &(RgsChannel){object, g_array_index(node->customs, RgsCustom, i).property, 0}, 1);
    for (RgsChannel factor = {object, RGS_PROPERTY_FACTORS, 0};
         is_factor(factor) && factor.component < rgs_factor_count(); factor.component++) {
        if (rgs_factor_exists(document, factor))
            g_array_append_val(channels, factor);
    }
    return channels;
}

static void append_free(GArray *channels, const RgsDocument *document, RgsId object, bool with_properties)
{
    g_autoptr(GArray) all = rgs_channels_of(document, object);
    for (uint32_t i = 0; i < all->len; i++) {
        const RgsChannelInfo info = rgs_channel_describe(document, rgs_channels_at(all, i));
        if (!info.is_locked && !info.is_hidden &&
            (with_properties || !rgs_channel_is_property(rgs_channels_at(all, i))))
            g_array_append_val(channels, g_array_index(all, RgsChannel, i));
    }
}

void rgs_channels_append_settable(GArray *channels, const RgsDocument *document, RgsId object)
{
    append_free(channels, document, object, true);
}

void rgs_channels_append_keyable(GArray *channels, const RgsDocument *document, RgsId object)
{
    append_free(channels, document, object, false);
}

int rgs_channel_compare(RgsChannel a, RgsChannel b)
{
    if (a.object != b.object)
        return a.object < b.object ? -1 : 1;
    if (a.property != b.property)
        return a.property < b.property ? -1 : 1;
    return (a.component > b.component) - (a.component < b.component);
}

GArray *rgs_channel_values_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(RgsChannelValue));
}

static uint32_t entries_before(const GArray *values, RgsChannel channel)
{
    uint32_t low = 0;
    for (uint32_t high = values->len; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (rgs_channel_compare(g_array_index(values, RgsChannelValue, middle).channel, channel) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const RgsChannelValue *rgs_channel_values_find(const GArray *values, RgsChannel channel)
{
    const uint32_t index = entries_before(values, channel);
    const RgsChannelValue *entry =
        index < values->len ? &g_array_index(values, RgsChannelValue, index) : NULL;
    return entry && rgs_channel_equal(entry->channel, channel) ? entry : NULL;
}

void rgs_channel_values_put(GArray *values, RgsChannelValue entry)
{
    const uint32_t index = entries_before(values, entry.channel);
    if (rgs_channel_values_find(values, entry.channel))
        g_array_index(values, RgsChannelValue, index) = entry;
    else
        g_array_insert_val(values, index, entry);
}

uint32_t rgs_channel_siblings(const RgsDocument *document, RgsChannel channel)
{
    const RgsNode *node = rgs_node_get(document, channel.object);
    if (!node)
        return 0;
    if (channel.property == RGS_PROPERTY_PLACABLE)
        return node->type ? node->type->channel_count : 0;
    if (channel.property >= RGS_PROPERTY_CUSTOM)
        return rgs_node_custom(node, channel.property) != NULL;
    return channel.property == RGS_PROPERTY_WEIGHTS      ? node->weights->len
           : channel.property == RGS_PROPERTY_VISIBILITY ? 1
                                                         : 3;
}

bool rgs_channel_exists(const RgsDocument *document, RgsChannel channel)
{
    if (is_factor(channel))
        return rgs_factor_exists(document, channel);
    return channel.component < rgs_channel_siblings(document, channel);
}

// A target whose name is missing, or means another channel, goes by its number.
static const char *morph_name(const RgsDocument *document, const RgsNode *node, uint32_t target)
{
    const GPtrArray *names = rgs_mesh_get(document, node->mesh)->target_names;
    const char *name = names->pdata[target];
    bool is_own = name && name[0] && find_built_in(name) < 0 && !g_str_has_prefix(name, "morph.");
    for (uint32_t i = 0; i < target && is_own; i++)
        is_own = g_strcmp0(names->pdata[i], name) != 0;
    g_autofree char *numbered = is_own ? NULL : g_strdup_printf("morph.%u", target);
    return g_intern_string(is_own ? name : numbered);
}

static RgsChannelFlags *flags_of(const RgsNode *node, RgsChannel channel)
{
    for (uint32_t i = 0; i < node->flags->len; i++) {
        RgsChannelFlags *flags = &g_array_index(node->flags, RgsChannelFlags, i);
        if (flags->property == channel.property && flags->component == channel.component)
            return flags;
    }
    return NULL;
}

// Interning takes a lock and a search, and panels describe thousands of channels at each move of a drag.
static const char *const *interned_words(uint32_t index)
{
    static const char *words[G_N_ELEMENTS(built_in)][2];
    static gsize is_filled;
    if (g_once_init_enter(&is_filled)) {
        for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
            words[i][0] = g_intern_static_string(built_in[i].name);
            words[i][1] = g_intern_static_string(built_in[i].title);
        }
        g_once_init_leave(&is_filled, 1);
    }
    return words[index];
}

RgsChannelInfo rgs_channel_describe(const RgsDocument *document, RgsChannel channel)
{
    if (is_factor(channel))
        return rgs_factor_describe(document, channel);
    const RgsNode *node = rgs_node_get(document, channel.object);
    const RgsChannelFlags *flags = flags_of(node, channel);
    RgsChannelInfo info = {.range = RGS_ANY_NUMBER,
                           .is_locked = flags && flags->is_locked,
                           .is_hidden = flags && flags->is_hidden};
    if (channel.property >= RGS_PROPERTY_CUSTOM) {
        info.name = info.title = rgs_property_name(channel.property);
        info.range = rgs_node_custom(node, channel.property)->range;
    } else if (channel.property == RGS_PROPERTY_PLACABLE) {
        rgs_property_describe(node, channel.component, &info);
    } else if (channel.property == RGS_PROPERTY_WEIGHTS) {
        info.name = info.title = morph_name(document, node, channel.component);
    } else {
        const char *const *words = interned_words(channel.property * 3 + channel.component);
        info.name = words[0];
        info.title = words[1];
        info.range.fallback = channel.property >= RGS_PROPERTY_SCALE ? 1 : 0;
        info.range.type = channel.property == RGS_PROPERTY_VISIBILITY ? RGS_VALUE_BOOL : RGS_VALUE_NUMBER;
        info.unit = channel.property == RGS_PROPERTY_TRANSLATION ? RGS_UNIT_LENGTH
                    : channel.property == RGS_PROPERTY_ROTATION  ? RGS_UNIT_DEGREES
                                                                 : RGS_UNIT_NONE;
    }
    if (node->type && channel.property <= RGS_PROPERTY_SCALE &&
        !node->type->allows[channel.property][channel.component])
        info.is_fixed = info.is_locked = info.is_hidden = true;
    return info;
}

bool rgs_channel_find(const RgsDocument *document, RgsId object, const char *name, RgsChannel *channel,
                      GError **error)
{
    const int index = rgs_node_get(document, object) ? find_built_in(name) : -1;
    *channel = built_in_channel(object, (uint32_t)MAX(index, 0));
    if (index >= 0)
        return true;
    g_autoptr(GArray) channels = rgs_channels_of(document, object);
    RgsSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < channels->len; i++) {
        *channel = rgs_channels_at(channels, i);
        const char *candidate = rgs_channel_describe(document, *channel).name;
        if (g_str_equal(candidate, name))
            return true;
        if (error)
            rgs_suggestion_offer(&suggestion, candidate);
    }
    g_autofree char *hint = rgs_suggestion_text(&suggestion);
    g_autofree char *owner = rgs_names_label(document, object);
    return rgs_fail(error, RGS_ERROR_USAGE, "'%s' has no channel '%s'%s", owner, name, hint);
}

float rgs_channel_rest(const RgsDocument *document, RgsChannel channel)
{
    if (is_factor(channel))
        return rgs_factor_get(document, channel);
    const RgsNode *node = rgs_node_get(document, channel.object);
    switch (channel.property) {
    case RGS_PROPERTY_TRANSLATION:
        return node->rest.translation.raw[channel.component];
    case RGS_PROPERTY_ROTATION:
        return rgs_node_euler(node).raw[channel.component];
    case RGS_PROPERTY_SCALE:
        return node->rest.scale.raw[channel.component];
    case RGS_PROPERTY_VISIBILITY:
        return node->visible;
    case RGS_PROPERTY_WEIGHTS:
        return g_array_index(node->weights, float, channel.component);
    case RGS_PROPERTY_PLACABLE:
        return rgs_property_get(node, channel.component);
    default:
        return rgs_node_custom(node, channel.property)->value;
    }
}

void rgs_channel_set_rest(RgsDocument *document, RgsChannel channel, float value)
{
    const RgsChannelInfo info = rgs_channel_describe(document, channel);
    value = rgs_value_fit(&info.range, value);
    if (rgs_channel_is_property(channel)) {
        rgs_property_set(document, channel, value);
        return;
    }
    if (value == rgs_channel_rest(document, channel))
        return;
    if (is_factor(channel)) {
        rgs_factor_set(document, channel, value);
        return;
    }
    RgsNode *node = rgs_node_edit(document, channel.object);
    if (channel.property == RGS_PROPERTY_TRANSLATION) {
        node->rest.translation.raw[channel.component] = value;
    } else if (channel.property == RGS_PROPERTY_ROTATION) {
        node->euler = rgs_node_euler(node);
        node->euler.raw[channel.component] = value;
        node->has_euler = true;
        node->rest.rotation = rgs_rotation_from_euler(node->euler, node->order);
    } else if (channel.property == RGS_PROPERTY_SCALE) {
        node->rest.scale.raw[channel.component] = value;
    } else if (channel.property == RGS_PROPERTY_VISIBILITY) {
        node->visible = value != 0;
    } else if (channel.property == RGS_PROPERTY_WEIGHTS) {
        g_array_index(node->weights, float, channel.component) = value;
    } else {
        ((RgsCustom *)rgs_node_custom(node, channel.property))->value = value;
    }
}

void rgs_channel_set_flags(RgsDocument *document, RgsChannel channel, bool is_locked, bool is_hidden)
{
    const RgsChannelFlags *old = flags_of(rgs_node_get(document, channel.object), channel);
    if (is_locked == (old && old->is_locked) && is_hidden == (old && old->is_hidden))
        return;
    RgsNode *node = rgs_node_edit(document, channel.object);
    old = flags_of(node, channel);
    if (old)
        g_array_remove_index(node->flags, (guint)(old - (const RgsChannelFlags *)node->flags->data));
    if (is_locked || is_hidden)
        g_array_append_vals(node->flags,
                            &(RgsChannelFlags){channel.property, channel.component, is_locked, is_hidden}, 1);
}
