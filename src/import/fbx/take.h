// One take of an FBX file: what it keys, and the moments at which that must be sampled.
#pragma once

#include "import/fbx/curve.h"

// The keys of one property. A component without a curve has the take's own value, or else the object's.
typedef struct RgsFbxKeyed {
    const RgsFbxCurve *curves[3];
    vec3s values;
} RgsFbxKeyed;

typedef struct RgsFbxTake {
    RgsFbxClock clock;
    double start;
    double end;
    GHashTable *keyed; // A curve node (RgsFbxObject) to its RgsFbxKeyed.
    bool has_layers;
} RgsFbxTake;

// False if a curve is damaged. Without keys, `end` is before `start`.
bool rgs_fbx_take_read(RgsFbxTake *take, const RgsFbxObject *stack, RgsFbxClock clock);

// NULL if the take does not key that property. `object` may be NULL.
const RgsFbxKeyed *rgs_fbx_take_find(const RgsFbxTake *take, const RgsFbxObject *object,
                                     const char *property);

// `keyed` may be NULL.
vec3s rgs_fbx_keyed_sample(const RgsFbxKeyed *keyed, double time, vec3s rest);

// Moments (double), in order: the take's ends, the keys of the `count` properties, which may be NULL, and
// every frame at which one of them moves between keys.
GArray *rgs_fbx_take_moments(const RgsFbxTake *take, const RgsFbxKeyed *const *keyed, size_t count);
