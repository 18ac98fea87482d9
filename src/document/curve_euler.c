// The Euler filter. A rotation has two sets of angles, apart from whole turns: the second has the outer two
// half a turn on, and the middle one reflected about 90°. Working on the angles, never through a quaternion,
// leaves keys that need no change exactly as they were typed.
#include "document/curve_filter.h"

#include <math.h>

typedef struct Filter {
    GArray *const *curves;
    int middle;
    uint32_t passed[3]; // Keys of each curve.
    bool is_flipped;    // The latest keys took the second set. Keys that lack partners go along with them.
} Filter;

static RgsKey *next_key(const Filter *filter, int axis)
{
    const GArray *curve = filter->curves[axis];
    return curve && filter->passed[axis] < curve->len ? rgs_curve_key(curve, filter->passed[axis]) : NULL;
}

// The keys at the earliest time that is left, with NULL for a curve that has none there. False at the end.
static bool next_keys(const Filter *filter, RgsKey *keys[3])
{
    float time = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        keys[axis] = next_key(filter, axis);
        time = keys[axis] ? fminf(time, keys[axis]->time) : time;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (keys[axis] && keys[axis]->time - time >= RGS_SAME_TIME)
            keys[axis] = NULL;
    }
    return isfinite(time);
}

static float angle_before(const Filter *filter, int axis)
{
    return rgs_curve_key(filter->curves[axis], MAX(filter->passed[axis], 1) - 1)->value;
}

static float nearest_angle(const Filter *filter, int axis, float angle, bool is_flipped)
{
    const double same = !is_flipped ? angle : axis == filter->middle ? 180.0 - angle : angle + 180.0;
    // An exact half turn goes the way it was typed.
    const double turns = (angle_before(filter, axis) - same) / 360;
    return (float)(same + 360 * copysign(ceil(fabs(turns) - 0.5), turns));
}

static float travel(const Filter *filter, RgsKey *const keys[3], bool is_flipped)
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += fabsf(nearest_angle(filter, axis, keys[axis]->value, is_flipped) - angle_before(filter, axis));
    return sum;
}

static bool filter_key(Filter *filter, int axis, RgsKey *key)
{
    const float angle = nearest_angle(filter, axis, key->value, filter->is_flipped);
    const bool changes = angle != key->value;
    key->value = angle;
    if (filter->is_flipped && axis == filter->middle) {
        key->in_slope = 0 - key->in_slope;
        key->out_slope = 0 - key->out_slope;
    }
    filter->passed[axis]++;
    return changes;
}

uint32_t rgs_curves_filter_euler(GArray *const curves[3], RgsRotationOrder order)
{
    Filter filter = {curves, .middle = rgs_rotation_order_names[order][1] - 'x'};
    uint32_t changed = 0;
    RgsKey *keys[3];
    while (next_keys(&filter, keys)) {
        if (keys[0] && keys[1] && keys[2])
            filter.is_flipped = travel(&filter, keys, true) < travel(&filter, keys, false);
        for (int axis = 0; axis < 3; axis++)
            changed += keys[axis] && filter_key(&filter, axis, keys[axis]);
    }
    return changed;
}
