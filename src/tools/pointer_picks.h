// What the left button finds in the viewport: a gizmo's handle, or things to select.
#pragma once

#include "tools/selection.h"
#include "tools/stage.h"

typedef struct RgsGrab {
    RgsHandle handle;
    int point; // Whose handle: see rgs_stage_point_gizmo. -1 for the selection's own gizmo.
} RgsGrab;

RgsGrab rgs_grab_at(const RgsStage *stage, vec2s pixel);
RgsGizmo rgs_grab_gizmo(const RgsStage *stage, RgsGrab grab);

// In a level, the Move tool slides a selected piece by any part of it.
RgsGrab rgs_grab_piece_at(const RgsSession *session, RgsStage *stage, vec2s pixel);

// Every gizmo, with that handle lit.
void rgs_grabs_draw(const RgsStage *stage, RgsDrawList *list, RgsGrab lit);

// `handle` is what the click was on.
void rgs_select_at(RgsSession *session, RgsStage *stage, vec2s pixel, RgsHandle handle, RgsSelectMode mode);
void rgs_select_within(RgsSession *session, RgsStage *stage, vec2s from, vec2s to, RgsSelectMode mode);
