// Factors, new materials, assigning, and single textures, as the saved file has them.
#include "commands/recipe.h"
#include "support/textures.h"

#define assert_json(path, member, expected)                                                                  \
    g_assert_cmpstr(test_json_at(test_read_json(path), member), ==, expected)
#define assert_texel(document, slot, expected)                                                               \
    g_assert_cmphex(test_texel(document, "Wood", slot), ==, expected)

static RgsDocument *open_crate(void)
{
    return test_open(test_crate_file("crate.gltf", ""));
}

static void put(RgsDocument *document, const char *slot, const char *image)
{
    test_run(document, "material texture --material Wood --slot %s --image '%s'", slot, image);
}

static void test_factors(void)
{
    RgsDocument *document = open_crate();
    g_assert_cmpstr(test_get(document, "--material Wood --channel base-color.g"), ==, "0.25");
    test_run(document, "set --material Wood --channel roughness --by 0.75");
    test_run(document,
             "set --material Wood --channel alpha-mode --value mask --channel clearcoat --value 0.5");
    test_refuse(document, "set --material Wood --channel metallic --value 2", "above the maximum of 1");
    test_refuse(document, "set --material Wood --channel rougness --value 1", "did you mean 'roughness'");
    test_refuse(document, "set --material Wod --channel metallic --value 1", "did you mean 'Wood'");
    test_refuse(document, "set --material Wood --channel normal-scale --value 2", "has no channel");
    test_refuse(document, "set --material Wood --node Crate --channel tx --value 2", "not both");
    const char *path = test_save(document, "out.glb");
    assert_json(
        path, "materials/0",
        "{'name':'Wood','pbrMetallicRoughness':{'baseColorFactor':[0.5,0.25,0,1],'roughnessFactor':1},"
        "'extras':{'mine':7},'extensions':{'KHR_materials_clearcoat':{'clearcoatFactor':0.5}},'alphaMode':'MASK'}");
    assert_valid(path, NULL);
}

static void test_every_factor_is_saved(void)
{
    RgsDocument *document = open_crate();
    put(document, "normal --slot occlusion", test_image("flat.png", 2, 0x8080FFFF));
    test_run(document, "set --material Wood --channel alpha-mode --value mask");
    const json_t *values = json_object_get(test_run(document, "get --material Wood")->json, "values");
    g_assert_cmpuint(json_array_size(values), ==, 28);
    for (size_t index = 0; index < json_array_size(values); index++) {
        const json_t *entry = json_array_get(values, index), *value = json_object_get(entry, "value");
        test_run(document, "set --material Wood --channel %s %s",
                 json_string_value(json_object_get(entry, "channel")),
                 json_is_string(value)            ? "--value blend"
                 : json_is_boolean(value)         ? "--value on"
                 : json_number_value(value) > 0.4 ? "--by -0.125"
                                                  : "--by 0.375");
    }
    const char *path = test_save(document, "out.glb");
    g_assert_cmpstr(test_run(test_open(path), "get --material Wood")->text->str, ==,
                    test_run(document, "get --material Wood")->text->str);
    assert_valid(path, NULL);
}

static void test_new_and_assign(void)
{
    RgsDocument *document = open_crate();
    test_run(document, "material new --name Oak --from Wood");
    test_run(document, "set --material Oak --channel roughness --value 1");
    test_refuse(document, "material new --name Wood", "already");
    document = test_open(test_save(document, "spare.glb"));
    g_assert_cmpstr(test_get(document, "--material Oak --channel roughness"), ==, "1");
    test_refuse(document, "material assign --node Lid", "needs --material");
    test_refuse(document, "material assign --material Oak --node Lid --replace Paint", "no part of 'Lid'");
    test_run(document, "material assign --material Oak --node Lid");
    test_run(document, "material rename --material Oak --name Ash");
    const char *path = test_save(document, "out.glb");
    assert_json(path, "materials/2/extras", "{'mine':7}");
    g_assert_cmpstr(
        test_json_at(test_run(test_open(path), "material list")->json, "materials"), ==,
        "[{'name':'Wood','nodes':['Crate'],'textures':{}},{'name':'Paint','nodes':['Bare'],'textures':{}},"
        "{'name':'Ash','nodes':['Lid'],'textures':{}}]");
    assert_json(path, "accessors/2", "missing");
    assert_valid(path, NULL);
}

static void test_needs_coordinates(void)
{
    RgsDocument *document = open_crate();
    const char *image = test_image("red.png", 2, 0xFF0000FF);
    g_autofree char *line =
        g_strdup_printf("material texture --material Paint --slot base-color --image '%s'", image);
    test_refuse(document, line, "the mesh 'Plain' has no UVs");
    put(document, "base-color", image);
    test_refuse(document, "material assign --material Wood --node Bare", "the mesh 'Plain' has no UVs");
}

