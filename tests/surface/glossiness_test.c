// Materials that have only specular and glossiness, judged as the metalness and roughness that reflect alike.
#include "support/card.h"
#include "support/swatches.h"
#include "surface/glossiness.h"

#include <string.h>

// By glTF's own equations for the two workflows.
static void test_undoes_the_conversion(void)
{
    GRand *random = test_random(7);
    for (int round = 0; round < 2000; round++) {
        const float metallic = round % 4 < 2 ? (float)(round % 2) : test_random_between(random, 0.3F, 1);
        vec3s base, specular, diffuse;
        for (int i = 0; i < 3; i++) {
            base.raw[i] = test_random_between(random, metallic > 0 ? 0.2F : 0, 0.99F);
            specular.raw[i] = glm_lerp(0.04F, base.raw[i], metallic);
        }
        diffuse = glms_vec3_scale(base, 0.96F * (1 - metallic) / (1 - glms_vec3_max(specular)));
        const RgsSurfacePoint point = rgs_point_from_glossiness(diffuse.raw, specular.raw, 0.75F);
        assert_near(point.metallic, metallic, 1e-4);
        assert_near(point.roughness, 0.25, 0);
        for (int i = 0; i < 3; i++)
            assert_near(point.color[i], base.raw[i], 1e-4);
    }
}

static RgsDocument *open_glossy(const char *factors)
{
    return test_open(test_swatches_file((TestSwatches){factors, .is_glossy = true}));
}

static void test_factors(void)
{
    static const struct {
        const char *factors;
        const char *rules;
        const char *advice;
    } cases[] = {
        // The specification's gold, and dark plastic with a painting tool's sRGB 59.
        {"'diffuseFactor':[0,0,0,1],'specularFactor':[1,0.766,0.336],'glossinessFactor':0.9", "", NULL},
        {"'diffuseFactor':[0.02,0.02,0.02,1],'specularFactor':[0.044,0.044,0.044],'glossinessFactor':0.5", "",
         NULL},
        {"'diffuseFactor':[0,0,0,1],'specularFactor':[0,0,0],'glossinessFactor':0.5", "albedo-dark",
         "Brighten the diffuse colour factor"},
        {"'diffuseFactor':[0,0,0,1],'specularFactor':[0.2,0.2,0.2],'glossinessFactor':0.5", "metal-dark",
         "Brighten the specular colour factor"},
        {"'diffuseFactor':[0,0,0,1],'specularFactor':[1,0.5,0],'glossinessFactor':0.5", "saturation",
         "Desaturate the specular colour factor"},
        {"'diffuseFactor':[0.5,0.5,0.5,1],'specularFactor':[0.3,0.3,0.3],'glossinessFactor':0.5",
         "metallic-grey", "Darken the specular colour factor"},
        {"'diffuseFactor':[0.5,0.5,0.5,1],'specularFactor':[0,0,0],'glossinessFactor':0", "roughness-high",
         "Raise the glossiness factor"},
        {"'diffuseFactor':[0.5,0.5,0.5,1],'specularFactor':[0,0,0]", "roughness-low",
         "Give the material a glossiness"},
        {"'glossinessFactor':0.5", "default-metalness", "Set the specular colour"},
        {"'glossinessFactor':0.5,'specularFactor':'none'", "unmeasured-material", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const RgsFindings *findings = test_findings(open_glossy(cases[i].factors), NULL);
        g_assert_cmpstr(test_rules_found(findings), ==, cases[i].rules);
        if (cases[i].advice)
            assert_text_holds(test_finding(findings, cases[i].rules)->advice, cases[i].advice);
    }
}

// From the left: steel, a dark metal, wood, and wood that is too smooth.
static void test_maps(void)
{
    static const uint32_t diffuse[] = {TEST_BLACK, TEST_BLACK, 0x96503CFF, 0x96503CFF},
                          specular[] = {0xC8C8C880, 0x78787880, 0x38383880, 0x383838FF};
    const char *path = test_swatches_file(
        (TestSwatches){"'glossinessFactor':1", {4, 1, diffuse}, {4, 1, specular}, .is_glossy = true});
    const RgsFindings *findings = test_check(path, NULL);
    g_assert_cmpstr(test_rules_found(findings), ==, "metal-dark roughness-low texel-density");
    assert_near(test_share(findings, RGS_RULE_METAL_DARK), 0.25, 0.003);
    assert_near(test_share(findings, RGS_RULE_ROUGHNESS_LOW), 0.25, 0.003);
    assert_text_holds(test_finding(findings, "metal-dark")->message, "the texture finish.png");
    assert_text_holds(test_finding(findings, "roughness-low")->advice, "Lower the glossiness in");
    test_write("finish.png", "junk", -1);
    g_assert_true(isnan(test_share(test_check(path, NULL), RGS_RULE_SATURATION)));
}

// An edit gives it the other workflow, and is judged at once as it will be after a save.
static void test_edited(void)
{
    RgsDocument *document =
        open_glossy("'diffuseFactor':[0,0,0,1],'specularFactor':[1,0.766,0.336],'glossinessFactor':0.9");
    test_run(document, "set --material Paint --channel roughness --value 0.5");
    g_assert_cmpstr(test_broken_rules(document, NULL), ==, "albedo-dark");
    g_assert_cmpstr(test_broken_rules(test_open(test_save(document, "edited.glb")), NULL), ==, "albedo-dark");
    rgs_document_undo(document);
    g_assert_cmpstr(test_broken_rules(document, NULL), ==, "");
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/glossiness/undoes-the-conversion", test_undoes_the_conversion);
    g_test_add_func("/glossiness/factors", test_factors);
    g_test_add_func("/glossiness/maps", test_maps);
    g_test_add_func("/glossiness/edited", test_edited);
    return g_test_run();
}
