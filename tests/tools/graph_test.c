#include "document/curve_filter.h"
#include "document/keying.h"
#include "support/files.h"
#include "support/support.h"
#include "tools/graph_drag.h"
#include "tools/graph_filters.h"
#include "tools/graph_keys.h"
#include "tools/graph_pick.h"
#include "tools/jobs.h"

static const RgsId node = (RGS_KIND_NODE + 1) << RGS_SLOT_BITS;
static const RgsModifiers plain = {0};

// The curves' indices in the graph.
enum {
    LIFT,
    TURN
};

static RgsGraph *graph_of(const char *path)
{
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    RgsGraph *graph = rgs_graph_new(session);
    g_test_queue_destroy((GDestroyNotify)rgs_graph_free, graph);
    g_assert_true(rgs_job_open(session, path));
    rgs_selection_change(session, &node, 1, RGS_SELECT_REPLACE);
    rgs_graph_prepare(graph);
    return graph;
}

static RgsGraph *start(void)
{
    RgsDocument *document =
        test_open(test_write_json("plain.gltf", "{'asset':{'version':'2.0'},'nodes':[{'name':'A'}]}"));
    test_run(document, "key --clip Move --time 0 --node A --channel ty --value 0.2");
    test_run(document, "keys paste --clip Move --node A --channel ty --keys '0.8,0.05 2,0'");
    test_run(document, "keys paste --clip Move --node A --channel rx --keys '0,0 1,90 1.5,60 2,20'");
    return graph_of(test_save(document, "start.gltf"));
}

static const RgsGraphCurve *curve_of(RgsGraph *graph, uint32_t curve)
{
    rgs_graph_prepare(graph);
    return rgs_graph_curve(graph, curve);
}

static RgsKey key_of(RgsGraph *graph, uint32_t curve, uint32_t key)
{
    return *rgs_curve_key(curve_of(graph, curve)->shown.keys, key);
}

static RgsPixel pixel_of(RgsGraph *graph, uint32_t curve, uint32_t key)
{
    return rgs_graph_key_pixel(curve_of(graph, curve), key);
}

static void drag_by(RgsGraph *graph, RgsPixel from, float across, float down, RgsModifiers modifiers)
{
    RgsGraphDrag *drag = rgs_graph_drag_begin(graph, from, modifiers);
    for (int i = 1; i <= 4; i++) {
        const float share = (float)i / 4;
        rgs_graph_drag_move(drag, (RgsPixel){from.x + share * across, from.y + share * down}, modifiers);
        rgs_graph_prepare(graph);
    }
    rgs_graph_drag_finish(drag);
}

static GArray *random_curve(GRand *random, int count, float gap)
{
    GArray *curve = rgs_curve_copy(NULL);
    for (int i = 0; i < count; i++) {
        const RgsKey key = {((float)i + test_random_between(random, 0, 0.5F)) * gap,
                            test_random_between(random, -1, 1), test_random_between(random, -3, 3),
                            test_random_between(random, -3, 3),
                            (RgsTangent)g_rand_int_range(random, 0, RGS_TANGENT_COUNT)};
        g_array_append_val(curve, key);
    }
    rgs_curve_mend(curve);
    return curve;
}

static void test_plots_follow_curves(void)
{
    GRand *random = test_random(1);
    RgsPlot plot = {0};
    for (int round = 0; round < 60; round++) {
        const bool is_dense = round % 10 == 0;
        g_autoptr(GArray) curve =
            random_curve(random, is_dense ? 5000 : 1 + round % 9, is_dense ? 1e-3F : 0.5F);
        const RgsPlotScale scale = {test_random_between(random, -1, 2), 1.5,
                                    test_random_between(random, 30, 900), 100, 400};
        rgs_plot_fill(&plot, curve, &scale);
        g_assert_cmpuint(plot.line->len, <=, 4UL * 401);
        for (int i = 0; i < 200; i++) {
            const float time =
                (float)(scale.left_time + test_random_between(random, 0, 400) / scale.pixels_a_second);
            const RgsPixel exact = rgs_plot_pixel(&scale, time, rgs_curve_evaluate(curve, time));
            g_assert_cmpfloat(rgs_plot_distance(&plot, exact, 2), <=, is_dense ? 1.5 : 0.5);
        }
    }
    rgs_plot_clear(&plot);
}

