#include "document/material_channels.h"

#include "document/material.h"

typedef struct Factor {
    const char *name;
    const char *title;
    size_t offset;
    RgsValueType type;
    float minimum;
    float maximum;
} Factor;

#define NUMBER(member, minimum, maximum) offsetof(RgsMaterial, member), RGS_VALUE_NUMBER, minimum, maximum
#define SHARE(member) NUMBER(member, 0, 1)
#define OTHER(member, type) offsetof(RgsMaterial, member), type, -FLT_MAX, FLT_MAX

// The limits are glTF's.
static const Factor factors[] = {
    {"base-color.r", "Base Color R", SHARE(base_color[0])},
    {"base-color.g", "Base Color G", SHARE(base_color[1])},
    {"base-color.b", "Base Color B", SHARE(base_color[2])},
    {"metallic", "Metallic", SHARE(metallic)},
    {"roughness", "Roughness", SHARE(roughness)},
    {"normal-scale", "Normal Scale", NUMBER(normal_scale, -FLT_MAX, FLT_MAX)},
    {"occlusion-strength", "Occlusion", SHARE(occlusion_strength)},
    {"alpha", "Alpha", SHARE(base_color[3])},
    {"alpha-mode", "Alpha Mode", OTHER(alpha_mode, RGS_VALUE_CHOICE)},
    {"alpha-cutoff", "Alpha Cutoff", NUMBER(alpha_cutoff, 0, FLT_MAX)},
    {"double-sided", "Double-sided", OTHER(double_sided, RGS_VALUE_BOOL)},
    {"unlit", "Unlit", OTHER(unlit, RGS_VALUE_BOOL)},
    {"emissive.r", "Emissive R", SHARE(emissive[0])},
    {"emissive.g", "Emissive G", SHARE(emissive[1])},
    {"emissive.b", "Emissive B", SHARE(emissive[2])},
    {"emissive-strength", "Emissive Strength", NUMBER(emissive_strength, 0, FLT_MAX)},
    {"ior", "IOR", NUMBER(ior, 1, FLT_MAX)},
    {"transmission", "Transmission", SHARE(transmission)},
    {"specular", "Specular", SHARE(specular)},
    {"specular-color.r", "Specular Color R", NUMBER(specular_color[0], 0, FLT_MAX)},
    {"specular-color.g", "Specular Color G", NUMBER(specular_color[1], 0, FLT_MAX)},
    {"specular-color.b", "Specular Color B", NUMBER(specular_color[2], 0, FLT_MAX)},
    {"clearcoat", "Clearcoat", SHARE(clearcoat)},
    {"clearcoat-roughness", "Coat Roughness", SHARE(clearcoat_roughness)},
    {"sheen-color.r", "Sheen Color R", SHARE(sheen_color[0])},
    {"sheen-color.g", "Sheen Color G", SHARE(sheen_color[1])},
    {"sheen-color.b", "Sheen Color B", SHARE(sheen_color[2])},
    {"sheen-roughness", "Sheen Roughness", SHARE(sheen_roughness)},
};

uint32_t rgs_factor_count(void)
{
    return G_N_ELEMENTS(factors);
}

bool rgs_factor_exists(const RgsDocument *document, RgsChannel channel)
{
    const RgsMaterial *material = rgs_material_get(document, channel.object);
    if (!material || channel.component >= G_N_ELEMENTS(factors))
        return false;
    const size_t offset = factors[channel.component].offset;
    if (offset == offsetof(RgsMaterial, normal_scale))
        return material->maps[RGS_MAP_NORMAL].texture != RGS_NONE;
    return offset != offsetof(RgsMaterial, occlusion_strength) || material->maps[RGS_MAP_OCCLUSION].texture;
}

static float value_in(const RgsMaterial *material, const Factor *factor)
{
    if (factor->type == RGS_VALUE_CHOICE)
        return (float)material->alpha_mode;
    return factor->type == RGS_VALUE_BOOL ? (float)G_STRUCT_MEMBER(bool, material, factor->offset)
                                          : G_STRUCT_MEMBER(float, material, factor->offset);
}

RgsChannelInfo rgs_factor_describe(const RgsDocument *document, RgsChannel channel)
{
    const Factor *factor = &factors[channel.component];
    return (RgsChannelInfo){
        g_intern_static_string(factor->name),
        g_intern_static_string(factor->title),
        {factor->type, factor->minimum, factor->maximum, value_in(&rgs_material_default, factor),
         factor->type == RGS_VALUE_CHOICE ? g_intern_static_string("opaque\nmask\nblend") : NULL},
        .is_hidden = factor->offset == offsetof(RgsMaterial, alpha_cutoff) &&
                     rgs_material_get(document, channel.object)->alpha_mode != RGS_ALPHA_MASK,
    };
}

float rgs_factor_get(const RgsDocument *document, RgsChannel channel)
{
    return value_in(rgs_material_get(document, channel.object), &factors[channel.component]);
}

void rgs_factor_set(RgsDocument *document, RgsChannel channel, float value)
{
    const Factor *factor = &factors[channel.component];
    RgsMaterial *material = rgs_material_edit(document, channel.object);
    if (factor->type == RGS_VALUE_CHOICE)
        material->alpha_mode = (RgsAlphaMode)value;
    else if (factor->type == RGS_VALUE_BOOL)
        G_STRUCT_MEMBER(bool, material, factor->offset) = value != 0;
    else
        G_STRUCT_MEMBER(float, material, factor->offset) = value;
}
