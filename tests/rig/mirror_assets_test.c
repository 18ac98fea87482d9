// Every clip of the shared characters, as they are and in disguise, against a reflection in their known
// planes.
#include "rig/mirror.h"

#include "commands/call.h"
#include "document/names.h"
#include "formats/gltf.h"
#include "rig/pose.h"
#include "support/support.h"

typedef struct Character {
    const char *file;
    int bind_axis;
    float tolerance; // As a share of the skeleton's size.
} Character;

static const Character characters[] = {
    {"characters/CesiumMan.glb", 1, 0.001F},
    {"characters/Fox.glb", 0, 0.003F},
    {"characters/RobotExpressive.glb", 0, 0.03F},
    {"characters/gdquest_mannequiny.glb", 0, 0.001F},
    {"characters/kaykit_knight.glb", 0, 0.001F},
    {"characters/mannequin_cmu_locomotion.glb", 0, 0.001F},
    {"characters/mesh2motion_horse.glb", 0, 0.001F},
    {"characters/mesh2motion_human.glb", 0, 0.001F},
    {"characters/pab_arnaud_locomotion.glb", 0, 0.01F},
    {"characters/quaternius_mannequin.glb", 0, 0.001F},
    {"gltf/RiggedFigure.glb", 0, 0.001F},
};

static vec3s bind_position(const RgsSkin *skin, uint32_t joint)
{
    return glms_vec3(glms_mat4_inv(rgs_skin_inverse_bind(skin, joint)).col[3]);
}

typedef struct Oracle {
    RgsDocument *document;
    const RgsSkin *skin;
    RgsPlane bind_plane;
    RgsPlane plane;
    float size;           // In bind space.
    uint32_t joint_count; // Before any root was added.
} Oracle;

static Oracle make_oracle(RgsDocument *document, int bind_axis, RgsPlane plane)
{
    Oracle oracle = {document, rgs_skin_at(document, 0), .plane = plane};
    oracle.joint_count = oracle.skin->joints->len;
    oracle.bind_plane.normal.raw[bind_axis] = 1;
    for (uint32_t joint = 0; joint < oracle.skin->joints->len; joint++) {
        const vec3s position = bind_position(oracle.skin, joint);
        oracle.bind_plane.offset += position.raw[bind_axis] / (float)oracle.skin->joints->len;
        for (uint32_t other = 0; other < joint; other++)
            oracle.size =
                MAX(oracle.size,
                    glms_vec3_max(glms_vec3_abs(glms_vec3_sub(position, bind_position(oracle.skin, other)))));
    }
    return oracle;
}

static vec3s carry(const RgsSkin *skin, const RgsPose *pose, uint32_t joint, vec3s point)
{
    return glms_mat4_mulv3(rgs_pose_world(pose, rgs_ids_at(skin->joints, joint)),
                           glms_mat4_mulv3(rgs_skin_inverse_bind(skin, joint), point, 1), 1);
}

static void check_clip(const Oracle *oracle, const RgsSymmetry *symmetry, RgsId source, RgsId copy,
                       float tolerance)
{
    const RgsSkin *skin = oracle->skin;
    const RgsTimeRange range = rgs_clip_range(rgs_clip_get(oracle->document, source));
    g_autoptr(RgsPose) before = rgs_pose_new(oracle->document);
    g_autoptr(RgsPose) after = rgs_pose_new(oracle->document);
    for (int axis = 0; axis < 3; axis++) {
        const float time = glm_lerp(range.start, range.end, 0.13F + 0.37F * (float)axis);
        rgs_pose_evaluate(before, oracle->document, source, time);
        rgs_pose_evaluate(after, oracle->document, copy, time);
        for (uint32_t joint = 0; joint < oracle->joint_count; joint++) {
            const int partner = rgs_ids_find(
                skin->joints, rgs_symmetry_of(symmetry, rgs_ids_at(skin->joints, joint))->partner);
            g_assert_cmpint(partner, >=, 0);
            vec3s point = bind_position(skin, joint);
            assert_vec3_near(rgs_plane_reflect(oracle->bind_plane, point),
                             bind_position(skin, (uint32_t)partner), tolerance * oracle->size);
            point.raw[axis] += 0.05F * oracle->size;
            const vec3s want =
                carry(skin, before, (uint32_t)partner, rgs_plane_reflect(oracle->bind_plane, point));
            assert_vec3_near(carry(skin, after, joint, point), rgs_plane_reflect(oracle->plane, want),
                             tolerance * rgs_symmetry_rig(symmetry, 0)->size);
        }
    }
}

