// keys move, scale, delete, tangent and paste: changes to chosen keys.
#include "commands/key_targets.h"

#include "commands/clip_ranges.h"
#include "document/curve_edit.h"
#include "document/error.h"
#include "document/keying.h"

// The timeline grows to reach a curve's new ends, unless the user had left the old ones outside it.
static void make_room(RgsDocument *document, RgsId clip, const GArray *old, const GArray *curve)
{
    const RgsTimeRange range = rgs_clip_get(document, clip)->working_range;
    if (curve->len == 0 || range.end <= range.start)
        return;
    if (!old || rgs_curve_key(old, 0)->time > range.start - RGS_SAME_TIME)
        rgs_clip_make_room(document, clip, rgs_curve_key(curve, 0)->time);
    if (!old || rgs_curve_key(old, old->len - 1)->time < range.end + RGS_SAME_TIME)
        rgs_clip_make_room(document, clip, rgs_curve_key(curve, curve->len - 1)->time);
}

// Takes `curve` over.
static bool put_checked(RgsDocument *document, RgsId clip, RgsChannel channel, GArray *curve, GError **error)
{
    const char *fault = NULL;
    for (uint32_t i = 0; i < curve->len && !fault; i++) {
        const RgsKey *key = rgs_curve_key(curve, i);
        if (key->time < 0 || key->time > RGS_LATEST_TIME)
            fault = key->time < 0 ? "lie before 0 s" : "lie past " G_STRINGIFY(RGS_LATEST_TIME) " s";
        else if (!isfinite(key->value) || !isfinite(key->in_slope) || !isfinite(key->out_slope))
            fault = "be too large";
    }
    if (!fault) {
        make_room(document, clip, rgs_channel_curve(document, clip, channel), curve);
        rgs_channel_put_curve(document, clip, channel, curve);
        return true;
    }
    g_array_unref(curve);
    g_autofree char *label = rgs_channel_label(document, channel);
    return rgs_fail(error, RGS_ERROR_UNSUITABLE, "a key of %s would %s", label, fault);
}

static void report_count(RgsReport *report, const char *verb, uint32_t count)
{
    json_object_set_new(report->json, "keys", json_integer(count));
    rgs_report_say(report, "%s %u key%s.", verb, count, count == 1 ? "" : "s");
}

static uint32_t mark_keys(const GArray *curve, const GArray *spans, bool *chosen)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < spans->len; i++) {
        const RgsTimeRange span = g_array_index(spans, RgsTimeRange, i);
        uint32_t end = 0;
        for (uint32_t key = rgs_curve_span(curve, span.start, span.end, &end); key < end; key++) {
            count += !chosen[key];
            chosen[key] = true;
        }
    }
    return count;
}

static bool retimes_whole_clip(const RgsCall *call, const RgsKeyEdit *edit)
{
    const bool is_whole = !rgs_call_has(call, "node") && !rgs_call_has(call, "select") &&
                          !rgs_call_has(call, "channel") && !rgs_call_has(call, "time");
    return is_whole && ((edit->kind == RGS_KEYS_MOVE && edit->move.seconds != 0) ||
                        (edit->kind == RGS_KEYS_SCALE && edit->scale.factor != 1));
}

static void warn_of_unplayed(const RgsClip *clip, RgsReport *report)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < clip->tracks->len; i++)
        count += rgs_clip_track(clip, i)->property == RGS_PROPERTY_FOREIGN;
    if (count > 0)
        rgs_report_warn(report, "the channels that are kept but not played (%u) still have their old times",
                        count);
}

static void retime_events(RgsDocument *document, RgsId id, const RgsKeyEdit *edit)
{
    if (rgs_clip_get(document, id)->events->len == 0)
        return;
    RgsClip *clip = rgs_clip_edit(document, id);
    g_autoptr(GArray) before = g_array_copy(clip->events);
    g_array_set_size(clip->events, 0);
    for (uint32_t i = 0; i < before->len; i++) {
        const RgsClipEvent event = g_array_index(before, RgsClipEvent, i);
        const float time = edit->kind == RGS_KEYS_MOVE
                               ? event.time + edit->move.seconds
                               : edit->scale.pivot + (event.time - edit->scale.pivot) * edit->scale.factor;
        rgs_clip_add_event(clip, glm_clamp(time, 0, RGS_LATEST_TIME), event.name);
    }
}

