// Clips from other files, put on a character.
#include "commands/merging.h"

#include "commands/in_hand.h"
#include "document/error.h"
#include "document/names.h"
#include "formats/disk.h"
#include "formats/json.h"
#include "rig/clip_owner.h"

#include <string.h>

typedef struct Merge {
    RgsDocument *document;
    const RgsMerging *merging;
    RgsReport *report;
    bool replaces;
} Merge;

static char *stem_of(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    return rgs_disk_stem(name);
}

// Exporters call a lone take whatever they like: every Mixamo clip is "mixamo.com".
static char *wanted_name(const RgsMergeSource *source, uint32_t index)
{
    const char *own = rgs_document_get(source->document, rgs_ids_at(source->clips, index))->name;
    g_autofree char *stem = stem_of(source->path);
    if (source->clips->len == 1)
        return g_steal_pointer(&stem);
    return own && own[0] ? g_strdup(own) : g_strdup_printf("%s_%u", stem, index + 1);
}

static void name_only_clip(RgsDocument *document, const char *path)
{
    g_autofree char *stem = stem_of(path);
    if (rgs_document_slots(document, RGS_KIND_CLIP) == 1 && rgs_clip_at(document, 0))
        rgs_object_set_name(rgs_document_edit(document, rgs_id_make(RGS_KIND_CLIP, 0)), stem);
}

// A clip of this same merge is never replaced.
static char *settle_name(const Merge *merge, const RgsMergeSource *source, const char *wanted)
{
    const RgsMerging *merging = merge->merging;
    g_autofree char *plain = rgs_clip_name_in(merge->document, merging->tags, merging->character, wanted);
    const RgsId old = rgs_names_first(merge->document, RGS_KIND_CLIP, plain);
    const bool is_new = rgs_ids_find(merge->report->results, old) >= 0;
    if (old && merge->replaces && !is_new) {
        rgs_document_delete(merge->document, old);
        rgs_report_say(merge->report, "Replaced the clip '%s'.", plain);
    }
    char *name = rgs_names_unused(merge->document, RGS_KIND_CLIP, plain);
    if (!g_str_equal(name, plain))
        rgs_report_warn(merge->report, "%s: there is a clip '%s' already, so this one is '%s'%s",
                        source->path, plain, name, is_new ? "" : "; --replace puts it in the other's place");
    return name;
}

static void add_clip(const Merge *merge, const RgsMergeSource *source, uint32_t index, json_t *names)
{
    const RgsCarried *carried = source->carried->pdata[index];
    g_autofree char *wanted = wanted_name(source, index);
    for (uint32_t i = 0; i < carried->warnings->len; i++)
        rgs_report_warn(merge->report, "%s: '%s': %s", source->path, wanted,
                        (const char *)carried->warnings->pdata[i]);
    if (carried->tracks->len == 0) {
        rgs_report_warn(merge->report, "%s: '%s' moves no joint that is matched, so it was left out",
                        source->path, wanted);
        return;
    }
    g_autofree char *name = settle_name(merge, source, wanted);
    const RgsId clip = rgs_carried_add(carried, merge->document, name);
    g_array_append_val(merge->report->results, clip);
    json_array_append_new(names, json_string(name));
    const RgsTimeRange range = rgs_clip_range(rgs_clip_get(merge->document, clip));
    rgs_report_say(merge->report, "Added '%s' (%.2f s) from %s.", name, (double)(range.end - range.start),
                   source->path);
}

