#include "support/support.h"

#include "commands/call.h"
#include "demo/demo.h"
#include "document/accessor.h"
#include "document/material.h"
#include "document/mesh.h"
#include "rig/pose.h"

typedef struct Character {
    RgsDocument *document;
    RgsDemo demo;
    RgsPose *pose;
} Character;

static void character_clear(Character *character)
{
    rgs_pose_free(character->pose);
    rgs_document_free(character->document);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Character, character_clear)

static Character build(RgsDemoDefinition definition)
{
    Character character = {.document = rgs_document_new()};
    rgs_document_begin(character.document);
    character.demo = rgs_demo_build(character.document, &definition);
    rgs_document_commit(character.document, "Demo", NULL);
    character.pose = rgs_pose_new(character.document);
    return character;
}

static RgsDemoDefinition coarse(void)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.detail = RGS_DEMO_COARSE;
    return definition;
}

static float length_of(const Character *character, RgsDemoClip clip)
{
    return rgs_clip_range(rgs_clip_get(character->document, character->demo.clips[clip])).end;
}

static void play(Character *character, RgsDemoClip clip, float share)
{
    rgs_pose_evaluate(character->pose, character->document, character->demo.clips[clip],
                      share * length_of(character, clip));
}

static mat4s world_of(const Character *character, RgsDemoJoint joint)
{
    return rgs_pose_world(character->pose, character->demo.joints[joint]);
}

static vec3s position_of(const Character *character, RgsDemoJoint joint)
{
    return rgs_pose_position(character->pose, character->demo.joints[joint]);
}

static vec3s mirrored(vec3s point)
{
    return (vec3s){{-point.x, point.y, point.z}};
}

static GBytes *floats_of(const Character *character, const RgsPrimitive *primitive, const char *semantic,
                         uint32_t target)
{
    return rgs_accessor_floats(
        rgs_accessor_get(character->document, rgs_primitive_attribute(primitive, semantic, target)));
}

static void skin_primitive(const Character *character, const RgsNode *node, const RgsPrimitive *primitive,
                           const mat4s *palette, GArray *points)
{
    g_autoptr(GBytes) positions = floats_of(character, primitive, "POSITION", 0);
    g_autoptr(GBytes) joints = floats_of(character, primitive, "JOINTS_0", 0);
    g_autoptr(GBytes) weights = floats_of(character, primitive, "WEIGHTS_0", 0);
    const size_t count = g_bytes_get_size(positions) / sizeof(vec3s);
    g_autofree vec3s *morphed = g_memdup2(g_bytes_get_data(positions, NULL), g_bytes_get_size(positions));
    const float *morphs =
        character->pose->weights + character->pose->weight_starts[rgs_id_slot(node->object.id)];
    for (uint32_t target = 0; target < node->weights->len; target++) {
        g_autoptr(GBytes) bytes = floats_of(character, primitive, "POSITION", target + 1);
        const vec3s *offsets = g_bytes_get_data(bytes, NULL);
        for (size_t i = 0; i < count; i++)
            morphed[i] = glms_vec3_muladds(offsets[i], morphs[target], morphed[i]);
    }
    const float *joint = g_bytes_get_data(joints, NULL);
    const float *weight = g_bytes_get_data(weights, NULL);
    for (size_t i = 0; i < count; i++) {
        vec3s point = {0};
        for (size_t k = 4 * i; k < 4 * i + 4; k++) {
            if (weight[k] > 0)
                point = glms_vec3_muladds(glms_mat4_mulv3(palette[(int)joint[k]], morphed[i], 1), weight[k],
                                          point);
        }
        g_array_append_val(points, point);
    }
}

// Every vertex in world space, as an engine would draw the present pose.
static GArray *skinned_points(const Character *character)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(vec3s));
    const RgsId nodes[] = {character->demo.body, character->demo.face};
    for (size_t n = 0; n < G_N_ELEMENTS(nodes); n++) {
        const RgsNode *node = rgs_node_get(character->document, nodes[n]);
        const RgsSkin *skin = rgs_skin_get(character->document, node->skin);
        g_autofree mat4s *palette = g_new(mat4s, skin->joints->len);
        for (uint32_t i = 0; i < skin->joints->len; i++)
            palette[i] = glms_mat4_mul(rgs_pose_world(character->pose, rgs_ids_at(skin->joints, i)),
                                       rgs_skin_inverse_bind(skin, i));
        const GArray *primitives = rgs_mesh_get(character->document, node->mesh)->primitives;
        for (uint32_t i = 0; i < primitives->len; i++)
            skin_primitive(character, node, &g_array_index(primitives, RgsPrimitive, i), palette, points);
    }
    return points;
}

