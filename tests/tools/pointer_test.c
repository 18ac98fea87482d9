// Selecting with the pointer, and what the viewport draws around a character.
#include "commands/draw_rig.h"
#include "demo/demo.h"
#include "document/names.h"
#include "rig/facing.h"
#include "support/files.h"
#include "support/support.h"
#include "tools/gesture.h"
#include "tools/jobs.h"
#include "tools/node_jobs.h"
#include "tools/pointer.h"
#include "tools/selection.h"
#include "tools/trail.h"

typedef struct Desk {
    RgsSession *session;
    RgsStage *stage;
    RgsPointer *pointer;
    RgsDemo demo;
} Desk;

static const RgsModifiers PLAIN = {0};

static Desk start(RgsDemoDefinition definition)
{
    Desk desk = {.session = rgs_session_new((RgsReadOptions){0})};
    desk.stage = rgs_stage_new(desk.session);
    desk.pointer = rgs_pointer_new(desk.session, desk.stage);
    g_test_queue_destroy((GDestroyNotify)rgs_session_unref, desk.session);
    g_test_queue_destroy((GDestroyNotify)rgs_stage_free, desk.stage);
    g_test_queue_destroy((GDestroyNotify)rgs_pointer_free, desk.pointer);
    RgsDocument *document = rgs_document_new();
    definition.detail = RGS_DEMO_COARSE;
    rgs_document_begin(document);
    desk.demo = rgs_demo_build(document, &definition);
    rgs_document_commit(document, "Demo", NULL);
    rgs_document_forget_history(document);
    rgs_session_replace(desk.session, document, NULL);
    rgs_stage_resize(desk.stage, 800, 900);
    return desk;
}

static vec2s pixel_of(const Desk *desk, RgsId node)
{
    const RgsLens lens = rgs_stage_lens(desk->stage);
    vec2s pixel;
    g_assert_true(rgs_lens_project(&lens, rgs_pose_position(desk->session->pose, node), &pixel));
    return pixel;
}

// Gives the lead.
static RgsId drag(const Desk *desk, vec2s from, vec2s to, RgsModifiers modifiers)
{
    rgs_pointer_press(desk->pointer, RGS_BUTTON_LEFT, modifiers, from);
    rgs_pointer_drag(desk->pointer, modifiers, to);
    rgs_pointer_release(desk->pointer);
    return rgs_selection_lead(desk->session);
}

static RgsId click(const Desk *desk, vec2s pixel, RgsModifiers modifiers)
{
    return drag(desk, pixel, glms_vec2_adds(pixel, 1), modifiers);
}

static void test_clicks(void)
{
    const Desk desk = start(rgs_demo_default());
    const RgsId shin = desk.demo.joints[RGS_DEMO_SHIN_L], foot = desk.demo.joints[RGS_DEMO_FOOT_L];
    const RgsId head = desk.demo.joints[RGS_DEMO_HEAD];
    rgs_session_open_clip(desk.session, RGS_NONE);
    for (RgsViewpoint view = RGS_VIEWPOINT_PERSPECTIVE; view <= RGS_VIEWPOINT_FRONT; view++) {
        rgs_stage_look_from(desk.stage, view);
        g_assert_cmpuint(
            click(&desk, glms_vec2_lerp(pixel_of(&desk, shin), pixel_of(&desk, foot), 0.5F), PLAIN), ==,
            shin);
        g_assert_cmpuint(click(&desk, pixel_of(&desk, head), (RgsModifiers){.shift = true}), ==, head);
        g_assert_cmpuint(click(&desk, pixel_of(&desk, head), (RgsModifiers){.control = true}), ==, shin);
        // The gizmo's centre keeps the selection; the void drops it.
        g_assert_cmpuint(click(&desk, pixel_of(&desk, shin), PLAIN), ==, shin);
        g_assert_cmpuint(click(&desk, (vec2s){{5, 5}}, PLAIN), ==, RGS_NONE);
    }
}

