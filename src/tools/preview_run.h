// One run of the preview: clips baked and played by the runtime, and the object that their motion moves.
#pragma once

#include "rig/bake.h"
#include "rig/pose.h"

// Read the members freely.
typedef struct RgsPreviewRun {
    RgsRig *rig;
    RgsPlayer *player;
    RgsLocalPose *local;
    RgsPose *pose; // In the world, with the object's move.
    RgsJointTransform object;
    RgsBody body;
    vec3s front;
    vec3s home;      // The point of the model that root motion holds the character over.
    mat4s hips_rest; // Of the world; the identity if there are no hips.
    GArray *path;    // vec3s: where home has lately been.
    float speed;     // Metres and degrees a second, averaged over the last moment.
    float turn_speed;
    const char *event; // The latest, interned, until it is stale; or NULL.
    double event_age;
} RgsPreviewRun;

// Its player has room for `clips` (RgsId), which are the rig's animations, and plays nothing yet. The object
// and its path are those of `earlier`, unless that is NULL.
RgsPreviewRun *rgs_preview_run_new(const RgsDocument *document, const GArray *clips,
                                   const RgsPreviewRun *earlier, GError **error);
void rgs_preview_run_free(RgsPreviewRun *run);

// Brings the pose up to date too, even for 0 seconds.
void rgs_preview_run_advance(RgsPreviewRun *run, float seconds);

typedef struct RgsArrow {
    vec3s place;
    vec3s heading;
} RgsArrow;

// The hips' arrow lies under them, level with the object's.
RgsArrow rgs_preview_object_arrow(const RgsPreviewRun *run);
RgsArrow rgs_preview_hips_arrow(const RgsPreviewRun *run);

// Where the object's arrow would be without the sway and lurch of each stride.
vec3s rgs_preview_steady_place(const RgsPreviewRun *run, bool loops);
