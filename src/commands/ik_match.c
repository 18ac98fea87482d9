// ik match and ik pin.
#include "commands/key_targets.h"

#include "commands/channel_targets.h"
#include "document/error.h"
#include "document/keying.h"
#include "document/names.h"
#include "formats/json.h"
#include "rig/clip_owner.h"
#include "rig/limb_match.h"

// A limb that stays further from its handle than this many metres is reported.
#define NOTICED_SHORTFALL 1e-3F

static GPtrArray *chosen_limbs(const RgsDocument *document, const RgsCall *call, const RgsPose *pose,
                               RgsLimbMode mode, GError **error)
{
    g_autoptr(GPtrArray) limbs = g_ptr_array_new();
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    g_autoptr(RgsTags) tags = nodes->len == 0 ? rgs_tags_new(document) : NULL;
    const uint32_t owner =
        tags ? rgs_clip_owner(document, tags, rgs_call_id(call, "clip")) : RGS_NO_CHARACTER;
    for (uint32_t i = 0; i < rgs_drive_limb_count(pose); i++) {
        const RgsIkLimb *limb = rgs_drive_limb(pose, i);
        bool is_chosen =
            tags && (owner == RGS_NO_CHARACTER || rgs_tags_of(tags, limb->upper)->character == owner);
        for (uint32_t k = 0; k < nodes->len && !is_chosen; k++)
            is_chosen = rgs_drive_limb_of(pose, rgs_ids_at(nodes, k)) == limb;
        if (is_chosen && !rgs_limb_check(document, pose, limb, mode, error))
            return NULL;
        if (is_chosen)
            g_ptr_array_add(limbs, (void *)limb);
    }
    if (limbs->len > 0)
        return g_steal_pointer(&limbs);
    g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE, "%s",
                nodes->len > 0 && rgs_drive_limb_count(pose) > 0
                    ? "none of those nodes is in a limb with IK; 'ik list' shows the limbs"
                    : "no limb has IK; 'ik add' gives a character controls");
    return NULL;
}

// An open end is the timeline's.
static bool read_span(const RgsDocument *document, const RgsCall *call, RgsTimeRange *span, GError **error)
{
    g_autoptr(GArray) spans = rgs_call_spans(call, error);
    if (!spans)
        return false;
    const RgsClip *clip = rgs_clip_get(document, rgs_call_id(call, "clip"));
    if (!clip)
        return !rgs_call_has(call, "time") || rgs_fail(error, RGS_ERROR_USAGE, "--time needs --clip");
    const RgsTimeRange whole = rgs_clip_timeline(clip), given = g_array_index(spans, RgsTimeRange, 0);
    *span = given.start < given.end
                ? (RgsTimeRange){fmaxf(given.start, whole.start), fminf(given.end, whole.end)}
                : given;
    return (span->start <= span->end && span->start >= whole.start - RGS_SAME_TIME &&
            span->end <= whole.end + RGS_SAME_TIME) ||
           rgs_fail(error, RGS_ERROR_USAGE, "--time lies outside the clip, which runs from %g to %g s",
                    (double)whole.start, (double)whole.end);
}

static void say_limb(const RgsDocument *document, const RgsIkLimb *limb, const char *state,
                     const RgsTimeRange *span, RgsReport *report)
{
    g_autofree char *name = rgs_names_label(document, limb->handle);
    json_array_append_new(rgs_json_own_array(report->json, "limbs"), json_string(name));
    if (!span)
        rgs_report_say(report, "'%s' is %s at rest.", name, state);
    else if (span->start == span->end)
        rgs_report_say(report, "'%s' is %s from %.3g s on.", name, state, (double)span->start);
    else
        rgs_report_say(report, "'%s' is %s from %.3g to %.3g s.", name, state, (double)span->start,
                       (double)span->end);
}

static void match_rest(RgsDocument *document, RgsPose *pose, const RgsIkLimb *limb, RgsLimbMode mode)
{
    g_autoptr(GArray) values = rgs_channel_values_new();
    rgs_pose_evaluate(pose, document, RGS_NONE, 0);
    rgs_limb_match(document, pose, limb, mode, RGS_NONE, 0, values);
    for (uint32_t i = 0; i < values->len; i++) {
        const RgsChannelValue entry = g_array_index(values, RgsChannelValue, i);
        if (entry.value != rgs_channel_rest(document, entry.channel))
            rgs_channel_set_rest(document, entry.channel, entry.value);
    }
}

