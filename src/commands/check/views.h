// A report's pictures of a model.
#pragma once

#include "document/document.h"
#include "render/offscreen.h"
#include "surface/profile.h"

enum {
    RGS_REPORT_VIEW_WIDTH = 400,
    RGS_REPORT_VIEW_HEIGHT = 300,
};

// Gives `pictures` a PNG for each overlay whose bit is set in `wanted`; RGS_OVERLAY_OFF is the model lit. An
// overlay is seen from a side that shows its marks. What cannot be drawn stays NULL.
void rgs_report_views_draw(RgsOffscreen *offscreen, const RgsDocument *document, const RgsProfile *profile,
                           uint32_t wanted, GBytes *pictures[RGS_OVERLAY_COUNT]);
