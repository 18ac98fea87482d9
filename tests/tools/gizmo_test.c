// Gizmo drags, from pixels to channel values. The faults that users report in other tools are each tried on
// plain nodes, and under a turned parent scaled by 0.01.
#include "document/keying.h"
#include "document/names.h"
#include "support/files.h"
#include "support/support.h"
#include "tools/gizmo_drag.h"
#include "tools/grip.h"
#include "tools/jobs.h"
#include "tools/node_jobs.h"
#include "tools/selection.h"
#include "tools/values.h"

typedef struct Scene {
    RgsSession *session;
    RgsLens lens;
    RgsId a; // The lead.
    RgsId b; // Its sibling, 0.3 m along the world's X.
    RgsId child;
} Scene;

static const vec3s X = {{1, 0, 0}};

static RgsTransform parent_of(const void *is_awkward)
{
    if (!is_awkward)
        return RGS_TRANSFORM_IDENTITY;
    return (RgsTransform){{{0, 0, 0}},
                          rgs_rotation_from_euler((vec3s){{-90, 25, 10}}, RGS_ORDER_XYZ),
                          glms_vec3_broadcast(0.01F)};
}

static void look(Scene *scene, float yaw, float pitch, float distance)
{
    scene->lens =
        rgs_lens_make((RgsCamera){.distance = distance, .yaw = yaw, .pitch = pitch, .field_of_view = 30},
                      (vec2s){{800, 600}});
}

static Scene start(RgsTransform above, vec3s angles)
{
    Scene scene = {.session = rgs_session_new((RgsReadOptions){0})};
    g_test_queue_destroy((GDestroyNotify)rgs_session_unref, scene.session);
    RgsDocument *document = rgs_document_new();
    rgs_document_begin(document);
    RgsNode *parent = rgs_node_create(document, "P", RGS_NONE);
    parent->rest = above;
    scene.a = rgs_node_create(document, "A", parent->object.id)->object.id;
    scene.b = rgs_node_create(document, "B", parent->object.id)->object.id;
    scene.child = rgs_node_create(document, "C", scene.a)->object.id;
    rgs_node_edit(document, scene.b)->rest.translation =
        glms_mat4_mulv3(glms_mat4_inv(rgs_transform_to_matrix(&above)), (vec3s){{0.3F, 0, 0}}, 1);
    rgs_node_edit(document, scene.child)->rest.translation.y = 0.5F;
    for (uint32_t i = 0; i < 3; i++)
        rgs_channel_set_rest(document, (RgsChannel){scene.a, RGS_PROPERTY_ROTATION, i}, angles.raw[i]);
    rgs_document_commit(document, "Scene", NULL);
    rgs_document_forget_history(document);
    rgs_session_replace(scene.session, document, NULL);
    rgs_session_set_toggle(scene.session, RGS_TOGGLE_WORLD_SPACE, true);
    rgs_selection_change(scene.session, &scene.a, 1, RGS_SELECT_REPLACE);
    look(&scene, 30, 25, 6);
    return scene;
}

static Scene start_case(const void *is_awkward)
{
    return start(parent_of(is_awkward), is_awkward ? (vec3s){{12.5F, -31, 47}} : glms_vec3_zero());
}

static void select_also(const Scene *scene, RgsId node)
{
    rgs_selection_change(scene->session, (const RgsId[]){node, scene->a}, 2, RGS_SELECT_REPLACE);
}

static vec2s pixel_of(const Scene *scene, vec3s point)
{
    vec2s pixel;
    g_assert_true(rgs_lens_project(&scene->lens, point, &pixel));
    return pixel;
}

static vec3s place_of(const Scene *scene, RgsId node)
{
    return rgs_pose_position(scene->session->pose, node);
}

static vec3s values_of(const Scene *scene, RgsId node, RgsProperty property)
{
    vec3s values;
    for (uint32_t i = 0; i < 3; i++)
        values.raw[i] = rgs_values_get(scene->session, (RgsChannel){node, property, i});
    return values;
}

static uint32_t steps_of(const Scene *scene)
{
    return rgs_document_steps_done(scene->session->document);
}

// The pointer follows a point that goes from the lead by `offset`.
static RgsGizmoDrag *pull(const Scene *scene, RgsHandle handle, vec3s offset, bool snaps)
{
    const vec3s from = place_of(scene, scene->a);
    RgsGizmoDrag *drag =
        rgs_gizmo_drag_begin(scene->session, RGS_TOOL_MOVE, &scene->lens, handle, pixel_of(scene, from));
    for (int move = 1; move <= 100; move++)
        rgs_gizmo_drag_move(drag, pixel_of(scene, glms_vec3_muladds(offset, (float)move / 100, from)), snaps);
    return drag;
}

