// Mirrored poses are checked in world space, against the reflection worked out here.
#include "demo/demo.h"
#include "rig/mirror_pose.h"
#include "rig/pose.h"
#include "support/edits.h"

#define TOLERANCE 5e-4

typedef struct Stage {
    RgsDocument *document;
    RgsDemo demo;
    RgsDemoDefinition definition;
} Stage;

static Stage stage_new(RgsDemoDefinition definition)
{
    definition.detail = RGS_DEMO_COARSE;
    Stage stage = {rgs_document_new(), .definition = definition};
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, stage.document);
    rgs_document_begin(stage.document);
    stage.demo = rgs_demo_build(stage.document, &definition);
    rgs_document_commit(stage.document, "Build", NULL);
    return stage;
}

// Random axes, one side scaled by -1, facing +X, standing at (5, 0, 3); each also under a turned parent
// scaled by 0.01.
enum {
    VARIANTS = 10
};

static Stage stage_variant(uint32_t variant)
{
    RgsDemoDefinition definition = rgs_demo_default();
    const uint32_t kind = variant / 2;
    definition.axes_seed = kind == 0 ? 0 : variant;
    definition.negative_side = kind == 2;
    definition.facing = kind >= 3 ? 90 : 0;
    definition.position = kind == 4 ? (vec3s){{5, 0, 3}} : glms_vec3_zero();
    definition.has_root = kind % 2;
    definition.unit = variant % 2 ? 0.01F : 1;
    definition.armature_rotation =
        variant % 2 ? test_random_rotation(test_random(variant)) : glms_quat_identity();
    return stage_new(definition);
}

static RgsPose *pose_at(const RgsDocument *document, RgsId clip, float time)
{
    RgsPose *pose = rgs_pose_new(document);
    g_test_queue_destroy((GDestroyNotify)rgs_pose_free, pose);
    rgs_pose_evaluate(pose, document, clip, time);
    return pose;
}

static RgsPlane plane_at(vec3s place, float facing)
{
    return rgs_plane_through(place, (vec3s){{cosf(glm_rad(facing)), 0, -sinf(glm_rad(facing))}});
}

static void assert_reflected(const Stage *stage, const RgsPose *got, const RgsPose *from, RgsPlane plane)
{
    for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++) {
        const vec3s other = rgs_pose_position(from, stage->demo.joints[rgs_demo_partner(joint)]);
        assert_vec3_near(rgs_pose_position(got, stage->demo.joints[joint]), rgs_plane_reflect(plane, other),
                         TOLERANCE);
        const uint32_t slot = rgs_id_slot(stage->demo.joints[joint]);
        assert_vec3_near(got->local[slot].scale, from->local[slot].scale, 1e-4);
    }
}

static bool has_same_local(const RgsPose *got, const RgsPose *want, uint32_t slot)
{
    return rgs_rotation_angle(got->local[slot].rotation, want->local[slot].rotation) < 0.06F;
}

static void assert_same(const RgsPose *got, const RgsPose *want)
{
    for (uint32_t slot = 0; slot < want->slots; slot++) {
        g_assert_true(has_same_local(got, want, slot));
        const float size = 1 + glms_vec4_norm(want->world[slot].col[3]);
        g_assert_cmpfloat(glms_vec4_distance(got->world[slot].col[3], want->world[slot].col[3]), <,
                          TOLERANCE * size);
    }
}

static double value_of(RgsDocument *document, const char *options)
{
    return g_ascii_strtod(test_get(document, options), NULL);
}

