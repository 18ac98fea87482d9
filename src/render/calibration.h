// Shows a surface's values in place of its lighting, and marks the pixels whose values lie in given ranges.
#pragma once

#include "render/renderer.h"

enum {
    RGS_MOST_MARKS = 12
};

// calibration.frag numbers them alike.
typedef enum RgsMarkMeasure {
    RGS_MARK_LUMINANCE,
    RGS_MARK_ROUGHNESS,
    RGS_MARK_METALLIC,
    RGS_MARK_SATURATION_SRGB,
    RGS_MARK_SATURATION_LINEAR,
    RGS_MARK_DENSITY, // Texels to the metre.
} RgsMarkMeasure;

// It covers the pixels whose measure lies strictly between `above` and `below`, and whose metalness is at
// least `metallic[0]` and less than `metallic[1]`.
typedef struct RgsMark {
    RgsMarkMeasure measure;
    float above;
    float below;
    float metallic[2];
    uint8_t color[3]; // sRGB.
    uint64_t pattern; // A tile of 8 by 8 pixels, a byte a row from the top. Set bits are darkened.
} RgsMark;

#define RGS_PATTERN_SHADE 0.25F

static inline bool rgs_mark_is_shaded(const RgsMark *mark, uint32_t x, uint32_t y)
{
    return mark->pattern >> (y % 8 * 8 + x % 8) & 1;
}

// For RgsView. Later marks are drawn over earlier ones.
typedef struct RgsCalibration {
    RgsMarkMeasure shown; // As grey, where there is no mark.
    RgsMark marks[RGS_MOST_MARKS];
    uint32_t count;
    uint32_t raised; // Bit n: no later mark is drawn over mark n.
} RgsCalibration;

// Counts of pixels. One that two marks cover counts for both.
typedef struct RgsMarkCounts {
    uint64_t judged; // Those that show a surface which has the measure.
    uint64_t marked[RGS_MOST_MARKS];
} RgsMarkCounts;

// What the G-buffer holds at a pixel. Colours are linear.
typedef struct RgsProbe {
    bool is_judged;    // Not if it is unlit, or a map is missing.
    uint32_t material; // RgsDrawMaterial's `owner`.
    vec3s color;
    float roughness;
    float metallic;
    float density; // 0 without a texture.
    vec3s texel;   // Of the base colour; white without a map.
    vec3s vertex_color;
} RgsProbe;

// These speak of the last picture, if that had a calibration.
RgsMarkCounts rgs_renderer_counts(const RgsRenderer *renderer);

// Framebuffer pixels from the top left. False where there is no surface. It needs the renderer's context.
bool rgs_renderer_probe(const RgsRenderer *renderer, int x, int y, RgsProbe *probe);
