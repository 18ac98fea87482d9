#include "tools/gizmo_drag.h"

#include "tools/grip.h"
#include "tools/values.h"

static const float angle_step = 15;
static const float factor_step = 0.1F;
static const float least_factor = 0.01F;
// A plane runs off to the horizon. Nothing is dragged to more than this many times as far, or as near.
static const float depth_reach = 20;

struct RgsGizmoDrag {
    RgsSession *session;
    RgsGesture gesture;
    RgsGizmo gizmo;
    RgsHandle handle;
    RgsGrip *grip;
    vec2s start;
    GArray *values; // RgsChannelValue

    vec3s offset;  // Of a move.
    float wound;   // Degrees that the pointer has gone round.
    float degrees; // Of a turn.
    float factor;  // Of a scaling.
};

RgsGizmoDrag *rgs_gizmo_drag_begin(RgsSession *session, RgsTool tool, const RgsLens *lens, RgsHandle handle,
                                   vec2s pixel)
{
    // Stopping settles on a frame, so the gizmo is placed after it.
    rgs_gesture_come_to_rest(session);
    const RgsGizmo gizmo = rgs_gizmo_place(session, tool, lens);
    return rgs_gizmo_drag_take(session, &gizmo, handle, pixel);
}

RgsGizmoDrag *rgs_gizmo_drag_take(RgsSession *session, const RgsGizmo *gizmo, RgsHandle handle, vec2s pixel)
{
    if (!rgs_gizmo_offers(gizmo, handle))
        return NULL;
    RgsGizmoDrag *drag = g_new(RgsGizmoDrag, 1);
    *drag = (RgsGizmoDrag){.session = rgs_session_ref(session),
                           .gesture = rgs_gesture_begin(session),
                           .gizmo = *gizmo,
                           .handle = handle,
                           .start = pixel,
                           .values = rgs_channel_values_new(),
                           .factor = 1};
    drag->grip =
        gizmo->point.object ? rgs_grip_of_point(session, gizmo->point) : rgs_grip_new(session, gizmo->tool);
    return drag;
}

static float snap(float value, float step)
{
    return (float)(round((double)value / step) * step);
}

// Where the pixel's ray meets a plane through the origin, counted from there.
static bool meet_plane(const RgsGizmo *gizmo, vec3s normal, vec2s pixel, vec3s *place)
{
    const RgsRay ray = rgs_lens_ray(&gizmo->lens, pixel);
    const vec3s from = glms_vec3_sub(ray.origin, gizmo->origin);
    *place = glms_vec3_muladds(ray.direction,
                               -glms_vec3_dot(from, normal) / glms_vec3_dot(ray.direction, normal), from);
    const float depth = rgs_lens_pixel_size(&gizmo->lens, glms_vec3_add(gizmo->origin, *place)) /
                        rgs_lens_pixel_size(&gizmo->lens, gizmo->origin);
    return depth > 1 / depth_reach && depth < depth_reach;
}

// For an axis, the plane through it that best faces the eye.
static vec3s drag_normal(const RgsGizmoDrag *drag)
{
    const vec3s normal = rgs_gizmo_normal(&drag->gizmo, drag->handle);
    if (drag->handle > RGS_HANDLE_Z)
        return normal;
    return glms_vec3_normalize(glms_vec3_cross(normal, glms_vec3_cross(drag->gizmo.toward, normal)));
}

// Along a world axis the lead lands on the grid; along any other it goes whole steps.
static float settle_length(const RgsGizmo *gizmo, vec3s axis, float length, bool snaps)
{
    const float pixel = rgs_lens_pixel_size(&gizmo->lens, gizmo->origin);
    if (!snaps)
        return snap(length, powf(10, floorf(log10f(pixel / 3))));
    const float from = glms_vec3_max(glms_vec3_abs(axis)) > 0.99999F ? glms_vec3_dot(gizmo->origin, axis) : 0;
    const float step = gizmo->step > 0 ? gizmo->step : rgs_lens_grid_step(&gizmo->lens);
    return fabsf(length) < pixel / 2 ? 0 : snap(from + length, step) - from;
}

static bool uses_axis(RgsHandle handle, int axis)
{
    return handle >= RGS_HANDLE_VIEW || (handle <= RGS_HANDLE_Z) == (rgs_handle_axis(handle) == axis);
}

