#include "commands/draw_cutaway.h"

#include "document/mesh.h"
#include "level/surface_floors.h"
#include "level/surface_layout.h"
#include "level/surface_mesh.h"

#include <string.h>

// How far beyond a wall between two rooms the camera must look before that wall is in its way.
static const float beyond = 1;

struct RgsCutaway {
    GByteArray *cuts;    // RgsCut, by slot.
    GHashTable *lowered; // From a part of a wall (RgsDrawMesh *, held) to its foot.
};

typedef struct Sight {
    const RgsCamera *camera;
    vec3s eye;
    float storey;
    float above; // The least height of what belongs to a higher storey.
    const RgsFloors *floors;
} Sight;

static GHashTable *new_lowered_table(void)
{
    return g_hash_table_new_full(NULL, NULL, rgs_draw_mesh_unref, rgs_draw_mesh_unref);
}

RgsCutaway *rgs_cutaway_new(void)
{
    RgsCutaway *cutaway = g_new(RgsCutaway, 1);
    *cutaway = (RgsCutaway){g_byte_array_new(), new_lowered_table()};
    return cutaway;
}

void rgs_cutaway_free(RgsCutaway *cutaway)
{
    g_byte_array_unref(cutaway->cuts);
    g_hash_table_unref(cutaway->lowered);
    g_free(cutaway);
}

RgsCut rgs_cutaway_of(const RgsCutaway *cutaway, RgsId node)
{
    return rgs_id_slot(node) < cutaway->cuts->len ? cutaway->cuts->data[rgs_id_slot(node)] : RGS_CUT_NONE;
}

// `side` is 1 for its front, and -1 for its back.
static bool has_floor_beside(const Sight *sight, const RgsSurface *wall, float side)
{
    for (int i = 0; i < 3; i++) {
        const vec3s own = {
            {wall->size.x * (0.1F + 0.4F * (float)i), wall->size.y / 2, side * RGS_WALL_THICKNESS}};
        if (rgs_floors_lie_under(sight->floors, glms_mat4_mulv3(wall->world, own, 1),
                                 wall->size.y / 2 + 0.5F))
            return true;
    }
    return false;
}

static bool is_in_front(const Sight *sight, const RgsSurface *wall)
{
    const vec3s normal = glms_vec3_normalize(glms_vec3(wall->world.col[2])),
                origin = glms_vec3(wall->world.col[3]);
    const vec3s to_eye =
        glms_vec3_sub(sight->eye, sight->camera->orthographic ? sight->camera->target : origin);
    const float eye_side = glms_vec3_dot(normal, to_eye), near = copysignf(1, eye_side);
    const float target_side = glms_vec3_dot(normal, glms_vec3_sub(sight->camera->target, origin));
    // One that is seen edge on hides nothing.
    return fabsf(eye_side) > 0.1F * glms_vec3_norm(to_eye) && has_floor_beside(sight, wall, -near) &&
           (target_side * near < -beyond || !has_floor_beside(sight, wall, near));
}

static RgsCut cut_surface(const Sight *sight, const RgsSurface *surface)
{
    const float foot = surface->world.col[3].y, least = sight->storey + RGS_SURFACE_TOLERANCE;
    if (surface->kind == RGS_SURFACE_CEILING) {
        const bool is_in_way = foot > least && sight->eye.y > foot - RGS_WALL_THICKNESS;
        return is_in_way || foot > least + RGS_STOREY_HEIGHT ? RGS_CUT_HIDDEN : RGS_CUT_NONE;
    }
    if (foot > sight->above)
        return RGS_CUT_HIDDEN;
    const bool is_lowered = surface->kind == RGS_SURFACE_WALL && surface->size.y > RGS_LOWERED_HEIGHT &&
                            foot + surface->size.y > least && is_in_front(sight, surface);
    return is_lowered ? RGS_CUT_LOWERED : RGS_CUT_NONE;
}

// Only what stands on a hidden floor goes with it: a lamp high up in a hall stays.
static void decide(RgsCutaway *cutaway, const Sight *sight, const GArray *layout, const RgsPose *pose)
{
    for (uint32_t slot = 0; slot < pose->slots; slot++) {
        const vec3s place =
            glms_vec3_add(glms_vec3(pose->world[slot].col[3]), (vec3s){{0, RGS_WALL_SINK, 0}});
        if (place.y > sight->above && rgs_floors_lie_under(sight->floors, place, place.y - sight->above))
            cutaway->cuts->data[slot] = RGS_CUT_HIDDEN;
    }
    for (uint32_t i = 0; i < layout->len; i++)
        cutaway->cuts->data[rgs_id_slot(rgs_layout_at(layout, i)->node)] =
            (uint8_t)cut_surface(sight, rgs_layout_at(layout, i));
}

