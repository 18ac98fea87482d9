// Key reduction: each key that stays reaches as far ahead as one cubic can within the tolerance.
#include "document/curve_filter.h"

#include <math.h>

enum {
    WIDEST_WINDOW = 16, // Keys on each side that a slope is read from.
    MOST_MISSES = 4     // A longer span may fit where a shorter one does not.
};

typedef struct Reduction {
    const GArray *curve;
    GArray *smoothed; // The same keys, with the slopes that they get if they stay.
    double tolerance;
} Reduction;

// A cubic over a stretch of time: its values at the ends, and its slopes there times the duration.
typedef struct Piece {
    double start;
    double end;
    double leaving;
    double arriving;
} Piece;

static Piece piece_between(const RgsKey *from, const RgsKey *to)
{
    if (from->tangent == RGS_TANGENT_STEP)
        return (Piece){from->value, from->value, 0, 0};
    const double duration = (double)to->time - from->time;
    return (Piece){from->value, to->value, from->out_slope * duration, to->in_slope * duration};
}

static double value_at(Piece piece, double s)
{
    return piece.start + s * s * (3 - 2 * s) * (piece.end - piece.start) +
           s * (1 - s) * ((1 - s) * piece.leaving - s * piece.arriving);
}

static double slope_at(Piece piece, double s)
{
    return 6 * s * (1 - s) * (piece.end - piece.start) + (1 - s) * (1 - 3 * s) * piece.leaving +
           s * (3 * s - 2) * piece.arriving;
}

// Exact: a cubic is furthest from zero at an end, or where its slope is zero.
static double largest_size(Piece piece)
{
    const double a = 3 * (piece.leaving + piece.arriving) - 6 * (piece.end - piece.start);
    const double b = piece.arriving - piece.leaving - a;
    const double square = b * b - 4 * a * piece.leaving;
    double largest = fmax(fabs(piece.start), fabs(piece.end));
    if (square < 0)
        return largest;
    const double q = -(b + copysign(sqrt(square), b)) / 2;
    const double roots[] = {a != 0 ? q / a : 0, q != 0 ? piece.leaving / q : 0};
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++) {
        if (roots[i] > 0 && roots[i] < 1)
            largest = fmax(largest, fabs(value_at(piece, roots[i])));
    }
    return largest;
}

// How far one cubic from key `first` to key `last` strays. It gives up once that is past the tolerance.
static double error_of_span(const Reduction *reduction, uint32_t first, uint32_t last)
{
    const RgsKey *from = rgs_curve_key(reduction->smoothed, first);
    const RgsKey *to = rgs_curve_key(reduction->smoothed, last);
    const Piece fit = piece_between(from, to);
    const double duration = (double)to->time - from->time;
    double error = 0;
    for (uint32_t i = first; i < last && error <= reduction->tolerance; i++) {
        const RgsKey *key = rgs_curve_key(reduction->curve, i);
        const Piece old = piece_between(key, key + 1);
        const double start = ((double)key->time - from->time) / duration;
        const double end = ((double)key[1].time - from->time) / duration;
        const Piece difference = {value_at(fit, start) - old.start, value_at(fit, end) - old.end,
                                  slope_at(fit, start) * (end - start) - old.leaving,
                                  slope_at(fit, end) * (end - start) - old.arriving};
        error = fmax(error, largest_size(difference));
    }
    return error;
}

static bool fits(const Reduction *reduction, uint32_t first, uint32_t last)
{
    return error_of_span(reduction, first, last) <= reduction->tolerance;
}

// Spans grow by a quarter, so that the search costs a fixed multiple of the span that it finds.
static uint32_t furthest_reach(const Reduction *reduction, uint32_t first)
{
    const uint32_t end = reduction->curve->len - 1;
    uint32_t reach = first + 1;
    for (uint32_t last = reach, misses = 0; last < end && misses < MOST_MISSES;) {
        last = MIN(last + 1 + (last - first) / 4, end);
        misses = fits(reduction, first, last) ? 0 : misses + 1;
        reach = misses ? reach : last;
    }
    for (uint32_t step = (reach - first) / 8; step > 0; step /= 2) {
        if (reach + step <= end && fits(reduction, first, reach + step))
            reach += step;
    }
    return reach;
}