static void test_exact_reflection(void)
{
    static const char *const times[] = {"--time 0.5", "--time 0.3..0.7", ""};
    for (uint32_t i = 0; i < VARIANTS * G_N_ELEMENTS(times); i++) {
        const Stage stage = stage_variant(i % VARIANTS);
        const RgsId clip = stage.demo.clips[RGS_DEMO_LIMP];
        const RgsPose *before = pose_at(stage.document, clip, 0.5F);
        const RgsPose *outside[] = {pose_at(stage.document, clip, 8 / 30.0F),
                                    pose_at(stage.document, clip, 22 / 30.0F)};
        test_run(stage.document, "pose mirror --clip Limp %s", times[i / VARIANTS]);
        assert_reflected(&stage, pose_at(stage.document, clip, 0.5F), before,
                         plane_at(stage.definition.position, stage.definition.facing));
        if (times[i / VARIANTS][0]) {
            assert_same(pose_at(stage.document, clip, 8 / 30.0F), outside[0]);
            assert_same(pose_at(stage.document, clip, 22 / 30.0F), outside[1]);
        }
        test_run(stage.document, "pose mirror --clip Limp %s", times[i / VARIANTS]);
        assert_same(pose_at(stage.document, clip, 0.5F), before);
    }
}

static void test_rest_pose(void)
{
    for (uint32_t variant = 0; variant < 2; variant++) {
        RgsDemoDefinition definition = stage_variant(8 + variant).definition;
        definition.posed_rest = true;
        const Stage stage = stage_new(definition);
        const RgsPose *before = pose_at(stage.document, RGS_NONE, 0);
        test_run(stage.document, "pose mirror");
        assert_reflected(&stage, pose_at(stage.document, RGS_NONE, 0), before,
                         plane_at(definition.position, 90));
        test_run(stage.document, "pose mirror");
        assert_same(pose_at(stage.document, RGS_NONE, 0), before);
    }
}

// The clip takes it to (5, 0, 3) and turns it by 90 degrees: by its root, or by its hips.
static void test_stays_where_it_stands(void)
{
    for (int i = 0; i < 4; i++) {
        RgsDemoDefinition definition = rgs_demo_default();
        definition.has_root = i % 2;
        const Stage stage = stage_new(definition);
        const uint32_t carrier = rgs_id_slot(i % 2 ? stage.demo.root : stage.demo.joints[RGS_DEMO_HIPS]);
        if (!definition.has_root)
            test_run(stage.document, "keys delete --clip Wave --node @%u", carrier);
        test_run(stage.document,
                 "key --clip Wave --time 0 --node @%u --channel tx --channel tz --channel ry "
                 "--value 5 --value 3 --value 90",
                 carrier);
        const RgsPose *before = pose_at(stage.document, stage.demo.clips[RGS_DEMO_WAVE], 1);
        test_run(stage.document, "pose mirror --clip Wave %s", i < 2 ? "--time 1" : "");
        assert_reflected(&stage, pose_at(stage.document, stage.demo.clips[RGS_DEMO_WAVE], 1), before,
                         plane_at((vec3s){{5, 0, 3}}, 90));
    }
}

static void test_keeps_its_path(void)
{
    const Stage stage = stage_new(rgs_demo_default());
    const RgsId hips = stage.demo.joints[RGS_DEMO_HIPS];
    const RgsPose *before = pose_at(stage.document, stage.demo.clips[RGS_DEMO_TURN], 2.5F);
    test_run(stage.document, "pose mirror --clip Turn");
    const RgsPose *after = pose_at(stage.document, stage.demo.clips[RGS_DEMO_TURN], 2.5F);
    assert_vec3_near(rgs_pose_position(after, hips), rgs_pose_position(before, hips), TOLERANCE);
    const vec3s left = glms_vec3(rgs_pose_world(before, hips).col[0]);
    assert_reflected(&stage, after, before,
                     rgs_plane_through(rgs_pose_position(before, hips), (vec3s){{left.x, 0, left.z}}));
}

