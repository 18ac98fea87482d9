// `rigstep check` as a build calls it: folders, loose textures, reports, baselines and bad input.
#include "formats/image.h"
#include "support/card.h"
#include "support/program.h"

#include <glib/gstdio.h>
#include <string.h>

#define TEXTURED                                                                                             \
    "'pbrMetallicRoughness':{'metallicFactor':0,'roughnessFactor':0.5,'baseColorTexture':{'index':0}}"

#define assert_exit(line, want) g_assert_cmpint(test_program(line).code, ==, want)
#define assert_json(json, path, want) g_assert_cmpstr(test_json_at(json, path), ==, want)

static const json_t *json_of(const char *line, int code)
{
    const TestOutcome outcome = test_program(line);
    g_assert_cmpint(outcome.code, ==, code);
    return test_read_json(test_write("out/report.json", outcome.out, -1));
}

static const char *text_of(const char *name)
{
    return g_bytes_get_data(test_read(test_scratch(name)), NULL);
}

// art/dark.gltf is half too dark; art/more/good.gltf passes, and leaves the dark half of its texture unused.
static void make_art(void)
{
    test_stripes("art/Dark_BaseColor.png", 256, TEST_GREY, TEST_BLACK);
    test_card((TestCard){"art/dark.gltf", TEXTURED, .images = {"Dark_BaseColor.png"}});
    test_card((TestCard){
        "art/more/good.gltf",
        "'pbrMetallicRoughness':{'metallicFactor':0,'roughnessFactor':0.5,'baseColorTexture':{'index':0,'texCoord':1}}",
        .images = {"../Dark_BaseColor.png"}});
}

static void test_folders(void)
{
    make_art();
    test_write("art/.hidden/junk.glb", "junk", -1);
    const json_t *json = json_of("check art art/dark.gltf --json", 1);
    assert_json(json, "summary/files", "2");
    assert_json(json, "files/0/findings/0/rule", "'albedo-dark'");
    assert_json(json, "files/0/findings/0/nodes", "['Card']");
    assert_json(json, "files/1/status", "'passed'");
    assert_json(json, "files/1/materials/0/shares/saturation", "0");
    g_assert_cmpstr(test_program("check art --json --threads 1").out, ==,
                    test_program("check art --json --threads 5").out);
    assert_exit("check art --exclude 'dark.*'", 0);
    assert_text_holds(test_program("check art").out, "1 of 2 passed with the profile default: 1 error.");
    assert_exit("check art nowhere", 2);
    assert_exit("check out", 2);
}

static void test_warnings_fail_only_if_asked(void)
{
    test_stripes("odd.png", 200, TEST_GREY);
    test_card((TestCard){.material = TEXTURED, .images = {"odd.png"}});
    test_write_json("studio.json", "{'version':1,'warnings-fail':true}");
    assert_exit("check card.gltf", 0);
    assert_exit("check card.gltf --warnings-fail", 1);
    assert_exit("check card.gltf --profile studio.json", 1);
}

static void test_loose_textures(void)
{
    test_stripes("set/Rust_BaseColor.png", 64, 0x00000000, TEST_GREY, TEST_GREY, TEST_BLACK);
    test_stripes("set/Rust_MetallicSmoothness.png", 32, 0xFF000080, 0xFF000080, 0x000000FF, 0x00000080);
    test_stripes("set/Rust_Height.png", 32, TEST_GREY);
    const json_t *json =
        json_of("check set/Rust_BaseColor.png set/Rust_Height.png set/Rust_MetallicSmoothness.png --json", 1);
    assert_json(json, "summary/files", "1");
    static const char *const thirds[] = {"albedo-dark", "metal-dark", "roughness-low"};
    const json_t *shares = json_object_get(
        json_array_get(json_object_get(json_array_get(json_object_get(json, "files"), 0), "materials"), 0),
        "shares");
    for (size_t i = 0; i < G_N_ELEMENTS(thirds); i++)
        assert_near(json_number_value(json_object_get(shares, thirds[i])), 1 / 3.0, 0.005);
    test_stripes("sizes/Oak_Roughness_1k.png", 32, TEST_GREY);
    test_stripes("sizes/Oak_Roughness_2k.png", 32, TEST_WHITE);
    test_stripes("sizes/Oak_AO.png", 32, TEST_WHITE);
    test_write("sizes/Pine_BaseColor.tga", "TRUEVISION", -1);
    json = json_of("check sizes --json", 1);
    assert_json(json, "files/0/materials/0/shares/albedo-dark", "null");
    assert_json(json, "files/0/status", "'passed'");
    assert_json(json, "files/1/findings/0/rule", "'roughness-high'");
    assert_json(json, "files/1/path", "'sizes/Oak_Roughness_2k.png'");
    assert_json(json, "files/2/status", "'not-checked'");
    test_stripes("photo.png", 32, TEST_GREY);
    assert_json(json_of("check photo.png --json", 1), "files/0/findings/0/rule", "'unknown-texture'");
}

