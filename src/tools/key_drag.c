#include "tools/key_drag.h"

#include "commands/channel_targets.h"
#include "document/keying.h"
#include "tools/key_calls.h"

struct RgsKeyDrag {
    RgsSession *session;
    RgsGesture gesture;
    GArray *set;
    RgsKeyEdit edits[RGS_UNIT_COUNT];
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
static GArray *work_out(RgsSession *session, const GArray *set, const RgsKeyEdit edits[RGS_UNIT_COUNT],
                        bool writes)
{
    const GArray *marked = rgs_keys_marked(session);
    GArray *after = rgs_places_new();
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    for (uint32_t next = 0; next < set->len;) {
        RgsShownCurve curve;
        g_autofree bool *marks = rgs_places_mark_next(session, set, &next, &curve);
        if (!marks)
            continue;
        const RgsKeyEdit *edit = &edits[rgs_channel_describe(session->document, curve.channel).unit];
        g_autoptr(GArray) edited = rgs_curve_edit(curve.keys, marks, edit, g_array_set_size(times, 0));
        if (writes)
            rgs_channel_put_curve(session->document, session->clip, curve.channel, g_steal_pointer(&edited));
        for (uint32_t i = 0; i < times->len; i++)
            g_array_append_vals(after, &(RgsKeyPlace){curve.channel, g_array_index(times, float, i)}, 1);
    }
    // One key's tangent may be dragged while many are selected.
    if (edits->kind == RGS_KEYS_TANGENT)
        g_array_append_vals(g_array_set_size(after, 0), marked->data, marked->len);
    return after;
}

// False if none of them changes anything.
static bool keep_within_time(RgsKeyEdit edits[RGS_UNIT_COUNT], const GArray *set)
{
    bool changes = false;
    for (int unit = 0; unit < RGS_UNIT_COUNT; unit++) {
        edits[unit] = within_time(edits[unit], set);
        changes |= !is_idle(&edits[unit]);
    }
    return changes;
}

// Units share their lines unless they move by different offsets.
static GPtrArray *calls_for(const RgsSession *session, const GArray *set,
                            const RgsKeyEdit edits[RGS_UNIT_COUNT])
{
    if (edits[0].move.by == edits[1].move.by && edits[0].move.by == edits[2].move.by)
        return rgs_key_calls_new(session, set, edits);
    GPtrArray *calls = rgs_calls_new();
    for (uint32_t unit = 0; unit < RGS_UNIT_COUNT; unit++) {
        g_autoptr(GArray) part = rgs_places_new();
        for (uint32_t i = 0; i < set->len && !is_idle(&edits[unit]); i++) {
            if (rgs_channel_describe(session->document, rgs_places_at(set, i)->channel).unit == unit)
                g_array_append_vals(part, rgs_places_at(set, i), 1);
        }
        g_ptr_array_extend_and_steal(calls, rgs_key_calls_new(session, part, &edits[unit]));
    }
    return calls;
}

static bool edit_by_unit(RgsSession *session, const GArray *set, RgsKeyEdit edits[RGS_UNIT_COUNT])
{
    static const char *const labels[] = {"Move Keys", "Scale Keys", "Delete Keys", "Set Tangents"};
    rgs_gesture_cancel(session);
    if (set->len == 0 || !keep_within_time(edits, set))
        return set->len > 0;
    g_autoptr(GPtrArray) calls = calls_for(session, set, edits);
    g_autoptr(GArray) after = work_out(session, set, edits, false);
    return rgs_keys_run_step(session, labels[edits->kind], calls, after);
}

bool rgs_keys_edit(RgsSession *session, const GArray *set, RgsKeyEdit edit)
{
    return edit_by_unit(session, set, (RgsKeyEdit[RGS_UNIT_COUNT]){edit, edit, edit});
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
    rgs_key_drag_update_by_unit(drag, (RgsKeyEdit[RGS_UNIT_COUNT]){edit, edit, edit});
}

void rgs_key_drag_update_by_unit(RgsKeyDrag *drag, const RgsKeyEdit edits[RGS_UNIT_COUNT])
{
    if (!rgs_gesture_restart(drag->session, drag->gesture))
        return;
    memcpy(drag->edits, edits, sizeof drag->edits);
    const bool writes = keep_within_time(drag->edits, drag->set);
    g_autoptr(GArray) after =
        writes ? work_out(drag->session, drag->set, drag->edits, true) : g_array_ref(drag->set);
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
        edit_by_unit(drag->session, drag->set, drag->edits);
    free_drag(drag);
}

void rgs_key_drag_cancel(RgsKeyDrag *drag)
{
    rgs_gesture_abandon(drag->session, drag->gesture);
    free_drag(drag);
}
