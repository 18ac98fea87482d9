// Real takes on real characters.
#include "support/retargeting.h"

#include "rig/times.h"

// The last shuffles round with both feet down, which is hard only on wide hips.
static const char *const takes[] = {"cmu_02_01_walk",     "cmu_02_03_run",
                                    "cmu_05_20_dance",    "cmu_05_20_dance_daz",
                                    "cmu_131_03_hop_max", "cmu_06_10_dribble_left_turns"};

static RgsDocument *open_asset(const char *folder, const char *name, const char *extension)
{
    g_autofree char *file = g_strconcat(folder, name, extension, NULL);
    return test_asset(file) ? test_open_model(test_asset(file)) : NULL;
}

typedef struct Character {
    const char *name;
    bool is_human; // In its proportions.
    bool rests_on_floor;
} Character;

static void assert_footing(const Character *character, TestFooting before, TestFooting after)
{
    g_assert_cmpfloat(after.skate, <, before.skate * (character->is_human ? 1.05F : 1.15F));
    g_assert_cmpfloat(after.wobble, <, before.wobble + (character->is_human ? 0.006F : 0.008F));
    if (character->rests_on_floor)
        assert_near(after.height, 0, 0.025);
}

static void test_takes_on(const void *data)
{
    const Character *character = data;
    RgsDocument *target = open_asset("characters/", character->name, ".glb");
    for (size_t i = 0; target && i < G_N_ELEMENTS(takes) - character->is_human; i++) {
        const TestPlay take = {open_asset("mocap/", takes[i], ".bvh"), rgs_id_make(RGS_KIND_CLIP, 0)};
        const TestPlay carried = {target, test_carry(take.document, take.clip, target)};
        const TestLimbErrors errors = test_limb_errors(take, carried);
        TestFooting before;
        TestFooting after;
        test_footing(take, carried, &before, &after);
        g_test_message(
            "%s: arms %.2f, legs %.1f, jolt %.2f, skate %.3f to %.3f, wobble %.4f to %.4f, height %.3f",
            takes[i], errors.arms, errors.legs, errors.jolt, before.skate, after.skate, before.wobble,
            after.wobble, after.height);
        assert_near(errors.stretch, 0, 1e-3);
        assert_near(errors.arms, 0, 0.1);
        assert_near(errors.legs, 0, character->is_human ? 8.5 : 11);
        assert_near(errors.jolt, 0, character->is_human ? 0.4 : 0.7);
        assert_footing(character, before, after);
        rgs_document_undo(target);
    }
}

// The robot's feet are joints apart from its legs.
static void test_loose_feet(void)
{
    RgsDocument *robot = open_asset("characters/", "RobotExpressive", ".glb");
    RgsDocument *human = open_asset("characters/", "mesh2motion_human", ".glb");
    if (!robot)
        return;
    const TestPlay walk = {robot, test_find(robot, RGS_KIND_CLIP, "Walking")};
    const RgsId walked = test_carry(robot, walk.clip, human);
    assert_near(test_limb_errors(walk, (TestPlay){human, walked}).legs, 0, 11.5);
    g_autoptr(RgsTags) tags = rgs_tags_new(robot);
    const RgsLimb *leg = test_find_limb(tags, RGS_TAG_LEG, RGS_SIDE_LEFT);
    const RgsId back = test_carry(human, walked, robot);
    g_autoptr(RgsPose) pose = rgs_pose_new(robot);
    for (int step = 0; step < 10; step++) {
        rgs_pose_evaluate(pose, robot, back, 0.1F * (float)step);
        assert_vec3_near(rgs_pose_position(pose, leg->loose_end), rgs_pose_position(pose, leg->end),
                         0.03 * rgs_tags_character(tags, 0)->body.size);
    }
}

static vec3s direction(const RgsDocument *document, RgsId clip, const char *from, const char *to)
{
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    rgs_pose_evaluate(pose, document, clip, 0.3F);
    return glms_vec3_normalize(
        glms_vec3_sub(rgs_pose_position(pose, test_find(document, RGS_KIND_NODE, to)),
                      rgs_pose_position(pose, test_find(document, RGS_KIND_NODE, from))));
}

static void test_fingers(void)
{
    RgsDocument *source = open_asset("characters/", "pab_arnaud_locomotion", ".glb");
    RgsDocument *target = open_asset("characters/", "mesh2motion_human", ".glb");
    if (!source)
        return;
    const RgsId run = test_find(source, RGS_KIND_CLIP, "run");
    const RgsId carried = test_carry(source, run, target);
    const char *const bones[][4] = {{"RightHandIndex2", "RightHandIndex3", "index_02_r", "index_03_r"},
                                    {"RightHandPinky1", "RightHandPinky2", "pinky_01_r", "pinky_02_r"},
                                    {"LeftHandThumb2", "LeftHandThumb3", "thumb_02_l", "thumb_03_l"}};
    for (size_t i = 0; i < G_N_ELEMENTS(bones); i++)
        assert_vec3_near(direction(target, carried, bones[i][2], bones[i][3]),
                         direction(source, run, bones[i][0], bones[i][1]), 0.02);
}

