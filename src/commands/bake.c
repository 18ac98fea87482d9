#include "commands/call.h"

#include "commands/columns.h"
#include "commands/in_hand.h"
#include "document/error.h"
#include "document/names.h"
#include "formats/disk.h"
#include "formats/json.h"
#include "rig/bake.h"
#include "rig/root_motion.h"

static void report_clips(const RgsDocument *document, const GArray *clips, const RgsRig *rig, RgsId hips,
                         RgsReport *report)
{
    static const char *const headings[] = {"Name", "Length", "Bytes", "Largest error", "Travel"};
    g_autoptr(RgsColumns) columns = rgs_columns_new("lrrrl");
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        rgs_columns_add(columns, "%s", headings[i]);
    const RgsBody body = rgs_body_find(document, hips);
    json_t *entries = rgs_json_own_array(report->json, "clips");
    for (uint32_t i = 0; i < clips->len; i++) {
        const RgsClip *clip = rgs_clip_get(document, rgs_ids_at(clips, i));
        const RgsAnimationInfo info = rgs_animation_info(rgs_rig_animation(rig, i));
        const float error = rgs_bake_error(document, clip, rig, rgs_rig_animation(rig, i), body.size);
        const bool travels =
            body.hips && rgs_root_motion_plan(document, &body, clip, &(RgsRootOptions){0}) != RGS_ROOT_SKIP;
        const RgsId carrier = travels ? rgs_body_carrier(document, &body, clip) : RGS_NONE;
        g_autofree char *name = rgs_names_label(document, clip->object.id);
        g_autofree char *source = carrier ? rgs_names_label(document, carrier) : NULL;
        rgs_columns_add(columns, "%s", name);
        rgs_columns_add(columns, "%.2f s", (double)info.duration);
        rgs_columns_add(columns, "%zu", info.bytes);
        rgs_columns_add(columns, "%.3f mm", (double)error * 1000);
        rgs_columns_add(columns, "%s%s", source ? "from " : "none", source ? source : "");
        json_array_append_new(entries, json_pack("{s:s, s:o, s:I, s:o, s:I, s:s?}", "name", name, "length",
                                                 rgs_report_number(info.duration), "bytes",
                                                 (json_int_t)info.bytes, "error", rgs_report_number(error),
                                                 "events", (json_int_t)info.event_count, "carrier", source));
    }
    if (clips->len > 0)
        rgs_columns_write(columns, report->text);
}

static void report_rig(const RgsRig *rig, size_t size, RgsReport *report)
{
    rgs_json_set_count(report->json, "joints", rgs_rig_joint_count(rig));
    rgs_json_set_count(report->json, "values", rgs_rig_value_count(rig));
    rgs_json_set_count(report->json, "bytes", size);
    json_object_set_new(report->json, "mirrors", json_boolean(rgs_rig_can_mirror(rig)));
    rgs_report_say(report, "Joints: %u. Morph weights and channels: %u. Clips %s be played mirrored.",
                   rgs_rig_joint_count(rig), rgs_rig_value_count(rig),
                   rgs_rig_can_mirror(rig) ? "can" : "cannot");
}

static bool run(RgsDocument *scene, const RgsCall *call, RgsReport *report, GError **error)
{
    if (!call->output || !rgs_disk_has_extension(call->output, ".rgs"))
        return rgs_fail(error, RGS_ERROR_USAGE, "bake needs -o with a name that ends in .rgs");
    RgsBakeOptions options = {(RgsTurnAxis)rgs_call_choice(call, "turn"), RGS_NONE,
                              rgs_call_has(call, "precise")};
    g_auto(RgsInHand) hand = {0};
    const RgsDocument *document = rgs_in_hand_find(&hand, scene, call, error)
                                      ? rgs_in_hand_isolate(&hand, scene, call, &options.hips, error)
                                      : NULL;
    const GArray *clips = hand.clips;
    g_autoptr(GBytes) bytes = document ? rgs_bake(document, clips, options, report->warnings, error) : NULL;
    if (!bytes)
        return false;
    size_t size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    // In plain C, so that the report is the same on every processor.
    g_autoptr(RgsRig) rig = rgs_rig_load(data, size, &(RgsLoadOptions){.most_lanes = 1}, NULL);
    if (!rig)
        return rgs_fail(error, RGS_ERROR_LIMIT, "memory ran out");
    report_rig(rig, size, report);
    report_clips(document, clips, rig, options.hips, report);
    if (!rgs_disk_write(call->output, bytes, error))
        return false;
    g_autofree char *shown = g_filename_display_name(call->output);
    rgs_report_say(report, "Wrote %s (%zu bytes)", shown, size);
    return true;
}

const RgsCommand rgs_command_bake = {
    .name = "bake",
    .title = "Bake for the Runtime",
    .summary = "Write the skeleton and clips as the runtime's .rgs file",
    .details =
        "The file holds every node as a joint, the skins' joints and inverse binds, morph weights, custom "
        "channels, events, and what the runtime needs to play a clip mirrored. Meshes stay in the glTF file.\n\n"
        "Each clip's travel is read from the root or, if that stands still, from the hips, so root-motion need "
        "not be run first. The game chooses the axes as it plays.\n\n"
        "The report gives each clip's bytes in memory and its largest distance from the glTF clip, between keys "
        "too; in JSON, that is in metres.",
    .examples = (const char *const[]){"rigstep bake hero.glb -o hero.rgs",
                                      "rigstep bake hero.glb --clip Walk --clip Run -o hero.rgs",
                                      "rigstep bake *.glb -o baked/", NULL},
    .arguments =
        (const RgsArgument[]){
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP", "A clip to bake; without it, every clip.",
             .repeats = true},
            {"turn", "Turn about", RGS_ARGUMENT_CHOICE, NULL, "The axis that root motion turns about.",
             .fallback = "y", .choices = (const char *const[]){"x", "y", "z", "none", NULL}},
            {"hips", "Hips", RGS_ARGUMENT_NODE, "NODE",
             .help = "The node to read travel from, in place of the one that is found."},
            {"precise", "Precise", RGS_ARGUMENT_FLAG,
             .help = "Keep more keys: a larger file, with a smaller error."},
            RGS_ARGUMENT_CHARACTER("Bake it alone, to go with what 'character export' writes."),
            {0},
        },
    .kind = RGS_COMMAND_EXPORTS,
    .output_extension = ".rgs",
    .run = run,
};
