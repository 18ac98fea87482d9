// The built-in profiles' limits, and a studio's own file.
#include "support/files.h"
#include "support/support.h"
#include "surface/profile.h"

static RgsProfile load(const char *text)
{
    RgsProfile profile;
    g_autoptr(GError) error = NULL;
    rgs_profile_load(&profile, text, &error);
    g_assert_no_error(error);
    return profile;
}

static uint32_t judge(const RgsProfile *profile, uint32_t color, int roughness, int metallic)
{
    const float *levels = rgs_srgb_levels();
    const RgsSurfacePoint point = {{levels[color >> 16], levels[color >> 8 & 255], levels[color & 255]},
                                   (float)roughness / 255,
                                   (float)metallic / 255};
    return rgs_profile_judge(profile, &point);
}

static void test_every_level(void)
{
    // The first and last levels that pass, and the grey metalness.
    static const struct {
        const char *name;
        int darkest, brightest, metal, grey[2];
    } cases[] = {{"default", 36, 240, 157, {52, 203}},
                 {"linear", 36, 240, 157, {52, 203}},
                 {"strict", 36, 240, 157, {10, 235}},
                 {"unity", 50, 243, 186, {52, 203}},
                 {"substance", 30, 240, 180, {52, 203}}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const RgsProfile profile = load(cases[i].name);
        g_assert_cmpstr(profile.name, ==, rgs_profile_names[i]);
        for (int level = 0; level < 256; level++) {
            const uint32_t grey = (uint32_t)level * 0x010101;
            g_assert_cmpint(judge(&profile, grey, 128, 0), ==,
                            (level < cases[i].darkest) << RGS_RULE_ALBEDO_DARK |
                                (level > cases[i].brightest) << RGS_RULE_ALBEDO_BRIGHT);
            g_assert_cmpint(judge(&profile, grey, 128, 255), ==,
                            (level < cases[i].metal) << RGS_RULE_METAL_DARK);
            g_assert_cmpint(
                judge(&profile, 0xC8C8C8, level, level), ==,
                (level < 25) << RGS_RULE_ROUGHNESS_LOW | (level > 243) << RGS_RULE_ROUGHNESS_HIGH |
                    (level >= cases[i].grey[0] && level <= cases[i].grey[1]) << RGS_RULE_METALLIC_GREY);
        }
    }
}

static void test_edges(void)
{
    const RgsProfile plain = load(NULL), linear = load("linear");
    g_assert_cmpint(judge(&plain, 0x96503C, 128, 0), ==, 0);
    g_assert_cmpint(judge(&linear, 0x96503C, 128, 0), ==, 1 << RGS_RULE_SATURATION);
    g_assert_cmpint(judge(&plain, 0xFF3333, 128, 0), ==, 0);
    g_assert_cmpint(judge(&plain, 0xFF3233, 128, 0), ==, 1 << RGS_RULE_SATURATION);
    g_assert_cmpint(judge(&plain, 0x808080, 128, 50), ==, 0);
    g_assert_cmpint(judge(&plain, 0x808080, 128, 51), ==, 1 << RGS_RULE_METAL_DARK);
}

static void test_own_file(void)
{
    test_write_json("studio/base.json", "{'version':1,'extends':'unity','saturation':false,'allowance':0.1}");
    const RgsProfile profile = load(test_write_json(
        "studio/night.json",
        "\xEF\xBB\xBF{\r\n'albedo-dark':{'below-srgb':20},'version':1,'extends':'base.json','about':'Dark.'}\r\n"));
    g_assert_cmpstr(profile.name, ==, "night");
    g_assert_cmpstr(profile.about, ==, "Dark.");
    const RgsProfile typed = load(" Unity ");
    g_assert_cmpstr(typed.name, ==, "unity");
    g_assert_cmpfloat(profile.allowance, ==, 0.1);
    g_assert_cmpint(judge(&profile, 0x141414, 128, 0) | judge(&profile, 0xF3F3F3, 128, 0) |
                        judge(&profile, 0xFF0000, 128, 0),
                    ==, 0);
    g_assert_cmpint(judge(&profile, 0x131313, 128, 0), ==, 1 << RGS_RULE_ALBEDO_DARK);
    g_autofree char *dark = rgs_profile_describe(&profile, RGS_RULE_ALBEDO_DARK);
    g_autofree char *grey = rgs_profile_describe(&profile, RGS_RULE_METALLIC_GREY);
    g_assert_cmpstr(dark, ==, "luminance below sRGB 20 on non-metals");
    g_assert_cmpstr(grey, ==, "metalness between 0.2 and 0.8");
}

static void refuse(const char *source, const char *part)
{
    RgsProfile profile = {.allowance = 7};
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_profile_load(&profile, source, &error));
    assert_error_holds(error, part);
    g_assert_cmpfloat(profile.allowance, ==, 7);
}

static void test_mistakes(void)
{
    static const char *const cases[][2] = {
        {"'albedo_dark':{}", "own.json: a profile has no key 'albedo_dark'; did you mean 'albedo-dark'?"},
        {"'alowance':0.1", "did you mean 'allowance'?"},
        {"'extend':'unity'", "did you mean 'extends'?"},
        {"'albedo-dark':{'belw':0.1}", "'albedo-dark' has no key 'belw'; did you mean 'below'?"},
        {"'albedo-dark':{'above':0.1}", "did you mean 'below'?"},
        {"'albedo-dark':{'below':50}", "'albedo-dark.below' must be a number from 0 to 1, not 50"},
        {"'albedo-dark':{'below-srgb':0.2}", "must be a whole level"},
        {"'albedo-dark':{'below':0.1,'below-srgb':20}", "gives its limit twice"},
        {"'albedo-dark':0.1", "must be limits, such as"},
        {"'allowance':'2%'", "not \"2%\""},
        {"'saturation':{'space':'hsv'}", "must be \"srgb\" or \"linear\""},
        {"'metallic-grey':{'above':0.9}", "'above' must be less than 'below'"},
        {"'albedo-dark':{'below':0.9}", "no non-metal can pass"},
        {"'roughness-low':{'below':0.97}", "no roughness can pass"},
        {"'texel-density':{'least':9000}", "no texture can pass"},
        {"'extends':'unty'", "did you mean 'unity'?"},
        {"'extends':'own.json'", "in a circle"},
        {"'extends':'gone.json'", "gone.json: cannot be read"},
        {"'saturation':false,'saturation':true", "duplicate object key near '\"saturation\"'"},
        {"'allowance':0,1", "line 1, column"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        refuse(test_write_json("own.json", "{'version':1,%s}", cases[i][0]), cases[i][1]);
    }
    refuse(test_write_json("own.json", "{'version':2}"), "from a later Rigstep");
    refuse(test_write_json("own.json", "[]"), "\"version\": 1");
    refuse(test_write_json("own.json", "{'version':1}%*s", RGS_PROFILE_LARGEST, ""), "1 MB at most");
    refuse(test_write_json("own.json", "{'version':'1'}"), "without quotes");
    refuse("stirct", "did you mean 'strict'?");
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/profile/every-level", test_every_level);
    g_test_add_func("/profile/edges", test_edges);
    g_test_add_func("/profile/own-file", test_own_file);
    g_test_add_func("/profile/mistakes", test_mistakes);
    return g_test_run();
}
