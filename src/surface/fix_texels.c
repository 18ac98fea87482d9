// Fits the base colour texel by texel. Each result is judged as it will be stored, in 8 bits.
#include "surface/fix_private.h"

#include "surface/check.h"

#include <string.h>

// As what a texel is used. One may serve as both.
enum {
    NON_METAL = 1,
    METAL = 2
};

enum {
    MEMORY_SIZE = 1 << 16,
    MOST_SAMPLES = 1 << 23,
    MARGINS = 12
};

typedef struct Uses {
    const RgsFixer *fixer;
    uint8_t *texels;
    uint8_t all;
} Uses;

static uint8_t use_for(const RgsFixer *fixer, float metallic)
{
    return rgs_profile_is_metal(fixer->profile, metallic) ? METAL : NON_METAL;
}

static void note_use(const RgsSample *sample, void *data)
{
    Uses *uses = data;
    const uint8_t use = use_for(uses->fixer, sample->point.metallic);
    const uint32_t *texel = sample->texels[RGS_SLOT_BASE_COLOR];
    uses->all |= use;
    if (uses->texels)
        uses->texels[(size_t)texel[1] * uses->fixer->base.width + texel[0]] |= use;
}

static void sample_uses(Uses *uses, size_t count)
{
    RgsSampling sampling = rgs_fixer_sampling(uses->fixer);
    sampling.count = (uint32_t)MIN(count, MOST_SAMPLES);
    sampling.visit = note_use;
    sampling.data = uses;
    rgs_sampling_run(&sampling);
}

static bool lie_alike(const RgsLayer *first, const RgsLayer *second)
{
    RgsTextureUse use = first->use;
    use.texture = second->use.texture;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false "differs" only takes the slower way.
    return memcmp(&use, &second->use, sizeof use) == 0 &&
           memcmp(first->wrap, second->wrap, sizeof first->wrap) == 0;
}

// Of the two maps, the finer one sets the pace.
static void overlay_uses(const RgsFixer *fixer, uint8_t *texels)
{
    const RgsPixels *base = &fixer->base, *finish = &fixer->finish;
    const size_t width = MAX(base->width, finish->width), height = MAX(base->height, finish->height);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *from = finish->rgba + y * finish->height / height * finish->width * 4;
        uint8_t *to = texels + y * base->height / height * base->width;
        for (size_t x = 0; x < width; x++) {
            const uint8_t level = from[x * finish->width / width * 4 + RGS_PLANE_BLUE];
            const float metallic = (float)level / 255;
            to[x * base->width / width] |= use_for(fixer, metallic * fixer->draft.metallic);
        }
    }
}

static uint8_t *find_uses(const RgsFixer *fixer)
{
    const size_t count = (size_t)fixer->base.width * fixer->base.height;
    Uses uses = {fixer, .texels = g_malloc0(count)};
    if (!rgs_coat_reads(&fixer->coat, RGS_SLOT_METALLIC))
        return memset(uses.texels, use_for(fixer, fixer->draft.metallic), count);
    if (lie_alike(&fixer->coat.layers[RGS_SLOT_BASE_COLOR], &fixer->coat.layers[RGS_SLOT_METALLIC]))
        overlay_uses(fixer, uses.texels);
    else
        sample_uses(&uses, count * 8);
    sample_uses(&uses, RGS_CHECK_SAMPLES);
    return uses.texels;
}

static bool applies(const RgsFixer *fixer, RgsRule rule, uint8_t use)
{
    static const uint8_t scopes[] = {
        [RGS_SCOPE_ALL] = METAL | NON_METAL, [RGS_SCOPE_NON_METALS] = NON_METAL, [RGS_SCOPE_METALS] = METAL};
    return fixer->rules >> rule & 1 && fixer->profile->rules[rule].is_on &&
           scopes[rgs_rules[rule].scope] & use;
}

static uint32_t judge(const RgsFixer *fixer, vec3s color, uint8_t use)
{
    const RgsSurfacePoint point = {.color = {color.x, color.y, color.z}};
    uint32_t broken = 0;
    for (RgsRule rule = 0; rgs_rule_slot(rule) == RGS_SLOT_BASE_COLOR; rule++) {
        const RgsRuleLimits *limits = &fixer->profile->rules[rule];
        if (applies(fixer, rule, use) &&
            rgs_limits_are_broken(limits, rgs_point_measure(&point, limits->measure)))
            broken |= 1U << rule;
    }
    return broken;
}

