#include "commands/call.h"

#include "commands/in_hand.h"
#include "commands/naming.h"
#include "document/error.h"
#include "document/names.h"
#include "rig/mirror_pose.h"

#define SUFFIX "_mirrored"

enum {
    NAMES_SHOWN = 6
};

typedef struct Job {
    RgsDocument *document;
    const RgsCall *call;
    RgsReport *report;
    RgsMirror *mirror;
    const RgsPoseMirror *partly; // Set if only some nodes are mirrored, or rules correct some channels.
    GHashTable *names;           // Of all clips, each to its clip.
    json_t *copies;
} Job;

static GHashTable *clip_names(const RgsDocument *document)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        if (clip && clip->object.name)
            g_hash_table_insert(names, g_strdup(clip->object.name), (void *)clip);
    }
    return names;
}

static char *suffixed_name(const RgsClip *clip)
{
    if (clip->object.name && *clip->object.name)
        return g_strconcat(clip->object.name, SUFFIX, NULL);
    return g_strdup_printf("clip_%u" SUFFIX, rgs_id_slot(clip->object.id));
}

static char *name_copy(const Job *job, const RgsClip *clip)
{
    if (rgs_call_has(job->call, "name"))
        return g_strdup(rgs_call_text(job->call, "name"));
    g_autofree char *swapped = rgs_side_swap_name(clip->object.name);
    if (swapped && !g_hash_table_contains(job->names, swapped))
        return g_steal_pointer(&swapped);
    g_autofree char *suffixed = suffixed_name(clip);
    if (g_hash_table_contains(job->names, suffixed))
        return rgs_names_unused(job->document, RGS_KIND_CLIP, suffixed);
    return g_steal_pointer(&suffixed);
}

// When both are mirrored, Turn_Left and Turn_Right exchange their names, so that each still says what it
// does.
static char *name_in_place(const Job *job, const RgsClip *clip, const GArray *clips)
{
    if (rgs_call_has(job->call, "name"))
        return g_strdup(rgs_call_text(job->call, "name"));
    g_autofree char *swapped = rgs_side_swap_name(clip->object.name);
    const RgsClip *other = swapped ? g_hash_table_lookup(job->names, swapped) : NULL;
    const bool is_free =
        !other || (rgs_ids_find(clips, other->object.id) >= 0 && rgs_mirror_applies(job->mirror, other));
    return g_strdup(swapped && is_free ? swapped : clip->object.name);
}

// Turn_Left and Turn_Right are that only if one was made from the other: an animator's pair may differ.
static bool is_copy_or_has_one(const Job *job, const RgsClip *clip)
{
    g_autofree char *suffixed = suffixed_name(clip);
    if ((clip->object.name && g_str_has_suffix(clip->object.name, SUFFIX)) ||
        g_hash_table_contains(job->names, suffixed))
        return true;
    g_autofree char *swapped = rgs_side_swap_name(clip->object.name);
    const RgsClip *other = swapped ? g_hash_table_lookup(job->names, swapped) : NULL;
    return other &&
           (rgs_mirror_gives(job->mirror, clip, other) || rgs_mirror_gives(job->mirror, other, clip));
}

// Running the command again on its own output must not pile up copies of copies.
static GArray *wanted_clips(const Job *job, const GArray *given)
{
    GArray *clips = g_array_copy((GArray *)given);
    if (rgs_call_has(job->call, "clip") || rgs_call_has(job->call, "replace"))
        return clips;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < clips->len; i++) {
        const RgsClip *clip = rgs_clip_get(job->document, rgs_ids_at(clips, i));
        if (!is_copy_or_has_one(job, clip))
            g_array_index(clips, RgsId, kept++) = clip->object.id;
    }
    if (kept < clips->len)
        rgs_report_say(job->report,
                       "Skipped %u that are, or already have, a mirrored copy; --clip mirrors one anyway.",
                       clips->len - kept);
    return g_array_set_size(clips, kept);
}

static bool check_name(const Job *job, uint32_t clip_count, GError **error)
{
    const char *name = rgs_call_text(job->call, "name");
    if (!name)
        return true;
    if (clip_count != 1)
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "--name names one copy, but there are %u clips to mirror; choose one with --clip",
                        clip_count);
    return rgs_naming_check(job->document, RGS_KIND_CLIP, name, RGS_NONE, error);
}

