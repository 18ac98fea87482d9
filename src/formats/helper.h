// Runs `rigstep-import`, the only program that links Assimp, under limits of time and memory. Thread-safe.
#pragma once

#include "formats/helper_protocol.h"
#include "formats/open.h"

// An FBX, DAE or OBJ file as a GLB. An error's message gives the cause alone. `opened` may be NULL.
GBytes *rgs_helper_import(const char *path, RgsOpenOptions options, RgsOpened *opened, GPtrArray *warnings,
                          GError **error);

GVariant *rgs_helper_decode_draco(GVariant *request, GError **error);
