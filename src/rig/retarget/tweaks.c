// Finds the tweaks of all frames at once, as the least squares of these wishes: a heel or ball is as high as
// its mark and moves as that does, and tweaks are small and gather no speed. Each wish has a slack, which is
// the miss that costs as much as that of any other. A contact's slack grows with its mark's height and speed,
// so no frame is the one on which a foot is caught or let go, and a straight knee has no reason to snap.
#include "rig/retarget/footprints.h"

#include "rig/retarget/squares.h"

// In lengths of a leg, and seconds. A slack is doubled at the height or speed that follows it.
#define HEIGHT_SLACK 0.004F
#define LIFTED_HEIGHT 0.05F
#define SLIP_SLACK 0.01F
#define MOVING_SPEED 0.5F
// Radians a second. A tweak that swings faster costs more for its acceleration than for its size.
#define EASY_PACE 14.0F
// A tweak of so many slacks costs steeply more, so a foot that drags catches up before the leg is wrung.
#define STRAINED_SLACKS 2.2F
// In lengths of a leg: how much two frames differ.
#define LEAST_LEAP 0.01F
#define SAME_POSE 0.01F
#define UNMOVED 1e-6F
// The change in a tweak that ends the search, and the weight of a wish that must be met.
#define SETTLED 1e-3F
#define FIRM_WEIGHT 1e11

enum {
    MOST_ROUNDS = 8,
    FEWEST_LOOP_FRAMES = 5,
    CONTACT_TERMS = RGS_HIPS_TWEAKS + RGS_LEG_TWEAKS,
};

static float slack_of(size_t tweak)
{
    const float hips[RGS_HIPS_TWEAKS] = {[RGS_HIPS_LEFT] = 0.06F,
                                         [RGS_HIPS_UP] = 0.08F,
                                         [RGS_HIPS_AHEAD] = 0.06F,
                                         [RGS_HIPS_YAW] = 0.09F,
                                         [RGS_HIPS_ROLL] = 0.06F};
    const float leg[RGS_LEG_TWEAKS] = {
        [RGS_THIGH_PITCH] = 0.055F, [RGS_SHIN_PITCH] = 0.055F, [RGS_LEG_SPREAD] = 0.055F,
        [RGS_FOOT_PITCH] = 0.12F,   [RGS_FOOT_ROLL] = 0.12F,   [RGS_FOOT_YAW] = 0.2F};
    return tweak < RGS_HIPS_TWEAKS ? hips[tweak] : leg[(tweak - RGS_HIPS_TWEAKS) % RGS_LEG_TWEAKS];
}

// One round of Gauss and Newton's method. Its unknowns are the changes to the tweaks.
typedef struct Round {
    const RgsFootprints *prints;
    const RgsSquares *squares;
    size_t stride; // Tweaks in a frame.
    int number;
} Round;

// Wishes count by the time that they stand for, so the frame rate does not matter.
static float time_around(const RgsFootprints *prints, uint32_t frame)
{
    const float before = frame > 0 ? rgs_footprints_time_to(prints, frame) : 0;
    const float after = frame + 1 < prints->frames ? rgs_footprints_time_to(prints, frame + 1) : 0;
    return fmaxf((before + after) / 2, RGS_BRIEFEST_TIME);
}

// The tweaks themselves, changes and all, should add up to `sum`.
static void wish_tweaks(const Round *round, const RgsTerm *terms, size_t count, double sum, double weight)
{
    for (size_t i = 0; i < count; i++)
        sum -= (double)terms[i].factor * round->prints->tweaks[terms[i].unknown];
    rgs_squares_wish(round->squares, terms, count, sum, weight);
}

// A stepped clip holds a pose and then leaps to the next, and so must its tweaks.
static bool leaps_to(const RgsFootprints *prints, uint32_t frame)
{
    return rgs_footprints_time_to(prints, frame) == RGS_BRIEFEST_TIME &&
           rgs_footprints_change(prints, frame - 1, frame) > LEAST_LEAP;
}

