#include "support/files.h"
#include "support/support.h"

#include "commands/call.h"
#include "commands/draw_scene.h"
#include "demo/demo.h"
#include "document/accessor.h"
#include "document/material.h"
#include "document/mesh.h"
#include "formats/disk.h"
#include "formats/gltf.h"
#include "formats/image.h"
#include "render/offscreen.h"
#include "support/levels.h"

enum {
    SIDE = 32
};

static RgsOffscreen *offscreen;

// An open transaction with an unlit square from -1 to 1, which fills the middle half of the picture.
typedef struct Stage {
    RgsDocument *document;
    RgsDrawCache *cache;
    GPtrArray *warnings;
    RgsNode *node;
    RgsPrimitive *square;
    RgsMaterial *material;
    uint8_t pixels[SIDE][SIDE][4];
} Stage;

static void add_attribute(Stage *stage, const char *semantic, uint32_t target, uint32_t width,
                          const float *values)
{
    rgs_primitive_add_attribute(stage->square, semantic, target,
                                rgs_accessor_create(stage->document, RGS_FLOAT, width, 4, values));
}

static void add_square(Stage *stage)
{
    RgsMesh *mesh = rgs_mesh_add(stage->document, NULL);
    stage->material = rgs_material_add(stage->document, NULL);
    stage->material->unlit = true;
    stage->square = rgs_mesh_add_primitive(mesh);
    stage->square->mode = RGS_MODE_TRIANGLE_FAN;
    stage->square->material = stage->material->object.id;
    add_attribute(stage, "POSITION", 0, 3, (float[]){-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0});
    add_attribute(stage, "TEXCOORD_0", 0, 2, (float[]){0, 1, 1, 1, 1, 0, 0, 0});
    stage->node = rgs_node_create(stage->document, NULL, RGS_NONE);
    stage->node->mesh = mesh->object.id;
}

static void set_up(Stage *stage, G_GNUC_UNUSED const void *data)
{
    *stage = (Stage){.document = rgs_document_new(),
                     .cache = rgs_draw_cache_new(),
                     .warnings = g_ptr_array_new_with_free_func(g_free)};
    rgs_document_begin(stage->document);
    add_square(stage);
}

static void tear_down(Stage *stage, G_GNUC_UNUSED const void *data)
{
    rgs_draw_cache_free(stage->cache);
    rgs_document_rollback(stage->document);
    rgs_document_free(stage->document);
    g_ptr_array_unref(stage->warnings);
}

static void draw(Stage *stage)
{
    g_autoptr(RgsPose) pose = rgs_pose_new(stage->document);
    g_autoptr(RgsDrawList) list = rgs_draw_list_new();
    rgs_draw_scene(list, stage->cache, stage->document, pose, stage->warnings);
    const RgsView view = {{.distance = 2, .field_of_view = 90, .orthographic = true},
                          SIDE,
                          SIDE,
                          .pixel_scale = 1,
                          .transparent = true};
    g_autoptr(GError) error = NULL;
    rgs_offscreen_draw(offscreen, list, &view, stage->pixels[0][0], sizeof stage->pixels[0], &error);
    g_assert_no_error(error);
}

// At a place in the world.
static const uint8_t *pixel_at(const Stage *stage, float x, float y)
{
    return stage->pixels[(int)((2 - y) * SIDE / 4)][(int)((2 + x) * SIDE / 4)];
}

static void assert_pixel(const Stage *stage, float x, float y, uint32_t rgba)
{
    for (int i = 0; i < 4; i++)
        assert_near(pixel_at(stage, x, y)[i], rgba >> (24 - 8 * i) & 0xFF, 2);
}

static RgsImage *set_map(Stage *stage, RgsMap map, RgsPixels pixels)
{
    RgsImage *image = rgs_image_add(stage->document, "paint");
    image->bytes = rgs_image_encode_png(&pixels, NULL);
    RgsTexture *texture = rgs_texture_add(stage->document, NULL);
    texture->image = image->object.id;
    texture->magnification = 9728;
    stage->material->maps[map] = (RgsTextureUse){texture->object.id, .scale = {1, 1}};
    return image;
}

static void test_texture(Stage *stage, G_GNUC_UNUSED const void *data)
{
    set_map(stage, RGS_MAP_BASE_COLOR,
            (RgsPixels){2, 2, (uint8_t[]){128, 0, 0, 0, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255}});
    draw(stage);
    assert_pixel(stage, -0.5F, 0.5F, 0x800000FF);
    assert_pixel(stage, 0.5F, 0.5F, 0x00FF00FF);
    stage->material->maps[RGS_MAP_BASE_COLOR].offset[0] = 0.5F;
    draw(stage);
    assert_pixel(stage, -0.5F, 0.5F, 0x00FF00FF);
    // A quarter turn takes (0.25, 0.25) to (0.25, -0.25), and the offset then to (0.75, -0.25).
    stage->material->maps[RGS_MAP_BASE_COLOR].rotation = GLM_PI_2f;
    draw(stage);
    assert_pixel(stage, -0.5F, 0.5F, 0x090909FF);
}

