// Files dropped on the window.
#include "editor/file_actions.h"
#include "editor/merge_parts.h"
#include "editor/panels.h"
#include "tools/tagging.h"

typedef struct Drop {
    RgsEditor *editor;
    GStrv paths;
    guint idle;
} Drop;

// A lone glTF file is opened, as one would expect of the editor's own format; an OBJ file has no clips.
static bool may_hold_clips(const char *path)
{
    return rgs_model_format(path) != RGS_MODEL_GLTF && rgs_model_format(path) != RGS_MODEL_OBJ;
}

static gboolean take_path(void *data)
{
    Drop *drop = data;
    g_auto(GStrv) paths = g_steal_pointer(&drop->paths);
    RgsSession *session = drop->editor->session;
    drop->idle = 0;
    if ((paths[1] || may_hold_clips(paths[0])) && rgs_tagging_tags(session)->characters->len > 0)
        rgs_merge_dialog_show(drop->editor, (const char *const *)paths);
    else if (paths[1])
        rgs_session_tell(session, RGS_NOTICE_ERROR,
                         "Open the character first, and then drop the files with its clips on it.");
    else
        rgs_action_take_file(drop->editor, paths[0]);
    return G_SOURCE_REMOVE;
}

static gboolean receive(Drop *drop, const GValue *value)
{
    RgsSession *session = drop->editor->session;
    const GSList *files = g_value_get_boxed(value);
    if (session->busy || drop->idle || !files)
        return FALSE;
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (; files; files = files->next) {
        if (!g_file_peek_path(files->data)) {
            rgs_session_tell(session, RGS_NOTICE_ERROR, "Drop files that are on this computer.");
            return FALSE;
        }
        g_strv_builder_add(paths, g_file_peek_path(files->data));
    }
    drop->paths = g_strv_builder_end(paths);
    // The program that it came from waits for this call to return.
    drop->idle = g_idle_add_full(G_PRIORITY_DEFAULT, take_path, drop, NULL);
    return TRUE;
}

static void free_drop(void *data)
{
    Drop *drop = data;
    g_clear_handle_id(&drop->idle, g_source_remove);
    g_strfreev(drop->paths);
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
