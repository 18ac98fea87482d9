// Paints the graph editor's curves, keys and handles.
#include "editor/graph_parts.h"
#include "tools/graph_pick.h"

// Pixels between keys, below which their marks shrink, and then go.
#define CROWDED 9
#define SOLID 2.5

// More than this are drawn finer.
#define MANY_CURVES 40

static const GdkRGBA axis_colors[] = {
    {0.96F, 0.36F, 0.36F, 1}, {0.44F, 0.82F, 0.36F, 1}, {0.38F, 0.60F, 1, 1}};
static const GdkRGBA other_colors[] = {
    {0.36F, 0.82F, 0.84F, 1}, {0.85F, 0.52F, 0.92F, 1}, {0.96F, 0.62F, 0.30F, 1}, {0.78F, 0.78F, 0.80F, 1}};
static const GdkRGBA selected_color = {1, 0.88F, 0.35F, 1};
static const GdkRGBA handle_color = {0.92F, 0.92F, 0.94F, 1};

void rgs_paint_dashes(const RgsPainter *painter, RgsUnit unit)
{
    static const double dashes[][2] = {{7, 3}, {2, 3}};
    const RgsGraph *graph = painter->graph;
    cairo_set_dash(painter->cairo, NULL, 0, 0);
    for (uint32_t rank = 1; rank < graph->unit_count; rank++) {
        if (graph->units[rank] == unit)
            cairo_set_dash(painter->cairo, dashes[rank - 1], 2, 0);
    }
}

void rgs_paint_style(const RgsPainter *painter, RgsChannel channel, double opacity)
{
    const GdkRGBA color =
        channel.property <= RGS_PROPERTY_SCALE
            ? axis_colors[channel.component]
            : other_colors[(channel.property + channel.component) % G_N_ELEMENTS(other_colors)];
    cairo_set_source_rgba(painter->cairo, color.red, color.green, color.blue, opacity);
    rgs_paint_dashes(painter, rgs_channel_describe(painter->graph->session->document, channel).unit);
}

static void add_mark(cairo_t *cairo, RgsPixel pixel, int reach)
{
    cairo_rectangle(cairo, floorf(pixel.x) - (float)reach, floorf(pixel.y) - (float)reach, 2 * reach + 1,
                    2 * reach + 1);
}

// Pieces that lie wholly above or below the view are left out: dashing them would take long.
static void paint_line(const RgsPainter *painter, const GArray *line)
{
    const float bottom = (float)painter->graph->height + 2;
    bool is_down = false;
    for (uint32_t i = 1; i < line->len; i++) {
        const RgsPixel from = rgs_pixels_at(line, i - 1);
        const RgsPixel to = rgs_pixels_at(line, i);
        const bool shows = MAX(from.y, to.y) > -2 && MIN(from.y, to.y) < bottom;
        if (shows && !is_down)
            cairo_move_to(painter->cairo, from.x, from.y);
        if (shows)
            cairo_line_to(painter->cairo, to.x, to.y);
        is_down = shows;
    }
    cairo_stroke(painter->cairo);
}

static double key_gap(const GArray *keys)
{
    if (keys->len < 8)
        return INFINITY;
    return (rgs_pixels_at(keys, keys->len - 1).x - rgs_pixels_at(keys, 0).x) / (double)(keys->len - 1);
}

// All keys, or the marked ones. Those that fall on the pixel of the one before are left out.
static void paint_keys(cairo_t *cairo, const RgsPlot *plot, const bool *marks, int reach)
{
    RgsPixel last = {INFINITY, INFINITY};
    for (uint32_t i = 0; i < plot->keys->len; i++) {
        const RgsPixel pixel = rgs_pixels_at(plot->keys, i);
        if ((marks && !marks[plot->first_key + i]) ||
            (fabsf(pixel.x - last.x) < 1 && fabsf(pixel.y - last.y) < 1))
            continue;
        add_mark(cairo, pixel, reach);
        last = pixel;
    }
    cairo_fill(cairo);
}

