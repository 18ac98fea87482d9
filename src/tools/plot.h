// Curves as pixels, ready to be drawn and picked.
#pragma once

#include "document/curve.h"

typedef struct RgsPixel {
    float x;
    float y;
} RgsPixel;

// From seconds and values to pixels, and the width that shows.
typedef struct RgsPlotScale {
    double left_time;
    double top_value;
    double pixels_a_second;
    double pixels_a_unit; // Positive, though y runs down.
    double width;
} RgsPlotScale;

typedef struct RgsPlot {
    GArray *line;       // RgsPixel, from left to right across the whole width.
    GArray *keys;       // RgsPixel: those within the width,
    uint32_t first_key; // of which the first has this index in the curve.
} RgsPlot;

static inline RgsPixel rgs_pixels_at(const GArray *pixels, uint32_t index)
{
    return g_array_index(pixels, RgsPixel, index);
}

RgsPixel rgs_plot_pixel(const RgsPlotScale *scale, double time, double value);

// Fills a plot, which is zeroed or was filled before. The line is true to half a pixel, and has at most a few
// points for each pixel of the width, however many keys there are.
void rgs_plot_fill(RgsPlot *plot, const GArray *curve, const RgsPlotScale *scale);
void rgs_plot_clear(RgsPlot *plot);

// In pixels, to the line. More than `reach` means only that it is not within that.
double rgs_plot_distance(const RgsPlot *plot, RgsPixel point, double reach);