static void test_bad_images(void)
{
    RgsDocument *document = open_crate();
    const char *paths[] = {test_write("notes.png", "secret", -1),
                           test_write("cut.png", "\x89PNG\r\n\x1A\n", -1), test_scratch("missing.png")};
    for (size_t index = 0; index < G_N_ELEMENTS(paths); index++) {
        g_autofree char *line =
            g_strdup_printf("material texture --material Wood --slot metallic --image '%s'", paths[index]);
        test_refuse(document, line, paths[index]);
    }
}

static void test_shared_maps(void)
{
    RgsDocument *document = open_crate();
    put(document, "roughness", test_image("grey.png", 2, 0x404040FF));
    assert_texel(document, RGS_SLOT_ROUGHNESS, 0xFF40FFFF);
    put(document, "metallic", test_image("light.png", 8, 0xC0C0C0FF));
    assert_texel(document, RGS_SLOT_METALLIC, 0xFF40C0FF);
    test_run(document, "material clear --material Wood --slot metallic");
    assert_texel(document, RGS_SLOT_ROUGHNESS, 0xFF40FFFF);
    g_assert_cmpstr(test_get(document, "--material Wood --channel metallic"), ==, "0");
    test_run(document, "material clear --material Wood --slot roughness");
    assert_texel(document, RGS_SLOT_ROUGHNESS, 0);

    put(document, "occlusion --slot roughness --slot metallic", test_image("packed.png", 2, 0x102030FF));
    put(document, "roughness", test_image("a_gloss.png", 2, 0x404040FF));
    assert_texel(document, RGS_SLOT_OCCLUSION, 0x10BF30FF);
    put(document, "base-color", test_image("red.png", 2, 0xFF0000FF));
    put(document, "opacity", test_scratch("grey.png"));
    assert_texel(document, RGS_SLOT_BASE_COLOR, 0xFF000040);
    put(document, "base-color", test_image("blue.png", 2, 0x0000FFFF));
    assert_texel(document, RGS_SLOT_BASE_COLOR, 0x0000FF40);
    const char *path = test_save(document, "out.glb");
    assert_json(path, "materials/0/alphaMode", "'BLEND'");
    assert_json(path, "images/2", "missing");
    assert_valid(path, NULL);
}

// With an unknown extension nothing is renumbered, so only reuse keeps the file from growing.
static void test_saves_do_not_grow(const void *more)
{
    const char *red = test_image("in/red.png", 4, 0xFF0000FF),
               *grey = test_image("in/grey.png", 4, 0x404040FF);
    const char *const names[] = {"out/a.glb", "out/a.gltf"};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        const char *path = test_crate_file("crate.gltf", more);
        GBytes *first = NULL;
        for (int round = 0; round < 3; round++) {
            RgsDocument *document = test_open(path);
            put(document, "base-color", red);
            put(document, "roughness", grey);
            path = test_save(document, names[index]);
            first = first ? first : test_read(path);
            g_assert_true(g_bytes_equal(first, test_read(path)));
        }
    }
    g_assert_cmpstr(test_listing(test_scratch("out")), ==,
                    "Wood_MetallicRoughness.png a.glb a.gltf crate.bin red.png");
    assert_same_bytes(test_scratch("out/red.png"), red);
    assert_valid(test_scratch(names[0]), test_scratch(names[1]), NULL);
}

static void test_replaced_images_go(void)
{
    RgsDocument *document = open_crate();
    const size_t plain = g_bytes_get_size(test_read(test_save(document, "plain.glb")));
    put(document, "normal", test_image("bumps.png", 64, 0x8080FFFF));
    test_run(document, "set --material Wood --channel normal-scale --value 2");
    document = test_open(test_save(document, "bumpy.glb"));
    test_run(document, "material clear --material Wood --slot normal");
    g_assert_cmpuint(g_bytes_get_size(test_read(test_save(document, "cleared.glb"))), ==, plain);
}

static void test_side_files_are_safe(void)
{
    RgsDocument *document = open_crate();
    const char *other = test_write("out/red.png", "another model's", -1);
    put(document, "base-color", test_image("red.png", 2, 0xFF0000FF));
    put(document, "roughness", test_image("grey.png", 2, 0x404040FF));
    test_run(document, "material rename --material Wood --name ../up");
    test_run(document, "material texture --material ../up --slot metallic --image '%s'",
             test_scratch("grey.png"));
    const char *path = test_save(document, "out/a.gltf");
    g_assert_true(
        g_regex_match_simple("^_up_MetallicRoughness-\\w{12}.png a.gltf crate.bin red-\\w{12}.png red.png$",
                             test_listing(test_scratch("out")), 0, 0));
    g_assert_cmpstr(g_bytes_get_data(test_read(other), NULL), ==, "another model's");
    assert_valid(path, NULL);
}

