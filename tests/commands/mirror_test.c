#include "commands/call.h"

#include "demo/demo.h"
#include "document/keying.h"
#include "rig/pose.h"
#include "support/files.h"
#include "support/support.h"

// The mannequin, and what the right answers are worked out from.
typedef struct Stage {
    RgsDocument *document;
    RgsDemo demo;
    mat4s placement; // From the character's own space, in which its left is +X, to the world.
    mat4s inverse_binds[RGS_DEMO_JOINT_COUNT]; // From the character's own space.
} Stage;

static Stage stage_in(RgsDocument *document, RgsDemoDefinition definition)
{
    definition.detail = RGS_DEMO_COARSE;
    Stage stage = {document, rgs_demo_build(document, &definition),
                   .placement =
                       glms_rotate_y(glms_translate_make(definition.position), glm_rad(definition.facing))};
    g_autoptr(RgsPose) rest = rgs_pose_new(document);
    const mat4s to_bind =
        glms_mat4_mul(glms_mat4_inv(rgs_pose_world(rest, stage.demo.armature)), stage.placement);
    const RgsSkin *skin = rgs_skin_get(document, stage.demo.skins[0]);
    for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++) {
        const uint32_t place = (uint32_t)rgs_ids_find(skin->joints, stage.demo.joints[joint]);
        stage.inverse_binds[joint] = glms_mat4_mul(rgs_skin_inverse_bind(skin, place), to_bind);
    }
    return stage;
}

static Stage stage_new(RgsDemoDefinition definition)
{
    RgsDocument *document = rgs_document_new();
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, document);
    rgs_document_begin(document);
    return stage_in(document, definition);
}

// The report, or NULL on an error.
static RgsReport *attempt(RgsDocument *document, const char *options, GError **error)
{
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("mirror", NULL));
    g_auto(GStrv) words = g_strsplit(options, " ", 0);
    for (char **word = words; *word; word++)
        g_assert_cmpint(rgs_call_take_option(call, (const char *const *)word, NULL), ==, 1);
    RgsReport *report = rgs_report_new();
    g_test_queue_destroy((GDestroyNotify)rgs_report_free, report);
    return rgs_call_run(call, document, report, error) ? report : NULL;
}

static RgsReport *mirror_with(const Stage *stage, RgsId clip, const char *more)
{
    g_autofree char *options = g_strdup_printf("--clip=@%u%s", rgs_id_slot(clip), more);
    g_autoptr(GError) error = NULL;
    RgsReport *report = attempt(stage->document, options, &error);
    g_assert_no_error(error);
    return report;
}

static RgsId copy_in(const RgsReport *report)
{
    g_assert_cmpuint(report->results->len, ==, 1);
    return rgs_ids_at(report->results, 0);
}

static RgsId mirror(const Stage *stage, RgsId clip)
{
    return copy_in(mirror_with(stage, clip, ""));
}

// Where a joint takes a point of the bound character, in the character's own space.
static vec3s carry(const Stage *stage, const RgsPose *pose, RgsDemoJoint joint, vec3s point)
{
    const mat4s skinning =
        glms_mat4_mul(rgs_pose_world(pose, stage->demo.joints[joint]), stage->inverse_binds[joint]);
    return glms_mat4_mulv3(glms_mat4_inv(stage->placement), glms_mat4_mulv3(skinning, point, 1), 1);
}

