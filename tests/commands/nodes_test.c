#include "document/accessor.h"
#include "document/mesh.h"
#include "rig/pose.h"
#include "support/edits.h"

static const RgsNode *node_named(const RgsDocument *document, const char *name)
{
    return rgs_node_get(document, test_find(document, RGS_KIND_NODE, name));
}

static GBytes *attribute(const RgsDocument *document, const RgsNode *node, const char *semantic)
{
    const RgsPrimitive *primitive =
        &g_array_index(rgs_mesh_get(document, node->mesh)->primitives, RgsPrimitive, 0);
    return rgs_accessor_floats(rgs_accessor_get(document, rgs_primitive_attribute(primitive, semantic, 0)));
}

// Where the vertices of a node's first primitive are, half a second into a clip.
static GArray *skinned(const RgsDocument *document, const char *name, const char *clip)
{
    const RgsNode *node = node_named(document, name);
    const RgsSkin *skin = rgs_skin_get(document, node->skin);
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    rgs_pose_evaluate(pose, document, test_find(document, RGS_KIND_CLIP, clip), 0.5F);
    g_autoptr(GBytes) position_bytes = attribute(document, node, "POSITION");
    g_autoptr(GBytes) joint_bytes = attribute(document, node, "JOINTS_0");
    g_autoptr(GBytes) weight_bytes = attribute(document, node, "WEIGHTS_0");
    const vec3s *positions = g_bytes_get_data(position_bytes, NULL);
    const float *joints = g_bytes_get_data(joint_bytes, NULL);
    const float *weights = g_bytes_get_data(weight_bytes, NULL);
    GArray *points = g_array_new(FALSE, TRUE, sizeof(vec3s));
    g_array_set_size(points, (guint)(g_bytes_get_size(position_bytes) / sizeof(vec3s)));
    for (size_t i = 0; i < (size_t)points->len * 4; i++) {
        const uint32_t joint = weights[i] > 0 ? (uint32_t)joints[i] : 0;
        const mat4s matrix = glms_mat4_mul(rgs_pose_world(pose, rgs_ids_at(skin->joints, joint)),
                                           rgs_skin_inverse_bind(skin, joint));
        vec3s *point = &g_array_index(points, vec3s, i / 4);
        *point = glms_vec3_muladds(glms_mat4_mulv3(matrix, positions[i / 4], 1), weights[i], *point);
    }
    return points;
}

// Takes both over.
static void assert_same_points(GArray *got, GArray *want, vec3s offset)
{
    g_assert_cmpuint(got->len, ==, want->len);
    for (uint32_t i = 0; i < got->len; i++)
        assert_vec3_near(g_array_index(got, vec3s, i), glms_vec3_add(g_array_index(want, vec3s, i), offset),
                         1e-5);
    g_array_unref(got);
    g_array_unref(want);
}

static void test_adding_and_renaming(void)
{
    RgsDocument *document = test_open(test_write_json("bare.gltf", "{'asset':{'version':'2.0'}}"));
    test_run(document, "add --name A --at 1,2,-3");
    test_run(document, "add --parent A");
    test_run(document, "rename --node A --name 'Bob’s / \"hat\"'");
    test_refuse(document, "add --name Node", "there is a node 'Node' already");
    test_refuse(document, "rename --node @0 --name Node", "already");
    test_refuse(document, "add --at 1,2", "three numbers");
    const char *path = test_save(document, "added.gltf");
    g_assert_cmpstr(test_json_at(test_read_json(path), "nodes"), ==,
                    "[{'name':'Bob’s / \\'hat\\'','children':[1],'translation':[1,2,-3]},{'name':'Node'}]");
    document = test_open(path);
    test_run(document, "delete --node Node --node @0");
    g_assert_cmpstr(test_json_at(test_read_json(test_save(document, "empty.gltf")), "nodes"), ==, "missing");
    assert_valid(path, test_scratch("empty.gltf"), NULL);
}

// No clip moves these joints against their parents, so nothing may look different.
static void test_a_joint_hands_its_vertices_up(void)
{
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    test_run(
        document,
        "key --clip Bend --time 0 --node spine --node hand_L --node forearm_R --node shin_L --channel rx --value 40");
    const RgsDocument *before = test_open(test_save(document, "before.glb"));
    const RgsReport *report = test_run(document, "delete --node fingers_L --node fingertips_L --node neck");
    g_assert_cmpstr(test_json_at(report->json, "deleted"), ==, "4");
    g_assert_cmpuint(report->warnings->len, ==, 1);
    const char *path = test_save(document, "after.glb");
    const RgsDocument *after = test_open(path);
    g_assert_cmpuint(rgs_skin_at(after, 0)->joints->len, ==, rgs_skin_at(before, 0)->joints->len - 4);
    assert_same_points(skinned(after, "Body", "Bend"), skinned(before, "Body", "Bend"), glms_vec3_zero());
    assert_same_points(skinned(after, "Face", "Bend"), skinned(before, "Face", "Bend"), glms_vec3_zero());
    test_refuse(document, "delete --node hips", "no joint above it can take over");
    assert_valid(path, NULL);
}

static void test_what_nothing_uses_goes_too(void)
{
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    test_run(document, "delete --node Body --node Face");
    const char *skeleton = test_save(document, "skeleton.glb");
    test_run(document, "delete --node hips");
    const char *nothing = test_save(document, "nothing.glb");
    static const char *const arrays[] = {"meshes",     "skins",     "materials", "nodes",
                                         "animations", "accessors", "buffers"};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        g_assert_cmpint(json_object_get(test_read_json(skeleton), arrays[i]) != NULL, ==, i > 2);
        g_assert_null(json_object_get(test_read_json(nothing), arrays[i]));
    }
    g_assert_cmpuint(rgs_document_slots(test_open(nothing), RGS_KIND_CLIP), ==, 4);
    assert_valid(skeleton, nothing, NULL);
}

