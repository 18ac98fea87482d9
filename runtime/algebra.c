#include "runtime/algebra.h"

const RgsMatrix rgs_identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

RgsMatrix rgs_joint_transform_to_matrix(const RgsJointTransform *transform)
{
    const float *q = transform->rotation, *s = transform->scale, *t = transform->translation;
    const float xx = 2 * q[0] * q[0], yy = 2 * q[1] * q[1], zz = 2 * q[2] * q[2];
    const float xy = 2 * q[0] * q[1], xz = 2 * q[0] * q[2], yz = 2 * q[1] * q[2];
    const float wx = 2 * q[3] * q[0], wy = 2 * q[3] * q[1], wz = 2 * q[3] * q[2];
    return (RgsMatrix){{{(1 - yy - zz) * s[0], (xy + wz) * s[0], (xz - wy) * s[0], 0},
                        {(xy - wz) * s[1], (1 - xx - zz) * s[1], (yz + wx) * s[1], 0},
                        {(xz + wy) * s[2], (yz - wx) * s[2], (1 - xx - yy) * s[2], 0},
                        {t[0], t[1], t[2], 1}}};
}

RgsMatrix rgs_matrix_multiply(const RgsMatrix *a, const RgsMatrix *b)
{
    RgsMatrix product;
    for (int column = 0; column < 4; column++) {
        const float *by = b->columns[column];
        for (int row = 0; row < 4; row++) {
            product.columns[column][row] =
                a->columns[0][row] * by[0] + a->columns[1][row] * by[1] + a->columns[2][row] * by[2];
        }
    }
    for (int row = 0; row < 4; row++)
        product.columns[3][row] += a->columns[3][row];
    return product;
}

RgsInverse rgs_matrix_invert(const RgsMatrix *matrix)
{
    const RgsVector x = rgs_vector_at(matrix->columns[0]);
    const RgsVector y = rgs_vector_at(matrix->columns[1]);
    const RgsVector z = rgs_vector_at(matrix->columns[2]);
    const float volume = rgs_vector_dot(x, rgs_vector_cross(y, z));
    if (!isnormal(volume))
        return (RgsInverse){0};
    return (RgsInverse){{rgs_vector_scale(rgs_vector_cross(y, z), 1 / volume),
                         rgs_vector_scale(rgs_vector_cross(z, x), 1 / volume),
                         rgs_vector_scale(rgs_vector_cross(x, y), 1 / volume)},
                        copysignf(1, volume)};
}
