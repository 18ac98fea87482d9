#include "surface/tally.h"

#include "document/floats.h"
#include "surface/check.h"

#include <stdlib.h>

// A cause and a median need far fewer points than a share.
enum {
    THINNING = 16,
    PLAIN_STEP = 4 // Levels. A gradient has smaller ones.
};

typedef struct Counter {
    const RgsCoat *coat;
    const RgsProfile *profile;
    RgsCoatTally tally;
    GArray *stretches; // float
    const RgsPixels *colors;
    uint32_t detailed;
} Counter;

RgsSlot rgs_rule_slot(RgsRule rule)
{
    const RgsMeasure measure = rgs_rules[rule].measure;
    return measure == RGS_MEASURE_ROUGHNESS  ? RGS_SLOT_ROUGHNESS
           : measure == RGS_MEASURE_METALLIC ? RGS_SLOT_METALLIC
                                             : RGS_SLOT_BASE_COLOR;
}

RgsSlot rgs_cause_slot(const RgsCoat *coat, RgsRule rule, bool is_metal)
{
    const RgsSlot slot = rgs_rule_slot(rule);
    return slot == RGS_SLOT_BASE_COLOR && is_metal && coat->gloss.is_used ? RGS_SLOT_METALLIC : slot;
}

static bool breaks(const RgsRuleLimits *limits, const RgsSurfacePoint *point)
{
    return rgs_limits_are_broken(limits, rgs_point_measure(point, limits->measure));
}

static bool is_grey(const float color[3])
{
    return color[0] == color[1] && color[1] == color[2];
}

RgsOffender rgs_sample_cause(const RgsCoat *coat, const RgsProfile *profile, RgsRule rule,
                             const RgsSample *sample)
{
    const RgsRuleLimits *limits = &profile->rules[rule];
    const RgsSlot slot = rgs_cause_slot(coat, rule, rgs_profile_is_metal(profile, sample->point.metallic));
    if (rgs_rules[rule].scope == RGS_SCOPE_METALS && rgs_coat_is_default(coat, RGS_SLOT_METALLIC))
        return RGS_OFFENDER_DEFAULT;
    // A specular map cannot be judged without the diffuse colour, so it is blamed wherever there is one.
    if (coat->gloss.is_used && slot == RGS_SLOT_METALLIC)
        return rgs_coat_reads(coat, slot) ? RGS_OFFENDER_TEXTURE : RGS_OFFENDER_FACTOR;
    // Darkening raises sRGB's saturation a little, but a grey has none to take away.
    const bool is_hue = rgs_rules[rule].measure == RGS_MEASURE_SATURATION_SRGB;
    const bool has_neutral_factor = is_hue && is_grey(coat->material->base_color);
    const bool has_neutral_tint = !sample->has_tint || (is_hue && is_grey(sample->tint));
    if (rgs_coat_reads(coat, slot) &&
        (breaks(limits, &sample->texture) || (has_neutral_factor && has_neutral_tint)))
        return RGS_OFFENDER_TEXTURE;
    if (slot == RGS_SLOT_BASE_COLOR && !has_neutral_tint) {
        RgsSurfacePoint untinted = sample->texture;
        bool is_white = true;
        for (int i = 0; i < 3; i++) {
            untinted.color[i] *= coat->material->base_color[i];
            is_white &= coat->material->base_color[i] == 1;
        }
        if (is_white || has_neutral_factor || !breaks(limits, &untinted))
            return RGS_OFFENDER_VERTEX_COLOR;
    }
    return rgs_coat_is_default(coat, slot) ? RGS_OFFENDER_DEFAULT : RGS_OFFENDER_FACTOR;
}

static bool has_detail(const RgsPixels *pixels, const uint32_t texel[2])
{
    const uint8_t *own = pixels->rgba + ((size_t)texel[1] * pixels->width + texel[0]) * 4;
    const size_t column = MIN(texel[0] + 1, pixels->width - 1), row = MIN(texel[1] + 1, pixels->height - 1);
    const uint8_t *next = pixels->rgba + (row * pixels->width + column) * 4;
    return abs(own[0] - next[0]) >= PLAIN_STEP || abs(own[1] - next[1]) >= PLAIN_STEP ||
           abs(own[2] - next[2]) >= PLAIN_STEP;
}

static void count_point(const RgsSample *sample, void *data)
{
    Counter *counter = data;
    RgsCoatTally *tally = &counter->tally;
    tally->points++;
    tally->see_through += sample->alpha < 254.5F / 255;
    if (sample->is_cut_out)
        return;
    if (tally->visible++ % THINNING == 0) {
        g_array_append_val(counter->stretches, sample->stretch);
        counter->detailed +=
            !counter->colors || has_detail(counter->colors, sample->texels[RGS_SLOT_BASE_COLOR]);
    }
    const uint32_t broken = rgs_profile_judge(counter->profile, &sample->point);
    tally->parts[sample->part] |= broken;
    for (RgsRule rule = 0; broken >> rule; rule++) {
        RgsRuleTally *own = &tally->rules[rule];
        if (!(broken >> rule & 1) || own->broken++ % THINNING != 0)
            continue;
        own->causes[rgs_sample_cause(counter->coat, counter->profile, rule, sample)]++;
        own->metals += rgs_profile_is_metal(counter->profile, sample->point.metallic);
        own->sum += (double)rgs_point_measure(&sample->point, counter->profile->rules[rule].measure);
    }
}

RgsCoatTally rgs_tally_coat(RgsSampling sampling, const RgsProfile *profile)
{
    g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(float));
    Counter counter = {sampling.coat,
                       profile,
                       {.parts = g_new0(uint32_t, sampling.coat->parts->len)},
                       stretches,
                       .colors = sampling.pixels[RGS_SLOT_BASE_COLOR]};
    sampling.count = RGS_CHECK_SAMPLES;
    sampling.visit = count_point;
    sampling.data = &counter;
    rgs_sampling_run(&sampling);
    counter.tally.stretch = stretches->len > 0 ? rgs_floats_quantile(stretches, 0.5F) : 0;
    counter.tally.detail = (float)counter.detailed / (float)MAX(stretches->len, 1);
    return counter.tally;
}

RgsOffender rgs_tally_cause(const RgsRuleTally *tally)
{
    RgsOffender most = RGS_OFFENDER_NONE;
    for (RgsOffender cause = 0; cause < RGS_OFFENDER_COUNT; cause++)
        most = tally->causes[cause] > tally->causes[most] ? cause : most;
    return most;
}

static uint32_t looked_into(const RgsRuleTally *tally)
{
    return (tally->broken + THINNING - 1) / THINNING;
}

double rgs_tally_mean(const RgsRuleTally *tally)
{
    return tally->sum / looked_into(tally);
}

RgsSlot rgs_tally_slot(const RgsCoat *coat, const RgsRuleTally *tally, RgsRule rule)
{
    return rgs_cause_slot(coat, rule, 2 * tally->metals > looked_into(tally));
}
