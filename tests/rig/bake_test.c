// Awkward keys through the runtime. Each case runs on a plain node, and on one with a rest pose of its own
// under a turned parent that is scaled by 0.01.
#include "document/node.h"
#include "support/baking.h"
#include "support/support.h"

typedef struct Fixture {
    RgsDocument *document;
    RgsId node;
    RgsClip *clip;
    float unit; // A metre, in the node's space.
    RgsRig *rig;
    RgsLocalPose *pose;
    const RgsAnimation *animation;
} Fixture;

static void set_up(Fixture *fixture, const void *is_awkward)
{
    RgsDocument *document = fixture->document = rgs_document_new();
    rgs_document_begin(document);
    RgsNode *parent = rgs_node_create(document, "parent", RGS_NONE);
    RgsNode *node = rgs_node_create(document, "node", parent->object.id);
    fixture->node = node->object.id;
    fixture->unit = is_awkward ? 100 : 1;
    rgs_node_create(document, "tip", fixture->node)->rest.translation.x = fixture->unit;
    if (is_awkward) {
        GRand *random = test_random(2);
        parent->rest = (RgsTransform){{{5, 0, 3}}, test_random_rotation(random), {{0.01F, 0.01F, 0.01F}}};
        node->rest = (RgsTransform){{{10, 20, 30}}, test_random_rotation(random), {{1, 1, 1}}};
    }
    fixture->clip = rgs_clip_add(document, "Clip");
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    rgs_local_pose_free(fixture->pose);
    rgs_rig_free(fixture->rig);
    rgs_document_free(fixture->document);
}

static void key(Fixture *fixture, RgsProperty property, RgsInterpolation interpolation, uint32_t count,
                const float *times, const void *values)
{
    const uint32_t width = property == RGS_PROPERTY_ROTATION ? 4 : 3;
    rgs_clip_put_track(fixture->clip,
                       rgs_track_make(fixture->node, property, interpolation, count, width, times, values));
}

static void bake(Fixture *fixture)
{
    rgs_document_commit(fixture->document, "Key", NULL);
    fixture->rig = test_bake(fixture->document, RGS_BAKE_DEFAULTS);
    fixture->pose = rgs_local_pose_new(fixture->rig);
    fixture->animation = rgs_rig_animation(fixture->rig, 0);
    g_assert_cmpfloat(
        test_baked_distance(fixture->document, fixture->clip, fixture->rig, fixture->animation, 0, 200), <,
        3e-4);
}

static RgsJointTransform at(const Fixture *fixture, float time)
{
    RgsJointTransform transform;
    g_assert_cmpint(rgs_animation_sample(fixture->animation, time, 0, fixture->pose), ==, RGS_OK);
    g_assert_cmpint(rgs_local_pose_get(fixture->pose, 1, &transform), ==, RGS_OK);
    assert_near(glm_vec4_norm(transform.rotation), 1, 1e-6);
    return transform;
}

static versors yaw(float degrees)
{
    return glms_quatv(glm_rad(degrees), GLMS_YUP);
}

static float degrees_from(const Fixture *fixture, float time, versors wanted)
{
    const RgsJointTransform transform = at(fixture, time);
    return rgs_rotation_angle(rgs_rotation_at(transform.rotation), wanted);
}

static void test_q_and_its_negative(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    key(fixture, RGS_PROPERTY_ROTATION, RGS_INTERPOLATION_LINEAR, 2, (float[]){0, 1},
        (versors[]){yaw(40), yaw(400)});
    bake(fixture);
    assert_near(degrees_from(fixture, 0.5F, yaw(40)), 0, 1e-3);
}

static void test_the_short_way(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    key(fixture, RGS_PROPERTY_ROTATION, RGS_INTERPOLATION_LINEAR, 2, (float[]){0, 1},
        (versors[]){yaw(170), yaw(-170)});
    bake(fixture);
    assert_near(degrees_from(fixture, 0.5F, yaw(180)), 0, 1e-3);
}

static void test_wide_steps_keep_their_pace(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    key(fixture, RGS_PROPERTY_ROTATION, RGS_INTERPOLATION_LINEAR, 4, (float[]){0, 99, 278, 284},
        (versors[]){yaw(0), yaw(99), yaw(278), yaw(284)});
    bake(fixture);
    for (int degrees = 0; degrees <= 284; degrees++)
        assert_near(degrees_from(fixture, (float)degrees, yaw((float)degrees)), 0, 0.01);
}

static void test_cubic_rotation(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    key(fixture, RGS_PROPERTY_ROTATION, RGS_INTERPOLATION_CUBIC, 2, (float[]){0, 1},
        (versors[6]){[1] = yaw(0), [4] = yaw(90)});
    bake(fixture);
    for (int step = 0; step <= 100; step++)
        at(fixture, (float)step / 100);
    assert_near(degrees_from(fixture, 0.5F, yaw(45)), 0, 0.01);
}

static void test_cubic_tangents_scale_with_time(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    const float unit = fixture->unit;
    key(fixture, RGS_PROPERTY_TRANSLATION, RGS_INTERPOLATION_CUBIC, 2, (float[]){0, 2},
        (vec3s[]){{.x = unit}, {.x = 0}, {.x = unit}, {.x = unit}, {.x = 2 * unit}, {.x = unit}});
    bake(fixture);
    assert_near(at(fixture, 0.5F).translation[0] / unit, 0.5, 1e-4);
}

