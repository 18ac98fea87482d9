// A user's GLSL file.
#pragma once

#include "render/shading.h"

// Reads it and hands it to the renderer, which on an error keeps what it had.
bool rgs_shader_file_load(RgsRenderer *renderer, const char *path, GError **error);