static bool holds_until(const RgsFootprints *prints, uint32_t frame)
{
    const RgsPelvis *now = &prints->pelvises[frame];
    return glms_vec3_distance(now[-1].place, now->place) < UNMOVED &&
           glms_vec3_distance(rgs_footprint(prints, 0, frame - 1)->hip,
                              rgs_footprint(prints, 0, frame)->hip) < UNMOVED &&
           rgs_footprints_change(prints, frame - 1, frame) < UNMOVED;
}

// Each round is more wary of change than the last, or a knee that is nearly straight would swing to and fro.
static void wish_small(const Round *round, size_t at, float slack, float weight)
{
    const float edge = STRAINED_SLACKS * slack;
    const float within = glm_clamp(round->prints->tweaks[at], -edge, edge);
    // The miss is the tweak times 1 + strain, and this is its tangent.
    const float strain = glm_pow2(glm_pow2(within / edge));
    wish_tweaks(round, &(RgsTerm){at, 1 + 5 * strain}, 1, 4 * strain * within, weight);
    rgs_squares_wish(round->squares, &(RgsTerm){at, 1}, 1, 0,
                     weight * (float)(round->number * round->number));
}

static void wish_ease(const Round *round, uint32_t frame)
{
    const RgsFootprints *prints = round->prints;
    const float time = time_around(prints, frame);
    const bool holds = frame > 0 && holds_until(prints, frame);
    const bool flows =
        frame > 0 && frame + 1 < prints->frames && !leaps_to(prints, frame) && !leaps_to(prints, frame + 1);
    const float pace = time * EASY_PACE * EASY_PACE;
    const float before = flows ? 1 / (rgs_footprints_time_to(prints, frame) * pace) : 0;
    const float after = flows ? 1 / (rgs_footprints_time_to(prints, frame + 1) * pace) : 0;
    for (size_t i = 0; i < round->stride; i++) {
        const size_t at = rgs_tweaks_at(prints, frame) + i;
        const float slack = slack_of(i);
        const float weight = time / (slack * slack);
        const RgsTerm acceleration[] = {
            {at - round->stride, before}, {at, -before - after}, {at + round->stride, after}};
        wish_small(round, at, slack, weight);
        if (holds)
            wish_tweaks(round, (RgsTerm[]){{at - round->stride, -1}, {at, 1}}, 2, 0, FIRM_WEIGHT);
        if (flows)
            wish_tweaks(round, acceleration, G_N_ELEMENTS(acceleration), 0, weight);
    }
}

// A contact on a frame.
typedef struct Touch {
    const RgsContact *contact;
    const RgsMiss *miss;
    size_t hips; // Where their tweaks are.
    size_t leg;
} Touch;

static void write_terms(const Touch *touch, int axis, float sign, RgsTerm *terms)
{
    for (size_t i = 0; i < CONTACT_TERMS; i++)
        terms[i] = (RgsTerm){i < RGS_HIPS_TWEAKS ? touch->hips + i : touch->leg + i - RGS_HIPS_TWEAKS,
                             sign * touch->miss->slopes[i].raw[axis]};
}

static void wish_height(const Round *round, const Touch *touch, float time)
{
    const float slack = HEIGHT_SLACK * (1 + glm_pow2(fmaxf(touch->contact->height, 0) / LIFTED_HEIGHT));
    RgsTerm terms[CONTACT_TERMS];
    write_terms(touch, 1, 1, terms);
    rgs_squares_wish(round->squares, terms, CONTACT_TERMS, -touch->miss->offset.y, time / glm_pow2(slack));
}