static void test_one_hand(void)
{
    static const char *const lines[] = {"pose mirror --clip Wave --time 1", "pose mirror --clip Wave",
                                        "pose mirror --clip Wave --direction right-to-left",
                                        "mirror --clip Wave --name Copy"};
    for (uint32_t i = 0; i < 2 * G_N_ELEMENTS(lines); i++) {
        const Stage stage = stage_variant(2 + i % 2);
        test_run(stage.document,
                 "key --clip Wave --time 1 --select 'isHand isRight' --channel rx --value 40");
        const RgsPose *before = pose_at(stage.document, stage.demo.clips[RGS_DEMO_WAVE], 1);
        const RgsReport *report = test_run(stage.document, "%s --select 'isHand isRight'", lines[i / 2]);
        const RgsId clip =
            report->results->len ? rgs_ids_at(report->results, 0) : stage.demo.clips[RGS_DEMO_WAVE];
        const RgsPose *after = pose_at(stage.document, clip, 1);
        test_run(stage.document, "pose mirror --clip Wave --time 1 --direction right-to-left");
        const RgsPose *whole = pose_at(stage.document, stage.demo.clips[RGS_DEMO_WAVE], 1);
        for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++) {
            const bool is_left_hand = joint >= RGS_DEMO_HAND_L && joint <= RGS_DEMO_THUMB_L;
            const uint32_t slot = rgs_id_slot(stage.demo.joints[joint]);
            g_assert_true(has_same_local(after, before, slot) != is_left_hand);
            g_assert_true(!is_left_hand || has_same_local(after, whole, slot));
        }
    }
}

static void test_both_selected(void)
{
    static const struct {
        const char *options;
        double left;
        double right;
    } cases[] = {
        {"--node shin_L --node shin_R", 30, 10},
        {"--node shin_R --node shin_L", 30, 10},
        {"--node shin_R --direction left-to-right", 10, 10},
        {"--direction right-to-left", 30, 30},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        RgsDocument *document = stage_variant(i % 2).document;
        test_run(document, "set --node shin_L --channel rx --value 10");
        test_run(document, "set --node shin_R --channel rx --value 30");
        test_run(document, "pose mirror %s", cases[i].options);
        assert_near(value_of(document, "--node shin_L --channel rx"), cases[i].left, 0);
        assert_near(value_of(document, "--node shin_R --channel rx"), cases[i].right, 0);
    }
}

static void test_morphs_channels_and_events(void)
{
    const Stage stage = stage_new(rgs_demo_default());
    RgsDocument *document = stage.document;
    test_run(document, "rename --node @%u --name mask", rgs_id_slot(stage.demo.face));
    test_run(document, "channel add --select isWrist --name grip");
    test_run(document, "set --node hand_L --channel grip --value 0.25");
    test_run(document, "set --node mask --channel brow_L --value 0.7");
    test_run(document, "set --node shin_L --channel rx --value 540");
    test_run(document, "set --node foot_L --channel rx --value 20");
    test_run(document, "channel lock --node foot_R --channel rx");
    test_run(document, "pose mirror");
    assert_near(value_of(document, "--node mask --channel brow_R"), 0.7, 1e-6);
    assert_near(value_of(document, "--node mask --channel brow_L"), 0, 0);
    assert_near(value_of(document, "--node hand_R --channel grip"), 0.25, 0);
    assert_near(value_of(document, "--node shin_R --channel rx"), 540, 0);
    assert_near(value_of(document, "--node foot_R --channel rx"), 0, 0);

    const RgsId wave = stage.demo.clips[RGS_DEMO_WAVE];
    rgs_document_begin(document);
    rgs_clip_add_event(rgs_clip_edit(document, wave), 0.2F, "foot_l");
    rgs_clip_add_event(rgs_clip_edit(document, wave), 1, "foot_l");
    rgs_document_commit(document, "Events", NULL);
    const double raised = value_of(document, "--clip Wave --time 1 --node mask --channel brow_R");
    test_run(document, "pose mirror --clip Wave --time 0.5..1.5");
    g_assert_cmpstr(rgs_clip_event(rgs_clip_get(document, wave), 0).name, ==, "foot_l");
    g_assert_cmpstr(rgs_clip_event(rgs_clip_get(document, wave), 1).name, ==, "foot_r");
    test_run(document, "pose mirror --clip Wave --direction left-to-right");
    g_assert_cmpuint(rgs_clip_get(document, wave)->events->len, ==, 2);
    assert_near(rgs_clip_event(rgs_clip_get(document, wave), 1).time, 0.2, 1e-6);
    assert_near(value_of(document, "--clip Wave --time 1 --node mask --channel brow_L"), raised, 1e-5);
    assert_near(value_of(document, "--clip Wave --time 1 --node mask --channel brow_R"), raised, 1e-5);
    assert_valid(test_save(document, "mirrored.glb"), NULL);
    test_refuse(document, "pose mirror --clip Wave --time 9..10", "lies outside clip 'Wave'");
    test_refuse(document, "pose mirror --time 1", "--time needs --clip");
}

