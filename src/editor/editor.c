#include "editor/editor.h"

#include "editor/calibration_parts.h"
#include "editor/panels.h"
#include "editor/preferences.h"
#include "tools/graph.h"

typedef struct Follower {
    RgsSession *session;
    RgsSessionListener listener;
    void *data;
} Follower;

static void stop_following(Follower *follower)
{
    rgs_session_unlisten(follower->session, follower->listener, follower->data);
    rgs_session_unref(follower->session);
    g_free(follower);
}

void rgs_editor_follow(RgsEditor *editor, GtkWidget *widget, RgsChange wanted, RgsSessionListener listener,
                       void *data)
{
    const Follower follower = {rgs_session_ref(editor->session), listener, data};
    g_signal_connect_swapped(widget, "destroy", G_CALLBACK(stop_following),
                             g_memdup2(&follower, sizeof follower));
    rgs_session_listen(editor->session, wanted, listener, data);
    listener(data, wanted);
}

static void forget_window(RgsEditor *editor)
{
    rgs_preferences_remember(editor);
    editor->window = NULL;
}

RgsEditor *rgs_editor_new(RgsReadOptions read_options, RgsFolders folders)
{
    RgsEditor *editor = g_new0(RgsEditor, 1);
    editor->session = rgs_session_new(read_options);
    editor->stage = rgs_stage_new(editor->session);
    editor->graph = rgs_graph_new(editor->session);
    editor->calibrator = rgs_calibrator_new(editor->session);
    editor->folders = folders;
    editor->settings = rgs_settings_load(folders);
    g_autofree char *drafts = rgs_drafts_folder(folders);
    editor->drafts = rgs_drafts_new(editor->session, drafts);
    editor->actions = G_ACTION_MAP(g_simple_action_group_new());
    editor->window = GTK_WINDOW(gtk_window_new());
    // Not "destroy", which waits for whoever still holds a reference.
    g_signal_connect_swapped(editor->window, "unrealize", G_CALLBACK(forget_window), editor);
    rgs_preferences_recall(editor);
    rgs_calibration_recall(editor);
    rgs_window_fill(editor);
    return editor;
}

void rgs_editor_free(RgsEditor *editor)
{
    if (editor->window)
        gtk_window_destroy(editor->window);
    g_autoptr(GError) error = NULL;
    if (!rgs_settings_save(editor->folders, editor->settings, &error))
        g_printerr("rigstep-editor: the layout was not saved: %s\n", error->message);
    g_key_file_unref(editor->settings);
    rgs_drafts_free(editor->drafts);
    g_free(editor->next_path);
    g_object_unref(editor->actions);
    rgs_calibrator_free(editor->calibrator);
    rgs_graph_free(editor->graph);
    rgs_stage_free(editor->stage);
    rgs_session_unref(editor->session);
    g_free(editor);
}