// The pointer goes round a ring that faces the camera.
static void go_round(Scene *scene, int axis, int degrees, bool snaps)
{
    const vec3s normal = rgs_gizmo_place(scene->session, RGS_TOOL_ROTATE, &scene->lens).axes[axis];
    look(scene, glm_deg(atan2f(normal.x, normal.z)) + 20, glm_deg(asinf(glm_clamp(normal.y, -0.9F, 0.9F))),
         6);
    const RgsGizmo gizmo = rgs_gizmo_place(scene->session, RGS_TOOL_ROTATE, &scene->lens);
    const vec3s spoke = glms_vec3_normalize(glms_vec3_cross(normal, (vec3s){{0.3F, 0.5F, 0.7F}}));
    RgsGizmoDrag *drag =
        rgs_gizmo_drag_begin(scene->session, RGS_TOOL_ROTATE, &scene->lens, (RgsHandle)(RGS_HANDLE_X + axis),
                             rgs_gizmo_pixel(&gizmo, spoke));
    for (int move = 1; move <= 12; move++)
        rgs_gizmo_drag_move(
            drag,
            rgs_gizmo_pixel(&gizmo, glms_vec3_rotate(spoke, glm_rad((float)(degrees * move) / 12), normal)),
            snaps);
    rgs_gizmo_drag_finish(drag);
}

static void test_one_step_or_none(const void *is_awkward)
{
    const Scene scene = start_case(is_awkward);
    rgs_gizmo_drag_finish(
        rgs_gizmo_drag_begin(scene.session, RGS_TOOL_MOVE, &scene.lens, RGS_HANDLE_X, glms_vec2_zero()));
    RgsGizmoDrag *drag = pull(&scene, RGS_HANDLE_X, X, false);
    g_assert_true(rgs_gesture_cancel(scene.session));
    rgs_gizmo_drag_move(drag, (vec2s){{600, 300}}, false);
    rgs_gizmo_drag_finish(drag);
    g_assert_cmpuint(steps_of(&scene), ==, 0);
    assert_vec3_near(place_of(&scene, scene.a), glms_vec3_zero(), 0);
    rgs_gizmo_drag_finish(pull(&scene, RGS_HANDLE_X, X, false));
    g_assert_cmpuint(steps_of(&scene), ==, 1);
    assert_vec3_near(place_of(&scene, scene.a), X, 1e-5);
}

static void test_interrupted(const void *is_awkward)
{
    const Scene scene = start_case(is_awkward);
    for (int deletes = 0; deletes < 2; deletes++) {
        rgs_selection_change(scene.session, &scene.a, 1, RGS_SELECT_REPLACE);
        RgsGizmoDrag *drag = pull(&scene, RGS_HANDLE_X, X, false);
        if (deletes)
            rgs_job_delete_nodes(scene.session);
        rgs_selection_change(scene.session, &scene.b, 1, RGS_SELECT_REPLACE);
        rgs_gizmo_drag_move(drag, (vec2s){{700, 300}}, false);
        rgs_gizmo_drag_finish(drag);
        g_assert_cmpint((int)steps_of(&scene), ==, deletes);
        assert_vec3_near(place_of(&scene, scene.b), glms_vec3_scale(X, 0.3F), 1e-6);
    }
    rgs_job_undo(scene.session);
    assert_vec3_near(place_of(&scene, scene.a), glms_vec3_zero(), 0);
}

static void test_axis_along_the_view(const void *is_awkward)
{
    static const float angles[] = {0, 0.1F, 1, 11, 30};
    Scene scene = start_case(is_awkward);
    for (size_t i = 0; i < G_N_ELEMENTS(angles); i++) {
        look(&scene, angles[i], 0, 6);
        RgsGizmoDrag *drag = rgs_gizmo_drag_begin(scene.session, RGS_TOOL_MOVE, &scene.lens, RGS_HANDLE_Z,
                                                  (vec2s){{400, 300}});
        g_assert_cmpint(drag != NULL, ==, angles[i] > 10);
        for (int x = -2000; drag && x < 2000; x += 7) {
            rgs_gizmo_drag_move(drag, (vec2s){{(float)x, 310}}, false);
            g_assert_cmpfloat(glms_vec3_norm(place_of(&scene, scene.a)), <, 25 * 6);
        }
        g_clear_pointer(&drag, rgs_gizmo_drag_cancel);
    }
}

