// Splits a node's corrections into the runtime's rule, or samples them where they do not split.
#include "rig/mirror_private.h"

#include "rig/times.h"

#include <string.h>

#define SAMPLES_PER_SECOND 60.0F
#define SKEW_TOLERANCE 1e-3F

enum {
    MOST_STEPS_BETWEEN_KEYS = 240
};

static mat3s diagonal(vec3s values)
{
    return (mat3s){{{values.x, 0, 0}, {0, values.y, 0}, {0, 0, values.z}}};
}

static vec3s signs_of(vec3s scale)
{
    return (vec3s){{copysignf(1, scale.x), copysignf(1, scale.y), copysignf(1, scale.z)}};
}

// The orthogonal matrix nearest to `matrix`, by Newton's iteration.
static mat3s orthogonal_part(mat3s matrix)
{
    for (int step = 0; step < 10; step++) {
        const float size = cbrtf(fabsf(glms_mat3_det(matrix)));
        if (!isnormal(size))
            return glms_mat3_identity();
        matrix = glms_mat3_scale(matrix, 1 / size);
        const mat3s other = glms_mat3_transpose(glms_mat3_inv(matrix));
        for (int axis = 0; axis < 3; axis++)
            matrix.col[axis] = glms_vec3_center(matrix.col[axis], other.col[axis]);
    }
    return matrix;
}

// A matrix as orthogonal axes with a length along each.
typedef struct Split {
    mat3s axes;
    vec3s lengths;
    float skew; // What is left over.
} Split;

static Split split(mat3s matrix)
{
    Split parts = {.axes = orthogonal_part(matrix)};
    for (int axis = 0; axis < 3; axis++) {
        parts.lengths.raw[axis] = glms_vec3_dot(parts.axes.col[axis], matrix.col[axis]);
        parts.skew =
            MAX(parts.skew, glms_vec3_distance(glms_vec3_normalize(matrix.col[axis]), parts.axes.col[axis]));
    }
    return parts;
}

// Of an orthogonal matrix, or of its negative if that is the rotation.
static versors rotation_of(mat3s axes)
{
    const mat3s proper = glms_mat3_scale(axes, copysignf(1, glms_mat3_det(axes)));
    mat4s matrix = glms_mat4_identity();
    for (int axis = 0; axis < 3; axis++)
        matrix.col[axis] = glms_vec4(proper.col[axis], 0);
    return rgs_transform_from_matrix(matrix, glms_vec3_one()).rotation;
}

// Each axis takes the scale of the source's axes as far as it lies along them.
static void fill_scale(RgsJointMirror *mirror, const Split *after, float growth, vec3s from_signs,
                       vec3s to_signs)
{
    for (int to = 0; to < 3; to++) {
        float factor = growth * after->lengths.raw[to];
        factor = fabsf(factor - 1) < 1e-4F ? 1 : factor;
        for (int from = 0; from < 3; from++) {
            const float along = after->axes.raw[to][from];
            mirror->rule.scale[from][to] = factor * along * along * from_signs.raw[from] * to_signs.raw[to];
            mirror->misalignment =
                MAX(mirror->misalignment, fabsf(along * after->axes.raw[to][(from + 1) % 3]));
        }
    }
}

// The signs of scale are taken out of the rotation, so that each side keeps its own.
RgsJointMirror rgs_joint_mirror_make(const RgsNodeSymmetry *symmetry, const RgsNode *node,
                                     const RgsNode *source)
{
    const mat3s linear = glms_mat4_pick3(symmetry->before);
    const Split before = split(linear);
    const Split after = split(symmetry->after);
    const float spread = glms_vec3_max(before.lengths) / glms_vec3_min(before.lengths) - 1;
    RgsJointMirror mirror = {.is_coupled = MAX(spread, MAX(before.skew, after.skew)) > SKEW_TOLERANCE};
    memcpy(mirror.rule.translation, linear.raw, sizeof linear.raw);
    memcpy(mirror.rule.offset, symmetry->before.col[3].raw, sizeof mirror.rule.offset);

    const vec3s from_signs = signs_of(source->rest.scale);
    vec3s to_signs = signs_of(node->rest.scale);
    const mat3s turn = glms_mat3_mul(glms_mat3_mul(diagonal(from_signs), after.axes), diagonal(to_signs));
    if (glms_mat3_det(turn) * glms_mat3_det(before.axes) < 0)
        to_signs = glms_vec3_negate(to_signs);
    fill_scale(&mirror, &after, glms_vec3_dot(before.lengths, glms_vec3_one()) / 3, from_signs, to_signs);

    // Of q and -q, the one that blends with the node's other clips in engines that do not check.
    const versors first = rotation_of(before.axes);
    const versors like =
        glms_quat_mul(glms_quat_conjugate(glms_quat_mul(first, source->rest.rotation)), node->rest.rotation);
    const versors last = rgs_rotation_align(rotation_of(turn), like);
    memcpy(mirror.rule.rotation_before, first.raw, sizeof first.raw);
    memcpy(mirror.rule.rotation_after, last.raw, sizeof last.raw);
    return mirror;
}

