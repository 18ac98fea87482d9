// The shared FBX files against the meshes that their modelling packages exported.
#include "import/importing.h"

#include <string.h>

#define TOLERANCE 0.001F // Of the reference's size.

typedef struct Reference {
    const char *model;
    const char *mesh;
    const char *clip;
    float time;
    float unit; // Of the reference, in metres.
    bool is_z_up;
    bool is_partial;     // The model holds more.
    const char *warning; // If it may differ: what must be said.
} Reference;

#define SAUSAGE "maya_game_sausage_7500_ascii_combined"
#define COMPENSATION "scale compensation"

static const Reference references[] = {
    {"blender440_shape_weight_anim_7400_binary", "blender440_shape_weight_anim_5", "Action", 5 / 24.0F,
     .unit = 1},
    {"blender440_shape_weight_anim_7400_binary", "blender440_shape_weight_anim_15", "Action", 15 / 24.0F,
     .unit = 1},
    {"blender440_shape_weight_anim_7400_binary", "blender440_shape_weight_anim_25", "Action", 25 / 24.0F,
     .unit = 1},
    {"blender_279_sausage_7400_binary", "blender_279_sausage_base_0", "Base", .unit = 1},
    {"blender_279_sausage_7400_binary", "blender_279_sausage_spin_15", "Spin", 15 / 24.0F, .unit = 1},
    {"blender_279_sausage_7400_binary", "blender_279_sausage_wiggle_20", "Wiggle", 20 / 24.0F, .unit = 1},
    {"blender_340_z_up_7400_binary", "blender_340_z_up", .unit = 1, .is_partial = true},
    {"max_transformed_skin_7500_binary", "max_transformed_skin_5", "Take 001", 5 / 30.0F, 0.01F,
     .is_z_up = true},
    {"max_transformed_skin_7500_binary", "max_transformed_skin_15", "Take 001", 15 / 30.0F, 0.01F,
     .is_z_up = true},
    {"maya_advanced_skinned_pivot_7700_ascii", "maya_advanced_skinned_pivot", .unit = 0.01F},
    {"maya_child_pivots_7700_ascii", "maya_child_pivots", .unit = 0.01F},
    {"maya_child_pivots_7700_ascii", "maya_child_pivots_6", "Take 001", 6 / 24.0F, .unit = 0.01F},
    {"maya_child_pivots_7700_ascii", "maya_child_pivots_12", "Take 001", 12 / 24.0F, .unit = 0.01F},
    {"maya_kenney_character_7700_binary", "maya_kenney_character_4", "Take 001", 4 / 24.0F, .unit = 0.01F},
    {"maya_kenney_character_7700_binary", "maya_kenney_character_9", "Take 001", 9 / 24.0F, .unit = 0.01F},
    // Its first take starts at frame 1.
    {SAUSAGE, "maya_game_sausage_wiggle_10", "wiggle", 9 / 24.0F, .unit = 0.01F},
    {SAUSAGE, "maya_game_sausage_wiggle_18", "wiggle", 17 / 24.0F, .unit = 0.01F},
    {SAUSAGE, "maya_game_sausage_spin_7", "spin", 7 / 24.0F, .unit = 0.01F},
    {SAUSAGE, "maya_game_sausage_spin_15", "spin", 15 / 24.0F, .unit = 0.01F},
    {SAUSAGE, "maya_game_sausage_deform_8", "deform", 8 / 24.0F, .unit = 0.01F},
    {SAUSAGE, "maya_game_sausage_deform_15", "deform", 15 / 24.0F, 0.01F, .warning = COMPENSATION},
};

static const char *asset(const char *stem, const char *extension)
{
    g_autofree char *name = g_strconcat("fbx/", stem, extension, NULL);
    return test_asset(name);
}

// Without the importer, which is what is being judged.
static GArray *read_reference(const Reference *reference)
{
    GArray *vertices = g_array_new(FALSE, FALSE, sizeof(vec3s));
    const char *text = g_bytes_get_data(test_read(asset(reference->mesh, ".obj")), NULL);
    for (char *at = strstr(text, "\nv "); at; at = strstr(at, "\nv ")) {
        vec3s place;
        at += 2;
        for (int i = 0; i < 3; i++)
            place.raw[i] = (float)g_ascii_strtod(at, &at) * reference->unit;
        place = reference->is_z_up ? (vec3s){{place.x, place.z, -place.y}} : place;
        g_array_append_val(vertices, place);
    }
    return vertices;
}

