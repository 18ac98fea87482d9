// The gizmos' shapes. The pointer finds its handle among these very shapes.
#include "tools/gizmo.h"

enum {
    RING_SEGMENTS = 64
};

static const vec4s LIT_COLOR = {{1.0F, 0.95F, 0.25F, 1}};
static const vec4s VIEW_COLOR = {{0.62F, 0.92F, 0.95F, 1}};
static const vec4s POINT_COLOR = {{1.0F, 0.55F, 0.1F, 1}};
static const vec4s LOCKED_COLOR = {{0.6F, 0.6F, 0.6F, 0.6F}};
static const float outer_ring = 1.2F;
static const float center_side = 14;

static RgsPen pen_for(const RgsGizmo *gizmo, RgsDrawList *list, RgsHandle handle, RgsHandle lit)
{
    const int axis = rgs_handle_axis(handle);
    const float width = handle <= RGS_HANDLE_Z ? 2.4F : 1.4F;
    if (!rgs_gizmo_offers(gizmo, handle))
        return (RgsPen){list, LOCKED_COLOR, 1.4F, RGS_HANDLE_NONE};
    if (handle == lit)
        return (RgsPen){list, LIT_COLOR, width + 1, handle};
    const vec4s center_color = gizmo->point.object ? POINT_COLOR : VIEW_COLOR;
    return (RgsPen){list, axis < 0 ? center_color : rgs_axis_color(axis), width, handle};
}

static void draw_axis(const RgsGizmo *gizmo, RgsPen pen, int axis)
{
    const vec2s tip = rgs_gizmo_pixel(gizmo, gizmo->axes[axis]);
    const vec2s way = glms_vec2_normalize(glms_vec2_sub(tip, gizmo->center)), side = {{-way.y, way.x}};
    rgs_sketch_line(&pen, glms_vec2_muladds(way, center_side * 0.7F, gizmo->center), tip);
    pen.width = 1;
    if (gizmo->tool == RGS_TOOL_MOVE) {
        const vec2s corners[] = {glms_vec2_muladds(way, 16, tip), glms_vec2_muladds(side, 5, tip),
                                 glms_vec2_muladds(side, -5, tip)};
        rgs_sketch_triangle(&pen, corners[0], corners[1], corners[2]);
        for (int i = 0; i < 3; i++)
            rgs_sketch_line(&pen, corners[i], corners[(i + 1) % 3]);
    } else {
        rgs_sketch_square(&pen, glms_vec2_muladds(way, 4, tip), 10, 1);
    }
    rgs_sketch_letter(&pen, glms_vec2_muladds(way, gizmo->tool == RGS_TOOL_MOVE ? 26 : 21, tip), axis);
}

static void draw_plane(const RgsGizmo *gizmo, const RgsPen *pen, int axis)
{
    const vec3s first = gizmo->axes[(axis + 1) % 3], second = gizmo->axes[(axis + 2) % 3];
    const vec2s corner = rgs_gizmo_pixel(gizmo, glms_vec3_scale(glms_vec3_add(first, second), 0.42F));
    const vec2s across = glms_vec2_sub(rgs_gizmo_pixel(gizmo, glms_vec3_scale(first, 0.19F)), gizmo->center);
    const vec2s down = glms_vec2_sub(rgs_gizmo_pixel(gizmo, glms_vec3_scale(second, 0.19F)), gizmo->center);
    rgs_sketch_patch(pen, corner, across, down, 0.45F);
}

// The angle counts from the point of the ring that is nearest to the eye.
static vec2s ring_pixel(const RgsGizmo *gizmo, vec3s normal, float angle, float radius)
{
    vec3s side = glms_vec3_cross(normal, gizmo->toward);
    if (glms_vec3_norm(side) < 1e-3F)
        side = glms_vec3_cross(normal, rgs_camera_axes(&gizmo->lens.camera).col[1]);
    side = glms_vec3_scale_as(side, radius);
    const vec3s front = glms_vec3_cross(side, normal);
    return rgs_gizmo_pixel(gizmo, glms_vec3_muladds(side, sinf(angle), glms_vec3_scale(front, cosf(angle))));
}

