// Between the document and keying.
#pragma once

#include "document/document.h"

// Run before each commit: bakes the curves that changed, or whose unkeyed channels have a new rest value. So
// outside a transaction, every track's keys are true to its curves.
void rgs_keying_settle(RgsDocument *document);

// The table in which rgs_track_curves keeps its results.
GHashTable *rgs_keying_cache_new(void);
GHashTable *rgs_document_curve_cache(const RgsDocument *document);
