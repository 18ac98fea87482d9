// A bar that appears when another program has written or removed the open file.
#include "editor/file_actions.h"
#include "editor/file_watch.h"
#include "editor/panels.h"
#include "editor/widgets.h"
#include "tools/history.h"
#include "tools/jobs.h"
#include "tools/stamp.h"

enum {
    QUIET_MILLISECONDS = 300
};

typedef struct DiskBar {
    RgsEditor *editor;
    GtkWidget *bar;
    GtkWidget *text;
    GtkWidget *reload;
    GtkWidget *redo;
    RgsFileWatch watch;
} DiskBar;

static void check(void *data)
{
    const DiskBar *bar = data;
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

static void update(void *data, RgsChange changes)
{
    DiskBar *bar = data;
    if (changes & RGS_CHANGED_FILE) {
        const char *path = bar->editor->session->path;
        g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
        rgs_file_watch_start(&bar->watch, file);
    }
    if (changes & (RGS_CHANGED_FILE | RGS_CHANGED_BUSY) || gtk_widget_get_visible(bar->bar))
        check(bar);
}

// A network drive, or a link to a file elsewhere, tells a monitor nothing.
static void check_on_return(GtkWidget *widget, G_GNUC_UNUSED GParamSpec *property, GtkWindow *window)
{
    if (gtk_window_is_active(window))
        check(rgs_widget_state(widget));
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
    GtkWidget *button = rgs_button_new(NULL, label, tooltip, G_CALLBACK(clicked), bar->editor);
    gtk_box_append(GTK_BOX(bar->bar), button);
    return button;
}

GtkWidget *rgs_disk_bar_new(RgsEditor *editor)
{
    GtkWidget *text = rgs_label_new(NULL, NULL);
    g_object_set(text, "name", "disk-text", "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "disk-bar", text, NULL);
    DiskBar *bar = rgs_widget_new_state(box, sizeof *bar);
    *bar = (DiskBar){
        .editor = editor, .bar = box, .text = text, .watch = {QUIET_MILLISECONDS, check, .data = bar}};
    bar->redo = add_button(bar, "Reload and Redo My Edits",
                           "Open the new file, and do your unsaved steps again on it", reload_and_redo);
    bar->reload = add_button(bar, "Reload", "Open the file as it is now", rgs_action_reload);
    add_button(bar, "Keep Mine", "Go on with what is open; a save will replace the file", keep);
    g_signal_connect_swapped(box, "destroy", G_CALLBACK(rgs_file_watch_stop), &bar->watch);
    g_signal_connect_object(editor->window, "notify::is-active", G_CALLBACK(check_on_return), box,
                            G_CONNECT_SWAPPED);
    rgs_editor_follow(editor, box, RGS_CHANGED_FILE | RGS_CHANGED_CONTENT | RGS_CHANGED_BUSY, update, bar);
    return box;
}