static GArray *move(RgsGizmoDrag *drag, vec2s pixel, bool snaps)
{
    const RgsGizmo *gizmo = &drag->gizmo;
    vec3s from, to;
    if (!meet_plane(gizmo, drag_normal(drag), drag->start, &from) ||
        !meet_plane(gizmo, drag_normal(drag), pixel, &to))
        return rgs_grip_move(drag->grip, drag->offset);
    const mat3s axes = drag->handle == RGS_HANDLE_VIEW
                           ? glms_mat3_identity()
                           : (mat3s){.col = {gizmo->axes[0], gizmo->axes[1], gizmo->axes[2]}};
    // Axes under a sheared parent are not square, so a plane's two lengths take the inverse.
    const mat3s to_lengths = drag->handle <= RGS_HANDLE_Z ? glms_mat3_transpose(axes) : glms_mat3_inv(axes);
    vec3s lengths = glms_mat3_mulv(to_lengths, glms_vec3_sub(to, from));
    for (int axis = 0; axis < 3; axis++)
        lengths.raw[axis] = uses_axis(drag->handle, axis)
                                ? settle_length(gizmo, axes.col[axis], lengths.raw[axis], snaps)
                                : 0;
    drag->offset = glms_mat3_mulv(axes, lengths);
    return rgs_grip_move(drag->grip, drag->offset);
}

// The point of the ring's plane that shows at that pixel, in the gizmo's size. For a ring seen from its edge,
// a point of its near half.
static vec3s on_ring(const RgsGizmo *gizmo, vec3s normal, vec2s pixel, bool is_edge_on)
{
    const vec2s from = glms_vec2_divs(glms_vec2_sub(pixel, gizmo->center), RGS_GIZMO_SIZE);
    const vec3s across = glms_mat3_mulv(rgs_camera_axes(&gizmo->lens.camera), (vec3s){{from.x, -from.y, 0}});
    if (!is_edge_on)
        return glms_vec3_muladds(
            gizmo->toward, -glms_vec3_dot(across, normal) / glms_vec3_dot(gizmo->toward, normal), across);
    const vec3s side = glms_vec3_normalize(glms_vec3_cross(normal, gizmo->toward));
    const float angle = glms_vec3_dot(across, side);
    return glms_vec3_muladds(side, sinf(angle), glms_vec3_scale(glms_vec3_cross(side, normal), cosf(angle)));
}

// A flat ellipse cannot be followed round, so such a ring is pulled like a belt.
static bool is_edge_on(const RgsGizmo *gizmo, vec3s normal)
{
    return fabsf(glms_vec3_dot(normal, gizmo->toward)) < 0.35F;
}

static float wind(const RgsGizmoDrag *drag, vec3s normal, vec2s pixel)
{
    const RgsGizmo *gizmo = &drag->gizmo;
    const vec3s from = on_ring(gizmo, normal, drag->start, is_edge_on(gizmo, normal));
    const vec3s to = on_ring(gizmo, normal, pixel, is_edge_on(gizmo, normal));
    const float degrees =
        glm_deg(atan2f(glms_vec3_dot(glms_vec3_cross(from, to), normal), glms_vec3_dot(from, to)));
    return degrees + snap(drag->wound - degrees, 360);
}

static GArray *turn(RgsGizmoDrag *drag, vec2s pixel, bool snaps)
{
    vec3s axis = rgs_gizmo_normal(&drag->gizmo, drag->handle);
    if (drag->handle == RGS_HANDLE_BALL) {
        const vec2s way = glms_vec2_sub(pixel, drag->start);
        axis = glms_vec3_normalize(
            glms_mat3_mulv(rgs_camera_axes(&drag->gizmo.lens.camera), (vec3s){{way.y, way.x, 0}}));
        drag->wound = glm_deg(glms_vec2_norm(way) / RGS_GIZMO_SIZE);
    } else {
        drag->wound = wind(drag, axis, pixel);
    }
    drag->degrees = snap(drag->wound, snaps ? angle_step : 0.1F);
    if (drag->gizmo.is_local && drag->handle <= RGS_HANDLE_Z)
        return rgs_grip_turn_locally(drag->grip, rgs_handle_axis(drag->handle),
                                     drag->degrees * rgs_grip_handedness(drag->grip));
    return rgs_grip_turn(drag->grip, axis, drag->degrees);
}

