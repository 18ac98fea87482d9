// Clips on the same skeleton.
#include "support/retargeting.h"

#include "document/mesh.h"
#include "rig/controls.h"

#define MILLIMETRE 1e-3

static void prefix_nodes(RgsDocument *document, const char *prefix)
{
    rgs_document_begin(document);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        RgsObject *node = rgs_document_edit(document, rgs_id_make(RGS_KIND_NODE, slot));
        g_autofree char *name = g_strconcat(prefix, node->name, NULL);
        rgs_object_set_name(node, name);
    }
    rgs_document_commit(document, "Rename", NULL);
}

static RgsId bind_clip(const TestActor *source, RgsDemoClip clip, const TestActor *target)
{
    const RgsMapping *mapping = test_mapping(source->document, target->document);
    g_assert_true(rgs_mapping_is_binding(mapping));
    return test_carry_with(mapping, source->document, source->demo.clips[clip], target->document);
}

static void assert_same_keys(const RgsClip *got, const RgsClip *want)
{
    for (uint32_t i = 0; i < want->tracks->len; i++) {
        const RgsTrack *wanted = rgs_clip_track(want, i);
        const RgsTrack *track = rgs_clip_find_track(got, wanted->object, wanted->property);
        g_assert_nonnull(track);
        g_assert_true(g_bytes_equal(track->times, wanted->times) &&
                      g_bytes_equal(track->values, wanted->values));
    }
}

static void test_prefixes_and_rest_poses(void)
{
    const char *const prefixes[][2] = {
        {"mixamorig7:", "mixamorig_"}, {"mixamorig:", ""}, {"", "hero:Bip01 "}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(prefixes); i++) {
        const RgsDemoDefinition definition = i % 2 ? test_awkward_definition() : rgs_demo_default();
        const TestActor source = test_actor(definition);
        const TestActor target = test_actor(definition);
        prefix_nodes(source.document, prefixes[i / 2][0]);
        prefix_nodes(target.document, prefixes[i / 2][1]);
        test_strip_to_motion(source.document, source.demo.clips[RGS_DEMO_TURN], 2.5F);
        const RgsId clip = bind_clip(&source, RGS_DEMO_TURN, &target);
        assert_same_keys(rgs_clip_get(target.document, clip),
                         rgs_clip_get(target.document, target.demo.clips[RGS_DEMO_TURN]));
    }
}

static void test_other_surroundings(void)
{
    RgsDemoDefinition definitions[] = {rgs_demo_default(), rgs_demo_default(), rgs_demo_default(),
                                       test_awkward_definition(), test_awkward_definition()};
    definitions[1].has_root = true;
    definitions[2].unit = 0.01F;
    definitions[4].facing = 90;
    definitions[4].position = (vec3s){{5, 0, 3}};
    for (size_t from = 0; from < G_N_ELEMENTS(definitions); from++) {
        for (size_t to = 0; to < G_N_ELEMENTS(definitions); to++) {
            const TestActor source = test_actor(definitions[from]);
            const TestActor target = test_actor(definitions[to]);
            const RgsId clip = bind_clip(&source, RGS_DEMO_TURN, &target);
            g_test_message("%zu to %zu", from, to);
            assert_near(test_demo_gap(&target, clip, target.demo.clips[RGS_DEMO_TURN]), 0, MILLIMETRE);
        }
    }
}

static void test_travel_on_a_root_that_the_target_lacks(void)
{
    const TestActor source = test_actor(rgs_demo_default());
    const TestActor target = test_actor(test_awkward_definition());
    test_run(source.document, "root-motion --clip Turn");
    const RgsId clip = bind_clip(&source, RGS_DEMO_TURN, &target);
    assert_near(test_demo_gap(&target, clip, target.demo.clips[RGS_DEMO_TURN]), 0, 2 * MILLIMETRE);
}

static void test_other_proportions(void)
{
    const TestActor source = test_actor(rgs_demo_default());
    const TestActor target = test_actor(rgs_demo_default());
    for (int side = 0; side < 2; side++) {
        test_stretch(target.document, target.demo.joints[side ? RGS_DEMO_SHIN_R : RGS_DEMO_SHIN_L], 0.6F);
        test_stretch(target.document, target.demo.joints[side ? RGS_DEMO_HAND_R : RGS_DEMO_HAND_L], 1.3F);
    }
    test_stretch(target.document, target.demo.joints[RGS_DEMO_HIPS], 1 - 0.4F * 0.43F / 0.98F);
    const TestPlay walk = {test_actor(rgs_demo_default()).document, source.demo.clips[RGS_DEMO_WALK]};
    test_strip_to_motion(source.document, walk.clip, 0.2F);
    const TestPlay carried = {target.document, bind_clip(&source, RGS_DEMO_WALK, &target)};
    const TestLimbErrors errors = test_limb_errors(walk, carried);
    assert_near(errors.stretch, 0, 1e-4);
    assert_near(errors.arms, 0, 0.01);
    TestFooting before;
    TestFooting after;
    test_footing(walk, carried, &before, &after);
    assert_near(after.skate, before.skate, 0.02);
    assert_near(after.height, 0, 0.01);
}

