#include "import/fbx/take.h"

#include <math.h>

// Shares of a frame.
#define STEP_LENGTH 0.01
#define SAME_FRAME 0.002

static uint32_t component_of(const RgsFbxLink *link)
{
    return rgs_fbx_value_is(link->record, 3, "d|Y") ? 1 : rgs_fbx_value_is(link->record, 3, "d|Z") ? 2 : 0;
}

static bool read_curve_node(RgsFbxTake *take, const RgsFbxObject *node, bool is_base)
{
    static const char *const components[] = {"d|X", "d|Y", "d|Z"};
    RgsFbxKeyed *keyed = g_new0(RgsFbxKeyed, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(components); i++)
        keyed->values.raw[i] = (float)rgs_fbx_number(node, components[i], NAN);
    for (uint32_t i = 0; i < node->links->len; i++) {
        const RgsFbxLink *link = &g_array_index(node->links, RgsFbxLink, i);
        if (!rgs_fbx_object_is(link->source, "AnimationCurve", NULL))
            continue;
        const RgsFbxCurve *curve = rgs_fbx_curve_read(link->source, take->clock);
        if (!curve)
            return false;
        take->has_layers |= curve->count > 0 && !is_base;
        if (curve->count == 0 || !is_base)
            continue;
        keyed->curves[component_of(link)] = curve;
        take->start = fmin(take->start, curve->keys[0].time);
        take->end = fmax(take->end, curve->keys[curve->count - 1].time);
    }
    if (is_base)
        g_hash_table_insert(take->keyed, (void *)node, keyed);
    return true;
}

bool rgs_fbx_take_read(RgsFbxTake *take, const RgsFbxObject *stack, RgsFbxClock clock)
{
    *take = (RgsFbxTake){clock, INFINITY, -INFINITY, g_hash_table_new(NULL, NULL), false};
    g_autoptr(GPtrArray) layers = rgs_fbx_sources(stack, "AnimationLayer", NULL);
    for (uint32_t i = 0; i < layers->len; i++) {
        g_autoptr(GPtrArray) nodes = rgs_fbx_sources(layers->pdata[i], "AnimationCurveNode", NULL);
        for (uint32_t k = 0; k < nodes->len; k++) {
            if (!read_curve_node(take, nodes->pdata[k], i == 0))
                return false;
        }
    }
    // Several takes may be parts of one timeline. A range that misses the keys is just a scene's default.
    const double start = rgs_fbx_number(stack, "LocalStart", 0) / clock.ticks;
    const double end = rgs_fbx_number(stack, "LocalStop", 0) / clock.ticks;
    if (start < end && start <= take->end && end >= take->start) {
        take->start = fmax(start, take->start);
        take->end = fmin(end, take->end);
    }
    return true;
}

const RgsFbxKeyed *rgs_fbx_take_find(const RgsFbxTake *take, const RgsFbxObject *object, const char *property)
{
    for (uint32_t i = 0; object && i < object->links->len; i++) {
        const RgsFbxLink *link = &g_array_index(object->links, RgsFbxLink, i);
        const RgsFbxKeyed *keyed = rgs_fbx_value_is(link->record, 3, property)
                                       ? g_hash_table_lookup(take->keyed, link->source)
                                       : NULL;
        if (keyed)
            return keyed;
    }
    return NULL;
}

vec3s rgs_fbx_keyed_sample(const RgsFbxKeyed *keyed, double time, vec3s rest)
{
    for (int i = 0; keyed && i < 3; i++) {
        if (keyed->curves[i])
            rest.raw[i] = rgs_fbx_curve_sample(keyed->curves[i], time);
        else if (!isnan(keyed->values.raw[i]))
            rest.raw[i] = keyed->values.raw[i];
    }
    return rest;
}

static void add_moment(const RgsFbxTake *take, GArray *moments, double time)
{
    if (time >= take->start && time <= take->end)
        g_array_append_val(moments, time);
}

static void add_span(const RgsFbxTake *take, GArray *moments, const RgsFbxKey *key)
{
    const RgsFbxKey *next = key + 1;
    const double frame = take->clock.frame;
    const bool is_flat = key->value == next->value &&
                         (key->span != RGS_FBX_CUBIC || (key->slopes[1] == 0 && next->slopes[0] == 0));
    if (is_flat || !rgs_fbx_is_sparse(take->clock, key->time, next->time))
        return;
    if (key->span == RGS_FBX_HOLD || key->span == RGS_FBX_HOLD_NEXT) {
        add_moment(take, moments,
                   key->span == RGS_FBX_HOLD ? next->time - STEP_LENGTH * frame
                                             : key->time + STEP_LENGTH * frame);
        return;
    }
    const double first = ceil(fmax(key->time, take->start) / frame), end = fmin(next->time, take->end);
    for (uint32_t i = 0; (first + i) * frame < end; i++)
        add_moment(take, moments, (first + i) * frame);
}

// Both lists are in order. Moments that nearly coincide become one.
static GArray *unite(const RgsFbxTake *take, GArray *a, GArray *b)
{
    GArray *united = g_array_sized_new(FALSE, FALSE, sizeof(double), MAX(a->len, b->len));
    const double *from_a = (const double *)a->data, *from_b = (const double *)b->data;
    double last = -INFINITY;
    for (uint32_t i = 0, k = 0; i < a->len || k < b->len;) {
        const double time = k == b->len || (i < a->len && from_a[i] <= from_b[k]) ? from_a[i++] : from_b[k++];
        // The keys' times will be floats.
        if (time - last <= SAME_FRAME * take->clock.frame ||
            (float)(time - take->start) == (float)(last - take->start))
            continue;
        g_array_append_val(united, time);
        last = time;
    }
    g_array_unref(a);
    g_array_unref(b);
    return united;
}

static GArray *moments_of(const RgsFbxTake *take, const RgsFbxCurve *curve)
{
    GArray *moments = g_array_new(FALSE, FALSE, sizeof(double));
    for (uint32_t i = MAX(rgs_fbx_curve_keys_up_to(curve, take->start), 1) - 1;
         i < curve->count && curve->keys[i].time <= take->end; i++) {
        add_moment(take, moments, curve->keys[i].time);
        if (i + 1 < curve->count)
            add_span(take, moments, &curve->keys[i]);
    }
    return moments;
}

GArray *rgs_fbx_take_moments(const RgsFbxTake *take, const RgsFbxKeyed *const *keyed, size_t count)
{
    GArray *moments = g_array_new(FALSE, FALSE, sizeof(double)),
           *end = g_array_new(FALSE, FALSE, sizeof(double));
    moments = unite(take, g_array_append_val(moments, take->start), g_array_append_val(end, take->end));
    for (size_t i = 0; i < 3 * count; i++) {
        const RgsFbxCurve *curve = keyed[i / 3] ? keyed[i / 3]->curves[i % 3] : NULL;
        if (curve && curve->varies)
            moments = unite(take, moments, moments_of(take, curve));
    }
    return moments;
}
