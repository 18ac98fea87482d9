// Rigs the mannequin as a definition asks. A joint's node is the skeleton's joint times a constant change of
// axes, which its children and its inverse bind matrix undo: that is why no option shows in world space.
#include "demo/demo.h"

#include "demo/motion.h"
#include "demo/surface.h"
#include "document/clip.h"
#include "document/mesh.h"
#include "document/node.h"

typedef struct Builder {
    RgsDocument *document;
    const RgsDemoDefinition *definition;
    RgsDemo demo;
    mat4s bind_space; // From the skeleton's own space.
    mat4s root_axes;
    mat4s axes[RGS_DEMO_JOINT_COUNT];
} Builder;

RgsDemoDefinition rgs_demo_default(void)
{
    return (RgsDemoDefinition){.unit = 1, .armature_rotation = {{0, 0, 0, 1}}};
}

static mat4s next_axes(const RgsDemoDefinition *definition, GRand *random, bool is_right)
{
    RgsTransform axes = RGS_TRANSFORM_IDENTITY;
    for (int i = 0; i < 4 && definition->axes_seed; i++)
        axes.rotation.raw[i] = (float)g_rand_double_range(random, -1, 1);
    axes.scale = glms_vec3_broadcast(definition->unit);
    if (is_right && definition->negative_side)
        axes.scale.x = -axes.scale.x;
    return rgs_transform_to_matrix(&axes);
}

static void choose_axes(Builder *builder)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(builder->definition->axes_seed);
    builder->root_axes = next_axes(builder->definition, random, false);
    for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++)
        builder->axes[joint] = next_axes(builder->definition, random, joint >= RGS_DEMO_SHOULDER_R);
}

static void place(Builder *builder)
{
    const RgsDemoDefinition *definition = builder->definition;
    const versors facing = rgs_rotation_from_euler((vec3s){{0, definition->facing, 0}}, RGS_ORDER_XYZ);
    const RgsTransform own = {.rotation = rgs_rotation_normalize(definition->armature_rotation),
                              .scale = glms_vec3_broadcast(definition->unit)};
    if (definition->unit == 1 && rgs_rotation_angle(own.rotation, glms_quat_identity()) == 0) {
        builder->bind_space =
            rgs_transform_to_matrix(&(RgsTransform){definition->position, facing, own.scale});
        return;
    }
    RgsNode *armature = rgs_node_create(builder->document, "Armature", RGS_NONE);
    armature->rest = (RgsTransform){definition->position, glms_quat_mul(facing, own.rotation), own.scale};
    builder->demo.armature = armature->object.id;
    builder->bind_space = glms_mat4_inv(rgs_transform_to_matrix(&own));
}

// The scale is 1 or −1 but for rounding.
static RgsTransform take_apart(mat4s matrix)
{
    RgsTransform transform = rgs_transform_from_matrix(matrix, glms_vec3_one());
    transform.scale = glms_vec3_sign(transform.scale);
    return transform;
}

static RgsTransform node_transform(const Builder *builder, const RgsDemoPose *pose, RgsDemoJoint joint)
{
    mat4s above = builder->bind_space;
    if (joint != RGS_DEMO_HIPS)
        above = glms_mat4_inv(builder->axes[rgs_demo_joint_parent(joint)]);
    else if (builder->demo.root)
        above = glms_mat4_inv(builder->root_axes);
    return take_apart(
        glms_mat4_mul(glms_mat4_mul(above, rgs_demo_pose_local(pose, joint)), builder->axes[joint]));
}

static void add_joints(Builder *builder)
{
    const RgsDemoDefinition *definition = builder->definition;
    RgsDemo *demo = &builder->demo;
    if (definition->has_root) {
        RgsNode *root =
            rgs_node_create(builder->document, definition->nameless ? NULL : "root", demo->armature);
        root->rest = take_apart(glms_mat4_mul(builder->bind_space, builder->root_axes));
        demo->root = root->object.id;
    }
    const RgsId top = demo->root ? demo->root : demo->armature;
    const RgsDemoPose rest =
        definition->posed_rest ? rgs_demo_motions[RGS_DEMO_WAVE].pose(0.5F) : rgs_demo_pose_bind();
    for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++) {
        g_autofree char *name = definition->nameless ? NULL : rgs_demo_joint_name(joint);
        const RgsId parent = joint == RGS_DEMO_HIPS ? top : demo->joints[rgs_demo_joint_parent(joint)];
        RgsNode *node = rgs_node_create(builder->document, name, parent);
        node->rest = node_transform(builder, &rest, joint);
        demo->joints[joint] = node->object.id;
    }
}

static mat4s inverse_bind(const Builder *builder, mat4s world)
{
    mat4s inverse = glms_mat4_inv(glms_mat4_mul(builder->bind_space, world));
    inverse.m33 = 1; // glTF wants it exact.
    return inverse;
}

