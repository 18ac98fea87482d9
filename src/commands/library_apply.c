// pose apply and clip apply.
#include "commands/library_call.h"

#include "commands/naming.h"
#include "document/error.h"
#include "document/keying.h"
#include "document/names.h"
#include "rig/clip_owner.h"
#include "rig/fit.h"

#include <string.h>

enum {
    MOST_NAMES_TOLD = 40
};

static RgsItem *read_item(const RgsCall *call, RgsItemKind kind, GError **error)
{
    const char *content = rgs_call_text(call, "content");
    if ((content != NULL) == rgs_call_has(call, "item")) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "%s needs --item, or else --content",
                    call->command->name);
        return NULL;
    }
    g_autoptr(RgsItem) item =
        content ? rgs_item_parse(content, strlen(content), error) : rgs_call_item(call, error);
    if (!item || item->kind == kind)
        return g_steal_pointer(&item);
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "that item is a %s; use '%s apply'",
                rgs_item_kind_names[item->kind], rgs_item_kind_names[item->kind]);
    return NULL;
}

static RgsFit *fit_item(RgsDocument *document, const RgsCall *call, const RgsTags *tags, const RgsItem *item,
                        RgsId clip, GError **error)
{
    const char *map = rgs_call_text(call, "map");
    g_autoptr(RgsMappingFile) corrections = map ? rgs_mapping_file_read(map, error) : NULL;
    if (map && !corrections)
        return NULL;
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    RgsSubject subject;
    g_autoptr(RgsFit) fit =
        rgs_call_subject(call, document, tags, nodes, &subject, error)
            ? rgs_fit_new(document, tags, item, subject, (RgsFitOptions){.corrections = corrections}, error)
            : NULL;
    const bool fits =
        fit &&
        (!rgs_call_has(call, "mirror") ||
         rgs_fit_mirror(fit, document, tags, clip, (float)rgs_call_number(call, "time"), error)) &&
        rgs_fit_narrow(fit, document, tags, subject, error);
    return fits ? g_steal_pointer(&fit) : NULL;
}

static float share_of(const RgsCall *call)
{
    return (float)rgs_call_number(call, "blend") / 100;
}

static void describe(const RgsDocument *document, const RgsFit *fit, RgsId clip, RgsReport *report)
{
    g_autoptr(GArray) nodes = rgs_fit_nodes(fit);
    g_autofree char *label = clip ? rgs_names_label(document, clip) : NULL;
    g_autofree char *place = clip ? g_strdup_printf("in '%s'", label) : g_strdup("at rest");
    rgs_report_say(report, "%s the %s%s to %u node%s %s.", fit->mapping ? "Retargeted" : "Applied",
                   fit->is_mirrored ? "mirrored " : "", rgs_item_kind_names[fit->item->kind], nodes->len,
                   nodes->len == 1 ? "" : "s", place);
    json_t *names = json_array();
    for (uint32_t i = 0; i < fit->unmatched->len; i++)
        json_array_append_new(names, json_string(fit->unmatched->pdata[i]));
    json_object_set_new(report->json, "clip", rgs_report_name(document, clip));
    json_object_set_new(report->json, "nodes", rgs_report_names(document, nodes));
    json_object_set_new(report->json, "unmatched", names);
    json_object_set_new(report->json, "map", fit->mapping ? json_string(fit->mapping) : json_null());
    g_autofree char *unmatched = rgs_fit_unmatched_text(fit, MOST_NAMES_TOLD);
    if (unmatched)
        rgs_report_warn(report, "%s", unmatched);
}

static bool run_pose(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const RgsId clip = rgs_call_id(call, "clip");
    const float time = (float)rgs_call_number(call, "time");
    if (rgs_call_has(call, "time") != (clip != RGS_NONE))
        return rgs_fail(error, RGS_ERROR_USAGE, clip ? "--clip needs --time" : "--time needs --clip");
    g_autoptr(RgsItem) item = read_item(call, RGS_ITEM_POSE, error);
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_autoptr(RgsFit) fit = item ? fit_item(document, call, tags, item, clip, error) : NULL;
    if (!fit)
        return false;
    g_autoptr(GArray) values = rgs_fit_blend_pose(fit, document, clip, time, NULL, share_of(call));
    if (clip)
        rgs_clip_make_room(document, clip, time);
    for (uint32_t i = 0; i < values->len; i++) {
        const RgsChannelValue entry = g_array_index(values, RgsChannelValue, i);
        if (clip)
            rgs_channel_set_key(document, clip, entry.channel, time, entry.value, NULL);
        else
            rgs_channel_set_rest(document, entry.channel, entry.value);
    }
    describe(document, fit, clip, report);
    return true;
}

static RgsId choose_clip(RgsDocument *document, const RgsCall *call, const RgsItem *item, RgsReport *report,
                         GError **error)
{
    if (rgs_call_has(call, "clip"))
        return rgs_call_has(call, "name") &&
                       !rgs_fail(error, RGS_ERROR_USAGE, "give --clip, or --name for a new one; not both")
                   ? RGS_NONE
                   : rgs_call_id(call, "clip");
    const char *name = rgs_call_text(call, "name");
    if (name && !rgs_naming_check(document, RGS_KIND_CLIP, name, RGS_NONE, error))
        return RGS_NONE;
    RgsClip *clip = rgs_clip_add(document, name);
    clip->frame_rate = item->frame_rate;
    g_array_append_val(report->results, clip->object.id);
    return clip->object.id;
}

