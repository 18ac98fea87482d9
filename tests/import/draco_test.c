#include "document/accessor.h"
#include "import/draco_strip.h"
#include "import/importing.h"

#include <string.h>

// The file claims `claimed` vertices, and holds only the first `1 / cut` of the data.
static const char *strip(uint32_t count, uint32_t claimed, size_t cut)
{
    g_autoptr(GBytes) packed = test_draco_strip(count);
    const size_t size = g_bytes_get_size(packed) / cut;
    test_write("a.bin", g_bytes_get_data(packed, NULL), (gssize)size);
    return test_write_json(
        "a.gltf",
        "{'asset':{'version':'2.0'},'extensionsUsed':['KHR_draco_mesh_compression'],'extensionsRequired':['KHR_draco_mesh_compression'],"
        "'buffers':[{'uri':'a.bin','byteLength':%zu}],'bufferViews':[{'buffer':0,'byteLength':%zu}],"
        "'accessors':[{'componentType':%d,'count':%u,'type':'SCALAR'},{'componentType':5126,'count':%u,'type':'VEC3','min':[0,0,0],'max':[%u,1,0]}],"
        "'meshes':[{'primitives':[{'indices':0,'attributes':{'POSITION':1},'extensions':{'KHR_draco_mesh_compression':"
        "{'bufferView':0,'attributes':{'POSITION':0}}}}]}],'nodes':[{'name':'Strip','mesh':0}],'scenes':[{'nodes':[0]}]}",
        size, size, count < 256 ? RGS_UINT8 : RGS_UINT32, 3 * (count - 2), claimed, count - 1);
}

static void test_small_and_large(void)
{
    const uint32_t counts[] = {5, 70000};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        const uint32_t last = counts[i] - 1;
        const RgsDocument *document = test_import(strip(counts[i], counts[i], 1));
        g_autoptr(GBytes) indices = rgs_accessor_integers(rgs_accessor_at(document, 0));
        g_assert_cmpuint(((const uint32_t *)g_bytes_get_data(indices, NULL))[3 * last - 4], ==, last);
        assert_vec3_near(g_array_index(test_vertices(document, NULL, 0), vec3s, last),
                         ((vec3s){{(float)last, (float)(last % 2), 0}}), 0);
    }
}

static void test_a_save_keeps_the_compressed_bytes(void)
{
    const char *path = strip(5, 5, 1);
    RgsDocument *document = test_import(path);
    assert_same_bytes(test_save(document, "same/a.gltf"), path);
    test_run(document, "set --node Strip --channel tx --value 1");
    const json_t *saved = test_read_json(test_save(document, "edited/a.gltf"));
    g_assert_true(
        json_equal(json_object_get(saved, "accessors"), json_object_get(test_read_json(path), "accessors")));
    assert_same_bytes(test_scratch("edited/a.bin"), test_scratch("a.bin"));
}

static void test_damage_is_a_warning(void)
{
    assert_holds(test_import_with(strip(50, 50, 2), (RgsOpenOptions){0}).warnings, "its data is damaged");
    assert_holds(test_import_with(strip(50, 60, 1), (RgsOpenOptions){0}).warnings, "does not match");
    const TestImport import = test_import_with(strip(50, 40, 1), (RgsOpenOptions){0});
    assert_holds(import.warnings, "does not match");
    g_assert_true(rgs_accessor_at(import.document, 1)->undecoded);
}

// glTF allows a whole number to be written as a decimal. The strip has only the attribute 0.
static void test_an_id_may_be_a_decimal(void)
{
    for (int id = 0; id < 2; id++) {
        g_autoptr(GString) text = g_string_new(g_bytes_get_data(test_read(strip(5, 5, 1)), NULL));
        g_assert_cmpuint(
            g_string_replace(text, "\"POSITION\":0", id ? "\"POSITION\":1.0" : "\"POSITION\":0.0", 0), ==, 1);
        const TestImport import = test_import_with(test_write("a.gltf", text->str, -1), (RgsOpenOptions){0});
        g_assert_cmpint(rgs_accessor_at(import.document, 1)->undecoded, ==, id);
    }
}

// Six vertices, in a primitive that starts with `members`. Accessor 1 is for six indices.
static TestImport two_triangles(const guint corners[6], const char *members)
{
    g_autoptr(GBytes) packed = test_draco_mesh(6, corners, 6);
    const size_t size = g_bytes_get_size(packed);
    const char *path = test_write_json(
        "a.gltf",
        "{'asset':{'version':'2.0'},'buffers':[{'uri':'%s','byteLength':%zu}],'bufferViews':[{'buffer':0,'byteLength':%zu}],"
        "'accessors':[{'componentType':5126,'count':6,'type':'VEC3'},{'componentType':5121,'count':6,'type':'SCALAR'}],"
        "'meshes':[{'primitives':[{%s'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':"
        "{'bufferView':0,'attributes':{'POSITION':0}}}}]}],'nodes':[{'mesh':0}],'scenes':[{'nodes':[0]}]}",
        test_data_uri(g_bytes_get_data(packed, NULL), size), size, size, members);
    return test_import_with(path, (RgsOpenOptions){0});
}

