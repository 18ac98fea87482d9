// A profile's limits for the rules: reading them, judging by them, and putting them into words.
#include "surface/profile_private.h"

#include "document/error.h"

#define FAR_OUTSIDE 1e30F

static const char *const measure_names[RGS_MEASURE_COUNT] = {"luminance", "roughness", "metalness",
                                                             "sRGB saturation", "linear saturation"};

static bool read_end(RgsRuleLimits *limits, const char *place, bool is_above, const json_t *value,
                     GError **error)
{
    double number = 0;
    if (!rgs_profile_read_number(place, value, 1, &number, error))
        return false;
    limits->level = -1;
    *(is_above ? &limits->above : &limits->below) =
        (float)number + (is_above ? RGS_LIMIT_SLACK : -RGS_LIMIT_SLACK);
    return true;
}

// What a painting tool shows as the level passes, so the limit lies half a level beyond it.
static bool read_level(RgsRuleLimits *limits, const char *place, bool is_above, const json_t *value,
                       GError **error)
{
    double level = 0;
    if (!rgs_profile_read_number(place, value, 255, &level, error))
        return false;
    limits->level = (int)level;
    *(is_above ? &limits->above : &limits->below) =
        rgs_srgb_to_linear((float)(level + (is_above ? 0.5 : -0.5)) / 255);
    return limits->level == level ||
           rgs_fail(error, RGS_ERROR_INVALID, "'%s' must be a whole level from 0 to 255", place);
}

static bool read_space(RgsRuleLimits *limits, const char *place, const json_t *value, GError **error)
{
    const bool is_linear = rgs_json_is(value, "linear");
    limits->measure = is_linear ? RGS_MEASURE_SATURATION_LINEAR : RGS_MEASURE_SATURATION_SRGB;
    return is_linear || rgs_json_is(value, "srgb") ||
           rgs_fail(error, RGS_ERROR_INVALID, "'%s' must be \"srgb\" or \"linear\"", place);
}

static bool is_key(RgsSuggestion *suggestion, bool is_possible, const char *key)
{
    if (is_possible)
        rgs_suggestion_offer(suggestion, key);
    return is_possible && g_str_equal(suggestion->typed, key);
}

static bool read_member(RgsRuleLimits *limits, const RgsRuleInfo *info, const char *key, const json_t *value,
                        GError **error)
{
    g_autofree char *place = g_strconcat(info->name, ".", key, NULL);
    RgsSuggestion suggestion = {.typed = key};
    const bool has_levels = info->measure == RGS_MEASURE_LUMINANCE;
    const char *end = info->has_above ? "above" : "below";
    if (is_key(&suggestion, info->has_above, "above") || is_key(&suggestion, info->has_below, "below"))
        return read_end(limits, place, g_str_equal(key, "above"), value, error);
    if (is_key(&suggestion, has_levels, info->has_above ? "above-srgb" : "below-srgb"))
        return read_level(limits, place, info->has_above, value, error);
    if (is_key(&suggestion, info->measure == RGS_MEASURE_SATURATION_SRGB, "space"))
        return read_space(limits, place, value, error);
    suggestion.best = suggestion.best ? suggestion.best : end;
    return rgs_profile_refuse_key(info->name, &suggestion, error);
}

bool rgs_profile_read_rule(RgsProfile *profile, RgsRule rule, json_t *value, GError **error)
{
    const RgsRuleInfo *info = &rgs_rules[rule];
    RgsRuleLimits *limits = &profile->rules[rule];
    if (limits->above == 0 && limits->below == 0)
        *limits = (RgsRuleLimits){true, info->measure, -FAR_OUTSIDE, FAR_OUTSIDE, -1};
    limits->is_on = !json_is_false(value);
    if (!json_is_boolean(value) && !json_is_object(value))
        return rgs_fail(error, RGS_ERROR_INVALID, "'%s' must be limits, such as {\"%s\": 0.5}, or false",
                        info->name, info->has_above ? "above" : "below");
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if (!read_member(limits, info, json_object_iter_key(at), json_object_iter_value(at), error))
            return false;
    }
    if (info->measure == RGS_MEASURE_LUMINANCE && json_object_size(value) > 1)
        return rgs_fail(error, RGS_ERROR_INVALID, "'%s' gives its limit twice: keep one", info->name);
    return limits->above < limits->below ||
           rgs_fail(error, RGS_ERROR_INVALID, "in '%s', 'above' must be less than 'below'", info->name);
}

