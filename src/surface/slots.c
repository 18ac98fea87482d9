#include "surface/slots.h"

#include <string.h>

enum {
    WRAP_REPEAT = 10497
};

const char *const rgs_slot_names[] = {"base-color", "metallic", "roughness", "normal",       "occlusion",
                                      "emissive",   "opacity",  "clearcoat", "transmission", NULL};

static const struct {
    RgsMap map;
    RgsPixelPlane plane;
} places[RGS_SLOT_COUNT] = {
    [RGS_SLOT_BASE_COLOR] = {RGS_MAP_BASE_COLOR, RGS_PLANE_COLOR},
    [RGS_SLOT_METALLIC] = {RGS_MAP_METALLIC_ROUGHNESS, RGS_PLANE_BLUE},
    [RGS_SLOT_ROUGHNESS] = {RGS_MAP_METALLIC_ROUGHNESS, RGS_PLANE_GREEN},
    [RGS_SLOT_NORMAL] = {RGS_MAP_NORMAL, RGS_PLANE_COLOR},
    [RGS_SLOT_OCCLUSION] = {RGS_MAP_OCCLUSION, RGS_PLANE_RED},
    [RGS_SLOT_EMISSIVE] = {RGS_MAP_EMISSIVE, RGS_PLANE_COLOR},
    [RGS_SLOT_OPACITY] = {RGS_MAP_BASE_COLOR, RGS_PLANE_ALPHA},
    [RGS_SLOT_CLEARCOAT] = {RGS_MAP_CLEARCOAT, RGS_PLANE_RED},
    [RGS_SLOT_TRANSMISSION] = {RGS_MAP_TRANSMISSION, RGS_PLANE_RED},
};

RgsMap rgs_slot_map(RgsSlot slot)
{
    return places[slot].map;
}

RgsPixelPlane rgs_slot_plane(RgsSlot slot)
{
    return places[slot].plane;
}

const RgsImage *rgs_slot_image(const RgsDocument *document, RgsId material, RgsSlot slot)
{
    const RgsTexture *texture =
        rgs_texture_get(document, rgs_material_get(document, material)->maps[places[slot].map].texture);
    return texture ? rgs_image_get(document, texture->image) : NULL;
}

static bool holds(const RgsImage *image, GBytes *bytes)
{
    return image && image->bytes && g_bytes_equal(image->bytes, bytes);
}

static RgsId image_for(RgsDocument *document, GBytes *bytes, const char *name)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_IMAGE); slot++) {
        if (holds(rgs_image_at(document, slot), bytes))
            return rgs_id_make(RGS_KIND_IMAGE, slot);
    }
    RgsImage *image = rgs_image_add(document, name);
    image->bytes = g_bytes_ref(bytes);
    return image->object.id;
}

static RgsId texture_for(RgsDocument *document, RgsTexture wanted)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_TEXTURE); slot++) {
        const RgsTexture *texture = rgs_texture_at(document, slot);
        if (texture && texture->image == wanted.image && texture->magnification == wanted.magnification &&
            texture->minification == wanted.minification &&
            memcmp(texture->wrap, wanted.wrap, sizeof wanted.wrap) == 0)
            return texture->object.id;
    }
    RgsTexture *texture = rgs_texture_add(document, NULL);
    wanted.object = texture->object;
    *texture = wanted;
    return texture->object.id;
}

// A map that is new lies on the model as the base colour does.
static RgsTextureUse use_to_follow(const RgsMaterial *material, RgsMap map)
{
    const RgsTextureUse use = material->maps[material->maps[map].texture ? map : RGS_MAP_BASE_COLOR];
    return use.texture ? use : (RgsTextureUse){.scale = {1, 1}};
}

static void take_away(RgsMaterial *material, RgsMap map)
{
    material->maps[map] = (RgsTextureUse){.scale = {1, 1}};
    material->normal_scale = map == RGS_MAP_NORMAL ? 1 : material->normal_scale;
    material->occlusion_strength = map == RGS_MAP_OCCLUSION ? 1 : material->occlusion_strength;
}

void rgs_map_put(RgsDocument *document, RgsId material, RgsMap map, GBytes *bytes, const char *name)
{
    const RgsId present = rgs_material_get(document, material)->maps[map].texture;
    if (!bytes) {
        if (present)
            take_away(rgs_material_edit(document, material), map);
        return;
    }
    RgsTextureUse use = use_to_follow(rgs_material_get(document, material), map);
    const RgsTexture *like = rgs_texture_get(document, use.texture);
    if (present && holds(rgs_image_get(document, like->image), bytes))
        return;
    RgsTexture wanted = like ? *like : (RgsTexture){.wrap = {WRAP_REPEAT, WRAP_REPEAT}};
    wanted.image = image_for(document, bytes, name);
    use.texture = texture_for(document, wanted);
    rgs_material_edit(document, material)->maps[map] = use;
}
