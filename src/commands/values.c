// get, set and key.
#include "commands/channel_targets.h"

#include "commands/material_target.h"
#include "document/error.h"
#include "document/keying.h"
#include "document/names.h"
#include "document/placable.h"

enum {
    MOST_LINES = 12
};

// Where values are read and written: at a time in a clip, or with RGS_NONE at rest.
typedef struct Moment {
    RgsId clip;
    float time;
} Moment;

static void report_values(const RgsDocument *document, const GArray *channels, Moment moment,
                          size_t most_lines, RgsReport *report)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        const RgsChannelInfo info = rgs_channel_describe(document, channel);
        const float value = rgs_channel_value(document, moment.clip, moment.time, channel);
        json_array_append_new(list, json_pack("{s:o,s:s,s:o}", rgs_kind_name(rgs_id_kind(channel.object)),
                                              rgs_report_name(document, channel.object), "channel", info.name,
                                              "value", rgs_channel_json(document, channel, value)));
        if (channels->len > most_lines)
            continue;
        g_autofree char *label = rgs_channel_label(document, channel);
        g_autofree char *text = rgs_value_text(&info.range, value);
        rgs_report_say(report, "%s = %s", label, text);
    }
    if (channels->len > most_lines)
        rgs_report_say(report, "%u channels.", channels->len);
    json_object_set(report->json, "value", json_object_get(json_array_get(list, 0), "value"));
    json_object_set_new(report->json, "values", list);
}

static bool run_get(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    Moment moment = {rgs_call_id(call, "clip"), (float)rgs_call_number(call, "time")};
    if (rgs_call_has(call, "time") && !moment.clip)
        return rgs_fail(error, RGS_ERROR_USAGE, "--time needs --clip");
    g_autoptr(GArray) channels = rgs_call_channels(call, document, false, error);
    if (channels)
        report_values(document, channels, moment, SIZE_MAX, report);
    return channels != NULL;
}

// One text for all channels, or one for each in order.
static GPtrArray *given_texts(const RgsCall *call, GError **error)
{
    g_autoptr(GPtrArray) names = rgs_call_texts(call, "channel");
    const char *option = rgs_call_has(call, "by") ? "by" : "value";
    g_autoptr(GPtrArray) texts = rgs_call_texts(call, option);
    if (rgs_call_has(call, "by") && rgs_call_has(call, "value"))
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "give --value or --by, not both");
    else if (texts->len > 0 && names->len == 0)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "--%s needs --channel", option);
    else if (texts->len > 1 && texts->len != names->len)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "give one --%s for all channels, or one for each",
                    option);
    else
        return g_steal_pointer(&texts);
    return NULL;
}

static bool work_out(const RgsDocument *document, RgsChannel channel, const char *text, bool is_offset,
                     float *value, GError **error)
{
    const RgsValueRange range = rgs_channel_describe(document, channel).range;
    float given = 0;
    bool is_sound = false;
    if (is_offset && range.type != RGS_VALUE_NUMBER)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "--by needs a number channel; use --value");
    else
        is_sound = rgs_value_parse(is_offset ? &RGS_ANY_NUMBER : &range, text, &given, error);
    *value = rgs_value_fit(&range, is_offset ? *value + given : given);
    if (!is_sound) {
        g_autofree char *label = rgs_channel_label(document, channel);
        g_prefix_error(error, "%s: ", label);
    }
    return is_sound;
}

// All are read before any is written. With no --value or --by, each keeps the value it has at that moment.
static GArray *new_values(const RgsDocument *document, const RgsCall *call, const GArray *channels,
                          Moment moment, GError **error)
{
    g_autoptr(GPtrArray) texts = given_texts(call, error);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(float));
    for (uint32_t i = 0; texts && i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        float value = rgs_channel_value(document, moment.clip, moment.time, channel);
        if (texts->len > 0 && !work_out(document, channel, texts->pdata[i % texts->len],
                                        rgs_call_has(call, "by"), &value, error))
            return NULL;
        g_array_append_val(values, value);
    }
    return texts ? g_steal_pointer(&values) : NULL;
}

static bool write_values(RgsDocument *document, const RgsCall *call, Moment moment, RgsReport *report,
                         GError **error)
{
    g_autoptr(GArray) channels = rgs_call_channels(call, document, true, error);
    g_autoptr(GArray) values = channels ? new_values(document, call, channels, moment, error) : NULL;
    if (!values)
        return false;
    const int choice = moment.clip ? rgs_call_choice(call, "tangent") : -1;
    const RgsTangent tangent = (RgsTangent)MAX(choice, 0);
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        const float value = g_array_index(values, float, i);
        if (moment.clip && rgs_channel_is_property(channel))
            rgs_report_warn(report, "A placable's %s has no keys; it was set for all clips.",
                            rgs_channel_describe(document, channel).name);
        if (moment.clip)
            rgs_channel_set_key(document, moment.clip, channel, moment.time, value,
                                choice >= 0 ? &tangent : NULL);
        else
            rgs_channel_set_rest(document, channel, value);
    }
    report_values(document, channels, moment, MOST_LINES, report);
    return true;
}

static bool run_set(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    if (!rgs_call_has(call, "value") && !rgs_call_has(call, "by"))
        return rgs_fail(error, RGS_ERROR_USAGE, "set needs --value or --by");
    return write_values(document, call, (Moment){0}, report, error);
}

