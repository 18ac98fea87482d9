// What the parts of the reader share. The first fault sticks: after it the getters give their fallbacks, so a
// part need only test `error` before it trusts a size.
#pragma once

#include "document/accessor.h"
#include "document/material.h"
#include "formats/gltf.h"
#include "formats/gltf/origin.h"
#include "formats/json.h"

typedef struct RgsGltfView {
    RgsSpan span;
    size_t length;
    uint32_t stride; // 0 if packed.
    bool undecoded;
} RgsGltfView;

// What is worked out once for an accessor, however many use it.
typedef struct RgsGltfDecoded {
    GBytes *floats;
    GBytes *times;
    uint64_t index_limit; // One more than its largest value, or 0 if not looked at yet.
} RgsGltfDecoded;

typedef struct RgsGltfPlace {
    const char *array;
    size_t index;
} RgsGltfPlace;

typedef struct RgsGltfReader {
    RgsDocument *document;
    RgsGltfOrigin *origin;
    RgsReadOptions options;
    GPtrArray *warnings;
    GError *error;
    RgsGltfPlace place; // For messages: `meshes[2]`,
    RgsGltfPlace part;  // and `primitives[0]` within it.
    uint64_t size;      // Of the file, and of the side files that have been read.
    uint64_t unpacked;  // Bytes that have been decoded.
    uint64_t claimed;   // Elements without data that are in use.
    GHashTable *files;  // The resolved path of each side file to its GBytes.
    GArray *views;      // RgsGltfView
    RgsGltfDecoded *decoded;
    GHashTable *types;  // While nodes are read: see rgs_gltf_read_types.
    GHashTable *packed; // URI to GBytes: side files to take in place of those on disk. May be NULL.
} RgsGltfReader;

// Reads the file of the reader's origin, which it takes over.
RgsDocument *rgs_gltf_read_origin(RgsGltfReader reader, GError **error);

typedef void (*RgsGltfElementReader)(RgsGltfReader *reader, const json_t *json, size_t index);

// Calls `read` for each element of one of the file's arrays, until a fault.
void rgs_gltf_read_each(RgsGltfReader *reader, const char *array, RgsGltfElementReader read);

// A new object with the name and source that `json` gives it.
void *rgs_gltf_add_object(RgsGltfReader *reader, RgsKind kind, const json_t *json);

void rgs_gltf_fault(RgsGltfReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
void rgs_gltf_remark(RgsGltfReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Counts bytes that are about to be decoded, so that a small file cannot claim a huge job. False on any
// fault.
bool rgs_gltf_charge(RgsGltfReader *reader, uint64_t bytes);

// The same for one use of an accessor, which may be NULL, whose count sets the size of a job. It costs
// nothing if the file holds its data.
bool rgs_gltf_claim(RgsGltfReader *reader, const RgsAccessor *accessor);

// Notes the images that are not to be decoded, because their pixels are too many for the model's size.
void rgs_gltf_weigh_images(RgsGltfReader *reader);

// Members by path. One that is missing or null gives the fallback; one of the wrong type is a fault.
#define RGS_GLTF_REQUIRED SIZE_MAX
size_t rgs_gltf_get_count(RgsGltfReader *reader, const json_t *json, const char *path, size_t fallback);
bool rgs_gltf_get_bool(RgsGltfReader *reader, const json_t *json, const char *path, bool fallback);
const char *rgs_gltf_get_text(RgsGltfReader *reader, const json_t *json, const char *path);
// Leaves `values` alone, and gives false, if it is missing. A `count` of 1 takes a bare number too.
bool rgs_gltf_get_floats(RgsGltfReader *reader, const json_t *json, const char *path, float *values,
                         size_t count);
// The position of the member's text among `choices`, which end with NULL.
size_t rgs_gltf_get_choice(RgsGltfReader *reader, const json_t *json, const char *path,
                           const char *const *choices, size_t fallback);

// The id for a reference, which has been checked already; RGS_NONE if there is none.
RgsId rgs_gltf_id(RgsKind kind, const json_t *reference);

// The bytes that a buffer's or an image's URI names.
GBytes *rgs_gltf_load_uri(RgsGltfReader *reader, const char *uri, bool is_image);

// Checks that `length` bytes at the `byteOffset` of `json` lie within its `bufferView`, and takes a
// reference.
RgsSpan rgs_gltf_get_span(RgsGltfReader *reader, const json_t *json, uint64_t length);
const RgsGltfView *rgs_gltf_get_view(const RgsGltfReader *reader, const json_t *json);

// An accessor's finite floats, which the origin owns; NULL on a fault.
GBytes *rgs_gltf_get_finite(RgsGltfReader *reader, RgsId accessor, const char *meaning);

// NULL on a fault, and for a newer encoding than the library's.
GBytes *rgs_gltf_decode_meshopt(RgsGltfReader *reader, const json_t *compression, const uint8_t *data,
                                size_t size);

// The image that we show for a texture. `is_plain` may be NULL: whether it is in a format that we decode.
RgsId rgs_gltf_texture_image(const json_t *json, bool *is_plain);

// `json` is a textureInfo, or NULL.
RgsTextureUse rgs_gltf_read_texture_use(RgsGltfReader *reader, const json_t *json);

// Lays what `json` says over `material`. JSON that has been read before needs only a zeroed reader.
void rgs_gltf_read_material(RgsGltfReader *reader, const json_t *json, RgsMaterial *material);

// Whether `json`, which has been read before, gives exactly the values of `material`.
bool rgs_gltf_means_material(const json_t *json, const RgsMaterial *material);

// The parts, in the order in which they run.
void rgs_gltf_check_depth(RgsGltfReader *reader);
void rgs_gltf_read_buffers(RgsGltfReader *reader);
void rgs_gltf_read_accessors(RgsGltfReader *reader);
void rgs_gltf_read_draco(RgsGltfReader *reader);
void rgs_gltf_read_materials(RgsGltfReader *reader);
void rgs_gltf_read_meshes(RgsGltfReader *reader);
void rgs_gltf_read_nodes(RgsGltfReader *reader);
void rgs_gltf_read_skins(RgsGltfReader *reader);
void rgs_gltf_read_clips(RgsGltfReader *reader);
void rgs_gltf_read_shots(RgsGltfReader *reader);
