// Loading, sharing, exporting, renaming, removing and reloading characters.
#include "commands/files.h"
#include "commands/recipe.h"
#include "support/scene.h"

#include "document/node.h"
#include "rig/cast.h"

static const char *export(RgsDocument *document, const char *options, const char *name)
{
    g_autofree char *line = g_strconcat("character export ", options, NULL);
    g_autoptr(RgsCall) call = rgs_recipe_parse_line(line, NULL);
    g_autoptr(RgsReport) report = rgs_report_new();
    g_autoptr(GError) error = NULL;
    call->output = g_strdup(test_scratch(name));
    rgs_call_run(call, document, report, &error);
    g_assert_no_error(error);
    return test_scratch(name);
}

static size_t binary_size(const char *path)
{
    return (size_t)g_ascii_strtoull(test_json_at(test_read_json(path), "buffers/0/byteLength"), NULL, 10);
}

static bool has_warning(const RgsReport *report, const char *part)
{
    for (uint32_t i = 0; i < report->warnings->len; i++) {
        if (strstr(report->warnings->pdata[i], part))
            return true;
    }
    return false;
}

static void test_twice_shares(void)
{
    const char *demo = test_demo_file("demo.glb");
    const char *both = test_save(test_two_characters(demo), "both.glb");
    RgsDocument *again = test_open(both);
    test_run(again, "character load --file '%s'", demo);
    const char *three = test_save(again, "three.glb");
    assert_valid(both, three, NULL);
    for (const char *const *array = (const char *const[]){"meshes", "materials", "accessors", NULL}; *array;
         array++)
        g_assert_cmpuint(test_count(three, *array), ==, test_count(demo, *array));
    g_assert_cmpuint(binary_size(three), ==, binary_size(demo));
    g_assert_cmpuint(test_count(three, "nodes"), ==, 3 * (test_count(demo, "nodes") + 1));
    const vec3s alone = test_place(test_open(demo), "Walk", 0.4F, "hand_L");
    assert_vec3_near(test_place(again, "demo:Walk", 0.4F, "demo:hand_L"), alone, 1e-6);
    assert_vec3_near(test_place(again, "guard:Walk", 0.4F, "guard:hand_L"),
                     glms_vec3_add(alone, (vec3s){{2, 0, 0}}), 1e-5);
    g_assert_cmpstr(test_json_at(test_run(again, "select --query 'guard: isHead'")->json, "nodes/0"), ==,
                    "'guard:head'");
}

static void test_refusals(void)
{
    const char *demo = test_demo_file("demo.glb");
    RgsDocument *document = test_two_characters(demo);
    g_autofree char *load = g_strdup_printf("character load --file '%s' --name hero", demo);
    test_refuse(document, load, "is in use");
    test_refuse(document, "character load --file nowhere.glb", "nowhere.glb: cannot be read");
    test_refuse(document, "character rename --character hero --name 'a:b'", "cannot hold");
    test_refuse(document, "character rename --character hero --name guard", "is in use");
    test_refuse(document, "character remove",
                "choose a character with --character; there is 'hero', 'guard'");
    test_refuse(document, "root-motion", "choose a character");
    test_refuse(document, "mirror --character hero --clip guard:Walk", "does not animate 'hero'");
    g_autofree char *other =
        g_strdup_printf("character reload --character hero --file '%s'",
                        test_write_json("box.gltf", "{'asset':{'version':'2.0'},'nodes':[{'name':'box'}]}"));
    test_refuse(document, other, "all keys would be lost");
}

