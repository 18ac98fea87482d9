// What `--map` and `--pair` change in the mappings of a merge. In a batch of several skeletons, each
// correction applies to those that it fits.
#pragma once

#include "commands/call.h"
#include "rig/retarget.h"

typedef struct RgsMergeCorrections RgsMergeCorrections;

// The call must outlive them. NULL on an error.
RgsMergeCorrections *rgs_merge_corrections_new(const RgsCall *call, GError **error);
void rgs_merge_corrections_free(RgsMergeCorrections *corrections);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsMergeCorrections, rgs_merge_corrections_free)

typedef struct RgsMappingEnds {
    RgsMapping *mapping;
    const RgsSkeleton *source;
    const RgsSkeleton *target;
} RgsMappingEnds;

// One value of `--pair`: SOURCE=TARGET.
bool rgs_merge_pair(RgsMappingEnds ends, const char *text, GError **error);

// Many threads may apply them at once.
bool rgs_merge_corrections_apply(RgsMergeCorrections *corrections, RgsMappingEnds ends, GError **error);

// Afterwards: one that fitted nowhere is an error, which tells why not for `ends`.
bool rgs_merge_corrections_check(const RgsMergeCorrections *corrections, RgsMappingEnds ends, GError **error);