static void test_morphs_and_events(void)
{
    const TestActor source = test_actor(rgs_demo_default());
    test_run(source.document, "event add --clip Wave --name hello --time 0.5");
    for (uint32_t seed = 0; seed < 2; seed++) {
        RgsDemoDefinition definition = rgs_demo_default();
        definition.axes_seed = seed;
        const TestActor target = test_actor(definition);
        rgs_document_begin(target.document);
        rgs_object_set_name(rgs_document_edit(target.document, target.demo.face), "Another");
        GPtrArray *names =
            rgs_mesh_edit(target.document, rgs_node_get(target.document, target.demo.face)->mesh)
                ->target_names;
        g_ptr_array_add(names, g_ptr_array_steal_index(names, 0));
        rgs_document_commit(target.document, "Reorder", NULL);
        const RgsClip *clip = rgs_clip_get(
            target.document, test_carry(source.document, source.demo.clips[RGS_DEMO_WAVE], target.document));
        float got[2];
        float want[2];
        rgs_track_sample(rgs_clip_find_track(clip, target.demo.face, RGS_PROPERTY_WEIGHTS), 0.8F, got);
        rgs_track_sample(rgs_clip_find_track(rgs_clip_get(source.document, source.demo.clips[RGS_DEMO_WAVE]),
                                             source.demo.face, RGS_PROPERTY_WEIGHTS),
                         0.8F, want);
        g_assert_true(want[1] > 0.1F && got[0] == want[1] && got[1] == want[0]);
        g_assert_cmpstr(rgs_clip_event(clip, clip->events->len - 1).name, ==, "hello");
    }
}

static void test_lost_morphs_are_told(void)
{
    const TestActor source = test_actor(rgs_demo_default());
    const TestActor target = test_actor(rgs_demo_default());
    test_run(target.document, "delete --node @%u", rgs_id_slot(target.demo.face));
    g_autoptr(RgsCarried) carried = rgs_retarget(test_mapping(source.document, target.document),
                                                 source.document, source.demo.clips[RGS_DEMO_WAVE]);
    g_assert_cmpuint(carried->warnings->len, ==, 1);
    g_assert_true(g_str_has_suffix(carried->warnings->pdata[0], ": brow_R"));
}

static void test_controls(void)
{
    const TestActor source = test_actor(rgs_demo_default());
    const TestActor target = test_actor(rgs_demo_default());
    test_run(source.document, "ik add");
    test_run(target.document, "ik add");
    g_autoptr(RgsPose) want = rgs_pose_new(source.document);
    g_autoptr(RgsPose) got = rgs_pose_new(target.document);
    for (uint32_t i = 0; i < rgs_drive_limb_count(got); i++)
        test_run(target.document, "set --node @%u --channel ik --value 1",
                 rgs_id_slot(rgs_drive_limb(got, i)->handle));
    test_run(source.document, "key --clip Walk --time 0.3 --node @%u --channel rz --value 30",
             rgs_id_slot(rgs_drive_of(want, source.demo.joints[RGS_DEMO_CHEST])->fk));
    rgs_pose_evaluate(want, source.document, source.demo.clips[RGS_DEMO_WALK], 0.3F);
    rgs_pose_evaluate(got, target.document, bind_clip(&source, RGS_DEMO_WALK, &target), 0.3F);
    for (int i = 0; i < RGS_DEMO_JOINT_COUNT; i++)
        assert_vec3_near(rgs_pose_position(got, target.demo.joints[i]),
                         rgs_pose_position(want, source.demo.joints[i]), MILLIMETRE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/binding/prefixes-and-rest-poses", test_prefixes_and_rest_poses);
    g_test_add_func("/binding/other-surroundings", test_other_surroundings);
    g_test_add_func("/binding/root-that-the-target-lacks", test_travel_on_a_root_that_the_target_lacks);
    g_test_add_func("/binding/other-proportions", test_other_proportions);
    g_test_add_func("/binding/morphs-and-events", test_morphs_and_events);
    g_test_add_func("/binding/lost-morphs", test_lost_morphs_are_told);
    g_test_add_func("/binding/controls", test_controls);
    return g_test_run();
}
