// A framebuffer with RGBA8 colour and depth, for the renderer's own files.
#pragma once

#include <epoxy/gl.h>
#include <glib.h>
#include <stdbool.h>

// Starts as zeros.
typedef struct RgsTarget {
    GLuint framebuffer;
    GLuint buffers[2];
    int width;
    int height;
    int samples;
} RgsTarget;

// Binds it, after making it anew if it has another size. `samples` is 0 for no multisampling.
bool rgs_target_bind(RgsTarget *target, int width, int height, int samples, GError **error);

// Copies the colour, and leaves `framebuffer` bound.
void rgs_target_copy_to(const RgsTarget *target, GLuint framebuffer);

void rgs_target_clear(RgsTarget *target);
