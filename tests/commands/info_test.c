#include "commands/columns.h"
#include "demo/demo.h"
#include "document/accessor.h"
#include "document/mesh.h"
#include "formats/gltf.h"
#include "support/motion.h"
#include "support/support.h"

static RgsReport *info(RgsDocument *document)
{
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("info", NULL));
    RgsReport *report = rgs_report_new();
    g_assert_true(rgs_call_run(call, document, report, NULL));
    return report;
}

static const json_t *first_entry(const RgsReport *report, const char *list, const char *key)
{
    return json_object_get(json_array_get(json_object_get(report->json, list), 0), key);
}

static void test_demo(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    RgsDemoDefinition definition = rgs_demo_default();
    definition.detail = RGS_DEMO_COARSE;
    definition.has_root = false;
    rgs_document_begin(document);
    rgs_demo_build(document, &definition);
    rgs_document_commit(document, "Build", NULL);
    g_autoptr(RgsReport) before = info(document);
    g_assert_true(json_is_null(json_object_get(before->json, "root")));
    g_assert_cmpint(json_integer_value(first_entry(before, "skins", "joints")), ==, RGS_DEMO_JOINT_COUNT);
    g_assert_nonnull(strstr(before->text->str, "morph targets: brow_L, brow_R"));
    assert_near(test_clip_number(before, RGS_DEMO_TURN, "turn"), 90, 0.1);

    g_autoptr(RgsReport) extracted = test_root_motion(document, "", NULL);
    g_autoptr(RgsReport) after = info(document);
    g_assert_cmpstr(json_string_value(first_entry(after, "clips", "carrier")), ==, "root");
    static const char *const keys[] = {"length", "distance", "turn", "speed"};
    for (size_t clip = 0; clip < RGS_DEMO_CLIP_COUNT; clip++) {
        for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
            assert_near(test_clip_number(before, clip, keys[i]), test_clip_number(extracted, clip, keys[i]),
                        1e-3);
            assert_near(test_clip_number(after, clip, keys[i]), test_clip_number(extracted, clip, keys[i]),
                        1e-3);
        }
    }
}

static void test_triangles(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    g_autoptr(RgsReport) empty = info(document);
    g_assert_cmpstr(empty->text->str, ==, "0 nodes, 0 triangles\n");
    rgs_document_begin(document);
    const RgsId positions = rgs_accessor_create(document, RGS_FLOAT, 3, 6, (float[18]){0});
    RgsMesh *mesh = rgs_mesh_add(document, NULL);
    for (RgsPrimitiveMode mode = RGS_MODE_POINTS; mode <= RGS_MODE_TRIANGLE_FAN; mode++) {
        RgsPrimitive *primitive = rgs_mesh_add_primitive(mesh);
        primitive->mode = mode;
        rgs_primitive_add_attribute(primitive, "POSITION", 0, positions);
    }
    rgs_document_commit(document, "Build", NULL);
    g_autoptr(RgsReport) report = info(document);
    g_assert_cmpint(json_integer_value(json_object_get(report->json, "triangles")), ==, 2 + 4 + 4);
}

static void test_extensions(void)
{
    const char *path = test_scratch("a.gltf");
    g_assert_true(g_file_set_contents(
        path, "{\"asset\": {\"version\": \"2.0\"}, \"extensionsUsed\": [\"X_a\\nb\"]}", -1, NULL));
    g_autoptr(RgsDocument) document = rgs_gltf_read(path, (RgsReadOptions){0}, NULL, NULL);
    g_autoptr(RgsReport) report = info(document);
    g_assert_cmpstr(json_string_value(json_array_get(json_object_get(report->json, "extensions"), 0)), ==,
                    "X_a\nb");
    g_assert_true(g_str_has_suffix(report->text->str, "Extensions (1)\n  X_a\\u000Ab\n"));
}

static void test_columns(void)
{
    static const char *const cells[] = {"歩く", "1", "e\u0301t\u00e9", "22", "\x1b[2J", "333"};
    g_autoptr(RgsColumns) columns = rgs_columns_new("lr");
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        rgs_columns_add(columns, "%s", cells[i]);
    g_autoptr(GString) text = g_string_new(NULL);
    rgs_columns_write(columns, text);
    g_assert_cmpstr(text->str, ==,
                    "  歩く         1\n"
                    "  e\u0301t\u00e9         22\n"
                    "  \\u001B[2J  333\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/info/demo", test_demo);
    g_test_add_func("/info/triangles", test_triangles);
    g_test_add_func("/info/extensions", test_extensions);
    g_test_add_func("/info/columns", test_columns);
    return g_test_run();
}