// Only the fit tells whose namespace it belongs in.
static void name_after_item(RgsDocument *document, const RgsCall *call, const RgsTags *tags,
                            const RgsFit *fit, RgsId clip)
{
    g_autofree char *stem =
        g_path_get_basename(rgs_call_has(call, "item") ? rgs_call_text(call, "item") : "Clip");
    if (rgs_library_kind_of(stem) >= 0)
        *strrchr(stem, '.') = '\0';
    g_autofree char *name = rgs_clip_name_for(document, tags, fit->character, stem);
    rgs_object_set_name(rgs_document_edit(document, clip), name);
}

static bool run_clip(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(RgsItem) item = read_item(call, RGS_ITEM_CLIP, error);
    const RgsId clip = item ? choose_clip(document, call, item, report, error) : RGS_NONE;
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_autoptr(RgsFit) fit = clip ? fit_item(document, call, tags, item, clip, error) : NULL;
    if (!fit)
        return false;
    if (!rgs_call_has(call, "clip") && !rgs_call_has(call, "name"))
        name_after_item(document, call, tags, fit, clip);
    const float time = (float)rgs_call_number(call, "time");
    const RgsPasteMode mode = (RgsPasteMode)rgs_call_choice(call, "mode");
    const float last =
        mode == RGS_PASTE_INSERT ? MAX(time, rgs_clip_range(rgs_clip_get(document, clip)).end) : time;
    if (last + item->length > RGS_LATEST_TIME)
        return rgs_fail(error, RGS_ERROR_LIMIT, "that would put keys after %d s", RGS_LATEST_TIME);
    rgs_fit_paste_clip(fit, document, clip, time, mode, share_of(call));
    describe(document, fit, clip, report);
    return true;
}

#define HOW                                                                                                  \
    RGS_ARGUMENT_SUBJECT("A node that may change. Without it, all that the item holds."),                    \
        {"mirror", "Mirror", RGS_ARGUMENT_FLAG,                                                              \
         .help = "Apply its mirror image: a left hand's goes to the right."},                                \
        {"blend",                                                                                            \
         "Blend",                                                                                            \
         RGS_ARGUMENT_NUMBER,                                                                                \
         "PERCENT",                                                                                          \
         "How far to go from what is there.",                                                                \
         .fallback = "100",                                                                                  \
         .maximum = 100},                                                                                    \
        {"map", "Mapping", RGS_ARGUMENT_TEXT, "FILE",                                                        \
         .help = "A mapping file that corrects the pairs of joints."},                                       \
        RGS_ARGUMENT_LIBRARY,                                                                                \
    {                                                                                                        \
        "content", "Content", RGS_ARGUMENT_TEXT, "JSON",                                                     \
            .help = "The item's own text, in place of --item, so that a recipe needs no library."            \
    }

#define MATCHING                                                                                             \
    "On the rig that it came from, nodes match by name, whatever the namespace or prefix. On any other it is retargeted, and `map` in the JSON is the text of the mapping. What did not match is a warning, and `unmatched` in the JSON. No match at all, or two characters that fit, is an error."

const RgsCommand rgs_command_pose_apply = {
    .name = "pose apply",
    .title = "Apply Pose",
    .summary = "Give a character a pose from the library",
    .details = MATCHING,
    .examples =
        (const char *const[]){
            "rigstep pose apply hero.glb --item Hello --clip Walk --time 0.5 -o hero.glb",
            "rigstep pose apply hero.glb --item Hands/Fist --mirror --blend 50 --clip Walk --time 1 -o hero.glb",
            NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ITEM(false),
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP",
             .help = "The clip to key. Without it, the rest pose changes."},
            {"time", "Time", RGS_ARGUMENT_NUMBER, "SECONDS", "The time of the keys.",
             .maximum = RGS_LATEST_TIME},
            HOW,
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_pose,
};

const RgsCommand rgs_command_clip_apply = {
    .name = "clip apply",
    .title = "Apply Clip",
    .summary = "Give a character a clip from the library",
    .details =
        "'replace' removes the keys in the stretch that it covers, 'insert' moves them later, and 'merge' keeps those that it does not land on. Only the item's channels change.\n\n" MATCHING,
    .examples =
        (const char *const[]){
            "rigstep clip apply guard.glb --item Walks/Walk -o guard.glb",
            "rigstep clip apply hero.glb --item Wave --clip Walk --time 0.2 --mode merge --mirror -o hero.glb",
            NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ITEM(false),
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP", .help = "The clip to change. Without it, a new one."},
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME",
             .help = "That of the new clip; by default the item's."},
            {"time", "Time", RGS_ARGUMENT_NUMBER, "SECONDS", "Where the item starts.", .fallback = "0",
             .maximum = RGS_LATEST_TIME},
            {"mode", "Mode", RGS_ARGUMENT_CHOICE, .help = "What becomes of the keys that are there.",
             .fallback = "replace", .choices = rgs_paste_mode_names},
            HOW,
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_clip,
};
