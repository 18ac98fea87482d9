#include "surface/fix_private.h"

#include "document/error.h"
#include "document/names.h"
#include "formats/disk.h"
#include "surface/image_store.h"

#include <string.h>

enum {
    MOST_ATTEMPTS = 9 // For each rule.
};

typedef struct Job {
    RgsDocument *document;
    GArray *placements;
    GArray *coats;
    GHashTable *coat_of; // RgsId to RgsCoat *.
} Job;

static void find_coats(Job *job)
{
    g_clear_pointer(&job->coats, g_array_unref);
    job->coats = rgs_coats_new(job->document, job->placements);
    for (uint32_t i = 0; i < job->coats->len; i++) {
        RgsCoat *coat = &g_array_index(job->coats, RgsCoat, i);
        g_hash_table_insert(job->coat_of, GUINT_TO_POINTER(coat->material->object.id), coat);
    }
}

static void take_coat(RgsFixer *fixer, const Job *job)
{
    fixer->coat =
        *(const RgsCoat *)g_hash_table_lookup(job->coat_of, GUINT_TO_POINTER(fixer->draft.object.id));
    fixer->coat.material = &fixer->draft;
}

RgsSampling rgs_fixer_sampling(const RgsFixer *fixer)
{
    RgsSampling sampling = {fixer->document, .coat = &fixer->coat};
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        if (rgs_coat_reads(&fixer->coat, slot))
            sampling.pixels[slot] = rgs_slot_map(slot) == RGS_MAP_BASE_COLOR ? &fixer->base : &fixer->finish;
    }
    return sampling;
}

// The rules that are above the allowance, as the check measures them.
static uint32_t measure(const RgsFixer *fixer, RgsOffender causes[RGS_RULE_COUNT])
{
    const RgsCoatTally tally = rgs_tally_coat(rgs_fixer_sampling(fixer), fixer->profile);
    uint32_t failing = 0;
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT && tally.visible > 0; rule++) {
        failing |= (uint32_t)((double)tally.rules[rule].broken / tally.visible > fixer->profile->allowance)
                   << rule;
        causes[rule] = rgs_tally_cause(&tally.rules[rule]);
    }
    g_free(tally.parts);
    return failing;
}

// A grey vertex colour raises sRGB's saturation, so a texel on the limit may still fail. Each further attempt
// aims lower.
static void fix_texels_harder(RgsFixer *fixer, RgsRule rule, int attempts)
{
    const RgsProfile *profile = fixer->profile;
    RgsProfile harder = *profile;
    if (rule == RGS_RULE_SATURATION)
        harder.rules[rule].above *= 1 - (float)(attempts * attempts) / (MOST_ATTEMPTS * MOST_ATTEMPTS);
    fixer->profile = &harder;
    rgs_fix_texels(fixer, rule);
    fixer->profile = profile;
}

static void attempt(RgsFixer *fixer, RgsRule rule, RgsOffender cause, int attempts)
{
    const bool has_texture = fixer->coat.layers[rgs_rule_slot(rule)].is_present;
    // What the cause alone could not mend is left to the texture.
    if (attempts % 3 == 2 && (has_texture || rule == RGS_RULE_SATURATION))
        cause = RGS_OFFENDER_TEXTURE;
    const bool is_plain = !has_texture && cause != RGS_OFFENDER_VERTEX_COLOR && attempts == 0;
    if (rgs_rule_slot(rule) != RGS_SLOT_BASE_COLOR)
        rgs_fix_finish(fixer, rule, cause);
    else if (rule == RGS_RULE_METAL_DARK && rgs_coat_is_default(&fixer->coat, RGS_SLOT_METALLIC) &&
             !rgs_stated_knows_metalness(fixer->document))
        fixer->draft.metallic = 0; // It is a metal only by omission.
    else if (cause == RGS_OFFENDER_TEXTURE || is_plain)
        fix_texels_harder(fixer, rule, attempts);
    else
        rgs_fix_multiplier(fixer, rule, cause == RGS_OFFENDER_VERTEX_COLOR);
}

// Metalness goes first, since it decides which limits a colour has. Gives what still fails.
static uint32_t mend(RgsFixer *fixer, Job *job, RgsFixResult *result)
{
    static const RgsRule order[RGS_RULE_COUNT] = {
        RGS_RULE_METALLIC_GREY, RGS_RULE_ROUGHNESS_LOW, RGS_RULE_ROUGHNESS_HIGH, RGS_RULE_METAL_DARK,
        RGS_RULE_ALBEDO_DARK,   RGS_RULE_ALBEDO_BRIGHT, RGS_RULE_SATURATION};
    int attempts[RGS_RULE_COUNT] = {0};
    for (;;) {
        RgsOffender causes[RGS_RULE_COUNT] = {0};
        const uint32_t failing = measure(fixer, causes) & fixer->rules;
        result->fixed |= failing;
        const RgsRule *rule = order;
        while (rule < order + RGS_RULE_COUNT && (!(failing >> *rule & 1) || attempts[*rule] == MOST_ATTEMPTS))
            rule++;
        if (rule == order + RGS_RULE_COUNT)
            return failing;
        attempt(fixer, *rule, causes[*rule], attempts[*rule]++);
        if (fixer->has_new_vertices) {
            find_coats(job);
            take_coat(fixer, job);
        }
    }
}

static void note_factor(GPtrArray *changes, const char *name, const float *before, const float *after,
                        size_t count)
{
    if (memcmp(before, after, count * sizeof(float)) == 0)
        return;
    GString *text = g_string_new(name);
    for (size_t i = 0; i < 2 * count; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(digits, sizeof digits, "%.3g", i < count ? before[i] : after[i - count]);
        g_string_append_printf(text, "%s%s", i == 0 ? " factor from " : i == count ? " to " : ",", digits);
    }
    g_ptr_array_add(changes, g_string_free(text, false));
}

