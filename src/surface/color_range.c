#include "surface/color_range.h"

#include "surface/rules.h"

// Near black, the hue is mostly noise. Past this gain, grey is added instead.
#define MOST_GAIN 6.0F

// Keeps the luminance, and that share of the distance from grey.
static vec3s fade(vec3s color, float kept)
{
    return kept < 1 ? glms_vec3_lerp(glms_vec3_broadcast(rgs_luminance(color.raw)), color, kept) : color;
}

static vec3s fit_luminance(vec3s color, RgsColorRange range)
{
    const float luminance = rgs_luminance(color.raw);
    if (luminance > range.brightest)
        return glms_vec3_scale(color, range.brightest / luminance);
    if (luminance >= range.darkest)
        return color;
    const float gain = luminance * MOST_GAIN > range.darkest ? range.darkest / luminance : MOST_GAIN;
    color = glms_vec3_adds(glms_vec3_scale(color, gain), range.darkest - luminance * gain);
    const float most = glms_vec3_max(color);
    return most > 1 ? glms_vec3_clamp(fade(color, (1 - range.darkest) / (most - range.darkest)), 0, 1)
                    : color;
}

// So that the least component is at least `ratio` of the greatest.
static vec3s fit_ratio(vec3s color, float ratio)
{
    const float grey = rgs_luminance(color.raw), least = glms_vec3_min(color), most = glms_vec3_max(color);
    const float spread = grey - least + ratio * (most - grey);
    return least >= ratio * most || spread <= 0 ? color : fade(color, grey * (1 - ratio) / spread);
}

vec3s rgs_color_fit(vec3s color, RgsColorRange range)
{
    color = fit_luminance(glms_vec3_maxv(color, glms_vec3_zero()), range);
    if (!range.is_srgb)
        return fit_ratio(color, 1 - range.saturation);
    // On sRGB values the ratio depends on the greatest component, which fading lowers a little.
    for (int pass = 0; pass < 3 && glms_vec3_max(color) > 0; pass++) {
        const float most = glms_vec3_max(color);
        color =
            fit_ratio(color, rgs_srgb_to_linear((1 - range.saturation) * rgs_linear_to_srgb(most)) / most);
    }
    return color;
}