static void test_a_split_keeps_the_shape(void)
{
    GRand *random = test_random(2);
    for (int round = 0; round < 500; round++) {
        g_autoptr(GArray) curve = random_curve(random, 1 + round % 5, 1);
        const float time = (float)g_rand_int_range(random, -1, 6) + 0.75F;
        g_autoptr(GArray) keys = rgs_curve_split(curve, time);
        g_autoptr(GArray) split = rgs_curve_copy(curve);
        for (uint32_t i = 0; i < keys->len; i++)
            rgs_curve_put(split, *rgs_curve_key(keys, i));
        rgs_curve_mend(split);
        g_assert_cmpuint(split->len, ==, curve->len + 1);
        for (int i = -10; i < 60; i++)
            assert_near(rgs_curve_evaluate(split, (float)i / 10), rgs_curve_evaluate(curve, (float)i / 10),
                        1e-3);
    }
}

static void test_each_unit_fills_the_height(void)
{
    RgsGraph *graph = start();
    g_assert_cmpuint(graph->unit_count, ==, 2);
    assert_near(pixel_of(graph, LIFT, 0).y, pixel_of(graph, TURN, 1).y, 0.01);
    g_assert_cmpfloat(pixel_of(graph, LIFT, 2).y - pixel_of(graph, LIFT, 0).y, >, 0.8 * graph->height);
    const RgsPixel turn = pixel_of(graph, TURN, 1);
    rgs_graph_zoom(graph, (RgsPixel){0, 150}, 2, 0.5, rgs_graph_gutter_at(graph, graph->time.width + 5));
    g_assert_cmpfloat(pixel_of(graph, LIFT, 0).y, >, turn.y + 50);
    rgs_graph_zoom(graph, turn, 3, 3, RGS_EVERY_UNIT);
    rgs_graph_pan(graph, 10, 20, RGS_EVERY_UNIT);
    assert_near(pixel_of(graph, TURN, 1).x, turn.x + 10, 0.01);
    assert_near(pixel_of(graph, TURN, 1).y, turn.y + 20, 0.01);
    rgs_graph_frame(graph, false);
    assert_near(pixel_of(graph, TURN, 1).x, turn.x, 0.01);
    assert_near(pixel_of(graph, LIFT, 0).y, turn.y, 0.01);
}

static void test_keys_of_two_units_follow_the_pointer(void)
{
    RgsGraph *graph = start();
    drag_by(graph, (RgsPixel){pixel_of(graph, LIFT, 1).x - 20, 2},
            pixel_of(graph, TURN, 1).x - pixel_of(graph, LIFT, 1).x + 40, 296, plain);
    g_assert_cmpuint(rgs_graph_summary(graph).count, ==, 2);
    const RgsPixel before[] = {pixel_of(graph, LIFT, 1), pixel_of(graph, TURN, 1)};
    drag_by(graph, before[TURN], 0, 30, plain);
    for (uint32_t curve = LIFT; curve <= TURN; curve++)
        assert_near(pixel_of(graph, curve, 1).y, before[curve].y + 30, 0.5);
    g_assert_cmpuint(rgs_document_steps_done(graph->session->document), ==, 1);
    drag_by(graph, pixel_of(graph, TURN, 1), 400, 9, (RgsModifiers){.shift = true});
    assert_near(key_of(graph, TURN, 1).time, 1.5 - 1.0 / graph->session->frames.rate, 1e-5);
    assert_near(pixel_of(graph, TURN, 1).y, before[TURN].y + 30, 0.5);
}

static RgsPixel handle_of(RgsGraph *graph, uint32_t index)
{
    rgs_graph_prepare(graph);
    g_autoptr(GArray) handles = rgs_graph_handles(graph);
    g_assert_cmpuint(handles->len, ==, 2);
    return g_array_index(handles, RgsGraphSpot, index).pixel;
}

