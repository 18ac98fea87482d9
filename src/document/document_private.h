// Shared by document.c, which holds the objects, and journal.c, which changes them.
#pragma once

#include "document/document.h"
#include "document/name_index.h"
#include "document/placable_index.h"

struct RgsDocument {
    GPtrArray *objects[RGS_KIND_COUNT];
    GPtrArray *steps;
    uint32_t steps_done;
    struct RgsJournalStep *open;
    uint64_t last_serial;
    uint64_t first_revision;
    uint64_t hierarchy_revision;
    GArray *unannounced; // RgsId: changed since the listeners were last told.
    GArray *listeners;
    RgsOrigin *origin; // Counted: forks share it.
    GHashTable *curve_cache;
    RgsNameIndex *name_index;
    RgsPlacableIndex *placable_index;
};

static inline RgsObject **rgs_document_place(const RgsDocument *document, RgsId id)
{
    return (RgsObject **)&document->objects[rgs_id_kind(id)]->pdata[rgs_id_slot(id)];
}

void rgs_journal_start(RgsDocument *document);
void rgs_journal_end(RgsDocument *document);