static bool edit_keys(RgsDocument *document, const RgsCall *call, const RgsKeyEdit *edit, RgsReport *report,
                      GError **error)
{
    static const char *const verbs[] = {"Moved", "Scaled", "Deleted", "Set the tangent of"};
    g_autoptr(GArray) channels = rgs_call_chosen_channels(call, document, error);
    g_autoptr(GArray) spans = channels ? rgs_call_spans(call, error) : NULL;
    if (!spans)
        return false;
    const RgsId clip = rgs_call_id(call, "clip");
    uint32_t total = 0;
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_chosen_at(channels, i);
        const GArray *curve = rgs_channel_curve(document, clip, channel);
        g_autofree bool *chosen = curve ? g_new0(bool, curve->len) : NULL;
        const uint32_t count = chosen ? mark_keys(curve, spans, chosen) : 0;
        if (count && !put_checked(document, clip, channel, rgs_curve_edit(curve, chosen, edit, NULL), error))
            return false;
        total += count;
    }
    if (total == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "those channels have no keys %sin '%s'",
                        rgs_call_has(call, "time") ? "at that time " : "", rgs_call_text(call, "clip"));
    if (retimes_whole_clip(call, edit)) {
        retime_events(document, clip, edit);
        warn_of_unplayed(rgs_clip_get(document, clip), report);
    }
    report_count(report, verbs[edit->kind], total);
    return true;
}

static float number(const RgsCall *call, const char *name)
{
    return (float)rgs_call_number(call, name);
}

static bool run_move(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    if (!rgs_call_has(call, "seconds") && !rgs_call_has(call, "by"))
        return rgs_fail(error, RGS_ERROR_USAGE, "keys move needs --seconds or --by");
    const RgsKeyEdit edit = {RGS_KEYS_MOVE, .move = {number(call, "seconds"), number(call, "by")}};
    return edit_keys(document, call, &edit, report, error);
}

static bool run_scale(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    if (!rgs_call_has(call, "factor") && !rgs_call_has(call, "value-factor"))
        return rgs_fail(error, RGS_ERROR_USAGE, "keys scale needs --factor or --value-factor");
    const RgsKeyEdit edit = {RGS_KEYS_SCALE, .scale = {number(call, "factor"), number(call, "pivot"),
                                                       number(call, "value-factor"),
                                                       number(call, "value-pivot"), number(call, "snap")}};
    if (edit.scale.factor == 0)
        return rgs_fail(error, RGS_ERROR_USAGE, "--factor must not be 0");
    return edit_keys(document, call, &edit, report, error);
}

static bool run_delete(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return edit_keys(document, call, &(RgsKeyEdit){.kind = RGS_KEYS_DELETE}, report, error);
}

static bool run_tangent(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const bool has_type = rgs_call_has(call, "tangent");
    const bool has_slope = rgs_call_has(call, "slope");
    const bool has_in = rgs_call_has(call, "in-slope");
    const bool has_out = rgs_call_has(call, "out-slope");
    if (has_type + has_slope + (has_in || has_out) != 1)
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "keys tangent needs one of these: --tangent, --slope, or --in-slope and --out-slope");
    const RgsTangent sloped = has_slope ? RGS_TANGENT_FIXED : RGS_TANGENT_BROKEN;
    const RgsKeyEdit edit = {RGS_KEYS_TANGENT,
                             .tangent = {has_type ? (RgsTangent)rgs_call_choice(call, "tangent") : sloped,
                                         has_in, has_out || has_slope, number(call, "in-slope"),
                                         number(call, has_slope ? "slope" : "out-slope")}};
    return edit_keys(document, call, &edit, report, error);
}

static bool run_paste(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GPtrArray) names = rgs_call_texts(call, "channel");
    g_autoptr(GPtrArray) texts = rgs_call_texts(call, "keys");
    if (texts->len > 1 && texts->len != names->len)
        return rgs_fail(error, RGS_ERROR_USAGE, "give one --keys for all channels, or one for each");
    g_autoptr(GArray) channels = rgs_call_channels(call, document, true, error);
    const RgsId clip = rgs_call_id(call, "clip");
    uint32_t total = 0;
    for (uint32_t i = 0; channels && i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        g_autoptr(GArray) keys = rgs_keys_parse(texts->pdata[i % texts->len], error);
        if (!keys)
            return false;
        GArray *curve =
            rgs_curve_paste(rgs_channel_curve(document, clip, channel), keys, number(call, "time"));
        if (!put_checked(document, clip, channel, curve, error))
            return false;
        total += keys->len;
    }
    report_count(report, "Pasted", total);
    return channels != NULL;
}

#define CLIP_ARGUMENT RGS_ARGUMENT_ONE_CLIP("The clip to change.")
#define TIME_ARGUMENT                                                                                        \
    {                                                                                                        \
        "time", "Times", RGS_ARGUMENT_TEXT, "SECONDS",                                                       \
            "The key at this time, or those in a stretch: 0.5..2, 0.5.. or ..2. Without it, all keys.",      \
            .repeats = true                                                                                  \
    }
#define KEY_ARGUMENTS CLIP_ARGUMENT, RGS_ARGUMENT_ANY_NODES, RGS_ARGUMENT_ANY_CHANNELS, TIME_ARGUMENT
#define LANDING                                                                                              \
    "A key replaces one that it lands on. Baked keys, those at most 0.05 s apart, also replace all keys that they land around."

