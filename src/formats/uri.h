// The URIs of glTF's buffers and images.
#pragma once

#include <glib.h>

typedef enum RgsUriKind {
    RGS_URI_NONE,
    RGS_URI_DATA,
    RGS_URI_FILE,
    RGS_URI_REMOTE,
} RgsUriKind;

// `uri` may be NULL.
RgsUriKind rgs_uri_kind(const char *uri);

GBytes *rgs_uri_decode_data(const char *uri, GError **error);
char *rgs_uri_encode_data(GBytes *bytes);

// The absolute path that a file's URI names, seen from `folder`. Links are not followed.
char *rgs_uri_to_path(const char *uri, const char *folder);

// The URI of a file in the model's own folder.
char *rgs_uri_from_name(const char *name);

// The URI that leads from `folder` to `path`. Both are absolute.
char *rgs_uri_relative(const char *path, const char *folder);
