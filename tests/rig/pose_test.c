// Animation data that other tools get wrong. Each case is saved and reopened, and runs twice: plainly, and
// under a turned parent scaled by 0.01 with a rest pose that is not the identity.
#include "rig/pose.h"
#include "support/files.h"
#include "support/support.h"

static const RgsId parent = (RGS_KIND_NODE + 1) << RGS_SLOT_BITS;
static const RgsId node = parent + 1;
static const RgsId clip = (RGS_KIND_CLIP + 1) << RGS_SLOT_BITS;

static const RgsDocument *keyed(const void *is_awkward, RgsTrack track)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    rgs_document_begin(document);
    RgsNode *above = rgs_node_create(document, "parent", RGS_NONE);
    RgsNode *below = rgs_node_create(document, "node", parent);
    if (is_awkward) {
        above->rest = (RgsTransform){{{0, 0, 0}}, {{0.5F, 0.5F, 0.5F, 0.5F}}, {{0.01F, 0.01F, 0.01F}}};
        below->rest = (RgsTransform){{{3, 2, 1}}, {{0.6F, 0, 0, 0.8F}}, {{2, 2, 2}}};
    }
    rgs_clip_put_track(rgs_clip_add(document, "clip"), track);
    rgs_document_commit(document, "Make", NULL);
    return test_open(test_save(document, "keyed.glb"));
}

// Taken from the world matrices, so that the whole evaluation is tested.
static RgsTransform local_at(const RgsDocument *document, float time)
{
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    rgs_pose_evaluate(pose, document, clip, time);
    const mat4s local =
        glms_mat4_mul(glms_mat4_inv(rgs_pose_world(pose, parent)), rgs_pose_world(pose, node));
    return rgs_transform_from_matrix(local, glms_vec3_one());
}

static versors about_y(float degrees)
{
    return rgs_rotation_from_euler((vec3s){{0, degrees, 0}}, RGS_ORDER_XYZ);
}

static RgsTrack turning(RgsInterpolation interpolation, const versors *keys)
{
    return rgs_track_make(node, RGS_PROPERTY_ROTATION, interpolation, 2, 4, (const float[]){0, 1}, keys->raw);
}

static void test_opposite_signs_do_not_move(const void *is_awkward)
{
    const RgsDocument *document =
        keyed(is_awkward, turning(RGS_INTERPOLATION_LINEAR, (versors[]){about_y(40), about_y(400)}));
    for (int i = 0; i <= 10; i++)
        assert_near(rgs_rotation_angle(local_at(document, (float)i / 10).rotation, about_y(40)), 0, 1e-3);
}

static void test_rotation_takes_the_short_way(const void *is_awkward)
{
    const RgsDocument *document =
        keyed(is_awkward, turning(RGS_INTERPOLATION_LINEAR, (versors[]){about_y(170), about_y(-170)}));
    assert_near(rgs_rotation_angle(local_at(document, 0.5F).rotation, about_y(180)), 0, 1e-3);
    assert_near(rgs_rotation_angle(local_at(document, 0.25F).rotation, about_y(175)), 0, 1e-3);
}

static void test_cubic_rotation_stays_unit(const void *is_awkward)
{
    const versors keys[6] = {[1] = about_y(0), [4] = about_y(90)};
    const RgsDocument *document = keyed(is_awkward, turning(RGS_INTERPOLATION_CUBIC, keys));
    assert_near(rgs_rotation_angle(local_at(document, 0.5F).rotation, about_y(45)), 0, 1e-3);
    for (int i = 0; i <= 10; i++) {
        versors sample;
        rgs_track_sample(rgs_clip_track(rgs_clip_get(document, clip), 0), (float)i / 10, sample.raw);
        assert_near(glms_quat_norm(sample), 1, 1e-6);
    }
}

static void test_tangents_are_per_second(const void *is_awkward)
{
    const float keys[] = {1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 2, 0, 0, 1, 0, 0};
    const RgsDocument *document =
        keyed(is_awkward, rgs_track_make(node, RGS_PROPERTY_TRANSLATION, RGS_INTERPOLATION_CUBIC, 2, 3,
                                         (const float[]){0, 2}, keys));
    assert_near(local_at(document, 0.5F).translation.x, 0.5, 1e-5);
}

static void test_one_key_is_kept(const void *is_awkward)
{
    const RgsDocument *document =
        keyed(is_awkward, rgs_track_make(node, RGS_PROPERTY_TRANSLATION, RGS_INTERPOLATION_LINEAR, 1, 3,
                                         (const float[]){0.5F}, (const float[]){7, 0, 0}));
    for (int time = -1; time <= 1; time++)
        assert_near(local_at(document, (float)time).translation.x, 7, 1e-5);
    const RgsTimeRange range = rgs_clip_range(rgs_clip_get(document, clip));
    g_assert_true(range.start == 0.5F && range.end == 0.5F);
}

static void test_a_late_first_key_holds(const void *is_awkward)
{
    const float times[] = {1.0F / 30, 1};
    const RgsDocument *document =
        keyed(is_awkward, rgs_track_make(node, RGS_PROPERTY_TRANSLATION, RGS_INTERPOLATION_STEP, 2, 3, times,
                                         (const float[]){4, 0, 0, 5, 0, 0}));
    assert_near(local_at(document, 0).translation.x, 4, 1e-5);
    assert_near(local_at(document, 0.999F).translation.x, 4, 1e-5);
    assert_near(local_at(document, 1).translation.x, 5, 1e-5);
    g_assert_cmpfloat(rgs_clip_range(rgs_clip_get(document, clip)).start, ==, times[0]);
}

static void test_visibility_is_inherited(const void *is_awkward)
{
    const RgsDocument *document =
        keyed(is_awkward, rgs_track_make(parent, RGS_PROPERTY_VISIBILITY, RGS_INTERPOLATION_STEP, 2, 1,
                                         (const float[]){0, 1}, (const float[]){1, 0}));
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    g_assert_true(pose->shown[1]);
    rgs_pose_evaluate(pose, document, clip, 1);
    g_assert_true(pose->visible[1] && !pose->shown[1]);
    g_assert_cmpstr(test_json_at(test_read_json(test_scratch("keyed.glb")), "accessors/1/componentType"), ==,
                    "5121");
    assert_valid(test_scratch("keyed.glb"), NULL);
}

static void add_case(const char *name, GTestDataFunc test)
{
    g_autofree char *plain = g_strconcat("/pose/", name, "/plain", NULL);
    g_autofree char *awkward = g_strconcat("/pose/", name, "/awkward", NULL);
    g_test_add_data_func(plain, NULL, test);
    g_test_add_data_func(awkward, "awkward", test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_case("opposite-signs-do-not-move", test_opposite_signs_do_not_move);
    add_case("rotation-takes-the-short-way", test_rotation_takes_the_short_way);
    add_case("cubic-rotation-stays-unit", test_cubic_rotation_stays_unit);
    add_case("tangents-are-per-second", test_tangents_are_per_second);
    add_case("one-key-is-kept", test_one_key_is_kept);
    add_case("a-late-first-key-holds", test_a_late_first_key_holds);
    add_case("visibility-is-inherited", test_visibility_is_inherited);
    return g_test_run();
}
