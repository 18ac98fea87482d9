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

// RGS_NONE if the slot that was drawn is empty.
static RgsId any_node(const RgsDocument *document, GRand *random)
{
    const uint32_t slot = g_rand_int(random) % (rgs_document_slots(document, RGS_KIND_NODE) + 1);
    return rgs_node_at(document, slot) ? rgs_id_make(RGS_KIND_NODE, slot) : RGS_NONE;
}

static void edit_at_random(RgsDocument *document, GRand *random)
{
    const RgsId id = any_node(document, random), other = any_node(document, random);
    const int choice = g_rand_int_range(random, 0, 12);
    if (!id || choice == 0) {
        rgs_node_create(document, "piece", other)->rest.translation.y = 1;
    } else if (choice < 3 && id != other && !rgs_node_is_under(document, other, id)) {
        rgs_node_set_parent(document, id, other);
    } else if (choice < 6 && rgs_node_get(document, id)->children->len == 0) {
        rgs_node_set_parent(document, id, RGS_NONE);
        rgs_document_delete(document, id);
    } else if (choice == 6) {
        rgs_node_edit(document, id)->visible ^= true;
    } else if (choice == 7) {
        const float weight = test_random_between(random, 0, 1);
        GArray *weights = g_array_set_size(rgs_node_edit(document, id)->weights, 0);
        g_array_append_vals(weights, &weight, g_rand_boolean(random) ? 1 : 0);
    } else {
        rgs_node_edit(document, id)->rest.rotation = test_random_rotation(random);
    }
}

static void assert_same_slot(const RgsPose *pose, const RgsPose *fresh, uint32_t slot)
{
    g_assert_cmpuint(pose->parents[slot], ==, fresh->parents[slot]);
    g_assert_cmpint(pose->shown[slot], ==, fresh->shown[slot]);
    g_assert_cmpuint(pose->weight_starts[slot + 1], ==, fresh->weight_starts[slot + 1]);
    for (uint32_t i = fresh->weight_starts[slot]; i < fresh->weight_starts[slot + 1]; i++)
        g_assert_cmpfloat(pose->weights[i], ==, fresh->weights[i]);
    for (int column = 0; column < 4; column++)
        assert_near(glms_vec4_distance(pose->world[slot].col[column], fresh->world[slot].col[column]), 0,
                    1e-5);
}

static void assert_pose_is_fresh(const RgsSession *session)
{
    const RgsPose *pose = session->pose;
    g_autoptr(RgsPose) fresh = rgs_pose_new(session->document);
    rgs_pose_evaluate(fresh, session->document, session->clip, (float)session->time);
    g_assert_cmpuint(pose->slots, ==, fresh->slots);
    g_assert_cmpuint(pose->order->len, ==, fresh->order->len);
    for (uint32_t i = 0; i < fresh->order->len; i++)
        g_assert_cmpuint(rgs_ids_at(pose->order, i), ==, rgs_ids_at(fresh->order, i));
    for (uint32_t slot = 0; slot < fresh->slots; slot++)
        assert_same_slot(pose, fresh, slot);
}

static void drag_at_random(RgsSession *session, GRand *random)
{
    const RgsId id = any_node(session->document, random);
    for (int step = 0; id && step < 2; step++) {
        rgs_document_restart(session->document);
        rgs_node_edit(session->document, id)->rest.translation.x += test_random_between(random, -1, 1);
        rgs_document_preview(session->document);
        assert_pose_is_fresh(session);
    }
}

static void test_the_pose_follows_every_edit(void)
{
    GRand *random = test_random(1);
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    RgsDocument *document = session->document;
    for (int round = 0; round < 1500; round++) {
        rgs_document_begin(document);
        drag_at_random(session, random);
        for (int count = g_rand_int_range(random, 0, 4); count > 0; count--)
            edit_at_random(document, random);
        if (round % 5 == 0)
            rgs_document_rollback(document);
        else
            rgs_document_commit(document, "Edit", NULL);
        assert_pose_is_fresh(session);
        const uint32_t steps = rgs_document_steps_done(document);
        rgs_document_go_to_step(document, steps - MIN(steps, g_rand_int(random) % 4));
        assert_pose_is_fresh(session);
        rgs_document_go_to_step(document, steps);
        assert_pose_is_fresh(session);
    }
    g_assert_cmpuint(session->pose->order->len, >, 10);
}

static void test_leaving_a_clip_restores_the_rest_pose(void)
{
    g_autoptr(RgsSession) session = new_session();
    rgs_session_open_clip(session, RGS_NONE);
    rgs_session_open_clip(session, add_clip(session->document, 2, 3, 24));
    assert_pose_is_fresh(session);
    rgs_document_undo(session->document);
    g_assert_cmpuint(session->clip, ==, RGS_NONE);
    assert_pose_is_fresh(session);
    rgs_document_redo(session->document);
    assert_near(rgs_pose_position(session->pose, rgs_id_make(RGS_KIND_NODE, 1)).x, 2, 1e-6);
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
    g_test_add_func("/session/the-pose-follows-every-edit", test_the_pose_follows_every_edit);
    g_test_add_func("/session/leaving-a-clip-restores-the-rest-pose",
                    test_leaving_a_clip_restores_the_rest_pose);
    return g_test_run();
}
