// keys euler-filter, keys reduce and keys offset: changes to whole curves.
#include "commands/key_targets.h"

#include "document/curve_filter.h"
#include "document/error.h"
#include "document/keying.h"
#include "rig/pose.h"

// A turn of one degree moves the end of an arm by about a centimetre.
#define METRES_PER_DEGREE 0.01

static uint32_t filter_track(RgsDocument *document, RgsId clip, const RgsTrack *track, const GArray *chosen)
{
    // Angles that are worked out from quaternions have no flips.
    if (track->property != RGS_PROPERTY_ROTATION || !track->curves)
        return 0;
    const RgsId node = track->object;
    GArray *curves[3] = {0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const GArray *keys = track->curves->curves[axis].keys;
        if (keys && rgs_channel_values_find(chosen, (RgsChannel){node, RGS_PROPERTY_ROTATION, axis}))
            curves[axis] = rgs_curve_copy(keys);
    }
    const uint32_t changed = rgs_curves_filter_euler(curves, track->curves->order);
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (curves[axis])
            rgs_channel_put_curve(document, clip, (RgsChannel){node, RGS_PROPERTY_ROTATION, axis},
                                  curves[axis]);
    }
    return changed;
}

static bool run_euler_filter(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GArray) chosen = rgs_call_chosen_channels(call, document, error);
    if (!chosen)
        return false;
    g_autoptr(GArray) clips = rgs_call_clips(call, document);
    uint32_t changed = 0;
    for (uint32_t i = 0; i < clips->len; i++) {
        const RgsId clip = rgs_ids_at(clips, i);
        for (uint32_t k = 0; k < rgs_clip_get(document, clip)->tracks->len; k++)
            changed += filter_track(document, clip, rgs_clip_track(rgs_clip_get(document, clip), k), chosen);
    }
    json_object_set_new(report->json, "keys", json_integer(changed));
    if (changed)
        rgs_report_say(report, "Changed the angles of %u key%s.", changed, changed == 1 ? "" : "s");
    else
        rgs_report_say(report, "The angles have no flips.");
    return true;
}

typedef struct Reduction {
    RgsDocument *document;
    const RgsPose *rest;
    float tolerances[RGS_UNIT_COUNT];
    float errors[RGS_UNIT_COUNT];
    json_int_t keys_before;
    json_int_t keys_after;
} Reduction;

// How many metres of the scene one unit of the node's translation is, at most.
static float parent_scale(const Reduction *reduction, RgsId node)
{
    const mat4s parent = rgs_pose_world(reduction->rest, rgs_node_get(reduction->document, node)->parent);
    const float scale = rgs_largest_scale(parent);
    return scale > 0 ? scale : 1;
}

static void reduce_channel(Reduction *reduction, RgsId clip, RgsChannel channel)
{
    const GArray *curve = rgs_channel_curve(reduction->document, clip, channel);
    if (!curve)
        return;
    const RgsChannelInfo info = rgs_channel_describe(reduction->document, channel);
    const float scale = info.unit == RGS_UNIT_LENGTH ? parent_scale(reduction, channel.object) : 1;
    const float tolerance = info.range.type == RGS_VALUE_NUMBER ? reduction->tolerances[info.unit] : 0;
    float error = 0;
    GArray *reduced = rgs_curve_reduce(curve, tolerance / scale, &error);
    reduction->errors[info.unit] = fmaxf(reduction->errors[info.unit], error * scale);
    reduction->keys_before += curve->len;
    reduction->keys_after += reduced->len;
    rgs_channel_put_curve(reduction->document, clip, channel, reduced);
}

static void report_reduction(const Reduction *reduction, RgsReport *report)
{
    const float *errors = reduction->errors;
    json_object_update_new(report->json,
                           json_pack("{s:I,s:I,s:{s:o,s:o,s:o}}", "keys_before", reduction->keys_before,
                                     "keys_after", reduction->keys_after, "largest_error", "degrees",
                                     rgs_report_number(errors[RGS_UNIT_DEGREES]), "metres",
                                     rgs_report_number(errors[RGS_UNIT_LENGTH]), "other",
                                     rgs_report_number(errors[RGS_UNIT_NONE])));
    rgs_report_say(report, "Kept %" JSON_INTEGER_FORMAT " of %" JSON_INTEGER_FORMAT " keys.",
                   reduction->keys_after, reduction->keys_before);
    rgs_report_say(report, "Largest error of a channel: %.3f°, %.2f mm, %.4f in others.",
                   errors[RGS_UNIT_DEGREES], errors[RGS_UNIT_LENGTH] * 1000, errors[RGS_UNIT_NONE]);
}

static bool run_reduce(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GArray) chosen = rgs_call_chosen_channels(call, document, error);
    if (!chosen)
        return false;
    g_autoptr(GArray) clips = rgs_call_clips(call, document);
    g_autoptr(RgsPose) rest = rgs_pose_new(document);
    const double degrees = rgs_call_number(call, "tolerance");
    const double metres =
        rgs_call_has(call, "distance") ? rgs_call_number(call, "distance") : degrees * METRES_PER_DEGREE;
    Reduction reduction = {document, rest,
                           .tolerances = {[RGS_UNIT_NONE] = (float)(degrees / 100),
                                          [RGS_UNIT_LENGTH] = (float)metres,
                                          [RGS_UNIT_DEGREES] = (float)degrees}};
    for (uint32_t i = 0; i < clips->len; i++) {
        for (uint32_t k = 0; k < chosen->len; k++)
            reduce_channel(&reduction, rgs_ids_at(clips, i), rgs_chosen_at(chosen, k));
    }
    report_reduction(&reduction, report);
    return true;
}

