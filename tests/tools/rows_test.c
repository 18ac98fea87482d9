// The channel box without a window. Each case runs on plain objects, and again on turned ones under a turned
// parent of scale 0.01; and each in the rest pose and in a clip.
#include "document/keying.h"
#include "document/names.h"
#include "support/files.h"
#include "support/support.h"
#include "tools/jobs.h"
#include "tools/row_adding.h"
#include "tools/row_clipboard.h"
#include "tools/row_jobs.h"
#include "tools/rows.h"
#include "tools/scrub.h"
#include "tools/selection.h"
#include "tools/typing.h"

enum {
    IS_TURNED = 1,
    IN_CLIP = 2,
    SETUPS = 4
};

static RgsId node_named(const RgsSession *session, const char *name)
{
    return rgs_names_first(session->document, RGS_KIND_NODE, name);
}

static void select_node(RgsSession *session, const char *name, RgsSelectMode mode)
{
    rgs_selection_change(session, (RgsId[]){node_named(session, name)}, 1, mode);
}

#define highlight(session, ...)                                                                              \
    rgs_highlights_set(session, (const char *[]){__VA_ARGS__}, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))

// A is at x = 1 and B at x = 4. Both are selected, and A is the lead.
static RgsSession *start(const void *setup)
{
    const bool is_turned = GPOINTER_TO_INT(setup) & IS_TURNED;
    const char *turn = is_turned ? ",'rotation':[0.1,0.3,0.3,0.9]" : "";
    RgsDocument *document = test_open(
        test_write_json("pair.gltf",
                        "{'asset':{'version':'2.0'},'nodes':[{'name':'A','translation':[1,0,0]%s},"
                        "{'name':'B','translation':[4,2,3]%s},{'name':'Top','children':[0,1]%s%s}]}",
                        turn, turn, turn, is_turned ? ",'scale':[0.01,0.01,0.01]" : ""));
    if (GPOINTER_TO_INT(setup) & IN_CLIP) {
        test_run(document, "key --clip Move --time 0 --node Top");
        test_run(document, "key --clip Move --time 1 --node Top");
    }
    RgsSession *session = rgs_session_new((RgsReadOptions){0});
    g_test_queue_destroy((GDestroyNotify)rgs_session_unref, session);
    g_assert_true(rgs_job_open(session, test_save(document, "start.gltf")));
    select_node(session, "B", RGS_SELECT_REPLACE);
    select_node(session, "A", RGS_SELECT_ADD);
    return session;
}

static float value_of(const RgsSession *session, const char *node, const char *name)
{
    RgsChannel channel;
    g_assert_true(rgs_channel_find(session->document, node_named(session, node), name, &channel, NULL));
    return rgs_values_get(session, channel);
}

#define assert_pair(session, name, a, b)                                                                     \
    g_assert_cmpfloat(value_of(session, "A", name), ==, a);                                                  \
    g_assert_cmpfloat(value_of(session, "B", name), ==, b)

static RgsRow row_named(const RgsSession *session, const char *name)
{
    g_autoptr(GArray) rows = rgs_rows_new(session);
    g_assert_cmpint(rgs_rows_find(rows, name), >=, 0);
    return *rgs_rows_at(rows, (uint32_t)rgs_rows_find(rows, name));
}

static void type(RgsSession *session, const char *row, const char *text)
{
    g_autoptr(GError) error = NULL;
    rgs_typing_finish(session, rgs_gesture_begin(session), row, text, &error);
    g_assert_no_error(error);
}

static RgsScrub *drag(RgsSession *session, const char *row, double pixels)
{
    RgsScrub *scrub = rgs_scrub_begin(session, row);
    for (int move = 1; move <= 100; move++)
        rgs_scrub_move(scrub, pixels * move / 100, RGS_SCRUB_NORMAL);
    return scrub;
}

static void test_a_full_turn_leaves_the_other_angles(const void *setup)
{
    RgsSession *session = start(setup);
    const float before[] = {value_of(session, "A", "rx"), value_of(session, "A", "ry"),
                            value_of(session, "A", "rz")};
    RgsScrub *scrub = rgs_scrub_begin(session, "rotate.y");
    for (int pixels = 0; pixels <= 720; pixels += 20) {
        rgs_scrub_move(scrub, pixels, RGS_SCRUB_NORMAL);
        assert_pair(session, "rx", before[0], before[0]);
        assert_pair(session, "rz", before[2], before[2]);
    }
    rgs_scrub_finish(scrub);
    g_assert_true(rgs_job_open(session, test_save(session->document, "turned.glb")));
    assert_pair(session, "rx", before[0], before[0]);
    assert_pair(session, "ry", before[1] + 360, before[1] + 360);
    assert_pair(session, "rz", before[2], before[2]);
}

