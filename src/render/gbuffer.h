// The G-buffer and the pass that reads it, for the renderer's own files.
#pragma once

#include "render/calibration.h"
#include "render/passes.h"

typedef struct RgsGbuffer RgsGbuffer;

RgsGbuffer *rgs_gbuffer_new(GError **error);
void rgs_gbuffer_free(RgsGbuffer *gbuffer);

// Draws all meshes, with depth, into the bound framebuffer, which has RGBA8 and one sample, and is clear.
bool rgs_gbuffer_draw(RgsGbuffer *gbuffer, const RgsFrame *frame, RgsMarkCounts *counts, GError **error);

bool rgs_gbuffer_probe(const RgsGbuffer *gbuffer, int x, int y, RgsProbe *probe);
