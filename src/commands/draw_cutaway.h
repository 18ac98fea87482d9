// Takes out of a draw list what would hide a storey from the camera: its ceilings, the storeys above, and all
// but the foot of the walls in front. What is not in the list cannot be picked either.
#pragma once

#include "render/camera.h"
#include "render/draw_list.h"
#include "rig/pose.h"

// What is left of a lowered wall, in metres.
#define RGS_LOWERED_HEIGHT 0.4F

typedef enum RgsCut {
    RGS_CUT_NONE,
    RGS_CUT_LOWERED,
    RGS_CUT_HIDDEN,
} RgsCut;

// Keeps the meshes of lowered walls from frame to frame.
typedef struct RgsCutaway RgsCutaway;

RgsCutaway *rgs_cutaway_new(void);
void rgs_cutaway_free(RgsCutaway *cutaway);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsCutaway, rgs_cutaway_free)

// `storey` is the height of the floor to show. A tinted item, as a selected one is, is never hidden. Nothing
// is cut for a camera that stands in a room.
void rgs_cutaway_apply(RgsCutaway *cutaway, RgsDrawList *list, const RgsDocument *document,
                       const RgsPose *pose, const RgsCamera *camera, float storey);

// What the last list had done to that node.
RgsCut rgs_cutaway_of(const RgsCutaway *cutaway, RgsId node);
