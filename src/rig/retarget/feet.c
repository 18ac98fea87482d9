// What a frame's tweaks do: to the heels and balls while they are sought, and in the end to the joints.
#include "rig/retarget/footprints.h"

// A toe's length, which no joint need show, as a share of the way from the ankle to the ball.
#define TOE_SHARE 0.75F
// Radians of pitch. Past the first a toe starts to turn over, and past the second it lies on its back.
#define STEEP_PITCH 1.6F
#define OVERTURNED_PITCH 2.5F
// A foot that lies on its side has no pitch to speak of. This is the cosine of its roll where that starts.
#define UPRIGHT_SHARE 0.7F

typedef struct HipsMove {
    vec3s shift;
    versors turn; // About the pelvis.
} HipsMove;

typedef struct LegTurns {
    versors thigh;
    versors shin;
    versors foot;
} LegTurns;

static HipsMove hips_move(const RgsFootprints *prints, uint32_t frame)
{
    const float *tweaks = prints->tweaks + rgs_tweaks_at(prints, frame);
    const versors bearing = prints->pelvises[frame].bearing;
    return (HipsMove){rgs_turn_vector(bearing, (vec3s){{tweaks[RGS_HIPS_LEFT], tweaks[RGS_HIPS_UP],
                                                        tweaks[RGS_HIPS_AHEAD]}}),
                      glms_quat_mul(glms_quatv(tweaks[RGS_HIPS_YAW], rgs_turn_vector(bearing, GLMS_YUP)),
                                    glms_quatv(tweaks[RGS_HIPS_ROLL], rgs_turn_vector(bearing, GLMS_ZUP)))};
}

static LegTurns leg_turns(const RgsFootprints *prints, uint32_t leg, uint32_t frame)
{
    const float *tweaks = prints->tweaks + rgs_tweaks_at(prints, frame) + rgs_leg_tweaks_at(leg);
    const RgsFootprint *print = rgs_footprint(prints, leg, frame);
    const versors spread = glms_quatv(tweaks[RGS_LEG_SPREAD], print->ahead);
    const versors tilt =
        glms_quat_mul(glms_quatv(tweaks[RGS_FOOT_PITCH], rgs_turn_vector(print->foot, GLMS_XUP)),
                      glms_quatv(tweaks[RGS_FOOT_ROLL], rgs_turn_vector(print->foot, GLMS_ZUP)));
    return (LegTurns){glms_quat_mul(spread, glms_quatv(tweaks[RGS_THIGH_PITCH], print->hinge)),
                      glms_quat_mul(spread, glms_quatv(tweaks[RGS_SHIN_PITCH], print->hinge)),
                      glms_quat_mul(glms_quatv(tweaks[RGS_FOOT_YAW], GLMS_YUP), tilt)};
}

void rgs_footprints_miss(const RgsFootprints *prints, uint32_t leg, uint32_t frame,
                         RgsMiss misses[RGS_CONTACTS])
{
    const RgsPelvis *pelvis = &prints->pelvises[frame];
    const RgsFootprint *print = rgs_footprint(prints, leg, frame);
    const HipsMove move = hips_move(prints, frame);
    const LegTurns turns = leg_turns(prints, leg, frame);
    const vec3s hip = rgs_turn_vector(move.turn, print->hip);
    const vec3s thigh = rgs_turn_vector(turns.thigh, print->thigh);
    const vec3s shin = rgs_turn_vector(turns.shin, print->shin);
    const vec3s hinge = rgs_turn_vector(turns.thigh, print->hinge);
    const vec3s reach = glms_vec3_add(thigh, shin);
    const vec3s ankle = glms_vec3_add(glms_vec3_add(move.shift, hip), reach);
    const vec3s up = rgs_turn_vector(pelvis->bearing, GLMS_YUP);
    const vec3s ahead = rgs_turn_vector(pelvis->bearing, GLMS_ZUP);
    const versors foot = glms_quat_mul(turns.foot, print->foot);
    const float turning = prints->turns_hips ? 1 : 0;
    for (int i = 0; i < RGS_CONTACTS; i++) {
        const vec3s lever = rgs_turn_vector(turns.foot, print->contacts[i].lever);
        misses[i] = (RgsMiss){
            glms_vec3_add(glms_vec3_sub(pelvis->place, print->contacts[i].mark), glms_vec3_add(ankle, lever)),
            {glms_vec3_cross(up, ahead), up, ahead, glms_vec3_scale(glms_vec3_cross(up, hip), turning),
             glms_vec3_scale(glms_vec3_cross(rgs_turn_vector(move.turn, ahead), hip), turning),
             glms_vec3_cross(hinge, thigh), glms_vec3_cross(hinge, shin),
             glms_vec3_cross(print->ahead, reach), glms_vec3_cross(rgs_turn_vector(foot, GLMS_XUP), lever),
             glms_vec3_cross(rgs_turn_vector(foot, GLMS_ZUP), lever), glms_vec3_cross(GLMS_YUP, lever)}};
    }
}

