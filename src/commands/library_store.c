// pose save, clip save and library update.
#include "commands/library_call.h"

#include "commands/thumbnail.h"
#include "document/error.h"
#include "document/names.h"
#include "rig/fit.h"

typedef struct Store {
    const RgsDocument *document;
    const RgsCall *call;
    const RgsTags *tags;
    RgsSubject subject;
    RgsItemKind kind;
    bool replaces;
} Store;

static bool choose_range(const Store *store, RgsId clip, RgsTimeRange *range, GError **error)
{
    const bool has_time = rgs_call_has(store->call, "time");
    if (!clip)
        return (!has_time && store->kind == RGS_ITEM_POSE) ||
               rgs_fail(error, RGS_ERROR_USAGE, "%s needs --clip", has_time ? "--time" : "a clip item");
    g_autoptr(GArray) spans = rgs_call_spans(store->call, error);
    if (!spans)
        return false;
    const RgsTimeRange span = g_array_index(spans, RgsTimeRange, 0);
    const RgsTimeRange keyed = rgs_clip_range(rgs_clip_get(store->document, clip));
    if (store->kind == RGS_ITEM_POSE) {
        range->start = range->end = has_time ? span.start : keyed.start;
        return !has_time || span.start == span.end ||
               rgs_fail(error, RGS_ERROR_USAGE, "a pose takes one --time, not a stretch");
    }
    *range = (RgsTimeRange){MAX(span.start, keyed.start), MIN(span.end, keyed.end)};
    g_autofree char *label = rgs_names_label(store->document, clip);
    return range->end - range->start > 2 * RGS_SAME_TIME ||
           rgs_fail(
               error, RGS_ERROR_USAGE,
               "that leaves no stretch of '%s', whose keys run from %g to %g s; store one moment as a pose",
               label, (double)keyed.start, (double)keyed.end);
}

static GBytes *draw(const Store *store, RgsId clip, RgsTimeRange range, RgsReport *report)
{
    if (rgs_call_has(store->call, "no-thumbnail"))
        return NULL;
    g_autoptr(GError) error = NULL;
    // A cycle's ends and middle are its least telling poses.
    const float time = glm_lerp(range.start, range.end, 0.4F);
    GBytes *png = rgs_thumbnail_draw(store->document, store->tags, store->subject, clip, time, &error);
    if (!png)
        rgs_report_warn(report, "it has no thumbnail: %s", error->message);
    return png;
}

static bool write_item(Store *store, RgsReport *report, GError **error)
{
    const RgsId clip = rgs_call_id(store->call, "clip");
    const char *name = rgs_call_text(store->call, "item");
    RgsTimeRange range = {0};
    g_autoptr(RgsItem) item =
        choose_range(store, clip, &range, error)
            ? rgs_capture(store->document, store->tags, &store->subject, store->kind, clip, range, error)
            : NULL;
    if (!item)
        return false;
    g_autofree char *root = rgs_call_library(store->call);
    g_autoptr(GBytes) thumbnail = draw(store, clip, range, report);
    g_autofree char *path = rgs_library_store(root, name, item, store->replaces, error);
    if (!path)
        return false;
    // The item is stored by now, which an error would deny.
    g_autoptr(GError) fault = NULL;
    const bool has_thumbnail = thumbnail && rgs_library_store_thumbnail(path, thumbnail, &fault);
    if (fault)
        rgs_report_warn(report, "it has no thumbnail: %s", fault->message);
    g_autofree char *shown = g_filename_display_name(path);
    rgs_report_say(report, "Stored the %s of %u node%s as %s", rgs_item_kind_names[item->kind],
                   item->nodes->len, item->nodes->len == 1 ? "" : "s", shown);
    json_object_update_new(report->json, json_pack("{s:s,s:s,s:i,s:b}", "file", shown, "kind",
                                                   rgs_item_kind_names[item->kind], "nodes",
                                                   (int)item->nodes->len, "thumbnail", has_thumbnail));
    return true;
}

static bool save(const RgsDocument *document, const RgsCall *call, RgsItemKind kind, RgsReport *report,
                 GError **error)
{
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    Store store = {document, call, tags, .kind = kind, .replaces = rgs_call_has(call, "force")};
    return rgs_call_subject(call, document, tags, nodes, &store.subject, error) &&
           write_item(&store, report, error);
}

static bool run_pose(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return save(document, call, RGS_ITEM_POSE, report, error);
}

