#include "document/clip.h"
#include "import/importing.h"

#include <string.h>

#define SOURCE(id, kind, size, values, count, stride, parameters)                                            \
    "<source id='" id "'><" kind "_array id='" id "-a' count='" #size "'>" values "</" kind                  \
    "_array><technique_common><accessor source='#" id "-a' count='" #count "' stride='" #stride              \
    "'>" parameters "</accessor></technique_common></source>"
#define PARAMETER(name, type) "<param name='" name "' type='" type "'/>"
#define INPUT(meaning, id) "<input semantic='" meaning "' source='#" id "'/>"
#define INPUT_AT(meaning, id, offset) "<input semantic='" meaning "' source='#" id "' offset='" #offset "'/>"
#define AT(x, z) "1 0 0 " #x " 0 1 0 0 0 0 1 " #z " 0 0 0 1 "

#define LOOK                                                                                                                              \
    "<library_images><image id='i'><init_from>my%%20skin.png</init_from></image></library_images>"                                        \
    "<library_effects><effect id='e'><profile_COMMON><technique sid='t'><lambert><diffuse><texture texture='i' texcoord='uv'/></diffuse>" \
    "</lambert></technique></profile_COMMON></effect></library_effects>"                                                                  \
    "<library_materials><material id='m' name='Skin'><instance_effect url='#e'/></material></library_materials>"
#define GEOMETRY                                                                                                        \
    "<library_geometries><geometry id='g'><mesh>" SOURCE(                                                               \
        "p", "float", 9, "0 0 0 50 0 0 0 0 180", 3, 3,                                                                  \
        PARAMETER("X", "float") PARAMETER("Y", "float") PARAMETER(                                                      \
            "Z",                                                                                                        \
            "float")) "<vertices id='v'>" INPUT("POSITION",                                                             \
                                                "p") "</vertices><triangles count='1' material='m'>" INPUT_AT("VERTEX", \
                                                                                                              "v",      \
                                                                                                              0) "<p>0 1 2</p></triangles></mesh></geometry></library_geometries>"
#define SKIN                                                                                                 \
    "<library_controllers><controller id='c'><skin source='#g'>" SOURCE(                                     \
        "j", "Name", 1, "Hips", 1, 1, PARAMETER("JOINT", "name")) SOURCE("b", "float", 16, AT(0, -90), 1,    \
                                                                         16,                                 \
                                                                         PARAMETER("TRANSFORM", "float4x4")) \
        SOURCE("w", "float", 1, "1", 1, 1, PARAMETER("WEIGHT", "float")) "<joints>" INPUT(                   \
            "JOINT", "j") INPUT("INV_BIND_MATRIX",                                                           \
                                "b") "</joints><vertex_weights count='3'>" INPUT_AT("JOINT", "j", 0)         \
            INPUT_AT(                                                                                        \
                "WEIGHT", "w",                                                                               \
                1) "<vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers>"
#define WALK                                                                                                 \
    "<library_animations><animation id='a'>" SOURCE(                                                         \
        "t", "float", 2, "0 2", 2, 1,                                                                        \
        PARAMETER("TIME",                                                                                    \
                  "float")) SOURCE("o", "float", 32, AT(0, 90) AT(100, 90), 2, 16,                           \
                                   PARAMETER(                                                                \
                                       "TRANSFORM",                                                          \
                                       "float4x4")) SOURCE("k", "Name", 2, "LINEAR %s", 2, 1,                \
                                                           PARAMETER(                                        \
                                                               "INTERPOLATION",                              \
                                                               "name")) "<sampler id='s'>" INPUT("INPUT",    \
                                                                                                 "t")        \
        INPUT("OUTPUT", "o") INPUT(                                                                          \
            "INTERPOLATION",                                                                                 \
            "k") "</sampler><channel source='#s' target='hips/transform'/></animation></library_animations>"
#define SCENE                                                                                                                                               \
    "<library_visual_scenes><visual_scene id='scene'><node id='hips' sid='Hips' name='Hips' type='JOINT'><matrix sid='transform'>" AT(                      \
        0,                                                                                                                                                  \
        90) "</matrix><node id='head' name='Head' type='JOINT'><matrix>%s</matrix></node></node><node id='body' name='Body'><instance_controller url='#c'>" \
            "<skeleton>#hips</skeleton><bind_material><technique_common><instance_material symbol='m' target='#m'/></technique_common></bind_material>"     \
            "</instance_controller></node></visual_scene></library_visual_scenes><scene><instance_visual_scene url='#scene'/></scene>"

// Z-up, in centimetres.
static const char *rig(const char *interpolation, const char *head)
{
    test_pixel_file("my skin.png", 0x112233FF);
    return test_write_json(
        "walk.dae",
        "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>" LOOK
            GEOMETRY SKIN WALK SCENE "</COLLADA>",
        interpolation, head);
}

