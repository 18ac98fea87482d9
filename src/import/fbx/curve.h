// An FBX animation curve. Times are in seconds.
#pragma once

#include "import/fbx/objects.h"

typedef struct RgsFbxClock {
    double ticks; // In a second.
    double frame; // Its length.
} RgsFbxClock;

typedef enum RgsFbxSpan {
    RGS_FBX_LINEAR,
    RGS_FBX_CUBIC,
    RGS_FBX_HOLD,
    RGS_FBX_HOLD_NEXT,
} RgsFbxSpan;

typedef struct RgsFbxKey {
    double time;
    float value;
    RgsFbxSpan span; // From this key to the next.
    // Index 0 is the side before the key. A weight is a handle's share of its span's duration.
    float slopes[2];
    float weights[2];
} RgsFbxKey;

typedef struct RgsFbxCurve {
    RgsFbxKey *keys;
    uint32_t count;
    bool varies;
    bool is_guessed;      // Between keys that are frames apart, it has tangents whose rule we only approach.
    bool is_extrapolated; // It does not just hold before or after its keys.
} RgsFbxCurve;

RgsFbxClock rgs_fbx_clock(const RgsFbx *fbx);

// NULL if it is damaged. It may have no keys.
RgsFbxCurve *rgs_fbx_curve_read(const RgsFbxObject *object, RgsFbxClock clock);

// How many keys are at `time` or before it.
uint32_t rgs_fbx_curve_keys_up_to(const RgsFbxCurve *curve, double time);

// Of a curve that has keys.
float rgs_fbx_curve_sample(const RgsFbxCurve *curve, double time);

// Whether two moments have a frame between them.
bool rgs_fbx_is_sparse(RgsFbxClock clock, double from, double to);
