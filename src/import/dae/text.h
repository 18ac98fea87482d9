// What a DAE file says that Assimp does not pass on.
#pragma once

#include "document/clip.h"
#include "document/transform.h"

#include <glib.h>
#include <stdbool.h>

typedef struct RgsDaeClip {
    char *name;
    RgsTimeRange range;
} RgsDaeClip;

typedef struct RgsDaeText {
    GPtrArray *joints; // The names of nodes, also of those that no skin uses.
    GHashTable
        *shapes;    // A skinned node's name to its bind shape (mat4s *), which Assimp folds into the bones.
    GArray *clips;  // RgsDaeClip. Assimp passes over them.
    double blender; // The version that wrote it, or 0.
    uint32_t props; // Cameras and lights.
    bool has_curves;
    bool has_morphs;
} RgsDaeText;

// On an error, `text` holds what came before it.
bool rgs_dae_read_text(const char *data, RgsDaeText *text, GError **error);
