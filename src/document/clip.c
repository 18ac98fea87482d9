#include "document/clip.h"

#include "document/curve.h"

#include <math.h>

void rgs_clip_add_event(RgsClip *clip, float time, const char *name)
{
    uint32_t place = clip->events->len;
    while (place > 0 && rgs_clip_event(clip, place - 1).time > time)
        place--;
    const RgsClipEvent event = {time, g_intern_string(name)};
    g_array_insert_val(clip->events, place, event);
}

RgsTimeRange rgs_clip_range(const RgsClip *clip)
{
    RgsTimeRange range = {0};
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        const float first = rgs_track_times(track)[0];
        const float last = rgs_track_times(track)[track->key_count - 1];
        range.start = i == 0 ? first : MIN(range.start, first);
        range.end = i == 0 ? last : MAX(range.end, last);
    }
    return range;
}

// From the end: where a sloppy file keys one property twice, the last track is the one that shows.
static int find(const RgsClip *clip, RgsId object, RgsProperty property)
{
    for (uint32_t i = clip->tracks->len; i-- > 0 && property != RGS_PROPERTY_FOREIGN;) {
        if (rgs_clip_track(clip, i)->object == object && rgs_clip_track(clip, i)->property == property)
            return (int)i;
    }
    return -1;
}

RgsTimeRange rgs_clip_timeline(const RgsClip *clip)
{
    if (clip->working_range.end > clip->working_range.start)
        return clip->working_range;
    const RgsTimeRange keys = rgs_clip_range(clip);
    return keys.end > keys.start ? keys
                                 : (RgsTimeRange){fminf(keys.start, 0), keys.end + RGS_NEW_CLIP_RANGE.end};
}

void rgs_clip_make_room(RgsDocument *document, RgsId id, float time)
{
    const RgsClip *clip = rgs_clip_get(document, id);
    const RgsTimeRange range = rgs_clip_timeline(clip);
    const RgsTimeRange wider = {fmaxf(fminf(range.start, time), 0), fmaxf(range.end, time)};
    const bool has_range = clip->working_range.end > clip->working_range.start;
    const RgsTimeRange keys = has_range ? range : rgs_clip_range(clip);
    // Without a working range the timeline follows the keys, and a second key must not make it shrink.
    const bool changes = has_range ? time < range.start - RGS_SAME_TIME || time > range.end + RGS_SAME_TIME
                                   : keys.end == keys.start && time != keys.start && time < range.end;
    if (changes)
        rgs_clip_edit(document, id)->working_range = wider;
}

const RgsTrack *rgs_clip_find_track(const RgsClip *clip, RgsId object, RgsProperty property)
{
    const int index = find(clip, object, property);
    return index < 0 ? NULL : rgs_clip_track(clip, (uint32_t)index);
}

void rgs_clip_put_track(RgsClip *clip, RgsTrack track)
{
    const int index = find(clip, track.object, track.property);
    if (index < 0) {
        g_array_append_val(clip->tracks, track);
        return;
    }
    RgsTrack *old = &g_array_index(clip->tracks, RgsTrack, index);
    if (!track.source_channel)
        track.source_channel = g_steal_pointer(&old->source_channel);
    if (!track.source_sampler)
        track.source_sampler = g_steal_pointer(&old->source_sampler);
    rgs_track_clear(old);
    *old = track;
}

bool rgs_clip_remove_track(RgsClip *clip, RgsId object, RgsProperty property)
{
    const uint32_t count = clip->tracks->len;
    for (int index = find(clip, object, property); index >= 0; index = find(clip, object, property))
        g_array_remove_index(clip->tracks, (guint)index);
    return clip->tracks->len < count;
}
