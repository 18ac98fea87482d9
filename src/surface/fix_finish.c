// Roughness is clamped to its range. Metalness that is grey becomes 0 or 1, whichever is nearer.
#include "surface/fix_private.h"

enum {
    LEVELS = 256,
    FACTOR_STEPS = 100
};

static float *factor_of(RgsFixer *fixer, RgsRule rule)
{
    return rule == RGS_RULE_METALLIC_GREY ? &fixer->draft.metallic : &fixer->draft.roughness;
}

static bool breaks(const RgsFixer *fixer, RgsRule rule, float value)
{
    return rgs_limits_are_broken(&fixer->profile->rules[rule], value);
}

// A round number, which still passes once an engine has stored it in 8 bits.
static float fit_factor(const RgsFixer *fixer, RgsRule rule, float factor)
{
    if (rule == RGS_RULE_METALLIC_GREY)
        return factor > 0.5F ? 1 : 0;
    const int direction = rule == RGS_RULE_ROUGHNESS_LOW ? 1 : -1;
    for (int step = direction > 0 ? 0 : FACTOR_STEPS; step >= 0 && step <= FACTOR_STEPS; step += direction) {
        const float value = (float)step / FACTOR_STEPS;
        if (!breaks(fixer, rule, value) && !breaks(fixer, rule, roundf(value * 255) / 255))
            return value;
    }
    return factor;
}

// Scaling keeps the map's detail, which clamping would flatten.
static void raise_roughness(RgsFixer *fixer)
{
    int failing = (int)(glm_clamp_zo(fixer->draft.roughness) * FACTOR_STEPS), passing = FACTOR_STEPS;
    while (passing - failing > 1) {
        const int middle = (passing + failing) / 2;
        fixer->draft.roughness = (float)middle / FACTOR_STEPS;
        const RgsCoatTally tally = rgs_tally_coat(rgs_fixer_sampling(fixer), fixer->profile);
        const uint32_t broken = tally.rules[RGS_RULE_ROUGHNESS_LOW].broken;
        *(broken > tally.visible * fixer->profile->allowance / 2 ? &failing : &passing) = middle;
        g_free(tally.parts);
    }
    fixer->draft.roughness = (float)passing / FACTOR_STEPS;
}

static uint8_t fit_level(const RgsFixer *fixer, RgsRule rule, int level, float factor)
{
    if (rule == RGS_RULE_METALLIC_GREY && breaks(fixer, rule, (float)level / 255 * factor))
        return (float)level / 255 * factor > 0.5F ? 255 : 0;
    const int direction = rule == RGS_RULE_ROUGHNESS_LOW ? 1 : -1;
    while (breaks(fixer, rule, (float)level / 255 * factor) && level + direction >= 0 &&
           level + direction < LEVELS)
        level += direction;
    return (uint8_t)level;
}

static void fit_texels(RgsFixer *fixer, RgsRule rule)
{
    float *factor = factor_of(fixer, rule);
    // If not even white would pass, the factor moves into the map.
    const float moved =
        rule != RGS_RULE_ROUGHNESS_HIGH && breaks(fixer, rule, *factor) ? glm_clamp_zo(*factor) : 1;
    *factor = moved < 1 ? 1 : *factor;
    uint8_t fitted[LEVELS];
    for (int level = 0; level < LEVELS; level++)
        fitted[level] = fit_level(fixer, rule, (int)lroundf((float)level * moved), *factor);
    const RgsPixels *map = &fixer->finish;
    for (size_t i = rgs_slot_plane(rgs_rule_slot(rule)); i < (size_t)map->width * map->height * 4; i += 4)
        map->rgba[i] = fitted[map->rgba[i]];
    fixer->has_new_finish = true;
}

void rgs_fix_finish(RgsFixer *fixer, RgsRule rule, RgsOffender cause)
{
    float *factor = factor_of(fixer, rule);
    if (!fixer->finish.rgba)
        *factor = fit_factor(fixer, rule, *factor);
    else if (cause == RGS_OFFENDER_TEXTURE)
        fit_texels(fixer, rule);
    else if (rule == RGS_RULE_ROUGHNESS_LOW)
        raise_roughness(fixer);
    else
        *factor = 1; // The map alone is in range.
}