static RgsColorRange range_for(const RgsFixer *fixer, uint8_t use, float margin)
{
    const RgsRuleLimits *limits = fixer->profile->rules;
    RgsColorRange range = RGS_COLOR_RANGE_ALL;
    if (applies(fixer, RGS_RULE_ALBEDO_DARK, use))
        range.darkest = limits[RGS_RULE_ALBEDO_DARK].below;
    if (applies(fixer, RGS_RULE_METAL_DARK, use))
        range.darkest = fmaxf(range.darkest, limits[RGS_RULE_METAL_DARK].below);
    range.darkest = glm_clamp_zo(range.darkest * (1 + margin));
    if (applies(fixer, RGS_RULE_ALBEDO_BRIGHT, use))
        range.brightest = glm_clamp_zo(limits[RGS_RULE_ALBEDO_BRIGHT].above * (1 - margin));
    if (applies(fixer, RGS_RULE_SATURATION, use))
        range.saturation = glm_clamp_zo(limits[RGS_RULE_SATURATION].above - margin);
    range.is_srgb = limits[RGS_RULE_SATURATION].measure == RGS_MEASURE_SATURATION_SRGB;
    return range;
}

static vec3s decoded(const uint8_t *texel)
{
    const float *levels = rgs_srgb_levels();
    return (vec3s){{levels[texel[0]], levels[texel[1]], levels[texel[2]]}};
}

static void encode(vec3s color, vec3s factor, uint8_t *texel)
{
    for (int i = 0; i < 3; i++) {
        const float value = factor.raw[i] > 0 ? glm_clamp_zo(color.raw[i] / factor.raw[i]) : 1;
        texel[i] = (uint8_t)lroundf(rgs_linear_to_srgb(value) * 255);
    }
}

// Aims further inside the range until the rounded texel passes. False if `factor` keeps it from getting
// there.
static bool fit(const RgsFixer *fixer, vec3s color, vec3s factor, uint8_t use, uint8_t *texel)
{
    for (int step = 0; step < MARGINS; step++) {
        const vec3s wanted = rgs_color_fit(color, range_for(fixer, use, 0.002F * (float)(step * step)));
        if (glms_vec3_max(glms_vec3_sub(wanted, glms_vec3_scale(factor, 1.01F))) > 0)
            return false;
        encode(wanted, factor, texel);
        if (!judge(fixer, glms_vec3_mul(decoded(texel), factor), use))
            break;
    }
    return true;
}

// Writes to `out` what the texture becomes if its factor turns from `old` to `factor`. Textures repeat their
// colours, so results are remembered.
static bool fit_all(const RgsFixer *fixer, RgsRule rule, const uint8_t *uses, vec3s old, vec3s factor,
                    uint8_t *out)
{
    g_autofree struct {
        uint32_t key;
        uint8_t texel[3];
    } *memory = g_malloc0_n(MEMORY_SIZE, sizeof *memory);
    for (size_t i = 0; i < (size_t)fixer->base.width * fixer->base.height; i++) {
        const uint8_t *from = fixer->base.rgba + i * 4, use = uses[i] ? uses[i] : NON_METAL;
        const uint32_t key = (uint32_t)(use << 24 | from[0] << 16 | from[1] << 8 | from[2]);
        const uint32_t place = key * 2654435761U >> 16;
        uint8_t *texel = memory[place].texel;
        if (memory[place].key != key) {
            const vec3s color = glms_vec3_mul(decoded(from), old);
            memory[place].key = key;
            memcpy(texel, from, 3);
            if (!glms_vec3_eqv(old, factor))
                encode(color, factor, texel);
            if (judge(fixer, glms_vec3_mul(decoded(texel), factor), use) >> rule & 1 &&
                !fit(fixer, color, factor, use, texel))
                return false;
        }
        memcpy(out + i * 4, texel, 3);
    }
    return true;
}

static void fit_factor(RgsFixer *fixer, vec3s factor)
{
    Uses uses = {.fixer = fixer};
    sample_uses(&uses, RGS_CHECK_SAMPLES);
    uint8_t texel[3] = {0};
    if (fit(fixer, glms_vec3_clamp(factor, 0, 1), glms_vec3_one(), uses.all, texel))
        memcpy(fixer->draft.base_color, decoded(texel).raw, sizeof(vec3));
}

void rgs_fix_texels(RgsFixer *fixer, RgsRule rule)
{
    float *values = fixer->draft.base_color;
    const vec3s factor = {{values[0], values[1], values[2]}};
    if (!fixer->base.rgba) {
        fit_factor(fixer, factor);
        return;
    }
    g_autofree uint8_t *uses = find_uses(fixer);
    uint8_t *fitted = g_memdup2(fixer->base.rgba, (size_t)fixer->base.width * fixer->base.height * 4);
    // Under a dark factor no texel is bright enough, so the factor then moves into the texture.
    if (!fit_all(fixer, rule, uses, factor, factor, fitted)) {
        fit_all(fixer, rule, uses, factor, glms_vec3_one(), fitted);
        glm_vec3_one(values);
    }
    g_free(fixer->base.rgba);
    fixer->base.rgba = fitted;
    fixer->has_new_base = true;
}
