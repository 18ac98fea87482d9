// A track: the keys of one property of one object, as a glTF sampler holds them.
#pragma once

#include "document/object.h"

typedef enum RgsProperty {
    RGS_PROPERTY_TRANSLATION,
    RGS_PROPERTY_ROTATION,
    RGS_PROPERTY_SCALE,
    RGS_PROPERTY_VISIBILITY,
    RGS_PROPERTY_WEIGHTS,
    RGS_PROPERTY_FOREIGN, // Animated by the file, kept on save, but not played.
    RGS_PROPERTY_CUSTOM,  // This and all above: see rgs_property_custom.
} RgsProperty;

// The property of the custom channels with that name, on whichever object, and back. The name is interned.
RgsProperty rgs_property_custom(const char *name);
const char *rgs_property_name(RgsProperty custom);

typedef struct RgsCurveSet RgsCurveSet;

typedef enum RgsInterpolation {
    RGS_INTERPOLATION_LINEAR,
    RGS_INTERPOLATION_STEP,
    RGS_INTERPOLATION_CUBIC,
} RgsInterpolation;

// A value that holds references: copy it with rgs_track_copy and end it with rgs_track_clear. The bytes never
// change, so tracks share them freely; shared bytes are saved as one accessor.
typedef struct RgsTrack {
    RgsId object; // May be RGS_NONE for a foreign track.
    RgsProperty property;
    RgsInterpolation interpolation;
    uint32_t key_count; // At least 1.
    uint32_t width;     // Floats a value: 3, 4 for a rotation, one for each morph target.
    GBytes *times;      // float, in seconds; they never decrease.
    GBytes *values;     // float: a value for each key; if cubic, an in-tangent, a value and an out-tangent.
    // What the file said of its channel and sampler, or NULL. Only `formats` reads these.
    json_t *source_channel;
    json_t *source_sampler;
    // What an animator set, from which the keys above were baked; NULL if the keys are all there is.
    const RgsCurveSet *curves;
    bool awaits_bake; // The curves changed in the open transaction, and the keys only span their range.
    // Only in a fork that is being saved: controls gave it, and it hides an earlier track with its target.
    bool is_driven;
} RgsTrack;

RgsTrack rgs_track_copy(const RgsTrack *track);
void rgs_track_clear(RgsTrack *track);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsTrack, rgs_track_clear)

// A track with a copy of the given keys.
RgsTrack rgs_track_make(RgsId object, RgsProperty property, RgsInterpolation interpolation,
                        uint32_t key_count, uint32_t width, const float *times, const float *values);

// Takes `values` over in place of the track's own. Its curves no longer hold, and go.
void rgs_track_replace_values(RgsTrack *track, GBytes *values);

// How many values a key has in `values`: 3 if cubic, else 1.
uint32_t rgs_track_values_per_key(const RgsTrack *track);

const float *rgs_track_times(const RgsTrack *track);

// How many keys are at `time` or before it.
uint32_t rgs_track_keys_up_to(const RgsTrack *track, float time);

// The `width` floats of a key's value.
const float *rgs_track_key_value(const RgsTrack *track, uint32_t key);

// Writes `width` floats, from the curves if there are any. The first and last keys hold outside their range.
// A rotation is of unit length.
void rgs_track_sample(const RgsTrack *track, float time, float *value);
