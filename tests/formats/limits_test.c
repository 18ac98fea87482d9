// Small files that claim huge jobs. bench/limits.py times the same kinds.
#include "commands/draw_scene.h"
#include "commands/files.h"
#include "document/error.h"
#include "formats/model_image.h"
#include "support/files.h"
#include "support/mocap.h"
#include "support/support.h"
#include "support/textures.h"
#include "tools/jobs.h"
#include "tools/outline.h"

#include <string.h>

#define FLOATS(type, count) "{'componentType':5126,'type':'" type "','count':" #count "}"
#define TRIANGLE "{'attributes':{'POSITION':0}}"

// Freed when the test ends. Each %u in `format` is the part's number, from 1.
static const char *repeated(const char *format, uint32_t count)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 1; i <= count; i++) {
        g_autoptr(GString) part = g_string_new(format);
        g_autofree char *number = g_strdup_printf("%u", i);
        g_string_replace(part, "%u", number, 0);
        g_string_append_printf(text, "%s%s", i > 1 ? "," : "", part->str);
    }
    g_test_queue_free(text->str);
    return g_string_free(text, FALSE);
}

#define MODEL(format, ...)                                                                                   \
    test_write_json("model.gltf", "{'asset':{'version':'2.0'}," format "}", __VA_ARGS__)

static void assert_refused(const char *path, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(rgs_file_open(path, (RgsReadOptions){0}, NULL, &error));
    assert_error_holds(error, part);
    g_assert_cmpint(error->code, ==, RGS_ERROR_LIMIT);
}

static const char *chain(uint32_t depth)
{
    return MODEL("'nodes':[%s,{'name':'last','translation':[1,2,3]}]",
                 repeated("{'children':[%u]}", depth - 1));
}

static void test_depth(void)
{
    assert_refused(chain(100000), "deeper than the limit of 10,000");
    assert_refused(chain(10001), "deeper than the limit of 10,000");
    RgsDocument *document = test_open(chain(10000));
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    assert_vec3_near(rgs_pose_position(pose, rgs_id_make(RGS_KIND_NODE, 9999)), ((vec3s){{1, 2, 3}}), 0);
    test_run(document, "add --name beside --parent @9998");
    test_open(test_save(document, "wider.glb"));
    test_run(document, "add --name below --parent last");
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_file_save(document, test_scratch("deeper.glb"), NULL, &error));
    assert_error_holds(error, "deeper than the limit of 10,000");
}

static void test_deep_outline(void)
{
    RgsSession *session = rgs_session_new((RgsReadOptions){0});
    g_test_queue_destroy((GDestroyNotify)rgs_session_unref, session);
    g_assert_true(rgs_job_open(session, chain(10000)));
    g_autoptr(RgsOutline) outline = rgs_outline_new(session);
    rgs_outline_click(outline, 9999, false, false);
    g_assert_cmpuint(g_array_index(rgs_outline_rows(outline), RgsOutlineRow, 9999).depth, ==, 9999);
    g_assert_true(g_array_index(rgs_outline_rows(outline), RgsOutlineRow, 0).holds_selected);
    rgs_outline_toggle_fold(outline, 0, true);
    g_assert_cmpuint(rgs_outline_rows(outline)->len, ==, 1);
}

static void test_elements_without_data(void)
{
    static const char part[] = "that have no data are more than the limit";
    static const char meshes[] = "'accessors':[" FLOATS("VEC3", 30000) "],'meshes':[{'primitives':[";
    test_open(MODEL("%s%s]}]", meshes, repeated(TRIANGLE, 3)));
    assert_refused(MODEL("%s%s]}]", meshes, repeated(TRIANGLE, 4)), part);
    assert_refused(
        MODEL("'accessors':[" FLOATS("SCALAR", 30000) "," FLOATS("VEC3", 30000) "],'nodes':[{}],"
                                                                                "'animations':[%s]",
              repeated("{'samplers':[{'input':0,'output':1}],"
                       "'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]}",
                       2)),
        part);
    assert_refused(
        MODEL("'accessors':[" FLOATS("VEC3", 30000) "],'nodes':[%s]",
              repeated("{'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':0}}}}", 4)),
        part);
    assert_refused(MODEL("'accessors':[%s]", FLOATS("VEC3", 4000000000)), "would unpack to more");
}

// As exporters write sparse morph targets: many, and each as long as the mesh.
static void test_targets_need_no_data(void)
{
    test_write("data.bin", (const char[36000]){0}, 36000);
    static const char start[] =
        "'buffers':[{'uri':'data.bin','byteLength':36000}],'bufferViews':[{'buffer':0,'byteLength':36000}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3000}," FLOATS(
            "VEC3", 3000) "],"
                          "'meshes':[{'primitives':[{'attributes':{'NORMAL':1,'POSITION':0},'targets':[";
    const char *targets = repeated("{'POSITION':1}", 2000);
    test_open(MODEL("%s%s]}]}],'nodes':[%s]", start, targets, repeated("{'mesh':0}", 10)));
    assert_refused(MODEL("%s%s]}]}],'nodes':[%s]", start, targets, repeated("{'mesh':0}", 2000)),
                   "would unpack to more");
}