static void test_skinned_mesh_is_hit_where_it_shows(void)
{
    const Desk desk = start(rgs_demo_default());
    const RgsId arm = desk.demo.joints[RGS_DEMO_HAND_R];
    rgs_session_set_toggle(desk.session, RGS_TOGGLE_BONES, false);
    rgs_session_open_clip(desk.session, desk.demo.clips[RGS_DEMO_WAVE]);
    rgs_session_go_to_frame(desk.session, desk.session->frames.last / 2);
    const vec2s raised = pixel_of(&desk, arm);
    g_assert_cmpuint(click(&desk, raised, PLAIN), ==, desk.demo.body);
    g_assert_cmpint(rgs_stage_gizmo(desk.stage).tool, ==, RGS_TOOL_SELECT);
    rgs_session_open_clip(desk.session, RGS_NONE);
    g_assert_cmpuint(click(&desk, raised, PLAIN), ==, RGS_NONE);
}

static void test_boxes(void)
{
    const Desk desk = start(rgs_demo_default());
    const vec2s corner = {{800, 900}};
    drag(&desk, glms_vec2_zero(), corner, PLAIN);
    g_assert_cmpuint(desk.session->selection->len, ==, RGS_DEMO_JOINT_COUNT);
    rgs_session_set_toggle(desk.session, RGS_TOGGLE_BONES, false);
    drag(&desk, corner, glms_vec2_zero(), PLAIN);
    g_assert_cmpuint(desk.session->selection->len, ==, 2);
    const vec2s knee = pixel_of(&desk, desk.demo.joints[RGS_DEMO_SHIN_L]);
    g_assert_cmpuint(drag(&desk, knee, glms_vec2_adds(knee, 4), (RgsModifiers){.control = true}), ==,
                     desk.demo.face);

    rgs_pointer_press(desk.pointer, RGS_BUTTON_LEFT, PLAIN, glms_vec2_zero());
    rgs_pointer_drag(desk.pointer, PLAIN, corner);
    g_assert_true(rgs_gesture_cancel(desk.session));
    rgs_pointer_release(desk.pointer);
    g_assert_cmpuint(desk.session->selection->len, ==, 1);
}

// Three sheets cover the view: a floor that runs behind the eye, and two walls, of which the nearer faces
// away.
static void test_nearest_face(void)
{
    static const float corners[] = {-50, -50, 0, 50, -50, 0, -50, 50, 0, 50, 50, 0};
    const Desk desk = start(rgs_demo_default());
    g_assert_true(rgs_job_open(
        desk.session,
        test_write_json(
            "sheets.gltf",
            "{'asset':{'version':'2.0'},'nodes':[{'name':'wall','mesh':0,'scale':[-1,1,1]},"
            "{'name':'away','mesh':0,'translation':[0,0,1],'rotation':[0,1,0,0]},"
            "{'name':'floor','mesh':0,'rotation':[-0.7071068,0,0,0.7071068]}],"
            "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':5}]}],"
            "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'}],"
            "'bufferViews':[{'buffer':0,'byteLength':48}],'buffers':[{'byteLength':48,'uri':'%s'}]}",
            test_data_uri(corners, sizeof corners))));
    rgs_stage_set_camera(desk.stage, rgs_camera_default());
    rgs_stage_set_tool(desk.stage, RGS_TOOL_SELECT);
    for (int x = 100; x < 800; x += 200) {
        g_assert_cmpuint(rgs_id_slot(click(&desk, (vec2s){{(float)x, 100}}, PLAIN)), ==, 0);
        g_assert_cmpuint(desk.session->selection->len, ==, 1);
        g_assert_cmpuint(rgs_id_slot(click(&desk, (vec2s){{(float)x, 890}}, PLAIN)), ==, 2);
    }
}

static void test_dragged_hips_stay_under_the_pointer(void)
{
    const Desk desk = start(rgs_demo_default());
    const RgsId hips = desk.demo.joints[RGS_DEMO_HIPS];
    rgs_session_open_clip(desk.session, desk.demo.clips[RGS_DEMO_TURN]);
    rgs_session_go_to_frame(desk.session, 40);
    rgs_selection_change(desk.session, &hips, 1, RGS_SELECT_REPLACE);
    const vec2s from = pixel_of(&desk, hips), to = {{from.x + 200, from.y - 30}};
    drag(&desk, from, to, PLAIN);
    assert_near(glms_vec2_distance(pixel_of(&desk, hips), to), 0, 0.5);
    rgs_job_undo(desk.session);
    assert_near(glms_vec2_distance(pixel_of(&desk, hips), from), 0, 0.5);
}

