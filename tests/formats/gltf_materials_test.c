// What the KHR_materials_* extensions ask of edits, copies and saves.
#include "commands/files.h"
#include "support/card.h"
#include "support/edits.h"

#include <string.h>

#define GLOSSINESS(members) "'KHR_materials_pbrSpecularGlossiness':{" members "}"
#define GOLD GLOSSINESS("'diffuseFactor':[0,0,0,1],'specularFactor':[1,0.766,0.336],'glossinessFactor':0.9")
#define CHANNEL(pointer)                                                                                     \
    "{'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" pointer     \
    "'}}}}"
#define CLIP(values, channels)                                                                               \
    ",'animations':[{'name':'Change','samplers':[{'input':2,'output':" #values "}],'channels':[" channels    \
    "]}]"
#define VARIANTS(mappings) ",'extensions':{'KHR_materials_variants':{'mappings':[" mappings "]}}"
#define USED(names) ",'extensionsUsed':[" names "]"

// Each is JSON, or NULL for none. All but the materials start with a comma.
typedef struct Model {
    const char *materials;
    const char *attributes;
    const char *primitive;
    const char *root;
} Model;

// The node Part is a triangle that wears the first material, and there is one texture. Accessor 1 has UVs and
// 2 two times; 3 is a colour that fades, and 4 one that stays opaque.
static const char *file_of(Model model)
{
    static const float data[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 1,
                                 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 0, 0, 0, 1};
    test_stripes("paint.png", 4, TEST_GREY);
    return test_write_json(
        "model.gltf",
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'name':'Part','mesh':0}],'materials':[%s],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0%s},'material':0%s}]}],"
        "'images':[{'uri':'paint.png'}],'textures':[{'source':0}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','min':[0,0,0],'max':[1,1,0]},"
        "{'bufferView':1,'componentType':5126,'count':3,'type':'VEC2'},"
        "{'bufferView':2,'componentType':5126,'count':2,'type':'SCALAR','min':[0],'max':[1]},"
        "{'bufferView':2,'byteOffset':8,'componentType':5126,'count':2,'type':'VEC4'},"
        "{'bufferView':2,'byteOffset':40,'componentType':5126,'count':2,'type':'VEC4'}],"
        "'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':0,'byteOffset':36,'byteLength':24,'byteStride':8},"
        "{'buffer':0,'byteOffset':60,'byteLength':72}],'buffers':[{'byteLength':132,'uri':'%s'}]%s}",
        model.materials, model.attributes ? model.attributes : "", model.primitive ? model.primitive : "",
        test_data_uri(data, sizeof data), model.root ? model.root : "");
}

static RgsDocument *open_materials(const char *materials)
{
    return test_open(file_of((Model){materials, .attributes = ",'TEXCOORD_0':1"}));
}

static const char *saved_at(const RgsDocument *document, const char *path)
{
    return test_json_at(test_read_json(test_save(document, "saved.glb")), path);
}

static void test_unlit_excludes_what_has_no_channel(void)
{
    static const char *const names[] = {"anisotropy",  "diffuse_transmission",  "dispersion",
                                        "iridescence", "pbrSpecularGlossiness", "volume"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *material = g_strdup_printf("{'extensions':{'KHR_materials_%s':{}}}", names[i]);
        g_autofree char *warning = g_strconcat("is unlit and has KHR_materials_", names[i], NULL);
        RgsDocument *document = open_materials(material);
        test_run(document, "set --material @0 --channel unlit --value on");
        assert_text_holds(test_warnings_of_saving(document), warning);
    }
}

static void test_glossiness_excludes_all_but_emission(void)
{
    RgsDocument *document = open_materials("{'extensions':{" GOLD "}}");
    test_run(document, "set --material @0 --channel emissive-strength --value 2");
    g_assert_null(strstr(test_warnings_of_saving(document), "allows only one"));
    test_run(document, "set --material @0 --channel ior --value 2");
    assert_text_holds(test_warnings_of_saving(document), "is specular-glossiness and has KHR_materials_ior");
}

static void test_a_copy_of_glossiness_is_no_edit(void)
{
    RgsDocument *document = open_materials("{'extensions':{" GOLD "}}");
    test_run(document, "material new --from @0 --name Copy --node Part");
    g_assert_cmpstr(test_warnings_of_saving(document), ==, "");
    g_assert_cmpstr(saved_at(document, "materials"), ==, "[{'extensions':{" GOLD "},'name':'Copy'}]");
}

