#include "formats/bvh.h"

#include "formats/bvh/choose.h"
#include "formats/bvh/take.h"
#include "rig/pose.h"
#include "support/mocap.h"

#include <string.h>

static RgsDocument *open_unscaled(const char *path)
{
    g_autoptr(GError) error = NULL;
    RgsDocument *document = rgs_bvh_read(path, (RgsBvhOptions){.scale = 1}, NULL, NULL, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, document);
    return document;
}

static RgsBvhTake *parse(const char *path)
{
    const char *text = g_bytes_get_data(test_read(path), NULL);
    RgsBvhTake *take = rgs_bvh_parse(text, strlen(text), NULL, NULL);
    g_assert_nonnull(take);
    return take;
}

// A mesh may have the name of a joint.
static RgsId joint_named(const RgsDocument *document, const GArray *joints, const char *name)
{
    for (uint32_t i = 0; i < joints->len; i++) {
        if (g_strcmp0(rgs_document_get(document, rgs_ids_at(joints, i))->name, name) == 0)
            return rgs_ids_at(joints, i);
    }
    return RGS_NONE;
}

// At each frame of `written`, every joint of it is where `original` has it, to 0.01% of the skeleton's size.
static void assert_same_motion(const RgsDocument *original, RgsId clip, const RgsDocument *written)
{
    const RgsClip *copy = rgs_clip_at(written, 0);
    const RgsTimeRange range = rgs_clip_range(rgs_clip_get(original, clip));
    assert_near(rgs_clip_range(copy).end, range.end - range.start, 1e-3);
    g_autoptr(GArray) joints = rgs_bvh_choose_nodes(original, rgs_clip_get(original, clip));
    g_autoptr(RgsPose) want = rgs_pose_new(original);
    g_autoptr(RgsPose) got = rgs_pose_new(written);
    const RgsTrack *track = rgs_clip_track(copy, 0);
    for (uint32_t frame = 0; frame < track->key_count; frame++) {
        rgs_pose_evaluate(want, original, clip, range.start + rgs_track_times(track)[frame]);
        rgs_pose_evaluate(got, written, copy->object.id, rgs_track_times(track)[frame]);
        float size = 0, worst = 0;
        for (uint32_t i = 0; i < got->order->len; i++) {
            const RgsId node = rgs_ids_at(got->order, i);
            const RgsId twin = joint_named(original, joints, rgs_document_get(written, node)->name);
            const vec3s place = rgs_pose_position(got, node);
            size =
                fmaxf(size, glms_vec3_distance(
                                place, rgs_pose_position(got, rgs_ids_at(got->order, got->order->len - 1))));
            g_assert_true(twin || i == 0 || rgs_node_get(written, node)->children->len == 0);
            worst = twin ? fmaxf(worst, glms_vec3_distance(place, rgs_pose_position(want, twin))) : worst;
        }
        g_assert_cmpfloat(worst, <=, 1e-4 * size);
    }
}

static void assert_round_trip(const char *path)
{
    const RgsDocument *original = open_unscaled(path);
    const char *back = test_save(test_open(test_save(original, "between.glb")), "back.bvh");
    assert_same_motion(original, rgs_id_make(RGS_KIND_CLIP, 0), open_unscaled(back));
    g_autoptr(RgsBvhTake) want = parse(path);
    g_autoptr(RgsBvhTake) got = parse(back);
    g_assert_cmpuint(got->joints->len, ==, want->joints->len);
    for (uint32_t i = 0; i < want->joints->len; i++) {
        const RgsBvhJoint *a = rgs_bvh_joint(want, i), *b = rgs_bvh_joint(got, i);
        g_assert_cmpstr(b->name, ==, a->name);
        g_autofree char *written = rgs_bvh_layout_text(&b->layout);
        g_autofree char *read = rgs_bvh_layout_text(&a->layout);
        g_assert_cmpstr(written, ==, read);
        assert_vec3_near(b->offset, a->offset, 1e-3);
    }
    g_assert_cmpuint(got->values->len, ==, want->values->len);
    for (uint32_t i = 0; i < want->values->len; i++)
        assert_near(g_array_index(got->values, float, i), g_array_index(want->values, float, i), 2e-3);
}

