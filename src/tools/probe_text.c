#include "tools/probe_text.h"

#include "document/names.h"
#include "surface/image_store.h"
#include "surface/tally.h"

static float unscaled(float value, float factor)
{
    return factor > 0 ? value / factor : 1;
}

static RgsSample sample_of(const RgsCoat *coat, const RgsProbe *probe)
{
    const RgsMaterial *material = coat->material;
    const float roughness = coat->gloss.is_used ? 1 - unscaled(1 - probe->roughness, coat->gloss.glossiness)
                                                : unscaled(probe->roughness, material->roughness);
    const vec3s texel = probe->texel, tint = probe->vertex_color, color = probe->color;
    return (RgsSample){
        .texture = {{texel.x, texel.y, texel.z}, roughness, unscaled(probe->metallic, material->metallic)},
        .tint = {tint.x, tint.y, tint.z},
        .has_tint = !glms_vec3_eq(tint, 1),
        .point = {{color.x, color.y, color.z}, probe->roughness, probe->metallic},
    };
}

static int level_of(float linear)
{
    return (int)lroundf(rgs_linear_to_srgb(glm_clamp_zo(linear)) * 255);
}

static void append_value(GString *text, const char *before, float value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(text, "%s%s", before, g_ascii_formatd(digits, sizeof digits, "%.3f", value));
}

static void append_values(GString *text, const RgsProfile *profile, const RgsSurfacePoint *point)
{
    g_string_append_printf(text, "\nsRGB %d, %d, %d", level_of(point->color[0]), level_of(point->color[1]),
                           level_of(point->color[2]));
    append_value(text, "\nLuminance ", rgs_luminance(point->color));
    append_value(text, ", saturation ",
                 rgs_point_measure(point, profile->rules[RGS_RULE_SATURATION].measure));
    append_value(text, "\nRoughness ", point->roughness);
    append_value(text, ", metallic ", point->metallic);
}

static void append_cause(GString *text, const RgsDocument *document, const RgsCoat *coat, RgsRule rule,
                         const RgsProfile *profile, const RgsSample *sample)
{
    const RgsOffender cause = rgs_sample_cause(coat, profile, rule, sample);
    const RgsSlot slot = rgs_cause_slot(coat, rule, rgs_profile_is_metal(profile, sample->point.metallic));
    g_string_append_printf(text, "\n%s: ", rgs_rules[rule].title);
    if (cause == RGS_OFFENDER_TEXTURE) {
        g_autofree char *label = rgs_image_label(document, coat->layers[slot].image);
        g_string_append_printf(text, "the texture %s", label);
    } else if (cause == RGS_OFFENDER_VERTEX_COLOR) {
        g_string_append(text, "the vertex colour");
    } else if (cause == RGS_OFFENDER_FACTOR) {
        g_string_append_printf(text, "the %s factor", rgs_coat_words(coat, slot)->noun);
    } else {
        g_string_append_printf(
            text, "the file gives no %s, so it is glTF's default",
            rgs_coat_words(coat, rule == RGS_RULE_METAL_DARK ? RGS_SLOT_METALLIC : slot)->noun);
    }
}

char *rgs_probe_text(const RgsDocument *document, const RgsProfile *profile, const RgsProbe *probe)
{
    const RgsMaterial *found = rgs_material_get(document, probe->material);
    const RgsMaterial *material = found ? found : &rgs_material_default;
    g_autofree char *name = found ? rgs_names_label(document, probe->material) : g_strdup("No material");
    GString *text = g_string_new(name);
    const RgsCoat coat = rgs_coat_of(document, material);
    const RgsSample sample = sample_of(&coat, probe);
    if (probe->is_judged)
        append_values(text, profile, &sample.point);
    else
        g_string_append(text, material->unlit ? "\nUnlit, so no rule applies"
                                              : "\nNot judged: a line, or a texture cannot be read");
    if (probe->density > 0)
        g_string_append_printf(text, "\nDensity %.0f texels/m", (double)probe->density);
    const uint32_t broken = probe->is_judged ? rgs_profile_judge(profile, &sample.point) : 0;
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        if (broken >> rule & 1)
            append_cause(text, document, &coat, rule, profile, &sample);
    }
    return g_string_free(text, false);
}
