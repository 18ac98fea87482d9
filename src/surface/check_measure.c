// One coat's shares: what can be read of it, and what that comes to.
#include "surface/check_private.h"

#include "document/names.h"

#include <math.h>

#define ALL_SLOTS ((1U << RGS_SLOT_COUNT) - 1)

static RgsId image_to_read(const RgsCoat *coat, RgsSlot slot)
{
    return coat->parts->len > 0 && rgs_coat_reads(coat, slot) ? coat->layers[slot].image : RGS_NONE;
}

void rgs_check_book(const RgsCheck *check, const RgsCoat *coat)
{
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        if (image_to_read(coat, slot))
            rgs_image_store_book(check->images, image_to_read(coat, slot));
    }
}

// The first reason is the one that is told. It takes `reason` over.
static void give_up(RgsMeasured *measured, uint32_t slots, char *reason)
{
    measured->unread |= slots;
    if (measured->why_unread)
        g_free(reason);
    else
        measured->why_unread = reason;
}

static void look_at_part(const RgsDocument *document, RgsMeasured *measured, const RgsCoatPart *part)
{
    g_autofree char *mesh = rgs_names_label(document, part->mesh->object.id);
    if (!rgs_primitive_is_readable(document, part->primitive))
        give_up(measured, ALL_SLOTS,
                g_strdup_printf("the mesh %s is compressed in a way that is not read", mesh));
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        const uint32_t set = measured->coat->layers[slot].use.coordinate_set;
        if (rgs_coat_reads(measured->coat, slot) &&
            !rgs_primitive_numbered(document, part->primitive, "TEXCOORD", set))
            give_up(measured, 1U << slot,
                    g_strdup_printf("the mesh %s lacks the UV set TEXCOORD_%u", mesh, set));
    }
}

static void take_images(const RgsCheck *check, RgsMeasured *measured, RgsSampling *sampling)
{
    const RgsCoat *coat = measured->coat;
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        if (!rgs_coat_reads(coat, slot))
            continue;
        const RgsId image = coat->layers[slot].image;
        sampling->pixels[slot] = image ? rgs_image_store_take(check->images, image) : NULL;
        if (sampling->pixels[slot])
            continue;
        g_autofree char *label = image ? rgs_image_label(check->document, image) : NULL;
        give_up(measured, 1U << slot,
                label
                    ? g_strdup_printf("the image %s could not be read", label)
                    : g_strdup_printf("its %s texture has no image in a known format", rgs_slot_names[slot]));
    }
}

static bool is_measured(const RgsCheck *check, const RgsMeasured *measured, RgsRule rule)
{
    const RgsSlot slot = rgs_rule_slot(rule);
    // A diffuse and a specular colour decide the base colour and the metalness together.
    const bool is_mixed = measured->coat->gloss.is_used && slot != RGS_SLOT_ROUGHNESS;
    const uint32_t needed =
        1U << slot | 1U << RGS_SLOT_OPACITY | (is_mixed ? 1U << RGS_SLOT_BASE_COLOR : 0) |
        (is_mixed || rgs_rules[rule].scope != RGS_SCOPE_ALL ? 1U << RGS_SLOT_METALLIC : 0);
    // A loose set has no factors: what it has no map for is not known yet.
    const bool is_given = !measured->coat->is_loose || measured->coat->layers[slot].is_present;
    return check->options.profile->rules[rule].is_on && is_given && !(measured->unread & needed);
}

static void work_out_shares(const RgsCheck *check, const RgsMeasured *measured)
{
    RgsMaterialShares *shares = measured->shares;
    const RgsCoatTally *tally = &measured->tally;
    shares->state = measured->coat->material->unlit ? RGS_MATERIAL_UNLIT
                    : measured->unread              ? RGS_MATERIAL_UNCHECKED
                    : tally->visible == 0           ? RGS_MATERIAL_UNUSED
                                                    : RGS_MATERIAL_MEASURED;
    if (shares->state == RGS_MATERIAL_UNLIT || shares->state == RGS_MATERIAL_UNUSED)
        return;
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        shares->shares[rule] = is_measured(check, measured, rule)
                                   ? (double)tally->rules[rule].broken / MAX(tally->visible, 1)
                                   : NAN;
    }
}

static void draw_masks(const RgsCheck *check, const RgsSampling *sampling, const RgsMeasured *measured)
{
    RgsMaterialShares *shares = measured->shares;
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        if (shares->shares[rule] > check->options.profile->allowance)
            shares->masks[rule] =
                rgs_mask_draw(*sampling, check->options.profile, rule,
                              rgs_tally_slot(measured->coat, &measured->tally.rules[rule], rule));
    }
}

void rgs_check_measure(const RgsCheck *check, RgsMeasured *measured)
{
    const RgsCoat *coat = measured->coat;
    RgsSampling sampling = {check->document, .coat = coat};
    measured->shares->material = coat->material->object.id;
    if (coat->parts->len > 0) {
        if (coat->gloss.is_malformed)
            give_up(measured, ALL_SLOTS,
                    g_strdup("its specularFactor or specularGlossinessTexture is malformed"));
        take_images(check, measured, &sampling);
    }
    const bool is_plain = rgs_coat_is_plain(check->document, coat);
    for (uint32_t i = 0; !is_plain && i < coat->parts->len; i++)
        look_at_part(check->document, measured, &g_array_index(coat->parts, RgsCoatPart, i));
    if (measured->unread != ALL_SLOTS)
        measured->tally = rgs_tally_coat(sampling, check->options.profile);
    if (measured->tally.points == 0 && coat->parts->len > 0)
        give_up(measured, ALL_SLOTS, g_strdup("its triangles have no area"));
    else if (coat->is_loose && measured->tally.visible == 0)
        give_up(measured, ALL_SLOTS, g_strdup("all its texels are transparent"));
    work_out_shares(check, measured);
    if (check->options.wants_masks)
        draw_masks(check, &sampling, measured);
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        if (image_to_read(coat, slot))
            rgs_image_store_release(check->images, image_to_read(coat, slot));
    }
}
