// Two skeletons are one if their names, their hierarchy and their joints' axes agree. Where a joint lies in
// its parent's axes tells the last in any pose.
#include "rig/retarget/stance.h"

#define LIMB_DEGREES 2.0F
#define OFFSET_DEGREES 15.0F
#define ROLL_DEGREES 30.0F

static bool is_bone(RgsPart part)
{
    return rgs_part_is_trunk(part) || part == RGS_PART_UPPER || part == RGS_PART_MIDDLE;
}

// Whether a bone lies between the node and the paired one above it, which goes to `above`.
static bool skips_bone(const RgsSkeleton *skeleton, const uint32_t *partners, uint32_t node, uint32_t *above)
{
    bool skips = false;
    for (*above = skeleton->nodes[node].parent; *above && !partners[*above];
         *above = skeleton->nodes[*above].parent)
        skips |= is_bone(skeleton->nodes[*above].role.part);
    return skips && *above;
}

static bool have_same_hierarchy(const RgsMapping *mapping)
{
    for (uint32_t i = 1; i < mapping->source->count; i++) {
        const uint32_t partner = mapping->targets[i];
        const RgsRole role = mapping->source->nodes[i].role;
        uint32_t above[2] = {0};
        if (!partner && role.part == RGS_PART_MIDDLE) {
            const uint32_t rival = rgs_skeleton_find(mapping->target, role);
            if (rival && !mapping->sources[rival] && mapping->namesakes[i] != rival)
                return false;
        }
        if (partner && (skips_bone(mapping->source, mapping->targets, i, &above[0]) ||
                        skips_bone(mapping->target, mapping->sources, partner, &above[1]) ||
                        mapping->targets[above[0]] != above[1]))
            return false;
    }
    return true;
}

// What stands outside the body moves freely, and so says nothing.
static bool have_same_offsets(const RgsMapping *mapping)
{
    const uint32_t hips = rgs_skeleton_find(mapping->target, (RgsRole){.part = RGS_PART_HIPS});
    uint32_t compared = 0;
    uint32_t astray = 0;
    for (uint32_t i = 1; i < mapping->target->count; i++) {
        const RgsSkeletonNode *target = &mapping->target->nodes[i];
        const RgsSkeletonNode *source = &mapping->source->nodes[mapping->sources[i]];
        if (!source->id || !rgs_skeleton_is_under(mapping->target, i, hips) ||
            mapping->sources[target->parent] != source->parent)
            continue;
        const float degrees = rgs_degrees_between(source->bound.translation, target->bound.translation);
        const RgsPart above = mapping->target->nodes[target->parent].role.part;
        const bool ends_bone = (target->role.part == RGS_PART_MIDDLE && above == RGS_PART_UPPER) ||
                               (target->role.part == RGS_PART_END && above == RGS_PART_MIDDLE);
        if (ends_bone && degrees > LIMB_DEGREES)
            return false;
        compared++;
        astray += degrees > OFFSET_DEGREES;
    }
    return astray * 4 <= compared;
}

// A roll about the bone moves no child, and only two bind poses can show it.
static bool have_same_rolls(const RgsMapping *mapping)
{
    if (!mapping->source->is_bound || !mapping->target->is_bound)
        return true;
    g_autoptr(RgsStance) source = rgs_stance_new(mapping->source, NULL, NULL);
    g_autoptr(RgsStance) target = rgs_stance_new(mapping->target, NULL, NULL);
    for (uint32_t i = 1; i < mapping->target->count; i++) {
        const uint32_t partner = mapping->sources[i];
        const RgsRole role = target->roles[i];
        const bool is_told = role.part == RGS_PART_UPPER || role.part == RGS_PART_MIDDLE ||
                             (rgs_part_is_trunk(role.part) && rgs_stance_has_legs(target));
        if (is_told && rgs_role_equal(role, source->roles[partner]) &&
            rgs_rotation_angle(source->grips[partner], target->grips[i]) > ROLL_DEGREES)
            return false;
    }
    return true;
}

bool rgs_mapping_is_binding(const RgsMapping *mapping)
{
    return mapping->is_by_name && have_same_hierarchy(mapping) && have_same_offsets(mapping) &&
           have_same_rolls(mapping);
}