static void test_handles(void)
{
    RgsGraph *graph = start();
    drag_by(graph, pixel_of(graph, TURN, 1), 0, 0, plain);
    drag_by(graph, handle_of(graph, 1), 0, 17, plain);
    const RgsKey fixed = key_of(graph, TURN, 1);
    const RgsPlotScale scale = curve_of(graph, TURN)->scale;
    g_assert_true(fixed.tangent == RGS_TANGENT_FIXED && fixed.in_slope == fixed.out_slope);
    assert_near(fixed.out_slope * scale.pixels_a_unit / scale.pixels_a_second, -0.5, 0.01);
    drag_by(graph, handle_of(graph, 0), 200, 40, (RgsModifiers){.control = true});
    const RgsKey broken = key_of(graph, TURN, 1);
    g_assert_true(broken.tangent == RGS_TANGENT_BROKEN && broken.out_slope == fixed.out_slope);
    g_assert_cmpfloat(broken.in_slope, >, 0);
}

static void test_a_drag_that_returns_or_is_cancelled_leaves_nothing(void)
{
    RgsGraph *graph = start();
    drag_by(graph, pixel_of(graph, TURN, 1), 0, 0, plain);
    for (int round = 0; round < 6; round++) {
        const RgsPixel from = round % 2 ? handle_of(graph, 0) : pixel_of(graph, TURN, 1);
        RgsGraphDrag *drag = rgs_graph_drag_begin(graph, from, plain);
        rgs_graph_drag_move(drag, (RgsPixel){50, 50}, plain);
        if (round < 2)
            rgs_graph_drag_move(drag, from, plain);
        else if (round < 5)
            rgs_gesture_cancel(graph->session);
        else
            rgs_selection_change(graph->session, NULL, 0, RGS_SELECT_REPLACE);
        rgs_graph_drag_finish(drag);
        g_assert_null(rgs_job_undo_label(graph->session));
    }
}

static void test_fields(void)
{
    RgsGraph *graph = start();
    drag_by(graph, pixel_of(graph, TURN, 2), 0, 0, plain);
    g_assert_true(rgs_graph_type(graph, RGS_FIELD_VALUE, "0,1", NULL));
    g_assert_cmpfloat(key_of(graph, TURN, 2).value, ==, 0.1F);
    g_assert_true(rgs_graph_type(graph, RGS_FIELD_VALUE, "*=20", NULL));
    g_assert_true(rgs_graph_type(graph, RGS_FIELD_VALUE, "-=5", NULL));
    g_assert_true(rgs_graph_type(graph, RGS_FIELD_FRAME, "40", NULL));
    g_assert_true(rgs_graph_type(graph, RGS_FIELD_FRAME, "+=2", NULL));
    g_assert_false(rgs_graph_type(graph, RGS_FIELD_FRAME, "soon", NULL));
    const RgsKeySummary summary = rgs_graph_summary(graph);
    g_assert_cmpfloat(summary.fields[RGS_FIELD_FRAME], ==, 42);
    g_assert_cmpfloat(summary.fields[RGS_FIELD_VALUE], ==, -3);
    g_assert_cmpuint(rgs_document_steps_done(graph->session->document), ==, 5);
}

static void test_chosen_rows_limit_edits(void)
{
    RgsGraph *graph = start();
    g_assert_false(rgs_graph_offset(graph, "5", NULL));
    rgs_keys_select_all(graph->session, RGS_VIEW_GRAPH);
    rgs_graph_choose(graph, 2, 2, RGS_SELECT_REPLACE);
    g_assert_cmpuint(rgs_graph_summary(graph).count, ==, 4);
    g_assert_true(rgs_graph_offset(graph, "-10", NULL));
    rgs_session_go_to_frame(graph->session, 7);
    rgs_graph_insert(graph);
    rgs_graph_choose(graph, 0, 0, RGS_SELECT_REPLACE);
    g_assert_cmpfloat(key_of(graph, TURN, 2).value, ==, 80);
    g_assert_cmpfloat(key_of(graph, LIFT, 1).value, ==, 0.05F);
    g_assert_cmpfloat(rgs_graph_summary(graph).fields[RGS_FIELD_FRAME], ==, 7);
}

static void test_euler_filter(void)
{
    RgsGraph *graph = start();
    test_run(graph->session->document, "key --clip Move --time 1.5 --node A --channel rx --value 420");
    rgs_graph_filter_euler(graph);
    assert_near(key_of(graph, TURN, 2).value, 60, 1e-4);
}

