// material fix and material reload. What is fixed is saved, opened again and checked.
#include "formats/image.h"
#include "support/swatches.h"
#include "support/textures.h"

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
}

static void test_texture(void)
{
    static const uint32_t colors[] = {0x140A0580, 0x96503CFF, 0xFF2000FF, TEST_GREY(255)};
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
    static const uint32_t colors[] = {TEST_GREY(90), TEST_GREY(90), TEST_GREY(90), TEST_GREY(90)};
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
    static const uint32_t colors[] = {TEST_GREY(100), TEST_GREY(200)};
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
        test_swatches_file((TestSwatches){MATT, .base = {1, 1, (const uint32_t[]){TEST_GREY(0)}}});
    test_write("base.png", g_bytes_get_data(test_read(test_scratch("base.png")), NULL), 40);
    RgsDocument *document = test_open(path);
    g_assert_nonnull(strstr(test_run(document, "material fix")->warnings->pdata[0], "'Paint' is not fixed"));
    g_assert_cmpuint(rgs_document_steps_done(document), ==, 0);
}

static void test_reload(void)
{
    const char *path =
        test_swatches_file((TestSwatches){MATT, .base = {1, 1, (const uint32_t[]){TEST_GREY(0)}}});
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

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/fix/factors", test_factors);
    g_test_add_func("/fix/one-rule", test_one_rule);
    g_test_add_func("/fix/metal-by-omission", test_metal_by_omission);
    g_test_add_func("/fix/texture", test_texture);
    g_test_add_func("/fix/only-the-metal", test_only_the_metal);
    g_test_add_func("/fix/multipliers-spare-the-texture", test_multipliers_spare_the_texture);
    g_test_add_func("/fix/any-material-passes", test_any_material_passes);
    g_test_add_func("/fix/broken-texture", test_broken_texture);
    g_test_add_func("/reload/keeps-the-file", test_reload);
    return g_test_run();
}
