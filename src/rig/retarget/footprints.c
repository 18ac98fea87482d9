// Legs that point as the source's do still miss its footprints if thigh, shin, foot or hips have other
// proportions. A foot may stand beside the source's, but the offset must not change while it stands. So the
// offset follows only as far as the source's foot moves.
#include "rig/retarget/solver.h"

// Shares of a leg's length: a foot stands below the first, and is free above the second.
#define STANDING_HEIGHT 0.03F
#define FREE_HEIGHT 0.15F
// The way over which an offset catches up, in the air and sliding along the floor.
#define FREE_WAY 0.05F
#define SLIDING_WAY 0.4F
#define STANDING_SPEED 0.5F // A second.
#define SAME_PLACE 0.01F
// The share of a foot's length by which its toe is down once it is the pivot.
#define TIPTOE_SHARE 0.15F

static bool is_paired(const RgsSolver *solver, uint32_t limb)
{
    const RgsLimbJoints *from = &solver->source->limbs[limb];
    const RgsLimbJoints *to = &solver->target->limbs[limb];
    const uint32_t *sources = solver->mapping->sources;
    return from->upper && to->upper && sources[to->upper] == from->upper &&
           sources[to->middle] == from->middle;
}

RgsFootprints rgs_footprints_make(const RgsSolver *solver, uint32_t frames)
{
    RgsFootprints prints = {.frames = frames};
    const bool can_stand = solver->leds[solver->target->hips].is_placed &&
                           rgs_stance_has_legs(solver->source) && rgs_stance_has_legs(solver->target);
    for (uint32_t limb = 0; limb < RGS_MOST_LIMBS && can_stand; limb++) {
        if (limb & RGS_LIMB_IS_LEG && is_paired(solver, limb))
            prints.limbs[prints.legs++] = limb;
    }
    prints.prints = g_new0(RgsFootprint, (size_t)prints.legs * frames + 1);
    return prints;
}

void rgs_footprints_clear(RgsFootprints *prints)
{
    g_free(prints->prints);
}

// A rig with no toe is taken to have the other's.
static RgsFootprint print_of(const RgsSolver *solver, uint32_t limb)
{
    const RgsLimbJoints *from = &solver->source->limbs[limb];
    const RgsLimbJoints *to = &solver->target->limbs[limb];
    const versors bearing = rgs_stance_bearing(solver->source, solver->seen, from->end);
    const vec3s source_foot = from->toe ? glms_vec3_scale(from->foot, solver->scale) : to->foot;
    const vec3s target_foot = to->toe ? to->foot : source_foot;
    const vec3s source_toe = rgs_turn_vector(bearing, source_foot);
    const vec3s target_toe = rgs_turn_vector(bearing, target_foot);
    const float drop = source_foot.y - source_toe.y;
    const float tiptoe = glm_smoothstep(0, TIPTOE_SHARE * glms_vec3_norm(source_foot) + FLT_MIN, drop);
    const vec3s goal = rgs_solver_point(solver, solver->seen[from->tip].translation);
    const vec3s ankle = solver->world[to->tip].translation;
    const float height = (goal.y - fmaxf(drop, 0) - solver->target->level) / solver->target->leg;
    const vec3s mark = glms_vec3_add(goal, source_toe);
    const float weight = 1 - glm_smoothstep(STANDING_HEIGHT, FREE_HEIGHT, height);
    const float rise = goal.y + tiptoe * (target_foot.y - target_toe.y - drop) - ankle.y;
    return (RgsFootprint){mark,
                          rgs_vector_across(glms_vec3_sub(glms_vec3_add(ankle, target_toe), mark), GLMS_YUP),
                          {{0, rise, 0}},
                          weight,
                          .tiptoe = tiptoe};
}

void rgs_footprints_note(const RgsFootprints *prints, const RgsSolver *solver, uint32_t frame)
{
    for (uint32_t leg = 0; leg < prints->legs; leg++)
        *rgs_footprint(prints, leg, frame) = print_of(solver, prints->limbs[leg]);
}

typedef struct Lag {
    vec3s offset;
    float freedom; // From 0 where the pass starts, to 1 once the foot has taken a step.
} Lag;

static Lag lag_on(Lag lag, const RgsFootprint *from, const RgsFootprint *to, float leg)
{
    const float rate = glm_lerp(1 / FREE_WAY, 1 / SLIDING_WAY, fmaxf(from->weight, to->weight));
    const float share = 1 - expf(-rate * glms_vec3_distance(from->mark, to->mark) / leg - 1e-6F);
    return (Lag){glms_vec3_lerp(lag.offset, to->offset, share), glm_lerp(lag.freedom, 1, share)};
}

static void find_holds(RgsFootprint *prints, uint32_t count, const float *times, float leg)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t before = i > 0 ? i - 1 : i;
        const uint32_t after = MIN(i + 1, count - 1);
        const float way = glms_vec3_distance(prints[before].mark, prints[after].mark);
        const float speed = way / (leg * STANDING_SPEED * fmaxf(times[after] - times[before], 1e-3F));
        prints[i].hold = glm_pow2(prints[i].weight) / (1 + speed * speed);
    }
}

// The mean of a pass each way has no delay. A loop's two ends keep their own offsets, and so stay alike.
static void settle_leg(RgsFootprint *prints, uint32_t count, const float *times, float leg)
{
    find_holds(prints, count, times, leg);
    RgsFootprint *last = &prints[count - 1];
    const bool may_loop =
        fabsf(prints->mark.y - last->mark.y) < SAME_PLACE * leg &&
        fabsf(glms_vec3_norm(prints->offset) - glms_vec3_norm(last->offset)) < SAME_PLACE * leg;
    if (may_loop)
        prints->hold = last->hold = (prints->hold + last->hold) / 2;
    g_autofree Lag *forward = g_new(Lag, count);
    forward[0] = (Lag){prints->offset, may_loop ? 0 : 1};
    for (uint32_t i = 1; i < count; i++)
        forward[i] = lag_on(forward[i - 1], &prints[i - 1], &prints[i], leg);
    Lag back = {last->offset, may_loop ? 0 : 1};
    for (uint32_t i = count; i-- > 0;) {
        back = i + 1 < count ? lag_on(back, &prints[i + 1], &prints[i], leg) : back;
        const vec3s offset =
            glms_vec3_lerp(forward[i].offset, back.offset,
                           forward[i].freedom / (forward[i].freedom + back.freedom + FLT_MIN));
        prints[i].miss = glms_vec3_add(prints[i].miss, glms_vec3_sub(offset, prints[i].offset));
    }
}

void rgs_footprints_settle(const RgsFootprints *prints, const RgsSolver *solver, const float *times)
{
    for (uint32_t leg = 0; leg < prints->legs; leg++)
        settle_leg(rgs_footprint(prints, leg, 0), prints->frames, times, solver->target->leg);
}
