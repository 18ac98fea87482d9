// Local matrices are made for a vector of joints at once; then each is multiplied by its parent's, with the
// vector laid over the 16 floats of one matrix.
#pragma once

#include "runtime/wide/joints.h"

enum {
    MATRIX_PARTS = 16 / RGS_LANES,
    LOCAL_ROW_STRIDE = 4 * RGS_LANES,
};

LANES_INLINE void transpose(Lanes a, Lanes b, Lanes c, Lanes d, float *to)
{
    const Lanes low_even = lanes_low(a, c), low_odd = lanes_low(b, d);
    const Lanes high_even = lanes_high(a, c), high_odd = lanes_high(b, d);
    lanes_store(to, lanes_low(low_even, low_odd));
    lanes_store(to + RGS_LANES, lanes_high(low_even, low_odd));
    lanes_store(to + (size_t)2 * RGS_LANES, lanes_low(high_even, high_odd));
    lanes_store(to + (size_t)3 * RGS_LANES, lanes_high(high_even, high_odd));
}

// `factor` is 2 over the rotation's squared length. It is slow to come, so it is used last.
LANES_INLINE void make_local_rows(const Lanes joints[RGS_BLOCK_ROWS], Lanes factor, RgsLocalRows *local,
                                  size_t lane)
{
    float *to = local->floats + lane * RGS_LOCAL_FLOATS;
    const Lanes *t = joints + RGS_TRANSLATION_ROW, *q = joints + RGS_ROTATION_ROW,
                *s = joints + RGS_SCALE_ROW;
    const Lanes f[] = {s[0] * factor, s[1] * factor, s[2] * factor};
    const Lanes xy = q[0] * q[1], xz = q[0] * q[2], yz = q[1] * q[2], xx = q[0] * q[0], yy = q[1] * q[1];
    transpose(lanes_msub(lanes_madd(q[2], q[2], yy), f[0], s[0]), lanes_msub(q[3], q[2], xy) * f[1],
              lanes_madd(q[3], q[1], xz) * f[2], t[0], to);
    transpose(lanes_madd(q[3], q[2], xy) * f[0], lanes_msub(lanes_madd(q[2], q[2], xx), f[1], s[1]),
              lanes_msub(q[3], q[0], yz) * f[2], t[1], to + LOCAL_ROW_STRIDE);
    transpose(lanes_msub(q[3], q[1], xz) * f[0], lanes_madd(q[3], q[0], yz) * f[1],
              lanes_msub(xx + yy, f[2], s[2]), t[2], to + (size_t)2 * LOCAL_ROW_STRIDE);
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

LANES_INLINE void take_step(const RgsMatrix *parent, const RgsLocalRows *local, const RgsModelStep *step,
                            RgsMatrix *models)
{
    const float *x = local->floats + step->local;
    compose(parent, x, x + LOCAL_ROW_STRIDE, x + (size_t)2 * LOCAL_ROW_STRIDE,
            matrix_at(models, step->joint));
}

LANES_INLINE void do_batch(const RgsLocalPose *pose, uint32_t first, uint32_t count, const RgsMatrix *place,
                           RgsMatrix *models)
{
    RgsLocalRows local;
    const RgsModelStep *steps = pose->rig->steps + first, *step = steps, *end = steps + count;
    for (uint32_t lane = 0; lane < count; lane += RGS_LANES) {
        Lanes joints[RGS_BLOCK_ROWS];
        load_rows(pose->floats + rgs_place_of(first + lane, 0), RGS_BLOCK_ROWS, joints);
        make_local_rows(joints, lanes_all(2), &local, lane);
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
