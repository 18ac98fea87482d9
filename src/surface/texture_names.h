// What a texture holds, as the end of its file's name says. The spellings are in data/textures.json.
#pragma once

#include "surface/slots.h"

// Where a normal map's green points: up the image, as glTF wants, or down.
typedef enum RgsNormals {
    RGS_NORMALS_UNSTATED,
    RGS_NORMALS_OPENGL,
    RGS_NORMALS_DIRECTX,
} RgsNormals;

// How a slot's value is read from an image.
typedef struct RgsReading {
    bool is_given;
    RgsPixelPlane plane;
    bool is_inverted; // Gloss, for roughness.
    RgsNormals normals;
} RgsReading;

typedef struct RgsTextureName {
    char *set;     // The words before the suffix, as rgs_texture_words gives them. NULL if none is known.
    uint32_t rank; // Of two files for one slot, the lower is used.
    const char *unused; // Why no slot takes it, or NULL.
    bool is_specular;   // Its colour is, which only a check reads.
    RgsReading readings[RGS_SLOT_COUNT];
} RgsTextureName;

// `path` is UTF-8. Thread-safe.
RgsTextureName rgs_texture_name_read(const char *path);
void rgs_texture_name_clear(RgsTextureName *name);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsTextureName, rgs_texture_name_clear)

// In lower case, with one underscore for whatever stands between words: "Old Brick-2" gives "old_brick_2".
char *rgs_texture_words(const char *text);

// Whether the name ends as an image's does, be it of a format that is read or not.
bool rgs_is_image_name(const char *name);
bool rgs_is_readable_image_name(const char *name);
