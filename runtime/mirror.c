#include "runtime/mirror.h"

static void transform(const float columns[3][3], const float from[3], float to[3])
{
    for (int row = 0; row < 3; row++)
        to[row] = columns[0][row] * from[0] + columns[1][row] * from[1] + columns[2][row] * from[2];
}

static void multiply(const float a[4], const float b[4], float product[4])
{
    product[0] = a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1];
    product[1] = a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0];
    product[2] = a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3];
    product[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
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
    multiply(rule->rotation_before, from, turned);
    multiply(turned, rule->rotation_after, to);
}

void rgs_mirror_scale(const RgsMirrorRule *rule, const float from[3], float to[3])
{
    transform(rule->scale, from, to);
}
