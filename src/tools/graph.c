#include "tools/graph.h"

// Pixels. A plot's memory grows with its width.
#define WIDEST 16384

static void clear_curve(void *data)
{
    RgsGraphCurve *curve = data;
    if (curve->shown.keys)
        g_array_unref((GArray *)curve->shown.keys);
    rgs_plot_clear(&curve->plot);
}

static void add_curve(RgsGraph *graph)
{
    RgsGraphCurve curve = {0};
    GArray *spares = graph->spare_plots;
    if (spares->len > 0) {
        curve.plot = g_array_index(spares, RgsPlot, spares->len - 1);
        g_array_set_size(spares, spares->len - 1);
    }
    g_array_append_val(graph->curves, curve);
}

static void drop_curves_from(RgsGraph *graph, uint32_t first)
{
    for (uint32_t i = first; i < graph->curves->len; i++) {
        RgsPlot *plot = &g_array_index(graph->curves, RgsGraphCurve, i).plot;
        g_array_append_vals(graph->spare_plots, plot, 1);
        *plot = (RgsPlot){0};
    }
    g_array_set_size(graph->curves, first);
}

static void follow_session(void *data, RgsChange changes)
{
    RgsGraph *graph = data;
    graph->is_stale = true;
    const bool is_synced = graph->session->toggles[RGS_TOGGLE_SYNC_GRAPH];
    if (changes & (RGS_CHANGED_SELECTION | (is_synced ? RGS_CHANGED_HIGHLIGHTS : 0)))
        g_array_set_size(graph->chosen, 0);
    if (changes & RGS_CHANGED_DOCUMENT)
        graph->framed_clip = RGS_NONE;
}

RgsGraph *rgs_graph_new(RgsSession *session)
{
    RgsGraph *graph = g_new(RgsGraph, 1);
    *graph = (RgsGraph){rgs_session_ref(session),
                        g_array_new(FALSE, FALSE, sizeof(RgsGraphRow)),
                        g_array_new(FALSE, TRUE, sizeof(RgsGraphCurve)),
                        .time = {0, 1, 1},
                        .spare_plots = g_array_new(FALSE, FALSE, sizeof(RgsPlot)),
                        .chosen = rgs_channel_values_new(),
                        .framed = rgs_channels_new()};
    g_array_set_clear_func(graph->curves, clear_curve);
    for (int unit = 0; unit < RGS_UNIT_COUNT; unit++)
        graph->values[unit] = (RgsValueAxis){-1, 1};
    rgs_graph_resize(graph, 600, 300);
    rgs_session_listen(session, RGS_CHANGED_SHOWN, follow_session, graph);
    return graph;
}

void rgs_graph_free(RgsGraph *graph)
{
    rgs_session_unlisten(graph->session, follow_session, graph);
    rgs_session_unref(graph->session);
    g_array_unref(graph->rows);
    g_array_unref(graph->curves);
    for (uint32_t i = 0; i < graph->spare_plots->len; i++)
        rgs_plot_clear(&g_array_index(graph->spare_plots, RgsPlot, i));
    g_array_unref(graph->spare_plots);
    g_array_unref(graph->chosen);
    g_array_unref(graph->framed);
    g_free(graph);
}

void rgs_graph_resize(RgsGraph *graph, double width, double height)
{
    graph->width = CLAMP(width, 1, WIDEST);
    graph->height = MAX(height, 1);
    graph->is_stale = true;
}

void rgs_graph_touch(RgsGraph *graph)
{
    graph->is_stale = true;
    rgs_session_announce(graph->session, RGS_CHANGED_GRAPH);
}

// True if any row is chosen.
static bool list_rows(RgsGraph *graph, const GArray *shown)
{
    bool has_chosen = false;
    g_array_set_size(graph->rows, 0);
    for (uint32_t i = 0; i < shown->len; i++) {
        const RgsChannel channel = rgs_shown_at(shown, i)->channel;
        const RgsGraphRow rows[] = {{channel, .is_heading = true},
                                    {channel, .is_chosen = rgs_channel_values_find(graph->chosen, channel)}};
        const bool goes_on = i > 0 && rgs_shown_at(shown, i - 1)->channel.object == channel.object;
        g_array_append_vals(graph->rows, &rows[goes_on], goes_on ? 1 : 2);
        has_chosen |= rows[1].is_chosen;
    }
    return has_chosen;
}