static void test_export(void)
{
    const char *demo = test_demo_file("demo.glb");
    RgsDocument *document = test_two_characters(demo);
    test_run(document, "key --clip guard:Wave --node guard:thigh_L --channel rx --time 0.5 --value -40");
    test_run(document, "event add --clip guard:Wave --name hello --time 0.25");
    test_run(document, "tag pair --node guard:thumb_L --partner guard:thumb_R");
    const char *path = export(document, "--character guard --clip Wave", "guard.glb");
    assert_valid(path, NULL);
    g_autofree char *text = json_dumps(test_read_json(path), 0);
    g_assert_null(strstr(text, "guard"));
    g_assert_null(strstr(text, "loaded"));
    g_assert_cmpuint(test_count(path, "animations"), ==, 1);
    g_assert_cmpuint(test_count(path, "nodes"), ==, test_count(demo, "nodes"));
    g_assert_cmpstr(test_json_at(test_read_json(path), "animations/0/extras/rigstep/events/0/name"), ==,
                    "'hello'");
    assert_vec3_near(glms_vec3_add(test_place(test_open(path), "Wave", 0.5F, "foot_L"), (vec3s){{2, 0, 0}}),
                     test_place(document, "guard:Wave", 0.5F, "guard:foot_L"), 1e-5);
    g_assert_cmpuint(test_count(export(document, "--character hero", "hero.gltf"), "animations"), ==, 4);
    assert_same_bytes(path, export(test_open(test_save(document, "scene.glb")),
                                   "--character guard --clip Wave", "again.glb"));
}

