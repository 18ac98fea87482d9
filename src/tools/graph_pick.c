#include "tools/graph_pick.h"

// Pixels.
#define HANDLE_LENGTH 34
#define HANDLE_MARGIN 4
#define REACH 7
#define CURVE_REACH 5
#define SELECTED_ADVANTAGE 1.5

RgsPixel rgs_graph_key_pixel(const RgsGraphCurve *curve, uint32_t key)
{
    const RgsKey *found = rgs_curve_key(curve->shown.keys, key);
    return rgs_plot_pixel(&curve->scale, found->time, found->value);
}

// It is shortened where it would leave the view.
static void add_handle(GArray *handles, const RgsGraph *graph, RgsGraphSpot spot)
{
    const RgsGraphCurve *curve = rgs_graph_curve(graph, spot.curve);
    const RgsKey *key = rgs_curve_key(curve->shown.keys, spot.key);
    const bool is_in = spot.part == RGS_PART_IN_HANDLE;
    const double rise = (is_in ? key->in_slope : key->out_slope) * curve->scale.pixels_a_unit;
    const double angle = atan2(rise, curve->scale.pixels_a_second);
    const double down = is_in ? sin(angle) : -sin(angle);
    spot.pixel = rgs_graph_key_pixel(curve, spot.key);
    const double room = (down < 0 ? spot.pixel.y : graph->height - spot.pixel.y) - HANDLE_MARGIN;
    const double length = fmax(fmin(HANDLE_LENGTH, down != 0 ? room / fabs(down) : INFINITY), 2 * REACH);
    spot.pixel.x += (float)(length * (is_in ? -cos(angle) : cos(angle)));
    spot.pixel.y += (float)(length * down);
    g_array_append_val(handles, spot);
}

static bool crowds(const RgsGraphCurve *curve, const bool *marks, uint32_t key, uint32_t neighbour)
{
    return neighbour < curve->shown.keys->len && marks[neighbour] &&
           fabsf(rgs_graph_key_pixel(curve, key).x - rgs_graph_key_pixel(curve, neighbour).x) < HANDLE_LENGTH;
}

GArray *rgs_graph_handles(const RgsGraph *graph)
{
    GArray *handles = g_array_new(FALSE, FALSE, sizeof(RgsGraphSpot));
    uint32_t count = 0;
    for (uint32_t i = 0; i < graph->curves->len; i++) {
        const RgsGraphCurve *curve = rgs_graph_curve(graph, i);
        const GArray *keys = curve->shown.keys;
        g_autofree bool *marks = rgs_places_mark(rgs_keys_marked(graph->session), curve->shown.channel, keys);
        for (uint32_t k = 0; marks && !curve->shown.is_locked && k < keys->len; k++) {
            count += marks[k];
            if (count > RGS_MOST_KEYS_WITH_HANDLES)
                return g_array_set_size(handles, 0);
            if (!marks[k] || rgs_curve_key(keys, k)->tangent == RGS_TANGENT_STEP ||
                crowds(curve, marks, k, k - 1) || crowds(curve, marks, k, k + 1))
                continue;
            if (k > 0 && rgs_curve_key(keys, k - 1)->tangent != RGS_TANGENT_STEP)
                add_handle(handles, graph, (RgsGraphSpot){RGS_PART_IN_HANDLE, i, .key = k});
            if (k + 1 < keys->len)
                add_handle(handles, graph, (RgsGraphSpot){RGS_PART_OUT_HANDLE, i, .key = k});
        }
    }
    return handles;
}

typedef struct Search {
    RgsPixel point;
    RgsGraphSpot best;
    double distance;
} Search;

// Later curves are drawn on top, so they win a tie.
static void offer(Search *search, RgsGraphSpot spot, double distance)
{
    if (distance <= search->distance) {
        search->best = spot;
        search->distance = distance;
    }
}

static double distance_between(RgsPixel a, RgsPixel b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}

static void offer_keys(Search *search, const RgsGraph *graph, uint32_t index)
{
    const RgsGraphCurve *curve = rgs_graph_curve(graph, index);
    for (uint32_t i = 0; i < curve->plot.keys->len && !curve->shown.is_locked; i++) {
        const RgsGraphSpot spot = {RGS_PART_KEY, index, curve->plot.first_key + i,
                                   rgs_pixels_at(curve->plot.keys, i)};
        if (fabsf(spot.pixel.x - search->point.x) > REACH)
            continue;
        const RgsKeyPlace place = {curve->shown.channel, rgs_curve_key(curve->shown.keys, spot.key)->time};
        const bool is_selected = rgs_places_have(rgs_keys_marked(graph->session), place);
        offer(search, spot,
              distance_between(spot.pixel, search->point) - (is_selected ? SELECTED_ADVANTAGE : 0));
    }
}

RgsGraphSpot rgs_graph_pick(const RgsGraph *graph, RgsPixel point)
{
    Search search = {point, {.part = RGS_PART_NOTHING}, REACH};
    for (uint32_t i = 0; i < graph->curves->len; i++)
        offer_keys(&search, graph, i);
    g_autoptr(GArray) handles = rgs_graph_handles(graph);
    for (uint32_t i = 0; i < handles->len; i++) {
        const RgsGraphSpot handle = g_array_index(handles, RgsGraphSpot, i);
        offer(&search, handle, distance_between(handle.pixel, point) - SELECTED_ADVANTAGE);
    }
    if (search.best.part != RGS_PART_NOTHING)
        return search.best;
    search.distance = CURVE_REACH;
    for (uint32_t i = 0; i < graph->curves->len; i++) {
        const RgsGraphCurve *curve = rgs_graph_curve(graph, i);
        if (!curve->shown.is_locked)
            offer(&search, (RgsGraphSpot){RGS_PART_CURVE, i, 0, point},
                  rgs_plot_distance(&curve->plot, point, CURVE_REACH));
    }
    return search.best;
}

GArray *rgs_graph_keys_in(const RgsGraph *graph, RgsPixel corner, RgsPixel opposite)
{
    GArray *places = rgs_places_new();
    for (uint32_t i = 0; i < graph->curves->len; i++) {
        const RgsGraphCurve *curve = rgs_graph_curve(graph, i);
        for (uint32_t k = 0; k < curve->plot.keys->len && !curve->shown.is_locked; k++) {
            const RgsPixel pixel = rgs_pixels_at(curve->plot.keys, k);
            const RgsKeyPlace place = {curve->shown.channel,
                                       rgs_curve_key(curve->shown.keys, curve->plot.first_key + k)->time};
            if ((pixel.x - corner.x) * (pixel.x - opposite.x) <= 0 &&
                (pixel.y - corner.y) * (pixel.y - opposite.y) <= 0)
                g_array_append_val(places, place);
        }
    }
    return places;
}
