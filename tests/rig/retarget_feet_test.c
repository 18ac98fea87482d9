// Feet that stay in place on legs of other proportions.
#include "support/retargeting.h"

#include "rig/retarget/squares.h"
#include "rig/times.h"

typedef struct Stretch {
    RgsDemoJoint joint;
    vec3s factors; // On the offset from its parent, on both sides.
} Stretch;

// Short legs on wide hips, in tall boots.
static const Stretch stocky[] = {{RGS_DEMO_THIGH_L, {{2, 1, 1}}},
                                 {RGS_DEMO_SHIN_L, {{0.55F, 0.55F, 0.55F}}},
                                 {RGS_DEMO_FOOT_L, {{0.35F, 0.35F, 0.35F}}},
                                 {RGS_DEMO_TOES_L, {{1, 2, 1}}}};

// It stands on the floor, and has other joint axes than the demo.
static TestActor stretched(const Stretch *stretches, size_t count)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.axes_seed = 3;
    const TestActor actor = test_actor(definition);
    const RgsId *joints = actor.demo.joints;
    g_autoptr(RgsPose) before = rgs_pose_new(actor.document);
    for (size_t i = 0; i < 2 * count; i++) {
        const RgsDemoJoint joint = stretches[i / 2].joint;
        test_stretch_along(actor.document, joints[i % 2 ? rgs_demo_partner(joint) : joint],
                           stretches[i / 2].factors);
    }
    g_autoptr(RgsPose) after = rgs_pose_new(actor.document);
    const float lift = rgs_pose_position(after, joints[RGS_DEMO_TOES_L]).y -
                       rgs_pose_position(before, joints[RGS_DEMO_TOES_L]).y;
    test_stretch(actor.document, joints[RGS_DEMO_HIPS],
                 1 - lift / rgs_pose_position(after, joints[RGS_DEMO_HIPS]).y);
    return actor;
}

static void assert_planted(TestPlay source, const TestActor *target)
{
    const TestPlay carried = {target->document, test_carry(source.document, source.clip, target->document)};
    const TestLimbErrors errors = test_limb_errors(source, carried);
    TestFooting before;
    TestFooting after;
    test_footing(source, carried, &before, &after);
    g_test_message("skate %.4f to %.4f, wobble %.4f to %.4f, height %.4f to %.4f, legs %.1f, jolt %.2f",
                   before.skate, after.skate, before.wobble, after.wobble, before.height, after.height,
                   errors.legs, errors.jolt);
    g_assert_cmpfloat(after.skate, <, before.skate + 0.005F);
    assert_near(after.wobble, before.wobble, 0.002);
    assert_near(after.height, 0, before.height + 0.002);
    assert_near(errors.legs, 0, 4.5);
    assert_near(errors.jolt, 0, 0.2);
    assert_near(errors.stretch, 0, 1e-4);
}

static void test_other_legs(void)
{
    const Stretch stretches[] = {{RGS_DEMO_SHIN_L, {{0.6F, 0.6F, 0.6F}}},
                                 {RGS_DEMO_FOOT_L, {{1.4F, 1.4F, 1.4F}}},
                                 {RGS_DEMO_THIGH_L, {{1.8F, 1.8F, 1.8F}}},
                                 {RGS_DEMO_TOES_L, {{1.4F, 1.4F, 1.4F}}}};
    const TestActor source = test_actor(test_awkward_definition());
    for (size_t i = 0; i <= G_N_ELEMENTS(stretches); i++) {
        const bool is_stocky = i == G_N_ELEMENTS(stretches);
        const TestActor target =
            is_stocky ? stretched(stocky, G_N_ELEMENTS(stocky)) : stretched(&stretches[i], 1);
        for (RgsDemoClip clip = RGS_DEMO_WALK; clip <= RGS_DEMO_TURN; clip++)
            assert_planted((TestPlay){source.document, source.demo.clips[clip]}, &target);
    }
}

static vec3s ball_step(const TestActor *actor, RgsId clip, float from, float to)
{
    g_autoptr(RgsPose) pose = rgs_pose_new(actor->document);
    rgs_pose_evaluate(pose, actor->document, clip, from);
    const vec3s start = rgs_pose_position(pose, actor->demo.joints[RGS_DEMO_TOES_L]);
    rgs_pose_evaluate(pose, actor->document, clip, to);
    return glms_vec3_sub(rgs_pose_position(pose, actor->demo.joints[RGS_DEMO_TOES_L]), start);
}

// A game moves the character of such a clip, so a standing foot must go back as the source's does.
static void test_on_the_spot(void)
{
    const TestActor source = test_actor(rgs_demo_default());
    const TestActor target = stretched(stocky, G_N_ELEMENTS(stocky));
    const RgsId walk = source.demo.clips[RGS_DEMO_WALK];
    const RgsId travelling = test_carry(source.document, walk, target.document);
    const float end = rgs_clip_range(rgs_clip_get(source.document, walk)).end;
    const float scale = ball_step(&target, travelling, 0, end).z / ball_step(&source, walk, 0, end).z;
    const TestActor treader = test_actor(rgs_demo_default());
    test_run(treader.document, "root-motion --clip Walk --in-place");
    const RgsId on_the_spot = test_carry(treader.document, walk, target.document);
    int standing = 0;
    for (int step = 0; step < 20; step++) {
        const float from = end * (float)step / 20;
        const float to = from + end / 20;
        if (glms_vec3_norm(ball_step(&source, walk, from, to)) > 5e-4F)
            continue;
        standing++;
        assert_vec3_near(ball_step(&target, on_the_spot, from, to),
                         glms_vec3_scale(ball_step(&treader, walk, from, to), scale), 1e-3);
    }
    g_assert_cmpint(standing, >=, 5);
    assert_vec3_near(ball_step(&target, on_the_spot, 0, end), GLMS_VEC3_ZERO, 1e-5);
}

