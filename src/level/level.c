#include "level/level.h"

#include "document/placable.h"
#include "level/surfaces.h"
#include "level/world.h"

RgsDocument *rgs_level_new(void)
{
    RgsDocument *document = rgs_document_new();
    rgs_document_begin(document);
    rgs_scene_add(document, RGS_LEVEL_SCENE);
    rgs_document_commit(document, "New Level", NULL);
    rgs_document_forget_history(document);
    return document;
}

bool rgs_is_level(const RgsDocument *document)
{
    const RgsScene *scene = rgs_scene_get(document, rgs_document_shown_scene(document));
    return rgs_placable_count(document) > 0 ||
           (scene && scene->roots->len == 0 && g_strcmp0(scene->object.name, RGS_LEVEL_SCENE) == 0);
}

float rgs_level_first_storey(const RgsDocument *document)
{
    float above = INFINITY, below = -INFINITY;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (rgs_surface_kind_of(node) != RGS_SURFACE_FLOOR)
            continue;
        const float height = rgs_world_of(document, node->object.id).col[3].y;
        const float storey = roundf(height / RGS_STOREY_HEIGHT) * RGS_STOREY_HEIGHT + 0.0F;
        if (storey >= 0)
            above = fminf(above, storey);
        else
            below = fmaxf(below, storey);
    }
    if (isfinite(above))
        return above;
    return isfinite(below) ? below : 0;
}
