// Between the world and the viewport's pixels, which count right and down from its top left corner.
#pragma once

#include "render/camera.h"

typedef struct RgsLens {
    RgsCamera camera;
    vec2s size;
    // From the world to (x · w, y · w, depth, w), for a pixel (x, y). Depth is the distance ahead of the eye.
    mat4s to_pixels;
} RgsLens;

typedef struct RgsRay {
    vec3s origin;
    vec3s direction; // Of unit length.
} RgsRay;

RgsLens rgs_lens_make(RgsCamera camera, vec2s size);

// The least w that is drawn.
#define RGS_LENS_NEAR 0.01F

// False for a point that is too near the eye, or behind it.
bool rgs_lens_project(const RgsLens *lens, vec3s point, vec2s *pixel);

// The ray starts in the plane of the camera's target.
RgsRay rgs_lens_ray(const RgsLens *lens, vec2s pixel);

// How much of the world one pixel spans at that point. Negative behind the eye.
float rgs_lens_pixel_size(const RgsLens *lens, vec3s point);

// Which way on the screen `direction` leads from `pixel`. One of unit length across the view stays so.
vec2s rgs_lens_flatten(const RgsLens *lens, vec2s pixel, vec3s direction);

// The spacing of the finest grid that shows clearly: a power of ten.
float rgs_lens_grid_step(const RgsLens *lens);
