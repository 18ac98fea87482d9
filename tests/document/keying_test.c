#include "document/keying.h"
#include "formats/json.h"
#include "rig/pose.h"
#include "support/files.h"
#include "support/support.h"

static const RgsId node = ((RGS_KIND_NODE + 1) << RGS_SLOT_BITS) + 1;
static const RgsId clip = (RGS_KIND_CLIP + 1) << RGS_SLOT_BITS;

// A node and an empty clip, under a turned parent scaled by 100, in an open transaction.
static RgsDocument *start(void)
{
    RgsDocument *document = test_open(test_write_json(
        "start.gltf",
        "{'asset':{'version':'2.0'},'nodes':[{'children':[1],'rotation':[0.5,0.5,0.5,0.5],'scale':[100,100,100]},"
        "{'name':'A','translation':[0,0.07,0],'rotation':[0.6,0,0,0.8]}]}"));
    rgs_document_begin(document);
    rgs_clip_add(document, "clip");
    return document;
}

static RgsChannel named(const RgsDocument *document, const char *name)
{
    RgsChannel channel;
    g_assert_true(rgs_channel_find(document, node, name, &channel, NULL));
    return channel;
}

static void key(RgsDocument *document, const char *name, float time, float value, RgsTangent tangent)
{
    rgs_channel_set_key(document, clip, named(document, name), time, value, &tangent);
}

static RgsDocument *reopened(RgsDocument *document)
{
    rgs_document_commit(document, "Edit", NULL);
    return test_open(test_save(document, "saved.gltf"));
}

// What an engine plays: the keys alone.
static void sample_keys(const RgsDocument *document, RgsProperty property, float time, float *value)
{
    RgsTrack track = *rgs_clip_find_track(rgs_clip_get(document, clip), node, property);
    track.curves = NULL;
    rgs_track_sample(&track, time, value);
}

static void test_saved_keys_play_as_the_curves_do(void)
{
    static const char *const names[] = {"tx", "tz", "rx", "ry", "rz"};
    GRand *random = test_random(1);
    for (int round = 0; round < 6; round++) {
        RgsDocument *document = start();
        for (int i = 0; i < 25; i++) {
            const float value = test_random_between(random, -1, 1) * (i % 5 < 2 ? 0.01F : 400);
            key(document, names[i % 5], (float)g_rand_int_range(random, 0, 20) / 10, value,
                (RgsTangent)(g_rand_int(random) % 4));
        }
        const RgsDocument *saved = reopened(document);
        g_autoptr(RgsPose) pose = rgs_pose_new(saved);
        for (int step = 0; step < 499; step++) {
            const float time = (float)step * 2 / 499;
            RgsTransform played;
            sample_keys(saved, RGS_PROPERTY_TRANSLATION, time, played.translation.raw);
            sample_keys(saved, RGS_PROPERTY_ROTATION, time, played.rotation.raw);
            rgs_pose_evaluate(pose, saved, clip, time);
            assert_vec3_near(played.translation, pose->local[1].translation, 1e-4 / 100);
            assert_near(rgs_rotation_angle(played.rotation, pose->local[1].rotation), 0, 0.05);
            const RgsChannel channel = named(saved, names[step % 5]);
            g_assert_cmpfloat(rgs_channel_value(saved, clip, time, channel), ==,
                              rgs_channel_value(document, clip, time, channel));
        }
    }
    assert_valid(test_scratch("saved.gltf"), NULL);
}

static void test_whole_turns_are_baked(void)
{
    RgsDocument *document = start();
    rgs_channel_set_rest(document, named(document, "rx"), 0);
    key(document, "ry", 0, 0, RGS_TANGENT_LINEAR);
    key(document, "ry", 1, 1440, RGS_TANGENT_LINEAR);
    versors played;
    sample_keys(reopened(document), RGS_PROPERTY_ROTATION, 0.3F, played.raw);
    assert_near(rgs_rotation_angle(played, rgs_rotation_from_euler((vec3s){{0, 432, 0}}, RGS_ORDER_XYZ)), 0,
                0.05);
}

