// Lays a clip's mirror image over the clip itself. A track that is mirrored whole keeps its form of keys;
// otherwise its channels are joined curve by curve.
#include "rig/mirror_pose_private.h"

#include "document/curve_edit.h"
#include "document/curve_filter.h"
#include "document/keying.h"
#include "document/track_changes.h"
#include "rig/clip_owner.h"
#include "rig/rekey.h"

typedef struct Overlay {
    const RgsPoseMirror *mirror;
    RgsDocument *document;
    RgsId clip;
    RgsTimeRange range; // Infinite on a side where the clip has no keys beyond it.
    RgsTimeRange keyed; // The clip's, as it was.
    float frame;        // In seconds.
} Overlay;

static bool is_whole(const Overlay *overlay)
{
    return isinf(overlay->range.start) && isinf(overlay->range.end);
}

// A copy of the channel's keys; with none, one key of its rest value.
static GArray *curve_of(const Overlay *overlay, RgsChannel channel)
{
    GArray *curve = rgs_curve_copy(rgs_channel_curve(overlay->document, overlay->clip, channel));
    if (curve->len == 0)
        rgs_curve_put(curve, (RgsKey){overlay->keyed.start, rgs_channel_rest(overlay->document, channel),
                                      .tangent = RGS_TANGENT_LINEAR});
    return curve;
}

// Appends the part from `from` to `to`, with keys at those ends. The slopes there are fixed, so it keeps its
// shape.
static void append_part(GArray *joined, const GArray *curve, float from, float to, float shift)
{
    g_autoptr(GArray) cut = rgs_curve_copy(curve);
    const float ends[] = {from, to};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        if (!isfinite(ends[i]) || rgs_curve_find(cut, ends[i]) >= 0)
            continue;
        g_autoptr(GArray) keys = rgs_curve_split(cut, ends[i]);
        for (uint32_t k = 0; k < keys->len; k++)
            rgs_curve_put(cut, *rgs_curve_key(keys, k));
        rgs_curve_mend(cut);
    }
    uint32_t end = 0;
    const uint32_t first = rgs_curve_span(cut, from, to, &end);
    for (uint32_t i = first; i < end; i++) {
        RgsKey key = *rgs_curve_key(cut, i);
        const bool is_at_cut = (i == first && isfinite(from)) || (i + 1 == end && isfinite(to));
        if (is_at_cut && key.tangent == RGS_TANGENT_AUTO)
            key.tangent = RGS_TANGENT_FIXED;
        key.value += shift;
        g_array_append_val(joined, key);
    }
}

// The frames beside the range keep their pose. Angles go on from there the short way round.
static GArray *join(const Overlay *overlay, const GArray *own, const GArray *mirrored, bool is_angle)
{
    const RgsTimeRange range = overlay->range;
    GArray *joined = rgs_curve_copy(NULL);
    const float edges[] = {isfinite(range.start) ? range.start : range.end, range.end};
    float turns[2] = {0};
    for (int i = 0; i < 2 && is_angle && isfinite(edges[i]); i++)
        turns[i] =
            360 * roundf((rgs_curve_evaluate(own, edges[i]) - rgs_curve_evaluate(mirrored, edges[i])) / 360);
    if (isfinite(range.start))
        append_part(joined, own, -INFINITY, MAX(range.start - overlay->frame, overlay->keyed.start), 0);
    append_part(joined, mirrored, range.start, range.end, turns[0]);
    if (isfinite(range.end))
        append_part(joined, own, MIN(range.end + overlay->frame, overlay->keyed.end), INFINITY,
                    turns[0] - turns[1]);
    return joined;
}

static void replace_track(const Overlay *overlay, RgsChannel first, const RgsTrack *mirrored)
{
    RgsClip *clip = rgs_clip_edit(overlay->document, overlay->clip);
    if (mirrored)
        rgs_clip_put_track(clip, rgs_track_copy(mirrored));
    else
        rgs_clip_remove_track(clip, first.object, first.property);
}

static GArray *overlaid_curve(const Overlay *overlay, RgsChannel channel, const GArray *own)
{
    const float factor = rgs_pose_mirror_factor(overlay->mirror, channel);
    g_autoptr(GArray) mirrored = curve_of(overlay, channel);
    for (uint32_t i = 0; i < mirrored->len; i++) {
        RgsKey *key = rgs_curve_key(mirrored, i);
        *key = (RgsKey){key->time, factor * key->value, factor * key->in_slope, factor * key->out_slope,
                        key->tangent};
    }
    return factor == 0 ? rgs_curve_copy(own)
                       : join(overlay, own, mirrored, channel.property == RGS_PROPERTY_ROTATION);
}

