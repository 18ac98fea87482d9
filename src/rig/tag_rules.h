// Name hints and mirror corrections: those of data/tags.json, and then the user's own.
#pragma once

#include "rig/tag_names.h"

// For the nodes that match a query, what mirroring does to a channel beyond moving it to the other side.
typedef struct RgsMirrorCorrection {
    const char *query; // The strings are interned.
    const char *channel;
    bool is_kept; // The channel is left as it is. Otherwise its mirrored value is negated.
} RgsMirrorCorrection;

typedef struct RgsTagRules {
    GHashTable *hints;   // A word in lower case, to a list (document/labels.h) of tags.
    GArray *corrections; // RgsMirrorCorrection
    char *path;          // Of the user's file, which need not exist.
    GError *error;       // Why that file could not be used, or NULL. Queries fail with it.
} RgsTagRules;

RgsTagRules *rgs_tag_rules_new(void);
void rgs_tag_rules_free(RgsTagRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsTagRules, rgs_tag_rules_free)

bool rgs_tag_rules_check(const RgsTagRules *rules, GError **error);

// The known tags that a name hints at. Invented ones are added to the list `invented`. `name` may be NULL.
RgsTagSet rgs_tag_rules_hints(const RgsTagRules *rules, const char *name, const char **invented);
