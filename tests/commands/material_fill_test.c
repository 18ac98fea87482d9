// Folders of textures as the usual tools and libraries write them.
#include "support/textures.h"
#include "surface/picture.h"

#include <math.h>

#define assert_texel(document, slot, expected)                                                               \
    g_assert_cmphex(test_texel(document, "Wood", slot), ==, expected)
#define assert_holds(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)

enum {
    COLOR = 0x604020FF,
    UP = 0x7090F0FF,   // A normal in OpenGL's terms,
    DOWN = 0x706FF0FF, // and the same in DirectX's.
    AO = 0x101010FF,
    ROUGH = 0x202020FF,
    METAL = 0x303030FF,
    ORM = 0x102030FF,
    OTHER = 0x555555FF,
};

typedef struct Folder {
    const char *name;
    struct {
        const char *name;
        uint32_t color;
    } files[10];
} Folder;

static const Folder FOLDERS[] = {
    {"substance",
     {{"Crate_Wood_Base_Color", COLOR},
      {"Crate_Wood_Normal_DirectX", DOWN},
      {"Crate_Wood_Mixed_AO", AO},
      {"Crate_Wood_Roughness", ROUGH},
      {"Crate_Wood_Metallic", METAL},
      {"Crate_Wood_Height", OTHER},
      {"Crate_Metal_Roughness", OTHER},
      {"Crate_Metal_BaseColor", OTHER}}},
    {"substance-packed",
     {{"Crate_Wood_BaseColor.1001", COLOR},
      {"Crate_Wood_Normal_OpenGL.1001", UP},
      {"Crate_Wood_OcclusionRoughnessMetallic.1001", ORM}}},
    {"poly-haven",
     {{"rusty_metal_diff_2k", COLOR},
      {"rusty_metal_nor_gl_2k", UP},
      {"rusty_metal_nor_dx_2k", OTHER},
      {"rusty_metal_ao_2k", AO},
      {"rusty_metal_rough_2k", ROUGH},
      {"rusty_metal_metal_2k", METAL},
      {"rusty_metal_disp_2k", OTHER},
      {"rusty_metal_rough_ao_2k", OTHER}}},
    {"ambientcg",
     {{"Metal032_1K-PNG_Color", COLOR},
      {"Metal032_1K-PNG_NormalGL", UP},
      {"Metal032_1K-PNG_NormalDX", OTHER},
      {"Metal032_1K-PNG_AmbientOcclusion", AO},
      {"Metal032_1K-PNG_Roughness", ROUGH},
      {"Metal032_1K-PNG_Metalness", METAL},
      {"Metal032", OTHER},
      {"._Metal032_1K-PNG_Color", OTHER}}},
    {"unity",
     {{"Crate_AlbedoTransparency", COLOR},
      {"Crate_Normal", UP},
      {"Crate_Occlusion", AO},
      {"Crate_MetallicSmoothness", 0x300000DF}}},
    {"unity-hdrp", {{"Crate_BaseMap", COLOR}, {"Crate_NormalMap", UP}, {"Crate_MaskMap", 0x301000DF}}},
    {"unreal", {{"T_Wood_D", COLOR}, {"T_Wood_N", UP}, {"T_Wood_RMA", 0x203010FF}, {"T_Iron_D", OTHER}}},
    {"by-hand",
     {{"Old crate - Base Colour", COLOR},
      {"old crate NORMAL", UP},
      {"Old CrateAO", AO},
      {"old-crate.gloss", 0xDFDFDFFF},
      {"Old_Crate_metalness_16bit", METAL}}},
    {"bare", {{"albedo", COLOR}, {"normal", UP}, {"ao", AO}, {"roughness", ROUGH}, {"metallic", METAL}}},
};

static RgsDocument *open_crate(void)
{
    return test_open(test_crate_file("crate.gltf", ""));
}

static const char *fill_line(const char *options)
{
    char *line = g_strdup_printf("material fill --folder '%s' %s", test_scratch("in"), options);
    g_test_queue_free(line);
    return line;
}

static void test_spellings(const void *data)
{
    const Folder *folder = data;
    for (uint32_t index = 0; folder->files[index].name; index++) {
        g_autofree char *name = g_strconcat("in/", folder->files[index].name, index ? ".png" : ".PNG", NULL);
        test_image(name, 2 + index, folder->files[index].color);
    }
    RgsDocument *document = open_crate();
    test_run(document, "%s", fill_line("--material Wood"));
    const char *path = test_save(document, "out.glb");
    document = test_open(path);
    assert_texel(document, RGS_SLOT_BASE_COLOR, COLOR);
    assert_texel(document, RGS_SLOT_NORMAL, UP);
    assert_texel(document, RGS_SLOT_OCCLUSION, ORM);
    assert_texel(document, RGS_SLOT_METALLIC, ORM);
    g_assert_cmpstr(test_json_at(test_read_json(path), "images/3"), ==, "missing");
    g_assert_cmpstr(test_get(document, "--material Wood --channel roughness"), ==, "1");
    g_assert_cmpstr(test_get(document, "--material Wood --channel base-color.b"), ==, "1");
    test_run(document, "%s", fill_line("--material Wood"));
    assert_same_bytes(test_save(document, "again.glb"), path);
}

