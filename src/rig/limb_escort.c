// Takes IK controls along when the hips' travel is moved to the root, or taken out.
#include "rig/limb_match.h"

#include "document/keying.h"
#include "rig/controls.h"
#include "rig/rekey.h"
#include "rig/root_keys.h"

typedef struct Mark {
    RgsId control;
    float time;
    mat4s place; // As the hips see it.
} Mark;

struct RgsEscort {
    RgsDocument *document;
    RgsId clip;
    RgsId hips;
    GArray *marks; // Mark: in order of time for each control.
};

static void zero_control(RgsDocument *document, RgsId clip, RgsId control)
{
    const float start = rgs_clip_range(rgs_clip_get(document, clip)).start;
    for (RgsChannel channel = {control, 0, 0}; channel.property <= RGS_PROPERTY_ROTATION;
         channel.property++) {
        rgs_clip_remove_track(rgs_clip_edit(document, clip), control, channel.property);
        for (channel.component = 0; channel.component < 3; channel.component++) {
            if (rgs_channel_rest(document, channel) != 0)
                rgs_channel_set_key(document, clip, channel, start, 0, NULL);
        }
    }
}

typedef struct LooseEnd {
    const RgsEscort *escort;
    RgsPose *pose;
    const RgsTrack *wanted;
} LooseEnd;

static RgsSample sample_loose_end(const void *data, float time)
{
    const LooseEnd *end = data;
    const RgsId joint = end->wanted->object;
    vec3s wanted;
    rgs_track_sample(end->wanted, time, wanted.raw);
    rgs_pose_evaluate(end->pose, end->escort->document, end->escort->clip, time);
    const vec3s miss = glms_vec3_sub(wanted, rgs_drive_of(end->pose, joint)->driven.translation);
    return (RgsSample){
        time, glms_vec3_add(end->pose->local[rgs_id_slot(joint)].translation, miss), {{0, 0, 0, 1}}};
}

// A loose foot follows what controls do to its leg, but not the leg's own keys, which have now taken some of
// that over. `wanted` is a driven track from before.
static void keep_loose_end(const RgsEscort *escort, RgsPose *pose, const RgsTrack *wanted)
{
    const RgsIkLimb *limb = rgs_drive_limb_of(pose, wanted->object);
    if (!limb || limb->held != wanted->object || limb->held == limb->end ||
        wanted->property != RGS_PROPERTY_TRANSLATION)
        return;
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    g_array_append_vals(times, rgs_track_times(wanted), wanted->key_count);
    const float unit = rgs_largest_scale(rgs_pose_frame(pose, limb->held));
    const LooseEnd end = {escort, pose, wanted};
    g_autoptr(GArray) samples = rgs_samples_take(
        &(RgsSampler){sample_loose_end, &end, 2e-4F / fmaxf(unit, 1e-6F), INFINITY, 180}, times);
    rgs_clip_put_track(rgs_clip_edit(escort->document, escort->clip),
                       rgs_samples_to_track(samples, limb->held, RGS_PROPERTY_TRANSLATION));
}

static void fold_offsets(const RgsEscort *escort, RgsPose *pose)
{
    RgsDocument *document = escort->document;
    g_autoptr(GArray) tracks = rgs_controls_bake(document, pose, rgs_clip_get(document, escort->clip));
    g_autoptr(GArray) folded = rgs_ids_new();
    for (uint32_t i = 0; i < tracks->len; i++) {
        const RgsTrack *track = &g_array_index(tracks, RgsTrack, i);
        const RgsId control = rgs_drive_of(pose, track->object)->fk;
        if (!control || !rgs_node_is_under(document, escort->hips, track->object))
            continue;
        rgs_clip_put_track(rgs_clip_edit(document, escort->clip), rgs_track_copy(track));
        g_array_append_val(folded, control);
    }
    for (uint32_t i = 0; i < folded->len; i++)
        zero_control(document, escort->clip, rgs_ids_at(folded, i));
    rgs_keying_settle(document);
    for (uint32_t i = 0; folded->len > 0 && i < tracks->len; i++)
        keep_loose_end(escort, pose, &g_array_index(tracks, RgsTrack, i));
}

