// Finds objects by name without walking the document. Between the document and names.c.
#pragma once

#include "document/document.h"

typedef struct RgsNameIndex RgsNameIndex;

// It costs nothing until it is first asked.
RgsNameIndex *rgs_name_index_new(void);
void rgs_name_index_free(RgsNameIndex *index);
RgsNameIndex *rgs_document_name_index(const RgsDocument *document);

// That slot may have another name, or none, by the next lookup.
void rgs_name_index_note(RgsNameIndex *index, RgsId id);

// The ids, in order, of the objects with that name, however its accents are encoded. It lasts until the
// document changes.
const GArray *rgs_name_index_find(const RgsDocument *document, RgsKind kind, const char *name);
