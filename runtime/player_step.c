// Moving time on. A step is cut into stretches, within each of which every weight changes along a straight
// line. Where motions mix, a stretch is taken in short parts, so that long steps go where short ones do.
#include "runtime/algebra.h"
#include "runtime/player.h"

// A part is at most this many seconds, of the step and of any animation...
#define LONGEST_PART 0.034
// ...unless that takes more parts than this. A longer blend of loops repeats what these gave.
#define MOST_PARTS 2048

// In doubles, since it sums thousands of parts.
typedef struct Journey {
    RgsPlayer *player;
    double direction;
    double elapsed;
    double place[3];
    double turn[3];
    RgsJointTransform heading; // At the origin.
    bool has_turned;
} Journey;

static Journey set_out(RgsPlayer *player, double direction, double elapsed)
{
    return (Journey){player, direction, elapsed, .heading = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
}

static void add_motion(Journey *journey, const RgsMotion *motion)
{
    rgs_motion_apply(motion, &journey->heading);
    for (int axis = 0; axis < 3; axis++) {
        journey->place[axis] += journey->heading.translation[axis];
        journey->heading.translation[axis] = 0;
        journey->turn[axis] += motion->turn[axis];
        journey->has_turned |= motion->turn[axis] != 0;
    }
}

static RgsMotion motion_of(const Journey *journey)
{
    RgsMotion motion;
    for (int axis = 0; axis < 3; axis++) {
        motion.translation[axis] = (float)journey->place[axis];
        motion.turn[axis] = (float)journey->turn[axis];
    }
    return motion;
}

static RgsMotion take_part(Journey *journey, double seconds)
{
    const double delay = journey->elapsed;
    journey->elapsed += seconds;
    return rgs_player_take_part(journey->player, journey->direction, delay, seconds);
}

static void take_parts(Journey *journey, double seconds, double longest)
{
    for (int count = seconds > longest ? (int)fmin(ceil(seconds / longest), MOST_PARTS) : 1; count > 0;
         count--) {
        const double length = seconds / count;
        const RgsMotion part = take_part(journey, length);
        add_motion(journey, &part);
        seconds -= length;
    }
}

// The sum of `count` strides, each of which turns by its share of `turn`.
static RgsVector repeat_stride(RgsVector stride, RgsVector turn, double count)
{
    const double angle = rgs_vector_wide_length(turn), each = remainder(angle / count, RGS_WHOLE_TURN);
    if (each == 0)
        return rgs_vector_scale(stride, (float)count);
    const RgsVector axis = rgs_vector_wide_normalize(turn);
    const RgsVector along = rgs_vector_scale(axis, rgs_vector_dot(axis, stride));
    float rotation[4];
    rgs_quaternion_about(axis, (float)remainder((count - 1) * each / 2, RGS_WHOLE_TURN), rotation);
    const RgsVector across = rgs_vector_rotate(rgs_vector_subtract(stride, along), rotation);
    return rgs_vector_add(rgs_vector_scale(along, (float)count),
                          rgs_vector_scale(across, (float)(sin(count * each / 2) / sin(each / 2))));
}

// Takes one span in parts and the others at once. Their turn is exact; so is their move, if nothing turns.
// Otherwise each is taken to move as the first did, which it does if every loop fits a span.
static void take_spans(Journey *journey, double span, double count, double longest)
{
    Journey first = set_out(journey->player, journey->direction, journey->elapsed);
    take_parts(&first, span, longest);
    const RgsMotion stride = motion_of(&first);
    add_motion(journey, &stride);
    journey->elapsed = first.elapsed;
    if (count == 1)
        return;
    RgsMotion rest = take_part(journey, (count - 1) * span);
    if (first.has_turned)
        rgs_vector_store(repeat_stride(rgs_vector_at(stride.translation), rgs_vector_at(rest.turn),
                                       fmin(count - 1, RGS_MOST_CYCLES)),
                         rest.translation);
    add_motion(journey, &rest);
}

static void take_stretch(Journey *journey, const RgsStretch *stretch)
{
    const double longest = stretch->is_mixed ? LONGEST_PART / stretch->pace : INFINITY;
    double seconds = stretch->seconds;
    if (stretch->cycle > 0 && seconds > MOST_PARTS * longest) {
        const double span = stretch->cycle * fmax(floor(MOST_PARTS * longest / stretch->cycle), 1);
        const double rest = fmod(seconds, span), count = round((seconds - rest) / span);
        if (count > 0) {
            take_spans(journey, span, count, longest);
            seconds = rest;
        }
    }
    take_parts(journey, seconds, longest);
}

RgsStatus rgs_player_update(RgsPlayer *player, float seconds, RgsPlayerStep *step)
{
    if (!isfinite(seconds))
        return RGS_NOT_FINITE;
    player->event_count = 0;
    player->missed_events = 0;
    Journey journey = set_out(player, seconds < 0 ? -1 : 1, 0);
    for (double left = fabsf(seconds); left > 0;) {
        RgsStretch stretch = rgs_player_look_ahead(player, journey.direction);
        stretch.seconds = fmin(stretch.seconds, left);
        take_stretch(&journey, &stretch);
        left -= stretch.seconds;
    }
    if (step)
        *step = (RgsPlayerStep){motion_of(&journey), player->events, player->event_count,
                                (uint32_t)fmin(player->missed_events, UINT32_MAX)};
    return RGS_OK;
}