static void test_skin_clip_and_texture(void)
{
    const RgsDocument *document = test_import(rig("LINEAR", AT(0, 90)));
    vec3s bounds[2];
    test_bounds(test_vertices(document, "walk", 1), bounds);
    assert_vec3_near(bounds[0], ((vec3s){{0.5F, 0, 0}}), 1e-5);
    assert_vec3_near(bounds[1], ((vec3s){{1, 1.8F, 0}}), 1e-5);
    g_assert_cmpstr(test_names(document, RGS_KIND_NODE), ==, "Hips Head Body");
    g_assert_cmpuint(rgs_skin_at(document, 0)->joints->len, ==, 2);
    g_assert_cmphex(test_map_pixel(document, RGS_MAP_BASE_COLOR), ==, 0x112233FF);
    assert_no_stray_scale(document);
    assert_valid(test_save(document, "a.glb"), NULL);
}

static void test_what_is_not_exact_is_named(void)
{
    assert_holds(test_import_with(rig("BEZIER", AT(0, 90)), (RgsOpenOptions){0}).warnings,
                 "cubic or stepped curves");
    assert_holds(
        test_import_with(rig("LINEAR", "1 1 0 0 0 1 0 0 0 0 1 0 0 0 0 1"), (RgsOpenOptions){0}).warnings,
        "'Head' has shear");
}

static const char *changed(const char *path, const char *old, const char *new)
{
    g_autoptr(GString) text = g_string_new(g_bytes_get_data(test_read(path), NULL));
    g_autofree char *from = g_strdelimit(g_strdup(old), "'", '"');
    g_assert_cmpuint(g_string_replace(text, from, new, 1), ==, 1);
    return test_write_json("walk.dae", "%s", text->str);
}

// The skeleton and the mesh are moved together, and the joint's bind matrix says so.
static const char *blender_rig(const char *version, int moved, int shape)
{
    g_autofree char *tool = g_strdup_printf(
        "<asset><contributor><authoring_tool>Blender %s</authoring_tool></contributor>", version);
    g_autofree char *armature =
        g_strdup_printf("<node name='Armature'><translate>%d 0 0</translate><node id='hips'", moved);
    g_autofree char *bind = g_strdup_printf("1 0 0 %d 0 1 0 0 0 0 1 -90", -moved);
    g_autofree char *skin = g_strdup_printf(
        "<skin source='#g'><bind_shape_matrix>1 0 0 %d 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>", shape);
    const char *path = changed(rig("LINEAR", AT(0, 90)), "<asset>", tool);
    path = changed(changed(path, "<node id='hips'", armature), "</visual_scene>", "</node></visual_scene>");
    return changed(changed(path, "1 0 0 0 0 1 0 0 0 0 1 -90", bind), "<skin source='#g'>", skin);
}

static void test_blender_binds_against_the_parent(void)
{
    static const struct {
        const char *version;
        int moved, shape;
        bool is_in_doubt;
    } cases[] = {
        {"3.4.1", 500, 0, false}, {"3.4.1", 2, 0, true}, {"2.79.0", 2, 2, false}, {"9.0", 500, 500, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const TestImport import = test_import_with(
            blender_rig(cases[i].version, cases[i].moved, cases[i].shape), (RgsOpenOptions){0});
        assert_vec3_near(g_array_index(test_vertices(import.document, NULL, 0), vec3s, 0),
                         ((vec3s){{(float)cases[i].moved / 100, 0, 0}}), 1e-5);
        g_assert_cmpint(strstr(import.warnings, "in doubt") != NULL, ==, cases[i].is_in_doubt);
        g_assert_cmpint(strstr(import.warnings, "'Head' has no keys") != NULL, ==,
                        cases[i].version[0] != '2');
    }
}

static void test_clips_are_parts_of_an_animation(void)
{
    const RgsDocument *document = test_import(changed(
        rig("LINEAR", AT(0, 90)), "<library_visual_scenes>",
        "<library_animation_clips><animation_clip id='Go' end='0.5'><instance_animation url='#a'/></animation_clip>"
        "<animation_clip id='x' name='Stop' start='1.5' end='2'><instance_animation url='#a'/></animation_clip>"
        "</library_animation_clips><library_visual_scenes>"));
    assert_near(test_place(document, "Go", 9, "Hips").x, 0.25, 1e-5);
    assert_near(test_place(document, "Stop", 0, "Hips").x, 0.75, 1e-5);
    assert_near(rgs_clip_range(rgs_clip_at(document, 1)).end, 0.5, 1e-5);
}

static void test_bad_files_are_refused(void)
{
    GBytes *whole = test_read(rig("LINEAR", AT(0, 90)));
    assert_refused(test_write("a.dae", g_bytes_get_data(whole, NULL), 900), "damaged");
    assert_refused(changed(rig("LINEAR", AT(0, 90)), "</library_controllers>",
                           "<controller id='d'><morph source='#g'/></controller></library_controllers>"),
                   "morph targets");
    assert_refused(test_write("a.dae", "v 0 0 0\nv 1 0 0\nv 1 2 0\nf 1 2 3\n", -1), "damaged");
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/dae/skin-clip-and-texture", test_skin_clip_and_texture);
    g_test_add_func("/dae/warnings", test_what_is_not_exact_is_named);
    g_test_add_func("/dae/blender-bind", test_blender_binds_against_the_parent);
    g_test_add_func("/dae/clips", test_clips_are_parts_of_an_animation);
    g_test_add_func("/dae/bad-files", test_bad_files_are_refused);
    return g_test_run();
}
