#include "demo/skeleton.h"

#include <glib.h>

typedef struct Bone {
    const char *name;
    RgsDemoJoint parent;
    vec3s offset;
} Bone;

// The middle and the left side.
static const Bone bones[RGS_DEMO_SHOULDER_R] = {
    [RGS_DEMO_HIPS] = {"hips", RGS_DEMO_HIPS, {{0, 0.98F, 0}}},
    [RGS_DEMO_SPINE] = {"spine", RGS_DEMO_HIPS, {{0, 0.11F, 0}}},
    [RGS_DEMO_CHEST] = {"chest", RGS_DEMO_SPINE, {{0, 0.13F, 0}}},
    [RGS_DEMO_NECK] = {"neck", RGS_DEMO_CHEST, {{0, 0.27F, -0.015F}}},
    [RGS_DEMO_HEAD] = {"head", RGS_DEMO_NECK, {{0, 0.1F, 0.015F}}},
    [RGS_DEMO_SHOULDER_L] = {"shoulder", RGS_DEMO_CHEST, {{0.04F, 0.21F, -0.01F}}},
    [RGS_DEMO_UPPER_ARM_L] = {"upper_arm", RGS_DEMO_SHOULDER_L, {{0.155F, 0, 0}}},
    [RGS_DEMO_FOREARM_L] = {"forearm", RGS_DEMO_UPPER_ARM_L, {{0, -0.29F, 0}}},
    [RGS_DEMO_HAND_L] = {"hand", RGS_DEMO_FOREARM_L, {{0, -0.255F, 0}}},
    [RGS_DEMO_FINGERS_L] = {"fingers", RGS_DEMO_HAND_L, {{0, -0.1F, 0}}},
    [RGS_DEMO_FINGERTIPS_L] = {"fingertips", RGS_DEMO_FINGERS_L, {{0, -0.042F, 0}}},
    [RGS_DEMO_THUMB_L] = {"thumb", RGS_DEMO_HAND_L, {{-0.006F, -0.035F, 0.024F}}},
    [RGS_DEMO_THIGH_L] = {"thigh", RGS_DEMO_HIPS, {{0.092F, -0.04F, 0}}},
    [RGS_DEMO_SHIN_L] = {"shin", RGS_DEMO_THIGH_L, {{0, -0.43F, 0}}},
    [RGS_DEMO_FOOT_L] = {"foot", RGS_DEMO_SHIN_L, {{0, -0.425F, 0}}},
    [RGS_DEMO_TOES_L] = {"toes", RGS_DEMO_FOOT_L, {{0, -0.06F, 0.13F}}},
};

static bool is_right(RgsDemoJoint joint)
{
    return joint >= RGS_DEMO_SHOULDER_R;
}

static const Bone *bone_of(RgsDemoJoint joint)
{
    return &bones[is_right(joint) ? rgs_demo_partner(joint) : joint];
}

char *rgs_demo_joint_name(RgsDemoJoint joint)
{
    const char *side = is_right(joint) ? "_R" : "_L";
    return g_strconcat(bone_of(joint)->name, joint < RGS_DEMO_SHOULDER_L ? "" : side, NULL);
}

RgsDemoJoint rgs_demo_joint_parent(RgsDemoJoint joint)
{
    return is_right(joint) ? rgs_demo_partner(bone_of(joint)->parent) : bone_of(joint)->parent;
}

vec3s rgs_demo_joint_offset(RgsDemoJoint joint)
{
    vec3s offset = bone_of(joint)->offset;
    offset.x = is_right(joint) ? -offset.x : offset.x;
    return offset;
}

RgsDemoPose rgs_demo_pose_upright(void)
{
    RgsDemoPose pose = {.hips = rgs_demo_joint_offset(RGS_DEMO_HIPS)};
    for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++)
        pose.rotations[joint] = glms_quat_identity();
    return pose;
}

RgsDemoPose rgs_demo_pose_bind(void)
{
    RgsDemoPose pose = rgs_demo_pose_upright();
    rgs_demo_pose_turn(&pose, RGS_DEMO_UPPER_ARM_L, 0, 0, 35);
    rgs_demo_pose_turn(&pose, RGS_DEMO_UPPER_ARM_R, 0, 0, 35);
    rgs_demo_pose_turn(&pose, RGS_DEMO_FOREARM_L, -12, 0, 0);
    rgs_demo_pose_turn(&pose, RGS_DEMO_FOREARM_R, -12, 0, 0);
    return pose;
}

void rgs_demo_pose_turn(RgsDemoPose *pose, RgsDemoJoint joint, float pitch, float twist, float roll)
{
    const float sign = is_right(joint) ? -1 : 1;
    pose->rotations[joint] =
        rgs_rotation_from_euler((vec3s){{pitch, sign * twist, sign * roll}}, RGS_ORDER_YZX);
}

mat4s rgs_demo_pose_local(const RgsDemoPose *pose, RgsDemoJoint joint)
{
    const vec3s offset = joint == RGS_DEMO_HIPS ? pose->hips : rgs_demo_joint_offset(joint);
    return rgs_transform_to_matrix(&(RgsTransform){offset, pose->rotations[joint], {{1, 1, 1}}});
}

mat4s rgs_demo_pose_world(const RgsDemoPose *pose, RgsDemoJoint joint)
{
    mat4s world = rgs_demo_pose_local(pose, joint);
    while (joint != RGS_DEMO_HIPS) {
        joint = rgs_demo_joint_parent(joint);
        world = glms_mat4_mul(rgs_demo_pose_local(pose, joint), world);
    }
    return world;
}

// In a triangle, in radians.
static float angle_opposite(float side, float other, float third)
{
    return acosf(glm_clamp((other * other + third * third - side * side) / (2 * other * third), -1, 1));
}

static versors rotation_of(mat4s matrix)
{
    return rgs_transform_from_matrix(matrix, glms_vec3_one()).rotation;
}

void rgs_demo_pose_reach(RgsDemoPose *pose, RgsDemoJoint thigh, mat4s foot)
{
    const RgsDemoJoint shin = thigh + 1;
    const RgsDemoJoint ankle = thigh + 2;
    const mat4s goal = glms_mat4_mul(glms_mat4_inv(rgs_demo_pose_world(pose, RGS_DEMO_HIPS)), foot);
    const vec3s leg = glms_vec3_sub(rgs_demo_joint_offset(thigh), glms_vec3(goal.col[3]));
    const float upper = -rgs_demo_joint_offset(shin).y;
    const float lower = -rgs_demo_joint_offset(ankle).y;
    const float span = glms_vec3_norm(leg);

    // The knee's hinge lies as nearly along the foot's as it can, so that the knee points over the toes.
    const vec3s up = glms_vec3_normalize(leg);
    const vec3s forward = glms_vec3_normalize(glms_vec3_cross(glms_vec3(goal.col[0]), up));
    const mat4s aim = {
        .col = {glms_vec4(glms_vec3_cross(up, forward), 0), glms_vec4(up, 0), glms_vec4(forward, 0)}};
    pose->rotations[thigh] = rotation_of(glms_rotate_x(aim, -angle_opposite(lower, upper, span)));
    pose->rotations[shin] = glms_quat(GLM_PIf - angle_opposite(span, upper, lower), 1, 0, 0);
    const versors above = glms_quat_mul(pose->rotations[thigh], pose->rotations[shin]);
    pose->rotations[ankle] = glms_quat_mul(glms_quat_conjugate(above), rotation_of(goal));
}
