// Moving a clip's travel from the hips onto a level root, so that nothing visible changes.
#pragma once

#include "rig/travel.h"

typedef struct RgsRootOptions {
    RgsTravelAxes axes;
    float smooth;  // Seconds to average the root's path over; 0 follows the hips exactly.
    bool in_place; // Remove the travel instead.
    bool force;    // Follow the hips even where the root already travels.
} RgsRootOptions;

typedef enum RgsRootAction {
    RGS_ROOT_EXTRACT,    // The root follows the hips.
    RGS_ROOT_REMOVE,     // The same, and then the root is held at its first frame.
    RGS_ROOT_REMOVE_OWN, // The root's own travel is taken off it.
    RGS_ROOT_KEEP,       // The root already travels.
    RGS_ROOT_SKIP,       // The clip keys neither the hips nor anything above them.
} RgsRootAction;

RgsRootAction rgs_root_motion_plan(const RgsDocument *document, const RgsBody *body, const RgsClip *clip,
                                   const RgsRootOptions *options);

// Does what the plan says, inside an open transaction, and gives the travel that was moved, removed or
// kept. To extract or remove, the body must have a root. A clip that would stay the same is not touched.
RgsTravel rgs_root_motion_apply(RgsDocument *document, const RgsBody *body, RgsId clip,
                                const RgsRootOptions *options);
