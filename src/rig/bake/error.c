#include "rig/bake/baker.h"

#define SHELL_SHARE 0.05F

// Keys, and the moments where a straight line is furthest from a curve or from a spherical path.
static const float shares[] = {0, 0.21F, 0.5F, 0.79F};

static GArray *list_key_times(const RgsClip *clip)
{
    GArray *times = rgs_floats_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (g_hash_table_add(seen, track->times))
            g_array_append_vals(times, rgs_track_times(track), track->key_count);
    }
    rgs_times_settle(times);
    return times;
}

static float joint_error(const mat4s *wanted, const RgsMatrix *got, float shell)
{
    vec3s misses[4];
    for (int i = 0; i < 4; i++) {
        const float *column = got->columns[i];
        misses[i] = glms_vec3_sub((vec3s){{column[0], column[1], column[2]}}, glms_vec3(wanted->col[i]));
    }
    float most = glms_vec3_norm(misses[3]);
    const float scale = rgs_largest_scale(*wanted);
    for (int axis = 0; axis < 3 && scale > 1e-6F; axis++)
        most = fmaxf(most,
                     glms_vec3_norm(glms_vec3_add(misses[3], glms_vec3_scale(misses[axis], shell / scale))));
    return most;
}

float rgs_bake_error(const RgsDocument *document, const RgsClip *clip, const RgsRig *rig,
                     const RgsAnimation *animation, float size)
{
    g_autoptr(GArray) times = list_key_times(clip);
    g_autoptr(RgsPose) wanted = rgs_pose_new(document);
    g_autoptr(RgsLocalPose) pose = rgs_local_pose_new(rig);
    g_autofree RgsMatrix *models = g_new(RgsMatrix, rgs_rig_joint_count(rig));
    float most = 0;
    for (size_t moment = 0; moment + G_N_ELEMENTS(shares) <= times->len * G_N_ELEMENTS(shares); moment++) {
        const float *key = &g_array_index(times, float, moment / G_N_ELEMENTS(shares));
        const float share = shares[moment % G_N_ELEMENTS(shares)];
        const float time = share > 0 ? glm_lerp(key[0], key[1], share) : key[0];
        rgs_pose_apply_clip(wanted, clip, time);
        rgs_pose_update_world(wanted);
        rgs_animation_sample(animation, time - rgs_animation_info(animation).start, 0, pose);
        rgs_local_pose_to_model(pose, NULL, models);
        for (uint32_t joint = 0; joint < rgs_rig_joint_count(rig); joint++) {
            const mat4s *world = &wanted->world[rgs_rig_joint(rig, joint).node];
            most = fmaxf(most, joint_error(world, &models[joint], SHELL_SHARE * size));
        }
    }
    return most;
}
