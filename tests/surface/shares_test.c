// Each rule's share of a surface as it is used, and its cause.
#include "support/card.h"

#include <string.h>

#define PBR(members) "'pbrMetallicRoughness':{" members "}"
#define PLAIN "'metallicFactor':0,'roughnessFactor':0.5"
#define TEXTURED(use) PBR(PLAIN ",'baseColorTexture':{'index':0" use "}")
#define MOVED(members) TEXTURED(",'extensions':{'KHR_texture_transform':{" members "}}")
#define PACKED PBR("'baseColorFactor':[0.6,0.6,0.6,1],'metallicRoughnessTexture':{'index':0}")
#define TOLERANCE 0.003

// The left half of the texture is in range, and the right half too dark.
static const RgsFindings *check_halves(TestCard card)
{
    test_stripes("halves.png", 256, TEST_GREY, TEST_BLACK);
    card.images[0] = "halves.png";
    card.material = card.material ? card.material : TEXTURED("");
    return test_check(test_card(card), NULL);
}

static double dark_share(TestCard card)
{
    return test_share(check_halves(card), RGS_RULE_ALBEDO_DARK);
}

static void test_no_metallic_factor(void)
{
    const RgsFindings *findings =
        test_check(test_card((TestCard){.material = PBR("'baseColorFactor':[0.2,0.2,0.2,1]")}), NULL);
    g_assert_cmpstr(test_rules_found(findings), ==, "metal-dark roughness-high default-metalness");
    g_assert_cmpint(test_finding(findings, "metal-dark")->cause, ==, RGS_OFFENDER_DEFAULT);
    assert_text_holds(test_finding(findings, "metal-dark")->message,
                      "no metallicFactor, and glTF's default is 1");
    assert_text_holds(test_finding(findings, "roughness-high")->message, "no roughnessFactor");
    findings = test_check(
        test_card((TestCard){
            .material = PBR("'baseColorFactor':[0.2,0.2,0.2,1],'metallicFactor':1,'roughnessFactor':1")}),
        NULL);
    g_assert_cmpstr(test_rules_found(findings), ==, "metal-dark roughness-high");
    g_assert_cmpint(test_finding(findings, "roughness-high")->cause, ==, RGS_OFFENDER_FACTOR);
}

static void test_roughness_tagged_srgb(void)
{
    GBytes *png = test_read(test_stripes("rough.png", 256, 0x008000FF));
    g_assert_true(memcmp((const char *)g_bytes_get_data(png, NULL) + 37, "sRGB", 4) == 0);
    const RgsFindings *findings =
        test_check(test_card((TestCard){.material = PACKED, .images = {"rough.png"}}),
                   "'roughness-low':{'below':0.5015},'roughness-high':{'above':0.5025}");
    g_assert_cmpstr(test_rules_found(findings), ==, "");
}

static void test_grey_metal(void)
{
    uint32_t columns[256];
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        columns[i] = i < 100 ? 0x0080FFFF : i == 100 ? 0x008080FF : 0x008000FF;
    test_stripes_of("packed.png", 256, columns, G_N_ELEMENTS(columns));
    const char *card = test_card((TestCard){.material = PACKED, .images = {"packed.png"}});
    assert_near(test_share(test_check(card, NULL), RGS_RULE_METALLIC_GREY), 1 / 256.0, 0.001);
    g_assert_cmpstr(test_rules_found(test_check(card, NULL)), ==, "");
    g_assert_cmpstr(test_rules_found(test_check(card, "'allowance':0.001")), ==, "metallic-grey");
    test_stripes("packed.png", 256, 0x008080FF);
    g_assert_cmpstr(test_rules_found(test_check(card, NULL)), ==, "metallic-grey");
}

