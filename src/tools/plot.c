#include "tools/plot.h"

#include <math.h>

// Pixels. Cairo's coordinates overflow not far beyond FAR.
#define STRAY 0.3
#define FAR 1e6
#define KEY_MARGIN 8

// Gathers the line. Points in one column of pixels are thinned to the first, the two extremes and the last.
typedef struct Pen {
    const RgsPlotScale *scale;
    RgsPixel *next;
    int last_column;
    int column;
    uint32_t in_column;
} Pen;

RgsPixel rgs_plot_pixel(const RgsPlotScale *scale, double time, double value)
{
    const double x = (time - scale->left_time) * scale->pixels_a_second;
    const double y = (scale->top_value - value) * scale->pixels_a_unit;
    return (RgsPixel){(float)CLAMP(x, -FAR, FAR), (float)CLAMP(y, -FAR, FAR)};
}

static inline void move_pen(Pen *pen, RgsPixel point)
{
    const int column = CLAMP((int)point.x, 0, pen->last_column);
    pen->in_column = column == pen->column ? pen->in_column + 1 : 1;
    pen->column = column;
    if (pen->in_column <= 4) {
        *pen->next++ = point;
        return;
    }
    RgsPixel *kept = pen->next - 3;
    const float low = MIN(MIN(kept[0].y, kept[1].y), kept[2].y);
    kept[1].y = MAX(MAX(kept[0].y, kept[1].y), kept[2].y);
    kept[0].y = low;
    kept[2] = point;
}

static void line_to(Pen *pen, double time, double value)
{
    move_pen(pen, rgs_plot_pixel(pen->scale, time, value));
}

// The points strictly between `start` and `end`, from the cubic's coefficients in pixels. A chord strays from
// it by at most an eighth of the second derivative times the step squared.
static void draw_bend(Pen *pen, const RgsKey *from, const RgsKey *to, double start, double end)
{
    const RgsPlotScale scale = *pen->scale;
    const double duration = (double)to->time - from->time;
    const double rise = (double)to->value - from->value;
    const double leaving = from->out_slope * duration;
    const double arriving = to->in_slope * duration;
    const double y[] = {(scale.top_value - from->value) * scale.pixels_a_unit, -leaving * scale.pixels_a_unit,
                        (2 * leaving + arriving - 3 * rise) * scale.pixels_a_unit,
                        (2 * rise - leaving - arriving) * scale.pixels_a_unit};
    const double bend = 2 * MAX(fabs(y[2]), fabs(y[2] + 3 * y[3]));
    const double wanted = sqrt(bend / (8 * STRAY)) * (end - start) / duration;
    const double most = 2 * (end - start) * scale.pixels_a_second + 3;
    const int pieces = 1 + (int)(wanted < most ? wanted : most);
    const double step = (end - start) / duration / pieces;
    const double left = (from->time - scale.left_time) * scale.pixels_a_second;
    double s = (start - from->time) / duration;
    for (int i = 1; i < pieces; i++) {
        s += step;
        const double down = y[0] + s * (y[1] + s * (y[2] + s * y[3]));
        move_pen(pen, (RgsPixel){(float)(left + s * duration * scale.pixels_a_second),
                                 (float)CLAMP(down, -FAR, FAR)});
    }
}

// From the pen, which is at `start`, to `end`. Both lie between the keys.
static void draw_span(Pen *pen, const RgsKey *from, const RgsKey *to, double start, double end)
{
    if (from->tangent != RGS_TANGENT_STEP)
        draw_bend(pen, from, to, start, end);
    if (end < to->time || from->tangent == RGS_TANGENT_STEP)
        line_to(pen, end, rgs_curve_between(from, to, (float)end));
    if (end == to->time)
        line_to(pen, end, to->value);
}

static uint32_t keys_before(const GArray *curve, double time)
{
    uint32_t low = 0;
    for (uint32_t high = curve->len; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (rgs_curve_key(curve, middle)->time < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void fill_line(GArray *line, const GArray *curve, const RgsPlotScale *scale)
{
    const double left = scale->left_time;
    const double right = left + scale->width / scale->pixels_a_second;
    g_array_set_size(line, 4 * ((uint32_t)scale->width + 2));
    Pen pen = {scale, (RgsPixel *)line->data, (int)scale->width, .column = -1};
    line_to(&pen, left, rgs_curve_evaluate(curve, (float)left));
    double time = left;
    for (uint32_t i = keys_before(curve, left); i < curve->len && time < right; i++) {
        const RgsKey *key = rgs_curve_key(curve, i);
        const double end = MIN(key->time, right);
        if (i > 0)
            draw_span(&pen, key - 1, key, time, end);
        else
            line_to(&pen, end, key->value);
        time = end;
    }
    if (time < right)
        line_to(&pen, right, rgs_curve_key(curve, curve->len - 1)->value);
    g_array_set_size(line, (uint32_t)(pen.next - (RgsPixel *)line->data));
}

void rgs_plot_fill(RgsPlot *plot, const GArray *curve, const RgsPlotScale *scale)
{
    if (!plot->line) {
        plot->line = g_array_new(FALSE, FALSE, sizeof(RgsPixel));
        plot->keys = g_array_new(FALSE, FALSE, sizeof(RgsPixel));
    }
    fill_line(plot->line, curve, scale);
    plot->first_key = keys_before(curve, scale->left_time - KEY_MARGIN / scale->pixels_a_second);
    const double right = scale->left_time + (scale->width + KEY_MARGIN) / scale->pixels_a_second;
    g_array_set_size(plot->keys, keys_before(curve, right) - plot->first_key);
    for (uint32_t i = 0; i < plot->keys->len; i++) {
        const RgsKey *key = rgs_curve_key(curve, plot->first_key + i);
        g_array_index(plot->keys, RgsPixel, i) = rgs_plot_pixel(scale, key->time, key->value);
    }
}

void rgs_plot_clear(RgsPlot *plot)
{
    g_clear_pointer(&plot->line, g_array_unref);
    g_clear_pointer(&plot->keys, g_array_unref);
}

static double distance_to_piece(RgsPixel point, RgsPixel from, RgsPixel to)
{
    const double across = (double)to.x - from.x;
    const double down = (double)to.y - from.y;
    const double squared = across * across + down * down;
    const double along =
        squared > 0 ? ((point.x - from.x) * across + (point.y - from.y) * down) / squared : 0;
    const double share = CLAMP(along, 0, 1);
    return hypot(from.x + share * across - point.x, from.y + share * down - point.y);
}

double rgs_plot_distance(const RgsPlot *plot, RgsPixel point, double reach)
{
    double nearest = INFINITY;
    for (uint32_t i = 1; i < plot->line->len && rgs_pixels_at(plot->line, i - 1).x <= point.x + reach; i++) {
        if (rgs_pixels_at(plot->line, i).x >= point.x - reach)
            nearest = fmin(nearest, distance_to_piece(point, rgs_pixels_at(plot->line, i - 1),
                                                      rgs_pixels_at(plot->line, i)));
    }
    return nearest;
}