static void test_values(void)
{
    const Stage stage = stage_new(rgs_demo_default());
    g_autoptr(RgsTags) tags = rgs_tags_new(stage.document);
    g_autoptr(RgsPoseMirror) mirror =
        rgs_pose_mirror_new(stage.document, tags, RGS_POSE_MIRROR_DEFAULTS, NULL);
    g_autoptr(GArray) values = rgs_channel_values_new();
    rgs_channel_values_put(
        values, (RgsChannelValue){{stage.demo.joints[RGS_DEMO_HAND_L], RGS_PROPERTY_ROTATION, 2}, 25});
    g_autoptr(GArray) mirrored = rgs_pose_mirror_values(mirror, values, RGS_NONE, 0);
    g_assert_cmpuint(mirrored->len, ==, 3);
    const RgsChannel other = {stage.demo.joints[RGS_DEMO_HAND_R], RGS_PROPERTY_ROTATION, 2};
    assert_near(rgs_channel_values_find(mirrored, other)->value, -25, 0);
}

static void test_shared_characters(void)
{
    static const char *const names[] = {"characters/Fox.glb", "characters/RobotExpressive.glb",
                                        "characters/CesiumMan.glb", "characters/kaykit_knight.glb"};
    for (size_t i = 0; i < G_N_ELEMENTS(names) && test_asset(names[i]); i++) {
        RgsDocument *document = test_open(test_asset(names[i]));
        const RgsId clip = rgs_id_make(RGS_KIND_CLIP, 0);
        const RgsPose *before = pose_at(document, clip, 0.5F);
        const RgsId copy = rgs_ids_at(test_run(document, "mirror --clip @0")->results, 0);
        test_run(document, "pose mirror --clip @0 --time 0.5");
        const RgsPose *mirrored = pose_at(document, clip, 0.5F);
        const RgsPose *copied = pose_at(document, copy, 0.5F);
        g_autoptr(RgsTags) tags = rgs_tags_new(document);
        for (uint32_t slot = 0; slot < mirrored->slots; slot++)
            g_assert_true(
                has_same_local(mirrored, tags->nodes[slot].set & RGS_TAGS(ROOT) ? before : copied, slot));
        test_run(document, "pose mirror --clip @0 --time 0.5");
        assert_same(pose_at(document, clip, 0.5F), before);
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/pose-mirror/exact-reflection", test_exact_reflection);
    g_test_add_func("/pose-mirror/rest-pose", test_rest_pose);
    g_test_add_func("/pose-mirror/stays-where-it-stands", test_stays_where_it_stands);
    g_test_add_func("/pose-mirror/keeps-its-path", test_keeps_its_path);
    g_test_add_func("/pose-mirror/one-hand", test_one_hand);
    g_test_add_func("/pose-mirror/both-selected", test_both_selected);
    g_test_add_func("/pose-mirror/morphs-channels-and-events", test_morphs_channels_and_events);
    g_test_add_func("/pose-mirror/values", test_values);
    g_test_add_func("/pose-mirror/shared-characters", test_shared_characters);
    return g_test_run();
}
