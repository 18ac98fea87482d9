// Reading and writing glTF 2.0, as `.glb` or `.gltf`. A save changes only what was edited.
#pragma once

#include "document/document.h"

typedef struct RgsReadOptions {
    bool allow_outside;        // Read buffers that lie outside the model's folder.
    bool allow_missing_images; // An image whose file cannot be read gets no bytes, and is no error.
    bool forbids_side_files;   // For what comes from no folder, such as the clipboard.
} RgsReadOptions;

// `warnings` gains a sentence (char *, freed with g_free) for each thing that is kept but not understood, or
// sloppy; it may be NULL. An error's message starts with the file's name.
RgsDocument *rgs_gltf_read(const char *path, RgsReadOptions options, GPtrArray *warnings, GError **error);

// The same for bytes that stand for the file at `path`. A zero byte follows them.
RgsDocument *rgs_gltf_decode(GBytes *file, const char *path, RgsReadOptions options, GPtrArray *warnings,
                             GError **error);

// A document that came from no file as a GLB, with its skins even if no mesh uses them. `path` is for
// messages.
GBytes *rgs_gltf_encode(const RgsDocument *document, const char *path, GError **error);

// The file and side files that the document was read from, as they were then, in one piece; empty if it was
// not read from a file. Unpacking reads them again, whatever has become of them on disk.
GBytes *rgs_gltf_pack_source(const RgsDocument *document);
RgsDocument *rgs_gltf_unpack_source(GBytes *pack, GError **error);

// For a fork that is about to be saved, in a transaction. False if its file still holds what the controls
// give. Otherwise the writer will drop that, and the caller bakes it anew.
bool rgs_gltf_renew_driven(RgsDocument *document);

// The extension of `path` picks the container. On failure, whatever was at `path` is untouched.
bool rgs_gltf_write(const RgsDocument *document, const char *path, GPtrArray *warnings, GError **error);

// The same for a .glb that takes all its side files inside, and a PNG as its thumbnail, unless that is NULL.
bool rgs_gltf_write_packed(const RgsDocument *document, const char *path, GBytes *thumbnail,
                           GPtrArray *warnings, GError **error);

// The extensions that the document's file declares (const char *, owned by the document).
GPtrArray *rgs_gltf_extensions(const RgsDocument *document);

// What the document was opened with.
RgsReadOptions rgs_gltf_options(const RgsDocument *document);

// Whether a character's source may be read unasked. Not if the file named it and it lies outside the file's
// folder: a shared scene must not be able to pull in a private model.
bool rgs_gltf_may_follow(const RgsDocument *document, const char *source);

// What the file says of itself (its copyright and extras), as interned text or NULL; and a document with an
// empty scene that says the same.
const char *rgs_gltf_notes(const RgsDocument *document);
RgsDocument *rgs_gltf_new_with_notes(const char *notes);