static void check_clips(const Oracle *oracle, uint32_t clip_count, float tolerance)
{
    g_autoptr(RgsSymmetry) symmetry = rgs_symmetry_new(oracle->document, RGS_ANY_AXIS);
    g_assert_cmpuint(symmetry->rigs->len, ==, 1);
    g_autoptr(RgsMirror) mirror = rgs_mirror_new(oracle->document, symmetry);
    for (uint32_t slot = 0; slot < clip_count; slot++) {
        const RgsId source = rgs_id_make(RGS_KIND_CLIP, slot);
        RgsClip *copy = (RgsClip *)rgs_document_duplicate(oracle->document, source, NULL);
        rgs_mirror_clip(mirror, copy);
        check_clip(oracle, symmetry, source, copy->object.id, tolerance);
    }
}

// `turns` holds, by slot, the rotation that each node's axes get.
static void turn_value(const RgsNode *node, const versors *turns, RgsProperty property, float *value)
{
    const versors back =
        node->parent ? glms_quat_conjugate(turns[rgs_id_slot(node->parent)]) : glms_quat_identity();
    if (property == RGS_PROPERTY_TRANSLATION)
        *(vec3s *)value = glms_quat_rotatev(back, *(vec3s *)value);
    // Uneven scale along random axes has no mirror image that glTF can hold.
    if (property == RGS_PROPERTY_SCALE)
        *(vec3s *)value = glms_vec3_broadcast(value[0]);
    if (property == RGS_PROPERTY_ROTATION)
        *(versors *)value =
            glms_quat_mul(glms_quat_mul(back, *(versors *)value), turns[rgs_id_slot(node->object.id)]);
}

static void turn_tracks(RgsDocument *document, RgsClip *clip, const versors *turns)
{
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        RgsTrack *track = &g_array_index(clip->tracks, RgsTrack, i);
        size_t size = 0;
        float *values = g_bytes_unref_to_data(track->values, &size);
        for (size_t at = 0; at < size / sizeof(float); at += track->width)
            turn_value(rgs_node_get(document, track->object), turns, track->property, values + at);
        track->values = g_bytes_new_take(values, size);
    }
}

static void turn_binds(RgsSkin *skin, const versors *turns)
{
    size_t size = 0;
    mat4s *matrices = g_bytes_unref_to_data(skin->inverse_binds, &size);
    for (uint32_t i = 0; i < skin->joints->len; i++)
        matrices[i] = glms_mat4_mul(
            glms_quat_mat4(glms_quat_conjugate(turns[rgs_id_slot(rgs_ids_at(skin->joints, i))])),
            matrices[i]);
    skin->inverse_binds = g_bytes_new_take(matrices, size);
}

