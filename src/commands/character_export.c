// `character list` and `character export`, which only read the scene.
#include "commands/columns.h"
#include "commands/files.h"
#include "commands/in_hand.h"
#include "document/error.h"
#include "document/names.h"
#include "document/shot.h"
#include "formats/json.h"
#include "rig/actors.h"
#include "rig/controls.h"

static void list_actors(const RgsDocument *document, const RgsCast *cast, RgsReport *report)
{
    g_autoptr(RgsColumns) columns = rgs_columns_new("lrl");
    rgs_columns_add(columns, "Character");
    rgs_columns_add(columns, "Clips");
    rgs_columns_add(columns, "Source");
    json_t *entries = rgs_json_own_array(report->json, "characters");
    for (uint32_t i = 0; i < cast->actors->len; i++) {
        const RgsActor *actor = cast->actors->pdata[i];
        const char *path = actor->holder ? rgs_node_get(document, actor->holder)->loaded.source : NULL;
        g_autofree char *source = path ? g_filename_display_name(path) : NULL;
        g_autoptr(GArray) clips = rgs_cast_clips(cast, document, actor);
        rgs_columns_add(columns, "%s", actor->name);
        rgs_columns_add(columns, "%u", clips->len);
        rgs_columns_add(columns, "%s", source ? source : "this file");
        json_array_append_new(entries, json_pack("{s:s, s:s?, s:o}", "name", actor->name, "source", source,
                                                 "clips", rgs_report_names(document, clips)));
    }
    if (cast->actors->len > 0)
        rgs_columns_write(columns, report->text);
    else
        rgs_report_say(report, "There is no character; 'character load' adds one.");
}

static json_t *list_parts(const RgsDocument *document, const RgsCast *cast, const RgsClip *shot,
                          RgsReport *report)
{
    g_autofree char *label = rgs_names_label(document, shot->object.id);
    rgs_report_say(report, "\nShot '%s'", label);
    g_autoptr(RgsColumns) columns = rgs_columns_new("llr");
    json_t *parts = json_array();
    for (uint32_t i = 0; i < rgs_shot_part_count(shot->shot); i++) {
        const RgsShotPart part = rgs_shot_part(shot->shot, i);
        const RgsClip *clip = rgs_clip_get(document, part.clip);
        const RgsActor *actor = rgs_cast_of_clip(cast, clip);
        rgs_columns_add(columns, "%s", actor ? actor->name : "");
        rgs_columns_add(columns, "%s", clip->object.name);
        rgs_columns_add(columns, "from %g s", (double)part.start);
        json_array_append_new(parts,
                              json_pack("{s:s?, s:s, s:o}", "character", actor ? actor->name : NULL, "clip",
                                        clip->object.name, "start", rgs_report_number(part.start)));
    }
    rgs_columns_write(columns, report->text);
    return json_pack("{s:s, s:o}", "name", label, "parts", parts);
}

static bool run_list(RgsDocument *document, G_GNUC_UNUSED const RgsCall *call, RgsReport *report,
                     G_GNUC_UNUSED GError **error)
{
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    list_actors(document, cast, report);
    json_t *shots = rgs_json_own_array(report->json, "shots");
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        if (clip && clip->shot)
            json_array_append_new(shots, list_parts(document, cast, clip, report));
    }
    return true;
}

// Without --clip: all that animate it, but for the shots whose keys are those of one of its clips.
static GArray *clips_to_export(const RgsDocument *document, const RgsCall *call, const RgsCast *cast,
                               const RgsActor *actor, GError **error)
{
    g_autoptr(GArray) given = rgs_call_has(call, "no-clips") ? rgs_ids_new() : rgs_call_clips(call, document);
    g_autoptr(GArray) clips = rgs_ids_new();
    for (uint32_t i = 0; i < given->len; i++) {
        const RgsClip *clip = rgs_clip_get(document, rgs_ids_at(given, i));
        const bool is_keyed = rgs_cast_is_keyed(cast, actor, clip);
        if (rgs_call_has(call, "clip") && !is_keyed) {
            g_autofree char *label = rgs_names_label(document, clip->object.id);
            g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "clip '%s' does not animate '%s'", label,
                        actor->name);
            return NULL;
        }
        if (rgs_call_has(call, "clip") || rgs_cast_of_clip(cast, clip) == actor ||
            (is_keyed && rgs_cast_part(cast, document, actor, clip->object.id) < 0))
            g_array_append_val(clips, clip->object.id);
    }
    return g_steal_pointer(&clips);
}

static bool run_export(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    if (!call->output)
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "character export needs -o with a name that ends in .glb or .gltf");
    if (rgs_call_has(call, "clip") && rgs_call_has(call, "no-clips"))
        return rgs_fail(error, RGS_ERROR_USAGE, "give --clip or --no-clips, not both");
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    const RgsActor *actor = rgs_cast_find(cast, rgs_call_text(call, "character"), error);
    g_autoptr(GArray) clips = actor ? clips_to_export(document, call, cast, actor, error) : NULL;
    g_autoptr(RgsDocument) alone =
        clips ? rgs_actor_extract(document, actor, clips, NULL, report->warnings, error) : NULL;
    g_autoptr(RgsDocument) baked = alone ? rgs_controls_flatten(alone, NULL) : NULL;
    if (!baked || !rgs_file_save(baked, call->output, report->warnings, error))
        return false;
    for (uint32_t i = 0; i < clips->len; i++)
        g_array_index(clips, RgsId, i) = rgs_id_make(RGS_KIND_CLIP, i);
    json_object_set_new(report->json, "name", json_string(actor->name));
    json_object_set_new(report->json, "clips", rgs_report_names(alone, clips));
    g_autofree char *shown = g_filename_display_name(call->output);
    rgs_report_say(report, "Exported '%s' with %u %s to %s", actor->name, clips->len,
                   clips->len == 1 ? "clip" : "clips", shown);
    return true;
}

const RgsCommand rgs_command_character_list = {
    .name = "character list",
    .title = "List Characters",
    .summary = "List the characters, their sources, and what each shot plays",
    .details = "A character that was not loaded is the file's own, and goes by the name of its top node.",
    .examples = (const char *const[]){"rigstep character list scene.glb", NULL},
    .arguments = (const RgsArgument[]){{0}},
    .kind = RGS_COMMAND_READS,
    .run = run_list,
};

const RgsCommand rgs_command_character_export = {
    .name = "character export",
    .title = "Export Character",
    .summary = "Write one character and its clips as a clean file for an engine",
    .details =
        "The file has no namespace, no controls and nothing of the other characters, and the character stands where its source had it. What controls do is baked into the joints.\n\n"
        "A shot gives the character's keys in it, at the shot's times.",
    .examples =
        (const char *const[]){
            "rigstep character export scene.glb --character guard -o guard.glb",
            "rigstep character export scene.glb --character guard --clip Walk --clip Wave -o guard.glb",
            NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_CHARACTER("Which one, if there are several."),
            {"clip", "Clips", RGS_ARGUMENT_CLIP, "CLIP",
             "A clip to export; without it, all of the character's.", .repeats = true},
            {"no-clips", "No clips", RGS_ARGUMENT_FLAG, .help = "Export the model alone."},
            {0},
        },
    .kind = RGS_COMMAND_EXPORTS,
    .output_extension = ".glb",
    .run = run_export,
};