static void mark_limb(const RgsEscort *escort, RgsPose *pose, const RgsIkLimb *limb)
{
    const RgsClip *clip = rgs_clip_get(escort->document, escort->clip);
    g_autoptr(GArray) keyed = g_array_new(FALSE, FALSE, sizeof(float));
    rgs_controls_add_times(pose, clip, limb->end, keyed);
    g_autoptr(GArray) times = rgs_times_fill(keyed, rgs_clip_range(clip), rgs_clip_frame_length(clip) / 2);
    for (uint32_t i = 0; i < times->len; i++) {
        const float time = g_array_index(times, float, i);
        rgs_pose_evaluate(pose, escort->document, escort->clip, time);
        const mat4s to_hips = glms_mat4_inv(rgs_pose_world(pose, escort->hips));
        const Mark marks[] = {
            {limb->handle, time, glms_mat4_mul(to_hips, rgs_pose_world(pose, limb->handle))},
            {limb->pole, time, glms_mat4_mul(to_hips, rgs_pose_world(pose, limb->pole))}};
        g_array_append_vals(escort->marks, marks, limb->pole ? 2 : 1);
    }
}

RgsEscort *rgs_escort_start(RgsDocument *document, RgsId clip, RgsId hips)
{
    RgsEscort *escort = g_new(RgsEscort, 1);
    *escort = (RgsEscort){document, clip, hips, g_array_new(FALSE, FALSE, sizeof(Mark))};
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    if (pose->drive)
        fold_offsets(escort, pose);
    for (uint32_t i = 0; i < rgs_drive_limb_count(pose); i++) {
        const RgsIkLimb *limb = rgs_drive_limb(pose, i);
        if (rgs_node_is_under(document, limb->upper, hips) &&
            rgs_controls_use_ik(document, pose, rgs_clip_get(document, clip), limb->handle))
            mark_limb(escort, pose, limb);
    }
    return escort;
}

// Gives whether any control has come off its mark.
static bool follow_marks(const RgsEscort *escort, RgsRekey *rekey)
{
    g_autoptr(RgsPose) pose = rgs_pose_new(escort->document);
    bool has_moved = false;
    for (uint32_t i = 0; i < escort->marks->len; i++) {
        const Mark *mark = &g_array_index(escort->marks, Mark, i);
        rgs_pose_evaluate(pose, escort->document, escort->clip, mark->time);
        const RgsTransform *old = &pose->local[rgs_id_slot(mark->control)];
        const RgsTransform local = rgs_drive_values_for(
            pose, mark->control, glms_mat4_mul(rgs_pose_world(pose, escort->hips), mark->place));
        has_moved |= glms_vec3_distance(local.translation, old->translation) > 1e-4F ||
                     rgs_rotation_angle(local.rotation, old->rotation) > 0.02F;
        g_autoptr(GArray) values = rgs_channel_values_new();
        rgs_values_put_translation(values, mark->control, local.translation);
        if (rgs_drive_of(pose, mark->control)->control->role == RGS_CONTROL_HANDLE)
            rgs_values_put_rotation(values, escort->document, escort->clip, mark->time, mark->control,
                                    local.rotation);
        rgs_rekey_add(rekey, mark->time, values);
    }
    return has_moved;
}

void rgs_escort_finish(RgsEscort *escort)
{
    g_auto(RgsRekey) rekey = rgs_rekey_start(escort->document, escort->clip);
    const bool has_moved = escort->marks->len > 0 && follow_marks(escort, &rekey);
    for (uint32_t i = 0; has_moved && i < rekey.channels->len; i++)
        rgs_rekey_write(&rekey, rgs_channels_at(rekey.channels, i), 0, 0, false);
    g_array_unref(escort->marks);
    g_free(escort);
}
