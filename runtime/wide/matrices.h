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

// Scales and translations are loaded where they are used, since registers are short.
LANES_INLINE void store_row(Lanes x, Lanes y, Lanes z, const float *joints, size_t axis, float *to)
{
    Lanes scale[3];
    load_rows(joints + (size_t)RGS_SCALE_ROW * RGS_ROW_LENGTH, 3, scale);
    transpose(x * scale[0], y * scale[1], z * scale[2],
              lanes_load(joints + (RGS_TRANSLATION_ROW + axis) * RGS_ROW_LENGTH), to);
}

LANES_INLINE void make_local_rows(const float *joints, LocalRows *local, uint32_t lane)
{
    OPAQUE(joints);
    Lanes q[4];
    load_rows(joints + (size_t)RGS_ROTATION_ROW * RGS_ROW_LENGTH, 4, q);
    const Lanes x2 = q[0] + q[0], y2 = q[1] + q[1], z2 = q[2] + q[2];
    const Lanes xy = q[0] * y2, xz = q[0] * z2, yz = q[1] * z2;
    const Lanes not_xx = lanes_msub(q[0], x2, lanes_all(1)), not_yy = lanes_msub(q[1], y2, lanes_all(1));
    store_row(lanes_msub(q[2], z2, not_yy), lanes_msub(q[3], z2, xy), lanes_madd(q[3], y2, xz), joints, 0,
              local->rows[0] + lane);
    store_row(lanes_madd(q[3], z2, xy), lanes_msub(q[2], z2, not_xx), lanes_msub(q[3], x2, yz), joints, 1,
              local->rows[1] + lane);
    store_row(lanes_msub(q[3], y2, xz), lanes_madd(q[3], x2, yz), lanes_msub(q[1], y2, not_xx), joints, 2,
              local->rows[2] + lane);
}

// The last part of a matrix, with zeros for all but its last column.
LANES_INLINE Lanes last_column(const RgsMatrix *matrix)
{
    LaneBits is_last = {0};
    UNROLLED
    for (int lane = RGS_LANES - 4; lane < RGS_LANES; lane++)
        is_last[lane] = -1;
    return (Lanes)((LaneBits)lanes_load(matrix->columns[4 - RGS_LANES / 4]) & is_last);
}

// `product` is `left` times the affine matrix with those rows.
LANES_INLINE void compose(const RgsMatrix *left, const float *x, const float *y, const float *z,
                          RgsMatrix *product)
{
    Lanes columns[3], parts[MATRIX_PARTS];
    UNROLLED
    for (int i = 0; i < 3; i++)
        columns[i] = lanes_repeat(left->columns[i]);
    UNROLLED
    for (int part = 0; part < MATRIX_PARTS; part++) {
        const Lanes first = part < MATRIX_PARTS - 1
                                ? columns[0] * lanes_spread(x, part)
                                : lanes_madd(columns[0], lanes_spread(x, part), last_column(left));
        parts[part] = lanes_madd(columns[2], lanes_spread(z, part),
                                 lanes_madd(columns[1], lanes_spread(y, part), first));
    }
    UNROLLED
    for (int part = 0; part < MATRIX_PARTS; part++)
        lanes_store(product->columns[part * RGS_LANES / 4], parts[part]);
}

LANES_INLINE RgsMatrix *matrix_at(RgsMatrix *models, uint32_t bytes)
{
    return (RgsMatrix *)((char *)models + bytes);
}

LANES_INLINE const RgsMatrix *parent_of(const RgsModelStep *step, const RgsMatrix *place, RgsMatrix *models)
{
    return step->parent == RGS_NO_INDEX ? place : matrix_at(models, step->parent);
}

LANES_INLINE void take_step(const RgsMatrix *parent, const LocalRows *local, const RgsModelStep *step,
                            RgsMatrix *models)
{
    const size_t at = step->local;
    compose(parent, &local->rows[0][at], &local->rows[1][at], &local->rows[2][at],
            matrix_at(models, step->joint));
}

LANES_INLINE void do_batch(const RgsLocalPose *pose, uint32_t first, uint32_t count, const RgsMatrix *place,
                           RgsMatrix *models)
{
    LocalRows local;
    const RgsModelStep *steps = pose->rig->steps + first, *step = steps, *end = steps + count;
    for (uint32_t lane = 0; lane < count; lane += RGS_LANES) {
        make_local_rows(pose->floats + rgs_place_of(first + lane, 0), &local, lane);
        for (; step < steps + lane / RGS_JOINTS_PER_LEADER; step++)
            take_step(parent_of(step, place, models), &local, step, models);
    }
    for (; step < end && (step < steps + count / RGS_JOINTS_PER_LEADER || step->parent == RGS_NO_INDEX);
         step++)
        take_step(parent_of(step, place, models), &local, step, models);
    _Pragma("GCC unroll 2") for (; step < end; step++)
        take_step(matrix_at(models, step->parent), &local, step, models);
}

static LANES_TARGET void to_model(const RgsLocalPose *pose, const RgsMatrix *place, RgsMatrix *models)
{
    const uint32_t count = pose->rig->header.joint_count;
    for (uint32_t first = 0; first < count; first += RGS_BATCH_JOINTS)
        do_batch(pose, first, count - first < RGS_BATCH_JOINTS ? count - first : RGS_BATCH_JOINTS, place,
                 models);
}

static LANES_TARGET void skin_matrices(const RgsRigSkin *skin, const RgsMatrix *models, RgsMatrix *matrices)
{
    const uint32_t *joints = skin->joints;
    const RgsAffine *binds = skin->inverse_binds;
    for (uint32_t i = 0, count = skin->file->joint_count; i < count; i++)
        compose(&models[joints[i]], binds[i].rows[0], binds[i].rows[1], binds[i].rows[2], &matrices[i]);
}
