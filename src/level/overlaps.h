// Placables that lie in a copy of themselves.
#pragma once

#include "document/document.h"

typedef struct RgsOverlap {
    RgsId first;
    RgsId copy;
} RgsOverlap;

// An array of those, in the order of the copies' slots.
GArray *rgs_level_overlaps(const RgsDocument *document);
