#include "tools/level_picking.h"

#include "document/placable.h"
#include "tools/picking.h"
#include "tools/selection.h"

RgsId rgs_level_piece_of(const RgsDocument *document, RgsId node)
{
    for (const RgsNode *above = rgs_node_get(document, node); above;
         above = rgs_node_get(document, above->parent)) {
        if (above->placable)
            return above->object.id;
    }
    return node;
}

static bool is_linkable(const RgsNode *node)
{
    return node && node->type && (node->type->takes_links || rgs_type_first(node->type, RGS_FIELD_LINKS));
}

// Whether the pixel is within the outline of the item's box.
static bool is_over(const RgsDrawItem *item, const RgsLens *lens, vec2s pixel)
{
    const RgsRay ray = rgs_lens_ray(lens, pixel);
    const mat4s from_world = glms_mat4_inv(item->world);
    const vec3s origin = glms_mat4_mulv3(from_world, ray.origin, 1);
    const vec3s direction = glms_mat4_mulv3(from_world, ray.direction, 0);
    const vec3s first = glms_vec3_div(glms_vec3_sub(item->mesh->bounds.low, origin), direction);
    const vec3s second = glms_vec3_div(glms_vec3_sub(item->mesh->bounds.high, origin), direction);
    return glms_vec3_max(glms_vec3_minv(first, second)) <= glms_vec3_min(glms_vec3_maxv(first, second));
}

RgsId rgs_level_linkable_at(const RgsSession *session, const RgsDrawList *list, const RgsLens *lens,
                            vec2s pixel)
{
    RgsId piece = rgs_level_piece_of(session->document, rgs_pick_at(list, lens, pixel));
    if (is_linkable(rgs_node_get(session->document, piece)))
        return piece;
    float least = INFINITY;
    for (uint32_t i = 0; i < list->items->len; i++) {
        const RgsDrawItem *item = &g_array_index(list->items, RgsDrawItem, i);
        const vec3s place = glms_vec3(item->world.col[3]);
        const float distance = glms_vec3_distance(place, rgs_camera_eye(&lens->camera));
        if (distance < least && is_linkable(rgs_node_get(session->document, item->owner)) &&
            rgs_lens_pixel_size(lens, place) > 0 && is_over(item, lens, pixel)) {
            least = distance;
            piece = item->owner;
        }
    }
    return piece;
}

RgsId rgs_level_selectable(const RgsSession *session, RgsId piece, bool goes_in)
{
    const RgsDocument *document = session->document;
    const RgsId lead = rgs_selection_lead(session);
    const RgsId entered = lead && !goes_in ? rgs_node_get(document, lead)->parent : lead;
    while (piece) {
        const RgsNode *parent = rgs_node_get(document, rgs_node_get(document, piece)->parent);
        if (!parent || parent->placable ||
            (entered && rgs_node_is_under(document, entered, parent->object.id)))
            break;
        piece = parent->object.id;
    }
    return piece;
}

static bool is_inside(RgsBounds bounds, const RgsLens *lens, vec2s from, vec2s to)
{
    for (int corner = 0; corner < 8; corner++) {
        vec2s pixel;
        if (!rgs_lens_project(lens, rgs_bounds_corner(bounds, corner), &pixel) ||
            (pixel.x - from.x) * (pixel.x - to.x) > 0 || (pixel.y - from.y) * (pixel.y - to.y) > 0)
            return false;
    }
    return true;
}

GArray *rgs_level_pick_within(const RgsSession *session, const RgsDrawList *list, const RgsLens *lens,
                              vec2s from, vec2s to)
{
    g_autofree bool *sticks_out = g_new0(bool, session->pose->slots + 1);
    for (uint32_t i = 0; i < list->items->len; i++) {
        const RgsDrawItem *item = &g_array_index(list->items, RgsDrawItem, i);
        const RgsNode *node = rgs_node_get(session->document, item->owner);
        if (node && node->type && !rgs_type_has_look(node->type))
            sticks_out[rgs_id_slot(item->owner)] |= !is_inside(rgs_draw_item_bounds(item), lens, from, to);
    }
    g_autoptr(GArray) touched = rgs_pick_within(list, lens, from, to);
    GArray *nodes = rgs_ids_new();
    for (uint32_t i = 0; i < touched->len; i++) {
        const RgsId node = rgs_level_selectable(
            session, rgs_level_piece_of(session->document, rgs_ids_at(touched, i)), false);
        if (!sticks_out[rgs_id_slot(rgs_ids_at(touched, i))])
            g_array_append_val(nodes, node);
    }
    return nodes;
}