static RgsClip *clip_to_change(const Job *job, const RgsClip *source, const GArray *clips)
{
    if (!rgs_call_has(job->call, "replace")) {
        char *name = name_copy(job, source);
        RgsClip *copy = (RgsClip *)rgs_document_duplicate(job->document, source->object.id, name);
        g_hash_table_insert(job->names, name, copy);
        return copy;
    }
    g_autofree char *name = name_in_place(job, source, clips);
    RgsClip *clip = rgs_clip_edit(job->document, source->object.id);
    rgs_object_set_name(&clip->object, name);
    return clip;
}

static void add_copy(const Job *job, RgsId source, const GArray *clips)
{
    g_autofree char *label = rgs_names_label(job->document, source);
    RgsClip *copy = clip_to_change(job, rgs_clip_get(job->document, source), clips);
    g_autofree char *name = rgs_names_label(job->document, copy->object.id);
    g_array_append_val(job->report->results, copy->object.id);
    if (job->partly)
        rgs_pose_mirror_clip(job->partly, job->document, copy->object.id, RGS_ALL_TIME);
    else
        rgs_mirror_clip(job->mirror, copy);
    json_array_append_new(job->copies, json_pack("{s:s, s:s}", "name", name, "source", label));
    if (!g_str_equal(name, label))
        rgs_report_say(job->report, "Mirrored '%s' as '%s'.", label, name);
}

// A clip that cannot be mirrored is an error if it was asked for by name, or if none can.
static bool add_copies(const Job *job, const GArray *clips, GError **error)
{
    g_autoptr(GArray) refused = rgs_ids_new();
    for (uint32_t i = 0; i < clips->len; i++) {
        if (rgs_mirror_applies(job->mirror, rgs_clip_get(job->document, rgs_ids_at(clips, i))))
            add_copy(job, rgs_ids_at(clips, i), clips);
        else
            g_array_append_val(refused, g_array_index(clips, RgsId, i));
    }
    if (rgs_call_has(job->call, "replace"))
        rgs_report_say(job->report, "Clips replaced by their mirror images: %u.", clips->len - refused->len);
    for (uint32_t i = 0; i < refused->len; i++) {
        g_autofree char *label = rgs_names_label(job->document, rgs_ids_at(refused, i));
        if (rgs_call_has(job->call, "clip") || refused->len == clips->len) {
            return rgs_fail(
                error, RGS_ERROR_UNSUITABLE,
                "what clip '%s' animates has no symmetry: no plane pairs its joints left and right, and "
                "no morph targets pair by name; --plane x, y or z mirrors its motion all the same",
                label);
        }
        rgs_report_warn(job->report, "Clip '%s' was not mirrored: what it animates has no symmetry.", label);
    }
    return true;
}

static char *list_nodes(const RgsDocument *document, const GArray *nodes)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(nodes->len, NAMES_SHOWN); i++) {
        g_autofree char *label = rgs_names_label(document, rgs_ids_at(nodes, i));
        g_string_append_printf(text, "%s'%s'", i > 0 ? ", " : "", label);
    }
    if (nodes->len > NAMES_SHOWN)
        g_string_append_printf(text, " and %u more", nodes->len - NAMES_SHOWN);
    return g_string_free(text, FALSE);
}

static void report_symmetry(const Job *job, const RgsSymmetry *symmetry)
{
    json_t *pairs = json_array();
    g_autoptr(GArray) unpaired = rgs_ids_new();
    for (uint32_t slot = 0; slot < symmetry->slots; slot++) {
        const RgsNodeSymmetry *node = &symmetry->nodes[slot];
        const RgsId id = rgs_id_make(RGS_KIND_NODE, slot);
        if (node->is_joint && !node->partner)
            g_array_append_val(unpaired, id);
        if (node->is_joint && node->side == RGS_SIDE_LEFT)
            json_array_append_new(pairs, json_pack("[o, o]", rgs_report_name(job->document, id),
                                                   rgs_report_name(job->document, node->partner)));
    }
    float millimetres = 0;
    for (uint32_t i = 0; i < symmetry->rigs->len; i++)
        millimetres = MAX(millimetres, roundf(rgs_symmetry_rig(symmetry, i)->asymmetry * 1e5F) / 100);
    rgs_report_say(job->report, "Joint pairs: %u; unpaired joints: %u; asymmetry: %.1f mm.",
                   (unsigned)json_array_size(pairs), unpaired->len, (double)millimetres);
    g_autofree char *list = list_nodes(job->document, unpaired);
    if (unpaired->len > 0)
        rgs_report_say(job->report, "Unpaired: %s.", list);
    json_object_set_new(job->report->json, "pairs", pairs);
    json_object_set_new(job->report->json, "unpaired", rgs_report_names(job->document, unpaired));
    json_object_set_new(job->report->json, "asymmetry", rgs_report_number(millimetres));
}

