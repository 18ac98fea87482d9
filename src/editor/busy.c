#include "editor/busy.h"

#include "editor/widgets.h"
#include "tools/work.h"

#define CANCEL_NAME "busy-cancel"

enum {
    PULSE_MILLISECONDS = 150
};

typedef struct Cover {
    const RgsSession *session;
    GtkWidget *card;
    GtkWidget *label;
    GtkWidget *bar;
    GtkWidget *cancel;
    guint timer;
} Cover;

static gboolean pulse(void *data)
{
    const Cover *cover = data;
    const RgsProgress *progress = cover->session->progress;
    const int total = progress ? g_atomic_int_get(&progress->total) : 0;
    if (total < 2) {
        gtk_progress_bar_pulse(GTK_PROGRESS_BAR(cover->bar));
        return G_SOURCE_CONTINUE;
    }
    const int done = g_atomic_int_get(&progress->done);
    g_autofree char *text = g_strdup_printf("%s %d of %d", cover->session->busy, done, total);
    gtk_label_set_text(GTK_LABEL(cover->label), text);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(cover->bar), (double)done / total);
    return G_SOURCE_CONTINUE;
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    Cover *cover = data;
    const char *busy = cover->session->busy;
    gtk_label_set_text(GTK_LABEL(cover->label), busy);
    gtk_widget_set_visible(cover->card, busy != NULL);
    gtk_widget_set_visible(cover->cancel, cover->session->progress != NULL);
    gtk_widget_set_cursor_from_name(gtk_widget_get_parent(cover->card), busy ? "wait" : NULL);
    g_clear_handle_id(&cover->timer, g_source_remove);
    if (busy)
        cover->timer = g_timeout_add(PULSE_MILLISECONDS, pulse, cover);
    else // A bar that has pulsed keeps asking for frames.
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(cover->bar), 0);
}

GtkWidget *rgs_busy_cover_new(RgsEditor *editor, GtkWidget *content)
{
    GtkWidget *label = gtk_label_new(NULL);
    GtkWidget *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "width-request", 220, NULL);
    GtkWidget *cancel = rgs_button_new(CANCEL_NAME, "Cancel", "Stop, and change nothing (Escape)",
                                       G_CALLBACK(rgs_work_cancel), editor->session);
    gtk_widget_set_halign(cancel, GTK_ALIGN_CENTER);
    gtk_widget_set_cursor_from_name(cancel, "default");
    GtkWidget *card = rgs_box_new(GTK_ORIENTATION_VERTICAL, "busy", label, bar, cancel, NULL);
    g_object_set(card, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START, "margin-top", 90, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", content, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), card);
    Cover *cover = rgs_widget_new_state(card, sizeof *cover);
    *cover = (Cover){.session = editor->session, .card = card, .label = label, .bar = bar, .cancel = cancel};
    rgs_editor_follow(editor, card, RGS_CHANGED_BUSY, update, cover);
    return overlay;
}

static gboolean is_busy(const RgsSession *session)
{
    return session->busy != NULL;
}

static bool is_on_cancel(GtkWidget *window, GdkEvent *event)
{
    double x = 0, y = 0, left = 0, top = 0;
    gdk_event_get_position(event, &x, &y);
    gtk_native_get_surface_transform(GTK_NATIVE(window), &left, &top);
    GtkWidget *picked = gtk_widget_pick(window, x - left, y - top, GTK_PICK_DEFAULT);
    GtkWidget *button = picked ? gtk_widget_get_ancestor(picked, GTK_TYPE_BUTTON) : NULL;
    return button && g_str_equal(gtk_widget_get_name(button), CANCEL_NAME);
}

// Releases pass, so that no widget goes on believing that a button or key is down.
static gboolean hold_event(GtkEventController *events, GdkEvent *event, RgsSession *session)
{
    const GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_KEY_PRESS && gdk_key_event_get_keyval(event) == GDK_KEY_Escape)
        rgs_work_cancel(session);
    if (session->busy && (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN))
        return !is_on_cancel(gtk_event_controller_get_widget(events), event);
    return session->busy && (type == GDK_KEY_PRESS || type == GDK_SCROLL);
}

void rgs_busy_hold_input(RgsEditor *editor, GtkWindow *window)
{
    GtkEventController *events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect(events, "event", G_CALLBACK(hold_event), editor->session);
    gtk_widget_add_controller(GTK_WIDGET(window), events);
    // No event reaches the window's shortcuts: they may have started the work, and GTK leaks an event if a
    // controller is entered twice.
    GtkEventController *last = gtk_event_controller_legacy_new();
    g_signal_connect_swapped(last, "event", G_CALLBACK(is_busy), editor->session);
    gtk_widget_add_controller(GTK_WIDGET(window), last);
    g_signal_connect_swapped(window, "close-request", G_CALLBACK(is_busy), editor->session);
}
