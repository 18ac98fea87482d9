// One vector of joints.
#pragma once

#include "runtime/pose.h"
#include "runtime/wide/lanes.h"

LANES_INLINE void load_rows(const float *first, size_t count, Lanes *rows)
{
    UNROLLED
    for (size_t row = 0; row < count; row++)
        rows[row] = lanes_load(first + row * RGS_ROW_LENGTH);
}

LANES_INLINE void store_rows(const Lanes *rows, size_t count, float *first)
{
    UNROLLED
    for (size_t row = 0; row < count; row++)
        lanes_store(first + row * RGS_ROW_LENGTH, rows[row]);
}

LANES_INLINE void normalize(Lanes q[4])
{
    const Lanes factor = lanes_inverse_root(lanes_square(q, RGS_TINY));
    UNROLLED
    for (int i = 0; i < 4; i++)
        q[i] *= factor;
}

// `product` may be `a` or `b`.
LANES_INLINE void multiply(const Lanes a[4], const Lanes b[4], Lanes product[4])
{
    const Lanes x = lanes_madd(a[3], b[0], a[0] * b[3]) + lanes_msub(a[2], b[1], a[1] * b[2]);
    const Lanes y = lanes_madd(a[3], b[1], a[1] * b[3]) + lanes_msub(a[0], b[2], a[2] * b[0]);
    const Lanes z = lanes_madd(a[3], b[2], a[2] * b[3]) + lanes_msub(a[1], b[0], a[0] * b[1]);
    product[3] = lanes_msub(a[0], b[0], a[3] * b[3]) - lanes_madd(a[1], b[1], a[2] * b[2]);
    product[0] = x;
    product[1] = y;
    product[2] = z;
}
