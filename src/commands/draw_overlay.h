// A profile's rules as an overlay: the marks for the renderer, and the legend that explains them.
#pragma once

#include "formats/image.h"
#include "render/calibration.h"
#include "surface/profile.h"

typedef struct RgsLegendRow {
    char name[24];   // "albedo-dark", or a band of density: "512".
    char title[24];  // "Too dark"
    char limits[96]; // What it marks.
} RgsLegendRow;

// A plain value. Row n explains mark n. Give `calibration` to a view to draw it.
typedef struct RgsLegend {
    RgsOverlay overlay;
    RgsCalibration calibration;
    RgsLegendRow rows[RGS_MOST_MARKS];
} RgsLegend;

// Rules that the profile turns off are left out. `has_patterns` tells marks apart by more than colour.
RgsLegend rgs_legend_make(const RgsProfile *profile, RgsOverlay overlay, bool has_patterns);

// Of the judged pixels, 0 to 1.
double rgs_mark_share(const RgsMarkCounts *counts, uint32_t mark);

// "12.5%"; "<0.1%" for a few pixels, so that only none reads as none.
char *rgs_mark_share_text(const RgsMarkCounts *counts, uint32_t mark);

// A line for each rule: its colour, its title and its limits.
char *rgs_overlay_explain(const RgsProfile *profile, RgsOverlay overlay);

// The legend is a band as wide as its picture. The second call paints it into the picture's last rows.
uint32_t rgs_legend_height(const RgsLegend *legend, uint32_t width);
void rgs_legend_paint(const RgsLegend *legend, const RgsMarkCounts *counts, const RgsPixels *picture);
