#include "tools/key_drag.h"

#include "commands/channel_targets.h"
#include "document/keying.h"
#include "tools/key_calls.h"

struct RgsKeyDrag {
    RgsSession *session;
    RgsGesture gesture;
    GArray *set;
    RgsKeyEdit edit;
};

static float factor_within_time(const RgsKeyEdit *edit, float time)
{
    const double reach = (double)time - edit->scale.pivot;
    const double lands = edit->scale.pivot + reach * edit->scale.factor;
    const double allowed = CLAMP(lands, 0, RGS_LATEST_TIME - 1);
    return lands == allowed || reach == 0 ? edit->scale.factor
                                          : (float)((allowed - edit->scale.pivot) / reach);
}

static RgsKeyEdit within_time(RgsKeyEdit edit, const GArray *set)
{
    const RgsTimeRange range = rgs_places_range(set);
    if (edit.kind == RGS_KEYS_MOVE && edit.move.seconds != 0)
        edit.move.seconds = fmaxf(fminf(edit.move.seconds, RGS_LATEST_TIME - 1 - range.end), 0 - range.start);
    if (edit.kind == RGS_KEYS_SCALE) {
        edit.scale.factor = factor_within_time(&edit, range.start);
        edit.scale.factor = factor_within_time(&edit, range.end);
    }
    return edit;
}

static bool is_idle(const RgsKeyEdit *edit)
{
    if (edit->kind == RGS_KEYS_SCALE)
        return edit->scale.factor == 0 || (edit->scale.factor == 1 && edit->scale.value_factor == 1);
    return edit->kind == RGS_KEYS_MOVE && edit->move.seconds == 0 && edit->move.by == 0;
}

// The selection once the edit is made. With `writes`, it is made.
static GArray *work_out(RgsSession *session, const GArray *set, const RgsKeyEdit *edit, bool writes)
{
    const GArray *marked = rgs_keys_marked(session);
    GArray *after = rgs_places_new();
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    for (uint32_t next = 0; next < set->len;) {
        const RgsChannel channel = rgs_places_at(set, next)->channel;
        rgs_places_of(set, channel, &next);
        const GArray *curve = rgs_channel_curve(session->document, session->clip, channel);
        g_autofree bool *marks = rgs_places_mark(set, channel, curve);
        if (!marks)
            continue;
        g_autoptr(GArray) edited = rgs_curve_edit(curve, marks, edit, g_array_set_size(times, 0));
        if (writes)
            rgs_channel_put_curve(session->document, session->clip, channel, g_steal_pointer(&edited));
        for (uint32_t i = 0; i < times->len; i++)
            g_array_append_vals(after, &(RgsKeyPlace){channel, g_array_index(times, float, i)}, 1);
    }
    // One key's tangent may be dragged while many are selected.
    if (edit->kind == RGS_KEYS_TANGENT)
        g_array_append_vals(g_array_set_size(after, 0), marked->data, marked->len);
    return after;
}

bool rgs_keys_edit(RgsSession *session, const GArray *set, RgsKeyEdit edit)
{
    static const char *const labels[] = {"Move Keys", "Scale Keys", "Delete Keys", "Set Tangents"};
    rgs_gesture_cancel(session);
    edit = within_time(edit, set);
    if (set->len == 0 || is_idle(&edit))
        return set->len > 0;
    g_autoptr(GPtrArray) calls = rgs_key_calls_new(session, set, &edit);
    g_autoptr(GArray) after = work_out(session, set, &edit, false);
    return rgs_keys_run_step(session, labels[edit.kind], calls, after);
}

RgsKeyDrag *rgs_key_drag_begin(RgsSession *session, const GArray *set)
{
    if (set->len == 0)
        return NULL;
    RgsKeyDrag *drag = g_new0(RgsKeyDrag, 1);
    drag->session = rgs_session_ref(session);
    drag->set = g_array_copy((GArray *)set);
    drag->gesture = rgs_gesture_begin(session);
    return drag;
}

void rgs_key_drag_update(RgsKeyDrag *drag, RgsKeyEdit edit)
{
    if (!rgs_gesture_restart(drag->session, drag->gesture))
        return;
    drag->edit = within_time(edit, drag->set);
    const bool writes = !is_idle(&drag->edit);
    g_autoptr(GArray) after =
        writes ? work_out(drag->session, drag->set, &drag->edit, true) : g_array_ref(drag->set);
    rgs_keys_show_dragged(drag->session, drag->gesture, after);
    rgs_gesture_show(drag->session);
}

static void free_drag(RgsKeyDrag *drag)
{
    rgs_session_unref(drag->session);
    g_array_unref(drag->set);
    g_free(drag);
}

void rgs_key_drag_finish(RgsKeyDrag *drag)
{
    if (rgs_gesture_is_active(drag->session, drag->gesture))
        rgs_keys_edit(drag->session, drag->set, drag->edit);
    free_drag(drag);
}

void rgs_key_drag_cancel(RgsKeyDrag *drag)
{
    if (rgs_gesture_is_active(drag->session, drag->gesture))
        rgs_gesture_cancel(drag->session);
    free_drag(drag);
}