static vec3s point_at(const GArray *points, uint32_t index)
{
    return g_array_index(points, vec3s, index);
}

static vec2s height_range(const GArray *points)
{
    vec2s range = {{INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < points->len; i++)
        range = (vec2s){{fminf(range.x, point_at(points, i).y), fmaxf(range.y, point_at(points, i).y)}};
    return range;
}

static gint64 point_key(vec3s point)
{
    gint64 key = 0;
    for (int axis = 0; axis < 3; axis++)
        key = key * 1000000 + lroundf(point.raw[axis] * 1e5F);
    return key;
}

static void test_is_symmetric(void)
{
    g_auto(Character) character = build(rgs_demo_default());
    for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++)
        assert_vec3_near(position_of(&character, rgs_demo_partner(joint)),
                         mirrored(position_of(&character, joint)), 0);
    g_assert_cmpfloat(position_of(&character, RGS_DEMO_HAND_L).x, >, 0.3);
    g_assert_cmpfloat(position_of(&character, RGS_DEMO_TOES_L).z, >, 0.1);

    g_autoptr(GArray) points = skinned_points(&character);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (uint32_t i = 0; i < points->len; i++)
        g_hash_table_add(keys, g_memdup2(&(gint64){point_key(point_at(points, i))}, sizeof(gint64)));
    for (uint32_t i = 0; i < points->len; i++)
        g_assert_true(g_hash_table_contains(keys, &(gint64){point_key(mirrored(point_at(points, i)))}));
    assert_near(height_range(points).x, 0, 0.001);
    assert_near(height_range(points).y, 1.8, 0.005);
}

static void test_walk_mirrors_itself(void)
{
    g_auto(Character) early = build(coarse());
    g_auto(Character) late = build(coarse());
    for (int step = 0; step <= 10; step++) {
        play(&early, RGS_DEMO_WALK, (float)step / 20);
        play(&late, RGS_DEMO_WALK, (float)step / 20 + 0.5F);
        const vec3s ahead = {
            {0, 0, position_of(&late, RGS_DEMO_HIPS).z - position_of(&early, RGS_DEMO_HIPS).z}};
        for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++)
            assert_vec3_near(position_of(&late, rgs_demo_partner(joint)),
                             glms_vec3_add(mirrored(position_of(&early, joint)), ahead), 1e-4);
    }
}

// Twice a key, so that what lies between keys is tested too.
static void test_feet_keep_to_the_ground(const void *data)
{
    const RgsDemoClip clip = (RgsDemoClip)GPOINTER_TO_INT(data);
    g_auto(Character) character = build(rgs_demo_default());
    const int steps = (int)lroundf(length_of(&character, clip) * 60);
    g_autoptr(GArray) before = NULL;
    for (int step = 0; step <= steps; step++) {
        play(&character, clip, (float)step / (float)steps);
        GArray *now = skinned_points(&character);
        float slide = 0;
        for (uint32_t i = 0; before && i < now->len; i++) {
            if (point_at(before, i).y < 0.0005F && point_at(now, i).y < 0.0005F)
                slide = fmaxf(slide, glms_vec3_distance(point_at(before, i), point_at(now, i)));
        }
        assert_near(height_range(now).x, 0, 0.001);
        g_assert_cmpfloat(slide, <, 0.001);
        g_clear_pointer(&before, g_array_unref);
        before = now;
    }
}

static void test_clips_loop(void)
{
    const float turns[RGS_DEMO_CLIP_COUNT] = {[RGS_DEMO_TURN] = 90};
    g_auto(Character) first = build(coarse());
    g_auto(Character) last = build(coarse());
    for (RgsDemoClip clip = 0; clip < RGS_DEMO_CLIP_COUNT; clip++) {
        play(&first, clip, 0);
        play(&last, clip, 1);
        const mat4s travel =
            glms_mat4_mul(world_of(&last, RGS_DEMO_HIPS), glms_mat4_inv(world_of(&first, RGS_DEMO_HIPS)));
        assert_near(rgs_rotation_angle(glms_mat4_quat(travel), glms_quat(glm_rad(turns[clip]), 0, 1, 0)), 0,
                    0.01);
        assert_near(travel.col[3].y, 0, 1e-5);
        g_assert_cmpint(travel.col[3].z > 0.5F, ==, clip != RGS_DEMO_WAVE);
        g_autoptr(GArray) start = skinned_points(&first);
        g_autoptr(GArray) end = skinned_points(&last);
        for (uint32_t i = 0; i < start->len; i++)
            assert_vec3_near(point_at(end, i), glms_mat4_mulv3(travel, point_at(start, i), 1), 1e-4);
    }
}