static void test_frames_the_selection(void)
{
    const Desk desk = start(rgs_demo_default());
    const RgsId toes = desk.demo.joints[RGS_DEMO_TOES_L];
    const RgsCamera whole = rgs_stage_camera(desk.stage);
    rgs_selection_change(desk.session, &toes, 1, RGS_SELECT_REPLACE);
    rgs_stage_frame(desk.stage);
    assert_near(glms_vec2_distance(pixel_of(&desk, toes), (vec2s){{400, 450}}), 0, 1);
    assert_near(rgs_stage_camera(desk.stage).distance / whole.distance, 0.25, 0.15);
    rgs_stage_look_from(desk.stage, RGS_VIEWPOINT_TOP);
    rgs_stage_look_from(desk.stage, RGS_VIEWPOINT_PERSPECTIVE);
    rgs_stage_frame_all(desk.stage);
    assert_vec3_near(rgs_camera_eye(&whole), rgs_camera_eye(&(RgsCamera[]){rgs_stage_camera(desk.stage)}[0]),
                     1e-4);
}

static void test_samples_are_kept(void)
{
    const Desk desk = start(rgs_demo_default());
    RgsSession *session = desk.session;
    const RgsId ends[] = {desk.demo.joints[RGS_DEMO_HAND_L], desk.demo.joints[RGS_DEMO_FOOT_R]};
    g_autoptr(RgsTrails) trails = rgs_trails_new();
    g_autoptr(RgsRootPath) path = rgs_root_path_new(session->document, session->clip, RGS_NONE);
    rgs_selection_change(session, ends, 2, RGS_SELECT_REPLACE);
    g_assert_cmpuint(rgs_trails_update(trails, session), ==, 2);
    rgs_session_go_to_frame(session, 7);
    test_run(session->document, "key --clip Walk --time 0.5 --node head --channel rx --value 20");
    g_assert_cmpuint(rgs_trails_update(trails, session), ==, 0);
    g_autofree char *arm = rgs_names_address(session->document, desk.demo.joints[RGS_DEMO_FOREARM_L]);
    test_run(session->document, "key --clip Walk --time 0.5 --node %s --channel rx --value 20", arm);
    g_assert_cmpuint(rgs_trails_update(trails, session), ==, 1);
    g_assert_true(rgs_root_path_holds(path, session->document, session->clip));
    test_run(session->document, "key --clip Walk --time 0.5 --node hips --channel tx --value 1");
    g_assert_cmpuint(rgs_trails_update(trails, session), ==, 2);
    g_assert_false(rgs_root_path_holds(path, session->document, session->clip));

    g_autoptr(RgsDrawList) list = rgs_draw_list_new();
    const RgsLens lens = rgs_stage_lens(desk.stage);
    rgs_trails_draw(trails, list, &lens, 0);
    g_assert_cmpint(list->lines->len, ==, 2 * (gint64)session->frames.last);
    assert_vec3_near(g_array_index(list->lines, RgsDrawLine, 7).ends[0],
                     rgs_pose_position(session->pose, ends[1]), 1e-5);
}

static void test_arrow_points_ahead(void)
{
    for (int round = 0; round < 8; round++) {
        RgsDemoDefinition definition = rgs_demo_default();
        definition.facing = 90.0F * (float)(round % 4);
        definition.nameless = round >= 4;
        definition.axes_seed = (uint32_t)round;
        definition.unit = round % 3 ? 1 : 0.01F;
        const Desk desk = start(definition);
        g_autoptr(RgsRootPath) path =
            rgs_root_path_new(desk.session->document, desk.demo.clips[RGS_DEMO_WALK], RGS_NONE);
        g_autoptr(RgsDrawList) list = rgs_draw_list_new();
        rgs_draw_root_path(list, path, 0);
        const vec3s *arrow = g_array_index(list->triangles, RgsDrawTriangle, 0).corners;
        const vec3s ahead = {{sinf(glm_rad(definition.facing)), 0, cosf(glm_rad(definition.facing))}};
        assert_vec3_near(glms_vec3_normalize(glms_vec3_sub(arrow[1], arrow[0])), ahead, 0.2);
    }
}

