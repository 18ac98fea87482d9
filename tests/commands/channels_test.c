// The `channel` group, and get, set and key.
#include "document/keying.h"
#include "support/edits.h"

static RgsDocument *with_customs(void)
{
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    test_run(document, "channel add --node head --node neck --name 'a/b ~1' --min 1 --max 3");
    test_run(document, "channel add --node head --name lit --type bool --default on");
    test_run(document, "channel add --node head --name mood --choices 'calm, très fâché,sad' --default sad");
    return document;
}

static const char *listed(RgsDocument *document, const char *options)
{
    return test_json_at(test_run(document, "channel list %s", options)->json, "channels");
}

static void test_custom_channels_read_back_whole(void)
{
    RgsDocument *document = with_customs();
    test_run(document, "channel hide --node head --channel lit --channel sx");
    test_run(document, "channel lock --node head --channel mood --channel sx");
    test_run(document, "set --node neck --channel 'a/b ~1' --value 2.5");
    RgsDocument *opened = test_open(test_save(document, "saved.gltf"));
    g_assert_cmpstr(listed(opened, "--node head --node neck"), ==,
                    listed(document, "--node head --node neck"));
    g_assert_cmpstr(
        listed(opened, "--node neck --channel 'a/b ~1'"), ==,
        "[{'node':'neck','channel':'a/b ~1','type':'number','value':2.5,'default':1,'custom':true,'locked':false,'hidden':false,'min':1,'max':3}]");
    g_assert_cmpstr(
        listed(opened, "--node head --channel mood"), ==,
        "[{'node':'head','channel':'mood','type':'choice','value':'sad','default':'sad','custom':true,'locked':true,'hidden':false,'choices':['calm','très fâché','sad']}]");
}

// A node before it is deleted, so the pointers must be renumbered.
static void test_keys_are_saved_as_pointers(void)
{
    RgsDocument *document = with_customs();
    test_run(
        document,
        "key --clip Act --time 0 --node head --channel visibility --channel 'a/b ~1' --channel lit --channel mood");
    test_run(
        document,
        "key --clip Act --time 1 --node head --channel visibility --value off --channel 'a/b ~1' --value 3 --channel lit --value off --channel mood --value calm");
    test_run(document, "key --clip Act --time 1 --node Face --channel visibility --value off");
    test_run(document, "delete --node toes_L");
    const char *path = test_save(document, "keyed.glb");
    const json_t *json = test_read_json(path);
    g_assert_cmpstr(test_json_at(json, "extensionsUsed"), ==,
                    "['KHR_node_visibility','KHR_animation_pointer']");
    g_assert_cmpstr(test_json_at(json, "extensionsRequired"), ==, "missing");
    g_assert_cmpstr(test_json_at(json, "animations/4/samplers/0/interpolation"), ==, "'STEP'");
    g_assert_cmpstr(
        test_json_at(json, "animations/4/channels/1/target/extensions/KHR_animation_pointer/pointer"), ==,
        "'/nodes/4/extras/rigstep/channels/a~1b ~01/value'");
    g_assert_cmpstr(
        test_json_at(json, "animations/4/channels/4/target/extensions/KHR_animation_pointer/pointer"), ==,
        "'/nodes/27/extensions/KHR_node_visibility/visible'");
    document = test_open(path);
    g_assert_cmpstr(test_get(document, "--clip Act --time 0.5 --node head --channel 'a/b ~1'"), ==, "2");
    g_assert_cmpstr(test_get(document, "--clip Act --time 0.9 --node head --channel mood"), ==, "'sad'");
    g_assert_cmpstr(test_get(document, "--clip Act --time 0.9 --node head --channel visibility"), ==, "true");
    g_assert_cmpstr(test_get(document, "--clip Act --time 1 --node head --channel lit"), ==, "false");
    g_assert_cmpstr(test_get(document, "--clip Act --time 1 --node Face --channel visibility"), ==, "false");
    assert_valid(path, NULL);
}