static void test_looking_changes_nothing(void)
{
    const char *path = test_demo_file("hero.glb");
    RgsGraph *graph = graph_of(path);
    g_autoptr(GArray) nodes = rgs_nodes_in_order(graph->session->document);
    rgs_selection_change(graph->session, (const RgsId *)nodes->data, nodes->len, RGS_SELECT_REPLACE);
    drag_by(graph, (RgsPixel){1, 1}, 400, 290, plain);
    g_assert_cmpuint(rgs_graph_summary(graph).count, >, 100);
    rgs_graph_frame(graph, false);
    drag_by(graph, pixel_of(graph, 0, 3), 1, 1, plain);
    g_assert_null(rgs_job_undo_label(graph->session));
    assert_same_bytes(test_save(graph->session->document, "again.glb"), path);
}

static void act_at_random(RgsGraph *graph, GRand *random, RgsPixel point)
{
    static const char *const texts[] = {"3", "+=1", "*=-1", "*=0", "/=7", "-9", "1e30"};
    const char *text = texts[g_rand_int_range(random, 0, G_N_ELEMENTS(texts))];
    const uint32_t row = (uint32_t)g_rand_int_range(random, 0, 5);
    switch (g_rand_int_range(random, 0, 9)) {
    case 0:
        rgs_graph_choose(graph, row, row / 2, (RgsSelectMode)(row % 4));
        break;
    case 1:
        rgs_graph_zoom(graph, point, pow(10, row - 2.0), pow(10, 2.0 - row), RGS_EVERY_UNIT);
        break;
    case 2:
        rgs_graph_frame(graph, row % 2);
        break;
    case 3:
        rgs_graph_type(graph, (RgsKeyField)(row % 2), text, NULL);
        break;
    case 4:
        rgs_graph_insert_at(graph, point);
        break;
    case 5:
        (row % 2 ? rgs_graph_reduce : rgs_graph_offset)(graph, text, NULL);
        break;
    case 6:
        rgs_graph_resize(graph, point.x * (float)row, point.y * (float)row);
        break;
    default:
        rgs_job_undo(graph->session);
    }
}

static void test_any_order_of_calls(void)
{
    RgsGraph *graph = start();
    GRand *random = test_random(3);
    for (int round = 0; round < 400; round++) {
        rgs_graph_prepare(graph);
        const uint32_t curve = (uint32_t)round % graph->curves->len;
        const RgsPixel key =
            pixel_of(graph, curve, (uint32_t)round % curve_of(graph, curve)->shown.keys->len);
        const RgsModifiers modifiers = {g_rand_boolean(random), .control = g_rand_boolean(random)};
        RgsGraphDrag *drag =
            rgs_graph_drag_begin(graph, (RgsPixel){key.x + (float)(round % 3) * 14, key.y}, modifiers);
        for (int move = 0; move < 2; move++) {
            const RgsPixel point = {test_random_between(random, -50, 650),
                                    test_random_between(random, -50, 350)};
            rgs_graph_drag_move(drag, point, modifiers);
            if (g_rand_boolean(random))
                act_at_random(graph, random, point);
        }
        rgs_graph_drag_finish(drag);
        g_assert_false(rgs_document_in_transaction(graph->session->document));
    }
    while (rgs_job_undo_label(graph->session))
        rgs_job_undo(graph->session);
    g_autoptr(GBytes) first = g_bytes_ref(test_read(graph->session->path));
    g_assert_true(g_bytes_equal(first, test_read(test_save(graph->session->document, "start.gltf"))));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/graph/plots-follow-curves", test_plots_follow_curves);
    g_test_add_func("/graph/a-split-keeps-the-shape", test_a_split_keeps_the_shape);
    g_test_add_func("/graph/each-unit-fills-the-height", test_each_unit_fills_the_height);
    g_test_add_func("/graph/keys-of-two-units-follow-the-pointer", test_keys_of_two_units_follow_the_pointer);
    g_test_add_func("/graph/handles", test_handles);
    g_test_add_func("/graph/a-drag-that-returns-or-is-cancelled-leaves-nothing",
                    test_a_drag_that_returns_or_is_cancelled_leaves_nothing);
    g_test_add_func("/graph/fields", test_fields);
    g_test_add_func("/graph/chosen-rows-limit-edits", test_chosen_rows_limit_edits);
    g_test_add_func("/graph/euler-filter", test_euler_filter);
    g_test_add_func("/graph/looking-changes-nothing", test_looking_changes_nothing);
    g_test_add_func("/graph/any-order-of-calls", test_any_order_of_calls);
    return g_test_run();
}
