// All that earlier releases stored in models is still there. The values are those of the commands that made
// the files: see tests/stored/README.md.
#include "stored.h"

#include "commands/recipe.h"
#include "document/clip.h"
#include "document/node.h"
#include "formats/image.h"
#include "formats/json.h"
#include "formats/uri.h"
#include "support/card.h"
#include "support/levels.h"
#include "support/scene.h"

#include <string.h>

static const TestFact hero_facts[] = {
    {"get --node head --channel rotate.y", "value", "400"},
    {"channel list --node head --channel blink", "channels/0",
     "{'node':'head','channel':'blink','type':'number','value':0.25,'default':0.25,'custom':true,'locked':false,'hidden':false,'min':0,'max':1}"},
    {"channel list --node head --channel mood", "channels/0",
     "{'node':'head','channel':'mood','type':'choice','value':'sad','default':'calm','custom':true,'locked':false,'hidden':false,'choices':['calm','angry','sad']}"},
    {"channel list --node head --channel hat/on", "channels/0/default", "true"},
    {"channel list --node head --channel scale.x", "channels/0/locked", "true"},
    {"channel list --node head --channel scale.y", "channels/0/hidden", "true"},
    {"get --clip Nod --time 0.5 --node head --channel blink", "value", "0.5"},
    {"get --clip Nod --time 0.9 --node head --channel mood", "value", "'calm'"},
    {"get --clip Nod --time 1 --node head --channel mood", "value", "'angry'"},
    {"get --clip Nod --time 0.9 --node pouch --channel visibility", "value", "true"},
    {"get --clip Nod --time 1 --node pouch --channel visibility", "value", "false"},
    {"get --clip Nod --time 0.5 --node Face --channel brow_L", "value", "0.25"},
    {"tag list --node holster", "nodes/0/stored", "['isLuggage']"},
    {"tag list --node holster", "nodes/0/partner", "'pouch'"},
    {"tag list --node shoulder_L", "nodes/0/stored", "['!isShoulder']"},
    {"selection list", "sets", "[{'name':'Gear','nodes':['holster','pouch']}]"},
    {"event list", "events",
     "[{'clip':'Nod','name':'nod_l','time':0.25},{'clip':'Nod','name':'größe \\'2\\'','time':1}]"},
    {"ik list", "limbs/0",
     "{'handle':'hand_L_ik','pole':'forearm_L_pole','upper':'upper_arm_L','middle':'forearm_L','end':'hand_L'}"},
    {"ik list", "limbs/3",
     "{'handle':'foot_R_ik','pole':'shin_R_pole','upper':'thigh_R','middle':'shin_R','end':'foot_R'}"},
    {"get --node hand_R_fk --channel rotate.z", "value", "30"},
    // The joints' own values lie under those that the controls gave them.
    {"get --node hand_R --channel rotate.z", "value", "0"},
    {"get --clip Step --time 0.1 --node thigh_L --channel rotate.x", "value", "-15"},
    {"get --clip Step --time 0.1 --node foot_L_ik --channel ik", "value", "1"},
    {0},
};

static void assert_timeline(const RgsDocument *document, const char *name, float rate, RgsTimeRange range)
{
    const RgsClip *clip = rgs_clip_get(document, test_find(document, RGS_KIND_CLIP, name));
    g_assert_cmpfloat(clip->frame_rate, ==, rate);
    g_assert_cmpfloat(clip->working_range.start, ==, range.start);
    g_assert_cmpfloat(clip->working_range.end, ==, range.end);
}

static void assert_is_hero(RgsDocument *document)
{
    assert_facts(document, hero_facts);
    g_assert_cmpstr(test_curve(document, "Nod", "head", "rotate.x"), ==,
                    "'0,0 0.25,20,flat 0.5,8,broken,-50,-60 0.75,0,fixed,-10 1,5,linear 1.25,9,step 1.5,0'");
    g_assert_cmpstr(test_json_at(test_read_json(test_scratch("probes/Probe.rgsclip")), "orders"), ==,
                    "{'head':'zxy'}");
    g_assert_cmpstr(test_curve(document, "Step", "thigh_L", "rotate.x"), ==, "'0,-20,linear 0.2,-10,linear'");
    assert_timeline(document, "Nod", 24, (RgsTimeRange){0, 1.5F});
    assert_timeline(document, "Empty", 60, (RgsTimeRange){0.5F, 3});
    // The hips move 5 cm, and the pinned foot stays.
    assert_vec3_near(test_place(document, "Step", 0.1F, "foot_L"), test_place(document, "Step", 0, "foot_L"),
                     1e-4);
    assert_near(test_place(document, "Step", 0.1F, "foot_R").z - test_place(document, "Step", 0, "foot_R").z,
                0.05, 1e-4);
}

