// The material panel and the viewport's shading, in the real window.
#include "support/textures.h"
#include "ui_channels.h"

#define assert_saved(session, member, expected) g_assert_cmpstr(ui_saved(session, member), ==, expected)

static RgsSession *open_crate(void)
{
    RgsSession *session = ui_open(test_crate_file("crate.gltf", ""))->session;
    ui_click("Material");
    return session;
}

static uint32_t middle_of(const char *target, const char *name)
{
    cairo_surface_t *picture = ui_picture(target, name);
    const uint8_t *row =
        cairo_image_surface_get_data(picture) +
        (ptrdiff_t)cairo_image_surface_get_height(picture) * 2 / 5 * cairo_image_surface_get_stride(picture);
    uint32_t pixel = 0;
    memcpy(&pixel, row + (ptrdiff_t)cairo_image_surface_get_width(picture) / 2 * 4, sizeof pixel);
    return pixel & 0xFFFFFF;
}

static void test_factors(void)
{
    RgsSession *session = open_crate();
    g_assert_cmpstr(ui_text("material-name"), ==, "Wood");
    cairo_surface_t *before = ui_picture("viewport", "material-factors");
    ui_click("value-base-color.b");
    ui_type("3/4\n");
    ui_channel_scrub("value-roughness", 50, NULL);
    g_assert_cmpuint(rgs_document_steps_done(session->document), ==, 2);
    g_assert_cmpfloat(ui_difference(before, ui_picture("viewport", "material-blue")), >, 0.05);
    assert_saved(session, "materials/0/pbrMetallicRoughness",
                 "{'baseColorFactor':[0.5,0.25,0.75,1],'roughnessFactor':0.75}");

    ui_move(ui_channel_point("value-roughness", 0));
    ui_hold(1);
    ui_move(ui_channel_point("value-roughness", 20));
    g_assert_cmpstr(ui_channel_text("value-roughness"), ==, "0.85");
    ui_press("Escape");
    ui_release(1);
    g_assert_cmpstr(ui_channel_text("value-roughness"), ==, "0.75");
    ui_press("ctrl+z");
    g_assert_cmpstr(ui_channel_text("value-roughness"), ==, "0.5");

    ui_wheel("material-scroller", 3);
    ui_wait_until(ui_is_asleep());
    ui_choose("value-alpha-mode", "mask");
    ui_click("value-double-sided");
    assert_saved(session, "materials/0/alphaMode", "'MASK'");
    assert_saved(session, "materials/0/doubleSided", "true");
}

static void test_color_picker(void)
{
    RgsSession *session = open_crate();
    ui_click("swatch-base-color.r");
    ui_wait_until(GTK_IS_COLOR_CHOOSER(ui_front_window()));
    ui_picture("GtkEntry", "material-picker");
    ui_fill("GtkEntry", "#00bcff");
    ui_press("Tab");
    ui_click("Select");
    ui_wait_until(rgs_document_steps_done(session->document) == 1);
    ui_settle();
    assert_saved(session, "materials/0/pbrMetallicRoughness/baseColorFactor", "[0,0.50289,1,1]");
}

static void test_new_and_assign(void)
{
    RgsSession *session = open_crate();
    ui_select("Bare", false);
    g_assert_cmpstr(ui_text("material-name"), ==, "Paint");
    ui_choose("material-chooser", "Wood");
    ui_choose("material-new", "Copy of Wood");
    g_assert_cmpstr(ui_text("material-name"), ==, "Wood_2");
    ui_select("Lid", true);
    ui_choose("material-chooser", "Wood_2");
    ui_choose("material-assign", "In Place of Wood");
    assert_saved(session, "nodes/1/mesh", "2");
    assert_saved(session, "meshes/2/primitives/0/material", "2");
    assert_saved(session, "meshes/1/primitives/0/material", "1");
    assert_valid(session->path, NULL);
}

static void test_textures(void)
{
    RgsSession *session = open_crate();
    ui_click("slot-base-color");
    ui_choose_file(test_image("in/red.png", 4, 0xFF0000FF));
    ui_wait_until(middle_of("slot-base-color", "material-slot") == 0xFF0000);
    assert_saved(session, "images/0/uri", "'red.png'");

    test_image("set/Wood_Color.png", 4, 0x3080C0FF);
    test_image("set/Wood_NormalDX.png", 4, 0x807FFFFF);
    test_image("set/Wood_AO.png", 4, 0xE0E0E0FF);
    ui_click("material-fill");
    ui_choose_file(test_folder_of(test_image("set/Wood_Roughness.png", 4, 0x606060FF)));
    // Away from the button, whose tooltip would cover the slots.
    ui_move(ui_point("viewport", 0.1F, 0.1F));
    ui_wait_until(middle_of("slot-roughness", "material-filled") == 0x606060);
    ui_choose("slot-normal", "Clear");
    assert_saved(session, "materials/0/normalTexture", "missing");
    g_assert_cmphex(test_texel(test_open(session->path), "Wood", RGS_SLOT_OCCLUSION), ==, 0xE060FFFF);
    assert_valid(session->path, NULL);
}

static const char *write_shader(const char *color)
{
    g_autofree char *text =
        g_strdup_printf("#pragma rigstep 1\nvec4 shade(Surface s)\n{\n    return vec4(%s, 1);\n}\n", color);
    return test_write("mine.glsl", text, -1);
}

static void test_shader_reloads(void)
{
    const RgsSession *session = open_crate();
    const uint32_t pbr = middle_of("viewport", "shading-pbr");
    ui_choose("shading-menu", "Unlit Shading");
    g_assert_cmphex(middle_of("viewport", "shading-unlit"), ==, 0xBC8900);
    ui_choose("shading-menu", "Shader File…");
    ui_choose_file(write_shader("0, 1, 0"));
    ui_wait_until(middle_of("viewport", "shading-mine") == 0x00FF00);
    write_shader("0, 0, <b>");
    g_assert_nonnull(strstr(ui_text("shader-error"), "mine.glsl:4: "));
    g_assert_nonnull(strstr(ui_text("shader-error"), "return vec4(0, 0, <b>, 1);"));
    g_assert_cmphex(middle_of("viewport", "shading-error"), ==, 0x00FF00);
    write_shader("0, 0, 1");
    ui_wait_until(middle_of("viewport", "shading-mended") == 0x0000FF);
    g_assert_null(ui_peek("shader-error"));
    ui_choose("shading-menu", "PBR Shading");
    g_assert_cmphex(middle_of("viewport", "shading-pbr"), ==, pbr);
    g_assert_false(rgs_session_is_modified(session));
}

static void test_real_model(void)
{
    const char *path = test_asset("materials/WaterBottle/WaterBottle.gltf");
    if (!path) {
        return;
    }
    ui_open(path);
    ui_click("Material");
    ui_wait_until(ui_light_share(ui_picture("slot-occlusion", "material-bottle")) > 0.3);
    g_assert_cmpstr(ui_channel_text("value-normal-scale"), ==, "1");
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/material/factors", test_factors);
    g_test_add_func("/material/color-picker", test_color_picker);
    g_test_add_func("/material/new-and-assign", test_new_and_assign);
    g_test_add_func("/material/textures", test_textures);
    g_test_add_func("/material/shader-reloads", test_shader_reloads);
    g_test_add_func("/material/real-model", test_real_model);
    return ui_run();
}
