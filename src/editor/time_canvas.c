#include "editor/time_canvas.h"

// Pixels.
enum {
    NUMBER_GAP = 40,
    TICK_GAP = 7,
    DIGIT_WIDTH = 7,
    NUMBER_MIDDLE = 11,
    TAG_PADDING = 5,
    OUT_OF_SIGHT = 200,
};

const GdkRGBA rgs_selected_key_color = {1, 0.82F, 0.29F, 1};
static const GdkRGBA partly_selected_color = {0.66F, 0.52F, 0.16F, 1};
static const GdkRGBA locked_color = {0.38F, 0.40F, 0.44F, 1};
const GdkRGBA rgs_margin_color = {0.169F, 0.173F, 0.188F, 1};
const GdkRGBA rgs_number_color = {0.66F, 0.67F, 0.70F, 1};
const GdkRGBA rgs_playhead_color = {0.26F, 0.52F, 0.87F, 1};
static const GdkRGBA playhead_number_color = {1, 1, 1, 1};

double rgs_canvas_place(const RgsTimeCanvas *canvas, double time)
{
    const double x = canvas->left + round(rgs_axis_position(canvas->axis, time));
    return fmax(fmin(x, canvas->width + OUT_OF_SIGHT), -OUT_OF_SIGHT);
}

void rgs_canvas_fill(const RgsTimeCanvas *canvas, const GdkRGBA *color, double x, double y, double width,
                     double height)
{
    gdk_cairo_set_source_rgba(canvas->cairo, color);
    cairo_rectangle(canvas->cairo, x, y, width, height);
    cairo_fill(canvas->cairo);
}

void rgs_canvas_write(const RgsTimeCanvas *canvas, const char *text, double x, double y, RgsAnchor anchor,
                      const GdkRGBA *color, const GdkRGBA *backing)
{
    pango_layout_set_text(canvas->layout, text, -1);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(canvas->layout, &width, &height);
    double left = round(anchor == RGS_ANCHOR_MIDDLE ? x - width / 2.0 : x);
    const double top = round(y - height / 2.0);
    if (backing) {
        left = fmax(fmin(left, canvas->width - width - TAG_PADDING), TAG_PADDING);
        rgs_canvas_fill(canvas, backing, left - TAG_PADDING, top - 1, width + 2 * TAG_PADDING, height + 2);
    }
    gdk_cairo_set_source_rgba(canvas->cairo, color);
    cairo_move_to(canvas->cairo, left, top);
    pango_cairo_show_layout(canvas->cairo, canvas->layout);
}

static void write_frame(const RgsTimeCanvas *canvas, int frame, double x, const GdkRGBA *color,
                        const GdkRGBA *backing)
{
    char text[16];
    g_snprintf(text, sizeof text, "%d", frame);
    rgs_canvas_write(canvas, text, x, NUMBER_MIDDLE, RGS_ANCHOR_MIDDLE, color, backing);
}

// A number that an edge or the playhead's tag would cut could be misread.
static bool has_room(const RgsTimeCanvas *canvas, int frame, double x)
{
    const double half = DIGIT_WIDTH * (floor(log10(fmax(abs(frame), 1))) + 1) / 2;
    double left = 0;
    cairo_clip_extents(canvas->cairo, &left, &(double){0}, &(double){0}, &(double){0});
    const double from_playhead = fabs(x - rgs_canvas_place(canvas, canvas->session->time));
    return x - half >= left && x + half <= canvas->width && from_playhead > 2 * half + TAG_PADDING;
}

static void draw_lines(const RgsTimeCanvas *canvas, const GdkRGBA *color, int step, double top, double bottom,
                       bool is_numbered)
{
    const RgsFrames *frames = &canvas->session->frames;
    const int first = (int)ceil((double)rgs_frames_nearest(frames, canvas->axis->start) / step) * step;
    const int last = rgs_frames_nearest(frames, canvas->axis->end);
    for (int frame = first; frame <= last; frame += step) {
        const double x = rgs_canvas_place(canvas, frame / frames->rate);
        rgs_canvas_fill(canvas, color, x, top, 1, bottom - top);
        if (is_numbered && has_room(canvas, frame, x))
            write_frame(canvas, frame, x, &rgs_number_color, NULL);
    }
}

void rgs_canvas_draw_frames(const RgsTimeCanvas *canvas, const GdkRGBA *color, double top, double minor_top,
                            double bottom)
{
    const RgsFrames *frames = &canvas->session->frames;
    const bool has_long_numbers = canvas->axis->end * frames->rate >= 10000;
    const int step = rgs_axis_mark_step(canvas->axis, frames, has_long_numbers ? 2 * NUMBER_GAP : NUMBER_GAP);
    int minor = rgs_axis_mark_step(canvas->axis, frames, TICK_GAP);
    while (step % minor != 0)
        minor = rgs_frames_round_step(minor + 1);
    if (minor_top < bottom)
        draw_lines(canvas, color, minor, minor_top, bottom, false);
    draw_lines(canvas, color, step, top, bottom, true);
}

void rgs_canvas_draw_marks(const RgsTimeCanvas *canvas, const GArray *marks, const GdkRGBA *plain, int width,
                           double top, double height)
{
    const GdkRGBA *colors[RGS_MARK_STATE_COUNT] = {&locked_color, plain, &partly_selected_color,
                                                   &rgs_selected_key_color};
    for (RgsMarkState state = 0; state < RGS_MARK_STATE_COUNT; state++) {
        for (uint32_t i = 0; i < marks->len; i++) {
            const RgsKeyMark *mark = rgs_marks_at(marks, i);
            const int before = i > 0 ? mark->position - mark[-1].position : INT_MAX;
            const int room = MIN(before, i + 1 < marks->len ? mark[1].position - mark->position : INT_MAX);
            // Gaps that are too thin would only shimmer.
            const int own = room <= 2 ? 3 : MIN(width, room - 1);
            const int left = mark->position - (own - 1) / 2;
            if (mark->state == state)
                cairo_rectangle(canvas->cairo, canvas->left + left, top, own, height);
        }
        gdk_cairo_set_source_rgba(canvas->cairo, colors[state]);
        cairo_fill(canvas->cairo);
    }
}

void rgs_canvas_draw_playhead(const RgsTimeCanvas *canvas, double bottom)
{
    const double x = rgs_canvas_place(canvas, canvas->session->time);
    if (x < canvas->left || x > canvas->width)
        return;
    rgs_canvas_fill(canvas, &rgs_playhead_color, x, NUMBER_MIDDLE, 1, bottom - NUMBER_MIDDLE);
    write_frame(canvas, rgs_session_frame(canvas->session), x, &playhead_number_color, &rgs_playhead_color);
}