static void test_coordinates(void)
{
    assert_near(dark_share((TestCard){0}), 0.5, TOLERANCE);
    assert_near(dark_share((TestCard){.material = TEXTURED(",'texCoord':1")}), 0, 0);
    assert_near(dark_share((TestCard){.material = MOVED("'texCoord':1,'offset':[0.5,0]")}), 1, TOLERANCE);
    // A quarter turn takes v to u, so a flattened v leaves only the offset.
    assert_near(
        dark_share((TestCard){.material = MOVED("'rotation':1.5707963,'scale':[1,0.2],'offset':[0.35,0]")}),
        0.25, TOLERANCE);
    const char *beyond = MOVED("'scale':[1.25,1],'offset':[-1,0]");
    assert_near(dark_share((TestCard){.material = beyond}), 0.4, TOLERANCE);
    const char *past = MOVED("'scale':[1.5,1]");
    assert_near(dark_share((TestCard){.material = past}), 1 / 3.0, TOLERANCE);
    assert_near(dark_share((TestCard){.material = past, .sampler = "'wrapS':33648"}), 2 / 3.0, TOLERANCE);
    assert_near(dark_share((TestCard){.material = beyond, .sampler = "'wrapS':33071"}), 0, 0);
    assert_near(dark_share((TestCard){.material = MOVED("'scale':[256,256]")}), 0.5, 0.01);
    g_assert_cmpfloat(dark_share((TestCard){.material = MOVED("'scale':[3e38,3e38],'offset':[3e38,0]")}), <=,
                      1);
}

static void test_area_in_the_world(void)
{
    assert_near(dark_share((TestCard){.nodes = "{'mesh':0,'scale':[1,9,-1]}"}), 0.1, TOLERANCE);
    assert_near(
        dark_share((TestCard){
            .nodes = "{'children':[1],'scale':[1,9,1]},{'mesh':0,'rotation':[0.7071068,0,0,0.7071068]}"}),
        0.9, TOLERANCE);
    assert_near(dark_share((TestCard){.nodes = "{'mesh':0,'scale':[1,7,1]},{'mesh':0,'scale':[2,2,2]}"}),
                5 / 16.0, TOLERANCE);
    assert_near(dark_share((TestCard){.nodes = "{'mesh':0,'scale':[0,0,0]}"}), 0.5, TOLERANCE);
}

static void test_many_shapes(void)
{
    GRand *random = test_random(7);
    g_autoptr(GString) nodes = g_string_new(NULL);
    double dark = 0, all = 0;
    for (int i = 0; i < 2000; i++) {
        const int x = g_rand_int_range(random, 1, 9), y = g_rand_int_range(random, 1, 30),
                  z = g_rand_int_range(random, 1, 9);
        g_string_append_printf(nodes, "%s{'mesh':0,'scale':[%d,%d,%d]}", i ? "," : "", x, y, z);
        dark += x * z;
        all += x * z + x * y;
    }
    const RgsFindings *findings = check_halves((TestCard){.nodes = nodes->str});
    assert_near(test_share(findings, RGS_RULE_ALBEDO_DARK), dark / all, TOLERANCE);
    g_assert_cmpuint(test_finding(findings, "albedo-dark")->nodes->len, ==, 2000);
}

