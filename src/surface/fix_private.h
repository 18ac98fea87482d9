// The means by which one material is fixed. Each makes one attempt; the caller measures again.
#pragma once

#include "surface/color_range.h"
#include "surface/fix.h"
#include "surface/tally.h"

typedef struct RgsFixer {
    RgsDocument *document;
    const RgsProfile *profile;
    uint32_t rules; // Those that must pass in the end, as bits.
    RgsCoat coat;   // Its material is `draft`.
    RgsMaterial draft;
    RgsPixels base; // The two maps, changed in place; empty if the material has none.
    RgsPixels finish;
    bool has_new_base;
    bool has_new_finish;
    bool has_new_vertices;
} RgsFixer;

RgsSampling rgs_fixer_sampling(const RgsFixer *fixer);

// Roughness or metalness.
void rgs_fix_finish(RgsFixer *fixer, RgsRule rule, RgsOffender cause);

// The base colour's factor, or its vertex colours, as little as brings the share under the allowance.
void rgs_fix_multiplier(RgsFixer *fixer, RgsRule rule, bool of_vertices);

// The texels of the base colour that break the rule; its factor, if it has no texture.
void rgs_fix_texels(RgsFixer *fixer, RgsRule rule);
