#include "surface/coat.h"

#include "surface/findings.h"

static RgsLayer layer_of(const RgsDocument *document, const RgsTextureUse *use, RgsPixelPlane plane)
{
    const RgsTexture *texture = rgs_texture_get(document, use->texture);
    if (!texture)
        return (RgsLayer){0};
    return (RgsLayer){true, rgs_image_get(document, texture->image) ? texture->image : RGS_NONE, plane,
                      .use = *use, .wrap = {texture->wrap[0], texture->wrap[1]}};
}

RgsCoat rgs_coat_of(const RgsDocument *document, const RgsMaterial *material)
{
    if (!material)
        return (RgsCoat){0};
    RgsCoat coat = {material, .gloss = rgs_stated_glossiness(material)};
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++)
        coat.layers[slot] = layer_of(document, &material->maps[rgs_slot_map(slot)], rgs_slot_plane(slot));
    if (coat.gloss.is_used) {
        coat.layers[RGS_SLOT_METALLIC] = layer_of(document, &coat.gloss.map, RGS_PLANE_COLOR);
        coat.layers[RGS_SLOT_ROUGHNESS] = layer_of(document, &coat.gloss.map, RGS_PLANE_ALPHA);
        coat.layers[RGS_SLOT_ROUGHNESS].is_inverted = true;
    }
    return coat;
}

static void wear(GArray *coats, RgsId material, RgsCoatPart part)
{
    const uint32_t last = coats->len - 1;
    GArray *parts = g_array_index(coats, RgsCoat, material ? MIN(rgs_id_slot(material), last) : last).parts;
    // Several variants may offer the same.
    if (parts->len == 0 || g_array_index(parts, RgsCoatPart, parts->len - 1).primitive != part.primitive)
        g_array_append_val(parts, part);
}

static void wear_mesh(const RgsDocument *document, GArray *coats, const RgsMesh *mesh,
                      const RgsPlacement *placement)
{
    for (uint32_t i = 0; i < mesh->primitives->len; i++) {
        const RgsCoatPart part = {mesh, &g_array_index(mesh->primitives, RgsPrimitive, i), placement};
        if (rgs_primitive_triangle_count(document, part.primitive) == 0)
            continue;
        wear(coats, part.primitive->material, part);
        g_autoptr(GArray) variants = rgs_stated_variants(mesh, i);
        for (uint32_t k = 0; k < variants->len; k++) {
            if (rgs_material_get(document, rgs_ids_at(variants, k)))
                wear(coats, rgs_ids_at(variants, k), part);
        }
    }
}

static void clear_coat(void *coat)
{
    g_array_unref(((RgsCoat *)coat)->parts);
}

GArray *rgs_coats_new(const RgsDocument *document, const GArray *placements)
{
    g_autoptr(GArray) by_slot = g_array_new(FALSE, FALSE, sizeof(RgsCoat));
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_MATERIAL);
    for (uint32_t slot = 0; slot <= slots; slot++) {
        RgsCoat coat =
            rgs_coat_of(document, slot < slots ? rgs_material_at(document, slot) : &rgs_material_default);
        coat.parts = g_array_new(FALSE, FALSE, sizeof(RgsCoatPart));
        g_array_append_val(by_slot, coat);
    }
    for (uint32_t slot = 0; slot < placements->len; slot++) {
        const RgsPlacement *placement = &g_array_index(placements, RgsPlacement, slot);
        if (placement->copies > 0)
            wear_mesh(document, by_slot, rgs_mesh_at(document, slot), placement);
    }
    GArray *coats = g_array_new(FALSE, FALSE, sizeof(RgsCoat));
    g_array_set_clear_func(coats, clear_coat);
    for (uint32_t slot = 0; slot <= slots; slot++) {
        RgsCoat *coat = &g_array_index(by_slot, RgsCoat, slot);
        if (coat->material && (slot < slots || coat->parts->len > 0))
            g_array_append_vals(coats, coat, 1);
        else
            clear_coat(coat);
    }
    return coats;
}

