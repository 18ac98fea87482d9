#include "support/edits.h"

#include "tools/gesture.h"
#include "tools/jobs.h"
#include "tools/selection.h"
#include "tools/stage.h"

typedef struct Fixture {
    RgsSession *session;
    RgsStage *stage;
    RgsPreview *preview;
} Fixture;

static RgsId clip(const Fixture *fixture, const char *name)
{
    return test_find(fixture->session->document, RGS_KIND_CLIP, name);
}

static void run_line(const Fixture *fixture, const char *line)
{
    g_assert_true(rgs_job_run_line(fixture->session, line, NULL));
}

static void set_up(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    fixture->session = rgs_session_new((RgsReadOptions){0});
    fixture->stage = rgs_stage_new(fixture->session);
    fixture->preview = rgs_stage_preview(fixture->stage);
    g_assert_true(rgs_job_open(fixture->session, test_demo_file("hero.glb")));
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    rgs_stage_free(fixture->stage);
    rgs_session_unref(fixture->session);
}

// Gives the widest gap between the arrows meanwhile.
static float play_frames(RgsPreview *preview, int count)
{
    float widest = 0;
    for (int frame = 0; frame < count; frame++) {
        rgs_preview_advance(preview, 1 / 30.0);
        widest = fmaxf(widest, glms_vec3_distance(rgs_preview_object_arrow(preview->run).place,
                                                  rgs_preview_hips_arrow(preview->run).place));
    }
    return widest;
}

// The limp takes 0.84 m in 44 frames.
static void test_limp(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    RgsPreview *preview = fixture->preview;
    rgs_session_open_clip(fixture->session, clip(fixture, "Limp"));
    rgs_preview_set_playing(preview, true);
    const vec3s target = rgs_stage_view(fixture->stage).camera.target;
    g_assert_cmpfloat(play_frames(preview, 440), <, 0.001);
    assert_near(preview->run->object.translation[2], 8.4, 0.001);
    assert_near(rgs_stage_view(fixture->stage).camera.target.z - target.z, 8.4, 0.001);
    g_assert_false(rgs_session_is_modified(fixture->session));

    run_line(fixture, "root-motion");
    rgs_session_set_toggle(fixture->session, RGS_TOGGLE_FOLLOW, false);
    g_assert_cmpfloat(play_frames(preview, 44), <, 0.001);
    assert_near(preview->run->object.translation[2], 9.24, 0.001);
    assert_near(rgs_stage_view(fixture->stage).camera.target.z - target.z, 8.4, 0.001);

    RgsPreviewSettings settings = preview->settings;
    settings.flags = RGS_MOTION_X;
    rgs_preview_configure(preview, settings);
    g_assert_cmpfloat(play_frames(preview, 44), >, 0.75);
}

static void test_camera_glides(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    RgsPreview *preview = fixture->preview;
    rgs_session_open_clip(fixture->session, clip(fixture, "Limp"));
    rgs_preview_set_playing(preview, true);
    const vec3s start = rgs_stage_view(fixture->stage).camera.target;
    float widest = 0;
    for (int frame = 1; frame <= 88; frame++) {
        play_frames(preview, 1);
        const vec3s even = {.z = 0.84F * (float)frame / 44};
        assert_vec3_near(rgs_stage_view(fixture->stage).camera.target, glms_vec3_add(start, even), 0.001);
        widest = fmaxf(widest, glms_vec3_distance(rgs_preview_object_arrow(preview->run).place, even));
    }
    g_assert_cmpfloat(widest, >, 0.03);
}

static void test_shows_the_clip(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    RgsSession *session = fixture->session;
    run_line(fixture, "key --clip Wave --node hand_L --channel visibility --time 0 --value 0");
    rgs_session_open_clip(session, clip(fixture, "Wave"));
    rgs_session_go_to_frame(session, 45);
    rgs_preview_configure(fixture->preview, (RgsPreviewSettings){.speed = 1});
    rgs_preview_set_playing(fixture->preview, true);
    play_frames(fixture->preview, 45);
    const RgsPose *shown = fixture->preview->run->pose, *edited = session->pose;
    for (uint32_t slot = 0; slot < edited->slots; slot++) {
        assert_near(glms_vec4_distance(shown->world[slot].col[3], edited->world[slot].col[3]), 0, 1e-3);
        g_assert_true(shown->shown[slot] == edited->shown[slot]);
    }
    for (uint32_t i = 0; i < edited->weight_starts[edited->slots]; i++)
        assert_near(shown->weights[i], edited->weights[i], 1e-3);

    play_frames(fixture->preview, 46);
    g_assert_false(fixture->preview->is_playing);
    rgs_preview_set_playing(fixture->preview, true);
    play_frames(fixture->preview, 10);
    g_assert_true(fixture->preview->is_playing);
}

