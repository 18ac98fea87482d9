#include "import/importing.h"

#include <string.h>

#define QUAD "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nvt 0 0\nvt 1 1\nusemtl Wood\nf 1/1 2/1 3/2 4/2\n"

static const char *model(const char *library, const char *materials)
{
    g_autofree char *text = g_strdup_printf("mtllib %s\no Tür\n" QUAD, library);
    test_write("in/a.mtl", materials, -1);
    return test_write("in/a.obj", text, -1);
}

static void test_mesh_and_material(void)
{
    const RgsDocument *document = test_import(model("a.mtl", "newmtl Wood\nKd 0.5 0.25 0\nNs 250\nd 0.5\n"));
    g_assert_cmpstr(test_names(document, RGS_KIND_NODE), ==, "Tür");
    g_assert_cmpuint(test_vertices(document, NULL, 0)->len, ==, 4);
    const RgsMaterial *wood = rgs_material_get(document, test_find(document, RGS_KIND_MATERIAL, "Wood"));
    assert_vec3_near(*(const vec3s *)wood->base_color, ((vec3s){{0.5F, 0.25F, 0}}), 0);
    g_assert_cmpfloat(wood->base_color[3], ==, 0.5);
    assert_near(wood->roughness, 0.5, 1e-6);
    g_assert_cmpfloat(wood->metallic, ==, 0);
    g_assert_cmpint(wood->alpha_mode, ==, RGS_ALPHA_BLEND);
    assert_valid(test_save(document, "a.glb"), NULL);
}

static void test_as_people_save_it(void)
{
    test_pixel_file("in/my wood.png", 0x112233FF);
    const char *clean =
        test_save(test_import(model("a.mtl", "newmtl Wood\nmap_Kd my wood.png\n")), "clean.glb");
    test_write("in/my a.mtl", "\xEF\xBB\xBFnewmtl Wood \r\n\tmap_Kd  D:\\art\\my wood.png \r\n", -1);
    const char *path = test_write(
        "in/größe 50%.OBJ",
        "\xEF\xBB\xBFv 0 0 0 \r\nmtllib my a.mtl \r\n\r\no Tür \r  v\t1 0 0\r\nv 1 2 .0 # top\nv 0 2 0\n# a note\nvt .0 0\n"
        "vt 1 1\nusemtl Wood  \r\nf 1/1 2/1  3/2 4/2",
        -1);
    assert_same_bytes(test_save(test_import(path), "messy.glb"), clean);
}

static void test_maps_are_packed(void)
{
    test_pixel_file("textures/color.png", 0x112233FF);
    test_pixel_file("in/alpha.png", 0x808080FF);
    test_pixel_file("in/rough.png", 0x404040FF);
    test_pixel_file("in/metal.png", 0xC0C0C0FF);
    test_write("in/normal.tga", "\0\0\x0A\0\0\0\0\0\0\0\0\0\x02\0\x01\0\x18\0\x81\xFF\x70\x90", 22);
    const RgsDocument *document = test_import(model(
        "a.mtl",
        "newmtl Wood\nmap_Kd ../textures/color.png\nmap_d alpha.png\nmap_Pr rough.png\nmap_Pm metal.png\nmap_Bump normal.tga\n"));
    g_assert_cmphex(test_map_pixel(document, RGS_MAP_BASE_COLOR), ==, 0x11223380);
    g_assert_cmphex(test_map_pixel(document, RGS_MAP_METALLIC_ROUGHNESS), ==, 0xFF40C0FF);
    g_assert_cmphex(test_map_pixel(document, RGS_MAP_NORMAL), ==, 0x9070FFFF);
    assert_valid(test_save(document, "a.glb"), NULL);
}

static bool leaks(TestImport import)
{
    GBytes *saved = test_read(test_save(import.document, "out.glb"));
    g_autofree char *text = g_utf8_make_valid(g_bytes_get_data(saved, NULL), (gssize)g_bytes_get_size(saved));
    return strstr(text, "0.125") != NULL;
}