// In metres, over points 20 cm from each joint and times between the keys.
static float difference(const Stage *stage, RgsId source, RgsId copy, bool reflected)
{
    g_autoptr(RgsPose) before = rgs_pose_new(stage->document);
    g_autoptr(RgsPose) after = rgs_pose_new(stage->document);
    const vec3s flip = {{reflected ? -1 : 1, 1, 1}};
    float worst = 0;
    for (int step = 0; step <= 7; step++) {
        const float time = rgs_clip_range(rgs_clip_get(stage->document, source)).end * (float)step / 7.1F;
        rgs_pose_evaluate(before, stage->document, source, time);
        rgs_pose_evaluate(after, stage->document, copy, time);
        for (uint32_t probe = 0; probe < 3 * RGS_DEMO_JOINT_COUNT; probe++) {
            const RgsDemoJoint joint = probe / 3;
            vec3s point = glms_vec3(glms_mat4_inv(stage->inverse_binds[joint]).col[3]);
            point.raw[probe % 3] += 0.2F;
            const vec3s want =
                carry(stage, before, reflected ? rgs_demo_partner(joint) : joint, glms_vec3_mul(point, flip));
            const float error =
                glms_vec3_distance(carry(stage, after, joint, point), glms_vec3_mul(want, flip));
            g_assert_true(isfinite(error));
            worst = MAX(worst, error);
        }
    }
    return worst;
}

static void assert_mirrors(const Stage *stage, RgsId clip)
{
    const RgsReport *report = mirror_with(stage, clip, "");
    g_assert_cmpuint(report->warnings->len, ==, 0);
    g_assert_cmpfloat(difference(stage, clip, copy_in(report), true), <, 2e-4);
    g_assert_cmpfloat(difference(stage, clip, mirror(stage, copy_in(report)), false), <, 2e-4);
}

static void assert_brows_swap(const Stage *stage)
{
    const float weights[] = {0.7F, 0};
    RgsClip *frown = rgs_clip_add(stage->document, "frown");
    rgs_clip_put_track(frown, rgs_track_make(stage->demo.face, RGS_PROPERTY_WEIGHTS, RGS_INTERPOLATION_LINEAR,
                                             1, 2, weights, weights));
    const RgsClip *copy = rgs_clip_get(stage->document, mirror(stage, frown->object.id));
    g_assert_cmpuint(copy->tracks->len, ==, 1);
    g_assert_cmpfloat(rgs_track_key_value(rgs_clip_track(copy, 0), 0)[0], ==, 0);
    g_assert_cmpfloat(rgs_track_key_value(rgs_clip_track(copy, 0), 0)[1], ==, 0.7F);
}

// As it is, and under a turned parent scaled by 0.01 with a posed rest; each with and without a root.
static void check_rig(RgsDemoDefinition definition)
{
    for (int variant = 0; variant < 4; variant++) {
        definition.has_root = variant % 2;
        if (variant == 2) {
            definition.unit = 0.01F;
            definition.armature_rotation = rgs_rotation_from_euler((vec3s){{-90, 25, 10}}, RGS_ORDER_XYZ);
            definition.posed_rest = true;
        }
        const Stage stage = stage_new(definition);
        assert_mirrors(&stage, stage.demo.clips[RGS_DEMO_TURN]);
        assert_mirrors(&stage, stage.demo.clips[RGS_DEMO_WAVE]);
        assert_brows_swap(&stage);
    }
}

static void test_random_axes(void)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.nameless = true;
    for (definition.axes_seed = 0; definition.axes_seed < 4; definition.axes_seed++) {
        definition.two_skins = definition.axes_seed % 2;
        check_rig(definition);
    }
}

static void test_negative_side(void)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.negative_side = true;
    for (definition.axes_seed = 0; definition.axes_seed < 2; definition.axes_seed++) {
        check_rig(definition);
        const Stage stage = stage_new(definition);
        const RgsClip *copy = rgs_clip_get(stage.document, mirror(&stage, stage.demo.clips[RGS_DEMO_LIMP]));
        for (uint32_t i = 0; i < copy->tracks->len; i++)
            g_assert_cmpint(rgs_clip_track(copy, i)->property, !=, RGS_PROPERTY_SCALE);
    }
}

static void test_facing_and_place(void)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.facing = 90;
    check_rig(definition);
    definition.position = (vec3s){{5, 0, 3}};
    check_rig(definition);
    definition.facing = 37;
    check_rig(definition);
    definition.posed_rest = true;
    check_rig(definition);
}

