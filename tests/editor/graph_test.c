// The graph editor, worked with the mouse and the keyboard, and what is then saved.
#include "ui.h"

#include "document/keying.h"
#include "document/names.h"
#include "editor/graph_parts.h"
#include "support/files.h"
#include "tools/graph_pick.h"
#include "tools/jobs.h"
#include "tools/work.h"

static const RgsChannel lift = {(RGS_KIND_NODE + 1) << RGS_SLOT_BITS, RGS_PROPERTY_TRANSLATION, 1};
static const RgsChannel turn = {(RGS_KIND_NODE + 1) << RGS_SLOT_BITS, RGS_PROPERTY_ROTATION, 0};
static const RgsId first_clip = (RGS_KIND_CLIP + 1) << RGS_SLOT_BITS;

static RgsGraph *open_door(void)
{
    RgsDocument *document = test_open(test_write_json(
        "plain.gltf", "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'name':'Door'}]}"));
    test_run(document, "key --clip Swing --time 0 --node Door --channel ty --value 0.2");
    test_run(document, "keys paste --clip Swing --node Door --channel ty --keys '0.7,0.05 2,0'");
    test_run(document, "keys paste --clip Swing --node Door --channel rx --keys '0,0 1,90 1.5,60 2,20'");
    RgsGraph *graph = ui_open(test_save(document, "door.glb"))->graph;
    ui_click_at(ui_outliner_row(0), 1, NULL);
    return graph;
}

static graphene_point_t on_screen(RgsPixel pixel)
{
    const graphene_point_t corner = ui_bounds("graph-canvas").origin;
    return (graphene_point_t){roundf(corner.x + RGS_GRAPH_GUTTER + pixel.x),
                              roundf(corner.y + RGS_GRAPH_RULER + pixel.y)};
}

// Where the channel's curve is at that time.
static graphene_point_t place_of(RgsGraph *graph, RgsChannel channel, float time)
{
    rgs_graph_prepare(graph);
    uint32_t index = 0;
    while (!rgs_channel_equal(rgs_graph_curve(graph, index)->shown.channel, channel))
        g_assert_cmpuint(++index, <, graph->curves->len);
    const RgsGraphCurve *curve = rgs_graph_curve(graph, index);
    return on_screen(rgs_plot_pixel(&curve->scale, time, rgs_curve_evaluate(curve->shown.keys, time)));
}

static graphene_point_t moved(graphene_point_t point, float across, float down)
{
    return (graphene_point_t){point.x + across, point.y + down};
}

static const GArray *saved_curve(RgsChannel channel)
{
    return rgs_channel_curve(ui_save_and_open(), first_clip, channel);
}

static void test_drag_a_key(void)
{
    RgsGraph *graph = open_door();
    const graphene_point_t from = place_of(graph, turn, 1);
    const graphene_point_t to = {place_of(graph, turn, 1.2F).x, place_of(graph, turn, 1.5F).y};
    ui_move(from);
    ui_hold(1);
    ui_move(to);
    ui_picture("graph", "key-dragged");
    assert_near(g_ascii_strtod(gtk_editable_get_text(GTK_EDITABLE(ui_find("key-value"))), NULL), 60, 1);
    ui_press("Escape");
    ui_release(1);
    g_assert_null(rgs_job_undo_label(graph->session));

    ui_drag(from, to, 1, NULL);
    const RgsKey *key = rgs_curve_key(saved_curve(turn), 1);
    assert_near(key->time, 1.2, 1e-5);
    assert_near(key->value, 60, 1);
    ui_press("ctrl+z");
    g_assert_null(rgs_job_undo_label(graph->session));
    g_assert_cmpfloat(rgs_curve_key(saved_curve(turn), 1)->value, ==, 90);
}

static void drag_handle(const RgsGraph *graph, uint32_t index, float down)
{
    g_autoptr(GArray) handles = rgs_graph_handles(graph);
    const graphene_point_t handle = on_screen(g_array_index(handles, RgsGraphSpot, index).pixel);
    ui_drag(handle, moved(handle, 0, down), 1, NULL);
}

