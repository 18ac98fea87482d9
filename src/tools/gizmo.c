#include "tools/gizmo.h"

#include "document/placable.h"
#include "render/deform.h"
#include "tools/selection.h"
#include "tools/values.h"

// Sines of the least angles from the line of sight: about 10° for an axis, and 14° for a plane.
static const float least_axis_slant = 0.17F;
static const float least_plane_slant = 0.25F;

static const float point_size = 0.55F;

RgsProperty rgs_tool_property(RgsTool tool)
{
    if (tool == RGS_TOOL_MOVE)
        return RGS_PROPERTY_TRANSLATION;
    return tool == RGS_TOOL_ROTATE ? RGS_PROPERTY_ROTATION : RGS_PROPERTY_SCALE;
}

bool rgs_gizmo_can_hold(const RgsNode *node)
{
    return node && !(node->mesh && node->skin && node->children->len == 0);
}

// cglm takes every vector shorter than a float's epsilon for zero, and a parent's scale can make one so.
static vec3s unit(vec3s vector)
{
    return glms_vec3_normalize(glms_vec3_divs(vector, fmaxf(glms_vec3_max(glms_vec3_abs(vector)), FLT_MIN)));
}

// A ring lies in the plane in which its turn moves things, which uneven scale above tilts off its axis.
static vec3s local_axis(const RgsPose *pose, RgsId node, RgsTool tool, int axis)
{
    const mat4s parent = rgs_pose_frame(pose, node);
    const RgsTransform *local = &pose->local[rgs_id_slot(node)];
    const vec3s own =
        glms_quat_rotatev(rgs_rotation_normalize(local->rotation), glms_mat3_identity().col[axis]);
    if (tool == RGS_TOOL_ROTATE)
        return unit(glms_mat3_mulv(rgs_normal_matrix(parent), own));
    return unit(glms_mat4_mulv3(parent, own, 0));
}

static void find_locks(RgsGizmo *gizmo, const RgsSession *session, RgsId node)
{
    bool is_locked[3];
    for (uint32_t i = 0; i < 3; i++) {
        const RgsChannel channel = {node, rgs_tool_property(gizmo->tool), i};
        is_locked[i] = rgs_channel_describe(session->document, channel).is_locked;
    }
    const mat3s to_parent = glms_mat3_inv(glms_mat4_pick3(rgs_pose_frame(session->pose, node)));
    for (int axis = 0; axis < 3; axis++) {
        const bool is_channel = gizmo->is_local && gizmo->tool != RGS_TOOL_MOVE;
        const vec3s changed =
            is_channel ? glms_mat3_identity().col[axis] : unit(glms_mat3_mulv(to_parent, gizmo->axes[axis]));
        gizmo->is_locked[axis] = true;
        for (int i = 0; i < 3; i++)
            gizmo->is_locked[axis] &= is_locked[i] || !(fabsf(changed.raw[i]) > 1e-3F);
    }
}

RgsGizmo rgs_gizmo_place(const RgsSession *session, RgsTool tool, const RgsLens *lens)
{
    RgsGizmo gizmo = {.lens = *lens, .is_in_level = session->toggles[RGS_TOGGLE_LEVEL]};
    RgsId lead = RGS_NONE;
    for (uint32_t i = 0; i < session->selection->len; i++) {
        if (rgs_gizmo_can_hold(rgs_node_get(session->document, rgs_ids_at(session->selection, i))))
            lead = rgs_ids_at(session->selection, i);
    }
    gizmo.origin = rgs_pose_position(session->pose, lead);
    if (!lead || tool == RGS_TOOL_SELECT || !rgs_lens_project(lens, gizmo.origin, &gizmo.center))
        return gizmo;
    gizmo.tool = tool;
    gizmo.toward = glms_vec3_negate(rgs_lens_ray(lens, gizmo.center).direction);
    gizmo.is_local = tool == RGS_TOOL_SCALE || !session->toggles[RGS_TOGGLE_WORLD_SPACE];
    for (int axis = 0; axis < 3; axis++) {
        const vec3s own = local_axis(session->pose, lead, tool, axis);
        gizmo.axes[axis] =
            gizmo.is_local && glms_vec3_norm(own) > 0.5F ? own : glms_mat3_identity().col[axis];
    }
    find_locks(&gizmo, session, lead);
    return gizmo;
}

static RgsChannel find_point(const RgsNode *node, int number)
{
    for (uint32_t i = 0; node && node->type && i < node->type->channel_count; i++) {
        const RgsFieldChannel *channel = &node->type->channels[i];
        if (channel->field->kind == RGS_FIELD_POINT && channel->component == 0 && number-- == 0)
            return (RgsChannel){node->object.id, RGS_PROPERTY_PLACABLE, i};
    }
    return (RgsChannel){0};
}

