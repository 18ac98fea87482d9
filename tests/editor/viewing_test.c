// Looking at a character: clips, playback and the camera.
#include "ui.h"

#include "document/names.h"

// Shares of the viewport's pixels.
static const double visible_change = 0.002;
static const double no_change = 0.0002;

static RgsId clip_named(const RgsEditor *editor, const char *name)
{
    return rgs_names_find(editor->session->document, RGS_KIND_CLIP, name, NULL);
}

static void test_clips(void)
{
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "hero.glb - Rigstep");
    g_assert_cmpuint(editor->session->clip, ==, clip_named(editor, "Walk"));
    cairo_surface_t *walk = ui_picture("viewport", "walk");
    g_assert_cmpfloat(ui_light_share(walk), >, 0.01);

    ui_click("Rest Pose");
    g_assert_cmpuint(editor->session->clip, ==, RGS_NONE);
    g_assert_false(gtk_widget_is_sensitive(ui_find("play")));
    g_assert_cmpfloat(ui_difference(walk, ui_picture("viewport", "rest")), >, visible_change);
    ui_click("Wave");
    g_assert_cmpuint(editor->session->clip, ==, clip_named(editor, "Wave"));
    for (int i = 0; i < 3; i++)
        ui_press("Page_Up");
    g_assert_cmpfloat(ui_difference(walk, ui_picture("viewport", "walk-again")), <, no_change);
}

static void test_scrub(void)
{
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    const RgsSession *session = editor->session;
    cairo_surface_t *start = ui_picture("viewport", "start");
    ui_move(ui_point("ruler", 0.1F, 0.5F));
    ui_hold(1);
    ui_move(ui_point("ruler", 0.5F, -3));
    assert_near(rgs_session_frame(session), session->frames.last / 2.0, 0.5);
    g_assert_cmpfloat(ui_difference(start, ui_picture("viewport", "scrubbed")), >, visible_change);
    ui_move(ui_point("ruler", 1.02F, 0.5F));
    ui_release(1);
    g_assert_cmpfloat(session->time, ==, session->frames.range.end);

    ui_press("Right");
    g_assert_cmpint(rgs_session_frame(session), ==, 0);
    ui_click("next-frame");
    g_assert_cmpstr(ui_text("time-frame"), ==, "1");
    g_assert_cmpstr(gtk_window_get_title(editor->window), ==, "hero.glb - Rigstep");
}

static void test_play_then_sleep(void)
{
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    const RgsSession *session = editor->session;
    ui_click("Wave");
    cairo_surface_t *start = ui_picture("viewport", "wave");
    ui_press("space");
    g_assert_true(session->is_playing);
    ui_wait_until(ui_difference(start, ui_picture("viewport", "playing")) > visible_change);
    ui_click("play");
    g_assert_false(session->is_playing);
    ui_wait_until(ui_is_asleep());
}

static void test_camera(void)
{
    const RgsEditor *editor = ui_open(ui_demo_file("hero.glb"));
    const RgsCamera first = rgs_stage_camera(editor->stage);
    cairo_surface_t *framed = ui_picture("viewport", "framed");
    const graphene_point_t middle = ui_point("viewport", 0.5F, 0.5F);
    const graphene_point_t right = {middle.x + 150, middle.y};

    ui_drag(middle, right, 2, "shift");
    g_assert_cmpfloat(glms_vec3_distance(rgs_stage_camera(editor->stage).target, first.target), >, 0.3);
    ui_wheel("viewport", 3);
    g_assert_cmpfloat(rgs_stage_camera(editor->stage).distance, >, first.distance * 1.2);
    g_assert_cmpfloat(ui_light_share(ui_picture("viewport", "away")), <, ui_light_share(framed) * 0.8);
    ui_press("f");
    g_assert_cmpfloat(ui_difference(framed, ui_picture("viewport", "reframed")), <, no_change);

    ui_drag(middle, right, 1, "alt");
    assert_near(rgs_stage_camera(editor->stage).yaw, first.yaw - 60, 1);
    g_assert_cmpfloat(ui_difference(framed, ui_picture("viewport", "orbited")), >, visible_change);
    ui_drag(right, middle, 2, NULL);
    assert_near(rgs_stage_camera(editor->stage).yaw, first.yaw, 1);
    ui_drag(middle, right, 3, "alt");
    g_assert_cmpfloat(rgs_stage_camera(editor->stage).distance, <, first.distance * 0.8);
}

static void test_toggles(void)
{
    ui_open(ui_demo_file("hero.glb"));
    cairo_surface_t *plain = ui_picture("viewport", "plain");
    ui_click("View");
    ui_picture("editor", "view-menu");
    ui_click("Bones");
    g_assert_false(gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(ui_find("bones"))));
    g_assert_cmpfloat(ui_difference(plain, ui_picture("viewport", "hidden-bones")), >, visible_change);
    ui_press("b");
    g_assert_cmpfloat(ui_difference(plain, ui_picture("viewport", "bones")), <, no_change);
    ui_press("p");
    cairo_surface_t *no_path = ui_picture("viewport", "no-path");
    g_assert_cmpfloat(ui_difference(plain, no_path), >, no_change);
    ui_press("g");
    g_assert_cmpfloat(ui_difference(no_path, ui_picture("viewport", "no-grid")), >, visible_change);
}

static void test_long_clip_list(void)
{
    const char *path = test_asset("characters/kaykit_knight.glb");
    if (!path)
        return;
    const RgsEditor *editor = ui_open(path);
    ui_choose("Clip", "Mirror Clip…");
    ui_click("Apply");
    g_autofree char *name = rgs_names_label(editor->session->document, editor->session->clip);
    g_assert_cmpfloat(ui_light_share(ui_picture("viewport", "knight")), >, 0.005);
    const graphene_rect_t list = ui_bounds("clip-list");
    const graphene_rect_t row = ui_bounds(name);
    g_assert_true(graphene_rect_contains_rect(&list, &row));
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/viewing/clips", test_clips);
    g_test_add_func("/viewing/scrub", test_scrub);
    g_test_add_func("/viewing/play-then-sleep", test_play_then_sleep);
    g_test_add_func("/viewing/camera", test_camera);
    g_test_add_func("/viewing/toggles", test_toggles);
    g_test_add_func("/viewing/long-clip-list", test_long_clip_list);
    return ui_run();
}