static void turn_joint(const RgsSolver *solver, uint32_t node, versors turn)
{
    solver->bearings[node] = glms_quat_mul(turn, solver->bearings[node]);
}

// With all that lies between them and the legs. The trunk keeps its bearings, so the waist gives.
static void turn_hips(const RgsFootprints *prints, const RgsSolver *solver, versors turn)
{
    const RgsSkeleton *skeleton = solver->target->skeleton;
    const uint32_t hips = solver->target->hips;
    for (uint32_t node = hips; node < skeleton->nodes[hips].after; node++) {
        bool carries = false;
        for (uint32_t i = 0; i < prints->legs; i++)
            carries |= rgs_skeleton_is_under(skeleton, solver->target->limbs[prints->limbs[i]].upper, node);
        if (carries)
            turn_joint(solver, node, turn);
    }
}

static float toe_length(const RgsStance *stance, uint32_t limb)
{
    return TOE_SHARE * glms_vec3_norm(stance->limbs[limb].foot) / stance->leg;
}

// A toe bends up where it would go into the floor, but may go as deep as one that was keyed on a skin does.
static void lift_toe(const RgsFootprints *prints, const RgsSolver *solver, uint32_t leg, uint32_t frame)
{
    const uint32_t limb = prints->limbs[leg];
    const uint32_t toe = solver->target->limbs[limb].toe;
    const versors bearing = solver->bearings[toe];
    const float down = -rgs_turn_vector(bearing, GLMS_ZUP).y;
    const float up = rgs_turn_vector(bearing, GLMS_YUP).y;
    const float pitch = atan2f(down, up);
    RgsMiss misses[RGS_CONTACTS];
    rgs_footprints_miss(prints, leg, frame, misses);
    const float height =
        rgs_footprint(prints, leg, frame)->contacts[RGS_BALL].height + misses[RGS_BALL].offset.y;
    const bool is_keyed = solver->leds[toe].lead == RGS_LEAD_PARTNER && !solver->source->is_floor_seen;
    const float room = fmaxf(fmaxf(height, 0), is_keyed ? pitch * toe_length(solver->source, limb) : 0);
    const float excess = pitch - room / (toe_length(solver->target, limb) + FLT_MIN);
    const float share = (1 - glm_smoothstep(STEEP_PITCH, OVERTURNED_PITCH, pitch)) *
                        glm_smoothstep(0, UPRIGHT_SHARE, hypotf(down, up));
    if (excess > 0)
        solver->bearings[toe] = glms_quat_mul(bearing, glms_quatv(-excess * share, GLMS_XUP));
}

void rgs_footprints_apply(const RgsFootprints *prints, const RgsSolver *solver, uint32_t frame)
{
    const RgsStance *target = solver->target;
    if (prints->legs == 0)
        return;
    const HipsMove move = hips_move(prints, frame);
    const vec3s pelvis = glms_vec3_muladds(move.shift, target->leg, rgs_stance_pelvis(target, solver->world));
    turn_hips(prints, solver, move.turn);
    for (uint32_t i = 0; i < prints->legs; i++) {
        const RgsLimbJoints *leg = &target->limbs[prints->limbs[i]];
        const LegTurns turns = leg_turns(prints, i, frame);
        turn_joint(solver, leg->upper, turns.thigh);
        turn_joint(solver, leg->middle, turns.shin);
        turn_joint(solver, leg->end, turns.foot);
        if (solver->leds[leg->toe].lead == RGS_LEAD_FLOOR)
            turn_joint(solver, leg->toe, turns.foot);
        if (solver->leds[leg->toe].lead)
            lift_toe(prints, solver, i, frame);
    }
    rgs_solver_turn(solver, target->hips);
    rgs_solver_shift(solver, target->hips, glms_vec3_sub(pelvis, rgs_stance_pelvis(target, solver->world)));
    for (uint32_t i = 0; i < prints->legs; i++) {
        const RgsLimbJoints *leg = &target->limbs[prints->limbs[i]];
        if (leg->end != leg->tip)
            rgs_solver_turn(solver, leg->end);
    }
}
