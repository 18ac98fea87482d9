// Prepares the rules and the mirrored rest values that all clips share.
#include "rig/mirror_private.h"

#include "document/track_changes.h"
#include "rig/pose.h"

// A smaller share of the rig's size is rounding in the file's matrices.
#define TRANSLATION_NOISE 2e-5F

RgsId rgs_mirror_counterpart(const RgsMirror *mirror, RgsId node, RgsProperty property)
{
    if (property == RGS_PROPERTY_FOREIGN)
        return RGS_NONE;
    if (rgs_property_is_transform(property))
        return rgs_symmetry_of(mirror->symmetry, node)->source;
    const RgsLookMirror *look = &mirror->looks[rgs_id_slot(node)];
    return property == RGS_PROPERTY_WEIGHTS ? look->morphed : look->partner;
}

bool rgs_mirror_is_coupled(const RgsMirror *mirror, RgsId node, RgsProperty property)
{
    return (property == RGS_PROPERTY_ROTATION || property == RGS_PROPERTY_SCALE) &&
           rgs_mirror_state(mirror, node)->joint.is_coupled;
}

uint32_t rgs_mirror_group_of(const RgsMirror *mirror, RgsId node, RgsProperty property)
{
    const uint32_t rig = rgs_property_is_transform(property) ? rgs_symmetry_of(mirror->symmetry, node)->rig
                                                             : mirror->looks[rgs_id_slot(node)].rig;
    return 2 * MIN(rig, mirror->symmetry->rigs->len) + rgs_property_is_transform(property);
}

static RgsTrack mirror_rest(const RgsMirror *mirror, RgsId id, RgsId source, RgsProperty property)
{
    g_auto(RgsTrack) from = rgs_mirror_rest_track(mirror, source, property, 0);
    if (!rgs_mirror_is_coupled(mirror, id, property))
        return rgs_mirror_track(mirror, &from, id);
    const RgsNode *node = rgs_node_get(mirror->document, id);
    const RgsTransform to = rgs_joint_mirror_whole(rgs_symmetry_of(mirror->symmetry, id), node,
                                                   &rgs_node_get(mirror->document, source)->rest);
    const versors rotation = rgs_rotation_align(to.rotation, node->rest.rotation);
    return rgs_track_make(id, property, from.interpolation, 1, from.width, rgs_track_times(&from),
                          property == RGS_PROPERTY_ROTATION ? rotation.raw : to.scale.raw);
}

static void prepare_rest_tracks(const RgsMirror *mirror, const RgsNode *node)
{
    const RgsId id = node->object.id;
    for (RgsProperty property = 0; property < RGS_PROPERTY_FOREIGN; property++) {
        const RgsId source = rgs_mirror_counterpart(mirror, id, property);
        if (!source || (property == RGS_PROPERTY_WEIGHTS && node->weights->len == 0))
            continue;
        g_auto(RgsTrack) own = rgs_mirror_rest_track(mirror, id, property, 0);
        RgsTrack mirrored = mirror_rest(mirror, id, source, property);
        if (rgs_mirror_has_values(mirror, &mirrored, own.values))
            rgs_track_clear(&mirrored);
        else
            g_array_append_val(mirror->rest_tracks->pdata[rgs_mirror_group_of(mirror, id, property)],
                               mirrored);
    }
}

static void prepare_joints(const RgsMirror *mirror)
{
    g_autoptr(RgsPose) rest = rgs_pose_new(mirror->document);
    for (uint32_t slot = 0; slot < mirror->symmetry->slots; slot++) {
        const RgsNodeSymmetry *symmetry = &mirror->symmetry->nodes[slot];
        if (!symmetry->source)
            continue;
        const RgsNode *node = rgs_node_at(mirror->document, slot);
        const float unit = rgs_largest_scale(rgs_pose_world(rest, node->parent));
        mirror->nodes[slot].joint =
            rgs_joint_mirror_make(symmetry, node, rgs_node_get(mirror->document, symmetry->source));
        mirror->nodes[slot].translation_noise =
            unit > 0 ? TRANSLATION_NOISE * rgs_symmetry_rig(mirror->symmetry, symmetry->rig)->size / unit : 0;
    }
}

RgsMirror *rgs_mirror_new(const RgsDocument *document, const RgsSymmetry *symmetry)
{
    RgsMirror *mirror = g_new(RgsMirror, 1);
    *mirror = (RgsMirror){document, symmetry, g_new0(RgsNodeMirror, symmetry->slots),
                          rgs_look_mirrors_new(document, symmetry),
                          g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    for (uint32_t group = 0; group < 2 * (symmetry->rigs->len + 1); group++)
        g_ptr_array_add(mirror->rest_tracks, rgs_tracks_copy(NULL));
    prepare_joints(mirror);
    for (uint32_t slot = 0; slot < symmetry->slots; slot++) {
        if (rgs_node_at(document, slot))
            prepare_rest_tracks(mirror, rgs_node_at(document, slot));
    }
    return mirror;
}

void rgs_mirror_free(RgsMirror *mirror)
{
    if (!mirror)
        return;
    for (uint32_t slot = 0; slot < mirror->symmetry->slots; slot++)
        g_free(mirror->looks[slot].targets);
    g_free(mirror->looks);
    g_free(mirror->nodes);
    g_ptr_array_unref(mirror->rest_tracks);
    g_free(mirror);
}

bool rgs_mirror_applies(const RgsMirror *mirror, const RgsClip *clip)
{
    bool moves = false;
    bool has_sides = mirror->symmetry->rigs->len > 0;
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (track->property >= RGS_PROPERTY_FOREIGN)
            continue;
        if (rgs_property_is_transform(track->property) &&
            rgs_symmetry_of(mirror->symmetry, track->object)->rig != RGS_NO_RIG)
            return true;
        moves = moves || rgs_property_is_transform(track->property);
        has_sides = has_sides || (!rgs_property_is_transform(track->property) &&
                                  mirror->looks[rgs_id_slot(track->object)].is_sided);
    }
    return has_sides && !moves;
}

RgsTransform rgs_mirror_transform(const RgsMirror *mirror, RgsId node, const RgsTransform *from)
{
    const RgsJointMirror *joint = &rgs_mirror_state(mirror, node)->joint;
    if (joint->is_coupled)
        return rgs_joint_mirror_whole(rgs_symmetry_of(mirror->symmetry, node),
                                      rgs_node_get(mirror->document, node), from);
    RgsTransform to;
    rgs_mirror_translation(&joint->rule, from->translation.raw, to.translation.raw);
    rgs_mirror_rotation(&joint->rule, from->rotation.raw, to.rotation.raw);
    rgs_mirror_scale(&joint->rule, from->scale.raw, to.scale.raw);
    return to;
}

GArray *rgs_mirror_noted(const RgsMirror *mirror, RgsMirrorNote note)
{
    GArray *nodes = rgs_ids_new();
    for (uint32_t slot = 0; slot < mirror->symmetry->slots; slot++) {
        const RgsId id = rgs_id_make(RGS_KIND_NODE, slot);
        if (mirror->nodes[slot].notes[note])
            g_array_append_val(nodes, id);
    }
    return nodes;
}
