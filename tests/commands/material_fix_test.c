// material fix and material reload. What is fixed is saved, opened again and checked.
#include "formats/image.h"
#include "support/swatches.h"
#include "support/textures.h"

#include <glib/gstdio.h>
#include <string.h>

#define MATT "'metallicFactor':0,'roughnessFactor':0.5"

static RgsDocument *fix(TestSwatches swatches, const char *before, const char *options)
{
    RgsDocument *document = test_open(test_swatches_file(swatches));
    g_assert_cmpstr(test_broken_rules(document, NULL), ==, before);
    g_assert_cmpuint(test_run(document, "material fix %s", options)->warnings->len, ==, 0);
    g_assert_cmpuint(rgs_document_steps_done(document), ==, 1);
    return test_open(test_save(document, "fixed.gltf"));
}

static const RgsMaterial *paint(const RgsDocument *document)
{
    return rgs_material_at(document, 0);
}

static RgsPixels texels_of(const RgsDocument *document, RgsSlot slot)
{
    RgsPixels pixels;
    g_assert_true(
        rgs_image_decode(rgs_slot_image(document, paint(document)->object.id, slot)->bytes, &pixels, NULL));
    g_test_queue_free(pixels.rgba);
    return pixels;
}

static float hue(float red, float green, float blue)
{
    return glm_deg(atan2f(sqrtf(3) * (green - blue), 2 * red - green - blue));
}

static void test_factors(void)
{
    const RgsDocument *document =
        fix((TestSwatches){.factors = "'baseColorFactor':[0.01,0.004,0,0.5],'metallicFactor':0.1"},
            "albedo-dark saturation roughness-high", "");
    const float *color = paint(document)->base_color;
    g_assert_cmpstr(test_broken_rules(document, NULL), ==, "");
    assert_near(hue(color[0], color[1], color[2]), hue(0.01F, 0.004F, 0), 2);
    assert_near(rgs_luminance(color), 0.0175, 0.001);
    g_assert_cmpfloat(color[3], ==, 0.5F);
    g_assert_cmpfloat(paint(document)->roughness, ==, 0.95F);
    g_assert_cmpfloat(paint(document)->metallic, ==, 0.1F);
}

static void test_one_rule(void)
{
    const TestSwatches grey_metal = {
        .factors = "'baseColorFactor':[1,1,1,1],'metallicFactor':0.3,'roughnessFactor':0"};
    const RgsDocument *document =
        fix(grey_metal, "roughness-low metallic-grey", "--rule metallic-grey --material Paint");
    // As a non-metal it became too bright, which the fix brought about and so mends.
    g_assert_cmpstr(test_broken_rules(document, NULL), ==, "roughness-low");
    g_assert_cmpfloat(paint(document)->metallic, ==, 0);
    test_refuse((RgsDocument *)document, "material fix --rule albedo-drak", "did you mean 'albedo-dark'?");
    test_refuse((RgsDocument *)document, "material fix --profile unty", "did you mean 'unity'?");
    test_run((RgsDocument *)document, "material fix --rule saturation");
    g_assert_cmpuint(rgs_document_steps_done(document), ==, 0);
}

static void test_metal_by_omission(void)
{
    const RgsDocument *document =
        fix((TestSwatches){.factors = "'baseColorFactor':[0.2,0.1,0.1,1],'roughnessFactor':0.5"},
            "metal-dark", "");
    g_assert_cmpfloat(paint(document)->metallic, ==, 0);
    g_assert_cmpfloat(paint(document)->base_color[0], ==, 0.2F);

    // These writers leave the factor out because they mean a metal.
    static const char *const files[][2] = {{"'generator':'Khronos glTF Blender I/O v3.4.50',", ""},
                                           {"", ",{'pbrMetallicRoughness':{'metallicFactor':0}}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        RgsDocument *steel = test_open(test_write_json(
            "steel.gltf",
            "{'asset':{%s'version':'2.0'},'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],"
            "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0.2,0.2,0.2,1],'roughnessFactor':0.5}}%s],"
            "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','min':[-1,0,0],'max':[1,2,0]}],"
            "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{'byteLength':160,'uri':'card.bin'}]}",
            files[i][0], files[i][1]));
        test_run(steel, "material fix");
        g_assert_cmpfloat(paint(steel)->metallic, ==, 1);
        assert_near(paint(steel)->base_color[0], 0.34, 0.01);
    }
}

