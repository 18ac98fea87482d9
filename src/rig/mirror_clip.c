// Mirrors all tracks of a clip.
#include "document/track_changes.h"
#include "rig/mirror_private.h"

#define STRETCH_TOLERANCE 1e-3F

static void note_stretch(const RgsMirror *mirror, const RgsTrack *scale, RgsId node)
{
    RgsNodeMirror *state = rgs_mirror_state(mirror, node);
    for (uint32_t key = 0; key < scale->key_count; key++) {
        const float *value = rgs_track_key_value(scale, key);
        const vec3s sizes = {{fabsf(value[0]), fabsf(value[1]), fabsf(value[2])}};
        if ((glms_vec3_max(sizes) - glms_vec3_min(sizes)) * state->joint.misalignment >
            STRETCH_TOLERANCE * glms_vec3_max(sizes))
            state->notes[RGS_MIRROR_APPROXIMATED] = true;
    }
}

// Done once for the two tracks: at the rotation, if there is one.
static void resample(const RgsMirror *mirror, const RgsTrack *source, RgsId node, GArray *tracks)
{
    const RgsTrack *rotation = rgs_mirror_state(mirror, source->object)->tracks[RGS_PROPERTY_ROTATION];
    const RgsTrack *scale = rgs_mirror_state(mirror, source->object)->tracks[RGS_PROPERTY_SCALE];
    if (source != (rotation ? rotation : scale))
        return;
    g_auto(RgsTrack) held =
        rgs_mirror_rest_track(mirror, source->object, rotation ? RGS_PROPERTY_SCALE : RGS_PROPERTY_ROTATION,
                              rgs_track_times(source)[0]);
    rgs_joint_mirror_resample(rgs_symmetry_of(mirror->symmetry, node), rgs_node_get(mirror->document, node),
                              rotation ? rotation : &held, scale ? scale : &held, tracks);
    rgs_mirror_state(mirror, node)->notes[RGS_MIRROR_RESAMPLED] = true;
}

static void add_mirrored(const RgsMirror *mirror, const RgsTrack *source, GArray *tracks)
{
    if (source->property >= RGS_PROPERTY_CUSTOM) {
        const RgsChannel target =
            rgs_look_mirror_custom(mirror->document, &mirror->looks[rgs_id_slot(source->object)],
                                   (RgsChannel){source->object, source->property, 0});
        RgsTrack track = rgs_track_copy(source);
        track.object = target.object;
        track.property = target.property;
        g_array_append_val(tracks, track);
        return;
    }
    const RgsId node = rgs_mirror_counterpart(mirror, source->object, source->property);
    if (node && rgs_mirror_is_coupled(mirror, node, source->property)) {
        resample(mirror, source, node, tracks);
        return;
    }
    const RgsTrack track = node ? rgs_mirror_track(mirror, source, node) : rgs_track_copy(source);
    g_array_append_val(tracks, track);
    if (node && source->property == RGS_PROPERTY_SCALE)
        note_stretch(mirror, source, node);
    if (!node && rgs_property_is_transform(source->property))
        rgs_mirror_state(mirror, source->object)->notes[RGS_MIRROR_KEPT] = true;
}

static bool is_keyed_by_source(const RgsMirror *mirror, const RgsTrack *track)
{
    const RgsNodeMirror *source =
        rgs_mirror_state(mirror, rgs_mirror_counterpart(mirror, track->object, track->property));
    if (rgs_mirror_is_coupled(mirror, track->object, track->property))
        return source->tracks[RGS_PROPERTY_ROTATION] || source->tracks[RGS_PROPERTY_SCALE];
    return source->tracks[track->property] != NULL;
}

static void add_rest_group(const RgsMirror *mirror, const GArray *group, GBytes *time, GArray *tracks)
{
    for (uint32_t i = 0; i < group->len; i++) {
        if (is_keyed_by_source(mirror, &g_array_index(group, RgsTrack, i)))
            continue;
        RgsTrack track = rgs_track_copy(&g_array_index(group, RgsTrack, i));
        g_bytes_unref(track.times);
        track.times = g_bytes_ref(time);
        g_array_append_val(tracks, track);
    }
}

static void add_rest_tracks(const RgsMirror *mirror, const RgsClip *clip, GArray *tracks)
{
    const float start = rgs_clip_range(clip).start;
    g_autoptr(GBytes) time = g_bytes_new(&start, sizeof start);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (track->property >= RGS_PROPERTY_FOREIGN)
            continue;
        // Moving a rig brings in its looks too.
        const uint32_t last = rgs_mirror_group_of(mirror, track->object, track->property);
        for (uint32_t group = last & ~1U; group <= last; group++) {
            if (g_hash_table_add(done, mirror->rest_tracks->pdata[group]))
                add_rest_group(mirror, mirror->rest_tracks->pdata[group], time, tracks);
        }
    }
}

static void index_tracks(const RgsMirror *mirror, const RgsClip *clip, bool present)
{
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (track->property < RGS_PROPERTY_FOREIGN)
            rgs_mirror_state(mirror, track->object)->tracks[track->property] = present ? track : NULL;
    }
}

GArray *rgs_mirror_tracks(const RgsMirror *mirror, const RgsClip *clip)
{
    GArray *tracks = rgs_tracks_copy(NULL);
    index_tracks(mirror, clip, true);
    for (uint32_t i = 0; i < clip->tracks->len; i++)
        add_mirrored(mirror, rgs_clip_track(clip, i), tracks);
    add_rest_tracks(mirror, clip, tracks);
    index_tracks(mirror, clip, false);
    return tracks;
}

void rgs_mirror_clip(RgsMirror *mirror, RgsClip *clip)
{
    GArray *tracks = rgs_mirror_tracks(mirror, clip);
    g_array_unref(clip->tracks);
    clip->tracks = tracks;
    for (uint32_t i = 0; i < clip->events->len; i++) {
        RgsClipEvent *event = &g_array_index(clip->events, RgsClipEvent, i);
        event->name = rgs_side_mirror_name(event->name);
    }
}

bool rgs_mirror_gives(RgsMirror *mirror, const RgsClip *clip, const RgsClip *other)
{
    g_autoptr(GArray) tracks = rgs_mirror_tracks(mirror, clip);
    bool is_same = tracks->len == other->tracks->len;
    for (uint32_t i = 0; i < tracks->len && is_same; i++) {
        const RgsTrack *made = &g_array_index(tracks, RgsTrack, i);
        const RgsTrack *found = rgs_clip_track(other, i);
        is_same = made->object == found->object && made->property == found->property &&
                  g_bytes_equal(made->times, found->times) && g_bytes_equal(made->values, found->values);
    }
    return is_same;
}
