// Which tracks share key times. One even grid is quickest to play, and is kept unless leaving out frames, or
// parting the busy tracks from the calm ones, saves enough to be worth the time that it costs in every
// sample.
#include "rig/bake/baker.h"

// What is enough: this share of the clip's bytes, and this many.
#define WORTH_SHARE 0.08
#define WORTH_BYTES 600.0

enum {
    MOST_PARTINGS = 2, // In depth.
    MOST_DROPPED = 16,
};

typedef struct Ranked {
    RgsMovingTrack *track;
    uint32_t needs; // Keys, were it alone.
} Ranked;

typedef struct Run {
    const Ranked *tracks;
    uint32_t count;
    double clip_bytes; // With all its tracks on one grid; 0 until that is known.
} Run;

static void free_group(RgsTrackGroup *group)
{
    g_array_unref(group->times);
    g_ptr_array_unref(group->tracks);
    g_free(group);
}

static bool is_worth(Run run, double smaller, double bytes)
{
    return bytes - smaller > fmax(WORTH_SHARE * fmax(bytes, run.clip_bytes), WORTH_BYTES);
}

static double key_bytes(const Ranked *ranked)
{
    const uint32_t width = ranked->track->keys.width;
    return (double)(width == 1 ? sizeof(float) : width * sizeof(uint16_t));
}

static double bytes_of(Run run, const GArray *times)
{
    double frame = sizeof(float);
    for (uint32_t i = 0; i < run.count; i++)
        frame += key_bytes(&run.tracks[i]);
    return frame * times->len;
}

// The first and the last time.
static GArray *ends_of(Run run)
{
    float ends[] = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < run.count; i++) {
        const RgsTrack *keys = &run.tracks[i].track->keys;
        ends[0] = fminf(ends[0], rgs_track_times(keys)[0]);
        ends[1] = fmaxf(ends[1], rgs_track_times(keys)[keys->key_count - 1]);
    }
    return g_array_append_vals(rgs_floats_new(), ends, 2);
}

// The times of the track that has the most evenly spaced keys, if any.
static GArray *even_start_of(Run run)
{
    GArray *times = ends_of(run);
    const RgsTrack *best = NULL;
    for (uint32_t i = 0; i < run.count; i++) {
        const RgsTrack *keys = &run.tracks[i].track->keys;
        if ((!best || keys->key_count > best->key_count) &&
            rgs_times_are_even(rgs_track_times(keys), keys->key_count))
            best = keys;
    }
    if (best)
        g_array_append_vals(times, rgs_track_times(best), best->key_count);
    rgs_times_settle(times);
    return times;
}

static GArray *refine_all(Run run, GArray *times)
{
    for (uint32_t i = 0; i < run.count; i++)
        rgs_times_refine(&times, run.tracks[i].track);
    return times;
}

// Halving finds keys that later ones make needless. The next key is tried against the last that stays, and
// one always stays after a few, which keeps the time linear.
static GArray *prune(Run run, GArray *times)
{
    float *keys = (float *)times->data;
    uint32_t kept = 1;
    for (uint32_t i = 1, dropped = 0; i < times->len; i++) {
        bool can_go = i + 1 < times->len && dropped < MOST_DROPPED;
        for (uint32_t track = run.count; can_go && track-- > 0;)
            can_go = rgs_track_is_straight(run.tracks[track].track, keys[kept - 1], keys[i + 1]);
        dropped = can_go ? dropped + 1 : 0;
        if (!can_go)
            keys[kept++] = keys[i];
    }
    return g_array_set_size(times, kept);
}

// A key that one track adds moves the lines of the others, so they are all tried again.
static GArray *settle(Run run, GArray *times)
{
    return refine_all(run, refine_all(run, times));
}

static GArray *choose_times(Run run)
{
    g_autoptr(GArray) even = settle(run, even_start_of(run));
    g_autoptr(GArray) fewest = prune(run, settle(run, ends_of(run)));
    if (rgs_times_are_even((const float *)even->data, even->len))
        return is_worth(run, bytes_of(run, fewest), bytes_of(run, even)) ? g_steal_pointer(&fewest)
                                                                         : g_steal_pointer(&even);
    return fewest->len < prune(run, even)->len ? g_steal_pointer(&fewest) : g_steal_pointer(&even);
}

// Adds to `bytes[i]` what the tracks before i take together or, going backwards, those from i on.
static void add_bytes(Run run, bool backwards, double *bytes)
{
    g_autoptr(GArray) times = ends_of(run);
    double frame = sizeof(float);
    for (uint32_t step = 0; step + 1 < run.count; step++) {
        const uint32_t i = backwards ? run.count - 1 - step : step;
        rgs_times_refine(&times, run.tracks[i].track);
        frame += key_bytes(&run.tracks[i]);
        bytes[backwards ? i : i + 1] += frame * times->len;
    }
}

// How many tracks go into the calm part. There are at least two.
static uint32_t find_parting(Run run)
{
    g_autofree double *bytes = g_new0(double, run.count);
    add_bytes(run, false, bytes);
    add_bytes(run, true, bytes);
    uint32_t best = 1;
    for (uint32_t i = 2; i < run.count; i++)
        best = bytes[i] < bytes[best] ? i : best;
    return best;
}

static void add_groups(Run run, GArray *times, int partings, GPtrArray *groups)
{
    if (partings < MOST_PARTINGS && run.count > 1) {
        const Run calm = {run.tracks, find_parting(run), run.clip_bytes};
        const Run busy = {run.tracks + calm.count, run.count - calm.count, run.clip_bytes};
        g_autoptr(GArray) calm_times = choose_times(calm);
        g_autoptr(GArray) busy_times = choose_times(busy);
        if (is_worth(run, bytes_of(calm, calm_times) + bytes_of(busy, busy_times), bytes_of(run, times))) {
            add_groups(calm, calm_times, partings + 1, groups);
            add_groups(busy, busy_times, partings + 1, groups);
            return;
        }
    }
    RgsTrackGroup *group = g_new(RgsTrackGroup, 1);
    *group = (RgsTrackGroup){g_array_ref(times), g_ptr_array_new()};
    for (uint32_t i = 0; i < run.count; i++)
        g_ptr_array_add(group->tracks, run.tracks[i].track);
    g_ptr_array_add(groups, group);
}

static int compare_needs(const void *a, const void *b)
{
    const Ranked *first = a, *second = b;
    return (first->needs > second->needs) - (first->needs < second->needs);
}

GPtrArray *rgs_tracks_group(const GArray *tracks)
{
    g_autoptr(GArray) ranks = g_array_new(FALSE, FALSE, sizeof(Ranked));
    for (uint32_t i = 0; i < tracks->len; i++) {
        Ranked ranked = {&g_array_index(tracks, RgsMovingTrack, i), 0};
        const Run alone = {&ranked, 1, 0};
        g_autoptr(GArray) times = refine_all(alone, ends_of(alone));
        ranked.needs = times->len;
        g_array_append_val(ranks, ranked);
    }
    g_array_sort(ranks, compare_needs);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)free_group);
    if (ranks->len == 0)
        return groups;
    Run all = {(const Ranked *)ranks->data, ranks->len, 0};
    g_autoptr(GArray) times = choose_times(all);
    all.clip_bytes = bytes_of(all, times);
    add_groups(all, times, 0, groups);
    return groups;
}