static void report_notes(const Job *job)
{
    static const char *const texts[RGS_MIRROR_NOTE_COUNT] = {
        [RGS_MIRROR_RESAMPLED] =
            "Resampled, and without the shear that an exact mirror needs, because of uneven scale in the bind pose",
        [RGS_MIRROR_APPROXIMATED] = "Uneven scale is approximate where partners' axes do not line up",
        [RGS_MIRROR_KEPT] = "Keys were copied unchanged for nodes with no partner",
        [RGS_MIRROR_BAKED] = "Curves became ordinary keys where partners' axes do not line up",
    };
    for (RgsMirrorNote note = 0; note < RGS_MIRROR_NOTE_COUNT; note++) {
        g_autoptr(GArray) nodes = rgs_mirror_noted(job->mirror, note);
        g_autofree char *list = list_nodes(job->document, nodes);
        if (nodes->len > 0)
            rgs_report_warn(job->report, "%s: %s.", texts[note], list);
    }
}

static bool run(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_auto(RgsInHand) hand = {0};
    if (!rgs_in_hand_find(&hand, document, call, error))
        return false;
    if (hand.clips->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "there is no clip to mirror");
    g_autoptr(GHashTable) names = clip_names(document);
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_autoptr(RgsSymmetry) forced =
        rgs_call_has(call, "plane") ? rgs_symmetry_new(document, rgs_call_choice(call, "plane")) : NULL;
    const RgsSymmetry *symmetry = forced ? forced : tags->symmetry;
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    const RgsPoseMirrorOptions options = {RGS_MIRROR_FLIP, nodes->len > 0 ? nodes : NULL, RGS_NO_CHARACTER,
                                          true, symmetry};
    g_autoptr(RgsPoseMirror) mirror = rgs_pose_mirror_new(document, tags, options, error);
    if (!mirror)
        return false;
    const bool is_partial = options.nodes || rgs_pose_mirror_corrects(mirror);
    const Job job = {
        document, call,        report, rgs_pose_mirror_tracks(mirror), is_partial ? mirror : NULL,
        names,    json_array()};
    json_object_set_new(report->json, "clips", job.copies);
    g_autoptr(GArray) clips = wanted_clips(&job, hand.clips);
    if (!check_name(&job, clips->len, error) || !add_copies(&job, clips, error))
        return false;
    report_symmetry(&job, symmetry);
    report_notes(&job);
    return true;
}

const RgsCommand rgs_command_mirror = {
    .name = "mirror",
    .title = "Mirror Clip",
    .menu = "Clip",
    .summary = "Add a copy of a clip with left and right exchanged",
    .details =
        "Partners and the plane are found from the bind pose, so the rig needs no set-up and no naming "
        "convention. The character stays where it stands, and its path is mirrored too. Morph targets "
        "pair by name, as brow_L and brow_R do.\n\n"
        "The copy of Turn_Left is Turn_Right if that name is free, and otherwise Turn_Left_mirrored. "
        "With --replace there are no copies: the clips keep their names, and such a pair exchanges them.\n\n"
        "The report gives the pairs of joints, the joints with no partner, and the asymmetry: the largest "
        "distance from a joint to its partner's mirror image, in millimetres.",
    .examples = (const char *const[]){"rigstep mirror hero.glb --clip Wave --name Wave_Left -o hero.glb",
                                      "rigstep mirror hero.glb -o both_sides.glb",
                                      "rigstep mirror hero.glb --replace -o left_handed.glb",
                                      "rigstep mirror snake.glb --plane x -o snake.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP", "The clip to mirror; without it, every clip.",
             .repeats = true},
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME",
             .help = "The name of the copy, when there is one clip."},
            {"replace", "Replace", RGS_ARGUMENT_FLAG,
             .help = "Mirror the clips themselves and add no copies, as for a left-handed set."},
            {"node", "Nodes", RGS_ARGUMENT_NODE, "NODE",
             "Only this node's motion goes to its partner; the rest of the copy stays as it was.",
             .repeats = true, .starts_blank = true},
            {"plane", "Plane", RGS_ARGUMENT_CHOICE,
             .help = "The world axis to flip; without it, the rig's own left to right.",
             .choices = (const char *const[]){"x", "y", "z", NULL}},
            RGS_ARGUMENT_CHARACTER("Only its clips; of a shot, the one that it plays."),
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run,
};
