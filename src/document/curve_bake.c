// From curves to the keys that engines play. They are linear, not cubic, since importers such as Blender's
// drop a cubic sampler's tangents.
#include "document/curve_set.h"

enum {
    MOST_HALVINGS = 12
};

typedef struct Bake {
    const RgsCurveSet *set;
    uint32_t width;
    float tolerance;
    GArray *times;
    GArray *values;
    float *end; // Scratch values.
    float *exact;
} Bake;

typedef struct Moment {
    float time;
    bool jumps;
} Moment;

static int by_time(const void *a, const void *b)
{
    const Moment *moments[] = {a, b};
    const int order = (moments[0]->time > moments[1]->time) - (moments[0]->time < moments[1]->time);
    return order ? order : moments[1]->jumps - moments[0]->jumps;
}

// The time of every key. Of equal ones, one with a jump comes first.
static GArray *key_moments(const RgsCurveSet *set, bool ends_only, bool *is_stepped)
{
    GArray *moments = g_array_new(FALSE, FALSE, sizeof(Moment));
    *is_stepped = true;
    for (uint32_t component = 0; component < set->count; component++) {
        const GArray *curve = set->curves[component].keys;
        for (uint32_t i = 0; curve && i < curve->len; i += ends_only ? MAX(curve->len - 1, 1) : 1) {
            const RgsKey *key = rgs_curve_key(curve, i);
            const Moment moment = {key->time, i > 0 && key[-1].tangent == RGS_TANGENT_STEP &&
                                                  key[-1].value != key->value};
            g_array_append_val(moments, moment);
            *is_stepped &= key->tangent == RGS_TANGENT_STEP;
        }
    }
    g_array_sort(moments, by_time);
    return moments;
}

static const float *last_value(const Bake *bake)
{
    return &g_array_index(bake->values, float, bake->values->len - bake->width);
}

static float last_time(const Bake *bake)
{
    return g_array_index(bake->times, float, bake->times->len - 1);
}

static void append(Bake *bake, float time)
{
    rgs_curve_set_sample(bake->set, time, bake->end);
    if (bake->set->is_rotation && bake->times->len > 0) {
        const versors aligned =
            rgs_rotation_align(rgs_rotation_at(bake->end), rgs_rotation_at(last_value(bake)));
        g_array_append_vals(bake->values, aligned.raw, 4);
    } else {
        g_array_append_vals(bake->values, bake->end, bake->width);
    }
    g_array_append_val(bake->times, time);
}

static float error_at(Bake *bake, float time, float share)
{
    const float *start = last_value(bake);
    rgs_curve_set_sample(bake->set, glm_lerp(last_time(bake), time, share), bake->exact);
    if (bake->set->is_rotation)
        return rgs_rotation_angle(
            rgs_rotation_slerp(rgs_rotation_at(start), rgs_rotation_at(bake->end), share),
            rgs_rotation_at(bake->exact));
    float error = 0;
    for (uint32_t i = 0; i < bake->width; i++) {
        const float rounding = 4 * FLT_EPSILON * fabsf(bake->exact[i]);
        error = fmaxf(error, fabsf(glm_lerp(start[i], bake->end[i], share) - bake->exact[i]) - rounding);
    }
    return error;
}

// The shares are uneven, so that whole turns between two keys cannot hide from them.
static void extend(Bake *bake, float time, int halvings)
{
    static const float shares[] = {0.5F, 0.2113F, 0.7887F};
    const float middle = (last_time(bake) + time) / 2;
    bool is_near = true;
    rgs_curve_set_sample(bake->set, time, bake->end);
    for (size_t i = 0; i < G_N_ELEMENTS(shares) && is_near; i++)
        is_near = error_at(bake, time, shares[i]) <= bake->tolerance;
    if (is_near || halvings == MOST_HALVINGS || middle <= last_time(bake) || middle >= time) {
        append(bake, time);
        return;
    }
    extend(bake, middle, halvings + 1);
    extend(bake, time, halvings + 1);
}

static GBytes *take_floats(GArray *floats)
{
    const size_t size = floats->len * sizeof(float);
    return g_bytes_new_take(g_array_free(floats, FALSE), size);
}

void rgs_track_bake(RgsTrack *track, float tolerance)
{
    bool is_stepped = false;
    g_autoptr(GArray) moments = key_moments(track->curves, isinf(tolerance), &is_stepped);
    g_autofree float *scratch = g_new(float, 2 * (size_t)track->width);
    Bake bake = {track->curves,
                 track->width,
                 tolerance,
                 g_array_new(FALSE, FALSE, sizeof(float)),
                 g_array_new(FALSE, FALSE, sizeof(float)),
                 scratch,
                 scratch + track->width};
    append(&bake, g_array_index(moments, Moment, 0).time);
    for (uint32_t i = 1; i < moments->len; i++) {
        const Moment moment = g_array_index(moments, Moment, i);
        if (moment.time == last_time(&bake))
            continue;
        // Among linear keys, a step is a ramp too short to see.
        const float edge = moment.jumps
                               ? moment.time - fmaxf(RGS_SAME_TIME / 10, moment.time * 2 * FLT_EPSILON)
                               : moment.time;
        if (!is_stepped && !isinf(tolerance) && edge > last_time(&bake))
            extend(&bake, edge, 0);
        if (moment.time > last_time(&bake))
            append(&bake, moment.time);
    }
    track->interpolation = is_stepped ? RGS_INTERPOLATION_STEP : RGS_INTERPOLATION_LINEAR;
    track->key_count = bake.times->len;
    track->awaits_bake = isinf(tolerance);
    g_bytes_unref(track->times);
    g_bytes_unref(track->values);
    track->times = take_floats(bake.times);
    track->values = take_floats(bake.values);
}