bool rgs_coat_reads(const RgsCoat *coat, RgsSlot slot)
{
    const RgsMaterial *material = coat->material;
    if (!coat->layers[slot].is_present)
        return false;
    switch (slot) {
    case RGS_SLOT_BASE_COLOR:
        return !material->unlit;
    case RGS_SLOT_METALLIC:
        return !material->unlit && (coat->gloss.is_used || material->metallic > 0);
    case RGS_SLOT_ROUGHNESS:
        return !material->unlit && (coat->gloss.is_used || material->roughness > 0);
    default:
        return slot == RGS_SLOT_OPACITY && material->alpha_mode != RGS_ALPHA_OPAQUE;
    }
}

RgsSlot rgs_coat_density_slot(const RgsCoat *coat)
{
    RgsSlot slot = 0;
    while (slot <= RGS_SLOT_NORMAL && !coat->layers[slot].is_present)
        slot++;
    return slot > RGS_SLOT_NORMAL || coat->is_loose ? RGS_SLOT_COUNT : slot;
}

const RgsValueWords *rgs_coat_words(const RgsCoat *coat, RgsSlot slot)
{
    static const RgsValueWords words[][2] = {
        [RGS_SLOT_BASE_COLOR] = {{"base colour", "baseColorFactor", "white"},
                                 {"diffuse colour", "diffuseFactor", "white"}},
        [RGS_SLOT_METALLIC] = {{"metalness", "metallicFactor", "1, a metal"},
                               {"specular colour", "specularFactor", "white, a metal"}},
        [RGS_SLOT_ROUGHNESS] = {{"roughness", "roughnessFactor", "1"},
                                {"glossiness", "glossinessFactor", "1"}},
    };
    return &words[slot][coat->gloss.is_used];
}

uint32_t rgs_coat_factor(const RgsCoat *coat, RgsSlot slot, const float **values)
{
    const RgsMaterial *material = coat->material;
    const bool is_glossy = coat->gloss.is_used;
    if (slot == RGS_SLOT_BASE_COLOR)
        *values = material->base_color;
    else if (slot == RGS_SLOT_METALLIC)
        *values = is_glossy ? coat->gloss.specular : &material->metallic;
    else
        *values = is_glossy ? &coat->gloss.glossiness : &material->roughness;
    return slot == RGS_SLOT_BASE_COLOR || (slot == RGS_SLOT_METALLIC && is_glossy) ? 3 : 1;
}

bool rgs_coat_is_default(const RgsCoat *coat, RgsSlot slot)
{
    const float *values = NULL;
    bool is_default = !coat->layers[slot].is_present;
    for (uint32_t i = rgs_coat_factor(coat, slot, &values); i-- > 0;)
        is_default &= values[i] == 1;
    return is_default && !rgs_stated_factor(coat->material, rgs_coat_words(coat, slot)->member);
}

char *rgs_coat_subject(const RgsDocument *document, const RgsCoat *coat)
{
    const RgsObject *material = &coat->material->object;
    if (coat->is_loose)
        return g_strconcat("texture set ", material->name, NULL);
    return material->id ? rgs_finding_subject(document, material->id) : g_strdup("parts without a material");
}

void rgs_coat_list_nodes(const RgsCoat *coat, const uint32_t *wanted, uint32_t mask, GArray *nodes)
{
    const RgsPlacement *last = NULL;
    for (uint32_t i = 0; !coat->is_loose && i < coat->parts->len; i++) {
        const RgsPlacement *placement = g_array_index(coat->parts, RgsCoatPart, i).placement;
        if (placement == last || (wanted && !(wanted[i] & mask)))
            continue;
        g_array_append_vals(nodes, placement->nodes->data, placement->nodes->len);
        last = placement;
    }
}
