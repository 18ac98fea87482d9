// Mirrors the keys of one track.
#include "rig/mirror_private.h"

// A smaller difference is rounding in the file's matrices.
#define VALUE_NOISE 2e-5F

// `track` has its new node already.
static void mirror_value(const RgsMirror *mirror, const RgsTrack *track, bool is_tangent, const float *from,
                         float *to)
{
    const RgsMirrorRule *rule = &rgs_mirror_state(mirror, track->object)->joint.rule;
    switch (track->property) {
    case RGS_PROPERTY_TRANSLATION:
        (is_tangent ? rgs_mirror_velocity : rgs_mirror_translation)(rule, from, to);
        break;
    case RGS_PROPERTY_ROTATION:
        rgs_mirror_rotation(rule, from, to);
        break;
    case RGS_PROPERTY_SCALE:
        rgs_mirror_scale(rule, from, to);
        break;
    case RGS_PROPERTY_WEIGHTS:
        for (uint32_t i = 0; i < track->width; i++)
            to[i] = from[mirror->looks[rgs_id_slot(track->object)].targets[i]];
        break;
    default:
        to[0] = from[0];
    }
}

bool rgs_mirror_has_values(const RgsMirror *mirror, const RgsTrack *track, GBytes *other)
{
    size_t size = 0;
    const float *values = g_bytes_get_data(track->values, &size);
    if (size != g_bytes_get_size(other))
        return false;
    const float *others = g_bytes_get_data(other, NULL);
    const float noise = track->property == RGS_PROPERTY_TRANSLATION
                            ? rgs_mirror_state(mirror, track->object)->translation_noise
                            : VALUE_NOISE;
    for (size_t i = 0; i < size / sizeof(float); i++) {
        if (fabsf(values[i] - others[i]) > noise)
            return false;
    }
    return true;
}

// Bytes that a track shares with another are saved once.
static bool share_values(const RgsMirror *mirror, RgsTrack *track, const RgsTrack *other)
{
    if (!other || other->width != track->width || !rgs_mirror_has_values(mirror, track, other->values))
        return false;
    g_bytes_unref(track->values);
    track->values = g_bytes_ref(other->values);
    return true;
}

RgsTrack rgs_mirror_track(const RgsMirror *mirror, const RgsTrack *source, RgsId node)
{
    RgsTrack track = rgs_track_copy(source);
    track.object = node;
    const size_t count = (size_t)track.key_count * rgs_track_values_per_key(&track);
    const float *from = g_bytes_get_data(source->values, NULL);
    float *to = g_new(float, count *track.width);
    for (size_t i = 0; i < count; i++) {
        const bool is_tangent = track.interpolation == RGS_INTERPOLATION_CUBIC && i % 3 != 1;
        mirror_value(mirror, &track, is_tangent, from + i * track.width, to + i * track.width);
    }
    rgs_track_replace_values(&track, g_bytes_new_take(to, count * track.width * sizeof(float)));
    if (source->curves) {
        track.curves =
            rgs_mirror_curves(mirror->document, source, node, &rgs_mirror_state(mirror, node)->joint.rule,
                              mirror->looks[rgs_id_slot(node)].targets);
        rgs_mirror_state(mirror, node)->notes[RGS_MIRROR_BAKED] |= !track.curves;
    }
    if (!share_values(mirror, &track, source))
        share_values(mirror, &track, rgs_mirror_state(mirror, node)->tracks[track.property]);
    return track;
}

RgsTrack rgs_mirror_rest_track(const RgsMirror *mirror, RgsId id, RgsProperty property, float time)
{
    const RgsNode *node = rgs_node_get(mirror->document, id);
    const float visible = node->visible;
    const float *const values[] = {node->rest.translation.raw, node->rest.rotation.raw, node->rest.scale.raw,
                                   &visible, (const float *)node->weights->data};
    const uint32_t widths[] = {3, 4, 3, 1, node->weights->len};
    const RgsInterpolation interpolation =
        property == RGS_PROPERTY_VISIBILITY ? RGS_INTERPOLATION_STEP : RGS_INTERPOLATION_LINEAR;
    return rgs_track_make(id, property, interpolation, 1, widths[property], &time, values[property]);
}