static void test_drag_a_tangent(void)
{
    RgsGraph *graph = open_door();
    ui_click_at(place_of(graph, turn, 1), 1, NULL);
    g_assert_true(gtk_widget_has_css_class(ui_find("curve-auto"), "current"));
    drag_handle(graph, 1, 20);
    const RgsKey fixed = *rgs_curve_key(saved_curve(turn), 1);
    g_assert_true(fixed.tangent == RGS_TANGENT_FIXED && fixed.value == 90 && fixed.time == 1);
    g_assert_cmpfloat(fixed.in_slope, <, -20);
    ui_click("curve-broken");
    drag_handle(graph, 0, 45);
    ui_picture("graph", "tangent-broken");
    const RgsKey *broken = rgs_curve_key(saved_curve(turn), 1);
    g_assert_true(broken->in_slope > 0 && broken->out_slope == fixed.out_slope);
    const graphene_point_t on_curve = place_of(graph, lift, 0.35F);
    ui_click_at(on_curve, 1, NULL);
    ui_drag(on_curve, moved(on_curve, 8, 20), 1, "shift");
    g_assert_true(saved_curve(lift)->len == 3 && rgs_curve_key(saved_curve(lift), 0)->time == 0);
    g_assert_cmpfloat(rgs_curve_key(saved_curve(lift), 2)->value, <, -0.01);
    ui_click_at(place_of(graph, turn, 1), 1, NULL);
    ui_click("curve-step");
    g_assert_cmpfloat(rgs_curve_evaluate(saved_curve(turn), 1.4F), ==, 90);
}

static void test_sync_toggle(void)
{
    RgsGraph *graph = open_door();
    ui_click("Rotate X");
    g_assert_cmpuint(graph->curves->len, ==, 2);
    ui_click("sync-graph");
    g_assert_cmpuint(graph->curves->len, ==, 1);
    ui_drag(on_screen((RgsPixel){2, 2}), ui_point("graph-canvas", 0.997F, 0.99F), 1, NULL);
    ui_picture("graph", "synced");
    ui_click("sync-graph");
    ui_move(ui_point("graph-canvas", 0.5F, 0.5F));
    g_assert_cmpuint(graph->curves->len, ==, 2);
    ui_press("Delete");
    g_assert_null(saved_curve(turn));
    g_assert_cmpuint(saved_curve(lift)->len, ==, 3);
    ui_press("ctrl+a");
    ui_press("ctrl+c");
    ui_press("End");
    ui_press("ctrl+v");
    g_assert_cmpuint(saved_curve(lift)->len, ==, 5);
}

static void test_insert_type_and_offset(void)
{
    RgsGraph *graph = open_door();
    const float before = rgs_channel_value(graph->session->document, first_clip, 0.2F, turn);
    ui_double_click(place_of(graph, turn, 0.5F));
    g_assert_cmpuint(saved_curve(turn)->len, ==, 5);
    assert_near(rgs_curve_evaluate(saved_curve(turn), 0.2F), before, 1e-3);
    ui_click("key-frame");
    ui_type("+=3");
    ui_press("Tab");
    ui_type("12,5*2");
    ui_press("Return");
    const RgsKey *key = rgs_curve_key(saved_curve(turn), 1);
    assert_near(key->time, 0.5 + 3.0 / graph->session->frames.rate, 1e-5);
    g_assert_cmpfloat(key->value, ==, 25);

    ui_click_at(moved(ui_point("graph-list", 0.5F, 0), 0, 27), 1, NULL);
    ui_click_at(ui_point("graph-canvas", 0.5F, 0.2F), 3, NULL);
    ui_picture("graph", "menu");
    ui_click("Offset Curves…");
    ui_find("amount");
    ui_type("1,5");
    ui_picture("form", "offset");
    ui_click("Apply");
    assert_near(rgs_curve_evaluate(saved_curve(lift), 2), 1.5, 1e-6);
    g_assert_cmpfloat(rgs_curve_evaluate(saved_curve(turn), 2), ==, 20);
}

static void test_navigation(void)
{
    RgsGraph *graph = open_door();
    const graphene_point_t start = place_of(graph, turn, 1.5F);
    ui_drag(start, moved(start, -30, 12), 2, NULL);
    assert_near(place_of(graph, turn, 1.5F).x, start.x - 30, 1);
    assert_near(place_of(graph, turn, 1.5F).y, start.y + 12, 1);
    const double length = graph->time.end - graph->time.start;
    ui_wheel("graph-canvas", -3);
    g_assert_cmpfloat(graph->time.end - graph->time.start, <, 0.7 * length);
    ui_drag(start, moved(start, 60, 0), 3, "alt");
    g_assert_cmpfloat(graph->time.end - graph->time.start, <, 0.45 * length);
    ui_press("f");
    assert_near(place_of(graph, turn, 1.5F).x, start.x, 1);
    ui_click_at((graphene_point_t){start.x, on_screen((RgsPixel){0, -8}).y}, 1, NULL);
    assert_near(graph->session->time, 1.5, 1e-6);
    g_assert_null(rgs_job_undo_label(graph->session));
    ui_wait_until(ui_is_asleep());
}

