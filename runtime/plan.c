#include "runtime/kernels.h"
#include "runtime/reader.h"

static void plan_batch(const RgsRig *rig, uint32_t first, uint32_t count)
{
    // A joint at the top has depth 0, and one whose parent is in an earlier batch has 1.
    uint32_t depths[RGS_BATCH_JOINTS], starts[RGS_BATCH_JOINTS + 2] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t parent = rig->parents[first + i];
        depths[i] = parent == RGS_NO_INDEX ? 0 : parent < first ? 1 : depths[parent - first] + 1;
        starts[depths[i] + 1]++;
    }
    for (uint32_t depth = 1; depth <= RGS_BATCH_JOINTS; depth++)
        starts[depth] += starts[depth - 1];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t parent = rig->parents[first + i], size = sizeof(RgsMatrix);
        rig->steps[first + starts[depths[i]]++] =
            (RgsModelStep){(first + i) * size, parent == RGS_NO_INDEX ? parent : parent * size,
                           i % 4 * RGS_BATCH_JOINTS + i - i % 4};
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

// With no `list`, it only counts.
static size_t list_placements(const RgsKernels *kernels, const RgsStrip *strip, const RgsFilePack *packs,
                              uint32_t pack_count, RgsPlacement *list)
{
    size_t count = 0;
    uint32_t track = 0;
    RgsPlacement open = {RGS_LAST_PLACEMENT, 0};
    for (uint32_t i = 0; i < pack_count; i++) {
        for (uint32_t joint = 0; joint < RGS_ROW_LENGTH; joint++) {
            if (!(packs[i].joints >> joint & 1))
                continue;
            const uint32_t bit = joint % kernels->placed_lanes,
                           place = packs[i].row * RGS_ROW_LENGTH + joint - bit;
            const uint32_t lane =
                (track < strip->rotation_count ? track : track - strip->rotation_count) % kernels->lanes;
            if (open.place != place) {
                open = (RgsPlacement){place, kernels->lanes == 16 ? lane << 16 : 0};
                count++;
            }
            track++;
            open.route |= kernels->lanes == 16 ? 1U << bit : (8 + lane) << 4 * bit;
            if (lane == kernels->lanes - 1 || track == strip->rotation_count ||
                track == strip->rotation_count + strip->vector_count)
                open.place |= RGS_LAST_PLACEMENT;
            if (list)
                list[count - 1] = open;
        }
    }
    return count;
}

bool rgs_plan_placements(RgsReader *reader, RgsStrip *strip, const RgsFilePack *packs, uint32_t count,
                         size_t *bytes)
{
    const RgsRig *rig = reader->rig;
    const size_t placement_count = list_placements(rig->kernels, strip, packs, count, NULL);
    strip->placements = rgs_allocate(&rig->allocator, placement_count, sizeof(RgsPlacement));
    if (!strip->placements)
        return rgs_reader_fail(reader, RGS_NO_MEMORY, NULL);
    list_placements(rig->kernels, strip, packs, count, strip->placements);
    *bytes += placement_count * sizeof(RgsPlacement);
    return true;
}
