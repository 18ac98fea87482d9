// A clip's time counted in frames. glTF has only seconds, so unless the clip has a rate it is read from the
// keys.
#pragma once

#include "document/clip.h"

// Frame n is at n / rate seconds of the file's time.
typedef struct RgsFrames {
    RgsTimeRange range; // See rgs_clip_timeline.
    double rate;
    int first; // The frames nearest to the ends of `range`.
    int last;
    bool is_rate_guessed;
} RgsFrames;

// The guess is the first usual rate whose frames the keys lie on, else 30. NULL gives the single frame 0.
// `before`, unless NULL, are the frames of the same clip before an edit, which must not change the guess.
RgsFrames rgs_frames_of_clip(const RgsClip *clip, const RgsFrames *before);

// The nearest frame, and the nearest from `first` to `last`.
int rgs_frames_nearest(const RgsFrames *frames, double time);
int rgs_frames_at_time(const RgsFrames *frames, double time);

// In seconds, within the range. The first and last frames give exactly its ends.
double rgs_frames_time(const RgsFrames *frames, int frame);

// The nearest whole number of frames, in seconds; not kept within the range.
double rgs_frames_whole(const RgsFrames *frames, double seconds);

// The least of 1, 2, 5, 10, 20... that is at least `frames`.
int rgs_frames_round_step(double frames);
