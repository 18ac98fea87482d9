// What the parts of the writer share. `root` starts as a shallow copy of the file's JSON and shares all that
// is not edited with it; until the prune, an object's index is its slot.
#pragma once

#include "document/accessor.h"
#include "document/track.h"
#include "formats/gltf/origin.h"
#include "formats/json.h"

// A member with the slot of a new image, which stands for its URI until its side file is written.
#define RGS_GLTF_UNPLACED_IMAGE "rigstep-slot"

typedef struct RgsGltfWriter {
    const RgsDocument *document;
    const RgsGltfOrigin *origin;
    GPtrArray *warnings;
    bool is_glb;
    json_t *root;
    GPtrArray *buffers;  // GBytes or NULL, one for each buffer of `root`.
    GByteArray *added;   // The data of new views. They name a buffer past the last until the layout.
    GHashTable *written; // New key data, by content, to the index of its accessor.
    json_t *dropped_views;
    bool packs_all;      // Even a .glb that stays one takes its side files inside.
    bool has_own_data;   // Something was put under `extras.rigstep`.
    bool has_lost_nodes; // One that the file had is gone.
    bool is_too_large;   // `added` could not take a view.
    bool keeps_skins;    // Even new ones that no mesh uses.
} RgsGltfWriter;

// False if an edit left a node or a key infinite or NaN, or the nodes too deep. `path` is for the message.
bool rgs_gltf_check_limits(const RgsDocument *document, const RgsGltfOrigin *origin, const char *path,
                           GError **error);

// The JSON of an object, which may be changed.
json_t *rgs_gltf_own_element(RgsGltfWriter *writer, RgsId id);

// Sets a reference, or a list of them, and removes the member if there is none.
void rgs_gltf_put_id(json_t *json, const char *key, RgsId id);
void rgs_gltf_put_ids(json_t *json, const char *key, const GArray *ids);

// Sets `extras.rigstep.KEY`, or removes it for NULL. Takes `value` over.
void rgs_gltf_put_own(RgsGltfWriter *writer, json_t *json, const char *key, json_t *value);

// The index of a new view with a copy of the data.
size_t rgs_gltf_add_view(RgsGltfWriter *writer, const void *data, size_t size);

typedef enum RgsGltfUse {
    RGS_GLTF_USE_FLOATS,
    RGS_GLTF_USE_TIMES,
    RGS_GLTF_USE_SWITCHES, // Floats of 0 and 1, stored as bytes.
} RgsGltfUse;

// The index of an accessor with these floats: the one they were read from, an equal new one, or else a new
// one.
size_t rgs_gltf_accessor_for(RgsGltfWriter *writer, GBytes *floats, uint32_t width, RgsGltfUse use);

// Each lays what differs from `before` over `json`. `before` is NULL for an object that was not in the file.
void rgs_gltf_write_accessor(RgsGltfWriter *writer, json_t *json, const void *object, const void *before);
void rgs_gltf_write_image(RgsGltfWriter *writer, json_t *json, const void *object, const void *before);
void rgs_gltf_write_texture(RgsGltfWriter *writer, json_t *json, const void *object, const void *before);
void rgs_gltf_write_material(RgsGltfWriter *writer, json_t *json, const void *object, const void *before);
void rgs_gltf_write_mesh(RgsGltfWriter *writer, json_t *json, const void *object, const void *before);
void rgs_gltf_write_node(RgsGltfWriter *writer, json_t *json, const void *object, const void *before);
void rgs_gltf_write_scene(RgsGltfWriter *writer, json_t *json, const void *object, const void *before);
void rgs_gltf_write_skin(RgsGltfWriter *writer, json_t *json, const void *object, const void *before);
void rgs_gltf_write_clip(RgsGltfWriter *writer, json_t *json, const void *object, const void *before);

// Gives a node's JSON what a key on `property` needs: no matrix, and a visibility to point at.
void rgs_gltf_make_keyable(RgsGltfWriter *writer, RgsId node, RgsProperty property);

// Of each material that an edit has left on a mesh without the tangent space that it needs.
void rgs_gltf_warn_of_tangents(const RgsGltfWriter *writer);

// Drops what was deleted and what our edits orphaned, and renumbers, as far as unknown extensions allow.
void rgs_gltf_prune(RgsGltfWriter *writer);

// Cuts dropped views out of the buffers and adds the new ones. For a .gltf that becomes a .glb, it also takes
// images and further buffers into the first. False if a buffer would pass RGS_LARGEST_FILE.
bool rgs_gltf_lay_out(RgsGltfWriter *writer);

// Whether buffer 0 goes into the GLB's binary chunk.
bool rgs_gltf_has_binary_chunk(const RgsGltfWriter *writer);

// Gives buffers and images their URIs and writes the side files that are not there yet, adding their paths to
// `created`.
bool rgs_gltf_write_side_files(RgsGltfWriter *writer, const char *path, GPtrArray *created, GError **error);

// The buffers beside `path` that we named and that the file now there uses (char *).
GPtrArray *rgs_gltf_find_own_buffers(const char *path);

// Removes those of them that no .gltf in their folder names.
void rgs_gltf_remove_unnamed_buffers(const GPtrArray *paths);
