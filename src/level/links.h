// Links between placables, and what they do.
#pragma once

#include "document/placable.h"

// Whether `from` has links and `to` is something that a link acts on. The error says why not.
bool rgs_link_check(const RgsDocument *document, RgsId from, RgsId to, GError **error);

// In a transaction. `field` is one of the links of `from`. Both give false if there was nothing to do.
bool rgs_link_add(RgsDocument *document, RgsId from, const RgsField *field, RgsId to);
bool rgs_link_remove(RgsDocument *document, RgsId from, const RgsField *field, RgsId to);

// What pressing `button` would make of its targets' channels (RgsChannelValue).
GArray *rgs_link_effects(const RgsDocument *document, RgsId button);