static json_t *add_source(const Merge *merge, const RgsMergeSource *source)
{
    json_t *json = json_pack("{s:s,s:[]}", "path", source->path, "clips");
    for (uint32_t i = 0; i < source->carried->len; i++)
        add_clip(merge, source, i, json_object_get(json, "clips"));
    g_autoptr(GPtrArray) told = g_ptr_array_new_with_free_func(g_free);
    rgs_import_describe(source->path, source->options, source->opened, told, source->warnings, json);
    for (uint32_t i = 0; i < told->len; i++)
        rgs_report_say(merge->report, "  %s.", (const char *)told->pdata[i]);
    for (uint32_t i = 0; i < source->warnings->len; i++)
        rgs_report_warn(merge->report, "%s: %s", source->path, (const char *)source->warnings->pdata[i]);
    if (source->clips->len == 0)
        rgs_report_warn(merge->report, "%s: it has no clip, so nothing was taken from it", source->path);
    json_object_set_new(json, "mapping", rgs_merging_mapping_json(merge->merging, source));
    return json;
}

static bool run(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(RgsMerging) merging = rgs_merging_new(document, call, RGS_MERGE_CARRY, error);
    if (!merging)
        return false;
    if (call->imported)
        name_only_clip(document, call->imported);
    const Merge merge = {document, merging, report, rgs_call_has(call, "replace")};
    json_t *sources = rgs_json_own_array(report->json, "sources");
    for (uint32_t i = 0; i < merging->sources->len; i++)
        json_array_append_new(sources, add_source(&merge, rgs_merging_source(merging, i)));
    if (report->results->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "there is nothing to merge: %s%s no clip that moves this character",
                        rgs_merging_source(merging, 0)->path,
                        merging->sources->len > 1 ? " and the other files have" : " has");
    json_object_set_new(report->json, "clips", rgs_report_names(document, report->results));
    rgs_merging_tell_mappings(merging, report);
    return !rgs_call_has(call, "save-map") ||
           rgs_merging_prepare_files(merging, rgs_call_text(call, "save-map"), report, error);
}

const RgsCommand rgs_command_merge = {
    .name = "merge",
    .title = "Merge Clips",
    .summary = "Put the clips of other files on this one's character",
    .details =
        "The files may be glTF, FBX, DAE or BVH, and are read in parallel. On the same skeleton, tracks "
        "bind by name; on another, the clips are retargeted, and keep their heading and timing. A file's "
        "only clip takes the file's stem as its name, and a name that is taken gets a number. If any file "
        "is bad, each such file is named and nothing is merged.\n\n"
        "The JSON has `clips` and `sources`, each with its `path`, `clips` and `mapping`: `method` (bind or "
        "retarget), `pairs` of a `source` and a `target`, `unmatched_source` and `unmatched_target`. A BVH "
        "source also has `scale` and `t_pose`. With --save-map, `mapping_files` has each one's `path`, `source` "
        "and `text`.",
    .examples =
        (const char *const[]){"rigstep merge hero.fbx clips/*.fbx mocap/*.bvh -o hero.glb",
                              "rigstep merge hero.glb walk.bvh --drop-t-pose --save-map cmu.map",
                              "rigstep merge hero.glb mocap/*.bvh --map cmu.map --replace -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"file", "Files", RGS_ARGUMENT_TEXT, "MORE...",
             "The files with the clips. They need no --file in front.", .required = true, .repeats = true,
             .is_positional = true},
            RGS_ARGUMENT_CHARACTER("Which gets the clips, if there are several."),
            {"replace", "Replace clips", RGS_ARGUMENT_FLAG,
             .help = "Delete a clip whose name a new one wants."},
            {"map", "Mapping", RGS_ARGUMENT_TEXT, "FILE", "A mapping file, for the sources that it fits.",
             .repeats = true},
            {"pair", "Pairs", RGS_ARGUMENT_TEXT, "SOURCE=TARGET",
             "Correct one pair of joints. With one side empty, the other stays unmatched.", .repeats = true},
            {"save-map", "Save mapping", RGS_ARGUMENT_TEXT, "FILE",
             .help = "Write the mapping as text. That of a second skeleton gets -2 in its name."},
            {"scale", "Scale", RGS_ARGUMENT_NUMBER, "FACTOR", "Metres in a unit of the BVH files.",
             .minimum = 1e-6, .maximum = 1e6},
            RGS_ARGUMENT_UP,
            RGS_ARGUMENT_DROP_T_POSE,
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run,
};
