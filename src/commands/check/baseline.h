// A file of known findings, which do not fail. Its paths count from its own folder.
#pragma once

#include "document/object.h"

enum {
    RGS_BASELINE_VERSION = 1,
    RGS_BASELINE_LARGEST = 64 << 20, // Bytes.
};

// A finding is new again once its share has grown by more than this.
#define RGS_BASELINE_GROWTH 0.02

typedef struct RgsBaseline RgsBaseline;

// One that `is_updated` need not exist yet.
RgsBaseline *rgs_baseline_open(const char *path, bool is_updated, GError **error);
void rgs_baseline_free(RgsBaseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsBaseline, rgs_baseline_free)

// Marks the known findings of the file at `path` as accepted. One that is updated first takes the file's
// present findings in place of those that it had. A model that cannot be opened is never accepted.
void rgs_baseline_apply(RgsBaseline *baseline, const char *path, json_t *result);

// How many of its findings the files that were checked no longer have.
uint64_t rgs_baseline_outdated(const RgsBaseline *baseline);

// Findings of files that were not checked stay, if those files are still there.
bool rgs_baseline_save(const RgsBaseline *baseline, GError **error);
