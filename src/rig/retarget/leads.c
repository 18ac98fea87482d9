// What leads each of the target's joints, and the bearings that follow from the source's.
#include "rig/retarget/solver.h"

// What the source does between two paired joints of its trunk is spread over the target's joints there.
static void lead_between(const RgsSolver *solver, uint32_t to)
{
    const RgsSkeletonNode *nodes = solver->target->skeleton->nodes;
    uint32_t from = nodes[to].parent;
    uint32_t steps = 1;
    for (; from && !solver->mapping->sources[from]; from = nodes[from].parent)
        steps += rgs_part_is_trunk(solver->target->roles[from].part);
    uint32_t step = steps;
    for (uint32_t i = nodes[to].parent; from && i != from; i = nodes[i].parent) {
        if (rgs_part_is_trunk(solver->target->roles[i].part))
            solver->leds[i] = (RgsLed){RGS_LEAD_BETWEEN, from, to, (float)--step / (float)steps, false};
    }
}

static RgsLed lead_unpaired(const RgsSolver *solver, uint32_t node)
{
    const RgsStance *target = solver->target;
    const RgsRole role = target->roles[node];
    const RgsLimbJoints *limb = &target->limbs[role.limb];
    if (!solver->mapping->sources[limb->end] || !solver->mapping->sources[limb->middle])
        return (RgsLed){0};
    if (role.part != RGS_PART_TWIST)
        return (RgsLed){role.part == RGS_PART_TOE && target->skeleton->nodes[node].is_joint ? RGS_LEAD_FLOOR
                                                                                            : RGS_LEAD_NONE,
                        .from = limb->end};
    const float along = glms_vec3_norm(rgs_place_step(target->world, limb->middle, node));
    const float length = glms_vec3_norm(rgs_place_step(target->world, limb->middle, limb->tip));
    return (RgsLed){RGS_LEAD_TWIST, limb->middle, limb->end, along < length ? along / length : 1, false};
}

void rgs_solver_find_leads(const RgsSolver *solver)
{
    const RgsStance *target = solver->target;
    for (uint32_t i = 1; i < target->skeleton->count; i++) {
        const RgsRole role = target->roles[i];
        const bool is_paired = solver->mapping->sources[i];
        solver->leds[i] = is_paired ? (RgsLed){RGS_LEAD_PARTNER, .from = solver->mapping->sources[i]}
                                    : lead_unpaired(solver, i);
        solver->leds[i].is_placed = (is_paired && (i == target->root || i == target->hips)) ||
                                    (role.part == RGS_PART_END && target->limbs[role.limb].tip != i);
        if (is_paired && rgs_part_is_trunk(role.part))
            lead_between(solver, i);
    }
}

// A limb points where its joints are, even if they have slid. A bone that stands for two of the trunk's takes
// the mean of both, but for the chest, which carries the arms.
static versors partner_bearing(const RgsSolver *solver, uint32_t node)
{
    const RgsStance *source = solver->source;
    const RgsRole role = source->roles[node];
    const RgsLimbJoints *limb = &source->limbs[role.limb];
    const versors bearing = rgs_stance_bearing(source, solver->seen, node);
    if (role.part == RGS_PART_UPPER || role.part == RGS_PART_MIDDLE)
        return rgs_turn_aim(
            bearing, rgs_limb_axis(role.limb),
            rgs_place_step(solver->seen, node, node == limb->upper ? limb->middle : limb->tip));
    const uint32_t parent = source->skeleton->nodes[node].parent;
    if (role.part == RGS_PART_NECK && source->roles[parent].part == role.part &&
        !solver->mapping->targets[parent])
        return rgs_rotation_slerp(rgs_stance_bearing(source, solver->seen, parent), bearing, 0.5F);
    return bearing;
}

void rgs_solver_find_bearings(const RgsSolver *solver)
{
    const uint32_t count = solver->target->skeleton->count;
    for (uint32_t i = 1; i < count; i++) {
        if (solver->leds[i].lead == RGS_LEAD_PARTNER)
            solver->bearings[i] = partner_bearing(solver, solver->leds[i].from);
    }
    for (uint32_t i = 1; i < count; i++) {
        const RgsLed *led = &solver->leds[i];
        if (led->lead == RGS_LEAD_BETWEEN)
            solver->bearings[i] =
                rgs_rotation_slerp(solver->bearings[led->from], solver->bearings[led->to], led->share);
        else if (led->lead == RGS_LEAD_FLOOR)
            solver->bearings[i] = solver->bearings[led->from];
    }
}
