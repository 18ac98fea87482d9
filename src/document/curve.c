#include "document/curve.h"

#include <math.h>

const char *const rgs_tangent_names[] = {"auto", "flat", "linear", "step", "fixed", "broken", NULL};

GArray *rgs_curve_copy(const GArray *curve)
{
    // One spare place, since a copy is mostly made to take one more key.
    GArray *copy = g_array_sized_new(FALSE, FALSE, sizeof(RgsKey), curve ? curve->len + 1 : 1);
    return curve ? g_array_append_vals(copy, curve->data, curve->len) : copy;
}

uint32_t rgs_curve_keys_up_to(const GArray *curve, float time)
{
    uint32_t low = 0;
    for (uint32_t high = curve->len; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (rgs_curve_key(curve, middle)->time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int rgs_curve_find(const GArray *curve, float time)
{
    if (!curve || curve->len == 0)
        return -1;
    const uint32_t passed = rgs_curve_keys_up_to(curve, time);
    const float before = passed > 0 ? time - rgs_curve_key(curve, passed - 1)->time : INFINITY;
    const float after = passed < curve->len ? rgs_curve_key(curve, passed)->time - time : INFINITY;
    return fminf(before, after) >= RGS_SAME_TIME ? -1 : (int)passed - (before <= after);
}

void rgs_curve_put(GArray *curve, RgsKey key)
{
    const int index = rgs_curve_find(curve, key.time);
    if (index < 0) {
        g_array_insert_val(curve, rgs_curve_keys_up_to(curve, key.time), key);
        return;
    }
    key.time = rgs_curve_key(curve, (uint32_t)index)->time;
    *rgs_curve_key(curve, (uint32_t)index) = key;
}

static float chord(const RgsKey *from, const RgsKey *to)
{
    return from && to && to->time > from->time ? (to->value - from->value) / (to->time - from->time) : 0;
}

// Three times the gentler chord is the steepest slope at which a cubic stays between its keys.
static float automatic_slope(const RgsKey *before, const RgsKey *key, const RgsKey *after)
{
    const float arriving = chord(before, key);
    const float leaving = chord(key, after);
    if (arriving * leaving <= 0)
        return 0;
    return copysignf(fminf(fabsf(chord(before, after)), 3 * fminf(fabsf(arriving), fabsf(leaving))), leaving);
}

static void derive_slopes(const RgsKey *before, RgsKey *key, const RgsKey *after)
{
    if (key->tangent == RGS_TANGENT_LINEAR) {
        key->in_slope = before ? chord(before, key) : chord(key, after);
        key->out_slope = after ? chord(key, after) : key->in_slope;
    } else if (key->tangent == RGS_TANGENT_FIXED) {
        key->in_slope = key->out_slope;
    } else if (key->tangent != RGS_TANGENT_BROKEN) {
        key->in_slope = key->out_slope =
            key->tangent == RGS_TANGENT_AUTO ? automatic_slope(before, key, after) : 0;
    }
}

static int by_time(const void *a, const void *b)
{
    const RgsKey *keys[] = {a, b};
    return (keys[0]->time > keys[1]->time) - (keys[0]->time < keys[1]->time);
}

static bool is_increasing(const GArray *curve)
{
    for (uint32_t i = 1; i < curve->len; i++) {
        if (rgs_curve_key(curve, i)->time <= rgs_curve_key(curve, i - 1)->time)
            return false;
    }
    return true;
}

void rgs_curve_mend(GArray *curve)
{
    if (!is_increasing(curve)) {
        g_array_sort(curve, by_time);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < curve->len; i++) {
            if (i + 1 == curve->len || rgs_curve_key(curve, i + 1)->time > rgs_curve_key(curve, i)->time)
                *rgs_curve_key(curve, kept++) = *rgs_curve_key(curve, i);
        }
        g_array_set_size(curve, kept);
    }
    for (uint32_t i = 0; i < curve->len; i++) {
        RgsKey *key = rgs_curve_key(curve, i);
        derive_slopes(i > 0 ? key - 1 : NULL, key, i + 1 < curve->len ? key + 1 : NULL);
    }
}

float rgs_curve_between(const RgsKey *from, const RgsKey *to, float time)
{
    if (from->tangent == RGS_TANGENT_STEP)
        return from->value;
    const float duration = to->time - from->time;
    const float s = (time - from->time) / duration;
    return from->value + s * s * (3 - 2 * s) * (to->value - from->value) +
           duration * s * (1 - s) * ((1 - s) * from->out_slope - s * to->in_slope);
}

float rgs_curve_evaluate(const GArray *curve, float time)
{
    const uint32_t passed = rgs_curve_keys_up_to(curve, time);
    if (passed == 0 || passed == curve->len)
        return rgs_curve_key(curve, passed ? passed - 1 : 0)->value;
    return rgs_curve_between(rgs_curve_key(curve, passed - 1), rgs_curve_key(curve, passed), time);
}
