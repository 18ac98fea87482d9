#include "tools/graph_keys.h"

#include "commands/key_targets.h"
#include "document/curve_filter.h"
#include "document/error.h"
#include "tools/expression.h"
#include "tools/graph_pick.h"
#include "tools/key_drag.h"

static void note_key(RgsKeySummary *summary, const RgsKey *key, double rate)
{
    const float fields[] = {[RGS_FIELD_FRAME] = (float)(round((double)key->time * rate * 100) / 100),
                            [RGS_FIELD_VALUE] = key->value};
    const bool is_first = summary->count++ == 0;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        summary->fields[i] = is_first || summary->fields[i] == fields[i] ? fields[i] : NAN;
    summary->tangent = is_first || summary->tangent == key->tangent ? key->tangent : RGS_TANGENT_COUNT;
}

RgsKeySummary rgs_graph_summary(RgsGraph *graph)
{
    rgs_graph_prepare(graph);
    RgsKeySummary summary = {0, {NAN, NAN}, RGS_TANGENT_COUNT};
    for (uint32_t i = 0; i < graph->curves->len; i++) {
        const RgsShownCurve *curve = &rgs_graph_curve(graph, i)->shown;
        g_autofree bool *marks =
            rgs_places_mark(rgs_keys_marked(graph->session), curve->channel, curve->keys);
        for (uint32_t k = 0; marks && !curve->is_locked && k < curve->keys->len; k++) {
            if (marks[k])
                note_key(&summary, rgs_curve_key(curve->keys, k), graph->session->frames.rate);
        }
    }
    return summary;
}

static RgsCall *add_call(const RgsSession *session, GPtrArray *calls, const char *command, RgsChannel channel)
{
    RgsCall *call = rgs_calls_add_on_clip(calls, session, command);
    rgs_call_put_object(call, "node", session->document, channel.object);
    rgs_call_put(call, "channel", rgs_channel_describe(session->document, channel).name);
    return call;
}

static void set_values(RgsSession *session, GArray *set, float value)
{
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    for (uint32_t i = 0; i < set->len; i++) {
        const RgsKeyPlace *place = rgs_places_at(set, i);
        const RgsValueRange range = rgs_channel_describe(session->document, place->channel).range;
        g_autofree char *text = rgs_value_text(&range, rgs_value_fit(&range, value));
        RgsCall *call = add_call(session, calls, "key", place->channel);
        rgs_call_put_number(call, "time", place->time);
        rgs_call_put(call, "value", text);
    }
    rgs_keys_run_step(session, "Set Key Values", calls, set);
}

bool rgs_graph_type(RgsGraph *graph, RgsKeyField field, const char *text, GError **error)
{
    RgsExpression expression;
    if (!rgs_expression_parse(text, &expression, error))
        return false;
    RgsSession *session = graph->session;
    rgs_gesture_cancel(session);
    g_autoptr(GArray) set = rgs_graph_selected_keys(graph);
    const bool scales = expression.assignment == '*' || expression.assignment == '/';
    const bool adds = expression.assignment == '+' || expression.assignment == '-';
    // The factor, the offset or the value itself.
    const double number = rgs_expression_apply(expression, scales ? 1 : 0);
    if (!(fabs(number) <= FLT_MAX))
        return rgs_fail(error, RGS_ERROR_USAGE, "'%s' is too large", text);
    const float first = rgs_places_range(set).start;
    const float rate = (float)session->frames.rate;
    RgsKeyEdit edit = {scales ? RGS_KEYS_SCALE : RGS_KEYS_MOVE, .scale = {1, first, 1, 0, 0}};
    if (field == RGS_FIELD_FRAME) {
        const float seconds = (float)(number / rate - (adds ? 0 : first));
        edit.move.seconds = fabsf(seconds) < RGS_SAME_TIME ? 0 : seconds;
        edit.scale.factor = (float)number;
        edit.scale.snap = rate;
    } else {
        edit.move.by = edit.scale.value_factor = (float)number;
    }
    if (field == RGS_FIELD_VALUE && !scales && !adds)
        set_values(session, set, (float)number);
    else
        rgs_keys_edit(session, set, edit);
    return true;
}

GArray *rgs_graph_targets(RgsGraph *graph)
{
    g_autoptr(GArray) set = rgs_graph_selected_keys(graph);
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(RgsShownCurve));
    for (uint32_t i = 0; i < graph->curves->len; i++) {
        const RgsShownCurve *curve = &rgs_graph_curve(graph, i)->shown;
        uint32_t end = 0;
        if (!curve->is_locked && (set->len == 0 || rgs_places_of(set, curve->channel, &end) < end))
            g_array_append_vals(targets, curve, 1);
    }
    return targets;
}

static void insert(RgsSession *session, const RgsShownCurve *curves, uint32_t count, float time)
{
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    g_autoptr(GArray) set = rgs_places_new();
    for (uint32_t i = 0; i < count; i++) {
        if (rgs_curve_find(curves[i].keys, time) >= 0) {
            rgs_places_add_span(set, &curves[i], time, time);
            continue;
        }
        g_autoptr(GArray) keys = rgs_curve_split(curves[i].keys, time);
        g_autofree char *text = rgs_keys_text(keys);
        rgs_call_put(add_call(session, calls, "keys paste", curves[i].channel), "keys", text);
        g_array_append_vals(set, &(RgsKeyPlace){curves[i].channel, time}, 1);
    }
    rgs_places_sort(set);
    rgs_keys_run_step(session, "Insert Keys", calls, set);
}

void rgs_graph_insert(RgsGraph *graph)
{
    rgs_gesture_come_to_rest(graph->session);
    g_autoptr(GArray) targets = rgs_graph_targets(graph);
    insert(graph->session, (const RgsShownCurve *)targets->data, targets->len, (float)graph->session->time);
}

bool rgs_graph_insert_at(RgsGraph *graph, RgsPixel point)
{
    rgs_gesture_cancel(graph->session);
    rgs_graph_prepare(graph);
    const RgsGraphSpot spot = rgs_graph_pick(graph, point);
    if (spot.part == RGS_PART_NOTHING || spot.part == RGS_PART_KEY)
        return false;
    const double time = rgs_frames_whole(&graph->session->frames, rgs_axis_time(&graph->time, point.x));
    insert(graph->session, &rgs_graph_curve(graph, spot.curve)->shown, 1, (float)MAX(time, 0));
    return true;
}