static void test_automatic_tangents_do_not_overshoot(void)
{
    RgsDocument *document = start();
    const float values[] = {0, 0.1F, 10, 10.1F, 3};
    for (int i = 0; i < 5; i++)
        rgs_channel_set_key(document, clip, named(document, "tx"), (float)i, values[i], NULL);
    for (int step = 0; step < 400; step++) {
        const float value = rgs_channel_value(document, clip, (float)step / 100, named(document, "tx"));
        assert_near(value, (values[step / 100] + values[step / 100 + 1]) / 2,
                    fabsf(values[step / 100] - values[step / 100 + 1]) / 2 + 1e-5);
    }
    g_assert_cmpfloat(rgs_curve_key(rgs_channel_curve(document, clip, named(document, "tx")), 1)->out_slope,
                      >, 0);
}

static void test_unkeyed_channels_follow_the_rest_value(void)
{
    RgsDocument *document = start();
    key(document, "tx", 0, 1, RGS_TANGENT_AUTO);
    document = reopened(document);
    g_assert_null(rgs_channel_curve(document, clip, named(document, "ty")));
    rgs_document_begin(document);
    rgs_channel_set_rest(document, named(document, "ty"), 9);
    vec3s played;
    sample_keys(reopened(document), RGS_PROPERTY_TRANSLATION, 0, played.raw);
    assert_vec3_near(played, ((vec3s){{1, 9, 0}}), 0);
}

static void test_an_edit_leaves_other_imported_keys_alone(void)
{
    GRand *random = test_random(2);
    for (RgsInterpolation interpolation = 0; interpolation <= RGS_INTERPOLATION_CUBIC; interpolation++) {
        RgsDocument *document = start();
        versors keys[3 * 8] = {0};
        const bool is_cubic = interpolation == RGS_INTERPOLATION_CUBIC;
        for (int i = 0; i < 8; i++)
            keys[is_cubic ? 3 * i + 1 : i] = test_random_rotation(random);
        g_auto(RgsTrack) track = rgs_track_make(node, RGS_PROPERTY_ROTATION, interpolation, 8, 4,
                                                (const float[]){0, 1, 2, 3, 4, 5, 6, 7}, keys->raw);
        rgs_clip_put_track(rgs_clip_edit(document, clip), rgs_track_copy(&track));
        rgs_channel_set_key(document, clip, named(document, "rx"), 7, 33, NULL);
        const RgsDocument *saved = reopened(document);
        for (int step = 0; step <= 60; step++) {
            versors want;
            versors got;
            rgs_track_sample(&track, (float)step / 10, want.raw);
            sample_keys(saved, RGS_PROPERTY_ROTATION, (float)step / 10, got.raw);
            assert_near(rgs_rotation_angle(got, want), 0, step % 10 ? 0.05 : 1e-3);
        }
        g_assert_cmpfloat(rgs_channel_value(saved, clip, 7, named(saved, "rx")), ==, 33);
    }
}

static void test_another_tools_keys_win(void)
{
    RgsDocument *document = start();
    key(document, "tx", 0, 0, RGS_TANGENT_LINEAR);
    key(document, "tx", 1, 1, RGS_TANGENT_LINEAR);
    reopened(document);
    g_autoptr(GString) text = g_string_new(g_bytes_get_data(test_read(test_scratch("saved.gltf")), NULL));
    g_assert_cmpuint(g_string_replace(text, "\"input\"", "\"interpolation\": \"STEP\", \"input\"", 0), ==, 1);
    const RgsDocument *changed = test_open(test_write("changed.gltf", text->str, -1));
    g_assert_cmpfloat(rgs_channel_value(changed, clip, 0.5F, named(changed, "tx")), ==, 0);
}