static void test_removing_takes_keys_and_flags_along(void)
{
    RgsDocument *document = with_customs();
    test_run(document, "key --clip Walk --time 0 --node head --channel lit --value off");
    test_run(document, "channel hide --node head --channel lit");
    document = test_open(test_save(document, "keyed.glb"));
    test_run(document,
             "channel remove --node head --channel lit --channel lit --channel mood --channel 'a/b ~1'");
    const char *path = test_save(document, "removed.glb");
    g_assert_cmpstr(test_json_at(test_read_json(path), "nodes/4/extras"), ==, "missing");
    test_run(document, "channel add --node head --name lit --type bool --default on");
    g_assert_cmpstr(test_get(document, "--clip Walk --node head --channel lit"), ==, "true");
    g_assert_nonnull(strstr(listed(document, "--node head --channel lit"), "'hidden':false"));
    assert_valid(path, NULL);
}

static size_t count_keyed(RgsDocument *document)
{
    return json_array_size(
        json_object_get(test_run(document, "key --clip New --time 0 --node hips")->json, "values"));
}

static void test_keying_all_heeds_flags(void)
{
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    test_run(document, "channel lock --node hips --channel sx");
    test_run(document, "channel hide --node hips --channel sx --channel sy");
    g_assert_cmpuint(count_keyed(document), ==, 8);
    test_refuse(document, "set --node head --node hips --channel sx --value 2", "hips.scale.x is locked");
    test_refuse(document, "key --clip Walk --time 0 --node hips --channel sx", "is locked");
    test_run(document, "set --node hips --channel sy --value 2");
    test_run(document, "channel show --node hips");
    g_assert_cmpuint(count_keyed(document), ==, 9);
    test_run(document, "channel unlock --node hips");
    g_assert_cmpuint(count_keyed(document), ==, 10);
}

