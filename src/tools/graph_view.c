// Where the graph editor looks: framing, panning and zooming.
#include "tools/graph.h"

typedef struct Extent {
    float low;
    float high;
} Extent;

typedef struct Bounds {
    Extent time;
    Extent values[RGS_UNIT_COUNT];
} Bounds;

// Less than this is noise, and should look flat.
static const double least_spans[RGS_UNIT_COUNT] = {
    [RGS_UNIT_NONE] = 0.1, [RGS_UNIT_LENGTH] = 0.01, [RGS_UNIT_DEGREES] = 2};

static void widen(Extent *extent, float value)
{
    extent->low = MIN(extent->low, value);
    extent->high = MAX(extent->high, value);
}

// Of the keys in `set`, or of all for NULL. Slopes that were set by hand may carry a curve past its keys.
static Bounds bounds_of(const RgsGraph *graph, const GArray *set)
{
    const Extent empty = {INFINITY, -INFINITY};
    Bounds bounds = {empty, {empty, empty, empty}};
    for (uint32_t i = 0; i < graph->curves->len; i++) {
        const RgsGraphCurve *curve = rgs_graph_curve(graph, i);
        g_autofree bool *marks = set ? rgs_places_mark(set, curve->shown.channel, curve->shown.keys) : NULL;
        for (uint32_t k = 0; k < curve->shown.keys->len && (marks || !set); k++) {
            const RgsKey *key = rgs_curve_key(curve->shown.keys, k);
            if (marks && !marks[k])
                continue;
            widen(&bounds.time, key->time);
            widen(&bounds.values[curve->unit], key->value);
            if (k == 0 || (marks && !marks[k - 1]) || MAX(key[-1].tangent, key->tangent) < RGS_TANGENT_FIXED)
                continue;
            for (int quarter = 1; quarter < 4; quarter++) {
                const float time = glm_lerp(key[-1].time, key->time, (float)quarter / 4);
                const float value = rgs_curve_between(key - 1, key, time);
                widen(&bounds.values[curve->unit], isfinite(value) ? value : key->value);
            }
        }
    }
    return bounds;
}

// With `if_outside`, an axis that shows all its values stays.
static void fit_values(RgsGraph *graph, const Bounds *bounds, bool if_outside)
{
    for (int unit = 0; unit < RGS_UNIT_COUNT; unit++) {
        const Extent extent = bounds->values[unit];
        const bool is_inside =
            extent.low >= graph->values[unit].bottom && extent.high <= graph->values[unit].top;
        if (extent.low <= extent.high && !(if_outside && is_inside))
            graph->values[unit] = rgs_value_axis_fit(extent.low, extent.high, least_spans[unit]);
    }
}

static void fit_clip(RgsGraph *graph, Extent keys)
{
    widen(&keys, graph->session->frames.range.start);
    widen(&keys, graph->session->frames.range.end);
    rgs_axis_fit(&graph->time, (RgsTimeRange){keys.low, keys.high});
}

// False if the same channels are shown as before.
static bool note_channels(RgsGraph *graph)
{
    bool differs = graph->framed->len != graph->curves->len;
    g_array_set_size(graph->framed, graph->curves->len);
    for (uint32_t i = 0; i < graph->curves->len; i++) {
        const RgsChannel channel = rgs_graph_curve(graph, i)->shown.channel;
        differs = differs || !rgs_channel_equal(rgs_channels_at(graph->framed, i), channel);
        g_array_index(graph->framed, RgsChannel, i) = channel;
    }
    return differs;
}

static void list_units(RgsGraph *graph)
{
    bool is_used[RGS_UNIT_COUNT] = {0};
    for (uint32_t i = 0; i < graph->curves->len; i++)
        is_used[rgs_graph_curve(graph, i)->unit] = true;
    graph->unit_count = 0;
    for (int unit = RGS_UNIT_COUNT; unit-- > 0;) {
        if (is_used[unit])
            graph->units[graph->unit_count++] = (RgsUnit)unit;
    }
    graph->time.width = MAX(graph->width - RGS_GRAPH_GUTTER * MAX(graph->unit_count, 1), 1);
}

void rgs_graph_settle_view(RgsGraph *graph)
{
    const RgsSession *session = graph->session;
    list_units(graph);
    // The view must not move under a drag.
    if (rgs_gesture_is_active(session, session->gesture))
        return;
    const bool is_other_clip = graph->framed_clip != session->clip;
    const bool are_others = note_channels(graph) || is_other_clip;
    graph->framed_clip = session->clip;
    graph->is_navigated = graph->is_navigated && !is_other_clip;
    if (graph->is_navigated && !are_others)
        return;
    const Bounds bounds = bounds_of(graph, NULL);
    fit_values(graph, &bounds, !are_others);
    if (!graph->is_navigated)
        fit_clip(graph, bounds.time);
}

void rgs_graph_frame(RgsGraph *graph, bool all)
{
    rgs_gesture_cancel(graph->session);
    g_autoptr(GArray) set = rgs_graph_selected_keys(graph);
    graph->is_navigated = !all && set->len > 0;
    const Bounds bounds = bounds_of(graph, graph->is_navigated ? set : NULL);
    fit_values(graph, &bounds, false);
    if (graph->is_navigated)
        rgs_axis_fit(&graph->time, (RgsTimeRange){bounds.time.low, bounds.time.high});
    rgs_graph_touch(graph);
}

void rgs_graph_pan(RgsGraph *graph, double across, double down, int unit)
{
    rgs_graph_prepare(graph);
    if (unit == RGS_EVERY_UNIT)
        rgs_axis_pan(&graph->time, across);
    for (int i = 0; i < RGS_UNIT_COUNT; i++) {
        if (unit == RGS_EVERY_UNIT || unit == i)
            graph->values[i] = rgs_value_axis_pan(graph->values[i], down / graph->height);
    }
    graph->is_navigated = true;
    rgs_graph_touch(graph);
}

void rgs_graph_zoom(RgsGraph *graph, RgsPixel about, double time_factor, double value_factor, int unit)
{
    rgs_graph_prepare(graph);
    if (unit == RGS_EVERY_UNIT)
        rgs_axis_zoom(&graph->time, about.x, time_factor);
    for (int i = 0; i < RGS_UNIT_COUNT; i++) {
        if (unit == RGS_EVERY_UNIT || unit == i)
            graph->values[i] = rgs_value_axis_zoom(graph->values[i], about.y / graph->height, value_factor);
    }
    graph->is_navigated = true;
    rgs_graph_touch(graph);
}

int rgs_graph_gutter_at(const RgsGraph *graph, double x)
{
    const double rank = x < 0 ? 0 : 1 + floor((x - graph->time.width) / RGS_GRAPH_GUTTER);
    const bool is_beside = x < 0 || x >= graph->time.width;
    return is_beside && rank < graph->unit_count ? (int)graph->units[(int)rank] : RGS_EVERY_UNIT;
}
