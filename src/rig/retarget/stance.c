#include "rig/retarget/stance.h"

static uint32_t *joint_for(RgsStance *stance, RgsRole role)
{
    RgsLimbJoints *limb = &stance->limbs[role.limb];
    uint32_t *const joints[RGS_PART_COUNT] = {
        [RGS_PART_ROOT] = &stance->root,   [RGS_PART_HIPS] = &stance->hips, [RGS_PART_UPPER] = &limb->upper,
        [RGS_PART_MIDDLE] = &limb->middle, [RGS_PART_END] = &limb->end,     [RGS_PART_TIP] = &limb->tip,
        [RGS_PART_TOE] = &limb->toe};
    return joints[role.part];
}

// A limb that lacks a joint is no limb.
static void find_joints(RgsStance *stance)
{
    const RgsSkeleton *skeleton = stance->skeleton;
    for (uint32_t i = skeleton->count; i-- > 1;) {
        uint32_t *joint = joint_for(stance, stance->roles[i]);
        if (joint)
            *joint = i;
    }
    for (uint32_t i = 0; i < RGS_MOST_LIMBS; i++) {
        RgsLimbJoints *limb = &stance->limbs[i];
        limb->tip =
            limb->tip && !rgs_skeleton_is_under(skeleton, limb->end, limb->middle) ? limb->tip : limb->end;
        if (!limb->end || !rgs_skeleton_is_under(skeleton, limb->middle, limb->upper) ||
            !rgs_skeleton_is_under(skeleton, limb->tip, limb->middle))
            *limb = (RgsLimbJoints){0};
    }
    for (uint32_t i = 1; i < skeleton->count; i++) {
        const RgsRole role = stance->roles[i];
        const uint32_t *joint = joint_for(stance, role);
        if ((role.part >= RGS_PART_COLLAR && !stance->limbs[role.limb].upper) || (joint && *joint != i))
            stance->roles[i] = (RgsRole){0};
    }
}

static float leg_length(const RgsStance *stance)
{
    float length = 0;
    for (uint32_t side = 0; side < 2 && rgs_stance_has_legs(stance); side++) {
        const RgsLimbJoints *leg = rgs_stance_leg(stance, side);
        length += (glms_vec3_norm(rgs_place_step(stance->world, leg->upper, leg->middle)) +
                   glms_vec3_norm(rgs_place_step(stance->world, leg->middle, leg->tip))) /
                  2;
    }
    for (uint32_t i = 1; i < stance->skeleton->count && !rgs_stance_has_legs(stance); i++) {
        if (stance->skeleton->nodes[i].is_joint && rgs_skeleton_is_under(stance->skeleton, i, stance->hips))
            length = fmaxf(length, glms_vec3_norm(rgs_place_step(stance->world, stance->hips, i)));
    }
    return isnormal(length) ? length : 1;
}

RgsStance *rgs_stance_new(const RgsSkeleton *skeleton, const RgsRole *roles, const RgsSourceMotion *motion)
{
    const uint32_t count = skeleton->count;
    RgsStance *stance = g_new(RgsStance, 1);
    *stance = (RgsStance){skeleton, g_new(RgsRole, count), g_new(RgsTransform, count),
                          g_new(RgsTransform, count), .grips = g_new(versors, count)};
    for (uint32_t i = 0; i < count; i++) {
        stance->roles[i] = roles ? roles[i] : skeleton->nodes[i].role;
        stance->local[i] = skeleton->nodes[i].bound;
    }
    find_joints(stance);
    // Bones keep the lengths that they have at rest, whatever they were bound with.
    for (uint32_t i = stance->hips + 1; stance->hips && i < skeleton->nodes[stance->hips].after; i++)
        stance->local[i].translation = skeleton->nodes[i].rest.translation;
    stance->world[0] = RGS_TRANSFORM_IDENTITY;
    rgs_skeleton_place(skeleton, stance->local, stance->world);
    stance->leg = leg_length(stance);
    motion = skeleton->is_bound ? NULL : motion;
    rgs_stance_find_space(stance, motion);
    rgs_stance_find_grips(stance, motion);
    rgs_stance_find_floor(stance, motion, true);
    return stance;
}

void rgs_stance_free(RgsStance *stance)
{
    if (!stance)
        return;
    g_free(stance->roles);
    g_free(stance->local);
    g_free(stance->world);
    g_free(stance->grips);
    g_free(stance);
}

vec3s rgs_stance_pelvis(const RgsStance *stance, const RgsTransform *world)
{
    const uint32_t left = rgs_stance_leg(stance, 0)->upper;
    const uint32_t right = rgs_stance_leg(stance, 1)->upper;
    return rgs_stance_has_legs(stance) ? glms_vec3_center(world[left].translation, world[right].translation)
                                       : world[stance->hips].translation;
}

uint32_t rgs_stance_holder(const RgsStance *stance)
{
    const RgsSkeletonNode *nodes = stance->skeleton->nodes;
    uint32_t holder = nodes[stance->hips].parent;
    for (uint32_t i = holder; i; i = nodes[i].parent)
        holder = nodes[i].is_joint ? nodes[i].parent : holder;
    return holder;
}

static void assign(const RgsSkeleton *skeleton, RgsRole *roles, uint32_t node, RgsRole role)
{
    for (uint32_t i = 1; i < skeleton->count; i++)
        roles[i] = rgs_role_equal(roles[i], role) ? (RgsRole){0} : roles[i];
    roles[node] = role;
}

static uint32_t partner_with(const RgsSkeleton *skeleton, const RgsRole *roles, const uint32_t *partners,
                             RgsRole role)
{
    for (uint32_t i = 1; i < skeleton->count; i++) {
        if (rgs_role_equal(roles[i], role))
            return partners[i];
    }
    return 0;
}

static void tell_roles(const RgsSkeleton *teller, const RgsRole *known, const uint32_t *partners,
                       const RgsSkeleton *hearer, RgsRole *roles)
{
    for (uint32_t limb = 0; limb < RGS_MOST_LIMBS; limb++) {
        uint32_t joints[3];
        for (uint32_t i = 0; i < 3; i++)
            joints[i] = partner_with(teller, known, partners, (RgsRole){RGS_PART_UPPER + i, limb, 0});
        if (!rgs_skeleton_is_under(hearer, joints[1], joints[0]) ||
            !rgs_skeleton_is_under(hearer, joints[2], joints[1]))
            continue;
        for (uint32_t i = 0; i < 3; i++)
            assign(hearer, roles, joints[i], (RgsRole){RGS_PART_UPPER + i, limb, 0});
    }
    const uint32_t hips = partner_with(teller, known, partners, (RgsRole){.part = RGS_PART_HIPS});
    if (hips && roles[hips].part < RGS_PART_COLLAR)
        assign(hearer, roles, hips, (RgsRole){.part = RGS_PART_HIPS});
}

static RgsRole *own_roles(const RgsSkeleton *skeleton)
{
    RgsRole *roles = g_new0(RgsRole, skeleton->count);
    for (uint32_t i = 0; i < skeleton->count; i++)
        roles[i] = skeleton->nodes[i].role;
    return roles;
}

// The target speaks first: it has a skin more often, and its tags may have been corrected.
void rgs_mapping_share_roles(const RgsMapping *mapping, RgsRole **source, RgsRole **target)
{
    *source = own_roles(mapping->source);
    *target = own_roles(mapping->target);
    tell_roles(mapping->target, *target, mapping->sources, mapping->source, *source);
    tell_roles(mapping->source, *source, mapping->targets, mapping->target, *target);
}
