// The picture of a review.
#include "tools/review.h"

#include "commands/draw_rig.h"

#define APART 0.45F // From the middle to each figure, in heights of the character.

void rgs_review_advance(RgsReview *review, double seconds)
{
    const RgsReviewSide *side = &review->sides[0];
    const RgsTimeRange range = rgs_clip_range(rgs_clip_get(side->document, side->clip));
    review->time =
        range.end > range.start ? fmod(review->time + seconds, (double)range.end - range.start) : 0;
}

// The level middle of the paired joints, which is the same spot of both bodies.
static vec3s middle_of(const RgsPose *pose, const GArray *pairs, bool is_source)
{
    vec3s sum = glms_vec3_zero();
    for (uint32_t i = 0; i < pairs->len; i++) {
        const RgsJointPair pair = g_array_index(pairs, RgsJointPair, i);
        sum = glms_vec3_add(sum, rgs_pose_position(pose, is_source ? pair.source : pair.target));
    }
    return glms_vec3_divs((vec3s){{sum.x, 0, sum.z}}, (float)MAX(pairs->len, 1));
}

static void append_moved(RgsDrawList *list, const RgsDrawList *part, mat4s matrix)
{
    for (uint32_t i = 0; i < part->items->len; i++) {
        RgsDrawItem item = g_array_index(part->items, RgsDrawItem, i);
        item.world = glms_mat4_mul(matrix, item.world);
        rgs_draw_list_add_item(list, item);
    }
    for (uint32_t i = 0; i < part->lines->len; i++) {
        RgsDrawLine line = g_array_index(part->lines, RgsDrawLine, i);
        for (size_t end = 0; end < G_N_ELEMENTS(line.ends); end++)
            line.ends[end] = glms_mat4_mulv3(matrix, line.ends[end], 1);
        g_array_append_val(list->lines, line);
    }
    for (uint32_t i = 0; i < part->triangles->len; i++) {
        RgsDrawTriangle triangle = g_array_index(part->triangles, RgsDrawTriangle, i);
        for (size_t corner = 0; corner < G_N_ELEMENTS(triangle.corners); corner++)
            triangle.corners[corner] = glms_mat4_mulv3(matrix, triangle.corners[corner], 1);
        g_array_append_val(list->triangles, triangle);
    }
}

// Bones show through a mesh only once a joint is chosen.
static void draw_side(RgsDrawList *list, const RgsReview *review, bool is_source, vec3s place)
{
    const RgsReviewSide *side = &review->sides[!is_source];
    const RgsMapping *mapping = rgs_review_source(review)->mapping;
    const float start = side->clip ? rgs_clip_range(rgs_clip_get(side->document, side->clip)).start : 0;
    rgs_pose_evaluate(side->pose, side->document, side->clip, start + (float)review->time);
    g_autoptr(RgsDrawList) part = rgs_draw_list_new();
    rgs_draw_scene(part, side->cache, side->document, side->pose, NULL);
    g_autoptr(GArray) selected = rgs_ids_new();
    const RgsId joint =
        is_source || !review->chosen ? review->chosen : rgs_mapping_target_of(mapping, review->chosen);
    g_array_append_vals(selected, &joint, joint != RGS_NONE);
    if (review->chosen || part->items->len == 0)
        rgs_draw_bones(part, side->document, side->pose, selected);
    g_autoptr(GArray) pairs = rgs_mapping_pairs(mapping);
    const mat4s placing = glms_scale_uni(glms_translate_make(place), side->scale);
    append_moved(list, part,
                 glms_translate(placing, glms_vec3_negate(middle_of(side->pose, pairs, is_source))));
}

// At rest, so that the camera holds still. A head reaches past its joint.
static float height_of(const RgsReview *review)
{
    const RgsReviewSide *side = &review->sides[1];
    rgs_pose_evaluate(side->pose, side->document, RGS_NONE, 0);
    const GArray *joints = rgs_skeleton_joints(review->merging->target);
    RgsBounds bounds = RGS_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < joints->len; i++)
        rgs_bounds_add_point(&bounds, rgs_pose_position(side->pose, rgs_ids_at(joints, i)));
    return fmaxf(rgs_bounds_diagonal(bounds), 1e-3F);
}

RgsDrawList *rgs_review_draw(RgsReview *review, RgsView *view)
{
    const float height = height_of(review);
    const vec3s right = glms_vec3_scale(rgs_camera_axes(&view->camera).col[0], APART * height);
    RgsDrawList *list = rgs_draw_list_new();
    draw_side(list, review, true, glms_vec3_negate(right));
    draw_side(list, review, false, right);
    const float span = height * fmaxf(1.3F, 4 * APART * (float)view->height / (float)view->width);
    view->camera.target = (vec3s){{0, 0.42F * height, 0}};
    view->camera.distance = span / (2 * tanf(glm_rad(view->camera.field_of_view) / 2));
    return list;
}