// The highest forward speed of the hips over the lowest.
static float unevenness(Character *character, RgsDemoClip clip)
{
    float slowest = INFINITY;
    float fastest = 0;
    for (int step = 0; step < 20; step++) {
        play(character, clip, (float)step / 20);
        const float from = position_of(character, RGS_DEMO_HIPS).z;
        play(character, clip, (float)(step + 1) / 20);
        slowest = fminf(slowest, position_of(character, RGS_DEMO_HIPS).z - from);
        fastest = fmaxf(fastest, position_of(character, RGS_DEMO_HIPS).z - from);
    }
    return fastest / slowest;
}

static void test_limp_is_uneven(void)
{
    g_auto(Character) character = build(coarse());
    g_assert_cmpfloat(unevenness(&character, RGS_DEMO_WALK), <, 1.01);
    g_assert_cmpfloat(unevenness(&character, RGS_DEMO_LIMP), >, 2.5);
}

static void test_wave_is_one_sided(void)
{
    g_auto(Character) character = build(coarse());
    play(&character, RGS_DEMO_WAVE, 0.5F);
    g_assert_cmpfloat(position_of(&character, RGS_DEMO_HAND_R).y, >, 1.5);
    g_assert_cmpfloat(position_of(&character, RGS_DEMO_HAND_L).y, <, 1);
    const RgsMesh *face =
        rgs_mesh_get(character.document, rgs_node_get(character.document, character.demo.face)->mesh);
    g_assert_cmpstr(face->target_names->pdata[1], ==, "brow_R");

    g_autoptr(GArray) raised = skinned_points(&character);
    character.pose->weights[character.pose->weight_starts[rgs_id_slot(character.demo.face)] + 1] = 0;
    g_autoptr(GArray) lowered = skinned_points(&character);
    float rise[2] = {0};
    for (uint32_t i = 0; i < raised->len; i++) {
        const bool is_right = point_at(lowered, i).x < position_of(&character, RGS_DEMO_HEAD).x;
        rise[is_right] = fmaxf(rise[is_right], point_at(raised, i).y - point_at(lowered, i).y);
    }
    assert_near(rise[0], 0, 0);
    g_assert_cmpfloat(rise[1], >, 0.01);
}

// Each bit of `choices` turns one option on.
static RgsDemoDefinition vary(GRand *random, uint32_t choices)
{
    RgsDemoDefinition definition = coarse();
    definition.axes_seed = choices & 1 ? choices : 0;
    definition.unit = choices & 2 ? 0.01F : 1;
    definition.armature_rotation = choices & 4 ? test_random_rotation(random) : glms_quat_identity();
    definition.facing = choices & 8 ? test_random_between(random, -180, 180) : 0;
    definition.position = choices & 16 ? (vec3s){{3, 0.5F, -2}} : glms_vec3_zero();
    definition.nameless = choices & 32;
    definition.has_root = choices & 64;
    definition.posed_rest = choices & 128;
    definition.negative_side = choices & 256;
    definition.two_skins = choices & 512;
    return definition;
}

static void assert_options_took(const Character *character, const RgsDemoDefinition *definition,
                                const Character *plain)
{
    const RgsNode *head = rgs_node_get(character->document, character->demo.joints[RGS_DEMO_HEAD]);
    assert_near(glms_vec3_norm(head->rest.translation) * definition->unit, 0.101, 0.001);
    g_assert_cmpint(!head->object.name, ==, definition->nameless);
    const RgsNode *toes = rgs_node_get(character->document, character->demo.joints[RGS_DEMO_TOES_R]);
    g_assert_cmpint(rgs_rotation_angle(toes->rest.rotation, glms_quat_identity()) > 1, ==,
                    definition->axes_seed != 0);
    g_assert_cmpint(glms_mat4_det(world_of(character, RGS_DEMO_TOES_R)) < 0, ==, definition->negative_side);
    g_assert_cmpint(character->demo.root != RGS_NONE, ==, definition->has_root);
    g_assert_cmpuint(rgs_document_slots(character->document, RGS_KIND_SKIN), ==, 1U + definition->two_skins);
    const float hand = position_of(character, RGS_DEMO_HAND_R).y - definition->position.y;
    g_assert_cmpint(fabsf(hand - position_of(plain, RGS_DEMO_HAND_R).y) > 0.001F, ==, definition->posed_rest);
}