RgsGizmo rgs_gizmo_place_on_point(const RgsSession *session, int number, const RgsLens *lens)
{
    RgsGizmo gizmo = {.lens = *lens,
                      .is_in_level = true,
                      .is_local = true,
                      .point =
                          find_point(rgs_node_get(session->document, rgs_selection_lead(session)), number)};
    if (!gizmo.point.object)
        return gizmo;
    const mat4s world = rgs_pose_world(session->pose, gizmo.point.object);
    vec3s local;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const RgsChannel channel = {gizmo.point.object, gizmo.point.property, gizmo.point.component + axis};
        local.raw[axis] = rgs_values_get(session, channel);
        gizmo.is_locked[axis] = rgs_channel_describe(session->document, channel).is_locked;
        gizmo.axes[axis] = unit(glms_vec3(world.col[axis]));
    }
    gizmo.origin = glms_mat4_mulv3(world, local, 1);
    if (rgs_lens_project(lens, gizmo.origin, &gizmo.center)) {
        gizmo.tool = RGS_TOOL_MOVE;
        gizmo.toward = glms_vec3_negate(rgs_lens_ray(lens, gizmo.center).direction);
    }
    return gizmo;
}

int rgs_handle_axis(RgsHandle handle)
{
    return handle >= RGS_HANDLE_X && handle <= RGS_HANDLE_XY ? (int)(handle - RGS_HANDLE_X) % 3 : -1;
}

vec2s rgs_gizmo_pixel(const RgsGizmo *gizmo, vec3s offset)
{
    return glms_vec2_muladds(rgs_lens_flatten(&gizmo->lens, gizmo->center, offset),
                             RGS_GIZMO_SIZE * (gizmo->point.object ? point_size : 1), gizmo->center);
}

vec3s rgs_gizmo_normal(const RgsGizmo *gizmo, RgsHandle handle)
{
    const int axis = rgs_handle_axis(handle);
    if (axis < 0 && gizmo->is_in_level && gizmo->tool == RGS_TOOL_MOVE &&
        fabsf(gizmo->toward.y) > least_axis_slant)
        return (vec3s){{0, 1, 0}};
    if (axis < 0)
        return rgs_camera_axes(&gizmo->lens.camera).col[2];
    if (handle <= RGS_HANDLE_Z)
        return gizmo->axes[axis];
    return glms_vec3_normalize(glms_vec3_cross(gizmo->axes[(axis + 1) % 3], gizmo->axes[(axis + 2) % 3]));
}

static bool is_free(const RgsGizmo *gizmo, RgsHandle handle)
{
    const bool *is_locked = gizmo->is_locked;
    const int axis = rgs_handle_axis(handle);
    if (axis < 0 && gizmo->is_in_level && gizmo->tool == RGS_TOOL_ROTATE)
        return !is_locked[0] && !is_locked[1] && !is_locked[2];
    if (axis < 0)
        return !(is_locked[0] && is_locked[1] && is_locked[2]);
    return handle <= RGS_HANDLE_Z ? !is_locked[axis]
                                  : !is_locked[(axis + 1) % 3] && !is_locked[(axis + 2) % 3];
}

bool rgs_gizmo_shows(const RgsGizmo *gizmo, RgsHandle handle)
{
    if (gizmo->tool == RGS_TOOL_SELECT || handle == RGS_HANDLE_NONE)
        return false;
    const bool is_plane = handle >= RGS_HANDLE_YZ && handle <= RGS_HANDLE_XY;
    if (gizmo->is_in_level && (!is_free(gizmo, handle) || is_plane))
        return false;
    if (gizmo->tool == RGS_TOOL_ROTATE)
        return handle <= RGS_HANDLE_Z || handle >= RGS_HANDLE_VIEW;
    if (handle >= RGS_HANDLE_VIEW)
        return handle == RGS_HANDLE_VIEW;
    const vec3s normal = rgs_gizmo_normal(gizmo, handle);
    if (handle <= RGS_HANDLE_Z)
        return glms_vec3_norm(glms_vec3_cross(normal, gizmo->toward)) > least_axis_slant;
    return fabsf(glms_vec3_dot(normal, gizmo->toward)) > least_plane_slant;
}

bool rgs_gizmo_offers(const RgsGizmo *gizmo, RgsHandle handle)
{
    return rgs_gizmo_shows(gizmo, handle) && is_free(gizmo, handle);
}
