// Carries the plane of symmetry from bind space to where the character stands. The rest pose says where that
// is, but it may also be a pose, whose lean and sway must not tilt the plane.
#include "rig/symmetry_private.h"

// Angles in radians, and distances as shares of the skeleton's size.
#define UPRIGHT_ANGLE 2e-3F
#define SNAP_ANGLE 0.02F
#define SNAP_DISTANCE 0.02F
#define POSED_DISTANCE 0.01F
#define POSED_SNAP_DISTANCE 0.25F

mat4s rgs_stance_to_world(const RgsSurvey *survey, const RgsPointTree *tree)
{
    const RgsSurveyed *top = rgs_surveyed(survey, rgs_point_tree_main_top(tree));
    return glms_mat4_mul(top->world, glms_mat4_inv(top->bind));
}

// The frame that the character was placed in: that of its nearest ancestor that no clip moves.
static mat4s still_frame(const RgsSurvey *survey, RgsId top)
{
    RgsId node = rgs_survey_parent(survey, top);
    while (node && rgs_surveyed(survey, node)->moves)
        node = rgs_survey_parent(survey, node);
    return rgs_survey_world(survey, node);
}

static bool is_posed(const RgsSurvey *survey, const RgsPointTree *tree)
{
    const mat4s to_bind = glms_mat4_inv(rgs_stance_to_world(survey, tree));
    for (uint32_t i = 1; i < tree->count; i++) {
        const vec3s rest = glms_vec3(rgs_survey_world(survey, tree->points[i].node).col[3]);
        if (glms_vec3_distance(glms_mat4_mulv3(to_bind, rest, 1), tree->points[i].position) >
            POSED_DISTANCE * tree->size)
            return true;
    }
    return false;
}

static float off_axis(vec3s normal)
{
    return glms_vec3_distance(normal, rgs_axis_nearest(normal));
}

// Whether the matrix takes some axis straight up or down, as a placement does and a pose hardly ever.
static bool is_upright(mat4s matrix)
{
    const vec3s up = glms_vec3_normalize(glms_mat4_mulv3(glms_mat4_inv(matrix), rgs_axis_vector(1), 0));
    return off_axis(up) < UPRIGHT_ANGLE;
}

static vec3s normal_in(mat4s matrix, vec3s normal)
{
    return rgs_plane_transform((RgsPlane){normal, 0}, matrix).normal;
}

static vec3s nearer(vec3s normal, vec3s first, vec3s second)
{
    const float along_first = glms_vec3_dot(normal, first);
    const float along_second = glms_vec3_dot(normal, second);
    return fabsf(along_first) >= fabsf(along_second) - 1e-6F
               ? glms_vec3_scale(first, copysignf(1, along_first))
               : glms_vec3_scale(second, copysignf(1, along_second));
}

// These work in the still frame, where the reflection is free of any uneven scale above the rig.
static vec3s snap_normal(vec3s normal, mat4s frame)
{
    const vec3s world_axis = normal_in(glms_mat4_inv(frame), rgs_axis_nearest(normal_in(frame, normal)));
    const vec3s axis = nearer(normal, rgs_axis_nearest(normal), world_axis);
    return glms_vec3_distance(axis, normal) < SNAP_ANGLE ? axis : normal;
}

// A rig that was bound askew still stands that way, in the frame or in the world.
static vec3s unposed_normal(vec3s normal, vec3s bind_normal, mat4s frame)
{
    if (off_axis(bind_normal) < SNAP_ANGLE)
        return rgs_axis_nearest(normal);
    return nearer(normal, bind_normal, normal_in(glms_mat4_inv(frame), bind_normal));
}

// To the nearest of the two origins and, for a rig that was bound where it stands, of its bind plane.
static RgsPlane snap_offset(RgsPlane plane, mat4s frame, const RgsPlane *bound, float reach)
{
    float offsets[] = {0, glms_vec3_dot(plane.normal, glms_vec3(glms_mat4_inv(frame).col[3])), 0};
    if (bound && glms_vec3_norm(glms_vec3_cross(bound->normal, plane.normal)) < UPRIGHT_ANGLE)
        offsets[2] = glms_vec3_dot(bound->normal, plane.normal) * bound->offset;
    // A bind plane that is nearly at the origin means the origin.
    float nearest = fabsf(offsets[2]) > reach * SNAP_DISTANCE / POSED_SNAP_DISTANCE ? offsets[2] : 0;
    for (int i = 0; i < 2; i++)
        nearest = fabsf(plane.offset - offsets[i]) < fabsf(plane.offset - nearest) ? offsets[i] : nearest;
    return (RgsPlane){plane.normal, fabsf(plane.offset - nearest) < reach ? nearest : plane.offset};
}

mat4s rgs_stance_reflection(const RgsSurvey *survey, const RgsPointTree *tree, RgsPlane bind_plane, int axis,
                            RgsPlane *plane)
{
    const RgsId top = rgs_point_tree_main_top(tree);
    const mat4s frame = still_frame(survey, top);
    const mat4s to_world = rgs_stance_to_world(survey, tree);
    const mat4s to_frame = glms_mat4_mul(glms_mat4_inv(frame), to_world);
    const bool leans = !is_upright(to_world) && !is_upright(to_frame) && is_posed(survey, tree);

    vec3s normal = normal_in(to_frame, bind_plane.normal);
    if (axis != RGS_ANY_AXIS) {
        const vec3s asked = normal_in(glms_mat4_inv(frame), rgs_axis_vector(axis));
        normal = nearer(normal, asked, asked);
    } else {
        normal = leans ? unposed_normal(normal, bind_plane.normal, frame) : snap_normal(normal, frame);
    }
    const vec3s place = glms_vec3(rgs_surveyed(survey, top)->bind.col[3]);
    const vec3s on_plane = glms_vec3_center(place, rgs_plane_reflect(bind_plane, place));
    const float size = tree->size * glms_vec3_norm(glms_mat4_mulv3(to_frame, bind_plane.normal, 0));
    const RgsPlane bound = rgs_plane_transform(bind_plane, glms_mat4_inv(frame));
    const RgsPlane framed =
        snap_offset(rgs_plane_through(glms_mat4_mulv3(to_frame, on_plane, 1), normal), frame,
                    leans ? &bound : NULL, size * (leans ? POSED_SNAP_DISTANCE : SNAP_DISTANCE));
    *plane = rgs_plane_transform(framed, frame);
    return glms_mat4_mul(glms_mat4_mul(frame, rgs_plane_reflection(framed)), glms_mat4_inv(frame));
}
