// A clip as it moves a skeleton, and the moments at which to look at it.
#pragma once

#include "rig/retarget/skeleton.h"

typedef struct RgsSourceMotion {
    const RgsSkeleton *skeleton;
    const RgsClip *clip;
    const RgsTrack *(*tracks)[3]; // By node and RgsProperty; NULL where the clip has none.
    GArray *times;                // float, rising; at least one.
    RgsTransform *local;          // At the last moment that was asked for.
} RgsSourceMotion;

// Both must outlive it.
RgsSourceMotion *rgs_source_motion_new(const RgsSkeleton *skeleton, const RgsClip *clip);
void rgs_source_motion_free(RgsSourceMotion *motion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsSourceMotion, rgs_source_motion_free)

// Sets `local`, and derives `world` below `world[0]`.
void rgs_source_motion_pose(const RgsSourceMotion *motion, uint32_t frame, RgsTransform *world);

// For a survey: every so many frames are at most 100.
static inline uint32_t rgs_source_motion_stride(const RgsSourceMotion *motion)
{
    return motion->times->len / 100 + 1;
}

// Whether all its keys are alike.
bool rgs_track_is_still(const RgsTrack *track);

// Appends a linear track with a value (`values`, taken over) for each of `times`; two keys if all are alike.
void rgs_tracks_add_frames(GArray *tracks, RgsId node, RgsProperty property, GBytes *times, float *values);

// The same with one value throughout.
void rgs_tracks_add_still(GArray *tracks, RgsId node, RgsProperty property, RgsTimeRange range,
                          uint32_t width, const float *value);
