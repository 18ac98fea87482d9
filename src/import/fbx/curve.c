#include "import/fbx/curve.h"

#include <math.h>
#include <string.h>

// The bits of KeyAttrFlags.
enum {
    CONSTANT = 0x2,
    CUBIC = 0x8,
    CONSTANT_NEXT = 0x100,
    TANGENT_TCB = 0x200,
    TANGENT_USER = 0x400,
    TANGENT_BROKEN = 0x800,
    CLAMPED = 0x1000,
    TIME_INDEPENDENT = 0x2000,
    NO_OVERSHOOT = 0x4000,
    WEIGHTED_RIGHT = 0x1000000,
    WEIGHTED_NEXT_LEFT = 0x2000000,
};

enum {
    BISECTIONS = 30
};

#define THIRD (1.0F / 3)
#define WEIGHT_UNIT 0.0001F
#define SAME_MOMENT 1e-7
#define SAME_VALUE 1e-4F

RgsFbxClock rgs_fbx_clock(const RgsFbx *fbx)
{
    // By TimeMode; 0 stands for the file's own rate.
    static const double rates[] = {30, 120, 100,  60,         50, 48, 30, 30,         30 / 1.001, 30 / 1.001,
                                   25, 24,  1000, 24 / 1.001, 0,  96, 72, 60 / 1.001, 120 / 1.001};
    const size_t modes = G_N_ELEMENTS(rates);
    const double mode = rgs_fbx_number(&fbx->settings, "TimeMode", 0);
    const double listed = mode >= 0 && mode < (double)modes ? rates[(size_t)mode] : 0;
    const double rate = listed > 0 ? listed : rgs_fbx_number(&fbx->settings, "CustomFrameRate", 0);
    // Since 2019.5 a file may count in other ticks; 127 says that it keeps the old ones.
    const RgsFbxRecord *flags = rgs_fbx_child(rgs_fbx_child(fbx->root, "FBXHeaderExtension"), "OtherFlags");
    const RgsFbxRecord *definition = rgs_fbx_child(flags, "TCDefinition");
    const bool is_new = definition && rgs_fbx_value(definition, 0).integer != 127;
    return (RgsFbxClock){is_new ? 141120000.0 : 46186158000.0,
                         1 / (rate >= 1 && rate <= 1000 ? rate : rates[0])};
}

bool rgs_fbx_is_sparse(RgsFbxClock clock, double from, double to)
{
    return to - from > 1.5 * clock.frame;
}

// Text files print these floats' bits as integers; only the oldest print them as decimals.
static float *read_tangent_data(const RgsFbxRecord *record, uint32_t *count)
{
    const RgsFbxValue stored = rgs_fbx_value(rgs_fbx_child(record, "KeyAttrDataFloat"), 0);
    const bool is_bits = stored.type == 't' && !memchr(stored.data, '.', stored.size);
    const RgsFbxArray array = rgs_fbx_array(record, "KeyAttrDataFloat");
    float *data = g_new0(float, array.count);
    for (uint32_t i = 0; i < array.count; i++) {
        const uint32_t bits = (uint32_t)llround(array.values[i]);
        data[i] = (float)array.values[i];
        if (is_bits)
            memcpy(&data[i], &bits, sizeof bits);
    }
    g_free(array.values);
    *count = array.count;
    return data;
}

// The slope through the neighbours; with NO_OVERSHOOT, no steeper than keeps the handles between their
// values.
static float automatic_slope(const RgsFbxCurve *curve, uint32_t index, uint32_t flags)
{
    const RgsFbxKey *key = &curve->keys[index];
    const RgsFbxKey *before = index > 0 ? key - 1 : key, *after = index + 1 < curve->count ? key + 1 : key;
    const float rise[] = {key->value - before->value, after->value - key->value};
    const float run[] = {(float)(key->time - before->time), (float)(after->time - key->time)};
    float slope = run[0] + run[1] > 0 ? (rise[0] + rise[1]) / (run[0] + run[1]) : 0;
    // Unless time is ignored, the slope of the shorter side counts for more.
    if (!(flags & TIME_INDEPENDENT) && run[0] > 0 && run[1] > 0)
        slope = (slope + glm_lerp(rise[0] / run[0], rise[1] / run[1], run[0] / (run[0] + run[1]))) / 2;
    if (!(flags & NO_OVERSHOOT))
        return slope;
    if (rise[0] * rise[1] <= 0)
        return 0;
    const float steepest =
        fminf(fabsf(rise[0]) / (run[0] * key->weights[0]), fabsf(rise[1]) / (run[1] * key->weights[1]));
    return copysignf(fminf(fabsf(slope), steepest), slope);
}

static bool moves_far(const RgsFbxKey *key, RgsFbxClock clock)
{
    return rgs_fbx_is_sparse(clock, key[0].time, key[1].time) &&
           fabsf(key[1].value - key[0].value) > SAME_VALUE;
}