static bool check_range(const RgsProfile *profile, RgsRule low, RgsRule high, const char *what,
                        GError **error)
{
    const RgsRuleLimits *limits = profile->rules;
    return !limits[low].is_on || !limits[high].is_on || limits[low].below <= limits[high].above ||
           rgs_fail(error, RGS_ERROR_INVALID, "the limit of '%s' is above that of '%s', so no %s can pass",
                    rgs_rules[low].name, rgs_rules[high].name, what);
}

bool rgs_profile_check_ranges(const RgsProfile *profile, GError **error)
{
    const RgsAssetLimits *assets = &profile->assets;
    if (assets->most_density > 0 && assets->least_density > assets->most_density)
        return rgs_fail(error, RGS_ERROR_INVALID,
                        "in 'texel-density', 'least' (%g) is above 'most' (%g), so no texture can pass",
                        assets->least_density, assets->most_density);
    return check_range(profile, RGS_RULE_ALBEDO_DARK, RGS_RULE_ALBEDO_BRIGHT, "non-metal", error) &&
           check_range(profile, RGS_RULE_ROUGHNESS_LOW, RGS_RULE_ROUGHNESS_HIGH, "roughness", error);
}

uint32_t rgs_profile_judge(const RgsProfile *profile, const RgsSurfacePoint *point)
{
    uint32_t broken = 0;
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        const RgsRuleLimits *limits = &profile->rules[rule];
        if (rgs_profile_applies(profile, rule, point->metallic) &&
            rgs_limits_are_broken(limits, rgs_point_measure(point, limits->measure)))
            broken |= 1U << rule;
    }
    return broken;
}

static void append_number(GString *text, const char *before, const char *format, float number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    // To the slack's own precision, so that a limit of 0 is not shown as its rounding error.
    const double rounded = (double)(long)(number / RGS_LIMIT_SLACK + 0.5F) * (double)RGS_LIMIT_SLACK;
    g_string_append_printf(text, "%s%s", before, g_ascii_formatd(digits, sizeof digits, format, rounded));
}

char *rgs_profile_describe(const RgsProfile *profile, RgsRule rule)
{
    static const char *const scopes[] = {"", " on non-metals", " on metals"};
    const RgsRuleInfo *info = &rgs_rules[rule];
    const RgsRuleLimits *limits = &profile->rules[rule];
    if (!limits->is_on)
        return g_strdup("off in this profile");
    GString *text = g_string_new(measure_names[limits->measure]);
    const float above = limits->above - RGS_LIMIT_SLACK;
    const float below = limits->below + RGS_LIMIT_SLACK;
    const char *side = info->has_above ? " above " : " below ";
    if (info->has_above && info->has_below) {
        append_number(text, " between ", "%.4g", above);
        append_number(text, " and ", "%.4g", below);
    } else if (limits->level >= 0) {
        g_string_append_printf(text, "%ssRGB %d", side, limits->level);
    } else {
        append_number(text, side, "%.3g", info->has_above ? above : below);
        if (limits->measure == RGS_MEASURE_LUMINANCE) {
            append_number(text, " (sRGB ", "%.1f", 255 * rgs_linear_to_srgb(info->has_above ? above : below));
            g_string_append_c(text, ')');
        }
    }
    return g_string_free(g_string_append(text, scopes[info->scope]), false);
}