static bool run_clip(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return save(document, call, RGS_ITEM_CLIP, report, error);
}

static bool run_update(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(RgsItem) item = rgs_call_item(call, error);
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_autoptr(GArray) given = rgs_call_ids(call, "node");
    Store store = {document, call, tags, .replaces = true};
    g_autoptr(RgsFit) fit =
        item && rgs_call_subject(call, document, tags, given, &store.subject, error)
            ? rgs_fit_new(document, tags, item, store.subject, (RgsFitOptions){.is_by_name = true}, error)
            : NULL;
    if (!fit)
        return false;
    g_autoptr(GArray) matched = rgs_fit_nodes(fit);
    g_autofree char *unmatched = rgs_fit_unmatched_text(fit, 12);
    if (unmatched)
        rgs_report_warn(report, "these are no longer in it, since %s", unmatched);
    store.kind = item->kind;
    store.subject = (RgsSubject){fit->character, given->len > 0 ? given : item->is_partial ? matched : NULL};
    return write_item(&store, report, error);
}

#define FORCE                                                                                                \
    {                                                                                                        \
        "force", "Replace", RGS_ARGUMENT_FLAG,                                                               \
            .help = "Replace an item of that name, which goes to the trash."                                 \
    }
#define NO_THUMBNAIL                                                                                         \
    {                                                                                                        \
        "no-thumbnail", "No thumbnail", RGS_ARGUMENT_FLAG, .help = "Draw no thumbnail."                      \
    }

const RgsCommand rgs_command_pose_save = {
    .name = "pose save",
    .title = "Store Pose",
    .summary = "Store a pose in the library",
    .details =
        "Morph targets and custom channels go along. Where the character stands does not, unless its root is among the nodes.",
    .examples =
        (const char *const[]){
            "rigstep pose save hero.glb --item Hello --clip Wave --time 1.2",
            "rigstep pose save hero.glb --item Hands/Fist --select 'isHand isLeft' --library poses", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ITEM(true),
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP",
             .help = "The clip to read. Without it, the rest pose."},
            {"time", "Time", RGS_ARGUMENT_TEXT, "SECONDS",
             .help = "The moment; by default the clip's start."},
            RGS_ARGUMENT_SUBJECT("A node to store. Without it, the whole character."),
            FORCE,
            NO_THUMBNAIL,
            RGS_ARGUMENT_LIBRARY,
            {0},
        },
    .kind = RGS_COMMAND_STORES,
    .run = run_pose,
};

const RgsCommand rgs_command_clip_save = {
    .name = "clip save",
    .title = "Store Clip",
    .summary = "Store a clip, or a stretch of it, in the library",
    .details = "Keys keep their tangents. Events go along if the whole character is stored.",
    .examples =
        (const char *const[]){
            "rigstep clip save hero.glb --item Walks/Walk --clip Walk",
            "rigstep clip save hero.glb --item Wave --clip Wave --time 0.5..2 --select 'isArm isRight'",
            NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ITEM(true),
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP", "The clip to read.", .required = true},
            {"time", "Time", RGS_ARGUMENT_TEXT, "FROM..TO",
             .help = "The stretch, in seconds. Without it, the whole clip."},
            RGS_ARGUMENT_SUBJECT("A node to store. Without it, the whole character."),
            FORCE,
            NO_THUMBNAIL,
            RGS_ARGUMENT_LIBRARY,
            {0},
        },
    .kind = RGS_COMMAND_STORES,
    .run = run_clip,
};

const RgsCommand rgs_command_library_update = {
    .name = "library update",
    .title = "Update Item",
    .summary = "Store an item again, from the nodes that it holds",
    .details = "The version before goes to the trash.",
    .examples =
        (const char *const[]){"rigstep library update hero.glb --item Hands/Fist --clip Punch --time 0.4",
                              NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ITEM(true),
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP",
             .help = "The clip to read. Without it, the rest pose."},
            {"time", "Time", RGS_ARGUMENT_TEXT, "T|FROM..TO",
             .help = "The moment of a pose, or the stretch of a clip, in seconds."},
            RGS_ARGUMENT_SUBJECT("A node to store in place of the item's own."),
            NO_THUMBNAIL,
            RGS_ARGUMENT_LIBRARY,
            {0},
        },
    .kind = RGS_COMMAND_STORES,
    .run = run_update,
};