static void test_one_key(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    key(fixture, RGS_PROPERTY_TRANSLATION, RGS_INTERPOLATION_LINEAR, 1, (float[]){0.5F}, &(vec3s){{1, 2, 3}});
    bake(fixture);
    g_assert_cmpfloat(rgs_animation_info(fixture->animation).duration, ==, 0);
    g_assert_cmpfloat(at(fixture, 7).translation[2], ==, 3);
    RgsMotion motion;
    g_assert_cmpint(rgs_animation_motion(fixture->animation, 0, 0, 1000, RGS_MOTION_ALL, &motion), ==,
                    RGS_OK);
    g_assert_cmpfloat(glm_vec3_norm(motion.translation) + glm_vec3_norm(motion.turn), ==, 0);
}

static void test_a_late_first_key(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    key(fixture, RGS_PROPERTY_TRANSLATION, RGS_INTERPOLATION_LINEAR, 2, (float[]){1.0F / 30, 31.0F / 30},
        (vec3s[]){{.z = 0}, {.z = fixture->unit}});
    bake(fixture);
    assert_near(rgs_animation_info(fixture->animation).start, 1.0 / 30, 1e-7);
    assert_near(rgs_animation_info(fixture->animation).duration, 1, 1e-6);
    g_assert_cmpfloat(at(fixture, -0.02F).translation[2], ==, 0);
    // A step across the seam is as long as any other.
    RgsMotion motion;
    rgs_animation_motion(fixture->animation, 0.99F, 0.01F, 1, RGS_MOTION_ALL, &motion);
    assert_near(glm_vec3_norm(motion.translation), 0.02, 1e-5);
}

static void test_jumps_fall_on_their_keys(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    key(fixture, RGS_PROPERTY_ROTATION, RGS_INTERPOLATION_STEP, 3, (float[]){0, 0.3F, 1},
        (versors[]){yaw(0), yaw(180), yaw(10)});
    key(fixture, RGS_PROPERTY_SCALE, RGS_INTERPOLATION_LINEAR, 4, (float[]){0.1F, 0.6F, 0.6F, 0.9F},
        (vec3s[]){{{1, 1, 1}}, {{1.5F, 1, 1}}, {{0, 0, 0}}, {{0, 0, 0}}});
    bake(fixture);
    assert_near(degrees_from(fixture, nextafterf(0.3F, 0), yaw(0)), 0, 0.01);
    assert_near(degrees_from(fixture, 0.3F, yaw(180)), 0, 0.01);
    assert_near(degrees_from(fixture, 1, yaw(10)), 0, 0.01);
    assert_near(at(fixture, nextafterf(0.6F, 0)).scale[0], 1.5, 1e-4);
    g_assert_cmpfloat(at(fixture, 0.6F).scale[0], ==, 0);
}

static void test_a_long_way_keeps_its_detail(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    enum {
        KEYS = 600
    };
    float times[KEYS];
    vec3s places[KEYS];
    for (int i = 0; i < KEYS; i++) {
        times[i] = (float)i / 30;
        places[i] = glms_vec3_scale((vec3s){{0.01F * sinf((float)i), 0, (float)i / 10}}, fixture->unit);
    }
    key(fixture, RGS_PROPERTY_TRANSLATION, RGS_INTERPOLATION_LINEAR, KEYS, times, places);
    bake(fixture);
    assert_near(at(fixture, times[500]).translation[0] / fixture->unit, 0.01 * sin(500), 1e-5);
}

static void test_a_huge_number_is_refused(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    key(fixture, RGS_PROPERTY_TRANSLATION, RGS_INTERPOLATION_LINEAR, 2, (float[]){0, 1},
        (vec3s[]){{.x = -3e38F}, {.x = 3e38F}});
    rgs_document_commit(fixture->document, "Key", NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(rgs_bake(fixture->document, NULL, RGS_BAKE_DEFAULTS, NULL, &error));
    assert_error_holds(error, "numbers up to 1e+15");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    static const struct {
        const char *name;
        void (*run)(Fixture *fixture, const void *data);
    } cases[] = {
        {"q-and-its-negative", test_q_and_its_negative},
        {"the-short-way", test_the_short_way},
        {"wide-steps-keep-their-pace", test_wide_steps_keep_their_pace},
        {"cubic-rotation", test_cubic_rotation},
        {"cubic-tangents-scale-with-time", test_cubic_tangents_scale_with_time},
        {"one-key", test_one_key},
        {"a-late-first-key", test_a_late_first_key},
        {"jumps-fall-on-their-keys", test_jumps_fall_on_their_keys},
        {"a-long-way-keeps-its-detail", test_a_long_way_keeps_its_detail},
        {"a-huge-number-is-refused", test_a_huge_number_is_refused},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autofree char *name =
            g_strdup_printf("/bake/%s/%s", i % 2 ? "awkward" : "plain", cases[i / 2].name);
        g_test_add(name, Fixture, i % 2 ? cases : NULL, set_up, cases[i / 2].run, tear_down);
    }
    return g_test_run();
}
