// Carrying clips from one skeleton to another: read both skeletons, pair their joints, then carry each clip.
// Only rgs_carried_add writes to a document. A skeleton or a mapping that nobody changes may be used by many
// threads at once, so a batch reads its target once. docs/retargeting.md has the rules and the file's format.
#pragma once

#include "rig/tags.h"

// One character as it stands at rest. It copies what it needs, and fits the nodes that the document had.
typedef struct RgsSkeleton RgsSkeleton;

// `tags` may be NULL, to have them inferred. RGS_NO_CHARACTER means the one with the most joints or, where
// there is none, all nodes.
RgsSkeleton *rgs_skeleton_new(const RgsDocument *document, const RgsTags *tags, uint32_t character);
void rgs_skeleton_free(RgsSkeleton *skeleton);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsSkeleton, rgs_skeleton_free)

// Its joints (RgsId), parents first.
const GArray *rgs_skeleton_joints(const RgsSkeleton *skeleton);

// What a mapping's text calls the node: its name without a namespace. NULL for a node of another character.
const char *rgs_skeleton_name(const RgsSkeleton *skeleton, RgsId node);

// Which node of the source moves which of the target. Each is in one pair at most.
typedef struct RgsMapping RgsMapping;

typedef struct RgsJointPair {
    RgsId source;
    RgsId target;
} RgsJointPair;

// Pairs by name on the same skeleton, else by tags and structure. Both skeletons must outlive it. It may have
// no pairs, so that some can be given by hand: see rgs_mapping_check.
RgsMapping *rgs_mapping_new(const RgsSkeleton *source, const RgsSkeleton *target);
void rgs_mapping_free(RgsMapping *mapping);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsMapping, rgs_mapping_free)

// No pair at all is an error. Call it after any corrections, before carrying clips.
bool rgs_mapping_check(const RgsMapping *mapping, GError **error);

// Whether the two are one skeleton, so that tracks bind by name and keep their keys.
bool rgs_mapping_is_binding(const RgsMapping *mapping);

// RgsJointPair, in the order of the source's hierarchy. Free with g_array_unref.
GArray *rgs_mapping_pairs(const RgsMapping *mapping);

// The node that `source` is paired with, or RGS_NONE.
RgsId rgs_mapping_target_of(const RgsMapping *mapping, RgsId source);

// The joints (RgsId) that are in no pair. Free with g_array_unref.
GArray *rgs_mapping_unmatched_sources(const RgsMapping *mapping);
GArray *rgs_mapping_unmatched_targets(const RgsMapping *mapping);

// Both leave the pairs that they were in. With RGS_NONE for either, the other is left unmatched.
void rgs_mapping_set(RgsMapping *mapping, RgsId source, RgsId target);

// The whole mapping as its file holds it, unmatched joints included.
char *rgs_mapping_text(const RgsMapping *mapping);

// A mapping's file, as read: lines that correct what is found. Joints that it does not name keep their pairs.
typedef struct RgsMappingFile RgsMappingFile;

// NULL on an error, which names the line; from rgs_mapping_file_read, the path too.
RgsMappingFile *rgs_mapping_file_parse(const char *text, size_t length, GError **error);
RgsMappingFile *rgs_mapping_file_read(const char *path, GError **error);
void rgs_mapping_file_free(RgsMappingFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsMappingFile, rgs_mapping_file_free)

// Whether the file is meant for this source: it has most of the source joints that the file names. In a batch
// of several skeletons, correct those for which it is; if it is for none, correct any to get the error.
bool rgs_mapping_file_is_for(const RgsMappingFile *file, const RgsSkeleton *source);

// A name that either skeleton lacks is an error, with its line and the nearest name, and changes nothing. A
// source that the file is for may lack a joint that it only leaves unmatched.
bool rgs_mapping_correct(RgsMapping *mapping, const RgsMappingFile *file, GError **error);

// A clip for the target that is in no document yet.
typedef struct RgsCarried {
    GArray *tracks; // RgsTrack. None if the clip moves nothing that is paired.
    GArray *events; // RgsClipEvent
    float frame_rate;
    float travel_scale; // By which distances were multiplied.
    GPtrArray
        *warnings; // char *: what the clip keys and the target has no place for, such as a morph target.
} RgsCarried;

// `source` is the document of the mapping's source skeleton, and `clip` one of its clips.
RgsCarried *rgs_retarget(const RgsMapping *mapping, const RgsDocument *source, RgsId clip);
void rgs_carried_free(RgsCarried *carried);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsCarried, rgs_carried_free)

// A new clip in the target skeleton's document or a fork of it, in an open transaction.
RgsId rgs_carried_add(const RgsCarried *carried, RgsDocument *target, const char *name);
