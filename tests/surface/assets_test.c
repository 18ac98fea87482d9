// The asset checks, each on both sides of its limit.
#include "support/card.h"

#include "surface/placement.h"
#include "surface/triangles.h"

#include <string.h>

#define SOUND                                                                                                \
    "'pbrMetallicRoughness':{'metallicFactor':0,'roughnessFactor':0.5,'baseColorTexture':{'index':0}}"
#define BUMPY SOUND ",'normalTexture':{'index':1}"

#define assert_found(path, profile, want)                                                                    \
    g_assert_cmpstr(test_rules_found(test_check(path, profile)), ==, want)

static const char *sound_card(TestCard card)
{
    if (!card.images[0])
        test_stripes("grey.png", 256, TEST_GREY);
    card.images[0] = card.images[0] ? card.images[0] : "grey.png";
    card.material = card.material ? card.material : SOUND;
    return test_card(card);
}

static void test_density(void)
{
    const RgsFindings *findings = test_check(sound_card((TestCard){.nodes = "{'mesh':0},{'mesh':0}"}), NULL);
    assert_near(((RgsMaterialShares *)findings->materials->pdata[0])->density, 256 / G_SQRT2, 0.1);
    g_assert_cmpstr(test_rules_found(findings), ==, "");
    const char *large = sound_card((TestCard){.nodes = "{'mesh':0,'scale':[10,10,10]}"});
    assert_found(large, NULL, "");
    uint32_t grain[64];
    for (size_t i = 0; i < G_N_ELEMENTS(grain); i++)
        grain[i] = i % 2 ? TEST_GREY : 0x909090FF;
    test_stripes_of("grey.png", 256, grain, G_N_ELEMENTS(grain));
    assert_text_holds(test_finding(test_check(large, NULL), "texel-density")->message, "has 18 texels");
    assert_found(large, "'texel-density':{'least':16}", "");
    assert_found(large, "'texel-density':{'least':0,'most':16}", "texel-density");
    assert_found(large, "'warnings':{'texel-density':false}", "");
}

static void test_budgets(void)
{
    const char *card = sound_card((TestCard){.nodes = "{'mesh':0},{'mesh':0}"});
    assert_found(card, "'budgets':{'mesh-vertices':12,'mesh-triangles':4,'file-triangles':8}", "");
    assert_found(card, "'budgets':{'mesh-vertices':11}", "vertex-budget");
    g_assert_cmpstr(
        test_finding(test_check(card, "'budgets':{'mesh-triangles':3}"), "triangle-budget")->subject, ==,
        "mesh Card");
    g_assert_cmpstr(
        test_finding(test_check(card, "'budgets':{'file-triangles':7}"), "triangle-budget")->subject, ==,
        "file");
}

static void test_textures(void)
{
    const char *card = sound_card((TestCard){0});
    assert_found(card, "'textures':{'largest-side':256,'megabytes':0.34}", "");
    assert_found(card, "'textures':{'largest-side':255,'megabytes':0.33,'png':false}",
                 "texture-size texture-format texture-memory");
    test_stripes("odd.png", 200, TEST_GREY);
    card = sound_card((TestCard){.images = {"odd.png"}});
    assert_found(card, NULL, "texture-size");
    assert_found(card, "'textures':{'power-of-two':false}", "");
}

static void test_blending(void)
{
    assert_found(sound_card((TestCard){.material = SOUND ",'alphaMode':'BLEND'"}), NULL, "needless-blending");
    test_stripes("glass.png", 256, TEST_GREY, 0x808080FE);
    assert_found(sound_card((TestCard){.material = SOUND ",'alphaMode':'BLEND'", .images = {"glass.png"}}),
                 NULL, "");
}