RgsTransform rgs_joint_mirror_whole(const RgsNodeSymmetry *symmetry, const RgsNode *node,
                                    const RgsTransform *from)
{
    const mat4s moved = glms_mat4_mul(symmetry->before, rgs_transform_to_matrix(from));
    const mat3s linear = glms_mat3_mul(glms_mat4_pick3(moved), symmetry->after);
    const vec3s signs = signs_of(node->rest.scale);
    const Split parts = split(glms_mat3_mul(linear, diagonal(signs)));
    const vec3s lengths = glms_vec3_scale(parts.lengths, copysignf(1, glms_mat3_det(parts.axes)));
    return (RgsTransform){glms_vec3(moved.col[3]), rotation_of(parts.axes), glms_vec3_mul(lengths, signs)};
}

static void add_sample_times(GArray *times, const RgsTrack *track)
{
    const float *keys = rgs_track_times(track);
    g_array_append_vals(times, keys, track->key_count);
    for (uint32_t key = 1; key < track->key_count; key++) {
        const float span = keys[key] - keys[key - 1];
        if (track->interpolation == RGS_INTERPOLATION_STEP) {
            const float just_before = keys[key] - MIN(1e-4F, span / 2);
            g_array_append_val(times, just_before);
            continue;
        }
        const int steps = (int)MIN(roundf(span * SAMPLES_PER_SECOND), MOST_STEPS_BETWEEN_KEYS);
        for (int step = 1; step < steps; step++) {
            const float time = keys[key - 1] + span * (float)step / (float)steps;
            g_array_append_val(times, time);
        }
    }
}

static GArray *sample_times(const RgsTrack *rotation, const RgsTrack *scale)
{
    GArray *times = g_array_new(FALSE, FALSE, sizeof(float));
    add_sample_times(times, rotation);
    add_sample_times(times, scale);
    rgs_times_settle(times);
    return times;
}

void rgs_joint_mirror_resample(const RgsNodeSymmetry *symmetry, const RgsNode *node, const RgsTrack *rotation,
                               const RgsTrack *scale, GArray *tracks)
{
    g_autoptr(GArray) sampled = sample_times(rotation, scale);
    const float *times = (const float *)sampled->data;
    g_autofree versors *rotations = g_new(versors, sampled->len);
    g_autofree vec3s *scales = g_new(vec3s, sampled->len);
    for (uint32_t i = 0; i < sampled->len; i++) {
        RgsTransform from = RGS_TRANSFORM_IDENTITY;
        rgs_track_sample(rotation, times[i], from.rotation.raw);
        rgs_track_sample(scale, times[i], from.scale.raw);
        const RgsTransform to = rgs_joint_mirror_whole(symmetry, node, &from);
        rotations[i] = rgs_rotation_align(to.rotation, i > 0 ? rotations[i - 1] : node->rest.rotation);
        scales[i] = to.scale;
    }
    RgsTrack made[] = {
        rgs_track_make(node->object.id, RGS_PROPERTY_ROTATION, RGS_INTERPOLATION_LINEAR, sampled->len, 4,
                       times, (const float *)rotations),
        rgs_track_make(node->object.id, RGS_PROPERTY_SCALE, RGS_INTERPOLATION_LINEAR, sampled->len, 3, times,
                       (const float *)scales),
    };
    g_bytes_unref(made[1].times);
    made[1].times = g_bytes_ref(made[0].times);
    g_array_append_vals(tracks, made, G_N_ELEMENTS(made));
}
