// From controls to keys on the joints.
#include "rig/controls.h"

#include "document/keying.h"
#include "document/subtrees.h"
#include "document/track_changes.h"
#include "rig/root_keys.h"

// For each joint. A hand lies beyond several, and their errors add up.
#define BAKE_DEGREES 0.02F
#define BAKE_METRES 5e-5F

// What controls change of a joint, as bits.
enum {
    MOVES = 1 << RGS_PROPERTY_TRANSLATION,
    TURNS = 1 << RGS_PROPERTY_ROTATION,
};

typedef struct Bake {
    const RgsDocument *document;
    RgsPose *pose;
    const RgsClip *clip;
    GArray *joints;      // RgsId
    GHashTable *moments; // A time's bits to an RgsSample for each of `joints`, since they share most times.
    uint32_t joint;      // The one in hand.
} Bake;

static uint8_t offsets_of(const RgsDocument *document, const RgsClip *clip, RgsId control)
{
    const RgsTransform *rest = &rgs_node_get(document, control)->rest;
    const bool moves = glms_vec3_norm2(rest->translation) > 0 ||
                       (clip && rgs_clip_find_track(clip, control, RGS_PROPERTY_TRANSLATION));
    const bool turns = glms_vec3_norm2(rest->rotation.imag) > 0 ||
                       (clip && rgs_clip_find_track(clip, control, RGS_PROPERTY_ROTATION));
    return (moves ? MOVES : 0) | (turns ? TURNS : 0);
}

bool rgs_controls_use_ik(const RgsDocument *document, const RgsPose *pose, const RgsClip *clip, RgsId handle)
{
    const RgsCustom *custom = rgs_node_custom(rgs_node_get(document, handle), pose->drive->ik);
    const RgsTrack *track = clip ? rgs_clip_find_track(clip, handle, pose->drive->ik) : NULL;
    bool is_used = custom && custom->value > 0;
    for (uint32_t key = 0; track && key < track->key_count; key++)
        is_used |= *rgs_track_key_value(track, key) > 0;
    return is_used;
}

// By slot. `clip` may be NULL.
static uint8_t *find_changes(const RgsDocument *document, const RgsPose *pose, const RgsClip *clip)
{
    uint8_t *changes = g_new0(uint8_t, pose->slots + 1);
    for (uint32_t slot = 0; pose->drive && slot < pose->slots; slot++) {
        if (pose->drive->nodes[slot].fk)
            changes[slot] = offsets_of(document, clip, pose->drive->nodes[slot].fk);
    }
    for (uint32_t i = 0; i < rgs_drive_limb_count(pose); i++) {
        const RgsIkLimb *limb = rgs_drive_limb(pose, i);
        const uint8_t turns = rgs_controls_use_ik(document, pose, clip, limb->handle) ? TURNS : 0;
        changes[rgs_id_slot(limb->upper)] |= turns;
        changes[rgs_id_slot(limb->middle)] |= turns;
        changes[rgs_id_slot(limb->held)] |= turns;
        const RgsId above = rgs_pose_parent(pose, limb->held);
        for (RgsId node = limb->end; limb->held != limb->end && node != above;
             node = rgs_pose_parent(pose, node))
            changes[rgs_id_slot(limb->held)] |= changes[rgs_id_slot(node)] ? MOVES : 0;
    }
    return changes;
}

static void add_node_times(const RgsPose *pose, const RgsClip *clip, RgsId node, GArray *times)
{
    const RgsId fk = rgs_drive_of(pose, node)->fk;
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if ((track->object != node && track->object != fk) ||
            (track->property > RGS_PROPERTY_SCALE && track->property != pose->drive->ik))
            continue;
        const RgsNodeKeys keys = {.tracks = {*track}};
        rgs_node_keys_add_times(&keys, times);
    }
}

void rgs_controls_add_times(const RgsPose *pose, const RgsClip *clip, RgsId node, GArray *times)
{
    const RgsIkLimb *limb = rgs_drive_limb_of(pose, node);
    const RgsId others[] = {limb ? limb->handle : RGS_NONE, limb ? limb->pole : RGS_NONE,
                            limb && limb->held != limb->end ? limb->held : RGS_NONE};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        if (others[i])
            add_node_times(pose, clip, others[i], times);
    }
    for (RgsId above = limb ? limb->end : node; above; above = rgs_pose_parent(pose, above))
        add_node_times(pose, clip, above, times);
}

