// The files of a `merge`, read in parallel and paired with the character that is to get their clips.
#pragma once

#include "commands/importing.h"
#include "rig/retarget.h"

typedef struct RgsMergeSource {
    const char *path; // The call's.
    RgsOpenOptions options;
    RgsOpened opened;
    RgsDocument *document;
    GArray *clips;         // RgsId
    RgsSkeleton *skeleton; // This and the mapping are NULL if it has no clips.
    RgsMapping *mapping;
    GPtrArray *carried;  // RgsCarried, one for each clip.
    GPtrArray *warnings; // char *
    GError *error;
} RgsMergeSource;

typedef struct RgsMerging {
    RgsTags *tags;
    uint32_t character; // Or RGS_NO_CHARACTER.
    RgsSkeleton *target;
    GPtrArray *sources; // RgsMergeSource, in the call's order.
} RgsMerging;

typedef enum RgsMergeDepth {
    RGS_MERGE_OPEN, // Only finds out which files are bad.
    RGS_MERGE_PAIR, // A mapping may have no pairs, and no clip is carried.
    RGS_MERGE_CARRY,
} RgsMergeDepth;

// The call must outlive it. NULL on an error, which has a line for each bad file.
RgsMerging *rgs_merging_new(const RgsDocument *document, const RgsCall *call, RgsMergeDepth depth,
                            GError **error);
void rgs_merging_free(RgsMerging *merging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsMerging, rgs_merging_free)

// For when the base itself cannot be opened: adds to that error the call's other bad files, if it is a merge.
void rgs_merging_name_bad_files(const RgsCall *call, GError **error);

static inline RgsMergeSource *rgs_merging_source(const RgsMerging *merging, uint32_t index)
{
    return merging->sources->pdata[index];
}

// The sources that have clips, as a GPtrArray of them for each different mapping.
GPtrArray *rgs_merging_groups(const RgsMerging *merging);

// Says how each group is mapped.
void rgs_merging_tell_mappings(const RgsMerging *merging, RgsReport *report);
json_t *rgs_merging_mapping_json(const RgsMerging *merging, const RgsMergeSource *source);

bool rgs_merging_save_mapping(const RgsMergeSource *source, const char *path, GError **error);

// Lists a mapping file for each group in the report, the second and later with a number in their names.
bool rgs_merging_prepare_files(const RgsMerging *merging, const char *path, RgsReport *report,
                               GError **error);

// Writes those, also of a recipe's lines. It comes last, so that a job that fails leaves no file behind.
bool rgs_merging_write_files(RgsReport *report, GError **error);
