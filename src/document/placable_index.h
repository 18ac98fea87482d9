// Finds placables by id without walking the document. Between the document and what works on placables.
#pragma once

#include "document/document.h"

typedef struct RgsPlacableIndex RgsPlacableIndex;

// It costs nothing until it is first asked.
RgsPlacableIndex *rgs_placable_index_new(void);
void rgs_placable_index_free(RgsPlacableIndex *index);
RgsPlacableIndex *rgs_document_placable_index(const RgsDocument *document);

// That slot may hold something else by the next lookup.
void rgs_placable_index_note(RgsPlacableIndex *index, RgsId id);

// For rgs_placables_take_changed.
void rgs_placable_index_note_change(RgsPlacableIndex *index, RgsId node);

// A table from meshes, of which it takes a reference, to JSON, in which collision boxes are remembered.
GHashTable *rgs_placable_index_boxes(RgsPlacableIndex *index);
