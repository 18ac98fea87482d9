// The graph editor's curves: their picture, and the pointer over them.
#include "document/names.h"
#include "editor/graph_parts.h"
#include "editor/input.h"
#include "editor/popup.h"
#include "editor/widgets.h"
#include "tools/graph_drag.h"
#include "tools/graph_keys.h"
#include "tools/graph_pick.h"

#define ZOOM_A_NOTCH 1.2
#define ZOOM_A_PIXEL 1.008

typedef enum Motion {
    MOTION_NONE, // Or `drag` has the pointer.
    MOTION_SCRUB,
    MOTION_PAN,
    MOTION_ZOOM,
    MOTION_MENU,
} Motion;

typedef struct Canvas {
    RgsGraph *graph;
    GtkWidget *area;
    cairo_surface_t *picture; // All but the playhead and the box, so that playback costs only a copy.
    RgsGraphDrag *drag;
    Motion motion;
    int unit; // Whose gutter was pressed.
    RgsPixel start;
    RgsPixel pointer;
    RgsPixel hover;
} Canvas;

static RgsPixel pixel_at(double x, double y)
{
    return (RgsPixel){(float)x - RGS_GRAPH_GUTTER, (float)y - RGS_GRAPH_RULER};
}

static const char *why_empty(const RgsSession *session)
{
    if (!session->clip)
        return "Open a clip to see its curves.";
    return session->selection->len ? "These channels have no keys in this clip."
                                   : "Select an object or a joint to see its curves.";
}

static cairo_surface_t *new_picture(const Canvas *canvas, PangoLayout *layout, int width, int height)
{
    const int scale = gtk_widget_get_scale_factor(canvas->area);
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width * scale, height * scale);
    cairo_surface_set_device_scale(picture, scale, scale);
    const RgsPainter painter = {cairo_create(picture), layout, canvas->graph};
    cairo_set_source_rgb(painter.cairo, 0.137, 0.141, 0.153);
    cairo_paint(painter.cairo);
    if (canvas->graph->curves->len > 0) {
        cairo_translate(painter.cairo, RGS_GRAPH_GUTTER, RGS_GRAPH_RULER);
        rgs_paint_axes(&painter);
        rgs_paint_curves(&painter);
    } else {
        cairo_set_source_rgb(painter.cairo, 0.6, 0.61, 0.64);
        rgs_paint_text(&painter, why_empty(canvas->graph->session), width / 2.0, height / 2.0, 0.5);
    }
    cairo_destroy(painter.cairo);
    return picture;
}

static void paint_box(cairo_t *cairo, const RgsPixel corners[2])
{
    cairo_rectangle(cairo, floorf(corners[0].x) + 0.5, floorf(corners[0].y) + 0.5,
                    roundf(corners[1].x - corners[0].x), roundf(corners[1].y - corners[0].y));
    cairo_set_source_rgba(cairo, 1, 1, 1, 0.07);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgba(cairo, 1, 1, 1, 0.6);
    cairo_set_line_width(cairo, 1);
    cairo_stroke(cairo);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data)
{
    Canvas *canvas = data;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(area), NULL);
    rgs_graph_prepare(canvas->graph);
    if (!canvas->picture)
        canvas->picture = new_picture(canvas, layout, width, height);
    cairo_set_source_surface(cairo, canvas->picture, 0, 0);
    cairo_paint(cairo);
    cairo_translate(cairo, RGS_GRAPH_GUTTER, RGS_GRAPH_RULER);
    if (canvas->graph->curves->len > 0)
        rgs_paint_playhead(&(RgsPainter){cairo, layout, canvas->graph});
    RgsPixel corners[2];
    if (canvas->drag && rgs_graph_drag_box(canvas->drag, corners))
        paint_box(cairo, corners);
}

static void forget_picture(Canvas *canvas)
{
    g_clear_pointer(&canvas->picture, cairo_surface_destroy);
}

