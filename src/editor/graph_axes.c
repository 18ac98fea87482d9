// Paints the graph editor's grid, ruler, value axes and playhead.
#include "editor/graph_parts.h"

#include "editor/time_canvas.h"

// Pixels.
enum {
    FRAME_GAP = 44,
    VALUE_GAP = 26
};

static const GdkRGBA outside_color = {0, 0, 0, 0.2F};
static const GdkRGBA grid_color = {1, 1, 1, 0.055F};
static const GdkRGBA zero_color = {1, 1, 1, 0.16F};

static void fill(const RgsPainter *painter, const GdkRGBA *color, graphene_rect_t box)
{
    gdk_cairo_set_source_rgba(painter->cairo, color);
    cairo_rectangle(painter->cairo, floorf(box.origin.x), floorf(box.origin.y), box.size.width,
                    box.size.height);
    cairo_fill(painter->cairo);
}

static graphene_rect_t box_of(double x, double y, double width, double height)
{
    return GRAPHENE_RECT_INIT((float)x, (float)y, (float)width, (float)height);
}

void rgs_paint_text(const RgsPainter *painter, const char *text, double x, double y, double align)
{
    pango_layout_set_text(painter->layout, text, -1);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(painter->layout, &width, &height);
    cairo_move_to(painter->cairo, round(x - align * width), round(y - height / 2.0));
    pango_cairo_show_layout(painter->cairo, painter->layout);
    cairo_new_path(painter->cairo);
}

// Half the width of the playhead's flag.
static double flag_reach(const char *number)
{
    return 5 + 3.5 * (double)strlen(number);
}

static void paint_frames(const RgsPainter *painter)
{
    const RgsGraph *graph = painter->graph;
    const RgsFrames *frames = &graph->session->frames;
    const double start = CLAMP(rgs_axis_position(&graph->time, frames->range.start), 0, graph->time.width);
    const double end = CLAMP(rgs_axis_position(&graph->time, frames->range.end), 0, graph->time.width);
    fill(painter, &outside_color, box_of(0, 0, floor(start), graph->height));
    fill(painter, &outside_color, box_of(end, 0, graph->time.width - floor(end), graph->height));
    const int step = rgs_axis_mark_step(&graph->time, frames, FRAME_GAP);
    for (int frame = (int)ceil(graph->time.start * frames->rate / step) * step;
         frame <= graph->time.end * frames->rate; frame += step) {
        const double x = rgs_axis_position(&graph->time, (double)frame / frames->rate);
        fill(painter, &grid_color, box_of(x, 0, 1, graph->height));
        g_autofree char *text = g_strdup_printf("%d", frame);
        // Half a number beside the flag would read as part of the flag's own.
        if (fabs(x - rgs_axis_position(&graph->time, graph->session->time)) < 2 * flag_reach(text))
            continue;
        gdk_cairo_set_source_rgba(painter->cairo, &rgs_number_color);
        rgs_paint_text(painter, text, x, -RGS_GRAPH_RULER / 2.0, 0.5);
    }
}

// The unit's name over a sample of its curves' line.
static void paint_legend(const RgsPainter *painter, RgsUnit unit, double left)
{
    static const char *const names[] = {
        [RGS_UNIT_NONE] = "value", [RGS_UNIT_LENGTH] = "m", [RGS_UNIT_DEGREES] = "deg"};
    fill(painter, &rgs_margin_color,
         box_of(left + 6, -RGS_GRAPH_RULER, RGS_GRAPH_GUTTER - 12, RGS_GRAPH_RULER));
    cairo_set_source_rgb(painter->cairo, 0.88, 0.89, 0.91);
    rgs_paint_text(painter, names[unit], left + RGS_GRAPH_GUTTER / 2.0, -12, 0.5);
    rgs_paint_dashes(painter, unit);
    cairo_set_line_width(painter->cairo, 1);
    cairo_move_to(painter->cairo, left + 9, -2.5);
    cairo_line_to(painter->cairo, left + RGS_GRAPH_GUTTER - 9, -2.5);
    cairo_stroke(painter->cairo);
}

// Only the first axis rules the grid.
static void paint_values(const RgsPainter *painter, uint32_t rank)
{
    const RgsGraph *graph = painter->graph;
    const RgsValueAxis axis = graph->values[graph->units[rank]];
    const double left = rank ? graph->time.width + (rank - 1) * RGS_GRAPH_GUTTER : -RGS_GRAPH_GUTTER;
    const double step = rgs_value_axis_step(axis, VALUE_GAP / graph->height);
    for (int mark = 0; mark <= graph->height / VALUE_GAP; mark++) {
        const double value = (ceil(axis.bottom / step) + mark) * step + 0.0;
        const double y = rgs_value_axis_share(axis, value) * graph->height;
        if (y >= 0 && rank == 0)
            fill(painter, value == 0 ? &zero_color : &grid_color, box_of(0, y, graph->time.width, 1));
        if (y < 6 || y > graph->height - 5)
            continue;
        fill(painter, &zero_color, box_of(rank ? left : -3, y, 3, 1));
        g_autofree char *text = g_strdup_printf("%.7g", value);
        gdk_cairo_set_source_rgba(painter->cairo, &rgs_number_color);
        rgs_paint_text(painter, text, rank ? left + 5 : -5, y, rank == 0);
    }
    paint_legend(painter, graph->units[rank], left);
}

void rgs_paint_axes(const RgsPainter *painter)
{
    const RgsGraph *graph = painter->graph;
    fill(painter, &rgs_margin_color,
         box_of(-RGS_GRAPH_GUTTER, -RGS_GRAPH_RULER, graph->width, RGS_GRAPH_RULER));
    fill(painter, &rgs_margin_color, box_of(-RGS_GRAPH_GUTTER, 0, RGS_GRAPH_GUTTER, graph->height));
    fill(painter, &rgs_margin_color, box_of(graph->time.width, 0, graph->width, graph->height));
    paint_frames(painter);
    for (uint32_t rank = 0; rank < graph->unit_count; rank++)
        paint_values(painter, rank);
}

void rgs_paint_playhead(const RgsPainter *painter)
{
    const RgsGraph *graph = painter->graph;
    const double x = rgs_axis_position(&graph->time, graph->session->time);
    if (x < 0 || x > graph->time.width)
        return;
    g_autofree char *text = g_strdup_printf("%d", rgs_session_frame(graph->session));
    const double reach = flag_reach(text);
    fill(painter, &rgs_playhead_color, box_of(x, -3, 1, graph->height + 3));
    fill(painter, &rgs_playhead_color,
         box_of(x - reach, 2 - RGS_GRAPH_RULER, 2 * reach + 1, RGS_GRAPH_RULER - 4));
    cairo_set_source_rgb(painter->cairo, 1, 1, 1);
    rgs_paint_text(painter, text, x, -RGS_GRAPH_RULER / 2.0, 0.5);
}
