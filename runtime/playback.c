// Starting, steering and stopping playbacks. No time passes here.
#include "runtime/player.h"

#include <float.h>

static RgsStatus first_fault(RgsStatus first, RgsStatus second)
{
    return first != RGS_OK ? first : second;
}

static RgsStatus check_seconds(float seconds)
{
    return rgs_check_weight(seconds, FLT_MAX);
}

static RgsStatus check_speed(float speed)
{
    return rgs_check_weight(fabsf(speed), RGS_LARGEST_SPEED);
}

static RgsStatus check_play(const RgsPlayer *player, const RgsAnimation *animation,
                            const RgsPlayOptions *options)
{
    if (options->layer >= player->options.layer_count || (uint32_t)options->ending > RGS_END_STOP ||
        (options->sync_group && options->ending != RGS_END_LOOP))
        return RGS_OUT_OF_RANGE;
    if (animation && animation->rig != player->rig)
        return RGS_OTHER_RIG;
    RgsStatus status = rgs_check_playing(animation, options->time, options->flags);
    status = first_fault(status, rgs_check_weight(options->weight, RGS_LARGEST_WEIGHT));
    status = first_fault(status, check_speed(options->speed));
    return first_fault(status,
                       first_fault(check_seconds(options->fade_in), check_seconds(options->fade_out)));
}

static RgsPlaying *find(const RgsPlayer *player, RgsPlayback handle)
{
    for (uint32_t i = 0; i < player->playing_count; i++) {
        if (player->playing[i].handle == handle)
            return &player->playing[i];
    }
    return NULL;
}

void rgs_playing_fade(RgsPlaying *playing, float weight, double seconds, bool stops)
{
    playing->options.weight = weight;
    playing->fade_left = seconds;
    playing->is_stopping = stops;
    if (seconds == 0)
        playing->weight = weight;
}

void rgs_player_tidy(RgsPlayer *player)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < player->playing_count; i++) {
        if (!player->playing[i].is_stopping || player->playing[i].fade_left > 0)
            player->playing[kept++] = player->playing[i];
    }
    player->playing_count = kept;
}

// Of those that are stopping, or are on `layer`; `except` is left out.
static RgsPlaying *faintest_leaving(const RgsPlayer *player, uint32_t layer, const RgsPlaying *except)
{
    RgsPlaying *faintest = NULL;
    for (uint32_t i = 0; i < player->playing_count; i++) {
        RgsPlaying *playing = &player->playing[i];
        const bool is_beside =
            !except || (playing != except && playing->options.layer == except->options.layer);
        if (is_beside && (playing->is_stopping || playing->options.layer == layer) &&
            (!faintest || playing->weight < faintest->weight))
            faintest = playing;
    }
    return faintest;
}

// Another that is leaving takes the dropped weight over, or the layers below would show through.
static bool make_room(RgsPlayer *player, const RgsPlayOptions *options)
{
    if (player->playing_count < player->options.most_playbacks)
        return true;
    const uint32_t cleared = options->is_exclusive ? options->layer : RGS_NO_INDEX;
    RgsPlaying *dropped = faintest_leaving(player, cleared, NULL);
    if (!dropped)
        return false;
    RgsPlaying *heir = faintest_leaving(player, cleared, dropped);
    if (heir)
        heir->weight = fmin(heir->weight + dropped->weight, RGS_LARGEST_WEIGHT);
    rgs_playing_fade(dropped, 0, 0, true);
    rgs_player_tidy(player);
    return true;
}

static double phase_at(const RgsPlaying *playing, float time)
{
    const double duration = playing->animation->file->duration;
    const double phase = duration > 0 ? time / duration : 0;
    if (phase >= 0 && phase <= 1)
        return phase;
    return playing->options.ending == RGS_END_LOOP ? phase - floor(phase) : phase > 1;
}

static double first_phase(const RgsPlayer *player, const RgsPlaying *playing)
{
    const RgsPlayOptions *options = &playing->options;
    for (uint32_t i = 0; options->sync_group && i < player->playing_count; i++) {
        if (player->playing[i].options.sync_group == options->sync_group)
            return player->playing[i].phase;
    }
    return options->speed < 0 && options->time == 0 ? 1 : phase_at(playing, options->time);
}

// An animation too short for both its fades shortens them alike, so that it is seen at all.
static void fit_fades(RgsPlaying *playing)
{
    RgsPlayOptions *options = &playing->options;
    const double ahead =
        (options->speed < 0 ? playing->phase : 1 - playing->phase) * playing->animation->file->duration;
    const double faded = ((double)options->fade_in + options->fade_out) * fabsf(options->speed);
    if (options->ending == RGS_END_STOP && faded > ahead) {
        options->fade_in = (float)(options->fade_in * (ahead / faded));
        options->fade_out = (float)(options->fade_out * (ahead / faded));
    }
}

RgsPlayOptions rgs_play_defaults(void)
{
    return (RgsPlayOptions){.flags = RGS_MOTION_GROUND, .weight = 1, .speed = 1};
}