static void test_what_does_not_count(void)
{
    test_stripes("leaf.png", 256, TEST_GREY, TEST_BLACK, 0x00000000, 0x00000040);
    static const struct {
        const char *material;
        double share;
    } cases[] = {
        {TEXTURED(""), 0.75},
        {TEXTURED("") ",'alphaMode':'MASK'", 0.5},
        {TEXTURED("") ",'alphaMode':'MASK','alphaCutoff':0.1", 2 / 3.0},
        {TEXTURED("") ",'alphaMode':'BLEND'", 2 / 3.0},
        {TEXTURED("") ",'extensions':{'KHR_materials_unlit':{}}", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *card = test_card((TestCard){.material = cases[i].material, .images = {"leaf.png"}});
        assert_near(test_share(test_check(card, NULL), RGS_RULE_ALBEDO_DARK), cases[i].share, TOLERANCE);
    }
    const RgsFindings *lines = check_halves((TestCard){.primitive = ",'mode':1"});
    g_assert_cmpint(((RgsMaterialShares *)lines->materials->pdata[0])->state, ==, RGS_MATERIAL_UNUSED);
}

static void test_causes(void)
{
    const RgsFinding *finding = test_finding(check_halves((TestCard){0}), "albedo-dark");
    g_assert_cmpint(finding->cause, ==, RGS_OFFENDER_TEXTURE);
    assert_text_holds(finding->message, "halves.png");
    g_assert_cmpuint(finding->image, ==, rgs_id_make(RGS_KIND_IMAGE, 0));
    const char *dimmed =
        PBR(PLAIN ",'baseColorFactor':[0.05,0.05,0.05,1],'baseColorTexture':{'index':0,'texCoord':1}");
    g_assert_cmpint(test_finding(check_halves((TestCard){.material = dimmed}), "albedo-dark")->cause, ==,
                    RGS_OFFENDER_FACTOR);
    finding = test_finding(
        check_halves((TestCard){.material = TEXTURED(",'texCoord':1"), .attributes = ",'COLOR_0':3"}),
        "albedo-dark");
    g_assert_cmpint(finding->cause, ==, RGS_OFFENDER_VERTEX_COLOR);
    assert_near(finding->share, 0.5, TOLERANCE);
    // Only the grey factor takes this red past the limit, but there is no desaturating a grey.
    test_stripes("red.png", 256, 0xC83232FF);
    finding = test_finding(test_check(test_card((TestCard){.material = dimmed, .images = {"red.png"}}), NULL),
                           "saturation");
    g_assert_cmpint(finding->cause, ==, RGS_OFFENDER_TEXTURE);
}

static void test_what_was_not_read_has_not_passed(void)
{
    test_write("broken.png", "\x89PNG\r\n\x1A\n...", -1);
    static const char *const images[] = {"broken.png", "missing.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++) {
        const RgsFindings *findings =
            test_check(test_card((TestCard){.material = TEXTURED(""), .images = {images[i]}}), NULL);
        g_assert_cmpstr(test_rules_found(findings), ==, "unreadable-image unmeasured-material");
        g_assert_true(isnan(test_share(findings, RGS_RULE_ALBEDO_DARK)));
        g_assert_cmpfloat(test_share(findings, RGS_RULE_ROUGHNESS_LOW), ==, 0);
    }
    const RgsFindings *findings = check_halves((TestCard){.material = TEXTURED(",'texCoord':2")});
    assert_text_holds(test_finding(findings, "unmeasured-material")->message, "lacks the UV set TEXCOORD_2");
}

static void test_real_models(void)
{
    const char *chair = test_asset("materials/SheenChair/SheenChair.gltf");
    if (!chair)
        return;
    const RgsFindings *findings = test_check(chair, NULL);
    // Two of the six are worn only in a variant.
    for (uint32_t i = 0; i < findings->materials->len; i++)
        g_assert_cmpint(((RgsMaterialShares *)findings->materials->pdata[i])->state, ==,
                        RGS_MATERIAL_MEASURED);
    g_assert_cmpstr(test_finding(findings, "albedo-dark")->subject, ==, "material wood Black");
    assert_text_holds(test_finding(findings, "albedo-dark")->message, "only in a variant");
    g_assert_null(strstr(test_finding(findings, "saturation")->message, "variant"));
    findings = test_check(test_asset("gltf/CesiumBalloonKTX2.glb"), NULL);
    assert_text_holds(test_finding(findings, "unreadable-image")->message, "image/ktx2");
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/shares/no-metallic-factor", test_no_metallic_factor);
    g_test_add_func("/shares/roughness-tagged-srgb", test_roughness_tagged_srgb);
    g_test_add_func("/shares/grey-metal", test_grey_metal);
    g_test_add_func("/shares/coordinates", test_coordinates);
    g_test_add_func("/shares/area-in-the-world", test_area_in_the_world);
    g_test_add_func("/shares/many-shapes", test_many_shapes);
    g_test_add_func("/shares/what-does-not-count", test_what_does_not_count);
    g_test_add_func("/shares/causes", test_causes);
    g_test_add_func("/shares/what-was-not-read-has-not-passed", test_what_was_not_read_has_not_passed);
    g_test_add_func("/shares/real-models", test_real_models);
    return g_test_run();
}
