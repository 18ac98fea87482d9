// Files dropped on the window.
#include "editor/file_actions.h"
#include "editor/panels.h"

typedef struct Drop {
    RgsEditor *editor;
    char *path;
    guint idle;
} Drop;

static gboolean take_path(void *data)
{
    Drop *drop = data;
    g_autofree char *path = g_steal_pointer(&drop->path);
    drop->idle = 0;
    rgs_action_take_file(drop->editor, path);
    return G_SOURCE_REMOVE;
}

static gboolean receive(Drop *drop, const GValue *value)
{
    RgsSession *session = drop->editor->session;
    const GSList *files = g_value_get_boxed(value);
    if (session->busy || drop->idle || !files)
        return FALSE;
    if (files->next || !g_file_peek_path(files->data)) {
        rgs_session_tell(session, RGS_NOTICE_ERROR, "Drop one file at a time, from this computer.");
        return FALSE;
    }
    drop->path = g_file_get_path(files->data);
    // The program that it came from waits for this call to return.
    drop->idle = g_idle_add_full(G_PRIORITY_DEFAULT, take_path, drop, NULL);
    return TRUE;
}

static void free_drop(void *data)
{
    Drop *drop = data;
    g_clear_handle_id(&drop->idle, g_source_remove);
    g_free(drop->path);
    g_free(drop);
}

void rgs_drop_accept(RgsEditor *editor, GtkWidget *widget)
{
    Drop *drop = g_new0(Drop, 1);
    drop->editor = editor;
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_object_set_data_full(G_OBJECT(target), "drop", drop, free_drop);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(receive), drop);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
}
