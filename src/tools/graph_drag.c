#include "tools/graph_drag.h"

#include "tools/graph_pick.h"
#include "tools/key_drag.h"

// Pixels that a click may slip by.
#define SLIP 3

struct RgsGraphDrag {
    RgsGraph *graph;
    RgsGesture gesture;
    RgsGraphPart part;
    RgsSelectMode mode;
    RgsPixel start;
    RgsPixel point;
    bool has_moved;
    GArray *pressed;   // RgsKeyPlace: what a click selects.
    RgsKey key;        // Whose handle is held,
    RgsPixel grip;     // how far that is from the pointer,
    RgsUnit unit;      // and in what unit.
    double start_time; // Under the pointer, so that the view may change meanwhile.
    double start_values[RGS_UNIT_COUNT];
    RgsTimeRange freedom; // How far the keys may move, either way.
    RgsKeyDrag *keys;
};

static double value_at(const RgsGraph *graph, int unit, double y)
{
    return rgs_value_axis_value(graph->values[unit], y / graph->height);
}

static void take_hold(RgsGraphDrag *drag, RgsGraphSpot spot)
{
    const RgsGraphCurve *curve = rgs_graph_curve(drag->graph, spot.curve);
    drag->key = *rgs_curve_key(curve->shown.keys, spot.key);
    drag->unit = curve->unit;
    drag->grip = (RgsPixel){spot.pixel.x - drag->start.x, spot.pixel.y - drag->start.y};
    if (spot.part == RGS_PART_CURVE)
        rgs_places_add_span(drag->pressed, &curve->shown, -INFINITY, INFINITY);
    else
        g_array_append_vals(drag->pressed, &(RgsKeyPlace){curve->shown.channel, drag->key.time}, 1);
}

RgsGraphDrag *rgs_graph_drag_begin(RgsGraph *graph, RgsPixel point, RgsModifiers modifiers)
{
    rgs_gesture_cancel(graph->session);
    rgs_graph_prepare(graph);
    const RgsGraphSpot spot = rgs_graph_pick(graph, point);
    RgsGraphDrag *drag = g_new(RgsGraphDrag, 1);
    *drag = (RgsGraphDrag){graph,
                           rgs_gesture_begin(graph->session),
                           spot.part,
                           rgs_select_mode_for(modifiers.shift, modifiers.control),
                           point,
                           point,
                           .pressed = rgs_places_new(),
                           .start_time = rgs_axis_time(&graph->time, point.x)};
    for (int unit = 0; unit < RGS_UNIT_COUNT; unit++)
        drag->start_values[unit] = value_at(graph, unit, point.y);
    if (spot.part != RGS_PART_NOTHING)
        take_hold(drag, spot);
    return drag;
}

static RgsTimeRange freedom_of(const RgsGraph *graph, const GArray *set)
{
    RgsTimeRange freedom = {-INFINITY, INFINITY};
    for (uint32_t i = 0; i < graph->curves->len; i++) {
        const RgsShownCurve *curve = &rgs_graph_curve(graph, i)->shown;
        g_autofree bool *marks = rgs_places_mark(set, curve->channel, curve->keys);
        for (uint32_t k = 1; marks && k < curve->keys->len; k++) {
            const float gap = rgs_curve_key(curve->keys, k)->time - rgs_curve_key(curve->keys, k - 1)->time;
            const float room = fmaxf(gap - 10 * RGS_SAME_TIME, 0);
            if (marks[k] && !marks[k - 1])
                freedom.start = fmaxf(freedom.start, -room);
            if (marks[k - 1] && !marks[k])
                freedom.end = fminf(freedom.end, room);
        }
    }
    return freedom;
}

static bool holds_handle(const RgsGraphDrag *drag)
{
    return drag->part == RGS_PART_IN_HANDLE || drag->part == RGS_PART_OUT_HANDLE;
}

// What was pressed goes along, with the rest of the selection if it was part of that.
static GArray *keys_to_move(const RgsGraphDrag *drag)
{
    RgsSession *session = drag->graph->session;
    bool was_selected = true;
    for (uint32_t i = 0; i < drag->pressed->len; i++)
        was_selected &= rgs_places_have(rgs_keys_marked(session), *rgs_places_at(drag->pressed, i));
    if (!was_selected)
        rgs_keys_select(session, drag->pressed,
                        drag->mode == RGS_SELECT_REPLACE ? drag->mode : RGS_SELECT_ADD);
    return rgs_graph_selected_keys(drag->graph);
}

static void start_moving(RgsGraphDrag *drag)
{
    drag->has_moved = true;
    if (drag->part == RGS_PART_NOTHING)
        return;
    g_autoptr(GArray) set = holds_handle(drag) ? g_array_ref(drag->pressed) : keys_to_move(drag);
    drag->freedom = freedom_of(drag->graph, set);
    drag->keys = rgs_key_drag_begin(drag->graph->session, set);
    drag->gesture = drag->graph->session->gesture;
}

