// Clips on another skeleton.
#include "support/retargeting.h"

static RgsDemoDefinition random_definition(GRand *random)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.axes_seed = g_rand_int(random) | 1;
    if (g_rand_boolean(random)) {
        definition.unit = 0.01F;
        definition.armature_rotation =
            glms_quatv(GLM_PI_2f * (float)g_rand_int_range(random, 0, 4), GLMS_XUP);
    }
    if (g_rand_boolean(random)) {
        definition.facing = test_random_between(random, -180, 180);
        definition.position = (vec3s){{5, 0, 3}};
    }
    definition.nameless = g_rand_boolean(random);
    definition.has_root = g_rand_boolean(random);
    definition.posed_rest = g_rand_boolean(random);
    definition.negative_side = g_rand_boolean(random);
    return definition;
}

// However the demo is rigged, one's clip on another must be that one's own.
static void test_random_rigs(void)
{
    GRand *random = test_random(6);
    for (int round = 0; round < 40; round++) {
        const TestActor source = test_actor(random_definition(random));
        const TestActor target = test_actor(random_definition(random));
        const int clip = round % RGS_DEMO_CLIP_COUNT;
        const RgsMapping *mapping = test_mapping(source.document, target.document);
        g_assert_false(rgs_mapping_is_binding(mapping));
        const RgsId carried =
            test_carry_with(mapping, source.document, source.demo.clips[clip], target.document);
        g_test_message("round %d", round);
        assert_near(test_demo_gap(&target, carried, target.demo.clips[clip]), 0, 2e-3);
        assert_near(rgs_clip_range(rgs_clip_get(target.document, carried)).end,
                    rgs_clip_range(rgs_clip_get(source.document, source.demo.clips[clip])).end, 0);
    }
}

static void test_source_that_rests_in_a_frame(void)
{
    GRand *random = test_random(7);
    for (int round = 0; round < 4; round++) {
        const TestActor source = test_actor(round % 2 ? test_awkward_definition() : rgs_demo_default());
        const TestActor target = test_actor(random_definition(random));
        test_strip_to_motion(source.document, source.demo.clips[RGS_DEMO_TURN], 0.7F * (float)(round + 1));
        const RgsId carried = test_carry(source.document, source.demo.clips[RGS_DEMO_TURN], target.document);
        const TestLimbErrors errors =
            test_limb_errors((TestPlay){target.document, target.demo.clips[RGS_DEMO_TURN]},
                             (TestPlay){target.document, carried});
        g_test_message("arms %g, legs %g, gap %g", errors.arms, errors.legs,
                       test_demo_gap(&target, carried, target.demo.clips[RGS_DEMO_TURN]));
        assert_near(fmaxf(errors.arms, errors.legs), 0, 0.5);
        // Nothing tells how its collar bones and hands lie at ease, so those are guessed.
        assert_near(test_demo_gap(&target, carried, target.demo.clips[RGS_DEMO_TURN]), 0, 0.08);
    }
}

typedef struct ZeroPose {
    vec3s arm; // Of the left side; the right has the opposite X.
    vec3s leg;
    vec3s spine;
    // Degrees about Z that bring each to the T-pose.
    float arm_turn;
    float leg_turn;
    int spine_joints;
    int collar; // The part of each upper arm that goes to a collar bone, in millimetres.
} ZeroPose;

typedef struct Writer {
    GString *text;
    GString *frame;
} Writer;

static void open_joint(const Writer *writer, const char *side, const char *name, vec3s offset, float turn)
{
    const float sign = side[0] == 'R' ? -1 : 1;
    g_string_append_printf(writer->text,
                           "JOINT %s%s {\nOFFSET %d %d %d\nCHANNELS 3 Zrotation Xrotation Yrotation\n", side,
                           name, (int)roundf(sign * offset.x), (int)roundf(offset.y), (int)roundf(offset.z));
    g_string_append_printf(writer->frame, " %d 0 0", (int)(sign * turn));
}

static void close_joints(const Writer *writer, int count)
{
    g_string_append(writer->text, "End Site {\nOFFSET 0 0 0\n}\n");
    for (int i = 0; i < count; i++)
        g_string_append(writer->text, "}\n");
}

