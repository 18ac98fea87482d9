// Moving time on. A step is taken in parts, within each of which every weight changes along a straight line.
#include "runtime/algebra.h"
#include "runtime/player.h"

// Where motions mix, a part is at most this many seconds, so that long steps go where short ones do...
#define LONGEST_MIXED_PART 0.034
// ...unless that takes more parts than this.
#define MOST_MIXED_PARTS 256
// A double counts whole loops this far.
#define MOST_CYCLES 0x1p52
// Of a cycle: what rounding may leave between a playback and the end that its fade was timed for.
#define PHASE_NOISE 1e-9
#define HALF_TURN 3.14159265F

// Gives each playback the weight that the motion joint gets from it in the pose, `seconds` from now.
static void weigh(RgsPlayer *player, double seconds)
{
    double uncovered = 1;
    for (uint32_t index = player->options.layer_count; index-- > 0;) {
        const RgsLayer *layer = &player->layers[index];
        double total = 0;
        for (uint32_t i = 0; i < player->playing_count; i++) {
            RgsPlaying *playing = &player->playing[i];
            if (playing->options.layer != index)
                continue;
            const double done = playing->fade_left > 0 ? seconds / playing->fade_left : 0;
            playing->mean_weight = playing->weight + done * (playing->options.weight - playing->weight);
            total += playing->mean_weight;
        }
        const double factor = rgs_layer_factor(layer, total) *
                              rgs_mask_joint(rgs_layer_mask(layer), player->rig->header.motion_joint);
        for (uint32_t i = 0; i < player->playing_count; i++) {
            if (player->playing[i].options.layer == index)
                player->playing[i].share = uncovered * factor * player->playing[i].mean_weight;
        }
        if (layer->mode == RGS_LAYER_BLEND)
            uncovered *= fmax(1 - factor * total, 0);
    }
}

// Those that carry the body set the pace, so that a layer for the arms does not hurry the legs. Failing them,
// those with any weight do; failing them, all.
static double group_rate(const RgsPlayer *player, uint32_t group)
{
    for (int rule = 0; rule < 3; rule++) {
        double speed = 0, duration = 0;
        for (uint32_t i = 0; i < player->playing_count; i++) {
            const RgsPlaying *member = &player->playing[i];
            if (member->options.sync_group != group || member->animation->file->duration == 0)
                continue;
            const double say = rule == 0 ? member->share : rule == 1 ? member->mean_weight : 1;
            speed += say * member->options.speed;
            duration += say * member->animation->file->duration;
        }
        if (duration > 0)
            return speed / duration;
    }
    return 0;
}

// A single pose passes at once.
static double own_rate(const RgsPlaying *playing)
{
    return playing->options.speed / fmax(playing->animation->file->duration, RGS_TINY);
}

// Starts the fade of a playback that is about to end, or else tells how many seconds are left until then.
static double watch_end(RgsPlaying *playing, double direction)
{
    const double rate = direction * own_rate(playing);
    if (playing->options.ending != RGS_END_STOP || rate == 0)
        return INFINITY;
    const double ahead = (rate > 0 ? 1 - playing->phase : playing->phase) / fabs(rate);
    const double wait = ahead - playing->options.fade_out;
    if (wait * fabs(rate) > PHASE_NOISE)
        return wait;
    // A fresh one that is at its end already needs a moment, for its events.
    const double seconds = fmax(ahead, PHASE_NOISE / fabs(rate));
    if (!playing->is_stopping || seconds < playing->fade_left)
        rgs_playing_fade(playing, 0, seconds, true);
    return INFINITY;
}

// Seconds until a fade starts or ends; `longest` at most, if motions mix.
static double part_length(RgsPlayer *player, double direction, double longest)
{
    double length = INFINITY;
    uint32_t movers = 0;
    bool is_mixed = false;
    weigh(player, 0);
    for (uint32_t i = 0; i < player->playing_count; i++) {
        RgsPlaying *playing = &player->playing[i];
        length = fmin(length, watch_end(playing, direction));
        if (playing->fade_left > 0)
            length = fmin(length, fmin(playing->fade_left, longest));
        if (playing->share > 0 && playing->options.flags & RGS_MOTION_ALL)
            is_mixed |= playing->share != 1 || movers++ > 0;
    }
    return is_mixed ? fmin(length, longest) : length;
}

