#include "runtime/kernels.h"
#include "runtime/reader.h"

static uint32_t local_place(uint32_t joint, uint32_t lanes)
{
    const uint32_t lane = joint % lanes;
    return (joint - lane) * RGS_LOCAL_FLOATS + lane % 4 * lanes + lane - lane % 4;
}

static void plan_batch(const RgsRig *rig, uint32_t first, uint32_t count)
{
    // A leader has depth 0, another joint at the top has 1, and one whose parent is done by then has 2.
    uint32_t depths[RGS_BATCH_JOINTS], starts[RGS_BATCH_JOINTS + 3] = {0};
    const uint32_t leaders = count / RGS_JOINTS_PER_LEADER;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t parent = rig->parents[first + i];
        if (i < leaders || parent == RGS_NO_INDEX)
            depths[i] = i >= leaders;
        else
            depths[i] = parent < first + leaders ? 2 : depths[parent - first] + 1;
        starts[depths[i] + 1]++;
    }
    for (uint32_t depth = 1; depth <= RGS_BATCH_JOINTS + 1; depth++)
        starts[depth] += starts[depth - 1];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t parent = rig->parents[first + i], size = sizeof(RgsMatrix);
        rig->steps[first + starts[depths[i]]++] =
            (RgsModelStep){(first + i) * size, parent == RGS_NO_INDEX ? parent : parent * size,
                           local_place(i, rig->kernels->lanes)};
    }
}

bool rgs_plan_steps(RgsReader *reader, RgsRig *rig)
{
    const uint32_t count = rig->header.joint_count;
    rig->steps = rgs_allocate(&rig->allocator, count, sizeof *rig->steps);
    if (!rig->steps)
        return rgs_reader_fail(reader, RGS_NO_MEMORY, NULL);
    for (uint32_t first = 0; first < count; first += RGS_BATCH_JOINTS)
        plan_batch(rig, first, count - first < RGS_BATCH_JOINTS ? count - first : RGS_BATCH_JOINTS);
    return true;
}

// Adds the vectors that hold the partners of the one at `first`, and gives the new end of the list.
static uint32_t *list_partner_vectors(const RgsRig *rig, uint32_t first, uint32_t *list)
{
    const uint32_t lanes = rig->kernels->lanes;
    size_t count = 0;
    for (uint32_t joint = first; joint < first + lanes; joint++) {
        list[count] = (uint32_t)rig->partners[joint] / lanes * lanes;
        size_t known = 0;
        while (list[known] != list[count])
            known++;
        count += known == count;
    }
    list[count - 1] |= RGS_LAST_PLACEMENT;
    return list + count;
}

bool rgs_plan_mirror(RgsReader *reader, RgsRig *rig)
{
    if (!rig->header.can_mirror)
        return true;
    const uint32_t count = rig->header.joint_count, padded = rgs_rows_for(count) * RGS_ROW_LENGTH;
    rig->partners = rgs_allocate(&rig->allocator, padded, sizeof *rig->partners);
    rig->partner_vectors = rgs_allocate(&rig->allocator, padded, sizeof *rig->partner_vectors);
    if (!rig->partners || !rig->partner_vectors)
        return rgs_reader_fail(reader, RGS_NO_MEMORY, NULL);
    for (uint32_t joint = 0; joint < padded; joint++)
        rig->partners[joint] = (int32_t)(joint < count ? rig->joints[joint].partner : joint);
    uint32_t *list = rig->partner_vectors;
    for (uint32_t first = 0; first < count; first += rig->kernels->lanes)
        list = list_partner_vectors(rig, first, list);
    return true;
}
