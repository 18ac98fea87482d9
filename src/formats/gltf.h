// Reading and writing glTF 2.0, as `.glb` or `.gltf`. A save changes only what was edited.
#pragma once

#include "document/document.h"

typedef struct RgsReadOptions {
    bool allow_outside; // Read buffers that lie outside the model's folder.
} RgsReadOptions;

// `warnings` gains a sentence (char *, freed with g_free) for each thing that is kept but not understood, or
// sloppy; it may be NULL. An error's message starts with the file's name.
RgsDocument *rgs_gltf_read(const char *path, RgsReadOptions options, GPtrArray *warnings, GError **error);

// The file and side files that the document was read from, as they were then, in one piece; empty if it was
// not read from a file. Unpacking reads them again, whatever has become of them on disk.
GBytes *rgs_gltf_pack_source(const RgsDocument *document);
RgsDocument *rgs_gltf_unpack_source(GBytes *pack, GError **error);

// The extension of `path` picks the container. On failure, whatever was at `path` is untouched.
bool rgs_gltf_write(const RgsDocument *document, const char *path, GPtrArray *warnings, GError **error);

// The extensions that the document's file declares (const char *, owned by the document).
GPtrArray *rgs_gltf_extensions(const RgsDocument *document);
