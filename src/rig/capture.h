// A character's pose, or a stretch of its clip, as a library item.
#pragma once

#include "formats/item.h"
#include "rig/tags.h"

// What an item is taken from, or given to.
typedef struct RgsSubject {
    uint32_t character;  // RGS_NO_CHARACTER to have it worked out.
    const GArray *nodes; // RgsId, or NULL for all.
} RgsSubject;

// Gives the subject the character of its nodes, if it has none. Nodes of several are an error.
bool rgs_subject_settle(RgsSubject *subject, const RgsTags *tags, GError **error);

// Whether each slot's node is among the subject's. Free with g_free.
bool *rgs_subject_marks(RgsSubject subject, const RgsTags *tags);

// A pose is that at the range's start; `clip` may then be RGS_NONE. The subject is settled, and gets the only
// character if it has none. NULL on an error.
RgsItem *rgs_capture(const RgsDocument *document, const RgsTags *tags, RgsSubject *subject, RgsItemKind kind,
                     RgsId clip, RgsTimeRange range, GError **error);
