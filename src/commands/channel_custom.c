// `channel add` and `channel remove`.
#include "commands/channel_targets.h"

#include "document/clip.h"
#include "document/error.h"
#include "document/names.h"

#include <string.h>

enum {
    MOST_CHOICES = 1000
};

static const char *parse_choices(const char *text, GError **error)
{
    g_auto(GStrv) choices = g_strsplit(text, ",", MOST_CHOICES + 1);
    const char *fault = g_strv_length(choices) > MOST_CHOICES ? "has more than 1000 names" : NULL;
    for (size_t i = 0; choices[i]; i++)
        g_strstrip(choices[i]);
    for (size_t i = 0; choices[i] && !fault; i++) {
        if (!choices[i][0] || strchr(choices[i], '\n'))
            fault = "takes names with commas between them, such as open,half,shut";
        else if (g_strv_contains((const char *const *)choices + i + 1, choices[i]))
            fault = "has a name twice";
    }
    g_autofree char *joined = fault ? NULL : g_strjoinv("\n", choices);
    if (fault)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "--choices %s", fault);
    return g_intern_string(joined);
}

static bool read_limits(const RgsCall *call, RgsValueRange *range, GError **error)
{
    const bool has_limits = rgs_call_has(call, "min") || rgs_call_has(call, "max");
    if (has_limits && range->type != RGS_VALUE_NUMBER)
        return rgs_fail(error, RGS_ERROR_USAGE, "--min and --max are for --type number");
    range->minimum = rgs_call_has(call, "min") ? (float)rgs_call_number(call, "min") : range->minimum;
    range->maximum = rgs_call_has(call, "max") ? (float)rgs_call_number(call, "max") : range->maximum;
    return range->minimum <= range->maximum || rgs_fail(error, RGS_ERROR_USAGE, "--min is above --max");
}

static bool read_range(const RgsCall *call, RgsValueRange *range, GError **error)
{
    const char *choices = rgs_call_text(call, "choices");
    *range = RGS_ANY_NUMBER;
    range->type = choices && !rgs_call_has(call, "type") ? RGS_VALUE_CHOICE
                                                         : (RgsValueType)rgs_call_choice(call, "type");
    if ((range->type == RGS_VALUE_CHOICE) != (choices != NULL))
        return rgs_fail(error, RGS_ERROR_USAGE, "%s",
                        choices ? "--choices is for --type choice" : "--type choice needs --choices");
    range->choices = choices ? parse_choices(choices, error) : NULL;
    if ((choices && !range->choices) || !read_limits(call, range, error))
        return false;
    range->fallback = rgs_value_fit(range, 0);
    if (!rgs_call_has(call, "default") ||
        rgs_value_parse(range, rgs_call_text(call, "default"), &range->fallback, error))
        return true;
    g_prefix_error(error, "--default: ");
    return false;
}

static bool check_room(const RgsDocument *document, RgsId node, const char *name, GError **error)
{
    g_autofree char *owner = rgs_names_label(document, node);
    RgsChannel taken;
    if (rgs_channel_find(document, node, name, &taken, NULL))
        return rgs_fail(error, RGS_ERROR_USAGE, "'%s' has a channel '%s' already", owner, name);
    return rgs_node_get(document, node)->customs->len < RGS_MOST_CUSTOMS ||
           rgs_fail(error, RGS_ERROR_LIMIT, "'%s' has %d custom channels, which is the limit", owner,
                    RGS_MOST_CUSTOMS);
}

static bool run_add(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const char *name = rgs_call_text(call, "name");
    RgsValueRange range;
    if (!read_range(call, &range, error))
        return false;
    const RgsCustom custom = {rgs_property_custom(name), range, range.fallback};
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    g_autoptr(GArray) added = rgs_channels_new();
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsChannel channel = {rgs_ids_at(nodes, i), custom.property, 0};
        if (!check_room(document, channel.object, name, error))
            return false;
        g_array_append_val(rgs_node_edit(document, channel.object)->customs, custom);
        g_array_append_val(added, channel);
    }
    rgs_channels_report(document, added, "Added", report);
    return true;
}

static void remove_custom(RgsDocument *document, RgsChannel channel)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        if (clip && rgs_clip_find_track(clip, channel.object, channel.property))
            rgs_clip_remove_track(rgs_clip_edit(document, clip->object.id), channel.object, channel.property);
    }
    rgs_channel_set_flags(document, channel, false, false);
    RgsNode *node = rgs_node_edit(document, channel.object);
    g_array_remove_index(node->customs, (guint)(rgs_node_custom(node, channel.property) -
                                                (const RgsCustom *)node->customs->data));
}

static bool run_remove(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GArray) channels = rgs_call_channels(call, document, true, error);
    if (!channels)
        return false;
    rgs_channels_report(document, channels, "Removed", report);
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        if (channel.property < RGS_PROPERTY_CUSTOM) {
            g_autofree char *label = rgs_channel_label(document, channel);
            return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                            "%s is no custom channel; 'channel hide' puts it out of sight", label);
        }
        if (rgs_channel_exists(document, channel))
            remove_custom(document, channel);
    }
    return true;
}

const RgsCommand rgs_command_channel_add = {
    .name = "channel add",
    .title = "Add Channel",
    .summary = "Give nodes a custom channel",
    .details =
        "It is set and keyed like any other. It is stored in the node's extras, and its keys with KHR_animation_pointer, which many engines ignore.",
    .examples =
        (const char *const[]){
            "rigstep channel add hero.glb --node head --name blink --min 0 --max 1 -o hero.glb",
            "rigstep channel add hero.glb --node head --name mood --type choice --choices calm,angry -o hero.glb",
            NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_NODES("The node that gets the channel."),
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME", "The channel's name.", .required = true},
            {"type", "Type", RGS_ARGUMENT_CHOICE, .help = "What it holds; --choices alone means a choice.",
             .fallback = "number", .choices = rgs_value_type_names},
            {"min", "Minimum", RGS_ARGUMENT_NUMBER, "NUMBER", .help = "A number's lowest value."},
            {"max", "Maximum", RGS_ARGUMENT_NUMBER, "NUMBER", .help = "A number's highest value."},
            {"choices", "Choices", RGS_ARGUMENT_TEXT, "A,B,C",
             .help = "A choice's names, with commas between them."},
            {"default", "Default", RGS_ARGUMENT_TEXT, "VALUE",
             .help =
                 "Its first value, and what a reset gives. Without it: 0 or the limit nearest to that, off, or the first choice."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_add,
};

const RgsCommand rgs_command_channel_remove = {
    .name = "channel remove",
    .title = "Remove Channel",
    .summary = "Remove custom channels",
    .details = "Their keys go too, in every clip.",
    .examples =
        (const char *const[]){"rigstep channel remove hero.glb --node head --channel blink -o hero.glb",
                              NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_NODES("The node that has the channel."),
            RGS_ARGUMENT_CHANNELS("The custom channel to remove.", true),
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_remove,
};
