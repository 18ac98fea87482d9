// The stage, drawn with OpenGL, and the pointer's events, which go to tools/pointer.h.
#include "editor/fly_keys.h"
#include "editor/input.h"
#include "editor/keyboard.h"
#include "editor/panels.h"
#include "editor/view_probe.h"
#include "editor/view_shading.h"
#include "editor/widgets.h"
#include "tools/calibrator.h"
#include "tools/pointer.h"

enum {
    SETTLING_MILLISECONDS = 250
};

typedef struct Viewport {
    RgsEditor *editor;
    GtkGLArea *area;
    RgsRenderer *renderer; // NULL while there is no usable context.
    guint settling;        // Runs from a movement until the picture has been still for a moment.
    RgsPointer *pointer;   // Lasts while the area is realized.
    GtkLabel *status;
    vec2s drag_start;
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

static void show_status(const Viewport *viewport)
{
    g_autofree char *text = rgs_pointer_describe(viewport->pointer);
    if (!g_str_equal(text, gtk_label_get_text(viewport->status)))
        gtk_label_set_text(viewport->status, text);
}

static void realize(GtkGLArea *area, Viewport *viewport)
{
    viewport->pointer = rgs_pointer_new(viewport->editor->session, viewport->editor->stage);
    show_status(viewport);
    gtk_gl_area_make_current(area);
    g_autoptr(GError) error = gtk_gl_area_get_error(area) ? g_error_copy(gtk_gl_area_get_error(area)) : NULL;
    if (!error)
        viewport->renderer = rgs_renderer_new(&error);
    if (error)
        show_failure(area, error);
}

static void unrealize(GtkGLArea *area, Viewport *viewport)
{
    g_clear_pointer(&viewport->pointer, rgs_pointer_free);
    g_clear_handle_id(&viewport->settling, g_source_remove);
    gtk_gl_area_make_current(area);
    g_clear_pointer(&viewport->renderer, rgs_renderer_free);
}

static void resize(Viewport *viewport, int width, int height)
{
    const int scale = gtk_widget_get_scale_factor(GTK_WIDGET(viewport->area));
    rgs_stage_resize(viewport->editor->stage, width / scale, height / scale);
}

static gboolean render(GtkGLArea *area, G_GNUC_UNUSED GdkGLContext *context, Viewport *viewport)
{
    g_autoptr(RgsDrawList) list = rgs_stage_draw(viewport->editor->stage);
    rgs_pointer_draw(viewport->pointer, list);
    const int scale = gtk_widget_get_scale_factor(GTK_WIDGET(area));
    RgsView view = rgs_stage_view(viewport->editor->stage);
    view.width *= scale;
    view.height *= scale;
    view.pixel_scale = (float)scale;
    view.multisample = !viewport->settling;
    view.calibration = rgs_calibrator_marks(viewport->editor->calibrator);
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
    if (!viewport->pointer)
        return;
    show_status(viewport);
    if (viewport->renderer && rgs_renderer_is_software(viewport->renderer)) {
        g_clear_handle_id(&viewport->settling, g_source_remove);
        viewport->settling =
            g_timeout_add_full(G_PRIORITY_LOW, SETTLING_MILLISECONDS, settle, viewport, NULL);
    }
    gtk_gl_area_queue_render(viewport->area);
}

static void begin_drag(GtkGesture *drag, double x, double y, Viewport *viewport)
{
    // First, so that what was being typed lands on the old selection, and keys work here again.
    gtk_widget_grab_focus(GTK_WIDGET(viewport->area));
    gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_CLAIMED);
    viewport->drag_start = (vec2s){{(float)x, (float)y}};
    rgs_pointer_press(viewport->pointer, gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag)),
                      rgs_input_modifiers(drag), viewport->drag_start);
    if (rgs_stage_is_dragging(viewport->editor->stage))
        update(viewport, 0);
}

static void update_drag(GtkGesture *drag, double x, double y, Viewport *viewport)
{
    rgs_pointer_drag(viewport->pointer, rgs_input_modifiers(drag),
                     glms_vec2_add(viewport->drag_start, (vec2s){{(float)x, (float)y}}));
    update(viewport, 0);
}