static void test_back_to_the_start(const void *is_awkward)
{
    const Scene scene = start_case(is_awkward);
    rgs_selection_change(scene.session, (const RgsId[]){scene.a, scene.b}, 2, RGS_SELECT_REPLACE);
    const vec2s from = {{431, 287}};
    for (int kind = 0; kind < 3 * 8 * 2; kind++) {
        RgsGizmoDrag *drag = rgs_gizmo_drag_begin(scene.session, (RgsTool)(1 + kind % 3), &scene.lens,
                                                  (RgsHandle)(1 + kind / 3 % 8), from);
        if (!drag)
            continue;
        rgs_gizmo_drag_move(drag, (vec2s){{480, 250}}, kind >= 24);
        rgs_gizmo_drag_move(drag, from, kind >= 24);
        rgs_gizmo_drag_finish(drag);
        g_assert_cmpuint(steps_of(&scene), ==, 0);
    }
}

static void test_parent_and_child(const void *is_awkward)
{
    const Scene scene = start_case(is_awkward);
    const vec3s child = place_of(&scene, scene.child);
    select_also(&scene, scene.child);
    rgs_gizmo_drag_finish(pull(&scene, RGS_HANDLE_X, X, false));
    assert_vec3_near(place_of(&scene, scene.a), X, 1e-5);
    assert_vec3_near(place_of(&scene, scene.child), glms_vec3_add(child, X), 1e-5);
    assert_vec3_near(values_of(&scene, scene.child, RGS_PROPERTY_TRANSLATION), ((vec3s){{0, 0.5F, 0}}), 0);
}

static void test_snap_keeps_gaps(const void *is_awkward)
{
    Scene scene = start_case(is_awkward);
    look(&scene, 30, 25, 30);
    g_assert_cmpfloat(rgs_lens_grid_step(&scene.lens), ==, 1);
    select_also(&scene, scene.b);
    rgs_gizmo_drag_finish(pull(&scene, RGS_HANDLE_X, glms_vec3_scale(X, 0.2F), false));
    rgs_gizmo_drag_finish(pull(&scene, RGS_HANDLE_X, glms_vec3_scale(X, 1.6F), true));
    assert_vec3_near(place_of(&scene, scene.a), glms_vec3_scale(X, 2), is_awkward ? 1e-5 : 0);
    assert_vec3_near(place_of(&scene, scene.b), glms_vec3_scale(X, 2.3F), is_awkward ? 1e-5 : 0);
}

static void test_whole_turn(const void *is_awkward)
{
    Scene scene = start_case(is_awkward);
    rgs_session_set_toggle(scene.session, RGS_TOGGLE_WORLD_SPACE, false);
    const int axis = is_awkward ? 0 : 1;
    vec3s wanted = values_of(&scene, scene.a, RGS_PROPERTY_ROTATION);
    wanted.raw[axis] += 540;
    go_round(&scene, axis, 536, true);
    assert_vec3_near(values_of(&scene, scene.a, RGS_PROPERTY_ROTATION), wanted, 0);
    const RgsDocument *reopened = test_open(test_save(scene.session->document, "turned.glb"));
    assert_vec3_near(rgs_node_euler(rgs_node_get(reopened, scene.a)), wanted, 0);
}

static RgsTransform random_parent(GRand *random, bool is_even)
{
    RgsTransform parent = {.rotation = test_random_rotation(random)};
    const float size = powf(10, test_random_between(random, -3, 3));
    for (int i = 0; i < 3; i++)
        parent.scale.raw[i] = size * (g_rand_boolean(random) ? 1.0F : -1.0F) *
                              (is_even ? 1 : test_random_between(random, 0.5F, 2));
    return parent;
}

static vec3s random_angles(GRand *random)
{
    return rgs_rotation_to_euler(test_random_rotation(random), RGS_ORDER_XYZ, (vec3s){{300, 0, -300}});
}

