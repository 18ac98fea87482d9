// An event fires when the time arrives at it or passes it, never when it leaves. So steps of any size, and
// turning round on an event, fire each once.
#include "runtime/player.h"

static uint32_t count_before(const RgsAnimation *animation, float time, bool with_those_at)
{
    uint32_t low = 0, high = animation->file->event_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const float at = animation->events[middle].time;
        if (at < time || (with_those_at && at == time))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// In order of delay. False if the list is full of earlier ones.
static bool insert(RgsPlayer *player, RgsFiredEvent event)
{
    const bool is_full = player->event_count == player->options.most_events;
    if (is_full && player->events[player->event_count - 1].delay <= event.delay)
        return false;
    player->missed_events += is_full;
    uint32_t place = is_full ? player->event_count - 1 : player->event_count++;
    for (; place > 0 && player->events[place - 1].delay > event.delay; place--)
        player->events[place] = player->events[place - 1];
    player->events[place] = event;
    return true;
}

// `number` counts the events of all loops, from the first of the loop in which the sweep starts.
static RgsFiredEvent describe(const RgsPlayer *player, const RgsPlaying *playing, const RgsSweep *sweep,
                              int64_t number)
{
    const RgsAnimation *animation = playing->animation;
    const int64_t count = animation->file->event_count, index = (number % count + count) % count;
    const int64_t loop = (number - index) / count;
    const RgsEvent event = rgs_animation_event(animation, (uint32_t)index);
    const double duration = animation->file->duration;
    const double seconds =
        duration > 0 ? ((double)loop + event.time / duration - playing->phase) / playing->rate : 0;
    return (RgsFiredEvent){playing->options.flags & RGS_MIRRORED ? event.mirrored_name : event.name,
                           animation, playing->handle,
                           (float)playing->mean_weight * player->layers[playing->options.layer].weight,
                           (float)(sweep->delay + fmax(seconds, 0))};
}

void rgs_player_fire(RgsPlayer *player, const RgsPlaying *playing, const RgsSweep *sweep)
{
    const RgsAnimation *animation = playing->animation;
    const uint32_t count = animation->file->event_count;
    if (count == 0 || playing->mean_weight * player->layers[playing->options.layer].weight == 0)
        return;
    const bool is_forward = playing->rate > 0;
    const int64_t first = count_before(animation, sweep->from, is_forward != playing->is_fresh);
    // A single pose has no loops to pass.
    const double loops = animation->file->duration > 0 ? sweep->loops : 0;
    const double total = fabs(loops * count + count_before(animation, sweep->to, is_forward) - (double)first);
    int64_t fired = 0;
    while ((double)fired < total &&
           insert(player, describe(player, playing, sweep, is_forward ? first + fired : first - 1 - fired)))
        fired++;
    player->missed_events += total - (double)fired;
}
