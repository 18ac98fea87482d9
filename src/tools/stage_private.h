// What stage.c and stage_tools.c share.
#pragma once

#include "commands/draw_rig.h"
#include "tools/follow.h"
#include "tools/stage.h"
#include "tools/trail.h"

struct RgsStage {
    RgsSession *session;
    RgsDrawCache *cache;
    RgsCutaway *cutaway;
    RgsDrawList *shown; // NULL once it is out of date.
    RgsDrawList *stale; // Freed with the next picture, which spares an edit that time.
    RgsRootPath *path;
    bool doubts_path; // The clip or the document has changed since the path was last checked.
    RgsTrails *trails;
    RgsPreview *preview;
    RgsTool tool;
    RgsImplement implement;
    bool is_dragging;
    bool was_level;
    RgsWorkplane plane;
    RgsView view;
    RgsCamera perspective; // The latest that was not orthographic.
    RgsBounds framed;      // Less the travel. Empty once the camera has been moved.

    RgsFollow follow;
    vec3s travel; // Added to the camera's target.
    RgsId clip;   // Where the travel was taken.
    double time;
    bool was_following;
};

// Frees the implement, and announces nothing.
void rgs_stage_put_down(RgsStage *stage);
