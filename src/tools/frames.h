// A clip's time counted in frames. glTF has only seconds, so the rate is read from the keys.
#pragma once

#include "document/clip.h"

// Frame n is at n / rate seconds of the file's time.
typedef struct RgsFrames {
    RgsTimeRange range;
    int rate;
    int first; // The frames nearest to the ends of `range`.
    int last;
} RgsFrames;

// The first usual rate whose frames the keys lie on, else 30. NULL gives the single frame 0.
RgsFrames rgs_frames_of_clip(const RgsClip *clip);

// The nearest frame from `first` to `last`.
int rgs_frames_at_time(const RgsFrames *frames, double time);

// In seconds, within the range. The first and last frames give exactly its ends.
double rgs_frames_time(const RgsFrames *frames, int frame);

// The nearest whole number of frames, in seconds; not kept within the range.
double rgs_frames_whole(const RgsFrames *frames, double seconds);

// The least of 1, 2, 5, 10, 20... that is at least `frames`.
int rgs_frames_round_step(double frames);

// For a ruler: the least of 1, 2, 5, 10, 20... frames that keeps marks `gap` pixels apart, when the range is
// `width` pixels wide.
int rgs_frames_mark_step(const RgsFrames *frames, double width, double gap);

// How far through the range `time` is, from 0 to 1; and the frame nearest to such a share.
double rgs_frames_share(const RgsFrames *frames, double time);
int rgs_frames_at_share(const RgsFrames *frames, double share);
