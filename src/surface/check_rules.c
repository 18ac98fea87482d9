// A share past the allowance, put into words: how much, why, and what to change.
#include "surface/check_private.h"

#include <math.h>

static const char *const faults[RGS_RULE_COUNT] = {
    [RGS_RULE_ALBEDO_DARK] = "darker than charcoal",
    [RGS_RULE_ALBEDO_BRIGHT] = "brighter than fresh snow",
    [RGS_RULE_METAL_DARK] = "too dark for a metal",
    [RGS_RULE_SATURATION] = "too saturated",
    [RGS_RULE_ROUGHNESS_LOW] = "too smooth",
    [RGS_RULE_ROUGHNESS_HIGH] = "too rough",
    [RGS_RULE_METALLIC_GREY] = "neither metal nor non-metal",
};

typedef struct Remedy {
    const char *verb;
    const char *more;
} Remedy;

// With metalness and roughness, and with specular and glossiness.
static const Remedy remedies[RGS_RULE_COUNT][2] = {
    [RGS_RULE_ALBEDO_DARK] = {{"Brighten", ""}, {"Brighten", ""}},
    [RGS_RULE_ALBEDO_BRIGHT] = {{"Darken", ""}, {"Darken", ""}},
    [RGS_RULE_METAL_DARK] = {{"Brighten", "; or, where it is paint, rust or dirt, set the metalness to 0"},
                             {"Brighten", "; or, where it is no bare metal, darken it to about sRGB 56"}},
    [RGS_RULE_SATURATION] = {{"Desaturate", ""}, {"Desaturate", ""}},
    [RGS_RULE_ROUGHNESS_LOW] = {{"Raise", ""}, {"Lower", ""}},
    [RGS_RULE_ROUGHNESS_HIGH] = {{"Lower", ""}, {"Raise", ""}},
    [RGS_RULE_METALLIC_GREY] =
        {{"Change", " to 0 or 1"},
         {"Darken", " to about sRGB 56; or, where it is bare metal, make the diffuse colour black"}},
};

static char *describe_factor(const RgsCoat *coat, RgsSlot slot)
{
    const float *values = NULL;
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0, count = rgs_coat_factor(coat, slot, &values); i < count; i++)
        g_string_append_printf(text, "%s%.3g", i ? ", " : "", (double)values[i]);
    return g_string_free(text, FALSE);
}

static void blame_default(const RgsCoat *coat, RgsSlot slot, GString *message, RgsFinding *finding)
{
    const RgsValueWords *words = rgs_coat_words(coat, slot);
    g_string_append_printf(message, "The file gives no %s, and glTF's default is %s.", words->member,
                           words->fallback);
    if (!coat->material->object.id)
        rgs_finding_advise(finding, "Give these parts a material.");
    else if (slot == RGS_SLOT_METALLIC)
        rgs_finding_advise(finding,
                           "Set the metalness to 0, unless this is bare metal; if it is, brighten it.");
    else
        rgs_finding_advise(finding, "Give the material a %s, as a factor or a texture.", words->noun);
}

static void blame(const RgsCheck *check, const RgsMeasured *measured, RgsRule rule, GString *message,
                  RgsFinding *finding)
{
    const RgsCoat *coat = measured->coat;
    const RgsSlot slot = rgs_tally_slot(coat, &measured->tally.rules[rule], rule);
    const Remedy *remedy = &remedies[rule][coat->gloss.is_used];
    const char *noun = rgs_coat_words(coat, slot)->noun;
    if (finding->cause == RGS_OFFENDER_DEFAULT) {
        blame_default(coat, rgs_rules[rule].scope == RGS_SCOPE_METALS ? RGS_SLOT_METALLIC : slot, message,
                      finding);
    } else if (finding->cause == RGS_OFFENDER_TEXTURE && coat->layers[slot].image) {
        finding->image = coat->layers[slot].image;
        g_autofree char *label = rgs_image_label(check->document, finding->image);
        g_string_append_printf(message, "The cause is the texture %s.", label);
        // A loose gloss map is roughness inverted, whatever the rest of its set.
        const bool is_gloss = slot == RGS_SLOT_ROUGHNESS && coat->layers[slot].is_inverted;
        rgs_finding_advise(finding, "%s the %s in those parts of the texture%s.%s",
                           is_gloss ? remedies[rule][true].verb : remedy->verb,
                           is_gloss ? "glossiness" : noun, remedy->more,
                           rule == RGS_RULE_ALBEDO_DARK ? " Shadows belong in the occlusion map." : "");
    } else if (finding->cause == RGS_OFFENDER_VERTEX_COLOR) {
        g_string_append(message, "The cause is the vertex colours.");
        rgs_finding_advise(finding,
                           "%s the vertex colours, or leave them out of the export if they are a mask.",
                           remedy->verb);
    } else {
        g_autofree char *factor = describe_factor(coat, slot);
        g_string_append_printf(message, "The cause is the factor (%s)%s.", factor,
                               rgs_coat_reads(coat, slot) ? ", which multiplies the texture" : "");
        rgs_finding_advise(finding, "%s the %s factor%s.", remedy->verb, noun, remedy->more);
    }
}

