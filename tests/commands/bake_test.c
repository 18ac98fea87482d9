// The bake command, on the demo character however it is rigged and edited.
#include "commands/call.h"
#include "demo/demo.h"
#include "support/baking.h"
#include "support/edits.h"

static RgsDocument *build_demo(int variant)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.detail = RGS_DEMO_COARSE;
    definition.has_root = variant & 1;
    definition.negative_side = variant & 2;
    if (variant & 4) {
        definition.axes_seed = 7;
        definition.unit = 0.01F;
        definition.armature_rotation = test_random_rotation(test_random(3));
        definition.facing = 130;
        definition.position = (vec3s){{5, 0, 3}};
        definition.nameless = definition.posed_rest = definition.two_skins = true;
    }
    RgsDocument *document = rgs_document_new();
    rgs_document_begin(document);
    rgs_demo_build(document, &definition);
    rgs_document_commit(document, "Build", NULL);
    return document;
}

static void test_any_rig_plays_mirrored_and_with_any_motion(void)
{
    for (int variant = 0; variant < 8; variant++) {
        g_autoptr(RgsDocument) document = build_demo(variant);
        g_autoptr(RgsRig) rig = test_bake(document, RGS_BAKE_DEFAULTS);
        test_run(document, "mirror");
        for (uint32_t flags = 0; flags <= (RGS_MOTION_ALL | RGS_MIRRORED); flags++) {
            const uint32_t index = (flags + flags / 4 + (uint32_t)variant) % RGS_DEMO_CLIP_COUNT;
            const RgsClip *clip =
                rgs_clip_at(document, index + (flags & RGS_MIRRORED ? RGS_DEMO_CLIP_COUNT : 0));
            g_assert_cmpfloat(
                test_baked_distance(document, clip, rig, rgs_rig_animation(rig, index), flags, 6), <, 5e-4);
        }
    }
}

static void test_travel_on_the_hips_is_what_root_motion_would_give(void)
{
    for (int variant = 0; variant < 8; variant++) {
        g_autoptr(RgsDocument) document = build_demo(variant);
        g_autoptr(RgsRig) raw = test_bake(document, RGS_BAKE_DEFAULTS);
        test_run(document, "root-motion");
        g_autoptr(RgsRig) extracted = test_bake(document, RGS_BAKE_DEFAULTS);
        for (uint32_t i = 0; i < 2 * RGS_DEMO_CLIP_COUNT; i++) {
            const uint32_t flags = RGS_MOTION_GROUND | (i % 2 ? RGS_MIRRORED : 0);
            RgsMotion got, want;
            rgs_animation_motion(rgs_rig_animation(raw, i / 2), 0.2F, 0.7F, 2, flags, &got);
            rgs_animation_motion(rgs_rig_animation(extracted, i / 2), 0.2F, 0.7F, 2, flags, &want);
            assert_near(glm_vec3_distance(got.translation, want.translation), 0, 1e-3);
            assert_near(got.turn[1], want.turn[1], 1e-3);
        }
    }
}

static void test_authored_curves_play_as_they_are_drawn(void)
{
    RgsDocument *document = test_open(test_demo_file("hero.glb"));
    static const char *const tangents[] = {"auto", "step", "linear", "flat"};
    GRand *random = test_random(4);
    for (int i = 0; i < 48; i++) {
        static const char *const nodes[] = {"hips", "chest", "upper_arm_L", "shin_R"};
        static const char *const channels[] = {"rx", "ry", "rz", "ty"};
        test_run(document, "key --clip Drawn --time %g --node %s --channel %s --value %g --tangent %s",
                 g_rand_int_range(random, 0, 16) / 8.0, nodes[i % 4], channels[i / 4 % 4],
                 g_rand_double_range(random, -1, 1) * (i / 4 % 4 < 3 ? 200 : 0.3),
                 tangents[g_rand_int_range(random, 0, 4)]);
    }
    g_autoptr(RgsRig) rig = test_bake(document, RGS_BAKE_DEFAULTS);
    const RgsClip *clip = rgs_clip_get(document, test_find(document, RGS_KIND_CLIP, "Drawn"));
    const RgsAnimation *animation = rgs_rig_find_animation(rig, "Drawn");
    g_assert_cmpfloat(test_baked_distance(document, clip, rig, animation, 0, 1000), <, 7e-4);
    g_assert_cmpfloat(rgs_bake_error(document, clip, rig, animation, 1.8F), <, 7e-4);
}

