// How a renderer colours meshes. The calls need its context.
#pragma once

#include "render/renderer.h"

typedef enum RgsShading {
    RGS_SHADING_PBR,
    RGS_SHADING_BLINN_PHONG,
    RGS_SHADING_UNLIT,
    RGS_SHADING_TOON,
    RGS_SHADING_COUNT,
} RgsShading;

// "pbr", "blinn-phong", "unlit" and "toon", ended by NULL.
extern const char *const rgs_shading_names[];

void rgs_renderer_set_shading(RgsRenderer *renderer, RgsShading shading);

// Shades with a user's GLSL, as docs/rendering.md describes it. On an error the shading stays as it was, and
// the message gives `name`, the line and its text.
bool rgs_renderer_set_shader(RgsRenderer *renderer, const char *name, const char *text, GError **error);
