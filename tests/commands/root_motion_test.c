#include "demo/demo.h"
#include "document/names.h"
#include "rig/pose.h"
#include "support/motion.h"
#include "support/support.h"

#define TAU (2 * GLM_PIf)

// Every case is run on each of these.
typedef struct Variant {
    const char *name;
    bool is_awkward; // Under a turned parent scaled by 0.01, nameless, with random axes and a posed rest.
    bool has_root;
} Variant;

// The same character twice: `before` is left as it was built.
typedef struct Fixture {
    RgsDocument *before;
    RgsDocument *after;
    RgsDemo demo;
    RgsId clip; // The one that add_clip made.
    RgsReport *report;
} Fixture;

static void set_up(Fixture *fixture, const void *data)
{
    const Variant *variant = data;
    RgsDemoDefinition definition = rgs_demo_default();
    definition.detail = RGS_DEMO_COARSE;
    definition.has_root = variant->has_root;
    definition.two_skins = true;
    definition.armature_rotation = glms_quatv(0.3F, (vec3s){{0, 1, 0}});
    if (variant->is_awkward) {
        definition.axes_seed = 7;
        definition.unit = 0.01F;
        definition.armature_rotation = test_random_rotation(test_random(3));
        definition.facing = 130;
        definition.position = (vec3s){{5, 0, 3}};
        definition.nameless = definition.posed_rest = true;
    }
    RgsDocument **documents[] = {&fixture->before, &fixture->after};
    for (int i = 0; i < 2; i++) {
        *documents[i] = rgs_document_new();
        rgs_document_begin(*documents[i]);
        fixture->demo = rgs_demo_build(*documents[i], &definition);
        rgs_document_commit(*documents[i], "Build", NULL);
    }
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    rgs_document_free(fixture->before);
    rgs_document_free(fixture->after);
    rgs_report_free(fixture->report);
}

static void add_clip(Fixture *fixture, RgsId node, TestMotion motion)
{
    RgsDocument *documents[] = {fixture->before, fixture->after};
    for (int i = 0; i < 2; i++) {
        rgs_document_begin(documents[i]);
        g_autofree char *name = rgs_names_unused(documents[i], RGS_KIND_CLIP, "Made");
        RgsClip *clip = rgs_clip_add(documents[i], name);
        test_key_motion(documents[i], clip, node, motion);
        fixture->clip = clip->object.id;
        rgs_document_commit(documents[i], "Key", NULL);
    }
}

static void add_hips_clip(Fixture *fixture, TestStep (*step)(float share))
{
    add_clip(fixture, fixture->demo.joints[RGS_DEMO_HIPS], (TestMotion){.step = step, .keys = 31});
}

static void run(Fixture *fixture, const char *options)
{
    g_autoptr(GError) error = NULL;
    rgs_report_free(fixture->report);
    fixture->report = test_root_motion(fixture->after, options, &error);
    g_assert_no_error(error);
}

static RgsId root_of(const Fixture *fixture)
{
    const char *name = json_string_value(json_object_get(fixture->report->json, "root"));
    return rgs_names_find(fixture->after, RGS_KIND_NODE, name, NULL);
}

static void extract(Fixture *fixture, const char *options)
{
    run(fixture, options);
    test_assert_same_look(fixture->before, fixture->after, root_of(fixture), 24);
}

static double reported(const Fixture *fixture, const char *key)
{
    return test_clip_number(fixture->report,
                            json_array_size(json_object_get(fixture->report->json, "clips")) - 1, key);
}

static void assert_action(const Fixture *fixture, const char *action)
{
    const json_t *entry = json_array_get(json_object_get(fixture->report->json, "clips"), 0);
    g_assert_cmpstr(json_string_value(json_object_get(entry, "action")), ==, action);
}

static mat4s world_at(const RgsDocument *document, RgsId clip, RgsId node, float time)
{
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    rgs_pose_evaluate(pose, document, clip, time);
    return rgs_pose_world(pose, node);
}

static vec3s place_at(const Fixture *fixture, RgsId node, float time)
{
    return glms_vec3(world_at(fixture->after, fixture->clip, node, time).col[3]);
}

static vec3s root_shift(const Fixture *fixture, float from, float to)
{
    return glms_vec3_sub(place_at(fixture, root_of(fixture), to), place_at(fixture, root_of(fixture), from));
}