static void join_channels(const Overlay *overlay, RgsChannel first, uint32_t count, const RgsTrack *mirrored)
{
    g_autofree GArray **curves = g_new(GArray *, count);
    for (uint32_t i = 0; i < count; i++) {
        const RgsChannel channel = {first.object, first.property, i};
        curves[i] = rgs_pose_mirror_factor(overlay->mirror, channel) == 0
                        ? rgs_curve_copy(rgs_channel_curve(overlay->document, overlay->clip, channel))
                        : curve_of(overlay, channel);
    }
    replace_track(overlay, first, mirrored);
    for (uint32_t i = 0; i < count; i++) {
        g_autoptr(GArray) own = curves[i];
        curves[i] = overlaid_curve(overlay, (RgsChannel){first.object, first.property, i}, own);
    }
    for (uint32_t i = 0; i < count; i++)
        rgs_channel_put_curve(overlay->document, overlay->clip, (RgsChannel){first.object, first.property, i},
                              curves[i]);
}

static bool play_alike(const RgsTrack *own, const RgsTrack *mirrored)
{
    return own && mirrored && own->interpolation == mirrored->interpolation && !own->awaits_bake &&
           g_bytes_equal(own->times, mirrored->times) && g_bytes_equal(own->values, mirrored->values);
}

// `mirrored` is NULL where the mirror image is the rest value.
static bool overlay_track(const Overlay *overlay, const RgsTrack *own, const RgsTrack *mirrored)
{
    const RgsTrack *either = own ? own : mirrored;
    const RgsChannel first = {either->object, either->property, 0};
    if (first.property == RGS_PROPERTY_FOREIGN || !rgs_channel_exists(overlay->document, first))
        return false;
    const uint32_t count = rgs_channel_siblings(overlay->document, first);
    uint32_t plain = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float factor =
            rgs_pose_mirror_factor(overlay->mirror, (RgsChannel){first.object, first.property, i});
        plain += factor == 1;
        kept += factor == 0;
    }
    if (kept == count || (plain + kept == count && play_alike(own, mirrored)))
        return false;
    if (plain == count && is_whole(overlay))
        replace_track(overlay, first, mirrored);
    else
        join_channels(overlay, first, count, mirrored);
    return true;
}

static void overlay_events(const Overlay *overlay, const RgsClip *before)
{
    const bool flips = overlay->mirror->options.direction == RGS_MIRROR_FLIP;
    RgsClip *clip = rgs_clip_edit(overlay->document, overlay->clip);
    g_array_set_size(clip->events, 0);
    for (uint32_t i = 0; i < before->events->len; i++) {
        const RgsClipEvent event = rgs_clip_event(before, i);
        const RgsSide side = rgs_side_of_name(event.name);
        const bool is_mirrored = side != RGS_SIDE_CENTRE &&
                                 event.time >= overlay->range.start - RGS_SAME_TIME &&
                                 event.time <= overlay->range.end + RGS_SAME_TIME;
        const bool is_replaced = is_mirrored && rgs_pose_mirror_fills(overlay->mirror, side);
        if (!is_replaced)
            rgs_clip_add_event(clip, event.time, event.name);
        if (is_mirrored && (flips || !is_replaced))
            rgs_clip_add_event(clip, event.time, rgs_side_mirror_name(event.name));
    }
}

// Events are the whole clip's, so they stay unless all that it animates is mirrored.
static bool takes_events(const RgsPoseMirror *mirror, const RgsDocument *document, RgsId clip)
{
    const uint32_t character = mirror->options.character;
    return !mirror->options.nodes && (character == RGS_NO_CHARACTER || mirror->tags->characters->len == 1 ||
                                      character == rgs_clip_owner(document, mirror->tags, clip));
}

uint32_t rgs_pose_mirror_clip(const RgsPoseMirror *mirror, RgsDocument *document, RgsId clip,
                              RgsTimeRange range)
{
    // The clip may be changed in place from here on, so both versions are copies.
    const RgsClip *source = rgs_clip_get(document, clip);
    g_autoptr(GArray) own_tracks = rgs_tracks_copy(source->tracks);
    g_autoptr(GArray) events = g_array_copy(source->events);
    g_autoptr(GArray) tracks = rgs_mirror_tracks(mirror->tracks, source);
    const RgsClip before = {.tracks = own_tracks, .events = events};
    const RgsClip image = {.tracks = tracks};
    const RgsTimeRange keyed = rgs_clip_range(source);
    const Overlay overlay = {mirror,
                             document,
                             clip,
                             {range.start <= keyed.start + RGS_SAME_TIME ? -INFINITY : range.start,
                              range.end >= keyed.end - RGS_SAME_TIME ? INFINITY : range.end},
                             keyed,
                             rgs_clip_frame_length(source)};
    rgs_anchor_tracks(mirror, source, range, tracks);
    uint32_t changed = 0;
    for (uint32_t i = 0; i < tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(&image, i);
        changed +=
            overlay_track(&overlay, rgs_clip_find_track(&before, track->object, track->property), track);
    }
    for (uint32_t i = 0; i < own_tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(&before, i);
        if (!rgs_clip_find_track(&image, track->object, track->property))
            changed += overlay_track(&overlay, track, NULL);
    }
    if (events->len > 0 && takes_events(mirror, document, clip))
        overlay_events(&overlay, &before);
    return changed;
}
