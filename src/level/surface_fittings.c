// Doors and the like go along with the wall that they are in.
#include "level/surface_layout.h"

#include "level/world.h"

static bool is_fitted(const RgsSurface *wall, mat4s from_world, vec3s place)
{
    const vec3s own = glms_mat4_mulv3(from_world, place, 1);
    return fabsf(own.z) < RGS_WALL_THICKNESS && own.x > -RGS_SURFACE_TOLERANCE && own.x < wall->size.x &&
           own.y > -RGS_SURFACE_TOLERANCE && own.y < wall->size.y - RGS_SURFACE_TOLERANCE;
}

// What hangs from a placable goes along with that.
static bool stands_alone(const RgsDocument *document, const RgsNode *node)
{
    if (!node || !node->placable || rgs_surface_kind_of(node) >= 0)
        return false;
    do
        node = rgs_node_get(document, node->parent);
    while (node && !node->placable);
    return !node;
}

static void move_to(RgsDocument *document, RgsId id, vec3s place)
{
    RgsNode *node = rgs_node_edit(document, id);
    const vec3s own = glms_mat4_mulv3(glms_mat4_inv(rgs_world_of(document, node->parent)), place, 1);
    for (int axis = 0; axis < 3 && isfinite(glms_vec3_hadd(own)); axis++)
        node->rest.translation.raw[axis] = rgs_surface_round(own.raw[axis]);
}

void rgs_layout_carry_fittings(RgsDocument *document, const GArray *layout)
{
    // As they were before, so that what two walls hold moves once.
    g_autofree mat4s *worlds = rgs_worlds_new(document);
    for (uint32_t i = 0; i < layout->len; i++) {
        const RgsSurface *wall = rgs_layout_at(layout, i);
        RgsSurface before;
        if (wall->kind != RGS_SURFACE_WALL || !wall->is_changed ||
            !rgs_surface_read(document, wall->node, &before))
            continue;
        const mat4s from_world = glms_mat4_inv(before.world);
        const float distance = glms_mat4_mulv(from_world, wall->world.col[3]).z;
        for (uint32_t slot = 0;
             fabsf(distance) > RGS_SURFACE_TOLERANCE && slot < rgs_document_slots(document, RGS_KIND_NODE);
             slot++) {
            const RgsNode *node = rgs_node_at(document, slot);
            if (stands_alone(document, node) &&
                is_fitted(&before, from_world, glms_vec3(worlds[slot].col[3])))
                move_to(document, node->object.id,
                        glms_vec3(glms_vec4_muladds(before.world.col[2], distance, worlds[slot].col[3])));
        }
    }
}
