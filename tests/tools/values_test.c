#include "document/keying.h"
#include "support/files.h"
#include "support/support.h"
#include "tools/jobs.h"
#include "tools/selection.h"
#include "tools/values.h"

static const RgsId nodes[] = {(RGS_KIND_NODE + 1) << RGS_SLOT_BITS,
                              ((RGS_KIND_NODE + 1) << RGS_SLOT_BITS) + 1};
static const RgsChannel across = {(RGS_KIND_NODE + 1) << RGS_SLOT_BITS, RGS_PROPERTY_TRANSLATION, 0};
static const RgsChannel turn = {(RGS_KIND_NODE + 1) << RGS_SLOT_BITS, RGS_PROPERTY_ROTATION, 1};

// With `has_clip`, a clip is open in which B is keyed at 0 and 1 s.
static RgsSession *start(bool has_clip)
{
    RgsSession *session = rgs_session_new((RgsReadOptions){0});
    g_test_queue_destroy((GDestroyNotify)rgs_session_unref, session);
    RgsDocument *document = test_open(test_write_json(
        "plain.gltf",
        "{'asset':{'version':'2.0'},'nodes':[{'name':'A','translation':[0.1,0,0]},{'name':'B'}]}"));
    for (int time = 0; has_clip && time < 2; time++)
        test_run(document, "key --clip Move --time %d --node B", time);
    g_assert_true(rgs_job_open(session, test_save(document, "start.gltf")));
    return session;
}

static const GArray *one(RgsChannel channel, float value)
{
    GArray *values = rgs_channel_values_new();
    g_test_queue_destroy((GDestroyNotify)g_array_unref, values);
    rgs_channel_values_put(values, (RgsChannelValue){channel, value});
    return values;
}

static RgsGesture drag(RgsSession *session, RgsChannel channel, float to)
{
    const RgsGesture gesture = rgs_gesture_begin(session);
    for (int move = 1; move <= 100; move++)
        rgs_values_preview(session, gesture, one(channel, to * (float)move / 100));
    return gesture;
}

static void test_a_drag_is_one_step_or_none(void)
{
    for (int mode = 0; mode < 3; mode++) {
        RgsSession *session = start(mode > 0);
        rgs_session_set_toggle(session, RGS_TOGGLE_AUTO_KEY, mode == 1);
        RgsGesture gesture = drag(session, across, 5);
        g_assert_cmpfloat(rgs_pose_position(session->pose, nodes[0]).x, ==, 5);
        rgs_values_finish(session, gesture, "Move", one(across, 0.1F));
        gesture = drag(session, across, 5);
        g_assert_true(rgs_gesture_cancel(session));
        rgs_values_finish(session, gesture, "Move", one(across, 5));
        g_assert_null(rgs_job_undo_label(session));
        g_assert_cmpfloat(rgs_pose_position(session->pose, nodes[0]).x, ==, 0.1F);

        rgs_values_finish(session, drag(session, across, 5), "Move", one(across, 5));
        g_assert_cmpint(rgs_session_is_modified(session), ==, mode < 2);
        rgs_job_undo(session);
        g_assert_null(rgs_job_undo_label(session));
        g_assert_cmpfloat(rgs_pose_position(session->pose, nodes[0]).x, ==, 0.1F);
        rgs_job_redo(session);
        g_assert_cmpfloat(rgs_pose_position(session->pose, nodes[0]).x, ==, 5);
    }
}

static void test_a_new_selection_ends_the_drag(void)
{
    RgsSession *session = start(false);
    const RgsGesture gesture = drag(session, across, 5);
    rgs_selection_change(session, &nodes[1], 1, RGS_SELECT_REPLACE);
    rgs_values_preview(session, gesture, one(across, 6));
    rgs_values_finish(session, gesture, "Move", one(across, 6));
    g_assert_cmpfloat(rgs_values_get(session, across), ==, 0.1F);
    g_assert_false(rgs_session_is_modified(session));
}