// This one rests leaning far forward, which must not lift the bind pose off the floor.
static void test_leaning_rest_pose(void)
{
    RgsDocument *target = open_asset("characters/", "gdquest_mannequiny", ".glb");
    RgsDocument *take = open_asset("mocap/", "cmu_02_01_walk", ".bvh");
    if (!target)
        return;
    const RgsId clip = test_carry(take, rgs_id_make(RGS_KIND_CLIP, 0), target);
    g_autoptr(RgsPose) pose = rgs_pose_new(target);
    rgs_pose_evaluate(pose, target, clip, 1.4F);
    assert_near(rgs_pose_position(pose, test_find(target, RGS_KIND_NODE, "ball.l")).y, 0.03, 0.04);
}

// Its floor slopes by 5 cm, and its markers have the left foot 20° down when it is flat.
static void test_faulty_capture(void)
{
    RgsDocument *target = open_asset("characters/", "mesh2motion_human", ".glb");
    RgsDocument *take = open_asset("mocap/", "cmu_02_01_walk", ".bvh");
    if (!target)
        return;
    const RgsId clip = test_carry(take, rgs_id_make(RGS_KIND_CLIP, 0), target);
    g_autoptr(RgsPose) pose = rgs_pose_new(target);
    const RgsId joints[] = {test_find(target, RGS_KIND_NODE, "foot_l"),
                            test_find(target, RGS_KIND_NODE, "ball_l"),
                            test_find(target, RGS_KIND_NODE, "ball_leaf_l")};
    g_autoptr(RgsPose) rest = rgs_pose_new(target);
    const float flat_times[] = {0.3F, 1.4F, 2.5F};
    for (size_t i = 0; i < G_N_ELEMENTS(flat_times); i++) {
        rgs_pose_evaluate(pose, target, clip, flat_times[i]);
        for (size_t k = 0; k < G_N_ELEMENTS(joints); k++)
            assert_near(rgs_pose_position(pose, joints[k]).y, rgs_pose_position(rest, joints[k]).y, 0.012);
    }
    for (int frame = 0; frame < 85; frame++) {
        rgs_pose_evaluate(pose, target, clip, (float)frame / 30);
        g_assert_cmpfloat(rgs_pose_position(pose, joints[2]).y, >, 0);
    }
}

// In the jog, the hands are fists.
static void test_fingers_of_a_fist(void)
{
    RgsDocument *source = open_asset("characters/", "pab_arnaud_locomotion", ".glb");
    RgsDocument *target = open_asset("characters/", "mesh2motion_human", ".glb");
    if (!source)
        return;
    test_strip_to_motion(source, test_find(source, RGS_KIND_CLIP, "jog"), 0);
    g_assert_cmpuint(rgs_mapping_target_of(test_mapping(source, target),
                                           test_find(source, RGS_KIND_NODE, "LeftHandIndex1")),
                     ==, test_find(target, RGS_KIND_NODE, "index_01_l"));
}

static void test_a_loop_stays_one(void)
{
    RgsDocument *source = open_asset("characters/", "quaternius_mannequin", ".glb");
    RgsDocument *target = open_asset("characters/", "kaykit_knight", ".glb");
    const RgsClip *clip =
        source
            ? rgs_clip_get(target, test_carry(source, test_find(source, RGS_KIND_CLIP, "Walk_Loop"), target))
            : NULL;
    for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        assert_near(rgs_track_difference(track, rgs_track_key_value(track, 0),
                                         rgs_track_key_value(track, track->key_count - 1)),
                    0, track->property == RGS_PROPERTY_ROTATION ? 0.1 : 1e-4);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    static const Character characters[] = {{"quaternius_mannequin", true, true},
                                           {"mesh2motion_human", true, true},
                                           {"pab_arnaud_locomotion", true, true},
                                           {"gdquest_mannequiny", true, false},
                                           {"CesiumMan", true, true},
                                           {"kaykit_knight", false, true},
                                           {"RobotExpressive", false, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(characters); i++) {
        g_autofree char *path = g_strconcat("/retarget/takes/", characters[i].name, NULL);
        g_test_add_data_func(path, &characters[i], test_takes_on);
    }
    g_test_add_func("/retarget/loose-feet", test_loose_feet);
    g_test_add_func("/retarget/fingers", test_fingers);
    g_test_add_func("/retarget/fist", test_fingers_of_a_fist);
    g_test_add_func("/retarget/leaning-rest-pose", test_leaning_rest_pose);
    g_test_add_func("/retarget/faulty-capture", test_faulty_capture);
    g_test_add_func("/retarget/loop", test_a_loop_stays_one);
    return g_test_run();
}