static void test_setting_and_offsetting(void)
{
    RgsDocument *document = with_customs();
    test_run(document, "add --name A --at 1,2,3");
    test_run(document, "add --name B --at 4,5,6");
    test_run(document, "set --node A --node B --node A --channel tx --by 2 --channel ry --by 540");
    test_run(document, "set --node A --node B --channel ty --channel tz --value -1");
    test_run(document, "set --node head --channel 'a/b ~1' --by 50");
    document = test_open(test_save(document, "set.glb"));
    static const char *const values[][2] = {
        {"--node A --channel translate.x", "3"}, {"--node B --channel tx", "6"},
        {"--node B --channel ry", "540"},        {"--node A --channel ty", "-1"},
        {"--node B --channel tz", "-1"},         {"--node head --channel 'a/b ~1'", "3"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        g_assert_cmpstr(test_get(document, values[i][0]), ==, values[i][1]);
}

static void test_a_key_changes_its_channel_alone(void)
{
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    test_run(document, "add --name A --at 0,7,0");
    test_run(document, "key --clip Move --time 0 --node A --channel tx --tangent linear");
    test_run(document, "key --clip Move --time 2 --node A --channel tx --value 1 --tangent linear");
    test_run(document, "key --clip Move --time 2 --node A --channel tx --by 3");
    g_assert_cmpstr(test_get(document, "--clip Move --time 0.5 --node A --channel tx"), ==, "1");
    g_assert_cmpstr(test_get(document, "--clip Move --time 0.5 --node A --channel ty"), ==, "7");
    g_assert_cmpstr(test_get(document, "--node A --channel tx"), ==, "0");
    g_assert_nonnull(
        strstr(test_run(document, "key --clip Wakl --time 0 --node A")->text->str, "did you mean 'Walk'"));
}

static void test_mistakes(void)
{
    static const char *const cases[][2] = {
        {"channel add --node hips --node head --name lit", "'head' has a channel 'lit' already"},
        {"channel add --node head --name tx", "already"},
        {"channel add --node head --name x --min 2 --max 1", "--min is above --max"},
        {"channel add --node head --name x --max 1 --default 2", "--default: 2 is above the maximum of 1"},
        {"channel add --node head --name x --type bool --min 0", "are for --type number"},
        {"channel add --node head --name x --type choice", "needs --choices"},
        {"channel add --node head --name x --type number --choices a", "is for --type choice"},
        {"channel add --node head --name x --choices a,,b", "names with commas between them"},
        {"channel add --node head --name x --choices 'a, a'", "a name twice"},
        {"channel remove --node head --channel lit --channel tx", "head.translate.x is no custom channel"},
        {"channel lock --node head --channel moood", "did you mean 'mood'"},
        {"set --node head --channel mood --value glad", "not one of calm, très fâché, sad"},
        {"set --node head --channel lit --by 1", "--by needs a number channel"},
        {"set --node head --channel tx --value 1,5", "not a number such as 0.5"},
        {"set --node head --channel tx --value nan", "not a number"},
        {"set --node head --channel tx", "needs --value or --by"},
        {"set --node head --channel tx --value 1 --by 1", "not both"},
        {"set --node head --channel tx --value 1 --value 2", "or one for each"},
        {"key --clip New --time -1 --node head", "--time must be from 0"},
        {"key --clip New --time 0 --node head --value 1", "--value needs --channel"},
        {"get --node head --time 1", "--time needs --clip"},
    };
    RgsDocument *document = with_customs();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        test_refuse(document, cases[i][0], cases[i][1]);
}

// As the channel box's three angles give it.
static versors head_rotation(const RgsDocument *document, float time)
{
    const RgsId head = test_find(document, RGS_KIND_NODE, "head");
    const RgsId clip = test_find(document, RGS_KIND_CLIP, "Nod");
    vec3s angles;
    for (uint32_t axis = 0; axis < 3; axis++)
        angles.raw[axis] =
            rgs_channel_value(document, clip, time, (RgsChannel){head, RGS_PROPERTY_ROTATION, axis});
    return rgs_rotation_from_euler(angles, rgs_node_get(document, head)->order);
}

static void test_another_order_moves_nothing(void)
{
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    test_run(document, "set --node head --channel ry --value 90");
    test_run(document, "key --clip Nod --time 0 --node head");
    test_run(document, "key --clip Nod --time 1 --node head --channel rx --value 50");
    test_run(document, "key --clip Nod --time 1 --node head --channel ry --value 40");
    const char *path = test_save(document, "locked.glb");
    document = test_open(path);
    const RgsReport *report = test_run(document, "channel order --node head --node neck");
    g_assert_cmpstr(test_json_at(report->json, "nodes"), ==,
                    "[{'node':'head','order':'yzx'},{'node':'neck','order':'xyz'}]");
    g_assert_cmpuint(report->warnings->len, ==, 1);

    const RgsDocument *before = test_open(path);
    const RgsDocument *after = test_open(test_save(document, "free.glb"));
    for (int frame = 0; frame <= 20; frame++) {
        const float time = (float)frame / 20;
        assert_near(rgs_rotation_angle(head_rotation(before, time), head_rotation(document, time)), 0, 0.1);
        assert_near(rgs_rotation_angle(head_rotation(before, time), head_rotation(after, time)), 0, 0.1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/channels/custom-channels-read-back-whole", test_custom_channels_read_back_whole);
    g_test_add_func("/channels/keys-are-saved-as-pointers", test_keys_are_saved_as_pointers);
    g_test_add_func("/channels/removing-takes-keys-and-flags-along",
                    test_removing_takes_keys_and_flags_along);
    g_test_add_func("/channels/keying-all-heeds-flags", test_keying_all_heeds_flags);
    g_test_add_func("/channels/setting-and-offsetting", test_setting_and_offsetting);
    g_test_add_func("/channels/a-key-changes-its-channel-alone", test_a_key_changes_its_channel_alone);
    g_test_add_func("/channels/another-order-moves-nothing", test_another_order_moves_nothing);
    g_test_add_func("/channels/mistakes", test_mistakes);
    return g_test_run();
}
