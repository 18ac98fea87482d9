// Selecting and posing in the viewport with the mouse, and what is then saved.
#include "ui.h"

#include "document/keying.h"
#include "document/names.h"
#include "support/files.h"
#include "tools/selection.h"
#include "tools/values.h"
#include "ui_gizmo.h"

// Of the viewport's pixels.
static const double small_change = 0.0002;

// The camera is fitted only once the panes have their sizes and the picture is drawn.
static const RgsEditor *open_view(const char *path)
{
    const RgsEditor *editor = ui_open(path);
    ui_picture("viewport", "opened");
    return editor;
}

static RgsId node_named(const RgsEditor *editor, const char *name)
{
    const RgsId node = rgs_names_find(editor->session->document, RGS_KIND_NODE, name, NULL);
    g_assert_cmpuint(node, !=, RGS_NONE);
    return node;
}

static graphene_point_t at_place(const RgsEditor *editor, vec3s place)
{
    const RgsLens lens = rgs_stage_lens(editor->stage);
    vec2s pixel;
    g_assert_true(rgs_lens_project(&lens, place, &pixel));
    return ui_in_viewport(pixel);
}

// On the bone that ends at that joint.
static graphene_point_t before_joint(const RgsEditor *editor, const char *name)
{
    const RgsNode *end = rgs_node_get(editor->session->document, node_named(editor, name));
    const RgsPose *pose = editor->session->pose;
    return at_place(editor, glms_vec3_center(rgs_pose_position(pose, end->parent),
                                             rgs_pose_position(pose, end->object.id)));
}

// So many of its sizes along the gizmo's axes.
static graphene_point_t on_gizmo(const RgsEditor *editor, float x, float y, float z)
{
    const RgsGizmo gizmo = rgs_stage_gizmo(editor->stage);
    const mat3s axes = {.col = {gizmo.axes[0], gizmo.axes[1], gizmo.axes[2]}};
    return ui_in_viewport(rgs_gizmo_pixel(&gizmo, glms_mat3_mulv(axes, (vec3s){{x, y, z}})));
}

static const char *saved(const RgsEditor *editor, const char *member)
{
    ui_press("ctrl+s");
    ui_wait_until(!rgs_session_is_modified(editor->session));
    return test_json_at(test_read_json(editor->session->path), member);
}

// Two upright triangles, 1 m wide, that stand at x = 0 and x = 2. The first is selected.
static const RgsEditor *open_props(void)
{
    static const float corners[] = {-0.5F, 0, 0, 0.5F, 0, 0, 0, 1, 0};
    const RgsEditor *editor = open_view(test_write_json(
        "props.gltf",
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,1]}],'nodes':[{'name':'A','mesh':0},"
        "{'name':'B','mesh':0,'translation':[2,0,0]}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','min':[-0.5,0,0],'max':[0.5,1,0]}],"
        "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{'byteLength':36,'uri':'%s'}]}",
        test_data_uri(corners, sizeof corners)));
    ui_wheel("viewport", 4);
    ui_click_at(at_place(editor, (vec3s){{0, 0.5F, 0}}), 1, NULL);
    g_assert_cmpstr(ui_text("view-status"), ==, "A");
    return editor;
}

static void test_move(void)
{
    const RgsEditor *editor = open_props();
    ui_click_at(at_place(editor, (vec3s){{2, 0.5F, 0}}), 1, "shift");
    g_assert_cmpstr(ui_text("view-status"), ==, "B and 1 more");
    ui_move(ui_point("viewport", 0.1F, 0.1F));
    cairo_surface_t *plain = ui_picture("viewport", "move");
    ui_move(on_gizmo(editor, 0, 0.8F, 0));
    g_assert_cmpfloat(ui_difference(plain, ui_picture("viewport", "move-hover")), >, small_change);

    ui_click("snap");
    ui_drag(at_place(editor, (vec3s){{2, 0.3F, 0}}), at_place(editor, (vec3s){{2, 0.82F, 0}}), 1, NULL);
    g_assert_cmpstr(saved(editor, "nodes/0/translation"), ==, "[0,0.5,0]");
    g_assert_cmpstr(saved(editor, "nodes/1/translation"), ==, "[2,0.5,0]");
    ui_press("ctrl+z");
    g_assert_cmpstr(saved(editor, "nodes/1/translation"), ==, "[2,0,0]");

    ui_click("top-view");
    const graphene_point_t plane = on_gizmo(editor, 0.5F, 0, 0.5F), from = on_gizmo(editor, 0, 0, 0);
    const graphene_point_t to = at_place(editor, (vec3s){{1, 0, -0.5F}});
    ui_drag(plane, (graphene_point_t){plane.x + to.x - from.x, plane.y + to.y - from.y}, 1, NULL);
    ui_picture("viewport", "top");
    g_assert_cmpstr(saved(editor, "nodes/1/translation"), ==, "[1,0,-0.5]");
}

