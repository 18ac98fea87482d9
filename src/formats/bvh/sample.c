// From a document to a take. In BVH, angles of zero are the rest pose and nothing is scaled, so the joints
// are measured in world space.
#include "formats/bvh/sampler.h"

#include "document/curve_set.h"
#include "document/error.h"
#include "document/names.h"
#include "formats/bvh/choose.h"
#include "formats/json.h"
#include "formats/warnings.h"

#include <string.h>

enum {
    MOST_VALUES = RGS_BVH_LARGEST_FILE / 8,
    BASE_FRAMES = 10000,
    FRAMES_PER_KEY = 100,
};

// The rest pose for a NULL clip. A driven track comes after the one that it hides.
static void pose(RgsBvhSampler *sampler, const RgsClip *clip, float time)
{
    for (uint32_t i = 0; i < sampler->order->len; i++) {
        const RgsNode *node = rgs_node_get(sampler->document, rgs_ids_at(sampler->order, i));
        sampler->local[rgs_id_slot(node->object.id)] = node->is_driven ? node->driven : node->rest;
    }
    for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (track->property > RGS_PROPERTY_SCALE)
            continue;
        RgsTransform *local = &sampler->local[rgs_id_slot(track->object)];
        float *const members[] = {local->translation.raw, local->rotation.raw, local->scale.raw};
        rgs_track_sample(track, time, members[track->property]);
    }
    for (uint32_t i = 0; i < sampler->order->len; i++) {
        const RgsNode *node = rgs_node_get(sampler->document, rgs_ids_at(sampler->order, i));
        const mat4s matrix = rgs_transform_to_matrix(&sampler->local[rgs_id_slot(node->object.id)]);
        sampler->world[rgs_id_slot(node->object.id)] =
            node->parent ? glms_mat4_mul(sampler->world[rgs_id_slot(node->parent)], matrix) : matrix;
    }
}

// Relative to its parent, which must have been placed. At rest it also finds `to_zero`.
static RgsTransform place(RgsBvhSampler *sampler, uint32_t index, bool is_rest)
{
    RgsBvhSampled *joint = &sampler->joints[index];
    joint->world =
        joint->node
            ? rgs_transform_from_matrix(sampler->world[rgs_id_slot(joint->node->object.id)], glms_vec3_one())
            : RGS_TRANSFORM_IDENTITY;
    if (is_rest)
        joint->to_zero = joint->mark ? glms_quat_identity() : glms_quat_conjugate(joint->world.rotation);
    joint->world.rotation = glms_quat_mul(joint->world.rotation, joint->to_zero);
    const uint32_t parent = rgs_bvh_joint(sampler->take, index)->parent;
    if (parent == RGS_BVH_NO_JOINT)
        return joint->world;
    const RgsTransform *above = &sampler->joints[parent].world;
    const versors back = glms_quat_conjugate(above->rotation);
    return (RgsTransform){
        glms_quat_rotatev(back, glms_vec3_sub(joint->world.translation, above->translation)),
        glms_quat_mul(back, joint->world.rotation), glms_vec3_one()};
}

// A node's own angles are taken wherever they fit, so that they come back as they were read or typed.
static vec3s angles_of(const RgsBvhSampler *sampler, const RgsBvhSampled *joint, versors rotation, float time,
                       vec3s before)
{
    if (!joint->node)
        return glms_vec3_zero();
    const versors own = sampler->local[rgs_id_slot(joint->node->object.id)].rotation;
    const bool fits = rgs_rotation_angle(own, rotation) < RGS_BVH_SAME_DEGREES;
    if (!fits || !joint->curves)
        return rgs_rotation_to_euler(fits ? own : rotation, joint->node->order, before);
    vec3s angles;
    for (uint32_t axis = 0; axis < 3; axis++)
        angles.raw[axis] = rgs_curve_set_component(joint->curves, axis, time);
    return angles;
}

static void sample_frames(RgsBvhSampler *sampler)
{
    RgsBvhTake *take = sampler->take;
    pose(sampler, NULL, 0);
    for (uint32_t i = 0; i < take->joints->len; i++)
        rgs_bvh_joint(take, i)->offset = place(sampler, i, true).translation;
    g_array_set_size(take->values, take->frames * take->width);
    const double start = sampler->clip ? rgs_clip_range(sampler->clip).start : 0;
    for (uint32_t frame = 0; frame < take->frames; frame++) {
        const float time = (float)(start + frame * take->frame_time);
        pose(sampler, sampler->clip, time);
        for (uint32_t i = 0; i < take->joints->len; i++) {
            const RgsTransform local = place(sampler, i, false);
            const RgsBvhJoint *joint = rgs_bvh_joint(take, i);
            const vec3s before =
                rgs_bvh_group(take, joint, RGS_BVH_ROTATION, frame ? frame - 1 : RGS_BVH_REST);
            const vec3s both[] = {local.translation,
                                  angles_of(sampler, &sampler->joints[i], local.rotation, time, before)};
            memcpy(rgs_bvh_values(take, joint, frame), both, sizeof both);
        }
    }
}

