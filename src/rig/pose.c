#include "rig/pose.h"

#include "rig/drive.h"

#include <string.h>

static void derive_node(RgsPose *pose, uint32_t slot)
{
    const RgsId parent = pose->parents[slot];
    if (!pose->drive) {
        const mat4s local = rgs_transform_to_matrix(&pose->local[slot]);
        pose->world[slot] = parent ? glms_mat4_mul(pose->world[rgs_id_slot(parent)], local) : local;
    }
    pose->shown[slot] = pose->visible[slot] && (!parent || pose->shown[rgs_id_slot(parent)]);
}

static void derive(RgsPose *pose, bool is_driven)
{
    if (pose->drive)
        rgs_drive_update(pose, is_driven);
    for (uint32_t i = 0; i < pose->order->len; i++)
        derive_node(pose, rgs_id_slot(rgs_ids_at(pose->order, i)));
}

RgsPose *rgs_pose_new_blank(const RgsDocument *document)
{
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    RgsPose *pose = g_new(RgsPose, 1);
    *pose = (RgsPose){
        .slots = slots,
        .order = rgs_nodes_in_order(document),
        .parents = g_new0(RgsId, slots),
        .local = g_new0(RgsTransform, slots),
        .world = g_new0(mat4s, slots),
        .visible = g_new0(bool, slots),
        .shown = g_new0(bool, slots),
        .weight_starts = g_new0(uint32_t, slots + 1),
    };
    bool has_controls = false;
    for (uint32_t slot = 0; slot < slots; slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        has_controls |= node && node->control;
        pose->parents[slot] = node ? node->parent : RGS_NONE;
        pose->weight_starts[slot + 1] = pose->weight_starts[slot] + (node ? node->weights->len : 0);
    }
    pose->weights = g_new0(float, pose->weight_starts[slots] + 1);
    pose->drive = has_controls ? rgs_drive_new(document, pose) : NULL;
    return pose;
}

RgsPose *rgs_pose_new(const RgsDocument *document)
{
    RgsPose *pose = rgs_pose_new_blank(document);
    rgs_pose_set_rest(pose, document);
    derive(pose, false);
    return pose;
}

void rgs_pose_free(RgsPose *pose)
{
    if (!pose)
        return;
    g_array_unref(pose->order);
    g_free(pose->parents);
    g_free(pose->local);
    g_free(pose->world);
    g_free(pose->visible);
    g_free(pose->shown);
    g_free(pose->weights);
    g_free(pose->weight_starts);
    rgs_drive_free(pose->drive, pose->slots);
    g_free(pose);
}

void rgs_pose_evaluate(RgsPose *pose, const RgsDocument *document, RgsId clip, float time)
{
    rgs_pose_set_rest(pose, document);
    if (rgs_clip_get(document, clip))
        rgs_pose_apply_clip(pose, rgs_clip_get(document, clip), time);
    rgs_pose_update_world(pose);
}

static uint32_t weight_count(const RgsPose *pose, uint32_t slot)
{
    return slot < pose->slots ? pose->weight_starts[slot + 1] - pose->weight_starts[slot] : 0;
}

static void rest_node(RgsPose *pose, const RgsNode *node, uint32_t slot)
{
    pose->local[slot] = node->rest;
    pose->visible[slot] = node->visible;
    if (pose->drive && node->control) {
        const RgsCustom *blend = rgs_node_custom(node, pose->drive->ik);
        pose->drive->nodes[slot].ik = blend ? blend->value : 0;
    }
    if (weight_count(pose, slot) > 0)
        memcpy(pose->weights + pose->weight_starts[slot], node->weights->data,
               node->weights->len * sizeof(float));
}

void rgs_pose_set_rest(RgsPose *pose, const RgsDocument *document)
{
    for (uint32_t i = 0; i < pose->order->len; i++) {
        const uint32_t slot = rgs_id_slot(rgs_ids_at(pose->order, i));
        rest_node(pose, rgs_node_at(document, slot), slot);
    }
}

static bool can_follow(const RgsPose *pose, const RgsDocument *document, const RgsChangeSet *changes)
{
    bool can = !pose->drive;
    for (uint32_t i = 0; can && i < changes->count; i++) {
        const RgsId id = changes->ids[i];
        const RgsNode *node = rgs_node_get(document, id);
        can = rgs_id_kind(id) != RGS_KIND_NODE ||
              (!(node && node->control) &&
               (node ? node->weights->len : 0) == weight_count(pose, rgs_id_slot(id)));
    }
    return can;
}

static void clear_slot(RgsPose *pose, uint32_t slot)
{
    pose->parents[slot] = RGS_NONE;
    pose->local[slot] = (RgsTransform){0};
    pose->world[slot] = (mat4s){0};
    pose->visible[slot] = pose->shown[slot] = false;
}

