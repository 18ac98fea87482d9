// Local matrices are made for a vector of joints at once; then each is multiplied by its parent's, with the
// vector laid over the 16 floats of one matrix.
#pragma once

#include "runtime/wide/joints.h"

enum {
    MATRIX_PARTS = 16 / RGS_LANES
};

// The three rows of each matrix in a batch: the four floats of joint i start at [row][i % 4][i - i % 4].
typedef struct LocalRows {
    _Alignas(Lanes) float rows[3][4 * RGS_BATCH_JOINTS];
} LocalRows;

LANES_INLINE void transpose(Lanes a, Lanes b, Lanes c, Lanes d, float *to)
{
    const Lanes low_even = lanes_low(a, c), low_odd = lanes_low(b, d);
    const Lanes high_even = lanes_high(a, c), high_odd = lanes_high(b, d);
    lanes_store(to, lanes_low(low_even, low_odd));
    lanes_store(to + RGS_BATCH_JOINTS, lanes_high(low_even, low_odd));
    lanes_store(to + (size_t)2 * RGS_BATCH_JOINTS, lanes_low(high_even, high_odd));
    lanes_store(to + (size_t)3 * RGS_BATCH_JOINTS, lanes_high(high_even, high_odd));
}

LANES_INLINE void make_local_rows(const float *first, LocalRows *local, uint32_t lane)
{
    Lanes joints[RGS_BLOCK_ROWS];
    load_rows(first, RGS_BLOCK_ROWS, joints);
    const Lanes *t = joints + RGS_TRANSLATION_ROW, *q = joints + RGS_ROTATION_ROW,
                *s = joints + RGS_SCALE_ROW;
    const Lanes x2 = q[0] + q[0], y2 = q[1] + q[1], z2 = q[2] + q[2];
    const Lanes wx = q[3] * x2, wy = q[3] * y2, wz = q[3] * z2;
    const Lanes not_xx = lanes_madd(-q[0], x2, lanes_all(1)), not_yy = lanes_madd(-q[1], y2, lanes_all(1));
    transpose(lanes_madd(-q[2], z2, not_yy) * s[0], lanes_madd(q[0], y2, -wz) * s[1],
              lanes_madd(q[0], z2, wy) * s[2], t[0], local->rows[0] + lane);
    transpose(lanes_madd(q[0], y2, wz) * s[0], lanes_madd(-q[2], z2, not_xx) * s[1],
              lanes_madd(q[1], z2, -wx) * s[2], t[1], local->rows[1] + lane);
    transpose(lanes_madd(q[0], z2, -wy) * s[0], lanes_madd(q[1], z2, wx) * s[1],
              lanes_madd(-q[1], y2, not_xx) * s[2], t[2], local->rows[2] + lane);
}

// `product` is `left` times the affine matrix with those rows.
LANES_INLINE void compose(const RgsMatrix *left, const float *x, const float *y, const float *z,
                          RgsMatrix *product)
{
    static const float last_row[4] = {0, 0, 0, 1};
    Lanes columns[4], parts[MATRIX_PARTS];
    UNROLLED
    for (int i = 0; i < 4; i++)
        columns[i] = lanes_repeat(left->columns[i]);
    UNROLLED
    for (int part = 0; part < MATRIX_PARTS; part++) {
        // Two short chains, since a child's product waits for this one.
        const Lanes near = lanes_madd(columns[1], lanes_spread(y, part), columns[0] * lanes_spread(x, part));
        const Lanes far = lanes_spread(z, part);
        parts[part] = part < MATRIX_PARTS - 1
                          ? lanes_madd(columns[2], far, near)
                          : lanes_madd(columns[2], far, columns[3] * lanes_spread(last_row, part)) + near;
    }
    UNROLLED
    for (int part = 0; part < MATRIX_PARTS; part++)
        lanes_store(product->columns[part * RGS_LANES / 4], parts[part]);
}

LANES_INLINE RgsMatrix *matrix_at(RgsMatrix *models, uint32_t bytes)
{
    return (RgsMatrix *)((char *)models + bytes);
}

LANES_INLINE void take_step(const RgsMatrix *parent, const LocalRows *local, const RgsModelStep *step,
                            RgsMatrix *models)
{
    const size_t at = step->local;
    compose(parent, &local->rows[0][at], &local->rows[1][at], &local->rows[2][at],
            matrix_at(models, step->joint));
}

static LANES_TARGET void to_model(const RgsLocalPose *pose, const RgsMatrix *place, RgsMatrix *models)
{
    const uint32_t joint_count = pose->rig->header.joint_count;
    for (uint32_t first = 0; first < joint_count; first += RGS_BATCH_JOINTS) {
        const uint32_t count =
            joint_count - first < RGS_BATCH_JOINTS ? joint_count - first : RGS_BATCH_JOINTS;
        LocalRows local;
        for (uint32_t lane = 0; lane < count; lane += RGS_LANES)
            make_local_rows(pose->floats + rgs_place_of(first + lane, 0), &local, lane);
        const RgsModelStep *step = pose->rig->steps + first, *end = step + count;
        for (; step < end && step->parent == RGS_NO_INDEX; step++)
            take_step(place, &local, step, models);
        _Pragma("GCC unroll 2") for (; step < end; step++)
            take_step(matrix_at(models, step->parent), &local, step, models);
    }
}

static LANES_TARGET void skin_matrices(const RgsRigSkin *skin, const RgsMatrix *models, RgsMatrix *matrices)
{
    const uint32_t *joints = skin->joints;
    const RgsAffine *binds = skin->inverse_binds;
    for (uint32_t i = 0, count = skin->file->joint_count; i < count; i++)
        compose(&models[joints[i]], binds[i].rows[0], binds[i].rows[1], binds[i].rows[2], &matrices[i]);
}
