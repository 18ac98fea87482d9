// An implement is a tool that takes the viewport's left button from selecting and from the gizmos, as placing
// a piece or dragging out a room does. The stage holds one at most; the camera's buttons work as ever.
#pragma once

#include "render/draw_list.h"
#include "tools/lens.h"
#include "tools/navigation.h"

// Where the pointer is, and the keys that are held.
typedef struct RgsAim {
    RgsLens lens;
    vec2s pixel;
    RgsModifiers modifiers;
} RgsAim;

// Each call takes the implement's state, and all but `describe` may be NULL. The viewport is drawn again
// after each. One that changes the document while it drags does so in a gesture (gesture.h).
typedef struct RgsImplementCalls {
    void (*hover)(void *state, const RgsAim *aim); // NULL when the pointer has left.
    // A press is followed by any number of drags, then by a release or a cancel.
    void (*press)(void *state, const RgsAim *aim);
    void (*drag)(void *state, const RgsAim *aim);
    void (*release)(void *state, const RgsAim *aim);
    void (*cancel)(void *state);
    void (*draw)(void *state, const RgsLens *lens, RgsDrawList *list);
    char *(*describe)(const void *state); // One line: what a click or a drag will do, or how far it has come.
    void (*free)(void *state);
    void (*secondary)(void *state); // A click of the right button.
} RgsImplementCalls;

typedef struct RgsImplement {
    const RgsImplementCalls *calls; // NULL for none.
    void *state;
    int variant; // Tells apart tools that share their calls.
} RgsImplement;

// The level grid on which implements work, in metres.
typedef struct RgsWorkplane {
    float height;
    float step;
} RgsWorkplane;

// Where the pointer meets the level plane at `height`. False if that is behind the eye, or near the horizon.
bool rgs_aim_at_height(const RgsAim *aim, float height, vec3s *point);

// The nearest multiple of `step`, which is never -0. A step of 0 leaves the value as it is.
float rgs_snap(float value, float step);
