// A material's factors as channels. Others reach them through channel.h.
#pragma once

#include "document/channel.h"

// A material has this one property, with a component for each factor.
#define RGS_PROPERTY_FACTORS ((RgsProperty)0)

uint32_t rgs_factor_count(void);

// The strength of a map exists only with the map, since glTF stores it there.
bool rgs_factor_exists(const RgsDocument *document, RgsChannel channel);

RgsChannelInfo rgs_factor_describe(const RgsDocument *document, RgsChannel channel);
float rgs_factor_get(const RgsDocument *document, RgsChannel channel);
void rgs_factor_set(RgsDocument *document, RgsChannel channel, float value);