// `data` holds the slope after the key, that before the next, and both their weights packed in one.
static void shape_key(RgsFbxCurve *curve, uint32_t index, uint32_t flags, const float *data,
                      RgsFbxClock clock)
{
    RgsFbxKey *key = &curve->keys[index], *next = key + 1;
    if (flags & CONSTANT)
        key->span = flags & CONSTANT_NEXT ? RGS_FBX_HOLD_NEXT : RGS_FBX_HOLD;
    if ((flags & CONSTANT) || !(flags & CUBIC)) {
        next->slopes[0] = flags & CONSTANT
                              ? 0
                              : (next->value - key->value) / (float)fmax(next->time - key->time, SAME_MOMENT);
        return;
    }
    uint32_t weights = 0;
    memcpy(&weights, &data[2], sizeof weights);
    key->span = RGS_FBX_CUBIC;
    key->weights[1] = flags & WEIGHTED_RIGHT ? (float)(weights & 0xFFFF) * WEIGHT_UNIT : THIRD;
    next->weights[0] = flags & WEIGHTED_NEXT_LEFT ? (float)(weights >> 16) * WEIGHT_UNIT : THIRD;
    key->slopes[1] = data[0];
    next->slopes[0] = flags & TANGENT_TCB ? 0 : data[1];
    if (flags & TANGENT_USER)
        return;
    key->slopes[0] = key->slopes[1] = automatic_slope(curve, index, flags);
    // With such a tangent, the data is a bias.
    const bool is_known =
        !(flags & (TANGENT_TCB | TANGENT_BROKEN | CLAMPED)) && ((flags & TIME_INDEPENDENT) || data[0] == 0);
    curve->is_guessed |= !is_known && ((index > 0 && moves_far(key - 1, clock)) ||
                                       (index + 1 < curve->count && moves_far(key, clock)));
}

// Keys share their flags and data in runs.
static bool shape_keys(RgsFbxCurve *curve, const RgsFbxRecord *record, RgsFbxClock clock)
{
    const RgsFbxArray flags = rgs_fbx_array(record, "KeyAttrFlags"),
                      runs = rgs_fbx_array(record, "KeyAttrRefCount");
    uint32_t data_count = 0, index = 0;
    g_autofree float *data = read_tangent_data(record, &data_count);
    const bool is_sound = runs.count == flags.count && data_count == 4 * (uint64_t)flags.count;
    for (size_t run = 0; is_sound && run < runs.count; run++) {
        for (uint32_t i = 0; i < runs.values[run] && index < curve->count; i++)
            shape_key(curve, index++, (uint32_t)llround(flags.values[run]), data + 4 * run, clock);
    }
    g_free(flags.values);
    g_free(runs.values);
    return is_sound;
}

static bool extrapolates(const RgsFbxRecord *record, const char *side)
{
    const RgsFbxRecord *type = rgs_fbx_child(rgs_fbx_child(record, side), "Type");
    return type && rgs_fbx_value(type, 0).integer != 'C';
}

RgsFbxCurve *rgs_fbx_curve_read(const RgsFbxObject *object, RgsFbxClock clock)
{
    const RgsFbxRecord *record = object->record;
    const RgsFbxArray times = rgs_fbx_array(record, "KeyTime"),
                      values = rgs_fbx_array(record, "KeyValueFloat");
    if (times.count != values.count ||
        times.count != rgs_fbx_value(rgs_fbx_child(record, "KeyTime"), 0).count)
        return NULL;
    RgsFbxCurve *curve = g_new(RgsFbxCurve, 1);
    // A spare key takes what the last one says of its next.
    *curve = (RgsFbxCurve){.keys = g_new0(RgsFbxKey, (size_t)times.count + 1), .count = times.count};
    for (uint32_t i = 0; i < times.count; i++) {
        curve->keys[i] =
            (RgsFbxKey){times.values[i] / clock.ticks, (float)values.values[i], .weights = {THIRD, THIRD}};
        curve->varies |= curve->keys[i].value != curve->keys[0].value;
        if (!isfinite(curve->keys[i].value) || !(fabs(times.values[i]) <= (double)G_MAXINT64) ||
            (i > 0 && times.values[i] < times.values[i - 1]))
            return NULL;
    }
    g_free(times.values);
    g_free(values.values);
    curve->is_extrapolated = curve->varies && (extrapolates(record, "Pre-Extrapolation") ||
                                               extrapolates(record, "Post-Extrapolation"));
    return shape_keys(curve, record, clock) ? curve : NULL;
}

uint32_t rgs_fbx_curve_keys_up_to(const RgsFbxCurve *curve, double time)
{
    uint32_t low = 0, high = curve->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (curve->keys[middle].time <= time + SAME_MOMENT)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double bezier(double start, double first, double second, double end, double at)
{
    const double left = 1 - at;
    return left * left * (left * start + 3 * at * first) + at * at * (3 * left * second + at * end);
}

static float sample_cubic(const RgsFbxKey *key, const RgsFbxKey *next, double share)
{
    const double out = key->weights[1], in = next->weights[0], duration = next->time - key->time;
    const bool is_weighted = key->weights[1] != THIRD || next->weights[0] != THIRD;
    double at = is_weighted ? 0.5 : share;
    for (int i = 0; is_weighted && i < BISECTIONS; i++)
        at += ldexp(bezier(0, out, 1 - in, 1, at) < share ? 1 : -1, -2 - i);
    return (float)bezier(key->value, key->value + key->slopes[1] * out * duration,
                         next->value - next->slopes[0] * in * duration, next->value, at);
}

float rgs_fbx_curve_sample(const RgsFbxCurve *curve, double time)
{
    const uint32_t passed = rgs_fbx_curve_keys_up_to(curve, time);
    const RgsFbxKey *key = &curve->keys[MAX(passed, 1) - 1], *next = key + 1;
    if (passed == curve->count || time <= key->time + SAME_MOMENT || key->span == RGS_FBX_HOLD)
        return key->value;
    const double share = (time - key->time) / (next->time - key->time);
    if (key->span == RGS_FBX_CUBIC)
        return sample_cubic(key, next, share);
    return key->span == RGS_FBX_HOLD_NEXT ? next->value : glm_lerp(key->value, next->value, (float)share);
}