static void test_fades_through_edits(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    RgsPreview *preview = fixture->preview;
    rgs_preview_add(preview, clip(fixture, "Turn"));
    rgs_preview_set_mirrored(preview, 1, true);
    rgs_preview_set_playing(preview, true);
    rgs_preview_fade_to(preview, 1);
    play_frames(preview, 3);
    assert_near(rgs_preview_weight(preview, 1), 1 / 3.0, 1e-5);
    run_line(fixture, "event add --clip Turn --name foot_l --time 3");
    assert_near(rgs_preview_weight(preview, 1), 1 / 3.0, 1e-5);
    play_frames(preview, 90);
    g_assert_cmpstr(preview->run->event, ==, "foot_r");
    g_assert_cmpfloat(preview->run->turn_speed, <, -10);

    run_line(fixture, "clip delete --clip Turn");
    g_assert_cmpuint(preview->clip_count, ==, 1);
    play_frames(preview, 90);
    assert_near(preview->run->speed, 1.3 * 30 / 32, 0.05);
    rgs_preview_remove(preview, 0);
    g_assert_null(preview->run);
}

static void test_editing_stops_it(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    RgsSession *session = fixture->session;
    for (int way = 0; way < 4; way++) {
        rgs_preview_set_playing(fixture->preview, true);
        g_assert_false(session->is_playing);
        const RgsId hand = test_find(session->document, RGS_KIND_NODE, "hand_L");
        rgs_selection_change(session, &hand, 1, rgs_select_mode_for(false, false));
        g_assert_nonnull(fixture->preview->run);
        if (way == 0)
            rgs_session_step_frames(session, 1);
        if (way == 1)
            rgs_session_set_playing(session, true);
        if (way == 2 && rgs_gesture_begin(session))
            rgs_gesture_show(session);
        if (way == 3)
            rgs_job_open_demo(session);
        g_assert_null(fixture->preview->run);
    }
}

static void test_any_order(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    static const char *const lines[] = {"clip delete --clip Walk", "clip new", "delete --node hips",
                                        "delete --node hand_L",    "add",      "clip duplicate --clip Limp"};
    RgsPreview *preview = fixture->preview;
    GRand *random = test_random(5);
    for (int round = 0; round < 300; round++) {
        const uint32_t kind = g_rand_int(random) % 12, index = g_rand_int(random) % 6;
        const float number = test_random_between(random, 0, 1);
        g_autoptr(GError) error = NULL;
        if (kind == 0)
            rgs_job_run_line(fixture->session, lines[index], &error);
        else if (kind <= 2)
            rgs_job_undo(fixture->session);
        else if (kind == 3)
            rgs_preview_add(preview, rgs_id_make(RGS_KIND_CLIP, index));
        else if (kind == 4)
            rgs_preview_remove(preview, index);
        else if (kind == 5)
            rgs_preview_fade_to(preview, index / 2);
        else if (kind == 6)
            rgs_preview_set_mirrored(preview, index / 2, true);
        else if (kind == 7)
            rgs_preview_set_weight(preview, index / 2, number);
        else if (kind == 8)
            rgs_preview_configure(
                preview, (RgsPreviewSettings){3 * index, 1 - 2 * number, number, index % 2, index > 2});
        else if (kind == 9)
            rgs_session_open_neighbour(fixture->session, index % 2 ? 1 : -1);
        else
            rgs_preview_set_playing(preview, index > 0);
        rgs_preview_advance(preview, number);
        rgs_draw_list_free(rgs_stage_draw(fixture->stage));
        g_assert_true(isfinite(glms_vec3_norm(rgs_stage_view(fixture->stage).camera.target)));
    }
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add("/preview/limp", Fixture, NULL, set_up, test_limp, tear_down);
    g_test_add("/preview/camera-glides", Fixture, NULL, set_up, test_camera_glides, tear_down);
    g_test_add("/preview/shows-the-clip", Fixture, NULL, set_up, test_shows_the_clip, tear_down);
    g_test_add("/preview/fades-through-edits", Fixture, NULL, set_up, test_fades_through_edits, tear_down);
    g_test_add("/preview/editing-stops-it", Fixture, NULL, set_up, test_editing_stops_it, tear_down);
    g_test_add("/preview/any-order", Fixture, NULL, set_up, test_any_order, tear_down);
    return g_test_run();
}
