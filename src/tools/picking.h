// Which nodes lie under the pointer or in a box. It looks at the list that is drawn, so a skinned mesh is hit
// where it shows. Bones and locators come before meshes, as joints do in Maya.
#pragma once

#include "document/object.h"
#include "render/draw_list.h"
#include "tools/lens.h"

// The nearest, or RGS_NONE. A few pixels beside a thing still hit it.
RgsId rgs_pick_at(const RgsDrawList *list, const RgsLens *lens, vec2s pixel);

typedef struct RgsSurfaceHit {
    vec3s point;
    vec3s normal; // Of unit length, on the eye's side.
} RgsSurfaceHit;

// Where the pointer meets a triangle that is not see-through, in the world.
bool rgs_pick_surface(const RgsDrawList *list, const RgsLens *lens, vec2s pixel, RgsSurfaceHit *hit);

// All (RgsId) that the box between two corners touches, hidden behind others or not.
GArray *rgs_pick_within(const RgsDrawList *list, const RgsLens *lens, vec2s from, vec2s to);