// GTK also ends a drag that it has cancelled, which then has nothing left to finish.
static void end_drag(Viewport *viewport)
{
    if (viewport->pointer)
        rgs_pointer_release(viewport->pointer);
    update(viewport, 0);
}

static void cancel_drag(Viewport *viewport)
{
    if (viewport->pointer)
        rgs_pointer_cancel(viewport->pointer);
}

static void hover(GtkEventController *motion, double x, double y, Viewport *viewport)
{
    rgs_pointer_hold(viewport->pointer, rgs_input_modifiers(motion));
    if (rgs_pointer_hover(viewport->pointer, &(vec2s){{(float)x, (float)y}})) {
        show_status(viewport);
        gtk_gl_area_queue_render(viewport->area);
    }
}

static void leave(Viewport *viewport)
{
    if (viewport->pointer && rgs_pointer_hover(viewport->pointer, NULL))
        gtk_gl_area_queue_render(viewport->area);
}

static gboolean scroll(GtkEventControllerScroll *wheel, G_GNUC_UNUSED double x, double y, Viewport *viewport)
{
    // A touchpad counts pixels, not notches.
    const double steps = gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_WHEEL ? y : y / 25;
    rgs_pointer_roll(viewport->pointer, (float)steps);
    return GDK_EVENT_STOP;
}

static void add_pointer(Viewport *viewport)
{
    GtkWidget *area = GTK_WIDGET(viewport->area);
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(begin_drag), viewport);
    g_signal_connect(drag, "drag-update", G_CALLBACK(update_drag), viewport);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(end_drag), viewport);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(cancel_drag), viewport);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect(motion, "motion", G_CALLBACK(hover), viewport);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), viewport);
    gtk_widget_add_controller(area, motion);
    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect(wheel, "scroll", G_CALLBACK(scroll), viewport);
    gtk_widget_add_controller(area, wheel);
}

GtkWidget *rgs_viewport_new(RgsEditor *editor)
{
    // Without "auto-render", a redraw that GTK asks for would show an older frame.
    GtkWidget *area = g_object_new(GTK_TYPE_GL_AREA, "name", "viewport", "focusable", TRUE, "width-request",
                                   320, "height-request", 240, NULL);
    gtk_gl_area_set_required_version(GTK_GL_AREA(area), 3, 3);
    GtkWidget *status = rgs_label_new("", "hint");
    g_object_set(status, "name", "view-status", "valign", GTK_ALIGN_START, "can-target", FALSE, "ellipsize",
                 PANGO_ELLIPSIZE_END, NULL);
    Viewport *viewport = rgs_widget_new_state(area, sizeof *viewport);
    *viewport = (Viewport){.editor = editor, .area = GTK_GL_AREA(area), .status = GTK_LABEL(status)};
    g_signal_connect_after(area, "realize", G_CALLBACK(realize), viewport);
    g_signal_connect(area, "unrealize", G_CALLBACK(unrealize), viewport);
    g_signal_connect_swapped(area, "resize", G_CALLBACK(resize), viewport);
    g_signal_connect_after(area, "render", G_CALLBACK(render), viewport);
    // Or the first list would have the keyboard, and take the arrow keys.
    g_signal_connect(area, "map", G_CALLBACK(gtk_widget_grab_focus), NULL);
    rgs_keyboard_set_home(editor->window, area);
    add_pointer(viewport);
    rgs_fly_keys_add(area, editor->session, &viewport->pointer);
    rgs_editor_follow(editor, area,
                      RGS_CHANGED_POSE | RGS_CHANGED_TOGGLES | RGS_CHANGED_CAMERA | RGS_CHANGED_SELECTION |
                          RGS_CHANGED_HIGHLIGHTS | RGS_CHANGED_TOOL | RGS_CHANGED_PLAYED,
                      update, viewport);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", area, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), status);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay),
                            rgs_view_shading_new(editor, viewport->area, &viewport->renderer));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), rgs_view_probe_new(editor, GTK_OVERLAY(overlay),
                                                                     viewport->area, &viewport->renderer));
    return overlay;
}
