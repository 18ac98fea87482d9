// What engines get of controls, and what a saved file keeps of them.
#include "support/controls.h"

#include "document/keying.h"
#include "support/scene.h"

#include <string.h>

static size_t size_of(const char *path)
{
    return g_bytes_get_size(test_read(path));
}

static void assert_three_agrees(const TestRig *rig, const char *path)
{
    const float time = test_rig_time(rig, 0.37F);
    const vec3s *places = test_three_places(path, rgs_id_slot(rig->clip), time);
    g_autoptr(RgsPose) pose = rgs_pose_new(rig->document);
    rgs_pose_evaluate(pose, rig->document, rig->clip, time);
    float most = 0;
    for (uint32_t slot = 0; slot < rgs_document_slots(rig->plain, RGS_KIND_NODE); slot++)
        most = fmaxf(most, glms_vec3_distance(places[slot], glms_vec3(pose->world[slot].col[3])) /
                               fmaxf(rig->size / 2, 1));
    g_test_message("three %.4f mm", (double)most * 1000);
    g_assert_cmpfloat(most, <, TEST_MILLIMETRE);
}

static void test_save_and_open(const TestRig *rig)
{
    test_rig_animate(rig);
    test_run(rig->document, "set --select 'isSpine isFK' --channel rz --value 5");
    const char *path = test_save(rig->document, "first.glb");
    if (rig->is_valid)
        assert_valid(path, NULL);
    assert_three_agrees(rig, path);
    RgsDocument *opened = test_open(path);
    g_assert_cmpfloat(test_clip_gap(rig, rig->document, opened, 0, 1), ==, 0);
    assert_same_bytes(path, test_save(opened, "same.glb"));
    test_run(opened, "ik remove --discard");
    g_assert_cmpfloat(test_clip_gap(rig, rig->plain, test_open(test_save(opened, "discarded.glb")), 0, 1), <,
                      1e-5);
}

static void test_remove(const TestRig *rig)
{
    test_rig_animate(rig);
    g_autoptr(RgsDocument) baked = rgs_document_fork(rig->document);
    test_run(baked, "ik remove");
    g_assert_cmpfloat(test_clip_gap(rig, rig->document, baked, 0, 1), <, TEST_MILLIMETRE);
    const json_t *json = test_read_json(test_save(baked, "baked.glb"));
    g_assert_cmpuint(json_array_size(json_object_get(json, "nodes")), ==,
                     rgs_document_slots(rig->plain, RGS_KIND_NODE));
}

static RgsDocument *open_crouch(const char *path)
{
    RgsDocument *document = test_open(path);
    test_run(document, "ik add");
    test_run(document, "ik match --to ik --clip Walk --select isLeg");
    test_run(document, "key --clip Walk --time 0 --node hips_fk --channel ty --value -0.2");
    return document;
}

static void test_no_growth(void)
{
    const char *const sources[] = {test_demo_file("hero.glb"), test_demo_with_unknown_extension("odd.gltf")};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        const char *path = test_save(open_crouch(sources[i]), "saved.glb");
        const size_t first = size_of(path);
        for (int round = 0; round < 4; round++) {
            RgsDocument *document = test_open(path);
            test_run(document, "rename --node %s --name %s", round % 2 ? "HEAD" : "head",
                     round % 2 ? "head" : "HEAD");
            test_save(document, "saved.glb");
            g_assert_cmpuint(size_of(path), <=, first + 16);
        }
        assert_valid(path, NULL);
    }
}

// A control that goes back to zero must take its mark off the joint, which itself is not edited.
static void test_rest(void)
{
    RgsDocument *document = test_open(test_demo_file("hero.glb"));
    test_run(document, "ik add");
    test_run(document, "set --node hips_fk --channel tx --value 2");
    const char *path = test_save(document, "moved.glb");
    g_assert_cmpstr(test_json_at(test_read_json(path), "nodes/0/translation"), ==, "[2,0.98,0]");
    document = test_open(path);
    g_assert_cmpstr(test_get(document, "--node hips --channel tx"), ==, "0");
    test_run(document, "set --node hips_fk --channel tx --value 0");
    const json_t *json = test_read_json(test_save(document, "back.glb"));
    g_assert_cmpstr(test_json_at(json, "nodes/0/translation"), ==, "[0,0.98,0]");
    g_assert_cmpstr(test_json_at(json, "animations/0/extras/rigstep/driven"), ==, "missing");
}

// The controls must not act twice.
static void test_changed_elsewhere(void)
{
    const RgsDocument *document = open_crouch(test_demo_file("hero.glb"));
    json_t *json = test_read_json(test_save(document, "hero.gltf"));
    json_object_del(json_array_get(json_object_get(json, "animations"), 0), "extras");
    g_assert_cmpint(json_dump_file(json, test_scratch("hero.gltf"), 0), ==, 0);
    RgsDocument *opened = test_open(test_scratch("hero.gltf"));
    g_assert_cmpstr(test_get(opened, "--clip Walk --time 0 --node hips_fk --channel ty"), ==, "0");
    const RgsId walk = test_find(document, RGS_KIND_CLIP, "Walk");
    const TestRig rig = {test_open(test_demo_file("plain.glb")), .clip = walk, .range = {0, 1}};
    g_assert_cmpfloat(test_clip_gap(&rig, document, opened, 0, 1), <, TEST_MILLIMETRE);
}

static void test_runtime(void)
{
    RgsDocument *document = open_crouch(test_demo_file("hero.glb"));
    test_run(document, "key --clip Wave --time 0 --node hips_fk --channel tz --value 0 --tangent linear");
    test_run(document, "key --clip Wave --time 1 --node hips_fk --channel tz --value 3 --tangent linear");
    const RgsReport *report = test_run(document, "travel --clip Wave --seconds 1 --fps 30");
    assert_near(json_number_value(json_array_get(json_object_get(report->json, "translation"), 2)), 3, 0.05);
}

static void test_dense_keys_do_not_multiply(void)
{
    RgsDocument *document = test_open(test_demo_file("hero.glb"));
    test_run(document, "ik add");
    test_run(document, "key --clip Walk --time 0.05 --node head --channel rz --value 2147483647");
    test_run(document, "key --clip Walk --time 0.05 --node head_fk --channel ry --value 1000");
    const RgsId clip = test_find(document, RGS_KIND_CLIP, "Walk"),
                head = test_find(document, RGS_KIND_NODE, "head");
    const uint64_t before =
        rgs_clip_find_track(rgs_clip_get(document, clip), head, RGS_PROPERTY_ROTATION)->key_count;
    g_assert_cmpuint(before, >, 4000);
    test_run(document, "ik remove");
    g_assert_cmpuint(
        rgs_clip_find_track(rgs_clip_get(document, clip), head, RGS_PROPERTY_ROTATION)->key_count, <,
        2 * before);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/ik-files/no-growth", test_no_growth);
    g_test_add_func("/ik-files/rest", test_rest);
    g_test_add_func("/ik-files/changed-elsewhere", test_changed_elsewhere);
    g_test_add_func("/ik-files/runtime", test_runtime);
    g_test_add_func("/ik-files/dense-keys", test_dense_keys_do_not_multiply);
    test_add_for_rigs("/ik-files/remove", test_remove);
    test_add_for_rigs("/ik-files/save", test_save_and_open);
    return g_test_run();
}
