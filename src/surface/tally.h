// How much of a coat breaks each rule, and why.
#pragma once

#include "surface/findings.h"
#include "surface/profile.h"
#include "surface/sampling.h"

typedef struct RgsRuleTally {
    uint32_t broken;
    uint32_t causes[RGS_OFFENDER_COUNT]; // Of some of those points.
    uint32_t metals;                     // Among those.
    double sum;                          // Of what the rule measures at the same points.
} RgsRuleTally;

typedef struct RgsCoatTally {
    uint32_t points;
    uint32_t visible; // Not cut out.
    uint32_t see_through;
    RgsRuleTally rules[RGS_RULE_COUNT];
    uint32_t *parts; // For each of the coat's parts, bit n if it breaks rule n. Free with g_free.
    float detail; // The share of points whose base colour differs plainly from the next texel; 1 if not read.
    float stretch; // The median of the samples'.
} RgsCoatTally;

// The sampling's count and visitor are not used.
RgsCoatTally rgs_tally_coat(RgsSampling sampling, const RgsProfile *profile);

// The first of texture, factor and vertex colour with which the value is out of range.
RgsOffender rgs_sample_cause(const RgsCoat *coat, const RgsProfile *profile, RgsRule rule,
                             const RgsSample *sample);

RgsOffender rgs_tally_cause(const RgsRuleTally *tally);
double rgs_tally_mean(const RgsRuleTally *tally);

// The slot that holds what the rule measures.
RgsSlot rgs_rule_slot(RgsRule rule);

// The slot to change where it is broken: the same, but that a metal's colour may be a specular one.
RgsSlot rgs_cause_slot(const RgsCoat *coat, RgsRule rule, bool is_metal);
RgsSlot rgs_tally_slot(const RgsCoat *coat, const RgsRuleTally *tally, RgsRule rule);

// A PNG of the texture: dim where it is not used, and in the rule's colour where that is broken. NULL
// if no texture is read.
GBytes *rgs_mask_draw(RgsSampling sampling, const RgsProfile *profile, RgsRule rule, RgsSlot cause);
