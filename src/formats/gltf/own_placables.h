// Placables under `extras.placable`, their types' definitions in the file's root, and their lights.
#pragma once

#include "document/node.h"
#include "formats/gltf/reader.h"
#include "formats/gltf/writer.h"

// From each name that the file defines to its type, or to NULL, with a warning, if the definition is unsound.
GHashTable *rgs_gltf_read_types(RgsGltfReader *reader);

void rgs_gltf_read_placable(const RgsGltfReader *reader, const json_t *json, RgsNode *node);

// A light stands inside its node until rgs_gltf_write_level files it.
void rgs_gltf_write_placable(json_t *json, const RgsNode *node, const RgsNode *old);

// Before the prune of a file that has changed.
void rgs_gltf_write_level(RgsGltfWriter *writer);