// The half behind the ball is left out, unless the ring faces the eye.
static void draw_ring(const RgsGizmo *gizmo, const RgsPen *pen, RgsHandle handle)
{
    const vec3s normal = rgs_gizmo_normal(gizmo, handle);
    const float radius = handle == RGS_HANDLE_VIEW ? outer_ring : 1;
    const bool is_whole = handle >= RGS_HANDLE_VIEW || fabsf(glms_vec3_dot(normal, gizmo->toward)) > 0.93F;
    const int reach = is_whole ? RING_SEGMENTS / 2 : RING_SEGMENTS / 4 + 1;
    const float step = 2 * GLM_PIf / RING_SEGMENTS;
    for (int i = -reach; i < reach; i++)
        rgs_sketch_line(pen, ring_pixel(gizmo, normal, (float)i * step, radius),
                        ring_pixel(gizmo, normal, (float)(i + 1) * step, radius));
    if (handle <= RGS_HANDLE_Z) {
        // Rings cross at their middles when seen along an axis, so each letter stands off to one side.
        const vec2s place = ring_pixel(gizmo, normal, 1.2F, 1);
        const vec2s outward = glms_vec2_normalize(glms_vec2_sub(place, gizmo->center));
        rgs_sketch_letter(pen, glms_vec2_muladds(outward, 11, place), rgs_handle_axis(handle));
    }
}

static void draw_ball(const RgsGizmo *gizmo, RgsDrawList *list, bool is_lit)
{
    const RgsPen outline = {list, {{0.8F, 0.8F, 0.8F, 0.3F}}, 1, RGS_HANDLE_NONE};
    const RgsPen fill = {list, {{1, 1, 1, 0.09F}}, 0, RGS_HANDLE_NONE};
    const vec3s normal = rgs_gizmo_normal(gizmo, RGS_HANDLE_BALL);
    const float step = 2 * GLM_PIf / RING_SEGMENTS;
    draw_ring(gizmo, &outline, RGS_HANDLE_BALL);
    for (int i = 0; i < RING_SEGMENTS && is_lit; i++)
        rgs_sketch_triangle(&fill, gizmo->center, ring_pixel(gizmo, normal, (float)i * step, 1),
                            ring_pixel(gizmo, normal, (float)(i + 1) * step, 1));
}

void rgs_gizmo_draw(const RgsGizmo *gizmo, RgsDrawList *list, RgsHandle lit)
{
    const uint32_t first_line = list->lines->len;
    for (RgsHandle handle = RGS_HANDLE_BALL; handle > RGS_HANDLE_NONE; handle--) {
        if (!rgs_gizmo_shows(gizmo, handle))
            continue;
        const RgsPen pen = pen_for(gizmo, list, handle, lit);
        if (handle == RGS_HANDLE_BALL)
            draw_ball(gizmo, list, handle == lit);
        else if (gizmo->tool == RGS_TOOL_ROTATE)
            draw_ring(gizmo, &pen, handle);
        else if (handle == RGS_HANDLE_VIEW)
            rgs_sketch_square(&pen, gizmo->center, center_side,
                              gizmo->tool == RGS_TOOL_SCALE || gizmo->point.object ? 0.7F : 0.15F);
        else if (handle <= RGS_HANDLE_Z)
            draw_axis(gizmo, pen, rgs_handle_axis(handle));
        else
            draw_plane(gizmo, &pen, rgs_handle_axis(handle));
    }
    rgs_sketch_edge_lines(list, first_line);
}

RgsHandle rgs_gizmo_handle_at(const RgsGizmo *gizmo, vec2s pixel)
{
    g_autoptr(RgsDrawList) list = rgs_draw_list_new();
    rgs_gizmo_draw(gizmo, list, RGS_HANDLE_NONE);
    const RgsHandle handle = rgs_sketch_find(list, pixel, 7);
    const bool is_on_ball =
        rgs_gizmo_offers(gizmo, RGS_HANDLE_BALL) && glms_vec2_distance(pixel, gizmo->center) < RGS_GIZMO_SIZE;
    return !handle && is_on_ball ? RGS_HANDLE_BALL : handle;
}
