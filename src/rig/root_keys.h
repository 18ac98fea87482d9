// Reading a few nodes of a clip without posing the rest, and turning a motion back into keys.
#pragma once

#include "document/clip.h"
#include "document/node.h"

// One node as one clip plays it. It holds its tracks, so the clip may be edited meanwhile.
typedef struct RgsNodeKeys {
    RgsId node;
    bool is_keyed;      // The clip has a translation or rotation track for it.
    RgsTransform still; // What does not change: at rest, or as a constant track holds it.
    RgsTrack tracks[3]; // By RgsProperty; with no keys where `still` applies.
} RgsNodeKeys;

// An RgsNodeKeys for each of `nodes` (RgsId). Free with g_array_unref.
GArray *rgs_node_keys_gather(const RgsDocument *document, const RgsClip *clip, const GArray *nodes);

// The same for `node` and then its ancestors, going up.
GArray *rgs_node_keys_chain(const RgsDocument *document, const RgsClip *clip, RgsId node);

// True if both arrays hold the very same nodes and keys, so that what was sampled from one is still good.
bool rgs_node_keys_are_same(const GArray *first, const GArray *second);

static inline const RgsNodeKeys *rgs_node_keys_at(const GArray *keys, uint32_t index)
{
    return &g_array_index(keys, RgsNodeKeys, index);
}

RgsTransform rgs_node_keys_local(const RgsNodeKeys *keys, float time);

// The world matrix of the chain's node number `first`; the identity just past the top.
mat4s rgs_node_keys_world(const GArray *chain, uint32_t first, float time);

// Appends (float) the times of its keys, and the last moment before each jump.
void rgs_node_keys_add_times(const RgsNodeKeys *keys, GArray *times);

typedef struct RgsSample {
    float time;
    vec3s translation;
    versors rotation;
} RgsSample;

// A motion, and how closely straight lines between samples must follow it. Angles are in degrees.
typedef struct RgsSampler {
    RgsSample (*sample)(const void *data, float time);
    const void *data;
    float distance_tolerance;
    float angle_tolerance;
    float widest_step; // The most that it may rotate from one sample to the next.
} RgsSampler;

// Samples (RgsSample) at `times` (float, at least one; they get sorted), and between them where needed.
GArray *rgs_samples_take(const RgsSampler *sampler, GArray *times);

static inline RgsSample *rgs_samples_at(const GArray *samples, uint32_t index)
{
    return &g_array_index(samples, RgsSample, index);
}

// The translations or the rotations as a track: STEP if they only ever jump, two keys if they never change.
RgsTrack rgs_samples_to_track(const GArray *samples, RgsId node, RgsProperty property);