static RgsSample sample_joint(const void *data, float time)
{
    const Bake *bake = data;
    const union {
        float time;
        uint32_t bits;
    } key = {time};
    RgsSample *samples = g_hash_table_lookup(bake->moments, GUINT_TO_POINTER(key.bits));
    if (samples)
        return samples[bake->joint];
    rgs_pose_evaluate(bake->pose, bake->document, bake->clip->object.id, time);
    samples = g_new(RgsSample, bake->joints->len);
    for (uint32_t i = 0; i < bake->joints->len; i++) {
        const RgsTransform *driven = &rgs_drive_of(bake->pose, rgs_ids_at(bake->joints, i))->driven;
        samples[i] = (RgsSample){time, driven->translation, rgs_rotation_normalize(driven->rotation)};
    }
    g_hash_table_insert(bake->moments, GUINT_TO_POINTER(key.bits), samples);
    return samples[bake->joint];
}

// With no keys at all that bear on it, its driven rest values serve.
static void bake_joint(const Bake *bake, uint8_t changes, GArray *tracks)
{
    const RgsPose *pose = bake->pose;
    const RgsId joint = rgs_ids_at(bake->joints, bake->joint);
    const RgsIkLimb *limb = rgs_drive_limb_of(pose, joint);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    if (limb && (joint == limb->upper || joint == limb->middle || joint == limb->held) &&
        (rgs_controls_use_ik(bake->document, pose, bake->clip, limb->handle) ||
         (joint == limb->held && joint != limb->end)))
        rgs_controls_add_times(pose, bake->clip, joint, times);
    else
        add_node_times(pose, bake->clip, joint, times);
    if (times->len == 0)
        return;
    const float unit = rgs_largest_scale(rgs_pose_frame(pose, joint));
    const RgsSampler sampler = {sample_joint, bake,
                                changes & MOVES ? BAKE_METRES / fmaxf(unit, 1e-6F) : INFINITY,
                                changes & TURNS ? BAKE_DEGREES : INFINITY, changes & TURNS ? 90 : 180};
    g_autoptr(GArray) samples = rgs_samples_take(&sampler, times);
    for (RgsProperty property = 0; property <= RGS_PROPERTY_ROTATION; property++) {
        if (changes & 1 << property)
            g_array_append_vals(tracks, (RgsTrack[]){rgs_samples_to_track(samples, joint, property)}, 1);
    }
}

GArray *rgs_controls_bake(const RgsDocument *document, RgsPose *pose, const RgsClip *clip)
{
    GArray *tracks = rgs_tracks_copy(NULL);
    g_autofree uint8_t *changes = find_changes(document, pose, clip);
    g_autoptr(GArray) joints = rgs_ids_new();
    for (uint32_t i = 0; i < pose->order->len; i++) {
        if (changes[rgs_id_slot(rgs_ids_at(pose->order, i))])
            g_array_append_val(joints, g_array_index(pose->order, RgsId, i));
    }
    g_autoptr(GHashTable) moments = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (Bake bake = {document, pose, clip, joints, moments, 0}; bake.joint < joints->len; bake.joint++) {
        // Whatever was sampled last must not decide on the tolerance.
        rgs_pose_evaluate(pose, document, RGS_NONE, 0);
        bake_joint(&bake, changes[rgs_id_slot(rgs_ids_at(joints, bake.joint))], tracks);
    }
    return tracks;
}

// Shared bytes are saved once, also when the other track's come from the file.
static void share_times(RgsTrack *track, const RgsClip *clip)
{
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        if (!g_bytes_equal(track->times, rgs_clip_track(clip, i)->times))
            continue;
        g_bytes_unref(track->times);
        track->times = g_bytes_ref(rgs_clip_track(clip, i)->times);
        return;
    }
}

