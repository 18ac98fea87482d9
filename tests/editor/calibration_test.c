// The calibration panel, its findings and Fix, in the real window.
#include "support/swatches.h"
#include "tools/calibrator.h"
#include "tools/inspection.h"
#include "tools/selection.h"
#include "ui.h"

#include <string.h>

#define assert_holds(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)

// From the left: too dark, sound, sound, too bright. All of it is too rough.
static RgsEditor *open_card(void)
{
    static const uint32_t colors[] = {TEST_SHADE(10), TEST_SHADE(45), 0x96503CFF, TEST_SHADE(250)};
    RgsEditor *editor =
        ui_open(test_swatches_file((TestSwatches){"'metallicFactor':0", .base = {4, 1, colors}}));
    ui_click("front-view");
    return editor;
}

static void await_findings(const RgsEditor *editor)
{
    ui_wait_until(rgs_inspection_is_current(editor->calibrator->inspection));
    ui_settle();
}

static double share_of(uint32_t color, const char *name)
{
    cairo_surface_t *picture = ui_picture("viewport", name);
    const size_t count =
        (size_t)cairo_image_surface_get_height(picture) * (size_t)cairo_image_surface_get_stride(picture) / 4;
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(picture);
    size_t same = 0;
    for (size_t i = 0; i < count; i++) {
        same += (pixels[i] & 0xFFFFFF) == color;
    }
    return (double)same / (double)count;
}

static double legend(const char *target)
{
    ui_wait_until(ui_is_asleep());
    return g_ascii_strtod(ui_text(target), NULL);
}

// `across` is in metres from the card's middle.
static const char *probe_at(const RgsEditor *editor, float across)
{
    const RgsLens lens = rgs_stage_lens(editor->stage);
    const float span = rgs_camera_span(&lens.camera) * lens.size.x / lens.size.y;
    ui_move(ui_point("viewport", 0.5F + across / span, 0.4F));
    return ui_text("probe");
}

static void test_overlays(void)
{
    const RgsEditor *editor = open_card();
    ui_choose("shading-menu", "Calibration");
    await_findings(editor);
    g_assert_cmpfloat(share_of(0xFF0000, "calibration-off"), ==, 0);
    ui_click("overlay-albedo");
    const double red = share_of(0xFF0000, "calibration-albedo");
    g_assert_cmpfloat(red, >, 0.05);
    assert_near(legend("legend-share-0"), 25, 1);
    assert_near(legend("legend-share-1"), 25, 1);
    assert_holds(gtk_widget_get_tooltip_text(ui_find("overlay-albedo")), "Red: luminance below 0.017");
    ui_click("patterns");
    assert_near(share_of(0xFF0000, "calibration-patterns"), red / 2, 0.005);
    ui_click("patterns");
    ui_choose("profile-chooser", "unity");
    assert_near(legend("legend-share-0"), 50, 1);
    assert_holds(gtk_widget_get_tooltip_text(ui_find("overlay-albedo")), "Red: luminance below sRGB 50");
    ui_press("5");
    g_assert_cmpfloat(legend("legend-share-1"), ==, 100);
    assert_near(share_of(0xFFFF00, "calibration-roughness"), red * 4, 0.01);
    ui_click("overlay-metallic");
    g_assert_cmpfloat(legend("legend-share-0"), ==, 0);
    ui_click("overlay-density");
    g_assert_cmpfloat(legend("legend-share-0"), ==, 100);
    ui_click("overlay-off");
    g_assert_cmpfloat(share_of(0xFFFF00, "calibration-off"), ==, 0);
    ui_click("overlay-albedo");
    ui_click("hide-calibration");
    g_assert_cmpfloat(share_of(0xFF0000, "calibration-closed"), ==, 0);
    ui_find("channel-box");
    g_assert_false(rgs_session_is_modified(editor->session));
}

static void test_probe(void)
{
    const RgsEditor *editor = open_card();
    ui_press("4");
    assert_holds(probe_at(editor, -0.75F), "Paint\nsRGB 10, 10, 10\nLuminance 0.003");
    assert_holds(ui_text("probe"), "Too dark: the texture base.png\nToo rough: the file gives no roughness");
    ui_picture("viewport", "calibration-probe");
    assert_holds(probe_at(editor, 0.25F), "sRGB 150, 80, 60");
    g_assert_null(strstr(ui_text("probe"), "Too dark"));
    ui_move(ui_point("viewport", 0.02F, 0.5F));
    g_assert_null(ui_peek("probe"));

    static const float tints[] = {0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0};
    editor = ui_open(test_swatches_file((TestSwatches){
        "'baseColorFactor':[0.1,0.1,0.1,1],'metallicFactor':0.1,'roughnessFactor':0", .tints = tints}));
    ui_click("front-view");
    ui_press("4");
    assert_holds(probe_at(editor, -0.9F), "Too dark: the vertex colour\nToo smooth: the roughness factor");
}

