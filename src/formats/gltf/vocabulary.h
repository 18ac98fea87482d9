// glTF's words for what the document holds, shared by the reader and the writer.
#pragma once

#include "document/material.h"
#include "document/track.h"

#define RGS_GLTF_VISIBLE_PATH "extensions/KHR_node_visibility/visible"
#define RGS_GLTF_WRAP_REPEAT 10497

// Each list ends with NULL.
extern const char *const rgs_gltf_element_types[];
extern const char *const rgs_gltf_interpolations[];
extern const char *const rgs_gltf_alpha_modes[];

// The components and columns of each of rgs_gltf_element_types.
extern const uint32_t rgs_gltf_element_shapes[][2];

// The JSON pointer of a property within its node, without the first slash.
char *rgs_gltf_property_path(RgsProperty property);

// A number or colour of a material. The table ends with a NULL path.
typedef struct RgsGltfFactor {
    const char *path;
    size_t offset; // In RgsMaterial.
    size_t width;
} RgsGltfFactor;

extern const RgsGltfFactor rgs_gltf_factors[];
extern const char *const rgs_gltf_map_paths[RGS_MAP_COUNT];

// What an animation channel drives. The node may be RGS_NONE, or past the last one.
RgsProperty rgs_gltf_channel_target(const json_t *channel, RgsId *node);
