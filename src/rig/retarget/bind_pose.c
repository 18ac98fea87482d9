// A skinned character may rest in any pose, but it was bound in a neutral one. That is read from the inverse
// bind matrices and stood where the character stands.
#include "rig/retarget/skeleton.h"

#include "rig/symmetry_private.h"

#define POSED_DEGREES 1.0F
#define UPRIGHT_DEGREES 0.1F
#define NEAR_SHARE 0.5F // Of the skeleton's extent.

static RgsTransform taken_apart(mat4s matrix)
{
    return rgs_transform_from_matrix(matrix, GLMS_VEC3_ONE);
}

static bool is_posed(const RgsSurvey *survey, const GArray *joints, mat4s to_world)
{
    for (uint32_t i = 0; i < joints->len; i++) {
        const RgsSurveyed *joint = rgs_surveyed(survey, rgs_ids_at(joints, i));
        if (rgs_rotation_angle(taken_apart(glms_mat4_mul(to_world, joint->bind)).rotation,
                               taken_apart(joint->world).rotation) > POSED_DEGREES)
            return true;
    }
    return false;
}

static float extent_of(const RgsSurvey *survey, const GArray *joints)
{
    const vec4s top = rgs_surveyed(survey, rgs_ids_at(joints, 0))->world.col[3];
    float extent = 0;
    for (uint32_t i = 1; i < joints->len; i++)
        extent =
            fmaxf(extent, glms_vec4_distance(top, rgs_surveyed(survey, rgs_ids_at(joints, i))->world.col[3]));
    return extent;
}

// `to_world` has the lean and the crouch of the top joint's pose in it. Exporters bind in the world's space
// or in that of the node above, up to a change of axes.
static mat4s without_pose(mat4s to_world, mat4s above, vec3s top, float extent)
{
    RgsTransform placed = taken_apart(to_world);
    const RgsTransform frame = taken_apart(above);
    const vec3s up = rgs_turn_vector(glms_quat_conjugate(placed.rotation), GLMS_YUP);
    const versors in_world = rgs_turn_square(placed.rotation, RGS_NO_TURN);
    const versors in_frame = rgs_turn_square(placed.rotation, frame.rotation);
    const versors nearest =
        rgs_rotation_angle(in_world, placed.rotation) < rgs_rotation_angle(in_frame, placed.rotation)
            ? in_world
            : in_frame;
    if (rgs_degrees_between(up, rgs_axis_nearest(up)) > UPRIGHT_DEGREES)
        placed.rotation = nearest;
    // The top joint, which is at `top` in bind space, stays where it rests.
    placed.translation = glms_vec3_sub(glms_mat4_mulv3(to_world, top, 1),
                                       rgs_turn_vector(placed.rotation, glms_vec3_mul(placed.scale, top)));
    const float from_frame = glms_vec3_distance(placed.translation, frame.translation);
    const float from_world = glms_vec3_norm(placed.translation);
    if (fminf(from_frame, from_world) < NEAR_SHARE * extent)
        placed.translation = from_frame < from_world ? frame.translation : GLMS_VEC3_ZERO;
    return rgs_transform_to_matrix(&placed);
}

// A skin with no mesh, as a file of motion may have, only lists joints.
static bool is_bound(const RgsSkeleton *skeleton, const RgsDocument *document, const GArray *joints)
{
    for (uint32_t i = 1; i < skeleton->count; i++) {
        const RgsNode *node = rgs_node_get(document, skeleton->nodes[i].id);
        const RgsSkin *skin = node->mesh ? rgs_skin_get(document, node->skin) : NULL;
        if (skin && skin->joints->len > 0 && rgs_ids_find(joints, rgs_ids_at(skin->joints, 0)) >= 0)
            return true;
    }
    return false;
}

void rgs_skeleton_read_bind_pose(RgsSkeleton *skeleton, const RgsDocument *document, const GArray *joints)
{
    skeleton->is_bound = is_bound(skeleton, document, joints);
    if (!skeleton->is_bound)
        return;
    g_auto(RgsSurvey) survey = rgs_survey_make(document);
    rgs_survey_bind(&survey, joints, true);
    const RgsSurveyed *top = rgs_surveyed(&survey, rgs_ids_at(joints, 0));
    mat4s to_world = glms_mat4_mul(top->world, glms_mat4_inv(top->bind));
    if (!isnormal(glms_mat4_det(to_world)) || !is_posed(&survey, joints, to_world))
        return;
    to_world =
        without_pose(to_world, rgs_survey_world(&survey, rgs_survey_parent(&survey, rgs_ids_at(joints, 0))),
                     glms_vec3(top->bind.col[3]), extent_of(&survey, joints));
    g_autofree bool *is_joint = g_new0(bool, skeleton->count);
    for (uint32_t i = 0; i < joints->len; i++)
        is_joint[rgs_skeleton_index(skeleton, rgs_ids_at(joints, i))] = true;
    g_autofree mat4s *world = g_new(mat4s, skeleton->count);
    world[0] = glms_mat4_identity();
    for (uint32_t i = 1; i < skeleton->count; i++) {
        RgsSkeletonNode *node = &skeleton->nodes[i];
        world[i] = is_joint[i] ? glms_mat4_mul(to_world, rgs_surveyed(&survey, node->id)->bind)
                               : glms_mat4_mul(world[node->parent], rgs_transform_to_matrix(&node->bound));
        const RgsTransform local = rgs_transform_from_matrix(
            glms_mat4_mul(glms_mat4_inv(world[node->parent]), world[i]), node->bound.scale);
        if (is_joint[i] && isfinite(glms_vec3_norm2(local.translation) + glms_quat_norm(local.rotation)))
            node->bound = (RgsTransform){local.translation, local.rotation, node->bound.scale};
    }
}
