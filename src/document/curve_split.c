#include "document/curve_filter.h"

float rgs_slope_between(const RgsKey *from, const RgsKey *to, float time)
{
    const float duration = to->time - from->time;
    const float s = (time - from->time) / duration;
    return 6 * s * (1 - s) * (to->value - from->value) / duration + (1 - s) * (1 - 3 * s) * from->out_slope +
           s * (3 * s - 2) * to->in_slope;
}

// The new key, with the slopes that it needs and the tangent that it would best have.
static RgsKey key_between(const GArray *curve, uint32_t next, float time)
{
    const RgsKey *near = rgs_curve_key(curve, next > 0 ? next - 1 : 0);
    RgsKey key = {time, rgs_curve_evaluate(curve, time), .tangent = RGS_TANGENT_AUTO};
    if (near->tangent == RGS_TANGENT_STEP || near->tangent == RGS_TANGENT_LINEAR)
        key.tangent = near->tangent;
    if (next > 0 && next < curve->len && near->tangent != RGS_TANGENT_STEP)
        key.in_slope = key.out_slope = rgs_slope_between(near, near + 1, time);
    return key;
}

static bool is_near(float a, float b)
{
    return fabsf(a - b) <= 1e-4F * fmaxf(fabsf(a), fabsf(b)) + 1e-6F;
}

GArray *rgs_curve_split(const GArray *curve, float time)
{
    const uint32_t index = rgs_curve_keys_up_to(curve, time);
    g_autoptr(GArray) wanted = rgs_curve_copy(curve);
    // Beyond its ends a curve is level, whatever the slopes of the keys there.
    rgs_curve_key(wanted, 0)->in_slope = rgs_curve_key(wanted, curve->len - 1)->out_slope = 0;
    g_array_insert_vals(wanted, index, (RgsKey[]){key_between(curve, index, time)}, 1);
    g_autoptr(GArray) derived = rgs_curve_copy(curve);
    g_array_insert_vals(derived, index, rgs_curve_key(wanted, index), 1);
    rgs_curve_mend(derived);
    GArray *keys = rgs_curve_copy(NULL);
    for (uint32_t i = MAX(index, 1) - 1; i <= index + 1 && i < wanted->len; i++) {
        RgsKey key = *rgs_curve_key(wanted, i);
        const RgsKey *got = rgs_curve_key(derived, i);
        key.in_slope = i > 0 ? key.in_slope : key.out_slope;
        key.out_slope = i + 1 < wanted->len ? key.out_slope : key.in_slope;
        const bool changes = !is_near(key.in_slope, got->in_slope) || !is_near(key.out_slope, got->out_slope);
        if (changes)
            key.tangent = key.in_slope == key.out_slope ? RGS_TANGENT_FIXED : RGS_TANGENT_BROKEN;
        if (changes || i == index)
            g_array_append_val(keys, key);
    }
    return keys;
}