// From its rest.
static void assert_root_rotation(const Fixture *fixture, float time, vec3s angles)
{
    const mat4s rest = world_at(fixture->after, RGS_NONE, root_of(fixture), 0);
    const mat4s change =
        glms_mat4_mul(world_at(fixture->after, fixture->clip, root_of(fixture), time), glms_mat4_inv(rest));
    const versors rotation = rgs_transform_from_matrix(change, glms_vec3_one()).rotation;
    assert_near(rgs_rotation_angle(rotation, rgs_rotation_from_euler(angles, RGS_ORDER_XYZ)), 0, 0.1);
}

static TestStep walk(float share)
{
    return (TestStep){.offset.z = share};
}

static TestStep limp(float share)
{
    return (TestStep){.offset.z = fminf(1, share / 0.3F)};
}

static TestStep somersault(float share)
{
    return (TestStep){.offset.z = share, .angles = {{360 * share, 0, 3 * sinf(TAU * share)}}};
}

static TestStep cartwheel(float share)
{
    return (TestStep){.offset.x = share, .angles = {{4 * sinf(TAU * share), 0, -360 * share}}};
}

static TestStep pirouette(float share)
{
    return (TestStep){.angles.y = 360 * share};
}

// Leaning round in a circle adds up small twists that never happened.
static TestStep wobble(float share)
{
    return (TestStep){.angles = {{40 * sinf(3 * TAU * share), 0, 40 * (1 - cosf(3 * TAU * share))}}};
}

static TestStep climb(float share)
{
    return (TestStep){.offset = {{share, 2 * share, 3 * share}}};
}

static TestStep arc(float share)
{
    return (TestStep){{{1 - cosf(share * TAU / 4), 0, sinf(share * TAU / 4)}}, {{0, 90 * share, 0}}};
}

static TestStep tumble(float share)
{
    return (TestStep){{{sinf(4 * share), share * (1 - share), 3 * share}},
                      {{50 * sinf(5 * share), 300 * share, 0}}};
}

static TestStep sway(float share)
{
    return (TestStep){{{0.05F * sinf(TAU * share + 1), 0, share}}, {{0, 8 * sinf(TAU * share + 2), 0}}};
}

static TestStep swaying_arc(float share)
{
    TestStep step = arc(share);
    step.offset = glms_vec3_add(
        step.offset, glms_vec3_rotate((vec3s){{sway(share).offset.x, 0, 0}}, share * TAU / 4, GLMS_YUP));
    step.angles.y += sway(share).angles.y;
    return step;
}

static void test_demo_clips(Fixture *fixture, const void *data)
{
    extract(fixture, "");
    const RgsId root = root_of(fixture);
    g_assert_cmpint(json_is_true(json_object_get(fixture->report->json, "added")), !=,
                    ((const Variant *)data)->has_root);
    assert_near(test_clip_number(fixture->report, RGS_DEMO_TURN, "turn"), 90, 0.1);
    assert_near(test_clip_number(fixture->report, RGS_DEMO_WAVE, "distance"), 0, 1e-4);
    fixture->clip = fixture->demo.clips[RGS_DEMO_TURN];
    for (int i = 0; i < 10; i++) {
        const vec3s hips = place_at(fixture, fixture->demo.joints[RGS_DEMO_HIPS], 0.27F * (float)i);
        assert_vec3_near(place_at(fixture, root, 0.27F * (float)i), ((vec3s){{hips.x, 0, hips.z}}), 1e-3);
    }
    assert_root_rotation(fixture, 100, (vec3s){{0, 90, 0}});
    for (int i = 0; i < 2 && root != fixture->demo.root; i++) {
        const RgsSkin *skin = rgs_skin_get(fixture->after, fixture->demo.skins[i]);
        g_assert_cmpuint(rgs_ids_at(skin->joints, skin->joints->len - 1), ==, root);
        g_assert_true(!skin->skeleton || skin->skeleton == root);
        assert_vec3_near(glms_vec3(rgs_skin_inverse_bind(skin, skin->joints->len - 1).col[3]),
                         glms_vec3_zero(), 1e-3);
    }
}

static void test_second_run(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    static const char *const options[] = {"", "--in-place", "--axes xyz --smooth 0.5"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        run(fixture, options[i]);
        const uint64_t revision = rgs_document_revision(fixture->after);
        run(fixture, options[i]);
        g_assert_cmpuint(rgs_document_revision(fixture->after), ==, revision);
        g_assert_true(rgs_document_undo(fixture->after));
    }
    test_assert_same_look(fixture->before, fixture->after, RGS_NONE, 3);
}

