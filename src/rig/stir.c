#include "rig/stir.h"

#include "document/transform.h"

#include <string.h>

// The sine of half of the least rotation that counts as a tilt, which is about 1°.
#define LEAST_TILT 0.009F

// A cubic can leave its keys' values and come back, so it is also read at the thirds between them.
static uint32_t readings_per_key(const RgsTrack *track)
{
    return track->interpolation == RGS_INTERPOLATION_CUBIC ? 3 : 1;
}

static versors reading(const RgsTrack *track, uint32_t index)
{
    const uint32_t key = index / readings_per_key(track);
    const float share = (float)(index % readings_per_key(track)) / 3;
    const float *times = rgs_track_times(track);
    versors value = {0};
    if (share > 0)
        rgs_track_sample(track, glm_lerp(times[key], times[key + 1], share), value.raw);
    else
        memcpy(value.raw, rgs_track_key_value(track, key), track->width * sizeof(float));
    return value;
}

static void add_rotations(RgsStir *stir, const RgsTrack *track, uint32_t count)
{
    const versors back = glms_quat_conjugate(rgs_rotation_normalize(reading(track, 0)));
    vec3s widest = {0};
    for (uint32_t i = 1; i < count; i++) {
        const vec3s axis = glms_quat_mul(rgs_rotation_normalize(reading(track, i)), back).imag;
        const float wider = MAX(glms_vec3_norm(axis), glms_vec3_norm(widest));
        stir->tilts = stir->tilts || glms_vec3_norm(glms_vec3_cross(axis, widest)) > LEAST_TILT * wider;
        widest = glms_vec3_norm2(axis) > glms_vec3_norm2(widest) ? axis : widest;
    }
    stir->angle = MAX(stir->angle, glm_deg(2 * asinf(MIN(glms_vec3_norm(widest), 1))));
}

void rgs_stir_add_track(RgsStir *stir, const RgsTrack *track)
{
    const uint32_t count = (track->key_count - 1) * readings_per_key(track) + 1;
    if (track->property == RGS_PROPERTY_ROTATION)
        add_rotations(stir, track, count);
    for (uint32_t i = 1; i < count && track->property == RGS_PROPERTY_TRANSLATION; i++)
        stir->shift = fmaxf(stir->shift, glms_vec3_distance(reading(track, i).imag, reading(track, 0).imag));
}

RgsStir *rgs_stir_measure(const RgsDocument *document, const GArray *nodes)
{
    RgsStir *stirs = g_new0(RgsStir, nodes->len + 1);
    g_autofree RgsStir **by_slot = g_new0(RgsStir *, rgs_document_slots(document, RGS_KIND_NODE) + 1);
    for (uint32_t i = 0; i < nodes->len; i++)
        by_slot[rgs_id_slot(rgs_ids_at(nodes, i))] = &stirs[i];
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
            const RgsTrack *track = rgs_clip_track(clip, i);
            if (rgs_id_kind(track->object) == RGS_KIND_NODE && by_slot[rgs_id_slot(track->object)])
                rgs_stir_add_track(by_slot[rgs_id_slot(track->object)], track);
        }
    }
    return stirs;
}
