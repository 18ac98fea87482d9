// A clip's travel: the path that `root-motion` would give the root, or the root's own if it has one.
#include "rig/bake/baker.h"

#include "rig/root_joint.h"
#include "rig/root_keys.h"
#include "rig/root_motion.h"

#include <string.h>

// A cycle that turns by fewer degrees goes straight. The rest is rounding, which would add up over loops.
#define TURN_NOISE 1e-3F

static int compare_joints(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

// The joints that hold the travel: the root, or else what hangs, or would hang, from it.
static GArray *list_anchors(const RgsBaker *baker, bool is_on_root)
{
    const RgsBody *body = &baker->body;
    GArray *anchors = is_on_root   ? rgs_ids_new()
                      : body->root ? g_array_copy(rgs_node_get(baker->document, body->root)->children)
                                   : rgs_root_companions(baker->document, body->top);
    if (is_on_root || !body->root)
        g_array_append_vals(anchors, is_on_root ? &body->root : &body->top, 1);
    for (uint32_t i = anchors->len; i-- > 0;) {
        // A skinned mesh is placed by its joints alone.
        const RgsNode *node = rgs_node_get(baker->document, rgs_ids_at(anchors, i));
        if (node->skin && node->children->len == 0 && node->object.id != body->hips)
            g_array_remove_index_fast(anchors, i);
        else
            g_array_index(anchors, uint32_t, i) = baker->joints[rgs_id_slot(node->object.id)];
    }
    g_array_sort(anchors, compare_joints);
    return anchors;
}

// How far the root starts turned from its rest, in degrees.
static float first_heading(const RgsBaker *baker, const RgsClip *clip)
{
    g_autoptr(GArray) chain = rgs_node_keys_chain(baker->document, clip, baker->body.root);
    const mat4s first = rgs_node_keys_world(chain, 0, rgs_clip_range(clip).start);
    const mat4s rest = rgs_pose_world(baker->rest, baker->body.root);
    const versors turn =
        glms_quat_mul(rgs_transform_from_matrix(first, glms_vec3_one()).rotation,
                      glms_quat_conjugate(rgs_transform_from_matrix(rest, glms_vec3_one()).rotation));
    const float along = glms_vec3_dot(turn.imag, rgs_turn_direction(baker->options.turn));
    // Upside down, it has no heading.
    return hypotf(along, turn.w) < 0.1F ? 0 : remainderf(glm_deg(2 * atan2f(along, turn.w)), 360);
}

static void write_waypoints(const GArray *path, float start, float heading, float lift, GByteArray *out)
{
    g_autoptr(GArray) times = rgs_floats_new();
    g_autoptr(GArray) waypoints = g_array_new(FALSE, FALSE, sizeof(RgsFileWaypoint));
    for (uint32_t i = 0; i < MAX(path->len, 2); i++) {
        const RgsWaypoint *point = rgs_path_at(path, MIN(i, path->len - 1));
        const float turn = heading + (fabsf(point->turn) < TURN_NOISE ? 0 : point->turn);
        const RgsFileWaypoint waypoint = {{point->position.x, point->position.y + lift, point->position.z},
                                          (float)(turn * G_PI / 180)};
        g_array_append_val(times, point->time);
        g_array_append_val(waypoints, waypoint);
    }
    rgs_bake_grid((const float *)times->data, times->len, start, out);
    rgs_bytes_put_array(out, waypoints);
}

vec3s rgs_bake_home(const RgsBody *body, const RgsPose *rest)
{
    return rgs_pose_position(rest,
                             body->root || !body->top ? body->root : rest->parents[rgs_id_slot(body->top)]);
}

void rgs_bake_path(const RgsBaker *baker, const RgsClip *clip, RgsFileAnimation *file, GByteArray *out)
{
    const RgsBody *body = &baker->body;
    const RgsTurnAxis axis = baker->options.turn;
    file->turn_axis = axis == RGS_TURN_NONE ? RGS_TURN_Y : axis;
    const RgsRootAction action =
        body->hips ? rgs_root_motion_plan(baker->document, body, clip, &(RgsRootOptions){0}) : RGS_ROOT_SKIP;
    if (action == RGS_ROOT_SKIP)
        return;
    const bool is_on_root = action == RGS_ROOT_KEEP;
    g_autoptr(GArray) anchors = list_anchors(baker, is_on_root);
    if (anchors->len == 0)
        return;
    const vec3s home = rgs_bake_home(body, baker->rest);
    memcpy(file->home, home.raw, sizeof file->home);
    file->anchor_count = anchors->len;
    rgs_bytes_put_array(out, anchors);

    g_autoptr(GArray) path =
        rgs_path_trace(baker->document, clip, is_on_root ? body->root : body->hips, axis, body->size);
    // The hips' height counts from the first frame on, unless a turn about a level axis has to go through
    // them.
    const bool is_lowered = !is_on_root && file->turn_axis == RGS_TURN_Y;
    write_waypoints(path, file->start, is_on_root ? first_heading(baker, clip) : 0,
                    is_lowered ? home.y - rgs_path_at(path, 0)->position.y : 0, out);
}
