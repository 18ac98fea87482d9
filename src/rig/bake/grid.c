// Key times: which of them a track needs, and how they are stored.
#include "rig/bake/baker.h"

// A long span is halved too if its worst key lies near an end, or noise would take quadratic time.
enum {
    LOPSIDED = 32
};

bool rgs_times_are_even(const float *times, uint32_t count)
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
    const bool is_regular = rgs_times_are_even(times, count);
    const RgsFileGrid grid = {count, times[0] - start,
                              is_regular ? (float)((count - 1) / ((double)times[count - 1] - times[0])) : 0};
    rgs_bytes_put(out, &grid, sizeof grid);
    for (uint32_t i = 0; i < count && !is_regular; i++) {
        const float time = fabsf(times[i] - start); // Not even −0.
        rgs_bytes_put(out, &time, sizeof time);
    }
}

typedef struct Refinement {
    const RgsMovingTrack *track;
    const float *times; // The track's own.
    GArray *result;
} Refinement;

// Between two times that are kept, with the track's keys from `first` up to `end` strictly inside.
typedef struct Span {
    float from, to;
    uint32_t first, end;
} Span;

// `span.end` if a straight line will do.
static uint32_t find_worst_key(const Refinement *work, Span span)
{
    const RgsTrack *keys = &work->track->keys;
    float from[4], to[4], line[4], most = work->track->tolerance;
    rgs_track_sample(keys, span.from, from);
    rgs_track_sample(keys, span.to, to);
    if (keys->width == 4 && rgs_track_difference(keys, from, to) > RGS_WIDEST_STEP)
        return span.first + (span.end - span.first) / 2;
    uint32_t worst = span.end;
    for (uint32_t key = span.first; key < span.end; key++) {
        rgs_track_mix(keys, from, to, (work->times[key] - span.from) / (span.to - span.from), line);
        const float miss = rgs_track_difference(keys, line, rgs_track_key_value(keys, key));
        worst = miss > most ? key : worst;
        most = fmaxf(most, miss);
    }
    return worst;
}

static void refine_span(const Refinement *work, Span span)
{
    uint32_t key = span.first < span.end ? find_worst_key(work, span) : span.end;
    if (key == span.end)
        return;
    const uint32_t count = span.end - span.first;
    if (MIN(key - span.first, span.end - 1 - key) < count / LOPSIDED)
        key = span.first + count / 2;
    refine_span(work, (Span){span.from, work->times[key], span.first, key});
    g_array_append_val(work->result, work->times[key]);
    refine_span(work, (Span){work->times[key], span.to, key + 1, span.end});
}

static Span span_between(const RgsTrack *keys, float from, float to)
{
    return (Span){from, to, rgs_track_keys_up_to(keys, from),
                  rgs_track_keys_up_to(keys, nextafterf(to, -INFINITY))};
}

void rgs_times_refine(GArray **times, const RgsMovingTrack *track)
{
    g_autoptr(GArray) kept = *times;
    const Refinement work = {track, rgs_track_times(&track->keys), rgs_floats_new()};
    const float *known = (const float *)kept->data;
    for (uint32_t i = 0; i < kept->len; i++) {
        if (i > 0)
            refine_span(&work, span_between(&track->keys, known[i - 1], known[i]));
        g_array_append_val(work.result, known[i]);
    }
    *times = work.result;
}

bool rgs_track_is_straight(const RgsMovingTrack *track, float from, float to)
{
    const Span span = span_between(&track->keys, from, to);
    return span.first >= span.end ||
           find_worst_key(&(Refinement){track, rgs_track_times(&track->keys), NULL}, span) == span.end;
}
