#include "tools/scenery.h"

#include "commands/draw_rig.h"
#include "rig/drive.h"
#include "tools/selection.h"

static const vec3s LOCATOR_COLOR = {{0.75F, 0.85F, 1.0F}};
static const float locator_pixels = 9;

// What is known of a node, as bits.
enum {
    IS_SELECTED = 1,
    IS_JOINT = 2,
    IS_DRAWN = 4,    // As a mesh or a bone.
    HAS_CONTENT = 8, // It or a descendant is a joint or has a mesh.
    IS_CARRIED = 16, // It or an ancestor is selected.
};

// By slot.
static uint8_t *survey(const RgsSession *session, bool *has_joints)
{
    const RgsDocument *document = session->document;
    const RgsPose *pose = session->pose;
    uint8_t *marks = g_new0(uint8_t, pose->slots + 1);
    for (uint32_t i = 0; i < session->selection->len; i++)
        marks[rgs_id_slot(rgs_ids_at(session->selection, i))] = IS_SELECTED | IS_CARRIED;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++) {
        const RgsSkin *skin = rgs_skin_at(document, slot);
        for (uint32_t i = 0; skin && i < skin->joints->len; i++) {
            marks[rgs_id_slot(rgs_ids_at(skin->joints, i))] |= IS_JOINT | HAS_CONTENT;
            *has_joints = true;
        }
    }
    for (uint32_t i = 0; i < pose->order->len; i++) {
        const RgsNode *down = rgs_node_get(document, rgs_ids_at(pose->order, i));
        const RgsNode *up = rgs_node_get(document, rgs_ids_at(pose->order, pose->order->len - 1 - i));
        marks[rgs_id_slot(up->object.id)] |= up->mesh ? HAS_CONTENT : 0;
        if (up->parent)
            marks[rgs_id_slot(up->parent)] |= marks[rgs_id_slot(up->object.id)] & HAS_CONTENT;
        if (down->parent)
            marks[rgs_id_slot(down->object.id)] |= marks[rgs_id_slot(down->parent)] & IS_CARRIED;
    }
    return marks;
}

// A mesh that goes along with a selected group is tinted too, but not a prop in a selected hand.
static void tint_meshes(RgsDrawList *list, const RgsSession *session, uint8_t *marks)
{
    const RgsId lead = rgs_selection_lead(session);
    const bool shows_carried = lead && !(marks[rgs_id_slot(lead)] & IS_JOINT);
    for (uint32_t i = 0; i < list->items->len; i++) {
        RgsDrawItem *item = &g_array_index(list->items, RgsDrawItem, i);
        uint8_t *mark = &marks[rgs_id_slot(item->owner)];
        *mark |= IS_DRAWN;
        if (*mark & IS_SELECTED)
            item->tint = glms_vec4(rgs_selected_color(item->owner == lead), 0.4F);
        else if (*mark & IS_CARRIED && shows_carried)
            item->tint = glms_vec4(rgs_selected_color(false), 0.2F);
    }
}

// One that shows only because it is selected has no owner, or it would take the clicks meant for meshes.
static void add_locator(RgsDrawList *list, const RgsSession *session, const RgsLens *lens, RgsId node,
                        bool is_selected, RgsId owner)
{
    const mat4s world = rgs_pose_world(session->pose, node);
    const vec3s center = glms_vec3(world.col[3]);
    const vec3s color = is_selected ? rgs_selected_color(node == rgs_selection_lead(session)) : LOCATOR_COLOR;
    const float reach = locator_pixels * rgs_lens_pixel_size(lens, center);
    for (int axis = 0; axis < 3 && reach > 0; axis++) {
        const vec3s own = glms_vec3_normalize(glms_vec3(world.col[axis]));
        const vec3s arm =
            glms_vec3_scale(glms_vec3_norm(own) > 0 ? own : glms_mat3_identity().col[axis], reach);
        const RgsDrawLine line = {{glms_vec3_sub(center, arm), glms_vec3_add(center, arm)},
                                  glms_vec4(color, 1),
                                  is_selected ? 2 : 1.2F,
                                  RGS_DRAW_THROUGH,
                                  owner};
        g_array_append_val(list->lines, line);
    }
}

// A level shows no bones or empty nodes, but a placable without a mesh must still be found.
static void add_level_locators(RgsDrawList *list, const RgsSession *session, const RgsLens *lens,
                               const uint8_t *marks)
{
    for (uint32_t slot = 0; slot < session->pose->slots; slot++) {
        const RgsNode *node = marks[slot] & HAS_CONTENT ? NULL : rgs_node_at(session->document, slot);
        if (node && node->placable && session->pose->shown[slot])
            add_locator(list, session, lens, node->object.id, marks[slot] & IS_SELECTED, node->object.id);
    }
}