// Takes `name` over.
static void add_joint(RgsBvhSampler *sampler, const RgsNode *node, char *name, uint32_t parent)
{
    RgsBvhTake *take = sampler->take;
    const RgsTrack *track = node && sampler->clip
                                ? rgs_clip_find_track(sampler->clip, node->object.id, RGS_PROPERTY_ROTATION)
                                : NULL;
    sampler->joints[take->joints->len] = (RgsBvhSampled){
        .node = node,
        .mark = node ? json_string_value(rgs_json_at(node->object.source, RGS_BVH_MARK)) : NULL,
        .curves = track ? track->curves : NULL};
    RgsBvhJoint joint = {
        .parent = parent, .layout = {RGS_BVH_SAMPLED_CHANNELS, {0, 1, 2, 3, 4, 5}}, .column = take->width};
    joint.name = name;
    g_array_append_val(take->joints, joint);
    take->width += RGS_BVH_SAMPLED_CHANNELS;
}

// Most readers know only one ROOT, so several get one above them.
static void add_joints(RgsBvhSampler *sampler, const GArray *nodes)
{
    const RgsDocument *document = sampler->document;
    g_autofree uint32_t *places = g_new0(uint32_t, rgs_document_slots(document, RGS_KIND_NODE));
    const bool has_one_root =
        rgs_node_is_under(document, rgs_ids_at(nodes, nodes->len - 1), rgs_ids_at(nodes, 0));
    if (!has_one_root)
        add_joint(sampler, NULL, rgs_names_unused(document, RGS_KIND_NODE, "Root"), RGS_BVH_NO_JOINT);
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(nodes, i));
        const uint32_t parent = node->parent ? places[rgs_id_slot(node->parent)] : 0;
        places[rgs_id_slot(node->object.id)] = sampler->take->joints->len;
        add_joint(sampler, node, rgs_names_label(document, node->object.id),
                  i == 0 && has_one_root ? RGS_BVH_NO_JOINT : parent);
    }
}

static const RgsClip *first_clip(const RgsDocument *document, GPtrArray *warnings)
{
    const RgsClip *first = NULL;
    uint32_t count = 0;
    for (uint32_t slot = rgs_document_slots(document, RGS_KIND_CLIP); slot-- > 0;) {
        first = rgs_clip_at(document, slot) ? rgs_clip_at(document, slot) : first;
        count += rgs_clip_at(document, slot) != NULL;
    }
    g_autofree char *name = first ? rgs_names_label(document, first->object.id) : NULL;
    if (count > 1)
        rgs_warn(warnings,
                 "BVH holds one clip, so of %u only '%s' was written; 'convert --clip' picks another", count,
                 name);
    return first;
}

static bool check_size(uint32_t joints, double frames, GError **error)
{
    if (joints == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "there are no joints to write as BVH");
    return (joints <= RGS_BVH_MOST_JOINTS && frames <= RGS_BVH_MOST_FRAMES &&
            frames * joints * RGS_BVH_SAMPLED_CHANNELS <= MOST_VALUES) ||
           rgs_fail(error, RGS_ERROR_LIMIT, "%u joints in %.0f frames are past the limits of a BVH file",
                    joints, frames);
}

// A few keys that lie hours apart must not ask for a huge file.
static bool check_density(const RgsClip *clip, double frames, GError **error)
{
    uint32_t keys = 0;
    for (uint32_t i = 0; clip && i < clip->tracks->len; i++)
        keys = MAX(keys, rgs_clip_track(clip, i)->key_count);
    return frames <= BASE_FRAMES + (double)FRAMES_PER_KEY * keys ||
           rgs_fail(
               error, RGS_ERROR_LIMIT,
               "%.0f frames from %u keys are past the limit of %d plus %d for each key; trim the clip, or lower its rate",
               frames, keys, BASE_FRAMES, FRAMES_PER_KEY);
}

RgsBvhTake *rgs_bvh_sample(const RgsDocument *document, GPtrArray *warnings, GError **error)
{
    const RgsClip *clip = first_clip(document, warnings);
    const RgsTimeRange range = clip ? rgs_clip_range(clip) : (RgsTimeRange){0};
    const double rate = rgs_bvh_choose_rate(clip);
    const double frames = round(((double)range.end - range.start) * rate) + 1;
    g_autoptr(GArray) nodes = rgs_bvh_choose_nodes(document, clip);
    if (!check_size(nodes->len, frames, error) || !check_density(clip, frames, error))
        return NULL;
    g_autoptr(RgsBvhTake) take = rgs_bvh_take_new();
    take->frames = (uint32_t)frames;
    take->frame_time = 1 / rate;
    g_autofree RgsBvhSampled *joints = g_new0(RgsBvhSampled, nodes->len + 1);
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    g_autofree RgsTransform *local = g_new(RgsTransform, rgs_document_slots(document, RGS_KIND_NODE));
    g_autofree mat4s *world = g_new(mat4s, rgs_document_slots(document, RGS_KIND_NODE));
    RgsBvhSampler sampler = {document, clip, take, joints, order, local, world};
    add_joints(&sampler, nodes);
    sample_frames(&sampler);
    return rgs_bvh_narrow(&sampler);
}
