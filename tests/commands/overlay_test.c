// render --overlay: its pixels against the check's shares, and what it leaves unjudged.
#include "commands/call.h"
#include "formats/image.h"
#include "support/swatches.h"

#include <string.h>

typedef struct Picture {
    RgsPixels pixels;
    const json_t *shares;
} Picture;

static Picture render(RgsDocument *document, const char *options)
{
    g_autofree char *line = g_strconcat(
        "--height 400 --view front --orthographic --transparent --no-grid --no-shadow ", options, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("render", NULL));
    g_autoptr(GError) error = NULL;
    for (char **word = words; *word && !error;) {
        word += rgs_call_take_option(call, (const char *const *)word, &error);
    }
    RgsReport *report = rgs_report_new();
    g_test_queue_destroy((GDestroyNotify)rgs_report_free, report);
    if (!rgs_call_has(call, "width")) {
        rgs_call_put(call, "width", "400");
    }
    call->output = g_strdup(test_scratch("out.png"));
    g_assert_no_error(error);
    rgs_call_run(call, document, report, &error);
    g_assert_no_error(error);
    Picture picture = {.shares = json_object_get(report->json, "shares")};
    g_assert_true(rgs_image_decode(test_read(call->output), &picture.pixels, NULL));
    g_test_queue_free(picture.pixels.rgba);
    return picture;
}

// Of the pixels that show the model.
static double share_in(Picture picture, const uint8_t color[3])
{
    size_t covered = 0, same = 0;
    for (size_t i = 0; i < (size_t)picture.pixels.width * picture.pixels.height * 4; i += 4) {
        covered += picture.pixels.rgba[i + 3] != 0;
        same += picture.pixels.rgba[i + 3] != 0 && memcmp(picture.pixels.rgba + i, color, 3) == 0;
    }
    g_assert_cmpuint(covered, >, 1000);
    return (double)same / (double)covered;
}

static double reported(Picture picture, const char *name)
{
    g_assert_nonnull(json_object_get(picture.shares, name));
    return json_number_value(json_object_get(picture.shares, name));
}

// Saturation is drawn over the others, so their pixels are counted with it turned off.
static void compare(RgsDocument *document, const char *profile, double least)
{
    const RgsMaterialShares *checked = test_findings(document, profile)->materials->pdata[0];
    const char *pale =
        test_write_json("pale.json", "{'version':1,'extends':'%s','saturation':false}", profile);
    Picture picture = {0};
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        const RgsRuleInfo *info = &rgs_rules[rule];
        const bool is_under = rule < RGS_RULE_SATURATION;
        g_autofree char *options =
            g_strdup_printf("--no-legend --overlay %s --profile %s", rgs_overlay_names[info->overlay],
                            is_under ? pale : profile);
        if (rule == 0 || rule == RGS_RULE_SATURATION || info->overlay != info[-1].overlay) {
            picture = render(document, options);
        }
        g_test_message("%s %s: %.4f checked, %.4f drawn", profile, info->name, checked->shares[rule],
                       share_in(picture, info->color));
        g_assert_cmpfloat(checked->shares[rule], >=, least);
        assert_near(share_in(picture, info->color), checked->shares[rule], 0.01);
        assert_near(reported(picture, info->name), share_in(picture, info->color), 1e-6);
    }
}

// Upright stripes of colour cross level stripes of finish. They lie on both sides of every profile's limits.
static void test_card(void)
{
    static const uint32_t colors[] = {TEST_SHADE(29),  TEST_SHADE(30),  TEST_SHADE(35),  TEST_SHADE(36),
                                      TEST_SHADE(49),  TEST_SHADE(50),  TEST_SHADE(156), TEST_SHADE(157),
                                      TEST_SHADE(179), TEST_SHADE(180), TEST_SHADE(185), TEST_SHADE(186),
                                      TEST_SHADE(240), TEST_SHADE(241), TEST_SHADE(243), TEST_SHADE(244),
                                      0xFF3333FF,      0xFF3232FF,      0x96503CFF,      0x000040FF};
    static const uint32_t finishes[] = {TEST_FINISH(24, 0),    TEST_FINISH(25, 9),    TEST_FINISH(243, 10),
                                        TEST_FINISH(244, 50),  TEST_FINISH(128, 51),  TEST_FINISH(0, 52),
                                        TEST_FINISH(255, 203), TEST_FINISH(128, 204), TEST_FINISH(128, 236)};
    RgsDocument *document =
        test_open(test_swatches_file((TestSwatches){"'metallicFactor':1",
                                                    {G_N_ELEMENTS(colors), 1, colors},
                                                    .finish = {1, G_N_ELEMENTS(finishes), finishes}}));
    for (const char *const *profile = rgs_profile_names; *profile; profile++) {
        compare(document, *profile, 0.02);
    }
}

static void test_multiplied_and_cut_out(void)
{
    uint32_t texels[2][64];
    GRand *random = test_random(7);
    for (size_t i = 0; i < 128; i++) {
        texels[i / 64][i % 64] = g_rand_int(random);
    }
    compare(test_open(test_swatches_file(
                (TestSwatches){"'baseColorFactor':[0.9,0.7,1,0.9],'metallicFactor':0.6,'roughnessFactor':0.7",
                               {8, 8, texels[0]},
                               {4, 16, texels[1]},
                               (const float[]){0, 0, 0, 1, 0.5F, 0.2F, 1, 1, 1, 0.3F, 1, 0.6F},
                               "'alphaMode':'MASK','alphaCutoff':0.3,",
                               .turns_finish = true})),
            "default", 0);
}