// Keys never change once a track holds them, so the same array means the same plot.
static void put_curve(RgsGraph *graph, uint32_t index, const RgsShownCurve *shown)
{
    if (index == graph->curves->len)
        add_curve(graph);
    RgsGraphCurve *curve = &g_array_index(graph->curves, RgsGraphCurve, index);
    if (curve->shown.keys != shown->keys) {
        g_array_ref((GArray *)shown->keys);
        if (curve->shown.keys)
            g_array_unref((GArray *)curve->shown.keys);
        curve->scale = (RgsPlotScale){0};
    }
    curve->shown = *shown;
    curve->unit = rgs_channel_describe(graph->session->document, shown->channel).unit;
}

static void list_curves(RgsGraph *graph)
{
    g_autoptr(GArray) shown = rgs_shown_curves(graph->session, RGS_VIEW_GRAPH);
    const bool has_chosen = list_rows(graph, shown);
    uint32_t count = 0;
    for (uint32_t i = 0; i < shown->len; i++) {
        if (!has_chosen || rgs_channel_values_find(graph->chosen, rgs_shown_at(shown, i)->channel))
            put_curve(graph, count++, rgs_shown_at(shown, i));
    }
    drop_curves_from(graph, count);
}

static RgsPlotScale scale_for(const RgsGraph *graph, RgsUnit unit)
{
    const RgsValueAxis axis = graph->values[unit];
    return (RgsPlotScale){graph->time.start, axis.top,
                          graph->time.width / (graph->time.end - graph->time.start),
                          graph->height / (axis.top - axis.bottom), graph->time.width};
}

static bool same_scale(const RgsPlotScale *a, const RgsPlotScale *b)
{
    return a->left_time == b->left_time && a->top_value == b->top_value && a->width == b->width &&
           a->pixels_a_second == b->pixels_a_second && a->pixels_a_unit == b->pixels_a_unit;
}

void rgs_graph_prepare(RgsGraph *graph)
{
    if (!graph->is_stale)
        return;
    graph->is_stale = false;
    list_curves(graph);
    rgs_graph_settle_view(graph);
    for (uint32_t i = 0; i < graph->curves->len; i++) {
        RgsGraphCurve *curve = &g_array_index(graph->curves, RgsGraphCurve, i);
        const RgsPlotScale scale = scale_for(graph, curve->unit);
        if (!same_scale(&scale, &curve->scale))
            rgs_plot_fill(&curve->plot, curve->shown.keys, &scale);
        curve->scale = scale;
    }
}

static void deselect_unseen(RgsGraph *graph)
{
    g_autoptr(GArray) in_sight = rgs_graph_selected_keys(graph);
    rgs_keys_select(graph->session, in_sight, RGS_SELECT_REPLACE);
}

void rgs_graph_choose(RgsGraph *graph, uint32_t first, uint32_t last, RgsSelectMode mode)
{
    rgs_gesture_cancel(graph->session);
    rgs_graph_prepare(graph);
    g_array_set_size(graph->chosen, 0);
    bool is_under_heading = false;
    for (uint32_t i = 0; i < graph->rows->len; i++) {
        const RgsGraphRow *row = rgs_graph_row(graph, i);
        const bool is_in_range = i >= MIN(first, last) && i <= MAX(first, last);
        if (row->is_heading) {
            is_under_heading = i == MAX(first, last);
            continue;
        }
        const bool if_named = mode == RGS_SELECT_TOGGLE ? !row->is_chosen : mode != RGS_SELECT_REMOVE;
        if (is_in_range || is_under_heading ? if_named : row->is_chosen && mode != RGS_SELECT_REPLACE)
            rgs_channel_values_put(graph->chosen, (RgsChannelValue){row->channel, 0});
    }
    rgs_graph_touch(graph);
    deselect_unseen(graph);
}

void rgs_graph_select_all(RgsGraph *graph)
{
    rgs_keys_select_all(graph->session, RGS_VIEW_GRAPH);
    deselect_unseen(graph);
}

GArray *rgs_graph_selected_keys(RgsGraph *graph)
{
    rgs_graph_prepare(graph);
    g_autoptr(GArray) selected = rgs_keys_selected(graph->session, RGS_VIEW_GRAPH);
    GArray *set = rgs_places_new();
    for (uint32_t i = 0; i < graph->curves->len; i++) {
        uint32_t end = 0;
        const uint32_t first = rgs_places_of(selected, rgs_graph_curve(graph, i)->shown.channel, &end);
        if (first < end)
            g_array_append_vals(set, rgs_places_at(selected, first), end - first);
    }
    rgs_places_sort(set);
    return set;
}
