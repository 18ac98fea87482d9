// Keeps a character whose hips carry its travel where it stands.
#include "rig/mirror_pose_private.h"

#include "rig/drive.h"
#include "rig/root_keys.h"

// Within these the hips only sway: a share of the body's size, and the cosine of a turn.
#define SWAY_DISTANCE 0.15F
#define SWAY_COSINE 0.7F

static const RgsCharacter *character_of(const RgsPoseMirror *mirror, RgsId node)
{
    const uint32_t index = rgs_tags_of(mirror->tags, node)->character;
    return index == RGS_NO_CHARACTER ? NULL : rgs_tags_character(mirror->tags, index);
}

static RgsId parent_of(const RgsPoseMirror *mirror, RgsId node)
{
    return mirror->rest->parents[rgs_id_slot(node)];
}

RgsId rgs_anchor_of(const RgsPoseMirror *mirror, RgsId node)
{
    const RgsCharacter *character = character_of(mirror, node);
    if (mirror->options.moves_root || !character || character->rig == RGS_NO_RIG ||
        mirror->is_held[rgs_id_slot(node)])
        return RGS_NONE;
    // An IK control moves in the space that the hips do, and an FK control goes with its joint.
    if (rgs_node_get(mirror->document, node)->control)
        node = rgs_drive_of(mirror->rest, node)->hips;
    if (!node)
        return RGS_NONE;
    const RgsId parent = parent_of(mirror, node);
    return !parent || mirror->is_held[rgs_id_slot(parent)] ? character->body.hips : RGS_NONE;
}

static RgsPlane rest_plane(const RgsPoseMirror *mirror, RgsId hips)
{
    return rgs_symmetry_rig(mirror->tags->symmetry, character_of(mirror, hips)->rig)->plane;
}

// As if all above the hips were at rest. Lying on its side, a body's heading is told by its front.
static RgsPlane own_plane(const RgsPoseMirror *mirror, RgsId hips, const RgsTransform *local)
{
    const RgsCharacter *character = character_of(mirror, hips);
    const mat4s world =
        glms_mat4_mul(rgs_pose_world(mirror->rest, parent_of(mirror, hips)), rgs_transform_to_matrix(local));
    const mat4s moved = glms_mat4_mul(world, glms_mat4_inv(rgs_pose_world(mirror->rest, hips)));
    const vec3s left = glms_vec3_normalize(glms_mat4_mulv3(moved, character->left, 0));
    const float rise = glms_vec3_dot(left, character->up);
    const vec3s normal = fabsf(rise) < 0.9F
                             ? glms_vec3_sub(left, glms_vec3_scale(character->up, rise))
                             : glms_vec3_cross(character->up, glms_mat4_mulv3(moved, character->facing, 0));
    return isnormal(glms_vec3_norm(normal)) ? rgs_plane_through(glms_vec3(world.col[3]), normal)
                                            : rest_plane(mirror, hips);
}

bool rgs_anchor_has_left(const RgsPoseMirror *mirror, RgsId hips, const RgsTransform *local)
{
    const RgsPlane rest = rest_plane(mirror, hips);
    const vec3s place =
        glms_mat4_mulv3(rgs_pose_world(mirror->rest, parent_of(mirror, hips)), local->translation, 1);
    return fabsf(rgs_plane_distance(rest, place)) > SWAY_DISTANCE * character_of(mirror, hips)->body.size ||
           fabsf(glms_vec3_dot(own_plane(mirror, hips, local).normal, rest.normal)) < SWAY_COSINE;
}

RgsTransform rgs_anchor_carry(const RgsPoseMirror *mirror, RgsId node, const RgsTransform *mirrored,
                              const RgsTransform *local)
{
    const RgsId hips = character_of(mirror, node)->body.hips;
    const mat4s move = glms_mat4_mul(rgs_plane_reflection(own_plane(mirror, hips, local)),
                                     rgs_plane_reflection(rest_plane(mirror, hips)));
    const mat4s frame = rgs_pose_frame(mirror->rest, node);
    const mat4s in_frame = glms_mat4_mul(glms_mat4_inv(frame), glms_mat4_mul(move, frame));
    RgsTransform carried = rgs_transform_from_matrix(
        glms_mat4_mul(in_frame, rgs_transform_to_matrix(mirrored)), mirrored->scale);
    carried.scale = mirrored->scale;
    return carried;
}

