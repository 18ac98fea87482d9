// Selecting by query, selection sets, and the tags and partner of the selection. Edits end as commands.
#pragma once

#include "rig/tags.h"
#include "tools/selection.h"

// The tags of the document as it stands. They hold until its content next changes.
const RgsTags *rgs_tagging_tags(RgsSession *session);

// The one in hand: the lead's, else the loaded character whose clip is open, else RGS_NO_CHARACTER.
uint32_t rgs_tagging_character(RgsSession *session);

// The nodes (RgsId) that match: in that character, unless the query names characters or sets itself.
GArray *rgs_tagging_find(RgsSession *session, const char *query, GError **error);

// Selects those. On an error, which no match is too, the selection stays.
bool rgs_tagging_select(RgsSession *session, const char *query, RgsSelectMode mode, GError **error);

void rgs_tagging_select_set(RgsSession *session, const char *name, RgsSelectMode mode);

// Each selected node gives way to its mirror partner, if it has one.
void rgs_tagging_select_partners(RgsSession *session);

typedef struct RgsShownTag {
    const char *name; // Interned.
    bool is_mixed;    // Not all of the selection has it.
    bool is_stored;   // On some node it is a correction.
} RgsShownTag;

// The tags (RgsShownTag) of the selection, the lead's first.
GArray *rgs_tagging_shown(RgsSession *session);

// These leave a failure as the notice, and give false.
bool rgs_tagging_add(RgsSession *session, const char *tag);
bool rgs_tagging_remove(RgsSession *session, const char *tag);
bool rgs_tagging_save_set(RgsSession *session, const char *name);
bool rgs_tagging_delete_set(RgsSession *session, const char *name);

// Pairs the two selected nodes.
bool rgs_tagging_can_pair(const RgsSession *session);
void rgs_tagging_pair(RgsSession *session);

// Drops the selection's stored tags and partners.
bool rgs_tagging_can_reset(const RgsSession *session);
void rgs_tagging_reset(RgsSession *session);
