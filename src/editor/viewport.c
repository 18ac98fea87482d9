// The stage, drawn with OpenGL, and the gestures that move its camera.
#include "editor/panels.h"
#include "editor/widgets.h"
#include "tools/navigation.h"

enum {
    SETTLING_MILLISECONDS = 250
};

typedef struct Viewport {
    RgsEditor *editor;
    GtkGLArea *area;
    RgsRenderer *renderer; // NULL while there is no usable context.
    guint settling;        // Runs from a movement until the picture has been still for a moment.
    RgsNavigation navigation;
    RgsCamera drag_start;
} Viewport;

// The area shows its error in place of the picture.
static void show_failure(GtkGLArea *area, const GError *cause)
{
    g_autoptr(GError) error = g_error_new(cause->domain, cause->code,
                                          "The viewport needs OpenGL 3.3, which is not working here: %s\n\n"
                                          "Install or update the graphics driver (on Linux, Mesa). "
                                          "Commands and saving work without it.",
                                          cause->message);
    gtk_gl_area_set_error(area, error);
}

static void realize(GtkGLArea *area, Viewport *viewport)
{
    gtk_gl_area_make_current(area);
    g_autoptr(GError) error = gtk_gl_area_get_error(area) ? g_error_copy(gtk_gl_area_get_error(area)) : NULL;
    if (!error)
        viewport->renderer = rgs_renderer_new(&error);
    if (error)
        show_failure(area, error);
}

static void unrealize(GtkGLArea *area, Viewport *viewport)
{
    g_clear_handle_id(&viewport->settling, g_source_remove);
    gtk_gl_area_make_current(area);
    g_clear_pointer(&viewport->renderer, rgs_renderer_free);
}

static void resize(Viewport *viewport, int width, int height)
{
    rgs_stage_resize(viewport->editor->stage, width, height);
}

static gboolean render(GtkGLArea *area, G_GNUC_UNUSED GdkGLContext *context, Viewport *viewport)
{
    g_autoptr(RgsDrawList) list = rgs_stage_draw(viewport->editor->stage);
    RgsView view = rgs_stage_view(viewport->editor->stage);
    view.pixel_scale = (float)gtk_widget_get_scale_factor(GTK_WIDGET(area));
    view.multisample = !viewport->settling;
    g_autoptr(GError) error = NULL;
    if (!rgs_renderer_draw(viewport->renderer, list, &view, &error))
        show_failure(area, error);
    return GDK_EVENT_STOP;
}

static gboolean settle(void *data)
{
    Viewport *viewport = data;
    if (viewport->editor->session->is_playing)
        return G_SOURCE_CONTINUE;
    viewport->settling = 0;
    gtk_gl_area_queue_render(viewport->area);
    return G_SOURCE_REMOVE;
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    Viewport *viewport = data;
    if (viewport->renderer && rgs_renderer_is_software(viewport->renderer)) {
        g_clear_handle_id(&viewport->settling, g_source_remove);
        viewport->settling =
            g_timeout_add_full(G_PRIORITY_LOW, SETTLING_MILLISECONDS, settle, viewport, NULL);
    }
    gtk_gl_area_queue_render(viewport->area);
}

static void begin_drag(GtkGesture *drag, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y, Viewport *viewport)
{
    const GdkModifierType state = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag));
    const RgsModifiers modifiers = {state & GDK_SHIFT_MASK, state & GDK_CONTROL_MASK, state & GDK_ALT_MASK};
    viewport->navigation =
        rgs_navigation_for(gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag)), modifiers);
    viewport->drag_start = rgs_stage_camera(viewport->editor->stage);
    gtk_gesture_set_state(drag,
                          viewport->navigation ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
}

static void update_drag(Viewport *viewport, double x, double y)
{
    const vec2s offset = {{(float)x, (float)y}};
    const float height = (float)gtk_widget_get_height(GTK_WIDGET(viewport->area));
    rgs_stage_set_camera(viewport->editor->stage,
                         rgs_navigation_drag(viewport->drag_start, viewport->navigation, offset, height));
}

static gboolean scroll(GtkEventControllerScroll *wheel, G_GNUC_UNUSED double x, double y, RgsStage *stage)
{
    // A touchpad counts pixels, not notches.
    const double steps = gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_WHEEL ? y : y / 25;
    rgs_stage_set_camera(stage, rgs_navigation_zoom(rgs_stage_camera(stage), (float)steps));
    return GDK_EVENT_STOP;
}

static void add_navigation(Viewport *viewport)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(begin_drag), viewport);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(update_drag), viewport);
    gtk_widget_add_controller(GTK_WIDGET(viewport->area), GTK_EVENT_CONTROLLER(drag));
    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect(wheel, "scroll", G_CALLBACK(scroll), viewport->editor->stage);
    gtk_widget_add_controller(GTK_WIDGET(viewport->area), wheel);
}

GtkWidget *rgs_viewport_new(RgsEditor *editor)
{
    GtkWidget *area = g_object_new(GTK_TYPE_GL_AREA, "name", "viewport", "auto-render", FALSE, "focusable",
                                   TRUE, "width-request", 320, "height-request", 240, NULL);
    gtk_gl_area_set_required_version(GTK_GL_AREA(area), 3, 3);
    Viewport *viewport = rgs_widget_new_state(area, sizeof *viewport);
    *viewport = (Viewport){.editor = editor, .area = GTK_GL_AREA(area)};
    g_signal_connect_after(area, "realize", G_CALLBACK(realize), viewport);
    g_signal_connect(area, "unrealize", G_CALLBACK(unrealize), viewport);
    g_signal_connect_swapped(area, "resize", G_CALLBACK(resize), viewport);
    g_signal_connect(area, "render", G_CALLBACK(render), viewport);
    add_navigation(viewport);
    rgs_editor_follow(editor, area, RGS_CHANGED_POSE | RGS_CHANGED_TOGGLES | RGS_CHANGED_CAMERA, update,
                      viewport);
    return area;
}