typedef struct Carried {
    const RgsPoseMirror *mirror;
    RgsId node;
    const RgsNodeKeys *source;
    const RgsNodeKeys *hips;
} Carried;

static RgsSample sample_carried(const void *data, float time)
{
    const Carried *carried = data;
    const RgsTransform from = rgs_node_keys_local(carried->source, time);
    const RgsTransform mirrored = rgs_mirror_transform(carried->mirror->tracks, carried->node, &from);
    const RgsTransform hips = rgs_node_keys_local(carried->hips, time);
    const RgsTransform to = rgs_anchor_carry(carried->mirror, carried->node, &mirrored, &hips);
    return (RgsSample){time, to.translation, to.rotation};
}

static bool leaves_within(const RgsPoseMirror *mirror, const RgsNodeKeys *hips, const GArray *times,
                          RgsTimeRange range)
{
    for (uint32_t i = 0; i < times->len; i++) {
        const RgsTransform local =
            rgs_node_keys_local(hips, CLAMP(g_array_index(times, float, i), range.start, range.end));
        if (rgs_anchor_has_left(mirror, hips->node, &local))
            return true;
    }
    return false;
}

static void anchor_node(const RgsPoseMirror *mirror, const RgsClip *clip, RgsId node, RgsTimeRange range,
                        GArray *tracks)
{
    const RgsId hips = rgs_anchor_of(mirror, node);
    const RgsId source = rgs_mirror_counterpart(mirror->tracks, node, RGS_PROPERTY_ROTATION);
    if (!hips || !source)
        return;
    // An IK control that the clip leaves alone needs no keys.
    if (rgs_node_get(mirror->document, node)->control &&
        !rgs_clip_find_track(clip, source, RGS_PROPERTY_TRANSLATION) &&
        !rgs_clip_find_track(clip, source, mirror->rest->drive->ik))
        return;
    g_autoptr(GArray) hips_keys = rgs_node_keys_chain(mirror->document, clip, hips);
    g_autoptr(GArray) source_keys = rgs_node_keys_chain(mirror->document, clip, source);
    const Carried carried = {mirror, node, rgs_node_keys_at(source_keys, 0), rgs_node_keys_at(hips_keys, 0)};
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    rgs_node_keys_add_times(carried.hips, times);
    const float start = rgs_clip_range(clip).start;
    g_array_append_val(times, start);
    if (!carried.hips->is_keyed || !leaves_within(mirror, carried.hips, times, range))
        return;
    rgs_node_keys_add_times(carried.source, times);
    const RgsSampler sampler = {sample_carried, &carried,
                                5 * mirror->tracks->nodes[rgs_id_slot(node)].translation_noise, 0.05F, 45};
    g_autoptr(GArray) samples = rgs_samples_take(&sampler, times);
    for (uint32_t i = tracks->len; i-- > 0;) {
        const RgsTrack *track = &g_array_index(tracks, RgsTrack, i);
        if (track->object == node && track->property <= RGS_PROPERTY_ROTATION)
            g_array_remove_index(tracks, i);
    }
    const RgsTrack made[] = {rgs_samples_to_track(samples, node, RGS_PROPERTY_TRANSLATION),
                             rgs_samples_to_track(samples, node, RGS_PROPERTY_ROTATION)};
    g_array_append_vals(tracks, made, G_N_ELEMENTS(made));
}

void rgs_anchor_tracks(const RgsPoseMirror *mirror, const RgsClip *clip, RgsTimeRange range, GArray *tracks)
{
    for (uint32_t i = 0; i < mirror->tags->order->len; i++)
        anchor_node(mirror, clip, rgs_ids_at(mirror->tags->order, i), range, tracks);
}
