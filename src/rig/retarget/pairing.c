// Pairs the joints of two different skeletons by their roles, and what has no role by name.
#include "rig/retarget/skeleton.h"

static GArray *chain_of(const RgsSkeleton *skeleton, RgsRole role)
{
    GArray *chain = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 1; i < skeleton->count; i++) {
        const RgsSkeletonNode *node = &skeleton->nodes[i];
        if (rgs_role_equal(node->role, role) && node->is_joint && !node->is_tip)
            g_array_append_val(chain, i);
    }
    return chain;
}

// A finger pairs from its base. Other chains pair at their ends, and evenly before those.
static void pair_chains(RgsMapping *mapping, RgsRole from, RgsRole to)
{
    g_autoptr(GArray) sources = chain_of(mapping->source, from);
    g_autoptr(GArray) targets = chain_of(mapping->target, to);
    const uint64_t count = MIN(sources->len, targets->len);
    const bool is_finger = from.part == RGS_PART_FINGER;
    for (uint64_t i = 1; i <= count; i++)
        rgs_mapping_link(mapping,
                         g_array_index(sources, uint32_t, (is_finger ? i : i * sources->len / count) - 1),
                         g_array_index(targets, uint32_t, (is_finger ? i : i * targets->len / count) - 1));
}

static void pair_part(RgsMapping *mapping, RgsPart part, uint32_t limb)
{
    pair_chains(mapping, (RgsRole){part, limb, 0}, (RgsRole){part, limb, 0});
}

// Without the thumb.
static uint32_t count_fingers(const RgsSkeleton *skeleton, uint32_t limb)
{
    uint32_t count = 0;
    while (rgs_skeleton_find(skeleton, (RgsRole){RGS_PART_FINGER, limb, count + 1}))
        count++;
    return count;
}

// A mitten would leave a whole hand pointing with one finger, so it moves none.
static void pair_fingers(RgsMapping *mapping, uint32_t limb)
{
    const uint32_t sources = count_fingers(mapping->source, limb);
    const uint32_t targets = count_fingers(mapping->target, limb);
    if (sources < 2 && targets > sources)
        return;
    pair_part(mapping, RGS_PART_FINGER, limb);
    const uint32_t count = MIN(sources, targets);
    for (uint32_t i = 0; i < count; i++)
        pair_chains(mapping, (RgsRole){RGS_PART_FINGER, limb, 1 + i * sources / count},
                    (RgsRole){RGS_PART_FINGER, limb, 1 + i * targets / count});
}

static bool pair_limb(RgsMapping *mapping, uint32_t limb)
{
    const RgsRole upper = {RGS_PART_UPPER, limb, 0};
    if (!rgs_skeleton_find(mapping->source, upper) || !rgs_skeleton_find(mapping->target, upper))
        return false;
    const RgsPart parts[] = {RGS_PART_COLLAR, RGS_PART_UPPER, RGS_PART_MIDDLE, RGS_PART_END, RGS_PART_TOE};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        pair_part(mapping, parts[i], limb);
    pair_fingers(mapping, limb);
    return true;
}

// Between bodies, a name counts only under joints that are a pair, and never for a bone that a role decides.
static void pair_namesakes(RgsMapping *mapping, bool are_bodies)
{
    for (uint32_t i = 1; i < mapping->source->count; i++) {
        const RgsSkeletonNode *source = &mapping->source->nodes[i];
        const RgsSkeletonNode *target = &mapping->target->nodes[mapping->namesakes[i]];
        const bool are_free = source->is_joint && target->is_joint && source->name[0] != '#' &&
                              !mapping->targets[i] && !mapping->sources[mapping->namesakes[i]];
        const bool are_extras = !source->role.part && !target->role.part && target->parent &&
                                mapping->targets[source->parent] == target->parent;
        if (are_free && (!are_bodies || are_extras))
            rgs_mapping_link(mapping, i, mapping->namesakes[i]);
    }
}

// Any chain has hips and a spine, so those count only if the two have a limb in common.
void rgs_mapping_pair_by_roles(RgsMapping *mapping)
{
    bool are_bodies = false;
    for (uint32_t limb = 0; limb < RGS_MOST_LIMBS; limb++)
        are_bodies |= pair_limb(mapping, limb);
    for (RgsPart part = RGS_PART_ROOT; part <= RGS_PART_EYE && are_bodies; part++)
        pair_part(mapping, part, 0);
    if (are_bodies)
        pair_part(mapping, RGS_PART_EYE, RGS_LIMB_IS_RIGHT);
    pair_namesakes(mapping, are_bodies);
}
