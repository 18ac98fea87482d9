// A bar that appears when another program has written or removed the open file.
#include "editor/file_actions.h"
#include "editor/panels.h"
#include "editor/widgets.h"
#include "tools/history.h"
#include "tools/jobs.h"
#include "tools/stamp.h"

enum {
    // An exporter may remove the file before it writes it, or write it in parts.
    QUIET_MILLISECONDS = 300
};

typedef struct DiskBar {
    RgsEditor *editor;
    GtkWidget *bar;
    GtkWidget *text;
    GtkWidget *reload;
    GtkWidget *redo;
    GFileMonitor *monitor;
    guint timer;
} DiskBar;

static void check(DiskBar *bar)
{
    const RgsSession *session = bar->editor->session;
    // Our own save is under way; its end brings us back here.
    if (session->busy)
        return;
    const RgsFileState state = rgs_stamp_check(session);
    const bool has_edits = rgs_session_is_modified(session) &&
                           rgs_history_saved_steps(session) < rgs_document_steps_done(session->document);
    g_autofree char *name = rgs_job_file_name(session);
    g_autofree char *text = g_strdup_printf("%s %s", name,
                                            state == RGS_FILE_GONE ? "is no longer on disk. Save to keep it."
                                                                   : "was changed by another program.");
    gtk_label_set_text(GTK_LABEL(bar->text), text);
    gtk_widget_set_visible(bar->reload, state == RGS_FILE_CHANGED);
    gtk_widget_set_visible(bar->redo, state == RGS_FILE_CHANGED && has_edits);
    gtk_widget_set_visible(bar->bar, state != RGS_FILE_SAME);
}

static gboolean end_quiet(void *data)
{
    DiskBar *bar = data;
    bar->timer = 0;
    check(bar);
    return G_SOURCE_REMOVE;
}

static void check_when_quiet(DiskBar *bar)
{
    g_clear_handle_id(&bar->timer, g_source_remove);
    bar->timer = g_timeout_add(QUIET_MILLISECONDS, end_quiet, bar);
}

static void stop_watching(DiskBar *bar)
{
    g_clear_handle_id(&bar->timer, g_source_remove);
    if (bar->monitor)
        g_signal_handlers_disconnect_by_data(bar->monitor, bar);
    g_clear_object(&bar->monitor);
}

static void watch(DiskBar *bar, const char *path)
{
    stop_watching(bar);
    g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
    bar->monitor = file ? g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
    if (bar->monitor)
        g_signal_connect_swapped(bar->monitor, "changed", G_CALLBACK(check_when_quiet), bar);
}

static void update(void *data, RgsChange changes)
{
    DiskBar *bar = data;
    if (changes & RGS_CHANGED_FILE)
        watch(bar, bar->editor->session->path);
    if (changes & (RGS_CHANGED_FILE | RGS_CHANGED_BUSY) || gtk_widget_get_visible(bar->bar))
        check(bar);
}

// A network drive, or a link to a file elsewhere, tells a monitor nothing.
static void check_on_return(GtkWidget *widget, G_GNUC_UNUSED GParamSpec *property, GtkWindow *window)
{
    if (gtk_window_is_active(window))
        check(g_object_get_data(G_OBJECT(widget), "rgs-state"));
}

static void reload_and_redo(RgsEditor *editor)
{
    rgs_job_reload(editor->session, rgs_history_saved_steps(editor->session));
}

static void keep(RgsEditor *editor)
{
    rgs_stamp_overrule(editor->session);
}

static GtkWidget *add_button(DiskBar *bar, const char *label, const char *tooltip,
                             void (*clicked)(RgsEditor *))
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip, "can-focus", FALSE, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), bar->editor);
    gtk_box_append(GTK_BOX(bar->bar), button);
    return button;
}

GtkWidget *rgs_disk_bar_new(RgsEditor *editor)
{
    GtkWidget *text = rgs_label_new(NULL, NULL);
    g_object_set(text, "name", "disk-text", "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "disk-bar", text, NULL);
    DiskBar *bar = rgs_widget_new_state(box, sizeof *bar);
    *bar = (DiskBar){.editor = editor, .bar = box, .text = text};
    bar->redo = add_button(bar, "Reload and Redo My Edits",
                           "Open the new file, and do your unsaved steps again on it", reload_and_redo);
    bar->reload = add_button(bar, "Reload", "Open the file as it is now", rgs_action_reload);
    add_button(bar, "Keep Mine", "Go on with what is open; a save will replace the file", keep);
    g_signal_connect_swapped(box, "destroy", G_CALLBACK(stop_watching), bar);
    g_signal_connect_object(editor->window, "notify::is-active", G_CALLBACK(check_on_return), box,
                            G_CONNECT_SWAPPED);
    rgs_editor_follow(editor, box, RGS_CHANGED_FILE | RGS_CHANGED_CONTENT | RGS_CHANGED_BUSY, update, bar);
    return box;
}
