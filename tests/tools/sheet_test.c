// The dope sheet, and the tools for keys that it shares with the graph editor.
#include "document/keying.h"
#include "support/files.h"
#include "support/keys.h"
#include "support/support.h"
#include "tools/clip_jobs.h"
#include "tools/jobs.h"
#include "tools/key_clipboard.h"
#include "tools/key_drag.h"
#include "tools/sheet_drag.h"
#include "tools/timing.h"

// Of the keyed file, with nothing selected.
enum {
    BAR = -1,
    ALL,
    A,
    A_ACROSS,
    A_TURN,
    B,
    B_ACROSS,
    BELOW
};

static RgsSheet *start(const char *path)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    g_assert_true(rgs_job_open(session, path));
    RgsSheet *sheet = rgs_sheet_new(session);
    g_test_queue_destroy((GDestroyNotify)rgs_sheet_free, sheet);
    rgs_sheet_resize(sheet, 800, 300);
    return sheet;
}

static vec2s at(const RgsSheet *sheet, int row, int frame)
{
    return (vec2s){{(float)rgs_sheet_position(sheet, frame),
                    (float)(row == BAR ? RGS_SHEET_BAR_TOP : rgs_sheet_row_top(sheet, (uint32_t)row)) + 5}};
}

static void drag(RgsSheet *sheet, vec2s from, vec2s to, RgsSelectMode mode)
{
    RgsSheetDrag *gesture = rgs_sheet_drag_begin(sheet, from, mode);
    for (int step = 1; step <= 10; step++)
        rgs_sheet_drag_move(gesture, glms_vec2_lerp(from, to, (float)step / 10));
    rgs_sheet_drag_finish(gesture);
}

static uint32_t selected(const RgsSheet *sheet)
{
    g_autoptr(GArray) set = rgs_keys_selected(sheet->session, RGS_VIEW_TIMELINE);
    return set->len;
}

static void select_node(RgsSession *session, uint32_t slot, RgsSelectMode mode)
{
    rgs_selection_change(session, &(RgsId){rgs_id_make(RGS_KIND_NODE, slot)}, 1, mode);
}

static void test_a_drag_is_one_step_or_none(void)
{
    RgsSheet *sheet = start(test_keyed_file("start.gltf"));
    RgsSession *session = sheet->session;
    for (int is_cancelled = 0; is_cancelled < 2; is_cancelled++) {
        RgsSheetDrag *gesture = rgs_sheet_drag_begin(sheet, at(sheet, A, 10), RGS_SELECT_REPLACE);
        rgs_sheet_drag_move(gesture, at(sheet, A, 20));
        assert_keys(session->document, "A", "ry", "20=40");
        g_assert_cmpuint(selected(sheet), ==, 2);
        if (is_cancelled)
            rgs_gesture_cancel(session);
        rgs_sheet_drag_move(gesture, at(sheet, A, is_cancelled ? 25 : 10));
        rgs_sheet_drag_finish(gesture);
        g_assert_null(rgs_job_undo_label(session));
        assert_keys(session->document, "A", "ry", "10=40 20=50");
    }
    drag(sheet, at(sheet, ALL, 10), at(sheet, ALL, 14), RGS_SELECT_REPLACE);
    g_assert_cmpstr(
        rgs_document_step(session->document, 0)->recipe, ==,
        "keys move --clip Move --node A --channel translate.x --channel rotate.y --time 0.33333334 --seconds 0.13333334");
    assert_keys(session->document, "A", "tx", "0=1 14=2 30=3");
    rgs_job_undo(session);
    g_assert_true(rgs_places_range(rgs_keys_marked(session)).end == 10 / 30.0F);
    rgs_job_redo(session);
    g_assert_cmpuint(selected(sheet), ==, 2);
    drag(sheet, at(sheet, A, 14), at(sheet, A, -9), RGS_SELECT_REPLACE);
    assert_keys(session->document, "A", "tx", "0=2 30=3");
}

