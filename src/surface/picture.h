// A texture's pixels, and what packing does to them.
#pragma once

#include "formats/image.h"
#include "surface/texture_names.h"

typedef struct RgsPicture {
    GBytes *bytes; // Encoded.
    RgsPixels pixels;
    const char *path; // For its user to set, and to keep alive: the file that it was read from.
} RgsPicture;

// An error's message starts with `name`.
RgsPicture *rgs_picture_new(GBytes *bytes, const char *name, GError **error);
void rgs_picture_free(RgsPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsPicture, rgs_picture_free)

// Where one plane of a new image comes from. Without a picture it is white.
typedef struct RgsPlaneSource {
    const RgsPicture *picture;
    RgsPixelPlane plane; // Not RGS_PLANE_COLOR.
    bool is_inverted;
} RgsPlaneSource;

// A PNG as large as the largest source; smaller ones are stretched. Or, if all four planes are those of one
// PNG or JPEG as they stand, that file's own bytes.
GBytes *rgs_picture_compose(const RgsPlaneSource sources[4], GError **error);

// The share of pixels whose value in that plane lies from `low` to `high`.
double rgs_picture_share(const RgsPicture *picture, RgsPixelPlane plane, uint8_t low, uint8_t high);

bool rgs_picture_has_alpha(const RgsPicture *picture);

// Which way a normal map's green points, if its slopes make a surface in only one of the two readings.
RgsNormals rgs_picture_measure_normals(const RgsPicture *picture);