static RgsId add_skin(const Builder *builder, const char *name, RgsDemoJoint last)
{
    const RgsDemo *demo = &builder->demo;
    const RgsDemoPose bind = rgs_demo_pose_bind();
    RgsSkin *skin = rgs_skin_add(builder->document, name);
    skin->skeleton = demo->root ? demo->root : demo->joints[RGS_DEMO_HIPS];
    for (RgsDemoJoint joint = 0; joint <= last; joint++) {
        const mat4s world = glms_mat4_mul(rgs_demo_pose_world(&bind, joint), builder->axes[joint]);
        rgs_skin_append_joint(skin, demo->joints[joint], inverse_bind(builder, world));
    }
    if (demo->root)
        rgs_skin_append_joint(skin, demo->root, inverse_bind(builder, builder->root_axes));
    return skin->object.id;
}

// A skinned mesh ignores its node's parents, so the node is a root of the scene.
static RgsId add_mesh_node(RgsDocument *document, RgsId mesh, RgsId skin)
{
    const RgsMesh *shown = rgs_mesh_get(document, mesh);
    RgsNode *node = rgs_node_create(document, shown->object.name, RGS_NONE);
    node->mesh = mesh;
    node->skin = skin;
    const float lowered = 0;
    while (node->weights->len < shown->target_names->len)
        g_array_append_val(node->weights, lowered);
    return node->object.id;
}

static void add_meshes(Builder *builder)
{
    RgsDocument *document = builder->document;
    RgsDemo *demo = &builder->demo;
    const bool two_skins = builder->definition->two_skins;
    demo->skins[0] = add_skin(builder, "Mannequin", RGS_DEMO_JOINT_COUNT - 1);
    demo->skins[1] = two_skins ? add_skin(builder, "Face", RGS_DEMO_HEAD) : RGS_NONE;
    const RgsDemoSurface surface =
        rgs_demo_surface_make(document, builder->definition->detail, builder->bind_space);
    const RgsId body = rgs_demo_surface_add_mesh(document, &surface, "Body", rgs_demo_body_parts);
    const RgsId face = rgs_demo_surface_add_mesh(document, &surface, "Face", rgs_demo_face_parts);
    demo->body = add_mesh_node(document, body, demo->skins[0]);
    demo->face = add_mesh_node(document, face, demo->skins[two_skins]);
}

// All tracks of a clip share their times, so that a file holds them once.
static void put_track(RgsClip *clip, RgsId node, RgsProperty property, GBytes *times, uint32_t width,
                      const void *values)
{
    const uint32_t keys = (uint32_t)(g_bytes_get_size(times) / sizeof(float));
    rgs_clip_put_track(clip,
                       (RgsTrack){node, property, RGS_INTERPOLATION_LINEAR, keys, width, g_bytes_ref(times),
                                  .values = g_bytes_new(values, sizeof(float) * keys * width)});
}

static void key_joint(const Builder *builder, RgsClip *clip, RgsDemoJoint joint, GBytes *times,
                      const RgsDemoPose *poses)
{
    const size_t keys = g_bytes_get_size(times) / sizeof(float);
    g_autofree vec3s *translations = g_new(vec3s, keys);
    g_autofree versors *rotations = g_new(versors, keys);
    for (size_t key = 0; key < keys; key++) {
        const RgsTransform local = node_transform(builder, &poses[key], joint);
        translations[key] = local.translation;
        rotations[key] = key ? rgs_rotation_align(local.rotation, rotations[key - 1]) : local.rotation;
    }
    if (joint == RGS_DEMO_HIPS)
        put_track(clip, builder->demo.joints[joint], RGS_PROPERTY_TRANSLATION, times, 3, translations);
    put_track(clip, builder->demo.joints[joint], RGS_PROPERTY_ROTATION, times, 4, rotations);
}

static RgsId add_clip(const Builder *builder, const RgsDemoMotion *motion)
{
    const uint32_t keys = motion->frames + 1;
    g_autofree RgsDemoPose *poses = g_new(RgsDemoPose, keys);
    g_autofree vec2s *brows = g_new(vec2s, keys);
    float *seconds = g_new(float, keys);
    bool moves_brows = false;
    for (uint32_t key = 0; key < keys; key++) {
        seconds[key] = (float)key / RGS_DEMO_FRAME_RATE;
        poses[key] = motion->pose((float)key / (float)motion->frames);
        brows[key] = (vec2s){{poses[key].brows[0], poses[key].brows[1]}};
        moves_brows = moves_brows || brows[key].x != 0 || brows[key].y != 0;
    }
    g_autoptr(GBytes) times = g_bytes_new_take(seconds, keys * sizeof *seconds);
    RgsClip *clip = rgs_clip_add(builder->document, motion->name);
    for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++)
        key_joint(builder, clip, joint, times, poses);
    if (moves_brows)
        put_track(clip, builder->demo.face, RGS_PROPERTY_WEIGHTS, times, 2, brows);
    return clip->object.id;
}

RgsDemo rgs_demo_build(RgsDocument *document, const RgsDemoDefinition *definition)
{
    g_assert(definition->unit > 0);
    Builder builder = {.document = document, .definition = definition};
    choose_axes(&builder);
    place(&builder);
    add_joints(&builder);
    add_meshes(&builder);
    for (RgsDemoClip clip = 0; clip < RGS_DEMO_CLIP_COUNT; clip++)
        builder.demo.clips[clip] = add_clip(&builder, &rgs_demo_motions[clip]);
    return builder.demo;
}
