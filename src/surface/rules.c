#include "surface/rules.h"

#include <glib.h>
#include <math.h>

#define RED {255, 0, 0}, "red"
#define YELLOW {255, 255, 0}, "yellow"
#define BLUE {0, 0, 255}, "blue"
#define MAGENTA {255, 0, 255}, "magenta"

#define ABOVE true, false
#define BELOW false, true
#define BETWEEN true, true

const char *const rgs_overlay_names[] = {"off", "albedo", "roughness", "metallic", "density", NULL};

const RgsRuleInfo rgs_rules[RGS_RULE_COUNT] = {
    {"albedo-dark", "Too dark", RGS_OVERLAY_ALBEDO, RGS_SCOPE_NON_METALS, RGS_MEASURE_LUMINANCE, BELOW, RED},
    {"albedo-bright", "Too bright", RGS_OVERLAY_ALBEDO, RGS_SCOPE_NON_METALS, RGS_MEASURE_LUMINANCE, ABOVE,
     YELLOW},
    {"metal-dark", "Metal too dark", RGS_OVERLAY_ALBEDO, RGS_SCOPE_METALS, RGS_MEASURE_LUMINANCE, BELOW,
     BLUE},
    {"saturation", "Too saturated", RGS_OVERLAY_ALBEDO, RGS_SCOPE_ALL, RGS_MEASURE_SATURATION_SRGB, ABOVE,
     MAGENTA},
    {"roughness-low", "Too smooth", RGS_OVERLAY_ROUGHNESS, RGS_SCOPE_ALL, RGS_MEASURE_ROUGHNESS, BELOW, RED},
    {"roughness-high", "Too rough", RGS_OVERLAY_ROUGHNESS, RGS_SCOPE_ALL, RGS_MEASURE_ROUGHNESS, ABOVE,
     YELLOW},
    {"metallic-grey", "Half metal", RGS_OVERLAY_METALLIC, RGS_SCOPE_ALL, RGS_MEASURE_METALLIC, BETWEEN, RED},
};

RgsRule rgs_rule_find(const char *name)
{
    RgsRule rule = 0;
    while (rule < RGS_RULE_COUNT && !g_str_equal(rgs_rules[rule].name, name))
        rule++;
    return rule;
}

float rgs_srgb_to_linear(float encoded)
{
    return encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
}

float rgs_linear_to_srgb(float linear)
{
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

const float *rgs_srgb_levels(void)
{
    static float levels[256];
    static gsize is_filled;
    if (g_once_init_enter(&is_filled)) {
        for (int level = 0; level < 256; level++)
            levels[level] = rgs_srgb_to_linear((float)level / 255);
        g_once_init_leave(&is_filled, 1);
    }
    return levels;
}

// HSV's. Black has none.
static float saturation(const float color[3], bool is_encoded)
{
    const float most = MAX(color[0], MAX(color[1], color[2]));
    const float least = MAX(0, MIN(color[0], MIN(color[1], color[2])));
    if (most <= least)
        return 0;
    return 1 - (is_encoded ? rgs_linear_to_srgb(least) / rgs_linear_to_srgb(most) : least / most);
}

float rgs_point_measure(const RgsSurfacePoint *point, RgsMeasure measure)
{
    switch (measure) {
    case RGS_MEASURE_LUMINANCE:
        return rgs_luminance(point->color);
    case RGS_MEASURE_ROUGHNESS:
        return point->roughness;
    case RGS_MEASURE_METALLIC:
        return point->metallic;
    default:
        return saturation(point->color, measure == RGS_MEASURE_SATURATION_SRGB);
    }
}