static uint64_t count_draw_calls(Stage *stage)
{
    const uint64_t before = rgs_renderer_draw_calls(rgs_offscreen_renderer(offscreen));
    draw(stage);
    return rgs_renderer_draw_calls(rgs_offscreen_renderer(offscreen)) - before;
}

// A board of 16 by 16 squares, less a diagonal. Every other column is mirrored.
static void test_copies_share_calls(Stage *stage, G_GNUC_UNUSED const void *data)
{
    stage->node->visible = false;
    for (int row = 0; row < 16; row++) {
        for (int column = 0; column < 16; column++) {
            RgsNode *copy = rgs_node_create(stage->document, NULL, RGS_NONE);
            copy->mesh = stage->node->mesh;
            copy->visible = row != column;
            copy->rest.translation = (vec3s){{((float)column - 7.5F) / 4, ((float)row - 7.5F) / 4, 0}};
            copy->rest.scale = (vec3s){{column % 2 ? -0.125F : 0.125F, 0.125F, 0.125F}};
        }
    }
    for (int is_blended = 0; is_blended < 2; is_blended++) {
        stage->material->alpha_mode = is_blended ? RGS_ALPHA_BLEND : RGS_ALPHA_OPAQUE;
        g_assert_cmpuint(count_draw_calls(stage), ==, 2);
        for (int row = 0; row < 16; row++) {
            for (int column = 0; column < 16; column++)
                assert_pixel(stage, ((float)column - 7.5F) / 4, ((float)row - 7.5F) / 4,
                             row == column ? 0 : 0xFFFFFFFF);
        }
    }
}

static void test_alpha_modes(Stage *stage, G_GNUC_UNUSED const void *data)
{
    stage->material->base_color[3] = 0.4F;
    const uint32_t wanted[] = {0xFFFFFFFF, 0, 0xFFFFFF66};
    for (RgsAlphaMode mode = RGS_ALPHA_OPAQUE; mode <= RGS_ALPHA_BLEND; mode++) {
        stage->material->alpha_mode = mode;
        draw(stage);
        assert_pixel(stage, 0, 0, wanted[mode]);
    }
    // A black one behind, later in the file, must be drawn first.
    add_square(stage);
    stage->node->rest.translation.z = -1;
    stage->material->alpha_mode = RGS_ALPHA_BLEND;
    glm_vec3_zero(stage->material->base_color);
    draw(stage);
    assert_pixel(stage, 0, 0, 0x666666FF);
}

static void test_sides(Stage *stage, G_GNUC_UNUSED const void *data)
{
    stage->node->rest.scale.x = -1;
    draw(stage);
    assert_pixel(stage, 0, 0, 0xFFFFFFFF);
    stage->node->rest.scale.z = -1;
    draw(stage);
    assert_pixel(stage, 0, 0, 0);
    stage->material->double_sided = true;
    draw(stage);
    assert_pixel(stage, 0, 0, 0xFFFFFFFF);
}

// Eight weights that sum to 2; only the last joint moves, by 8. Four more name no joint.
static void test_eight_weights(Stage *stage, G_GNUC_UNUSED const void *data)
{
    RgsSkin *skin = rgs_skin_add(stage->document, NULL);
    for (int i = 0; i < 8; i++) {
        RgsNode *joint = rgs_node_create(stage->document, NULL, RGS_NONE);
        joint->rest.translation.x = i == 7 ? 8 : 0;
        rgs_skin_append_joint(skin, joint->object.id, glms_mat4_identity());
    }
    stage->node->skin = skin->object.id;
    const char *const names[3][2] = {
        {"JOINTS_0", "WEIGHTS_0"}, {"JOINTS_1", "WEIGHTS_1"}, {"JOINTS_2", "WEIGHTS_2"}};
    for (int set = 0; set < 3; set++) {
        float joints[16], weights[16];
        for (int i = 0; i < 16; i++) {
            joints[i] = (float)(set * 4 + i % 4);
            weights[i] = 0.25F;
        }
        add_attribute(stage, names[set][0], 0, 4, joints);
        add_attribute(stage, names[set][1], 0, 4, weights);
    }
    draw(stage);
    assert_pixel(stage, -0.1F, 0, 0);
    assert_pixel(stage, 0.1F, 0, 0xFFFFFFFF);
    assert_pixel(stage, 1.9F, 0, 0xFFFFFFFF);
}

