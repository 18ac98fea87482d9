// Vectors, quaternions and matrices, one at a time. Internal to the runtime.
#pragma once

#include "rigstep/runtime.h"

#include <math.h>

// Added to a squared length before dividing by its root, so that zero gives no NaN.
#define RGS_TINY 1e-30F
#define RGS_WHOLE_TURN 6.283185307179586

typedef struct RgsVector {
    float x, y, z;
} RgsVector;

static inline RgsVector rgs_vector_at(const float *values)
{
    return (RgsVector){values[0], values[1], values[2]};
}

static inline void rgs_vector_store(RgsVector vector, float *values)
{
    values[0] = vector.x;
    values[1] = vector.y;
    values[2] = vector.z;
}

static inline RgsVector rgs_vector_scale(RgsVector a, float factor)
{
    return (RgsVector){a.x * factor, a.y * factor, a.z * factor};
}

static inline RgsVector rgs_vector_add(RgsVector a, RgsVector b)
{
    return (RgsVector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline RgsVector rgs_vector_subtract(RgsVector a, RgsVector b)
{
    return (RgsVector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline float rgs_vector_dot(RgsVector a, RgsVector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline RgsVector rgs_vector_cross(RgsVector a, RgsVector b)
{
    return (RgsVector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float rgs_vector_length(RgsVector a)
{
    return sqrtf(rgs_vector_dot(a, a));
}

// Zero stays zero.
static inline RgsVector rgs_vector_normalize(RgsVector a)
{
    return rgs_vector_scale(a, 1 / sqrtf(rgs_vector_dot(a, a) + RGS_TINY));
}

// For the turn of a huge step, whose square a float cannot hold.
static inline double rgs_vector_wide_length(RgsVector a)
{
    return sqrt((double)a.x * a.x + (double)a.y * a.y + (double)a.z * a.z);
}

static inline RgsVector rgs_vector_wide_normalize(RgsVector a)
{
    return rgs_vector_scale(a, (float)(1 / (rgs_vector_wide_length(a) + RGS_TINY)));
}

static inline RgsVector rgs_vector_rotate(RgsVector a, const float rotation[4])
{
    const RgsVector axis = rgs_vector_at(rotation);
    const RgsVector twice = rgs_vector_scale(rgs_vector_cross(axis, a), 2);
    return rgs_vector_add(rgs_vector_add(a, rgs_vector_scale(twice, rotation[3])),
                          rgs_vector_cross(axis, twice));
}

static inline float rgs_quaternion_dot(const float a[4], const float b[4])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static inline void rgs_quaternion_normalize(float rotation[4])
{
    const float factor = 1 / sqrtf(rgs_quaternion_dot(rotation, rotation) + RGS_TINY);
    for (int i = 0; i < 4; i++)
        rotation[i] *= factor;
}

// `product` may be `a` or `b`.
static inline void rgs_quaternion_multiply(const float a[4], const float b[4], float product[4])
{
    const RgsVector axis = {a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
                            a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
                            a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3]};
    product[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
    rgs_vector_store(axis, product);
}

// `axis` is of unit length.
static inline void rgs_quaternion_about(RgsVector axis, float angle, float rotation[4])
{
    rgs_vector_store(rgs_vector_scale(axis, sinf(angle / 2)), rotation);
    rotation[3] = cosf(angle / 2);
}

extern const RgsMatrix rgs_identity;

// `b` is affine.
RgsMatrix rgs_matrix_multiply(const RgsMatrix *a, const RgsMatrix *b);

// Takes directions from model space into the space that a matrix leads from.
typedef struct RgsInverse {
    RgsVector rows[3]; // Zeros if the matrix is flat.
    float handedness;  // −1 if it reflects, which reverses the sense of a turn; 0 if it is flat.
} RgsInverse;

RgsInverse rgs_matrix_invert(const RgsMatrix *matrix);

static inline RgsVector rgs_inverse_direction(const RgsInverse *inverse, RgsVector a)
{
    return (RgsVector){rgs_vector_dot(inverse->rows[0], a), rgs_vector_dot(inverse->rows[1], a),
                       rgs_vector_dot(inverse->rows[2], a)};
}

// The turn in that space which shows as `angle` about `axis` in model space.
static inline void rgs_inverse_turn(const RgsInverse *inverse, RgsVector axis, float angle, float rotation[4])
{
    const RgsVector own = rgs_vector_normalize(rgs_inverse_direction(inverse, axis));
    rgs_quaternion_about(own, inverse->handedness == 0 ? 0 : angle * inverse->handedness, rotation);
}
