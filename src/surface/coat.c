#include "surface/coat.h"

#include "formats/stated.h"
#include "surface/findings.h"

RgsCoat rgs_coat_of(const RgsDocument *document, const RgsMaterial *material)
{
    RgsCoat coat = {.material = material};
    for (RgsSlot slot = 0; material && slot < RGS_SLOT_COUNT; slot++) {
        const RgsTextureUse *use = &material->maps[rgs_slot_map(slot)];
        const RgsTexture *texture = rgs_texture_get(document, use->texture);
        if (texture) {
            coat.layers[slot] =
                (RgsLayer){true,
                           rgs_image_get(document, texture->image) ? texture->image : RGS_NONE,
                           rgs_slot_plane(slot),
                           false,
                           *use,
                           {texture->wrap[0], texture->wrap[1]}};
        }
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
        return !material->unlit && material->metallic > 0;
    case RGS_SLOT_ROUGHNESS:
        return !material->unlit && material->roughness > 0;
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

bool rgs_coat_is_default(const RgsCoat *coat, RgsSlot slot)
{
    const RgsMaterial *material = coat->material;
    if (coat->layers[slot].is_present)
        return false;
    if (slot == RGS_SLOT_METALLIC)
        return material->metallic == 1 && !rgs_stated_factor(material, "metallicFactor");
    if (slot == RGS_SLOT_ROUGHNESS)
        return material->roughness == 1 && !rgs_stated_factor(material, "roughnessFactor");
    const float *color = material->base_color;
    return color[0] == 1 && color[1] == 1 && color[2] == 1 && !rgs_stated_factor(material, "baseColorFactor");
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
