#include "commands/importing.h"

#include "document/keying.h"

static void scale_keys(RgsTrack *track, float factor)
{
    const size_t size = g_bytes_get_size(track->values);
    float *values = g_memdup2(g_bytes_get_data(track->values, NULL), size);
    for (size_t i = 0; i < size / sizeof(float); i++)
        values[i] *= factor;
    rgs_track_replace_values(track, g_bytes_new_take(values, size));
}

static void scale_curves(RgsDocument *document, RgsId clip, RgsChannel channel, float factor)
{
    for (channel.component = 0; channel.component < 3; channel.component++) {
        GArray *curve = rgs_curve_copy(rgs_channel_curve(document, clip, channel));
        for (uint32_t i = 0; i < curve->len; i++) {
            RgsKey *key = rgs_curve_key(curve, i);
            *key = (RgsKey){key->time, key->value * factor, key->in_slope * factor, key->out_slope * factor,
                            key->tangent};
        }
        rgs_channel_put_curve(document, clip, channel, curve);
    }
}

static void scale_clip(RgsDocument *document, RgsId clip, float factor)
{
    for (uint32_t i = 0; i < rgs_clip_get(document, clip)->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(rgs_clip_get(document, clip), i);
        const bool is_length =
            track->property == RGS_PROPERTY_TRANSLATION || track->property == RGS_PROPERTY_SCALE;
        if (!is_length || rgs_node_get(document, track->object)->parent)
            continue;
        if (track->curves)
            scale_curves(document, clip, (RgsChannel){track->object, track->property, 0}, factor);
        else
            scale_keys(&g_array_index(rgs_clip_edit(document, clip)->tracks, RgsTrack, i), factor);
    }
}

// Only the topmost nodes change, so that no vertex is rewritten and compressed meshes scale too.
static void scale_document(RgsDocument *document, const RgsCall *call, float factor)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (!node || node->parent || (node->skin && node->children->len == 0))
            continue;
        RgsTransform *rest = &rgs_node_edit(document, node->object.id)->rest;
        rest->translation = glms_vec3_scale(rest->translation, factor);
        rest->scale = glms_vec3_scale(rest->scale, factor);
    }
    g_autoptr(GArray) clips = rgs_call_clips(call, document);
    for (uint32_t i = 0; i < clips->len; i++)
        scale_clip(document, rgs_ids_at(clips, i), factor);
}

static void keep_clips(RgsDocument *document, const RgsCall *call)
{
    g_autoptr(GArray) kept = rgs_call_ids(call, "clip");
    for (uint32_t slot = 0; kept->len > 0 && slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        if (clip && rgs_ids_find(kept, clip->object.id) < 0)
            rgs_document_delete(document, clip->object.id);
    }
}

// A file of another format was scaled and turned as it was read.
static bool run(RgsDocument *document, const RgsCall *call, RgsReport *report, G_GNUC_UNUSED GError **error)
{
    const float factor = rgs_call_has(call, "scale") ? (float)rgs_call_number(call, "scale") : 1;
    keep_clips(document, call);
    if (!json_object_get(report->json, "scale"))
        json_object_set_new(report->json, "scale", rgs_report_number(factor));
    if (!call->imported && (rgs_call_has(call, "up") || rgs_call_has(call, "drop-t-pose")))
        rgs_report_warn(
            report,
            "--up and --drop-t-pose apply only as a file of another format is read, so they did nothing");
    if (factor != 1 && !call->imported)
        scale_document(document, call, factor);
    if (factor != 1)
        rgs_report_say(report, "Scaled by %g.", (double)factor);
    return true;
}

const RgsCommand rgs_command_convert = {
    .name = "convert",
    .title = "Convert",
    .summary = "Save glTF, BVH, FBX, DAE or OBJ as .glb, .gltf or .bvh",
    .details =
        "The output's extension picks the format. A .glb takes the buffers and images of a .gltf "
        "inside; a .gltf gets its side files beside it. Unknown extensions and extras are kept, and a "
        "glTF file saved in its own format keeps its bytes. A .bvh holds the skeleton and one clip.\n\n"
        "Other formats become Y-up and metres. BVH has no units: without --scale, a humanoid is brought "
        "to human size. The JSON has `scale`, and for a BVH file `t_pose`: none, kept or dropped.",
    .examples = (const char *const[]){"rigstep convert hero.gltf -o hero.glb",
                                      "rigstep convert props/*.fbx -o packed/",
                                      "rigstep convert walk.bvh --up z --drop-t-pose -o walk.glb",
                                      "rigstep convert hero.glb --clip Walk --scale 100 -o walk.bvh", NULL},
    .arguments =
        (const RgsArgument[]){
            {"scale", "Scale", RGS_ARGUMENT_NUMBER, "FACTOR",
             "Multiply every length; a glTF scene is scaled through its topmost nodes.", .minimum = 1e-6,
             .maximum = 1e6},
            RGS_ARGUMENT_UP,
            RGS_ARGUMENT_DROP_T_POSE,
            {"clip", "Clips", RGS_ARGUMENT_CLIP, "CLIP", "Keep only these clips.", .repeats = true,
             .starts_blank = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run,
};