static void test_loose_tiles_and_alpha(void)
{
    test_stripes("tiles/Hero_BaseColor.1001.png", 32, TEST_GREY);
    test_stripes("tiles/Hero_BaseColor.1002.png", 32, TEST_WHITE);
    test_stripes("tiles/Hero_Metallic.1002.png", 32, TEST_WHITE);
    test_stripes("tiles/Tin_BaseColor_1024.png", 32, TEST_WHITE);
    test_stripes("tiles/Tin_Metallic.png", 32, TEST_WHITE);
    assert_json(json_of("check tiles --json", 0), "summary/passed", "3");
    test_stripes("clear/Mist_BaseColor.png", 32, 0x00000000);
    assert_text_holds(test_program("check clear").out, "all its texels are transparent");
    assert_exit("check clear", 1);
}

// A metal is black in its diffuse map, which is no fault.
static void test_loose_glossiness(void)
{
    test_stripes("set/Gun_Diffuse.png", 32, TEST_BLACK, TEST_GREY);
    test_stripes("set/Gun_Specular.png", 32, 0xC8C8C8FF, 0x383838FF);
    test_stripes("set/Gun_Glossiness.png", 32, TEST_GREY, TEST_WHITE);
    const json_t *json = json_of("check set --json", 1);
    assert_json(json, "summary/errors", "1");
    assert_json(json, "files/0/textures/specular", "'set/Gun_Specular.png'");
    assert_text_holds(test_json_at(json, "files/0/findings/0/advice"), "Lower the glossiness");
    test_stripes("set/Gun_Roughness.png", 32, TEST_GREY);
    assert_json(json_of("check set --json", 1), "files/0/findings/0/rule", "'albedo-dark'");
}

static void test_textures_of_an_export(void)
{
    make_art();
    test_stripes("art/Dark_Roughness.png", 256, TEST_GREY);
    assert_exit("material fill art/more/good.gltf --folder art -o art/packed.glb", 0);
    assert_json(json_of("check art --exclude '*.gltf' --json", 0), "summary/files", "1");
    test_stripes("art/Dark_BaseColor.png", 256, TEST_BLACK);
    assert_json(json_of("check art --exclude '*.gltf' --json", 1), "files/1/kind", "'textures'");

    static const char grey[] = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\x80\x80\x80";
    test_write("old/maps/Box_Diffuse.tga", grey, sizeof grey - 1);
    test_write("old/box.mtl", "newmtl Box\nNs 250\nmap_Kd maps/Box_Diffuse.tga\n", -1);
    test_write(
        "old/box.obj",
        "mtllib box.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl Box\nf 1/1 2/2 3/3\n", -1);
    assert_json(json_of("check old --json", 0), "summary/files", "1");
    test_write("old/far/away/Box_Diffuse.tga", grey, sizeof grey - 1);
    assert_json(json_of("check old --json", 1), "summary/files", "2");
}

static void test_bad_input(void)
{
    make_art();
    // A JPEG's header that promises 60,000 by 60,000 pixels.
    static const char huge[] =
        "\xFF\xD8\xFF\xC0\0\x0B\x08\xEA\x60\xEA\x60\x01\x01\x11\0\xFF\xDA\0\x08\x01\x01\0\0\x3F\0";
    test_write("art/huge.jpg", huge, sizeof huge - 1);
    test_card((TestCard){"art/a_huge.gltf", TEXTURED, .images = {"huge.jpg"}});
    test_write("art/cut.png", text_of("art/Dark_BaseColor.png"), 100);
    test_card((TestCard){"art/b_cut.gltf", TEXTURED, .images = {"cut.png"}});
    const json_t *json = json_of("check art --json", 1);
    assert_text_holds(test_json_at(json, "files/0/findings/0/message"),
                      "60000 by 60000 pixels is past the limit");
    assert_text_holds(test_json_at(json, "files/1/findings/0/message"), "cut short");
    assert_json(json, "files/1/status", "'not-checked'");
    assert_json(json, "files/3/status", "'passed'");
    test_write("art/c_junk.glb", "junk", -1);
    json = json_of("check art --json --baseline known.json --update-baseline", 2);
    assert_json(json, "files/2/findings/0/rule", "'unreadable-file'");
    assert_json(json, "summary/files", "5");
    GBytes *before = test_read(test_scratch("art/dark.gltf"));
    assert_exit("check art --html art/dark.gltf", 2);
    assert_exit("check art --baseline art/dark.gltf --update-baseline", 2);
    g_assert_true(g_bytes_equal(before, test_read(test_scratch("art/dark.gltf"))));
}

