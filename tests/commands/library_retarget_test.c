// Library poses and clips on other skeletons.
#include "support/retargeting.h"

#include "rig/drive.h"

#include <string.h>

static TestActor start(void)
{
    g_setenv("RIGSTEP_LIBRARY", test_scratch("library"), TRUE);
    return test_actor(rgs_demo_default());
}

static TestActor other_rig(uint32_t seed)
{
    RgsDemoDefinition definition = test_awkward_definition();
    definition.axes_seed = seed;
    definition.has_root = true;
    definition.nameless = seed % 2;
    return test_actor(definition);
}

static RgsId clip_named(const TestActor *actor, const char *name)
{
    return test_find(actor->document, RGS_KIND_CLIP, name);
}

static vec3s place_at(const TestActor *actor, const char *clip, float time, RgsDemoJoint joint)
{
    g_autoptr(RgsPose) pose = rgs_pose_new(actor->document);
    rgs_pose_evaluate(pose, actor->document, clip ? clip_named(actor, clip) : RGS_NONE, time);
    return rgs_pose_position(pose, actor->demo.joints[joint]);
}

static void test_clips(void)
{
    const TestActor source = start();
    test_run(source.document, "clip save --item Limp --clip Limp --no-thumbnail");
    test_run(source.document, "clip save --item Wave --clip Wave --no-thumbnail");
    for (uint32_t seed = 0; seed < 3; seed++) {
        const TestActor target = other_rig(seed);
        const RgsReport *report = test_run(target.document, "clip apply --item Limp --name Got");
        g_assert_cmpstr(test_json_at(report->json, "unmatched"), ==, "[]");
        g_assert_nonnull(strstr(test_json_at(report->json, "map"), "rigstep mapping 1"));
        assert_near(test_demo_gap(&target, clip_named(&target, "Got"), clip_named(&target, "Limp")), 0, 3e-3);
        test_run(target.document, "clip apply --item Wave --name Waved --mirror");
        test_run(target.document, "mirror --clip Wave --name Wanted");
        assert_near(test_demo_gap(&target, clip_named(&target, "Waved"), clip_named(&target, "Wanted")), 0,
                    3e-3);
        g_assert_nonnull(rgs_clip_find_track(rgs_clip_get(target.document, clip_named(&target, "Waved")),
                                             target.demo.face, RGS_PROPERTY_WEIGHTS));
    }
}

static void test_poses(void)
{
    const TestActor source = start();
    test_run(source.document, "pose save --item Step --clip Limp --time 0.5 --no-thumbnail");
    test_run(source.document, "pose save --item Arm --clip Wave --time 0.8 --node forearm_R --no-thumbnail");
    const TestActor target = other_rig(1);
    const RgsReport *report = test_run(target.document, "pose apply --item Arm");
    g_assert_cmpuint(json_array_size(json_object_get(report->json, "nodes")), ==, 1);
    test_run(target.document, "pose apply --item Step");
    for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++)
        assert_vec3_near(place_at(&target, NULL, 0, joint), place_at(&source, "Limp", 0.5F, joint), 1e-3);
}

static void test_bone_lengths_stay(void)
{
    const TestActor source = start();
    test_run(source.document, "clip save --item Wave --clip Wave --no-thumbnail");
    const TestActor target = test_actor(rgs_demo_default());
    g_assert_cmpstr(
        test_json_at(test_run(target.document, "clip apply --item Wave --name Same")->json, "map"), ==,
        "null");
    test_stretch(target.document, target.demo.joints[RGS_DEMO_HAND_L], 1.2F);
    test_stretch(target.document, target.demo.joints[RGS_DEMO_HAND_R], 1.2F);
    test_run(target.document, "clip apply --item Wave --name Got");
    const TestLimbErrors errors = test_limb_errors((TestPlay){source.document, clip_named(&source, "Wave")},
                                                   (TestPlay){target.document, clip_named(&target, "Got")});
    assert_near(errors.stretch, 0, 1e-4);
    assert_near(errors.arms, 0, 0.2);
}

static void test_posed_with_controls(void)
{
    const TestActor source = start();
    test_run(source.document, "ik add");
    g_autoptr(RgsPose) pose = rgs_pose_new(source.document);
    const uint32_t handle = rgs_id_slot(rgs_drive_limb_of(pose, source.demo.joints[RGS_DEMO_HAND_L])->handle);
    test_run(source.document, "set --node @%u --channel ik --value 1", handle);
    test_run(source.document, "set --node @%u --channel ty --value 0.3", handle);
    test_run(source.document, "pose save --item Reach --no-thumbnail");
    for (uint32_t seed = 0; seed < 2; seed++) {
        const TestActor target = seed ? other_rig(seed) : test_actor(rgs_demo_default());
        g_assert_cmpstr(test_json_at(test_run(target.document, "pose apply --item Reach")->json, "unmatched"),
                        ==, "[]");
        assert_vec3_near(place_at(&target, NULL, 0, RGS_DEMO_HAND_L),
                         place_at(&source, NULL, 0, RGS_DEMO_HAND_L), 1e-3);
    }
}

static void test_corrections(void)
{
    const TestActor source = start();
    test_run(source.document, "pose save --item Step --clip Limp --time 0.5 --no-thumbnail");
    const TestActor target = other_rig(2);
    const RgsReport *report = test_run(target.document, "pose apply --item Step --map %s",
                                       test_write("a.map", "rigstep mapping 1\nhead =\n", -1));
    g_assert_cmpstr(test_json_at(report->json, "unmatched"), ==, "['head']");
    g_autofree char *line = g_strconcat("pose apply --item Step --map ",
                                        test_write("b.map", "rigstep mapping 1\nhaed =\n", -1), NULL);
    test_refuse(target.document, line, "did you mean 'head'");
}

static void test_stored_forms(void)
{
    start();
    const TestActor target = other_rig(2);
    test_write_json("library/Old.rgspose", "{'rigstep':'pose','version':1,'nodes':{'head':{'rotate.x':25}}}");
    test_run(target.document, "pose apply --item Old");
    g_assert_cmpstr(test_get(target.document, "--node head --channel rx"), ==, "25");
    const char *const faults[][2] = {
        {"[]", "must be an object"},
        {"{'a':[1,2]}", "'a' must start with 10 numbers"},
        {"{'a':[0,0,0,0,0,0,1,1,1,1,'b'],'b':[0,0,0,0,0,0,1,1,1,1,'a']}", "hangs from itself"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        test_write_json("library/Bad.rgspose",
                        "{'rigstep':'pose','version':1,'nodes':{'a':{'rx':1}},'skeleton':%s}", faults[i][0]);
        test_refuse(target.document, "pose apply --item Bad", faults[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/library-retarget/clips", test_clips);
    g_test_add_func("/library-retarget/poses", test_poses);
    g_test_add_func("/library-retarget/bone-lengths", test_bone_lengths_stay);
    g_test_add_func("/library-retarget/controls", test_posed_with_controls);
    g_test_add_func("/library-retarget/corrections", test_corrections);
    g_test_add_func("/library-retarget/stored-forms", test_stored_forms);
    return g_test_run();
}