static void test_private_files_stay_out(void)
{
    const char *secret = test_write("private/secret.png", "newmtl Wood\nKd 0.125 0.125 0.125\n", -1);
    g_autofree char *command = g_strdup_printf("ln -s '%s' '%s'", secret, test_scratch("in/link.mtl"));
    g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, NULL, NULL));
    const char *const ways[] = {"../private/secret.png", "..\\private\\secret.png", secret, "link.mtl"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        TestImport import = test_import_with(model(ways[i], ""), (RgsOpenOptions){0});
        assert_holds(import.warnings, "--allow-outside");
        g_assert_false(leaks(import));
        g_assert_true(
            leaks(test_import_with(model(ways[i], ""), (RgsOpenOptions){.reading.allow_outside = true})));
        g_autofree char *materials = g_strconcat("newmtl Wood\nmap_Kd ", ways[i], NULL);
        import = test_import_with(model("a.mtl", materials), (RgsOpenOptions){0});
        assert_holds(import.warnings, "it is no PNG");
        g_assert_false(leaks(import));
    }
}

static void test_materials_under_another_name(void)
{
    const RgsDocument *document = test_import(model("renamed.mtl", "newmtl Wood\nKd 1 0 0\n"));
    g_assert_cmpfloat(rgs_material_at(document, 0)->base_color[1], ==, 0);
    assert_holds(
        test_import_with(test_write("b.obj", "mtllib gone.mtl\n" QUAD, -1), (RgsOpenOptions){0}).warnings,
        "'gone.mtl' were not found");
    test_write("empty.mtl", "", 0);
    assert_holds(
        test_import_with(test_write("b.obj", "mtllib empty.mtl\nusemtl Red\n" QUAD, -1), (RgsOpenOptions){0})
            .warnings,
        "'Red' is not in its .mtl");
}

static void test_lines_and_points(void)
{
    const char *mixed = test_save(test_import(test_write("a.obj", QUAD "l 1 2 3\np 4\n", -1)), "a.glb");
    g_assert_cmpstr(test_json_at(test_read_json(mixed), "meshes/0/primitives/1/mode"), ==, "1");
    const RgsDocument *cloud = test_import(test_write("b.obj", "v 0 0 0\nv 1 0 0\nv 1 2 0\n", -1));
    g_assert_cmpuint(test_vertices(cloud, NULL, 0)->len, ==, 3);
    assert_valid(mixed, test_save(cloud, "b.glb"), NULL);
}

static void test_bad_files_are_refused(void)
{
    assert_refused(test_write("a.obj", "Just some words, and no model.\n", -1), "not OBJ");
    assert_refused(test_write("a.obj", QUAD "f 1 2 99\n", -1), "out of range");
    assert_refused(test_write("a.obj", "v nan 0 0\nv 1 0 0\nv 1 2 0\nf 1 2 3\n", -1), "no number");
    assert_refused(test_write("a.obj", "v 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nf 1 2 3\n", -1), "line 1");
    assert_refused(test_write("a.obj", "v 0 0 0\nv 1 0 0\nv 1 2 0\n\0\0\0\0f 1 2 3\n", 36), "zero byte");
    assert_refused(test_write("a.obj", "\xFF\xFEv\0 \0", 6), "UTF-16");
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/obj/mesh-and-material", test_mesh_and_material);
    g_test_add_func("/obj/as-people-save-it", test_as_people_save_it);
    g_test_add_func("/obj/maps", test_maps_are_packed);
    g_test_add_func("/obj/private-files", test_private_files_stay_out);
    g_test_add_func("/obj/another-name", test_materials_under_another_name);
    g_test_add_func("/obj/lines-and-points", test_lines_and_points);
    g_test_add_func("/obj/bad-files", test_bad_files_are_refused);
    return g_test_run();
}
