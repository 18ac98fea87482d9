#include "support/files.h"
#include "support/support.h"

#include "demo/demo.h"
#include "tools/jobs.h"
#include "tools/navigation.h"
#include "tools/stage.h"

enum {
    WIDTH = 800,
    HEIGHT = 600
};

static RgsDemo open_demo(RgsSession *session, float scale)
{
    RgsDocument *document = rgs_document_new();
    RgsDemoDefinition definition = rgs_demo_default();
    definition.detail = RGS_DEMO_COARSE;
    rgs_document_begin(document);
    const RgsDemo demo = rgs_demo_build(document, &definition);
    rgs_node_insert_above(document, "scale", demo.joints[RGS_DEMO_HIPS])->rest.scale =
        glms_vec3_broadcast(scale);
    rgs_document_commit(document, "Demo", NULL);
    rgs_session_replace(session, document, NULL);
    return demo;
}

// In pixels, right and down from the middle of the picture.
static vec2s project(RgsCamera camera, vec3s point)
{
    const mat4s matrix = rgs_camera_matrix(&camera, (float)WIDTH / HEIGHT, (RgsBounds){point, point});
    const vec4s clip = glms_mat4_mulv(matrix, glms_vec4(point, 1));
    return (vec2s){{clip.x / clip.w * WIDTH / 2, -clip.y / clip.w * HEIGHT / 2}};
}

static vec2s on_screen(const RgsStage *stage, const RgsSession *session, RgsId joint)
{
    return project(rgs_stage_view(stage).camera, rgs_pose_position(session->pose, joint));
}

static void test_any_scale(void)
{
    static const float scales[] = {1e-4F, 1, 1e4F};
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    g_autoptr(RgsStage) stage = rgs_stage_new(session);
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++) {
        const RgsDemo demo = open_demo(session, scales[i]);
        rgs_stage_resize(stage, WIDTH, HEIGHT);
        assert_near(on_screen(stage, session, demo.joints[RGS_DEMO_HEAD]).y, -0.33 * HEIGHT, 0.15 * HEIGHT);
        assert_near(on_screen(stage, session, demo.joints[RGS_DEMO_FOOT_L]).y, 0.35 * HEIGHT, 0.15 * HEIGHT);

        const RgsCamera start = rgs_stage_camera(stage);
        const vec2s offset = {{120, -45}};
        const RgsCamera panned = rgs_navigation_drag(start, RGS_NAVIGATE_PAN, offset, HEIGHT);
        assert_near(glms_vec2_distance(project(panned, start.target), offset), 0, 0.1);
        const RgsCamera back = rgs_navigation_zoom(rgs_navigation_zoom(start, -20), 20);
        assert_near(back.distance / start.distance, 1, 1e-4);
    }
}

static void test_a_lone_node_is_seen_from_afar(void)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    g_autoptr(RgsStage) stage = rgs_stage_new(session);
    const char *path = test_write_json(
        "one.gltf", "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'translation':[1,2,3]}]}");
    g_assert_true(rgs_job_open(session, path));
    assert_near(rgs_stage_camera(stage).distance, rgs_camera_default().distance, 1e-6);
    assert_near(rgs_stage_camera(stage).target.z, 3, 1e-6);
}

static void test_navigation_limits(void)
{
    const RgsCamera start = rgs_camera_default();
    g_assert_cmpfloat(rgs_navigation_drag(start, RGS_NAVIGATE_ORBIT, (vec2s){{0, 9000}}, HEIGHT).pitch, ==,
                      90);
    g_assert_cmpfloat(rgs_navigation_zoom(start, -1e6F).distance, >, 0);
    g_assert_true(isfinite(rgs_navigation_zoom(start, 1e6F).distance));
    g_assert_cmpint(rgs_navigation_for(RGS_BUTTON_MIDDLE, (RgsModifiers){.alt = true}), ==, RGS_NAVIGATE_PAN);
    g_assert_cmpint(rgs_navigation_for(RGS_BUTTON_MIDDLE, (RgsModifiers){.control = true}), ==,
                    RGS_NAVIGATE_ZOOM);
    g_assert_cmpint(rgs_navigation_for(RGS_BUTTON_RIGHT, (RgsModifiers){0}), ==, RGS_NAVIGATE_PAN);
    g_assert_cmpint(rgs_navigation_for(RGS_BUTTON_LEFT, (RgsModifiers){0}), ==, RGS_NAVIGATE_NONE);
}

static void test_follows_travel_but_not_sway(void)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    g_autoptr(RgsStage) stage = rgs_stage_new(session);
    const RgsDemo demo = open_demo(session, 1);
    rgs_stage_resize(stage, WIDTH, HEIGHT);
    const RgsId hips = demo.joints[RGS_DEMO_HIPS];
    const vec2s first = on_screen(stage, session, hips);
    rgs_session_open_clip(session, demo.clips[RGS_DEMO_TURN]);
    rgs_session_set_toggle(session, RGS_TOGGLE_FOLLOW, false);
    rgs_session_go_to_frame(session, session->frames.last);
    g_assert_cmpfloat(glms_vec2_distance(on_screen(stage, session, hips), first), >, 200);
    rgs_session_set_toggle(session, RGS_TOGGLE_FOLLOW, true);
    g_assert_cmpfloat(glms_vec2_distance(on_screen(stage, session, hips), first), <, 40);

    rgs_session_open_clip(session, demo.clips[RGS_DEMO_WAVE]);
    const vec3s still = rgs_stage_view(stage).camera.target;
    rgs_session_go_to_frame(session, session->frames.last / 2);
    assert_vec3_near(rgs_stage_view(stage).camera.target, still, 0);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/stage/any-scale", test_any_scale);
    g_test_add_func("/stage/navigation-limits", test_navigation_limits);
    g_test_add_func("/stage/follows-travel-but-not-sway", test_follows_travel_but_not_sway);
    g_test_add_func("/stage/a-lone-node-is-seen-from-afar", test_a_lone_node_is_seen_from_afar);
    return g_test_run();
}