static void test_many_morphs(Stage *stage, G_GNUC_UNUSED const void *data)
{
    for (uint32_t target = 1; target <= 20; target++) {
        add_attribute(stage, "POSITION", target, 3, (float[]){0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0});
        g_array_append_vals(stage->node->weights, &(float){0.05F}, 1);
    }
    draw(stage);
    assert_pixel(stage, 0, -0.1F, 0);
    assert_pixel(stage, 0, 1.9F, 0xFFFFFFFF);
    g_array_index(stage->node->weights, float, 19) = -0.95F;
    draw(stage);
    assert_pixel(stage, 0, -0.9F, 0xFFFFFFFF);
}

// The key light is above, so a normal bent up the image is the brighter; tangents must agree with
// derivatives.
static void test_normal_map(Stage *stage, G_GNUC_UNUSED const void *data)
{
    stage->material->unlit = false;
    stage->material->metallic = 0;
    set_map(stage, RGS_MAP_NORMAL, (RgsPixels){2, 1, (uint8_t[]){90, 220, 205, 255, 166, 36, 205, 255}});
    draw(stage);
    const int up = pixel_at(stage, -0.5F, 0)[1], down = pixel_at(stage, 0.5F, 0)[1];
    g_assert_cmpint(up, >, down + 40);
    add_attribute(stage, "NORMAL", 0, 3, (float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    add_attribute(stage, "TANGENT", 0, 4, (float[]){1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1});
    rgs_draw_cache_free(stage->cache);
    stage->cache = rgs_draw_cache_new();
    draw(stage);
    assert_near(pixel_at(stage, -0.5F, 0)[1], up, 2);
    assert_near(pixel_at(stage, 0.5F, 0)[1], down, 2);
}

// The corners lie between pixels, and a point covers three of those.
static void test_points(Stage *stage, G_GNUC_UNUSED const void *data)
{
    stage->square->mode = RGS_MODE_POINTS;
    glm_vec3_copy((vec3){1, 0, 0}, stage->material->base_color);
    stage->material->emissive[2] = 1;
    draw(stage);
    assert_pixel(stage, 1, 1, 0xFF0000FF);
    stage->material->unlit = false;
    draw(stage);
    assert_pixel(stage, 1, 1, 0xFF00FFFF);

    add_attribute(stage, "NORMAL", 0, 3, (float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    rgs_draw_cache_free(stage->cache);
    stage->cache = rgs_draw_cache_new();
    stage->material->metallic = 0;
    draw(stage);
    const int lit = pixel_at(stage, 1, 1)[0];
    // It would turn the normal away, were there tangents for it.
    set_map(stage, RGS_MAP_NORMAL, (RgsPixels){1, 1, (uint8_t[]){128, 128, 0, 255}});
    draw(stage);
    g_assert_cmpint(pixel_at(stage, 1, 1)[0], ==, lit);
}

static void test_bad_image(Stage *stage, G_GNUC_UNUSED const void *data)
{
    RgsImage *image = set_map(stage, RGS_MAP_BASE_COLOR, (RgsPixels){1, 1, (uint8_t[]){1, 2, 3, 4}});
    g_autoptr(GBytes) whole = image->bytes;
    image->bytes = g_bytes_new_from_bytes(whole, 0, 40);
    draw(stage);
    draw(stage);
    assert_pixel(stage, 0, 0, 0xFFFFFFFF);
    g_assert_cmpuint(stage->warnings->len, ==, 1);
    g_assert_true(
        g_str_has_prefix(stage->warnings->pdata[0], "image 'paint' is not shown: the PNG is damaged"));
}

static void test_what_is_not_decoded_is_said_once(void)
{
    static const char *const cases[][3] = {
        {"", "'extensions':{'KHR_texture_basisu':{'source':0}}", "KHR_texture_basisu is not decoded"},
        {"", "'source':0", "image/ktx2 is not decoded"},
        {",'extensions':{'KHR_draco_mesh_compression':{}}", "'source':1",
         "KHR_draco_mesh_compression is not"},
    };
    g_autoptr(GBytes) png = rgs_image_encode_png(&(RgsPixels){1, 1, (uint8_t[4]){0}}, NULL);
    test_write("a.png", g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png));
    test_write("a.ktx2", "\xABKTX 20\xBB", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = test_write_json(
            "packed.gltf",
            "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],'images':[{'uri':'a.ktx2'},{'uri':'a.png'}],"
            "'accessors':[{'componentType':5126,'count':3,'type':'VEC3'}],"
            "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0%s}]}],"
            "'materials':[{'emissiveTexture':{'index':0}}],'textures':[{%s}]}",
            cases[i][0], cases[i][1]);
        g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(RgsDocument) document = rgs_gltf_read(path, (RgsReadOptions){0}, warnings, NULL);
        g_autoptr(RgsDrawCache) cache = rgs_draw_cache_new();
        g_autoptr(RgsPose) pose = rgs_pose_new(document);
        g_autoptr(RgsDrawList) list = rgs_draw_list_new();
        rgs_draw_scene(list, cache, document, pose, warnings);
        g_assert_cmpuint(warnings->len, ==, 1);
        g_assert_nonnull(strstr(warnings->pdata[0], cases[i][2]));
    }
}

static RgsPixels render(RgsDocument *document, const char *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("render", NULL));
    g_autoptr(RgsReport) report = rgs_report_new();
    g_auto(GStrv) words = g_strsplit(options, " ", -1);
    for (char **word = words; *word; word++)
        g_assert_cmpint(rgs_call_take_option(call, (const char *const *)word, NULL), ==, 1);
    call->output = g_strdup(test_scratch("out.png"));
    rgs_call_run(call, document, report, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) png = rgs_disk_read(call->output, NULL);
    RgsPixels pixels;
    g_assert_true(rgs_image_decode(png, &pixels, NULL));
    g_test_queue_free(pixels.rgba);
    return pixels;
}

// The camera follows: in every frame the chest is in the middle and the head is not cut.
static void test_strip(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    RgsDemoDefinition definition = rgs_demo_default();
    definition.detail = RGS_DEMO_COARSE;
    definition.unit = 0.01F;
    rgs_document_begin(document);
    rgs_demo_build(document, &definition);
    rgs_document_commit(document, "Demo", NULL);
    const RgsPixels sheet = render(
        document, "--clip=@0 --frames=3 --width=60 --height=80 --bones --transparent --no-grid --no-shadow");
    g_assert_cmpuint(sheet.width, ==, 180);
    g_assert_cmpuint(sheet.height, ==, 80);
    for (size_t x = 30; x < 180; x += 60) {
        g_assert_cmpuint(sheet.rgba[(x + (size_t)28 * 180) * 4 + 3], ==, 255);
        g_assert_cmpuint(sheet.rgba[x * 4 + 3], ==, 0);
    }
}

static bool shows_red(RgsDocument *level, const char *options)
{
    const RgsPixels pixels = render(level, options);
    for (size_t i = 0; i < (size_t)pixels.width * pixels.height * 4; i += 4) {
        if (pixels.rgba[i] > 2 * pixels.rgba[i + 1] + 20)
            return true;
    }
    return false;
}

static void test_a_level_shows_its_rooms(void)
{
    RgsDocument *level = test_level(
        "surface room --from 0,3,0 --to 4,3,4\nplace --type crate --at 2,3,2 --set polarity=positive");
    g_assert_true(shows_red(level, "--width=64 --height=64 --no-grid"));
    g_assert_false(shows_red(level, "--width=64 --height=64 --no-grid --no-cutaway"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GError) error = NULL;
    offscreen = rgs_offscreen_new(&error);
    g_assert_no_error(error);
    g_test_add("/draw/texture", Stage, NULL, set_up, test_texture, tear_down);
    g_test_add("/draw/alpha-modes", Stage, NULL, set_up, test_alpha_modes, tear_down);
    g_test_add("/draw/copies-share-calls", Stage, NULL, set_up, test_copies_share_calls, tear_down);
    g_test_add("/draw/sides", Stage, NULL, set_up, test_sides, tear_down);
    g_test_add("/draw/eight-weights", Stage, NULL, set_up, test_eight_weights, tear_down);
    g_test_add("/draw/many-morphs", Stage, NULL, set_up, test_many_morphs, tear_down);
    g_test_add("/draw/normal-map", Stage, NULL, set_up, test_normal_map, tear_down);
    g_test_add("/draw/points", Stage, NULL, set_up, test_points, tear_down);
    g_test_add("/draw/bad-image", Stage, NULL, set_up, test_bad_image, tear_down);
    g_test_add_func("/draw/what-is-not-decoded-is-said-once", test_what_is_not_decoded_is_said_once);
    g_test_add_func("/draw/strip", test_strip);
    g_test_add_func("/draw/a-level-shows-its-rooms", test_a_level_shows_its_rooms);
    const int status = g_test_run();
    rgs_offscreen_free(offscreen);
    return status;
}