// A channel with no keys gets one at `start`, which holds throughout.
static bool offset_channel(RgsDocument *document, RgsId clip, float start, RgsChannel channel, float offset,
                           GError **error)
{
    g_autoptr(GArray) curve = rgs_curve_copy(rgs_channel_curve(document, clip, channel));
    if (curve->len == 0)
        rgs_curve_put(curve,
                      (RgsKey){start, rgs_channel_rest(document, channel), .tangent = RGS_TANGENT_AUTO});
    bool is_finite = true;
    for (uint32_t i = 0; i < curve->len; i++) {
        rgs_curve_key(curve, i)->value += offset;
        is_finite &= isfinite(rgs_curve_key(curve, i)->value) != 0;
    }
    if (!is_finite || rgs_channel_describe(document, channel).range.type != RGS_VALUE_NUMBER) {
        g_autofree char *label = rgs_channel_label(document, channel);
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "%s cannot be offset: %s", label,
                        is_finite ? "it is not a number" : "its values would be too large");
    }
    if (offset != 0)
        rgs_channel_put_curve(document, clip, channel, g_steal_pointer(&curve));
    return true;
}

static bool run_offset(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(GArray) chosen = rgs_call_chosen_channels(call, document, error);
    if (!chosen)
        return false;
    g_autoptr(GArray) clips = rgs_call_clips(call, document);
    if (clips->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "there is no clip; 'set --by' offsets the rest value");
    const float offset = (float)rgs_call_number(call, "by");
    for (uint32_t i = 0; i < clips->len; i++) {
        const RgsId clip = rgs_ids_at(clips, i);
        const float start = rgs_clip_range(rgs_clip_get(document, clip)).start;
        for (uint32_t k = 0; k < chosen->len; k++) {
            if (!offset_channel(document, clip, start, rgs_chosen_at(chosen, k), offset, error))
                return false;
        }
    }
    json_object_set_new(report->json, "channels", json_integer(chosen->len));
    rgs_report_say(report, "Offset %u channel%s by %s in %u clip%s.", chosen->len,
                   chosen->len == 1 ? "" : "s", rgs_call_text(call, "by"), clips->len,
                   clips->len == 1 ? "" : "s");
    return true;
}

const RgsCommand rgs_command_keys_euler_filter = {
    .name = "keys euler-filter",
    .title = "Euler Filter",
    .summary = "Take flips and needless whole turns out of rotation curves",
    .details =
        "Each key gets the angles nearest to the key before it that give the same pose, so a spin of more than half a turn between two keys is lost. A flip of all three angles is mended only where all three have a key and are chosen. Rotations that were never edited have no flips.",
    .examples = (const char *const[]){"rigstep keys euler-filter hero.glb --clip Wave -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){RGS_ARGUMENT_ANY_CLIPS, RGS_ARGUMENT_ANY_NODES, RGS_ARGUMENT_ANY_CHANNELS, {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_euler_filter,
};

const RgsCommand rgs_command_keys_reduce = {
    .name = "keys reduce",
    .title = "Reduce Keys",
    .summary = "Replace baked keys with few smooth ones, within a tolerance",
    .details =
        "Each channel stays within the tolerance at all times, between keys too; along a limb the errors of its joints can add up. The first and last keys, steps and sharp corners stay. Scale, morph weights and custom numbers may stray by a hundredth of --tolerance.\n\nThis makes curves easy to edit, not files small: engines still get baked keys.",
    .examples =
        (const char *const[]){
            "rigstep keys reduce hero.glb --clip Walk -o hero.glb",
            "rigstep keys reduce hero.glb --node hips --tolerance 1 --distance 0.002 -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ANY_CLIPS,
            RGS_ARGUMENT_ANY_NODES,
            RGS_ARGUMENT_ANY_CHANNELS,
            {"tolerance", "Tolerance", RGS_ARGUMENT_NUMBER, "DEGREES", "How far an angle may stray.",
             .fallback = "0.5", .maximum = 90},
            {"distance", "Distance", RGS_ARGUMENT_NUMBER, "METRES",
             "How far a translation may stray in the scene, whatever the parent's scale. Without it, a centimetre for each degree of the tolerance.",
             .maximum = 1000},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_reduce,
};

const RgsCommand rgs_command_keys_offset = {
    .name = "keys offset",
    .title = "Offset Curves",
    .summary = "Add to a channel over a whole clip",
    .details =
        "Every key moves by the same amount, within the channel's limits. A channel with no keys gets one, so the rest value and other clips stay as they are.",
    .examples =
        (const char *const[]){
            "rigstep keys offset hero.glb --clip Walk --node head --channel rx --by -10 -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ANY_CLIPS,
            RGS_ARGUMENT_NODES("The node to change."),
            RGS_ARGUMENT_CHANNELS("The channel to change.", true),
            {"by", "Offset", RGS_ARGUMENT_NUMBER, .placeholder = "OFFSET",
             .help = "What to add, in the channel's own unit.", .required = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_offset,
};