static void test_two_objects_keep_their_difference(const void *setup)
{
    RgsSession *session = start(setup);
    g_assert_true(row_named(session, "translate.x").value == 1 && row_named(session, "translate.x").is_mixed);
    g_assert_false(row_named(session, "rotate.x").is_mixed);
    // A pixel is a centimetre in the world.
    rgs_scrub_finish(drag(session, "translate.x", GPOINTER_TO_INT(setup) & IS_TURNED ? 2 : 200));
    assert_pair(session, "tx", 3, 6);
    type(session, "translate.x", "5");
    assert_pair(session, "tx", 5, 8);
    type(session, "translate.x", "*=0,5");
    assert_pair(session, "tx", 2.5F, 4);
    type(session, "translate.x", "=5");
    assert_pair(session, "tx", 5, 5);
    g_assert_false(row_named(session, "translate.x").is_mixed);
    rgs_session_set_toggle(session, RGS_TOGGLE_RELATIVE, false);
    type(session, "translate.y", "0");
    assert_pair(session, "ty", 0, 0);
}

static void test_a_drag_is_one_step_or_none(const void *setup)
{
    RgsSession *session = start(setup);
    const float first = value_of(session, "A", "rx");
    rgs_scrub_finish(rgs_scrub_begin(session, "rotate.x"));
    RgsScrub *scrub = drag(session, "rotate.x", 77);
    rgs_gesture_cancel(session);
    rgs_scrub_finish(scrub);
    scrub = drag(session, "rotate.x", 77);
    rgs_scrub_move(scrub, 0, RGS_SCRUB_NORMAL);
    assert_pair(session, "rx", first, first);
    rgs_scrub_finish(scrub);
    g_assert_cmpuint(rgs_document_steps_done(session->document), ==, 0);
    rgs_scrub_finish(drag(session, "rotate.x", 77));
    g_assert_cmpuint(rgs_document_steps_done(session->document), ==, 1);
}

static void test_nothing_lands_on_the_wrong_node(const void *setup)
{
    for (int way = 0; way < 4; way++) {
        RgsSession *session = start(setup);
        RgsScrub *scrub = way % 2 ? drag(session, "translate.x", 50) : NULL;
        const RgsGesture typing = scrub ? 0 : rgs_gesture_begin(session);
        g_autoptr(GPtrArray) calls = rgs_calls_new();
        rgs_call_put(rgs_calls_add(calls, "delete"), "node", "A");
        if (way < 2)
            select_node(session, "B", RGS_SELECT_REPLACE);
        else
            g_assert_true(rgs_steps_run(session, "Delete", calls));
        if (scrub)
            rgs_scrub_move(scrub, 90, RGS_SCRUB_NORMAL);
        g_clear_pointer(&scrub, rgs_scrub_finish);
        g_assert_true(rgs_typing_finish(session, typing, "translate.x", "9", NULL));
        g_assert_cmpfloat(value_of(session, "B", "tx"), ==, 4);
        g_assert_cmpuint(rgs_document_steps_done(session->document), ==, way >= 2);
    }
}

static void test_ranges_pass_over_what_does_not_fit(const void *setup)
{
    RgsSession *session = start(setup);
    highlight(session, "scale.y");
    rgs_rows_lock(session, true);
    rgs_rows_key(session, true);
    g_assert_cmpstr(session->notice, ==, RGS_LOCKED_NOTICE);
    highlight(session, "scale.x", "scale.y", "scale.z", "visibility");
    type(session, "scale.x", "3");
    rgs_scrub_finish(drag(session, NULL, -100));
    assert_pair(session, "sy", 1, 1);
    assert_pair(session, "sz", 2, 2);
    assert_pair(session, "visibility", 1, 1);
    type(session, "visibility", "off");
    assert_pair(session, "sz", 2, 2);
    rgs_rows_reset(session);
    assert_pair(session, "sz", 1, 1);
    assert_pair(session, "visibility", 1, 1);
    g_assert_null(rgs_scrub_begin(session, "scale.y"));
}

static void test_limits(const void *setup)
{
    RgsSession *session = start(setup);
    g_assert_true(rgs_rows_add(
        session, &(RgsChannelForm){" grip ", .minimum = "0", .maximum = "1/2", .fallback = "0,25"}, NULL));
    g_autoptr(GError) error = NULL;
    const RgsGesture gesture = rgs_gesture_begin(session);
    g_assert_false(rgs_typing_finish(session, gesture, "grip", "+=1", &error));
    assert_error_holds(error, "grip: 1.25 is above the maximum of 0.5");
    g_assert_true(rgs_gesture_is_active(session, gesture));
    rgs_scrub_finish(drag(session, "grip", 5000));
    assert_pair(session, "grip", 0.5F, 0.5F);
    rgs_rows_reset(session);
    assert_pair(session, "grip", 0.25F, 0.25F);
}

