// The preview panel.
#include "ui.h"

static RgsPreview *open_preview(const char *path)
{
    const RgsEditor *editor = ui_open(path);
    ui_click("Preview");
    return rgs_stage_preview(editor->stage);
}

static float gap_between_arrows(const RgsPreview *preview)
{
    return glms_vec3_distance(rgs_preview_object_arrow(preview->run).place,
                              rgs_preview_hips_arrow(preview->run).place);
}

static bool has_gone_together(const RgsPreview *preview, float distance)
{
    g_assert_cmpfloat(gap_between_arrows(preview), <, 0.001);
    return preview->run->object.translation[2] > distance;
}

// The middle of the pixels of that colour, of which there must be some.
static vec2s find_color(cairo_surface_t *picture, uint32_t color)
{
    vec3s sum = glms_vec3_zero();
    for (int y = 0; y < cairo_image_surface_get_height(picture); y++) {
        const uint32_t *row = (const uint32_t *)(cairo_image_surface_get_data(picture) +
                                                 (ptrdiff_t)y * cairo_image_surface_get_stride(picture));
        for (int x = 0; x < cairo_image_surface_get_width(picture); x++) {
            if ((row[x] & 0xFCFCFC) == (color & 0xFCFCFC))
                sum = glms_vec3_add(sum, (vec3s){{(float)x, (float)y, 1}});
        }
    }
    g_assert_cmpfloat(sum.z, >, 10);
    return (vec2s){{sum.x / sum.z, sum.y / sum.z}};
}

static void test_limp(void)
{
    const RgsPreview *preview = open_preview(ui_demo_file("hero.glb"));
    ui_click("Limp");
    cairo_surface_t *editing = ui_picture("viewport", "preview-idle");
    ui_click("preview-play");
    ui_wait_until(has_gone_together(preview, 2));
    ui_click("preview-play");
    g_assert_false(preview->is_playing);
    const vec2s followed = find_color(ui_picture("viewport", "preview-limp"), 0x338CFF);
    assert_near(followed.x / ui_bounds("viewport").size.width, 0.5, 0.1);

    ui_click("preview-follow");
    g_assert_false(preview->session->toggles[RGS_TOGGLE_FOLLOW]);
    ui_click("preview-follow");
    ui_click("preview-z");
    const float ahead = preview->run->object.translation[2];
    ui_click("preview-play");
    ui_wait_until(gap_between_arrows(preview) > 0.5F);
    ui_click("preview-play");
    ui_picture("viewport", "preview-apart");
    assert_near(preview->run->object.translation[2], ahead, 0.1);

    ui_click("preview-stop");
    g_assert_cmpfloat(ui_difference(editing, ui_picture("viewport", "preview-stopped")), <, 0.0002);
    g_assert_false(rgs_session_is_modified(preview->session));
    ui_wait_until(ui_is_asleep());
}

static void slide(const char *target, float share)
{
    ui_drag(ui_point(target, 0.5F, 0.5F), ui_point(target, share, 0.5F), 1, NULL);
}

static void test_blend(void)
{
    const RgsPreview *preview = open_preview(ui_demo_file("hero.glb"));
    ui_choose("preview-add", "Turn");
    ui_choose("preview-add", "Limp");
    ui_click("preview-mirror-1");
    slide("preview-fade", 0.25F);
    assert_near(preview->settings.fade, 0.5, 0.11);
    ui_click("preview-fade-1");
    ui_wait_until(preview->run->object.translation[0] < -1);
    g_assert_cmpfloat(rgs_preview_weight(preview, 0), ==, 0);

    ui_click("preview-sync");
    slide("preview-weight-1", -1);
    slide("preview-weight-0", 2);
    slide("preview-weight-2", 0.51F);
    assert_near(rgs_preview_weight(preview, 2), 0.5, 0.1);
    ui_click("preview-play");
    ui_move(ui_point("viewport", 0.1F, 0.5F));
    ui_picture("viewport", "preview-blend");
    ui_click("preview-remove-1");
    g_assert_cmpuint(preview->clip_count, ==, 2);
    assert_near(rgs_preview_weight(preview, 1), 0.5, 0.1);
    g_assert_false(gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(ui_find("preview-mirror-1"))));

    ui_click("History");
    g_assert_null(preview->run);
}

static void test_once_backwards(void)
{
    const RgsPreview *preview = open_preview(ui_demo_file("hero.glb"));
    ui_click("preview-loop");
    slide("preview-speed", -1);
    g_assert_nonnull(ui_peek("-2.0×"));
    ui_click("preview-play");
    ui_wait_until(preview->run && !preview->is_playing);
    assert_near(preview->run->object.translation[2], -1.3, 0.001);
    ui_click_at(ui_point("ruler", 0.5F, 0.8F), 1, NULL);
    g_assert_null(preview->run);
}

static void test_space_in_a_small_window(void)
{
    const RgsPreview *preview = open_preview(ui_demo_file("hero.glb"));
    gtk_window_set_default_size(ui_front_window(), 1280, 720);
    ui_wait_until(gtk_widget_get_width(GTK_WIDGET(ui_front_window())) == 1280);
    ui_choose("preview-add", "Turn");
    ui_choose("preview-add", "Limp");
    ui_press("space");
    g_assert_true(preview->is_playing && !preview->session->is_playing);
    ui_wait_until(preview->run->object.translation[2] > 1);
    ui_press("space");
    g_assert_true(preview->run && !preview->is_playing);
    ui_picture("viewport", "preview-small");
    const graphene_rect_t last = ui_bounds("preview-remove-2");
    g_assert_cmpfloat(last.origin.y + last.size.height, <=, ui_bounds("preview-readout").origin.y);

    ui_click("play");
    g_assert_true(preview->session->is_playing && !preview->run);
    ui_press("space");
    g_assert_true(!preview->session->is_playing && !preview->run);
    ui_click("History");
    ui_press("space");
    g_assert_true(preview->session->is_playing && !preview->run);
    ui_press("space");
    ui_click("Preview");
    ui_fill("outliner-filter", " ");
    g_assert_null(preview->run);
}

static void test_real_rig(void)
{
    const char *path = test_asset("characters/mesh2motion_human.glb");
    if (!path)
        return;
    const RgsPreview *preview = open_preview(path);
    ui_click("preview-add");
    ui_picture("viewport", "preview-menu");
    ui_press("Up");
    ui_press("Return");
    ui_wait_until(preview->clip_count == 2);
    ui_click("preview-fade-1");
    ui_wait_until(rgs_player_playback(preview->run->player, preview->clips[1].playback).time > 0.2F);
    ui_click("preview-play");
    ui_picture("viewport", "preview-real");
    g_assert_cmpfloat(gap_between_arrows(preview), <, 0.5);
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/preview/limp", test_limp);
    g_test_add_func("/preview/blend", test_blend);
    g_test_add_func("/preview/once-backwards", test_once_backwards);
    g_test_add_func("/preview/space-in-a-small-window", test_space_in_a_small_window);
    g_test_add_func("/preview/real-rig", test_real_rig);
    return ui_run();
}
