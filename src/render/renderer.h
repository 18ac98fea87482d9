// Draws lists with OpenGL 3.3 core. Every call needs the context that was current when the renderer was made.
#pragma once

#include "render/camera.h"
#include "render/draw_list.h"

#define RGS_RENDER_ERROR (g_quark_from_static_string("rgs-render-error"))

typedef struct RgsView {
    RgsCamera camera;
    int width; // Pixels of the framebuffer.
    int height;
    float pixel_scale; // Framebuffer pixels for each pixel of a line's width: 2 on a dense screen.
    bool multisample;
    bool grid;
    bool grid_stands; // Upright behind the model, for a level orthographic camera that looks along X or Z.
    bool shadow;
    bool transparent;                         // No backdrop: the picture has premultiplied alpha.
    float ground;                             // The height of the grid and the shadow. See rgs_ground_height.
    const struct RgsCalibration *calibration; // In place of the lighting, or NULL. See calibration.h.
} RgsView;

// The default camera, with multisampling, grid and shadow.
RgsView rgs_view_default(int width, int height);

// 0 for a model that stands about there, else its lowest point.
float rgs_ground_height(RgsBounds bounds);

typedef struct RgsRenderer RgsRenderer;

// NULL if the current context is too old.
RgsRenderer *rgs_renderer_new(GError **error);
void rgs_renderer_free(RgsRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsRenderer, rgs_renderer_free)

// True if the processor does the drawing, where multisampling halves the frame rate.
bool rgs_renderer_is_software(const RgsRenderer *renderer);

// The same for the current context, before there is a renderer.
bool rgs_context_is_software(void);

// How many calls have drawn meshes so far. Items that share a mesh and a material share a call in each pass.
uint64_t rgs_renderer_draw_calls(const RgsRenderer *renderer);

// Fills the framebuffer that is bound, which needs no depth buffer, with sRGB values, and leaves it bound.
bool rgs_renderer_draw(RgsRenderer *renderer, const RgsDrawList *list, const RgsView *view, GError **error);
