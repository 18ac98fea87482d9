// A placable's mesh and collision shape, which follow from its type and its properties.
#pragma once

#include "document/placable.h"

// Renews those whose properties were set. Every command that edits ends with it, inside its transaction.
void rgs_looks_follow(RgsDocument *document);

// Whether it was made for a shape of some look.
bool rgs_look_is_shape_material(const RgsDocument *document, RgsId material);

// The radius to draw around it while it is selected, in metres, or 0.
float rgs_look_range(const RgsNode *node);
