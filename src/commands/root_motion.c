#include "commands/call.h"

#include "commands/clip_list.h"
#include "commands/in_hand.h"
#include "commands/travel_axes.h"
#include "document/error.h"
#include "document/names.h"
#include "rig/limb_match.h"
#include "rig/root_joint.h"
#include "rig/root_motion.h"

// A body that ends this far from where its root took it, as a share of its size, has travel of its own.
#define LEFT_BEHIND_SHARE 0.5F

static const struct {
    const char *word; // For JSON.
    const char *remark;
} actions[] = {
    [RGS_ROOT_EXTRACT] = {"extracted", ""},
    [RGS_ROOT_REMOVE] = {"removed", "removed"},
    [RGS_ROOT_REMOVE_OWN] = {"removed", "removed from the root"},
    [RGS_ROOT_KEEP] = {"kept", "left alone: the root already moves"},
    [RGS_ROOT_SKIP] = {"skipped", "left alone: it does not key the body"},
};

static char *printable_name(const RgsDocument *document, RgsId id)
{
    g_autofree char *label = rgs_names_label(document, id);
    return rgs_text_printable(label);
}

static bool any_moves_root(const RgsDocument *document, const RgsBody *body, const GArray *clips,
                           const RgsRootOptions *options)
{
    for (uint32_t i = 0; i < clips->len; i++) {
        const RgsClip *clip = rgs_clip_get(document, rgs_ids_at(clips, i));
        const RgsRootAction action = rgs_root_motion_plan(document, body, clip, options);
        if (action == RGS_ROOT_EXTRACT || action == RGS_ROOT_REMOVE)
            return true;
    }
    return false;
}

static bool root_is_in_use(const RgsDocument *document, const RgsBody *body)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        if (clip && rgs_body_carrier(document, body, clip) == body->root)
            return true;
    }
    return false;
}

// A root that cannot move unseen gets a new one above it. But if clips already travel on it, the game reads
// that joint, and the others have to use it too.
static bool provide_root(RgsDocument *document, RgsBody *body, RgsReport *report)
{
    const char *obstacle = body->root ? rgs_root_obstacle(document, body) : NULL;
    if (body->root && !obstacle)
        return false;
    g_autofree char *old = printable_name(document, obstacle ? body->root : body->top);
    if (obstacle && root_is_in_use(document, body)) {
        rgs_report_warn(report,
                        "other clips travel on '%s', so it stays the root; but %s, so moving it may show",
                        old, obstacle);
        return false;
    }
    rgs_root_add(document, body);
    g_autofree char *name = printable_name(document, body->root);
    if (obstacle)
        rgs_report_say(report, "Added the joint '%s'; '%s' cannot be the root, since %s.", name, old,
                       obstacle);
    else
        rgs_report_say(report, "Added the joint '%s' above '%s'.", name, old);
    return true;
}

static void warn_of_travel_left(const RgsDocument *document, const RgsBody *body, RgsId clip,
                                RgsTravelAxes axes, RgsReport *report)
{
    g_autoptr(GArray) root =
        rgs_path_trace(document, rgs_clip_get(document, clip), body->root, axes.turn, body->size);
    g_autoptr(GArray) hips =
        rgs_path_trace(document, rgs_clip_get(document, clip), body->hips, axes.turn, body->size);
    const float further = rgs_path_travel(hips, axes).distance - rgs_path_travel(root, axes).distance;
    if (further > LEFT_BEHIND_SHARE * body->size) {
        g_autofree char *name = printable_name(document, clip);
        rgs_report_warn(
            report, "in '%s' the hips go %.2f m further than the root; --force makes the root follow them",
            name, (double)further);
    }
}

static void process_clips(RgsDocument *document, const RgsBody *body, const GArray *clips,
                          const RgsRootOptions *options, RgsReport *report)
{
    g_autoptr(RgsColumns) columns = rgs_clip_list_new();
    json_t *entries = json_array();
    for (uint32_t i = 0; i < clips->len; i++) {
        const RgsId clip = rgs_ids_at(clips, i);
        const RgsRootAction action =
            rgs_root_motion_plan(document, body, rgs_clip_get(document, clip), options);
        if (action == RGS_ROOT_KEEP || action == RGS_ROOT_REMOVE_OWN)
            warn_of_travel_left(document, body, clip, options->axes, report);
        const RgsTravel travel = rgs_root_motion_apply(document, body, clip, options);
        json_t *entry = rgs_clip_list_add(columns, entries, document, clip, travel, actions[action].remark);
        json_object_set_new(entry, "action", json_string(actions[action].word));
    }
    json_object_set_new(report->json, "clips", entries);
    rgs_columns_write(columns, report->text);
}