static void test_keeps_all(void)
{
    static const float points[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const char *path = test_write_json(
        "rich.gltf",
        "{'asset':{'version':'2.0','copyright':'Ours'},'extras':{'team':1},'scenes':[{'nodes':[0,1],'extras':{'s':2}}],"
        "'extensionsUsed':['KHR_lights_punctual','KHR_materials_sheen','KHR_animation_pointer','ACME_x'],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'},{'type':'directional'}]}},"
        "'nodes':[{'name':'n','mesh':0,'extras':{'hp':3},'extensions':{'ACME_x':{'node':1}}},"
        "{'camera':0,'extensions':{'KHR_lights_punctual':{'light':1}}},{'name':'stray'}],"
        "'animations':[{'name':'Glow','samplers':[{'input':1,'output':1}],'channels':[{'sampler':0,'target':{'path':'pointer',"
        "'extensions':{'KHR_animation_pointer':{'pointer':'/materials/0/extensions/KHR_materials_sheen/sheenRoughnessFactor'}}}}]}],"
        "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.5}}],"
        "'materials':[{'extensions':{'KHR_materials_sheen':{'sheenRoughnessFactor':0.25}},'extras':{'m':4}}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0}],'material':0}],'extras':{'targetNames':['smile']}}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','min':[0,0,0],'max':[1,1,0]},"
        "{'bufferView':1,'componentType':5126,'count':2,'type':'SCALAR','min':[0],'max':[1]}],"
        "'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':0,'byteOffset':8,'byteLength':8}],"
        "'buffers':[{'byteLength':36,'uri':'%s'}]}",
        test_data_uri(points, sizeof points));
    RgsDocument *document = test_open(test_demo_file("demo.glb"));
    const RgsReport *report = test_run(document, "character load --file '%s'", path);
    g_assert_true(has_warning(report, "ACME_x") &&
                  has_warning(report, "1 nodes that are not in its shown scene"));
    const char *scene = test_save(document, "scene.glb");
    const char *out = export(test_open(scene), "--character rich", "out.gltf");
    assert_valid(scene, out, NULL);
    static const char *const kept[] = {
        "asset/copyright", "extras",    "scenes/0/extras", "nodes/0/extras",
        "cameras",         "materials", "meshes",          "animations/0/channels"};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        g_assert_cmpstr(test_json_at(test_read_json(out), kept[i]), ==,
                        test_json_at(test_read_json(path), kept[i]));
    g_assert_cmpstr(test_json_at(test_read_json(out), "extensions/KHR_lights_punctual/lights"), ==,
                    "[{'type':'directional'}]");
}

static void test_rename_and_remove(void)
{
    const char *demo = test_demo_file("demo.glb");
    RgsDocument *document = test_open(demo);
    test_run(document, "character load --file '%s' --name guard", demo);
    test_run(document, "character rename --character guard --name cook");
    test_run(document, "character rename --character hips --name hero");
    const RgsReport *list = test_run(test_open(test_save(document, "scene.glb")), "character list");
    g_assert_cmpstr(test_json_at(list->json, "characters/0/clips/0"), ==, "'cook:Walk'");
    g_assert_cmpstr(test_json_at(list->json, "characters/1/clips/0"), ==, "'hero:Walk'");
    test_run(document, "character remove --character cook");
    const char *one = test_save(document, "one.glb");
    assert_valid(one, NULL);
    g_assert_cmpuint(test_count(one, "nodes"), ==, test_count(demo, "nodes") + 1);
    g_assert_cmpuint(test_count(one, "animations"), ==, 4);
    test_run(document, "character remove");
    g_assert_cmpuint(test_count(test_save(document, "none.glb"), "accessors"), ==, 0);
}

static void test_in_hand(void)
{
    const char *demo = test_demo_file("demo.glb");
    RgsDocument *document = test_two_characters(demo), *alone = test_open(demo);
    test_run(document, "set --node guard --channel ry --value 90");
    const char *travel = test_json_at(test_run(alone, "travel --clip Turn --seconds 2")->json, "translation");
    g_assert_cmpstr(test_json_at(test_run(document, "travel --character guard --clip Turn --seconds 2")->json,
                                 "translation"),
                    ==, travel);
    g_assert_cmpstr(test_json_at(test_run(document, "root-motion --clip guard:Walk")->json, "hips"), ==,
                    "'guard:hips'");
    test_run(alone, "root-motion --clip Walk");
    test_run(alone, "mirror --clip Limp");
    g_assert_cmpuint(
        json_array_size(json_object_get(test_run(document, "mirror --character guard")->json, "clips")), ==,
        4);
    const RgsDocument *exported = test_open(export(document, "--character guard", "guard.glb"));
    assert_vec3_near(test_place(exported, "Limp_mirrored", 0.7F, "foot_L"),
                     test_place(alone, "Limp_mirrored", 0.7F, "foot_L"), 1e-4);
    assert_vec3_near(test_place(exported, "Walk", 0.7F, "root"), test_place(alone, "Walk", 0.7F, "root"),
                     1e-4);
}

static void test_reload(void)
{
    const char *demo = test_demo_file("demo.glb");
    RgsDocument *document = test_two_characters(demo);
    test_run(document, "root-motion --character guard");
    test_run(document, "add --name sword --parent guard:hand_R --at 0,0,0.3");
    test_run(document, "channel add --node guard:head --name mood");
    test_run(document, "key --clip guard:Wave --node guard:head --channel mood --time 1 --value 0.5");
    test_run(document, "key --clip guard:Wave --node guard:thumb_L --channel rx --time 1 --value 5");
    test_run(document, "rename --node guard:foot_L --name boot");
    test_run(document, "shot new --play guard:Walk");
    const vec3s foot = test_place(document, "Shot", 0.6F, "boot"),
                sword = test_place(document, "Shot", 0.6F, "sword");
    document = test_open(test_save(document, "scene.glb"));

    RgsDocument *source = test_open(demo);
    test_run(source, "delete --node thumb_L");
    test_run(source, "add --name hat --parent head");
    test_run(source, "clip duplicate --clip Wave --name Greet");
    test_save(source, "demo.glb");
    g_assert_true(has_warning(test_run(document, "character reload --character guard"), "'guard:thumb_L'"));
    const char *once = test_save(document, "once.glb");
    document = test_open(once);
    assert_vec3_near(test_place(document, "Shot", 0.6F, "boot"), foot, 1e-5);
    assert_vec3_near(test_place(document, "guard:Walk", 0.6F, "sword"), sword, 1e-5);
    g_assert_cmpstr(test_get(document, "--clip guard:Wave --time 1 --node guard:head --channel mood"), ==,
                    "0.5");
    test_place(document, "guard:Greet", 0, "guard:hat");
    test_find(document, RGS_KIND_NODE, "hero:thumb_L");
    test_run(document, "character reload --character guard");
    const char *twice = test_save(document, "twice.glb");
    assert_valid(once, twice, NULL);
    g_assert_cmpuint(binary_size(twice), ==, binary_size(once));
    g_assert_cmpuint(test_count(twice, "nodes"), ==, test_count(once, "nodes"));
}

static void test_controls(void)
{
    RgsDocument *document = test_two_characters(test_demo_file("demo.glb"));
    test_run(document, "ik add");
    test_run(document, "shot new --play hero:Walk");
    test_run(document, "shot set --clip Shot --play guard:Wave --start 0.5");
    const vec3s before = test_place(document, "Shot", 1, "guard:foot_L");
    test_run(document, "key --clip Shot --time 1 --node guard:foot_L_ik --channel ik --value 1");
    test_run(document, "key --clip Shot --time 1 --node guard:foot_L_ik --channel ty --value 0.2");
    const vec3s lifted = test_place(document, "Shot", 1, "guard:foot_L");
    g_assert_cmpfloat(lifted.y - before.y, >, 0.15);
    document = test_open(test_save(document, "scene.glb"));
    test_run(document, "character reload --character guard");
    assert_vec3_near(test_place(document, "Shot", 1, "guard:foot_L"), lifted, 1e-4);
    const char *out = export(document, "--character guard --clip Wave", "out.glb");
    assert_valid(test_save(document, "reloaded.glb"), out, NULL);
    g_assert_cmpuint(test_count(out, "nodes"), ==, test_count(test_scratch("demo.glb"), "nodes"));
    assert_vec3_near(test_place(test_open(out), "Wave", 0.5F, "foot_L"),
                     glms_vec3_sub(lifted, (vec3s){{2, 0, 0}}), 1e-3);
}

static void assert_keys_only(const RgsDocument *document, const char *clip, const char *character)
{
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    const RgsClip *keys = rgs_clip_get(document, test_find(document, RGS_KIND_CLIP, clip));
    for (uint32_t i = 0; i < cast->actors->len; i++) {
        const RgsActor *actor = cast->actors->pdata[i];
        g_assert_cmpint(rgs_cast_is_keyed(cast, actor, keys), ==, g_str_equal(actor->name, character));
    }
}

static void test_stray_key_leaves_the_clip_its_own(void)
{
    RgsDocument *document = test_two_characters(test_demo_file("demo.glb"));
    test_run(document, "key --clip hero:Walk --time 0 --node guard:head --channel rx --value 5");
    test_run(document, "shot new --play hero:Walk");
    test_run(document, "shot set --clip Shot --play guard:Wave");
    test_run(document, "character rename --character hero --name king");
    g_assert_cmpstr(test_json_at(test_run(document, "character list")->json, "shots/0/parts/0"), ==,
                    "{'character':'king','clip':'king:Walk','start':0}");
    assert_valid(test_save(document, "scene.glb"), NULL);
}

static void test_clip_tells_whose(void)
{
    static const char *const lines[] = {"ik match --to ik", "ik match --to fk --select isLeg",
                                        "ik pin --time 0.2 --select isFoot", "key --time 0 --select isFinger",
                                        "pose mirror --time 0.5"};
    RgsDocument *document = test_two_characters(test_demo_file("demo.glb"));
    test_run(document, "ik add");
    test_run(document, "set --node hero:hand_L --channel rx --by 30");
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        test_run(document, "%s --clip guard:Walk", lines[i]);
        assert_keys_only(document, "guard:Walk", "guard");
    }
    const char *library = test_scratch("library");
    test_run(document, "clip save --item Walk --clip guard:Walk --no-thumbnail --library %s", library);
    test_run(document, "clip apply --item Walk --clip hero:Limp --library %s", library);
    assert_keys_only(document, "hero:Limp", "hero");
    test_run(document, "clip delete --clip hero:Walk");
    test_run(document, "clip apply --item Walk --character hero --select isArm --library %s", library);
    assert_keys_only(document, "hero:Walk", "hero");

    test_run(document, "event add --clip hero:Wave --time 1 --name hand_r");
    test_run(document, "pose mirror --character hero --clip Wave");
    g_assert_cmpstr(
        rgs_clip_event(rgs_clip_get(document, test_find(document, RGS_KIND_CLIP, "hero:Wave")), 0).name, ==,
        "hand_l");
}

