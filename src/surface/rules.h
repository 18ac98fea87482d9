// The one table of calibration rules. The overlay's shader, the check, the legend and the tooltips read it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum RgsOverlay {
    RGS_OVERLAY_OFF,
    RGS_OVERLAY_ALBEDO,
    RGS_OVERLAY_ROUGHNESS,
    RGS_OVERLAY_METALLIC,
    RGS_OVERLAY_DENSITY, // A heat map of texels to the metre, which has no rule.
    RGS_OVERLAY_COUNT,
} RgsOverlay;

// "off", "albedo", "roughness", "metallic" and "density", ended by NULL.
extern const char *const rgs_overlay_names[];

// Where two rules of an overlay are broken, the later one is drawn.
typedef enum RgsRule {
    RGS_RULE_ALBEDO_DARK,
    RGS_RULE_ALBEDO_BRIGHT,
    RGS_RULE_METAL_DARK,
    RGS_RULE_SATURATION,
    RGS_RULE_ROUGHNESS_LOW,
    RGS_RULE_ROUGHNESS_HIGH,
    RGS_RULE_METALLIC_GREY,
    RGS_RULE_COUNT,
} RgsRule;

// What a rule measures. The shader numbers them alike.
typedef enum RgsMeasure {
    RGS_MEASURE_LUMINANCE,
    RGS_MEASURE_ROUGHNESS,
    RGS_MEASURE_METALLIC,
    RGS_MEASURE_SATURATION_SRGB,
    RGS_MEASURE_SATURATION_LINEAR,
    RGS_MEASURE_COUNT,
} RgsMeasure;

typedef enum RgsRuleScope {
    RGS_SCOPE_ALL,
    RGS_SCOPE_NON_METALS,
    RGS_SCOPE_METALS,
} RgsRuleScope;

typedef struct RgsRuleInfo {
    const char *name;  // "albedo-dark"
    const char *title; // "Too dark"
    RgsOverlay overlay;
    RgsRuleScope scope;
    RgsMeasure measure; // A profile may choose the other saturation.
    bool has_above;     // Which ends of the range that breaks it a profile gives.
    bool has_below;
    uint8_t color[3]; // sRGB.
    const char *color_name;
} RgsRuleInfo;

extern const RgsRuleInfo rgs_rules[RGS_RULE_COUNT];

// RGS_RULE_COUNT if no rule has that name.
RgsRule rgs_rule_find(const char *name);

// A point of a surface: linear values, with texture, factor and vertex colour multiplied.
typedef struct RgsSurfacePoint {
    float color[3];
    float roughness;
    float metallic;
} RgsSurfacePoint;

float rgs_srgb_to_linear(float encoded);
float rgs_linear_to_srgb(float linear);

// rgs_srgb_to_linear of each of the 256 levels. Thread-safe.
const float *rgs_srgb_levels(void);

// Rec. 709.
static inline float rgs_luminance(const float color[3])
{
    return 0.2126F * color[0] + 0.7152F * color[1] + 0.0722F * color[2];
}

float rgs_point_measure(const RgsSurfacePoint *point, RgsMeasure measure);