// A foot may stand beside the source's, but must then stay there. That holds on a stair as on the floor.
static void wish_no_slip(const Round *round, const Touch *from, const Touch *to, float time)
{
    const float slack = SLIP_SLACK * (1 + glm_pow2(glm_pow2(to->contact->speed / MOVING_SPEED)));
    for (int axis = 0; axis < 3; axis++) {
        RgsTerm terms[2 * CONTACT_TERMS];
        write_terms(from, axis, -1, terms);
        write_terms(to, axis, 1, terms + CONTACT_TERMS);
        rgs_squares_wish(round->squares, terms, G_N_ELEMENTS(terms),
                         from->miss->offset.raw[axis] - to->miss->offset.raw[axis],
                         1 / (time * glm_pow2(slack)));
    }
}

static void wish_contacts(const Round *round, uint32_t leg)
{
    const RgsFootprints *prints = round->prints;
    RgsMiss misses[2][RGS_CONTACTS];
    Touch before[RGS_CONTACTS];
    for (uint32_t frame = 0; frame < prints->frames; frame++) {
        rgs_footprints_miss(prints, leg, frame, misses[frame % 2]);
        const size_t at = rgs_tweaks_at(prints, frame);
        for (int i = 0; i < RGS_CONTACTS; i++) {
            const Touch touch = {&rgs_footprint(prints, leg, frame)->contacts[i], &misses[frame % 2][i], at,
                                 at + rgs_leg_tweaks_at(leg)};
            wish_height(round, &touch, time_around(prints, frame));
            if (frame > 0 && i != RGS_EDGE)
                wish_no_slip(round, &before[i], &touch, rgs_footprints_time_to(prints, frame));
            before[i] = touch;
        }
    }
}

// A loop's two ends meet halfway between their tweaks, and between the speeds of those.
static void wish_seam(const Round *round)
{
    const RgsFootprints *prints = round->prints;
    const float opening = rgs_footprints_time_to(prints, 1);
    const float closing = rgs_footprints_time_to(prints, prints->frames - 1);
    for (size_t first = 0; first < round->stride; first++) {
        const size_t last = rgs_tweaks_at(prints, prints->frames - 1) + first;
        const float *tweaks = prints->tweaks;
        const float mean = (tweaks[first] + tweaks[last]) / 2;
        const float speed =
            (tweaks[first + round->stride] - tweaks[first] + tweaks[last] - tweaks[last - round->stride]) /
            (opening + closing);
        wish_tweaks(round, &(RgsTerm){first, 1}, 1, mean, FIRM_WEIGHT);
        wish_tweaks(round, &(RgsTerm){first + round->stride, 1}, 1, mean + speed * opening, FIRM_WEIGHT);
        wish_tweaks(round, &(RgsTerm){last - round->stride, 1}, 1, mean - speed * closing, FIRM_WEIGHT);
        wish_tweaks(round, &(RgsTerm){last, 1}, 1, mean, FIRM_WEIGHT);
    }
}

// Gives the largest change.
static float improve(const RgsFootprints *prints, int number, bool has_seam)
{
    const size_t stride = rgs_tweaks_at(prints, 1);
    g_auto(RgsSquares) squares = rgs_squares_make(rgs_tweaks_at(prints, prints->frames), 2 * stride);
    const Round round = {prints, &squares, stride, number};
    for (uint32_t frame = 0; frame < prints->frames; frame++)
        wish_ease(&round, frame);
    for (uint32_t leg = 0; leg < prints->legs; leg++)
        wish_contacts(&round, leg);
    if (has_seam)
        wish_seam(&round);
    if (!rgs_squares_solve(&squares))
        return 0;
    float most = 0;
    for (size_t i = 0; i < squares.count; i++) {
        prints->tweaks[i] += (float)squares.values[i];
        most = fmaxf(most, fabsf((float)squares.values[i]));
    }
    return most;
}

void rgs_footprints_find_tweaks(const RgsFootprints *prints)
{
    const bool is_loop = prints->frames >= FEWEST_LOOP_FRAMES &&
                         rgs_footprints_change(prints, 0, prints->frames - 1) < SAME_POSE;
    // The first round leaves a loop's ends free, to learn what each needs.
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (improve(prints, round, is_loop && round > 0) < SETTLED && (round > 0 || !is_loop))
            break;
    }
}