// In millimetres. Its two frames are the T-pose, a metre apart.
static RgsDocument *t_pose_take(const ZeroPose *pose)
{
    g_autoptr(GString) text =
        g_string_new("HIERARCHY\nROOT Hips {\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition "
                     "Zposition Zrotation Xrotation Yrotation\n");
    g_autoptr(GString) frame = g_string_new(" 0 0 0");
    const Writer writer = {text, frame};
    const char *const sides[] = {"Left", "Right"};
    for (int i = 0; i < 2; i++) {
        open_joint(&writer, sides[i], "Thigh", (vec3s){{100, -50, 0}}, pose->leg_turn);
        open_joint(&writer, sides[i], "Shin", glms_vec3_scale(pose->leg, 500), 0);
        open_joint(&writer, sides[i], "Foot", glms_vec3_scale(pose->leg, 400), 0);
        open_joint(&writer, sides[i], "Toe", glms_vec3_muladds(pose->leg, 50, (vec3s){{0, 0, 150}}), 0);
        close_joints(&writer, 4);
    }
    for (int i = 0; i < pose->spine_joints; i++)
        open_joint(&writer, "Spine", (char[]){(char)('1' + i), 0},
                   glms_vec3_scale(pose->spine, 400.0F / (float)pose->spine_joints), 0);
    for (int i = 0; i < 2; i++) {
        const float collar = (float)pose->collar;
        if (pose->collar)
            open_joint(&writer, sides[i], "Shoulder", (vec3s){{65, 50, 0}}, 0);
        open_joint(&writer, sides[i], "Arm", pose->collar ? (vec3s){{collar, 0, 0}} : (vec3s){{200, 50, 0}},
                   pose->arm_turn);
        open_joint(&writer, sides[i], "ForeArm", glms_vec3_scale(pose->arm, 300 - collar), 0);
        open_joint(&writer, sides[i], "Hand", glms_vec3_scale(pose->arm, 290), 0);
        close_joints(&writer, pose->collar ? 4 : 3);
    }
    open_joint(&writer, "", "Head", glms_vec3_scale(pose->spine, 200), 0);
    close_joints(&writer, 2 + pose->spine_joints);
    g_string_append_printf(text, "MOTION\nFrames: 2\nFrame Time: 1\n0 1020 0%s\n0 1020 1000%s\n", frame->str,
                           frame->str);
    return test_open_model(test_write("take.bvh", text->str, -1));
}

static vec3s place_of(const RgsPose *pose, const TestActor *actor, RgsDemoJoint joint)
{
    return rgs_pose_position(pose, actor->demo.joints[joint]);
}

static void assert_t_pose(const TestActor *target, TestPlay take)
{
    const TestPlay carried = {target->document, test_carry(take.document, take.clip, target->document)};
    const TestLimbErrors errors = test_limb_errors(take, carried);
    assert_near(errors.arms, 0, 1);
    assert_near(errors.legs, 0, 1);
    assert_near(errors.stretch, 0, 1e-4);
    g_autoptr(RgsPose) pose = rgs_pose_new(target->document);
    rgs_pose_evaluate(pose, target->document, carried.clip, 1);
    assert_near(place_of(pose, target, RGS_DEMO_HAND_L).y, place_of(pose, target, RGS_DEMO_UPPER_ARM_L).y,
                0.005);
    // The thumb is ahead of the hand, the foot flat on the floor, and the travel that of shorter legs.
    assert_near(place_of(pose, target, RGS_DEMO_THUMB_R).z - place_of(pose, target, RGS_DEMO_HAND_R).z, 0.024,
                0.003);
    assert_near(place_of(pose, target, RGS_DEMO_FOOT_L).y, 0.085, 0.002);
    assert_near(place_of(pose, target, RGS_DEMO_TOES_R).y, 0.025, 0.002);
    assert_near(place_of(pose, target, RGS_DEMO_HIPS).z, 0.855 / 0.9, 0.005);
}

