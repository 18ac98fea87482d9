// A game's own types, and kits.
#include "document/mesh.h"
#include "formats/types.h"
#include "level/place.h"
#include "support/levels.h"

static void test_faults_name_their_place(void)
{
    static const char *const cases[][2] = {
        {"'propertys':{}", "did you mean 'properties'"},
        {"'properties':{'a':{}}", "properties.a: \"type\" is missing"},
        {"'properties':{'a':3}", "properties.a"},
        {"'properties':{'id':{'type':'bool'}}", "already"},
        {"'properties':{'a':{'type':'number','min':2,'max':1}}", "above"},
        {"'properties':{'a':{'type':'number','max':1,'default':2}}", "\"default\""},
        {"'properties':{'a':{'type':'number','default':'2'}}", "\"default\""},
        {"'properties':{'a':{'type':'choice','choices':['x','x']}}", "different"},
        {"'properties':{'a':{'type':'choice','default':'x'}}", "\"choices\""},
        {"'properties':{'a':{'type':'color','default':'red'}}", "#e04030"},
        {"'transforms':['turn']", "rotate.y"},
        {"'on_link':{'toggle':'a'}", "not among the properties"},
        {"'properties':{'a':{'type':'bool'}},'on_link':{'negate':'a'}", "which is a bool"},
        {"'properties':{'a':{'type':'bool'}},'on_link':{'set':'a'}", "\"to\""},
        {"'look':{'shapes':[{'shape':'box'},{'shape':'cube'}]}", "look.shapes[1]"},
        {"'look':{'shapes':[{'shape':'box','size':[1,0,1]}]}", "\"size\""},
        {"'look':{'shapes':[{'shape':'box','along':'whole'}]}", "\"stretch\""},
        {"'properties':{'a':{'type':'bool'}},'look':{'shapes':[{'shape':'box','color':{'by':'a','on':'#ffffff'}}]}",
         "\"off\""},
        {"'collision':'sphere'", "none, box, mesh"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(rgs_types_read(
            test_write_json("bad.json", "{'version':1,'types':{'t':{%s}}}", cases[i][0]), &error));
        assert_error_holds(error, "bad.json: type 't': ");
        assert_error_holds(error, cases[i][1]);
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(rgs_types_read(test_write_json("new.json", "{'version':2,'kinds':[]}"), &error));
    assert_error_holds(error, "newer Rigstep");
    g_clear_error(&error);
    g_assert_null(
        rgs_types_read(test_write_json("twice.json", "{'version':1,'types':{'fan':{},'fan':{}}}"), &error));
    assert_error_holds(error, "twice: duplicate object key near '\"fan\"'");
}

// The manual's example, as Notepad saves it.
static void test_the_example_type(void)
{
    g_autoptr(GString) text = g_string_new("\xEF\xBB\xBF");
    g_string_append(text, g_bytes_get_data(test_read(g_test_get_filename(G_TEST_DIST, "examples", "level",
                                                                         "game.types.json", NULL)),
                                           NULL));
    g_string_replace(text, "\n", "\r\n", 0);
    RgsDocument *level = test_level("place --type button --name B");
    test_run(level, "place --type fan --name F --types %s --set label=Vent",
             test_write("game/game.types.json", text->str, -1));
    test_run(level, "link --from B --to F");
    g_assert_cmpstr(test_json_at(test_run(level, "press --node B")->json, "effects"), ==,
                    "[{'node':'F','channel':'running','value':false}]");
    g_assert_cmpstr(test_placable(level, "F", "label"), ==, "'Vent'");
    assert_valid(test_save(level, "fan.glb"), NULL);
    g_setenv("RIGSTEP_TYPES", test_scratch("game"), TRUE);
    g_assert_cmpstr(test_placable(test_level("place --type fan"), "fan_1", "power"), ==, "5");
    g_unsetenv("RIGSTEP_TYPES");
}

static void test_a_changed_definition_waits_for_an_update(void)
{
    RgsDocument *level = test_level("");
    test_run(level, "place --type t --name A --types %s",
             test_write_json(
                 "1.json", "{'version':1,'types':{'t':{'properties':{'a':{'type':'number','default':1}}}}}"));
    const char *newer = test_write_json(
        "2.json",
        "{'version':1,'types':{'t':{'properties':{'a':{'type':'number'},'b':{'type':'bool'}},'look':{'shapes':[{'shape':'cone'}]}}}}");
    g_assert_cmpuint(test_run(level, "place --type t --name B --types %s", newer)->warnings->len, ==, 1);
    g_assert_cmpstr(test_placable(level, "B", "b"), ==, "missing");
    test_run(level, "type update --types %s", newer);
    g_assert_cmpstr(test_placable(level, "A", "a"), ==, "1");
    g_assert_cmpstr(test_placable(level, "B", "b"), ==, "false");
    g_assert_cmpuint(test_array_size(test_save(level, "updated.glb"), "meshes"), ==, 1);
}

static void test_pieces_share_across_saves(void)
{
    RgsDocument *level = test_level("");
    for (int round = 0; round < 2; round++) {
        test_run(level, "place --asset %s", test_piece("kit/a.gltf", 0));
        test_run(level, "place --asset %s", test_piece("kit/b.gltf", 2));
        level = test_open(test_save(level, "level.glb"));
    }
    const char *file = test_scratch("level.glb");
    g_assert_cmpuint(test_array_size(file, "nodes"), ==, 4);
    g_assert_cmpuint(test_array_size(file, "meshes"), ==, 2);
    g_assert_cmpuint(test_array_size(file, "images"), ==, 1);
    g_assert_cmpuint(test_array_size(file, "materials"), ==, 1);
    g_assert_cmpstr(test_placable(level, "b_4", "collision/shape"), ==, "'mesh'");
    assert_valid(file, NULL);
}

static void test_namesakes_stay_apart_until_an_update(void)
{
    RgsDocument *level = test_level("");
    test_run(level, "place --name A --asset %s", test_piece("old/kit/a.gltf", 0));
    RgsDocument *other = test_level("");
    test_run(other, "place --name C --asset %s", test_piece("new/kit/a.gltf", 5));
    test_run(level, "paste --text %s",
             json_string_value(json_object_get(test_run(other, "copy --node C")->json, "text")));
    test_run(level, "place --name B --asset %s", test_scratch("new/kit/a.gltf"));
    g_assert_true(g_str_has_prefix(test_placable(level, "B", "type"), "'kit/a-"));
    g_assert_cmpstr(test_placable(level, "B", "type"), ==, test_placable(level, "C", "type"));
    g_assert_cmpuint(test_array_size(test_save(level, "both.glb"), "meshes"), ==, 2);
    test_run(level, "delete --node B --node C");
    g_assert_cmpstr(
        test_json_at(test_run(level, "type update --types %s", test_scratch("new"))->json, "updated"), ==,
        "['kit/a']");
    const json_t *root = test_read_json(test_save(level, "updated.glb"));
    g_autofree char *lowest = g_strdup_printf(
        "accessors/%s/min/0", test_json_at(root, "meshes/0/primitives/0/attributes/POSITION"));
    g_assert_cmpfloat(g_ascii_strtod(test_json_at(root, lowest), NULL), >, 3);
    test_refuse(level, "place --asset nowhere.glb", "nowhere.glb");
    g_autofree char *line = g_strconcat("place --asset ", test_save(test_level(""), "empty.glb"), NULL);
    test_refuse(level, line, "no mesh");
}

static void test_the_shared_kits(void)
{
    const char *kits = test_asset("kit");
    if (!kits)
        return;
    g_autoptr(GPtrArray) catalog = rgs_catalog_new();
    g_assert_true(rgs_catalog_add_path(catalog, kits, NULL));
    g_assert_cmpuint(catalog->len, ==, 20);
    RgsDocument *level = test_level("");
    for (uint32_t i = 0; i < 2 * catalog->len; i++)
        test_run(level, "place --asset %s", ((const RgsOffer *)catalog->pdata[i / 2])->path);
    const char *file = test_save(level, "kits.glb");
    g_assert_cmpuint(test_array_size(file, "meshes"), ==, 20);
    g_assert_cmpuint(test_array_size(file, "images"), ==, 3);
    assert_valid(file, test_save(level, "kits.gltf"), NULL);
    g_autoptr(GPtrArray) own = rgs_catalog_new();
    rgs_catalog_add_level(own, level);
    g_autoptr(RgsDocument) sample = rgs_level_sample(own->pdata[0], level, NULL);
    g_assert_nonnull(rgs_mesh_get(sample, rgs_node_at(sample, 0)->mesh));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/types/faults-name-their-place", test_faults_name_their_place);
    g_test_add_func("/types/the-example-type", test_the_example_type);
    g_test_add_func("/types/a-changed-definition-waits-for-an-update",
                    test_a_changed_definition_waits_for_an_update);
    g_test_add_func("/types/pieces-share-across-saves", test_pieces_share_across_saves);
    g_test_add_func("/types/namesakes-stay-apart-until-an-update", test_namesakes_stay_apart_until_an_update);
    g_test_add_func("/types/the-shared-kits", test_the_shared_kits);
    return g_test_run();
}