// Noise tilts the slope between neighbours, so the window widens while the tolerance explains the change.
static float steady_slope(const Reduction *reduction, uint32_t index, float slope)
{
    for (uint32_t window = 2; window <= WIDEST_WINDOW; window *= 2) {
        const RgsKey *from = rgs_curve_key(reduction->curve, index - MIN(index, window));
        const RgsKey *to = rgs_curve_key(reduction->curve, MIN(index + window, reduction->curve->len - 1));
        const float wider = (to->value - from->value) / (to->time - from->time);
        if (fabsf(wider - slope) * (to->time - from->time) > reduction->tolerance)
            break;
        slope = wider;
    }
    return slope;
}

static void smooth_key(const Reduction *reduction, uint32_t index)
{
    RgsKey *key = rgs_curve_key(reduction->smoothed, index);
    if (key->tangent != RGS_TANGENT_LINEAR && key->tangent != RGS_TANGENT_BROKEN)
        return;
    const float before = index > 0 ? key->time - key[-1].time : 0;
    const float after = index + 1 < reduction->curve->len ? key[1].time - key->time : 0;
    // Rounding a corner off moves the curve beside it by about this much.
    const float rounding = fabsf(key->out_slope - key->in_slope) * before * after / (before + after) / 4;
    if (rounding > reduction->tolerance)
        return;
    const float slope = before == 0  ? key->out_slope
                        : after == 0 ? key->in_slope
                                     : (key->in_slope * after + key->out_slope * before) / (before + after);
    key->in_slope = key->out_slope = steady_slope(reduction, index, slope);
}

// Appends key `last`, and gives the error of the span that leads to it.
static double keep_key(const Reduction *reduction, uint32_t first, uint32_t last, GArray *kept)
{
    RgsKey key = *rgs_curve_key(reduction->smoothed, last);
    double error = error_of_span(reduction, first, last);
    if (error > reduction->tolerance) {
        // Only neighbours can miss, and their own slopes give the old curve exactly.
        rgs_curve_key(kept, kept->len - 1)->out_slope = rgs_curve_key(reduction->curve, first)->out_slope;
        key.in_slope = rgs_curve_key(reduction->curve, last)->in_slope;
        error = 0;
    }
    g_array_append_val(kept, key);
    return error;
}

// Derived slopes would change with the new neighbours.
static void fix_slopes(GArray *curve)
{
    for (uint32_t i = 0; i < curve->len; i++) {
        RgsKey *key = rgs_curve_key(curve, i);
        if (key->tangent != RGS_TANGENT_STEP && key->tangent != RGS_TANGENT_FLAT)
            key->tangent = key->in_slope == key->out_slope ? RGS_TANGENT_FIXED : RGS_TANGENT_BROKEN;
    }
}

GArray *rgs_curve_reduce(const GArray *curve, float tolerance, float *largest_error)
{
    *largest_error = 0;
    if (curve->len < 3)
        return rgs_curve_copy(curve);
    g_autoptr(GArray) smoothed = rgs_curve_copy(curve);
    const Reduction reduction = {curve, smoothed, tolerance};
    for (uint32_t i = 0; i < curve->len; i++)
        smooth_key(&reduction, i);
    g_autoptr(GArray) kept = g_array_append_vals(rgs_curve_copy(NULL), smoothed->data, 1);
    double error = 0;
    for (uint32_t first = 0, last = 0; first + 1 < curve->len; first = last) {
        last = furthest_reach(&reduction, first);
        error = fmax(error, keep_key(&reduction, first, last, kept));
    }
    if (kept->len == curve->len)
        return rgs_curve_copy(curve);
    fix_slopes(kept);
    *largest_error = (float)error;
    return g_steal_pointer(&kept);
}