static void test_an_unkeyed_pose_lasts_until_keyed_or_left(void)
{
    RgsSession *session = start(true);
    rgs_session_set_toggle(session, RGS_TOGGLE_AUTO_KEY, false);
    rgs_values_set(session, "Turn", one(turn, 450));
    rgs_values_set(session, "Move", one(across, 2));
    g_assert_cmpint(rgs_values_state(session, turn), ==, RGS_CHANNEL_UNKEYED);
    assert_near(rgs_pose_world(session->pose, nodes[0]).col[2].x, 1, 1e-6);
    assert_same_bytes(test_save(session->document, "unkeyed.gltf"), session->path);
    g_autoptr(GArray) channels = g_array_append_val(rgs_channels_new(), turn);
    rgs_values_key(session, "Key", channels);
    g_assert_cmpstr(rgs_document_step(session->document, 0)->recipe, ==,
                    "key --clip Move --time 0 --node A --channel rotate.y --value 450");
    g_assert_cmpint(rgs_values_state(session, turn), ==, RGS_CHANNEL_KEYED_HERE);
    g_assert_cmpfloat(rgs_values_get(session, across), ==, 2);
    rgs_session_go_to_frame(session, 5);
    g_assert_cmpint(rgs_values_state(session, turn), ==, RGS_CHANNEL_ANIMATED);
    g_assert_cmpfloat(rgs_values_get(session, across), ==, 0.1F);
}

static void test_keying_makes_and_opens_a_clip(void)
{
    RgsSession *session = start(false);
    rgs_selection_change(session, nodes, 2, RGS_SELECT_REPLACE);
    rgs_highlights_set(session, (const char *const[]){"translate.x"}, 1);
    g_autoptr(GArray) channels = rgs_selection_channels(session, true);
    rgs_values_key(session, "Key", channels);
    g_assert_cmpuint(rgs_clip_get(session->document, session->clip)->tracks->len, ==, 2);
    g_assert_null(rgs_channel_curve(session->document, session->clip, turn));
    rgs_job_undo(session);
    g_assert_cmpuint(session->clip, ==, RGS_NONE);
}

static void test_selection_modes(void)
{
    RgsSession *session = start(false);
    rgs_selection_change(session, nodes, 2, RGS_SELECT_REPLACE);
    rgs_selection_change(session, nodes, 1, RGS_SELECT_ADD);
    g_assert_true(session->selection->len == 2 && rgs_selection_lead(session) == nodes[0]);
    rgs_selection_change(session, nodes, 1, RGS_SELECT_REMOVE);
    rgs_selection_change(session, nodes, 2, RGS_SELECT_TOGGLE);
    g_assert_true(session->selection->len == 1 && rgs_selection_lead(session) == nodes[0]);
}

static void test_set_and_get_explain_mistakes(void)
{
    static const char *const cases[][2] = {
        {"set --node A --channel translate.w --value 1", "did you mean 'translate.x'"},
        {"set --node A --channel tx", "--value or --by"},
        {"set --node A --channel tx --value 1,5", "A.translate.x: '1,5' is not a number"},
        {"set --node A --channel visibility --value maybe", "off, on"},
        {"set --node A --channel tx --channel ty --channel tz --value 1 --value 2", "one for each"},
        {"get --node A --time 1", "--time needs --clip"},
        {"key --clip @4 --time 0 --node A", "no clip '@4'"},
    };
    RgsDocument *document = start(false)->document;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(test_try(document, cases[i][0], &error));
        assert_error_holds(error, cases[i][1]);
    }
    test_run(document, "set --node A --node B --channel tx --by 2");
    g_assert_cmpstr(
        test_json_at(test_run(document, "get --node B --node A --channel tx")->json, "values/1/value"), ==,
        "2.1");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/values/a-drag-is-one-step-or-none", test_a_drag_is_one_step_or_none);
    g_test_add_func("/values/a-new-selection-ends-the-drag", test_a_new_selection_ends_the_drag);
    g_test_add_func("/values/an-unkeyed-pose-lasts-until-keyed-or-left",
                    test_an_unkeyed_pose_lasts_until_keyed_or_left);
    g_test_add_func("/values/keying-makes-and-opens-a-clip", test_keying_makes_and_opens_a_clip);
    g_test_add_func("/values/selection-modes", test_selection_modes);
    g_test_add_func("/values/set-and-get-explain-mistakes", test_set_and_get_explain_mistakes);
    return g_test_run();
}