static RgsReport *try_bake(RgsDocument *document, const char *name, GError **error)
{
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("bake", NULL));
    call->output = g_strdup(test_scratch(name));
    g_autoptr(RgsReport) report = rgs_report_new();
    return rgs_call_run(call, document, report, error) ? g_steal_pointer(&report) : NULL;
}

static void test_the_report_and_the_file(void)
{
    RgsDocument *document = test_open(test_demo_file("hero.glb"));
    test_run(document, "clip new --name Empty");
    rgs_document_begin(document);
    rgs_clip_add_event(rgs_clip_edit(document, test_find(document, RGS_KIND_CLIP, "Walk")), 9, "late");
    rgs_document_commit(document, "Event", NULL);
    const uint64_t revision = rgs_document_revision(document);
    g_autoptr(RgsReport) report = try_bake(document, "a.rgs", NULL);
    rgs_report_free(try_bake(document, "b.RGS", NULL));
    assert_same_bytes(test_scratch("a.rgs"), test_scratch("b.RGS"));
    g_assert_cmpuint(rgs_document_revision(document), ==, revision);
    g_assert_cmpstr(test_json_at(report->json, "clips/0/carrier"), ==, "'hips'");
    g_assert_cmpstr(test_json_at(report->json, "clips/4/carrier"), ==, "null");
    g_assert_cmpuint(report->warnings->len, ==, 1);
    g_assert_nonnull(strstr(report->warnings->pdata[0], "'late' at 9 s is outside the keys of 'Walk'"));

    size_t size = 0;
    const void *bytes = g_bytes_get_data(test_read(test_scratch("a.rgs")), &size);
    g_autoptr(RgsRig) rig = rgs_rig_load(bytes, size, NULL, NULL);
    const RgsAnimation *walk = rgs_rig_find_animation(rig, "Walk");
    g_assert_cmpfloat(rgs_animation_event(walk, 0).time, ==, rgs_animation_info(walk).duration);
    const json_t *entry = json_array_get(json_object_get(report->json, "clips"), 0);
    g_assert_cmpint(json_integer_value(json_object_get(entry, "bytes")), >=,
                    (int64_t)rgs_animation_info(walk).bytes);
    const float seen = test_baked_distance(document, rgs_clip_at(document, 0), rig, walk, 0, 300);
    assert_near(json_number_value(json_object_get(entry, "error")) / seen, 1, 0.5);

    g_autoptr(GError) error = NULL;
    g_assert_null(try_bake(document, "a.glb", &error));
    assert_error_holds(error, "ends in .rgs");
}

static void test_an_empty_scene_is_a_rig_with_nothing(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    g_autoptr(RgsRig) rig = test_bake(document, RGS_BAKE_DEFAULTS);
    g_autoptr(RgsLocalPose) pose = rgs_local_pose_new(rig);
    g_assert_cmpuint(rgs_rig_joint_count(rig), ==, 0);
    g_assert_cmpint(rgs_local_pose_blend(pose, NULL, NULL, 0), ==, RGS_OK);
    g_assert_cmpint(rgs_local_pose_mirror(pose), ==, RGS_NOT_SYMMETRIC);
    rgs_local_pose_to_model(pose, NULL, NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bake/any-rig-plays-mirrored-and-with-any-motion",
                    test_any_rig_plays_mirrored_and_with_any_motion);
    g_test_add_func("/bake/travel-on-the-hips-is-what-root-motion-would-give",
                    test_travel_on_the_hips_is_what_root_motion_would_give);
    g_test_add_func("/bake/authored-curves-play-as-they-are-drawn",
                    test_authored_curves_play_as_they_are_drawn);
    g_test_add_func("/bake/the-report-and-the-file", test_the_report_and_the_file);
    g_test_add_func("/bake/an-empty-scene-is-a-rig-with-nothing", test_an_empty_scene_is_a_rig_with_nothing);
    return g_test_run();
}
