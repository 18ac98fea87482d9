// FBX files small enough to work out by hand. A frame is a 24th of a second.
#include "import/fbx_text.h"
#include "import/importing.h"
#include "support/program.h"

#include <string.h>

#define Z_UP WHOLE("UpAxis", "2") WHOLE("FrontAxis", "1") WHOLE("FrontAxisSign", "-1")

static const char *fbx(const char *settings, const char *objects, const char *links)
{
    return test_write_json(
        "a.fbx",
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\n" PROPERTIES(
            WHOLE("TimeMode", "11") "%s") "}\nObjects: {\n%s}\nConnections: {\n%s}\n",
        settings, objects, links);
}

// 1.8 m tall. The hips move a metre along X; the lower two vertices follow them and the top one the head.
#define MAYA_JOINTS                                                                                          \
    MODEL(1, "Hips", "LimbNode", VECTOR("Lcl Translation", "0,90,0"))                                        \
    MODEL(2, "Head", "LimbNode", VECTOR("Lcl Translation", "0,90,0"))                                        \
    MODEL(3, "Tip", "LimbNode", VECTOR("Lcl Translation", "0,0,10")) TAKE("Walk", "0,100")
#define JOINT_LINKS LINK(2, 1) LINK(3, 2) KEYS(1, "Lcl Translation")
#define SKIN OBJECT("Deformer", 6, "", "Skin", "")
#define SKIN_LINKS LINK(4, 0) LINK(5, 4) LINK(6, 5) LINK(7, 6) LINK(8, 6) LINK(1, 7) LINK(2, 8)

static const char *maya_rig(void)
{
    return fbx("",
               MAYA_JOINTS MODEL(4, "Body", "Mesh", "") TRIANGLE(5, "0,0,0,50,0,0,0,180,0")
                   SKIN CLUSTER(7, 2, "0,1", "1,1", MOVED("0,-90,0"), MOVED("0,90,0"))
                       CLUSTER(8, 1, "2", "0.5", MOVED("0,-180,0"), MOVED("0,180,0")),
               LINK(1, 0) JOINT_LINKS SKIN_LINKS);
}

#define BLENDER_TOP VECTOR("Lcl Rotation", "-90,0,0") VECTOR("Lcl Scaling", "100,100,100")
#define BLENDER_BIND(height) "100,0,0,0,0,0,-100,0,0,100,0,0,0," height ",0,1"

static const char *blender_rig(void)
{
    return fbx("",
               MODEL(9, "Armature", "Null", BLENDER_TOP)
                   MODEL(1, "Hips", "LimbNode", VECTOR("Lcl Translation", "0,0,0.9"))
                       MODEL(2, "Head", "LimbNode", VECTOR("Lcl Translation", "0,0,0.9"))
                           MODEL(3, "Tip", "LimbNode", VECTOR("Lcl Translation", "0,-0.1,0"))
                               TAKE("Armature|Walk", "0,1") MODEL(4, "Body", "Mesh", BLENDER_TOP)
                                   TRIANGLE(5, "0,0,0,0.5,0,0,0,0,1.8")
                                       SKIN CLUSTER(7, 2, "0,1", "1,1", MOVED("0,0,-0.9"), BLENDER_BIND("90"))
                                           CLUSTER(8, 1, "2", "1", MOVED("0,0,-1.8"), BLENDER_BIND("180")),
               LINK(9, 0) LINK(1, 9) JOINT_LINKS SKIN_LINKS);
}

static void test_one_rig_from_maya_and_blender(void)
{
    const RgsDocument *const rigs[] = {test_import(maya_rig()), test_import(blender_rig())};
    for (size_t i = 0; i < G_N_ELEMENTS(rigs); i++) {
        vec3s bounds[2];
        test_bounds(test_vertices(rigs[i], "Walk", 1), bounds);
        assert_vec3_near(bounds[0], ((vec3s){{1, 0, 0}}), 1e-5);
        assert_vec3_near(bounds[1], ((vec3s){{1.5F, 1.8F, 0}}), 1e-5);
        assert_vec3_near(test_place(rigs[i], NULL, 0, "Tip"), ((vec3s){{0, 1.8F, 0.1F}}), 1e-5);
        for (uint32_t slot = 0; slot < rgs_document_slots(rigs[i], RGS_KIND_NODE); slot++)
            assert_vec3_near(rgs_node_at(rigs[i], slot)->rest.scale, glms_vec3_one(), 0);
    }
    assert_valid(test_save(rigs[0], "maya.glb"), test_save(rigs[1], "blender.gltf"), NULL);
}

