// The `clip` group, but for `clip trim`.
#include "commands/clip_ranges.h"
#include "commands/naming.h"

#include "document/error.h"
#include "document/names.h"

static bool set_timing(RgsDocument *document, RgsId id, const RgsCall *call, GError **error)
{
    const RgsClip *clip = rgs_clip_get(document, id);
    const float rate = rgs_call_has(call, "rate") ? (float)rgs_call_number(call, "rate") : clip->frame_rate;
    RgsTimeRange range = clip->working_range;
    if (rgs_call_has(call, "start") || rgs_call_has(call, "end")) {
        range = rgs_call_range(call, rgs_clip_has_working_range(clip) ? range : rgs_clip_range(clip));
        range.start = MAX(range.start, 0);
        if (!rgs_range_check(range, error))
            return false;
    }
    if (rate == clip->frame_rate && range.start == clip->working_range.start &&
        range.end == clip->working_range.end)
        return true;
    RgsClip *edited = rgs_clip_edit(document, id);
    edited->frame_rate = rate;
    edited->working_range = range;
    return true;
}

static bool run_new(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autofree char *name = rgs_naming_choose(document, RGS_KIND_CLIP, call, "Clip", error);
    if (!name)
        return false;
    RgsClip *clip = rgs_clip_add(document, name);
    const float start = (float)rgs_call_number(call, "start");
    clip->working_range = (RgsTimeRange){start, start + RGS_NEW_CLIP_RANGE.end};
    rgs_naming_report(document, clip->object.id, report);
    rgs_report_say(report, "Made the clip '%s'.", name);
    return set_timing(document, clip->object.id, call, error);
}

static bool run_set(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    if (!rgs_call_has(call, "rate") && !rgs_call_has(call, "start") && !rgs_call_has(call, "end"))
        return rgs_fail(error, RGS_ERROR_USAGE, "clip set needs --rate, --start or --end");
    if (!set_timing(document, rgs_call_id(call, "clip"), call, error))
        return false;
    const RgsClip *clip = rgs_clip_get(document, rgs_call_id(call, "clip"));
    const RgsTimeRange range = rgs_clip_has_working_range(clip) ? clip->working_range : rgs_clip_range(clip);
    rgs_range_report(report, range);
    json_object_set_new(report->json, "rate",
                        clip->frame_rate > 0 ? rgs_report_number(clip->frame_rate) : json_null());
    rgs_report_say(report, "The timeline of '%s' runs from %g s to %g s.", rgs_call_text(call, "clip"),
                   (double)range.start, (double)range.end);
    if (clip->frame_rate > 0)
        rgs_report_say(report, "It has %g frames a second.", (double)clip->frame_rate);
    return true;
}

static bool run_rename(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return rgs_naming_rename(document, rgs_call_id(call, "clip"), call, report, error);
}

static bool run_duplicate(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const RgsObject *source = rgs_document_get(document, rgs_call_id(call, "clip"));
    const char *stem = source->name && source->name[0] ? source->name : "Clip";
    g_autofree char *name = rgs_naming_choose(document, RGS_KIND_CLIP, call, stem, error);
    if (!name)
        return false;
    rgs_naming_report(document, rgs_document_duplicate(document, source->id, name)->id, report);
    rgs_report_say(report, "Copied '%s' as '%s'.", rgs_call_text(call, "clip"), name);
    return true;
}

static bool run_delete(RgsDocument *document, const RgsCall *call, RgsReport *report,
                       G_GNUC_UNUSED GError **error)
{
    g_autoptr(GArray) clips = rgs_call_ids(call, "clip");
    json_t *names = json_array();
    for (uint32_t i = 0; i < clips->len; i++) {
        g_autofree char *label = rgs_names_label(document, rgs_ids_at(clips, i));
        json_array_append_new(names, json_string(label));
        rgs_report_say(report, "Deleted the clip '%s'.", label);
        rgs_document_delete(document, rgs_ids_at(clips, i));
    }
    json_object_set_new(report->json, "clips", names);
    return true;
}

#define RATE_ARGUMENT                                                                                        \
    {                                                                                                        \
        "rate", "Frame rate", RGS_ARGUMENT_NUMBER, "FPS", "The timeline's frames a second.",                 \
            .minimum = 1, .maximum = RGS_HIGHEST_FRAME_RATE                                                  \
    }

const RgsCommand rgs_command_clip_new = {
    .name = "clip new",
    .title = "New Clip",
    .menu = "Clip",
    .summary = "Make a clip without keys",
    .details = "Engines see the clip once it has a key. Until then it is kept in the file's extras.",
    .examples =
        (const char *const[]){"rigstep clip new hero.glb --name Nod --rate 24 --end 1.5 -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME",
             .help = "The clip's name. Without it: Clip, Clip_2 and so on."},
            RATE_ARGUMENT,
            RGS_ARGUMENT_TIME("start", "Start", "Where the timeline starts. Without it, at 0."),
            RGS_ARGUMENT_TIME("end", "End",
                              "Where the timeline ends. Without it, 2 seconds after the start."),
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_new,
};

const RgsCommand rgs_command_clip_rename = {
    .name = "clip rename",
    .title = "Rename Clip",
    .menu = "Clip",
    .summary = "Rename a clip",
    .details = "A name that another clip has is refused.",
    .examples =
        (const char *const[]){"rigstep clip rename hero.glb --clip Walk --name Stroll -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ONE_CLIP("The clip to rename."),
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME", "The new name.", .required = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_rename,
};

const RgsCommand rgs_command_clip_duplicate = {
    .name = "clip duplicate",
    .title = "Duplicate Clip",
    .menu = "Clip",
    .summary = "Copy a clip",
    .details = "The two share their keys in the file until one is edited.",
    .examples =
        (const char *const[]){"rigstep clip duplicate hero.glb --clip Walk --name Sneak -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ONE_CLIP("The clip to copy."),
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME",
             .help = "The copy's name. Without it, Walk gives Walk_2."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_duplicate,
};

const RgsCommand rgs_command_clip_set = {
    .name = "clip set",
    .title = "Set Frame Rate and Range",
    .menu = "Clip",
    .summary = "Set the frame rate and range of a clip's timeline",
    .details =
        "Both are for the editor. No key changes, and the clip plays as before: from its first key to its last.",
    .examples =
        (const char *const[]){"rigstep clip set hero.glb --clip Walk --rate 24 --end 3 -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ONE_CLIP("The clip to change."),
            RATE_ARGUMENT,
            RGS_ARGUMENT_TIME("start", "Start", "Where the timeline starts."),
            RGS_ARGUMENT_TIME("end", "End", "Where the timeline ends."),
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_set,
};

const RgsCommand rgs_command_clip_delete = {
    .name = "clip delete",
    .title = "Delete Clip",
    .menu = "Clip",
    .summary = "Delete clips",
    .details = "Their keys leave the file, unless another clip shares them.",
    .examples =
        (const char *const[]){"rigstep clip delete hero.glb --clip Limp --clip Turn -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"clip", "Clips", RGS_ARGUMENT_CLIP, "CLIP", "A clip to delete.", .required = true,
             .repeats = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_delete,
};
