// What a glTF file says of an object, beyond what the document holds.
#pragma once

#include "document/material.h"
#include "document/mesh.h"

// Whether the file gives that member of pbrMetallicRoughness, such as "metallicFactor".
bool rgs_stated_factor(const RgsMaterial *material, const char *name);

// Whether it has only KHR_materials_pbrSpecularGlossiness, so that the document's values are a guess.
bool rgs_stated_glossiness(const RgsMaterial *material);

// The materials (RgsId) that KHR_materials_variants offers for a primitive.
GArray *rgs_stated_variants(const RgsMesh *mesh, uint32_t primitive);

// The image's URI if it names a file, here or on a network; else NULL.
const char *rgs_stated_uri(const RgsImage *image);
