// What the Level workspace draws over a level.
#pragma once

#include "render/draw_list.h"
#include "tools/session.h"

// Every link; and around each selected piece a box, and its range if it has one.
void rgs_level_marks_draw(const RgsSession *session, RgsDrawList *list);

// An arc with an arrowhead.
void rgs_mark_link(RgsDrawList *list, vec3s from, vec3s to, bool is_bright);

// The outline of the bottom of `bounds`, with an arrow to its +Z.
void rgs_mark_footprint(RgsDrawList *list, RgsBounds bounds, mat4s world);

// Lays an sRGB colour over the node's meshes.
void rgs_mark_node(RgsDrawList *list, RgsId node, vec4s tint);