RgsDrawList *rgs_scenery_draw(const RgsSession *session, RgsDrawCache *cache, const RgsLens *lens)
{
    RgsDrawList *list = rgs_draw_list_new();
    bool has_joints = false;
    g_autofree uint8_t *marks = survey(session, &has_joints);
    rgs_draw_scene(list, cache, session->document, session->pose, NULL);
    tint_meshes(list, session, marks);
    if (session->toggles[RGS_TOGGLE_LEVEL]) {
        add_level_locators(list, session, lens, marks);
        return list;
    }
    const bool shows_rig = session->toggles[RGS_TOGGLE_BONES] || list->items->len == 0;
    const bool shows_bones = shows_rig && (has_joints || list->items->len == 0);
    if (shows_bones)
        rgs_draw_bones(list, session->document, session->pose, session->selection);
    g_autoptr(GArray) nodes = rgs_draw_scene_nodes(session->document);
    if (session->toggles[RGS_TOGGLE_CONTROLS])
        rgs_draw_controls(list, session->document, session->pose, nodes, session->selection);
    for (uint32_t i = 0; i < nodes->len; i++) {
        const uint32_t slot = rgs_id_slot(rgs_ids_at(nodes, i));
        if (session->pose->drive && session->pose->drive->nodes[slot].control)
            continue;
        const bool is_drawn = marks[slot] & IS_DRAWN || (shows_bones && session->pose->shown[slot] &&
                                                         (marks[slot] & IS_JOINT || !has_joints));
        const bool is_empty = shows_rig && session->pose->shown[slot] && !(marks[slot] & HAS_CONTENT);
        if (!is_drawn && (is_empty || marks[slot] & IS_SELECTED))
            add_locator(list, session, lens, rgs_ids_at(nodes, i), marks[slot] & IS_SELECTED,
                        is_empty ? rgs_ids_at(nodes, i) : RGS_NONE);
    }
    return list;
}

RgsBounds rgs_scenery_bounds(const RgsSession *session, RgsDrawCache *cache, GPtrArray *warnings)
{
    g_autoptr(RgsDrawList) list = rgs_draw_list_new();
    rgs_draw_scene(list, cache, session->document, session->pose, warnings);
    if (list->items->len > 0)
        return rgs_draw_list_bounds(list);
    // Nodes that share one place are a point: the camera must not close in on the ball that marks it.
    RgsBounds places = RGS_BOUNDS_EMPTY;
    g_autoptr(GArray) nodes = rgs_draw_scene_nodes(session->document);
    for (uint32_t i = 0; i < nodes->len; i++) {
        const vec3s place = rgs_pose_position(session->pose, rgs_ids_at(nodes, i));
        places = rgs_bounds_union(places, (RgsBounds){place, place});
    }
    if (glms_vec3_eqv(rgs_bounds_corner(places, 0), rgs_bounds_corner(places, 7)))
        return places;
    rgs_draw_bones(list, session->document, session->pose, NULL);
    return rgs_draw_list_bounds(list);
}

RgsBounds rgs_scenery_selection_bounds(const RgsSession *session, RgsDrawCache *cache)
{
    bool has_joints = false;
    g_autofree uint8_t *marks = survey(session, &has_joints);
    g_autoptr(RgsDrawList) list = rgs_draw_list_new();
    rgs_draw_scene(list, cache, session->document, session->pose, NULL);
    RgsBounds meshes = RGS_BOUNDS_EMPTY, points = RGS_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < list->items->len; i++) {
        const RgsDrawItem *item = &g_array_index(list->items, RgsDrawItem, i);
        marks[rgs_id_slot(item->owner)] |= IS_DRAWN;
        if (marks[rgs_id_slot(item->owner)] & IS_CARRIED)
            meshes = rgs_bounds_union(meshes, rgs_draw_item_bounds(item));
    }
    for (uint32_t slot = 0; slot < session->pose->slots; slot++) {
        const bool counts =
            marks[slot] & IS_JOINT || (marks[slot] & IS_SELECTED && rgs_bounds_is_empty(meshes));
        if (counts && marks[slot] & IS_CARRIED)
            rgs_bounds_add_point(&points, glms_vec3(session->pose->world[slot].col[3]));
    }
    if (rgs_bounds_is_empty(points))
        return meshes;
    // Room for the flesh around the bones.
    const float margin = 0.06F * rgs_bounds_diagonal(rgs_scenery_bounds(session, cache, NULL));
    return rgs_bounds_union(
        meshes, (RgsBounds){glms_vec3_subs(points.low, margin), glms_vec3_adds(points.high, margin)});
}