static void test_custom_channels_and_flags_are_saved(void)
{
    RgsDocument *document = start();
    RgsCustom grip = {rgs_property_custom("grip/~1"), {RGS_VALUE_NUMBER, 0, 10, 2, NULL}, 2};
    RgsCustom mood = {rgs_property_custom("mood"), RGS_ANY_NUMBER, 1};
    mood.range.type = RGS_VALUE_CHOICE;
    mood.range.choices = g_intern_string("calm\nvery cross");
    g_array_append_vals(rgs_node_edit(document, node)->customs, (RgsCustom[]){grip, mood}, 2);
    key(document, "grip/~1", 1, 99, RGS_TANGENT_AUTO);
    key(document, "mood", 0, 0, RGS_TANGENT_AUTO);
    key(document, "mood", 1, 5, RGS_TANGENT_AUTO);
    key(document, "visibility", 1, 0, RGS_TANGENT_AUTO);
    rgs_channel_set_flags(document, named(document, "mood"), true, false);
    rgs_channel_set_flags(document, named(document, "sy"), true, true);
    const RgsDocument *saved = reopened(document);
    g_assert_cmpfloat(rgs_channel_value(saved, clip, 0, named(saved, "grip/~1")), ==, 10);
    g_assert_cmpfloat(rgs_channel_value(saved, clip, 0.9F, named(saved, "mood")), ==, 0);
    const RgsChannelInfo info = rgs_channel_describe(saved, named(saved, "mood"));
    g_autofree char *text =
        rgs_value_text(&info.range, rgs_channel_value(saved, clip, 1, named(saved, "mood")));
    g_assert_cmpstr(text, ==, "very cross");
    g_assert_true(info.is_locked && !info.is_hidden &&
                  rgs_channel_describe(saved, named(saved, "scale.y")).is_hidden);
    g_assert_cmpstr(test_json_at(test_read_json(test_scratch("saved.gltf")), "extensionsRequired"), ==,
                    "missing");
    assert_valid(test_scratch("saved.gltf"), NULL);
}

static void test_a_clip_without_keys_is_kept(void)
{
    RgsDocument *document = start();
    key(document, "tx", 0, 1, RGS_TANGENT_AUTO);
    rgs_clip_edit(document, clip)->frame_rate = 24;
    document = reopened(document);
    rgs_document_begin(document);
    rgs_channel_put_curve(document, clip, named(document, "tx"), NULL);
    document = reopened(document);
    g_assert_cmpstr(rgs_clip_get(document, clip)->object.name, ==, "clip");
    g_assert_cmpfloat(rgs_clip_get(document, clip)->frame_rate, ==, 24);
    assert_same_bytes(test_save(document, "again.gltf"), test_scratch("saved.gltf"));
    g_assert_cmpstr(test_listing(test_scratch(".")), ==, "again.gltf saved.gltf start.gltf");
    assert_valid(test_scratch("saved.gltf"), NULL);
    rgs_document_begin(document);
    key(document, "tx", 0, 4, RGS_TANGENT_AUTO);
    g_assert_cmpuint(rgs_document_slots(reopened(document), RGS_KIND_CLIP), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/keying/saved-keys-play-as-the-curves-do", test_saved_keys_play_as_the_curves_do);
    g_test_add_func("/keying/whole-turns-are-baked", test_whole_turns_are_baked);
    g_test_add_func("/keying/automatic-tangents-do-not-overshoot", test_automatic_tangents_do_not_overshoot);
    g_test_add_func("/keying/unkeyed-channels-follow-the-rest-value",
                    test_unkeyed_channels_follow_the_rest_value);
    g_test_add_func("/keying/an-edit-leaves-other-imported-keys-alone",
                    test_an_edit_leaves_other_imported_keys_alone);
    g_test_add_func("/keying/another-tools-keys-win", test_another_tools_keys_win);
    g_test_add_func("/keying/custom-channels-and-flags-are-saved", test_custom_channels_and_flags_are_saved);
    g_test_add_func("/keying/a-clip-without-keys-is-kept", test_a_clip_without_keys_is_kept);
    return g_test_run();
}
