// Reading and writing BVH motion capture. An error's message starts with the file's name. Thread-safe.
#pragma once

#include "document/document.h"

enum {
    RGS_BVH_LARGEST_FILE = 512 << 20, // Bytes.
    RGS_BVH_MOST_JOINTS = 10000,      // End sites included. Their depth is not limited.
    RGS_BVH_MOST_FRAMES = 1000000,
};

#define RGS_BVH_HUMAN_HEIGHT 1.7F

// Zeros are the defaults.
typedef struct RgsBvhOptions {
    float scale; // Metres a unit. With 0, a humanoid is brought to human height, and anything else stays.
    bool is_z_up;
    bool drops_t_pose; // Leaves the first frame out, if it is a T-pose that is no part of the motion.
} RgsBvhOptions;

// What reading found and did, for a report.
typedef struct RgsBvhFacts {
    float scale; // The factor that was applied.
    bool is_sized_as_human;
    bool has_t_pose; // In the file, dropped or not.
    uint32_t frames; // Those that were kept.
} RgsBvhFacts;

// A node for each joint and end site, a skin without a mesh, and one clip that is named as the file and
// starts at 0 s. `facts` and `warnings` (char *, freed with g_free) may be NULL.
RgsDocument *rgs_bvh_read(const char *path, RgsBvhOptions options, RgsBvhFacts *facts, GPtrArray *warnings,
                          GError **error);

// The skeleton and the document's first clip, in the document's units, with +Y up. On failure, whatever was
// at `path` is untouched.
bool rgs_bvh_write(const RgsDocument *document, const char *path, GPtrArray *warnings, GError **error);