static void test_with_and_without_a_skin(void)
{
    const RgsDocument *const files[] = {
        test_import(maya_rig()),
        test_import_with(maya_rig(), (RgsOpenOptions){.wanted = RGS_WANT_CLIPS}).document,
        test_import(fbx("", MAYA_JOINTS, LINK(1, 0) JOINT_LINKS))};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const RgsSkin *skin = rgs_skin_at(files[i], 0);
        g_assert_cmpuint(rgs_document_slots(files[i], RGS_KIND_MESH), ==, i == 0);
        g_assert_cmpuint(skin->joints->len, ==, 3);
        for (uint32_t joint = 0; joint < 3; joint++) {
            const char *name = (const char *const[]){"Hips", "Head", "Tip"}[joint];
            g_assert_cmpuint(rgs_ids_at(skin->joints, joint), ==, test_find(files[i], RGS_KIND_NODE, name));
            assert_vec3_near(
                glms_mat4_mulv3(rgs_skin_inverse_bind(skin, joint), test_place(files[i], NULL, 0, name), 1),
                glms_vec3_zero(), 1e-5);
        }
        assert_vec3_near(test_place(files[i], "Walk", 0.5F, "Head"), ((vec3s){{0.5F, 1.8F, 0}}), 1e-5);
    }
}