static void test_texture(void)
{
    static const uint32_t colors[] = {0x140A0580, 0x96503CFF, 0xFF2000FF, TEST_SHADE(255)};
    const RgsDocument *document =
        fix((TestSwatches){MATT, .base = {4, 1, colors}}, "albedo-dark albedo-bright saturation", "");
    const uint8_t *fixed = texels_of(document, RGS_SLOT_BASE_COLOR).rgba;
    const float *levels = rgs_srgb_levels();
    g_assert_cmpstr(test_broken_rules(document, NULL), ==, "");
    assert_near(hue(levels[fixed[0]], levels[fixed[1]], levels[fixed[2]]),
                hue(levels[20], levels[10], levels[5]), 2);
    assert_near(hue(levels[fixed[8]], levels[fixed[9]], levels[fixed[10]]), hue(1, levels[32], 0), 1);
    g_assert_cmpint(memcmp(fixed + 3, "\x80\x96\x50\x3C\xFF", 5), ==, 0);
    g_assert_cmpuint(fixed[12], ==, 240);
    g_assert_cmpstr(test_json_at(test_read_json(test_scratch("fixed.gltf")), "images/0/uri"), ==,
                    "'base_fixed.png'");
    assert_same_bytes(test_scratch("base.png"), test_map_file("again.png", (TestMap){4, 1, colors}));
    assert_valid(test_scratch("fixed.gltf"), NULL);
}

// The left half is metal and the right is not, though both have one colour.
static void test_only_the_metal(void)
{
    static const uint32_t colors[] = {TEST_SHADE(90), TEST_SHADE(90), TEST_SHADE(90), TEST_SHADE(90)};
    static const uint32_t finishes[2][2] = {{TEST_FINISH(99, 255), TEST_FINISH(99, 0)},
                                            {TEST_FINISH(99, 0), TEST_FINISH(99, 255)}};
    for (uint32_t turned = 0; turned < 2; turned++) {
        const TestSwatches swatches = {"'metallicFactor':1",
                                       {4, 1, colors},
                                       {2 - turned, 1 + turned, finishes[turned]},
                                       .turns_finish = turned};
        const uint8_t *fixed = texels_of(fix(swatches, "metal-dark", ""), RGS_SLOT_BASE_COLOR).rgba;
        g_assert_cmpuint(fixed[0], ==, 157);
        g_assert_cmpuint(fixed[12], ==, 90);
    }
}

static void test_multipliers_spare_the_texture(void)
{
    static const uint32_t colors[] = {TEST_SHADE(100), TEST_SHADE(200)};
    static const float tints[] = {0.01F, 0.01F, 0.01F, 0.01F, 0.01F, 0.01F,
                                  0.02F, 0.02F, 0.02F, 0.9F,  0.9F,  0.9F};
    const TestSwatches cases[] = {{MATT ",'baseColorFactor':[0.02,0.02,0.02,1]", .base = {2, 1, colors}},
                                  {MATT, {2, 1, colors}, .tints = tints}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const RgsDocument *document = fix(cases[i], "albedo-dark", "");
        g_assert_cmpstr(test_broken_rules(document, NULL), ==, "");
        g_assert_cmpuint(texels_of(document, RGS_SLOT_BASE_COLOR).rgba[0], ==, 100);
        assert_near(paint(document)->base_color[0], i ? 1 : 0.135, 0.005);
    }
    assert_valid(test_scratch("fixed.gltf"), NULL);
}

// One image serves as colour and emission, and another as finish and clearcoat.
static void test_other_layers_stay(void)
{
    const TestSwatches swatches = {
        "'metallicFactor':1",
        {1, 1, (const uint32_t[]){TEST_SHADE(5)}},
        {1, 1, (const uint32_t[]){TEST_FINISH(0, 0)}},
        .more =
            "'emissiveFactor':[1,0.5,0],'emissiveTexture':{'index':0},'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4},"
            "'KHR_materials_clearcoat':{'clearcoatFactor':1,'clearcoatTexture':{'index':1},'clearcoatRoughnessFactor':0.02,"
            "'clearcoatRoughnessTexture':{'index':1}}},"};
    const RgsDocument *document = fix(swatches, "albedo-dark roughness-low", "");
    g_assert_cmpstr(test_broken_rules(document, NULL), ==, "");
    g_assert_cmphex(test_texel(document, "Paint", RGS_SLOT_EMISSIVE), ==, TEST_SHADE(5));
    g_assert_cmphex(test_texel(document, "Paint", RGS_SLOT_CLEARCOAT), ==, TEST_FINISH(0, 0));
    const json_t *before = test_read_json(test_scratch("card.gltf")),
                 *after = test_read_json(test_scratch("fixed.gltf"));
    static const char *const kept[] = {"materials/0/extensions",
                                       "materials/0/emissiveFactor",
                                       "materials/0/emissiveTexture",
                                       "textures/0",
                                       "textures/1",
                                       "images/0",
                                       "images/1"};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++) {
        g_assert_cmpstr(test_json_at(after, kept[i]), ==, test_json_at(before, kept[i]));
    }
}

static float any_value(GRand *random)
{
    const int kind = g_rand_int_range(random, 0, 6);
    return kind < 2 ? 1 : kind == 2 ? 0 : powf(test_random_between(random, 0, 1), (float)kind - 2);
}

static const char *any_card(GRand *random)
{
    uint32_t texels[2][16];
    float values[17];
    for (size_t i = 0; i < 32; i++) {
        texels[i / 16][i % 16] = g_rand_int(random) & (g_rand_boolean(random) ? ~0U : 0x1F1F1FFF);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        values[i] = any_value(random);
    }
    g_autofree char *factors =
        g_strdup_printf("'baseColorFactor':[%g,%g,%g,1],'metallicFactor':%g,'roughnessFactor':%g", values[0],
                        values[1], values[2], values[3], values[4]);
    const int has = g_rand_int_range(random, 0, 32);
    return test_swatches_file((TestSwatches){factors,
                                             {has & 3 ? 4 : 0, 4, texels[0]},
                                             {has & 4 ? 8 : 0, 2, texels[1]},
                                             has & 8 ? values + 5 : NULL,
                                             .turns_finish = has & 16});
}