// `is_chosen` is by slot, or NULL for all joints. With `keeps_own`, the result goes beside the joints' own
// values.
static void bake_clip(RgsDocument *document, RgsPose *pose, RgsId clip, const bool *is_chosen, bool keeps_own)
{
    g_autoptr(GArray) tracks = rgs_controls_bake(document, pose, rgs_clip_get(document, clip));
    for (uint32_t i = 0; i < tracks->len; i++) {
        if (is_chosen && !is_chosen[rgs_id_slot(g_array_index(tracks, RgsTrack, i).object)])
            continue;
        RgsTrack track = rgs_track_copy(&g_array_index(tracks, RgsTrack, i));
        track.is_driven = keeps_own;
        share_times(&track, rgs_clip_get(document, clip));
        if (keeps_own)
            g_array_append_val(rgs_clip_edit(document, clip)->tracks, track);
        else
            rgs_clip_put_track(rgs_clip_edit(document, clip), track);
    }
}

static void bake_all(RgsDocument *document, const GArray *clips, const bool *is_chosen, bool keeps_own)
{
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    for (uint32_t slot = 0; pose->drive && slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsId clip = rgs_id_make(RGS_KIND_CLIP, slot);
        if (rgs_clip_get(document, clip) && (!clips || rgs_ids_find(clips, clip) >= 0))
            bake_clip(document, pose, clip, is_chosen, keeps_own);
    }
    g_autofree uint8_t *changes = find_changes(document, pose, NULL);
    rgs_pose_evaluate(pose, document, RGS_NONE, 0);
    for (uint32_t slot = 0; slot < pose->slots; slot++) {
        if (!changes[slot] || (is_chosen && !is_chosen[slot]))
            continue;
        RgsNode *joint = rgs_node_edit(document, rgs_id_make(RGS_KIND_NODE, slot));
        joint->is_driven = keeps_own;
        if (keeps_own)
            joint->driven = pose->drive->nodes[slot].driven;
        else
            rgs_node_set_rest(joint, &pose->drive->nodes[slot].driven);
    }
}

void rgs_controls_bake_for_saving(RgsDocument *fork)
{
    bake_all(fork, NULL, NULL, true);
}

GArray *rgs_controls_list(const RgsDocument *document, const RgsTags *tags, uint32_t character)
{
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    GArray *controls = rgs_ids_new();
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        if (node->control &&
            (character == RGS_NO_CHARACTER || rgs_tags_of(tags, node->object.id)->character == character))
            g_array_append_val(controls, node->object.id);
    }
    return controls;
}

// What a user has put under a control goes to its joint.
void rgs_controls_discard(RgsDocument *document, const GArray *controls)
{
    for (uint32_t i = controls->len; i-- > 0;) {
        const RgsId control = rgs_ids_at(controls, i);
        while (rgs_node_get(document, control)->children->len > 0)
            rgs_node_set_parent(document, rgs_ids_at(rgs_node_get(document, control)->children, 0),
                                rgs_node_get(document, control)->parent);
    }
    // It can fail only for joints of a skin, which controls are not.
    if (controls->len > 0)
        rgs_subtrees_delete(document, controls, &(RgsDeletion){0}, NULL);
}

static void strip(RgsDocument *document, const GArray *controls, const GArray *clips)
{
    g_autoptr(GArray) all = controls ? NULL : rgs_controls_list(document, NULL, RGS_NO_CHARACTER);
    g_autofree bool *is_chosen =
        controls ? g_new0(bool, rgs_document_slots(document, RGS_KIND_NODE) + 1) : NULL;
    for (uint32_t i = 0; controls && i < controls->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(controls, i));
        for (; node && !is_chosen[rgs_id_slot(node->object.id)]; node = rgs_node_get(document, node->parent))
            is_chosen[rgs_id_slot(node->object.id)] = true;
    }
    rgs_keying_settle(document);
    bake_all(document, clips, is_chosen, false);
    rgs_controls_discard(document, controls ? controls : all);
}

void rgs_controls_strip(RgsDocument *document, const GArray *controls)
{
    strip(document, controls, NULL);
}

RgsDocument *rgs_controls_flatten(const RgsDocument *document, const GArray *clips)
{
    RgsDocument *fork = rgs_document_fork(document);
    rgs_document_begin(fork);
    strip(fork, NULL, clips);
    rgs_document_commit(fork, "Bake Controls", NULL);
    return fork;
}