static void test_recipe_replays(void)
{
    RgsDocument *document = open_crate();
    test_run(document, "material new --name Oak --from Wood --node Lid");
    put(document, "metallic", test_image("undone.png", 2, 0x202020FF));
    rgs_document_undo(document);
    put(document, "roughness", test_image("it is grey.png", 2, 0x404040FF));
    test_run(document, "material fill --material Oak --folder '%s'",
             test_folder_of(test_image("set/a_ao.png", 2, 0x808080FF)));
    g_autofree char *recipe = rgs_recipe_from_history(document, 0);
    RgsDocument *fresh = open_crate();
    g_autoptr(RgsReport) report = rgs_report_new();
    g_assert_true(rgs_recipe_run(fresh, "recorded", recipe, report, NULL));
    assert_same_bytes(test_save(fresh, "replayed.glb"), test_save(document, "edited.glb"));
}

static void test_loaded_character(void)
{
    RgsDocument *document = open_crate();
    put(document, "base-color", test_image("red.png", 2, 0xFF0000FF));
    const char *source = test_save(document, "red.glb");
    document = test_open(test_demo_file("scene.glb"));
    test_run(document, "character load --file '%s' --name box", source);
    const RgsId last = rgs_id_make(RGS_KIND_MATERIAL, rgs_document_slots(document, RGS_KIND_MATERIAL) - 2);
    g_autofree char *wood = g_strdup(rgs_document_get(document, last)->name);
    test_run(document, "material new --name Oak --from '%s' --node box:Lid", wood);
    test_run(document, "material texture --material Oak --slot roughness --image '%s'",
             test_image("grey.png", 2, 0x404040FF));
    const char *path = test_save(document, "out.gltf");
    document = test_open(path);
    g_assert_cmphex(test_texel(document, "Oak", RGS_SLOT_BASE_COLOR), ==, 0xFF0000FF);
    g_assert_cmphex(test_texel(document, "Oak", RGS_SLOT_ROUGHNESS), ==, 0xFF40FFFF);
    g_assert_cmphex(test_texel(document, wood, RGS_SLOT_ROUGHNESS), ==, 0);
    assert_valid(path, NULL);
}

// Its samplers, transforms and variants stay, around the one map that changes.
static void test_real_models(void)
{
    const char *const names[] = {"gltf/TextureTransformTest/TextureTransformTest.gltf",
                                 "gltf/MaterialsVariantsShoe/MaterialsVariantsShoe.gltf"};
    for (size_t index = 0; index < G_N_ELEMENTS(names) && test_asset(names[index]); index++) {
        const char *source = test_asset(names[index]);
        RgsDocument *document = test_open(source);
        test_run(document, "material texture --material @0 --slot base-color --image '%s'",
                 test_image("red.png", 2, 0xFF0000FF));
        const char *path = test_save(document, "out.glb");
        const char *const kept[] = {"materials/0/pbrMetallicRoughness/baseColorTexture/extensions", "meshes",
                                    "extensions"};
        for (size_t member = 0; member < G_N_ELEMENTS(kept); member++) {
            assert_json(path, kept[member], test_json_at(test_read_json(source), kept[member]));
        }
        g_assert_cmphex(test_texel(test_open(path), "@0", RGS_SLOT_BASE_COLOR), ==, 0xFF0000FF);
        assert_valid(path, NULL);
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/materials/factors", test_factors);
    g_test_add_func("/materials/every-factor-is-saved", test_every_factor_is_saved);
    g_test_add_func("/materials/new-and-assign", test_new_and_assign);
    g_test_add_func("/materials/needs-coordinates", test_needs_coordinates);
    g_test_add_func("/materials/bad-images", test_bad_images);
    g_test_add_func("/materials/shared-maps", test_shared_maps);
    g_test_add_data_func("/materials/saves-do-not-grow", "", test_saves_do_not_grow);
    g_test_add_data_func("/materials/nor-with-an-unknown-extension", "'extensionsUsed':['ACME_thing'],",
                         test_saves_do_not_grow);
    g_test_add_func("/materials/replaced-images-go", test_replaced_images_go);
    g_test_add_func("/materials/side-files-are-safe", test_side_files_are_safe);
    g_test_add_func("/materials/recipe-replays", test_recipe_replays);
    g_test_add_func("/materials/loaded-character", test_loaded_character);
    g_test_add_func("/materials/real-models", test_real_models);
    return g_test_run();
}
