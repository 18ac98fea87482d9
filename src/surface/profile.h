// The limits that rules and checks hold a model to: one of data/profiles, or a studio's own file.
#pragma once

#include "surface/asset_limits.h"
#include "surface/rules.h"

#include <glib.h>

enum {
    RGS_PROFILE_VERSION = 1,
    RGS_PROFILE_LARGEST = 1 << 20, // Bytes.
    RGS_PROFILE_DEEPEST = 8,       // Files that extend one another.
};

// A value on a limit passes, though floats may put it this far past.
#define RGS_LIMIT_SLACK 1e-5F

// A rule is broken by a measure strictly between `above` and `below`. The slack is in them already. An open
// end lies far outside 0 to 1.
typedef struct RgsRuleLimits {
    bool is_on;
    RgsMeasure measure;
    float above;
    float below;
    int level; // The sRGB level, 0 to 255, if the limit was given as one; else -1.
} RgsRuleLimits;

// A plain value, to copy and to share among threads. Members after `rules` are each a row of the table in
// profile_settings.c, and have their value in data/profiles/default.json.
typedef struct RgsProfile {
    char name[64]; // A built-in one's, or the file's stem.
    char about[256];
    RgsRuleLimits rules[RGS_RULE_COUNT];
    double allowance;  // The share of a surface, 0 to 1, that may break a rule.
    double metal_from; // The least metalness that counts as metal.
    RgsAssetLimits assets;
} RgsProfile;

// The built-in ones, "default" first, ended by NULL.
extern const char *const rgs_profile_names[];

// `text` is a built-in name or a file's path; NULL is "default". Thread-safe.
bool rgs_profile_load(RgsProfile *profile, const char *text, GError **error);

static inline bool rgs_profile_is_metal(const RgsProfile *profile, float metallic)
{
    return metallic >= (float)profile->metal_from - RGS_LIMIT_SLACK;
}

// Whether a rule judges a point with that metalness.
static inline bool rgs_profile_applies(const RgsProfile *profile, RgsRule rule, float metallic)
{
    const RgsRuleScope scope = rgs_rules[rule].scope;
    return profile->rules[rule].is_on &&
           (scope == RGS_SCOPE_ALL || (scope == RGS_SCOPE_METALS) == rgs_profile_is_metal(profile, metallic));
}

static inline bool rgs_limits_are_broken(const RgsRuleLimits *limits, float measured)
{
    return measured > limits->above && measured < limits->below;
}

// The rules that the point breaks: bit n for RgsRule n.
uint32_t rgs_profile_judge(const RgsProfile *profile, const RgsSurfacePoint *point);

// What breaks the rule, for people: "luminance below 0.017 (sRGB 35.2) on non-metals".
char *rgs_profile_describe(const RgsProfile *profile, RgsRule rule);
