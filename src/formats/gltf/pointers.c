#include "formats/gltf/pointers.h"

#include "document/accessor.h"
#include "document/clip.h"
#include "document/keying.h"
#include "document/material.h"
#include "document/names.h"
#include "formats/gltf/origin.h"
#include "formats/gltf/references.h"
#include "formats/gltf/vocabulary.h"
#include "formats/json.h"
#include "formats/warnings.h"

RgsGltfAnimated rgs_gltf_animated_material(const RgsTrack *track)
{
    if (track->property != RGS_PROPERTY_FOREIGN)
        return (RgsGltfAnimated){0};
    size_t slot = 0;
    const char *pointer = json_string_value(rgs_json_at(track->source_channel, RGS_GLTF_POINTER_PATH));
    const char *rest = rgs_gltf_split_pointer(pointer, "materials", &slot);
    if (!rest || rest[0] != '/' || slot >= 1U << RGS_SLOT_BITS)
        return (RgsGltfAnimated){0};
    return (RgsGltfAnimated){rgs_id_make(RGS_KIND_MATERIAL, (uint32_t)slot), rest + 1};
}

static bool dangles(const RgsDocument *document, const RgsTrack *track)
{
    const RgsGltfAnimated animated = rgs_gltf_animated_material(track);
    const RgsMaterial *material = animated.material ? rgs_material_get(document, animated.material) : NULL;
    for (int map = 0; material && map < RGS_MAP_COUNT; map++) {
        const json_t *stated = rgs_json_at(material->object.source, rgs_gltf_map_paths[map]);
        if (g_str_has_prefix(animated.member, rgs_gltf_map_paths[map]))
            return !material->maps[map].texture && json_is_number(json_object_get(stated, "index"));
    }
    return false;
}

void rgs_gltf_drop_dangling_pointers(RgsDocument *document)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        for (uint32_t i = clip ? clip->tracks->len : 0; i-- > 0;) {
            const RgsTrack *track = rgs_clip_track(clip, i);
            if (!dangles(document, track))
                continue;
            clip = rgs_clip_edit(document, clip->object.id);
            g_array_remove_index(clip->tracks, i);
        }
    }
}

// The one morph weight that `track` points at, if the clip also keys all of that node's.
static bool find_rival(const RgsClip *clip, const RgsTrack *track, RgsChannel *weight)
{
    size_t slot = 0, index = 0;
    const char *pointer = json_string_value(rgs_json_at(track->source_channel, RGS_GLTF_POINTER_PATH));
    const char *rest =
        rgs_gltf_split_pointer(rgs_gltf_split_pointer(pointer, "nodes", &slot), "weights", &index);
    if (!rest || rest[0] || slot >= 1U << RGS_SLOT_BITS)
        return false;
    *weight = (RgsChannel){rgs_id_make(RGS_KIND_NODE, (uint32_t)slot), RGS_PROPERTY_WEIGHTS, (uint32_t)index};
    const RgsTrack *all = rgs_clip_find_track(clip, weight->object, weight->property);
    return all && index < all->width;
}

// Keys that cannot be decoded are held as zeros.
static bool is_decoded(const RgsDocument *document, GBytes *floats)
{
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    const RgsAccessor *accessor =
        origin
            ? rgs_accessor_get(document, GPOINTER_TO_UINT(g_hash_table_lookup(origin->accessor_of, floats)))
            : NULL;
    return !accessor || !accessor->undecoded;
}

static void fold(RgsDocument *document, RgsId clip, const RgsTrack *track, RgsChannel weight,
                 GPtrArray *warnings)
{
    if (rgs_channel_curve(document, clip, weight) || track->width != 1 ||
        !is_decoded(document, track->times) || !is_decoded(document, track->values)) {
        g_autofree char *clip_name = rgs_names_label(document, clip);
        g_autofree char *node_name = rgs_names_label(document, weight.object);
        rgs_warn(warnings,
                 "in '%s', the keys of the morph weights of '%s' replace a channel that animated '%s' alone",
                 clip_name, node_name, rgs_channel_describe(document, weight).name);
        return;
    }
    const RgsCurveSet *set = rgs_curve_set_from_keys(track, RGS_ORDER_XYZ);
    rgs_channel_put_curve(document, clip, weight, rgs_curve_copy(set->curves[0].keys));
    rgs_curve_set_unref(set);
}

void rgs_gltf_fold_weight_pointers(RgsDocument *document, GPtrArray *warnings)
{
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    bool has_folded = false;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsId id = rgs_id_make(RGS_KIND_CLIP, slot);
        const RgsClip *clip = rgs_clip_get(document, id);
        if (!clip || (origin && clip == rgs_gltf_origin_object(origin, id)))
            continue;
        for (uint32_t i = clip->tracks->len; i-- > 0;) {
            const RgsTrack *track = rgs_clip_track(clip, i);
            RgsChannel weight;
            if (track->property != RGS_PROPERTY_FOREIGN || !find_rival(clip, track, &weight))
                continue;
            fold(document, id, track, weight, warnings);
            clip = rgs_clip_edit(document, id);
            g_array_remove_index(clip->tracks, i);
            has_folded = true;
        }
    }
    if (has_folded)
        rgs_keying_settle(document);
}