static void test_defaults_replace_glossiness(void)
{
    RgsDocument *document = open_materials("{'extensions':{" GLOSSINESS("") "}}");
    test_run(document, "set --material @0 --channel metallic --value 1 --channel roughness --value 1");
    g_assert_cmpstr(test_get(test_open(test_save(document, "metal.glb")), "--material @0 --channel metallic"),
                    ==, "1");
    document = open_materials("{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},"
                              "'extensions':{" GLOSSINESS("'diffuseTexture':{'index':0}") "}}");
    test_run(document, "material clear --slot base-color");
    g_assert_cmpstr(test_json_at(test_run(test_open(test_save(document, "bare.glb")), "material list")->json,
                                 "materials/0/textures"),
                    ==, "{}");
}

static void test_an_animated_default_outlasts_the_last_map(void)
{
    RgsDocument *document = test_open(
        file_of((Model){"{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}", ",'TEXCOORD_0':1",
                        .root = USED("'KHR_animation_pointer'")
                            CLIP(3, CHANNEL("/materials/0/pbrMetallicRoughness/baseColorFactor"))}));
    test_run(document, "material clear --slot base-color");
    g_assert_cmpstr(saved_at(document, "materials"), ==, "[{'pbrMetallicRoughness':{}}]");
}

static void test_a_refilled_map_is_saved_as_shown(void)
{
    RgsDocument *document = test_open(file_of((Model){
        "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{'scale':[2,2]}}}},"
        "'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':{'texCoord':1,'offset':[0.5,0]}}}}",
        .attributes = ",'TEXCOORD_0':1,'TEXCOORD_1':1"}));
    test_run(document, "material clear --slot emissive");
    test_run(document, "material texture --slot emissive --image '%s'", test_scratch("paint.png"));
    g_assert_cmpstr(saved_at(document, "materials/0/emissiveTexture/extensions/KHR_texture_transform"), ==,
                    "{'texCoord':0,'offset':[0,0],'rotation':0,'scale':[2,2]}");
}

static void test_a_cutoff_has_a_mode(void)
{
    RgsDocument *document = open_materials("{}");
    test_run(document, "set --material @0 --channel alpha-mode --value mask");
    test_run(document, "set --material @0 --channel alpha-cutoff --value 0.25");
    test_run(document, "set --material @0 --channel alpha-mode --value opaque");
    g_assert_cmpstr(saved_at(document, "materials"), ==, "[{'alphaCutoff':0.25,'alphaMode':'OPAQUE'}]");
}

static void test_every_map_needs_its_coordinates(void)
{
    static const char *const materials[] = {
        "{},{'extensions':{'KHR_materials_sheen':{'sheenColorTexture':{'index':0,'texCoord':1}}}}",
        "{},{'extensions':{" GLOSSINESS("'specularGlossinessTexture':{'index':0,'texCoord':1}") "}}",
        "{},{'extensions':{'KHR_materials_volume':{'thicknessTexture':{'index':0,'extensions':{'KHR_texture_transform':{'texCoord':1}}}}}}",
        "{},{'emissiveTexture':{'index':0,'texCoord':1,'extensions':{'KHR_texture_transform':{'texCoord':0}}}}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(materials); i++) {
        RgsDocument *document = open_materials(materials[i]);
        test_refuse(document, "material assign --material @1 --node Part", "has no UVs (TEXCOORD_1)");
        test_run(document, "surface floor --from 0,0,0 --to 1,0,1 --material @1");
        g_assert_cmpstr(saved_at(document, "meshes/1/primitives/0/attributes/TEXCOORD_1"), !=, "missing");
    }
}

static void test_a_cleared_map_needs_no_coordinates(void)
{
    RgsDocument *document = open_materials(
        "{},{'extensions':{'KHR_materials_clearcoat':{'clearcoatTexture':{'index':0,'texCoord':1}}}}");
    test_run(document, "material clear --material @1 --slot clearcoat");
    g_assert_cmpstr(
        test_json_at(test_run(document, "material assign --material @1 --node Part")->json, "parts"), ==,
        "1");
}

static void test_a_variant_needs_coordinates(void)
{
    RgsDocument *document =
        test_open(file_of((Model){"{},{}", .primitive = VARIANTS("{'material':1,'variants':[0]}")}));
    g_autofree char *line = g_strdup_printf("material texture --material @1 --slot emissive --image '%s'",
                                            test_scratch("paint.png"));
    test_refuse(document, line, "has no UVs (TEXCOORD_0)");
}

