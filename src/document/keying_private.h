// Between the document and keying.
#pragma once

#include "document/document.h"

// The table in which rgs_track_curves keeps its results.
GHashTable *rgs_keying_cache_new(void);
GHashTable *rgs_document_curve_cache(const RgsDocument *document);
