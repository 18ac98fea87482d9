// A document's images, each decoded once and held only while a material still needs it. Thread-safe.
#pragma once

#include "document/material.h"
#include "formats/image.h"

typedef enum RgsNormalLook {
    RGS_NORMAL_LOOK_SOUND,
    RGS_NORMAL_LOOK_FLAT,
    RGS_NORMAL_LOOK_GREY,
    RGS_NORMAL_LOOK_OTHER, // Colours that are no directions out of the surface.
} RgsNormalLook;

// What outlasts the pixels.
typedef struct RgsImageFacts {
    uint32_t width; // 0 if it could not be decoded.
    uint32_t height;
    GError *error;
    RgsNormalLook look; // Taken as a normal map.
} RgsImageFacts;

typedef struct RgsImageStore RgsImageStore;

RgsImageStore *rgs_image_store_new(const RgsDocument *document);
void rgs_image_store_free(RgsImageStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsImageStore, rgs_image_store_free)

// Before the threads start: announces one use, which ends with a release.
void rgs_image_store_book(RgsImageStore *store, RgsId image);
// Decodes it if no one has yet. NULL if that fails.
const RgsPixels *rgs_image_store_take(RgsImageStore *store, RgsId image);
void rgs_image_store_release(RgsImageStore *store, RgsId image);

// Decodes it if no one has begun to, for its facts. The pixels stay only if they are booked.
void rgs_image_store_inspect(RgsImageStore *store, RgsId image);

const RgsImageFacts *rgs_image_store_facts(const RgsImageStore *store, RgsId image);

// Its file's name, else its own name, else `@INDEX`.
char *rgs_image_label(const RgsDocument *document, RgsId image);
