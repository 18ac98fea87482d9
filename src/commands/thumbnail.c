#include "commands/thumbnail.h"

#include "commands/draw_rig.h"
#include "commands/draw_scene.h"
#include "formats/image.h"
#include "render/offscreen.h"

enum {
    SIDE = 160
};

// Of the body's size: the flesh around a joint.
#define PADDING 0.05F

static void drop_others(RgsDrawList *list, const RgsTags *tags, uint32_t character)
{
    for (uint32_t i = list->items->len; i-- > 0;) {
        if (rgs_tags_of(tags, g_array_index(list->items, RgsDrawItem, i).owner)->character != character)
            g_array_remove_index(list->items, i);
    }
}

// Around the chosen joints and their children. Chosen meshes count only if there is nothing else.
static RgsBounds bounds_of_part(const RgsDocument *document, const RgsPose *pose, const GArray *nodes,
                                float padding)
{
    RgsBounds bounds = RGS_BOUNDS_EMPTY;
    for (uint32_t i = 0; nodes && i < nodes->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(nodes, i));
        for (uint32_t k = 0; !node->mesh && k <= node->children->len; k++) {
            const vec3s place =
                rgs_pose_position(pose, k ? rgs_ids_at(node->children, k - 1) : node->object.id);
            rgs_bounds_add_point(&bounds, glms_vec3_adds(place, padding));
            rgs_bounds_add_point(&bounds, glms_vec3_subs(place, padding));
        }
    }
    return bounds;
}

static RgsView view_of(const RgsDocument *document, const RgsTags *tags, RgsSubject subject,
                       const RgsPose *pose, const RgsDrawList *list)
{
    RgsView view = rgs_view_default(SIDE, SIDE);
    view.grid = view.shadow = false;
    RgsBounds bounds = RGS_BOUNDS_EMPTY;
    if (subject.character != RGS_NO_CHARACTER) {
        const RgsCharacter *character = rgs_tags_character(tags, subject.character);
        g_autoptr(RgsPose) rest = rgs_pose_new(document);
        const RgsId hips = character->body.hips;
        const mat4s moved =
            glms_mat4_mul(rgs_pose_world(pose, hips), glms_mat4_inv(rgs_pose_world(rest, hips)));
        const vec3s front = rgs_heading_of(moved, character->facing, character->facing);
        bounds = bounds_of_part(document, pose, subject.nodes, PADDING * character->body.size);
        // A hand is seen from its own side, so that the body is not in the way.
        const vec3s offset = glms_vec3_sub(rgs_bounds_center(bounds), rgs_pose_position(pose, hips));
        const bool is_right = !rgs_bounds_is_empty(bounds) &&
                              glms_vec3_cross(front, offset).y < -PADDING * character->body.size;
        view.camera.yaw = glm_deg(atan2f(front.x, front.z)) + (is_right ? -30.0F : 30.0F);
    }
    rgs_camera_frame(&view.camera, rgs_bounds_is_empty(bounds) ? rgs_draw_list_bounds(list) : bounds, 1);
    return view;
}

GBytes *rgs_thumbnail_draw(const RgsDocument *document, const RgsTags *tags, RgsSubject subject, RgsId clip,
                           float time, GError **error)
{
    g_autoptr(RgsOffscreen) offscreen = rgs_offscreen_new(error);
    if (!offscreen)
        return NULL;
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    g_autoptr(RgsDrawCache) cache = rgs_draw_cache_new();
    g_autoptr(RgsDrawList) list = rgs_draw_list_new();
    rgs_pose_evaluate(pose, document, clip, time);
    rgs_draw_scene(list, cache, document, pose, NULL);
    drop_others(list, tags, subject.character);
    if (list->items->len == 0)
        rgs_draw_bones(list, document, pose, subject.nodes);
    const RgsView view = view_of(document, tags, subject, pose, list);
    g_autofree uint8_t *rgba = g_malloc((size_t)SIDE * SIDE * 4);
    return rgs_offscreen_draw(offscreen, list, &view, rgba, (size_t)SIDE * 4, error)
               ? rgs_image_encode_png(&(RgsPixels){SIDE, SIDE, rgba}, error)
               : NULL;
}
