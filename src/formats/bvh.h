// Reading and writing BVH motion capture. An error's message starts with the file's name. Thread-safe.
#pragma once

#include "document/document.h"

#define RGS_BVH_LARGEST_NUMBER 1e12

enum {
    RGS_BVH_LARGEST_FILE = 512 << 20, // Bytes.
    RGS_BVH_MOST_JOINTS = 10000,      // End sites included. Their depth is not limited.
    RGS_BVH_MOST_FRAMES = 1000000,
};

#define RGS_BVH_HUMAN_HEIGHT 1.7F

// The event at which a clip's motion starts, if a T-pose was kept before it.
#define RGS_BVH_T_POSE_ENDS "t-pose-ends"

// Zeros are the defaults.
typedef struct RgsBvhOptions {
    float scale; // Metres a unit. With 0, a humanoid is brought to human height, and anything else stays.
    bool is_z_up;
    bool drops_t_pose; // Leaves out a T-pose at the start, which is no part of the motion.
} RgsBvhOptions;

// What reading found and did, for a report.
typedef struct RgsBvhFacts {
    float scale; // The factor that was applied.
    bool is_sized_as_human;
    uint32_t t_pose_frames; // At the file's start, dropped or not.
    uint32_t frames;        // Those that were kept.
} RgsBvhFacts;

// A node for each joint and end site, a skin without a mesh, and one clip that is named as the file and
// starts at 0 s. `facts` and `warnings` (char *, freed with g_free) may be NULL.
RgsDocument *rgs_bvh_read(const char *path, RgsBvhOptions options, RgsBvhFacts *facts, GPtrArray *warnings,
                          GError **error);

// The axis and the T-pose that a document fresh from rgs_bvh_read was read with. They last through glTF, so
// the editor can read the file again in the same way, also after restoring a draft. Zeros without a note.
void rgs_bvh_note_options(RgsDocument *document, RgsBvhOptions options);
RgsBvhOptions rgs_bvh_noted_options(const RgsDocument *document);

// The skeleton and the document's first clip, in the document's units, with +Y up. On failure, whatever was
// at `path` is untouched.
bool rgs_bvh_write(const RgsDocument *document, const char *path, GPtrArray *warnings, GError **error);
