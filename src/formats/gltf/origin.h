// What the reader keeps of a file, so that the writer can leave all that was not edited as it was.
#pragma once

#include "document/document.h"
#include "formats/glb.h"
#include "formats/gltf.h"

// Of what Rigstep stores under `extras.rigstep`.
enum {
    RGS_GLTF_FORMAT_VERSION = 1
};

enum {
    RGS_GLTF_DEEPEST_NODE = 10000 // A root has a depth of 1.
};

typedef struct RgsGltfOrigin {
    char *folder; // Resolved.
    RgsReadOptions options;
    GBytes *file;
    RgsGlb glb; // Empty for a .gltf.
    json_t *root;
    GPtrArray *buffers; // GBytes; NULL for one without data.
    // The objects as they were read. An object's slot is its index in the file.
    GPtrArray *objects[RGS_KIND_COUNT];
    GHashTable *accessor_of;     // Decoded keys and matrices (GBytes, by pointer) to their accessor's RgsId.
    GHashTable *resources;       // Each URI (const char *, from `root`) to the GBytes that it gave.
    GHashTable *outsized_images; // A slot to the GBytes that it had: see rgs_model_image_decode.
    bool has_unknown_extension;
    bool has_pointers; // A channel uses KHR_animation_pointer, declared or not.
} RgsGltfOrigin;

// The name of a kind's array in the JSON.
extern const char *const rgs_gltf_arrays[RGS_KIND_COUNT];

// That of a file with nothing in it.
RgsGltfOrigin *rgs_gltf_origin_new(void);
void rgs_gltf_origin_free(RgsGltfOrigin *origin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsGltfOrigin, rgs_gltf_origin_free)

// The object as it was read, or NULL if it was not in the file.
const void *rgs_gltf_origin_object(const RgsGltfOrigin *origin, RgsId id);

// What the URI of a buffer or an image gave when the file was read; NULL if it has none, or was not fetched.
GBytes *rgs_gltf_origin_resource(const RgsGltfOrigin *origin, const json_t *json);