static void paint_curve(const RgsPainter *painter, const RgsGraphCurve *curve, double opacity, double width)
{
    const double gap = key_gap(curve->plot.keys);
    rgs_paint_style(painter, curve->shown.channel, curve->shown.is_locked ? 0.3 : opacity);
    cairo_set_line_width(painter->cairo, width);
    paint_line(painter, curve->plot.line);
    if (gap >= SOLID && !curve->shown.is_locked)
        paint_keys(painter->cairo, &curve->plot, NULL,
                   gap < CROWDED || painter->graph->curves->len > MANY_CURVES ? 1 : 2);
}

// Curves with selected keys lie over the others, which are dimmed, and those keys over all.
static void paint_layers(const RgsPainter *painter)
{
    const RgsGraph *graph = painter->graph;
    g_autoptr(GPtrArray) marks = g_ptr_array_new_with_free_func(g_free);
    bool has_selected = false;
    for (uint32_t i = 0; i < graph->curves->len; i++) {
        const RgsShownCurve *curve = &rgs_graph_curve(graph, i)->shown;
        g_ptr_array_add(marks, rgs_places_mark(rgs_keys_marked(graph->session), curve->channel,
                                               curve->is_locked ? NULL : curve->keys));
        has_selected |= marks->pdata[i] != NULL;
    }
    const bool are_many = graph->curves->len > MANY_CURVES;
    for (uint32_t i = 0; i < marks->len; i++) {
        if (!marks->pdata[i])
            paint_curve(painter, rgs_graph_curve(graph, i), has_selected ? 0.6 : 1, are_many ? 1 : 1.2);
    }
    for (uint32_t i = 0; i < marks->len; i++) {
        if (marks->pdata[i])
            paint_curve(painter, rgs_graph_curve(graph, i), 1, are_many ? 1 : 1.8);
    }
    gdk_cairo_set_source_rgba(painter->cairo, &selected_color);
    for (uint32_t i = 0; i < marks->len; i++) {
        const RgsPlot *plot = &rgs_graph_curve(graph, i)->plot;
        if (marks->pdata[i])
            paint_keys(painter->cairo, plot, marks->pdata[i],
                       are_many || key_gap(plot->keys) < CROWDED ? 2 : 3);
    }
}

// A broken tangent's handles are dashed, with hollow ends.
static void paint_handle(const RgsPainter *painter, RgsGraphSpot handle)
{
    cairo_t *cairo = painter->cairo;
    const RgsGraphCurve *curve = rgs_graph_curve(painter->graph, handle.curve);
    const RgsPixel key = rgs_graph_key_pixel(curve, handle.key);
    const bool is_broken = rgs_curve_key(curve->shown.keys, handle.key)->tangent == RGS_TANGENT_BROKEN;
    cairo_set_dash(cairo, (const double[]){3}, is_broken, 0);
    cairo_move_to(cairo, glm_lerp(key.x, handle.pixel.x, 0.12F), glm_lerp(key.y, handle.pixel.y, 0.12F));
    cairo_line_to(cairo, glm_lerp(key.x, handle.pixel.x, 0.92F), glm_lerp(key.y, handle.pixel.y, 0.92F));
    cairo_stroke(cairo);
    cairo_set_dash(cairo, NULL, 0, 0);
    cairo_arc(cairo, handle.pixel.x, handle.pixel.y, 3, 0, 2 * G_PI);
    (is_broken ? cairo_stroke : cairo_fill)(cairo);
}

void rgs_paint_curves(const RgsPainter *painter)
{
    const RgsGraph *graph = painter->graph;
    cairo_save(painter->cairo);
    cairo_rectangle(painter->cairo, 0, 0, graph->time.width, graph->height);
    cairo_clip(painter->cairo);
    cairo_set_line_join(painter->cairo, CAIRO_LINE_JOIN_BEVEL);
    cairo_set_antialias(painter->cairo, CAIRO_ANTIALIAS_FAST);
    paint_layers(painter);
    g_autoptr(GArray) handles = rgs_graph_handles(graph);
    gdk_cairo_set_source_rgba(painter->cairo, &handle_color);
    cairo_set_line_width(painter->cairo, 1);
    for (uint32_t i = 0; i < handles->len; i++)
        paint_handle(painter, g_array_index(handles, RgsGraphSpot, i));
    cairo_restore(painter->cairo);
}