// Rounded to the power of ten below a pixel's worth, so that values stay short.
static float offset_for(const RgsGraphDrag *drag, int unit)
{
    const RgsGraph *graph = drag->graph;
    const double step = pow(10, floor(log10(value_at(graph, unit, 0) - value_at(graph, unit, 1))));
    return (float)(round((value_at(graph, unit, drag->point.y) - drag->start_values[unit]) / step) * step);
}

static float seconds_for(const RgsGraphDrag *drag, bool snaps)
{
    const double seconds = rgs_axis_time(&drag->graph->time, drag->point.x) - drag->start_time;
    const double earliest = drag->freedom.start;
    const double latest = drag->freedom.end;
    const double rate = drag->graph->session->frames.rate;
    if (!snaps)
        return (float)CLAMP(seconds, earliest, latest);
    return (float)(CLAMP(round(seconds * rate), ceil(earliest * rate), floor(latest * rate)) / rate) + 0.0F;
}

static void move_keys(const RgsGraphDrag *drag, RgsModifiers modifiers)
{
    const bool is_sideways = fabsf(drag->point.x - drag->start.x) > fabsf(drag->point.y - drag->start.y);
    RgsKeyEdit edits[RGS_UNIT_COUNT];
    for (int unit = 0; unit < RGS_UNIT_COUNT; unit++) {
        edits[unit] =
            (RgsKeyEdit){RGS_KEYS_MOVE,
                         .move = {modifiers.shift && !is_sideways ? 0 : seconds_for(drag, !modifiers.control),
                                  modifiers.shift && is_sideways ? 0 : offset_for(drag, unit)}};
    }
    rgs_key_drag_update_by_unit(drag->keys, edits);
}

static void turn_handle(const RgsGraphDrag *drag, RgsModifiers modifiers)
{
    const RgsGraph *graph = drag->graph;
    const bool is_in = drag->part == RGS_PART_IN_HANDLE;
    // A handle cannot pass the upright.
    const double key_x = rgs_axis_position(&graph->time, drag->key.time);
    const double x = drag->point.x + drag->grip.x;
    const double run =
        rgs_axis_time(&graph->time, is_in ? MIN(x, key_x - 1) : MAX(x, key_x + 1)) - drag->key.time;
    const float slope =
        (float)((value_at(graph, drag->unit, drag->point.y + drag->grip.y) - drag->key.value) / run);
    const bool breaks = modifiers.control || drag->key.tangent == RGS_TANGENT_BROKEN;
    const RgsKeyEdit edit = {RGS_KEYS_TANGENT, .tangent = {breaks ? RGS_TANGENT_BROKEN : RGS_TANGENT_FIXED,
                                                           breaks && is_in, !breaks || !is_in, slope, slope}};
    const bool is_back = drag->point.x == drag->start.x && drag->point.y == drag->start.y;
    if (isfinite(slope))
        rgs_key_drag_update(drag->keys, is_back ? (RgsKeyEdit){.kind = RGS_KEYS_MOVE} : edit);
}

static bool is_active(const RgsGraphDrag *drag)
{
    return rgs_gesture_is_active(drag->graph->session, drag->gesture);
}

void rgs_graph_drag_move(RgsGraphDrag *drag, RgsPixel point, RgsModifiers modifiers)
{
    if (!is_active(drag))
        return;
    drag->point = point;
    if (!drag->has_moved && hypotf(point.x - drag->start.x, point.y - drag->start.y) > SLIP)
        start_moving(drag);
    if (drag->keys && holds_handle(drag))
        turn_handle(drag, modifiers);
    else if (drag->keys)
        move_keys(drag, modifiers);
}

bool rgs_graph_drag_is_click(const RgsGraphDrag *drag)
{
    return !drag->has_moved;
}

bool rgs_graph_drag_box(const RgsGraphDrag *drag, RgsPixel corners[2])
{
    corners[0] = drag->start;
    corners[1] = drag->point;
    return drag->part == RGS_PART_NOTHING && drag->has_moved && is_active(drag);
}

void rgs_graph_drag_finish(RgsGraphDrag *drag)
{
    RgsPixel corners[2];
    if (drag->keys) {
        rgs_key_drag_finish(g_steal_pointer(&drag->keys));
    } else if (rgs_graph_drag_box(drag, corners)) {
        rgs_graph_prepare(drag->graph);
        g_autoptr(GArray) places = rgs_graph_keys_in(drag->graph, corners[0], corners[1]);
        rgs_keys_select(drag->graph->session, places, drag->mode);
    } else if (is_active(drag) && !holds_handle(drag)) {
        rgs_keys_select(drag->graph->session, drag->pressed, drag->mode);
    }
    rgs_graph_drag_cancel(drag);
}

void rgs_graph_drag_cancel(RgsGraphDrag *drag)
{
    if (drag->keys)
        rgs_key_drag_cancel(drag->keys);
    rgs_gesture_abandon(drag->graph->session, drag->gesture);
    g_array_unref(drag->pressed);
    g_free(drag);
}