static void test_rotate_and_scale(void)
{
    const RgsEditor *editor = open_props();
    ui_press("e");
    ui_click("front-view");
    ui_drag(on_gizmo(editor, 0.707F, 0.707F, 0), on_gizmo(editor, -0.707F, 0.707F, 0), 1, "ctrl");
    g_assert_cmpstr(saved(editor, "nodes/0/rotation"), ==, "[0,0,0.70710677,0.70710677]");
    ui_click("scale-tool");
    ui_click("scale-tool");
    g_assert_true(gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(ui_find("scale-tool"))));
    g_assert_false(gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(ui_find("rotate-tool"))));
    ui_drag(on_gizmo(editor, 1, 0, 0), on_gizmo(editor, 1.5F, 0, 0), 1, "ctrl");
    ui_click("perspective-view");
    ui_picture("viewport", "scale");
    g_assert_cmpstr(saved(editor, "nodes/0/scale"), ==, "[1.5,1,1]");
    ui_press("q");
    ui_drag(ui_point("viewport", 0.02F, 0.02F), ui_point("viewport", 0.98F, 0.98F), 1, NULL);
    g_assert_cmpuint(editor->session->selection->len, ==, 2);
    g_assert_cmpuint(rgs_document_steps_done(editor->session->document), ==, 2);
}

static void test_escape(void)
{
    const RgsEditor *editor = open_props();
    const graphene_point_t to = on_gizmo(editor, 2, 0, 0), farther = on_gizmo(editor, 3, 0, 0);
    ui_move(on_gizmo(editor, 1, 0, 0));
    ui_hold(1);
    ui_move(to);
    g_assert_true(g_str_has_prefix(ui_text("view-status"), "Move X"));
    g_assert_cmpfloat(rgs_pose_position(editor->session->pose, node_named(editor, "A")).x, >, 0.1);
    ui_picture("viewport", "moving");
    ui_press("Escape");
    ui_move(farther);
    ui_release(1);
    g_assert_cmpstr(saved(editor, "nodes/0/translation"), ==, "missing");
    g_assert_cmpuint(rgs_document_step_count(editor->session->document), ==, 0);
    g_assert_cmpstr(ui_text("view-status"), ==, "A");
    ui_wait_until(ui_is_asleep());
}

static void test_middle_drag(void)
{
    const RgsEditor *editor = open_props();
    const float yaw = rgs_stage_camera(editor->stage).yaw;
    const graphene_point_t from = ui_point("viewport", 0.3F, 0.3F), to = {from.x + 50, from.y + 9};
    ui_click("title-translate.z");
    ui_drag(from, to, 2, NULL);
    g_assert_cmpstr(saved(editor, "nodes/0/translation"), ==, "[0,0,0.5]");
    ui_drag(to, from, 2, "ctrl");
    ui_drag(from, to, 2, "alt");
    g_assert_cmpstr(saved(editor, "nodes/0/translation"), ==, "[0,0,0.45]");
    g_assert_cmpfloat(rgs_stage_camera(editor->stage).yaw, ==, yaw);
}

static void test_add_duplicate_delete(void)
{
    const RgsEditor *editor = open_props();
    ui_press("ctrl+d");
    g_assert_cmpstr(ui_text("view-status"), ==, "A_2");
    ui_click("node-menu");
    ui_press("Escape");
    g_assert_null(ui_peek("Add Empty Node"));
    ui_click("node-menu");
    ui_picture("viewport", "node-menu");
    ui_click("Add Empty Node");
    // Space must play, not open the menu again.
    ui_press("space");
    g_assert_null(ui_peek("Add Empty Node"));
    g_assert_cmpstr(saved(editor, "nodes/2/children"), ==, "[3]");
    ui_click_at(at_place(editor, (vec3s){{2, 0.5F, 0}}), 1, NULL);
    ui_press("Delete");
    g_assert_cmpstr(saved(editor, "nodes/1/name"), ==, "'A_2'");
    ui_choose("Edit", "Undo Delete");
    ui_press("space");
    g_assert_null(ui_peek("Add Empty Node"));
    g_assert_cmpstr(saved(editor, "nodes/1/name"), ==, "'B'");
}

