#include "tools/frames.h"

#include <math.h>

// Keeps the frame numbers of absurd key times, and their differences, within an int.
static const double frame_limit = 1e8;

static const RgsTrack *densest_track(const RgsClip *clip)
{
    const RgsTrack *densest = NULL;
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        if (!densest || rgs_clip_track(clip, i)->key_count > densest->key_count)
            densest = rgs_clip_track(clip, i);
    }
    return densest;
}

static bool keys_lie_on_frames(const RgsTrack *track, int rate)
{
    for (uint32_t key = 0; key < track->key_count; key++) {
        if (fabs(remainder((double)rgs_track_times(track)[key] * rate, 1)) > 0.03)
            return false;
    }
    return true;
}

static int rate_of(const RgsTrack *track)
{
    static const int usual[] = {30, 24, 25, 60, 50, 120};
    for (size_t i = 0; track && i < G_N_ELEMENTS(usual); i++) {
        if (keys_lie_on_frames(track, usual[i]))
            return usual[i];
    }
    return usual[0];
}

static int nearest_frame(double time, int rate)
{
    return (int)round(CLAMP(time * rate, -frame_limit, frame_limit));
}

RgsFrames rgs_frames_of_clip(const RgsClip *clip)
{
    const RgsTimeRange range = clip ? rgs_clip_range(clip) : (RgsTimeRange){0};
    const int rate = rate_of(clip ? densest_track(clip) : NULL);
    return (RgsFrames){range, rate, nearest_frame(range.start, rate), nearest_frame(range.end, rate)};
}

int rgs_frames_at_time(const RgsFrames *frames, double time)
{
    const int frame = nearest_frame(time, frames->rate);
    return CLAMP(frame, frames->first, frames->last);
}

double rgs_frames_time(const RgsFrames *frames, int frame)
{
    if (frame <= frames->first)
        return frames->range.start;
    return frame >= frames->last ? frames->range.end : (double)frame / frames->rate;
}

double rgs_frames_whole(const RgsFrames *frames, double seconds)
{
    return (double)nearest_frame(seconds, frames->rate) / frames->rate;
}

int rgs_frames_mark_step(const RgsFrames *frames, double width, double gap)
{
    return rgs_frames_round_step((frames->last - frames->first) * gap / fmax(width, 1));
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

double rgs_frames_share(const RgsFrames *frames, double time)
{
    const double length = (double)frames->range.end - frames->range.start;
    return length > 0 ? (time - frames->range.start) / length : 0;
}

int rgs_frames_at_share(const RgsFrames *frames, double share)
{
    return rgs_frames_at_time(frames, frames->range.start +
                                          share * ((double)frames->range.end - frames->range.start));
}