static void key_randomly(RgsClip *clip, const RgsNode *node, RgsInterpolation interpolation, GRand *random)
{
    const float times[] = {0, 0.4F, 1};
    vec3s translations[9];
    versors rotations[9];
    vec3s scales[9];
    for (int i = 0; i < 9; i++) {
        rotations[i] = test_random_rotation(random);
        translations[i] =
            glms_vec3_add(node->rest.translation, glms_quat_rotatev(rotations[i], (vec3s){{0.1F, 0, 0}}));
        scales[i] = glms_vec3_scale(node->rest.scale, test_random_between(random, 0.8F, 1.1F));
    }
    const void *const values[] = {translations, rotations, scales};
    for (RgsProperty property = 0; property <= RGS_PROPERTY_SCALE; property++) {
        const uint32_t width = property == RGS_PROPERTY_ROTATION ? 4 : 3;
        if (g_rand_boolean(random))
            rgs_clip_put_track(clip, rgs_track_make(node->object.id, property, interpolation, 3, width, times,
                                                    values[property]));
    }
}

// Also on a parent that is no joint, and with half of the properties left at a posed rest.
static void test_interpolations(void)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.axes_seed = 9;
    definition.posed_rest = definition.negative_side = true;
    GRand *random = test_random(4);
    for (uint32_t round = 0; round < 9; round++) {
        const Stage stage = stage_new(definition);
        RgsClip *clip = rgs_clip_add(stage.document, "random");
        key_randomly(clip, rgs_node_insert_above(stage.document, NULL, stage.demo.joints[RGS_DEMO_HIPS]),
                     round % 3, random);
        rgs_node_insert_above(stage.document, "on one side", stage.demo.joints[RGS_DEMO_FOREARM_L]);
        for (RgsDemoJoint joint = 0; joint < RGS_DEMO_JOINT_COUNT; joint++)
            key_randomly(clip, rgs_node_get(stage.document, stage.demo.joints[joint]), round % 3, random);
        assert_mirrors(&stage, clip->object.id);
    }
}

static void key_once(const Stage *stage, RgsId clip, RgsId node, RgsProperty property, vec3s value)
{
    const float time = 0;
    rgs_clip_put_track(rgs_clip_edit(stage->document, clip),
                       rgs_track_make(node, property, RGS_INTERPOLATION_STEP, 1,
                                      property == RGS_PROPERTY_VISIBILITY ? 1 : 3, &time, value.raw));
}

static void test_uneven_scale(void)
{
    RgsDemoDefinition definition = rgs_demo_default();
    for (definition.axes_seed = 0; definition.axes_seed < 2; definition.axes_seed++) {
        const Stage stage = stage_new(definition);
        const RgsId wave = stage.demo.clips[RGS_DEMO_WAVE];
        key_once(&stage, wave, stage.demo.joints[RGS_DEMO_FOREARM_R], RGS_PROPERTY_SCALE,
                 (vec3s){{0.8F, 1.5F, 1}});
        if (definition.axes_seed == 0)
            assert_mirrors(&stage, wave);
        else
            g_assert_true(
                g_str_has_prefix(mirror_with(&stage, wave, "")->warnings->pdata[0], "Uneven scale"));
    }
}

// One hand is stretched in the bind pose, which its fingers' own bind matrices undo.
static void test_resampling(void)
{
    const Stage stage = stage_new(rgs_demo_default());
    RgsSkin *skin = rgs_skin_edit(stage.document, stage.demo.skins[0]);
    size_t size = 0;
    mat4s *matrices = g_bytes_unref_to_data(skin->inverse_binds, &size);
    mat4s *hand = &matrices[rgs_ids_find(skin->joints, stage.demo.joints[RGS_DEMO_HAND_L])];
    *hand = glms_mat4_mul(glms_scale_make((vec3s){{1, 1 / 1.02F, 1}}), *hand);
    skin->inverse_binds = g_bytes_new_take(matrices, size);
    const RgsReport *report = mirror_with(&stage, stage.demo.clips[RGS_DEMO_WAVE], "");
    g_assert_true(g_str_has_prefix(report->warnings->pdata[0], "Resampled"));
    g_assert_cmpfloat(difference(&stage, stage.demo.clips[RGS_DEMO_WAVE], copy_in(report), true), <, 0.01);
}

