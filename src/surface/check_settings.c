// Asset checks of a material: its texel density, and settings that cost something or were never meant.
#include "surface/check_private.h"

#include "formats/media_type.h"

#include <math.h>

// With less, a texture is a palette of flat colours and gradients, which more texels would not improve.
#define LEAST_DETAIL 0.02F

static RgsFinding *warn(const RgsCheck *check, const RgsCoat *coat, const char *rule, const char *message)
{
    g_autofree char *subject = rgs_coat_subject(check->document, coat);
    RgsFinding *finding =
        rgs_findings_add(check->findings, rule, RGS_SEVERITY_WARNING, subject, "%s", message);
    finding->material = coat->material->object.id;
    rgs_coat_list_nodes(coat, NULL, 0, finding->nodes);
    return finding;
}

static void check_density(const RgsCheck *check, const RgsMeasured *measured)
{
    const RgsSlot slot = rgs_coat_density_slot(measured->coat);
    const RgsId image = slot < RGS_SLOT_COUNT ? measured->coat->layers[slot].image : RGS_NONE;
    if (!image)
        return;
    const RgsImageFacts *facts = rgs_image_store_facts(check->images, image);
    const double density = sqrt((double)measured->tally.stretch * facts->width * facts->height);
    if (!isfinite(density) || density == 0)
        return;
    measured->shares->density = density;
    const double least = check->options.profile->assets.least_density,
                 most = check->options.profile->assets.most_density;
    const bool is_low = density < least && measured->tally.detail >= LEAST_DETAIL;
    if (!rgs_check_wants(check, RGS_ASSET_TEXEL_DENSITY) || !(is_low || (most > 0 && density > most)))
        return;
    g_autofree char *label = rgs_image_label(check->document, image);
    g_autofree char *message =
        g_strdup_printf("The texture %s has %.0f texels to the metre; the profile asks for at %s %.0f.",
                        label, density, is_low ? "least" : "most", is_low ? least : most);
    RgsFinding *finding = warn(check, measured->coat, "texel-density", message);
    finding->image = image;
    rgs_finding_advise(finding, "%s, if the model is at its true size.",
                       is_low ? "Use a larger texture or tile it" : "Use a smaller texture");
}

static void check_blending(const RgsCheck *check, const RgsMeasured *measured)
{
    const RgsCoat *coat = measured->coat;
    const RgsCoatTally *tally = &measured->tally;
    if (!rgs_check_wants(check, RGS_ASSET_NEEDLESS_BLENDING) || coat->is_loose || tally->points == 0 ||
        measured->unread >> RGS_SLOT_OPACITY & 1 || coat->material->alpha_mode != RGS_ALPHA_BLEND ||
        tally->see_through > 0 || rgs_stated_fades(check->document, coat->material->object.id))
        return;
    rgs_finding_advise(
        warn(check, coat, "needless-blending", "It is blended, but none of its surface is transparent."),
        "Make it opaque: blending is slower, and its parts can be drawn in the wrong order.");
}

static void check_normal_map(const RgsCheck *check, const RgsCoat *coat)
{
    static const char *const wordings[][2] = {
        [RGS_NORMAL_LOOK_FLAT] = {"is flat all over, so it changes nothing", "Remove it, or bake it again."},
        [RGS_NORMAL_LOOK_GREY] = {"is grey, like a height or bump map", "Convert it to a normal map."},
        [RGS_NORMAL_LOOK_OTHER] =
            {"does not hold directions in tangent space",
             "Put the right image in the slot, or export it in tangent space, as linear RGB."},
    };
    const RgsId image = coat->layers[RGS_SLOT_NORMAL].image;
    if (!image)
        return;
    g_autofree char *label = rgs_image_label(check->document, image);
    const RgsNormalLook look = rgs_image_store_facts(check->images, image)->look;
    if (rgs_check_wants(check, RGS_ASSET_NORMAL_MAP) && look != RGS_NORMAL_LOOK_SOUND) {
        g_autofree char *message = g_strdup_printf("The normal map %s %s.", label, wordings[look][0]);
        RgsFinding *finding = warn(check, coat, "normal-map", message);
        finding->image = image;
        rgs_finding_advise(finding, "%s", wordings[look][1]);
    }
    if (rgs_check_wants(check, RGS_ASSET_TEXTURE_FORMAT) &&
        !check->options.profile->assets.allows_jpeg_normals &&
        g_strcmp0(rgs_media_type(rgs_image_get(check->document, image)->bytes), "image/jpeg") == 0) {
        g_autofree char *message =
            g_strdup_printf("The normal map %s is a JPEG, whose blocks show in highlights.", label);
        RgsFinding *finding = warn(check, coat, "texture-format", message);
        finding->image = image;
        rgs_finding_advise(finding, "Export it as a PNG.");
    }
}

static void check_metalness(const RgsCheck *check, const RgsCoat *coat)
{
    if (!rgs_check_wants(check, RGS_ASSET_DEFAULT_METALNESS) || coat->material->unlit ||
        !rgs_coat_is_default(coat, RGS_SLOT_METALLIC))
        return;
    const bool is_glossy = coat->gloss.is_used;
    g_autofree char *message =
        g_strdup_printf("The file gives no %s, and glTF's default is %s, so it is judged as a metal.",
                        rgs_coat_words(coat, RGS_SLOT_METALLIC)->member, is_glossy ? "white" : "1");
    RgsFinding *finding = warn(check, coat, "default-metalness", message);
    finding->cause = RGS_OFFENDER_DEFAULT;
    if (coat->material->object.id)
        rgs_finding_advise(finding, "Set the %s, unless this is bare metal.",
                           is_glossy ? "specular colour to 0.04" : "metalness to 0");
    else
        rgs_finding_advise(finding, "Give these parts a material.");
}

void rgs_check_settings(const RgsCheck *check, const RgsMeasured *measured)
{
    if (measured->coat->parts->len == 0)
        return;
    check_density(check, measured);
    check_blending(check, measured);
    check_normal_map(check, measured->coat);
    check_metalness(check, measured->coat);
}