static void test_any_material_passes(void)
{
    GRand *random = test_random(7);
    for (int round = 0; round < (g_test_thorough() ? 600 : 20); round++) {
        const char *profile = rgs_profile_names[round % 5];
        RgsDocument *document = test_open(any_card(random));
        g_test_message("%d: %s", round, test_run(document, "material fix --profile %s", profile)->text->str);
        g_assert_cmpstr(test_broken_rules(test_open(test_save(document, "fixed.glb")), profile), ==, "");
    }
}

static void test_broken_texture(void)
{
    const char *path =
        test_swatches_file((TestSwatches){MATT, .base = {1, 1, (const uint32_t[]){TEST_SHADE(0)}}});
    test_write("base.png", g_bytes_get_data(test_read(test_scratch("base.png")), NULL), 40);
    RgsDocument *document = test_open(path);
    g_assert_nonnull(strstr(test_run(document, "material fix")->warnings->pdata[0], "'Paint' is not fixed"));
    g_assert_cmpuint(rgs_document_steps_done(document), ==, 0);
}

static void test_reload(void)
{
    const char *path =
        test_swatches_file((TestSwatches){MATT, .base = {1, 1, (const uint32_t[]){TEST_SHADE(0)}}});
    RgsDocument *document = test_open(path);
    g_autoptr(json_t) before = json_deep_copy(test_read_json(path));
    test_write("base.png", g_bytes_get_data(test_read(test_scratch("base.png")), NULL), 40);
    g_assert_cmpuint(test_run(document, "material reload")->warnings->len, ==, 1);
    g_assert_cmpuint(rgs_document_steps_done(document), ==, 0);
    test_image("base.png", 2, 0x806040FF);
    g_assert_cmpstr(test_run(document, "material reload")->text->str, ==, "Reloaded base.png.\n");
    g_assert_true(json_equal(test_read_json(test_save(document, "card.gltf")), before));
    g_assert_cmpstr(test_listing(test_folder_of(path)), ==, "base.png card.bin card.gltf");
    g_assert_cmphex(test_texel(test_open(test_save(document, "out/card.gltf")), "Paint", RGS_SLOT_BASE_COLOR),
                    ==, 0x806040FF);
    g_assert_cmphex(test_texel(test_open(test_save(document, "card.glb")), "Paint", RGS_SLOT_BASE_COLOR), ==,
                    0x806040FF);
}

static void test_reload_assigned(void)
{
    RgsDocument *document = test_open(test_swatches_file((TestSwatches){.factors = MATT}));
    static const char *const files[][2] = {
        {"base-color", "a_Color.png"}, {"roughness", "a_Gloss.png"}, {"metallic", "a_Metal.png"}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        test_run(document, "material texture --slot %s --image %s", files[i][0],
                 test_image(files[i][1], 2, TEST_SHADE(64)));
    }
    g_assert_cmpstr(test_run(document, "material reload")->text->str, ==, "");
    test_image("a_Color.png", 4, 0x806040FF);
    test_image("a_Gloss.png", 4, TEST_SHADE(55));
    g_remove(test_scratch("a_Metal.png"));
    g_assert_cmpstr(test_run(document, "material reload")->text->str, ==,
                    "Reloaded a_Color.png.\nReloaded a_Gloss.png.\n");
    test_write("a_Gloss.png", "half written", -1);
    g_assert_cmpuint(test_run(document, "material reload")->warnings->len, >, 0);
    const RgsDocument *saved = test_open(test_save(document, "card.glb"));
    g_assert_cmphex(test_texel(saved, "Paint", RGS_SLOT_BASE_COLOR), ==, 0x806040FF);
    g_assert_cmphex(test_texel(saved, "Paint", RGS_SLOT_ROUGHNESS) & 0xFFFF00, ==,
                    TEST_FINISH(200, 64) & 0xFFFF00);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/fix/factors", test_factors);
    g_test_add_func("/fix/one-rule", test_one_rule);
    g_test_add_func("/fix/metal-by-omission", test_metal_by_omission);
    g_test_add_func("/fix/texture", test_texture);
    g_test_add_func("/fix/only-the-metal", test_only_the_metal);
    g_test_add_func("/fix/multipliers-spare-the-texture", test_multipliers_spare_the_texture);
    g_test_add_func("/fix/other-layers-stay", test_other_layers_stay);
    g_test_add_func("/fix/any-material-passes", test_any_material_passes);
    g_test_add_func("/fix/broken-texture", test_broken_texture);
    g_test_add_func("/reload/keeps-the-file", test_reload);
    g_test_add_func("/reload/assigned", test_reload_assigned);
    return g_test_run();
}