static void test_turns(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    TestStep (*const steps[])(float) = {somersault, cartwheel, wobble, pirouette};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        add_hips_clip(fixture, steps[i]);
    extract(fixture, "");
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        assert_near(test_clip_number(fixture->report, RGS_DEMO_CLIP_COUNT + i, "turn"),
                    steps[i] == pirouette ? 360 : 0, 0.1);
    assert_root_rotation(fixture, 0.75F, (vec3s){{0, 270, 0}});
    fixture->clip = rgs_names_first(fixture->after, RGS_KIND_CLIP, "Made");
    for (int i = 0; i < 20; i++) {
        const mat4s root = world_at(fixture->after, fixture->clip, root_of(fixture), (float)i / 20);
        const mat4s rest = world_at(fixture->after, RGS_NONE, root_of(fixture), 0);
        assert_vec3_near(glms_mat4_mulv3(glms_mat4_mul(root, glms_mat4_inv(rest)), GLMS_ZUP, 0), GLMS_ZUP,
                         0.15);
    }
}

static void test_travel_on_a_parent(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    add_clip(fixture, fixture->demo.armature, (TestMotion){.step = walk, .keys = 2});
    extract(fixture, "");
    assert_near(reported(fixture, "distance"), 1, 1e-4);
    assert_vec3_near(root_shift(fixture, 0, 1), GLMS_ZUP, 1e-4);
    g_assert_cmpuint(rgs_node_get(fixture->after, fixture->demo.armature)->parent, ==, root_of(fixture));
    run(fixture, "");
    g_assert_true(json_is_false(json_object_get(fixture->report->json, "added")));
}

static void test_one_key(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    add_clip(fixture, fixture->demo.joints[RGS_DEMO_HIPS],
             (TestMotion){.step = sway, .keys = 1, .start = 0.5F});
    extract(fixture, "--clip Made --smooth 1");
    g_assert_cmpfloat(reported(fixture, "distance"), ==, 0);
    g_assert_cmpfloat(reported(fixture, "turn"), ==, 0);
    g_assert_cmpfloat(reported(fixture, "speed"), ==, 0);
}

static void test_late_first_key(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    add_clip(fixture, fixture->demo.joints[RGS_DEMO_HIPS],
             (TestMotion){.step = walk, .keys = 31, .start = 1.0F / 30});
    extract(fixture, "--clip Made");
    assert_near(reported(fixture, "speed"), 1, 1e-4);
    assert_vec3_near(root_shift(fixture, 0, 1.0F / 30), glms_vec3_zero(), 1e-6);
}

static void test_limp(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    add_hips_clip(fixture, limp);
    extract(fixture, "--clip Made");
    assert_near(root_shift(fixture, 0, 0.15F).z, 0.5, 1e-4);
    assert_near(root_shift(fixture, 0.3F, 1).z, 0, 1e-4);
}

static void test_axes(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    static const struct {
        const char *options;
        vec3s shift;
    } cases[] = {{"--axes x", {{1, 0, 0}}},  {"--axes Y", {{0, 2, 0}}},  {"--axes z", {{0, 0, 3}}},
                 {"--axes yx", {{1, 2, 0}}}, {"--axes ZX", {{1, 0, 3}}}, {"--axes yz", {{0, 2, 3}}},
                 {"--axes zYx", {{1, 2, 3}}}};
    add_hips_clip(fixture, climb);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        extract(fixture, cases[i].options);
        assert_vec3_near(root_shift(fixture, 0, 1), cases[i].shift, 1e-4);
        assert_near(reported(fixture, "distance"), glms_vec3_norm(cases[i].shift), 1e-4);
        rgs_document_undo(fixture->after);
    }
}

static void test_turn_axes(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    static const struct {
        const char *options;
        vec3s turns; // Of a somersault, a pirouette and a cartwheel.
    } cases[] = {{"--axes yz", {{360, 0, 0}}},         {"--axes xy", {{0, 0, -360}}},
                 {"--axes xyz", {{0, 360, 0}}},        {"--axes z", {{0, 0, 0}}},
                 {"--axes z --turn X", {{360, 0, 0}}}, {"--turn none", {{0, 0, 0}}}};
    add_hips_clip(fixture, somersault);
    add_hips_clip(fixture, pirouette);
    add_hips_clip(fixture, cartwheel);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        extract(fixture, cases[i].options);
        for (size_t clip = 0; clip < 3; clip++)
            assert_near(test_clip_number(fixture->report, RGS_DEMO_CLIP_COUNT + clip, "turn"),
                        cases[i].turns.raw[clip], 0.1);
        rgs_document_undo(fixture->after);
    }
}