static void test_a_character(void)
{
    RgsDocument *document = test_stored_open(test_stored("hero.glb"));
    assert_same_bytes(test_save(document, "same.glb"), test_stored("hero.glb"));
    assert_is_hero(document);
    g_assert_cmpuint(json_array_size(json_object_get(test_run(document, "ik list")->json, "controls")), ==,
                     27);
    // The controls still drive, and an edit loses nothing.
    const float height = test_place(document, NULL, 0, "hand_L").y;
    test_run(document, "set --node shoulder_L_fk --channel rotate.z --value 90");
    g_assert_cmpfloat(test_place(document, NULL, 0, "hand_L").y, >, height + 0.3F);
    assert_is_hero(test_stored_open(test_save(document, "edited.glb")));
}

static void test_a_recipe(void)
{
    RgsDocument *document = test_stored_open(test_stored("figure.glb"));
    RgsReport *report = rgs_report_new();
    g_test_queue_destroy((GDestroyNotify)rgs_report_free, report);
    g_autoptr(GError) error = NULL;
    rgs_recipe_replay(document, "everything",
                      g_bytes_get_data(test_read(test_stored("everything.rigstep")), NULL), report, &error);
    g_assert_no_error(error);
    assert_is_hero(document);
}

static void test_a_scene(void)
{
    test_stored_copy("figure.glb", "figure.glb");
    RgsDocument *document = test_stored_open(test_stored_copy("scene.glb", "scene.glb"));
    static const TestFact facts[] = {
        {"character list", "characters/0/clips", "['hero:Nod']"},
        {"character list", "characters/1/name", "'guard'"},
        {"character list", "shots",
         "[{'name':'Meeting','parts':[{'character':'hero','clip':'hero:Nod','start':0},{'character':'guard','clip':'guard:Look','start':1.5}]}]"},
        {"get --clip Meeting --time 2 --node guard:head --channel rotate.y", "value", "20"},
        {"get --node guard --channel rotate.y", "value", "90"},
        {0},
    };
    assert_facts(document, facts);
    // A reload finds the source, and knows each node that came from it.
    test_run(document, "character reload --character guard");
    g_assert_cmpuint(test_count(test_save(document, "reloaded.glb"), "nodes"), ==,
                     test_count(test_stored("scene.glb"), "nodes"));
    assert_facts(document, facts);
}

static void test_beside_an_unknown_extension(void)
{
    RgsDocument *document = test_open(test_stored("unknown.gltf"));
    g_assert_null(rgs_node_at(document, 0));
    g_assert_cmpstr(test_curve(document, "Lift", "Kept", "translate.y"), ==, "'0,1,linear 1,3'");
    test_run(document, "keys move --clip Lift --by 1");
    const json_t *saved = test_read_json(test_save(document, "saved.gltf"));
    g_assert_cmpstr(test_json_at(saved, "nodes/1/extras"), ==,
                    "{'value':7,'rigstep':{'locked':['scale.x']}}");
    // The accessors that Rigstep made have been replaced.
    g_assert_cmpuint(json_array_size(json_object_get(saved, "accessors")), ==, 2);
}

static void test_the_channels_of_a_bvh(void)
{
    const char *text =
        g_bytes_get_data(test_read(test_save(test_stored_open(test_stored("tail.glb")), "tail.bvh")), NULL);
    assert_text_holds(text, "CHANNELS 6 Yposition Xposition Zposition Yrotation Xrotation Zrotation");
    assert_text_holds(text, "CHANNELS 3 Xrotation Zrotation Yrotation");
    assert_text_holds(text, "End Site");
    g_auto(GStrv) numbers =
        g_regex_split_simple("\\s+", strstr(text, "Frame Time:") + strlen("Frame Time: "), 0, 0);
    static const float wanted[] = {0.04F, 1, 2, 3, 10, 20, 30, 5, 15, 25, 2, 3, 4, 20, 30, 40, 10, 20, 30};
    g_assert_cmpuint(g_strv_length(numbers), >=, G_N_ELEMENTS(wanted));
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        assert_near(g_ascii_strtod(numbers[i], NULL), wanted[i], 1e-3);
}