// Occlusion that is packed into the same image moves along, so that the old one is not needed beside it.
static bool put_map(const RgsFixer *fixer, RgsSlot slot, const RgsPixels *pixels, GPtrArray *changes,
                    GError **error)
{
    g_autoptr(GBytes) png = rgs_image_encode_png(pixels, error);
    if (!png)
        return false;
    const RgsId material = fixer->draft.object.id, old = fixer->coat.layers[slot].image;
    g_autofree char *label = rgs_image_label(fixer->document, old);
    g_autofree char *stem = label[0] == '@' ? g_strdup(rgs_slot_names[slot]) : rgs_disk_stem(label);
    g_autofree char *name = g_strconcat(stem, g_str_has_suffix(stem, "_fixed") ? "" : "_fixed", NULL);
    rgs_map_put(fixer->document, material, rgs_slot_map(slot), png, name);
    if (slot != RGS_SLOT_BASE_COLOR && fixer->coat.layers[RGS_SLOT_OCCLUSION].image == old)
        rgs_map_put(fixer->document, material, RGS_MAP_OCCLUSION, png, name);
    g_ptr_array_add(changes, g_strdup_printf("new image '%s' in place of '%s'", name, label));
    return true;
}

static bool apply(const RgsFixer *fixer, GPtrArray *changes, GError **error)
{
    const RgsMaterial *draft = &fixer->draft, *before = rgs_material_get(fixer->document, draft->object.id);
    g_assert(before);
    note_factor(changes, "base colour", before->base_color, draft->base_color, 3);
    note_factor(changes, "metallic", &before->metallic, &draft->metallic, 1);
    note_factor(changes, "roughness", &before->roughness, &draft->roughness, 1);
    if (changes->len > 0) {
        RgsMaterial *material = rgs_material_edit(fixer->document, draft->object.id);
        memcpy(material->base_color, draft->base_color, sizeof draft->base_color);
        material->metallic = draft->metallic;
        material->roughness = draft->roughness;
    }
    if (fixer->has_new_vertices)
        g_ptr_array_add(changes, g_strdup("new vertex colours"));
    return (!fixer->has_new_base || put_map(fixer, RGS_SLOT_BASE_COLOR, &fixer->base, changes, error)) &&
           (!fixer->has_new_finish || put_map(fixer, RGS_SLOT_ROUGHNESS, &fixer->finish, changes, error));
}

static bool decode(const RgsFixer *fixer, RgsSlot slot, RgsPixels *pixels, GError **error)
{
    const RgsLayer *layer = &fixer->coat.layers[slot];
    const RgsImage *image = rgs_image_get(fixer->document, layer->image);
    if (layer->is_present && (!image || !image->bytes))
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "one of its images is not in the file");
    return !layer->is_present || rgs_image_decode(image->bytes, pixels, error);
}

static bool can_measure(const RgsFixer *fixer, GError **error)
{
    for (uint32_t i = 0; i < fixer->coat.parts->len; i++) {
        if (!rgs_primitive_is_readable(fixer->document,
                                       g_array_index(fixer->coat.parts, RgsCoatPart, i).primitive))
            return rgs_fail(error, RGS_ERROR_UNSUITABLE, "a mesh that wears it cannot be read");
    }
    return !fixer->coat.gloss.is_used ||
           rgs_fail(error, RGS_ERROR_UNSUITABLE, "it has only specular-glossiness values");
}

static void fix_material(Job *job, RgsFixer *fixer, RgsFixResult *result, GError **error)
{
    take_coat(fixer, job);
    if (fixer->draft.unlit || fixer->coat.parts->len == 0 || !can_measure(fixer, error) ||
        !decode(fixer, RGS_SLOT_BASE_COLOR, &fixer->base, error) ||
        !decode(fixer, RGS_SLOT_ROUGHNESS, &fixer->finish, error))
        return;
    RgsOffender causes[RGS_RULE_COUNT] = {0};
    const uint32_t failing = measure(fixer, causes);
    if (!(failing & fixer->rules))
        return;
    fixer->rules |= ~failing;
    result->left = mend(fixer, job, result);
    result->fixed &= ~result->left;
    apply(fixer, result->changes, error);
}

static void clear_result(void *result)
{
    g_ptr_array_unref(((RgsFixResult *)result)->changes);
}

GArray *rgs_fix_materials(RgsDocument *document, const GArray *materials, const RgsProfile *profile,
                          uint32_t rules, GPtrArray *warnings)
{
    g_autoptr(GArray) placements = rgs_placements_new(document);
    g_autoptr(GHashTable) coat_of = g_hash_table_new(NULL, NULL);
    Job job = {document, placements, .coat_of = coat_of};
    find_coats(&job);
    GArray *results = g_array_new(FALSE, FALSE, sizeof(RgsFixResult));
    g_array_set_clear_func(results, clear_result);
    for (uint32_t i = 0; i < materials->len; i++) {
        RgsFixResult result = {rgs_ids_at(materials, i), .changes = g_ptr_array_new_with_free_func(g_free)};
        RgsFixer fixer = {document, profile, rules, .draft = *rgs_material_get(document, result.material)};
        g_autoptr(GError) error = NULL;
        fix_material(&job, &fixer, &result, &error);
        g_free(fixer.base.rgba);
        g_free(fixer.finish.rgba);
        g_autofree char *name = rgs_names_label(document, result.material);
        if (error)
            g_ptr_array_add(warnings,
                            g_strdup_printf("material '%s' is not fixed: %s", name, error->message));
        if (!error && (result.fixed || result.left))
            g_array_append_val(results, result);
        else
            clear_result(&result);
    }
    g_array_unref(job.coats);
    return results;
}
