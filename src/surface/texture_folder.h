// The textures in a folder, in sets: files whose names are the same but for the suffix.
#pragma once

#include "surface/texturing.h"

typedef struct RgsTextureFolder RgsTextureFolder;

// Looks at names only, and not into folders below. `pattern` is a glob for the names, in any case, or NULL.
// It is an error if no file has a suffix that a slot takes.
RgsTextureFolder *rgs_texture_folder_new(const char *path, const char *pattern, GError **error);
void rgs_texture_folder_free(RgsTextureFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsTextureFolder, rgs_texture_folder_free)

// The names (char *) of the sets that have something for a slot, sorted. The folder owns them.
const GPtrArray *rgs_texture_folder_sets(const RgsTextureFolder *folder);

// The set with that name, or else the only one that ends with its words; NULL if there is none. Prefixes of
// assets, such as Unreal's `M_` and `T_`, are passed over.
const char *rgs_texture_folder_find_set(const RgsTextureFolder *folder, const char *name);

// Fills `changes`, whose paths the folder owns. Two files of one kind are an error. `notes` gets a sentence
// (char *) for each file that is passed over, and `warnings` for each that is missed.
bool rgs_texture_folder_plan(const RgsTextureFolder *folder, const char *set,
                             RgsSlotChange changes[RGS_SLOT_COUNT], GPtrArray *notes, GPtrArray *warnings,
                             GError **error);
