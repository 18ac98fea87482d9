// The open clip's frames, with the playhead. Pressing or dragging on it scrubs.
#include "editor/panels.h"

// Pixels. The margin leaves room for the numbers of the first and last frames.
enum {
    MARGIN = 18,
    NUMBER_GAP = 44,
    TICK_GAP = 7,
    NUMBER_TOP = 4
};

static const GdkRGBA tick_color = {0.36F, 0.37F, 0.40F, 1};
static const GdkRGBA number_color = {0.66F, 0.67F, 0.70F, 1};
static const GdkRGBA playhead_color = {0.26F, 0.52F, 0.87F, 1};
static const GdkRGBA playhead_number_color = {1, 1, 1, 1};

typedef struct Canvas {
    cairo_t *cairo;
    PangoLayout *layout;
    const RgsFrames *frames;
    double span; // From the first frame to the last.
    double height;
} Canvas;

static double place_of(const Canvas *canvas, double time)
{
    return round(MARGIN + canvas->span * rgs_frames_share(canvas->frames, time));
}

static void fill(const Canvas *canvas, const GdkRGBA *color, double x, double y, double width, double height)
{
    gdk_cairo_set_source_rgba(canvas->cairo, color);
    cairo_rectangle(canvas->cairo, x, y, width, height);
    cairo_fill(canvas->cairo);
}

// `backing` may be NULL.
static void draw_number(const Canvas *canvas, int frame, double x, const GdkRGBA *color,
                        const GdkRGBA *backing)
{
    char text[16];
    g_snprintf(text, sizeof text, "%d", frame);
    pango_layout_set_text(canvas->layout, text, -1);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(canvas->layout, &width, &height);
    const double left = round(x - width / 2.0);
    if (backing)
        fill(canvas, backing, left - 6, NUMBER_TOP - 1, width + 12, height + 2);
    gdk_cairo_set_source_rgba(canvas->cairo, color);
    cairo_move_to(canvas->cairo, left, NUMBER_TOP);
    pango_cairo_show_layout(canvas->cairo, canvas->layout);
}

static void draw_marks(const Canvas *canvas, double gap, double length, bool is_numbered)
{
    const RgsFrames *frames = canvas->frames;
    const int step = rgs_frames_mark_step(frames, canvas->span, gap);
    for (int frame = (int)ceil((double)frames->first / step) * step; frame <= frames->last; frame += step) {
        const double x = place_of(canvas, rgs_frames_time(frames, frame));
        fill(canvas, &tick_color, x, canvas->height - length, 1, length);
        if (is_numbered)
            draw_number(canvas, frame, x, &number_color, NULL);
    }
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data)
{
    const RgsSession *session = data;
    if (!rgs_session_can_play(session))
        return;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(area), NULL);
    const Canvas canvas = {cairo, layout, &session->frames, width - 2 * MARGIN, height};
    draw_marks(&canvas, TICK_GAP, 7, false);
    draw_marks(&canvas, NUMBER_GAP, 16, true);
    const double x = place_of(&canvas, session->time);
    fill(&canvas, &playhead_color, x - 1, NUMBER_TOP, 2, height);
    draw_number(&canvas, rgs_session_frame(session), x, &playhead_number_color, &playhead_color);
}

static void scrub(GtkGesture *drag, G_GNUC_UNUSED double first, G_GNUC_UNUSED double second,
                  RgsSession *session)
{
    double x = 0;
    gtk_gesture_get_point(drag, gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(drag)), &x, NULL);
    const int span =
        gtk_widget_get_width(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(drag))) - 2 * MARGIN;
    rgs_session_go_to_frame(session, rgs_frames_at_share(&session->frames, (x - MARGIN) / MAX(span, 1)));
}

static void update(void *ruler, G_GNUC_UNUSED RgsChange changes)
{
    gtk_widget_queue_draw(ruler);
}

GtkWidget *rgs_ruler_new(RgsEditor *editor)
{
    GtkWidget *ruler = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "ruler", "hexpand", TRUE, "content-width",
                                    200, "content-height", 38, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(ruler), draw, editor->session, NULL);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(scrub), editor->session);
    g_signal_connect(drag, "drag-update", G_CALLBACK(scrub), editor->session);
    gtk_widget_add_controller(ruler, GTK_EVENT_CONTROLLER(drag));
    rgs_editor_follow(editor, ruler, RGS_CHANGED_POSE, update, ruler);
    return ruler;
}