static void assert_has_beacons(RgsDocument *document)
{
    static const TestFact facts[] = {
        {"get --node North --channel power", "value", "12"},
        {"get --node North --channel mode", "value", "'blinking'"},
        {"get --node North --channel aim.z", "value", "3"},
        {"get --node North --channel shade.r", "value", "1"},
        {"get --node North --channel label", "value", "'größe'"},
        {"get --node North --channel rotate.y", "value", "45"},
        {"channel list --node North --channel rotate.x", "channels/0/locked", "true"},
        {"channel list --node North --channel power", "channels/0/max", "20"},
        {"press --node North", "effects", "[{'node':'South','channel':'lit','value':true}]"},
        {0},
    };
    assert_facts(document, facts);
    g_assert_cmpstr(test_placable(document, "North", "script"), ==, "{'calls':[1,2]}");
    g_assert_cmpstr(test_placable(document, "South", "collision"), ==,
                    "{'shape':'box','center':[0,0.5,0],'size':[0.2,1,0.2]}");
    assert_vec3_near(test_place(document, NULL, 0, "South"), ((vec3s){{3, 0, 2}}), 1e-5);
}

static void test_a_shared_level(void)
{
    RgsDocument *document = test_stored_open(test_stored("level.glb"));
    assert_same_bytes(test_save(document, "same.glb"), test_stored("level.glb"));
    assert_has_beacons(document);
    g_assert_cmpstr(test_issues(document), ==, "level-no-start level-no-exit ");
    // Its own types and piece can be placed again, and its room is still a room.
    test_run(document, "place --type kit/mask --name Second --at 1,0,2");
    g_assert_cmpstr(test_placable(document, "Second", "id"), ==, "10");
    g_assert_cmpuint(rgs_node_get(document, test_find(document, RGS_KIND_NODE, "Second"))->mesh, ==,
                     rgs_node_get(document, test_find(document, RGS_KIND_NODE, "Mask"))->mesh);
    test_run(document, "surface push --node wall_4 --by -1");
    g_assert_cmpstr(test_placable(document, "Hall", "depth"), ==, "4");
    g_assert_cmpstr(test_placable(document, "wall_2", "doorways"), ==, "[{'start':1,'end':3,'height':2.4}]");
    const char *saved = test_save(document, "edited.glb");
    assert_has_beacons(test_stored_open(saved));
    g_assert_cmpstr(test_json_at(test_read_json(saved), "extensions/KHR_lights_punctual/lights/0"), ==,
                    "{'type':'point','color':[1,0,0],'intensity':12}");
    g_autoptr(GBytes) png = rgs_uri_decode_data(
        json_string_value(rgs_json_at(test_read_json(saved), "extras/rigstep/thumbnail")), NULL);
    RgsPixels pixels;
    g_assert_true(rgs_image_decode(png, &pixels, NULL));
    g_free(pixels.rgba);
    g_assert_cmpuint(pixels.width, ==, 384);
}

static void test_a_copy_of_a_level(void)
{
    RgsDocument *document = test_level("");
    test_run(document, "paste --file '%s'", test_stored("copy.txt"));
    assert_has_beacons(document);
}

static void test_a_file_of_types(void)
{
    RgsDocument *document = test_level("");
    test_run(
        document,
        "place --type beacon --types '%s' --name North --rotate 0,45,0 --set power=12 --set mode=blinking "
        "--set aim.z=3 --set label=größe",
        test_stored("game.types.json"));
    test_run(document, "place --type beacon --name South --at 3,0,2 --set lit=off");
    test_run(document, "link --from North --to South");
    assert_has_beacons(document);
    // The second shape shows while it blinks, at the end of its aim.
    g_assert_cmpstr(test_placable(document, "North", "collision/size"), ==, "[0.2,1.05,3.15]");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stored/a-character", test_a_character);
    g_test_add_func("/stored/a-recipe", test_a_recipe);
    g_test_add_func("/stored/a-scene", test_a_scene);
    g_test_add_func("/stored/beside-an-unknown-extension", test_beside_an_unknown_extension);
    g_test_add_func("/stored/the-channels-of-a-bvh", test_the_channels_of_a_bvh);
    g_test_add_func("/stored/a-shared-level", test_a_shared_level);
    g_test_add_func("/stored/a-copy-of-a-level", test_a_copy_of_a_level);
    g_test_add_func("/stored/a-file-of-types", test_a_file_of_types);
    return g_test_run();
}