static void test_placeholders_keep_the_numbers(void)
{
    RgsDocument *document = test_open(test_demo_with_unknown_extension("demo.gltf"));
    test_run(document, "delete --node hand_L --node Face");
    const char *first = test_save(document, "first.glb");
    const json_t *json = test_read_json(first);
    g_assert_cmpstr(test_json_at(json, "nodes/8"), ==, "{'extras':{'rigstep':{'deleted':true}}}");
    g_assert_cmpstr(test_json_at(json, "nodes/20/name"), ==, "'fingers_R'");
    document = test_open(first);
    g_assert_null(rgs_node_at(document, 8));
    test_run(document, "add --name Gone");
    test_run(document, "add --name hand_L");
    test_run(document, "delete --node Gone --node hand_R");
    const char *second = test_save(document, "second.glb");
    g_assert_cmpstr(test_json_at(test_read_json(second), "nodes/29"), ==, "{'name':'hand_L'}");
    document = test_open(second);
    test_run(document, "delete --node hips --node Body");
    const char *third = test_save(document, "third.glb");
    g_assert_null(rgs_skin_at(test_open(third), 0));
    g_assert_cmpuint(json_array_size(json_object_get(test_read_json(third), "nodes")), ==, 30);
    assert_valid(first, second, third, NULL);
}

static void test_a_copied_character_is_its_own(void)
{
    const char *source = test_demo_file("demo.glb");
    RgsDocument *document = test_open(source);
    test_run(document, "key --clip Walk --time 0 --node head --channel visibility");
    test_run(document, "duplicate --node hips --node Body --name twin --keys");
    test_run(document, "keys offset --clip Walk --node twin --channel tx --by 2");
    const char *path = test_save(document, "twins.glb");
    document = test_open(path);
    g_assert_cmpuint(node_named(document, "Body_2")->mesh, ==, node_named(document, "Body")->mesh);
    assert_same_points(skinned(document, "Body_2", "Walk"), skinned(document, "Body", "Walk"),
                       (vec3s){{2, 0, 0}});
    test_run(document, "delete --node hand_L_2");
    const RgsDocument *after = test_open(test_save(document, "maimed.glb"));
    assert_same_points(skinned(after, "Body", "Walk"), skinned(test_open(source), "Body", "Walk"),
                       glms_vec3_zero());
    assert_valid(path, test_scratch("maimed.glb"), NULL);
}

static void test_copies_get_names_of_their_own(void)
{
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    test_run(document, "channel add --node head --name blink --default 0.5");
    test_run(document, "add --name head_2");
    const RgsReport *report = test_run(document, "duplicate --node head --node neck --node Face --name top");
    g_assert_cmpstr(test_json_at(report->json, "nodes"), ==, "['top','neck_2','Face_2']");
    g_assert_cmpuint(node_named(document, "chest/neck_2/top")->children->len, ==, 0);
    g_assert_cmpuint(node_named(document, "Face_2")->skin, ==, node_named(document, "Face")->skin);
    g_assert_cmpstr(test_json_at(test_run(document, "duplicate --node head")->json, "nodes"), ==,
                    "['head_3']");
    g_assert_cmpstr(test_get(test_open(test_save(document, "copies.glb")), "--node top --channel blink"), ==,
                    "0.5");
    test_refuse(document, "duplicate --node head --name a --name b", "more names than nodes");
    test_refuse(document, "duplicate --node head --node neck --name a --name a", "already");
    assert_valid(test_scratch("copies.glb"), NULL);
}

static void test_the_knight_loses_its_controls(void)
{
    const char *source = test_asset("characters/kaykit_knight.glb");
    if (!source)
        return;
    RgsDocument *document = test_open(source);
    const RgsReport *report =
        test_run(document, "delete --node kneeIK.l --node kneeIK.r --node elbowIK.l --node handIK.r");
    g_assert_cmpstr(test_json_at(report->json, "reweighted"), ==, "0");
    const char *path = test_save(document, "knight.glb");
    assert_same_points(skinned(test_open(path), "Knight_Body", "Running_A"),
                       skinned(test_open(source), "Knight_Body", "Running_A"), glms_vec3_zero());
    g_assert_cmpuint(g_bytes_get_size(test_read(path)), <, g_bytes_get_size(test_read(source)));
    rgs_document_undo(document);
    assert_same_bytes(test_save(document, "undone.glb"), source);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nodes/adding-and-renaming", test_adding_and_renaming);
    g_test_add_func("/nodes/a-joint-hands-its-vertices-up", test_a_joint_hands_its_vertices_up);
    g_test_add_func("/nodes/what-nothing-uses-goes-too", test_what_nothing_uses_goes_too);
    g_test_add_func("/nodes/placeholders-keep-the-numbers", test_placeholders_keep_the_numbers);
    g_test_add_func("/nodes/a-copied-character-is-its-own", test_a_copied_character_is_its_own);
    g_test_add_func("/nodes/copies-get-names-of-their-own", test_copies_get_names_of_their_own);
    g_test_add_func("/nodes/the-knight-loses-its-controls", test_the_knight_loses_its_controls);
    return g_test_run();
}