static float farthest_from(const GArray *these, const GArray *those)
{
    float farthest = 0;
    for (uint32_t i = 0; i < these->len; i++) {
        float nearest = INFINITY;
        for (uint32_t k = 0; k < those->len; k++)
            nearest = fminf(
                nearest, glms_vec3_distance2(g_array_index(these, vec3s, i), g_array_index(those, vec3s, k)));
        farthest = fmaxf(farthest, nearest);
    }
    return sqrtf(farthest);
}

static void test_reference(const void *data)
{
    const Reference *reference = data;
    if (!asset(reference->model, ".fbx"))
        return;
    const TestImport import = test_import_with(asset(reference->model, ".fbx"), (RgsOpenOptions){0});
    if (reference->warning) {
        assert_holds(import.warnings, reference->warning);
        return;
    }
    if (!g_str_equal(reference->model, SAUSAGE))
        g_assert_cmpstr(import.warnings, ==, "");
    g_autoptr(GArray) wanted = read_reference(reference);
    const GArray *got = test_vertices(import.document, reference->clip, reference->time);
    vec3s bounds[2];
    test_bounds(wanted, bounds);
    const float miss =
        fmaxf(farthest_from(wanted, got), reference->is_partial ? 0 : farthest_from(got, wanted));
    g_test_message("%.4f%% off", (double)(100 * miss / glms_aabb_size(bounds)));
    g_assert_cmpfloat(miss, <=, TOLERANCE * glms_aabb_size(bounds));
}

// The travel is that of the assets' README; the bounds are Blender's.
static void test_files_without_a_reference(void)
{
    if (!asset("pab_walk", ".fbx"))
        return;
    const RgsDocument *walk = test_import(asset("pab_walk", ".fbx")),
                      *jog = test_import(asset("pab_jog", ".fbx"));
    assert_near(test_place(walk, "walk", 9, "Hips").z - test_place(walk, "walk", 0, "Hips").z, 1.425, 0.0014);
    assert_near(test_place(jog, "jog", 9, "Hips").z - test_place(jog, "jog", 0, "Hips").z, 2.5, 0.0025);
    assert_near(rgs_clip_range(rgs_clip_at(walk, 0)).end, 4 / 3.0, 1e-5);
    const RgsDocument *arnaud = test_import(asset("pab_arnaud", ".fbx"));
    g_assert_cmpstr(test_names(arnaud, RGS_KIND_CLIP), ==, "");
    vec3s bounds[2];
    test_bounds(test_vertices(arnaud, NULL, 0), bounds);
    assert_vec3_near(bounds[0], ((vec3s){{-0.8627F, -0.0007F, -0.1583F}}), 0.001);
    assert_vec3_near(bounds[1], ((vec3s){{0.8627F, 1.8306F, 0.1767F}}), 0.001);
    test_bounds(test_vertices(test_import(asset("blender_340_z_up_7400_binary", ".fbx")), NULL, 0), bounds);
    assert_vec3_near(bounds[1], ((vec3s){{1, 5, 0}}), 0.001);
    assert_refused(asset("max_geometry_transform_6100_ascii", ".fbx"), "FBX 6.1");
}

static void test_all_are_valid(void)
{
    const char *folder = test_asset("fbx");
    g_autoptr(GDir) listing = folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(name, ".fbx") || strstr(name, "6100"))
            continue;
        const RgsDocument *document = test_import_with(asset(name, ""), (RgsOpenOptions){0}).document;
        assert_no_stray_scale(document);
        assert_valid(test_save(document, "a.glb"), NULL);
    }
}

// The importer may refuse such a file, but its own code must not crash on it.
static void test_patched_bytes(void)
{
    const char *path = asset("blender_279_sausage_7400_binary", ".fbx");
    GRand *random = test_random(6);
    for (int round = 0; path && round < 30; round++) {
        const int size = (int)g_bytes_get_size(test_read(path));
        g_autofree uint8_t *bytes = g_memdup2(g_bytes_get_data(test_read(path), NULL), (size_t)size);
        for (int i = 0; i < 3; i++)
            bytes[g_rand_int_range(random, 0, size)] = (uint8_t)g_rand_int(random);
        g_autoptr(GError) error = NULL;
        rgs_document_free(rgs_model_open(test_write("a.fbx", bytes, size),
                                         (RgsOpenOptions){.wanted = RGS_WANT_CLIPS}, NULL, NULL, &error));
        g_assert_null(strstr(error ? error->message : "", "crashed"));
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++) {
        g_autofree char *name = g_strconcat("/import-assets/", references[i].mesh, NULL);
        g_test_add_data_func(name, &references[i], test_reference);
    }
    g_test_add_func("/import-assets/without-a-reference", test_files_without_a_reference);
    g_test_add_func("/import-assets/valid", test_all_are_valid);
    g_test_add_func("/import-assets/patched-bytes", test_patched_bytes);
    return g_test_run();
}