static void update(void *data, RgsChange changes)
{
    Canvas *canvas = data;
    if (changes & RGS_CHANGED_GRAPH_PICTURE)
        forget_picture(canvas);
    if (!canvas->picture || canvas->graph->curves->len > 0)
        gtk_widget_queue_draw(canvas->area);
}

static void resize(Canvas *canvas, int width, int height)
{
    rgs_graph_resize(canvas->graph, width, height - RGS_GRAPH_RULER);
    forget_picture(canvas);
}

static void follow_pointer(GtkGestureDrag *gesture, double across, double down, Canvas *canvas)
{
    RgsGraph *graph = canvas->graph;
    const RgsPixel point = {canvas->start.x + (float)across, canvas->start.y + (float)down};
    const RgsPixel step = {point.x - canvas->pointer.x, point.y - canvas->pointer.y};
    canvas->pointer = point;
    if (canvas->drag)
        rgs_graph_drag_move(canvas->drag, point, rgs_input_modifiers(gesture));
    else if (canvas->motion == MOTION_SCRUB)
        rgs_session_go_to_frame(graph->session, rgs_frames_at_time(&graph->session->frames,
                                                                   rgs_axis_time(&graph->time, point.x)));
    else if (canvas->motion == MOTION_PAN)
        rgs_graph_pan(graph, step.x, step.y, canvas->unit);
    else if (canvas->motion == MOTION_ZOOM)
        rgs_graph_zoom(graph, canvas->start, pow(ZOOM_A_PIXEL, step.x), pow(ZOOM_A_PIXEL, -step.y),
                       canvas->unit);
    gtk_widget_queue_draw(canvas->area);
}

static Motion motion_for(const Canvas *canvas, guint button, bool alt)
{
    if (button == GDK_BUTTON_SECONDARY)
        return alt ? MOTION_ZOOM : MOTION_MENU;
    if (button != GDK_BUTTON_PRIMARY || alt || canvas->unit != RGS_EVERY_UNIT)
        return MOTION_PAN;
    return canvas->start.y < 0 && canvas->graph->curves->len > 0 ? MOTION_SCRUB : MOTION_NONE;
}

static void press(GtkGestureDrag *gesture, double x, double y, Canvas *canvas)
{
    gtk_widget_grab_focus(canvas->area);
    rgs_graph_prepare(canvas->graph);
    canvas->start = canvas->pointer = pixel_at(x, y);
    canvas->unit = rgs_graph_gutter_at(canvas->graph, canvas->start.x);
    canvas->motion = motion_for(canvas, gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)),
                                rgs_input_modifiers(gesture).alt);
    if (canvas->motion == MOTION_NONE)
        canvas->drag = rgs_graph_drag_begin(canvas->graph, canvas->start, rgs_input_modifiers(gesture));
    else if (canvas->motion == MOTION_SCRUB)
        follow_pointer(gesture, 0, 0, canvas);
}

static void release(Canvas *canvas)
{
    g_clear_pointer(&canvas->drag, rgs_graph_drag_finish);
    if (canvas->motion == MOTION_MENU) {
        GtkWidget *holder = gtk_widget_get_parent(canvas->area);
        rgs_popup_show_actions(holder,
                               (GdkRectangle){(int)canvas->start.x + RGS_GRAPH_GUTTER,
                                              (int)canvas->start.y + RGS_GRAPH_RULER, 1, 1},
                               RGS_GRAPH_MENU);
    }
    canvas->motion = MOTION_NONE;
    gtk_widget_queue_draw(canvas->area);
}

static void abandon(Canvas *canvas)
{
    g_clear_pointer(&canvas->drag, rgs_graph_drag_cancel);
    canvas->motion = MOTION_NONE;
}

// On the release, since a click may be followed at once by a drag.
static void click(GtkGestureClick *gesture, int count, double x, double y, Canvas *canvas)
{
    const RgsModifiers modifiers = rgs_input_modifiers(gesture);
    if (count == 2 && canvas->drag && rgs_graph_drag_is_click(canvas->drag) && !modifiers.shift &&
        !modifiers.control)
        rgs_graph_insert_at(canvas->graph, pixel_at(x, y));
}

