#include "rig/clip_owner.h"

#include "document/names.h"
#include "document/namespace.h"
#include "rig/cast.h"

uint32_t rgs_clip_owner(const RgsDocument *document, const RgsTags *tags, RgsId clip)
{
    if (!clip || !rgs_cast_has_loaded(document))
        return RGS_NO_CHARACTER;
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    const RgsActor *actor = rgs_cast_of_clip(cast, rgs_clip_get(document, clip));
    return actor ? rgs_tags_find_character(tags, actor->name, NULL) : RGS_NO_CHARACTER;
}

char *rgs_clip_name_in(const RgsDocument *document, const RgsTags *tags, uint32_t character, const char *stem)
{
    const char *owner = character == RGS_NO_CHARACTER ? NULL : rgs_tags_character(tags, character)->name;
    return rgs_namespace_move(stem, NULL, owner && rgs_namespace_find(document, owner) ? owner : NULL);
}

char *rgs_clip_name_for(const RgsDocument *document, const RgsTags *tags, uint32_t character,
                        const char *stem)
{
    g_autofree char *name = rgs_clip_name_in(document, tags, character, stem);
    return rgs_names_unused(document, RGS_KIND_CLIP, name);
}
