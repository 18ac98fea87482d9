// Reading and writing glTF 2.0, as `.glb` or `.gltf`. A save changes only what was edited.
#pragma once

#include "document/document.h"

typedef struct RgsReadOptions {
    bool allow_outside; // Read buffers that lie outside the model's folder.
} RgsReadOptions;

// `warnings` gains a sentence (char *, freed with g_free) for each thing that is kept but not understood, or
// sloppy; it may be NULL. An error's message starts with the file's name.
RgsDocument *rgs_gltf_read(const char *path, RgsReadOptions options, GPtrArray *warnings, GError **error);

// The extension of `path` picks the container. On failure, whatever was at `path` is untouched.
bool rgs_gltf_write(const RgsDocument *document, const char *path, GPtrArray *warnings, GError **error);

// The extensions that the document's file declares (const char *, owned by the document).
GPtrArray *rgs_gltf_extensions(const RgsDocument *document);
