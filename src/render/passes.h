// The steps of a frame, for the renderer's own files. Each sets the OpenGL state that it needs.
#pragma once

#include "render/program.h"
#include "render/renderer.h"
#include "render/surface_programs.h"
#include "render/uploads.h"

typedef struct RgsFrame {
    const RgsDrawList *list;
    const RgsView *view;
    RgsUploads *uploads;
    mat4s to_clip;
} RgsFrame;

// The soft shadow on the ground, as from a wide light overhead.
typedef struct RgsShadow {
    GLuint flatten;
    GLuint blur;
    GLuint framebuffers[2];
    GLuint textures[2]; // The first holds the result.
    vec3s center;       // On the ground.
    float half_side;    // 0 if nothing casts a shadow.
    GBytes *casters;    // What the texture was made from.
} RgsShadow;

bool rgs_shadow_init(RgsShadow *shadow, GError **error);
void rgs_shadow_clear(RgsShadow *shadow);

// Changes the framebuffer and the viewport. It does no work if only the camera has moved.
void rgs_shadow_update(RgsShadow *shadow, const RgsFrame *frame);

bool rgs_surface_draw_opaque(RgsSurfacePrograms *programs, const RgsFrame *frame, GError **error);
bool rgs_surface_draw_translucent(RgsSurfacePrograms *programs, const RgsFrame *frame, GError **error);

// Fills the pixels that no opaque mesh has covered.
GLuint rgs_backdrop_program_new(GError **error);
void rgs_backdrop_draw(GLuint program, const RgsFrame *frame, const RgsShadow *shadow);

// Lines and triangles.
typedef struct RgsOverlayPass {
    GLuint program;
    GLuint vertex_array;
    GLuint buffer;
} RgsOverlayPass;

bool rgs_overlay_init(RgsOverlayPass *overlay, GError **error);
void rgs_overlay_clear(RgsOverlayPass *overlay);
void rgs_overlay_draw(const RgsOverlayPass *overlay, const RgsFrame *frame);