static void note_hover(Canvas *canvas, double x, double y)
{
    canvas->hover = pixel_at(x, y);
}

static gboolean roll(GtkEventControllerScroll *wheel, double across, double down, Canvas *canvas)
{
    const RgsModifiers modifiers = rgs_input_modifiers(wheel);
    const bool is_in_pixels = gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_SURFACE;
    const double factor =
        pow(is_in_pixels ? ZOOM_A_PIXEL : ZOOM_A_NOTCH, -(modifiers.shift ? across + down : down));
    const int unit = rgs_graph_gutter_at(canvas->graph, canvas->hover.x);
    const bool keeps_values = unit == RGS_EVERY_UNIT && (modifiers.control || canvas->hover.y < 0);
    rgs_graph_zoom(canvas->graph, canvas->hover, modifiers.shift ? 1 : factor, keeps_values ? 1 : factor,
                   unit);
    return GDK_EVENT_STOP;
}

static gboolean name_curve(Canvas *canvas, int x, int y, G_GNUC_UNUSED gboolean by_keyboard,
                           GtkTooltip *tooltip)
{
    rgs_graph_prepare(canvas->graph);
    const RgsGraphSpot spot = rgs_graph_pick(canvas->graph, pixel_at(x, y));
    if (spot.part != RGS_PART_CURVE || canvas->drag)
        return FALSE;
    const RgsDocument *document = canvas->graph->session->document;
    const RgsChannel channel = rgs_graph_curve(canvas->graph, spot.curve)->shown.channel;
    g_autofree char *node = rgs_names_label(document, channel.object);
    g_autofree char *text = g_strdup_printf("%s of %s\nDouble-click to insert a key",
                                            rgs_channel_describe(document, channel).title, node);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void end_canvas(Canvas *canvas)
{
    abandon(canvas);
    forget_picture(canvas);
}

static void add_controllers(Canvas *canvas)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(press), canvas);
    g_signal_connect(drag, "drag-update", G_CALLBACK(follow_pointer), canvas);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(release), canvas);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(abandon), canvas);
    GtkGesture *clicks = gtk_gesture_click_new();
    g_signal_connect(clicks, "released", G_CALLBACK(click), canvas);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(note_hover), canvas);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(note_hover), canvas);
    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    g_signal_connect(wheel, "scroll", G_CALLBACK(roll), canvas);
    // The one added last gets an event first: the click must come before the drag's end.
    void *controllers[] = {drag, clicks, motion, wheel};
    for (size_t i = 0; i < G_N_ELEMENTS(controllers); i++)
        gtk_widget_add_controller(canvas->area, controllers[i]);
}

GtkWidget *rgs_graph_canvas_new(RgsEditor *editor)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "graph-canvas", "hexpand", TRUE, "vexpand",
                                   TRUE, "content-width", 200, "content-height", 80, "focusable", TRUE,
                                   "has-tooltip", TRUE, NULL);
    Canvas *canvas = rgs_widget_new_state(area, sizeof *canvas);
    *canvas = (Canvas){editor->graph, .area = area};
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, canvas, NULL);
    g_signal_connect_swapped(area, "resize", G_CALLBACK(resize), canvas);
    g_signal_connect_swapped(area, "notify::scale-factor", G_CALLBACK(forget_picture), canvas);
    g_signal_connect_swapped(area, "query-tooltip", G_CALLBACK(name_curve), canvas);
    g_signal_connect_swapped(area, "unrealize", G_CALLBACK(end_canvas), canvas);
    add_controllers(canvas);
    rgs_editor_follow(editor, area, RGS_CHANGED_GRAPH_PICTURE | RGS_CHANGED_POSE, update, canvas);
    return rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "graph-holder", area, NULL);
}
