// The `event` group.
#include "commands/clip_ranges.h"

#include "commands/columns.h"
#include "document/curve.h"
#include "document/error.h"
#include "document/names.h"
#include "formats/json.h"

// NAN for any time, and NULL for any name.
static bool matches(RgsClipEvent event, float time, const char *name)
{
    if (fabsf(event.time - time) > RGS_SAME_TIME)
        return false;
    g_autofree char *own = name ? g_utf8_normalize(event.name, -1, G_NORMALIZE_NFC) : NULL;
    g_autofree char *wanted = name ? g_utf8_normalize(name, -1, G_NORMALIZE_NFC) : NULL;
    return g_strcmp0(own, wanted) == 0;
}

static float given_time(const RgsCall *call, const char *name)
{
    return rgs_call_has(call, name) ? (float)rgs_call_number(call, name) + 0.0F : NAN;
}

static bool fail_to_find(const RgsClip *clip, const RgsCall *call, GError **error)
{
    const char *name = rgs_call_text(call, "name"), *owner = rgs_call_text(call, "clip");
    const float time = given_time(call, "time");
    RgsSuggestion suggestion = {.typed = name};
    float nearest = INFINITY;
    for (uint32_t i = 0; i < clip->events->len; i++) {
        const RgsClipEvent event = rgs_clip_event(clip, i);
        if (name)
            rgs_suggestion_offer(&suggestion, event.name);
        if (matches(event, NAN, name) && fabsf(event.time - time) < fabsf(nearest - time))
            nearest = event.time;
    }
    if (clip->events->len == 0)
        return rgs_fail(error, RGS_ERROR_USAGE, "clip '%s' has no events", owner);
    if (isfinite(nearest))
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "clip '%s' has no such event at %g s; the nearest is at %.9g s", owner, (double)time,
                        (double)nearest);
    g_autofree char *hint = rgs_suggestion_text(&suggestion);
    return rgs_fail(error, RGS_ERROR_USAGE, "clip '%s' has no event '%s'%s", owner, name, hint);
}

// Removes the events that `--name` and `--time` pick, and gives them (RgsClipEvent). NULL if there is none.
static GArray *take_events(RgsDocument *document, const RgsCall *call, GError **error)
{
    RgsClip *clip = rgs_clip_edit(document, rgs_call_id(call, "clip"));
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(RgsClipEvent));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < clip->events->len; i++) {
        const RgsClipEvent event = rgs_clip_event(clip, i);
        if (matches(event, given_time(call, "time"), rgs_call_text(call, "name")))
            g_array_append_val(taken, event);
        else
            g_array_index(clip->events, RgsClipEvent, kept++) = event;
    }
    g_array_set_size(clip->events, kept);
    return taken->len > 0 || fail_to_find(clip, call, error) ? g_steal_pointer(&taken) : NULL;
}

static bool place(RgsDocument *document, const RgsCall *call, float time, const char *name, RgsReport *report,
                  GError **error)
{
    RgsClip *clip = rgs_clip_edit(document, rgs_call_id(call, "clip"));
    for (uint32_t i = 0; i < clip->events->len; i++) {
        if (matches(rgs_clip_event(clip, i), time, name))
            return rgs_fail(error, RGS_ERROR_USAGE, "there is an event '%s' at %g s already", name,
                            (double)time);
    }
    rgs_clip_add_event(clip, time, name);
    const RgsTimeRange keys = rgs_clip_range(clip);
    if (clip->tracks->len > 0 && (time < keys.start - RGS_SAME_TIME || time > keys.end + RGS_SAME_TIME))
        rgs_report_warn(report, "the clip's keys run from %g s to %g s, so '%s' will fire at the nearer end",
                        (double)keys.start, (double)keys.end, name);
    return true;
}

static void report_event(RgsReport *report, const char *verb, float time, const char *name)
{
    g_autofree char *printable = rgs_text_printable(name);
    json_array_append_new(rgs_json_own_array(report->json, "events"),
                          json_pack("{s:s, s:o}", "name", name, "time", rgs_report_number(time)));
    rgs_report_say(report, "%s '%s' at %g s.", verb, printable, (double)time);
}

static bool run_add(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    report_event(report, "Added", given_time(call, "time"), rgs_call_text(call, "name"));
    return place(document, call, given_time(call, "time"), rgs_call_text(call, "name"), report, error);
}

static bool run_move(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GArray) taken = take_events(document, call, error);
    if (!taken)
        return false;
    const RgsClipEvent first = g_array_index(taken, RgsClipEvent, 0);
    const RgsClipEvent last = g_array_index(taken, RgsClipEvent, taken->len - 1);
    if (!rgs_call_has(call, "time") && taken->len > 1)
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "there are %u events '%s', from %g s to %g s; pick one with --time", taken->len,
                        first.name, (double)first.time, (double)last.time);
    report_event(report, "Put", given_time(call, "to"), first.name);
    return place(document, call, given_time(call, "to"), first.name, report, error);
}

static bool run_rename(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GArray) taken = take_events(document, call, error);
    for (uint32_t i = 0; taken && i < taken->len; i++) {
        const float time = g_array_index(taken, RgsClipEvent, i).time;
        report_event(report, "Renamed to", time, rgs_call_text(call, "to"));
        if (!place(document, call, time, rgs_call_text(call, "to"), report, error))
            return false;
    }
    return taken != NULL;
}

