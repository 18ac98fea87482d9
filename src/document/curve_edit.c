#include "document/curve_edit.h"

#include "document/time_shift.h"

#include <math.h>

// A key on its way into a curve.
typedef struct Arrival {
    RgsKey key;
    bool is_joined; // It and the one before it are baked motion.
} Arrival;

static Arrival *arrival_at(const GArray *arrivals, uint32_t index)
{
    return &g_array_index(arrivals, Arrival, index);
}

static bool follows_closely(const GArray *curve, uint32_t index)
{
    return index > 0 && index < curve->len &&
           rgs_curve_key(curve, index)->time - rgs_curve_key(curve, index - 1)->time <=
               RGS_BAKED_GAP + RGS_SAME_TIME;
}

// Rounding must not put a key that was moved to the start just before it.
static float settled_time(double time)
{
    return fabs(time) < RGS_SAME_TIME / 2 ? 0 : (float)time;
}

static void scale_key(RgsKey *key, const RgsKeyEdit *edit, bool is_baked)
{
    const double time = edit->scale.pivot + ((double)key->time - edit->scale.pivot) * edit->scale.factor;
    const double rate = edit->scale.snap;
    key->time = settled_time(rate > 0 && !is_baked ? round(time * rate) / rate : time);
    if (edit->scale.value_factor != 1)
        key->value =
            edit->scale.value_pivot + (key->value - edit->scale.value_pivot) * edit->scale.value_factor;
    const float steepening = edit->scale.value_factor / edit->scale.factor;
    const float slopes[] = {key->in_slope * steepening + 0.0F, key->out_slope * steepening + 0.0F};
    key->in_slope = slopes[edit->scale.factor < 0];
    key->out_slope = slopes[edit->scale.factor > 0];
}

static void set_tangent(RgsKey *key, const RgsKeyEdit *edit)
{
    key->tangent = edit->tangent.type;
    if (key->tangent == RGS_TANGENT_FIXED)
        key->out_slope = key->in_slope / 2 + key->out_slope / 2;
    key->in_slope = edit->tangent.has_in_slope ? edit->tangent.in_slope : key->in_slope;
    key->out_slope = edit->tangent.has_out_slope ? edit->tangent.out_slope : key->out_slope;
}

static RgsKey edited_key(RgsKey key, const RgsKeyEdit *edit, bool is_baked)
{
    if (edit->kind == RGS_KEYS_SCALE) {
        scale_key(&key, edit, is_baked);
    } else if (edit->kind == RGS_KEYS_TANGENT) {
        set_tangent(&key, edit);
    } else {
        key.time =
            edit->move.seconds != 0 ? settled_time(rgs_time_shift(key.time, edit->move.seconds)) : key.time;
        key.value = edit->move.by != 0 ? key.value + edit->move.by : key.value;
    }
    return key;
}

static GArray *reversed(const GArray *arrivals)
{
    GArray *result = g_array_sized_new(FALSE, FALSE, sizeof(Arrival), arrivals->len);
    for (uint32_t i = arrivals->len; i-- > 0;) {
        const Arrival arrival = {arrival_at(arrivals, i)->key,
                                 i + 1 < arrivals->len && arrival_at(arrivals, i + 1)->is_joined};
        g_array_append_val(result, arrival);
    }
    return result;
}

// Both are sorted. `reach` is how near to an arrival a key may stay.
static GArray *merged(const GArray *staying, const GArray *arrivals, float reach)
{
    GArray *curve = g_array_sized_new(FALSE, FALSE, sizeof(RgsKey), staying->len + arrivals->len);
    uint32_t next = 0;
    for (uint32_t i = 0; i < arrivals->len; i++) {
        const Arrival *arrival = arrival_at(arrivals, i);
        for (; next < staying->len && rgs_curve_key(staying, next)->time - arrival->key.time <= reach;
             next++) {
            if (!arrival->is_joined && arrival->key.time - rgs_curve_key(staying, next)->time > reach)
                g_array_append_val(curve, *rgs_curve_key(staying, next));
        }
        g_array_append_val(curve, arrival->key);
    }
    if (next < staying->len)
        g_array_append_vals(curve, rgs_curve_key(staying, next), staying->len - next);
    rgs_curve_mend(curve);
    return curve;
}

static bool changes_times(const RgsKeyEdit *edit)
{
    return edit->kind == RGS_KEYS_SCALE || (edit->kind == RGS_KEYS_MOVE && edit->move.seconds != 0);
}

GArray *rgs_curve_edit(const GArray *curve, const bool *chosen, const RgsKeyEdit *edit, GArray *landed)
{
    g_autoptr(GArray) staying = g_array_sized_new(FALSE, FALSE, sizeof(RgsKey), curve->len);
    g_autoptr(GArray) changed = g_array_sized_new(FALSE, FALSE, sizeof(Arrival), curve->len);
    for (uint32_t i = 0; i < curve->len; i++) {
        if (!chosen[i]) {
            g_array_append_val(staying, *rgs_curve_key(curve, i));
        } else if (edit->kind != RGS_KEYS_DELETE) {
            const bool is_joined = follows_closely(curve, i) && chosen[i - 1];
            const bool is_baked = is_joined || (follows_closely(curve, i + 1) && chosen[i + 1]);
            const Arrival arrival = {edited_key(*rgs_curve_key(curve, i), edit, is_baked), is_joined};
            g_array_append_val(changed, arrival);
        }
    }
    const bool reverses = edit->kind == RGS_KEYS_SCALE && edit->scale.factor < 0;
    g_autoptr(GArray) arrivals = reverses ? reversed(changed) : g_array_ref(changed);
    // A snapped key must not pass one that is not snapped.
    for (uint32_t i = 0; i < arrivals->len; i++) {
        RgsKey *key = &arrival_at(arrivals, i)->key;
        key->time = i > 0 ? fmaxf(key->time, arrival_at(arrivals, i - 1)->key.time) : key->time;
        if (landed && (i == 0 || key->time > arrival_at(arrivals, i - 1)->key.time))
            g_array_append_val(landed, key->time);
    }
    return merged(staying, arrivals, changes_times(edit) ? RGS_SAME_TIME : 0);
}

GArray *rgs_curve_paste(const GArray *curve, const GArray *keys, float time)
{
    g_autoptr(GArray) staying = rgs_curve_copy(curve);
    g_autoptr(GArray) arrivals = g_array_sized_new(FALSE, FALSE, sizeof(Arrival), keys->len);
    for (uint32_t i = 0; i < keys->len; i++) {
        Arrival arrival = {*rgs_curve_key(keys, i), follows_closely(keys, i)};
        arrival.key.time = settled_time(rgs_time_shift(arrival.key.time, time));
        g_array_append_val(arrivals, arrival);
    }
    return merged(staying, arrivals, RGS_SAME_TIME);
}

uint32_t rgs_curve_span(const GArray *curve, float from, float to, uint32_t *end)
{
    const int first = rgs_curve_find(curve, from);
    const int last = rgs_curve_find(curve, to);
    const uint32_t start = first >= 0 ? (uint32_t)first : rgs_curve_keys_up_to(curve, from);
    *end = MAX(start, last >= 0 ? (uint32_t)last + 1 : rgs_curve_keys_up_to(curve, to));
    return start;
}
