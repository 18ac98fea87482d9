#include "document/curve_set.h"

#include <string.h>

static size_t size_for(uint32_t count)
{
    return sizeof(RgsCurveSet) + count * sizeof(RgsComponentCurve);
}

RgsCurveSet *rgs_curve_set_new(RgsProperty property, uint32_t count, RgsRotationOrder order)
{
    RgsCurveSet *set = g_atomic_rc_box_alloc0(size_for(count));
    set->is_rotation = property == RGS_PROPERTY_ROTATION;
    set->order = order;
    set->count = count;
    return set;
}

RgsCurveSet *rgs_curve_set_copy(const RgsCurveSet *set)
{
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->curves[i].keys)
            g_array_ref(set->curves[i].keys);
    }
    return g_atomic_rc_box_dup(size_for(set->count), (RgsCurveSet *)set);
}

const RgsCurveSet *rgs_curve_set_ref(const RgsCurveSet *set)
{
    return g_atomic_rc_box_acquire((RgsCurveSet *)set);
}

static void end_set(void *data)
{
    RgsCurveSet *set = data;
    for (uint32_t i = 0; i < set->count; i++)
        g_clear_pointer(&set->curves[i].keys, g_array_unref);
}

void rgs_curve_set_unref(const RgsCurveSet *set)
{
    if (set)
        g_atomic_rc_box_release_full((RgsCurveSet *)set, end_set);
}

float rgs_curve_set_component(const RgsCurveSet *set, uint32_t component, float time)
{
    const RgsComponentCurve *curve = &set->curves[component];
    return curve->keys ? rgs_curve_evaluate(curve->keys, time) : curve->constant;
}

void rgs_curve_set_sample(const RgsCurveSet *set, float time, float *value)
{
    for (uint32_t i = 0; i < set->count; i++)
        value[i] = rgs_curve_set_component(set, i, time);
    if (set->is_rotation) {
        const versors rotation = rgs_rotation_from_euler((vec3s){{value[0], value[1], value[2]}}, set->order);
        memcpy(value, rotation.raw, sizeof rotation.raw);
    }
}
