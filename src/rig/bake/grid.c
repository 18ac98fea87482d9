// Which tracks share key times. One grid is quickest to play, but a track with keys of its own would make
// all the others store those frames too.
#include "rig/bake/baker.h"

enum {
    GROUPS_TRIED = 16,
    // One more group costs time in every sample, which is worth this many bytes, or this part of all.
    GROUP_BYTES = 256,
    GROUP_PART = 25,
};

static bool is_even(const float *times, uint32_t count)
{
    const double step = ((double)times[count - 1] - times[0]) / (count - 1);
    for (uint32_t i = 1; i < count; i++) {
        if (fabs(times[0] + i * step - times[i]) > fmin(1e-6 + 2 * FLT_EPSILON * fabsf(times[i]), step / 100))
            return false;
    }
    return step > 1e-3;
}

void rgs_bake_grid(const float *times, uint32_t count, float start, GByteArray *out)
{
    const bool is_regular = is_even(times, count);
    const RgsFileGrid grid = {count, times[0] - start,
                              is_regular ? (float)((count - 1) / ((double)times[count - 1] - times[0])) : 0};
    rgs_bytes_put(out, &grid, sizeof grid);
    for (uint32_t i = 0; i < count && !is_regular; i++) {
        const float time = times[i] - start;
        rgs_bytes_put(out, &time, sizeof time);
    }
}

static void free_group(RgsTrackGroup *group)
{
    g_array_unref(group->times);
    g_ptr_array_unref(group->tracks);
    g_free(group);
}

static size_t bytes_of(const RgsTrackGroup *group)
{
    return group->times->len * (group->frame_bytes + sizeof(float));
}

static int compare_groups(const void *a, const void *b)
{
    const size_t first = bytes_of(*(RgsTrackGroup *const *)a), second = bytes_of(*(RgsTrackGroup *const *)b);
    return (first < second) - (first > second);
}

// The largest first. The array does not own them.
static GPtrArray *group_equal_times(const GArray *tracks)
{
    GPtrArray *groups = g_ptr_array_new();
    g_autoptr(GHashTable) by_times = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    for (uint32_t i = 0; i < tracks->len; i++) {
        RgsMovingTrack *track = &g_array_index(tracks, RgsMovingTrack, i);
        RgsTrackGroup *group = g_hash_table_lookup(by_times, track->keys.times);
        if (!group) {
            group = g_new(RgsTrackGroup, 1);
            *group = (RgsTrackGroup){rgs_floats_new(), g_ptr_array_new(), 0};
            g_array_append_vals(group->times, rgs_track_times(&track->keys), track->keys.key_count);
            g_hash_table_insert(by_times, track->keys.times, group);
            g_ptr_array_add(groups, group);
        }
        g_ptr_array_add(group->tracks, track);
        group->frame_bytes += track->keys.width == 1 ? sizeof(float) : track->keys.width * sizeof(uint16_t);
    }
    g_ptr_array_sort(groups, compare_groups);
    return groups;
}

static GArray *unite(const GArray *a, const GArray *b)
{
    GArray *times = rgs_floats_new();
    for (uint32_t i = 0, j = 0; i < a->len || j < b->len;) {
        const float first = i < a->len ? g_array_index(a, float, i) : INFINITY;
        const float second = j < b->len ? g_array_index(b, float, j) : INFINITY;
        g_array_append_vals(times, first < second ? &first : &second, 1);
        i += first <= second;
        j += second <= first;
    }
    return times;
}

// The group that grows least by taking in `group`, if it grows by no more than `allowance`.
static RgsTrackGroup *find_host(const GPtrArray *hosts, const RgsTrackGroup *group, double allowance)
{
    RgsTrackGroup *best = NULL;
    for (uint32_t i = 0; i < MIN(hosts->len, GROUPS_TRIED); i++) {
        RgsTrackGroup *host = hosts->pdata[i];
        g_autoptr(GArray) times = unite(host->times, group->times);
        const RgsTrackGroup both = {times, NULL, host->frame_bytes + group->frame_bytes};
        const double growth = (double)bytes_of(&both) - (double)(bytes_of(host) + bytes_of(group));
        if (growth <= allowance) {
            allowance = growth;
            best = host;
        }
    }
    return best;
}

GPtrArray *rgs_tracks_group(const GArray *tracks)
{
    g_autoptr(GPtrArray) groups = group_equal_times(tracks);
    double total = 0;
    for (uint32_t i = 0; i < groups->len; i++)
        total += (double)bytes_of(groups->pdata[i]);
    GPtrArray *hosts = g_ptr_array_new_with_free_func((GDestroyNotify)free_group);
    for (uint32_t i = 0; i < groups->len; i++) {
        RgsTrackGroup *group = groups->pdata[i];
        RgsTrackGroup *host =
            find_host(hosts, group, fmax(GROUP_BYTES, total / MAX(GROUP_PART, groups->len)));
        if (!host) {
            g_ptr_array_add(hosts, group);
            continue;
        }
        g_autoptr(GArray) old = host->times;
        host->times = unite(old, group->times);
        host->frame_bytes += group->frame_bytes;
        g_ptr_array_extend(host->tracks, group->tracks, NULL, NULL);
        free_group(group);
    }
    return hosts;
}
