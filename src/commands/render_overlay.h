// What --overlay adds to `render`.
#pragma once

#include "commands/call.h"
#include "commands/draw_overlay.h"

typedef struct RgsRenderOverlay {
    RgsProfile profile;
    RgsLegend legend;
    RgsMarkCounts counts; // Of all frames.
    bool has_band;
} RgsRenderOverlay;

bool rgs_render_overlay_choose(RgsRenderOverlay *overlay, const RgsCall *call, GError **error);

// Adds the frame that was last drawn.
void rgs_render_overlay_count(RgsRenderOverlay *overlay, const RgsRenderer *renderer);

void rgs_render_overlay_report(const RgsRenderOverlay *overlay, RgsReport *report);
