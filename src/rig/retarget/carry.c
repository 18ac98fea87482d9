// Chooses between binding and solving, and gathers the carried clip.
#include "rig/retarget/solver.h"

#include "document/control.h"
#include "rig/controls.h"

// Of a leg's length.
#define SAME_PROPORTION 0.01F

static void clear_track(void *track)
{
    rgs_track_clear(track);
}

static GArray *tracks_new(void)
{
    GArray *tracks = g_array_new(FALSE, FALSE, sizeof(RgsTrack));
    g_array_set_clear_func(tracks, clear_track);
    return tracks;
}

static float bone_length(const RgsStance *stance, uint32_t node)
{
    return glms_vec3_norm(rgs_place_step(stance->world, stance->skeleton->nodes[node].parent, node));
}

// An extent changes with the pose, so a skeleton without legs is measured along its bones.
static float binding_scale(const RgsMapping *mapping, const RgsStance *source, const RgsStance *target)
{
    if (rgs_stance_has_legs(source) && rgs_stance_has_legs(target))
        return rgs_stance_scale(source, target);
    float from = 0;
    float to = 0;
    for (uint32_t i = 1; i < mapping->target->count; i++) {
        if (mapping->sources[i] && rgs_skeleton_is_under(mapping->target, i, target->hips)) {
            from += bone_length(source, mapping->sources[i]);
            to += bone_length(target, i);
        }
    }
    return isnormal(to / from) && fabsf(to / from - 1) > SAME_PROPORTION ? to / from : 1;
}

// The joints from the hips to either foot.
static bool is_in_legs(const RgsStance *stance, uint32_t node)
{
    for (uint32_t side = 0; side < 2; side++) {
        const RgsLimbJoints *leg = rgs_stance_leg(stance, side);
        if (node == leg->end ||
            (rgs_skeleton_is_under(stance->skeleton, leg->tip, node) && node > stance->hips))
            return true;
    }
    return false;
}

static bool have_other_legs(const RgsMapping *mapping, const RgsStance *source, const RgsStance *target,
                            float scale)
{
    for (uint32_t i = 1;
         i < mapping->target->count && rgs_stance_has_legs(source) && rgs_stance_has_legs(target); i++) {
        if (mapping->sources[i] && is_in_legs(target, i) &&
            rgs_skeleton_is_under(mapping->target, i, target->hips) &&
            fabsf(bone_length(target, i) - scale * bone_length(source, mapping->sources[i])) >
                SAME_PROPORTION * target->leg)
            return true;
    }
    return false;
}

// The same rig with other legs would float and skate, so its hips and legs are solved. Its axes are the same.
static void solve_legs(const RgsMapping *mapping, RgsStance *source, const RgsStance *target,
                       const RgsSourceMotion *motion, GArray *tracks)
{
    for (uint32_t i = 1; i < mapping->source->count; i++) {
        const RgsPart part = source->roles[i].part;
        if (mapping->targets[i] && (source->is_posed || part != RGS_PART_END))
            source->grips[i] = target->grips[mapping->targets[i]];
    }
    rgs_stance_measure_feet(source);
    rgs_stance_find_floor(source, motion, !source->is_posed);
    g_autoptr(GArray) solved = tracks_new();
    rgs_solve(mapping, source, target, motion, false, solved);
    RgsClip clip = {.tracks = tracks};
    for (uint32_t i = 0; i < solved->len; i++) {
        const RgsTrack *track = &g_array_index(solved, RgsTrack, i);
        const uint32_t node = rgs_skeleton_index(mapping->target, track->object);
        if (is_in_legs(target, node) || node == target->hips ||
            rgs_skeleton_is_under(mapping->target, target->hips, node))
            rgs_clip_put_track(&clip, rgs_track_copy(track));
    }
}

static bool moves_a_pair(const RgsMapping *mapping, const RgsSourceMotion *motion)
{
    uint32_t moved_until = 0;
    for (uint32_t i = 1; i < mapping->source->count; i++) {
        if (motion->tracks[i][0] || motion->tracks[i][1] || motion->tracks[i][2])
            moved_until = MAX(moved_until, mapping->source->nodes[i].after);
        if (i < moved_until && mapping->targets[i])
            return true;
    }
    return false;
}