static void test_moves_under_any_parent(void)
{
    GRand *random = test_random(1);
    for (int round = 0; round < 28; round++) {
        const Scene scene = start(random_parent(random, false), random_angles(random));
        rgs_session_set_toggle(scene.session, RGS_TOGGLE_WORLD_SPACE, round % 2);
        select_also(&scene, scene.b);
        const RgsGizmo gizmo = rgs_gizmo_place(scene.session, RGS_TOOL_MOVE, &scene.lens);
        const RgsHandle handle = (RgsHandle)(1 + round % 7);
        const int axis = rgs_handle_axis(handle);
        vec3s offset = axis < 0 ? rgs_camera_axes(&scene.lens.camera).col[1] : gizmo.axes[axis];
        if (axis >= 0 && handle > RGS_HANDLE_Z)
            offset = glms_vec3_muladds(gizmo.axes[(axis + 1) % 3], -0.4F, gizmo.axes[(axis + 2) % 3]);
        if (!rgs_gizmo_offers(&gizmo, handle))
            continue;
        rgs_gizmo_drag_finish(pull(&scene, handle, offset, false));
        assert_vec3_near(place_of(&scene, scene.a), offset, 1e-3);
        assert_vec3_near(place_of(&scene, scene.b), glms_vec3_muladds(X, 0.3F, offset), 1e-3);
    }
}

// Under uneven scale no turn is rigid, but things still go round in the ring's plane.
static void test_turns_under_any_parent(void)
{
    GRand *random = test_random(2);
    for (int round = 0; round < 48; round++) {
        const bool is_even = round % 4 < 2;
        Scene scene = start(random_parent(random, is_even), random_angles(random));
        rgs_session_set_toggle(scene.session, RGS_TOGGLE_WORLD_SPACE, round % 2);
        const vec3s normal = rgs_gizmo_place(scene.session, RGS_TOOL_ROTATE, &scene.lens).axes[round % 3];
        const vec3s before = place_of(&scene, scene.child);
        go_round(&scene, round % 3, 70, false);
        const vec3s after = place_of(&scene, scene.child);
        assert_near(glms_vec3_dot(after, normal), glms_vec3_dot(before, normal),
                    1e-4 * glms_vec3_norm(before));
        if (is_even)
            assert_vec3_near(after, glms_vec3_rotate(before, glm_rad(70), normal),
                             1e-4 * glms_vec3_norm(before));
    }
}

// From the front, the X and Y rings are lines. Their near sides follow the pointer, as the ball's does.
static void test_rings_from_their_edges(void)
{
    for (int round = 0; round < 4; round++) {
        Scene scene = start_case(NULL);
        look(&scene, 0, 0, 6);
        const int axis = round % 2;
        const vec2s from = {{400, 300}};
        vec2s to = from;
        to.raw[1 - axis] += RGS_GIZMO_SIZE * GLM_PI_4f;
        const RgsHandle handle = round < 2 ? (RgsHandle)(RGS_HANDLE_X + axis) : RGS_HANDLE_BALL;
        RgsGizmoDrag *drag = rgs_gizmo_drag_begin(scene.session, RGS_TOOL_ROTATE, &scene.lens, handle, from);
        rgs_gizmo_drag_move(drag, to, false);
        rgs_gizmo_drag_finish(drag);
        assert_vec3_near(values_of(&scene, scene.a, RGS_PROPERTY_ROTATION),
                         glms_vec3_scale(glms_mat3_identity().col[axis], 45), 0);
    }
}

static void test_turn_past_gimbal_lock(void)
{
    Scene scene = start(RGS_TRANSFORM_IDENTITY, (vec3s){{0.5F, 0, 2}});
    go_round(&scene, 1, 150, false);
    assert_vec3_near(values_of(&scene, scene.a, RGS_PROPERTY_ROTATION), ((vec3s){{0, 150, 0}}), 4);
}

// Only at gimbal lock can the outer angles not help jumping.
static void test_angles_do_not_flip(void)
{
    GRand *random = test_random(3);
    for (int round = 0; round < 20; round++) {
        const Scene scene = start(RGS_TRANSFORM_IDENTITY, random_angles(random));
        RgsGrip *grip = rgs_grip_new(scene.session, RGS_TOOL_ROTATE);
        const vec3s axis = glms_quat_rotatev(test_random_rotation(random), X);
        vec3s before = values_of(&scene, scene.a, RGS_PROPERTY_ROTATION);
        for (int degrees = 1; degrees <= 400; degrees++) {
            g_autoptr(GArray) values = rgs_grip_turn(grip, axis, (float)degrees);
            const float reach = fabsf(cosf(glm_rad(before.y))) > 0.4F ? 4 : 360;
            for (int i = 0; i < 3; i++) {
                assert_near(g_array_index(values, RgsChannelValue, i).value, before.raw[i], reach);
                before.raw[i] = g_array_index(values, RgsChannelValue, i).value;
            }
        }
        rgs_grip_free(grip);
    }
}

