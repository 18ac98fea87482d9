// What there is to check in the files and folders that were named.
#pragma once

#include "surface/texture_set.h"

typedef struct RgsCheckInput {
    char *path;
    const RgsTextureSet *set; // NULL for a model.
    bool is_named;            // Not merely found in a folder.
    char *problem;            // Why it cannot be checked, if that is known already.
} RgsCheckInput;

typedef struct RgsCheckInputs {
    GArray *models; // RgsCheckInput
    GArray *sets;   // RgsCheckInput
    GPtrArray *held;
} RgsCheckInputs;

// Folders are searched to any depth, in the order of their names; hidden files and those whose name or path
// matches one of the globs `excluded` are passed over. An image stands for its set. Nothing is listed twice.
// It is an error if a path is not there, or if nothing is found. Clear `inputs` after a failure too.
bool rgs_check_inputs_find(RgsCheckInputs *inputs, const GPtrArray *paths, const GPtrArray *excluded,
                           GError **error);
void rgs_check_inputs_clear(RgsCheckInputs *inputs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsCheckInputs, rgs_check_inputs_clear)

// Drops the sets that were found in folders and have been checked as models wear them. See worn.h.
void rgs_check_inputs_drop_worn(RgsCheckInputs *inputs, GHashTable *worn);