static void test_glossiness(void)
{
    uint32_t texels[2][64];
    GRand *random = test_random(7);
    for (size_t i = 0; i < 128; i++) {
        texels[i / 64][i % 64] = g_rand_int(random) & (i % 3 ? ~0U : 0x3F3F3FFF);
    }
    compare(test_open(test_swatches_file(
                (TestSwatches){"'specularFactor':[1,0.9,0.8],'glossinessFactor':0.98",
                               {8, 8, texels[0]},
                               {4, 16, texels[1]},
                               (const float[]){0, 0, 0, 1, 0.5F, 0.2F, 1, 1, 1, 0.3F, 1, 0.6F},
                               .turns_finish = true,
                               .is_glossy = true})),
            "default", 0);
    // Lit, too, it is the metal that it converts to.
    const Picture gold[] = {
        render(test_open(test_swatches_file(
                   (TestSwatches){.factors = "'baseColorFactor':[1,0.766,0.336,1],'roughnessFactor':0.4"})),
               "--yaw 20"),
        render(test_open(test_swatches_file((TestSwatches){
                   "'diffuseFactor':[0,0,0,1],'specularFactor':[1,0.766,0.336],'glossinessFactor':0.6",
                   .is_glossy = true})),
               "--yaw 20")};
    for (size_t i = 0; i < (size_t)400 * 400 * 4; i++) {
        g_assert_cmpint(abs(gold[0].pixels.rgba[i] - gold[1].pixels.rgba[i]), <=, 1);
    }
}

static RgsDocument *open_black(const char *more)
{
    return test_open(test_swatches_file((TestSwatches){
        "'baseColorFactor':[0,0,0,0.3],'metallicFactor':0,'roughnessFactor':0.5", .more = more}));
}

static void test_light_has_no_say(void)
{
    const uint8_t *red = rgs_rules[RGS_RULE_ALBEDO_DARK].color;
    RgsDocument *glowing = open_black("'emissiveFactor':[1,1,1],'alphaMode':'BLEND',");
    g_assert_cmpfloat(share_in(render(glowing, "--no-legend --overlay albedo --yaw 50 --pitch 30"), red), ==,
                      1);
    RgsDocument *unlit = open_black("'extensions':{'KHR_materials_unlit':{}},");
    const Picture picture = render(unlit, "--no-legend --overlay albedo");
    g_assert_cmpfloat(share_in(picture, red) + reported(picture, "albedo-dark"), ==, 0);
}

// The factor alone would be too bright.
static void test_broken_texture(void)
{
    const char *path = test_swatches_file(
        (TestSwatches){"'metallicFactor':0", .base = {1, 1, (const uint32_t[]){TEST_SHADE(99)}}});
    test_write("base.png", g_bytes_get_data(test_read(test_scratch("base.png")), NULL), 40);
    g_assert_cmpfloat(reported(render(test_open(path), "--overlay albedo"), "albedo-bright"), ==, 0);
}

static void test_patterns_and_legend(void)
{
    const uint8_t *red = rgs_rules[RGS_RULE_ALBEDO_DARK].color;
    RgsDocument *document = open_black(NULL);
    const Picture striped = render(document, "--no-legend --patterns --overlay albedo");
    assert_near(share_in(striped, red), 0.5, 0.01);
    g_assert_cmpfloat(reported(striped, "albedo-dark"), ==, 1);
    g_assert_cmpuint(striped.pixels.height, ==, 400);
    Picture band = render(document, "--overlay albedo");
    band.pixels.rgba += (size_t)400 * 400 * 4;
    band.pixels.height -= 400;
    for (RgsRule rule = 0; rule <= RGS_RULE_SATURATION; rule++) {
        g_assert_cmpfloat(share_in(band, rgs_rules[rule].color), >, 0);
    }
    g_assert_cmpuint(render(document, "--overlay density --width 16").pixels.width, ==, 16);
}

static void test_density(void)
{
    g_autofree uint32_t *texels = g_new0(uint32_t, 512 * 128);
    RgsDocument *document =
        test_open(test_swatches_file((TestSwatches){"'metallicFactor':0", .base = {512, 128, texels}}));
    g_assert_cmpfloat(reported(render(document, "--overlay density --yaw 60"), "128"), ==, 1);
    test_run(document, "set --node Card --channel sx --value 0.0625");
    g_assert_cmpfloat(reported(render(document, "--overlay density"), "512"), ==, 1);
    assert_near(((const RgsMaterialShares *)test_findings(document, NULL)->materials->pdata[0])->density, 512,
                0.1);
}

static void test_follows_a_clip(void)
{
    RgsDocument *document = test_open(test_demo_file("hero.glb"));
    const char *all =
        test_write_json("all.json", "{'version':1,'roughness-high':false,'roughness-low':{'below':1}}");
    g_autofree char *options =
        g_strconcat("--no-legend --overlay roughness --clip Wave --time 1.5 --profile ", all, NULL);
    const Picture marked = render(document, options), lit = render(document, "--clip Wave --time 1.5");
    g_assert_cmpfloat(reported(marked, "roughness-low"), >, 0.9);
    for (size_t i = 3; i < (size_t)400 * 400 * 4; i += 4) {
        g_assert_true(lit.pixels.rgba[i] < 255 || marked.pixels.rgba[i] == 255);
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/overlay/card", test_card);
    g_test_add_func("/overlay/multiplied-and-cut-out", test_multiplied_and_cut_out);
    g_test_add_func("/overlay/glossiness", test_glossiness);
    g_test_add_func("/overlay/light-has-no-say", test_light_has_no_say);
    g_test_add_func("/overlay/broken-texture", test_broken_texture);
    g_test_add_func("/overlay/patterns-and-legend", test_patterns_and_legend);
    g_test_add_func("/overlay/density", test_density);
    g_test_add_func("/overlay/follows-a-clip", test_follows_a_clip);
    return g_test_run();
}