static void test_scale(const void *is_awkward)
{
    const Scene scene = start_case(is_awkward);
    select_also(&scene, scene.b);
    const RgsGizmo gizmo = rgs_gizmo_place(scene.session, RGS_TOOL_SCALE, &scene.lens);
    const vec2s tip = rgs_gizmo_pixel(&gizmo, gizmo.axes[1]);
    g_assert_cmpint(rgs_gizmo_handle_at(&gizmo, tip), ==, RGS_HANDLE_Y);
    RgsGizmoDrag *drag = rgs_gizmo_drag_begin(scene.session, RGS_TOOL_SCALE, &scene.lens, RGS_HANDLE_Y, tip);
    rgs_gizmo_drag_move(drag, rgs_gizmo_pixel(&gizmo, glms_vec3_scale(gizmo.axes[1], 2)), false);
    rgs_gizmo_drag_finish(drag);
    drag = rgs_gizmo_drag_begin(scene.session, RGS_TOOL_SCALE, &scene.lens, RGS_HANDLE_VIEW, gizmo.center);
    rgs_gizmo_drag_move(drag, (vec2s){{gizmo.center.x - 0.53F * RGS_GIZMO_SIZE, 0}}, true);
    rgs_gizmo_drag_finish(drag);
    assert_vec3_near(values_of(&scene, scene.a, RGS_PROPERTY_SCALE), ((vec3s){{0.5F, 1, 0.5F}}), 0);
    assert_vec3_near(values_of(&scene, scene.b, RGS_PROPERTY_SCALE), ((vec3s){{0.5F, 1, 0.5F}}), 0);
}

static void test_locks_and_keys(void)
{
    const Scene scene = start_case(NULL);
    RgsDocument *document = scene.session->document;
    const RgsChannel height = {scene.a, RGS_PROPERTY_TRANSLATION, 1};
    test_run(document, "key --clip Move --time 0 --node B");
    rgs_session_open_clip(scene.session, rgs_names_find(document, RGS_KIND_CLIP, "Move", NULL));
    rgs_gizmo_drag_finish(pull(&scene, RGS_HANDLE_ZX, (vec3s){{1, 0, 1}}, false));
    g_assert_nonnull(
        rgs_channel_curve(document, scene.session->clip, (RgsChannel){scene.a, RGS_PROPERTY_TRANSLATION, 2}));
    g_assert_null(rgs_channel_curve(document, scene.session->clip, height));

    rgs_document_begin(document);
    rgs_channel_set_flags(document, height, true, false);
    rgs_document_commit(document, "Lock", NULL);
    const RgsGizmo gizmo = rgs_gizmo_place(scene.session, RGS_TOOL_MOVE, &scene.lens);
    g_assert_true(rgs_gizmo_offers(&gizmo, RGS_HANDLE_X) && rgs_gizmo_shows(&gizmo, RGS_HANDLE_Y));
    g_assert_false(rgs_gizmo_offers(&gizmo, RGS_HANDLE_Y) || rgs_gizmo_offers(&gizmo, RGS_HANDLE_XY));
}

int main(int count, char **words)
{
    static const struct {
        const char *name;
        GTestDataFunc run;
    } cases[] = {
        {"one-step-or-none", test_one_step_or_none},
        {"interrupted", test_interrupted},
        {"axis-along-the-view", test_axis_along_the_view},
        {"back-to-the-start", test_back_to_the_start},
        {"parent-and-child", test_parent_and_child},
        {"snap-keeps-gaps", test_snap_keeps_gaps},
        {"whole-turn", test_whole_turn},
        {"scale", test_scale},
    };
    g_test_init(&count, &words, NULL);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autofree char *path =
            g_strconcat("/gizmo/", i % 2 ? "awkward/" : "plain/", cases[i / 2].name, NULL);
        g_test_add_data_func(path, i % 2 ? cases : NULL, cases[i / 2].run);
    }
    g_test_add_func("/gizmo/moves-under-any-parent", test_moves_under_any_parent);
    g_test_add_func("/gizmo/turns-under-any-parent", test_turns_under_any_parent);
    g_test_add_func("/gizmo/angles-do-not-flip", test_angles_do_not_flip);
    g_test_add_func("/gizmo/turn-past-gimbal-lock", test_turn_past_gimbal_lock);
    g_test_add_func("/gizmo/rings-from-their-edges", test_rings_from_their_edges);
    g_test_add_func("/gizmo/locks-and-keys", test_locks_and_keys);
    return g_test_run();
}