static void test_selecting_and_scaling(void)
{
    RgsSheet *sheet = start(test_keyed_file("start.gltf"));
    drag(sheet, at(sheet, BELOW, 25), at(sheet, A_TURN, 5), RGS_SELECT_REPLACE);
    g_assert_cmpuint(selected(sheet), ==, 4);
    g_assert_cmpint(rgs_sheet_hit(sheet, at(sheet, A, 10)).mark.state, ==, RGS_MARK_PARTLY_SELECTED);
    drag(sheet, at(sheet, B, 20), at(sheet, B, 20), RGS_SELECT_REMOVE);
    drag(sheet, at(sheet, A_ACROSS, 30), at(sheet, A_ACROSS, 30), RGS_SELECT_TOGGLE);
    drag(sheet, at(sheet, BAR, 30), at(sheet, BAR, 41), RGS_SELECT_REPLACE);
    assert_keys(sheet->session->document, "A", "tx", "0=1 10=2 41=3");
    assert_keys(sheet->session->document, "A", "ry", "10=40 26=50");
    assert_keys(sheet->session->document, "B", "tx", "10=6 20=7");
    drag(sheet, at(sheet, BELOW, 50), at(sheet, BELOW, 50), RGS_SELECT_REPLACE);
    g_assert_cmpuint(selected(sheet), ==, 0);
    test_run(sheet->session->document, "channel lock --node B --channel tx");
    rgs_keys_select_all(sheet->session, RGS_VIEW_TIMELINE);
    g_assert_cmpuint(selected(sheet), ==, 5);
}

static void test_what_is_shown(void)
{
    RgsSheet *sheet = start(test_keyed_file("start.gltf"));
    RgsSession *session = sheet->session;
    g_assert_cmpuint(rgs_sheet_row_count(sheet), ==, BELOW);
    rgs_sheet_fold(sheet, ALL);
    g_assert_cmpuint(rgs_sheet_row_count(sheet), ==, 3);
    rgs_sheet_fold(sheet, A);
    select_node(session, 0, RGS_SELECT_REPLACE);
    rgs_highlights_set(session, (const char *[]){"rotate.y"}, 1);
    rgs_session_set_toggle(session, RGS_TOGGLE_SYNC_GRAPH, true);
    g_assert_cmpuint(rgs_sheet_row_count(sheet), ==, 4);
    rgs_keys_select_all(session, RGS_VIEW_TIMELINE);
    rgs_session_set_toggle(session, RGS_TOGGLE_SYNC_TIMELINE, true);
    g_assert_cmpuint(rgs_sheet_row_count(sheet), ==, 3);
    g_assert_cmpuint(selected(sheet), ==, 2);
    static const int steps[][2] = {{1, 10}, {1, 20}, {1, 10}, {-1, 20}, {-1, 10}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        rgs_keys_step(session, steps[i][0]);
        g_assert_cmpint(rgs_session_frame(session), ==, steps[i][1]);
    }
}

static void copy_all(RgsSession *session)
{
    rgs_keys_select_all(session, RGS_VIEW_TIMELINE);
    g_autoptr(GArray) set = rgs_keys_selected(session, RGS_VIEW_TIMELINE);
    rgs_keys_copy(session, set);
}

static void test_clipboard(void)
{
    RgsSheet *sheet = start(test_keyed_file("start.gltf"));
    RgsSession *session = sheet->session;
    g_assert_false(rgs_keys_paste(session));
    copy_all(session);
    rgs_session_go_to_frame(session, 40);
    g_assert_true(rgs_keys_paste(session));
    assert_keys(session->document, "B", "tx", "10=6 20=7 50=6 60=7");
    g_assert_cmpuint(selected(sheet), ==, 7);
    g_assert_cmpint(session->frames.last, ==, 70);

    select_node(session, 1, RGS_SELECT_REPLACE);
    copy_all(session);
    g_assert_true(rgs_job_open(session, test_keyed_file("other.gltf")));
    select_node(session, 0, RGS_SELECT_REPLACE);
    select_node(session, 2, RGS_SELECT_ADD);
    g_assert_true(rgs_keys_paste(session));
    assert_keys(session->document, "A", "tx", "0=6 10=7 30=3 40=6 50=7");
    assert_keys(session->document, "C", "tx", "0=6 10=7 40=6 50=7");
}