static void test_two_characters(void)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.posed_rest = true;
    const Stage first = stage_new(definition);
    definition.facing = 90;
    definition.position = (vec3s){{5, 0, 3}};
    const Stage second = stage_in(first.document, definition);
    assert_mirrors(&first, first.demo.clips[RGS_DEMO_TURN]);
    assert_mirrors(&second, second.demo.clips[RGS_DEMO_TURN]);
    g_assert_cmpfloat(difference(&first, second.demo.clips[RGS_DEMO_WAVE],
                                 mirror(&second, second.demo.clips[RGS_DEMO_WAVE]), false),
                      ==, 0);
}

static void test_props(void)
{
    const Stage stage = stage_new(rgs_demo_default());
    const RgsId wave = stage.demo.clips[RGS_DEMO_WAVE];
    const RgsId ball = rgs_node_create(stage.document, "ball", RGS_NONE)->object.id;
    const RgsId sword = rgs_node_create(stage.document, NULL, stage.demo.joints[RGS_DEMO_HAND_R])->object.id;
    const RgsId twin = rgs_node_create(stage.document, NULL, stage.demo.joints[RGS_DEMO_HAND_L])->object.id;
    const RgsId glove = rgs_node_create(stage.document, "glove.L", RGS_NONE)->object.id;
    const RgsId other_glove = rgs_node_create(stage.document, "glove.R", RGS_NONE)->object.id;
    key_once(&stage, wave, ball, RGS_PROPERTY_TRANSLATION, (vec3s){{1, 2, 3}});
    key_once(&stage, wave, sword, RGS_PROPERTY_VISIBILITY, (vec3s){0});
    key_once(&stage, wave, glove, RGS_PROPERTY_VISIBILITY, (vec3s){0});
    key_once(&stage, wave, RGS_NONE, RGS_PROPERTY_FOREIGN, (vec3s){0});
    const RgsClip *source = rgs_clip_get(stage.document, wave);
    const RgsClip *copy = rgs_clip_get(stage.document, mirror(&stage, wave));

    g_autoptr(RgsPose) pose = rgs_pose_new(stage.document);
    rgs_pose_evaluate(pose, stage.document, copy->object.id, 0);
    assert_vec3_near(rgs_pose_position(pose, ball), ((vec3s){{-1, 2, 3}}), 1e-5);
    g_assert_true(pose->visible[rgs_id_slot(sword)] && !pose->visible[rgs_id_slot(twin)]);
    g_assert_true(pose->visible[rgs_id_slot(glove)] && !pose->visible[rgs_id_slot(other_glove)]);
    g_assert_cmpuint(copy->tracks->len, ==, source->tracks->len);
    for (uint32_t i = 0; i < copy->tracks->len; i++) {
        g_assert_true(rgs_clip_track(copy, i)->times == rgs_clip_track(source, i)->times);
        if (rgs_clip_track(copy, i)->property == RGS_PROPERTY_FOREIGN)
            g_assert_true(rgs_clip_track(copy, i)->values == rgs_clip_track(source, i)->values);
    }
}

static void key_curve(const Stage *stage, RgsId clip, RgsChannel channel, float change)
{
    const float rest = rgs_channel_rest(stage->document, channel);
    for (int key = 0; key < 3; key++)
        rgs_channel_set_key(stage->document, clip, channel, (float)key,
                            rest + change * (float)(key * key) / 4, NULL);
}

