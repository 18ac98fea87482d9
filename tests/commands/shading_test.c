// render's shadings, and users' shaders.
#include "commands/call.h"
#include "support/textures.h"

#define START "#pragma rigstep 1\n"

// The picture's middle pixel, where the crate faces the camera; 0 on an error.
static uint32_t render(RgsDocument *document, const char *option, const char *value, GError **error)
{
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("render", NULL));
    g_autoptr(RgsReport) report = rgs_report_new();
    rgs_call_put(call, "width", "33");
    rgs_call_put(call, "height", "33");
    rgs_call_put(call, "view", "front");
    rgs_call_put(call, option, value);
    call->output = g_strdup(test_scratch("out.png"));
    return rgs_call_run(call, document, report, error) ? test_middle_pixel(test_read(call->output)) : 0;
}

static RgsDocument *open_crate(void)
{
    return test_open(test_crate_file("crate.gltf", ""));
}

static uint32_t shade(RgsDocument *document, const char *text)
{
    g_autoptr(GError) error = NULL;
    const uint32_t pixel = render(document, "shader", test_write("mine.glsl", text, -1), &error);
    g_assert_no_error(error);
    return pixel;
}

static uint32_t show(RgsDocument *document, const char *color)
{
    g_autofree char *text = g_strdup_printf(START "vec4 shade(Surface s) { return vec4(%s, 1.0); }", color);
    return shade(document, text);
}

static void test_built_in(void)
{
    RgsDocument *document = open_crate();
    // 0.5 and 0.25 in sRGB.
    const uint32_t unlit = render(document, "shading", "unlit", NULL),
                   pbr = render(document, "shading", "pbr", NULL),
                   phong = render(document, "shading", "blinn-phong", NULL);
    g_assert_cmphex(unlit, ==, 0xBC8900FF);
    g_assert_true(pbr && phong && pbr != unlit && phong != unlit && phong != pbr);
    g_assert_cmphex(show(document, "s.pbr"), ==, pbr);
    const char *toon = g_test_get_filename(G_TEST_DIST, "examples", "toon.glsl", NULL);
    g_assert_cmphex(render(document, "shading", "toon", NULL), ==, unlit);
    g_assert_cmphex(render(document, "shader", toon, NULL), ==, unlit);
}

static void test_interface(void)
{
    RgsDocument *document = open_crate();
    test_run(document, "set --node Crate --channel tx --value 0 --channel tz --value 0.25");
    g_assert_cmphex(show(document, "s.color"), ==, 0xBC8900FF);
    g_assert_cmphex(show(document, "s.roughness, s.metallic, s.occlusion - s.alpha"), ==, 0xBCFF00FF);
    g_assert_cmphex(show(document, "s.normal"), ==, 0x0000FFFF);
    g_assert_cmphex(show(document, "round(s.uv * 8.0) / 8.0, s.position.z"), ==, 0xBCBC89FF);
    g_assert_cmphex(show(document, "s.view.z > 0.99, s.light.x < 0.0 && s.light.y > 0.0, s.unlit"), ==,
                    0xFFFF00FF);
    test_run(document, "material texture --material Wood --slot emissive --slot base-color --image '%s'",
             test_image("glow.png", 2, 0x204060FF));
    g_assert_cmphex(show(document, "s.emissive"), ==, 0x204060FF);
    test_run(document, "set --material Wood --channel unlit --value on");
    g_assert_cmphex(show(document, "s.color.rg, s.unlit"), ==, 0x2040FFFF);
}

static void test_names_are_the_users(void)
{
    g_assert_cmphex(
        shade(open_crate(),
              "\xEF\xBB\xBF#pragma rigstep 1\r\n// \xE9\r\n#define NORMALS 5\r\n"
              "const float EXPOSURE = 1.0, roughness = 0.0, metallic = 1.0, eye = 0.0;\r\n"
              "vec3 unit(vec3 tint) { return tint; }\r\nconst vec3 KEY = vec3(0), result = KEY;\r\n"
              "vec4 shade(Surface s) { return vec4(unit(vec3(EXPOSURE, roughness, s.metallic)), 1); }"),
        ==, 0xFF00FFFF);
}

static void test_errors(void)
{
    static const char *const cases[][2] = {
        {START "vec4 shade(Surface s)\n{\n    return vec4(s.color * glow, 1.0);\n}\n", "mine.glsl:4: "},
        {START "\r\n/* a\r\nb */ vec4 shade(Surface s)\r\n{\r\n\treturn tint;\r\n}",
         "mine.glsl:6: `tint' undeclared\n    return tint;"},
        {START "\n#error stop\n", "mine.glsl:3: "},
        {"#version 330\n" START, "mine.glsl:1: "},
        {START "void main() {}", "needs a function 'vec4 shade(Surface surface)'"},
        {"", "needs the line '#pragma rigstep 1'"},
        {"#pragma rigstep 2\n", "for version 2"},
    };
    RgsDocument *document = open_crate();
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autoptr(GError) error = NULL;
        render(document, "shader", test_write("mine.glsl", cases[index][0], -1), &error);
        assert_error_holds(error, cases[index][1]);
    }
    g_assert_false(g_file_test(test_scratch("out.png"), G_FILE_TEST_EXISTS));
}

// Shaded black on a clear background, glass is as opaque as the light that it holds back.
static uint32_t opacity_of_glass(const char *layer)
{
    RgsDocument *document = open_crate();
    test_run(document, "delete --node Lid --node Bare");
    test_run(
        document,
        "set --material Wood --channel metallic --value 0 --channel roughness --value 0 "
        "--channel base-color.r --value 1 --channel base-color.g --value 1 --channel base-color.b --value 1 "
        "--channel transmission --value 1 %s",
        layer);
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("render", NULL));
    g_autoptr(RgsReport) report = rgs_report_new();
    const char *const options[][2] = {
        {"width", "33"},
        {"height", "33"},
        {"view", "front"},
        {"transparent", NULL},
        {"shader", test_write("black.glsl", START "vec4 shade(Surface s) { return vec4(0.0); }", -1)}};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        rgs_call_put(call, options[i][0], options[i][1]);
    call->output = g_strdup(test_scratch("glass.png"));
    g_autoptr(GError) error = NULL;
    rgs_call_run(call, document, report, &error);
    g_assert_no_error(error);
    return test_middle_pixel(test_read(call->output)) & 0xFF;
}

// Head on, glass passes 96%, a coat 96% of that, and a rough white sheen 88%: sRGB 250, 246 and 237.
static void test_layers_dim_what_glass_passes(void)
{
    assert_near(opacity_of_glass(""), 255 - 250, 1);
    assert_near(opacity_of_glass("--channel clearcoat --value 1"), 255 - 246, 1);
    assert_near(opacity_of_glass("--channel sheen-color.r --value 1 --channel sheen-roughness --value 1"),
                255 - 237, 1);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/shading/built-in", test_built_in);
    g_test_add_func("/shading/interface", test_interface);
    g_test_add_func("/shading/names-are-the-users", test_names_are_the_users);
    g_test_add_func("/shading/layers-dim-what-glass-passes", test_layers_dim_what_glass_passes);
    g_test_add_func("/shading/errors", test_errors);
    return g_test_run();
}
