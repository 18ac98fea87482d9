// Carries an animator's curves over to a mirrored track. That works where each channel follows one channel of
// the source, which is so when the partners' axes line up.
#include "rig/mirror_private.h"

#include "document/channel.h"
#include "document/curve_set.h"

// Smaller shares of a value, and degrees, are rounding in the file's matrices.
#define VALUE_NOISE 2e-5F
#define ANGLE_NOISE 0.01F

typedef struct Link {
    uint32_t from;
    float factor;
    float offset;
} Link;

static bool link_axes(const RgsMirrorRule *rule, RgsProperty property, Link *links)
{
    mat3s matrix;
    vec3s offset = glms_vec3_zero();
    const bool is_scale = property == RGS_PROPERTY_SCALE;
    for (int from = 0; from < 3; from++)
        (is_scale ? rgs_mirror_scale : rgs_mirror_velocity)(rule, glms_mat3_identity().raw[from],
                                                            matrix.raw[from]);
    if (!is_scale)
        rgs_mirror_translation(rule, glms_vec3_zero().raw, offset.raw);
    for (int to = 0; to < 3; to++) {
        const vec3s sizes = glms_vec3_abs(glms_mat3_transpose(matrix).col[to]);
        const float largest = glms_vec3_max(sizes);
        const uint32_t from = sizes.x == largest ? 0 : sizes.y == largest ? 1 : 2;
        if (sizes.x + sizes.y + sizes.z - largest > VALUE_NOISE * largest)
            return false;
        links[to] = (Link){from, matrix.raw[from][to], offset.raw[to]};
    }
    return true;
}

static bool angles_follow(const RgsMirrorRule *rule, RgsRotationOrder from, RgsRotationOrder to,
                          const Link *links)
{
    static const vec3s probes[] = {{{0, 0, 0}}, {{23, -41, 67}}, {{-113, 19, 31}}};
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        versors wanted;
        rgs_mirror_rotation(rule, rgs_rotation_from_euler(probes[i], from).raw, wanted.raw);
        vec3s angles;
        for (int axis = 0; axis < 3; axis++)
            angles.raw[axis] = links[axis].factor * probes[i].raw[axis] + links[axis].offset;
        if (rgs_rotation_angle(rgs_rotation_from_euler(angles, to), wanted) > ANGLE_NOISE)
            return false;
    }
    return true;
}

// Each angle may change its sign and gain a half turn. Those with the fewest half turns are tried first.
static bool link_angles(const RgsMirrorRule *rule, RgsRotationOrder from, RgsRotationOrder to, Link *links)
{
    static const uint32_t half_turns[] = {0, 1, 2, 4, 3, 5, 6, 7};
    for (uint32_t trial = 0; trial < 8 * G_N_ELEMENTS(half_turns); trial++) {
        for (uint32_t axis = 0; axis < 3; axis++)
            links[axis] =
                (Link){axis, trial >> axis & 1 ? -1 : 1, half_turns[trial / 8] >> axis & 1 ? 180 : 0};
        if (angles_follow(rule, from, to, links))
            return true;
    }
    return false;
}

// A channel without keys follows its own rest value, so it needs a key where that is not the mirrored one.
static RgsComponentCurve follow(const RgsComponentCurve *source, Link link, float rest, float start)
{
    const float constant = link.factor * source->constant + link.offset;
    if (!source->keys && fabsf(constant - rest) <= VALUE_NOISE * (1 + fabsf(rest)))
        return (RgsComponentCurve){.constant = rest};
    GArray *keys = rgs_curve_copy(source->keys);
    if (!source->keys)
        rgs_curve_put(keys, (RgsKey){.time = start, .value = source->constant});
    for (uint32_t i = 0; i < keys->len; i++) {
        RgsKey *key = rgs_curve_key(keys, i);
        key->value = link.factor * key->value + link.offset;
        key->in_slope *= link.factor;
        key->out_slope *= link.factor;
    }
    return (RgsComponentCurve){.keys = keys};
}

const RgsCurveSet *rgs_mirror_curves(const RgsDocument *document, const RgsTrack *source, RgsId node,
                                     const RgsMirrorRule *rule, const uint32_t *targets)
{
    const RgsCurveSet *curves = source->curves;
    const RgsRotationOrder order = rgs_node_get(document, node)->order;
    g_autofree Link *links = g_new0(Link, MAX(curves->count, 3));
    for (uint32_t i = 0; i < curves->count; i++)
        links[i] = (Link){source->property == RGS_PROPERTY_WEIGHTS ? targets[i] : i, 1, 0};
    if (curves->is_rotation
            ? !link_angles(rule, curves->order, order, links)
            : source->property <= RGS_PROPERTY_SCALE && !link_axes(rule, source->property, links))
        return NULL;
    RgsCurveSet *set = rgs_curve_set_new(source->property, curves->count, order);
    for (uint32_t i = 0; i < set->count; i++)
        set->curves[i] = follow(&curves->curves[links[i].from], links[i],
                                rgs_channel_rest(document, (RgsChannel){node, source->property, i}),
                                rgs_track_times(source)[0]);
    return set;
}