static void test_a_side_file_is_read_once(void)
{
    test_image("a.png", 4, 0xFF0000FF);
    const RgsDocument *document = test_open(MODEL("'images':[%s]", "{'uri':'a.png'},{'uri':'./%61.png'}"));
    g_assert_true(rgs_image_at(document, 0)->bytes == rgs_image_at(document, 1)->bytes);
}

static void test_pixels(void)
{
    const char *path = test_image("a.png", 1024, 0xFF0000FF);
    const size_t size = g_bytes_get_size(test_read(path));
    const size_t affordable = ((1 << 25) + 1000 * size) >> 20;
    const RgsDocument *document = test_open(
        MODEL("'buffers':[{'uri':'a.png','byteLength':%zu}],'bufferViews':[{'buffer':0,'byteLength':%zu}],"
              "'images':[%s]",
              size, size, repeated("{'bufferView':0}", 200)));
    RgsPixels pixels;
    g_assert_true(
        rgs_model_image_decode(document, rgs_image_at(document, (uint32_t)affordable - 1), &pixels, NULL));
    g_free(pixels.rgba);
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_model_image_decode(document, rgs_image_at(document, 199), &pixels, &error));
    assert_error_holds(error, "past the limit of 33 million pixels");
}

// The number of items; the one warning, which is given once, must hold `part`.
static uint32_t draw(const char *path, const char *part)
{
    const RgsDocument *document = test_open(path);
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    g_autoptr(RgsDrawCache) cache = rgs_draw_cache_new();
    g_autoptr(RgsDrawList) list = rgs_draw_list_new();
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < (part ? 2 : 1); i++)
        rgs_draw_scene(list, cache, document, pose, warnings);
    g_assert_cmpuint(warnings->len, ==, part != NULL);
    g_assert_true(!part || strstr(warnings->pdata[0], part));
    return list->items->len;
}

static void test_what_is_drawn(void)
{
#define SCENE(vertices)                                                                                      \
    "'accessors':[" FLOATS("VEC3", vertices) "],'meshes':[{'primitives':[%s]}],'nodes':[%s]"
    g_assert_cmpuint(draw(MODEL(SCENE(3), repeated(TRIANGLE, 20), repeated("{'mesh':0}", 30)), NULL), ==,
                     600);
    g_assert_cmpuint(draw(MODEL(SCENE(3), repeated(TRIANGLE, 2000), repeated("{'mesh':0}", 1500)),
                          "3 million copies of primitives are past the limit of 2 million"),
                     ==, 0);
    g_assert_cmpuint(
        draw(MODEL(SCENE(180000), TRIANGLE, repeated("{'mesh':0}", 17000)), "triangles are past the limit"),
        ==, 0);
    g_assert_cmpuint(draw(MODEL(SCENE(90000), "{'attributes':{'POSITION':0},'targets':[{'POSITION':0}]}",
                                repeated("{'mesh':0,'weights':[%u]}", 300)),
                          "morphed vertices are past the limit of 20 million"),
                     ==, 0);
}

// The walk of 31 frames, as if each took 100 s.
static void test_keys_far_apart(void)
{
    g_autoptr(RgsDocument) slow =
        rgs_file_open(test_walk_bvh("walk.bvh", (TestTake){0}), (RgsReadOptions){0}, NULL, NULL);
    test_run(slow, "keys scale --clip walk --factor 3000");
    test_run(slow, "clip set --clip walk --rate 30");
    g_autoptr(GError) error = NULL;
    g_assert_false(rgs_file_save(slow, test_scratch("slow.bvh"), NULL, &error));
    assert_error_holds(error, "from 31 keys are past the limit");
    RgsDocument *demo = test_open(test_demo_file("demo.glb"));
    g_clear_error(&error);
    test_run(slow, "clip save --clip walk --item Slow --library '%s'", test_scratch("library"));
    g_autofree char *line = g_strdup_printf("clip apply --item Slow --library '%s'", test_scratch("library"));
    g_assert_null(test_try(demo, line, &error));
    assert_error_holds(error, "keys is past the limit of 3000");
    test_run(demo, "merge '%s'", test_save(slow, "slow.glb"));
    const RgsClip *clip = rgs_clip_at(demo, rgs_document_slots(demo, RGS_KIND_CLIP) - 1);
    assert_near(rgs_clip_range(clip).end, 3000, 0.01);
    for (uint32_t i = 0; i < clip->tracks->len; i++)
        g_assert_cmpuint(rgs_clip_track(clip, i)->key_count, <, 11000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/limits/depth", test_depth);
    g_test_add_func("/limits/deep-outline", test_deep_outline);
    g_test_add_func("/limits/elements-without-data", test_elements_without_data);
    g_test_add_func("/limits/targets-need-no-data", test_targets_need_no_data);
    g_test_add_func("/limits/a-side-file-is-read-once", test_a_side_file_is_read_once);
    g_test_add_func("/limits/pixels", test_pixels);
    g_test_add_func("/limits/what-is-drawn", test_what_is_drawn);
    g_test_add_func("/limits/keys-far-apart", test_keys_far_apart);
    return g_test_run();
}
