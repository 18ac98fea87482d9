// Loose textures as a painting tool leaves them, known by their suffixes and checked without a model.
#pragma once

#include "surface/check.h"
#include "surface/texture_names.h"

typedef struct RgsTextureSet {
    char *name;
    const char *path;            // That of its files by which it is known: the first that no rival set has.
    char *paths[RGS_SLOT_COUNT]; // NULL where it has nothing for the slot.
    RgsReading readings[RGS_SLOT_COUNT];
    bool is_glossy; // The metallic slot holds a specular colour.
} RgsTextureSet;

// The sets (RgsTextureSet) among the images at `paths` (char *), which lie in one folder and are sorted.
// Where several files suit a slot equally, as `_1k` and `_4k` do, each is in a set.
GPtrArray *rgs_texture_sets_gather(const GPtrArray *paths);
void rgs_texture_set_free(RgsTextureSet *set);

// Every texel counts that is not transparent. `document` must be empty, and gets what the findings refer to.
RgsFindings *rgs_texture_set_check(const RgsTextureSet *set, RgsDocument *document, RgsCheckOptions options);