static void test_sparse_keys(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    const RgsInterpolation kinds[] = {RGS_INTERPOLATION_LINEAR, RGS_INTERPOLATION_CUBIC,
                                      RGS_INTERPOLATION_STEP};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        add_clip(fixture, fixture->demo.joints[RGS_DEMO_HIPS], (TestMotion){tumble, 4, kinds[i], 0});
    run(fixture, "");
    test_assert_same_look(fixture->before, fixture->after, root_of(fixture), 100);
    const RgsTrack *steps = rgs_clip_find_track(rgs_clip_get(fixture->after, fixture->clip), root_of(fixture),
                                                RGS_PROPERTY_TRANSLATION);
    g_assert_cmpint(steps->interpolation, ==, RGS_INTERPOLATION_STEP);
    g_assert_cmpuint(steps->key_count, ==, 4);
    run(fixture, "--force --smooth 0.4");
    test_assert_same_look(fixture->before, fixture->after, root_of(fixture), 100);
}

static void test_smooth(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    add_hips_clip(fixture, sway);
    extract(fixture, "--clip Made --smooth 1");
    for (int i = 1; i <= 8; i++) {
        assert_vec3_near(root_shift(fixture, 0, (float)i / 8), ((vec3s){{0, 0, (float)i / 8}}), 1e-4);
        assert_root_rotation(fixture, (float)i / 8, glms_vec3_zero());
    }
}

static void test_smooth_seam(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    add_clip(fixture, fixture->demo.joints[RGS_DEMO_HIPS], (TestMotion){.step = swaying_arc, .keys = 201});
    extract(fixture, "--clip Made --smooth 0.4");
    assert_near(reported(fixture, "turn"), 90, 1e-3);
    assert_vec3_near(root_shift(fixture, 0, 1), glms_vec3_sub(swaying_arc(1).offset, swaying_arc(0).offset),
                     1e-4);
    const vec3s leaving = glms_vec3_rotate(root_shift(fixture, 0, 0.005F), TAU / 4, GLMS_YUP);
    assert_vec3_near(root_shift(fixture, 0.995F, 1), leaving, 0.02F * glms_vec3_norm(leaving));
}

// `node` has the travel at first.
static void check_in_place(Fixture *fixture, RgsId node)
{
    const RgsId head = fixture->demo.joints[RGS_DEMO_HEAD];
    const vec3s start = glms_vec3(world_at(fixture->before, fixture->clip, head, 0).col[3]);
    run(fixture, "--clip Made --in-place");
    assert_action(fixture, "removed");
    assert_near(reported(fixture, "turn"), 90, 0.01);
    assert_near(reported(fixture, "distance"), G_SQRT2, 1e-4);
    for (int i = 0; i <= 7; i++) {
        assert_vec3_near(place_at(fixture, head, (float)i / 7), start, 1e-3);
        assert_vec3_near(place_at(fixture, node, (float)i / 7), place_at(fixture, node, 0), 1e-3);
        assert_root_rotation(fixture, (float)i / 7, glms_vec3_zero());
    }
}

static void test_in_place(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    add_hips_clip(fixture, arc);
    check_in_place(fixture, fixture->demo.joints[RGS_DEMO_HIPS]);
    rgs_document_undo(fixture->after);
    run(fixture, "");
    check_in_place(fixture, root_of(fixture));
}

static void test_force(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    add_hips_clip(fixture, climb);
    run(fixture, "--clip Made --axes x");
    const uint64_t revision = rgs_document_revision(fixture->after);
    run(fixture, "--clip Made");
    assert_action(fixture, "kept");
    assert_near(reported(fixture, "distance"), 1, 1e-4);
    g_assert_cmpuint(fixture->report->warnings->len, ==, 1);
    g_assert_cmpuint(rgs_document_revision(fixture->after), ==, revision);
    extract(fixture, "--clip Made --force --axes z");
    assert_vec3_near(root_shift(fixture, 0, 1), ((vec3s){{0, 0, 3}}), 1e-4);
}

static TestStep hop(float share)
{
    return (TestStep){.offset.y = share * (1 - share)};
}

static void test_root_on_the_spot(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    add_hips_clip(fixture, walk);
    RgsDocument *documents[] = {fixture->before, fixture->after};
    for (int i = 0; i < 2; i++) {
        rgs_document_begin(documents[i]);
        test_key_motion(documents[i], rgs_clip_edit(documents[i], fixture->clip), fixture->demo.root,
                        (TestMotion){.step = hop, .keys = 9});
        rgs_document_commit(documents[i], "Key", NULL);
    }
    extract(fixture, "--clip Made");
    assert_vec3_near(root_shift(fixture, 0, 0.5F), ((vec3s){{0, 0, 0.5F}}), 1e-4);
}

static void test_body_not_keyed(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    add_clip(fixture, fixture->demo.joints[RGS_DEMO_HAND_L], (TestMotion){.step = pirouette, .keys = 5});
    const uint64_t revision = rgs_document_revision(fixture->after);
    run(fixture, "--clip Made");
    assert_action(fixture, "skipped");
    g_assert_cmpuint(rgs_document_revision(fixture->after), ==, revision);
}