static void test_copied_values_read_back_exactly(const void *setup)
{
    RgsSession *session = start(setup);
    g_assert_true(
        rgs_rows_add(session, &(RgsChannelForm){"a = b", RGS_VALUE_CHOICE, .choices = "x, y = z"}, NULL));
    select_node(session, "A", RGS_SELECT_REPLACE);
    type(session, "rotate.z", "1000/7");
    type(session, "a = b", "y = z");
    g_autofree char *text = rgs_rows_copy(session);
    select_node(session, "B", RGS_SELECT_REPLACE);
    g_assert_true(rgs_rows_paste(session, text, NULL));
    g_autofree char *again = rgs_rows_copy(session);
    g_assert_cmpstr(again, ==, text);
}

static void test_pasting_from_other_programs(const void *setup)
{
    static const char *const alike[] = {
        "1.5 -2 3",
        "1,5\t-2\t3\r\n",
        "[1.5, -2, 3]",
        "1.5,-2,3",
        "(1,5; −2; 3)",
        "\uFEFF1.5\r-2\r\r3 ",
        "scale.x = 1,5\nscale.y=-2\nscale.z = 3",
        "translate.z = 3\ntranslate.x = 1.5\ntranslate.y = -2\nrotate.x = 0",
    };
    static const char *const refused[][2] = {{" \n", "no values"},
                                             {"1 2", "2 values, but 3 rows"},
                                             {"1 2 three", "Translate Z: 'three'"},
                                             {"1 2 inf", "'inf'"}};
    RgsSession *session = start(setup);
    highlight(session, "translate.x", "translate.y", "translate.z");
    for (size_t i = 0; i < G_N_ELEMENTS(alike); i++) {
        g_assert_true(rgs_rows_paste(session, alike[i], NULL));
        assert_pair(session, "tx", 1.5F, 1.5F);
        assert_pair(session, "ty", -2, -2);
        assert_pair(session, "tz", 3, 3);
        rgs_job_undo(session);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(rgs_rows_paste(session, refused[i][0], &error));
        assert_error_holds(error, refused[i][1]);
    }
    highlight(session, "translate.x", "translate.y");
    g_assert_false(rgs_rows_paste(session, "1,5", NULL));
    g_assert_null(rgs_job_undo_label(session));
}

static void test_new_keys_are_cubic(const void *setup)
{
    RgsSession *session = start(setup);
    rgs_rows_toggle_key(session, "translate.x");
    const RgsChannel channel = row_named(session, "translate.x").channel;
    const GArray *curve = rgs_channel_curve(session->document, session->clip, channel);
    g_assert_cmpuint(curve->len, ==, 1);
    g_assert_cmpint(g_array_index(curve, RgsKey, 0).tangent, ==, RGS_TANGENT_AUTO);
    rgs_rows_toggle_key(session, "translate.x");
    g_assert_false(rgs_rows_have_keys(session));
}

static void test_field_text(void)
{
    static const struct {
        float value;
        const char *text;
    } cases[] = {{-1.2e-7F, "0"},
                 {0.99999994F, "1"},
                 {0.00012345F, "0.000123"},
                 {-12.34567F, "-12.346"},
                 {1234.567F, "1234.57"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            rgs_row_text(&(RgsRow){.info.range = RGS_ANY_NUMBER, .value = cases[i].value});
        g_assert_cmpstr(text, ==, cases[i].text);
    }
}

static void add_case(const char *name, GTestDataFunc test)
{
    static const char *const setups[] = {"plain", "turned", "plain-in-clip", "turned-in-clip"};
    for (int setup = 0; setup < SETUPS; setup++) {
        g_autofree char *path = g_strdup_printf("/rows/%s/%s", name, setups[setup]);
        g_test_add_data_func(path, GINT_TO_POINTER(setup), test);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_case("a-full-turn-leaves-the-other-angles", test_a_full_turn_leaves_the_other_angles);
    add_case("two-objects-keep-their-difference", test_two_objects_keep_their_difference);
    add_case("a-drag-is-one-step-or-none", test_a_drag_is_one_step_or_none);
    add_case("nothing-lands-on-the-wrong-node", test_nothing_lands_on_the_wrong_node);
    add_case("ranges-pass-over-what-does-not-fit", test_ranges_pass_over_what_does_not_fit);
    add_case("limits", test_limits);
    add_case("copied-values-read-back-exactly", test_copied_values_read_back_exactly);
    add_case("pasting-from-other-programs", test_pasting_from_other_programs);
    add_case("new-keys-are-cubic", test_new_keys_are_cubic);
    g_test_add_func("/rows/field-text", test_field_text);
    return g_test_run();
}