// Pulling a handle out by its own length doubles the size. The centre is pulled to the right.
static GArray *scale(RgsGizmoDrag *drag, vec2s pixel, bool snaps)
{
    const RgsGizmo *gizmo = &drag->gizmo;
    vec3s handle = {0};
    for (int axis = 0; axis < 3; axis++)
        handle = glms_vec3_muladds(gizmo->axes[axis], uses_axis(drag->handle, axis), handle);
    const vec2s way = drag->handle == RGS_HANDLE_VIEW
                          ? (vec2s){{RGS_GIZMO_SIZE, 0}}
                          : glms_vec2_sub(rgs_gizmo_pixel(gizmo, glms_vec3_normalize(handle)), gizmo->center);
    const float pulled = glms_vec2_dot(glms_vec2_sub(pixel, drag->start), glms_vec2_normalize(way));
    const float gain = pulled / fmaxf(glms_vec2_norm(way), RGS_GIZMO_SIZE / 2);
    drag->factor = fmaxf(1 + snap(gain, snaps ? factor_step : 0.001F), snaps ? factor_step : least_factor);
    vec3s factors;
    for (int axis = 0; axis < 3; axis++)
        factors.raw[axis] = uses_axis(drag->handle, axis) ? drag->factor : 1;
    return rgs_grip_scale(drag->grip, factors);
}

static const struct {
    const char *verb;
    GArray *(*solve)(RgsGizmoDrag *drag, vec2s pixel, bool snaps);
} tools[] = {[RGS_TOOL_MOVE] = {"Move", move},
             [RGS_TOOL_ROTATE] = {"Rotate", turn},
             [RGS_TOOL_SCALE] = {"Scale", scale}};

void rgs_gizmo_drag_move(RgsGizmoDrag *drag, vec2s pixel, bool snaps)
{
    g_array_unref(drag->values);
    drag->values = tools[drag->gizmo.tool].solve(drag, pixel, snaps);
    rgs_values_preview(drag->session, drag->gesture, drag->values);
}

void rgs_gizmo_drag_draw(const RgsGizmoDrag *drag, RgsDrawList *list)
{
    const RgsGizmo *gizmo = &drag->gizmo;
    RgsPen pen = {list, {{1, 1, 1, 0.6F}}, 1, 0};
    vec2s now;
    if (gizmo->tool == RGS_TOOL_MOVE &&
        rgs_lens_project(&gizmo->lens, glms_vec3_add(gizmo->origin, drag->offset), &now)) {
        rgs_sketch_line(&pen, gizmo->center, now);
        rgs_sketch_square(&pen, gizmo->center, 4, 1);
    }
    if (gizmo->tool != RGS_TOOL_ROTATE || drag->handle == RGS_HANDLE_BALL)
        return;
    const vec3s normal = rgs_gizmo_normal(gizmo, drag->handle);
    const vec3s from = glms_vec3_normalize(on_ring(gizmo, normal, drag->start, is_edge_on(gizmo, normal)));
    const int slices = 48;
    const float slice = glm_rad(glm_clamp(drag->degrees, -360, 360)) / (float)slices;
    pen.color = (vec4s){{1, 0.95F, 0.4F, 0.28F}};
    for (int i = 0; i < slices; i++)
        rgs_sketch_triangle(&pen, gizmo->center,
                            rgs_gizmo_pixel(gizmo, glms_vec3_rotate(from, slice * (float)i, normal)),
                            rgs_gizmo_pixel(gizmo, glms_vec3_rotate(from, slice * (float)(i + 1), normal)));
}

char *rgs_gizmo_drag_describe(const RgsGizmoDrag *drag)
{
    static const char *const names[] = {"", " X", " Y", " Z", " YZ", " XZ", " XY", "", ""};
    const char *verb = tools[drag->gizmo.tool].verb, *name = names[drag->handle];
    if (drag->gizmo.tool == RGS_TOOL_ROTATE)
        return g_strdup_printf("%s%s  %.1f°", verb, name, drag->degrees + 0.0);
    if (drag->gizmo.tool == RGS_TOOL_SCALE)
        return g_strdup_printf("%s%s  ×%.3f", verb, name, drag->factor);
    const float length = drag->handle <= RGS_HANDLE_Z
                             ? glms_vec3_dot(drag->offset, rgs_gizmo_normal(&drag->gizmo, drag->handle))
                             : glms_vec3_norm(drag->offset);
    return g_strdup_printf("%s%s  %.4g m", verb, name, length + 0.0);
}

void rgs_gizmo_drag_finish(RgsGizmoDrag *drag)
{
    rgs_values_finish(drag->session, drag->gesture, tools[drag->gizmo.tool].verb, drag->values);
    rgs_gizmo_drag_cancel(drag);
}

void rgs_gizmo_drag_cancel(RgsGizmoDrag *drag)
{
    rgs_gesture_abandon(drag->session, drag->gesture);
    g_array_unref(drag->values);
    rgs_grip_free(drag->grip);
    rgs_session_unref(drag->session);
    g_free(drag);
}
