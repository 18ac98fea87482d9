// `channel list`, and locking and hiding.
#include "commands/channel_targets.h"

#include "commands/columns.h"

// The named channels; with none, every channel of the nodes, locked and hidden ones too.
static GArray *wanted_channels(const RgsDocument *document, const RgsCall *call, GError **error)
{
    if (rgs_call_has(call, "channel"))
        return rgs_call_channels(call, document, false, error);
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    GArray *channels = rgs_channels_new();
    for (uint32_t i = 0; i < nodes->len; i++) {
        g_autoptr(GArray) own = rgs_channels_of(document, rgs_ids_at(nodes, i));
        g_array_append_vals(channels, own->data, own->len);
    }
    return channels;
}

static bool run_flag(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const char *word = rgs_command_in_group(call->command, "channel");
    const bool is_lock = g_str_has_suffix(word, "lock");
    const bool is_on = g_str_equal(word, is_lock ? "lock" : "hide");
    g_autoptr(GArray) channels = wanted_channels(document, call, error);
    if (!channels)
        return false;
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannelInfo info = rgs_channel_describe(document, rgs_channels_at(channels, i));
        rgs_channel_set_flags(document, rgs_channels_at(channels, i), is_lock ? is_on : info.is_locked,
                              is_lock ? info.is_hidden : is_on);
    }
    static const char *const verbs[2][2] = {{"Showing", "Hid"}, {"Unlocked", "Locked"}};
    rgs_channels_report(document, channels, verbs[is_lock][is_on], report);
    return true;
}

static const char *type_name(const RgsValueRange *range)
{
    return range->type == RGS_VALUE_TEXT ? "text" : rgs_value_type_names[range->type];
}

static char *describe_range(const RgsValueRange *range)
{
    GString *text = g_string_new(type_name(range));
    g_auto(GStrv) choices = rgs_value_choices(range);
    g_autofree char *list = g_strjoinv(", ", choices);
    if (range->type == RGS_VALUE_CHOICE)
        g_string_append_printf(text, " of %s", list);
    if (range->minimum > -FLT_MAX)
        g_string_append_printf(text, " from %g", (double)range->minimum);
    if (range->maximum < FLT_MAX)
        g_string_append_printf(text, " up to %g", (double)range->maximum);
    return g_string_free(text, FALSE);
}

static json_t *channel_entry(const RgsDocument *document, RgsChannel channel)
{
    const RgsChannelInfo info = rgs_channel_describe(document, channel);
    json_t *entry = json_pack(
        "{s:o,s:s,s:s,s:o,s:o,s:b,s:b,s:b}", "node", rgs_report_name(document, channel.object), "channel",
        info.name, "type", type_name(&info.range), "value",
        rgs_channel_json(document, channel, rgs_channel_rest(document, channel)), "default",
        rgs_channel_json(document, channel, info.range.fallback), "custom",
        channel.property >= RGS_PROPERTY_CUSTOM, "locked", info.is_locked, "hidden", info.is_hidden);
    if (info.range.minimum > -FLT_MAX)
        json_object_set_new(entry, "min", rgs_report_number(info.range.minimum));
    if (info.range.maximum < FLT_MAX)
        json_object_set_new(entry, "max", rgs_report_number(info.range.maximum));
    g_auto(GStrv) choices = rgs_value_choices(&info.range);
    g_autoptr(json_t) names = json_array();
    for (size_t i = 0; choices[i]; i++)
        json_array_append_new(names, json_string(choices[i]));
    if (info.range.type == RGS_VALUE_CHOICE)
        json_object_set(entry, "choices", names);
    return entry;
}

static bool run_list(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    static const char *const states[2][2] = {{"", "hidden"}, {"locked", "locked, hidden"}};
    g_autoptr(GArray) channels = wanted_channels(document, call, error);
    if (!channels)
        return false;
    g_autoptr(RgsColumns) columns = rgs_columns_new("lrll");
    json_t *entries = json_array();
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        const RgsChannelInfo info = rgs_channel_describe(document, channel);
        g_autofree char *label = rgs_channel_label(document, channel);
        g_autofree char *value = rgs_value_text(&info.range, rgs_channel_rest(document, channel));
        g_autofree char *range = describe_range(&info.range);
        const char *const cells[] = {label, value, range, states[info.is_locked][info.is_hidden]};
        for (size_t cell = 0; cell < G_N_ELEMENTS(cells); cell++)
            rgs_columns_add(columns, "%s", cells[cell]);
        json_array_append_new(entries, channel_entry(document, channel));
    }
    rgs_columns_write(columns, report->text);
    json_object_set_new(report->json, "channels", entries);
    return true;
}

static const RgsArgument arguments[] = {
    RGS_ARGUMENT_NODES("The node that has the channels."),
    RGS_ARGUMENT_CHANNELS("The channel. Without it, all of the node's.", false),
    {0},
};

const RgsCommand rgs_command_channel_list = {
    .name = "channel list",
    .title = "List Channels",
    .summary = "List the channels of nodes",
    .details =
        "The JSON has `channels`, each with its `node`, `channel`, `type`, rest `value`, `default`, `custom`, `locked` and `hidden`, and its `min`, `max` or `choices` if it has any.",
    .examples = (const char *const[]){"rigstep channel list hero.glb --node head", NULL},
    .arguments = arguments,
    .kind = RGS_COMMAND_READS,
    .run = run_list,
};

#define FLAG_COMMAND(word, title_text, summary_text, details_text)                                           \
    const RgsCommand rgs_command_channel_##word = {                                                          \
        .name = "channel " #word,                                                                            \
        .title = (title_text),                                                                               \
        .summary = (summary_text),                                                                           \
        .details = (details_text),                                                                           \
        .examples = (const char *const[]){"rigstep channel " #word                                           \
                                          " hero.glb --node head --channel scale.x -o hero.glb",             \
                                          NULL},                                                             \
        .arguments = arguments,                                                                              \
        .kind = RGS_COMMAND_EDITS,                                                                           \
        .run = run_flag,                                                                                     \
    }

FLAG_COMMAND(lock, "Lock Channels", "Lock channels",
             "A locked channel cannot be set or keyed. The keys that it has still play.");
FLAG_COMMAND(unlock, "Unlock Channels", "Unlock channels", "They can be set and keyed again.");
FLAG_COMMAND(hide, "Hide Channels", "Hide channels from the channel box",
             "Keying all channels leaves a hidden one out. It can still be set and keyed by name.");
FLAG_COMMAND(show, "Show Channels", "Show hidden channels again",
             "They return to the channel box, and to keying all channels.");
