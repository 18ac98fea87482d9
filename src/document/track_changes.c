#include "document/track_changes.h"

#include "document/curve_set.h"
#include "document/time_shift.h"

#include <math.h>

static const RgsTrack *track_at(const GArray *tracks, uint32_t index)
{
    return &g_array_index(tracks, RgsTrack, index);
}

static void append_copy(GArray *tracks, const RgsTrack *track)
{
    const RgsTrack copy = rgs_track_copy(track);
    g_array_append_val(tracks, copy);
}

GArray *rgs_tracks_copy(const GArray *tracks)
{
    GArray *copy = g_array_new(FALSE, FALSE, sizeof(RgsTrack));
    g_array_set_clear_func(copy, (GDestroyNotify)rgs_track_clear);
    for (uint32_t i = 0; tracks && i < tracks->len; i++)
        append_copy(copy, track_at(tracks, i));
    return copy;
}

static guint hash_target(const void *track)
{
    return ((const RgsTrack *)track)->object * 31 + ((const RgsTrack *)track)->property;
}

static gboolean same_target(const void *a, const void *b)
{
    const RgsTrack *one = a, *other = b;
    return one->object == other->object && one->property == other->property;
}

static bool same_keys(const RgsTrack *a, const RgsTrack *b)
{
    return a->times == b->times && a->values == b->values && a->curves == b->curves &&
           a->interpolation == b->interpolation;
}

bool rgs_tracks_same(const GArray *a, const GArray *b)
{
    bool same = a->len == b->len;
    for (uint32_t i = 0; same && i < a->len; i++)
        same = same_target(track_at(a, i), track_at(b, i)) && same_keys(track_at(a, i), track_at(b, i));
    return same;
}

GHashTable *rgs_tracks_index(const GArray *tracks)
{
    GHashTable *index = g_hash_table_new(hash_target, same_target);
    for (uint32_t i = 0; tracks && i < tracks->len; i++) {
        if (track_at(tracks, i)->property != RGS_PROPERTY_FOREIGN)
            g_hash_table_add(index, (RgsTrack *)track_at(tracks, i));
    }
    return index;
}

GArray *rgs_tracks_changes(const GArray *before, const GArray *after)
{
    g_autoptr(GHashTable) old = rgs_tracks_index(before);
    g_autoptr(GHashTable) new = rgs_tracks_index(after);
    GArray *changes = rgs_tracks_copy(NULL);
    for (uint32_t i = 0; before && i < before->len; i++) {
        const RgsTrack *track = track_at(before, i);
        if (g_hash_table_lookup(old, track) == track && !g_hash_table_contains(new, track))
            g_array_append_vals(changes, &(RgsTrack){track->object, track->property, .key_count = 0}, 1);
    }
    for (uint32_t i = 0; after && i < after->len; i++) {
        const RgsTrack *track = track_at(after, i);
        const RgsTrack *earlier = g_hash_table_lookup(old, track);
        if (g_hash_table_lookup(new, track) == track && !(earlier && same_keys(earlier, track)))
            append_copy(changes, track);
    }
    return changes;
}

static const RgsCurveSet *shift_curves(const RgsCurveSet *curves, float shift)
{
    RgsCurveSet *set = rgs_curve_set_copy(curves);
    for (uint32_t i = 0; i < set->count; i++) {
        g_autoptr(GArray) shared = set->curves[i].keys;
        if (!shared)
            continue;
        GArray *keys = set->curves[i].keys = rgs_curve_copy(shared);
        for (uint32_t key = 0; key < keys->len; key++)
            rgs_curve_key(keys, key)->time = fmaxf(rgs_time_shift(rgs_curve_key(keys, key)->time, shift), 0);
        rgs_curve_mend(keys);
    }
    return set;
}

// Rounding must not bring two keys to one time, which glTF forbids.
static GBytes *shift_times(const RgsTrack *track, float shift)
{
    float *times = g_new(float, track->key_count);
    for (uint32_t i = 0; i < track->key_count; i++)
        times[i] = fmaxf(rgs_time_shift(rgs_track_times(track)[i], shift),
                         i > 0 ? nextafterf(times[i - 1], INFINITY) : 0);
    return g_bytes_new_take(times, track->key_count * sizeof(float));
}

// It takes over what the file said of the track that it replaces, if there is one.
static RgsTrack shifted(const RgsTrack *source, float shift, const RgsTrack *replaced)
{
    RgsTrack track = *source;
    track.source_channel = replaced ? replaced->source_channel : NULL;
    track.source_sampler = replaced ? replaced->source_sampler : NULL;
    track = rgs_track_copy(&track);
    if (shift == 0)
        return track;
    g_bytes_unref(track.times);
    track.times = shift_times(source, shift);
    rgs_curve_set_unref(track.curves);
    track.curves = source->curves ? shift_curves(source->curves, shift) : NULL;
    return track;
}

uint32_t rgs_clip_apply_changes(RgsClip *clip, const GArray *changes, float shift)
{
    g_autoptr(GArray) old = clip->tracks;
    g_autoptr(GHashTable) waiting = rgs_tracks_index(changes);
    g_autoptr(GHashTable) all = rgs_tracks_index(changes);
    clip->tracks = rgs_tracks_copy(NULL);
    uint32_t replaced = 0;
    for (uint32_t i = 0; i < old->len; i++) {
        const RgsTrack *change = g_hash_table_lookup(all, track_at(old, i));
        if (!change) {
            append_copy(clip->tracks, track_at(old, i));
        } else if (g_hash_table_remove(waiting, change) && change->key_count > 0) {
            const RgsTrack track = shifted(change, shift, track_at(old, i));
            g_array_append_val(clip->tracks, track);
            replaced++;
        }
    }
    for (uint32_t i = 0; i < changes->len; i++) {
        if (track_at(changes, i)->key_count > 0 && g_hash_table_remove(waiting, track_at(changes, i))) {
            const RgsTrack track = shifted(track_at(changes, i), shift, NULL);
            g_array_append_val(clip->tracks, track);
        }
    }
    return replaced;
}