static void test_without_indices(void)
{
    const TestImport ordered = two_triangles((const guint[]){0, 1, 2, 3, 4, 5}, "");
    g_assert_cmpstr(ordered.warnings, ==, "");
    assert_vec3_near(g_array_index(test_vertices(ordered.document, NULL, 0), vec3s, 5), ((vec3s){{5, 1, 0}}),
                     0);
    assert_same_bytes(test_save(ordered.document, "same.gltf"), test_scratch("a.gltf"));
    const TestImport shuffled = two_triangles((const guint[]){0, 1, 3, 2, 4, 5}, "");
    assert_holds(shuffled.warnings, "a primitive has no indices");
    g_assert_true(rgs_accessor_at(shuffled.document, 0)->undecoded);
}

// The counts fit, but as a strip these indices would give four triangles.
static void test_a_strip_is_not_guessed_at(void)
{
    static const guint corners[] = {0, 1, 2, 3, 4, 5};
    g_assert_cmpstr(two_triangles(corners, "'mode':4,'indices':1,").warnings, ==, "");
    static const char *const members[] = {"'mode':5,'indices':1,", "'mode':5,", "'mode':1,'indices':1,"};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        const TestImport import = two_triangles(corners, members[i]);
        assert_holds(import.warnings, "Draco holds only lists of triangles");
        g_assert_true(rgs_accessor_at(import.document, 0)->undecoded);
        assert_same_bytes(test_save(import.document, "same.gltf"), test_scratch("a.gltf"));
    }
}

// The positions serve as colours too, so one is black. Others pass 1, which the validator would refuse.
static void test_fixed_colors_leave_the_compressed_data(void)
{
    g_autoptr(GString) text = g_string_new(g_bytes_get_data(test_read(strip(5, 5, 1)), NULL));
    g_string_replace(text, "\"POSITION\":0", "\"POSITION\":0,\"COLOR_0\":0", 0);
    g_string_replace(text, "\"POSITION\":1}", "\"POSITION\":1,\"COLOR_0\":2},\"material\":0", 0);
    g_string_replace(text, "}],\"meshes\"",
                     "},{\"componentType\":5126,\"count\":5,\"type\":\"VEC3\"}],"
                     "\"materials\":[{\"pbrMetallicRoughness\":{\"metallicFactor\":0}}],\"meshes\"",
                     0);
    RgsDocument *document = test_import(test_write("a.gltf", text->str, -1));
    assert_holds(test_json_at(test_run(document, "material fix")->json, "materials/0/changes"), "vertex");
    const char *saved = test_save(document, "fixed.glb");
    g_assert_cmpstr(test_json_at(test_read_json(saved),
                                 "meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/attributes"),
                    ==, "{'POSITION':0}");
    g_assert_cmpstr(test_json_at(test_run(test_import(saved), "material fix")->json, "materials"), ==, "[]");
}

static void test_skinned_figure(void)
{
    const char *packed = test_asset("gltf/RiggedFigure-Draco/RiggedFigure.gltf");
    if (!packed)
        return;
    vec3s got[2], wanted[2];
    test_bounds(test_vertices(test_import(packed), NULL, 0), got);
    test_bounds(test_vertices(test_import(test_asset("gltf/RiggedFigure.glb")), NULL, 0), wanted);
    assert_vec3_near(got[0], wanted[0], 0.005);
    assert_vec3_near(got[1], wanted[1], 0.005);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/draco/small-and-large", test_small_and_large);
    g_test_add_func("/draco/save", test_a_save_keeps_the_compressed_bytes);
    g_test_add_func("/draco/damage", test_damage_is_a_warning);
    g_test_add_func("/draco/without-indices", test_without_indices);
    g_test_add_func("/draco/a-strip-is-not-guessed-at", test_a_strip_is_not_guessed_at);
    g_test_add_func("/draco/skinned-figure", test_skinned_figure);
    g_test_add_func("/draco/an-id-may-be-a-decimal", test_an_id_may_be_a_decimal);
    g_test_add_func("/draco/fixed-colors-leave-the-compressed-data",
                    test_fixed_colors_leave_the_compressed_data);
    return g_test_run();
}
