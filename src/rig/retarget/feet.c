// Brings the feet to their footprints. The hips rise or sink by what the standing feet miss, and each leg
// makes up the rest, but only by a few degrees: a knee that is nearly straight would snap. The hips take what
// is left.
#include "rig/retarget/solver.h"

#define MOST_SWING_DEGREES 6.0F
#define MOST_BEND_DEGREES 8.0F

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
    const vec3s straight = glms_vec3_add(upper, lower);
    versors swing = rgs_turn_between(straight, wanted);
    const float degrees = rgs_rotation_angle(RGS_NO_TURN, swing);
    if (degrees > MOST_SWING_DEGREES)
        swing = rgs_rotation_slerp(RGS_NO_TURN, swing, MOST_SWING_DEGREES / degrees);
    swing =
        glms_quat_mul(swing, rgs_turn_between(glms_vec3_add(upper, rgs_turn_vector(bend, lower)), straight));
    bearings[leg->upper] = glms_quat_mul(swing, bearings[leg->upper]);
    bearings[leg->middle] = glms_quat_mul(glms_quat_mul(swing, bend), bearings[leg->middle]);
}

// What the standing feet miss their goals by, on average. It fades as the last one leaves the floor. Along
// the floor, the one that moves least counts most.
static vec3s common_miss(const RgsSolver *solver, const RgsFootprints *prints, uint32_t frame,
                         const vec3s *goals)
{
    vec3s sum = GLMS_VEC3_ZERO;
    vec3s total = GLMS_VEC3_ZERO;
    for (uint32_t i = 0; i < prints->legs; i++) {
        const RgsFootprint *print = rgs_footprint(prints, i, frame);
        const vec3s says = {{print->hold, glm_pow2(print->weight), print->hold}};
        const vec3s ankle = solver->world[solver->target->limbs[prints->limbs[i]].tip].translation;
        sum = glms_vec3_muladd(glms_vec3_sub(goals[i], ankle), says, sum);
        total = glms_vec3_add(total, says);
    }
    return total.x > 0 ? glms_vec3_scale(glms_vec3_div(sum, total), fminf(total.y, 1)) : GLMS_VEC3_ZERO;
}

// How far the hips must sink for the standing feet to be within reach of straight legs.
static float shortfall(const RgsSolver *solver, const RgsFootprints *prints, uint32_t frame,
                       const vec3s *goals)
{
    float most = 0;
    for (uint32_t i = 0; i < prints->legs; i++) {
        const RgsLimbJoints *leg = &solver->target->limbs[prints->limbs[i]];
        const float length = glms_vec3_norm(rgs_place_step(solver->world, leg->upper, leg->middle)) +
                             glms_vec3_norm(rgs_place_step(solver->world, leg->middle, leg->tip));
        const float beyond = glms_vec3_distance(solver->world[leg->upper].translation, goals[i]) - length;
        most = fmaxf(most, beyond * glm_pow2(rgs_footprint(prints, i, frame)->weight));
    }
    return most;
}

void rgs_solver_plant_feet(const RgsSolver *solver, const RgsFootprints *prints, uint32_t frame)
{
    vec3s goals[RGS_MOST_LIMBS];
    const RgsStance *target = solver->target;
    if (prints->legs == 0)
        return;
    for (uint32_t i = 0; i < prints->legs; i++)
        goals[i] = glms_vec3_add(solver->world[target->limbs[prints->limbs[i]].tip].translation,
                                 rgs_footprint(prints, i, frame)->miss);
    rgs_solver_shift(solver, target->hips, (vec3s){{0, common_miss(solver, prints, frame, goals).y, 0}});
    rgs_solver_shift(solver, target->hips, (vec3s){{0, -shortfall(solver, prints, frame, goals), 0}});
    for (uint32_t i = 0; i < prints->legs; i++) {
        const RgsLimbJoints *leg = &target->limbs[prints->limbs[i]];
        const RgsFootprint *print = rgs_footprint(prints, i, frame);
        vec3s miss = glms_vec3_sub(goals[i], solver->world[leg->tip].translation);
        miss.y *= print->weight;
        reach(solver, leg, miss);
        if (solver->leds[leg->toe].lead == RGS_LEAD_FLOOR) {
            const versors foot = solver->bearings[leg->end];
            solver->bearings[leg->toe] =
                rgs_rotation_slerp(foot, rgs_turn_about(foot, GLMS_YUP), print->weight * print->tiptoe);
        }
        rgs_solver_turn(solver, leg->upper);
    }
    rgs_solver_shift(solver, target->hips, common_miss(solver, prints, frame, goals));
}
