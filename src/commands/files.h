// Opening and saving a document in whichever format its name says.
#pragma once

#include "formats/gltf.h"

// `warnings` (char *, freed with g_free) may be NULL. An error's message starts with the file's name.
RgsDocument *rgs_file_open(const char *path, RgsReadOptions options, GPtrArray *warnings, GError **error);

// Whether rgs_file_save knows the extension of `path`.
bool rgs_file_check_format(const char *path, GError **error);

// What a writer is given: a fork, in a transaction, with the work of controls baked in.
RgsDocument *rgs_file_fork_to_save(const RgsDocument *document, const char *path, GPtrArray *warnings);

// On failure, whatever was at `path` is untouched.
bool rgs_file_save(const RgsDocument *document, const char *path, GPtrArray *warnings, GError **error);