static void test_steps_stay_steps(void)
{
    const TestActor source = test_actor(rgs_demo_default());
    const TestActor target = stretched(stocky, G_N_ELEMENTS(stocky));
    rgs_document_begin(source.document);
    const RgsClip *turn = rgs_clip_get(source.document, source.demo.clips[RGS_DEMO_TURN]);
    RgsClip *blocked = rgs_clip_add(source.document, "Blocked");
    const RgsId clip = blocked->object.id;
    const float times[] = {0, 0.4F, 0.8F, 1.2F};
    for (uint32_t i = 0; i < turn->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(turn, i);
        float values[4 * G_N_ELEMENTS(times)];
        for (size_t key = 0; key < G_N_ELEMENTS(times); key++)
            rgs_track_sample(track, times[key], values + key * track->width);
        rgs_clip_put_track(blocked, rgs_track_make(track->object, track->property, RGS_INTERPOLATION_STEP,
                                                   G_N_ELEMENTS(times), track->width, times, values));
    }
    rgs_document_commit(source.document, "Block", NULL);
    const RgsClip *carried =
        rgs_clip_get(target.document, test_carry(source.document, clip, target.document));
    for (uint32_t i = 0; i < carried->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(carried, i);
        float early[4];
        float late[4];
        rgs_track_sample(track, 0.41F, early);
        rgs_track_sample(track, 0.79F, late);
        assert_near(rgs_track_difference(track, early, late), 0,
                    track->property == RGS_PROPERTY_ROTATION ? 0.01 : 1e-5);
    }
}

// The take climbs by 4 cm, as if its room sloped.
static void test_sloping_capture(void)
{
    const TestActor source = test_actor(rgs_demo_default());
    const RgsId clip = source.demo.clips[RGS_DEMO_TURN];
    const TestPlay level = {test_actor(rgs_demo_default()).document, clip};
    test_strip_to_motion(source.document, clip, 0.7F);
    const float end = rgs_clip_range(rgs_clip_get(source.document, clip)).end;
    rgs_document_begin(source.document);
    const RgsId room =
        rgs_node_insert_above(source.document, "Room", source.demo.joints[RGS_DEMO_HIPS])->object.id;
    rgs_clip_put_track(rgs_clip_edit(source.document, clip),
                       rgs_track_make(room, RGS_PROPERTY_TRANSLATION, RGS_INTERPOLATION_LINEAR, 2, 3,
                                      (float[]){0, end}, (float[]){0, 0, 0, 0, 0.04F, 0}));
    rgs_document_commit(source.document, "Slope", NULL);
    const TestActor target = stretched(NULL, 0);
    TestFooting before;
    TestFooting after;
    test_footing(level, (TestPlay){target.document, test_carry(source.document, clip, target.document)},
                 &before, &after);
    assert_near(after.wobble, before.wobble, 0.002);
    assert_near(after.height, before.height, 0.003);
}

// Wishes that can all be met are, whatever their weights.
static void test_squares(void)
{
    GRand *random = test_random(8);
    float truth[40];
    g_auto(RgsSquares) squares = rgs_squares_make(G_N_ELEMENTS(truth), 5);
    for (size_t i = 0; i < G_N_ELEMENTS(truth); i++)
        truth[i] = test_random_between(random, -1, 1);
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(truth); i++) {
        const size_t first = i % (G_N_ELEMENTS(truth) - 5);
        RgsTerm terms[] = {{first, 0}, {first + 1 + i % 4, 0}, {first + 5, 0}};
        double sum = 0;
        for (size_t k = 0; k < G_N_ELEMENTS(terms); k++) {
            terms[k].factor = test_random_between(random, -1, 1);
            sum += (double)terms[k].factor * truth[terms[k].unknown];
        }
        rgs_squares_wish(&squares, terms, G_N_ELEMENTS(terms), sum, test_random_between(random, 0.1F, 100));
    }
    g_assert_true(rgs_squares_solve(&squares));
    for (size_t i = 0; i < G_N_ELEMENTS(truth); i++)
        assert_near(squares.values[i], truth[i], 1e-6);
    g_auto(RgsSquares) unsettled = rgs_squares_make(2, 1);
    g_assert_false(rgs_squares_solve(&unsettled));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/feet/squares", test_squares);
    g_test_add_func("/feet/other-legs", test_other_legs);
    g_test_add_func("/feet/on-the-spot", test_on_the_spot);
    g_test_add_func("/feet/steps", test_steps_stay_steps);
    g_test_add_func("/feet/sloping-capture", test_sloping_capture);
    return g_test_run();
}