static void test_t_pose_on_a_pose(void)
{
    const vec3s down = {{0, -1, 0}};
    const ZeroPose poses[] = {
        {GLMS_XUP, down, GLMS_YUP, 0, 0, 1, 0},
        {down, down, GLMS_YUP, 90, 0, 5, 0},
        {{{0.8F, -0.6F, 0}}, {{0.342F, -0.94F, 0}}, GLMS_YUP, 37, -20, 3, 0},
        {GLMS_YUP, GLMS_YUP, GLMS_YUP, -90, 180, 2, 0},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(poses); i++) {
        RgsDemoDefinition definition = i % 2 ? test_awkward_definition() : rgs_demo_default();
        definition.axes_seed = (uint32_t)i;
        const TestActor target = test_actor(definition);
        g_test_message("pose %zu", i / 2);
        assert_t_pose(&target, (TestPlay){t_pose_take(&poses[i / 2]), rgs_id_make(RGS_KIND_CLIP, 0)});
    }
}

// Mixamo calls the collar bone a shoulder, and some of its characters have very short upper arms.
static void test_short_upper_arm(void)
{
    const TestActor target = test_actor(rgs_demo_default());
    const RgsDocument *take = t_pose_take(&(ZeroPose){GLMS_XUP, {{0, -1, 0}}, GLMS_YUP, 0, 0, 3, 115});
    g_assert_cmpuint(
        rgs_mapping_target_of(test_mapping(take, target.document), test_find(take, RGS_KIND_NODE, "LeftArm")),
        ==, target.demo.joints[RGS_DEMO_UPPER_ARM_L]);
}

static RgsId add_joint(RgsDocument *document, RgsId skin, const char *name, RgsId child)
{
    rgs_document_begin(document);
    const vec3s half = glms_vec3_scale(rgs_node_get(document, child)->rest.translation, 0.5F);
    RgsNode *joint = rgs_node_insert_above(document, name, child);
    const RgsId id = joint->object.id;
    joint->rest.translation = half;
    rgs_node_edit(document, child)->rest.translation = half;
    rgs_skin_append_joint(rgs_skin_edit(document, skin), id, glms_mat4_identity());
    rgs_document_commit(document, "Add", NULL);
    test_stretch(document, id, 1);
    return id;
}

static float turn_from_rest(const RgsPose *pose, const RgsDocument *document, RgsId node)
{
    return rgs_rotation_angle(pose->local[rgs_id_slot(node)].rotation,
                              rgs_node_get(document, node)->rest.rotation);
}

static void test_more_joints_share_the_turn(void)
{
    const TestActor source = test_actor(rgs_demo_default());
    test_run(source.document, "clip new --name Wring");
    test_run(source.document, "key --clip Wring --time 0 --node hand_L --channel ry --value 80");
    test_run(source.document, "key --clip Wring --time 0 --node chest --channel rx --value 40");
    RgsDemoDefinition definition = rgs_demo_default();
    definition.axes_seed = 5;
    const TestActor target = test_actor(definition);
    const RgsId *joints = target.demo.joints;
    const RgsId twist =
        add_joint(target.document, target.demo.skins[0], "forearm_twist_L", joints[RGS_DEMO_HAND_L]);
    add_joint(target.document, target.demo.skins[0], "forearm_twist_R", joints[RGS_DEMO_HAND_R]);
    const RgsId spine = add_joint(target.document, target.demo.skins[0], "spine2", joints[RGS_DEMO_CHEST]);
    const RgsId clip =
        test_carry(source.document, test_find(source.document, RGS_KIND_CLIP, "Wring"), target.document);
    g_autoptr(RgsPose) pose = rgs_pose_new(target.document);
    rgs_pose_evaluate(pose, target.document, clip, 0);
    assert_near(turn_from_rest(pose, target.document, twist), 40, 0.5);
    assert_near(turn_from_rest(pose, target.document, joints[RGS_DEMO_HAND_L]), 40, 0.5);
    assert_near(turn_from_rest(pose, target.document, spine), 20, 0.1);
    assert_near(turn_from_rest(pose, target.document, joints[RGS_DEMO_CHEST]), 20, 0.1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/retarget/random-rigs", test_random_rigs);
    g_test_add_func("/retarget/source-that-rests-in-a-frame", test_source_that_rests_in_a_frame);
    g_test_add_func("/retarget/t-pose-on-a-pose", test_t_pose_on_a_pose);
    g_test_add_func("/retarget/short-upper-arm", test_short_upper_arm);
    g_test_add_func("/retarget/more-joints", test_more_joints_share_the_turn);
    return g_test_run();
}
