// What a player holds. Internal to the runtime.
#pragma once

#include "runtime/rig.h"

// A double counts whole loops this far.
#define RGS_MOST_CYCLES 0x1p52

typedef struct RgsLayer {
    RgsLayerMode mode;
    float weight;
    RgsMask *mask;
    bool is_masked;
} RgsLayer;

typedef struct RgsPlaying {
    RgsPlayback handle;
    const RgsAnimation *animation;
    RgsPlayOptions options; // Its `weight` is the one that a fade is heading for.
    // From 0 to 1. Whole loops are never summed, so the tenth hour is as precise as the first second.
    double phase;
    double weight;
    double fade_left; // Seconds.
    bool is_stopping;
    bool is_fresh; // It has not moved since it was started or sought.

    // For the part of a step that is being taken.
    double mean_weight;
    double share; // Of the root motion.
    double rate;  // Cycles a second.
} RgsPlaying;

struct RgsPlayer {
    const RgsRig *rig;
    RgsPlayerOptions options;
    RgsLayer *layers;
    RgsPlaying *playing; // In the order in which they started.
    uint32_t playing_count;
    RgsPlayback last_handle;
    RgsLocalPose **poses; // One for each playback, and one more.
    RgsWeightedPose *inputs;
    RgsFiredEvent *events;
    uint32_t event_count;
    double missed_events;
};

// How a playback's time moves during a part of a step.
typedef struct RgsSweep {
    float from;
    float to;
    double loops;
    double delay; // Seconds from the start of the step to the start of the part.
} RgsSweep;

static inline float rgs_playing_time(const RgsPlaying *playing)
{
    return (float)(playing->phase * playing->animation->file->duration);
}

static inline const RgsMask *rgs_layer_mask(const RgsLayer *layer)
{
    return layer->is_masked ? layer->mask : NULL;
}

void rgs_playing_fade(RgsPlaying *playing, float weight, double seconds, bool stops);

// Removes the playbacks that have faded out to stop.
void rgs_player_tidy(RgsPlayer *player);

// What turns a weight on a layer whose weights sum to `total` into its share of a joint that no mask limits.
static inline double rgs_layer_factor(const RgsLayer *layer, double total)
{
    return layer->mode == RGS_LAYER_BLEND && total > 1 ? layer->weight / total : layer->weight;
}

// Adds the events that the sweep reaches. Call it before the playback's phase changes.
void rgs_player_fire(RgsPlayer *player, const RgsPlaying *playing, const RgsSweep *sweep);

// What lies ahead, until a fade starts or ends or a playback reaches its end.
typedef struct RgsStretch {
    double seconds; // It may be infinite.
    bool is_mixed;  // Otherwise, one part of any length is exact.
    double pace;    // The highest speed among those that move the object; at least 1.
    double cycle;   // Seconds, of the loop with most say in the motion; 0 unless only steady loops move it.
} RgsStretch;

// `direction` is 1 or −1. It starts the fades that are due.
RgsStretch rgs_player_look_ahead(RgsPlayer *player, double direction);

// `seconds` lie within the stretch, and begin `delay` after the start of the step.
RgsMotion rgs_player_take_part(RgsPlayer *player, double direction, double delay, double seconds);