// A limb that rests in IK would stay at its handle, whatever its joints' keys.
static void switch_to_fk(const RgsSkeleton *target, const RgsClip *clip, GArray *tracks)
{
    for (uint32_t i = 1; i < target->count; i++) {
        if (target->nodes[i].is_in_ik)
            rgs_tracks_add_still(tracks, target->nodes[i].id, rgs_property_custom(RGS_IK_CHANNEL),
                                 rgs_clip_range(clip), 1, &(float){0});
    }
}

static void carry_joints(const RgsMapping *mapping, const RgsSourceMotion *motion, RgsCarried *carried)
{
    g_autofree RgsRole *source_roles = NULL;
    g_autofree RgsRole *target_roles = NULL;
    rgs_mapping_share_roles(mapping, &source_roles, &target_roles);
    const bool is_binding = rgs_mapping_is_binding(mapping);
    g_autoptr(RgsStance) source = rgs_stance_new(mapping->source, source_roles, is_binding ? NULL : motion);
    g_autoptr(RgsStance) target = rgs_stance_new(mapping->target, target_roles, NULL);
    carried->travel_scale =
        is_binding ? binding_scale(mapping, source, target) : rgs_stance_scale(source, target);
    if (!is_binding) {
        rgs_solve(mapping, source, target, motion, true, carried->tracks);
        return;
    }
    rgs_bind_tracks(mapping, source, target, motion, carried->travel_scale, carried->tracks);
    if (have_other_legs(mapping, source, target, carried->travel_scale))
        solve_legs(mapping, source, target, motion, carried->tracks);
}

static bool has_controls(const RgsDocument *document)
{
    g_autoptr(GArray) controls = rgs_controls_list(document, NULL, RGS_NO_CHARACTER);
    return controls->len > 0;
}

RgsCarried *rgs_retarget(const RgsMapping *mapping, const RgsDocument *source, RgsId clip)
{
    g_autoptr(GArray) clips = g_array_append_vals(rgs_ids_new(), &clip, 1);
    g_autoptr(RgsDocument) flat = has_controls(source) ? rgs_controls_flatten(source, clips) : NULL;
    const RgsClip *keys = rgs_clip_get(flat ? flat : source, clip);
    RgsCarried *carried = g_new(RgsCarried, 1);
    *carried = (RgsCarried){tracks_new(), g_array_copy(keys->events), keys->frame_rate, 1,
                            g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(RgsSourceMotion) motion = rgs_source_motion_new(mapping->source, keys);
    // Controls may hold a pose at rest, which flattening leaves in the joints' rest values.
    for (uint32_t i = 1; flat && i < mapping->source->count; i++) {
        const RgsNode *node = rgs_node_get(flat, mapping->source->nodes[i].id);
        motion->local[i] = node ? node->rest : motion->local[i];
    }
    if (moves_a_pair(mapping, motion)) {
        carry_joints(mapping, motion, carried);
        switch_to_fk(mapping->target, keys, carried->tracks);
    }
    rgs_carry_extras(mapping, keys, carried);
    return carried;
}

void rgs_carried_free(RgsCarried *carried)
{
    if (!carried)
        return;
    g_array_unref(carried->tracks);
    g_array_unref(carried->events);
    g_ptr_array_unref(carried->warnings);
    g_free(carried);
}

RgsId rgs_carried_add(const RgsCarried *carried, RgsDocument *target, const char *name)
{
    RgsClip *clip = rgs_clip_add(target, name);
    clip->frame_rate = carried->frame_rate;
    g_array_append_vals(clip->events, carried->events->data, carried->events->len);
    for (uint32_t i = 0; i < carried->tracks->len; i++) {
        const RgsTrack track = rgs_track_copy(&g_array_index(carried->tracks, RgsTrack, i));
        g_array_append_val(clip->tracks, track);
    }
    return clip->object.id;
}