static void test_source_path(void)
{
    const char *demo = test_demo_file("my rigs/é.glb");
    const char *scene = test_save(test_two_characters(demo), "shots/scene.gltf");
    static const char *const source = "nodes/0/extras/rigstep/character/source";
    g_assert_cmpstr(test_json_at(test_read_json(scene), source), ==, "'../my%20rigs/é.glb'");
    RgsDocument *document = test_open(scene);
    test_refuse(document, "character reload --character hero", "outside the scene's folder");
    test_run(document, "character rename --character hero --name knight");
    test_refuse(document, "character reload --character knight", "outside the scene's folder");
    test_run(document, "character reload --character knight --file '%s'", demo);
    g_autoptr(RgsDocument) trusted =
        rgs_file_open(scene, (RgsReadOptions){.allow_outside = true}, NULL, NULL);
    test_run(trusted, "character reload --character hero");
    g_assert_cmpstr(test_json_at(test_read_json(test_save(test_open(scene), "moved.gltf")), source), ==,
                    "'my%20rigs/é.glb'");
    assert_same_bytes(scene, test_save(test_open(scene), "shots/copy.gltf"));
}

static void test_assets(void)
{
    static const char *const names[] = {"characters/CesiumMan.glb",
                                        "gltf/MorphStressTest.glb",
                                        "gltf/BoxInterleaved.glb",
                                        "gltf/BoxMeshopt.glb",
                                        "gltf/BoxAnimated.glb",
                                        "gltf/SimpleSparseAccessor.gltf",
                                        "gltf/SimpleInstancing.glb",
                                        "gltf/Cameras.gltf",
                                        "gltf/AnimatedMorphCube-Quantized/AnimatedMorphCube.gltf",
                                        "gltf/RiggedFigure-Draco/RiggedFigure.gltf"};
    for (size_t i = 0; i < G_N_ELEMENTS(names) && test_asset(names[i]); i++) {
        const char *path = test_asset(names[i]);
        const char *scene = test_save(test_two_characters(path), "scene.glb");
        const char *out = export(test_open(scene), "--character guard", "out.glb");
        assert_valid(scene, out, NULL);
        for (const char *const *array = (const char *const[]){"nodes", "meshes", "materials", "images", NULL};
             *array; array++)
            g_assert_cmpuint(test_count(out, *array), ==, test_count(path, *array));
        g_assert_cmpuint(test_count(scene, "meshes"), ==, test_count(path, "meshes"));
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/characters/twice-shares", test_twice_shares);
    g_test_add_func("/characters/refusals", test_refusals);
    g_test_add_func("/characters/export", test_export);
    g_test_add_func("/characters/keeps-all", test_keeps_all);
    g_test_add_func("/characters/rename-and-remove", test_rename_and_remove);
    g_test_add_func("/characters/in-hand", test_in_hand);
    g_test_add_func("/characters/reload", test_reload);
    g_test_add_func("/characters/controls", test_controls);
    g_test_add_func("/characters/clip-tells-whose", test_clip_tells_whose);
    g_test_add_func("/characters/stray-key", test_stray_key_leaves_the_clip_its_own);
    g_test_add_func("/characters/source-path", test_source_path);
    g_test_add_func("/characters/assets", test_assets);
    return g_test_run();
}
