// What the property panel does to the selection's placables.
#pragma once

#include "document/placable.h"
#include "tools/session.h"

// As one undo step, on each that has a property of that name and kind. A colour or a point takes three
// values.
void rgs_properties_set(RgsSession *session, const RgsField *field, const float *values);

// Half the default's leading place: 0.5 for 2, and 5 for 40. The range takes ten steps at least.
double rgs_properties_step(const RgsValueRange *range);

// Raises (1) or lowers (-1) the lead's number by that step, and gives the others the same.
void rgs_properties_nudge(RgsSession *session, const RgsField *field, int direction);

// A sentence (char *) for its type, and each property and value, that no definition knows.
GPtrArray *rgs_properties_unknown(const RgsNode *node);