static void test_reduction(void)
{
    RgsGraph *graph = ui_open(ui_demo_file("hero.glb"))->graph;
    const RgsDocument *original = test_open(graph->session->path);
    ui_select("hips", false);
    ui_picture("graph", "baked");
    g_assert_false(rgs_session_is_modified(graph->session));
    ui_choose("graph-menu", "Reduce Keys…");
    ui_fill("amount", "much");
    ui_click("Apply");
    g_assert_nonnull(ui_peek("amount-problem"));
    ui_fill("amount", "0,25");
    ui_click("Apply");
    const RgsDocument *reduced = ui_save_and_open();
    ui_press("space");
    g_assert_true(graph->session->is_playing);
    ui_press("space");
    const RgsChannel sway = {rgs_selection_lead(graph->session), RGS_PROPERTY_ROTATION, 1};
    const GArray *baked = rgs_channel_curve(original, graph->session->clip, sway);
    const GArray *few = rgs_channel_curve(reduced, graph->session->clip, sway);
    g_assert_cmpuint(few->len, <, baked->len / 3);
    ui_click_at(place_of(graph, sway, rgs_curve_key(few, 1)->time), 1, NULL);
    ui_picture("graph", "reduced");
    for (uint32_t i = 0; i < baked->len; i++)
        assert_near(rgs_curve_evaluate(few, rgs_curve_key(baked, i)->time), rgs_curve_key(baked, i)->value,
                    0.25);
}

static void wait_for_go(void *queue)
{
    g_async_queue_pop(queue);
}

// As the delayed click of Enter does, which is no event.
static gboolean click_apply(void *queue)
{
    g_signal_emit_by_name(gtk_window_get_default_widget(ui_front_window()), "clicked");
    g_async_queue_push(queue, queue);
    return G_SOURCE_REMOVE;
}

static void test_no_answer_during_work(void)
{
    RgsSession *session = open_door()->session;
    ui_choose("graph-menu", "Reduce Keys…");
    ui_find("amount");
    g_autoptr(GAsyncQueue) queue = g_async_queue_new();
    g_idle_add(click_apply, queue);
    rgs_work_run(session, "Working…", wait_for_go, queue);
    g_assert_nonnull(ui_peek("amount"));
    ui_click("Apply");
    ui_wait_until(!ui_peek("amount"));
}

static void test_a_whole_rig(void)
{
    const char *path = test_asset("characters/mesh2motion_human.glb");
    if (!path)
        return;
    RgsGraph *graph = ui_open(path)->graph;
    ui_click("Consume Item");
    ui_select("pelvis", false);
    cairo_surface_t *one = ui_picture("graph", "pelvis");
    g_autoptr(GArray) nodes = rgs_nodes_in_order(graph->session->document);
    rgs_selection_change(graph->session, (const RgsId *)nodes->data, nodes->len, RGS_SELECT_REPLACE);
    ui_drag(on_screen((RgsPixel){2, 2}), ui_point("graph-canvas", 0.4F, 0.6F), 1, NULL);
    g_assert_cmpfloat(ui_difference(one, ui_picture("graph", "whole-rig")), >, 0.05);
    g_assert_cmpuint(rgs_keys_marked(graph->session)->len, >, 20);
    gtk_window_set_default_size(ui_front_window(), 1280, 720);
    ui_wait_until(gtk_widget_get_height(GTK_WIDGET(ui_front_window())) == 720);
    ui_wheel("graph-list", 3);
    ui_drag(ui_point("graph-list", 0.5F, 0.4F), ui_point("graph-list", 0.5F, 0.55F), 1, NULL);
    ui_picture("graph", "small");
    g_assert_cmpuint(graph->curves->len, <=, 4);
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(ui_front_window())), ==, 1280);
    g_assert_null(rgs_job_undo_label(graph->session));
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    g_test_add_func("/graph/drag-a-key", test_drag_a_key);
    g_test_add_func("/graph/drag-a-tangent", test_drag_a_tangent);
    g_test_add_func("/graph/sync-toggle", test_sync_toggle);
    g_test_add_func("/graph/insert-type-and-offset", test_insert_type_and_offset);
    g_test_add_func("/graph/navigation", test_navigation);
    g_test_add_func("/graph/reduction", test_reduction);
    g_test_add_func("/graph/no-answer-during-work", test_no_answer_during_work);
    g_test_add_func("/graph/a-whole-rig", test_a_whole_rig);
    return ui_run();
}