static void test_curves(void)
{
    RgsDemoDefinition definition = rgs_demo_default();
    for (int variant = 0; variant < 6; variant++) {
        definition.posed_rest = variant % 2;
        definition.negative_side = variant / 2 == 1;
        definition.axes_seed = variant / 2 == 2 ? 5 : 0;
        const Stage stage = stage_new(definition);
        const RgsId clip = rgs_clip_add(stage.document, "edited")->object.id;
        const RgsId arm = stage.demo.joints[RGS_DEMO_FOREARM_R];
        key_curve(&stage, clip, (RgsChannel){arm, RGS_PROPERTY_ROTATION, 1}, 400);
        key_curve(&stage, clip, (RgsChannel){arm, RGS_PROPERTY_TRANSLATION, 0}, 0.2F);
        key_curve(&stage, clip, (RgsChannel){stage.demo.face, RGS_PROPERTY_WEIGHTS, 0}, 0.7F);
        const RgsReport *report = mirror_with(&stage, clip, "");
        rgs_document_commit(stage.document, "Mirror", NULL);
        Stage saved = stage;
        saved.document = test_open(test_save(stage.document, "curves.glb"));
        g_assert_cmpfloat(difference(&stage, clip, copy_in(report), true), <, 5e-4);
        g_assert_cmpfloat(difference(&saved, clip, copy_in(report), true), <, 5e-4);
        const RgsChannel brow = {stage.demo.face, RGS_PROPERTY_WEIGHTS, 1};
        assert_near(rgs_channel_value(saved.document, copy_in(report), 2, brow), 0.7, 1e-6);
        const RgsChannel turn = {stage.demo.joints[RGS_DEMO_FOREARM_L], RGS_PROPERTY_ROTATION, 1};
        g_assert_cmpuint(report->warnings->len, ==, definition.axes_seed != 0);
        if (definition.axes_seed == 0)
            g_assert_cmpuint(rgs_channel_curve(saved.document, copy_in(report), turn)->len, ==, 3);
    }
}

static void test_custom_channels(void)
{
    static const struct {
        RgsDemoJoint joints[2];
        const char *names[2];
    } moves[] = {{{RGS_DEMO_HAND_L, RGS_DEMO_HAND_R}, {"grip", "grip"}},
                 {{RGS_DEMO_HIPS, RGS_DEMO_HIPS}, {"foot_l", "foot_r"}},
                 {{RGS_DEMO_FOREARM_L, RGS_DEMO_FOREARM_L}, {"watch", "watch"}}};
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        const Stage stage = stage_new(rgs_demo_default());
        RgsChannel channels[2];
        for (int side = 0; side < 2; side++) {
            const RgsCustom custom = {rgs_property_custom(moves[i].names[side]), RGS_ANY_NUMBER, 0};
            channels[side] = (RgsChannel){stage.demo.joints[moves[i].joints[side]], custom.property, 0};
            if (!rgs_channel_exists(stage.document, channels[side]))
                g_array_append_val(rgs_node_edit(stage.document, channels[side].object)->customs, custom);
        }
        key_curve(&stage, stage.demo.clips[RGS_DEMO_WAVE], channels[0], 3);
        const RgsId copy = mirror(&stage, stage.demo.clips[RGS_DEMO_WAVE]);
        rgs_document_commit(stage.document, "Mirror", NULL);
        const RgsDocument *saved = test_open(test_save(stage.document, "custom.glb"));
        g_assert_cmpfloat(rgs_channel_value(saved, copy, 2, channels[1]), ==, 3);
        g_assert_true(rgs_channel_equal(channels[0], channels[1]) ||
                      !rgs_channel_curve(saved, copy, channels[0]));
    }
}

