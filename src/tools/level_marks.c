#include "tools/level_marks.h"

#include "level/look.h"

enum {
    ARC_SEGMENTS = 16,
    RING_SEGMENTS = 64,
    MOST_BOXES = 200,
};

static const float FAINT_TINT = 0.08F;
static const vec4s LINK_COLOR = {{1, 0.82F, 0.2F, 1}};
static const vec4s RANGE_COLOR = {{0.4F, 0.95F, 0.85F, 1}};
static const vec4s FOOTPRINT_COLOR = {{1, 1, 1, 0.9F}};

static void add_line(RgsDrawList *list, vec3s from, vec3s to, vec4s color, float width)
{
    const RgsDrawLine line = {{from, to}, color, width, RGS_DRAW_THROUGH, RGS_NONE};
    g_array_append_val(list->lines, line);
}

static void add_arrowhead(RgsDrawList *list, vec3s tip, vec3s back, vec4s color, float width)
{
    const vec3s side =
        glms_vec3_scale_as(glms_vec3_cross(back, (vec3s){{0.001F, 1, 0}}), glms_vec3_norm(back) / 2);
    add_line(list, tip, glms_vec3_add(glms_vec3_add(tip, back), side), color, width);
    add_line(list, tip, glms_vec3_sub(glms_vec3_add(tip, back), side), color, width);
}

static vec3s on_arc(vec3s from, vec3s to, int segment)
{
    const float share = (float)segment / ARC_SEGMENTS;
    vec3s point = glms_vec3_lerp(from, to, share);
    point.y += share * (1 - share) * fminf(glms_vec3_distance(from, to), 6);
    return point;
}

void rgs_mark_link(RgsDrawList *list, vec3s from, vec3s to, bool is_bright)
{
    const vec4s color = glms_vec4(glms_vec3(LINK_COLOR), is_bright ? 1 : 0.9F);
    const float width = is_bright ? 3.4F : 2.2F;
    for (int i = 0; i < ARC_SEGMENTS; i++)
        add_line(list, on_arc(from, to, i), on_arc(from, to, i + 1), color, width);
    add_arrowhead(list, to, glms_vec3_scale_as(glms_vec3_sub(on_arc(from, to, ARC_SEGMENTS - 1), to), 0.45F),
                  color, width);
}

void rgs_mark_footprint(RgsDrawList *list, RgsBounds bounds, mat4s world)
{
    const vec3s low = bounds.low, high = bounds.high;
    const vec3s corners[] = {
        low, {{high.x, low.y, low.z}}, {{high.x, low.y, high.z}}, {{low.x, low.y, high.z}}};
    for (int i = 0; i < 4; i++)
        add_line(list, glms_mat4_mulv3(world, corners[i], 1), glms_mat4_mulv3(world, corners[(i + 1) % 4], 1),
                 FOOTPRINT_COLOR, 1.4F);
    add_arrowhead(list, glms_mat4_mulv3(world, (vec3s){{(low.x + high.x) / 2, low.y, high.z + 0.35F}}, 1),
                  glms_mat4_mulv3(world, (vec3s){{0, 0, -0.25F}}, 0), FOOTPRINT_COLOR, 1.4F);
}

void rgs_mark_node(RgsDrawList *list, RgsId node, vec4s tint)
{
    for (uint32_t i = 0; i < list->items->len && node; i++) {
        RgsDrawItem *item = &g_array_index(list->items, RgsDrawItem, i);
        item->tint = item->owner == node ? tint : item->tint;
    }
}

static vec3s on_ring(vec3s center, float radius, int axis, int segment)
{
    const float angle = 2 * GLM_PIf * (float)segment / RING_SEGMENTS;
    center.raw[(axis + 1) % 3] += radius * cosf(angle);
    center.raw[(axis + 2) % 3] += radius * sinf(angle);
    return center;
}

// The level ring is what counts on a floor; two faint ones show that it is a ball.
static void mark_range(RgsDrawList *list, vec3s center, float radius)
{
    for (int axis = 0; axis < 3 && radius > 0; axis++) {
        for (int i = 0; i < RING_SEGMENTS; i++)
            add_line(list, on_ring(center, radius, axis, i), on_ring(center, radius, axis, i + 1),
                     glms_vec4(glms_vec3(RANGE_COLOR), axis == 1 ? 1 : 0.35F), axis == 1 ? 2.2F : 1);
    }
}

static void mark_links(const RgsSession *session, RgsDrawList *list, const RgsNode *node,
                       const bool *is_selected)
{
    g_autoptr(GArray) targets = rgs_placable_targets(session->document, node, NULL);
    for (uint32_t i = 0; i < targets->len; i++) {
        const RgsId target = rgs_ids_at(targets, i);
        rgs_mark_link(list, rgs_pose_position(session->pose, node->object.id),
                      rgs_pose_position(session->pose, target),
                      is_selected[rgs_id_slot(node->object.id)] || is_selected[rgs_id_slot(target)]);
    }
}

static void mark_box(RgsDrawList *list, RgsBounds bounds, mat4s world, vec4s color)
{
    for (int corner = 0; corner < 8; corner++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit))
                add_line(list, glms_mat4_mulv3(world, rgs_bounds_corner(bounds, corner), 1),
                         glms_mat4_mulv3(world, rgs_bounds_corner(bounds, corner | bit), 1), color, 1.4F);
        }
    }
}

// A piece's colour tells its polarity, so a box marks it in place of a tint, unless there are too many. A
// node's items follow each other.
static void mark_selection(RgsDrawList *list, const bool *is_selected)
{
    RgsBounds bounds = RGS_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < list->items->len; i++) {
        RgsDrawItem *item = &g_array_index(list->items, RgsDrawItem, i);
        if (!is_selected[rgs_id_slot(item->owner)] || item->tint.w == 0)
            continue;
        bounds = rgs_bounds_union(bounds, item->mesh->bounds);
        if (i + 1 == list->items->len || item[1].owner != item->owner) {
            mark_box(list, bounds, item->world, glms_vec4(glms_vec3(item->tint), 0.9F));
            bounds = RGS_BOUNDS_EMPTY;
        }
        item->tint.w = FAINT_TINT;
    }
}

void rgs_level_marks_draw(const RgsSession *session, RgsDrawList *list)
{
    g_autofree bool *is_selected = g_new0(bool, session->pose->slots + 1);
    for (uint32_t i = 0; i < session->selection->len; i++)
        is_selected[rgs_id_slot(rgs_ids_at(session->selection, i))] = true;
    if (session->selection->len <= MOST_BOXES)
        mark_selection(list, is_selected);
    // What is on a storey that is cut away has no items, and its links would hang in the air.
    g_autofree bool *is_drawn = g_new0(bool, session->pose->slots + 1);
    for (uint32_t i = 0; i < list->items->len; i++)
        is_drawn[rgs_id_slot(g_array_index(list->items, RgsDrawItem, i).owner)] = true;
    for (uint32_t slot = 0; slot < session->pose->slots; slot++) {
        const RgsNode *node = rgs_node_at(session->document, slot);
        if (!node || !node->type || !session->pose->shown[slot] || (node->mesh && !is_drawn[slot]))
            continue;
        if (rgs_type_first(node->type, RGS_FIELD_LINKS))
            mark_links(session, list, node, is_selected);
        if (is_selected[slot])
            mark_range(list, rgs_pose_position(session->pose, node->object.id), rgs_look_range(node));
    }
}