// Angles far past a turn, at gimbal lock, and in every order and place among the channels.
static void test_channels_and_angles_come_back(void)
{
    static const char *const layouts[] = {"6 Zrotation Xrotation Yrotation Xposition Yposition Zposition",
                                          "3 Xrotation Yrotation Zrotation",
                                          "3 Xrotation Zrotation Yrotation",
                                          "3 Yrotation Xrotation Zrotation",
                                          "4 Yrotation Yposition Zrotation Xrotation",
                                          "3 Zrotation Yrotation Xrotation",
                                          "2 Xrotation Zrotation",
                                          "0"};
    GRand *random = test_random(6);
    g_autoptr(GString) text = g_string_new("HIERARCHY\n");
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++)
        g_string_append_printf(text, "%s j %zu {\nOFFSET 90 200 -30\nCHANNELS %s\n", i ? "JOINT" : "ROOT", i,
                               layouts[i]);
    g_string_append(text, "End Site { OFFSET 0 50 0 } }}}}}}}}\nMOTION\nFrames: 60\nFrame Time: 0.02\n");
    for (int i = 0; i < 60 * 24; i++) {
        const int degrees = g_rand_boolean(random) ? 90 * g_rand_int_range(random, -6, 7)
                                                   : g_rand_int_range(random, -600, 600);
        g_string_append_printf(text, "%d%c", degrees, i % 24 == 23 ? '\n' : ' ');
    }
    assert_round_trip(test_write("wild.bvh", text->str, -1));
    assert_valid(test_scratch("between.glb"), NULL);
    assert_round_trip(test_walk_bvh("walk.bvh", (TestTake){.has_t_pose = true}));
}

static void test_captures_come_back(void)
{
    const char *folder = test_asset("mocap");
    g_auto(GStrv) names = g_strsplit(folder ? test_listing(folder) : "", " ", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_test_message("%s", *name);
        assert_round_trip(path);
    }
}

static void assert_exports(RgsDocument *document, const char *clip)
{
    test_run(document, "convert --clip %s", clip);
    assert_same_motion(document, test_find(document, RGS_KIND_CLIP, clip),
                       open_unscaled(test_save(document, "out.bvh")));
}

static void test_a_character_under_a_turned_and_scaled_parent(void)
{
    RgsDocument *document = test_open(test_demo_file("hero.glb"));
    g_autoptr(GArray) nodes = rgs_nodes_in_order(document);
    rgs_document_begin(document);
    RgsNode *parent = rgs_node_insert_above(document, "Armature 2", rgs_ids_at(nodes, 0));
    parent->rest =
        (RgsTransform){{{0.01F, 0, 0}}, test_random_rotation(test_random(1)), {{0.01F, 0.01F, 0.01F}}};
    rgs_document_commit(document, "Wrap", NULL);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_assert_true(rgs_bvh_write(document, test_scratch("first.bvh"), warnings, NULL));
    g_assert_nonnull(strstr(warnings->pdata[0], "BVH holds one clip"));
    assert_exports(document, "Limp");
}

static void test_real_characters(void)
{
    static const char *const cases[][2] = {{"characters/pab_arnaud_locomotion.glb", "walk"},
                                           {"characters/RobotExpressive.glb", "Dance"},
                                           {"characters/kaykit_knight.glb", "Dodge_Left"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases) && test_asset(cases[i][0]); i++)
        assert_exports(test_open(test_asset(cases[i][0])), cases[i][1]);
}

static void test_nothing_to_write(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_bvh_write(document, test_scratch("empty.bvh"), NULL, &error));
    assert_error_holds(error, "empty.bvh: there are no joints");
}

static void test_what_would_not_open_is_not_written(void)
{
    static const char *const edits[] = {"set --node head --channel ty --value 1e19",
                                        "key --clip @0 --time 0.2 --node head --channel ty --value -2e12"};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        RgsDocument *document = test_open(test_demo_file("hero.glb"));
        test_run(document, "%s", edits[i]);
        g_autoptr(GError) error = NULL;
        g_assert_false(rgs_bvh_write(document, test_scratch("far.bvh"), NULL, &error));
        assert_error_holds(error, "'head' has a value past the limit of 1e+12");
        g_assert_false(g_file_test(test_scratch("far.bvh"), G_FILE_TEST_EXISTS));
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/bvh/round-trip", test_channels_and_angles_come_back);
    g_test_add_func("/bvh/captures", test_captures_come_back);
    g_test_add_func("/bvh/character", test_a_character_under_a_turned_and_scaled_parent);
    g_test_add_func("/bvh/real-characters", test_real_characters);
    g_test_add_func("/bvh/nothing", test_nothing_to_write);
    g_test_add_func("/bvh/past-the-limit", test_what_would_not_open_is_not_written);
    return g_test_run();
}
