// Brings a linear colour into a range of luminance and saturation. Only scaling and mixing with grey are
// used, and both keep the hue.
#pragma once

#include <cglm/struct.h>
#include <stdbool.h>

typedef struct RgsColorRange {
    float darkest; // Luminance.
    float brightest;
    float saturation; // The most.
    bool is_srgb;     // How that is measured.
} RgsColorRange;

#define RGS_COLOR_RANGE_ALL ((RgsColorRange){0, 1, 1, false})

// A colour that is within the range comes back as it is. No component of another ends above 1.
vec3s rgs_color_fit(vec3s color, RgsColorRange range);