// Random joint axes, names that are missing or misleading, and a parent that turns, moves and scales.
static mat4s disguise(RgsDocument *document, uint32_t clip_count)
{
    GRand *random = test_random(7);
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    g_autofree versors *turns = g_new(versors, slots);
    for (uint32_t slot = 0; slot < slots; slot++)
        turns[slot] = rgs_ids_find(rgs_skin_at(document, 0)->joints, rgs_id_make(RGS_KIND_NODE, slot)) >= 0
                          ? test_random_rotation(random)
                          : glms_quat_identity();
    for (uint32_t slot = 0; slot < clip_count; slot++)
        turn_tracks(document, rgs_clip_edit(document, rgs_id_make(RGS_KIND_CLIP, slot)), turns);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++)
        turn_binds(rgs_skin_edit(document, rgs_id_make(RGS_KIND_SKIN, slot)), turns);
    RgsNode *stand = rgs_node_create(document, NULL, RGS_NONE);
    stand->rest = (RgsTransform){{{0.05F, 0, 0.03F}},
                                 rgs_rotation_from_euler((vec3s){{0, 63, 0}}, RGS_ORDER_XYZ),
                                 glms_vec3_broadcast(0.01F)};
    for (uint32_t slot = 0; slot < slots; slot++) {
        RgsNode *node = rgs_node_edit(document, rgs_id_make(RGS_KIND_NODE, slot));
        turn_value(node, turns, RGS_PROPERTY_TRANSLATION, node->rest.translation.raw);
        turn_value(node, turns, RGS_PROPERTY_ROTATION, node->rest.rotation.raw);
        rgs_object_set_name(&node->object,
                            (const char *const[]){NULL, "bone.L", "bone.R"}[g_rand_int_range(random, 0, 3)]);
        if (!node->parent)
            rgs_node_set_parent(document, node->object.id, stand->object.id);
    }
    return rgs_transform_to_matrix(&stand->rest);
}

// What an engine takes from the root, its motion since rest, must be the mirror image too.
static void check_root_motion(Oracle oracle, uint32_t clip_count, float tolerance)
{
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("root-motion", NULL));
    g_autoptr(RgsReport) report = rgs_report_new();
    g_assert_true(rgs_call_add(call, "clip", "@0", NULL) &&
                  rgs_call_run(call, oracle.document, report, NULL));
    oracle.skin = rgs_skin_at(oracle.document, 0);
    const RgsId copy = rgs_id_make(RGS_KIND_CLIP, rgs_document_slots(oracle.document, RGS_KIND_CLIP));
    check_clips(&oracle, MIN(clip_count, 3), tolerance);

    const RgsId root = rgs_names_first(oracle.document, RGS_KIND_NODE,
                                       json_string_value(json_object_get(report->json, "root")));
    g_autoptr(RgsPose) pose = rgs_pose_new(oracle.document);
    const mat4s from_rest = glms_mat4_inv(rgs_pose_world(pose, root));
    rgs_pose_evaluate(pose, oracle.document, rgs_id_make(RGS_KIND_CLIP, 0), 0.5F);
    const mat4s motion = glms_mat4_mul(rgs_pose_world(pose, root), from_rest);
    rgs_pose_evaluate(pose, oracle.document, copy, 0.5F);
    const mat4s mirrored = glms_mat4_mul(rgs_pose_world(pose, root), from_rest);
    for (int axis = 1; axis < 3; axis++)
        assert_vec3_near(glms_vec3(mirrored.col[axis]),
                         rgs_plane_reflect(oracle.plane, glms_vec3(motion.col[axis])), tolerance);
}

static void test_character(const void *data)
{
    const Character *character = data;
    const char *path = test_asset(character->file);
    if (!path)
        return;
    g_autoptr(RgsDocument) document = rgs_gltf_read(path, (RgsReadOptions){0}, NULL, NULL);
    g_assert_nonnull(document);
    rgs_document_begin(document);
    const uint32_t clip_count = rgs_document_slots(document, RGS_KIND_CLIP);
    const RgsPlane across_x = {{{1, 0, 0}}, 0};
    Oracle oracle = make_oracle(document, character->bind_axis, across_x);
    check_clips(&oracle, clip_count, character->tolerance);
    check_root_motion(oracle, clip_count, character->tolerance);
    rgs_document_restart(document);
    oracle = make_oracle(document, character->bind_axis,
                         rgs_plane_transform(across_x, disguise(document, clip_count)));
    check_clips(&oracle, clip_count, character->tolerance);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(characters); i++) {
        g_autofree char *name = g_strconcat("/mirror-assets/", characters[i].file, NULL);
        g_test_add_data_func(name, &characters[i], test_character);
    }
    return g_test_run();
}
