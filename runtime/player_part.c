// One part of a step: every playback moves on, and their motions are mixed at the weights of its middle.
#include "runtime/algebra.h"
#include "runtime/player.h"

// Of a cycle: what rounding may leave between a playback and the end that a part was timed for.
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

static double rate_of(const RgsPlayer *player, const RgsPlaying *playing)
{
    const uint32_t group = playing->options.sync_group;
    return group ? group_rate(player, group) : own_rate(playing);
}

// Seconds until a playback that plays once ends, or starts to fade out for that. If that is now, it starts
// the fade.
static double watch_end(RgsPlaying *playing, double direction)
{
    const double rate = direction * own_rate(playing);
    if (playing->options.ending == RGS_END_LOOP || rate == 0)
        return INFINITY;
    const bool stops = playing->options.ending == RGS_END_STOP;
    const double ahead = (rate > 0 ? 1 - playing->phase : playing->phase) / fabs(rate);
    const double wait = ahead - (stops ? playing->options.fade_out : 0);
    if (wait * fabs(rate) > PHASE_NOISE)
        return wait;
    // A fresh one that is at its end already needs a moment, for its events.
    const double seconds = fmax(ahead, PHASE_NOISE / fabs(rate));
    if (stops && (!playing->is_stopping || seconds < playing->fade_left))
        rgs_playing_fade(playing, 0, seconds, true);
    return INFINITY;
}

RgsStretch rgs_player_look_ahead(RgsPlayer *player, double direction)
{
    RgsStretch stretch = {.seconds = INFINITY, .pace = 1};
    double strongest = 0;
    uint32_t movers = 0;
    bool is_fading = false, is_ending = false;
    weigh(player, 0);
    for (uint32_t i = 0; i < player->playing_count; i++) {
        RgsPlaying *playing = &player->playing[i];
        const double wait = watch_end(playing, direction);
        stretch.seconds =
            fmin(stretch.seconds, fmin(wait, playing->fade_left > 0 ? playing->fade_left : wait));
        is_fading |= playing->fade_left > 0;
        if (!(playing->options.flags & RGS_MOTION_ALL) || (playing->share == 0 && playing->fade_left == 0))
            continue;
        const double rate = fabs(rate_of(player, playing)), duration = playing->animation->file->duration;
        stretch.is_mixed |= playing->share != 1 || movers++ > 0;
        stretch.pace = fmax(stretch.pace, rate * duration);
        is_ending |= fabs(wait) < INFINITY;
        if (playing->options.ending == RGS_END_LOOP && rate * duration > 0 && playing->share > strongest) {
            strongest = playing->share;
            stretch.cycle = 1 / rate;
        }
    }
    stretch.is_mixed |= is_fading;
    stretch.cycle = is_fading || is_ending ? 0 : stretch.cycle;
    return stretch;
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
    const double goal =
        playing->phase + fmax(fmin(playing->rate * seconds, RGS_MOST_CYCLES), -RGS_MOST_CYCLES);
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

RgsMotion rgs_player_take_part(RgsPlayer *player, double direction, double delay, double seconds)
{
    weigh(player, seconds / 2);
    RgsVector move = {0}, turn = {0};
    for (uint32_t i = 0; i < player->playing_count; i++) {
        RgsPlaying *playing = &player->playing[i];
        playing->rate = direction * rate_of(player, playing);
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
