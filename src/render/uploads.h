// The buffers and textures made from a list's bytes, for the renderer's own files. Each holds a reference to
// its bytes, so the same pointer always means the same content.
#pragma once

#include "render/draw_list.h"

#include <epoxy/gl.h>

typedef struct RgsUploads RgsUploads;

// `anisotropy` is 1 for none.
RgsUploads *rgs_uploads_new(float anisotropy);
void rgs_uploads_free(RgsUploads *uploads);

// Feeds a vertex attribute with floats, or turns it off if `bytes` is NULL.
void rgs_uploads_bind_attribute(RgsUploads *uploads, GLuint location, GBytes *bytes, uint32_t vertex_count);

void rgs_uploads_bind_map(RgsUploads *uploads, GLuint unit, const RgsDrawMap *map, bool is_srgb);

// Draws with the attributes that are bound.
void rgs_uploads_draw(RgsUploads *uploads, const RgsDrawMesh *mesh, uint32_t instances);
uint64_t rgs_uploads_draw_calls(const RgsUploads *uploads);

// Drops what has fallen out of use.
void rgs_uploads_end_frame(RgsUploads *uploads);