static void test_a_missing_tangent_space_is_told(void)
{
    RgsDocument *document =
        open_materials("{'normalTexture':{'index':0},'extensions':{'KHR_materials_anisotropy':{}}},"
                       "{'extensions':{'KHR_materials_clearcoat':{'clearcoatNormalTexture':{'index':0}}}}");
    test_run(document, "set --material @0 --channel metallic --value 0");
    g_assert_cmpstr(test_warnings_of_saving(document), ==, "");
    test_run(document, "material clear --material @0 --slot normal");
    assert_text_holds(test_warnings_of_saving(document),
                      "material 0 has anisotropy or a clearcoat normal map");
    test_run(document, "material assign --material @1 --node Part");
    assert_text_holds(test_warnings_of_saving(document),
                      "material 1 has anisotropy or a clearcoat normal map");
}

#define BLENDED                                                                                              \
    "{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[0.5,0.5,0.5,1],'metallicFactor':0,'roughnessFactor':0.5}}"
#define COLOR_OF(index) CHANNEL("/materials/" #index "/pbrMetallicRoughness/baseColorFactor")

static void test_a_fade_needs_blending(void)
{
    g_assert_cmpstr(
        test_rules_found(test_check(file_of((Model){BLENDED, .root = CLIP(3, COLOR_OF(0))}), NULL)), ==, "");
    g_assert_cmpstr(
        test_rules_found(test_check(file_of((Model){BLENDED, .root = CLIP(4, COLOR_OF(0))}), NULL)), ==,
        "needless-blending");
    g_assert_cmpstr(test_rules_found(test_check(
                        file_of((Model){BLENDED "," BLENDED, .root = CLIP(3, COLOR_OF(1))}), NULL)),
                    ==, "needless-blending");
}

// Its two materials are equal, and so are the names of its two variants.
static void test_a_second_character_keeps_its_own(void)
{
    const char *path = file_of((Model){
        BLENDED "," BLENDED,
        .primitive = VARIANTS("{'material':0,'variants':[0]},{'material':1,'variants':[1]}"),
        .root = USED("'KHR_animation_pointer','KHR_materials_variants'") CLIP(
            3,
            COLOR_OF(0) "," COLOR_OF(
                1)) ",'extensions':{'KHR_materials_variants':{'variants':[{'name':'Worn'},{'name':'Worn'}]}}"});
    RgsDocument *document = test_open(path);
    test_run(document, "character load --file '%s' --name guard", path);
    assert_text_holds(saved_at(document, "animations/1/channels/0"), "'/materials/2/");
    assert_text_holds(saved_at(document, "animations/1/channels/1"), "'/materials/3/");
    g_assert_cmpstr(saved_at(document, "meshes/1/primitives/0/extensions/KHR_materials_variants/mappings"),
                    ==, "[{'material':2,'variants':[0]},{'material':3,'variants':[1]}]");
    g_assert_cmpstr(saved_at(document, "extensions/KHR_materials_variants/variants"), ==,
                    "[{'name':'Worn'},{'name':'Worn'}]");
    assert_valid(test_scratch("saved.glb"), NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gltf-materials/unlit-excludes-what-has-no-channel",
                    test_unlit_excludes_what_has_no_channel);
    g_test_add_func("/gltf-materials/glossiness-excludes-all-but-emission",
                    test_glossiness_excludes_all_but_emission);
    g_test_add_func("/gltf-materials/a-copy-of-glossiness-is-no-edit", test_a_copy_of_glossiness_is_no_edit);
    g_test_add_func("/gltf-materials/defaults-replace-glossiness", test_defaults_replace_glossiness);
    g_test_add_func("/gltf-materials/an-animated-default-outlasts-the-last-map",
                    test_an_animated_default_outlasts_the_last_map);
    g_test_add_func("/gltf-materials/a-refilled-map-is-saved-as-shown",
                    test_a_refilled_map_is_saved_as_shown);
    g_test_add_func("/gltf-materials/a-cutoff-has-a-mode", test_a_cutoff_has_a_mode);
    g_test_add_func("/gltf-materials/every-map-needs-its-coordinates", test_every_map_needs_its_coordinates);
    g_test_add_func("/gltf-materials/a-cleared-map-needs-no-coordinates",
                    test_a_cleared_map_needs_no_coordinates);
    g_test_add_func("/gltf-materials/a-variant-needs-coordinates", test_a_variant_needs_coordinates);
    g_test_add_func("/gltf-materials/a-missing-tangent-space-is-told", test_a_missing_tangent_space_is_told);
    g_test_add_func("/gltf-materials/a-fade-needs-blending", test_a_fade_needs_blending);
    g_test_add_func("/gltf-materials/a-second-character-keeps-its-own",
                    test_a_second_character_keeps_its_own);
    return g_test_run();
}