RgsStatus rgs_player_play(RgsPlayer *player, const RgsAnimation *animation, const RgsPlayOptions *options,
                          RgsPlayback *playback)
{
    RgsPlaying playing = {
        .animation = animation, .options = options ? *options : rgs_play_defaults(), .is_fresh = true};
    const RgsStatus status = check_play(player, animation, &playing.options);
    if (status != RGS_OK)
        return status;
    playing.phase = first_phase(player, &playing);
    if (!make_room(player, &playing.options))
        return RGS_PLAYER_FULL;
    fit_fades(&playing);
    rgs_playing_fade(&playing, playing.options.weight, playing.options.fade_in, false);
    // Those that are stopping already start their fades anew, so that the layer's weights keep their sum.
    for (uint32_t i = 0; playing.options.is_exclusive && i < player->playing_count; i++) {
        if (player->playing[i].options.layer == playing.options.layer)
            rgs_playing_fade(&player->playing[i], 0, playing.options.fade_in, true);
    }
    rgs_player_tidy(player);
    do
        playing.handle = ++player->last_handle;
    while (playing.handle == 0 || find(player, playing.handle));
    player->playing[player->playing_count++] = playing;
    if (playback)
        *playback = playing.handle;
    return RGS_OK;
}

RgsStatus rgs_player_cross_fade(RgsPlayer *player, uint32_t layer, const RgsAnimation *animation,
                                float seconds, RgsPlayback *playback)
{
    RgsPlayOptions options = rgs_play_defaults();
    options.layer = layer;
    options.fade_in = seconds;
    options.is_exclusive = true;
    return rgs_player_play(player, animation, &options, playback);
}

RgsStatus rgs_player_stop(RgsPlayer *player, RgsPlayback playback, float seconds)
{
    RgsPlaying *playing = find(player, playback);
    const RgsStatus status = playing ? check_seconds(seconds) : RGS_NOT_PLAYING;
    if (status != RGS_OK)
        return status;
    // A game that asks in every frame must not put the end off for ever.
    if (!playing->is_stopping || seconds < playing->fade_left)
        rgs_playing_fade(playing, 0, seconds, true);
    rgs_player_tidy(player);
    return RGS_OK;
}

RgsStatus rgs_player_stop_layer(RgsPlayer *player, uint32_t layer, float seconds)
{
    const RgsStatus status = layer < player->options.layer_count ? check_seconds(seconds) : RGS_OUT_OF_RANGE;
    for (uint32_t i = player->playing_count; status == RGS_OK && i-- > 0;) {
        if (player->playing[i].options.layer == layer)
            rgs_player_stop(player, player->playing[i].handle, seconds);
    }
    return status;
}

RgsStatus rgs_player_fade(RgsPlayer *player, RgsPlayback playback, float weight, float seconds)
{
    RgsPlaying *playing = find(player, playback);
    const RgsStatus status =
        playing ? first_fault(rgs_check_weight(weight, RGS_LARGEST_WEIGHT), check_seconds(seconds))
                : RGS_NOT_PLAYING;
    if (status == RGS_OK &&
        (playing->is_stopping || weight != playing->options.weight || seconds < playing->fade_left))
        rgs_playing_fade(playing, weight, seconds, false);
    return status;
}

RgsStatus rgs_player_set_speed(RgsPlayer *player, RgsPlayback playback, float speed)
{
    RgsPlaying *playing = find(player, playback);
    const RgsStatus status = playing ? check_speed(speed) : RGS_NOT_PLAYING;
    if (status == RGS_OK)
        playing->options.speed = speed;
    return status;
}

RgsStatus rgs_player_set_flags(RgsPlayer *player, RgsPlayback playback, uint32_t flags)
{
    RgsPlaying *playing = find(player, playback);
    const RgsStatus status = playing ? rgs_check_playing(playing->animation, 0, flags) : RGS_NOT_PLAYING;
    if (status == RGS_OK)
        playing->options.flags = flags;
    return status;
}

RgsStatus rgs_player_seek(RgsPlayer *player, RgsPlayback playback, float time)
{
    const RgsPlaying *sought = find(player, playback);
    if (!sought || !isfinite(time))
        return sought ? RGS_NOT_FINITE : RGS_NOT_PLAYING;
    const double phase = phase_at(sought, time);
    const uint32_t group = sought->options.sync_group;
    for (uint32_t i = 0; i < player->playing_count; i++) {
        RgsPlaying *playing = &player->playing[i];
        if (playing == sought || (group && playing->options.sync_group == group)) {
            playing->phase = phase;
            playing->is_fresh = true;
        }
    }
    return RGS_OK;
}

RgsPlaybackInfo rgs_player_playback(const RgsPlayer *player, RgsPlayback playback)
{
    const RgsPlaying *playing = find(player, playback);
    if (!playing)
        return (RgsPlaybackInfo){.has_ended = true};
    const RgsPlayOptions *options = &playing->options;
    const bool is_at_end = playing->phase == (options->speed < 0 ? 0 : 1);
    return (RgsPlaybackInfo){playing->animation,     options->layer,
                             options->flags,         rgs_playing_time(playing),
                             (float)playing->weight, options->speed,
                             playing->is_stopping,   options->ending != RGS_END_LOOP && is_at_end};
}

RgsPlayback rgs_player_playback_at(const RgsPlayer *player, uint32_t index)
{
    return index < player->playing_count ? player->playing[index].handle : 0;
}