static void test_second_run(void)
{
    const Stage stage = stage_new(rgs_demo_default());
    static const char *const names[RGS_DEMO_CLIP_COUNT] = {"Step_L", "Step_R", "Turn_Left", "Wave"};
    for (RgsDemoClip clip = 0; clip < RGS_DEMO_CLIP_COUNT; clip++)
        rgs_object_set_name(rgs_document_edit(stage.document, stage.demo.clips[clip]), names[clip]);
    rgs_document_commit(stage.document, "Name", NULL);
    g_assert_cmpuint(test_run(stage.document, "mirror")->results->len, ==, RGS_DEMO_CLIP_COUNT);
    g_assert_cmpuint(test_run(test_open(test_save(stage.document, "both.glb")), "mirror")->results->len, ==,
                     0);
}

static void assert_refused(RgsDocument *document, const char *options, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(attempt(document, options, &error));
    assert_error_holds(error, part);
}

static void test_names_and_report(void)
{
    const Stage stage = stage_new(rgs_demo_default());
    const RgsId turn = stage.demo.clips[RGS_DEMO_TURN];
    assert_refused(stage.document, "--name=one", "choose one with --clip");
    const RgsReport *report = attempt(stage.document, "", NULL);
    g_assert_cmpuint(report->results->len, ==, RGS_DEMO_CLIP_COUNT);
    g_assert_cmpuint(json_array_size(json_object_get(report->json, "pairs")), ==, 11);
    g_assert_cmpuint(json_array_size(json_object_get(report->json, "unpaired")), ==, 0);
    assert_near(json_number_value(json_object_get(report->json, "asymmetry")), 0, 0.01);
    g_assert_cmpuint(attempt(stage.document, "", NULL)->results->len, ==, 0);

    rgs_object_set_name(rgs_document_edit(stage.document, turn), "Arc_Left");
    static const char *const names[] = {"Arc_Right", "Arc_Left_mirrored", "Arc_Left_mirrored_2"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_cmpstr(rgs_document_get(stage.document, mirror(&stage, turn))->name, ==, names[i]);
    g_assert_cmpstr(
        rgs_document_get(stage.document, copy_in(mirror_with(&stage, turn, " --name=Mine")))->name, ==,
        "Mine");
    assert_refused(stage.document, "--clip=Arc_Left --name=Mine", "'Mine' already");
    assert_refused(stage.document, "--clip=Arc_Left --name=@0", "read as an index");
}

static void test_no_symmetry(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    rgs_document_begin(document);
    assert_refused(document, "", "no clip");
    const Stage stage = {.document = document};
    const RgsId box = rgs_node_create(document, "box", RGS_NONE)->object.id;
    const RgsId slide = rgs_clip_add(document, "slide")->object.id;
    key_once(&stage, slide, box, RGS_PROPERTY_TRANSLATION, (vec3s){{1, 2, 3}});
    assert_refused(document, "", "no symmetry");
    const RgsClip *copy = rgs_clip_get(document, copy_in(mirror_with(&stage, slide, " --plane=z")));
    g_assert_cmpuint(copy->tracks->len, ==, 1);
    assert_near(rgs_track_key_value(rgs_clip_track(copy, 0), 0)[0], 1, 1e-6);
    assert_near(rgs_track_key_value(rgs_clip_track(copy, 0), 0)[2], -3, 1e-6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mirror/random-axes", test_random_axes);
    g_test_add_func("/mirror/negative-side", test_negative_side);
    g_test_add_func("/mirror/facing-and-place", test_facing_and_place);
    g_test_add_func("/mirror/interpolations", test_interpolations);
    g_test_add_func("/mirror/uneven-scale", test_uneven_scale);
    g_test_add_func("/mirror/resampling", test_resampling);
    g_test_add_func("/mirror/two-characters", test_two_characters);
    g_test_add_func("/mirror/props", test_props);
    g_test_add_func("/mirror/curves", test_curves);
    g_test_add_func("/mirror/custom-channels", test_custom_channels);
    g_test_add_func("/mirror/second-run", test_second_run);
    g_test_add_func("/mirror/names-and-report", test_names_and_report);
    g_test_add_func("/mirror/no-symmetry", test_no_symmetry);
    return g_test_run();
}
