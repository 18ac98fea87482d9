#include "support/baking.h"

#include "rig/pose.h"
#include "support/support.h"

#include <string.h>

RgsRig *test_bake(const RgsDocument *document, RgsBakeOptions options)
{
    g_autoptr(GError) error = NULL;
    RgsRig *rig = rgs_bake_rig(document, NULL, options, &error);
    g_assert_no_error(error);
    return rig;
}

static mat4s to_cglm(RgsMatrix matrix)
{
    mat4s result;
    memcpy(result.raw, matrix.columns, sizeof result.raw);
    return result;
}

// Through the skinning matrix, a vertex that was bound a little way off the joint.
static float skin_distance(const RgsDocument *document, const RgsPose *wanted, const RgsRig *rig,
                           const RgsMatrix *models, float size, RgsId except)
{
    float most = 0;
    for (uint32_t slot = 0; slot < rgs_rig_skin_count(rig); slot++) {
        const RgsSkin *skin = rgs_skin_at(document, slot);
        g_autofree RgsMatrix *matrices = g_new(RgsMatrix, skin->joints->len);
        g_assert_cmpint(rgs_rig_skin_matrices(rig, slot, models, matrices), ==, RGS_OK);
        for (uint32_t i = 0; i < skin->joints->len; i++) {
            const mat4s world = rgs_pose_world(wanted, rgs_ids_at(skin->joints, i));
            const float scale = fmaxf(rgs_largest_scale(world), 1e-6F);
            const vec3s offset = glms_vec3_scale((vec3s){{2, 1, 2}}, size / 60 / scale);
            const vec3s vertex = glms_mat4_mulv3(glms_mat4_inv(rgs_skin_inverse_bind(skin, i)), offset, 1);
            const float miss = glms_vec3_distance(glms_mat4_mulv3(to_cglm(matrices[i]), vertex, 1),
                                                  glms_mat4_mulv3(world, offset, 1));
            g_assert_true(isfinite(miss));
            most = rgs_ids_at(skin->joints, i) == except ? most : fmaxf(most, miss);
        }
    }
    return most;
}

static float joint_distance(const RgsPose *wanted, const RgsRig *rig, const RgsMatrix *models)
{
    float most = 0;
    for (uint32_t joint = 0; joint < rgs_rig_joint_count(rig); joint++) {
        const mat4s world = wanted->world[rgs_rig_joint(rig, joint).node];
        const float miss = glms_vec4_distance(to_cglm(models[joint]).col[3], world.col[3]);
        g_assert_true(isfinite(miss));
        most = fmaxf(most, miss);
    }
    return most;
}

static void assert_same_values(const RgsPose *wanted, const RgsRig *rig, const RgsLocalPose *pose)
{
    for (uint32_t i = 0, target = 0; i < rgs_rig_value_count(rig); i++, target++) {
        const RgsValueInfo value = rgs_rig_value(rig, i);
        const uint32_t slot = rgs_rig_joint(rig, value.joint).node;
        target = i > 0 && rgs_rig_value(rig, i - 1).joint == value.joint ? target : 0;
        if (value.kind == RGS_KIND_MORPH_WEIGHT)
            assert_near(rgs_local_pose_values(pose)[i], wanted->weights[wanted->weight_starts[slot] + target],
                        5e-4);
        else if (value.kind == RGS_KIND_VISIBILITY)
            g_assert_cmpfloat(rgs_local_pose_values(pose)[i], ==, wanted->visible[slot]);
    }
}

// Where an object must start for the first pose to stand where the clip has it.
static RgsJointTransform first_place(const RgsDocument *document, const RgsRig *rig,
                                     const RgsAnimation *animation, uint32_t flags)
{
    uint32_t hips = 0;
    while (rgs_rig_joint(rig, hips).node != rgs_id_slot(rgs_body_find(document, RGS_NONE).hips))
        hips++;
    g_autoptr(RgsLocalPose) pose = rgs_local_pose_new(rig);
    RgsMatrix whole, left;
    rgs_animation_sample(animation, 0, flags & RGS_MIRRORED, pose);
    rgs_local_pose_joint_to_model(pose, hips, &whole);
    rgs_animation_sample(animation, 0, flags, pose);
    rgs_local_pose_joint_to_model(pose, hips, &left);
    const RgsTransform place = rgs_transform_from_matrix(
        glms_mat4_mul(to_cglm(whole), glms_mat4_inv(to_cglm(left))), glms_vec3_one());
    RgsJointTransform object;
    memcpy(&object, &place, sizeof object);
    return object;
}

float test_baked_distance(const RgsDocument *document, const RgsClip *clip, const RgsRig *rig,
                          const RgsAnimation *animation, uint32_t flags, int moments)
{
    const RgsAnimationInfo info = rgs_animation_info(animation);
    g_autoptr(RgsPose) wanted = rgs_pose_new(document);
    g_autoptr(RgsLocalPose) pose = rgs_local_pose_new(rig);
    g_autofree RgsMatrix *models = g_new(RgsMatrix, rgs_rig_joint_count(rig));
    vec3s low = glms_vec3_broadcast(FLT_MAX), high = glms_vec3_broadcast(-FLT_MAX);
    for (uint32_t slot = 0; slot < wanted->slots; slot++) {
        low = glms_vec3_minv(low, glms_vec3(wanted->world[slot].col[3]));
        high = glms_vec3_maxv(high, glms_vec3(wanted->world[slot].col[3]));
    }
    const RgsJointTransform start = flags & RGS_MOTION_ALL
                                        ? first_place(document, rig, animation, flags)
                                        : (RgsJointTransform){{0}, {0, 0, 0, 1}, {1, 1, 1}};
    // Once travel has left the hips, the root goes along with the object.
    const RgsId root = flags & RGS_MOTION_ALL ? rgs_body_find(document, RGS_NONE).root : RGS_NONE;
    GRand *random = test_random(5);
    float most = 0;
    for (int i = 0; i < moments; i++) {
        const float time = i < 2 ? (float)i * info.duration : test_random_between(random, 0, info.duration);
        RgsJointTransform object = start;
        RgsMotion motion;
        g_assert_cmpint(rgs_animation_motion(animation, 0, time, 0, flags, &motion), ==, RGS_OK);
        rgs_motion_apply(&motion, &object);
        const RgsMatrix place = rgs_joint_transform_to_matrix(&object);
        g_assert_cmpint(rgs_animation_sample(animation, time, flags, pose), ==, RGS_OK);
        rgs_local_pose_to_model(pose, &place, models);
        rgs_pose_apply_clip(wanted, clip, info.start + time);
        rgs_pose_update_world(wanted);
        assert_same_values(wanted, rig, pose);
        most = fmaxf(most, skin_distance(document, wanted, rig, models,
                                         glms_vec3_max(glms_vec3_sub(high, low)), root));
        // What is no part of the body stays with the object.
        if (!(flags & RGS_MOTION_ALL))
            most = fmaxf(most, joint_distance(wanted, rig, models));
    }
    return most;
}
