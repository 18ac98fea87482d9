// Whole files, read and replaced safely. An error's message starts with the path.
#pragma once

#include <glib.h>
#include <stdbool.h>

// A GLB cannot be larger, and no other file is allowed to be.
#define RGS_LARGEST_FILE G_MAXUINT32

// Only ordinary files: a device or a pipe might never end. A zero byte follows the data, so text can be
// searched.
GBytes *rgs_disk_read(const char *path, GError **error);

// Writes beside the target, flushes and renames, so that the old file is whole until the new one is. The
// file's permissions stay, and a link is followed.
bool rgs_disk_write(const char *path, GBytes *bytes, GError **error);

// The absolute path with links followed, as far as it exists.
char *rgs_disk_resolve(const char *path);

// The resolved folder in which `path` is listed.
char *rgs_disk_folder(const char *path);

// The part of `path` below `folder`, or NULL if it lies elsewhere. Both are absolute.
const char *rgs_disk_below(const char *path, const char *folder);

// The file's name without its folder and extension.
char *rgs_disk_stem(const char *path);

// `extension` is in lower case, with its dot; the path's may be in any case.
bool rgs_disk_has_extension(const char *path, const char *extension);
