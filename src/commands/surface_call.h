// What the `surface` commands share.
#pragma once

#include "commands/call.h"
#include "level/surface_layout.h"

#define RGS_SURFACES_JSON                                                                                    \
    "The JSON lists the surfaces that were `added` and `changed`, and counts those `erased`."

// Of a layout that has been written, in which those from `first_new` on were added.
void rgs_surfaces_report(const RgsDocument *document, const GArray *layout, uint32_t first_new,
                         RgsReport *report);
