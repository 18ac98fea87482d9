// The images that the models of a run wear, so that those are not checked again as loose textures.
#pragma once

#include "surface/texture_set.h"

// Adds keys (char *, to be freed) for the images of the model at `path`. Thread-safe.
void rgs_worn_list(const RgsDocument *document, const char *path, GPtrArray *keys);

// Whether models name all its files, or one holds its colour: an export packs and converts the other maps, so
// those cannot be told. `worn` is a set of such keys.
bool rgs_worn_has_set(GHashTable *worn, const RgsTextureSet *set);
