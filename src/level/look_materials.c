// The materials of looks, which are known by their names: "Shape #e04030", "Lamp tinted #e04030".
#include "level/look_private.h"

#include "document/material.h"
#include "document/names.h"
#include "surface/rules.h"

#include <string.h>

#define SHAPE "Shape #"

// Brings the colour to the one that its digits say.
static char *digits_of(vec4s *color)
{
    GString *digits = g_string_new(NULL);
    for (int i = 0; i < (color->w < 1 ? 4 : 3); i++) {
        const unsigned level =
            (unsigned)lroundf(255 * (i < 3 ? rgs_linear_to_srgb(color->raw[i]) : color->w));
        g_string_append_printf(digits, "%02x", level);
        color->raw[i] = roundf(1e4F * (i < 3 ? rgs_srgb_levels()[level] : (float)level / 255)) / 1e4F;
    }
    return g_string_free(digits, FALSE);
}

RgsId rgs_look_material(RgsDocument *document, vec4s color, bool glows)
{
    g_autofree char *digits = digits_of(&color);
    g_autofree char *name = g_strconcat(SHAPE, digits, glows ? " glowing" : "", NULL);
    const RgsId held = rgs_names_first(document, RGS_KIND_MATERIAL, name);
    if (held)
        return held;
    RgsMaterial *material = rgs_material_add(document, name);
    material->metallic = 0;
    material->roughness = 0.55F;
    material->base_color[3] = color.w;
    material->alpha_mode = color.w < 1 ? RGS_ALPHA_BLEND : RGS_ALPHA_OPAQUE;
    // What glows reflects less, so that it keeps its colour under a light, and white stays a real albedo.
    for (int i = 0; i < 3; i++) {
        material->base_color[i] = glows ? 0.05F + 0.35F * color.raw[i] : color.raw[i];
        material->emissive[i] = glows ? 0.75F * color.raw[i] : 0;
    }
    return material->object.id;
}

bool rgs_look_is_shape_material(const RgsDocument *document, RgsId material)
{
    const RgsObject *object = rgs_document_get(document, material);
    return object && object->name && g_str_has_prefix(object->name, SHAPE);
}

// The name without what tinting added.
static char *stem_of(const RgsObject *material)
{
    const char *name = material && material->name ? material->name : "";
    const char *mark = strstr(name, " tinted #");
    return mark ? g_strndup(name, (size_t)(mark - name)) : g_strdup(name);
}

RgsId rgs_look_tinted(RgsDocument *document, RgsId material, const char *only, vec4s color)
{
    g_autofree char *stem = stem_of(rgs_document_get(document, material));
    if (only && !g_str_equal(only, stem))
        return material;
    g_autofree char *digits = digits_of(&color);
    g_autofree char *name = g_strconcat(stem, " tinted #", digits, NULL);
    RgsMaterial *tinted = material ? (RgsMaterial *)rgs_document_duplicate(document, material, name)
                                   : rgs_material_add(document, name);
    tinted->metallic = material ? tinted->metallic : 0;
    tinted->is_kept = false;
    memcpy(tinted->base_color, color.raw, 3 * sizeof(float));
    return tinted->object.id;
}
