#include "commands/draw_overlay.h"

G_STATIC_ASSERT((int)RGS_MEASURE_LUMINANCE == (int)RGS_MARK_LUMINANCE &&
                (int)RGS_MEASURE_SATURATION_LINEAR == (int)RGS_MARK_SATURATION_LINEAR);

enum {
    LOWEST_DENSITY = 32,
    DENSITY_BANDS = RGS_MOST_MARKS
};

#define FAR_OUTSIDE 1e30F

// Rising stripes, dots, level stripes and a lattice: no overlay has more than four rules.
static const uint64_t patterns[] = {0x3366CC993366CC99, 0x0000666600006666, 0xFF000000FF000000,
                                    0x8142241818244281};

// From cold to hot. Neighbours differ in lightness too.
static const uint8_t heat[DENSITY_BANDS][3] = {
    {52, 24, 110},  {48, 70, 200},  {40, 140, 245}, {70, 215, 235}, {20, 160, 120}, {110, 220, 70},
    {245, 235, 60}, {250, 165, 30}, {235, 85, 25},  {170, 20, 35},  {225, 90, 170}, {250, 205, 235},
};

static void add_rule(RgsLegend *legend, const RgsProfile *profile, RgsRule rule)
{
    const RgsRuleInfo *info = &rgs_rules[rule];
    const RgsRuleLimits *limits = &profile->rules[rule];
    const float metal = (float)profile->metal_from - RGS_LIMIT_SLACK;
    const uint32_t index = legend->calibration.count++;
    legend->calibration.marks[index] = (RgsMark){
        (RgsMarkMeasure)limits->measure,
        limits->above,
        limits->below,
        {info->scope == RGS_SCOPE_METALS ? metal : -FAR_OUTSIDE,
         info->scope == RGS_SCOPE_NON_METALS ? metal : FAR_OUTSIDE},
        .color = {info->color[0], info->color[1], info->color[2]},
    };
    RgsLegendRow *row = &legend->rows[index];
    g_autofree char *text = rgs_profile_describe(profile, rule);
    g_strlcpy(row->name, info->name, sizeof row->name);
    g_strlcpy(row->title, info->title, sizeof row->title);
    g_strlcpy(row->limits, text, sizeof row->limits);
}

// Artists aim for powers of two, so those are the bands' middles and not their edges.
static void add_band(RgsLegend *legend)
{
    const uint32_t index = legend->calibration.count++, middle = (uint32_t)LOWEST_DENSITY << index;
    const bool is_first = index == 0, is_last = index == DENSITY_BANDS - 1;
    legend->calibration.marks[index] = (RgsMark){
        RGS_MARK_DENSITY,
        is_first ? 0 : nextafterf((float)middle * GLM_SQRT1_2f, 0),
        is_last ? FAR_OUTSIDE : (float)middle * GLM_SQRT2f,
        {-FAR_OUTSIDE, FAR_OUTSIDE},
        .color = {heat[index][0], heat[index][1], heat[index][2]},
    };
    RgsLegendRow *row = &legend->rows[index];
    const bool is_long = middle > 2048;
    g_snprintf(row->name, sizeof row->name, "%u", middle);
    g_snprintf(row->title, sizeof row->title, "%u%s%s", is_long ? middle / 1024 : middle, is_long ? "k" : "",
               is_last ? "+" : "");
    g_snprintf(row->limits, sizeof row->limits, "about %u texels to the metre%s", middle,
               is_first  ? ", or fewer"
               : is_last ? ", or more"
                         : "");
}

RgsLegend rgs_legend_make(const RgsProfile *profile, RgsOverlay overlay, bool has_patterns)
{
    static const RgsMarkMeasure shown[RGS_OVERLAY_COUNT] = {[RGS_OVERLAY_ROUGHNESS] = RGS_MARK_ROUGHNESS,
                                                            [RGS_OVERLAY_METALLIC] = RGS_MARK_METALLIC,
                                                            [RGS_OVERLAY_DENSITY] = RGS_MARK_DENSITY};
    RgsLegend legend = {overlay, .calibration.shown = shown[overlay]};
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        if (rgs_rules[rule].overlay == overlay && profile->rules[rule].is_on)
            add_rule(&legend, profile, rule);
    }
    while (overlay == RGS_OVERLAY_DENSITY && legend.calibration.count < DENSITY_BANDS)
        add_band(&legend);
    for (uint32_t i = 0; has_patterns && i < legend.calibration.count; i++)
        legend.calibration.marks[i].pattern = patterns[i % G_N_ELEMENTS(patterns)];
    return legend;
}

double rgs_mark_share(const RgsMarkCounts *counts, uint32_t mark)
{
    return counts->judged ? (double)counts->marked[mark] / (double)counts->judged : 0;
}

char *rgs_mark_share_text(const RgsMarkCounts *counts, uint32_t mark)
{
    const int tenths = (int)lround(rgs_mark_share(counts, mark) * 1000);
    if (tenths == 0 && counts->marked[mark] > 0)
        return g_strdup("<0.1%");
    return tenths % 1000 == 0 ? g_strdup_printf("%d%%", tenths / 10)
                              : g_strdup_printf("%d.%d%%", tenths / 10, tenths % 10);
}

char *rgs_overlay_explain(const RgsProfile *profile, RgsOverlay overlay)
{
    static const char *const introductions[RGS_OVERLAY_COUNT] = {
        "Show the model lit, with no overlay",
        "The base colour's luminance, in grey",
        "Roughness, from dark (smooth) to light (rough)",
        "Metalness, from dark (none) to light (metal)",
        "Texels to the metre, from violet (32) through green (1024) to pink (65536)\nEach colour is twice the one before",
    };
    GString *text = g_string_new(introductions[overlay]);
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        if (rgs_rules[rule].overlay != overlay || !profile->rules[rule].is_on)
            continue;
        g_autofree char *limits = rgs_profile_describe(profile, rule);
        const char *color = rgs_rules[rule].color_name;
        g_string_append_printf(text, "\n%c%s: %s", g_ascii_toupper(color[0]), color + 1, limits);
    }
    return g_string_free(text, false);
}
