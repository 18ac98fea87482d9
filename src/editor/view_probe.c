#include "editor/view_probe.h"

#include "editor/widgets.h"
#include "tools/calibrator.h"
#include "tools/probe_text.h"

enum {
    GAP = 18 // From the pointer.
};

typedef struct Probe {
    RgsEditor *editor;
    GtkGLArea *area;
    RgsRenderer *const *renderer;
    GtkWidget *label;
    bool is_inside;
    int x;
    int y;
    guint idle;
} Probe;

static void show(Probe *probe)
{
    const RgsEditor *editor = probe->editor;
    const int scale = gtk_widget_get_scale_factor(GTK_WIDGET(probe->area));
    RgsProbe values;
    bool is_hit = probe->is_inside && *probe->renderer && rgs_calibrator_marks(editor->calibrator);
    if (is_hit)
        gtk_gl_area_make_current(probe->area);
    is_hit = is_hit && rgs_renderer_probe(*probe->renderer, probe->x * scale, probe->y * scale, &values);
    gtk_widget_set_visible(probe->label, is_hit);
    if (!is_hit)
        return;
    g_autofree char *text = rgs_probe_text(editor->session->document, &editor->calibrator->profile, &values);
    gtk_label_set_text(GTK_LABEL(probe->label), text);
    gtk_widget_queue_allocate(gtk_widget_get_parent(probe->label));
}

static gboolean follow_picture(void *data)
{
    Probe *probe = data;
    probe->idle = 0;
    if (*probe->renderer)
        rgs_calibrator_set_counts(probe->editor->calibrator, rgs_renderer_counts(*probe->renderer));
    show(probe);
    return G_SOURCE_REMOVE;
}

// No widget may change while the window is painted. The priority keeps it from starving during playback.
static gboolean await_picture(Probe *probe)
{
    const bool has_news =
        rgs_calibrator_marks(probe->editor->calibrator) || gtk_widget_get_visible(probe->label);
    if (has_news && !probe->idle)
        probe->idle = g_idle_add_full(G_PRIORITY_DEFAULT, follow_picture, probe, NULL);
    return GDK_EVENT_PROPAGATE;
}

static void move(GtkEventController *motion, double x, double y, Probe *probe)
{
    const GdkModifierType buttons = GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK;
    const bool is_inside = !(gtk_event_controller_get_current_event_state(motion) & buttons);
    // GTK repeats the last motion after each layout, which the label's own change is.
    if (probe->is_inside == is_inside && probe->x == (int)x && probe->y == (int)y)
        return;
    probe->is_inside = is_inside;
    probe->x = (int)x;
    probe->y = (int)y;
    show(probe);
}

static void leave(Probe *probe)
{
    probe->is_inside = false;
    gtk_widget_set_visible(probe->label, FALSE);
}

// After the pointer if there is room, else before it.
static int beside(int pointer, int size, int room)
{
    return pointer + GAP + size <= room ? pointer + GAP : MAX(pointer - GAP - size, 0);
}

static gboolean place(GtkWidget *overlay, GtkWidget *child, GdkRectangle *bounds, const Probe *probe)
{
    if (child != probe->label)
        return FALSE;
    const int width = gtk_widget_get_width(overlay), height = gtk_widget_get_height(overlay);
    int least = 0;
    gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &least, &bounds->width, NULL, NULL);
    bounds->width = MAX(MIN(bounds->width, width), least);
    gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, bounds->width, NULL, &bounds->height, NULL, NULL);
    bounds->x = beside(probe->x, bounds->width, width);
    bounds->y = beside(probe->y, bounds->height, height);
    return TRUE;
}

static void stop(Probe *probe)
{
    g_clear_handle_id(&probe->idle, g_source_remove);
    probe->is_inside = false;
}

GtkWidget *rgs_view_probe_new(RgsEditor *editor, GtkOverlay *overlay, GtkGLArea *area,
                              RgsRenderer *const *renderer)
{
    GtkWidget *label = rgs_paragraph_new("", NULL, 60);
    g_object_set(label, "name", "probe", "visible", FALSE, "can-target", FALSE, NULL);
    Probe *probe = rgs_widget_new_state(label, sizeof *probe);
    *probe = (Probe){editor, area, renderer, .label = label};
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect(motion, "motion", G_CALLBACK(move), probe);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), probe);
    gtk_widget_add_controller(GTK_WIDGET(area), motion);
    g_signal_connect_swapped(area, "render", G_CALLBACK(await_picture), probe);
    g_signal_connect_swapped(area, "unrealize", G_CALLBACK(stop), probe);
    g_signal_connect(overlay, "get-child-position", G_CALLBACK(place), probe);
    return label;
}
