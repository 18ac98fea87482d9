// A coat is a material as it is worn: where each of its values is read, and the parts that wear it.
#pragma once

#include "formats/stated.h"
#include "surface/placement.h"
#include "surface/slots.h"
#include "surface/triangles.h"

typedef struct RgsLayer {
    bool is_present;
    RgsId image; // RGS_NONE for a texture that offers none.
    RgsPixelPlane plane;
    bool is_inverted;
    RgsTextureUse use;
    uint32_t wrap[2];
} RgsLayer;

typedef struct RgsCoatPart {
    const RgsMesh *mesh;
    const RgsPrimitive *primitive;
    const RgsPlacement *placement;
} RgsCoatPart;

typedef struct RgsCoat {
    const RgsMaterial *material; // glTF's default, whose id is RGS_NONE, for the parts that have none.
    RgsLayer layers[RGS_SLOT_COUNT];
    RgsGlossiness gloss; // If it is used, the metallic layer is the specular colour.
    GArray *parts;       // RgsCoatPart, each with triangles.
    bool is_loose;       // A set of textures with no model. Its one part is a square that shows them whole.
} RgsCoat;

// One coat (RgsCoat) for each material, and a last one if some part has none. A material of a variant is worn
// by the parts that offer it. `placements` outlives them.
GArray *rgs_coats_new(const RgsDocument *document, const GArray *placements);

// A material's layers alone: `parts` is NULL.
RgsCoat rgs_coat_of(const RgsDocument *document, const RgsMaterial *material);

// Whether the slot's texture has a say in the rules: one that a factor of 0 cancels has none.
bool rgs_coat_reads(const RgsCoat *coat, RgsSlot slot);

// The slot whose texels are counted for the density, or RGS_SLOT_COUNT.
RgsSlot rgs_coat_density_slot(const RgsCoat *coat);

// What a slot's value is called, in one of the two workflows.
typedef struct RgsValueWords {
    const char *noun;
    const char *member;   // In the file.
    const char *fallback; // What the default amounts to.
} RgsValueWords;

// For the base colour, metallic and roughness.
const RgsValueWords *rgs_coat_words(const RgsCoat *coat, RgsSlot slot);

// That slot's factor: three numbers for a colour, else one. Gives their count.
uint32_t rgs_coat_factor(const RgsCoat *coat, RgsSlot slot, const float **values);

// Whether the value is glTF's default of 1, which the file leaves out and no texture changes.
bool rgs_coat_is_default(const RgsCoat *coat, RgsSlot slot);

// "material Wood".
char *rgs_coat_subject(const RgsDocument *document, const RgsCoat *coat);

// Adds the nodes of the parts that `wanted` marks with one of the bits of `mask`; of all, if it is NULL.
void rgs_coat_list_nodes(const RgsCoat *coat, const uint32_t *wanted, uint32_t mask, GArray *nodes);
