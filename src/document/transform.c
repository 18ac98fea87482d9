#include "document/transform.h"

#include <glib.h>

#define DEGREES_PER_RADIAN (180.0 / G_PI)

const char *const rgs_rotation_order_names[] = {"xyz", "yzx", "zxy", "xzy", "yxz", "zyx", NULL};

static int order_axis(RgsRotationOrder order, int step)
{
    return rgs_rotation_order_names[order][step] - 'x';
}

mat4s rgs_transform_to_matrix(const RgsTransform *transform)
{
    mat4s matrix = glms_quat_mat4(rgs_rotation_normalize(transform->rotation));
    for (int axis = 0; axis < 3; axis++)
        matrix.col[axis] = glms_vec4_scale(matrix.col[axis], transform->scale.raw[axis]);
    matrix.col[3] = glms_vec4(transform->translation, 1);
    return matrix;
}

// Divides by the largest component, which is the only one sure to be far from zero.
static versors rotation_from_axes(const vec3s axes[3])
{
    const float trace = axes[0].x + axes[1].y + axes[2].z;
    if (trace > 0) {
        return rgs_rotation_normalize(
            (versors){{axes[1].z - axes[2].y, axes[2].x - axes[0].z, axes[0].y - axes[1].x, 1 + trace}});
    }
    int i = axes[1].y > axes[0].x ? 1 : 0;
    i = axes[2].z > axes[i].raw[i] ? 2 : i;
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    versors rotation = {.w = axes[j].raw[k] - axes[k].raw[j]};
    rotation.raw[i] = 1 + 2 * axes[i].raw[i] - trace;
    rotation.raw[j] = axes[i].raw[j] + axes[j].raw[i];
    rotation.raw[k] = axes[i].raw[k] + axes[k].raw[i];
    return rgs_rotation_normalize(rotation);
}

RgsTransform rgs_transform_from_matrix(mat4s matrix, vec3s signs_like)
{
    RgsTransform transform = {.translation = glms_vec3(matrix.col[3])};
    vec3s axes[3];
    for (int axis = 0; axis < 3; axis++) {
        const vec3s column = glms_vec3(matrix.col[axis]);
        const float length = copysignf(glms_vec3_norm(column), signs_like.raw[axis]);
        transform.scale.raw[axis] = length;
        axes[axis] = length != 0 ? glms_vec3_divs(column, length) : column;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (transform.scale.raw[axis] == 0)
            axes[axis] = glms_vec3_cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
    }
    if (glms_vec3_dot(glms_vec3_cross(axes[0], axes[1]), axes[2]) < 0) {
        transform.scale.x = -transform.scale.x;
        axes[0] = glms_vec3_negate(axes[0]);
    }
    transform.rotation = rotation_from_axes(axes);
    return transform;
}

static versors weighted_sum(versors a, float a_weight, versors b, float b_weight)
{
    for (int i = 0; i < 4; i++)
        a.raw[i] = a.raw[i] * a_weight + b.raw[i] * b_weight;
    return a;
}

static float length_of(versors rotation)
{
    return sqrtf(glms_quat_dot(rotation, rotation));
}

versors rgs_rotation_normalize(versors rotation)
{
    const float length = length_of(rotation);
    return length > 0 ? weighted_sum(rotation, 1 / length, rotation, 0) : (versors){{0, 0, 0, 1}};
}

versors rgs_rotation_align(versors rotation, versors like)
{
    return glms_quat_dot(rotation, like) < 0 ? weighted_sum(rotation, -1, rotation, 0) : rotation;
}

// The arc between two unit quaternions. An arc cosine would lose all small angles.
static float arc_between(versors a, versors b)
{
    return 2 * atan2f(length_of(weighted_sum(a, 1, b, -1)), length_of(weighted_sum(a, 1, b, 1)));
}

versors rgs_rotation_slerp(versors from, versors to, float share)
{
    from = rgs_rotation_normalize(from);
    to = rgs_rotation_align(rgs_rotation_normalize(to), from);
    const float arc = arc_between(from, to);
    if (arc < 1e-3F)
        return rgs_rotation_normalize(weighted_sum(from, 1 - share, to, share));
    return rgs_rotation_normalize(weighted_sum(from, sinf((1 - share) * arc), to, sinf(share * arc)));
}

float rgs_rotation_angle(versors from, versors to)
{
    from = rgs_rotation_normalize(from);
    return glm_deg(2 * arc_between(from, rgs_rotation_align(rgs_rotation_normalize(to), from)));
}

versors rgs_rotation_from_euler(vec3s degrees, RgsRotationOrder order)
{
    versors rotation = {{0, 0, 0, 1}};
    for (int step = 0; step < 3; step++) {
        const int axis = order_axis(order, step);
        const double half = degrees.raw[axis] / DEGREES_PER_RADIAN / 2;
        versors turn = {.w = (float)cos(half)};
        turn.raw[axis] = (float)sin(half);
        rotation = glms_quat_mul(turn, rotation);
    }
    return rotation;
}

static float nearest_turn(double degrees, float near)
{
    return (float)(degrees + 360 * round((near - degrees) / 360)) + 0.0F;
}

// The half sum and half difference of the outer angles each come from one atan2, which stays exact up to
// gimbal lock. There one of the two is free, and is taken from `near`.
vec3s rgs_rotation_to_euler(versors rotation, RgsRotationOrder order, vec3s near)
{
    const int i = order_axis(order, 0);
    const int j = order_axis(order, 1);
    const int k = order_axis(order, 2);
    const double parity = j == (i + 1) % 3 ? 1 : -1;
    const versors q = rgs_rotation_normalize(rotation);
    const double sum_cosine = (double)q.w - q.raw[j];
    const double sum_sine = q.raw[i] + parity * q.raw[k];
    const double difference_cosine = (double)q.w + q.raw[j];
    const double difference_sine = parity * q.raw[k] - q.raw[i];
    const double sum_size = hypot(sum_sine, sum_cosine);
    const double difference_size = hypot(difference_sine, difference_cosine);
    const double locked = 1e-6;
    const double sum = sum_size < locked ? (parity * near.raw[k] + near.raw[i]) / 2
                                         : atan2(sum_sine, sum_cosine) * DEGREES_PER_RADIAN;
    const double difference = difference_size < locked
                                  ? (parity * near.raw[k] - near.raw[i]) / 2
                                  : atan2(difference_sine, difference_cosine) * DEGREES_PER_RADIAN;
    const double middle = 2 * atan2(difference_size, sum_size) * DEGREES_PER_RADIAN - 90;

    vec3s choices[2];
    for (int over = 0; over < 2; over++) {
        choices[over].raw[i] = nearest_turn(sum - difference + 180 * over, near.raw[i]);
        choices[over].raw[j] = nearest_turn(over ? 180 - middle : middle, near.raw[j]);
        choices[over].raw[k] = nearest_turn(parity * (sum + difference) + 180 * over, near.raw[k]);
    }
    return choices[glms_vec3_distance2(choices[1], near) < glms_vec3_distance2(choices[0], near)];
}
