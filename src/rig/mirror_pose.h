// Mirrors poses, and clips in place, about the character's own root: whole or in part, both ways or one.
#pragma once

#include "document/channel.h"
#include "rig/mirror.h"
#include "rig/tags.h"

typedef enum RgsMirrorDirection {
    RGS_MIRROR_FLIP,
    RGS_MIRROR_LEFT_TO_RIGHT, // The right side takes the left's pose; the left and the middle stay.
    RGS_MIRROR_RIGHT_TO_LEFT,
} RgsMirrorDirection;

typedef struct RgsPoseMirrorOptions {
    RgsMirrorDirection direction;
    // RgsId, or NULL for all. A flip gives their pose to their partners: with one hand, only the other
    // changes. One way, a pair counts if either of it is here.
    const GArray *nodes;
    uint32_t character; // RGS_NO_CHARACTER for all.
    bool moves_root;    // The root and its path are mirrored too, in the plane in which the character rests.
    const RgsSymmetry *symmetry; // In place of that of the tags, or NULL.
} RgsPoseMirrorOptions;

#define RGS_POSE_MIRROR_DEFAULTS ((RgsPoseMirrorOptions){.character = RGS_NO_CHARACTER})

typedef struct RgsPoseMirror RgsPoseMirror;

// Prepares once for any number of poses. The document and the tags must outlive it, and its nodes stay as
// they are. NULL if the user's rules are faulty, or if nothing that was asked for has a mirror image.
RgsPoseMirror *rgs_pose_mirror_new(const RgsDocument *document, const RgsTags *tags,
                                   RgsPoseMirrorOptions options, GError **error);
void rgs_pose_mirror_free(RgsPoseMirror *mirror);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsPoseMirror, rgs_pose_mirror_free)

// What `values` (RgsChannelValue, sorted) become: values for their partners' channels, sorted too. So the
// pose of a left hand gives that of the right. Locked channels, and the root's, are left out. Whatever else
// is needed, such as the other angles of a rotation, is read from `clip` at `time`; `clip` may be RGS_NONE.
GArray *rgs_pose_mirror_values(const RgsPoseMirror *mirror, const GArray *values, RgsId clip, float time);

// The values that change when the whole pose is mirrored: that of `clip` at `time`, with `unkeyed` (sorted,
// or NULL) laid over it.
GArray *rgs_pose_mirror_changes(const RgsPoseMirror *mirror, const GArray *unkeyed, RgsId clip, float time);

#define RGS_ALL_TIME ((RgsTimeRange){-FLT_MAX, FLT_MAX})

// Mirrors the keys and events within `range`, in an open transaction. Gives the number of tracks it changed.
uint32_t rgs_pose_mirror_clip(const RgsPoseMirror *mirror, RgsDocument *document, RgsId clip,
                              RgsTimeRange range);

// What does the work on tracks, for its notes.
RgsMirror *rgs_pose_mirror_tracks(const RgsPoseMirror *mirror);

// Whether a rule of the data files corrects a channel that it mirrors.
bool rgs_pose_mirror_corrects(const RgsPoseMirror *mirror);