static bool is_only_a_variant(const RgsCoat *coat)
{
    for (uint32_t i = 0; i < coat->parts->len; i++) {
        if (g_array_index(coat->parts, RgsCoatPart, i).primitive->material == coat->material->object.id)
            return false;
    }
    return true;
}

static void report_rule(const RgsCheck *check, const RgsMeasured *measured, RgsRule rule, const char *subject)
{
    const RgsCoat *coat = measured->coat;
    const RgsRuleTally *tally = &measured->tally.rules[rule];
    RgsFinding *finding =
        rgs_findings_add(check->findings, rgs_rules[rule].name, RGS_SEVERITY_ERROR, subject, "%s", "");
    finding->share = measured->shares->shares[rule];
    finding->cause = rgs_tally_cause(tally);
    finding->material = coat->material->object.id;
    rgs_coat_list_nodes(coat, measured->tally.parts, 1U << rule, finding->nodes);
    g_autofree char *limit = rgs_profile_describe(check->options.profile, rule);
    GString *message = g_string_new(NULL);
    g_string_printf(message, "%.*f%% of the %s is %s, with %s; it averages ", finding->share < 0.0995 ? 1 : 0,
                    100 * finding->share, coat->is_loose ? "texture" : "surface", faults[rule], limit);
    if (rgs_rules[rule].measure == RGS_MEASURE_LUMINANCE)
        g_string_append_printf(message, "sRGB %.0f there. ",
                               255 * (double)rgs_linear_to_srgb((float)rgs_tally_mean(tally)));
    else
        g_string_append_printf(message, "%.2f there. ", rgs_tally_mean(tally));
    blame(check, measured, rule, message, finding);
    if (is_only_a_variant(coat))
        g_string_append(message, " It is worn only in a variant, which overlays do not show.");
    g_free(finding->message);
    finding->message = g_string_free(message, FALSE);
}

static void report_unread(const RgsCheck *check, const RgsMeasured *measured, const char *subject)
{
    g_autoptr(GString) rules = g_string_new(NULL);
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        if (isnan(measured->shares->shares[rule]) && check->options.profile->rules[rule].is_on)
            g_string_append_printf(rules, "%s%s", rules->len ? ", " : "", rgs_rules[rule].name);
    }
    if (rules->len == 0)
        return;
    RgsFinding *finding =
        rgs_findings_add(check->findings, "unmeasured-material", RGS_SEVERITY_UNCHECKED, subject,
                         "Not checked for %s: %s.", rules->str, measured->why_unread);
    finding->material = measured->shares->material;
    rgs_coat_list_nodes(measured->coat, NULL, 0, finding->nodes);
}

void rgs_check_rules(const RgsCheck *check, const RgsMeasured *measured)
{
    g_autofree char *subject = rgs_coat_subject(check->document, measured->coat);
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        if (measured->shares->shares[rule] > check->options.profile->allowance)
            report_rule(check, measured, rule, subject);
    }
    if (measured->shares->state == RGS_MATERIAL_UNCHECKED)
        report_unread(check, measured, subject);
}