static void test_findings_and_fix(void)
{
    const RgsEditor *editor = open_card();
    const RgsSession *session = editor->session;
    ui_press("ctrl+4");
    await_findings(editor);
    ui_wheel("viewport", 10);
    const float far = rgs_stage_camera(editor->stage).distance;
    ui_click("Too rough, 100%");
    g_assert_cmpint(editor->calibrator->legend.overlay, ==, RGS_OVERLAY_ROUGHNESS);
    g_assert_cmpuint(rgs_selection_lead(session), ==, test_find(session->document, RGS_KIND_NODE, "Card"));
    g_assert_cmpfloat(rgs_stage_camera(editor->stage).distance, <, far * 0.8F);
    assert_holds(ui_text("finding-details"), "glTF's default");
    ui_click("Too dark, 25%");
    g_assert_cmpfloat(share_of(0xFF0000, "calibration-finding"), >, 0.05);
    ui_click("fix-albedo-dark");
    ui_wait_until(rgs_document_steps_done(session->document) == 1);
    await_findings(editor);
    g_assert_null(ui_peek("fix-albedo-dark"));
    g_assert_cmpfloat(legend("legend-share-0"), ==, 0);
    ui_picture("viewport", "calibration-fixed");
    ui_press("ctrl+z");
    ui_find("fix-albedo-dark");
    assert_near(legend("legend-share-0"), 25, 1);
    ui_click("fix-all");
    ui_wait_until(rgs_document_steps_done(session->document) == 1);
    ui_press("ctrl+s");
    ui_wait_until(!rgs_session_is_modified(session));
    g_assert_cmpstr(test_broken_rules(test_open(session->path), NULL), ==, "");
    g_assert_true(g_file_test(test_scratch("base.png"), G_FILE_TEST_EXISTS));
}

static void test_texture_reloads(void)
{
    const RgsEditor *editor = open_card();
    ui_press("4");
    await_findings(editor);
    ui_click("fix-roughness-high");
    ui_wait_until(rgs_document_steps_done(editor->session->document) == 1);
    ui_press("ctrl+z");
    test_map_file("base.png", (TestMap){1, 1, (const uint32_t[]){0x00FF00FF}});
    ui_find("fix-saturation");
    g_assert_cmpuint(rgs_document_steps_done(editor->session->document), ==, 0);
    g_assert_cmpstr(rgs_document_step(editor->session->document, 0)->label, ==, "Fix Material");
    g_assert_cmpfloat(legend("legend-share-3"), ==, 100);
    g_assert_cmpfloat(share_of(0xFF00FF, "calibration-reloaded"), >, 0.2);
    g_assert_false(rgs_session_is_modified(editor->session));

    const TestMap sound = {1, 1, (const uint32_t[]){TEST_SHADE(128)}};
    g_autofree char *line =
        g_strconcat("material texture --slot roughness --image ", test_map_file("rough.png", sound), NULL);
    ui_run_line(line);
    ui_wait_until(!ui_peek("fix-roughness-high"));
    ui_press("ctrl+s");
    ui_wait_until(!rgs_session_is_modified(editor->session));
    test_map_file("rough.png", (TestMap){1, 1, (const uint32_t[]){TEST_SHADE(0)}});
    ui_find("fix-roughness-low");
    g_assert_true(rgs_session_is_modified(editor->session));
}