static bool run_delete(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    if (!rgs_call_has(call, "name") && !rgs_call_has(call, "time"))
        return rgs_fail(error, RGS_ERROR_USAGE, "event delete needs --name, --time or both");
    g_autoptr(GArray) taken = take_events(document, call, error);
    for (uint32_t i = 0; taken && i < taken->len; i++) {
        const RgsClipEvent event = g_array_index(taken, RgsClipEvent, i);
        report_event(report, "Deleted", event.time, event.name);
    }
    return taken != NULL;
}

static bool run_list(RgsDocument *document, const RgsCall *call, RgsReport *report,
                     G_GNUC_UNUSED GError **error)
{
    g_autoptr(GArray) clips = rgs_call_clips(call, document);
    g_autoptr(RgsColumns) columns = rgs_columns_new("lrl");
    json_t *entries = rgs_json_own_array(report->json, "events");
    for (uint32_t i = 0; i < clips->len; i++) {
        const RgsClip *clip = rgs_clip_get(document, rgs_ids_at(clips, i));
        g_autofree char *label = rgs_names_label(document, clip->object.id);
        for (uint32_t index = 0; index < clip->events->len; index++) {
            const RgsClipEvent event = rgs_clip_event(clip, index);
            rgs_columns_add(columns, "%s", label);
            rgs_columns_add(columns, "%.4f s", (double)event.time);
            rgs_columns_add(columns, "%s", event.name);
            json_array_append_new(entries, json_pack("{s:s, s:s, s:o}", "clip", label, "name", event.name,
                                                     "time", rgs_report_number(event.time)));
        }
    }
    if (json_array_size(entries) > 0)
        rgs_columns_write(columns, report->text);
    else
        rgs_report_say(report, "There are no events.");
    return true;
}

#define CLIP_ARGUMENT RGS_ARGUMENT_ONE_CLIP("The clip that holds the event.")
#define NAME_ARGUMENT(is_required)                                                                           \
    {                                                                                                        \
        "name", "Name", RGS_ARGUMENT_TEXT, "NAME", "The event's name.", .required = (is_required)            \
    }
#define TIME_ARGUMENT(name, title, text, is_required)                                                        \
    {                                                                                                        \
        name, title, RGS_ARGUMENT_NUMBER, "SECONDS", text, .maximum = RGS_LATEST_TIME,                       \
                                                           .required = (is_required)                         \
    }

const RgsCommand rgs_command_event_list = {
    .name = "event list",
    .title = "List Events",
    .summary = "List the events of clips",
    .details = "They are in order of time, which is the file's.",
    .examples = (const char *const[]){"rigstep event list hero.glb --clip Walk", NULL},
    .arguments =
        (const RgsArgument[]){
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP", "A clip to list; without it, every clip.",
             .repeats = true},
            {0},
        },
    .kind = RGS_COMMAND_READS,
    .run = run_list,
};

const RgsCommand rgs_command_event_add = {
    .name = "event add",
    .title = "Add Event",
    .summary = "Mark a named moment, which the runtime's player reports",
    .details = "A name with a side, such as foot_l, changes sides when the clip is mirrored.",
    .examples =
        (const char *const[]){"rigstep event add hero.glb --clip Walk --name foot_l --time 0.5 -o hero.glb",
                              NULL},
    .arguments =
        (const RgsArgument[]){
            CLIP_ARGUMENT,
            NAME_ARGUMENT(true),
            TIME_ARGUMENT("time", "Time", "When it fires.", true),
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_add,
};

const RgsCommand rgs_command_event_move = {
    .name = "event move",
    .title = "Move Event",
    .summary = "Move an event to another time",
    .details = "Two events of one name cannot share a time.",
    .examples =
        (const char *const[]){"rigstep event move hero.glb --clip Walk --name foot_l --to 0.4 -o hero.glb",
                              NULL},
    .arguments =
        (const RgsArgument[]){
            CLIP_ARGUMENT,
            NAME_ARGUMENT(true),
            TIME_ARGUMENT("time", "Time", "Where it is, if several have that name.", false),
            TIME_ARGUMENT("to", "To", "Its new time.", true),
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_move,
};

const RgsCommand rgs_command_event_rename = {
    .name = "event rename",
    .title = "Rename Event",
    .summary = "Rename events",
    .details = "Without --time, all of that name in the clip are renamed.",
    .examples =
        (const char *const[]){
            "rigstep event rename hero.glb --clip Walk --name foot_l --to step_l -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            CLIP_ARGUMENT,
            NAME_ARGUMENT(true),
            TIME_ARGUMENT("time", "Time", "Only the one at this time.", false),
            {"to", "To", RGS_ARGUMENT_TEXT, "NAME", "The new name.", .required = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_rename,
};

const RgsCommand rgs_command_event_delete = {
    .name = "event delete",
    .title = "Delete Event",
    .summary = "Delete events",
    .details = "It deletes all that have the name, all at the time, or, given both, the one that fits.",
    .examples =
        (const char *const[]){"rigstep event delete hero.glb --clip Walk --name foot_l -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            CLIP_ARGUMENT,
            NAME_ARGUMENT(false),
            TIME_ARGUMENT("time", "Time", "The event's time.", false),
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_delete,
};