static void test_baseline(void)
{
    make_art();
    assert_text_holds(test_program("check art --baseline art/known.json").errors,
                      "--update-baseline makes it");
    test_write_json(
        "art/known.json",
        "{'version':1,'accepted':[{'file':'dark.gltf','subject':' material\u00A0Paint','rule':'albedo-dark','share':0.5,'note':'Soot'}]}");
    assert_json(json_of("check ./art/ --baseline art/known.json --json", 0), "summary/accepted", "1");
    // Checking other files keeps it.
    assert_exit("check art/more --baseline art/known.json --update-baseline", 0);
    assert_exit("check art --baseline art/known.json", 0);
    test_stripes("art/Dark_BaseColor.png", 256, TEST_GREY, TEST_BLACK, TEST_BLACK, TEST_BLACK);
    assert_json(json_of("check art --baseline art/known.json --json", 1), "summary/errors", "2");
    assert_exit("check art --baseline art/known.json --update-baseline", 0);
    assert_text_holds(text_of("art/known.json"), "\"file\":\"more/good.gltf\"");
    assert_text_holds(text_of("art/known.json"), "Soot");
    make_art();
    assert_text_holds(test_program("check art --baseline art/known.json").out, "1 that is no longer found");
    test_write_json("art/known.json", "{'version':2,'accepted':[]}");
    assert_text_holds(test_program("check art --baseline art/known.json").errors, "update Rigstep");
    test_write_json("art/known.json", "{'version':'1','accepted':[]}");
    assert_text_holds(test_program("check art --baseline art/known.json").errors, "without quotes");
}

static void note_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name,
                         G_GNUC_UNUSED const char **keys, G_GNUC_UNUSED const char **values, void *names,
                         G_GNUC_UNUSED GError **error)
{
    g_string_append_printf(names, "%s ", name);
}

static uint32_t count_pictures(const char *page)
{
    uint32_t count = 0;
    for (const char *at = page; (at = strstr(at, "base64,")); count++) {
        at += strlen("base64,");
        g_autofree char *text = g_strndup(at, strcspn(at, "\""));
        size_t size = 0;
        uint8_t *data = g_base64_decode(text, &size);
        g_autoptr(GBytes) png = g_bytes_new_take(data, size);
        RgsPixels pixels;
        g_assert_true(rgs_image_decode(png, &pixels, NULL));
        uint32_t red = 0;
        for (size_t i = 0; i < (size_t)pixels.width * pixels.height; i++)
            red += memcmp(pixels.rgba + i * 4, "\xFF\0\0", 3) == 0;
        if (pixels.width == pixels.height)
            assert_near((double)red / pixels.width / pixels.height, 0.5, 0.01);
        g_free(pixels.rgba);
    }
    return count;
}

static void test_reports(void)
{
    make_art();
    test_card((TestCard){"art/dark.gltf", TEXTURED, .images = {"Dark_BaseColor.png"},
                         .nodes = "{'name':'<img src=x>','mesh':0}"});
    test_write("names.rigstep", "material rename --material Paint --name $'<script>&\"\\001'", -1);
    assert_exit("run art/dark.gltf names.rigstep -o art/dark.gltf", 0);
    assert_exit("check art --junit out/check.xml --html out/check.html", 1);
    g_autoptr(GString) names = g_string_new(NULL);
    static const GMarkupParser parser = {.start_element = note_element};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, names, NULL);
    g_assert_true(g_markup_parse_context_parse(context, text_of("out/check.xml"), -1, NULL));
    g_assert_cmpstr(names->str, ==, "testsuites testsuite testcase failure testsuite testcase ");
    const char *page = text_of("out/check.html");
    assert_text_holds(page, "&lt;script&gt;&amp;&quot;\uFFFD");
    g_assert_false(strstr(page, "<script") || strstr(page, "<img src=x"));
    g_assert_cmpuint(count_pictures(page), ==, 3);
    g_setenv("__EGL_VENDOR_LIBRARY_FILENAMES", test_scratch("none.json"), TRUE);
    assert_exit("check art --html out/check.html", 1);
    g_unsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");
    g_assert_cmpuint(count_pictures(text_of("out/check.html")), ==, 1);
    g_assert_cmpstr(test_listing(test_scratch("out")), ==, "check.html check.xml");
}

static void test_it_guards_a_recipe(void)
{
    make_art();
    test_write("guard.rigstep", "check\n", -1);
    assert_exit("run art/more/good.gltf guard.rigstep -o good.glb", 0);
    assert_text_holds(test_program("run art/dark.gltf guard.rigstep -o dark.glb").errors, "material Paint");
    g_assert_false(g_file_test(test_scratch("dark.glb"), G_FILE_TEST_EXISTS));
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/check/folders", test_folders);
    g_test_add_func("/check/warnings-fail-only-if-asked", test_warnings_fail_only_if_asked);
    g_test_add_func("/check/loose-textures", test_loose_textures);
    g_test_add_func("/check/loose-tiles-and-alpha", test_loose_tiles_and_alpha);
    g_test_add_func("/check/loose-glossiness", test_loose_glossiness);
    g_test_add_func("/check/textures-of-an-export", test_textures_of_an_export);
    g_test_add_func("/check/bad-input", test_bad_input);
    g_test_add_func("/check/baseline", test_baseline);
    g_test_add_func("/check/reports", test_reports);
    g_test_add_func("/check/it-guards-a-recipe", test_it_guards_a_recipe);
    return g_test_run();
}
