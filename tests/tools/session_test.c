#include "support/support.h"

#include "document/keying.h"
#include "tools/jobs.h"
#include "tools/time_axis.h"

static RgsId add_clip(RgsDocument *document, float start, uint32_t key_count, float rate)
{
    g_autofree float *times = g_new(float, key_count);
    g_autofree vec3s *values = g_new0(vec3s, key_count);
    for (uint32_t key = 0; key < key_count; key++)
        values[key].x = times[key] = start + (float)key / rate;
    rgs_document_begin(document);
    const RgsId node = rgs_node_create(document, "mover", RGS_NONE)->object.id;
    RgsClip *clip = rgs_clip_add(document, "Move");
    rgs_clip_put_track(clip, rgs_track_make(node, RGS_PROPERTY_TRANSLATION, RGS_INTERPOLATION_LINEAR,
                                            key_count, 3, times, values->raw));
    const RgsId id = clip->object.id;
    rgs_document_commit(document, "Add Clip", NULL);
    return id;
}

// Its one clip runs from 1 s to 3 s at 24 frames a second, with the first node at x = time.
static RgsSession *new_session(void)
{
    RgsSession *session = rgs_session_new((RgsReadOptions){0});
    RgsDocument *document = rgs_document_new();
    add_clip(document, 1, 49, 24);
    rgs_document_forget_history(document);
    rgs_session_replace(session, document, "move.glb");
    return session;
}

static float mover_x(const RgsSession *session)
{
    return rgs_pose_position(session->pose, rgs_id_make(RGS_KIND_NODE, 0)).x;
}

static void test_playback(void)
{
    g_autoptr(RgsSession) session = new_session();
    rgs_session_advance(session, 0.5);
    assert_near(mover_x(session), 1, 0);
    rgs_session_set_playing(session, true);
    rgs_session_advance(session, 20.51);
    assert_near(mover_x(session), 1.51, 1e-6);
    rgs_session_set_playing(session, false);
    assert_near(mover_x(session), 1.5, 1e-6);
    rgs_session_step_frames(session, -13);
    g_assert_cmpint(rgs_session_frame(session), ==, 72);
    rgs_session_go_to_frame(session, -5);
    assert_near(session->time, 1, 0);
    g_assert_false(rgs_session_is_modified(session));

    rgs_session_set_playing(session, true);
    rgs_session_open_neighbour(session, -1);
    rgs_session_step_frames(session, 1);
    g_assert_false(session->clip || session->is_playing);
    assert_near(mover_x(session), 0, 0);
}

static void test_undo_of_the_open_clip(void)
{
    g_autoptr(RgsSession) session = new_session();
    const RgsId before = add_clip(session->document, 0, 11, 30);
    rgs_session_open_clip(session, before);
    const RgsId added = add_clip(session->document, 0, 121, 60);
    rgs_session_open_clip(session, added);
    rgs_session_go_to_frame(session, 100);
    rgs_job_undo(session);
    g_assert_cmpuint(session->clip, ==, before);
    g_assert_cmpint(rgs_session_frame(session), ==, 10);
    g_assert_cmpuint(session->pose->slots, ==, 2);
    rgs_job_redo(session);
    g_assert_cmpuint(session->clip, ==, added);
    rgs_job_undo(session);
    rgs_job_undo(session);
    g_assert_cmpuint(session->clip, ==, rgs_id_make(RGS_KIND_CLIP, 0));
    g_assert_false(rgs_session_is_modified(session));
    g_assert_null(rgs_job_undo_label(session));
    g_assert_cmpstr(rgs_job_redo_label(session), ==, "Add Clip");
}

static void count_call(void *calls, G_GNUC_UNUSED RgsChange changes)
{
    ++*(int *)calls;
}

static void test_listeners_hear_only_their_changes(void)
{
    g_autoptr(RgsSession) session = new_session();
    int calls = 0;
    rgs_session_listen(session, RGS_CHANGED_CONTENT | RGS_CHANGED_CLIP, count_call, &calls);
    rgs_session_step_frames(session, 1);
    add_clip(session->document, 0, 2, 30);
    g_assert_cmpint(calls, ==, 1);
    rgs_session_unlisten(session, count_call, &calls);
    rgs_job_undo(session);
    g_assert_cmpint(calls, ==, 1);
}

static void test_failures_keep_everything(void)
{
    g_autoptr(RgsSession) session = new_session();
    add_clip(session->document, 0, 2, 30);
    const RgsDocument *document = session->document;
    g_assert_false(rgs_job_open(session, test_scratch("absent\xff.glb")));
    g_assert_true(g_utf8_validate(session->notice, -1, NULL));
    g_assert_false(rgs_job_save(session, test_scratch("model.txt")));
    g_assert_cmpint(session->notice_level, ==, RGS_NOTICE_ERROR);
    g_assert_true(session->document == document && rgs_session_is_modified(session));
    g_assert_cmpstr(session->path, ==, "move.glb");
}

static void test_frames(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    static const int rates[][2] = {{24, 24}, {25, 25}, {30, 30}, {60, 60}, {15, 30}, {12, 24}, {37, 30}};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        const RgsId clip = add_clip(document, 0, 20, (float)rates[i][0]);
        g_assert_cmpfloat(rgs_frames_of_clip(rgs_clip_get(document, clip), NULL).rate, ==, rates[i][1]);
    }
    const RgsFrames hundred = {{1, 5}, 25, 25, 125, false};
    g_assert_cmpint(rgs_axis_mark_step(&(RgsTimeAxis){1, 5, 1000}, &hundred, 7), ==, 1);
    g_assert_cmpint(rgs_axis_mark_step(&(RgsTimeAxis){1, 5, 1000}, &hundred, 44), ==, 5);
    g_assert_cmpint(rgs_axis_mark_step(&(RgsTimeAxis){1, 5, 250}, &hundred, 44), ==, 20);

    const RgsFrames endless =
        rgs_frames_of_clip(rgs_clip_get(document, add_clip(document, -1e30F, 3, 1e-30F)), NULL);
    const RgsTimeAxis axis = {endless.range.start, endless.range.end, 1000};
    g_assert_cmpint((endless.last - endless.first) / rgs_axis_mark_step(&axis, &endless, 7), <, 1000);
}

static void test_a_long_clip_is_prepared_as_it_opens(void)
{
    g_autoptr(RgsSession) session = new_session();
    const RgsId clip = add_clip(session->document, 0, 30000, 30);
    g_assert_cmpuint(rgs_keying_backlog(session->document, clip), ==, 30000);
    rgs_session_open_clip(session, clip);
    g_assert_cmpuint(rgs_keying_backlog(session->document, clip), ==, 0);
    const RgsChannel channel = {rgs_id_make(RGS_KIND_NODE, 1), RGS_PROPERTY_TRANSLATION, 0};
    assert_near(rgs_channel_value(session->document, clip, 500, channel), 500, 1e-3);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/session/playback", test_playback);
    g_test_add_func("/session/undo-of-the-open-clip", test_undo_of_the_open_clip);
    g_test_add_func("/session/listeners-hear-only-their-changes", test_listeners_hear_only_their_changes);
    g_test_add_func("/session/failures-keep-everything", test_failures_keep_everything);
    g_test_add_func("/session/frames", test_frames);
    g_test_add_func("/session/a-long-clip-is-prepared-as-it-opens", test_a_long_clip_is_prepared_as_it_opens);
    return g_test_run();
}