const RgsCommand rgs_command_keys_move = {
    .name = "keys move",
    .title = "Move Keys",
    .summary = "Move keys in time or in value",
    .details = LANDING " No key may end up before 0 s.",
    .examples =
        (const char *const[]){
            "rigstep keys move hero.glb --clip Walk --node head --time 0.5.. --seconds 0.1 -o hero.glb",
            NULL},
    .arguments =
        (const RgsArgument[]){
            KEY_ARGUMENTS,
            {"seconds", "Seconds", RGS_ARGUMENT_NUMBER, "SECONDS",
             .help = "How much later the keys come; negative for earlier."},
            {"by", "Offset", RGS_ARGUMENT_NUMBER, "OFFSET", .help = "What to add to their values."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_move,
};

const RgsCommand rgs_command_keys_scale = {
    .name = "keys scale",
    .title = "Scale Keys",
    .summary = "Stretch keys in time or in value",
    .details = "Slopes follow, so that curves keep their shape. " LANDING,
    .examples =
        (const char *const[]){"rigstep keys scale hero.glb --clip Walk --factor 1.5 -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            KEY_ARGUMENTS,
            {"factor", "Factor", RGS_ARGUMENT_NUMBER, "FACTOR",
             "2 takes twice as long; a negative one reverses the keys.", .fallback = "1"},
            {"pivot", "Pivot", RGS_ARGUMENT_NUMBER, "SECONDS", "The time that stays.", .fallback = "0"},
            {"value-factor", "Value factor", RGS_ARGUMENT_NUMBER, "FACTOR", "What values are multiplied by.",
             .fallback = "1"},
            {"value-pivot", "Value pivot", RGS_ARGUMENT_NUMBER, "VALUE", "The value that stays.",
             .fallback = "0"},
            {"snap", "Snap", RGS_ARGUMENT_NUMBER, "FPS",
             "Put keys that are not baked on the frames of this rate.", .maximum = RGS_HIGHEST_FRAME_RATE},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_scale,
};

const RgsCommand rgs_command_keys_delete = {
    .name = "keys delete",
    .title = "Delete Keys",
    .summary = "Delete keys",
    .details = "A channel that loses all its keys shows its rest value.",
    .examples =
        (const char *const[]){"rigstep keys delete hero.glb --clip Walk --node head -o hero.glb", NULL},
    .arguments = (const RgsArgument[]){KEY_ARGUMENTS, {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_delete,
};

const RgsCommand rgs_command_keys_tangent = {
    .name = "keys tangent",
    .title = "Set Tangents",
    .summary = "Set how curves pass through keys",
    .details =
        "An auto tangent is smooth and never overshoots. A fixed one keeps one slope and a broken one two, wherever their neighbours go. Slopes are in the channel's units a second. Switches and choices always step.",
    .examples =
        (const char *const[]){
            "rigstep keys tangent hero.glb --clip Walk --node head --tangent step -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            KEY_ARGUMENTS,
            {"tangent", "Tangent", RGS_ARGUMENT_CHOICE, .help = "The kind of tangent.",
             .choices = rgs_tangent_names},
            {"slope", "Slope", RGS_ARGUMENT_NUMBER, "SLOPE", .help = "Fix the tangent at this slope."},
            {"in-slope", "In slope", RGS_ARGUMENT_NUMBER, "SLOPE",
             .help = "Break it, with this slope before the key."},
            {"out-slope", "Out slope", RGS_ARGUMENT_NUMBER, "SLOPE",
             .help = "Break it, with this slope after the key."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_tangent,
};

const RgsCommand rgs_command_keys_paste = {
    .name = "keys paste",
    .title = "Paste Keys",
    .summary = "Put a row of keys into channels",
    .details =
        "A key is TIME,VALUE, which may be followed by a tangent: ',flat', ',linear', ',step', ',fixed,SLOPE' or ',broken,IN,OUT'. " LANDING,
    .examples =
        (const char *const[]){
            "rigstep keys paste hero.glb --clip Walk --node head --channel rx --keys '0,0 0.5,25,flat 1,0' -o hero.glb",
            NULL},
    .arguments =
        (const RgsArgument[]){
            CLIP_ARGUMENT,
            RGS_ARGUMENT_NODES("The node to key."),
            RGS_ARGUMENT_CHANNELS("The channel to key.", true),
            {"keys", "Keys", RGS_ARGUMENT_TEXT, "KEYS",
             "Keys with spaces between them: one row for all channels, or one for each.", .required = true,
             .repeats = true},
            {"time", "Time", RGS_ARGUMENT_NUMBER, "SECONDS", "Added to the time of every key.",
             .fallback = "0"},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_paste,
};
