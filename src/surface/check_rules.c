// A share past the allowance, put into words: how much, why, and what to change.
#include "surface/check_private.h"

#include <math.h>

static const struct {
    const char *fault;
    const char *verb;
    const char *more;
} wordings[RGS_RULE_COUNT] = {
    [RGS_RULE_ALBEDO_DARK] = {"darker than charcoal", "Brighten", ""},
    [RGS_RULE_ALBEDO_BRIGHT] = {"brighter than fresh snow", "Darken", ""},
    [RGS_RULE_METAL_DARK] = {"too dark for a metal", "Brighten",
                             "; or, where it is paint, rust or dirt, set the metalness to 0"},
    [RGS_RULE_SATURATION] = {"too saturated", "Desaturate", ""},
    [RGS_RULE_ROUGHNESS_LOW] = {"too smooth", "Raise", ""},
    [RGS_RULE_ROUGHNESS_HIGH] = {"too rough", "Lower", ""},
    [RGS_RULE_METALLIC_GREY] = {"neither metal nor non-metal", "Change", " to 0 or 1"},
};

static const struct {
    const char *noun;
    const char *member; // In the file.
    const char *fallback;
} values[] = {
    [RGS_SLOT_BASE_COLOR] = {"base colour", "baseColorFactor", "white"},
    [RGS_SLOT_METALLIC] = {"metalness", "metallicFactor", "1, a metal"},
    [RGS_SLOT_ROUGHNESS] = {"roughness", "roughnessFactor", "1"},
};

static char *describe_factor(const RgsMaterial *material, RgsSlot slot)
{
    const float *color = material->base_color;
    if (slot == RGS_SLOT_BASE_COLOR)
        return g_strdup_printf("%.3g, %.3g, %.3g", (double)color[0], (double)color[1], (double)color[2]);
    return g_strdup_printf("%.3g",
                           (double)(slot == RGS_SLOT_METALLIC ? material->metallic : material->roughness));
}

static void blame_default(const RgsCoat *coat, RgsRule rule, GString *message, RgsFinding *finding)
{
    const RgsSlot slot = rgs_rules[rule].scope == RGS_SCOPE_METALS ? RGS_SLOT_METALLIC : rgs_rule_slot(rule);
    g_string_append_printf(message, "The file gives no %s, and glTF's default is %s.", values[slot].member,
                           values[slot].fallback);
    if (!coat->material->object.id)
        rgs_finding_advise(finding, "Give these parts a material.");
    else if (slot == RGS_SLOT_METALLIC)
        rgs_finding_advise(finding,
                           "Set the metalness to 0, unless this is bare metal; if it is, brighten it.");
    else
        rgs_finding_advise(finding, "Give the material a %s, as a factor or a texture.", values[slot].noun);
}

static void blame(const RgsCheck *check, const RgsCoat *coat, RgsRule rule, GString *message,
                  RgsFinding *finding)
{
    const RgsSlot slot = rgs_rule_slot(rule);
    const char *noun = values[slot].noun, *verb = wordings[rule].verb, *more = wordings[rule].more;
    if (finding->cause == RGS_OFFENDER_DEFAULT) {
        blame_default(coat, rule, message, finding);
    } else if (finding->cause == RGS_OFFENDER_TEXTURE) {
        finding->image = coat->layers[slot].image;
        g_autofree char *label = rgs_image_label(check->document, finding->image);
        g_string_append_printf(message, "The cause is the texture %s.", label);
        rgs_finding_advise(finding, "%s the %s in those parts of the texture%s.%s", verb, noun, more,
                           rule == RGS_RULE_ALBEDO_DARK ? " Shadows belong in the occlusion map." : "");
    } else if (finding->cause == RGS_OFFENDER_VERTEX_COLOR) {
        g_string_append(message, "The cause is the vertex colours.");
        rgs_finding_advise(
            finding, "%s the vertex colours, or leave them out of the export if they are a mask.", verb);
    } else {
        g_autofree char *factor = describe_factor(coat->material, slot);
        g_string_append_printf(message, "The cause is the factor (%s)%s.", factor,
                               rgs_coat_reads(coat, slot) ? ", which multiplies the texture" : "");
        rgs_finding_advise(finding, "%s the %s factor%s.", verb, noun, more);
    }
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
                    100 * finding->share, coat->is_loose ? "texture" : "surface", wordings[rule].fault,
                    limit);
    if (rgs_rules[rule].measure == RGS_MEASURE_LUMINANCE)
        g_string_append_printf(message, "sRGB %.0f there. ",
                               255 * (double)rgs_linear_to_srgb((float)rgs_tally_mean(tally)));
    else
        g_string_append_printf(message, "%.2f there. ", rgs_tally_mean(tally));
    blame(check, coat, rule, message, finding);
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