static void enter(RgsSession *session, RgsTimeField field, const char *text, const char *shown)
{
    g_assert_cmpint(rgs_timing_enter(session, field, text, NULL), ==, shown != NULL);
    g_autofree char *now = rgs_timing_text(session, field);
    if (shown)
        g_assert_cmpstr(now, ==, shown);
}

static void test_timing(void)
{
    RgsSession *session = start(test_keyed_file("start.gltf"))->session;
    enter(session, RGS_TIME_FRAME, "1e9", "60");
    enter(session, RGS_TIME_END, "*=2", "120");
    enter(session, RGS_TIME_START, "120", NULL);
    enter(session, RGS_TIME_RATE, "0", NULL);
    enter(session, RGS_TIME_RATE, "29,97", "29.97");
    rgs_job_undo(session);
    g_assert_cmpfloat(session->frames.rate, ==, 30);
    test_run(session->document, "key --clip Move --time 5 --node C");
    g_assert_cmpint(session->frames.last, ==, 150);
}

// Its one key is at 0, and it has no range of its own.
static void test_a_pose_has_room(void)
{
    static const float data[] = {0, 1, 2, 3};
    RgsSession *session =
        start(
            test_write_json(
                "pose.gltf",
                "{'asset':{'version':'2.0'},'nodes':[{'name':'A'}],'buffers':[{'byteLength':16,'uri':'%s'}],'bufferViews':[{'buffer':0,'byteLength':16}],'accessors':[{'bufferView':0,'componentType':5126,'count':1,'type':'SCALAR'},{'bufferView':0,'byteOffset':4,'componentType':5126,'count':1,'type':'VEC3'}],'animations':[{'name':'Pose','samplers':[{'input':0,'output':1}],'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]}",
                test_data_uri(data, sizeof data)))
            ->session;
    g_assert_cmpint(session->frames.last, ==, 60);
    // That is on a frame at 24 a second, and between two at 30.
    test_run(session->document, "key --clip Pose --time 0.25 --node A");
    g_assert_cmpint(session->frames.last, ==, 60);
}

static void test_looking_changes_nothing(void)
{
    const char *path = test_demo_file("hero.glb");
    RgsSheet *sheet = start(path);
    rgs_sheet_fold(sheet, ALL);
    // Baked keys leave no gap to start a box in.
    drag(sheet, at(sheet, ALL, 3), at(sheet, ALL, 9), RGS_SELECT_REPLACE);
    g_assert_cmpuint(selected(sheet), >, 100);
    copy_all(sheet->session);
    rgs_keys_step(sheet->session, 1);
    g_assert_false(rgs_session_is_modified(sheet->session));
    assert_same_bytes(test_save(sheet->session->document, "same.glb"), path);
}

static void act_at_random(RgsSheet *sheet, GRand *random)
{
    RgsSession *session = sheet->session;
    g_autoptr(GArray) set = rgs_keys_selected(session, RGS_VIEW_TIMELINE);
    const RgsTangent tangent = (RgsTangent)g_rand_int_range(random, 0, RGS_TANGENT_COUNT);
    const int choice = g_rand_int_range(random, 0, 11);
    if (choice < 2)
        rgs_keys_select_all(session, RGS_VIEW_TIMELINE);
    else if (choice == 2)
        rgs_keys_edit(session, set,
                      (RgsKeyEdit){RGS_KEYS_TANGENT, .tangent = {tangent, g_rand_boolean(random),
                                                                 g_rand_boolean(random), 1, -2}});
    else if (choice == 3)
        rgs_keys_edit(session, set,
                      (RgsKeyEdit){set->len < 3 ? RGS_KEYS_DELETE : RGS_KEYS_MOVE, .move = {0, 1}});
    else if (choice == 4 && set->len < 8) // Or else the keys would double again and again.
        rgs_keys_copy(session, set);
    else if (choice == 5)
        rgs_keys_paste(session);
    else if (choice == 6)
        rgs_job_undo(session);
    else if (choice == 7)
        select_node(session, (uint32_t)g_rand_int_range(random, 0, 3), RGS_SELECT_TOGGLE);
    else if (choice == 8)
        rgs_sheet_fold(sheet, (uint32_t)g_rand_int_range(random, 0, BELOW));
    else
        rgs_keys_step(session, choice == 9 ? 1 : -1);
}

