// What a glTF file says of an object, beyond what the document holds.
#pragma once

#include "document/material.h"
#include "document/mesh.h"

// Whether the file gives that member of either workflow, such as "metallicFactor" or "glossinessFactor".
bool rgs_stated_factor(const RgsMaterial *material, const char *name);

// Whether the file's writer knows of metalness, so that it leaves the factor out only where 1 is meant.
bool rgs_stated_knows_metalness(const RgsDocument *document);

// What KHR_materials_pbrSpecularGlossiness holds beside its diffuse colour, which is the base colour.
typedef struct RgsGlossiness {
    bool is_used;      // The material has no other workflow, so its metalness and roughness are a guess.
    bool is_malformed; // A member has the wrong type.
    float specular[3];
    float glossiness;
    RgsTextureUse map; // Specular as sRGB, and glossiness in alpha.
} RgsGlossiness;

// An edited material does not use it, since a save gives that one metalness and roughness.
RgsGlossiness rgs_stated_glossiness(const RgsMaterial *material);

// The materials (RgsId) that KHR_materials_variants offers for a primitive.
GArray *rgs_stated_variants(const RgsMesh *mesh, uint32_t primitive);

// The same, after the primitive's own, which may be RGS_NONE.
GArray *rgs_stated_materials(const RgsMesh *mesh, uint32_t primitive);

// The UV sets (uint32_t, with repeats) that a mesh needs to wear it: those of all its maps, with a slot or
// without, and those that it names for viewers without KHR_texture_transform.
GArray *rgs_stated_coordinate_sets(const RgsMaterial *material);

// Whether a clip takes the alpha of its base colour below 1, through KHR_animation_pointer.
bool rgs_stated_fades(const RgsDocument *document, RgsId material);

// The image's URI if it names a file, here or on a network; else NULL.
const char *rgs_stated_uri(const RgsImage *image);