static void test_normal_maps(void)
{
    static const struct {
        uint32_t colors[2];
        const char *fault;
    } cases[] = {
        {{0x8080FFFF, 0xB080F6FF}, NULL},
        {{0xB080F6FF, TEST_BLACK}, NULL},
        {{0x8080FFFF, 0x7F7FFFFF}, "flat"},
        {{0x404040FF, 0xC8C8C8FF}, "grey"},
        {{0x96503CFF, 0x8080FFFF}, "tangent space"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_stripes_of("normal.png", 64, cases[i].colors, 2);
        const RgsFindings *findings =
            test_check(sound_card((TestCard){.material = BUMPY, .images[1] = "normal.png"}), NULL);
        g_assert_cmpstr(test_rules_found(findings), ==, cases[i].fault ? "normal-map" : "");
        if (cases[i].fault)
            assert_text_holds(test_finding(findings, "normal-map")->message, cases[i].fault);
    }
}

static void test_degenerate_triangles_and_weights(void)
{
    static const struct {
        float positions[6][3];
        float weights[6][4];
        uint8_t joints[6][4];
    } data = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {1, 1, 1}, {2, 2, 2}},
              {{1}, {0.5F, 0.5F}, {0.7F}, {0}, {1.5F, -0.5F}, {1}},
              {{0}}};
    const char *path = test_write_json(
        "skinned.gltf",
        "{'asset':{'version':'2.0'},'nodes':[{'mesh':0,'skin':0},{}],'skins':[{'joints':[1]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':2}}]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':6,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':72,'componentType':5126,'count':6,'type':'VEC4'},"
        "{'bufferView':0,'byteOffset':168,'componentType':5121,'count':6,'type':'VEC4'}],"
        "'bufferViews':[{'buffer':0,'byteLength':192}],'buffers':[{'byteLength':192,'uri':'%s'}]}",
        test_data_uri(&data, sizeof data));
    const RgsFindings *findings = test_check(path, NULL);
    assert_text_holds(test_finding(findings, "degenerate-triangles")->message, "1 of its 2 triangles has");
    assert_text_holds(test_finding(findings, "bad-weights")->message, "of 3 vertices");
    g_assert_cmpstr(test_finding(findings, "default-metalness")->subject, ==, "parts without a material");
}

static void test_instances_are_measured_once(void)
{
    RgsDocument *document = test_open(sound_card((TestCard){0}));
    GRand *random = test_random(3);
    rgs_document_begin(document);
    RgsNode *node = rgs_node_edit(document, rgs_id_make(RGS_KIND_NODE, 0));
    for (int i = 0; i < 10000; i++) {
        const RgsTransform place = {
            {{(float)i, 0, 0}}, test_random_rotation(random), glms_vec3_broadcast(i % 2 ? 1 : 3)};
        g_array_append_vals(node->instances, (mat4s[]){rgs_transform_to_matrix(&place)}, 1);
    }
    rgs_document_commit(document, "Scatter", NULL);
    g_autoptr(GArray) placements = rgs_placements_new(document);
    const RgsPlacement *placement = &g_array_index(placements, RgsPlacement, 0);
    g_assert_cmpuint(placement->shapes->len, ==, 1);
    assert_near(rgs_placement_area(placement, glms_vec3_zero(), (vec3s){{2, 0, 0}}, (vec3s){{0, 1, 0}}),
                50000, 1);
}

static void count_inner(uint32_t index, void *sum)
{
    g_atomic_int_add((int *)sum, (int)index);
}

typedef struct Nest {
    RgsCrew *crew;
    int sum;
} Nest;

static void count_outer(G_GNUC_UNUSED uint32_t index, void *data)
{
    Nest *nest = data;
    rgs_crew_run(nest->crew, 10, count_inner, &nest->sum);
}

static void test_loops_in_loops(void)
{
    g_autoptr(RgsCrew) crew = rgs_crew_new(8);
    Nest nest = {crew, 0};
    rgs_crew_run(crew, 1000, count_outer, &nest);
    g_assert_cmpint(nest.sum, ==, 45000);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/assets/density", test_density);
    g_test_add_func("/assets/budgets", test_budgets);
    g_test_add_func("/assets/textures", test_textures);
    g_test_add_func("/assets/blending", test_blending);
    g_test_add_func("/assets/normal-maps", test_normal_maps);
    g_test_add_func("/assets/degenerate-triangles-and-weights", test_degenerate_triangles_and_weights);
    g_test_add_func("/assets/instances-are-measured-once", test_instances_are_measured_once);
    g_test_add_func("/assets/loops-in-loops", test_loops_in_loops);
    return g_test_run();
}