static char *all_keys(const RgsDocument *document)
{
    return g_strjoin("|", test_keys(document, "A", "tx"), test_keys(document, "A", "ry"),
                     test_keys(document, "B", "tx"), NULL);
}

static void test_drags_end_as_shown_and_replay(void)
{
    const char *path = test_keyed_file("start.gltf");
    RgsSheet *sheet = start(path);
    const RgsDocument *document = sheet->session->document;
    GRand *random = test_random(3);
    for (int round = 0; round < 1000; round++) {
        const vec2s from = at(sheet, g_rand_int_range(random, BAR, BELOW),
                              g_rand_int_range(random, 0, sheet->session->frames.last));
        RgsSheetDrag *gesture =
            rgs_sheet_drag_begin(sheet, from, (RgsSelectMode)MAX(g_rand_int_range(random, -8, 4), 0));
        rgs_sheet_drag_move(
            gesture, (vec2s){{test_random_between(random, 0, 800), test_random_between(random, 0, 300)}});
        if (round % 5 == 0)
            act_at_random(sheet, random);
        g_autofree char *shown = all_keys(document);
        rgs_sheet_drag_finish(gesture);
        g_autofree char *ended = all_keys(document);
        g_assert_cmpstr(ended, ==, shown);
        act_at_random(sheet, random);
    }
    g_assert_cmpuint(rgs_document_steps_done(document), >, 100);
    RgsDocument *replayed = test_open(path);
    for (uint32_t i = 0; i < rgs_document_steps_done(document); i++) {
        g_auto(GStrv) lines = g_strsplit(rgs_document_step(document, i)->recipe, "\n", -1);
        for (char **line = lines; *line; line++)
            test_run(replayed, "%s", *line);
    }
    assert_same_bytes(test_save(replayed, "replayed.glb"), test_save(document, "edited.glb"));
}

static void test_deleting_a_clip_opens_its_neighbour(void)
{
    RgsSession *session = start(test_demo_file("hero.glb"))->session;
    rgs_session_open_clip(session, rgs_id_make(RGS_KIND_CLIP, 2));
    rgs_clips_delete(session);
    g_assert_cmpuint(rgs_id_slot(session->clip), ==, 3);
    rgs_job_undo(session);
    g_assert_cmpuint(rgs_id_slot(session->clip), ==, 2);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_add_func("/sheet/a-drag-is-one-step-or-none", test_a_drag_is_one_step_or_none);
    g_test_add_func("/sheet/selecting-and-scaling", test_selecting_and_scaling);
    g_test_add_func("/sheet/what-is-shown", test_what_is_shown);
    g_test_add_func("/sheet/clipboard", test_clipboard);
    g_test_add_func("/sheet/timing", test_timing);
    g_test_add_func("/sheet/a-pose-has-room", test_a_pose_has_room);
    g_test_add_func("/sheet/looking-changes-nothing", test_looking_changes_nothing);
    g_test_add_func("/sheet/deleting-a-clip-opens-its-neighbour", test_deleting_a_clip_opens_its_neighbour);
    g_test_add_func("/sheet/drags-end-as-shown-and-replay", test_drags_end_as_shown_and_replay);
    return g_test_run();
}
