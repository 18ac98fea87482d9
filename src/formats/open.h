// Opening a model in whichever format its extension says: glTF, BVH, FBX, DAE or OBJ. Thread-safe.
#pragma once

#include "formats/gltf.h"

typedef enum RgsModelFormat {
    RGS_MODEL_GLTF, // Also any extension that is not known.
    RGS_MODEL_BVH,
    RGS_MODEL_FBX,
    RGS_MODEL_DAE,
    RGS_MODEL_OBJ,
} RgsModelFormat;

RgsModelFormat rgs_model_format(const char *path);

typedef enum RgsUpAxis {
    RGS_UP_UNSTATED, // What the file says, or else Y.
    RGS_UP_Y,
    RGS_UP_Z,
} RgsUpAxis;

// How much of an FBX or DAE file is read. Less is quicker, and warns of less.
typedef enum RgsWanted {
    RGS_WANT_ALL,
    RGS_WANT_SHAPES, // No materials or textures.
    RGS_WANT_CLIPS,  // Nor meshes, nor keyed morph weights. Joints, skins and clips are as they would be.
} RgsWanted;

// Zeros are the defaults. A glTF file heeds only `reading`.
typedef struct RgsOpenOptions {
    RgsReadOptions reading;
    // Multiplies every length, after a file's own unit has become metres. For 0, a BVH humanoid is brought to
    // human size and all else stays.
    float scale;
    RgsUpAxis up;
    bool drops_t_pose; // BVH only.
    RgsWanted wanted;
    // May be NULL. Once another thread sets it with g_atomic_int_set, an import soon ends with an error.
    const int *cancel;
} RgsOpenOptions;

// What the reader decided.
typedef struct RgsOpened {
    float scale;            // The factor that `RgsOpenOptions.scale` came to.
    uint32_t t_pose_frames; // Those at the start of a BVH file that are no part of its motion.
    uint32_t props;         // The cameras and lights of an FBX or DAE file, which are left out.
} RgsOpened;

// The result is Y-up and has no history. `opened` and `warnings` (char *, freed with g_free) may be NULL. An
// error's message starts with the file's name.
RgsDocument *rgs_model_open(const char *path, RgsOpenOptions options, RgsOpened *opened, GPtrArray *warnings,
                            GError **error);
