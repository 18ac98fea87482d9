// Flat shapes over the viewport, in its pixels. What is drawn for an owner can be found again by the pointer.
#pragma once

#include "render/draw_list.h"
#include "tools/lens.h"

typedef struct RgsPen {
    RgsDrawList *list;
    vec4s color; // sRGB, with opacity.
    float width;
    uint32_t owner;
} RgsPen;

// Red, green and blue for X, Y and Z.
vec4s rgs_axis_color(int axis);

void rgs_sketch_line(const RgsPen *pen, vec2s from, vec2s to);
void rgs_sketch_triangle(const RgsPen *pen, vec2s first, vec2s second, vec2s third);

// The parallelogram with those sides from `corner`: filled with `opacity`, and outlined unless the pen has no
// width.
void rgs_sketch_patch(const RgsPen *pen, vec2s corner, vec2s across, vec2s down, float opacity);
void rgs_sketch_square(const RgsPen *pen, vec2s center, float side, float opacity);

// Gives the list's lines from number `first` on a dark edge, so that they show on light things too.
void rgs_sketch_edge_lines(RgsDrawList *list, uint32_t first);

// X, Y or Z.
void rgs_sketch_letter(const RgsPen *pen, vec2s center, int axis);

// Text such as "2.5 m", light on a dark label. It has no other characters.
void rgs_sketch_length(RgsDrawList *list, vec2s center, const char *text);

// The world's axes, small, in the bottom left corner.
void rgs_sketch_compass(RgsDrawList *list, const RgsLens *lens);

// The owner of the triangle under the pixel, else of the nearest line within `reach`, else 0. The list holds
// only flat shapes.
uint32_t rgs_sketch_find(const RgsDrawList *list, vec2s pixel, float reach);
