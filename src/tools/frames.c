#include "tools/frames.h"

#include "document/curve_set.h"

#include <math.h>

// Keeps the frame numbers of absurd key times, and their differences, within an int.
static const double frame_limit = 1e8;

// The times (float) that someone chose. Baking adds others, and so does turning quaternions into angles,
// which marks them as broken.
static GArray *chosen_times(const RgsTrack *track)
{
    GArray *times = g_array_new(FALSE, FALSE, sizeof(float));
    if (!track->curves)
        return g_array_append_vals(times, rgs_track_times(track), track->key_count);
    for (uint32_t i = 0; i < track->curves->count && times->len == 0; i++) {
        const GArray *keys = track->curves->curves[i].keys;
        for (uint32_t key = 0; keys && key < keys->len; key++) {
            if (!track->curves->is_rotation || rgs_curve_key(keys, key)->tangent != RGS_TANGENT_BROKEN)
                g_array_append_val(times, rgs_curve_key(keys, key)->time);
        }
    }
    return times;
}

static bool lie_on_frames(const GArray *times, int rate)
{
    for (uint32_t i = 0; i < times->len; i++) {
        if (fabs(remainder((double)g_array_index(times, float, i) * rate, 1)) > 0.03)
            return false;
    }
    return true;
}

static int guess_rate(const RgsClip *clip)
{
    static const int usual[] = {30, 24, 25, 60, 50, 120};
    g_autoptr(GArray) densest = NULL;
    for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
        g_autoptr(GArray) times = chosen_times(rgs_clip_track(clip, i));
        if (densest && times->len <= densest->len)
            continue;
        g_clear_pointer(&densest, g_array_unref);
        densest = g_steal_pointer(&times);
    }
    for (size_t i = 0; densest && i < G_N_ELEMENTS(usual); i++) {
        if (lie_on_frames(densest, usual[i]))
            return usual[i];
    }
    return usual[0];
}

RgsFrames rgs_frames_of_clip(const RgsClip *clip, const RgsFrames *before)
{
    RgsFrames frames = {clip ? rgs_clip_timeline(clip) : (RgsTimeRange){0},
                        .is_rate_guessed = !clip || clip->frame_rate <= 0};
    if (frames.is_rate_guessed)
        frames.rate = before && before->is_rate_guessed ? before->rate : guess_rate(clip);
    else
        frames.rate = clip->frame_rate;
    frames.first = rgs_frames_nearest(&frames, frames.range.start);
    frames.last = rgs_frames_nearest(&frames, frames.range.end);
    return frames;
}

int rgs_frames_nearest(const RgsFrames *frames, double time)
{
    return (int)round(CLAMP(time * frames->rate, -frame_limit, frame_limit));
}

int rgs_frames_at_time(const RgsFrames *frames, double time)
{
    const int frame = rgs_frames_nearest(frames, time);
    return CLAMP(frame, frames->first, frames->last);
}

double rgs_frames_time(const RgsFrames *frames, int frame)
{
    if (frame <= frames->first)
        return frames->range.start;
    return frame >= frames->last ? frames->range.end : frame / frames->rate;
}

double rgs_frames_whole(const RgsFrames *frames, double seconds)
{
    return rgs_frames_nearest(frames, seconds) / frames->rate;
}

int rgs_frames_round_step(double frames)
{
    const double least = fmin(frames, frame_limit);
    int power = 1;
    while (5 * power < least)
        power *= 10;
    if (power >= least)
        return power;
    return 2 * power >= least ? 2 * power : 5 * power;
}
