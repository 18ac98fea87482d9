#include "formats/gltf/pointers.h"

#include "document/clip.h"
#include "document/material.h"
#include "formats/gltf/references.h"
#include "formats/gltf/vocabulary.h"
#include "formats/json.h"

static bool dangles(const RgsDocument *document, const RgsTrack *track)
{
    size_t slot = 0;
    const char *pointer = json_string_value(rgs_json_at(track->source_channel, RGS_GLTF_POINTER_PATH));
    const char *rest = rgs_gltf_split_pointer(pointer, "materials", &slot);
    const RgsMaterial *material =
        rest && rest[0] == '/' && slot < rgs_document_slots(document, RGS_KIND_MATERIAL)
            ? rgs_material_at(document, (uint32_t)slot)
            : NULL;
    for (int map = 0; material && map < RGS_MAP_COUNT; map++) {
        const json_t *stated = rgs_json_at(material->object.source, rgs_gltf_map_paths[map]);
        if (g_str_has_prefix(rest + 1, rgs_gltf_map_paths[map]))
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
            if (track->property != RGS_PROPERTY_FOREIGN || !dangles(document, track))
                continue;
            clip = rgs_clip_edit(document, clip->object.id);
            g_array_remove_index(clip->tracks, i);
        }
    }
}