// Bends a straight move along the arc of its turn, for a `sense` of 1; straightens it again for −1. Straight
// moves are velocities, so they can be summed: half of a curve is then the same curve, at half the pace.
static RgsVector bend(RgsVector move, RgsVector turn, float sense)
{
    const float half = fminf(rgs_vector_length(turn), HALF_TURN) / 2;
    if (half < 1e-9F)
        return move;
    const RgsVector axis = rgs_vector_normalize(turn);
    const RgsVector along = rgs_vector_scale(axis, rgs_vector_dot(axis, move));
    float rotation[4];
    rgs_quaternion_about(axis, sense * half, rotation);
    const RgsVector across = rgs_vector_rotate(rgs_vector_subtract(move, along), rotation);
    const float chord = sinf(half) / half;
    return rgs_vector_add(along, rgs_vector_scale(across, sense > 0 ? chord : 1 / chord));
}

// Moves the playback's time, fires its events, and gives its own motion.
static RgsMotion advance(RgsPlayer *player, RgsPlaying *playing, double delay, double seconds)
{
    RgsMotion motion = {0};
    if (playing->rate == 0)
        return motion;
    const double goal = playing->phase + fmax(fmin(playing->rate * seconds, MOST_CYCLES), -MOST_CYCLES);
    const bool loops = playing->options.ending == RGS_END_LOOP;
    const double end = playing->rate > 0;
    const bool ends = !loops && (playing->rate > 0 ? 1 - goal : goal) < PHASE_NOISE;
    RgsSweep sweep = {.from = rgs_playing_time(playing), .loops = loops ? floor(goal) : 0, .delay = delay};
    const double phase = ends ? end : goal - sweep.loops;
    sweep.to = (float)(phase * playing->animation->file->duration);
    rgs_player_fire(player, playing, &sweep);
    playing->phase = phase;
    playing->is_fresh = false;
    if (playing->share > 0 && playing->options.flags & RGS_MOTION_ALL &&
        playing->animation->file->duration > 0)
        rgs_animation_motion(playing->animation, sweep.from, sweep.to, (int64_t)sweep.loops,
                             playing->options.flags, &motion);
    return motion;
}

static void advance_fade(RgsPlaying *playing, double seconds)
{
    if (playing->fade_left <= seconds) {
        playing->weight = playing->options.weight;
        playing->fade_left = 0;
        return;
    }
    playing->weight += seconds / playing->fade_left * (playing->options.weight - playing->weight);
    playing->fade_left -= seconds;
}

static RgsMotion take_part(RgsPlayer *player, double direction, double delay, double seconds)
{
    weigh(player, seconds / 2);
    RgsVector move = {0}, turn = {0};
    for (uint32_t i = 0; i < player->playing_count; i++) {
        RgsPlaying *playing = &player->playing[i];
        const uint32_t group = playing->options.sync_group;
        playing->rate = direction * (group ? group_rate(player, group) : own_rate(playing));
        const RgsMotion own = advance(player, playing, delay, seconds);
        const RgsVector straight = bend(rgs_vector_at(own.translation), rgs_vector_at(own.turn), -1);
        move = rgs_vector_add(move, rgs_vector_scale(straight, (float)playing->share));
        turn = rgs_vector_add(turn, rgs_vector_scale(rgs_vector_at(own.turn), (float)playing->share));
        advance_fade(playing, seconds);
    }
    rgs_player_tidy(player);
    RgsMotion motion;
    rgs_vector_store(bend(move, turn, 1), motion.translation);
    rgs_vector_store(turn, motion.turn);
    return motion;
}

RgsStatus rgs_player_update(RgsPlayer *player, float seconds, RgsPlayerStep *step)
{
    if (!isfinite(seconds))
        return RGS_NOT_FINITE;
    player->event_count = 0;
    player->missed_events = 0;
    const double whole = fabsf(seconds), direction = seconds < 0 ? -1 : 1;
    const double longest = fmax(LONGEST_MIXED_PART, whole / MOST_MIXED_PARTS);
    RgsJointTransform moved = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    RgsVector turn = {0};
    for (double left = whole; left > 0;) {
        const double length = fmin(left, part_length(player, direction, longest));
        const RgsMotion part = take_part(player, direction, whole - left, length);
        rgs_motion_apply(&part, &moved);
        turn = rgs_vector_add(turn, rgs_vector_at(part.turn));
        left -= length;
    }
    if (!step)
        return RGS_OK;
    *step = (RgsPlayerStep){.events = player->events,
                            .event_count = player->event_count,
                            .missed_event_count = (uint32_t)fmin(player->missed_events, UINT32_MAX)};
    rgs_vector_store(rgs_vector_at(moved.translation), step->motion.translation);
    rgs_vector_store(turn, step->motion.turn);
    return RGS_OK;
}
