// Mirroring: each joint takes its partner's transform, through its own rule.
#pragma once

#include "runtime/wide/joints.h"

#define RULE_ROWS(rule, member) ((rule) + offsetof(RgsMirrorRule, member) / sizeof(float) * RGS_ROW_LENGTH)

// Each gives the entry of the rig's `partner_vectors` after those that it used.
#if RGS_LANES > 4
LANES_INLINE const uint32_t *load_partners(const float *floats, const int32_t *partners, const uint32_t *next,
                                           Lanes rows[RGS_BLOCK_ROWS])
{
    uint32_t first = *next++ & ~RGS_LAST_PLACEMENT;
    LaneRoute route = lanes_route_from(partners, first);
    UNROLLED
    for (size_t row = 0; row < RGS_BLOCK_ROWS; row++)
        rows[row] = lanes_permute(route, lanes_load(floats + rgs_place_of(first, row)));
    while (!(next[-1] & RGS_LAST_PLACEMENT)) {
        first = *next++ & ~RGS_LAST_PLACEMENT;
        route = lanes_route_from(partners, first);
        UNROLLED
        for (size_t row = 0; row < RGS_BLOCK_ROWS; row++)
            rows[row] = lanes_send(route, lanes_load(floats + rgs_place_of(first, row)), rows[row]);
    }
    return next;
}
#else
LANES_INLINE const uint32_t *load_partners(const float *floats, const int32_t *partners, const uint32_t *next,
                                           Lanes rows[RGS_BLOCK_ROWS])
{
    const float *from[RGS_LANES];
    UNROLLED
    for (int lane = 0; lane < RGS_LANES; lane++)
        from[lane] = floats + rgs_place_of((uint32_t)partners[lane], 0);
    UNROLLED
    for (size_t row = 0, at = 0; row < RGS_BLOCK_ROWS; row++, at += RGS_ROW_LENGTH)
        rows[row] = (Lanes){from[0][at], from[1][at], from[2][at], from[3][at]};
    return next;
}
#endif

// `columns` are nine rows. The three at `first` become `offset` plus their product with `from`.
LANES_INLINE void transform_rows(const float *columns, const Lanes offset[3], const Lanes from[3],
                                 float *first)
{
    Lanes matrix[9], to[3];
    load_rows(columns, 9, matrix);
    UNROLLED
    for (size_t i = 0; i < 3; i++)
        to[i] = lanes_madd(matrix[i], from[0],
                           lanes_madd(matrix[3 + i], from[1], lanes_madd(matrix[6 + i], from[2], offset[i])));
    store_rows(to, 3, first);
}

static LANES_TARGET void reflect(const float *floats, RgsLocalPose *pose)
{
    const RgsRig *rig = pose->rig;
    const uint32_t *next = rig->partner_vectors;
    for (uint32_t joint = 0; joint < rig->header.joint_count; joint += RGS_LANES) {
        const float *rule = rig->rules + rgs_place_in_blocks(joint, RGS_RULE_ROWS);
        Lanes from[RGS_BLOCK_ROWS], offset[3], turn[4], *rotation = from + RGS_ROTATION_ROW;
        next = load_partners(floats, rig->partners + joint, next, from);
        load_rows(RULE_ROWS(rule, offset), 3, offset);
        transform_rows(RULE_ROWS(rule, translation), offset, from + RGS_TRANSLATION_ROW,
                       pose->floats + rgs_place_of(joint, RGS_TRANSLATION_ROW));
        transform_rows(RULE_ROWS(rule, scale), (const Lanes[3]){{0}}, from + RGS_SCALE_ROW,
                       pose->floats + rgs_place_of(joint, RGS_SCALE_ROW));
        load_rows(RULE_ROWS(rule, rotation_before), 4, turn);
        multiply(turn, rotation, rotation);
        load_rows(RULE_ROWS(rule, rotation_after), 4, turn);
        multiply(rotation, turn, rotation);
        store_rows(rotation, 4, pose->floats + rgs_place_of(joint, RGS_ROTATION_ROW));
    }
}
