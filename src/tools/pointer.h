// The pointer in the viewport: it selects, drags gizmos, scrubs highlighted rows and moves the camera. The
// calls may come in any order. Pixels are those of lens.h.
#pragma once

#include "tools/stage.h"

typedef struct RgsPointer RgsPointer;

// The stage must outlive it.
RgsPointer *rgs_pointer_new(RgsSession *session, RgsStage *stage);
void rgs_pointer_free(RgsPointer *pointer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsPointer, rgs_pointer_free)

// A press cancels what an earlier one left going.
void rgs_pointer_press(RgsPointer *pointer, RgsButton button, RgsModifiers modifiers, vec2s pixel);
void rgs_pointer_drag(RgsPointer *pointer, RgsModifiers modifiers, vec2s pixel);
void rgs_pointer_release(RgsPointer *pointer);
void rgs_pointer_cancel(RgsPointer *pointer);

// The keys that are held while it hovers.
void rgs_pointer_hold(RgsPointer *pointer, RgsModifiers modifiers);

// NULL when it has left. True if the viewport must be drawn again.
bool rgs_pointer_hover(RgsPointer *pointer, const vec2s *pixel);

// Whether a drag is turning the camera, so that letters can fly it.
bool rgs_pointer_is_steering(const RgsPointer *pointer);

// Moves the camera, unless the left button is down. See rgs_navigation_flight.
void rgs_pointer_fly(RgsPointer *pointer, vec3s way);

// Zooms, unless a button is down; the fly camera flies. Positive steps move away.
void rgs_pointer_roll(RgsPointer *pointer, float steps);

// Adds the gizmo, and what a drag shows. After any call above it may look different.
void rgs_pointer_draw(const RgsPointer *pointer, RgsDrawList *list);

// A line for the viewport's corner: how far a drag has gone, or what can be done now.
char *rgs_pointer_describe(const RgsPointer *pointer);
