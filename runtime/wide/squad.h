// The kernels of runtime/squad.h.
#pragma once

#include "runtime/wide/loose.h"
#include "runtime/wide/matrices.h"

LANES_APART void sample_squad(RgsSquad *squad)
{
    RgsLoosePose *const *poses = squad->unsampled;
    const size_t count = squad->unsampled_count;
    for (size_t i = 0; i < count; i++)
        find_early_moments(poses[i]->animation, poses[i]->time, poses[i]->moments);
    for (size_t i = 0; i < count; i++)
        sample_loosely(poses[i]);
    for (size_t i = 0; i < count; i++)
        normalize_loosely(poses[i]);
}

LANES_INLINE void gather_vectors(Gathering from[2], const Lanes *share, size_t block, size_t lane, size_t row,
                                 Lanes *joints)
{
    gather(&from[0], block, lane, row, joints + row);
    if (!share)
        return;
    Lanes other[RGS_VECTOR_WIDTH];
    gather(&from[1], block, lane, row, other);
    UNROLLED
    for (size_t i = 0; i < RGS_VECTOR_WIDTH; i++)
        joints[row + i] = lanes_madd(other[i] - joints[row + i], *share, joints[row + i]);
}

// Gives the factor that make_local_rows takes.
LANES_INLINE Lanes gather_rotations(Gathering from[2], const Lanes *share, size_t block, size_t lane,
                                    Lanes rotation[4])
{
    gather(&from[0], block, lane, RGS_ROTATION_ROW, rotation);
    if (!share)
        return lanes_all(2);
    Lanes other[RGS_ROTATION_WIDTH];
    gather(&from[1], block, lane, RGS_ROTATION_ROW, other);
    const Lanes turned = lanes_flip(*share, lanes_dot(rotation, other));
    UNROLLED
    for (size_t i = 0; i < RGS_ROTATION_WIDTH; i++)
        rotation[i] = lanes_madd(other[i], turned, rotation[i] * (1 - *share));
    return 2 / lanes_square(rotation, RGS_TINY);
}

LANES_INLINE RgsLocalRows *batch_of(RgsLocalRows *locals, size_t joint)
{
    return locals + joint / RGS_BATCH_JOINTS * RGS_SQUAD_SIZE;
}

LANES_INLINE void localize(size_t count, const RgsSquadMember *member, const Lanes *share,
                           RgsLocalRows *locals)
{
    const RgsLoosePose *poses = member->poses;
    Gathering from[2];
    UNROLLED
    for (size_t i = 0; i < 2; i++)
        from[i] = start_gathering(&poses[i]);
    for (size_t joint = 0; joint < count; joint += RGS_LANES) {
        const size_t block = joint / RGS_ROW_LENGTH * RGS_BLOCK_ROWS;
        const size_t lane = RGS_LANES < RGS_ROW_LENGTH ? joint % RGS_ROW_LENGTH : 0;
        Lanes joints[RGS_BLOCK_ROWS];
        const Lanes factor = gather_rotations(from, share, block, lane, joints + RGS_ROTATION_ROW);
        if (count >= RGS_LANES)
            rgs_fetch_matrices(member->models + (joint + RGS_LANES < count ? joint : count - RGS_LANES),
                               RGS_LANES);
        gather_vectors(from, share, block, lane, RGS_TRANSLATION_ROW, joints);
        gather_vectors(from, share, block, lane, RGS_SCALE_ROW, joints);
        make_local_rows(joints, factor, batch_of(locals, joint), joint % RGS_BATCH_JOINTS);
    }
}

LANES_APART void localize_member(size_t count, const RgsSquadMember *member, RgsLocalRows *locals)
{
    const Lanes share = lanes_all(member->share);
    if (member->share > 0)
        localize(count, member, &share, locals);
    else
        localize(count, member, NULL, locals);
}

// For a joint at the top, or a squad that is not full.
LANES_APART void step_each(const RgsSquad *squad, const RgsLocalRows *locals, const RgsModelStep *step)
{
    for (size_t i = 0; i < squad->count; i++) {
        const RgsSquadMember *member = &squad->members[i];
        take_step(parent_of(step, &member->place, member->models), &locals[i], step, member->models);
    }
}

LANES_INLINE void squad_to_model(const RgsRig *rig, const RgsSquad *squad)
{
    RgsMatrix *models[RGS_SQUAD_SIZE];
    UNROLLED
    for (size_t member = 0; member < RGS_SQUAD_SIZE; member++)
        models[member] = squad->members[member].models;
    const bool is_full = squad->count == RGS_SQUAD_SIZE;
    RgsLocalRows *all = squad->locals;
    const RgsModelStep *steps = rig->steps;
    for (size_t i = 0, count = rig->header.joint_count; i < count; i++) {
        const RgsModelStep step = steps[i];
        const RgsLocalRows *locals = batch_of(all, i);
        if (__builtin_expect(step.parent == RGS_NO_INDEX || !is_full, 0)) {
            step_each(squad, locals, &steps[i]);
            continue;
        }
        UNROLLED
        for (size_t member = 0; member < RGS_SQUAD_SIZE; member++)
            take_step(matrix_at(models[member], step.parent), &locals[member], &step, models[member]);
    }
}

static LANES_TARGET void evaluate_squad(const RgsRig *rig, RgsSquad *squad)
{
    sample_squad(squad);
    for (size_t i = 0; i < squad->count; i++)
        localize_member(rig->header.joint_count, &squad->members[i], squad->locals + i);
    squad_to_model(rig, squad);
}
