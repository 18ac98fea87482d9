// A placable's properties as channels. Others reach them through channel.h.
#pragma once

#include "document/placable.h"

// A choice that the type lacks is added to its choices, marked, so that it shows as what it is.
void rgs_property_describe(const RgsNode *node, uint32_t index, RgsChannelInfo *info);
float rgs_property_get(const RgsNode *node, uint32_t index);
void rgs_property_set(RgsDocument *document, RgsChannel channel, float value);