static GBytes *bytes_of(GArray *values)
{
    return g_bytes_new(values->data, (size_t)values->len * g_array_get_element_size(values));
}

static RgsDrawMesh *make_foot(const RgsDocument *document, RgsId node, uint32_t role)
{
    RgsSurface wall;
    rgs_surface_read(document, node, &wall);
    wall.size.y = RGS_LOWERED_HEIGHT;
    g_autoptr(RgsSurfaceGeometry) geometry = rgs_surface_geometry_new(&wall);
    const RgsSurfacePart *part = &geometry->parts[role % RGS_SURFACE_PART_COUNT];
    RgsDrawMesh *mesh = rgs_draw_mesh_new();
    *mesh = (RgsDrawMesh){
        RGS_MODE_TRIANGLES,
        part->positions->len,
        bytes_of(part->positions),
        bytes_of(part->normals),
        .coordinates = {bytes_of(part->coordinates)},
        .indices = bytes_of(part->indices),
        .bounds = rgs_bounds_of_points((const vec3s *)part->positions->data, part->positions->len)};
    return mesh;
}

static const RgsDrawMesh *find_foot(RgsCutaway *cutaway, GHashTable *before, const RgsDocument *document,
                                    const RgsDrawItem *item, uint32_t role)
{
    void *whole = NULL, *foot = g_hash_table_lookup(cutaway->lowered, item->mesh);
    if (foot)
        return foot;
    if (!g_hash_table_steal_extended(before, item->mesh, &whole, &foot)) {
        whole = g_rc_box_acquire((void *)item->mesh);
        foot = make_foot(document, item->owner, role);
    }
    g_hash_table_insert(cutaway->lowered, whole, foot);
    return foot;
}

static void cut_items(RgsCutaway *cutaway, RgsDrawList *list, const RgsDocument *document)
{
    g_autoptr(GHashTable) before = cutaway->lowered;
    cutaway->lowered = new_lowered_table();
    g_autoptr(RgsDrawList) kept = rgs_draw_list_new();
    for (uint32_t i = 0, role = 0; i < list->items->len; i++) {
        RgsDrawItem item = g_array_index(list->items, RgsDrawItem, i);
        role = i > 0 && g_array_index(list->items, RgsDrawItem, i - 1).owner == item.owner ? role + 1 : 0;
        if (rgs_cutaway_of(cutaway, item.owner) == RGS_CUT_HIDDEN && item.tint.w > 0)
            cutaway->cuts->data[rgs_id_slot(item.owner)] = RGS_CUT_NONE;
        const RgsCut cut = rgs_cutaway_of(cutaway, item.owner);
        if (cut == RGS_CUT_LOWERED)
            item.mesh = find_foot(cutaway, before, document, &item, role);
        if (cut != RGS_CUT_HIDDEN && item.mesh->vertex_count > 0)
            rgs_draw_list_add_item(kept, item);
    }
    GArray *all = list->items;
    list->items = kept->items;
    kept->items = all;
}

void rgs_cutaway_apply(RgsCutaway *cutaway, RgsDrawList *list, const RgsDocument *document,
                       const RgsPose *pose, const RgsCamera *camera, float storey)
{
    g_autoptr(GArray) layout = rgs_layout_read(document);
    g_autoptr(RgsFloors) floors = rgs_floors_new(layout);
    Sight sight = {camera, rgs_camera_eye(camera), storey, storey + RGS_STOREY_HEIGHT - RGS_SURFACE_TOLERANCE,
                   floors};
    g_byte_array_set_size(cutaway->cuts, 0);
    const bool is_inside = !camera->orthographic &&
                           rgs_floors_lie_under(floors, sight.eye, RGS_STOREY_HEIGHT - RGS_WALL_THICKNESS);
    if (layout->len == 0 || is_inside)
        return;
    // Such a camera sees what is behind its eye too, however far it has zoomed in.
    if (camera->orthographic)
        sight.eye = glms_vec3_muladds(rgs_camera_axes(camera).col[2], RGS_SURFACE_LARGEST, camera->target);
    g_byte_array_set_size(cutaway->cuts, pose->slots);
    memset(cutaway->cuts->data, RGS_CUT_NONE, pose->slots);
    decide(cutaway, &sight, layout, pose);
    cut_items(cutaway, list, document);
}
