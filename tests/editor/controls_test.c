// Posing through controls with the mouse, and what is then saved.
#include "ui_gizmo.h"

#include "document/keying.h"
#include "rig/drive.h"
#include "support/edits.h"
#include "tools/selection.h"
#include "tools/values.h"

// At a point of the control's unit shape.
static graphene_point_t on_control(const RgsEditor *editor, const char *name, vec3s point)
{
    const RgsSession *session = editor->session;
    const RgsNode *node = rgs_node_get(session->document, test_find(session->document, RGS_KIND_NODE, name));
    const mat4s shape = glms_mat4_mul(rgs_pose_world(session->pose, node->object.id), node->control->shape);
    const RgsLens lens = rgs_stage_lens(editor->stage);
    vec2s pixel;
    g_assert_true(rgs_lens_project(&lens, glms_mat4_mulv3(shape, point, 1), &pixel));
    return ui_in_viewport(pixel);
}

static const RgsEditor *open_with_controls(const char *path)
{
    const RgsEditor *editor = ui_open(path);
    ui_click("IK");
    ui_click("add-controls");
    ui_wait_until(editor->session->pose->drive);
    ui_picture("viewport", "controls-added");
    return editor;
}

static void test_foot(void)
{
    const RgsEditor *editor = open_with_controls(ui_demo_file("hero.glb"));
    const RgsSession *session = editor->session;
    ui_press("Right");
    const vec3s before = ui_place_of("foot_L");
    ui_click("Left leg IK");
    ui_wait_until(rgs_selection_lead(session));
    g_assert_cmpstr(ui_text("view-status"), ==, "foot_L_ik");
    assert_vec3_near(ui_place_of("foot_L"), before, 1e-3);
    ui_click_at(ui_point("viewport", 0.05F, 0.5F), 1, NULL);
    ui_click_at(on_control(editor, "foot_L_ik", (vec3s){{1, 0, 1}}), 1, NULL);
    g_assert_cmpstr(ui_text("view-status"), ==, "foot_L_ik");

    ui_click("auto-key");
    ui_click("world-space");
    ui_start_lifting(60);
    const vec3s lifted = ui_place_of("foot_L");
    g_assert_cmpfloat(lifted.y, >, before.y + 0.1);
    assert_vec3_near(lifted, ui_place_of("foot_L_ik"), 1e-3);
    ui_release(1);
    ui_press("s");
    ui_picture("viewport", "controls-foot");
    ui_press("ctrl+s");
    ui_wait_until(!rgs_session_is_modified(session));

    assert_valid(session->path, NULL);
    // Without Rigstep's own data, it is what an engine sees.
    json_t *json = test_read_json(test_save(test_open(session->path), "engine.gltf"));
    json_object_del(json_array_get(json_object_get(json, "animations"), rgs_id_slot(session->clip)),
                    "extras");
    g_assert_cmpint(json_dump_file(json, test_scratch("engine.gltf"), 0), ==, 0);
    const RgsDocument *saved[] = {test_open(session->path), test_open(test_scratch("engine.gltf"))};
    for (size_t i = 0; i < G_N_ELEMENTS(saved); i++) {
        g_autoptr(RgsPose) pose = rgs_pose_new(saved[i]);
        rgs_pose_evaluate(pose, saved[i], session->clip, (float)session->time);
        assert_vec3_near(rgs_pose_position(pose, test_find(saved[i], RGS_KIND_NODE, "foot_L")), lifted, 1e-3);
    }
}

static void test_pin(void)
{
    const RgsEditor *editor = open_with_controls(ui_demo_file("hero.glb"));
    const RgsSession *session = editor->session;
    const vec3s foot = ui_place_of("foot_R"), hips = ui_place_of("hips");
    ui_click("Right leg Pin");
    ui_wait_until(rgs_document_steps_done(session->document) == 2);
    ui_click_at(on_control(editor, "hips_fk", (vec3s){{0, 0, 1.25F}}), 1, NULL);
    g_assert_cmpstr(ui_text("view-status"), ==, "hips_fk");
    ui_start_lifting(-40);
    ui_release(1);
    g_assert_cmpfloat(ui_place_of("hips").y, <, hips.y - 0.05);
    assert_vec3_near(ui_place_of("foot_R"), foot, 1e-3);
    ui_click("Right leg FK");
    ui_wait_until(rgs_document_steps_done(session->document) == 4);
    assert_vec3_near(ui_place_of("foot_R"), foot, 1e-3);
    ui_choose("Controls", "Bake and Remove Controls");
    ui_wait_until(!session->pose->drive);
    assert_vec3_near(ui_place_of("foot_R"), foot, 1e-3);
}

static void test_characters(void)
{
    static const char *const names[] = {"kaykit_knight", "mesh2motion_horse", "mesh2motion_human"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *file = g_strdup_printf("characters/%s.glb", names[i]);
        if (!test_asset(file))
            return;
        const RgsEditor *editor = open_with_controls(test_asset(file));
        ui_click("Left leg IK");
        ui_wait_until(rgs_selection_lead(editor->session));
        const RgsId end = rgs_pose_parent(editor->session->pose, rgs_selection_lead(editor->session));
        const float height = rgs_pose_position(editor->session->pose, end).y;
        ui_click("world-space");
        ui_start_lifting(30);
        ui_release(1);
        g_assert_cmpfloat(rgs_pose_position(editor->session->pose, end).y, >, height + 0.02);
        ui_picture("viewport", names[i]);
    }
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/controls/foot", test_foot);
    g_test_add_func("/controls/pin", test_pin);
    g_test_add_func("/controls/characters", test_characters);
    return ui_run();
}
