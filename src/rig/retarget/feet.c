// Legs that point as the source's do still miss its footprints if thigh, shin, foot or hips have other
// proportions. The hips rise or sink by what the standing feet miss, and each leg makes up the rest, but only
// by a few degrees: a knee that is nearly straight would snap.
#include "rig/retarget/solver.h"

// Shares of a leg's length: a foot stands below the first, and is free above the second.
#define STANDING_HEIGHT 0.04F
#define FREE_HEIGHT 0.2F
// The share of a foot's length by which its toe is down once it is the pivot.
#define TIPTOE_SHARE 0.15F
#define MOST_SWING_DEGREES 5.0F
#define MOST_BEND_DEGREES 6.0F

typedef struct Footing {
    float weight;
    float tiptoe;
    vec3s miss; // From the ankle to where it belongs.
} Footing;

static float half_width(const RgsStance *stance, uint32_t limb)
{
    const uint32_t other = stance->limbs[limb ^ RGS_LIMB_IS_RIGHT].upper;
    const float width =
        other ? glms_vec3_norm(rgs_place_step(stance->world, other, stance->limbs[limb].upper)) : 0;
    return limb & RGS_LIMB_IS_RIGHT ? -width / 2 : width / 2;
}

// Wider hips set the feet wider apart, across each foot so that the spot stays while it stands.
static Footing footing_of(const RgsSolver *solver, uint32_t limb)
{
    const RgsStance *source = solver->source;
    const RgsLimbJoints *from = &source->limbs[limb];
    const RgsLimbJoints *to = &solver->target->limbs[limb];
    const versors bearing = rgs_stance_bearing(source, solver->seen, from->end);
    const vec3s source_foot = from->toe ? glms_vec3_scale(from->foot, solver->scale) : to->foot;
    const vec3s source_drop = rgs_foot_drop(source_foot, bearing);
    const vec3s target_drop = to->toe ? rgs_foot_drop(to->foot, bearing) : source_drop;
    const float tiptoe =
        glm_smoothstep(0, TIPTOE_SHARE * glms_vec3_norm(source_foot) + FLT_MIN, -source_drop.y);
    vec3s goal = rgs_solver_point(solver, solver->seen[from->tip].translation);
    const float height = (goal.y + fminf(source_drop.y, 0) - solver->target->level) / solver->target->leg;
    const float wider = half_width(solver->target, limb) - solver->scale * half_width(source, limb);
    goal = glms_vec3_muladds(rgs_turn_vector(rgs_turn_about(bearing, GLMS_YUP), GLMS_XUP), wider, goal);
    goal = glms_vec3_muladds(glms_vec3_sub(source_drop, target_drop), tiptoe, goal);
    return (Footing){1 - glm_smoothstep(STANDING_HEIGHT, FREE_HEIGHT, height), tiptoe,
                     glms_vec3_sub(goal, solver->world[to->tip].translation)};
}

static versors bend_towards(vec3s upper, vec3s lower, vec3s hinge, float distance)
{
    const float lengths = 2 * glms_vec3_norm(upper) * glms_vec3_norm(lower);
    const float cosine = (distance * distance - glms_vec3_norm2(upper) - glms_vec3_norm2(lower)) / lengths;
    const float bent = rgs_degrees_between(upper, lower);
    const float change = glm_deg(acosf(glm_clamp(cosine, -1, 1))) - bent;
    // A straight leg has no plane of its own, and gets the hinge's.
    const vec3s axis = glms_vec3_muladds(hinge, 1e-3F * lengths, glms_vec3_cross(upper, lower));
    return isnormal(lengths) ? glms_quatv(glm_rad(MOST_BEND_DEGREES * tanhf(change / MOST_BEND_DEGREES)),
                                          glms_vec3_divs(axis, lengths))
                             : RGS_NO_TURN;
}

static void reach(const RgsSolver *solver, const RgsLimbJoints *leg, vec3s miss)
{
    versors *bearings = solver->bearings;
    const vec3s upper = rgs_place_step(solver->world, leg->upper, leg->middle);
    const vec3s lower = rgs_place_step(solver->world, leg->middle, leg->tip);
    const vec3s wanted = glms_vec3_add(glms_vec3_add(upper, lower), miss);
    if (glms_vec3_norm(miss) < 1e-5F * solver->target->leg)
        return;
    const versors bend =
        bend_towards(upper, lower, rgs_turn_vector(bearings[leg->upper], GLMS_XUP), glms_vec3_norm(wanted));
    versors swing = rgs_turn_between(glms_vec3_add(upper, rgs_turn_vector(bend, lower)), wanted);
    const float degrees = rgs_rotation_angle(RGS_NO_TURN, swing);
    if (degrees > MOST_SWING_DEGREES)
        swing = rgs_rotation_slerp(RGS_NO_TURN, swing, MOST_SWING_DEGREES / degrees);
    bearings[leg->upper] = glms_quat_mul(swing, bearings[leg->upper]);
    bearings[leg->middle] = glms_quat_mul(glms_quat_mul(swing, bend), bearings[leg->middle]);
}

void rgs_solver_plant_feet(const RgsSolver *solver)
{
    Footing footings[RGS_MOST_LIMBS] = {0};
    float weight = 0;
    float lift = 0;
    const uint32_t hips = solver->target->hips;
    if (!solver->leds[hips].is_placed || !rgs_stance_has_legs(solver->source) ||
        !rgs_stance_has_legs(solver->target))
        return;
    for (uint32_t i = 0; i < RGS_MOST_LIMBS; i++) {
        if (i & RGS_LIMB_IS_LEG && rgs_solver_has_limb(solver, i))
            footings[i] = footing_of(solver, i);
        weight += footings[i].weight;
        lift += footings[i].weight * footings[i].miss.y;
    }
    const vec3s rise = {{0, lift / fmaxf(weight, 1), 0}};
    rgs_solver_shift(solver, hips, rise);
    for (uint32_t i = 0; i < RGS_MOST_LIMBS; i++) {
        const RgsLimbJoints *leg = &solver->target->limbs[i];
        if (footings[i].weight == 0)
            continue;
        reach(solver, leg, glms_vec3_scale(glms_vec3_sub(footings[i].miss, rise), footings[i].weight));
        if (solver->leds[leg->toe].lead == RGS_LEAD_FLOOR) {
            const versors foot = solver->bearings[leg->end];
            solver->bearings[leg->toe] = rgs_rotation_slerp(foot, rgs_turn_about(foot, GLMS_YUP),
                                                            footings[i].weight * footings[i].tiptoe);
        }
        rgs_solver_turn(solver, leg->upper);
    }
}
