#include "commands/draw_rig.h"

#include "rig/cast.h"
#include "rig/drive.h"
#include "rig/facing.h"
#include "rig/root_keys.h"

enum {
    SAMPLES_A_SECOND = 30,
    MOST_SAMPLES = 600,
};

static const vec4s PASSED_COLOR = {{1.0F, 0.72F, 0.22F, 1}};
static const vec4s AHEAD_COLOR = {{1.0F, 0.72F, 0.22F, 0.45F}};

typedef struct Sample {
    vec3s place;
    vec3s heading; // Level, and of unit length.
} Sample;

struct RgsRootPath {
    RgsTimeRange range;
    RgsBody body;
    GArray *hips_chain; // RgsNodeKeys: all that the samples depend on.
    uint32_t count;
    Sample samples[];
};

// It goes by the side axis, which a bow or a somersault leaves alone.
vec3s rgs_heading_of(mat4s since_rest, vec3s front, vec3s before)
{
    const vec3s left = {{front.z, 0, -front.x}};
    const vec3s side = glms_vec3_normalize(glms_mat4_mulv3(since_rest, left, 0));
    const vec3s heading = {{-side.z, 0, side.x}};
    return glms_vec3_norm(heading) > 0.2F ? glms_vec3_normalize(heading) : before;
}

static void sample_clip(RgsRootPath *path, const RgsDocument *document, const RgsClip *clip)
{
    const RgsBody *body = &path->body;
    const RgsId carrier = rgs_body_carrier(document, body, clip);
    g_autoptr(GArray) chain = rgs_node_keys_chain(document, clip, carrier);
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    const mat4s from_rest = glms_mat4_inv(rgs_pose_world(pose, carrier));
    const float floor_height = rgs_pose_position(pose, body->root).y;
    const vec3s front = rgs_body_facing(document, body);
    vec3s heading = front;
    for (uint32_t i = 0; i < path->count; i++) {
        const float share = (float)i / (float)(path->count - 1);
        const float time = glm_lerp(path->range.start, path->range.end, share);
        if (pose->drive)
            rgs_pose_evaluate(pose, document, clip->object.id, time);
        const mat4s world = pose->drive ? rgs_pose_world(pose, carrier) : rgs_node_keys_world(chain, 0, time);
        heading = rgs_heading_of(glms_mat4_mul(world, from_rest), front, heading);
        path->samples[i] = (Sample){glms_vec3(world.col[3]), heading};
        // The hips' path is laid on the ground, where a root's would be.
        if (carrier != body->root)
            path->samples[i].place.y = floor_height;
    }
}

// Of the hips, of all above them, and of their controls.
static GArray *keys_above(const RgsDocument *document, const RgsClip *clip, RgsId hips)
{
    g_autoptr(GArray) nodes = rgs_ids_new();
    for (const RgsNode *node = rgs_node_get(document, hips); node;
         node = rgs_node_get(document, node->parent)) {
        g_array_append_val(nodes, node->object.id);
        for (uint32_t i = 0; i < node->children->len; i++) {
            if (rgs_node_get(document, rgs_ids_at(node->children, i))->control)
                g_array_append_val(nodes, g_array_index(node->children, RgsId, i));
        }
    }
    return rgs_node_keys_gather(document, clip, nodes);
}

RgsRootPath *rgs_root_path_new(const RgsDocument *document, RgsId clip, RgsId lead)
{
    if (!rgs_clip_get(document, clip))
        return NULL;
    const RgsBody body = rgs_body_find(document, rgs_cast_hips_in_clip(document, clip, lead));
    if (!body.hips)
        return NULL;
    const RgsTimeRange range = rgs_clip_range(rgs_clip_get(document, clip));
    const uint32_t count =
        1 + (uint32_t)glm_clamp(roundf((range.end - range.start) * SAMPLES_A_SECOND), 1, MOST_SAMPLES);
    RgsRootPath *path = g_malloc(sizeof *path + count * sizeof(Sample));
    *path = (RgsRootPath){range, body, keys_above(document, rgs_clip_get(document, clip), body.hips), count};
    sample_clip(path, document, rgs_clip_get(document, clip));
    return path;
}

void rgs_root_path_free(RgsRootPath *path)
{
    if (path)
        g_array_unref(path->hips_chain);
    g_free(path);
}

bool rgs_root_path_holds(const RgsRootPath *path, const RgsDocument *document, RgsId clip)
{
    const RgsClip *keys = rgs_clip_get(document, clip);
    if (!path || !keys || !rgs_node_get(document, path->body.hips))
        return false;
    const RgsTimeRange range = rgs_clip_range(keys);
    g_autoptr(GArray) chain = keys_above(document, keys, path->body.hips);
    return range.start == path->range.start && range.end == path->range.end &&
           rgs_node_keys_are_same(chain, path->hips_chain);
}

static void add_line(RgsDrawList *list, vec3s from, vec3s to, vec4s color)
{
    const RgsDrawLine line = {{from, to}, color, 2.5F, RGS_DRAW_TESTED, RGS_NONE};
    g_array_append_val(list->lines, line);
}

void rgs_draw_arrow(RgsDrawList *list, vec3s place, vec3s ahead, vec4s color, RgsDrawDepth depth)
{
    const vec3s side = {{ahead.z, 0, -ahead.x}};
    const vec3s tip = glms_vec3_add(place, ahead), back = glms_vec3_muladds(ahead, -0.4F, place);
    for (int sign = -1; sign <= 1; sign += 2) {
        const vec3s wing = glms_vec3_muladds(side, 0.55F * (float)sign, back);
        const RgsDrawTriangle triangle = {{place, tip, wing}, color, depth, RGS_NONE};
        g_array_append_val(list->triangles, triangle);
    }
}

void rgs_draw_root_path(RgsDrawList *list, const RgsRootPath *path, float time)
{
    if (!path)
        return;
    const float length = path->range.end - path->range.start;
    const float position =
        (length > 0 ? glm_clamp_zo((time - path->range.start) / length) : 0) * (float)(path->count - 1);
    const uint32_t index = MIN((uint32_t)position, path->count - 2);
    const Sample *before = &path->samples[index], *after = before + 1;
    const float share = position - (float)index;
    const Sample now = {glms_vec3_lerp(before->place, after->place, share),
                        glms_vec3_normalize(glms_vec3_lerp(before->heading, after->heading, share))};
    for (uint32_t i = 0; i + 1 < path->count; i++) {
        if (i != index)
            add_line(list, path->samples[i].place, path->samples[i + 1].place,
                     i < index ? PASSED_COLOR : AHEAD_COLOR);
    }
    add_line(list, before->place, now.place, PASSED_COLOR);
    add_line(list, now.place, after->place, AHEAD_COLOR);
    rgs_draw_arrow(list, now.place, glms_vec3_scale(now.heading, 0.09F * path->body.size), PASSED_COLOR,
                   RGS_DRAW_TESTED);
}
