// Pictures with no display, through an EGL context of its own. Use it on one thread.
#pragma once

#include "render/renderer.h"

typedef struct RgsOffscreen RgsOffscreen;

// NULL, with an error that says what to install, if the system has no EGL driver.
RgsOffscreen *rgs_offscreen_new(GError **error);
void rgs_offscreen_free(RgsOffscreen *offscreen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsOffscreen, rgs_offscreen_free)

// Makes its context current, so that the renderer can be called.
RgsRenderer *rgs_offscreen_renderer(RgsOffscreen *offscreen);

// Writes the view's rows of RGBA8 with straight alpha, top row first, `stride` bytes apart.
bool rgs_offscreen_draw(RgsOffscreen *offscreen, const RgsDrawList *list, const RgsView *view,
                        uint8_t *pixels, size_t stride, GError **error);