static void test_options_do_not_show(void)
{
    GRand *random = test_random(1);
    g_auto(Character) plain = build(coarse());
    for (uint32_t round = 0; round < 24; round++) {
        const RgsDemoDefinition definition = vary(random, round < 10 ? 1U << round : g_rand_int(random));
        g_auto(Character) varied = build(definition);
        rgs_pose_evaluate(plain.pose, plain.document, RGS_NONE, 0);
        assert_options_took(&varied, &definition, &plain);
        const mat4s place =
            glms_rotate_y(glms_translate_make(definition.position), glm_rad(definition.facing));
        for (RgsDemoClip clip = 0; clip < RGS_DEMO_CLIP_COUNT; clip++) {
            const float share = test_random_between(random, 0, 1);
            play(&plain, clip, share);
            play(&varied, clip, share);
            g_autoptr(GArray) want = skinned_points(&plain);
            g_autoptr(GArray) got = skinned_points(&varied);
            for (uint32_t i = 0; i < want->len; i++)
                assert_vec3_near(point_at(got, i), glms_mat4_mulv3(place, point_at(want, i), 1), 2e-5);
        }
    }
}

static void test_materials_are_plausible(void)
{
    g_auto(Character) character = build(coarse());
    g_assert_cmpuint(rgs_document_slots(character.document, RGS_KIND_MATERIAL), ==, 3);
    for (uint32_t slot = 0; slot < 3; slot++) {
        const RgsMaterial *material = rgs_material_at(character.document, slot);
        const vec3s color = {{material->base_color[0], material->base_color[1], material->base_color[2]}};
        assert_near(glms_vec3_dot(color, (vec3s){{0.2126F, 0.7152F, 0.0722F}}), 0.44, 0.41);
        g_assert_cmpfloat(1 - glms_vec3_min(color) / glms_vec3_max(color), <, 0.8);
        assert_near(material->roughness, 0.55, 0.35);
        assert_near(material->metallic, 0, 0);
    }
}

static RgsDocument *run_new(bool with_demo)
{
    RgsDocument *document = rgs_document_new();
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("new", NULL));
    g_autoptr(RgsReport) report = rgs_report_new();
    g_assert_true(!with_demo || rgs_call_add(call, "demo", NULL, NULL));
    g_assert_true(rgs_call_run(call, document, report, NULL));
    g_assert_cmpuint(rgs_document_slots(document, RGS_KIND_SCENE), ==, 1);
    return document;
}

static void test_new_command(void)
{
    g_autoptr(RgsDocument) empty = run_new(false);
    g_assert_cmpuint(rgs_document_slots(empty, RGS_KIND_NODE), ==, 0);
    g_autoptr(RgsDocument) demo = run_new(true);
    const char *const names[] = {"Walk", "Limp", "Turn", "Wave"};
    for (uint32_t slot = 0; slot < G_N_ELEMENTS(names); slot++)
        g_assert_cmpstr(rgs_clip_at(demo, slot)->object.name, ==, names[slot]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/demo/is-symmetric", test_is_symmetric);
    g_test_add_func("/demo/walk-mirrors-itself", test_walk_mirrors_itself);
    g_test_add_func("/demo/clips-loop", test_clips_loop);
    g_test_add_func("/demo/limp-is-uneven", test_limp_is_uneven);
    g_test_add_func("/demo/wave-is-one-sided", test_wave_is_one_sided);
    g_test_add_func("/demo/options-do-not-show", test_options_do_not_show);
    g_test_add_func("/demo/materials-are-plausible", test_materials_are_plausible);
    g_test_add_func("/demo/new-command", test_new_command);
    g_test_add_data_func("/demo/feet/walk", GINT_TO_POINTER(RGS_DEMO_WALK), test_feet_keep_to_the_ground);
    g_test_add_data_func("/demo/feet/limp", GINT_TO_POINTER(RGS_DEMO_LIMP), test_feet_keep_to_the_ground);
    g_test_add_data_func("/demo/feet/turn", GINT_TO_POINTER(RGS_DEMO_TURN), test_feet_keep_to_the_ground);
    g_test_add_data_func("/demo/feet/wave", GINT_TO_POINTER(RGS_DEMO_WAVE), test_feet_keep_to_the_ground);
    return g_test_run();
}