static void test_given_hips(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    const RgsId chest = fixture->demo.joints[RGS_DEMO_CHEST];
    add_clip(fixture, chest, (TestMotion){.step = walk, .keys = 2});
    g_autofree char *options = g_strdup_printf("--clip Made --hips @%u", rgs_id_slot(chest));
    extract(fixture, options);
    assert_vec3_near(root_shift(fixture, 0, 1), GLMS_ZUP, 1e-4);
}

static void test_bad_axes(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    static const char *const options[] = {"--axes xw", "--axes xx", "--axes x,z"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(test_root_motion(fixture->after, options[i], &error));
        assert_error_holds(error, "--axes takes");
    }
}

// The root takes the head's place in the skin, and so its vertices.
static void weight_root(Fixture *fixture)
{
    RgsDocument *documents[] = {fixture->before, fixture->after};
    for (int i = 0; i < 2; i++) {
        rgs_document_begin(documents[i]);
        GArray *joints = rgs_skin_edit(documents[i], fixture->demo.skins[0])->joints;
        g_array_index(joints, RgsId, rgs_ids_find(joints, fixture->demo.root)) =
            fixture->demo.joints[RGS_DEMO_HEAD];
        g_array_index(joints, RgsId, RGS_DEMO_HEAD) = fixture->demo.root;
        rgs_document_commit(documents[i], "Weight", NULL);
    }
}

static void test_weighted_root(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    weight_root(fixture);
    extract(fixture, "");
    g_assert_cmpuint(rgs_node_get(fixture->after, fixture->demo.root)->parent, ==, root_of(fixture));
    g_assert_cmpuint(fixture->report->warnings->len, ==, 0);
    rgs_document_undo(fixture->after);

    add_clip(fixture, fixture->demo.root, (TestMotion){.step = walk, .keys = 2});
    extract(fixture, "");
    g_assert_cmpuint(root_of(fixture), ==, fixture->demo.root);
    g_assert_cmpuint(fixture->report->warnings->len, ==, 1);
}

static void test_scaled_root(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    static const vec3s scales[] = {{{2, 2, 2}}, {{-1, 1, 1}}, {{1, 1.5F, 2}}};
    RgsDocument *documents[] = {fixture->before, fixture->after};
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++) {
        for (int side = 0; side < 2; side++) {
            rgs_document_begin(documents[side]);
            rgs_node_edit(documents[side], fixture->demo.root)->rest.scale = scales[i];
            rgs_node_edit(documents[side], fixture->demo.armature)->rest.scale.z *= -1;
            rgs_document_commit(documents[side], "Scale", NULL);
        }
        extract(fixture, "--axes xz --turn y");
        g_assert_cmpint(root_of(fixture) == fixture->demo.root, ==, i < 2);
        rgs_document_undo(fixture->after);
    }
}

int main(int argc, char **argv)
{
    static const Variant variants[] = {{"plain", false, false},
                                       {"rooted", false, true},
                                       {"awkward", true, false},
                                       {"awkward-rooted", true, true}};
    static const struct {
        const char *name;
        void (*run)(Fixture *fixture, const void *data);
        bool needs_root;
    } cases[] = {
        {"demo-clips", test_demo_clips, false},
        {"second-run", test_second_run, false},
        {"turns", test_turns, false},
        {"travel-on-a-parent", test_travel_on_a_parent, false},
        {"one-key", test_one_key, false},
        {"late-first-key", test_late_first_key, false},
        {"limp", test_limp, false},
        {"axes", test_axes, false},
        {"turn-axes", test_turn_axes, false},
        {"sparse-keys", test_sparse_keys, false},
        {"smooth", test_smooth, false},
        {"smooth-seam", test_smooth_seam, false},
        {"in-place", test_in_place, false},
        {"force", test_force, false},
        {"body-not-keyed", test_body_not_keyed, false},
        {"given-hips", test_given_hips, false},
        {"bad-axes", test_bad_axes, false},
        {"weighted-root", test_weighted_root, true},
        {"root-on-the-spot", test_root_on_the_spot, true},
        {"scaled-root", test_scaled_root, true},
    };
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(variants); j++) {
            g_autofree char *path = g_strdup_printf("/root-motion/%s/%s", cases[i].name, variants[j].name);
            if (variants[j].has_root || !cases[i].needs_root)
                g_test_add(path, Fixture, &variants[j], set_up, cases[i].run, tear_down);
        }
    }
    return g_test_run();
}