static void test_ambiguity(void)
{
    RgsDocument *document = open_crate();
    test_refuse(document, fill_line(""), "no folder");
    test_image("in/preview.png", 2, OTHER);
    test_refuse(document, fill_line(""), "no image there has a known suffix");
    test_write("in/oak_nor_gl_1k.exr", "", 0);
    test_refuse(document, fill_line(""), "only PNG, JPEG and WebP");
    test_image("in/oak_diff_1k.png", 2, OTHER);
    test_image("in/oak_diff_2k.png", 2, COLOR);
    test_refuse(document, fill_line("--material Wood"), "both oak_diff_1k.png and oak_diff_2k.png");
    test_image("in/ash_diff_2k.png", 2, OTHER);
    test_refuse(document, fill_line("--material Wood"), "it has 'ash', 'oak'");
    test_refuse(document, fill_line(""), "named for a material");
    test_image("in/oak_M_2k.png", 2, OTHER);
    test_write("in/oak_nor_gl_2k.exr", "", 0);
    const RgsReport *report =
        test_run(document, "%s", fill_line("--material Wood --set Oak --match '*_2K.*'"));
    assert_texel(document, RGS_SLOT_BASE_COLOR, COLOR);
    g_assert_cmpuint(report->warnings->len, ==, 2);
    assert_holds(report->warnings->pdata[0], "'M' may mean metallic or a mask");
    assert_holds(report->warnings->pdata[1], "oak_nor_gl_2k.exr is not used");
    g_assert_cmpstr(test_get(document, "--material Wood --channel metallic"), ==, "0");
}

static void test_each_material_finds_its_set(void)
{
    RgsDocument *document = open_crate();
    test_run(document, "material new --name M_Iron --node Lid");
    test_image("in/Crate_Wood_BaseColor.png", 2, COLOR);
    test_image("in/Crate_Iron_Emissive.png", 2, OTHER);
    assert_holds(test_run(document, "%s", fill_line(""))->text->str, "No one set is named for 'Paint'");
    assert_texel(document, RGS_SLOT_BASE_COLOR, COLOR);
    g_assert_cmphex(test_texel(document, "M_Iron", RGS_SLOT_EMISSIVE), ==, OTHER);
    g_assert_cmpstr(test_get(document, "--material M_Iron --channel emissive.g"), ==, "1");
    assert_valid(test_save(document, "out.glb"), test_save(document, "out.gltf"), NULL);
}

// The slopes of the height sin(x) sin(y), with y down the image.
static const char *write_bumps(const char *name, bool points_down)
{
    RgsPixels pixels;
    g_assert_true(rgs_pixels_allocate(&pixels, 64, 64, NULL));
    for (size_t index = 0; index < (size_t)64 * 64; index++) {
        const size_t row = index / 64;
        const double x = (double)(index % 64) / 3, y = (double)row / 3;
        const uint8_t up = (uint8_t)(128 + 60 * sin(x) * cos(y));
        memcpy(pixels.rgba + index * 4,
               (uint8_t[]){(uint8_t)(128 - 60 * cos(x) * sin(y)), points_down ? 255 - up : up, 240, 255}, 4);
    }
    g_autoptr(GBytes) png = rgs_image_encode_png(&pixels, NULL);
    g_free(pixels.rgba);
    return test_write(name, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png));
}

static void test_unnamed_normals(void)
{
    RgsDocument *document = open_crate();
    const uint32_t right = test_middle_pixel(test_read(write_bumps("in/T_Wood_N.png", false)));
    g_assert_cmpuint(test_run(document, "%s", fill_line(""))->warnings->len, ==, 0);
    assert_texel(document, RGS_SLOT_NORMAL, right);
    write_bumps("in/T_Wood_N.png", true);
    assert_holds(test_run(document, "%s", fill_line(""))->text->str, "DirectX normal map by its slopes");
    assert_texel(document, RGS_SLOT_NORMAL, right);
    test_image("in/T_Wood_N.png", 8, DOWN);
    const RgsReport *report = test_run(document, "%s", fill_line(""));
    g_assert_cmpuint(report->warnings->len, ==, 1);
    assert_holds(report->warnings->pdata[0], "--normals directx");
    test_run(document, "%s", fill_line("--normals directx"));
    assert_texel(document, RGS_SLOT_NORMAL, UP);
}

// glTF's normal maps are OpenGL's, so none may be taken for the other kind. The car's has a grille that is.
static void test_real_normals(void)
{
    const char *const names[] = {"materials/Avocado/Avocado.gltf", "materials/WaterBottle/WaterBottle.gltf",
                                 "materials/ToyCar/ToyCar.gltf", "materials/SheenChair/SheenChair.gltf",
                                 "gltf/MaterialsVariantsShoe/MaterialsVariantsShoe.gltf"};
    for (size_t index = 0; index < G_N_ELEMENTS(names) && test_asset(names[index]); index++) {
        const RgsDocument *document = test_open(test_asset(names[index]));
        const RgsImage *image = rgs_slot_image(document, rgs_id_make(RGS_KIND_MATERIAL, 0), RGS_SLOT_NORMAL);
        g_autoptr(RgsPicture) picture = rgs_picture_new(image->bytes, names[index], NULL);
        g_test_message("%s: %d", names[index], rgs_picture_measure_normals(picture));
        g_assert_cmpint(rgs_picture_measure_normals(picture), !=, RGS_NORMALS_DIRECTX);
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(FOLDERS); index++) {
        g_autofree char *path = g_strconcat("/material-fill/spellings/", FOLDERS[index].name, NULL);
        g_test_add_data_func(path, &FOLDERS[index], test_spellings);
    }
    g_test_add_func("/material-fill/ambiguity", test_ambiguity);
    g_test_add_func("/material-fill/each-material-finds-its-set", test_each_material_finds_its_set);
    g_test_add_func("/material-fill/unnamed-normals", test_unnamed_normals);
    g_test_add_func("/material-fill/real-normals", test_real_normals);
    return g_test_run();
}