// 120 materials of specular and glossiness, each too dark and too smooth.
static void test_many_findings(void)
{
    g_autoptr(GString) materials = g_string_new(NULL);
    g_autoptr(GString) parts = g_string_new(NULL);
    for (int i = 0; i < 120; i++) {
        g_string_append_printf(
            materials,
            "%s{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0,0,0,1],'specularFactor':[0,0,0]}}}",
            i ? "," : "");
        g_string_append_printf(parts, "%s{'attributes':{'POSITION':0},'material':%d}", i ? "," : "", i);
    }
    test_write("many.bin", (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36);
    const RgsEditor *editor = ui_open(test_write_json(
        "many.gltf",
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],'meshes':[{'primitives':[%s]}],'materials':[%s],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','min':[0,0,0],'max':[1,1,0]}],"
        "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{'byteLength':36,'uri':'many.bin'}]}",
        parts->str, materials->str));
    ui_press("4");
    await_findings(editor);
    g_assert_cmpstr(ui_text("findings-summary"), ==, "240 findings");
    g_assert_false(gtk_widget_get_sensitive(ui_find("fix-all")));
    assert_holds(gtk_widget_get_tooltip_text(ui_find("overlay-albedo")), "Albedo Overlay (4)\n");
    ui_click("level-workspace");
    assert_holds(gtk_widget_get_tooltip_text(ui_find("overlay-albedo")), "Albedo Overlay (4)\n");
    ui_picture("viewport", "calibration-many");
    ui_click("200 of 240 shown: Show More");
    g_assert_null(ui_peek("more-findings"));
    GtkWidget *rows = gtk_widget_get_ancestor(ui_find("finding-title"), GTK_TYPE_LIST_BOX);
    g_assert_nonnull(gtk_list_box_get_row_at_index(GTK_LIST_BOX(rows), 239));
}

static void test_own_profile(void)
{
    const RgsEditor *editor = open_card();
    ui_press("4");
    ui_choose("profile-chooser", "Profile File…");
    ui_choose_file(test_write_json("wrong.json", "{'version':1,'albedo-drak':false}"));
    ui_wait_until(editor->session->notice);
    assert_holds(editor->session->notice, "did you mean 'albedo-dark'?");
    ui_choose("profile-chooser", "Profile File…");
    ui_choose_file(test_write_json("night.json", "{'version':1,'albedo-dark':false}"));
    ui_wait_until(g_str_equal(ui_text("profile-name"), "night"));
    await_findings(editor);
    g_assert_null(ui_peek("fix-albedo-dark"));
    open_card();
    g_assert_cmpstr(ui_text("profile-name"), ==, "night");
}

static void test_real_model(void)
{
    const char *path = test_asset("materials/ToyCar/ToyCar.gltf");
    if (!path) {
        return;
    }
    const RgsEditor *editor = ui_open(path);
    ui_press("7");
    await_findings(editor);
    ui_move(ui_point("viewport", 0.5F, 0.6F));
    assert_holds(ui_text("probe"), "Fabric");
    ui_picture("viewport", "calibration-car");
    gtk_window_set_default_size(editor->window, 1280, 720);
    ui_wait_until(gtk_widget_get_height(GTK_WIDGET(editor->window)) == 720);
    ui_click("finding-title");
    // The car's dark metal is too saturated as well, which would hide it.
    g_assert_cmpfloat(share_of(0x0000FF, "calibration-small"), >, 0.01);
    ui_click("level-workspace");
    ui_click("overlay-roughness");
    g_assert_cmpfloat(share_of(0xFFFF00, "calibration-level"), >, 0.01);
}

static void test_while_playing(void)
{
    RgsDocument *document = test_open(ui_demo_file("sound.glb"));
    test_run(document, "set --material Frame --channel base-color.g --value 0.005");
    test_run(document, "set --material Frame --channel base-color.r --value 0.02");
    test_run(document, "set --material Accent --channel base-color.r --value 0");
    const RgsEditor *editor = ui_open(test_save(document, "hero.glb"));
    ui_click("bones");
    ui_choose("Tools", "Albedo Overlay");
    await_findings(editor);
    ui_click("finding-title");
    ui_click("select-tool");
    ui_move(ui_point("viewport", 0.5F, 0.43F));
    ui_picture("viewport", "calibration");
    const RgsMarkCounts still = editor->calibrator->counts;
    g_assert_cmpuint(still.marked[RGS_RULE_ALBEDO_DARK], >, 0);
    ui_press("space");
    ui_wait_until(editor->calibrator->counts.judged != still.judged);
    g_assert_true(editor->session->is_playing);
    ui_press("space");
    ui_wait_until(ui_is_asleep());
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/calibration/overlays", test_overlays);
    g_test_add_func("/calibration/probe", test_probe);
    g_test_add_func("/calibration/findings-and-fix", test_findings_and_fix);
    g_test_add_func("/calibration/texture-reloads", test_texture_reloads);
    g_test_add_func("/calibration/many-findings", test_many_findings);
    g_test_add_func("/calibration/while-playing", test_while_playing);
    g_test_add_func("/calibration/real-model", test_real_model);
    g_test_add_func("/calibration/own-profile", test_own_profile);
    return ui_run();
}