static void report_body(const RgsDocument *document, const RgsBody *body, RgsReport *report)
{
    json_object_set_new(report->json, "root", rgs_report_name(document, body->root));
    json_object_set_new(report->json, "hips", rgs_report_name(document, body->hips));
    g_autofree char *hips = printable_name(document, body->hips);
    g_autofree char *root = body->root ? printable_name(document, body->root) : g_strdup("none");
    rgs_report_say(report, "Root: %s. Hips: %s.", root, hips);
}

static bool run(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    RgsRootOptions options = {
        .smooth = (float)rgs_call_number(call, "smooth"),
        .in_place = rgs_call_has(call, "in-place"),
        .force = rgs_call_has(call, "force"),
    };
    if (!rgs_call_travel_axes(call, &options.axes, error))
        return false;
    g_auto(RgsInHand) hand = {0};
    if (!rgs_in_hand_find(&hand, document, call, error))
        return false;
    const GArray *clips = hand.clips;
    if (hand.cast && !hand.actor && !rgs_call_has(call, "hips") && !rgs_cast_find(hand.cast, NULL, error))
        return false;
    if (clips->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "there is no clip to take root motion from");
    RgsBody body = rgs_body_find(document, rgs_in_hand_hips(&hand, document, call));
    if (!body.hips)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "there is no skin, and no clip moves or turns a node");
    g_autoptr(GPtrArray) escorts = g_ptr_array_new_with_free_func((GDestroyNotify)rgs_escort_finish);
    for (uint32_t i = 0; i < clips->len; i++)
        g_ptr_array_add(escorts, rgs_escort_start(document, rgs_ids_at(clips, i), body.hips));
    const bool is_added =
        any_moves_root(document, &body, clips, &options) && provide_root(document, &body, report);
    report_body(document, &body, report);
    json_object_set_new(report->json, "added", json_boolean(is_added));
    process_clips(document, &body, clips, &options, report);
    // A shot stays open while its clip is worked on.
    if (clips->len == 1 && (!rgs_call_has(call, "clip") || rgs_call_id(call, "clip") == rgs_ids_at(clips, 0)))
        g_array_append_vals(report->results, clips->data, 1);
    return true;
}

const RgsCommand rgs_command_root_motion = {
    .name = "root-motion",
    .title = "Root Motion",
    .menu = "Clip",
    .summary = "Move a clip's travel from the hips onto a root joint",
    .details =
        "The root goes under the hips, stays level and turns with them, and its children are keyed so that "
        "nothing visible moves. A limp keeps its uneven speed. The hips are found from the rig's shape "
        "and motion, and a root joint is added if there is none.\n\n"
        "A clip whose root already travels is reported and left alone.",
    .examples = (const char *const[]){"rigstep root-motion hero.glb -o hero.glb",
                                      "rigstep root-motion hero.glb --clip Walk --smooth 1 -o out.glb",
                                      "rigstep root-motion spider.glb --axes xy -o out.glb",
                                      "rigstep root-motion hero.glb --in-place -o out.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP", "A clip to work on; without it, every clip.",
             .repeats = true},
            RGS_ARGUMENTS_TRAVEL_AXES,
            {"smooth", "Smooth", RGS_ARGUMENT_NUMBER, "SECONDS",
             "Average the root's path over this time, leaving hip sway in the body; a stride's length removes it all.",
             .fallback = "0", .minimum = 0, .maximum = 3600},
            {"in-place", "In place", RGS_ARGUMENT_FLAG,
             .help = "Remove the travel, so that the clip plays on the spot."},
            {"force", "Force", RGS_ARGUMENT_FLAG,
             .help = "Follow the hips even where the root already travels."},
            {"hips", "Hips", RGS_ARGUMENT_NODE, "NODE",
             .help = "The node to follow, in place of the one that is found."},
            RGS_ARGUMENT_CHARACTER("Only its clips; of a shot, the one that it plays."),
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run,
};
