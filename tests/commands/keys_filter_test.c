#include "document/keying.h"
#include "document/names.h"
#include "support/files.h"
#include "support/support.h"

// An armature in centimetres, as Mixamo's are.
static RgsDocument *open_rig(void)
{
    return test_open(test_write_json(
        "rig.gltf",
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'name':'top','scale':[0.01,0.01,0.01],"
        "'children':[1]},{'name':'hips','translation':[0,100,0]}]}"));
}

static double value_of(RgsDocument *document, const char *options)
{
    return json_number_value(
        json_object_get(test_run(document, "get --node hips %s", options)->json, "value"));
}

static double number_at(const RgsReport *report, const char *group, const char *name)
{
    return json_number_value(
        json_object_get(group ? json_object_get(report->json, group) : report->json, name));
}

static void assert_refused(RgsDocument *document, const char *line, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try(document, line, &error));
    assert_error_holds(error, part);
}

static void test_offset(void)
{
    RgsDocument *document = open_rig();
    assert_refused(document, "keys offset --node hips --channel rx --by 1", "no clip");
    test_run(document, "key --clip A --time 1 --node hips --channel rx --value 10");
    test_run(document, "key --clip A --time 2 --node hips --channel rx --value 30");
    test_run(document, "key --clip B --time 0 --node top");
    test_run(document,
             "keys offset --clip A --node hips --channel rx --channel rotate.x --channel ty --by -5");
    assert_refused(document, "keys offset --node hips --channel tx --channel visibility --by 1",
                   "not a number");
    assert_refused(document, "keys offset --node hips --channel tx --by 1e300", "too large");

    const char *path = test_save(document, "offset.glb");
    assert_valid(path, NULL);
    document = test_open(path);
    assert_near(value_of(document, "--channel rx --clip A --time 1.5"), 15, 1e-5);
    assert_near(value_of(document, "--channel ty --clip A --time 2"), 95, 0);
    assert_near(value_of(document, "--channel tx --clip A --time 2"), 0, 0);
    assert_near(value_of(document, "--channel ty --clip B"), 100, 0);
    assert_near(value_of(document, "--channel ty"), 100, 0);
    assert_near(rgs_clip_range(rgs_clip_at(document, 0)).start, 1, 0);
}

static void test_euler_filter(void)
{
    RgsDocument *document = open_rig();
    const char *key = "key --clip A --node hips --channel rx --channel ry --channel rz";
    test_run(document, "%s --time 0 --value 10 --value 80 --value 170", key);
    test_run(document, "%s --time 1 --value -165 --value 80 --value 5", key);
    test_run(document, "%s --time 2 --value 20 --value 110 --value -160", key);
    assert_near(number_at(test_run(document, "keys euler-filter --node top"), NULL, "keys"), 0, 0);
    assert_near(number_at(test_run(document, "keys euler-filter"), NULL, "keys"), 4, 0);
    assert_near(value_of(document, "--clip A --time 1 --channel rx"), 15, 0);
    assert_near(value_of(document, "--clip A --time 1 --channel ry"), 100, 0);
    assert_near(value_of(document, "--clip A --time 2 --channel rz"), 200, 0);
    assert_refused(document, "keys euler-filter --channel spin", "no node has a channel 'spin'");
}

static void test_reduce_measures_lengths_in_the_scene(void)
{
    RgsDocument *document = open_rig();
    for (int i = 0; i <= 60; i++)
        test_run(document,
                 "key --clip A --time %de-2 --node hips --channel ty --value %de-2 --tangent linear", i * 4,
                 (int)(2000 * sin(i / 8.0)));
    const double before = value_of(document, "--clip A --time 1.01 --channel ty");
    const RgsReport *report = test_run(document, "keys reduce --distance 0.002");
    assert_near(number_at(report, NULL, "keys_before"), 61, 0);
    g_assert_cmpfloat(number_at(report, NULL, "keys_after"), <=, 8);
    assert_near(number_at(report, "largest_error", "metres"), 0.0015, 0.0005);
    assert_near(value_of(document, "--clip A --time 1.01 --channel ty"), before, 0.2);
}

static void test_reduce_keeps_a_character_s_motion(void)
{
    const char *path = test_demo_file("demo.glb");
    RgsDocument *document = test_open(path);
    const RgsReport *report = test_run(document, "keys reduce --clip Walk --tolerance 0.5");
    g_assert_cmpfloat(number_at(report, NULL, "keys_after"), <, number_at(report, NULL, "keys_before") / 2);
    const char *saved = test_save(document, "reduced.glb");
    assert_valid(saved, NULL);
    const RgsDocument *versions[] = {test_open(path), test_open(saved)};
    const RgsClip *clip = rgs_clip_get(versions[0], rgs_names_first(versions[0], RGS_KIND_CLIP, "Walk"));
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        for (uint32_t step = 0; step < 300 && track->property == RGS_PROPERTY_ROTATION; step++) {
            const RgsChannel channel = {track->object, track->property, step % 3};
            const float time = rgs_clip_range(clip).end * (float)step / 300;
            assert_near(rgs_channel_value(versions[0], clip->object.id, time, channel),
                        rgs_channel_value(versions[1], clip->object.id, time, channel), 0.5001);
        }
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/keys/offset", test_offset);
    g_test_add_func("/keys/euler-filter", test_euler_filter);
    g_test_add_func("/keys/reduce/measures-lengths-in-the-scene", test_reduce_measures_lengths_in_the_scene);
    g_test_add_func("/keys/reduce/keeps-a-character's-motion", test_reduce_keeps_a_character_s_motion);
    return g_test_run();
}
