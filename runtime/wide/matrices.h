// Local matrices are made for a vector of joints at once; then each is multiplied by its parent's, with the
// vector laid over the 16 floats of one matrix.
#pragma once

#include "runtime/wide/joints.h"

enum {
    MATRIX_PARTS = 16 / RGS_LANES
};

// The three rows of each joint's matrix: the four floats of lane i start at [row][i % 4][i - i % 4].
typedef struct LocalRows {
    _Alignas(Lanes) float rows[3][4][RGS_LANES];
} LocalRows;

LANES_INLINE void transpose(Lanes a, Lanes b, Lanes c, Lanes d, float to[4][RGS_LANES])
{
    const Lanes low_even = lanes_low(a, c), low_odd = lanes_low(b, d);
    const Lanes high_even = lanes_high(a, c), high_odd = lanes_high(b, d);
    lanes_store(to[0], lanes_low(low_even, low_odd));
    lanes_store(to[1], lanes_high(low_even, low_odd));
    lanes_store(to[2], lanes_low(high_even, high_odd));
    lanes_store(to[3], lanes_high(high_even, high_odd));
}

LANES_INLINE void make_local_rows(const float *first, LocalRows *local)
{
    Lanes joints[RGS_BLOCK_ROWS];
    load_rows(first, RGS_BLOCK_ROWS, joints);
    const Lanes *t = joints + RGS_TRANSLATION_ROW, *q = joints + RGS_ROTATION_ROW,
                *s = joints + RGS_SCALE_ROW;
    const Lanes x2 = q[0] + q[0], y2 = q[1] + q[1], z2 = q[2] + q[2];
    const Lanes wx = q[3] * x2, wy = q[3] * y2, wz = q[3] * z2;
    const Lanes not_xx = lanes_madd(-q[0], x2, lanes_all(1)), not_yy = lanes_madd(-q[1], y2, lanes_all(1));
    transpose(lanes_madd(-q[2], z2, not_yy) * s[0], lanes_madd(q[0], y2, -wz) * s[1],
              lanes_madd(q[0], z2, wy) * s[2], t[0], local->rows[0]);
    transpose(lanes_madd(q[0], y2, wz) * s[0], lanes_madd(-q[2], z2, not_xx) * s[1],
              lanes_madd(q[1], z2, -wx) * s[2], t[1], local->rows[1]);
    transpose(lanes_madd(q[0], z2, -wy) * s[0], lanes_madd(q[1], z2, wx) * s[1],
              lanes_madd(-q[1], y2, not_xx) * s[2], t[2], local->rows[2]);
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
        Lanes sum = columns[0] * lanes_spread(x, part);
        sum = lanes_madd(columns[1], lanes_spread(y, part), sum);
        sum = lanes_madd(columns[2], lanes_spread(z, part), sum);
        parts[part] =
            part < MATRIX_PARTS - 1 ? sum : lanes_madd(columns[3], lanes_spread(last_row, part), sum);
    }
    UNROLLED
    for (int part = 0; part < MATRIX_PARTS; part++)
        lanes_store(product->columns[part * RGS_LANES / 4], parts[part]);
}

static LANES_TARGET void to_model(const RgsLocalPose *pose, const RgsMatrix *place, RgsMatrix *models,
                                  const RgsMatrix *upcoming)
{
    const uint32_t count = pose->rig->header.joint_count;
    const uint32_t *parents = pose->rig->parents;
    for (uint32_t first = 0; first < count; first += RGS_LANES) {
        LocalRows local;
        make_local_rows(pose->floats + rgs_place_of(first, 0), &local);
        UNROLLED
        for (uint32_t lane = 0; lane < RGS_LANES; lane++) {
            const size_t joint = (size_t)first + lane;
            if (joint >= count)
                break;
            if (upcoming)
                __builtin_prefetch(upcoming + joint, 1);
            const RgsMatrix *parent = parents[joint] == RGS_NO_INDEX ? place : &models[parents[joint]];
            const uint32_t vector = lane % 4, group = lane - vector;
            compose(parent, &local.rows[0][vector][group], &local.rows[1][vector][group],
                    &local.rows[2][vector][group], &models[joint]);
        }
    }
}

static LANES_TARGET void skin_matrices(const RgsRigSkin *skin, const RgsMatrix *models, RgsMatrix *matrices)
{
    const uint32_t *joints = skin->joints;
    const RgsAffine *binds = skin->inverse_binds;
    for (uint32_t i = 0, count = skin->file->joint_count; i < count; i++)
        compose(&models[joints[i]], binds[i].rows[0], binds[i].rows[1], binds[i].rows[2], &matrices[i]);
}
