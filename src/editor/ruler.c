// The open clip's range, with the playhead and a tick for each key that the timeline shows. Pressing or
// dragging on it scrubs.
#include "editor/panels.h"
#include "editor/time_canvas.h"

// Pixels.
enum {
    KEY_WIDTH = 3,
    KEY_HEIGHT = 11,
};

static const GdkRGBA tick_color = {0.36F, 0.37F, 0.40F, 1};
static const GdkRGBA key_color = {0.80F, 0.30F, 0.30F, 1};
static const GdkRGBA any_key_color = {0.47F, 0.29F, 0.30F, 1}; // While nothing is selected.

typedef struct Ruler {
    RgsSession *session;
    GtkWidget *area;
    GArray *marks; // NULL until they are next drawn.
} Ruler;

RgsTimeAxis rgs_ruler_axis(const RgsSession *session, GtkWidget *area)
{
    const RgsTimeRange range = session->frames.range;
    return (RgsTimeAxis){range.start, range.end, gtk_widget_get_width(area) - 2 * RGS_RULER_MARGIN};
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data)
{
    Ruler *ruler = data;
    const RgsSession *session = ruler->session;
    if (!session->clip)
        return;
    const RgsTimeAxis axis = rgs_ruler_axis(ruler->session, ruler->area);
    if (!ruler->marks) {
        g_autoptr(GArray) curves = rgs_shown_curves(session, RGS_VIEW_TIMELINE);
        ruler->marks = rgs_key_marks_new(session, (const RgsShownCurve *)curves->data, curves->len, &axis);
    }
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(area), NULL);
    const RgsTimeCanvas canvas = {cairo, layout, session, &axis, RGS_RULER_MARGIN, width};
    rgs_canvas_draw_frames(&canvas, &tick_color, height - 17, height - 6, height);
    rgs_canvas_draw_marks(&canvas, ruler->marks, session->selection->len ? &key_color : &any_key_color,
                          KEY_WIDTH, height - KEY_HEIGHT, KEY_HEIGHT);
    rgs_canvas_draw_playhead(&canvas, height);
}

static void scrub(GtkGesture *drag, G_GNUC_UNUSED double first, G_GNUC_UNUSED double second,
                  const Ruler *ruler)
{
    double x = 0;
    gtk_gesture_get_point(drag, gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(drag)), &x, NULL);
    const RgsTimeAxis axis = rgs_ruler_axis(ruler->session, ruler->area);
    gtk_widget_grab_focus(ruler->area);
    rgs_session_go_to_frame(ruler->session, rgs_frames_at_time(&ruler->session->frames,
                                                               rgs_axis_time(&axis, x - RGS_RULER_MARGIN)));
}

static void forget_marks(Ruler *ruler)
{
    g_clear_pointer(&ruler->marks, g_array_unref);
}

static void update(void *data, RgsChange changes)
{
    Ruler *ruler = data;
    if (changes & (RGS_CHANGED_SHOWN | RGS_CHANGED_KEYS))
        forget_marks(ruler);
    gtk_widget_queue_draw(ruler->area);
}

static void free_ruler(void *ruler)
{
    forget_marks(ruler);
    g_free(ruler);
}

GtkWidget *rgs_ruler_new(RgsEditor *editor)
{
    Ruler *ruler = g_new0(Ruler, 1);
    ruler->session = editor->session;
    ruler->area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "ruler", "hexpand", TRUE, "focusable", TRUE,
                               "content-width", 200, "content-height", 38, NULL);
    g_object_set_data_full(G_OBJECT(ruler->area), "ruler", ruler, free_ruler);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(ruler->area), draw, ruler, NULL);
    g_signal_connect_swapped(ruler->area, "resize", G_CALLBACK(forget_marks), ruler);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(scrub), ruler);
    g_signal_connect(drag, "drag-update", G_CALLBACK(scrub), ruler);
    gtk_widget_add_controller(ruler->area, GTK_EVENT_CONTROLLER(drag));
    rgs_editor_follow(editor, ruler->area, RGS_CHANGED_POSE | RGS_CHANGED_SHOWN | RGS_CHANGED_KEYS, update,
                      ruler);
    return ruler->area;
}
