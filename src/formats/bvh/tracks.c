#include "formats/bvh/tracks.h"

#include "document/curve_set.h"

#define SAME_DEGREES 1e-3F

static bool same_angles(vec3s a, vec3s b, float tolerance)
{
    return glms_vec3_max(glms_vec3_abs(glms_vec3_sub(a, b))) <= tolerance;
}

static void append_keys(RgsCurveSet *set, float time, vec3s angles, RgsTangent tangent)
{
    for (int axis = 0; axis < 3; axis++) {
        const RgsKey key = {time, angles.raw[axis], .tangent = tangent};
        g_array_append_val(set->curves[axis].keys, key);
    }
}

// Where a file's angles wrap, as from 179° to -179°, the curves must not sweep the long way. They step
// halfway between the frames, from one spelling of the orientation there to another.
static void bridge(RgsCurveSet *set, const RgsTrack *track, uint32_t frame, vec3s from, vec3s to)
{
    const versors end = rgs_rotation_at(rgs_track_key_value(track, frame));
    if (same_angles(rgs_rotation_to_euler(end, set->order, from), to, 1))
        return;
    const versors middle =
        rgs_rotation_slerp(rgs_rotation_at(rgs_track_key_value(track, frame - 1)), end, 0.5F);
    const float *times = rgs_track_times(track) + frame;
    const float time = (times[-1] + times[0]) / 2;
    const float gap = fmaxf(RGS_SAME_TIME, time * FLT_EPSILON);
    append_keys(set, time - gap, rgs_rotation_to_euler(middle, set->order, from), RGS_TANGENT_STEP);
    append_keys(set, time + gap, rgs_rotation_to_euler(middle, set->order, to), RGS_TANGENT_LINEAR);
}

static RgsCurveSet *curves_of(const RgsTrack *track, const vec3s *angles, RgsRotationOrder order)
{
    RgsCurveSet *set = rgs_curve_set_new(RGS_PROPERTY_ROTATION, 3, order);
    for (int axis = 0; axis < 3; axis++)
        set->curves[axis].keys = rgs_curve_copy(NULL);
    for (uint32_t frame = 0; frame < track->key_count; frame++) {
        if (frame > 0)
            bridge(set, track, frame, angles[frame - 1], angles[frame]);
        append_keys(set, rgs_track_times(track)[frame], angles[frame], RGS_TANGENT_LINEAR);
    }
    for (int axis = 0; axis < 3; axis++)
        rgs_curve_mend(set->curves[axis].keys);
    return set;
}

// Curves take several times the room of the keys, so only angles that the keys do not give back get them.
static void fill_rotation(RgsTrack *track, const vec3s *angles, RgsRotationOrder order)
{
    versors *rotations = g_new(versors, track->key_count);
    bool is_implied = true;
    for (uint32_t frame = 0; frame < track->key_count; frame++) {
        rotations[frame] = rgs_rotation_from_euler(angles[frame], order);
        if (frame > 0)
            rotations[frame] = rgs_rotation_align(rotations[frame], rotations[frame - 1]);
        const vec3s near = frame > 0 ? angles[frame - 1] : glms_vec3_zero();
        is_implied = is_implied && same_angles(rgs_rotation_to_euler(rotations[frame], order, near),
                                               angles[frame], SAME_DEGREES);
    }
    track->width = 4;
    track->values = g_bytes_new_take(rotations, track->key_count * sizeof(versors));
    track->curves = is_implied ? NULL : curves_of(track, angles, order);
}

void rgs_bvh_add_tracks(RgsClip *clip, RgsId node, const RgsBvhTake *take, const RgsBvhJoint *joint,
                        GBytes *times)
{
    for (RgsProperty property = RGS_PROPERTY_TRANSLATION; property <= RGS_PROPERTY_SCALE; property++) {
        const int group = 3 * (int)property;
        if (!rgs_bvh_layout_has(&joint->layout, group))
            continue;
        g_autofree vec3s *vectors = g_new(vec3s, take->frames);
        for (uint32_t frame = 0; frame < take->frames; frame++)
            vectors[frame] = rgs_bvh_group(take, joint, group, frame);
        RgsTrack track = {node, property, .key_count = take->frames, .width = 3, .times = g_bytes_ref(times)};
        if (property == RGS_PROPERTY_ROTATION)
            fill_rotation(&track, vectors, rgs_bvh_layout_order(&joint->layout));
        else
            track.values = g_bytes_new_take(g_steal_pointer(&vectors), take->frames * sizeof(vec3s));
        g_array_append_val(clip->tracks, track);
    }
}
