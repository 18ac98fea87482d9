// From a sampler's keys to curves that can be edited.
#include "document/curve_set.h"

#define STRAY_DEGREES 0.02F

enum {
    MOST_HALVINGS = 8
};

// A key of all three angles.
typedef struct Knot {
    float time;
    vec3s angles;
    vec3s in_slopes;
    vec3s out_slopes;
    bool is_bent; // A straight line in angles will not do on one of its sides.
} Knot;

typedef struct Conversion {
    const RgsTrack *track;
    RgsRotationOrder order;
    GArray *knots;
} Conversion;

static RgsTangent tangent_for(RgsInterpolation interpolation)
{
    return interpolation == RGS_INTERPOLATION_STEP     ? RGS_TANGENT_STEP
           : interpolation == RGS_INTERPOLATION_LINEAR ? RGS_TANGENT_LINEAR
                                                       : RGS_TANGENT_BROKEN;
}

static GArray *plain_curve(const RgsTrack *track, uint32_t component)
{
    GArray *curve = rgs_curve_copy(NULL);
    for (uint32_t i = 0; i < track->key_count; i++) {
        const float *value = rgs_track_key_value(track, i) + component;
        RgsKey key = {rgs_track_times(track)[i], *value, .tangent = tangent_for(track->interpolation)};
        if (key.tangent == RGS_TANGENT_BROKEN) {
            key.in_slope = *(value - track->width);
            key.out_slope = *(value + track->width);
            key.tangent = key.in_slope == key.out_slope ? RGS_TANGENT_FIXED : RGS_TANGENT_BROKEN;
        }
        g_array_append_val(curve, key);
    }
    return curve;
}

static versors rotation_at(const Conversion *conversion, float time)
{
    versors rotation;
    rgs_track_sample(conversion->track, time, rotation.raw);
    return rotation;
}

static vec3s angles_at(const Conversion *conversion, float time, vec3s near)
{
    return rgs_rotation_to_euler(rotation_at(conversion, time), conversion->order, near);
}

static bool follows(const Conversion *conversion, const Knot *from, const Knot *to)
{
    static const float shares[] = {0.5F, 0.2F, 0.8F};
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++) {
        const float time = glm_lerp(from->time, to->time, shares[i]);
        vec3s angles;
        for (int axis = 0; axis < 3; axis++) {
            const RgsKey a = {from->time, from->angles.raw[axis], 0, from->out_slopes.raw[axis],
                              RGS_TANGENT_BROKEN};
            const RgsKey b = {to->time, to->angles.raw[axis], to->in_slopes.raw[axis], 0, RGS_TANGENT_BROKEN};
            angles.raw[axis] = rgs_curve_between(&a, &b, time);
        }
        if (rgs_rotation_angle(rgs_rotation_from_euler(angles, conversion->order),
                               rotation_at(conversion, time)) > STRAY_DEGREES)
            return false;
    }
    return true;
}

// The slopes of the cubic that passes through the true angles at a third and at two thirds of the way.
static void fit_slopes(const Conversion *conversion, Knot *from, Knot *to)
{
    const float duration = to->time - from->time;
    const vec3s first = angles_at(conversion, from->time + duration / 3, from->angles);
    const vec3s second = angles_at(conversion, to->time - duration / 3, first);
    to->angles = angles_at(conversion, to->time, second);
    for (int axis = 0; axis < 3; axis++) {
        const float a = first.raw[axis] - from->angles.raw[axis];
        const float b = second.raw[axis] - from->angles.raw[axis];
        const float c = to->angles.raw[axis] - from->angles.raw[axis];
        from->out_slopes.raw[axis] = (18 * a - 9 * b + 2 * c) / (2 * duration);
        to->in_slopes.raw[axis] = (9 * a - 18 * b + 11 * c) / (2 * duration);
    }
}

static void extend(Conversion *conversion, float time, int halvings)
{
    Knot *last = &g_array_index(conversion->knots, Knot, conversion->knots->len - 1);
    Knot from = *last;
    Knot to = {time, .angles = angles_at(conversion, time, from.angles)};
    from.out_slopes = to.in_slopes = glms_vec3_divs(glms_vec3_sub(to.angles, from.angles), time - from.time);
    if (conversion->track->interpolation != RGS_INTERPOLATION_STEP && !follows(conversion, &from, &to)) {
        fit_slopes(conversion, &from, &to);
        from.is_bent = to.is_bent = true;
        if (halvings < MOST_HALVINGS && time - from.time > 4 * RGS_SAME_TIME &&
            !follows(conversion, &from, &to)) {
            extend(conversion, (from.time + time) / 2, halvings + 1);
            extend(conversion, time, halvings + 1);
            return;
        }
    }
    *last = from;
    g_array_append_val(conversion->knots, to);
}

static void convert_rotation(const RgsTrack *track, RgsCurveSet *set)
{
    g_autoptr(GArray) knots = g_array_new(FALSE, FALSE, sizeof(Knot));
    Conversion conversion = {track, set->order, knots};
    const float *times = rgs_track_times(track);
    const Knot first = {times[0], .angles = angles_at(&conversion, times[0], glms_vec3_zero())};
    g_array_append_val(knots, first);
    for (uint32_t i = 1; i < track->key_count; i++) {
        if (times[i] > times[i - 1])
            extend(&conversion, times[i], 0);
    }
    const RgsTangent plain =
        track->interpolation == RGS_INTERPOLATION_STEP ? RGS_TANGENT_STEP : RGS_TANGENT_LINEAR;
    for (int axis = 0; axis < 3; axis++) {
        set->curves[axis].keys = rgs_curve_copy(NULL);
        for (uint32_t i = 0; i < knots->len; i++) {
            const Knot *knot = &g_array_index(knots, Knot, i);
            const RgsKey key = {knot->time, knot->angles.raw[axis], knot->in_slopes.raw[axis],
                                knot->out_slopes.raw[axis], knot->is_bent ? RGS_TANGENT_BROKEN : plain};
            g_array_append_val(set->curves[axis].keys, key);
        }
    }
}

RgsCurveSet *rgs_curve_set_from_keys(const RgsTrack *track, RgsRotationOrder order)
{
    const bool is_rotation = track->property == RGS_PROPERTY_ROTATION;
    RgsCurveSet *set = rgs_curve_set_new(track->property, is_rotation ? 3 : track->width, order);
    if (is_rotation)
        convert_rotation(track, set);
    for (uint32_t i = 0; i < set->count; i++) {
        if (!is_rotation)
            set->curves[i].keys = plain_curve(track, i);
        rgs_curve_mend(set->curves[i].keys);
    }
    return set;
}