// Slots that come or go have no morph weights.
static void set_slots(RgsPose *pose, uint32_t slots)
{
    pose->parents = g_renew(RgsId, pose->parents, slots);
    pose->local = g_renew(RgsTransform, pose->local, slots);
    pose->world = g_renew(mat4s, pose->world, slots);
    pose->visible = g_renew(bool, pose->visible, slots);
    pose->shown = g_renew(bool, pose->shown, slots);
    pose->weight_starts = g_renew(uint32_t, pose->weight_starts, slots + 1);
    for (uint32_t slot = pose->slots; slot < slots; slot++) {
        clear_slot(pose, slot);
        pose->weight_starts[slot + 1] = pose->weight_starts[slot];
    }
    pose->slots = slots;
}

static void renew_node(RgsPose *pose, const RgsDocument *document, uint32_t slot)
{
    const RgsNode *node = rgs_node_at(document, slot);
    clear_slot(pose, slot);
    if (!node)
        return;
    pose->parents[slot] = node->parent;
    rest_node(pose, node, slot);
}

bool rgs_pose_follow_rest(RgsPose *pose, const RgsDocument *document, const RgsChangeSet *changes,
                          bool is_rearranged)
{
    if (!can_follow(pose, document, changes))
        return false;
    if (is_rearranged) {
        set_slots(pose, rgs_document_slots(document, RGS_KIND_NODE));
        g_array_unref(pose->order);
        pose->order = rgs_nodes_in_order(document);
    }
    g_autofree bool *has_moved = g_new0(bool, pose->slots + 1);
    for (uint32_t i = 0; i < changes->count; i++) {
        const uint32_t slot = rgs_id_slot(changes->ids[i]);
        if (rgs_id_kind(changes->ids[i]) == RGS_KIND_NODE && slot < pose->slots) {
            renew_node(pose, document, slot);
            has_moved[slot] = true;
        }
    }
    for (uint32_t i = 0; i < pose->order->len; i++) {
        const uint32_t slot = rgs_id_slot(rgs_ids_at(pose->order, i));
        has_moved[slot] |= pose->parents[slot] && has_moved[rgs_id_slot(pose->parents[slot])];
        if (has_moved[slot])
            derive_node(pose, slot);
    }
    return true;
}

static void apply_track(RgsPose *pose, const RgsTrack *track, float time)
{
    const uint32_t slot = rgs_id_slot(track->object);
    float visibility = 0;
    switch (track->property) {
    case RGS_PROPERTY_TRANSLATION:
        rgs_track_sample(track, time, pose->local[slot].translation.raw);
        break;
    case RGS_PROPERTY_ROTATION:
        rgs_track_sample(track, time, pose->local[slot].rotation.raw);
        break;
    case RGS_PROPERTY_SCALE:
        rgs_track_sample(track, time, pose->local[slot].scale.raw);
        break;
    case RGS_PROPERTY_VISIBILITY:
        rgs_track_sample(track, time, &visibility);
        pose->visible[slot] = visibility != 0;
        break;
    case RGS_PROPERTY_WEIGHTS:
        g_assert(track->width == weight_count(pose, slot));
        rgs_track_sample(track, time, pose->weights + pose->weight_starts[slot]);
        break;
    default:
        if (pose->drive && track->property == pose->drive->ik)
            rgs_track_sample(track, time, &pose->drive->nodes[slot].ik);
        break;
    }
}

void rgs_pose_apply_clip(RgsPose *pose, const RgsClip *clip, float time)
{
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (rgs_id_kind(track->object) == RGS_KIND_NODE && rgs_id_slot(track->object) < pose->slots)
            apply_track(pose, track, time);
    }
}

void rgs_pose_update_world(RgsPose *pose)
{
    derive(pose, true);
}

void rgs_pose_set_custom(RgsPose *pose, RgsId node, RgsProperty property, float value)
{
    if (pose->drive && property == pose->drive->ik)
        rgs_drive_of(pose, node)->ik = value;
}

mat4s rgs_pose_frame(const RgsPose *pose, RgsId node)
{
    return pose->drive && rgs_drive_of(pose, node)->control
               ? rgs_drive_of(pose, node)->frame
               : rgs_pose_world(pose, rgs_pose_parent(pose, node));
}

mat4s rgs_pose_world(const RgsPose *pose, RgsId node)
{
    return node ? pose->world[rgs_id_slot(node)] : glms_mat4_identity();
}

vec3s rgs_pose_position(const RgsPose *pose, RgsId node)
{
    return glms_vec3(rgs_pose_world(pose, node).col[3]);
}