static bool run_match(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const RgsLimbMode mode = (RgsLimbMode)rgs_call_choice(call, "to");
    const RgsId clip = rgs_call_id(call, "clip");
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    RgsTimeRange span = {0};
    g_autoptr(GPtrArray) limbs =
        read_span(document, call, &span, error) ? chosen_limbs(document, call, pose, mode, error) : NULL;
    for (uint32_t i = 0; limbs && i < limbs->len; i++) {
        if (clip)
            rgs_limb_match_keys(document, pose, limbs->pdata[i], mode, clip, span);
        else
            match_rest(document, pose, limbs->pdata[i], mode);
        say_limb(document, limbs->pdata[i], mode == RGS_LIMB_IK ? "in IK" : "in FK", clip ? &span : NULL,
                 report);
    }
    if (limbs && !clip && mode == RGS_LIMB_IK && rgs_document_slots(document, RGS_KIND_CLIP) > 0)
        rgs_report_warn(
            report,
            "rest values hold in every clip that does not key them, so IK now overrides those clips too");
    return limbs != NULL;
}

static bool run_pin(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const RgsId clip = rgs_call_id(call, "clip");
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    RgsTimeRange span = {0};
    g_autoptr(GPtrArray) limbs = read_span(document, call, &span, error)
                                     ? chosen_limbs(document, call, pose, RGS_LIMB_IK, error)
                                     : NULL;
    if (!limbs)
        return false;
    if (span.start == span.end)
        span.end = fmaxf(span.start, rgs_clip_timeline(rgs_clip_get(document, clip)).end);
    float most = 0;
    for (uint32_t i = 0; i < limbs->len; i++) {
        const RgsIkLimb *limb = limbs->pdata[i];
        rgs_limb_pin(document, pose, limb, clip, span, (float)rgs_call_number(call, "fade"));
        say_limb(document, limb, "pinned", &span, report);
        const float shortfall = rgs_limb_shortfall(document, pose, limb, clip, span);
        g_autofree char *name = rgs_names_label(document, limb->handle);
        if (shortfall > NOTICED_SHORTFALL)
            rgs_report_warn(report, "the body moves out of reach of '%s', by up to %.0f mm", name,
                            (double)shortfall * 1000);
        most = fmaxf(most, shortfall);
    }
    json_object_set_new(report->json, "shortfall", rgs_report_number(most));
    return true;
}

const RgsCommand rgs_command_ik_match = {
    .name = "ik match",
    .title = "Match IK or FK",
    .menu = "Controls",
    .summary = "Switch limbs to IK or to FK, and leave them where they are",
    .details =
        "At one moment it keys the switch, which holds from there on. Over a stretch it keys every frame, and the limb goes back to what it did after that. Without --clip it sets the rest values.",
    .examples =
        (const char *const[]){"rigstep ik match hero.glb --to ik --clip Walk --select isLeg -o hero.glb",
                              "rigstep ik match hero.glb --to fk --clip Walk --time 0.5 -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"to", "To", RGS_ARGUMENT_CHOICE, .help = "What takes over.",
             .choices = (const char *const[]){"fk", "ik", NULL}, .required = true},
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP",
             .help = "The clip to key. Without it, the rest pose."},
            {"time", "Time", RGS_ARGUMENT_TEXT, "T|FROM..TO",
             .help = "The moment, or a stretch, in seconds. Without it, the whole clip."},
            {"node", "Limbs", RGS_ARGUMENT_NODE, "NODE",
             "Any joint or control of the limb. Without it, all limbs of the clip's character.",
             .repeats = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_match,
};

const RgsCommand rgs_command_ik_pin = {
    .name = "ik pin",
    .title = "Pin Limbs",
    .menu = "Controls",
    .summary = "Hold a foot or hand in its place while the body moves",
    .details =
        "It switches the limb to IK, and keys the handle and the pole to stay where they are in the world as the stretch starts, however the root travels. A warning says if the body leaves their reach.",
    .examples =
        (const char *const[]){
            "rigstep ik pin hero.glb --clip Walk --time 0.1..0.3 --select 'isFoot isLeft' --fade 0.1 -o hero.glb",
            NULL},
    .arguments =
        (const RgsArgument[]){
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP", "The clip to key.", .required = true},
            {"time", "Time", RGS_ARGUMENT_TEXT, "T|FROM..TO",
             .help = "A stretch in seconds, or from a moment to the end. Without it, the whole clip."},
            RGS_ARGUMENT_NODES("Any joint or control of the limb."),
            {"fade", "Fade", RGS_ARGUMENT_NUMBER, "SECONDS", "How long the limb takes to let go afterwards.",
             .fallback = "0", .maximum = RGS_LATEST_TIME},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_pin,
};