static void test_real_characters_face_front(void)
{
    static const char *const names[] = {
        "CesiumMan", "Fox", "RobotExpressive", "kaykit_knight", "mesh2motion_horse", "quaternius_mannequin"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = g_strdup_printf("characters/%s.glb", names[i]);
        const char *path = test_asset(name);
        if (!path)
            return;
        const RgsDocument *document = test_open(path);
        const RgsBody body = rgs_body_find(document, RGS_NONE);
        assert_vec3_near(rgs_body_facing(document, &body), ((vec3s){{0, 0, 1}}), 0.05);
    }
}

static void poke(const Desk *desk, GRand *random)
{
    const RgsModifiers modifiers = {g_rand_int(random) % 5 == 0, g_rand_int(random) % 5 == 0,
                                    g_rand_int(random) % 20 == 0};
    const vec2s near =
        rgs_stage_gizmo(desk->stage).tool ? rgs_stage_gizmo(desk->stage).center : (vec2s){{400, 450}};
    const vec2s pixel = {
        {near.x + test_random_between(random, -70, 70), near.y + test_random_between(random, -70, 70)}};
    static void (*const jobs[])(RgsSession *) = {rgs_job_undo, rgs_job_redo, rgs_job_add_node,
                                                 rgs_job_duplicate_nodes, rgs_job_delete_nodes};
    const int kind = g_rand_int_range(random, 0, 20);
    if (kind < 4)
        rgs_pointer_press(desk->pointer, kind ? RGS_BUTTON_LEFT : RGS_BUTTON_MIDDLE, modifiers, pixel);
    else if (kind < 12)
        rgs_pointer_drag(desk->pointer, modifiers, pixel);
    else if (kind < 17)
        rgs_pointer_release(desk->pointer);
    else if (kind == 17)
        rgs_stage_set_tool(desk->stage, (RgsTool)g_rand_int_range(random, 0, 4));
    else if (kind == 18)
        jobs[g_rand_int_range(random, 0, G_N_ELEMENTS(jobs))](desk->session);
    else
        rgs_highlights_set(desk->session, (const char *const[]){"rotate.x"}, g_rand_int(random) % 2);
}

static void test_any_order(void)
{
    const Desk desk = start(rgs_demo_default());
    const char *first = test_save(desk.session->document, "first.glb");
    GRand *random = test_random(4);
    rgs_session_set_toggle(desk.session, RGS_TOGGLE_TRAIL, true);
    for (int i = 0; i < 600; i++) {
        poke(&desk, random);
        g_autoptr(RgsDrawList) list = i % 5 ? rgs_draw_list_new() : rgs_stage_draw(desk.stage);
        rgs_pointer_draw(desk.pointer, list);
        g_free(rgs_pointer_describe(desk.pointer));
    }
    rgs_pointer_cancel(desk.pointer);
    g_assert_cmpuint(rgs_document_steps_done(desk.session->document), >, 5);
    while (rgs_job_undo_label(desk.session))
        rgs_job_undo(desk.session);
    assert_same_bytes(first, test_save(desk.session->document, "last.glb"));
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/pointer/clicks", test_clicks);
    g_test_add_func("/pointer/skinned-mesh-is-hit-where-it-shows", test_skinned_mesh_is_hit_where_it_shows);
    g_test_add_func("/pointer/boxes", test_boxes);
    g_test_add_func("/pointer/nearest-face", test_nearest_face);
    g_test_add_func("/pointer/dragged-hips-stay-under-the-pointer", test_dragged_hips_stay_under_the_pointer);
    g_test_add_func("/pointer/frames-the-selection", test_frames_the_selection);
    g_test_add_func("/pointer/samples-are-kept", test_samples_are_kept);
    g_test_add_func("/pointer/arrow-points-ahead", test_arrow_points_ahead);
    g_test_add_func("/pointer/real-characters-face-front", test_real_characters_face_front);
    g_test_add_func("/pointer/any-order", test_any_order);
    return g_test_run();
}