static void test_axes_and_units(void)
{
    static const struct {
        const char *settings;
        RgsOpenOptions options;
        vec3s place;
    } cases[] = {
        {"", .place = {{1, 2, 3}}},
        {Z_UP, .place = {{1, 3, -2}}},
        {Z_UP NUMBER("UnitScaleFactor", "2.54"), .place = {{2.54F, 7.62F, -5.08F}}},
        {WHOLE("FrontAxisSign", "-1"), .place = {{1, 2, -3}}},
        {"", {.scale = 2, .up = RGS_UP_Z}, {{2, 6, -4}}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = fbx(cases[i].settings,
                               MODEL(1, "A", "Null", VECTOR("Lcl Translation", "100,0,100"))
                                   MODEL(2, "B", "Null", VECTOR("Lcl Translation", "0,200,200")),
                               LINK(1, 0) LINK(2, 1));
        assert_vec3_near(test_place(test_import_with(path, cases[i].options).document, NULL, 0, "B"),
                         cases[i].place, 1e-5);
    }
}

static void test_pivots_need_no_helpers(void)
{
    const RgsDocument *document =
        test_import(fbx("",
                        MODEL(1, "Door", "Mesh",
                              VECTOR("RotationPivot", "0,100,0") VECTOR("PreRotation", "0,90,0")
                                  VECTOR("GeometricTranslation", "0,300,0")) MODEL(2, "Knob", "Null", "")
                            TRIANGLE(5, "0,0,0,1,0,0,0,1,0") TAKE("Open", "0,180"),
                        LINK(1, 0) LINK(2, 1) LINK(5, 1) KEYS(1, "Lcl Rotation")));
    g_assert_cmpstr(test_names(document, RGS_KIND_NODE), ==, "Door Knob");
    assert_vec3_near(test_place(document, "Open", 0.5F, "Knob"), ((vec3s){{-1, 1, 0}}), 1e-5);
    assert_vec3_near(g_array_index(test_vertices(document, "Open", 0.5F), vec3s, 0), ((vec3s){{2, 1, 0}}),
                     1e-5);
}

static void test_curves_are_sampled(void)
{
    static const struct {
        const char *take;
        float value; // A quarter of the way.
    } cases[] = {
        {TAKE("T", "0,100"), 0.25F},
        {TAKE_WITH("T", "0,100", "2", "0,0,0,0", ""), 0},
        {TAKE_WITH("T", "0,100", "258", "0,0,0,0", ""), 1},
        {TAKE_WITH("T", "0,100", "24840", "0,0,0,0", ""), 0.15625F},
        // It leaves with a slope of 400, as that float's bits.
        {TAKE_WITH("T", "0,100", "1032", "1137180672,0,0,0", ""), 0.71875F},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *objects = g_strconcat(MODEL(1, "A", "Null", ""), cases[i].take, NULL);
        const RgsDocument *document = test_import(fbx("", objects, LINK(1, 0) KEYS(1, "Lcl Translation")));
        assert_near(test_place(document, "T", 0.25F, "A").x, cases[i].value, 1e-5);
    }
}

static void test_empty_takes_are_dropped(void)
{
    const char *path = fbx(
        "", MODEL(1, "A", "Null", "") OBJECT("AnimationStack", 80, "Take 001", "", "") TAKE("Still", "0,0"),
        LINK(1, 0) KEYS(1, "Lcl Translation"));
    g_assert_cmpstr(test_names(test_import(path), RGS_KIND_CLIP), ==, "");
    path = fbx("",
               MODEL(1, "A", "Null", "") OBJECT("AnimationStack", 80, "Take 001", "", "") TAKE("Pose", "5,5"),
               LINK(1, 0) KEYS(1, "Lcl Translation"));
    g_assert_cmpstr(test_names(test_import(path), RGS_KIND_CLIP), ==, "Pose");
    // Mixamo's T-pose is a few millimetres off the rest pose.
    path = fbx(
        "", MODEL(1, "A", "LimbNode", VECTOR("Lcl Translation", "100,0,0")) TAKE("mixamo.com", "100.5,100.5"),
        LINK(1, 0) KEYS(1, "Lcl Translation"));
    g_assert_cmpstr(test_names(test_import(path), RGS_KIND_CLIP), ==, "");
}

#define COMPENSATED                                                                                          \
    MODEL(2, "B", "LimbNode",                                                                                \
          WHOLE("InheritType", "2") VECTOR("Lcl Translation", "100,0,0") VECTOR("Lcl Rotation", "0,0,90"))

static void test_even_scale_is_compensated(void)
{
    const char *path = fbx("",
                           MODEL(1, "A", "LimbNode", VECTOR("Lcl Scaling", "2,2,2"))
                               COMPENSATED MODEL(3, "C", "LimbNode", VECTOR("Lcl Translation", "100,0,0")),
                           LINK(1, 0) LINK(2, 1) LINK(3, 2));
    assert_vec3_near(test_place(test_import(path), NULL, 0, "C"), ((vec3s){{2, 1, 0}}), 1e-5);
}

#define SHAPE(id, name)                                                                                      \
    OBJECT("Geometry", id, name, "Shape",                                                                    \
           ARRAY("Indexes", 1, "2") ARRAY("Vertices", 3, "0,100,0") ARRAY("Normals", 3, "0,0,0"))
#define FACE MODEL(4, "Face", "Mesh", "") TRIANGLE(5, "0,0,0,100,0,0,0,100,0")
#define MORPH                                                                                                \
    FACE OBJECT("Deformer", 6, "", "BlendShape", "") OBJECT("Deformer", 7, "Smile", "BlendShapeChannel", "") \
        SHAPE(8, "Smile")
#define MORPH_LINKS LINK(4, 0) LINK(5, 4) LINK(6, 5) LINK(7, 6) LINK(8, 7)

static void test_morph_targets(void)
{
    const RgsDocument *document =
        test_import(fbx("", MORPH TAKE("Talk", "0,100"), MORPH_LINKS KEYS(7, "DeformPercent")));
    assert_near(g_array_index(test_vertices(document, "Talk", 0.5F), vec3s, 2).y, 1.5, 1e-5);
    const char *saved = test_save(document, "a.glb");
    g_assert_cmpstr(test_json_at(test_read_json(saved), "meshes/0/extras/targetNames"), ==, "['Smile']");
    assert_valid(saved, NULL);
}

#define CUSTOM(name, type, value) "P: '" name "', '" type "', '', 'A+U'," value "\n"

static void test_custom_properties_become_extras(void)
{
    const char *path = fbx("",
                           MODEL(1, "A", "Null",
                                 CUSTOM("Mass", "Number", "0.1,0,1") CUSTOM("Lives", "Integer", "3,0,9")
                                     CUSTOM("Solid", "Bool", "1") CUSTOM("Aim", "Vector", "1.5,2.5,3.5")
                                         CUSTOM("placable", "KString", "'a/b'")
                                             CUSTOM("currentUVSet", "KString", "'map1'") NUMBER("Size", "2")),
                           LINK(1, 0));
    g_assert_cmpstr(test_json_at(test_read_json(test_save(test_import(path), "a.glb")), "nodes/0/extras"), ==,
                    "{'Mass':0.1,'Lives':3,'Solid':true,'Aim':[1.5,2.5,3.5],'placable_':'a/b'}");
}

static void test_cameras_and_lights_are_told_of(void)
{
    fbx("",
        FACE MODEL(1, "Eye", "Camera", "") MODEL(2, "Sun", "Light", "")
            MODEL(3, "Producer Top", "Camera", ""),
        LINK(1, 0) LINK(2, 0) LINK(3, 0) LINK(4, 0) LINK(5, 4));
    const TestOutcome outcome = test_program("convert a.fbx -o a.glb");
    assert_holds(outcome.out, "Cameras and lights (2) were left out");
    g_assert_cmpstr(outcome.errors, ==, "");
}

static void test_what_is_not_exact_is_named(void)
{
    static const char *const cases[][3] = {
        {MODEL(1, "A", "Null", "") TAKE_WITH("T", "0,1", "520", "0,0,0,0", ""),
         LINK(1, 0) KEYS(1, "Lcl Rotation"), "'A' has cubic curves with TCB"},
        {MODEL(1, "A", "Null", "")
             TAKE_WITH("T", "0,1", "4", "0,0,0,0", "Post-Extrapolation: {\nType: R\n}\n"),
         LINK(1, 0) KEYS(1, "Lcl Rotation"), "cycle"},
        {MODEL(1, "A", "Null", "") OBJECT("AnimationLayer", 80, "", "", "") TAKE("T", "0,1"),
         LINK(1, 0) LINK(80, 90) KEYS(1, "Lcl Rotation"), "'T' has animation layers"},
        {MODEL(1, "A", "LimbNode", VECTOR("Lcl Scaling", "2,1,1")) COMPENSATED, LINK(1, 0) LINK(2, 1),
         "'B' has scale compensation"},
        {OBJECT("Constraint", 1, "Aim", "Aim", ""), "", "'Aim' has a constraint"},
        {MODEL(1, "A", "Null", CUSTOM("Grip", "Number", "0")) TAKE("T", "0,1"), LINK(1, 0) KEYS(1, "Grip"),
         "'A' has a keyed custom property"},
        {OBJECT("Material", 1, "Skin", "", "") TAKE("T", "0,1"), KEYS(1, "DiffuseColor"),
         "'Skin' has keyed material values"},
        {MORPH SHAPE(9, "Grin"), MORPH_LINKS LINK(9, 7), "'Face' has in-between"},
        {FACE OBJECT("Deformer", 6, "", "Skin", "SkinningType: 'DualQuaternion'\n"),
         LINK(4, 0) LINK(5, 4) LINK(6, 5), "dual quaternion"},
        {FACE MODEL(1, "A", "LimbNode", "") SKIN CLUSTER(7, 1, "0", "1", MOVED("0,0,0"), MOVED("0,0,0")),
         LINK(1, 0) SKIN_LINKS, "without weights"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *warnings =
            test_import_with(fbx("", cases[i][0], cases[i][1]), (RgsOpenOptions){0}).warnings;
        assert_holds(warnings, cases[i][2]);
        g_assert_true(strstr(warnings, "bake") && strstr(warnings, "on export") && !strchr(warnings, '\n'));
    }
}

static void test_loading_a_character_warns_too(void)
{
    RgsDocument *scene = test_import(maya_rig());
    const char *path =
        fbx("", MODEL(1, "A", "LimbNode", "") OBJECT("Constraint", 2, "Aim", "Aim", ""), LINK(1, 0));
    const RgsReport *report = test_run(scene, "character load --file '%s'", path);
    g_assert_cmpuint(report->warnings->len, ==, 1);
    assert_holds(report->warnings->pdata[0], "'Aim' has a constraint");
}

static void test_joints_without_a_common_root_get_one(void)
{
    const RgsDocument *document =
        test_import(fbx("",
                        MODEL(1, "A", "LimbNode", "") MODEL(2, "B", "LimbNode", "")
                            FACE SKIN CLUSTER(7, 2, "0,1", "1,1", MOVED("0,0,0"), MOVED("0,0,0"))
                                CLUSTER(8, 1, "2", "1", MOVED("0,0,0"), MOVED("0,0,0")),
                        LINK(1, 0) LINK(2, 0) SKIN_LINKS));
    g_assert_cmpstr(test_names(document, RGS_KIND_NODE), ==, "A B Face Skeleton");
    assert_valid(test_save(document, "a.glb"), NULL);
}

#define PAINTED                                                                                              \
    FACE OBJECT("Material", 6, "Skin", "", PROPERTIES(VECTOR("DiffuseColor", "0.5,0.5,0.5")))                \
        OBJECT("Texture", 7, "", "", "RelativeFilename: 'C:\\Art\\skin.png'\n")
#define PAINTED_LINKS LINK(4, 0) LINK(5, 4) LINK(6, 4) FEED(7, 6, "DiffuseColor") LINK(8, 7)

static void test_embedded_and_side_textures(void)
{
    assert_holds(test_import_with(fbx("", PAINTED, PAINTED_LINKS), (RgsOpenOptions){0}).warnings,
                 "skin.png' was not found");
    test_pixel_file("a.fbm/Skin.PNG", 0x112233FF);
    g_assert_cmphex(test_map_pixel(test_import(fbx("", PAINTED, PAINTED_LINKS)), RGS_MAP_BASE_COLOR), ==,
                    0x112233FF);
    GBytes *png = test_read(test_pixel_file("other.png", 0x445566FF));
    g_autofree char *content = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_autofree char *objects = g_strdup_printf(
        PAINTED OBJECT("Video", 8, "", "Clip", "RelativeFilename: 'C:\\Art\\skin.png'\nContent: ,\n'%s'\n"),
        content);
    const RgsDocument *document = test_import(fbx("", objects, PAINTED_LINKS));
    g_assert_cmphex(test_map_pixel(document, RGS_MAP_BASE_COLOR), ==, 0x445566FF);
    g_assert_cmpfloat(rgs_material_at(document, 0)->base_color[0], ==, 1);
    assert_valid(test_save(document, "out/a.gltf"), NULL);
}

static void test_a_file_of_clips_needs_no_textures(void)
{
    const RgsDocument *document =
        test_import_with(fbx("", PAINTED, PAINTED_LINKS), (RgsOpenOptions){.wanted = RGS_WANT_SHAPES})
            .document;
    g_assert_cmpuint(test_vertices(document, NULL, 0)->len, ==, 3);
    g_assert_cmpuint(rgs_document_slots(document, RGS_KIND_MATERIAL), ==, 0);
}

static void test_bad_files_are_refused(void)
{
    assert_refused(test_scratch("none.fbx"), "No such file");
    assert_refused(test_write("a.fbx", "", 0), "empty");
    assert_refused(test_write("a.fbx", "<html></html>", -1), "not FBX");
    assert_refused(test_write("a.fbx", "version https://git-lfs.github.com/spec/v1\n", -1), "git lfs pull");
    assert_refused(test_write("a.fbx", "FBXHeaderExtension: {\nFBXVersion: 6100\n}\n", -1), "FBX 6.1");
    assert_refused(test_write("a.fbx", "Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0\xFF\xFF", 29), "cut off");
    assert_refused(test_write("a.fbx", "Kaydara FBX Binary  \0\x1A\1\0\0\x1C\xE8", 27), "big-endian");
    assert_refused(
        fbx("", MODEL(1, "A", "Null", "") MODEL(2, "B", "Null", ""), LINK(1, 0) LINK(2, 1) LINK(1, 2)),
        "two parents");
    assert_refused(fbx("", MODEL(1, "A", "Null", "") TAKE("T", "0,oops"), LINK(1, 0) KEYS(1, "Lcl Rotation")),
                   "a curve of the take 'T'");
    assert_refused(fbx("", MODEL(1, "A", "Null", VECTOR("Lcl Translation", "1e99,0,0")), LINK(1, 0)),
                   "node 'A'");
    GBytes *whole = test_read(maya_rig());
    for (size_t size = 1; size < g_bytes_get_size(whole) - 2; size += 211)
        assert_refused(test_write("cut.fbx", g_bytes_get_data(whole, NULL), (gssize)size), "it is");
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/fbx/one-rig-from-maya-and-blender", test_one_rig_from_maya_and_blender);
    g_test_add_func("/fbx/with-and-without-a-skin", test_with_and_without_a_skin);
    g_test_add_func("/fbx/axes-and-units", test_axes_and_units);
    g_test_add_func("/fbx/pivots", test_pivots_need_no_helpers);
    g_test_add_func("/fbx/curves", test_curves_are_sampled);
    g_test_add_func("/fbx/empty-takes", test_empty_takes_are_dropped);
    g_test_add_func("/fbx/compensation", test_even_scale_is_compensated);
    g_test_add_func("/fbx/morph-targets", test_morph_targets);
    g_test_add_func("/fbx/warnings", test_what_is_not_exact_is_named);
    g_test_add_func("/fbx/character", test_loading_a_character_warns_too);
    g_test_add_func("/fbx/common-root", test_joints_without_a_common_root_get_one);
    g_test_add_func("/fbx/textures", test_embedded_and_side_textures);
    g_test_add_func("/fbx/no-textures", test_a_file_of_clips_needs_no_textures);
    g_test_add_func("/fbx/custom-properties", test_custom_properties_become_extras);
    g_test_add_func("/fbx/cameras-and-lights", test_cameras_and_lights_are_told_of);
    g_test_add_func("/fbx/bad-files", test_bad_files_are_refused);
    return g_test_run();
}
