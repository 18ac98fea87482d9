// Remembers the files that an assigned image was made of, so that it can be made again when they change. The
// memory lasts as long as the image's bytes, and is not saved. Thread-safe.
#pragma once

#include "surface/picture.h"

// As rgs_picture_compose. The planes of pictures that have a `path` are followed.
GBytes *rgs_packing_compose(const RgsPlaneSource sources[4], GError **error);

// Adds absolute paths (char *, to be freed), some perhaps twice; none for an image that was not made so.
void rgs_packing_list_files(GBytes *image, GPtrArray *paths);

// The image from its files as they are now, and the paths of those that differ. NULL on an error, and if none
// does.
GBytes *rgs_packing_renew(GBytes *image, GPtrArray *changed, GError **error);
