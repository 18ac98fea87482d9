// A review's picture. A drag turns the figures.
#include "editor/merge_parts.h"

#include "editor/widgets.h"
#include "tools/navigation.h"

typedef struct View {
    RgsReview *review;
    GtkGLArea *area;
    RgsRenderer *renderer; // NULL while there is no usable context.
    RgsCamera camera;
    RgsCamera drag_start;
    GtkWidget *play;
    GtkWidget *slider;
    guint tick;       // Only while playing, so that an idle window sleeps.
    gint64 last_tick; // In microseconds; 0 before the first.
} View;

static void realize(GtkGLArea *area, View *view)
{
    gtk_gl_area_make_current(area);
    g_autoptr(GError) error = NULL;
    if (!gtk_gl_area_get_error(area))
        view->renderer = rgs_renderer_new(&error);
    if (error)
        gtk_gl_area_set_error(area, error);
}

static void unrealize(GtkGLArea *area, View *view)
{
    gtk_gl_area_make_current(area);
    g_clear_pointer(&view->renderer, rgs_renderer_free);
}

// While the session is busy, another thread is reading the review's files.
static gboolean render(GtkGLArea *area, G_GNUC_UNUSED GdkGLContext *context, View *view)
{
    if (view->review->session->busy)
        return GDK_EVENT_STOP;
    GtkWidget *widget = GTK_WIDGET(area);
    const int scale = gtk_widget_get_scale_factor(widget);
    RgsView picture =
        rgs_view_default(gtk_widget_get_width(widget) * scale, gtk_widget_get_height(widget) * scale);
    picture.camera = view->camera;
    picture.pixel_scale = (float)scale;
    picture.multisample = !view->tick || !rgs_renderer_is_software(view->renderer);
    g_autoptr(RgsDrawList) list = rgs_review_draw(view->review, &picture);
    g_autoptr(GError) error = NULL;
    if (!rgs_renderer_draw(view->renderer, list, &picture, &error))
        gtk_gl_area_set_error(area, error);
    return GDK_EVENT_STOP;
}

static double duration_of(const RgsReview *review)
{
    const RgsTimeRange range = rgs_clip_range(rgs_clip_get(review->sides[0].document, review->sides[0].clip));
    return fmax((double)range.end - range.start, 1e-6);
}

static gboolean advance(GtkWidget *area, GdkFrameClock *clock, void *data)
{
    View *view = data;
    const gint64 before = view->last_tick;
    view->last_tick = gdk_frame_clock_get_frame_time(clock);
    if (view->review->session->busy)
        return G_SOURCE_CONTINUE;
    rgs_review_advance(view->review, before ? (double)(view->last_tick - before) / G_USEC_PER_SEC : 0);
    gtk_range_set_value(GTK_RANGE(view->slider), view->review->time / duration_of(view->review));
    gtk_widget_queue_draw(area);
    return G_SOURCE_CONTINUE;
}

static void play_or_pause(View *view)
{
    GtkWidget *area = GTK_WIDGET(view->area);
    if (view->tick)
        gtk_widget_remove_tick_callback(area, view->tick);
    view->last_tick = 0;
    view->tick = view->tick ? 0 : gtk_widget_add_tick_callback(area, advance, view, NULL);
    gtk_button_set_icon_name(GTK_BUTTON(view->play),
                             view->tick ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
    gtk_widget_queue_draw(area);
}

static gboolean scrub(View *view, G_GNUC_UNUSED GtkScrollType type, double share)
{
    if (view->tick)
        play_or_pause(view);
    rgs_review_advance(view->review,
                       CLAMP(share, 0, 0.9999) * duration_of(view->review) - view->review->time);
    gtk_widget_queue_draw(GTK_WIDGET(view->area));
    return GDK_EVENT_PROPAGATE;
}

static void begin_drag(View *view)
{
    view->drag_start = view->camera;
}

static void update_drag(View *view, double x, double y)
{
    view->camera = rgs_navigation_drag(view->drag_start, RGS_NAVIGATE_ORBIT, (vec2s){{(float)x, (float)y}},
                                       (float)gtk_widget_get_height(GTK_WIDGET(view->area)));
    gtk_widget_queue_draw(GTK_WIDGET(view->area));
}

static void redraw(void *area, G_GNUC_UNUSED RgsChange changes)
{
    gtk_widget_queue_draw(area);
}

static GtkWidget *new_captions(void)
{
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "merge-captions", gtk_label_new("Source"),
                                 gtk_label_new("Character"), NULL);
    g_object_set(box, "homogeneous", TRUE, "valign", GTK_ALIGN_START, "can-target", FALSE, NULL);
    return box;
}

GtkWidget *rgs_merge_view_new(RgsEditor *editor, RgsReview *review)
{
    GtkWidget *area =
        g_object_new(GTK_TYPE_GL_AREA, "name", "merge-view", "width-request", 600, "height-request", 400,
                     "vexpand", TRUE, "tooltip-text", "Drag to turn both", NULL);
    gtk_gl_area_set_required_version(GTK_GL_AREA(area), 3, 3);
    View *view = rgs_widget_new_state(area, sizeof *view);
    *view = (View){review, GTK_GL_AREA(area), .camera = rgs_camera_default()};
    g_signal_connect_after(area, "realize", G_CALLBACK(realize), view);
    g_signal_connect(area, "unrealize", G_CALLBACK(unrealize), view);
    g_signal_connect(area, "render", G_CALLBACK(render), view);
    rgs_editor_follow(editor, area, RGS_CHANGED_REVIEW | RGS_CHANGED_BUSY, redraw, area);
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(begin_drag), view);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(update_drag), view);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", area, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), new_captions());

    view->play = rgs_button_new("merge-play", "", "Play or pause", G_CALLBACK(play_or_pause), view);
    view->slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.01);
    g_object_set(view->slider, "name", "merge-time", "hexpand", TRUE, "round-digits", -1, NULL);
    g_signal_connect_swapped(view->slider, "change-value", G_CALLBACK(scrub), view);
    play_or_pause(view);
    return rgs_box_new(
        GTK_ORIENTATION_VERTICAL, "merge-picture", overlay,
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "merge-transport", view->play, view->slider, NULL), NULL);
}
