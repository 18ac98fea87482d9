// A file that is written piece by piece beside its target, and replaces that only once it is whole and on the
// disk. The target's permissions, owner and group stay, and a link is followed. An error's message starts
// with the path.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct RgsDiskStream RgsDiskStream;

RgsDiskStream *rgs_disk_stream_new(const char *path, GError **error);

// Unless it was finished, whatever was at the path stays, and nothing is left beside it.
void rgs_disk_stream_free(RgsDiskStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsDiskStream, rgs_disk_stream_free)

// A failure is told by rgs_disk_stream_finish.
void rgs_disk_stream_put(RgsDiskStream *stream, const void *data, size_t size);

bool rgs_disk_stream_finish(RgsDiskStream *stream, GError **error);

// The file that a write to `path` replaces or makes: absolute, and with links followed even if they lead to
// nothing yet.
char *rgs_disk_stream_target(const char *path);