// A name that is misspelt makes a clip too, so the report says so, with what may have been meant.
static RgsId find_or_make_clip(RgsDocument *document, const char *name, RgsReport *report, GError **error)
{
    if (name[0] == '@' || rgs_names_first(document, RGS_KIND_CLIP, name))
        return rgs_names_find(document, RGS_KIND_CLIP, name, error);
    RgsSuggestion suggestion = {.typed = name};
    rgs_suggestion_offer_names(&suggestion, document, RGS_KIND_CLIP);
    g_autofree char *hint = rgs_suggestion_text(&suggestion);
    rgs_report_say(report, "Made the clip '%s'%s", name, suggestion.best ? hint : ".");
    RgsClip *clip = rgs_clip_add(document, name);
    clip->working_range = RGS_NEW_CLIP_RANGE;
    return clip->object.id;
}

static bool run_key(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const Moment moment = {find_or_make_clip(document, rgs_call_text(call, "clip"), report, error),
                           (float)rgs_call_number(call, "time")};
    if (!moment.clip)
        return false;
    rgs_clip_make_room(document, moment.clip, moment.time);
    g_array_append_val(report->results, moment.clip);
    json_object_set_new(report->json, "clip", rgs_report_name(document, moment.clip));
    rgs_report_say(report, "Keyed at %s s:", rgs_call_text(call, "time"));
    return write_values(document, call, moment, report, error);
}

#define CHANNEL_NAMES                                                                                        \
    "translate.x, rotate.y, scale.z (or tx, ry, sz), visibility, or the name of a morph target, a custom channel or a placable's property"
#define VALUE_ARGUMENT                                                                                       \
    {                                                                                                        \
        "value", "Value", RGS_ARGUMENT_TEXT, "VALUE",                                                        \
            "A number, on or off, or a choice: one for all channels, or one for each.", .repeats = true      \
    }
#define BY_ARGUMENT                                                                                          \
    {                                                                                                        \
        "by", "Offset", RGS_ARGUMENT_NUMBER, "OFFSET",                                                       \
            "Add this instead, so that the nodes keep their differences.", .repeats = true                   \
    }

const RgsCommand rgs_command_get = {
    .name = "get",
    .title = "Get Values",
    .summary = "Read channels, at rest or at a time in a clip",
    .details =
        "A channel is " CHANNEL_NAMES
        ". Values are local: in the space of the node's parent. The JSON has `values`, and the first as `value`.",
    .examples =
        (const char *const[]){
            "rigstep get hero.glb --node head",
            "rigstep get hero.glb --clip Walk --time 0.5 --node hips --channel translate.z --json", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_NODES("The node to read."),
            RGS_ARGUMENT_MATERIAL("Read this material's factors, in place of --node."),
            RGS_ARGUMENT_CHANNELS("The channel to read. Without it, all that are neither locked nor hidden.",
                                  false),
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP", .help = "Read in this clip instead of at rest."},
            {"time", "Time", RGS_ARGUMENT_NUMBER, "SECONDS", "The time in the clip.", .fallback = "0"},
            {0},
        },
    .kind = RGS_COMMAND_READS,
    .run = run_get,
};

const RgsCommand rgs_command_set = {
    .name = "set",
    .title = "Set Values",
    .summary = "Set or offset the rest value of channels",
    .details =
        "A channel is " CHANNEL_NAMES
        ". The rest value shows wherever a clip has no keys for the channel. Angles stay as typed: 540 is not turned into 180.",
    .examples =
        (const char *const[]){
            "rigstep set hero.glb --node head --channel rotate.x --value 10 -o hero.glb",
            "rigstep set hero.glb --node hips --node head --channel ty --by 0.05 -o hero.glb",
            "rigstep set hero.glb --material @0 --channel roughness --value 0.3 -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_NODES("The node to change."),
            RGS_ARGUMENT_MATERIAL("Change this material's factors, in place of --node."),
            RGS_ARGUMENT_CHANNELS("The channel to change.", true),
            VALUE_ARGUMENT,
            BY_ARGUMENT,
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_set,
};

const RgsCommand rgs_command_key = {
    .name = "key",
    .title = "Set Key",
    .summary = "Set a key, making the clip and track if need be",
    .details =
        "Without a value, the key takes the one that the channel has at that time. A new key is cubic, and one that is there keeps its tangent. Other keys, and channels without keys, stay as they are.",
    .examples =
        (const char *const[]){
            "rigstep key hero.glb --clip Nod --time 0 --node head -o hero.glb",
            "rigstep key hero.glb --clip Nod --time 0.5 --node head --channel rx --value 25 -o hero.glb",
            NULL},
    .arguments =
        (const RgsArgument[]){
            {"clip", "Clip", RGS_ARGUMENT_TEXT, "CLIP",
             "The clip, which is made if there is none of that name.", .required = true},
            {"time", "Time", RGS_ARGUMENT_NUMBER, "SECONDS", "The time of the key.",
             .maximum = RGS_LATEST_TIME, .required = true},
            RGS_ARGUMENT_NODES("The node to key."),
            RGS_ARGUMENT_CHANNELS("The channel to key. Without it, all that are neither locked nor hidden.",
                                  false),
            VALUE_ARGUMENT,
            BY_ARGUMENT,
            {"tangent", "Tangent", RGS_ARGUMENT_CHOICE, .help = "How the curve passes through the key.",
             .choices = (const char *const[]){"auto", "flat", "linear", "step", NULL}},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_key,
};