// Turns the bone that ends at `hand` by a quarter, with the outer ring, and finds the hand there in the saved
// file.
static void pose_forearm(const RgsEditor *editor, const char *hand, const char *picture)
{
    const RgsSession *session = editor->session;
    const RgsId end = node_named(editor, hand), forearm = rgs_node_get(session->document, end)->parent;
    ui_click_at(before_joint(editor, hand), 1, NULL);
    g_assert_cmpuint(rgs_selection_lead(session), ==, forearm);
    ui_click("rotate-tool");
    const RgsGizmo gizmo = rgs_stage_gizmo(editor->stage);
    const vec3s arm = glms_vec3_sub(rgs_pose_position(session->pose, end), gizmo.origin);
    const float radius = 1.2F * RGS_GIZMO_SIZE;
    ui_move(ui_in_viewport((vec2s){{gizmo.center.x + radius, gizmo.center.y}}));
    ui_hold(1);
    ui_move(ui_in_viewport((vec2s){{gizmo.center.x, gizmo.center.y - radius}}));
    ui_picture("viewport", picture);
    ui_release(1);
    const char *path = test_save(session->document, "posed.glb");
    const RgsDocument *reopened = test_open(path);
    g_autoptr(RgsPose) pose = rgs_pose_new(reopened);
    rgs_pose_evaluate(pose, reopened, session->clip, (float)session->time);
    const vec3s turned = glms_vec3_rotate(arm, GLM_PI_2f, rgs_gizmo_normal(&gizmo, RGS_HANDLE_VIEW));
    assert_vec3_near(rgs_pose_position(pose, end), glms_vec3_add(gizmo.origin, turned),
                     0.04 * glms_vec3_norm(arm));
}

static void test_joints_and_trail(void)
{
    const RgsEditor *editor = open_view(ui_demo_file("hero.glb"));
    ui_click("Wave");
    ui_click_at(ui_point("ruler", 0.4F, 0.5F), 1, NULL);
    pose_forearm(editor, "hand_L", "rotating");
    ui_click_at(before_joint(editor, "fingers_R"), 1, NULL);
    ui_press("w");
    cairo_surface_t *plain = ui_picture("viewport", "no-trail");
    ui_click("trail");
    g_assert_cmpfloat(ui_difference(plain, ui_picture("viewport", "trail")), >, small_change);
    ui_press("s");
    const RgsChannel width = {rgs_selection_lead(editor->session), RGS_PROPERTY_SCALE, 0};
    g_assert_cmpint(rgs_values_state(editor->session, width), ==, RGS_CHANNEL_KEYED_HERE);
    ui_move(ui_point("viewport", 0.9F, 0.1F));
    ui_hold(1);
    ui_move(ui_point("viewport", 0.1F, 0.6F));
    ui_picture("viewport", "box");
    ui_release(1);
    g_assert_cmpuint(editor->session->selection->len, >, 15);
    ui_click("side-view");
    ui_picture("viewport", "side");
}

static void test_real_character(const void *data)
{
    const char *const *words = data;
    g_autofree char *name = g_strdup_printf("characters/%s.glb", words[0]);
    const char *path = test_asset(name);
    if (path)
        pose_forearm(open_view(path), words[1], words[0]);
}

int main(int count, char **words)
{
    static const char *const characters[][2] = {
        {"quaternius_mannequin", "DEF-hand.L"}, {"kaykit_knight", "wrist.l"}, {"Fox", "b_LeftHand_011"}};
    ui_init(&count, &words);
    g_test_add_func("/viewport/move", test_move);
    g_test_add_func("/viewport/rotate-and-scale", test_rotate_and_scale);
    g_test_add_func("/viewport/escape", test_escape);
    g_test_add_func("/viewport/middle-drag", test_middle_drag);
    g_test_add_func("/viewport/add-duplicate-delete", test_add_duplicate_delete);
    g_test_add_func("/viewport/joints-and-trail", test_joints_and_trail);
    for (size_t i = 0; i < G_N_ELEMENTS(characters); i++) {
        g_autofree char *path = g_strconcat("/viewport/characters/", characters[i][0], NULL);
        g_test_add_data_func(path, characters[i], test_real_character);
    }
    return ui_run();
}
