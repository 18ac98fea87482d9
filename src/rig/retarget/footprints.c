// Notes how the legs lie and where the source's heels and balls are.
#include "rig/retarget/footprints.h"

// Shares of a leg's length. A rig with no toe is taken to have a human's.
#define USUAL_BALL 0.16F
#define USUAL_ANKLE 0.06F
// How far the heel is behind the ankle, as a share of how far the ball is ahead.
#define HEEL_SHARE 0.3F
// How far the edge is from the ball, as a share of the way from the ankle to there.
#define EDGE_SHARE 0.3F

static bool is_paired(const RgsSolver *solver, uint32_t limb)
{
    const RgsLimbJoints *from = &solver->source->limbs[limb];
    const RgsLimbJoints *to = &solver->target->limbs[limb];
    const uint32_t *sources = solver->mapping->sources;
    return from->upper && to->upper && sources[to->upper] == from->upper &&
           sources[to->middle] == from->middle && sources[to->end] == from->end;
}

RgsFootprints rgs_footprints_make(const RgsSolver *solver, const GArray *times, bool turns_hips)
{
    RgsFootprints prints = {times->len, (const float *)times->data, .turns_hips = turns_hips};
    const bool can_stand = solver->leds[solver->target->hips].is_placed &&
                           rgs_stance_has_legs(solver->source) && rgs_stance_has_legs(solver->target);
    for (uint32_t limb = 0; limb < RGS_MOST_LIMBS && can_stand; limb++) {
        if (limb & RGS_LIMB_IS_LEG && is_paired(solver, limb))
            prints.limbs[prints.legs++] = limb;
    }
    prints.pelvises = g_new0(RgsPelvis, prints.frames);
    prints.prints = g_new0(RgsFootprint, (size_t)prints.legs * prints.frames + 1);
    prints.tweaks = g_new0(float, rgs_tweaks_at(&prints, prints.frames));
    return prints;
}

void rgs_footprints_clear(RgsFootprints *prints)
{
    g_free(prints->pelvises);
    g_free(prints->prints);
    g_free(prints->tweaks);
}

// From the ankle of a flat foot, in lengths of the leg.
static vec3s ball_of(const RgsStance *stance, const RgsLimbJoints *leg)
{
    if (leg->toe)
        return glms_vec3_divs(leg->foot, stance->leg);
    return (vec3s){{0, stance->skeleton->is_bound ? -stance->level / stance->leg : -USUAL_ANKLE, USUAL_BALL}};
}

static vec3s sole_point(const RgsStance *stance, uint32_t limb, int contact)
{
    const vec3s ball = ball_of(stance, &stance->limbs[limb]);
    const float edge = (limb & RGS_LIMB_IS_RIGHT ? -EDGE_SHARE : EDGE_SHARE) * glms_vec3_norm(ball);
    const vec3s points[RGS_CONTACTS] = {
        {{-HEEL_SHARE * ball.x, ball.y, -HEEL_SHARE * ball.z}}, ball, {{ball.x + edge, ball.y, ball.z}}};
    return points[contact];
}

static RgsContact contact_of(const RgsSolver *solver, uint32_t limb, int contact)
{
    const RgsLimbJoints *from = &solver->source->limbs[limb];
    const versors bearing = solver->bearings[solver->target->limbs[limb].end];
    const vec3s source_point = sole_point(solver->source, limb, contact);
    const vec3s target_point = sole_point(solver->target, limb, contact);
    const vec3s ankle = rgs_solver_point(solver, solver->seen[from->tip].translation);
    vec3s mark =
        glms_vec3_add(glms_vec3_divs(ankle, solver->target->leg), rgs_turn_vector(bearing, source_point));
    const float height = mark.y - source_point.y - solver->target->level / solver->target->leg;
    mark.y += target_point.y - source_point.y;
    return (RgsContact){rgs_turn_vector(bearing, target_point), mark, .height = height};
}

void rgs_footprints_note(const RgsFootprints *prints, const RgsSolver *solver, uint32_t frame)
{
    const RgsStance *target = solver->target;
    const vec3s pelvis = rgs_stance_pelvis(target, solver->world);
    prints->pelvises[frame] =
        (RgsPelvis){glms_vec3_divs(pelvis, target->leg), solver->bearings[target->hips]};
    for (uint32_t i = 0; i < prints->legs; i++) {
        const uint32_t limb = prints->limbs[i];
        const RgsLimbJoints *leg = &target->limbs[limb];
        *rgs_footprint(prints, i, frame) = (RgsFootprint){
            glms_vec3_divs(glms_vec3_sub(solver->world[leg->upper].translation, pelvis), target->leg),
            glms_vec3_divs(rgs_place_step(solver->world, leg->upper, leg->middle), target->leg),
            glms_vec3_divs(rgs_place_step(solver->world, leg->middle, leg->tip), target->leg),
            rgs_turn_vector(solver->bearings[leg->upper], GLMS_XUP),
            rgs_turn_vector(solver->bearings[leg->upper], GLMS_ZUP),
            solver->bearings[leg->end],
            {contact_of(solver, limb, RGS_HEEL), contact_of(solver, limb, RGS_BALL),
             contact_of(solver, limb, RGS_EDGE)}};
    }
}

float rgs_footprints_change(const RgsFootprints *prints, uint32_t from, uint32_t to)
{
    const versors turn =
        glms_quat_mul(prints->pelvises[to].bearing, glms_quat_conjugate(prints->pelvises[from].bearing));
    float most = 0;
    for (uint32_t leg = 0; leg < prints->legs; leg++) {
        const RgsFootprint *a = rgs_footprint(prints, leg, from);
        const RgsFootprint *b = rgs_footprint(prints, leg, to);
        most = fmaxf(most, glms_vec3_distance(rgs_turn_vector(turn, a->thigh), b->thigh));
        most = fmaxf(most, glms_vec3_distance(rgs_turn_vector(turn, a->shin), b->shin));
        for (int i = 0; i < RGS_CONTACTS; i++)
            most = fmaxf(most, fabsf(a->contacts[i].height - b->contacts[i].height));
    }
    return most;
}
