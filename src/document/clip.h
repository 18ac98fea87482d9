// A clip: tracks that play together.
#pragma once

#include "document/document.h"
#include "document/track.h"

// In seconds.
typedef struct RgsTimeRange {
    float start;
    float end;
} RgsTimeRange;

#define RGS_HIGHEST_FRAME_RATE 1000

// Room to animate in, before there are keys.
#define RGS_NEW_CLIP_RANGE ((RgsTimeRange){0, 2})

// A named moment, which the runtime's player reports as it passes.
typedef struct RgsClipEvent {
    float time;       // The file's. An event does not lengthen its clip.
    const char *name; // Interned, and not empty.
} RgsClipEvent;

typedef struct RgsShot RgsShot;

typedef struct RgsClip {
    RgsObject object;
    GArray *tracks; // RgsTrack. Removing one clears it.
    GArray *events; // RgsClipEvent, in order of time.
    // For the timeline alone: neither changes how the clip plays. Zeros until an animator sets them.
    float frame_rate;
    RgsTimeRange working_range;
    const RgsShot *shot; // NULL unless it plays other clips; see document/shot.h.
} RgsClip;

RGS_DECLARE_KIND(RgsClip, clip, RGS_KIND_CLIP)

static inline const RgsTrack *rgs_clip_track(const RgsClip *clip, uint32_t index)
{
    return &g_array_index(clip->tracks, RgsTrack, index);
}

static inline RgsClipEvent rgs_clip_event(const RgsClip *clip, uint32_t index)
{
    return g_array_index(clip->events, RgsClipEvent, index);
}

// After any others at that time.
void rgs_clip_add_event(RgsClip *clip, float time, const char *name);

// From the earliest key to the latest; zeros if there is none.
RgsTimeRange rgs_clip_range(const RgsClip *clip);

// What an editor's timeline spans: the working range, else that of the keys, else room to animate in.
RgsTimeRange rgs_clip_timeline(const RgsClip *clip);

// Call it before keying at `time`, so that the timeline will reach that key.
void rgs_clip_make_room(RgsDocument *document, RgsId id, float time);

// NULL if the clip does not key that. It walks all tracks.
const RgsTrack *rgs_clip_find_track(const RgsClip *clip, RgsId object, RgsProperty property);

// Takes `track` over. One with the same target is replaced in its place, and hands on what its file said of
// it.
void rgs_clip_put_track(RgsClip *clip, RgsTrack track);

// False if there was none.
bool rgs_clip_remove_track(RgsClip *clip, RgsId object, RgsProperty property);
