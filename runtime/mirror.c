#include "runtime/mirror.h"

#include "runtime/algebra.h"

static void transform(const float columns[3][3], const float from[3], float to[3])
{
    for (int row = 0; row < 3; row++)
        to[row] = columns[0][row] * from[0] + columns[1][row] * from[1] + columns[2][row] * from[2];
}

void rgs_mirror_translation(const RgsMirrorRule *rule, const float from[3], float to[3])
{
    transform(rule->translation, from, to);
    for (int axis = 0; axis < 3; axis++)
        to[axis] += rule->offset[axis];
}

void rgs_mirror_velocity(const RgsMirrorRule *rule, const float from[3], float to[3])
{
    transform(rule->translation, from, to);
}

void rgs_mirror_rotation(const RgsMirrorRule *rule, const float from[4], float to[4])
{
    float turned[4];
    rgs_quaternion_multiply(rule->rotation_before, from, turned);
    rgs_quaternion_multiply(turned, rule->rotation_after, to);
}

void rgs_mirror_scale(const RgsMirrorRule *rule, const float from[3], float to[3])
{
    transform(rule->scale, from, to);
}
