#include "commands/key_targets.h"

#include "commands/call_select.h"
#include "document/error.h"
#include "document/keying.h"
#include "document/names.h"
#include "rig/mirror_pose.h"

static void mirror_moment(RgsDocument *document, const RgsPoseMirror *mirror, RgsId clip, float time,
                          RgsReport *report)
{
    g_autoptr(GArray) changes = rgs_pose_mirror_changes(mirror, NULL, clip, time);
    for (uint32_t i = 0; i < changes->len; i++) {
        const RgsChannelValue entry = g_array_index(changes, RgsChannelValue, i);
        if (clip)
            rgs_channel_set_key(document, clip, entry.channel, time, entry.value, NULL);
        else
            rgs_channel_set_rest(document, entry.channel, entry.value);
    }
    if (changes->len == 0)
        rgs_report_say(report, "Nothing changed: the pose is its own mirror image.");
    else
        rgs_report_say(report,
                       clip ? "Mirrored the pose, and keyed %u channels."
                            : "Mirrored the rest pose: %u channels changed.",
                       changes->len);
    json_object_set_new(report->json, "channels", json_integer(changes->len));
}

static bool mirror_span(RgsDocument *document, const RgsPoseMirror *mirror, RgsId clip, RgsTimeRange span,
                        RgsReport *report, GError **error)
{
    const RgsTimeRange keyed = rgs_clip_range(rgs_clip_get(document, clip));
    g_autofree char *label = rgs_names_label(document, clip);
    if (span.start > keyed.end || span.end < keyed.start)
        return rgs_fail(error, RGS_ERROR_USAGE, "--time lies outside clip '%s', which runs from %g to %g s",
                        label, (double)keyed.start, (double)keyed.end);
    const uint32_t tracks = rgs_pose_mirror_clip(mirror, document, clip, span);
    rgs_report_say(report, "Mirrored '%s' from %g to %g s: %u tracks changed.", label,
                   (double)MAX(span.start, keyed.start), (double)MIN(span.end, keyed.end), tracks);
    json_object_set_new(report->json, "tracks", json_integer(tracks));
    return true;
}

static bool run(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const RgsId clip = rgs_call_id(call, "clip");
    if (rgs_call_has(call, "time") && !clip)
        return rgs_fail(error, RGS_ERROR_USAGE, "--time needs --clip");
    g_autoptr(GArray) spans = rgs_call_spans(call, error);
    if (!spans)
        return false;
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    RgsPoseMirrorOptions options = {(RgsMirrorDirection)rgs_call_choice(call, "direction"),
                                    nodes->len > 0 ? nodes : NULL, .character = RGS_NO_CHARACTER};
    if (!rgs_call_character(call, document, tags, &options.character, error))
        return false;
    g_autoptr(RgsPoseMirror) mirror = rgs_pose_mirror_new(document, tags, options, error);
    if (!mirror)
        return false;
    const RgsTimeRange span = g_array_index(spans, RgsTimeRange, 0);
    if (clip && span.start < span.end)
        return mirror_span(document, mirror, clip, span, report, error);
    if (clip && (span.start < 0 || span.start > RGS_LATEST_TIME))
        return rgs_fail(error, RGS_ERROR_USAGE, "--time must be from 0 to %d", RGS_LATEST_TIME);
    mirror_moment(document, mirror, clip, span.start, report);
    return true;
}

const RgsCommand rgs_command_pose_mirror = {
    .name = "pose mirror",
    .title = "Mirror Pose or Range",
    .menu = "Pose",
    .summary = "Mirror a pose, a stretch of a clip or a whole clip, in place",
    .details =
        "It is mirrored about the character's root, wherever that stands, so the character keeps its place, "
        "heading and path. Morph targets, custom channels and events with a side in their names go along.\n\n"
        "A flip gives the pose of the chosen nodes to their partners: with one hand chosen, only the other "
        "changes. One way, the middle of the body stays. Locked channels stay too.",
    .examples =
        (const char *const[]){"rigstep pose mirror hero.glb --clip Wave --time 0.5 -o hero.glb",
                              "rigstep pose mirror hero.glb --clip Wave --time 0.5..1.5 --select isArm "
                              "--direction right-to-left -o hero.glb",
                              NULL},
    .arguments =
        (const RgsArgument[]){
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP",
             .help = "The clip to change. Without it, the rest pose."},
            {"time", "Time", RGS_ARGUMENT_TEXT, "T|FROM..TO",
             .help = "The moment to key, or a stretch, in seconds. Without it, the whole clip."},
            {"node", "Nodes", RGS_ARGUMENT_NODE, "NODE", "The node to mirror. Without it, the whole body.",
             .repeats = true, .starts_blank = true},
            {"direction", "Direction", RGS_ARGUMENT_CHOICE, .help = "Which side takes the other's pose.",
             .fallback = "flip",
             .choices = (const char *const[]){"flip", "left-to-right", "right-to-left", NULL}},
            {"character", "Character", RGS_ARGUMENT_TEXT, "NAME",
             .help = "The character to mirror. Without it, the clip's, or else all."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run,
};
